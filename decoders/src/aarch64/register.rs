//! Data processing with registers.

use super::operands::*;
use crate::table::forms;

forms! { register;
    [Base] {
        // Shifted and extended registers
        And     "and"  "F 00 01010 TT 0 mmmmm IIIIII nnnnn ddddd" [ROTATED, RD, RN, RM, SHIFT];
        Bic     "bic"  "F 00 01010 TT 1 mmmmm IIIIII nnnnn ddddd" [ROTATED, RD, RN, RM, SHIFT];
        Orr     "orr"  "F 01 01010 TT 0 mmmmm IIIIII nnnnn ddddd" [ROTATED, RD, RN, RM, SHIFT];
        Orn     "orn"  "F 01 01010 TT 1 mmmmm IIIIII nnnnn ddddd" [ROTATED, RD, RN, RM, SHIFT];
        Eor     "eor"  "F 10 01010 TT 0 mmmmm IIIIII nnnnn ddddd" [ROTATED, RD, RN, RM, SHIFT];
        Eon     "eon"  "F 10 01010 TT 1 mmmmm IIIIII nnnnn ddddd" [ROTATED, RD, RN, RM, SHIFT];
        Ands    "ands" "F 11 01010 TT 0 mmmmm IIIIII nnnnn ddddd" [ROTATED, RD, RN, RM, SHIFT];
        Bics    "bics" "F 11 01010 TT 1 mmmmm IIIIII nnnnn ddddd" [ROTATED, RD, RN, RM, SHIFT];
        Add     "add"  "F 00 01011 TT 0 mmmmm IIIIII nnnnn ddddd" [SHIFTED, RD, RN, RM, SHIFT];
        Adds    "adds" "F 01 01011 TT 0 mmmmm IIIIII nnnnn ddddd" [SHIFTED, RD, RN, RM, SHIFT];
        Sub     "sub"  "F 10 01011 TT 0 mmmmm IIIIII nnnnn ddddd" [SHIFTED, RD, RN, RM, SHIFT];
        Subs    "subs" "F 11 01011 TT 0 mmmmm IIIIII nnnnn ddddd" [SHIFTED, RD, RN, RM, SHIFT];
        AddExt  "add"  "F 00 01011 00 1 mmmmm OOOIII nnnnn ddddd" [EXTENDED, RD_SP, RN_SP, rm(R_EXTENDED), EXTEND];
        AddsExt "adds" "F 01 01011 00 1 mmmmm OOOIII nnnnn ddddd" [EXTENDED, RD, RN_SP, rm(R_EXTENDED), EXTEND];
        SubExt  "sub"  "F 10 01011 00 1 mmmmm OOOIII nnnnn ddddd" [EXTENDED, RD_SP, RN_SP, rm(R_EXTENDED), EXTEND];
        SubsExt "subs" "F 11 01011 00 1 mmmmm OOOIII nnnnn ddddd" [EXTENDED, RD, RN_SP, rm(R_EXTENDED), EXTEND];

        // With the flags
        Adc     "adc"   "F 00 11010000 mmmmm 000000 nnnnn ddddd" [ANY, RD, RN, RM];
        Adcs    "adcs"  "F 01 11010000 mmmmm 000000 nnnnn ddddd" [ANY, RD, RN, RM];
        Sbc     "sbc"   "F 10 11010000 mmmmm 000000 nnnnn ddddd" [ANY, RD, RN, RM];
        Sbcs    "sbcs"  "F 11 11010000 mmmmm 000000 nnnnn ddddd" [ANY, RD, RN, RM];
        Ccmn    "ccmn"  "F 01 11010010 mmmmm cccc00 nnnnn 0ffff" [ANY, RN, RM, FLAGS, COND];
        CcmnImm "ccmn"  "F 01 11010010 iiiii cccc10 nnnnn 0ffff" [ANY, RN, IMM, FLAGS, COND];
        Ccmp    "ccmp"  "F 11 11010010 mmmmm cccc00 nnnnn 0ffff" [ANY, RN, RM, FLAGS, COND];
        CcmpImm "ccmp"  "F 11 11010010 iiiii cccc10 nnnnn 0ffff" [ANY, RN, IMM, FLAGS, COND];
        Csel    "csel"  "F 00 11010100 mmmmm cccc00 nnnnn ddddd" [ANY, RD, RN, RM, COND];
        Csinc   "csinc" "F 00 11010100 mmmmm cccc01 nnnnn ddddd" [ANY, RD, RN, RM, COND];
        Csinv   "csinv" "F 10 11010100 mmmmm cccc00 nnnnn ddddd" [ANY, RD, RN, RM, COND];
        Csneg   "csneg" "F 10 11010100 mmmmm cccc01 nnnnn ddddd" [ANY, RD, RN, RM, COND];

        // One source and two
        Rbit  "rbit"  "F 10 11010110 00000 000000 nnnnn ddddd" [ANY, RD, RN];
        Rev16 "rev16" "F 10 11010110 00000 000001 nnnnn ddddd" [ANY, RD, RN];
        RevW  "rev"   "0 10 11010110 00000 000010 nnnnn ddddd" [RD, RN];
        Rev32 "rev32" "1 10 11010110 00000 000010 nnnnn ddddd" [RD, RN];
        RevX  "rev"   "1 10 11010110 00000 000011 nnnnn ddddd" [RD, RN];
        Clz   "clz"   "F 10 11010110 00000 000100 nnnnn ddddd" [ANY, RD, RN];
        Cls   "cls"   "F 10 11010110 00000 000101 nnnnn ddddd" [ANY, RD, RN];
        Udiv  "udiv"  "F 00 11010110 mmmmm 000010 nnnnn ddddd" [ANY, RD, RN, RM];
        Sdiv  "sdiv"  "F 00 11010110 mmmmm 000011 nnnnn ddddd" [ANY, RD, RN, RM];
        Lslv  "lslv"  "F 00 11010110 mmmmm 001000 nnnnn ddddd" [ANY, RD, RN, RM];
        Lsrv  "lsrv"  "F 00 11010110 mmmmm 001001 nnnnn ddddd" [ANY, RD, RN, RM];
        Asrv  "asrv"  "F 00 11010110 mmmmm 001010 nnnnn ddddd" [ANY, RD, RN, RM];
        Rorv  "rorv"  "F 00 11010110 mmmmm 001011 nnnnn ddddd" [ANY, RD, RN, RM];

        // Multiplication
        Madd   "madd"   "F 00 11011 000 mmmmm 0 aaaaa nnnnn ddddd" [ANY, RD, RN, RM, ra(R)];
        Msub   "msub"   "F 00 11011 000 mmmmm 1 aaaaa nnnnn ddddd" [ANY, RD, RN, RM, ra(R)];
        Smaddl "smaddl" "1 00 11011 001 mmmmm 0 aaaaa nnnnn ddddd" [RD, rn(W), rm(W), ra(X)];
        Smsubl "smsubl" "1 00 11011 001 mmmmm 1 aaaaa nnnnn ddddd" [RD, rn(W), rm(W), ra(X)];
        Umaddl "umaddl" "1 00 11011 101 mmmmm 0 aaaaa nnnnn ddddd" [RD, rn(W), rm(W), ra(X)];
        Umsubl "umsubl" "1 00 11011 101 mmmmm 1 aaaaa nnnnn ddddd" [RD, rn(W), rm(W), ra(X)];
        Smulh  "smulh"  "1 00 11011 010 mmmmm 0 +++++ nnnnn ddddd" [RD, RN, RM];
        Umulh  "umulh"  "1 00 11011 110 mmmmm 0 +++++ nnnnn ddddd" [RD, RN, RM];
    }
    [CRC32] {
        Crc32b  "crc32b"  "0 00 11010110 mmmmm 010000 nnnnn ddddd" [rd(W), rn(W), RM];
        Crc32h  "crc32h"  "0 00 11010110 mmmmm 010001 nnnnn ddddd" [rd(W), rn(W), RM];
        Crc32w  "crc32w"  "0 00 11010110 mmmmm 010010 nnnnn ddddd" [rd(W), rn(W), RM];
        Crc32x  "crc32x"  "1 00 11010110 mmmmm 010011 nnnnn ddddd" [rd(W), rn(W), RM];
        Crc32cb "crc32cb" "0 00 11010110 mmmmm 010100 nnnnn ddddd" [rd(W), rn(W), RM];
        Crc32ch "crc32ch" "0 00 11010110 mmmmm 010101 nnnnn ddddd" [rd(W), rn(W), RM];
        Crc32cw "crc32cw" "0 00 11010110 mmmmm 010110 nnnnn ddddd" [rd(W), rn(W), RM];
        Crc32cx "crc32cx" "1 00 11010110 mmmmm 010111 nnnnn ddddd" [rd(W), rn(W), RM];
    }
    [FlagM] {
        Rmif   "rmif"   "1 01 11010000 iiiiii 00001 nnnnn 0ffff" [RN, IMM, FLAGS];
        Setf8  "setf8"  "0 01 11010000 000000 00010 nnnnn 01101" [RN];
        Setf16 "setf16" "0 01 11010000 000000 10010 nnnnn 01101" [RN];
        Cfinv  "cfinv"  "1 10 10101000 000000 100-- --000 11111" [];
    }
}
