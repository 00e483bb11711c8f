//! Advanced SIMD: copies, immediates and permutations.

use super::operands::*;
use crate::table::forms;

forms! { simd_move;
    [NEON] {
        // Copies
        DupLane    "dup"  "0Q0 01110000 IIIII 0 0000 1 nnnnn ddddd" [COPY, vd(COPY_T), vn(COPY_E), lane(IMM5_INDEX)];
        DupScalar  "dup"  "010 11110000 IIIII 0 0000 1 nnnnn ddddd" [COPY, vd(COPY_V), vn(COPY_E), lane(IMM5_INDEX)];
        DupGeneral "dup"  "0Q0 01110000 IIIII 0 0001 1 nnnnn ddddd" [BROADCAST, vd(COPY_T), rn(R_COPY)];
        InsGeneral "ins"  "010 01110000 IIIII 0 0011 1 nnnnn ddddd" [COPY, vx(COPY_E), lane(IMM5_INDEX), rn(R_COPY)];
        InsLane    "ins"  "011 01110000 IIIII 0 JJJJ 1 nnnnn ddddd" [INSERT, vx(COPY_E), lane(IMM5_INDEX), vn(COPY_E), SOURCE_LANE];
        Smov       "smov" "0Q0 01110000 IIIII 0 0101 1 nnnnn ddddd" [SIGNED_MOVE, rd(R30), vn(COPY_E), lane(IMM5_INDEX)];
        Umov       "umov" "0Q0 01110000 IIIII 0 0111 1 nnnnn ddddd" [UNSIGNED_MOVE, rd(R30), vn(COPY_E), lane(IMM5_INDEX)];

        // Immediates
        MoviWords   "movi" "0Q0 0111100000 iii 0SS0 01 iiiii ddddd" [ANY, vd(TS), BYTE, BYTE_SHIFT];
        MoviHalves  "movi" "0Q0 0111100000 iii 10S0 01 iiiii ddddd" [ANY, vd(TH), BYTE, BYTE_SHIFT];
        MvniWords   "mvni" "0Q1 0111100000 iii 0SS0 01 iiiii ddddd" [ANY, vd(TS), BYTE, BYTE_SHIFT];
        MvniHalves  "mvni" "0Q1 0111100000 iii 10S0 01 iiiii ddddd" [ANY, vd(TH), BYTE, BYTE_SHIFT];
        OrrWords    "orr"  "0Q0 0111100000 iii 0SS1 01 iiiii ddddd" [ANY, vx(TS), BYTE, BYTE_SHIFT];
        OrrHalves   "orr"  "0Q0 0111100000 iii 10S1 01 iiiii ddddd" [ANY, vx(TH), BYTE, BYTE_SHIFT];
        BicWords    "bic"  "0Q1 0111100000 iii 0SS1 01 iiiii ddddd" [ANY, vx(TS), BYTE, BYTE_SHIFT];
        BicHalves   "bic"  "0Q1 0111100000 iii 10S1 01 iiiii ddddd" [ANY, vx(TH), BYTE, BYTE_SHIFT];
        MoviOnes    "movi" "0Q0 0111100000 iii 110S 01 iiiii ddddd" [ANY, vd(TS), BYTE, ONES_SHIFT];
        MvniOnes    "mvni" "0Q1 0111100000 iii 110S 01 iiiii ddddd" [ANY, vd(TS), BYTE, ONES_SHIFT];
        MoviBytes   "movi" "0Q0 0111100000 iii 1110 01 iiiii ddddd" [ANY, vd(TB), BYTE, modifier(|_| 0)];
        MoviScalar  "movi" "001 0111100000 iii 1110 01 iiiii ddddd" [vd(D), BYTES];
        MoviDoubles "movi" "011 0111100000 iii 1110 01 iiiii ddddd" [vd(D2), BYTES];
        FmovVectorS "fmov" "0Q0 0111100000 iii 1111 01 iiiii ddddd" [ANY, pd(32), CONSTANT];
        FmovVectorD "fmov" "011 0111100000 iii 1111 01 iiiii ddddd" [pd(64), CONSTANT];

        // Permutations
        Uzp1 "uzp1" "0Q0 01110 ZZ 0 mmmmm 0 001 10 nnnnn ddddd" [BHSD, VD, VN, VM];
        Trn1 "trn1" "0Q0 01110 ZZ 0 mmmmm 0 010 10 nnnnn ddddd" [BHSD, VD, VN, VM];
        Zip1 "zip1" "0Q0 01110 ZZ 0 mmmmm 0 011 10 nnnnn ddddd" [BHSD, VD, VN, VM];
        Uzp2 "uzp2" "0Q0 01110 ZZ 0 mmmmm 0 101 10 nnnnn ddddd" [BHSD, VD, VN, VM];
        Trn2 "trn2" "0Q0 01110 ZZ 0 mmmmm 0 110 10 nnnnn ddddd" [BHSD, VD, VN, VM];
        Zip2 "zip2" "0Q0 01110 ZZ 0 mmmmm 0 111 10 nnnnn ddddd" [BHSD, VD, VN, VM];
        Ext  "ext"  "0Q1 01110 00 0 mmmmm 0 IIII 0 nnnnn ddddd" [POSITION, vd(TB), vn(TB), vm(TB), FIRST_BYTE];
        Tbl  "tbl"  "0Q0 01110 00 0 mmmmm 0 LL0 00 nnnnn ddddd" [ANY, vd(TB), listed(vn(TABLE)), vm(TB)];
        Tbx  "tbx"  "0Q0 01110 00 0 mmmmm 0 LL1 00 nnnnn ddddd" [ANY, vx(TB), listed(vn(TABLE)), vm(TB)];
    }
    [FP16] {
        // Immediates
        FmovVectorH "fmov" "0Q0 0111100000 iii 1111 11 iiiii ddddd" [ANY, pd(16), CONSTANT];
    }
}
