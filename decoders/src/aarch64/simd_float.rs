//! Advanced SIMD: floats.

use super::operands::*;
use crate::table::forms;

forms! { simd_float;
    [NEON] {
        // Three same
        FmaxnmVectorS  "fmaxnm"  "0Q0 01110 00 1 mmmmm 11000 1 nnnnn ddddd" [ANY, pd(32), pn(32), pm(32)];
        FmaxnmVectorD  "fmaxnm"  "010 01110 01 1 mmmmm 11000 1 nnnnn ddddd" [pd(64), pn(64), pm(64)];
        FmaxnmpVectorS "fmaxnmp" "0Q1 01110 00 1 mmmmm 11000 1 nnnnn ddddd" [ANY, pd(32), pn(32), pm(32)];
        FmaxnmpVectorD "fmaxnmp" "011 01110 01 1 mmmmm 11000 1 nnnnn ddddd" [pd(64), pn(64), pm(64)];
        FmlaVectorS    "fmla"    "0Q0 01110 00 1 mmmmm 11001 1 nnnnn ddddd" [ANY, px(32), pn(32), pm(32)];
        FmlaVectorD    "fmla"    "010 01110 01 1 mmmmm 11001 1 nnnnn ddddd" [px(64), pn(64), pm(64)];
        FaddVectorS    "fadd"    "0Q0 01110 00 1 mmmmm 11010 1 nnnnn ddddd" [ANY, pd(32), pn(32), pm(32)];
        FaddVectorD    "fadd"    "010 01110 01 1 mmmmm 11010 1 nnnnn ddddd" [pd(64), pn(64), pm(64)];
        FaddpVectorS   "faddp"   "0Q1 01110 00 1 mmmmm 11010 1 nnnnn ddddd" [ANY, pd(32), pn(32), pm(32)];
        FaddpVectorD   "faddp"   "011 01110 01 1 mmmmm 11010 1 nnnnn ddddd" [pd(64), pn(64), pm(64)];
        FmulxVectorS   "fmulx"   "0Q0 01110 00 1 mmmmm 11011 1 nnnnn ddddd" [ANY, pd(32), pn(32), pm(32)];
        FmulxVectorD   "fmulx"   "010 01110 01 1 mmmmm 11011 1 nnnnn ddddd" [pd(64), pn(64), pm(64)];
        FmulVectorS    "fmul"    "0Q1 01110 00 1 mmmmm 11011 1 nnnnn ddddd" [ANY, pd(32), pn(32), pm(32)];
        FmulVectorD    "fmul"    "011 01110 01 1 mmmmm 11011 1 nnnnn ddddd" [pd(64), pn(64), pm(64)];
        FcmeqVectorS   "fcmeq"   "0Q0 01110 00 1 mmmmm 11100 1 nnnnn ddddd" [ANY, pd(32), pn(32), pm(32)];
        FcmeqVectorD   "fcmeq"   "010 01110 01 1 mmmmm 11100 1 nnnnn ddddd" [pd(64), pn(64), pm(64)];
        FcmgeVectorS   "fcmge"   "0Q1 01110 00 1 mmmmm 11100 1 nnnnn ddddd" [ANY, pd(32), pn(32), pm(32)];
        FcmgeVectorD   "fcmge"   "011 01110 01 1 mmmmm 11100 1 nnnnn ddddd" [pd(64), pn(64), pm(64)];
        FacgeVectorS   "facge"   "0Q1 01110 00 1 mmmmm 11101 1 nnnnn ddddd" [ANY, pd(32), pn(32), pm(32)];
        FacgeVectorD   "facge"   "011 01110 01 1 mmmmm 11101 1 nnnnn ddddd" [pd(64), pn(64), pm(64)];
        FmaxVectorS    "fmax"    "0Q0 01110 00 1 mmmmm 11110 1 nnnnn ddddd" [ANY, pd(32), pn(32), pm(32)];
        FmaxVectorD    "fmax"    "010 01110 01 1 mmmmm 11110 1 nnnnn ddddd" [pd(64), pn(64), pm(64)];
        FmaxpVectorS   "fmaxp"   "0Q1 01110 00 1 mmmmm 11110 1 nnnnn ddddd" [ANY, pd(32), pn(32), pm(32)];
        FmaxpVectorD   "fmaxp"   "011 01110 01 1 mmmmm 11110 1 nnnnn ddddd" [pd(64), pn(64), pm(64)];
        FrecpsVectorS  "frecps"  "0Q0 01110 00 1 mmmmm 11111 1 nnnnn ddddd" [ANY, pd(32), pn(32), pm(32)];
        FrecpsVectorD  "frecps"  "010 01110 01 1 mmmmm 11111 1 nnnnn ddddd" [pd(64), pn(64), pm(64)];
        FdivVectorS    "fdiv"    "0Q1 01110 00 1 mmmmm 11111 1 nnnnn ddddd" [ANY, pd(32), pn(32), pm(32)];
        FdivVectorD    "fdiv"    "011 01110 01 1 mmmmm 11111 1 nnnnn ddddd" [pd(64), pn(64), pm(64)];
        FminnmVectorS  "fminnm"  "0Q0 01110 10 1 mmmmm 11000 1 nnnnn ddddd" [ANY, pd(32), pn(32), pm(32)];
        FminnmVectorD  "fminnm"  "010 01110 11 1 mmmmm 11000 1 nnnnn ddddd" [pd(64), pn(64), pm(64)];
        FminnmpVectorS "fminnmp" "0Q1 01110 10 1 mmmmm 11000 1 nnnnn ddddd" [ANY, pd(32), pn(32), pm(32)];
        FminnmpVectorD "fminnmp" "011 01110 11 1 mmmmm 11000 1 nnnnn ddddd" [pd(64), pn(64), pm(64)];
        FmlsVectorS    "fmls"    "0Q0 01110 10 1 mmmmm 11001 1 nnnnn ddddd" [ANY, px(32), pn(32), pm(32)];
        FmlsVectorD    "fmls"    "010 01110 11 1 mmmmm 11001 1 nnnnn ddddd" [px(64), pn(64), pm(64)];
        FsubVectorS    "fsub"    "0Q0 01110 10 1 mmmmm 11010 1 nnnnn ddddd" [ANY, pd(32), pn(32), pm(32)];
        FsubVectorD    "fsub"    "010 01110 11 1 mmmmm 11010 1 nnnnn ddddd" [pd(64), pn(64), pm(64)];
        FabdVectorS    "fabd"    "0Q1 01110 10 1 mmmmm 11010 1 nnnnn ddddd" [ANY, pd(32), pn(32), pm(32)];
        FabdVectorD    "fabd"    "011 01110 11 1 mmmmm 11010 1 nnnnn ddddd" [pd(64), pn(64), pm(64)];
        FcmgtVectorS   "fcmgt"   "0Q1 01110 10 1 mmmmm 11100 1 nnnnn ddddd" [ANY, pd(32), pn(32), pm(32)];
        FcmgtVectorD   "fcmgt"   "011 01110 11 1 mmmmm 11100 1 nnnnn ddddd" [pd(64), pn(64), pm(64)];
        FacgtVectorS   "facgt"   "0Q1 01110 10 1 mmmmm 11101 1 nnnnn ddddd" [ANY, pd(32), pn(32), pm(32)];
        FacgtVectorD   "facgt"   "011 01110 11 1 mmmmm 11101 1 nnnnn ddddd" [pd(64), pn(64), pm(64)];
        FminVectorS    "fmin"    "0Q0 01110 10 1 mmmmm 11110 1 nnnnn ddddd" [ANY, pd(32), pn(32), pm(32)];
        FminVectorD    "fmin"    "010 01110 11 1 mmmmm 11110 1 nnnnn ddddd" [pd(64), pn(64), pm(64)];
        FminpVectorS   "fminp"   "0Q1 01110 10 1 mmmmm 11110 1 nnnnn ddddd" [ANY, pd(32), pn(32), pm(32)];
        FminpVectorD   "fminp"   "011 01110 11 1 mmmmm 11110 1 nnnnn ddddd" [pd(64), pn(64), pm(64)];
        FrsqrtsVectorS "frsqrts" "0Q0 01110 10 1 mmmmm 11111 1 nnnnn ddddd" [ANY, pd(32), pn(32), pm(32)];
        FrsqrtsVectorD "frsqrts" "010 01110 11 1 mmmmm 11111 1 nnnnn ddddd" [pd(64), pn(64), pm(64)];

        // Scalar three same
        FmulxScalarS   "fmulx"   "010 11110 00 1 mmmmm 11011 1 nnnnn ddddd" [fd(32), fn_(32), fm(32)];
        FmulxScalarD   "fmulx"   "010 11110 01 1 mmmmm 11011 1 nnnnn ddddd" [fd(64), fn_(64), fm(64)];
        FcmeqScalarS   "fcmeq"   "010 11110 00 1 mmmmm 11100 1 nnnnn ddddd" [fd(32), fn_(32), fm(32)];
        FcmeqScalarD   "fcmeq"   "010 11110 01 1 mmmmm 11100 1 nnnnn ddddd" [fd(64), fn_(64), fm(64)];
        FcmgeScalarS   "fcmge"   "011 11110 00 1 mmmmm 11100 1 nnnnn ddddd" [fd(32), fn_(32), fm(32)];
        FcmgeScalarD   "fcmge"   "011 11110 01 1 mmmmm 11100 1 nnnnn ddddd" [fd(64), fn_(64), fm(64)];
        FacgeScalarS   "facge"   "011 11110 00 1 mmmmm 11101 1 nnnnn ddddd" [fd(32), fn_(32), fm(32)];
        FacgeScalarD   "facge"   "011 11110 01 1 mmmmm 11101 1 nnnnn ddddd" [fd(64), fn_(64), fm(64)];
        FrecpsScalarS  "frecps"  "010 11110 00 1 mmmmm 11111 1 nnnnn ddddd" [fd(32), fn_(32), fm(32)];
        FrecpsScalarD  "frecps"  "010 11110 01 1 mmmmm 11111 1 nnnnn ddddd" [fd(64), fn_(64), fm(64)];
        FabdScalarS    "fabd"    "011 11110 10 1 mmmmm 11010 1 nnnnn ddddd" [fd(32), fn_(32), fm(32)];
        FabdScalarD    "fabd"    "011 11110 11 1 mmmmm 11010 1 nnnnn ddddd" [fd(64), fn_(64), fm(64)];
        FcmgtScalarS   "fcmgt"   "011 11110 10 1 mmmmm 11100 1 nnnnn ddddd" [fd(32), fn_(32), fm(32)];
        FcmgtScalarD   "fcmgt"   "011 11110 11 1 mmmmm 11100 1 nnnnn ddddd" [fd(64), fn_(64), fm(64)];
        FacgtScalarS   "facgt"   "011 11110 10 1 mmmmm 11101 1 nnnnn ddddd" [fd(32), fn_(32), fm(32)];
        FacgtScalarD   "facgt"   "011 11110 11 1 mmmmm 11101 1 nnnnn ddddd" [fd(64), fn_(64), fm(64)];
        FrsqrtsScalarS "frsqrts" "010 11110 10 1 mmmmm 11111 1 nnnnn ddddd" [fd(32), fn_(32), fm(32)];
        FrsqrtsScalarD "frsqrts" "010 11110 11 1 mmmmm 11111 1 nnnnn ddddd" [fd(64), fn_(64), fm(64)];

        // Two registers
        FrintnVectorS    "frintn"  "0Q0 01110 00 10000 11000 10 nnnnn ddddd" [ANY, pd(32), pn(32)];
        FrintnVectorD    "frintn"  "010 01110 01 10000 11000 10 nnnnn ddddd" [pd(64), pn(64)];
        FrintaVectorS    "frinta"  "0Q1 01110 00 10000 11000 10 nnnnn ddddd" [ANY, pd(32), pn(32)];
        FrintaVectorD    "frinta"  "011 01110 01 10000 11000 10 nnnnn ddddd" [pd(64), pn(64)];
        FrintmVectorS    "frintm"  "0Q0 01110 00 10000 11001 10 nnnnn ddddd" [ANY, pd(32), pn(32)];
        FrintmVectorD    "frintm"  "010 01110 01 10000 11001 10 nnnnn ddddd" [pd(64), pn(64)];
        FrintxVectorS    "frintx"  "0Q1 01110 00 10000 11001 10 nnnnn ddddd" [ANY, pd(32), pn(32)];
        FrintxVectorD    "frintx"  "011 01110 01 10000 11001 10 nnnnn ddddd" [pd(64), pn(64)];
        FrintpVectorS    "frintp"  "0Q0 01110 10 10000 11000 10 nnnnn ddddd" [ANY, pd(32), pn(32)];
        FrintpVectorD    "frintp"  "010 01110 11 10000 11000 10 nnnnn ddddd" [pd(64), pn(64)];
        FrintzVectorS    "frintz"  "0Q0 01110 10 10000 11001 10 nnnnn ddddd" [ANY, pd(32), pn(32)];
        FrintzVectorD    "frintz"  "010 01110 11 10000 11001 10 nnnnn ddddd" [pd(64), pn(64)];
        FrintiVectorS    "frinti"  "0Q1 01110 10 10000 11001 10 nnnnn ddddd" [ANY, pd(32), pn(32)];
        FrintiVectorD    "frinti"  "011 01110 11 10000 11001 10 nnnnn ddddd" [pd(64), pn(64)];
        FcvtnsVectorS    "fcvtns"  "0Q0 01110 00 10000 11010 10 nnnnn ddddd" [ANY, pd(32), pn(32)];
        FcvtnsVectorD    "fcvtns"  "010 01110 01 10000 11010 10 nnnnn ddddd" [pd(64), pn(64)];
        FcvtnuVectorS    "fcvtnu"  "0Q1 01110 00 10000 11010 10 nnnnn ddddd" [ANY, pd(32), pn(32)];
        FcvtnuVectorD    "fcvtnu"  "011 01110 01 10000 11010 10 nnnnn ddddd" [pd(64), pn(64)];
        FcvtmsVectorS    "fcvtms"  "0Q0 01110 00 10000 11011 10 nnnnn ddddd" [ANY, pd(32), pn(32)];
        FcvtmsVectorD    "fcvtms"  "010 01110 01 10000 11011 10 nnnnn ddddd" [pd(64), pn(64)];
        FcvtmuVectorS    "fcvtmu"  "0Q1 01110 00 10000 11011 10 nnnnn ddddd" [ANY, pd(32), pn(32)];
        FcvtmuVectorD    "fcvtmu"  "011 01110 01 10000 11011 10 nnnnn ddddd" [pd(64), pn(64)];
        FcvtasVectorS    "fcvtas"  "0Q0 01110 00 10000 11100 10 nnnnn ddddd" [ANY, pd(32), pn(32)];
        FcvtasVectorD    "fcvtas"  "010 01110 01 10000 11100 10 nnnnn ddddd" [pd(64), pn(64)];
        FcvtauVectorS    "fcvtau"  "0Q1 01110 00 10000 11100 10 nnnnn ddddd" [ANY, pd(32), pn(32)];
        FcvtauVectorD    "fcvtau"  "011 01110 01 10000 11100 10 nnnnn ddddd" [pd(64), pn(64)];
        FcvtpsVectorS    "fcvtps"  "0Q0 01110 10 10000 11010 10 nnnnn ddddd" [ANY, pd(32), pn(32)];
        FcvtpsVectorD    "fcvtps"  "010 01110 11 10000 11010 10 nnnnn ddddd" [pd(64), pn(64)];
        FcvtpuVectorS    "fcvtpu"  "0Q1 01110 10 10000 11010 10 nnnnn ddddd" [ANY, pd(32), pn(32)];
        FcvtpuVectorD    "fcvtpu"  "011 01110 11 10000 11010 10 nnnnn ddddd" [pd(64), pn(64)];
        FcvtzsVectorS    "fcvtzs"  "0Q0 01110 10 10000 11011 10 nnnnn ddddd" [ANY, pd(32), pn(32)];
        FcvtzsVectorD    "fcvtzs"  "010 01110 11 10000 11011 10 nnnnn ddddd" [pd(64), pn(64)];
        FcvtzuVectorS    "fcvtzu"  "0Q1 01110 10 10000 11011 10 nnnnn ddddd" [ANY, pd(32), pn(32)];
        FcvtzuVectorD    "fcvtzu"  "011 01110 11 10000 11011 10 nnnnn ddddd" [pd(64), pn(64)];
        ScvtfVectorS     "scvtf"   "0Q0 01110 00 10000 11101 10 nnnnn ddddd" [ANY, pd(32), vn(TS)];
        ScvtfVectorD     "scvtf"   "010 01110 01 10000 11101 10 nnnnn ddddd" [pd(64), vn(D2)];
        UcvtfVectorS     "ucvtf"   "0Q1 01110 00 10000 11101 10 nnnnn ddddd" [ANY, pd(32), vn(TS)];
        UcvtfVectorD     "ucvtf"   "011 01110 01 10000 11101 10 nnnnn ddddd" [pd(64), vn(D2)];
        FcmgtZeroVectorS "fcmgt"   "0Q0 01110 10 10000 01100 10 nnnnn ddddd" [ANY, pd(32), pn(32), FLOAT_ZERO];
        FcmgtZeroVectorD "fcmgt"   "010 01110 11 10000 01100 10 nnnnn ddddd" [pd(64), pn(64), FLOAT_ZERO];
        FcmgeZeroVectorS "fcmge"   "0Q1 01110 10 10000 01100 10 nnnnn ddddd" [ANY, pd(32), pn(32), FLOAT_ZERO];
        FcmgeZeroVectorD "fcmge"   "011 01110 11 10000 01100 10 nnnnn ddddd" [pd(64), pn(64), FLOAT_ZERO];
        FcmeqZeroVectorS "fcmeq"   "0Q0 01110 10 10000 01101 10 nnnnn ddddd" [ANY, pd(32), pn(32), FLOAT_ZERO];
        FcmeqZeroVectorD "fcmeq"   "010 01110 11 10000 01101 10 nnnnn ddddd" [pd(64), pn(64), FLOAT_ZERO];
        FcmleZeroVectorS "fcmle"   "0Q1 01110 10 10000 01101 10 nnnnn ddddd" [ANY, pd(32), pn(32), FLOAT_ZERO];
        FcmleZeroVectorD "fcmle"   "011 01110 11 10000 01101 10 nnnnn ddddd" [pd(64), pn(64), FLOAT_ZERO];
        FcmltZeroVectorS "fcmlt"   "0Q0 01110 10 10000 01110 10 nnnnn ddddd" [ANY, pd(32), pn(32), FLOAT_ZERO];
        FcmltZeroVectorD "fcmlt"   "010 01110 11 10000 01110 10 nnnnn ddddd" [pd(64), pn(64), FLOAT_ZERO];
        FabsVectorS      "fabs"    "0Q0 01110 10 10000 01111 10 nnnnn ddddd" [ANY, pd(32), pn(32)];
        FabsVectorD      "fabs"    "010 01110 11 10000 01111 10 nnnnn ddddd" [pd(64), pn(64)];
        FnegVectorS      "fneg"    "0Q1 01110 10 10000 01111 10 nnnnn ddddd" [ANY, pd(32), pn(32)];
        FnegVectorD      "fneg"    "011 01110 11 10000 01111 10 nnnnn ddddd" [pd(64), pn(64)];
        FrecpeVectorS    "frecpe"  "0Q0 01110 10 10000 11101 10 nnnnn ddddd" [ANY, pd(32), pn(32)];
        FrecpeVectorD    "frecpe"  "010 01110 11 10000 11101 10 nnnnn ddddd" [pd(64), pn(64)];
        FrsqrteVectorS   "frsqrte" "0Q1 01110 10 10000 11101 10 nnnnn ddddd" [ANY, pd(32), pn(32)];
        FrsqrteVectorD   "frsqrte" "011 01110 11 10000 11101 10 nnnnn ddddd" [pd(64), pn(64)];
        FsqrtVectorS     "fsqrt"   "0Q1 01110 10 10000 11111 10 nnnnn ddddd" [ANY, pd(32), pn(32)];
        FsqrtVectorD     "fsqrt"   "011 01110 11 10000 11111 10 nnnnn ddddd" [pd(64), pn(64)];
        Urecpe           "urecpe"  "0Q0 01110 10 10000 11100 10 nnnnn ddddd" [ANY, vd(TS), vn(TS)];
        Ursqrte          "ursqrte" "0Q1 01110 10 10000 11100 10 nnnnn ddddd" [ANY, vd(TS), vn(TS)];

        // Changes of precision
        FcvtnVectorH   "fcvtn"   "000 01110 00 10000 10110 10 nnnnn ddddd" [pd(16), floats(32, vn(S4))];
        Fcvtn2VectorH  "fcvtn2"  "010 01110 00 10000 10110 10 nnnnn ddddd" [px(16), floats(32, vn(S4))];
        FcvtnVectorS   "fcvtn"   "000 01110 01 10000 10110 10 nnnnn ddddd" [pd(32), floats(64, vn(D2))];
        Fcvtn2VectorS  "fcvtn2"  "010 01110 01 10000 10110 10 nnnnn ddddd" [px(32), floats(64, vn(D2))];
        FcvtxnVectorS  "fcvtxn"  "001 01110 01 10000 10110 10 nnnnn ddddd" [pd(32), floats(64, vn(D2))];
        Fcvtxn2VectorS "fcvtxn2" "011 01110 01 10000 10110 10 nnnnn ddddd" [px(32), floats(64, vn(D2))];
        FcvtlVectorH   "fcvtl"   "000 01110 00 10000 10111 10 nnnnn ddddd" [floats(32, vd(S4)), pn(16)];
        Fcvtl2VectorH  "fcvtl2"  "010 01110 00 10000 10111 10 nnnnn ddddd" [floats(32, vd(S4)), pn(16)];
        FcvtlVectorS   "fcvtl"   "000 01110 01 10000 10111 10 nnnnn ddddd" [floats(64, vd(D2)), pn(32)];
        Fcvtl2VectorS  "fcvtl2"  "010 01110 01 10000 10111 10 nnnnn ddddd" [floats(64, vd(D2)), pn(32)];
        FcvtxnScalar   "fcvtxn"  "011 11110 01 10000 10110 10 nnnnn ddddd" [fd(32), fn_(64)];

        // Scalar two registers
        FcvtnsScalarS    "fcvtns"  "010 11110 00 10000 11010 10 nnnnn ddddd" [fd(32), fn_(32)];
        FcvtnsScalarD    "fcvtns"  "010 11110 01 10000 11010 10 nnnnn ddddd" [fd(64), fn_(64)];
        FcvtnuScalarS    "fcvtnu"  "011 11110 00 10000 11010 10 nnnnn ddddd" [fd(32), fn_(32)];
        FcvtnuScalarD    "fcvtnu"  "011 11110 01 10000 11010 10 nnnnn ddddd" [fd(64), fn_(64)];
        FcvtmsScalarS    "fcvtms"  "010 11110 00 10000 11011 10 nnnnn ddddd" [fd(32), fn_(32)];
        FcvtmsScalarD    "fcvtms"  "010 11110 01 10000 11011 10 nnnnn ddddd" [fd(64), fn_(64)];
        FcvtmuScalarS    "fcvtmu"  "011 11110 00 10000 11011 10 nnnnn ddddd" [fd(32), fn_(32)];
        FcvtmuScalarD    "fcvtmu"  "011 11110 01 10000 11011 10 nnnnn ddddd" [fd(64), fn_(64)];
        FcvtasScalarS    "fcvtas"  "010 11110 00 10000 11100 10 nnnnn ddddd" [fd(32), fn_(32)];
        FcvtasScalarD    "fcvtas"  "010 11110 01 10000 11100 10 nnnnn ddddd" [fd(64), fn_(64)];
        FcvtauScalarS    "fcvtau"  "011 11110 00 10000 11100 10 nnnnn ddddd" [fd(32), fn_(32)];
        FcvtauScalarD    "fcvtau"  "011 11110 01 10000 11100 10 nnnnn ddddd" [fd(64), fn_(64)];
        FcvtpsScalarS    "fcvtps"  "010 11110 10 10000 11010 10 nnnnn ddddd" [fd(32), fn_(32)];
        FcvtpsScalarD    "fcvtps"  "010 11110 11 10000 11010 10 nnnnn ddddd" [fd(64), fn_(64)];
        FcvtpuScalarS    "fcvtpu"  "011 11110 10 10000 11010 10 nnnnn ddddd" [fd(32), fn_(32)];
        FcvtpuScalarD    "fcvtpu"  "011 11110 11 10000 11010 10 nnnnn ddddd" [fd(64), fn_(64)];
        FcvtzsScalarS    "fcvtzs"  "010 11110 10 10000 11011 10 nnnnn ddddd" [fd(32), fn_(32)];
        FcvtzsScalarD    "fcvtzs"  "010 11110 11 10000 11011 10 nnnnn ddddd" [fd(64), fn_(64)];
        FcvtzuScalarS    "fcvtzu"  "011 11110 10 10000 11011 10 nnnnn ddddd" [fd(32), fn_(32)];
        FcvtzuScalarD    "fcvtzu"  "011 11110 11 10000 11011 10 nnnnn ddddd" [fd(64), fn_(64)];
        ScvtfScalarS     "scvtf"   "010 11110 00 10000 11101 10 nnnnn ddddd" [fd(32), vn(S)];
        ScvtfScalarD     "scvtf"   "010 11110 01 10000 11101 10 nnnnn ddddd" [fd(64), vn(D)];
        UcvtfScalarS     "ucvtf"   "011 11110 00 10000 11101 10 nnnnn ddddd" [fd(32), vn(S)];
        UcvtfScalarD     "ucvtf"   "011 11110 01 10000 11101 10 nnnnn ddddd" [fd(64), vn(D)];
        FcmgtZeroScalarS "fcmgt"   "010 11110 10 10000 01100 10 nnnnn ddddd" [fd(32), fn_(32), FLOAT_ZERO];
        FcmgtZeroScalarD "fcmgt"   "010 11110 11 10000 01100 10 nnnnn ddddd" [fd(64), fn_(64), FLOAT_ZERO];
        FcmgeZeroScalarS "fcmge"   "011 11110 10 10000 01100 10 nnnnn ddddd" [fd(32), fn_(32), FLOAT_ZERO];
        FcmgeZeroScalarD "fcmge"   "011 11110 11 10000 01100 10 nnnnn ddddd" [fd(64), fn_(64), FLOAT_ZERO];
        FcmeqZeroScalarS "fcmeq"   "010 11110 10 10000 01101 10 nnnnn ddddd" [fd(32), fn_(32), FLOAT_ZERO];
        FcmeqZeroScalarD "fcmeq"   "010 11110 11 10000 01101 10 nnnnn ddddd" [fd(64), fn_(64), FLOAT_ZERO];
        FcmleZeroScalarS "fcmle"   "011 11110 10 10000 01101 10 nnnnn ddddd" [fd(32), fn_(32), FLOAT_ZERO];
        FcmleZeroScalarD "fcmle"   "011 11110 11 10000 01101 10 nnnnn ddddd" [fd(64), fn_(64), FLOAT_ZERO];
        FcmltZeroScalarS "fcmlt"   "010 11110 10 10000 01110 10 nnnnn ddddd" [fd(32), fn_(32), FLOAT_ZERO];
        FcmltZeroScalarD "fcmlt"   "010 11110 11 10000 01110 10 nnnnn ddddd" [fd(64), fn_(64), FLOAT_ZERO];
        FrecpeScalarS    "frecpe"  "010 11110 10 10000 11101 10 nnnnn ddddd" [fd(32), fn_(32)];
        FrecpeScalarD    "frecpe"  "010 11110 11 10000 11101 10 nnnnn ddddd" [fd(64), fn_(64)];
        FrsqrteScalarS   "frsqrte" "011 11110 10 10000 11101 10 nnnnn ddddd" [fd(32), fn_(32)];
        FrsqrteScalarD   "frsqrte" "011 11110 11 10000 11101 10 nnnnn ddddd" [fd(64), fn_(64)];
        FrecpxScalarS    "frecpx"  "010 11110 10 10000 11111 10 nnnnn ddddd" [fd(32), fn_(32)];
        FrecpxScalarD    "frecpx"  "010 11110 11 10000 11111 10 nnnnn ddddd" [fd(64), fn_(64)];

        // Across lanes, and across a pair
        FmaxnmvS       "fmaxnmv" "011 01110 00 11000 01100 10 nnnnn ddddd" [fd(32), pn(32)];
        FminnmvS       "fminnmv" "011 01110 10 11000 01100 10 nnnnn ddddd" [fd(32), pn(32)];
        FmaxvS         "fmaxv"   "011 01110 00 11000 01111 10 nnnnn ddddd" [fd(32), pn(32)];
        FminvS         "fminv"   "011 01110 10 11000 01111 10 nnnnn ddddd" [fd(32), pn(32)];
        FmaxnmpScalarS "fmaxnmp" "011 11110 00 11000 01100 10 nnnnn ddddd" [fd(32), floats(32, vn(S2))];
        FmaxnmpScalarD "fmaxnmp" "011 11110 01 11000 01100 10 nnnnn ddddd" [fd(64), floats(64, vn(D2))];
        FminnmpScalarS "fminnmp" "011 11110 10 11000 01100 10 nnnnn ddddd" [fd(32), floats(32, vn(S2))];
        FminnmpScalarD "fminnmp" "011 11110 11 11000 01100 10 nnnnn ddddd" [fd(64), floats(64, vn(D2))];
        FaddpScalarS   "faddp"   "011 11110 00 11000 01101 10 nnnnn ddddd" [fd(32), floats(32, vn(S2))];
        FaddpScalarD   "faddp"   "011 11110 01 11000 01101 10 nnnnn ddddd" [fd(64), floats(64, vn(D2))];
        FmaxpScalarS   "fmaxp"   "011 11110 00 11000 01111 10 nnnnn ddddd" [fd(32), floats(32, vn(S2))];
        FmaxpScalarD   "fmaxp"   "011 11110 01 11000 01111 10 nnnnn ddddd" [fd(64), floats(64, vn(D2))];
        FminpScalarS   "fminp"   "011 11110 10 11000 01111 10 nnnnn ddddd" [fd(32), floats(32, vn(S2))];
        FminpScalarD   "fminp"   "011 11110 11 11000 01111 10 nnnnn ddddd" [fd(64), floats(64, vn(D2))];

        // To and from fixed point
        ScvtfFixedVectorS  "scvtf"  "0Q0 011110 01HH BBB 11100 1 nnnnn ddddd" [ANY, pd(32), vn(TS), SHIFT_RIGHT];
        ScvtfFixedVectorD  "scvtf"  "010 011110 1HHH BBB 11100 1 nnnnn ddddd" [ANY, pd(64), vn(D2), SHIFT_RIGHT];
        UcvtfFixedVectorS  "ucvtf"  "0Q1 011110 01HH BBB 11100 1 nnnnn ddddd" [ANY, pd(32), vn(TS), SHIFT_RIGHT];
        UcvtfFixedVectorD  "ucvtf"  "011 011110 1HHH BBB 11100 1 nnnnn ddddd" [ANY, pd(64), vn(D2), SHIFT_RIGHT];
        FcvtzsFixedVectorS "fcvtzs" "0Q0 011110 01HH BBB 11111 1 nnnnn ddddd" [ANY, pd(32), pn(32), SHIFT_RIGHT];
        FcvtzsFixedVectorD "fcvtzs" "010 011110 1HHH BBB 11111 1 nnnnn ddddd" [ANY, pd(64), pn(64), SHIFT_RIGHT];
        FcvtzuFixedVectorS "fcvtzu" "0Q1 011110 01HH BBB 11111 1 nnnnn ddddd" [ANY, pd(32), pn(32), SHIFT_RIGHT];
        FcvtzuFixedVectorD "fcvtzu" "011 011110 1HHH BBB 11111 1 nnnnn ddddd" [ANY, pd(64), pn(64), SHIFT_RIGHT];
        ScvtfFixedScalarS  "scvtf"  "010 111110 01HH BBB 11100 1 nnnnn ddddd" [ANY, fd(32), vn(S), SHIFT_RIGHT];
        ScvtfFixedScalarD  "scvtf"  "010 111110 1HHH BBB 11100 1 nnnnn ddddd" [ANY, fd(64), vn(D), SHIFT_RIGHT];
        UcvtfFixedScalarS  "ucvtf"  "011 111110 01HH BBB 11100 1 nnnnn ddddd" [ANY, fd(32), vn(S), SHIFT_RIGHT];
        UcvtfFixedScalarD  "ucvtf"  "011 111110 1HHH BBB 11100 1 nnnnn ddddd" [ANY, fd(64), vn(D), SHIFT_RIGHT];
        FcvtzsFixedScalarS "fcvtzs" "010 111110 01HH BBB 11111 1 nnnnn ddddd" [ANY, fd(32), fn_(32), SHIFT_RIGHT];
        FcvtzsFixedScalarD "fcvtzs" "010 111110 1HHH BBB 11111 1 nnnnn ddddd" [ANY, fd(64), fn_(64), SHIFT_RIGHT];
        FcvtzuFixedScalarS "fcvtzu" "011 111110 01HH BBB 11111 1 nnnnn ddddd" [ANY, fd(32), fn_(32), SHIFT_RIGHT];
        FcvtzuFixedScalarD "fcvtzu" "011 111110 1HHH BBB 11111 1 nnnnn ddddd" [ANY, fd(64), fn_(64), SHIFT_RIGHT];

        // By element
        FmlaLaneS        "fmla"  "0Q0 01111 10 L mmmmm 0001 H 0 nnnnn ddddd" [ANY, px(32), pn(32), element(32), lane(HL)];
        FmlaLaneD        "fmla"  "010 01111 11 0 mmmmm 0001 H 0 nnnnn ddddd" [ANY, px(64), pn(64), element(64), lane(H_ONLY)];
        FmlsLaneS        "fmls"  "0Q0 01111 10 L mmmmm 0101 H 0 nnnnn ddddd" [ANY, px(32), pn(32), element(32), lane(HL)];
        FmlsLaneD        "fmls"  "010 01111 11 0 mmmmm 0101 H 0 nnnnn ddddd" [ANY, px(64), pn(64), element(64), lane(H_ONLY)];
        FmulLaneS        "fmul"  "0Q0 01111 10 L mmmmm 1001 H 0 nnnnn ddddd" [ANY, pd(32), pn(32), element(32), lane(HL)];
        FmulLaneD        "fmul"  "010 01111 11 0 mmmmm 1001 H 0 nnnnn ddddd" [ANY, pd(64), pn(64), element(64), lane(H_ONLY)];
        FmulxLaneS       "fmulx" "0Q1 01111 10 L mmmmm 1001 H 0 nnnnn ddddd" [ANY, pd(32), pn(32), element(32), lane(HL)];
        FmulxLaneD       "fmulx" "011 01111 11 0 mmmmm 1001 H 0 nnnnn ddddd" [ANY, pd(64), pn(64), element(64), lane(H_ONLY)];
        FmlaScalarLaneS  "fmla"  "010 11111 10 L mmmmm 0001 H 0 nnnnn ddddd" [ANY, fx(32), fn_(32), element(32), lane(HL)];
        FmlaScalarLaneD  "fmla"  "010 11111 11 0 mmmmm 0001 H 0 nnnnn ddddd" [ANY, fx(64), fn_(64), element(64), lane(H_ONLY)];
        FmlsScalarLaneS  "fmls"  "010 11111 10 L mmmmm 0101 H 0 nnnnn ddddd" [ANY, fx(32), fn_(32), element(32), lane(HL)];
        FmlsScalarLaneD  "fmls"  "010 11111 11 0 mmmmm 0101 H 0 nnnnn ddddd" [ANY, fx(64), fn_(64), element(64), lane(H_ONLY)];
        FmulScalarLaneS  "fmul"  "010 11111 10 L mmmmm 1001 H 0 nnnnn ddddd" [ANY, fd(32), fn_(32), element(32), lane(HL)];
        FmulScalarLaneD  "fmul"  "010 11111 11 0 mmmmm 1001 H 0 nnnnn ddddd" [ANY, fd(64), fn_(64), element(64), lane(H_ONLY)];
        FmulxScalarLaneS "fmulx" "011 11111 10 L mmmmm 1001 H 0 nnnnn ddddd" [ANY, fd(32), fn_(32), element(32), lane(HL)];
        FmulxScalarLaneD "fmulx" "011 11111 11 0 mmmmm 1001 H 0 nnnnn ddddd" [ANY, fd(64), fn_(64), element(64), lane(H_ONLY)];
    }
    [FP16] {
        // Three same
        FmaxnmVectorH  "fmaxnm"  "0Q0 01110 01 0 mmmmm 00000 1 nnnnn ddddd" [ANY, pd(16), pn(16), pm(16)];
        FmaxnmpVectorH "fmaxnmp" "0Q1 01110 01 0 mmmmm 00000 1 nnnnn ddddd" [ANY, pd(16), pn(16), pm(16)];
        FmlaVectorH    "fmla"    "0Q0 01110 01 0 mmmmm 00001 1 nnnnn ddddd" [ANY, px(16), pn(16), pm(16)];
        FaddVectorH    "fadd"    "0Q0 01110 01 0 mmmmm 00010 1 nnnnn ddddd" [ANY, pd(16), pn(16), pm(16)];
        FaddpVectorH   "faddp"   "0Q1 01110 01 0 mmmmm 00010 1 nnnnn ddddd" [ANY, pd(16), pn(16), pm(16)];
        FmulxVectorH   "fmulx"   "0Q0 01110 01 0 mmmmm 00011 1 nnnnn ddddd" [ANY, pd(16), pn(16), pm(16)];
        FmulVectorH    "fmul"    "0Q1 01110 01 0 mmmmm 00011 1 nnnnn ddddd" [ANY, pd(16), pn(16), pm(16)];
        FcmeqVectorH   "fcmeq"   "0Q0 01110 01 0 mmmmm 00100 1 nnnnn ddddd" [ANY, pd(16), pn(16), pm(16)];
        FcmgeVectorH   "fcmge"   "0Q1 01110 01 0 mmmmm 00100 1 nnnnn ddddd" [ANY, pd(16), pn(16), pm(16)];
        FacgeVectorH   "facge"   "0Q1 01110 01 0 mmmmm 00101 1 nnnnn ddddd" [ANY, pd(16), pn(16), pm(16)];
        FmaxVectorH    "fmax"    "0Q0 01110 01 0 mmmmm 00110 1 nnnnn ddddd" [ANY, pd(16), pn(16), pm(16)];
        FmaxpVectorH   "fmaxp"   "0Q1 01110 01 0 mmmmm 00110 1 nnnnn ddddd" [ANY, pd(16), pn(16), pm(16)];
        FrecpsVectorH  "frecps"  "0Q0 01110 01 0 mmmmm 00111 1 nnnnn ddddd" [ANY, pd(16), pn(16), pm(16)];
        FdivVectorH    "fdiv"    "0Q1 01110 01 0 mmmmm 00111 1 nnnnn ddddd" [ANY, pd(16), pn(16), pm(16)];
        FminnmVectorH  "fminnm"  "0Q0 01110 11 0 mmmmm 00000 1 nnnnn ddddd" [ANY, pd(16), pn(16), pm(16)];
        FminnmpVectorH "fminnmp" "0Q1 01110 11 0 mmmmm 00000 1 nnnnn ddddd" [ANY, pd(16), pn(16), pm(16)];
        FmlsVectorH    "fmls"    "0Q0 01110 11 0 mmmmm 00001 1 nnnnn ddddd" [ANY, px(16), pn(16), pm(16)];
        FsubVectorH    "fsub"    "0Q0 01110 11 0 mmmmm 00010 1 nnnnn ddddd" [ANY, pd(16), pn(16), pm(16)];
        FabdVectorH    "fabd"    "0Q1 01110 11 0 mmmmm 00010 1 nnnnn ddddd" [ANY, pd(16), pn(16), pm(16)];
        FcmgtVectorH   "fcmgt"   "0Q1 01110 11 0 mmmmm 00100 1 nnnnn ddddd" [ANY, pd(16), pn(16), pm(16)];
        FacgtVectorH   "facgt"   "0Q1 01110 11 0 mmmmm 00101 1 nnnnn ddddd" [ANY, pd(16), pn(16), pm(16)];
        FminVectorH    "fmin"    "0Q0 01110 11 0 mmmmm 00110 1 nnnnn ddddd" [ANY, pd(16), pn(16), pm(16)];
        FminpVectorH   "fminp"   "0Q1 01110 11 0 mmmmm 00110 1 nnnnn ddddd" [ANY, pd(16), pn(16), pm(16)];
        FrsqrtsVectorH "frsqrts" "0Q0 01110 11 0 mmmmm 00111 1 nnnnn ddddd" [ANY, pd(16), pn(16), pm(16)];

        // Scalar three same
        FmulxScalarH   "fmulx"   "010 11110 01 0 mmmmm 00011 1 nnnnn ddddd" [fd(16), fn_(16), fm(16)];
        FcmeqScalarH   "fcmeq"   "010 11110 01 0 mmmmm 00100 1 nnnnn ddddd" [fd(16), fn_(16), fm(16)];
        FcmgeScalarH   "fcmge"   "011 11110 01 0 mmmmm 00100 1 nnnnn ddddd" [fd(16), fn_(16), fm(16)];
        FacgeScalarH   "facge"   "011 11110 01 0 mmmmm 00101 1 nnnnn ddddd" [fd(16), fn_(16), fm(16)];
        FrecpsScalarH  "frecps"  "010 11110 01 0 mmmmm 00111 1 nnnnn ddddd" [fd(16), fn_(16), fm(16)];
        FabdScalarH    "fabd"    "011 11110 11 0 mmmmm 00010 1 nnnnn ddddd" [fd(16), fn_(16), fm(16)];
        FcmgtScalarH   "fcmgt"   "011 11110 11 0 mmmmm 00100 1 nnnnn ddddd" [fd(16), fn_(16), fm(16)];
        FacgtScalarH   "facgt"   "011 11110 11 0 mmmmm 00101 1 nnnnn ddddd" [fd(16), fn_(16), fm(16)];
        FrsqrtsScalarH "frsqrts" "010 11110 11 0 mmmmm 00111 1 nnnnn ddddd" [fd(16), fn_(16), fm(16)];

        // Two registers
        FrintnVectorH    "frintn"  "0Q0 01110 01 11100 11000 10 nnnnn ddddd" [ANY, pd(16), pn(16)];
        FrintaVectorH    "frinta"  "0Q1 01110 01 11100 11000 10 nnnnn ddddd" [ANY, pd(16), pn(16)];
        FrintmVectorH    "frintm"  "0Q0 01110 01 11100 11001 10 nnnnn ddddd" [ANY, pd(16), pn(16)];
        FrintxVectorH    "frintx"  "0Q1 01110 01 11100 11001 10 nnnnn ddddd" [ANY, pd(16), pn(16)];
        FrintpVectorH    "frintp"  "0Q0 01110 11 11100 11000 10 nnnnn ddddd" [ANY, pd(16), pn(16)];
        FrintzVectorH    "frintz"  "0Q0 01110 11 11100 11001 10 nnnnn ddddd" [ANY, pd(16), pn(16)];
        FrintiVectorH    "frinti"  "0Q1 01110 11 11100 11001 10 nnnnn ddddd" [ANY, pd(16), pn(16)];
        FcvtnsVectorH    "fcvtns"  "0Q0 01110 01 11100 11010 10 nnnnn ddddd" [ANY, pd(16), pn(16)];
        FcvtnuVectorH    "fcvtnu"  "0Q1 01110 01 11100 11010 10 nnnnn ddddd" [ANY, pd(16), pn(16)];
        FcvtmsVectorH    "fcvtms"  "0Q0 01110 01 11100 11011 10 nnnnn ddddd" [ANY, pd(16), pn(16)];
        FcvtmuVectorH    "fcvtmu"  "0Q1 01110 01 11100 11011 10 nnnnn ddddd" [ANY, pd(16), pn(16)];
        FcvtasVectorH    "fcvtas"  "0Q0 01110 01 11100 11100 10 nnnnn ddddd" [ANY, pd(16), pn(16)];
        FcvtauVectorH    "fcvtau"  "0Q1 01110 01 11100 11100 10 nnnnn ddddd" [ANY, pd(16), pn(16)];
        FcvtpsVectorH    "fcvtps"  "0Q0 01110 11 11100 11010 10 nnnnn ddddd" [ANY, pd(16), pn(16)];
        FcvtpuVectorH    "fcvtpu"  "0Q1 01110 11 11100 11010 10 nnnnn ddddd" [ANY, pd(16), pn(16)];
        FcvtzsVectorH    "fcvtzs"  "0Q0 01110 11 11100 11011 10 nnnnn ddddd" [ANY, pd(16), pn(16)];
        FcvtzuVectorH    "fcvtzu"  "0Q1 01110 11 11100 11011 10 nnnnn ddddd" [ANY, pd(16), pn(16)];
        ScvtfVectorH     "scvtf"   "0Q0 01110 01 11100 11101 10 nnnnn ddddd" [ANY, pd(16), vn(TH)];
        UcvtfVectorH     "ucvtf"   "0Q1 01110 01 11100 11101 10 nnnnn ddddd" [ANY, pd(16), vn(TH)];
        FcmgtZeroVectorH "fcmgt"   "0Q0 01110 11 11100 01100 10 nnnnn ddddd" [ANY, pd(16), pn(16), FLOAT_ZERO];
        FcmgeZeroVectorH "fcmge"   "0Q1 01110 11 11100 01100 10 nnnnn ddddd" [ANY, pd(16), pn(16), FLOAT_ZERO];
        FcmeqZeroVectorH "fcmeq"   "0Q0 01110 11 11100 01101 10 nnnnn ddddd" [ANY, pd(16), pn(16), FLOAT_ZERO];
        FcmleZeroVectorH "fcmle"   "0Q1 01110 11 11100 01101 10 nnnnn ddddd" [ANY, pd(16), pn(16), FLOAT_ZERO];
        FcmltZeroVectorH "fcmlt"   "0Q0 01110 11 11100 01110 10 nnnnn ddddd" [ANY, pd(16), pn(16), FLOAT_ZERO];
        FabsVectorH      "fabs"    "0Q0 01110 11 11100 01111 10 nnnnn ddddd" [ANY, pd(16), pn(16)];
        FnegVectorH      "fneg"    "0Q1 01110 11 11100 01111 10 nnnnn ddddd" [ANY, pd(16), pn(16)];
        FrecpeVectorH    "frecpe"  "0Q0 01110 11 11100 11101 10 nnnnn ddddd" [ANY, pd(16), pn(16)];
        FrsqrteVectorH   "frsqrte" "0Q1 01110 11 11100 11101 10 nnnnn ddddd" [ANY, pd(16), pn(16)];
        FsqrtVectorH     "fsqrt"   "0Q1 01110 11 11100 11111 10 nnnnn ddddd" [ANY, pd(16), pn(16)];

        // Scalar two registers
        FcvtnsScalarH    "fcvtns"  "010 11110 01 11100 11010 10 nnnnn ddddd" [fd(16), fn_(16)];
        FcvtnuScalarH    "fcvtnu"  "011 11110 01 11100 11010 10 nnnnn ddddd" [fd(16), fn_(16)];
        FcvtmsScalarH    "fcvtms"  "010 11110 01 11100 11011 10 nnnnn ddddd" [fd(16), fn_(16)];
        FcvtmuScalarH    "fcvtmu"  "011 11110 01 11100 11011 10 nnnnn ddddd" [fd(16), fn_(16)];
        FcvtasScalarH    "fcvtas"  "010 11110 01 11100 11100 10 nnnnn ddddd" [fd(16), fn_(16)];
        FcvtauScalarH    "fcvtau"  "011 11110 01 11100 11100 10 nnnnn ddddd" [fd(16), fn_(16)];
        FcvtpsScalarH    "fcvtps"  "010 11110 11 11100 11010 10 nnnnn ddddd" [fd(16), fn_(16)];
        FcvtpuScalarH    "fcvtpu"  "011 11110 11 11100 11010 10 nnnnn ddddd" [fd(16), fn_(16)];
        FcvtzsScalarH    "fcvtzs"  "010 11110 11 11100 11011 10 nnnnn ddddd" [fd(16), fn_(16)];
        FcvtzuScalarH    "fcvtzu"  "011 11110 11 11100 11011 10 nnnnn ddddd" [fd(16), fn_(16)];
        ScvtfScalarH     "scvtf"   "010 11110 01 11100 11101 10 nnnnn ddddd" [fd(16), vn(H)];
        UcvtfScalarH     "ucvtf"   "011 11110 01 11100 11101 10 nnnnn ddddd" [fd(16), vn(H)];
        FcmgtZeroScalarH "fcmgt"   "010 11110 11 11100 01100 10 nnnnn ddddd" [fd(16), fn_(16), FLOAT_ZERO];
        FcmgeZeroScalarH "fcmge"   "011 11110 11 11100 01100 10 nnnnn ddddd" [fd(16), fn_(16), FLOAT_ZERO];
        FcmeqZeroScalarH "fcmeq"   "010 11110 11 11100 01101 10 nnnnn ddddd" [fd(16), fn_(16), FLOAT_ZERO];
        FcmleZeroScalarH "fcmle"   "011 11110 11 11100 01101 10 nnnnn ddddd" [fd(16), fn_(16), FLOAT_ZERO];
        FcmltZeroScalarH "fcmlt"   "010 11110 11 11100 01110 10 nnnnn ddddd" [fd(16), fn_(16), FLOAT_ZERO];
        FrecpeScalarH    "frecpe"  "010 11110 11 11100 11101 10 nnnnn ddddd" [fd(16), fn_(16)];
        FrsqrteScalarH   "frsqrte" "011 11110 11 11100 11101 10 nnnnn ddddd" [fd(16), fn_(16)];
        FrecpxScalarH    "frecpx"  "010 11110 11 11100 11111 10 nnnnn ddddd" [fd(16), fn_(16)];

        // Across lanes, and across a pair
        FmaxnmvH       "fmaxnmv" "0Q0 01110 00 11000 01100 10 nnnnn ddddd" [ANY, fd(16), pn(16)];
        FminnmvH       "fminnmv" "0Q0 01110 10 11000 01100 10 nnnnn ddddd" [ANY, fd(16), pn(16)];
        FmaxvH         "fmaxv"   "0Q0 01110 00 11000 01111 10 nnnnn ddddd" [ANY, fd(16), pn(16)];
        FminvH         "fminv"   "0Q0 01110 10 11000 01111 10 nnnnn ddddd" [ANY, fd(16), pn(16)];
        FmaxnmpScalarH "fmaxnmp" "010 11110 00 11000 01100 10 nnnnn ddddd" [fd(16), floats(16, vn(H2))];
        FminnmpScalarH "fminnmp" "010 11110 10 11000 01100 10 nnnnn ddddd" [fd(16), floats(16, vn(H2))];
        FaddpScalarH   "faddp"   "010 11110 00 11000 01101 10 nnnnn ddddd" [fd(16), floats(16, vn(H2))];
        FmaxpScalarH   "fmaxp"   "010 11110 00 11000 01111 10 nnnnn ddddd" [fd(16), floats(16, vn(H2))];
        FminpScalarH   "fminp"   "010 11110 10 11000 01111 10 nnnnn ddddd" [fd(16), floats(16, vn(H2))];

        // To and from fixed point
        ScvtfFixedVectorH  "scvtf"  "0Q0 011110 001H BBB 11100 1 nnnnn ddddd" [ANY, pd(16), vn(TH), SHIFT_RIGHT];
        UcvtfFixedVectorH  "ucvtf"  "0Q1 011110 001H BBB 11100 1 nnnnn ddddd" [ANY, pd(16), vn(TH), SHIFT_RIGHT];
        FcvtzsFixedVectorH "fcvtzs" "0Q0 011110 001H BBB 11111 1 nnnnn ddddd" [ANY, pd(16), pn(16), SHIFT_RIGHT];
        FcvtzuFixedVectorH "fcvtzu" "0Q1 011110 001H BBB 11111 1 nnnnn ddddd" [ANY, pd(16), pn(16), SHIFT_RIGHT];
        ScvtfFixedScalarH  "scvtf"  "010 111110 001H BBB 11100 1 nnnnn ddddd" [ANY, fd(16), vn(H), SHIFT_RIGHT];
        UcvtfFixedScalarH  "ucvtf"  "011 111110 001H BBB 11100 1 nnnnn ddddd" [ANY, fd(16), vn(H), SHIFT_RIGHT];
        FcvtzsFixedScalarH "fcvtzs" "010 111110 001H BBB 11111 1 nnnnn ddddd" [ANY, fd(16), fn_(16), SHIFT_RIGHT];
        FcvtzuFixedScalarH "fcvtzu" "011 111110 001H BBB 11111 1 nnnnn ddddd" [ANY, fd(16), fn_(16), SHIFT_RIGHT];

        // By element
        FmlaLaneH        "fmla"  "0Q0 01111 00 L Mmmmm 0001 H 0 nnnnn ddddd" [ANY, px(16), pn(16), low(element(16)), lane(HLM)];
        FmlsLaneH        "fmls"  "0Q0 01111 00 L Mmmmm 0101 H 0 nnnnn ddddd" [ANY, px(16), pn(16), low(element(16)), lane(HLM)];
        FmulLaneH        "fmul"  "0Q0 01111 00 L Mmmmm 1001 H 0 nnnnn ddddd" [ANY, pd(16), pn(16), low(element(16)), lane(HLM)];
        FmulxLaneH       "fmulx" "0Q1 01111 00 L Mmmmm 1001 H 0 nnnnn ddddd" [ANY, pd(16), pn(16), low(element(16)), lane(HLM)];
        FmlaScalarLaneH  "fmla"  "010 11111 00 L Mmmmm 0001 H 0 nnnnn ddddd" [ANY, fx(16), fn_(16), low(element(16)), lane(HLM)];
        FmlsScalarLaneH  "fmls"  "010 11111 00 L Mmmmm 0101 H 0 nnnnn ddddd" [ANY, fx(16), fn_(16), low(element(16)), lane(HLM)];
        FmulScalarLaneH  "fmul"  "010 11111 00 L Mmmmm 1001 H 0 nnnnn ddddd" [ANY, fd(16), fn_(16), low(element(16)), lane(HLM)];
        FmulxScalarLaneH "fmulx" "011 11111 00 L Mmmmm 1001 H 0 nnnnn ddddd" [ANY, fd(16), fn_(16), low(element(16)), lane(HLM)];
    }
    [FCMA] {
        FcaddS     "fcadd" "0Q1 01110 10 0 mmmmm 111R0 1 nnnnn ddddd" [ANY, pd(32), pn(32), pm(32), ODD_ROTATION];
        FcmlaS     "fcmla" "0Q1 01110 10 0 mmmmm 110RR 1 nnnnn ddddd" [ANY, px(32), pn(32), pm(32), ROTATION];
        FcaddD     "fcadd" "011 01110 11 0 mmmmm 111R0 1 nnnnn ddddd" [ANY, pd(64), pn(64), pm(64), ODD_ROTATION];
        FcmlaD     "fcmla" "011 01110 11 0 mmmmm 110RR 1 nnnnn ddddd" [ANY, px(64), pn(64), pm(64), ROTATION];
        FcmlaLaneS "fcmla" "011 01111 10 0 mmmmm 0RR1 H 0 nnnnn ddddd" [ANY, px(32), pn(32), element(32), lane(H_ONLY), LANE_ROTATION];
    }
    [FCMA, FP16] {
        FcaddH     "fcadd" "0Q1 01110 01 0 mmmmm 111R0 1 nnnnn ddddd" [ANY, pd(16), pn(16), pm(16), ODD_ROTATION];
        FcmlaH     "fcmla" "0Q1 01110 01 0 mmmmm 110RR 1 nnnnn ddddd" [ANY, px(16), pn(16), pm(16), ROTATION];
        FcmlaLaneH "fcmla" "0Q1 01111 01 L mmmmm 0RR1 H 0 nnnnn ddddd" [COMPLEX, px(16), pn(16), element(16), lane(HL), LANE_ROTATION];
    }
    [FHM] {
        FmlalVector  "fmlal"  "0Q0 01110 00 1 mmmmm 11101 1 nnnnn ddddd" [ANY, px(32), floats(16, vn(TH_FEW)), floats(16, vm(TH_FEW))];
        FmlalLane    "fmlal"  "0Q0 01111 10 L Mmmmm 0000 H 0 nnnnn ddddd" [ANY, px(32), floats(16, vn(TH_FEW)), low(element(16)), lane(HLM)];
        FmlslVector  "fmlsl"  "0Q0 01110 10 1 mmmmm 11101 1 nnnnn ddddd" [ANY, px(32), floats(16, vn(TH_FEW)), floats(16, vm(TH_FEW))];
        FmlslLane    "fmlsl"  "0Q0 01111 10 L Mmmmm 0100 H 0 nnnnn ddddd" [ANY, px(32), floats(16, vn(TH_FEW)), low(element(16)), lane(HLM)];
        Fmlal2Vector "fmlal2" "0Q1 01110 00 1 mmmmm 11001 1 nnnnn ddddd" [ANY, px(32), floats(16, vn(TH_FEW)), floats(16, vm(TH_FEW))];
        Fmlal2Lane   "fmlal2" "0Q1 01111 10 L Mmmmm 1000 H 0 nnnnn ddddd" [ANY, px(32), floats(16, vn(TH_FEW)), low(element(16)), lane(HLM)];
        Fmlsl2Vector "fmlsl2" "0Q1 01110 10 1 mmmmm 11001 1 nnnnn ddddd" [ANY, px(32), floats(16, vn(TH_FEW)), floats(16, vm(TH_FEW))];
        Fmlsl2Lane   "fmlsl2" "0Q1 01111 10 L Mmmmm 1100 H 0 nnnnn ddddd" [ANY, px(32), floats(16, vn(TH_FEW)), low(element(16)), lane(HLM)];
    }
}
