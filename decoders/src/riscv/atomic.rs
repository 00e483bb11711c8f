//! A, with Zabha (bytes and halfwords), Zacas (compare and swap) and Zawrs (waiting on a reservation).

use super::operands::*;
use crate::table::forms;

forms! { atomic;
    [A] {
        LrW      "lr.w"      "00010 oo 00000 aaaaa 010 ddddd 0101111" [ORDER, RD, atomic(4)];
        ScW      "sc.w"      "00011 oo bbbbb aaaaa 010 ddddd 0101111" [ORDER, RD, RS2, atomic(4)];
        AmoswapW "amoswap.w" "00001 oo bbbbb aaaaa 010 ddddd 0101111" [ORDER, RD, RS2, atomic(4)];
        AmoaddW  "amoadd.w"  "00000 oo bbbbb aaaaa 010 ddddd 0101111" [ORDER, RD, RS2, atomic(4)];
        AmoxorW  "amoxor.w"  "00100 oo bbbbb aaaaa 010 ddddd 0101111" [ORDER, RD, RS2, atomic(4)];
        AmoandW  "amoand.w"  "01100 oo bbbbb aaaaa 010 ddddd 0101111" [ORDER, RD, RS2, atomic(4)];
        AmoorW   "amoor.w"   "01000 oo bbbbb aaaaa 010 ddddd 0101111" [ORDER, RD, RS2, atomic(4)];
        AmominW  "amomin.w"  "10000 oo bbbbb aaaaa 010 ddddd 0101111" [ORDER, RD, RS2, atomic(4)];
        AmomaxW  "amomax.w"  "10100 oo bbbbb aaaaa 010 ddddd 0101111" [ORDER, RD, RS2, atomic(4)];
        AmominuW "amominu.w" "11000 oo bbbbb aaaaa 010 ddddd 0101111" [ORDER, RD, RS2, atomic(4)];
        AmomaxuW "amomaxu.w" "11100 oo bbbbb aaaaa 010 ddddd 0101111" [ORDER, RD, RS2, atomic(4)];

        LrD      "lr.d"      "00010 oo 00000 aaaaa 011 ddddd 0101111" [ORDER, RD, atomic(8)];
        ScD      "sc.d"      "00011 oo bbbbb aaaaa 011 ddddd 0101111" [ORDER, RD, RS2, atomic(8)];
        AmoswapD "amoswap.d" "00001 oo bbbbb aaaaa 011 ddddd 0101111" [ORDER, RD, RS2, atomic(8)];
        AmoaddD  "amoadd.d"  "00000 oo bbbbb aaaaa 011 ddddd 0101111" [ORDER, RD, RS2, atomic(8)];
        AmoxorD  "amoxor.d"  "00100 oo bbbbb aaaaa 011 ddddd 0101111" [ORDER, RD, RS2, atomic(8)];
        AmoandD  "amoand.d"  "01100 oo bbbbb aaaaa 011 ddddd 0101111" [ORDER, RD, RS2, atomic(8)];
        AmoorD   "amoor.d"   "01000 oo bbbbb aaaaa 011 ddddd 0101111" [ORDER, RD, RS2, atomic(8)];
        AmominD  "amomin.d"  "10000 oo bbbbb aaaaa 011 ddddd 0101111" [ORDER, RD, RS2, atomic(8)];
        AmomaxD  "amomax.d"  "10100 oo bbbbb aaaaa 011 ddddd 0101111" [ORDER, RD, RS2, atomic(8)];
        AmominuD "amominu.d" "11000 oo bbbbb aaaaa 011 ddddd 0101111" [ORDER, RD, RS2, atomic(8)];
        AmomaxuD "amomaxu.d" "11100 oo bbbbb aaaaa 011 ddddd 0101111" [ORDER, RD, RS2, atomic(8)];
    }
    [Zabha] {
        AmoswapB "amoswap.b" "00001 oo bbbbb aaaaa 000 ddddd 0101111" [ORDER, RD, RS2, atomic(1)];
        AmoaddB  "amoadd.b"  "00000 oo bbbbb aaaaa 000 ddddd 0101111" [ORDER, RD, RS2, atomic(1)];
        AmoxorB  "amoxor.b"  "00100 oo bbbbb aaaaa 000 ddddd 0101111" [ORDER, RD, RS2, atomic(1)];
        AmoandB  "amoand.b"  "01100 oo bbbbb aaaaa 000 ddddd 0101111" [ORDER, RD, RS2, atomic(1)];
        AmoorB   "amoor.b"   "01000 oo bbbbb aaaaa 000 ddddd 0101111" [ORDER, RD, RS2, atomic(1)];
        AmominB  "amomin.b"  "10000 oo bbbbb aaaaa 000 ddddd 0101111" [ORDER, RD, RS2, atomic(1)];
        AmomaxB  "amomax.b"  "10100 oo bbbbb aaaaa 000 ddddd 0101111" [ORDER, RD, RS2, atomic(1)];
        AmominuB "amominu.b" "11000 oo bbbbb aaaaa 000 ddddd 0101111" [ORDER, RD, RS2, atomic(1)];
        AmomaxuB "amomaxu.b" "11100 oo bbbbb aaaaa 000 ddddd 0101111" [ORDER, RD, RS2, atomic(1)];

        AmoswapH "amoswap.h" "00001 oo bbbbb aaaaa 001 ddddd 0101111" [ORDER, RD, RS2, atomic(2)];
        AmoaddH  "amoadd.h"  "00000 oo bbbbb aaaaa 001 ddddd 0101111" [ORDER, RD, RS2, atomic(2)];
        AmoxorH  "amoxor.h"  "00100 oo bbbbb aaaaa 001 ddddd 0101111" [ORDER, RD, RS2, atomic(2)];
        AmoandH  "amoand.h"  "01100 oo bbbbb aaaaa 001 ddddd 0101111" [ORDER, RD, RS2, atomic(2)];
        AmoorH   "amoor.h"   "01000 oo bbbbb aaaaa 001 ddddd 0101111" [ORDER, RD, RS2, atomic(2)];
        AmominH  "amomin.h"  "10000 oo bbbbb aaaaa 001 ddddd 0101111" [ORDER, RD, RS2, atomic(2)];
        AmomaxH  "amomax.h"  "10100 oo bbbbb aaaaa 001 ddddd 0101111" [ORDER, RD, RS2, atomic(2)];
        AmominuH "amominu.h" "11000 oo bbbbb aaaaa 001 ddddd 0101111" [ORDER, RD, RS2, atomic(2)];
        AmomaxuH "amomaxu.h" "11100 oo bbbbb aaaaa 001 ddddd 0101111" [ORDER, RD, RS2, atomic(2)];
    }
    [Zacas] {
        AmocasW "amocas.w" "00101 oo bbbbb aaaaa 010 ddddd 0101111" [ORDER, RDS, RS2, atomic(4)];
        AmocasD "amocas.d" "00101 oo bbbbb aaaaa 011 ddddd 0101111" [ORDER, RDS, RS2, atomic(8)];
        AmocasQ "amocas.q" "00101 oo bbbbb aaaaa 100 ddddd 0101111" [ORDER, RD_PAIR, RS2_PAIR, atomic(16)];
    }
    [Zabha, Zacas] {
        AmocasB "amocas.b" "00101 oo bbbbb aaaaa 000 ddddd 0101111" [ORDER, RDS, RS2, atomic(1)];
        AmocasH "amocas.h" "00101 oo bbbbb aaaaa 001 ddddd 0101111" [ORDER, RDS, RS2, atomic(2)];
    }
    [Zawrs] {
        WrsNto "wrs.nto" "000000001101 00000 000 00000 1110011" [];
        WrsSto "wrs.sto" "000000011101 00000 000 00000 1110011" [];
    }
}
