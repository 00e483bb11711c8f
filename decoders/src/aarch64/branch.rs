//! Branches.

use super::operands::*;
use crate::table::forms;

forms! { branch;
    [Base] {
        B   "b"   "0 00101 iiiiiiiiiiiiiiiiiiiiiiiiii" [target("27:2")];
        Bl  "bl"  "1 00101 iiiiiiiiiiiiiiiiiiiiiiiiii" [target("27:2"), LINK];
        Br  "br"  "1101011 0000 11111 000000 nnnnn 00000" [JUMP_TO];
        Blr "blr" "1101011 0001 11111 000000 nnnnn 00000" [JUMP_TO, LINK];
        Ret "ret" "1101011 0010 11111 000000 nnnnn 00000" [RETURN_TO];

        Cbz  "cbz"  "F 011010 0 iiiiiiiiiiiiiiiiiii ttttt" [ANY, rt(R), target("20:2")];
        Cbnz "cbnz" "F 011010 1 iiiiiiiiiiiiiiiiiii ttttt" [ANY, rt(R), target("20:2")];
        Tbz  "tbz"  "B 011011 0 BBBBB iiiiiiiiiiiiii ttttt" [ANY, rt(R), BIT, target("15:2")];
        Tbnz "tbnz" "B 011011 1 BBBBB iiiiiiiiiiiiii ttttt" [ANY, rt(R), BIT, target("15:2")];

        BEq "b.eq" "01010100 iiiiiiiiiiiiiiiiiii 0 0000" [target("20:2")];
        BNe "b.ne" "01010100 iiiiiiiiiiiiiiiiiii 0 0001" [target("20:2")];
        BHs "b.hs" "01010100 iiiiiiiiiiiiiiiiiii 0 0010" [target("20:2")];
        BLo "b.lo" "01010100 iiiiiiiiiiiiiiiiiii 0 0011" [target("20:2")];
        BMi "b.mi" "01010100 iiiiiiiiiiiiiiiiiii 0 0100" [target("20:2")];
        BPl "b.pl" "01010100 iiiiiiiiiiiiiiiiiii 0 0101" [target("20:2")];
        BVs "b.vs" "01010100 iiiiiiiiiiiiiiiiiii 0 0110" [target("20:2")];
        BVc "b.vc" "01010100 iiiiiiiiiiiiiiiiiii 0 0111" [target("20:2")];
        BHi "b.hi" "01010100 iiiiiiiiiiiiiiiiiii 0 1000" [target("20:2")];
        BLs "b.ls" "01010100 iiiiiiiiiiiiiiiiiii 0 1001" [target("20:2")];
        BGe "b.ge" "01010100 iiiiiiiiiiiiiiiiiii 0 1010" [target("20:2")];
        BLt "b.lt" "01010100 iiiiiiiiiiiiiiiiiii 0 1011" [target("20:2")];
        BGt "b.gt" "01010100 iiiiiiiiiiiiiiiiiii 0 1100" [target("20:2")];
        BLe "b.le" "01010100 iiiiiiiiiiiiiiiiiii 0 1101" [target("20:2")];
        BAl "b.al" "01010100 iiiiiiiiiiiiiiiiiii 0 1110" [target("20:2")];
        BNv "b.nv" "01010100 iiiiiiiiiiiiiiiiiii 0 1111" [target("20:2")];
    }
}
