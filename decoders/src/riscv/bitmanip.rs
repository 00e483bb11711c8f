//! Bit manipulation (Zba, Zbb, Zbc, Zbs, Zbkb, Zbkx) and conditional zeroing (Zicond).

use super::operands::*;
use crate::table::forms;

forms! { bitmanip;
    [Zba] {
        AddUw    "add.uw"    "0000100 bbbbb aaaaa 000 ddddd 0111011" [RD, RS1, RS2];
        Sh1add   "sh1add"    "0010000 bbbbb aaaaa 010 ddddd 0110011" [RD, RS1, RS2];
        Sh2add   "sh2add"    "0010000 bbbbb aaaaa 100 ddddd 0110011" [RD, RS1, RS2];
        Sh3add   "sh3add"    "0010000 bbbbb aaaaa 110 ddddd 0110011" [RD, RS1, RS2];
        Sh1addUw "sh1add.uw" "0010000 bbbbb aaaaa 010 ddddd 0111011" [RD, RS1, RS2];
        Sh2addUw "sh2add.uw" "0010000 bbbbb aaaaa 100 ddddd 0111011" [RD, RS1, RS2];
        Sh3addUw "sh3add.uw" "0010000 bbbbb aaaaa 110 ddddd 0111011" [RD, RS1, RS2];
        SlliUw   "slli.uw"   "000010i iiiii aaaaa 001 ddddd 0011011" [RD, RS1, SHAMT];
    }
    [Zbb] {
        Andn  "andn"   "0100000 bbbbb aaaaa 111 ddddd 0110011" [RD, RS1, RS2];
        Orn   "orn"    "0100000 bbbbb aaaaa 110 ddddd 0110011" [RD, RS1, RS2];
        Xnor  "xnor"   "0100000 bbbbb aaaaa 100 ddddd 0110011" [RD, RS1, RS2];
        Clz   "clz"    "0110000 00000 aaaaa 001 ddddd 0010011" [RD, RS1];
        Clzw  "clzw"   "0110000 00000 aaaaa 001 ddddd 0011011" [RD, RS1];
        Ctz   "ctz"    "0110000 00001 aaaaa 001 ddddd 0010011" [RD, RS1];
        Ctzw  "ctzw"   "0110000 00001 aaaaa 001 ddddd 0011011" [RD, RS1];
        Cpop  "cpop"   "0110000 00010 aaaaa 001 ddddd 0010011" [RD, RS1];
        Cpopw "cpopw"  "0110000 00010 aaaaa 001 ddddd 0011011" [RD, RS1];
        Max   "max"    "0000101 bbbbb aaaaa 110 ddddd 0110011" [RD, RS1, RS2];
        Maxu  "maxu"   "0000101 bbbbb aaaaa 111 ddddd 0110011" [RD, RS1, RS2];
        Min   "min"    "0000101 bbbbb aaaaa 100 ddddd 0110011" [RD, RS1, RS2];
        Minu  "minu"   "0000101 bbbbb aaaaa 101 ddddd 0110011" [RD, RS1, RS2];
        SextB "sext.b" "0110000 00100 aaaaa 001 ddddd 0010011" [RD, RS1];
        SextH "sext.h" "0110000 00101 aaaaa 001 ddddd 0010011" [RD, RS1];
        ZextH "zext.h" "0000100 00000 aaaaa 100 ddddd 0111011" [RD, RS1] within Packw;
        Rol   "rol"    "0110000 bbbbb aaaaa 001 ddddd 0110011" [RD, RS1, RS2];
        Rolw  "rolw"   "0110000 bbbbb aaaaa 001 ddddd 0111011" [RD, RS1, RS2];
        Ror   "ror"    "0110000 bbbbb aaaaa 101 ddddd 0110011" [RD, RS1, RS2];
        Rori  "rori"   "011000i iiiii aaaaa 101 ddddd 0010011" [RD, RS1, SHAMT];
        Roriw "roriw"  "0110000 iiiii aaaaa 101 ddddd 0011011" [RD, RS1, SHAMT];
        Rorw  "rorw"   "0110000 bbbbb aaaaa 101 ddddd 0111011" [RD, RS1, RS2];
        OrcB  "orc.b"  "0010100 00111 aaaaa 101 ddddd 0010011" [RD, RS1];
        Rev8  "rev8"   "0110101 11000 aaaaa 101 ddddd 0010011" [RD, RS1];
    }
    [Zbc] {
        Clmul  "clmul"  "0000101 bbbbb aaaaa 001 ddddd 0110011" [RD, RS1, RS2];
        Clmulh "clmulh" "0000101 bbbbb aaaaa 011 ddddd 0110011" [RD, RS1, RS2];
        Clmulr "clmulr" "0000101 bbbbb aaaaa 010 ddddd 0110011" [RD, RS1, RS2];
    }
    [Zbs] {
        Bclr  "bclr"  "0100100 bbbbb aaaaa 001 ddddd 0110011" [RD, RS1, RS2];
        Bclri "bclri" "010010i iiiii aaaaa 001 ddddd 0010011" [RD, RS1, SHAMT];
        Bext  "bext"  "0100100 bbbbb aaaaa 101 ddddd 0110011" [RD, RS1, RS2];
        Bexti "bexti" "010010i iiiii aaaaa 101 ddddd 0010011" [RD, RS1, SHAMT];
        Binv  "binv"  "0110100 bbbbb aaaaa 001 ddddd 0110011" [RD, RS1, RS2];
        Binvi "binvi" "011010i iiiii aaaaa 001 ddddd 0010011" [RD, RS1, SHAMT];
        Bset  "bset"  "0010100 bbbbb aaaaa 001 ddddd 0110011" [RD, RS1, RS2];
        Bseti "bseti" "001010i iiiii aaaaa 001 ddddd 0010011" [RD, RS1, SHAMT];
    }
    [Zbkb] {
        Pack  "pack"  "0000100 bbbbb aaaaa 100 ddddd 0110011" [RD, RS1, RS2];
        Packh "packh" "0000100 bbbbb aaaaa 111 ddddd 0110011" [RD, RS1, RS2];
        Packw "packw" "0000100 bbbbb aaaaa 100 ddddd 0111011" [RD, RS1, RS2];
        Brev8 "brev8" "0110100 00111 aaaaa 101 ddddd 0010011" [RD, RS1];
    }
    [Zbkx] {
        Xperm4 "xperm4" "0010100 bbbbb aaaaa 010 ddddd 0110011" [RD, RS1, RS2];
        Xperm8 "xperm8" "0010100 bbbbb aaaaa 100 ddddd 0110011" [RD, RS1, RS2];
    }
    [Zicond] {
        CzeroEqz "czero.eqz" "0000111 bbbbb aaaaa 101 ddddd 0110011" [RD, RS1, RS2];
        CzeroNez "czero.nez" "0000111 bbbbb aaaaa 111 ddddd 0110011" [RD, RS1, RS2];
    }
}
