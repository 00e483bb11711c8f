//! Bit manipulation and CRC.

use super::operands::*;
use crate::table::forms;

forms! { bitmanip;
    [Base] {
        CloW      "clo.w"      "0000000000000000000100 jjjjj ddddd"    [RD, RJ];
        ClzW      "clz.w"      "0000000000000000000101 jjjjj ddddd"    [RD, RJ];
        CtoW      "cto.w"      "0000000000000000000110 jjjjj ddddd"    [RD, RJ];
        CtzW      "ctz.w"      "0000000000000000000111 jjjjj ddddd"    [RD, RJ];
        CloD      "clo.d"      "0000000000000000001000 jjjjj ddddd"    [RD, RJ];
        ClzD      "clz.d"      "0000000000000000001001 jjjjj ddddd"    [RD, RJ];
        CtoD      "cto.d"      "0000000000000000001010 jjjjj ddddd"    [RD, RJ];
        CtzD      "ctz.d"      "0000000000000000001011 jjjjj ddddd"    [RD, RJ];
        Revb2h    "revb.2h"    "0000000000000000001100 jjjjj ddddd"    [RD, RJ];
        Revb4h    "revb.4h"    "0000000000000000001101 jjjjj ddddd"    [RD, RJ];
        Revb2w    "revb.2w"    "0000000000000000001110 jjjjj ddddd"    [RD, RJ];
        RevbD     "revb.d"     "0000000000000000001111 jjjjj ddddd"    [RD, RJ];
        Revh2w    "revh.2w"    "0000000000000000010000 jjjjj ddddd"    [RD, RJ];
        RevhD     "revh.d"     "0000000000000000010001 jjjjj ddddd"    [RD, RJ];
        Bitrev4b  "bitrev.4b"  "0000000000000000010010 jjjjj ddddd"    [RD, RJ];
        Bitrev8b  "bitrev.8b"  "0000000000000000010011 jjjjj ddddd"    [RD, RJ];
        BitrevW   "bitrev.w"   "0000000000000000010100 jjjjj ddddd"    [RD, RJ];
        BitrevD   "bitrev.d"   "0000000000000000010101 jjjjj ddddd"    [RD, RJ];
        BytepickW "bytepick.w" "000000000000100 ii kkkkk jjjjj ddddd"  [RD, RJ, RK, UI];
        BytepickD "bytepick.d" "00000000000011 iii kkkkk jjjjj ddddd"  [RD, RJ, RK, UI];
        BstrinsW  "bstrins.w"  "00000000011 MMMMM 0 LLLLL jjjjj ddddd" [BIT_STRING, RD_BOTH, RJ, MSB, LSB];
        BstrpickW "bstrpick.w" "00000000011 MMMMM 1 LLLLL jjjjj ddddd" [BIT_STRING, RD, RJ, MSB, LSB];
        BstrinsD  "bstrins.d"  "0000000010 MMMMMM LLLLLL jjjjj ddddd"  [BIT_STRING, RD_BOTH, RJ, MSB, LSB];
        BstrpickD "bstrpick.d" "0000000011 MMMMMM LLLLLL jjjjj ddddd"  [BIT_STRING, RD, RJ, MSB, LSB];
    }
    [CRC] {
        CrcWBW  "crc.w.b.w"  "00000000001001000 kkkkk jjjjj ddddd" [RD, RJ, RK];
        CrcWHW  "crc.w.h.w"  "00000000001001001 kkkkk jjjjj ddddd" [RD, RJ, RK];
        CrcWWW  "crc.w.w.w"  "00000000001001010 kkkkk jjjjj ddddd" [RD, RJ, RK];
        CrcWDW  "crc.w.d.w"  "00000000001001011 kkkkk jjjjj ddddd" [RD, RJ, RK];
        CrccWBW "crcc.w.b.w" "00000000001001100 kkkkk jjjjj ddddd" [RD, RJ, RK];
        CrccWHW "crcc.w.h.w" "00000000001001101 kkkkk jjjjj ddddd" [RD, RJ, RK];
        CrccWWW "crcc.w.w.w" "00000000001001110 kkkkk jjjjj ddddd" [RD, RJ, RK];
        CrccWDW "crcc.w.d.w" "00000000001001111 kkkkk jjjjj ddddd" [RD, RJ, RK];
    }
}
