//! Accesses that check a bound, and the checks alone.

use super::operands::*;
use crate::table::forms;

forms! { bound;
    [Bound] {
        AsrtleD "asrtle.d" "00000000000000010 kkkkk jjjjj 00000" [RJ, RK];
        AsrtgtD "asrtgt.d" "00000000000000011 kkkkk jjjjj 00000" [RJ, RK];
        LdgtB   "ldgt.b"   "00111000011110000 kkkkk jjjjj ddddd" [RD, aligned(1), INDEX];
        LdgtH   "ldgt.h"   "00111000011110001 kkkkk jjjjj ddddd" [RD, aligned(2), INDEX];
        LdgtW   "ldgt.w"   "00111000011110010 kkkkk jjjjj ddddd" [RD, aligned(4), INDEX];
        LdgtD   "ldgt.d"   "00111000011110011 kkkkk jjjjj ddddd" [RD, aligned(8), INDEX];
        LdleB   "ldle.b"   "00111000011110100 kkkkk jjjjj ddddd" [RD, aligned(1), INDEX];
        LdleH   "ldle.h"   "00111000011110101 kkkkk jjjjj ddddd" [RD, aligned(2), INDEX];
        LdleW   "ldle.w"   "00111000011110110 kkkkk jjjjj ddddd" [RD, aligned(4), INDEX];
        LdleD   "ldle.d"   "00111000011110111 kkkkk jjjjj ddddd" [RD, aligned(8), INDEX];
        StgtB   "stgt.b"   "00111000011111000 kkkkk jjjjj ddddd" [RD_SOURCE, aligned(1), INDEX];
        StgtH   "stgt.h"   "00111000011111001 kkkkk jjjjj ddddd" [RD_SOURCE, aligned(2), INDEX];
        StgtW   "stgt.w"   "00111000011111010 kkkkk jjjjj ddddd" [RD_SOURCE, aligned(4), INDEX];
        StgtD   "stgt.d"   "00111000011111011 kkkkk jjjjj ddddd" [RD_SOURCE, aligned(8), INDEX];
        StleB   "stle.b"   "00111000011111100 kkkkk jjjjj ddddd" [RD_SOURCE, aligned(1), INDEX];
        StleH   "stle.h"   "00111000011111101 kkkkk jjjjj ddddd" [RD_SOURCE, aligned(2), INDEX];
        StleW   "stle.w"   "00111000011111110 kkkkk jjjjj ddddd" [RD_SOURCE, aligned(4), INDEX];
        StleD   "stle.d"   "00111000011111111 kkkkk jjjjj ddddd" [RD_SOURCE, aligned(8), INDEX];
    }
    [Bound, FP] {
        FldgtS "fldgt.s" "00111000011101000 kkkkk jjjjj ddddd" [fd(32), aligned(4), INDEX];
        FldgtD "fldgt.d" "00111000011101001 kkkkk jjjjj ddddd" [fd(64), aligned(8), INDEX];
        FldleS "fldle.s" "00111000011101010 kkkkk jjjjj ddddd" [fd(32), aligned(4), INDEX];
        FldleD "fldle.d" "00111000011101011 kkkkk jjjjj ddddd" [fd(64), aligned(8), INDEX];
        FstgtS "fstgt.s" "00111000011101100 kkkkk jjjjj ddddd" [stored(32), aligned(4), INDEX];
        FstgtD "fstgt.d" "00111000011101101 kkkkk jjjjj ddddd" [stored(64), aligned(8), INDEX];
        FstleS "fstle.s" "00111000011101110 kkkkk jjjjj ddddd" [stored(32), aligned(4), INDEX];
        FstleD "fstle.d" "00111000011101111 kkkkk jjjjj ddddd" [stored(64), aligned(8), INDEX];
    }
}
