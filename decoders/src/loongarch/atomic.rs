//! Atomic accesses to memory.

use super::operands::*;
use crate::table::forms;

forms! { atomic;
    [Base] {
        LlW "ll.w" "00100000 iiiiiiiiiiiiii jjjjj ddddd" [RD, aligned(4), WORD_OFFSET];
        ScW "sc.w" "00100001 iiiiiiiiiiiiii jjjjj ddddd" [RD_BOTH, aligned(4), WORD_OFFSET];
        LlD "ll.d" "00100010 iiiiiiiiiiiiii jjjjj ddddd" [RD, aligned(8), WORD_OFFSET];
        ScD "sc.d" "00100011 iiiiiiiiiiiiii jjjjj ddddd" [RD_BOTH, aligned(8), WORD_OFFSET];
    }
    [SCQ] {
        ScQ "sc.q" "00111000010101110 kkkkk jjjjj ddddd" [RD_BOTH, RK, aligned(16)];
    }
    [LLACQ_SCREL] {
        LlacqW "llacq.w" "0011100001010111100000 jjjjj ddddd" [RD, aligned(4)];
        ScrelW "screl.w" "0011100001010111100001 jjjjj ddddd" [RD_BOTH, aligned(4)];
        LlacqD "llacq.d" "0011100001010111100010 jjjjj ddddd" [RD, aligned(8)];
        ScrelD "screl.d" "0011100001010111100011 jjjjj ddddd" [RD_BOTH, aligned(8)];
    }
    [LAMCAS] {
        AmcasB   "amcas.b"    "00111000010110000 kkkkk jjjjj ddddd" [RD_BOTH, RK, aligned(1)];
        AmcasH   "amcas.h"    "00111000010110001 kkkkk jjjjj ddddd" [RD_BOTH, RK, aligned(2)];
        AmcasW   "amcas.w"    "00111000010110010 kkkkk jjjjj ddddd" [RD_BOTH, RK, aligned(4)];
        AmcasD   "amcas.d"    "00111000010110011 kkkkk jjjjj ddddd" [RD_BOTH, RK, aligned(8)];
        AmcasDbB "amcas_db.b" "00111000010110100 kkkkk jjjjj ddddd" [RD_BOTH, RK, aligned(1)];
        AmcasDbH "amcas_db.h" "00111000010110101 kkkkk jjjjj ddddd" [RD_BOTH, RK, aligned(2)];
        AmcasDbW "amcas_db.w" "00111000010110110 kkkkk jjjjj ddddd" [RD_BOTH, RK, aligned(4)];
        AmcasDbD "amcas_db.d" "00111000010110111 kkkkk jjjjj ddddd" [RD_BOTH, RK, aligned(8)];
    }
    [LAM_BH] {
        AmswapB   "amswap.b"    "00111000010111000 kkkkk jjjjj ddddd" [RD, RK, aligned(1)];
        AmswapH   "amswap.h"    "00111000010111001 kkkkk jjjjj ddddd" [RD, RK, aligned(2)];
        AmaddB    "amadd.b"     "00111000010111010 kkkkk jjjjj ddddd" [RD, RK, aligned(1)];
        AmaddH    "amadd.h"     "00111000010111011 kkkkk jjjjj ddddd" [RD, RK, aligned(2)];
        AmswapDbB "amswap_db.b" "00111000010111100 kkkkk jjjjj ddddd" [RD, RK, aligned(1)];
        AmswapDbH "amswap_db.h" "00111000010111101 kkkkk jjjjj ddddd" [RD, RK, aligned(2)];
        AmaddDbB  "amadd_db.b"  "00111000010111110 kkkkk jjjjj ddddd" [RD, RK, aligned(1)];
        AmaddDbH  "amadd_db.h"  "00111000010111111 kkkkk jjjjj ddddd" [RD, RK, aligned(2)];
    }
    [LAM] {
        AmswapW   "amswap.w"    "00111000011000000 kkkkk jjjjj ddddd" [RD, RK, aligned(4)];
        AmswapD   "amswap.d"    "00111000011000001 kkkkk jjjjj ddddd" [RD, RK, aligned(8)];
        AmaddW    "amadd.w"     "00111000011000010 kkkkk jjjjj ddddd" [RD, RK, aligned(4)];
        AmaddD    "amadd.d"     "00111000011000011 kkkkk jjjjj ddddd" [RD, RK, aligned(8)];
        AmandW    "amand.w"     "00111000011000100 kkkkk jjjjj ddddd" [RD, RK, aligned(4)];
        AmandD    "amand.d"     "00111000011000101 kkkkk jjjjj ddddd" [RD, RK, aligned(8)];
        AmorW     "amor.w"      "00111000011000110 kkkkk jjjjj ddddd" [RD, RK, aligned(4)];
        AmorD     "amor.d"      "00111000011000111 kkkkk jjjjj ddddd" [RD, RK, aligned(8)];
        AmxorW    "amxor.w"     "00111000011001000 kkkkk jjjjj ddddd" [RD, RK, aligned(4)];
        AmxorD    "amxor.d"     "00111000011001001 kkkkk jjjjj ddddd" [RD, RK, aligned(8)];
        AmmaxW    "ammax.w"     "00111000011001010 kkkkk jjjjj ddddd" [RD, RK, aligned(4)];
        AmmaxD    "ammax.d"     "00111000011001011 kkkkk jjjjj ddddd" [RD, RK, aligned(8)];
        AmminW    "ammin.w"     "00111000011001100 kkkkk jjjjj ddddd" [RD, RK, aligned(4)];
        AmminD    "ammin.d"     "00111000011001101 kkkkk jjjjj ddddd" [RD, RK, aligned(8)];
        AmmaxWu   "ammax.wu"    "00111000011001110 kkkkk jjjjj ddddd" [RD, RK, aligned(4)];
        AmmaxDu   "ammax.du"    "00111000011001111 kkkkk jjjjj ddddd" [RD, RK, aligned(8)];
        AmminWu   "ammin.wu"    "00111000011010000 kkkkk jjjjj ddddd" [RD, RK, aligned(4)];
        AmminDu   "ammin.du"    "00111000011010001 kkkkk jjjjj ddddd" [RD, RK, aligned(8)];
        AmswapDbW "amswap_db.w" "00111000011010010 kkkkk jjjjj ddddd" [RD, RK, aligned(4)];
        AmswapDbD "amswap_db.d" "00111000011010011 kkkkk jjjjj ddddd" [RD, RK, aligned(8)];
        AmaddDbW  "amadd_db.w"  "00111000011010100 kkkkk jjjjj ddddd" [RD, RK, aligned(4)];
        AmaddDbD  "amadd_db.d"  "00111000011010101 kkkkk jjjjj ddddd" [RD, RK, aligned(8)];
        AmandDbW  "amand_db.w"  "00111000011010110 kkkkk jjjjj ddddd" [RD, RK, aligned(4)];
        AmandDbD  "amand_db.d"  "00111000011010111 kkkkk jjjjj ddddd" [RD, RK, aligned(8)];
        AmorDbW   "amor_db.w"   "00111000011011000 kkkkk jjjjj ddddd" [RD, RK, aligned(4)];
        AmorDbD   "amor_db.d"   "00111000011011001 kkkkk jjjjj ddddd" [RD, RK, aligned(8)];
        AmxorDbW  "amxor_db.w"  "00111000011011010 kkkkk jjjjj ddddd" [RD, RK, aligned(4)];
        AmxorDbD  "amxor_db.d"  "00111000011011011 kkkkk jjjjj ddddd" [RD, RK, aligned(8)];
        AmmaxDbW  "ammax_db.w"  "00111000011011100 kkkkk jjjjj ddddd" [RD, RK, aligned(4)];
        AmmaxDbD  "ammax_db.d"  "00111000011011101 kkkkk jjjjj ddddd" [RD, RK, aligned(8)];
        AmminDbW  "ammin_db.w"  "00111000011011110 kkkkk jjjjj ddddd" [RD, RK, aligned(4)];
        AmminDbD  "ammin_db.d"  "00111000011011111 kkkkk jjjjj ddddd" [RD, RK, aligned(8)];
        AmmaxDbWu "ammax_db.wu" "00111000011100000 kkkkk jjjjj ddddd" [RD, RK, aligned(4)];
        AmmaxDbDu "ammax_db.du" "00111000011100001 kkkkk jjjjj ddddd" [RD, RK, aligned(8)];
        AmminDbWu "ammin_db.wu" "00111000011100010 kkkkk jjjjj ddddd" [RD, RK, aligned(4)];
        AmminDbDu "ammin_db.du" "00111000011100011 kkkkk jjjjj ddddd" [RD, RK, aligned(8)];
    }
}
