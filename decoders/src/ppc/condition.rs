//! What reads or writes the condition register, but for comparisons and branches.

use super::operands::*;
use crate::table::forms;

forms! { condition;
    [Base] {
        Crand  "crand"  "010011 fffff ggggg hhhhh 0100000001 -"   [BT, BA, BB];
        Crandc "crandc" "010011 fffff ggggg hhhhh 0010000001 -"   [BT, BA, BB];
        Creqv  "creqv"  "010011 fffff ggggg hhhhh 0100100001 -"   [BT, BA, BB];
        Crnand "crnand" "010011 fffff ggggg hhhhh 0011100001 -"   [BT, BA, BB];
        Crnor  "crnor"  "010011 fffff ggggg hhhhh 0000100001 -"   [BT, BA, BB];
        Cror   "cror"   "010011 fffff ggggg hhhhh 0111000001 -"   [BT, BA, BB];
        Crorc  "crorc"  "010011 fffff ggggg hhhhh 0110100001 -"   [BT, BA, BB];
        Crxor  "crxor"  "010011 fffff ggggg hhhhh 0011000001 -"   [BT, BA, BB];
        Isel   "isel"   "011111 ttttt aaaaa bbbbb fffff 01111 -"  [RT, RA0, RB, BC];
        Mcrf   "mcrf"   "010011 fff -- ggg -- ----- 0000000000 -" [BF, BFA];
        Mfcr   "mfcr"   "011111 ttttt 0 -------- - 0000010011 -"  [RT];
        Mfocrf "mfocrf" "011111 ttttt 1 iiiiiiii - 0000010011 -"  [RT, ONE_FIELD];
        Mtcrf  "mtcrf"  "011111 ttttt 0 iiiiiiii - 0010010000 -"  [number("FXM"), RS];
        Mtocrf "mtocrf" "011111 ttttt 1 iiiiiiii - 0010010000 -"  [ONE_FIELD, RS];
    }
    [Base3] {
        Mcrxrx "mcrxrx" "011111 fff -- ----- ----- 1001000000 -" [BF];
        Setb   "setb"   "011111 ttttt ggg -- ----- 0010000000 -" [RT, BFA];
    }
}
