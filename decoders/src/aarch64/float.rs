//! Scalar floating point.

use super::operands::*;
use crate::table::forms;

forms! { float;
    [FP] {
        // One source
        FmovS   "fmov"   "00011110 00 1 000000 10000 nnnnn ddddd" [fd(32), fn_(32)];
        FmovD   "fmov"   "00011110 01 1 000000 10000 nnnnn ddddd" [fd(64), fn_(64)];
        FabsS   "fabs"   "00011110 00 1 000001 10000 nnnnn ddddd" [fd(32), fn_(32)];
        FabsD   "fabs"   "00011110 01 1 000001 10000 nnnnn ddddd" [fd(64), fn_(64)];
        FnegS   "fneg"   "00011110 00 1 000010 10000 nnnnn ddddd" [fd(32), fn_(32)];
        FnegD   "fneg"   "00011110 01 1 000010 10000 nnnnn ddddd" [fd(64), fn_(64)];
        FsqrtS  "fsqrt"  "00011110 00 1 000011 10000 nnnnn ddddd" [fd(32), fn_(32)];
        FsqrtD  "fsqrt"  "00011110 01 1 000011 10000 nnnnn ddddd" [fd(64), fn_(64)];
        FrintnS "frintn" "00011110 00 1 001000 10000 nnnnn ddddd" [fd(32), fn_(32)];
        FrintnD "frintn" "00011110 01 1 001000 10000 nnnnn ddddd" [fd(64), fn_(64)];
        FrintpS "frintp" "00011110 00 1 001001 10000 nnnnn ddddd" [fd(32), fn_(32)];
        FrintpD "frintp" "00011110 01 1 001001 10000 nnnnn ddddd" [fd(64), fn_(64)];
        FrintmS "frintm" "00011110 00 1 001010 10000 nnnnn ddddd" [fd(32), fn_(32)];
        FrintmD "frintm" "00011110 01 1 001010 10000 nnnnn ddddd" [fd(64), fn_(64)];
        FrintzS "frintz" "00011110 00 1 001011 10000 nnnnn ddddd" [fd(32), fn_(32)];
        FrintzD "frintz" "00011110 01 1 001011 10000 nnnnn ddddd" [fd(64), fn_(64)];
        FrintaS "frinta" "00011110 00 1 001100 10000 nnnnn ddddd" [fd(32), fn_(32)];
        FrintaD "frinta" "00011110 01 1 001100 10000 nnnnn ddddd" [fd(64), fn_(64)];
        FrintxS "frintx" "00011110 00 1 001110 10000 nnnnn ddddd" [fd(32), fn_(32)];
        FrintxD "frintx" "00011110 01 1 001110 10000 nnnnn ddddd" [fd(64), fn_(64)];
        FrintiS "frinti" "00011110 00 1 001111 10000 nnnnn ddddd" [fd(32), fn_(32)];
        FrintiD "frinti" "00011110 01 1 001111 10000 nnnnn ddddd" [fd(64), fn_(64)];
        FcvtDS  "fcvt"   "00011110 00 1 000101 10000 nnnnn ddddd" [fd(64), fn_(32)];
        FcvtHS  "fcvt"   "00011110 00 1 000111 10000 nnnnn ddddd" [fd(16), fn_(32)];
        FcvtSD  "fcvt"   "00011110 01 1 000100 10000 nnnnn ddddd" [fd(32), fn_(64)];
        FcvtHD  "fcvt"   "00011110 01 1 000111 10000 nnnnn ddddd" [fd(16), fn_(64)];
        FcvtSH  "fcvt"   "00011110 11 1 000100 10000 nnnnn ddddd" [fd(32), fn_(16)];
        FcvtDH  "fcvt"   "00011110 11 1 000101 10000 nnnnn ddddd" [fd(64), fn_(16)];

        // Two sources
        FmulS   "fmul"   "00011110 00 1 mmmmm 0000 10 nnnnn ddddd" [fd(32), fn_(32), fm(32)];
        FmulD   "fmul"   "00011110 01 1 mmmmm 0000 10 nnnnn ddddd" [fd(64), fn_(64), fm(64)];
        FdivS   "fdiv"   "00011110 00 1 mmmmm 0001 10 nnnnn ddddd" [fd(32), fn_(32), fm(32)];
        FdivD   "fdiv"   "00011110 01 1 mmmmm 0001 10 nnnnn ddddd" [fd(64), fn_(64), fm(64)];
        FaddS   "fadd"   "00011110 00 1 mmmmm 0010 10 nnnnn ddddd" [fd(32), fn_(32), fm(32)];
        FaddD   "fadd"   "00011110 01 1 mmmmm 0010 10 nnnnn ddddd" [fd(64), fn_(64), fm(64)];
        FsubS   "fsub"   "00011110 00 1 mmmmm 0011 10 nnnnn ddddd" [fd(32), fn_(32), fm(32)];
        FsubD   "fsub"   "00011110 01 1 mmmmm 0011 10 nnnnn ddddd" [fd(64), fn_(64), fm(64)];
        FmaxS   "fmax"   "00011110 00 1 mmmmm 0100 10 nnnnn ddddd" [fd(32), fn_(32), fm(32)];
        FmaxD   "fmax"   "00011110 01 1 mmmmm 0100 10 nnnnn ddddd" [fd(64), fn_(64), fm(64)];
        FminS   "fmin"   "00011110 00 1 mmmmm 0101 10 nnnnn ddddd" [fd(32), fn_(32), fm(32)];
        FminD   "fmin"   "00011110 01 1 mmmmm 0101 10 nnnnn ddddd" [fd(64), fn_(64), fm(64)];
        FmaxnmS "fmaxnm" "00011110 00 1 mmmmm 0110 10 nnnnn ddddd" [fd(32), fn_(32), fm(32)];
        FmaxnmD "fmaxnm" "00011110 01 1 mmmmm 0110 10 nnnnn ddddd" [fd(64), fn_(64), fm(64)];
        FminnmS "fminnm" "00011110 00 1 mmmmm 0111 10 nnnnn ddddd" [fd(32), fn_(32), fm(32)];
        FminnmD "fminnm" "00011110 01 1 mmmmm 0111 10 nnnnn ddddd" [fd(64), fn_(64), fm(64)];
        FnmulS  "fnmul"  "00011110 00 1 mmmmm 1000 10 nnnnn ddddd" [fd(32), fn_(32), fm(32)];
        FnmulD  "fnmul"  "00011110 01 1 mmmmm 1000 10 nnnnn ddddd" [fd(64), fn_(64), fm(64)];

        // Three sources
        FmaddS  "fmadd"  "00011111 00 0 mmmmm 0 aaaaa nnnnn ddddd" [fd(32), fn_(32), fm(32), fa(32)];
        FmaddD  "fmadd"  "00011111 01 0 mmmmm 0 aaaaa nnnnn ddddd" [fd(64), fn_(64), fm(64), fa(64)];
        FmsubS  "fmsub"  "00011111 00 0 mmmmm 1 aaaaa nnnnn ddddd" [fd(32), fn_(32), fm(32), fa(32)];
        FmsubD  "fmsub"  "00011111 01 0 mmmmm 1 aaaaa nnnnn ddddd" [fd(64), fn_(64), fm(64), fa(64)];
        FnmaddS "fnmadd" "00011111 00 1 mmmmm 0 aaaaa nnnnn ddddd" [fd(32), fn_(32), fm(32), fa(32)];
        FnmaddD "fnmadd" "00011111 01 1 mmmmm 0 aaaaa nnnnn ddddd" [fd(64), fn_(64), fm(64), fa(64)];
        FnmsubS "fnmsub" "00011111 00 1 mmmmm 1 aaaaa nnnnn ddddd" [fd(32), fn_(32), fm(32), fa(32)];
        FnmsubD "fnmsub" "00011111 01 1 mmmmm 1 aaaaa nnnnn ddddd" [fd(64), fn_(64), fm(64), fa(64)];

        // With the flags
        FcmpS      "fcmp"   "00011110 00 1 mmmmm 0010 00 nnnnn 00000" [fn_(32), fm(32)];
        FcmpZeroS  "fcmp"   "00011110 00 1 ----- 0010 00 nnnnn 01000" [fn_(32), FLOAT_ZERO];
        FcmpeS     "fcmpe"  "00011110 00 1 mmmmm 0010 00 nnnnn 10000" [fn_(32), fm(32)];
        FcmpeZeroS "fcmpe"  "00011110 00 1 ----- 0010 00 nnnnn 11000" [fn_(32), FLOAT_ZERO];
        FccmpS     "fccmp"  "00011110 00 1 mmmmm cccc 01 nnnnn 0ffff" [fn_(32), fm(32), FLAGS, COND];
        FccmpeS    "fccmpe" "00011110 00 1 mmmmm cccc 01 nnnnn 1ffff" [fn_(32), fm(32), FLAGS, COND];
        FcselS     "fcsel"  "00011110 00 1 mmmmm cccc 11 nnnnn ddddd" [fd(32), fn_(32), fm(32), COND];
        FcmpD      "fcmp"   "00011110 01 1 mmmmm 0010 00 nnnnn 00000" [fn_(64), fm(64)];
        FcmpZeroD  "fcmp"   "00011110 01 1 ----- 0010 00 nnnnn 01000" [fn_(64), FLOAT_ZERO];
        FcmpeD     "fcmpe"  "00011110 01 1 mmmmm 0010 00 nnnnn 10000" [fn_(64), fm(64)];
        FcmpeZeroD "fcmpe"  "00011110 01 1 ----- 0010 00 nnnnn 11000" [fn_(64), FLOAT_ZERO];
        FccmpD     "fccmp"  "00011110 01 1 mmmmm cccc 01 nnnnn 0ffff" [fn_(64), fm(64), FLAGS, COND];
        FccmpeD    "fccmpe" "00011110 01 1 mmmmm cccc 01 nnnnn 1ffff" [fn_(64), fm(64), FLAGS, COND];
        FcselD     "fcsel"  "00011110 01 1 mmmmm cccc 11 nnnnn ddddd" [fd(64), fn_(64), fm(64), COND];

        // Moves
        FmovImmS    "fmov" "00011110 00 1 iiiiiiii 100 00000 ddddd" [fd(32), CONSTANT];
        FmovFromS   "fmov" "00011110 00 1 00 110 000000 nnnnn ddddd" [RD, fn_(32)];
        FmovToS     "fmov" "00011110 00 1 00 111 000000 nnnnn ddddd" [fd(32), RN];
        FmovImmD    "fmov" "00011110 01 1 iiiiiiii 100 00000 ddddd" [fd(64), CONSTANT];
        FmovFromD   "fmov" "10011110 01 1 00 110 000000 nnnnn ddddd" [RD, fn_(64)];
        FmovToD     "fmov" "10011110 01 1 00 111 000000 nnnnn ddddd" [fd(64), RN];
        FmovFromTop "fmov" "10011110 10 1 01 110 000000 nnnnn ddddd" [RD, vn(ED), lane(|_| 1)];
        FmovToTop   "fmov" "10011110 10 1 01 111 000000 nnnnn ddddd" [vx(ED), lane(|_| 1), RN];

        // To and from integers
        FcvtnsS "fcvtns" "F0011110 00 1 00 000 000000 nnnnn ddddd" [ANY, RD, fn_(32)];
        FcvtnsD "fcvtns" "F0011110 01 1 00 000 000000 nnnnn ddddd" [ANY, RD, fn_(64)];
        FcvtnuS "fcvtnu" "F0011110 00 1 00 001 000000 nnnnn ddddd" [ANY, RD, fn_(32)];
        FcvtnuD "fcvtnu" "F0011110 01 1 00 001 000000 nnnnn ddddd" [ANY, RD, fn_(64)];
        FcvtasS "fcvtas" "F0011110 00 1 00 100 000000 nnnnn ddddd" [ANY, RD, fn_(32)];
        FcvtasD "fcvtas" "F0011110 01 1 00 100 000000 nnnnn ddddd" [ANY, RD, fn_(64)];
        FcvtauS "fcvtau" "F0011110 00 1 00 101 000000 nnnnn ddddd" [ANY, RD, fn_(32)];
        FcvtauD "fcvtau" "F0011110 01 1 00 101 000000 nnnnn ddddd" [ANY, RD, fn_(64)];
        FcvtpsS "fcvtps" "F0011110 00 1 01 000 000000 nnnnn ddddd" [ANY, RD, fn_(32)];
        FcvtpsD "fcvtps" "F0011110 01 1 01 000 000000 nnnnn ddddd" [ANY, RD, fn_(64)];
        FcvtpuS "fcvtpu" "F0011110 00 1 01 001 000000 nnnnn ddddd" [ANY, RD, fn_(32)];
        FcvtpuD "fcvtpu" "F0011110 01 1 01 001 000000 nnnnn ddddd" [ANY, RD, fn_(64)];
        FcvtmsS "fcvtms" "F0011110 00 1 10 000 000000 nnnnn ddddd" [ANY, RD, fn_(32)];
        FcvtmsD "fcvtms" "F0011110 01 1 10 000 000000 nnnnn ddddd" [ANY, RD, fn_(64)];
        FcvtmuS "fcvtmu" "F0011110 00 1 10 001 000000 nnnnn ddddd" [ANY, RD, fn_(32)];
        FcvtmuD "fcvtmu" "F0011110 01 1 10 001 000000 nnnnn ddddd" [ANY, RD, fn_(64)];
        FcvtzsS "fcvtzs" "F0011110 00 1 11 000 000000 nnnnn ddddd" [ANY, RD, fn_(32)];
        FcvtzsD "fcvtzs" "F0011110 01 1 11 000 000000 nnnnn ddddd" [ANY, RD, fn_(64)];
        FcvtzuS "fcvtzu" "F0011110 00 1 11 001 000000 nnnnn ddddd" [ANY, RD, fn_(32)];
        FcvtzuD "fcvtzu" "F0011110 01 1 11 001 000000 nnnnn ddddd" [ANY, RD, fn_(64)];
        ScvtfS  "scvtf"  "F0011110 00 1 00 010 000000 nnnnn ddddd" [ANY, fd(32), RN];
        ScvtfD  "scvtf"  "F0011110 01 1 00 010 000000 nnnnn ddddd" [ANY, fd(64), RN];
        UcvtfS  "ucvtf"  "F0011110 00 1 00 011 000000 nnnnn ddddd" [ANY, fd(32), RN];
        UcvtfD  "ucvtf"  "F0011110 01 1 00 011 000000 nnnnn ddddd" [ANY, fd(64), RN];

        // To and from fixed point
        FcvtzsFixedS "fcvtzs" "F0011110 00 0 11 000 SSSSSS nnnnn ddddd" [FIXED, RD, fn_(32), FRACTION];
        FcvtzsFixedD "fcvtzs" "F0011110 01 0 11 000 SSSSSS nnnnn ddddd" [FIXED, RD, fn_(64), FRACTION];
        FcvtzuFixedS "fcvtzu" "F0011110 00 0 11 001 SSSSSS nnnnn ddddd" [FIXED, RD, fn_(32), FRACTION];
        FcvtzuFixedD "fcvtzu" "F0011110 01 0 11 001 SSSSSS nnnnn ddddd" [FIXED, RD, fn_(64), FRACTION];
        ScvtfFixedS  "scvtf"  "F0011110 00 0 00 010 SSSSSS nnnnn ddddd" [FIXED, fd(32), RN, FRACTION];
        ScvtfFixedD  "scvtf"  "F0011110 01 0 00 010 SSSSSS nnnnn ddddd" [FIXED, fd(64), RN, FRACTION];
        UcvtfFixedS  "ucvtf"  "F0011110 00 0 00 011 SSSSSS nnnnn ddddd" [FIXED, fd(32), RN, FRACTION];
        UcvtfFixedD  "ucvtf"  "F0011110 01 0 00 011 SSSSSS nnnnn ddddd" [FIXED, fd(64), RN, FRACTION];
    }
    [FP16] {
        // One source
        FmovH   "fmov"   "00011110 11 1 000000 10000 nnnnn ddddd" [fd(16), fn_(16)];
        FabsH   "fabs"   "00011110 11 1 000001 10000 nnnnn ddddd" [fd(16), fn_(16)];
        FnegH   "fneg"   "00011110 11 1 000010 10000 nnnnn ddddd" [fd(16), fn_(16)];
        FsqrtH  "fsqrt"  "00011110 11 1 000011 10000 nnnnn ddddd" [fd(16), fn_(16)];
        FrintnH "frintn" "00011110 11 1 001000 10000 nnnnn ddddd" [fd(16), fn_(16)];
        FrintpH "frintp" "00011110 11 1 001001 10000 nnnnn ddddd" [fd(16), fn_(16)];
        FrintmH "frintm" "00011110 11 1 001010 10000 nnnnn ddddd" [fd(16), fn_(16)];
        FrintzH "frintz" "00011110 11 1 001011 10000 nnnnn ddddd" [fd(16), fn_(16)];
        FrintaH "frinta" "00011110 11 1 001100 10000 nnnnn ddddd" [fd(16), fn_(16)];
        FrintxH "frintx" "00011110 11 1 001110 10000 nnnnn ddddd" [fd(16), fn_(16)];
        FrintiH "frinti" "00011110 11 1 001111 10000 nnnnn ddddd" [fd(16), fn_(16)];

        // Two sources
        FmulH   "fmul"   "00011110 11 1 mmmmm 0000 10 nnnnn ddddd" [fd(16), fn_(16), fm(16)];
        FdivH   "fdiv"   "00011110 11 1 mmmmm 0001 10 nnnnn ddddd" [fd(16), fn_(16), fm(16)];
        FaddH   "fadd"   "00011110 11 1 mmmmm 0010 10 nnnnn ddddd" [fd(16), fn_(16), fm(16)];
        FsubH   "fsub"   "00011110 11 1 mmmmm 0011 10 nnnnn ddddd" [fd(16), fn_(16), fm(16)];
        FmaxH   "fmax"   "00011110 11 1 mmmmm 0100 10 nnnnn ddddd" [fd(16), fn_(16), fm(16)];
        FminH   "fmin"   "00011110 11 1 mmmmm 0101 10 nnnnn ddddd" [fd(16), fn_(16), fm(16)];
        FmaxnmH "fmaxnm" "00011110 11 1 mmmmm 0110 10 nnnnn ddddd" [fd(16), fn_(16), fm(16)];
        FminnmH "fminnm" "00011110 11 1 mmmmm 0111 10 nnnnn ddddd" [fd(16), fn_(16), fm(16)];
        FnmulH  "fnmul"  "00011110 11 1 mmmmm 1000 10 nnnnn ddddd" [fd(16), fn_(16), fm(16)];

        // Three sources
        FmaddH  "fmadd"  "00011111 11 0 mmmmm 0 aaaaa nnnnn ddddd" [fd(16), fn_(16), fm(16), fa(16)];
        FmsubH  "fmsub"  "00011111 11 0 mmmmm 1 aaaaa nnnnn ddddd" [fd(16), fn_(16), fm(16), fa(16)];
        FnmaddH "fnmadd" "00011111 11 1 mmmmm 0 aaaaa nnnnn ddddd" [fd(16), fn_(16), fm(16), fa(16)];
        FnmsubH "fnmsub" "00011111 11 1 mmmmm 1 aaaaa nnnnn ddddd" [fd(16), fn_(16), fm(16), fa(16)];

        // With the flags
        FcmpH      "fcmp"   "00011110 11 1 mmmmm 0010 00 nnnnn 00000" [fn_(16), fm(16)];
        FcmpZeroH  "fcmp"   "00011110 11 1 ----- 0010 00 nnnnn 01000" [fn_(16), FLOAT_ZERO];
        FcmpeH     "fcmpe"  "00011110 11 1 mmmmm 0010 00 nnnnn 10000" [fn_(16), fm(16)];
        FcmpeZeroH "fcmpe"  "00011110 11 1 ----- 0010 00 nnnnn 11000" [fn_(16), FLOAT_ZERO];
        FccmpH     "fccmp"  "00011110 11 1 mmmmm cccc 01 nnnnn 0ffff" [fn_(16), fm(16), FLAGS, COND];
        FccmpeH    "fccmpe" "00011110 11 1 mmmmm cccc 01 nnnnn 1ffff" [fn_(16), fm(16), FLAGS, COND];
        FcselH     "fcsel"  "00011110 11 1 mmmmm cccc 11 nnnnn ddddd" [fd(16), fn_(16), fm(16), COND];

        // Moves
        FmovImmH  "fmov" "00011110 11 1 iiiiiiii 100 00000 ddddd" [fd(16), CONSTANT];
        FmovFromH "fmov" "F0011110 11 1 00 110 000000 nnnnn ddddd" [ANY, RD, fn_(16)];
        FmovToH   "fmov" "F0011110 11 1 00 111 000000 nnnnn ddddd" [ANY, fd(16), RN];

        // To and from integers
        FcvtnsH "fcvtns" "F0011110 11 1 00 000 000000 nnnnn ddddd" [ANY, RD, fn_(16)];
        FcvtnuH "fcvtnu" "F0011110 11 1 00 001 000000 nnnnn ddddd" [ANY, RD, fn_(16)];
        FcvtasH "fcvtas" "F0011110 11 1 00 100 000000 nnnnn ddddd" [ANY, RD, fn_(16)];
        FcvtauH "fcvtau" "F0011110 11 1 00 101 000000 nnnnn ddddd" [ANY, RD, fn_(16)];
        FcvtpsH "fcvtps" "F0011110 11 1 01 000 000000 nnnnn ddddd" [ANY, RD, fn_(16)];
        FcvtpuH "fcvtpu" "F0011110 11 1 01 001 000000 nnnnn ddddd" [ANY, RD, fn_(16)];
        FcvtmsH "fcvtms" "F0011110 11 1 10 000 000000 nnnnn ddddd" [ANY, RD, fn_(16)];
        FcvtmuH "fcvtmu" "F0011110 11 1 10 001 000000 nnnnn ddddd" [ANY, RD, fn_(16)];
        FcvtzsH "fcvtzs" "F0011110 11 1 11 000 000000 nnnnn ddddd" [ANY, RD, fn_(16)];
        FcvtzuH "fcvtzu" "F0011110 11 1 11 001 000000 nnnnn ddddd" [ANY, RD, fn_(16)];
        ScvtfH  "scvtf"  "F0011110 11 1 00 010 000000 nnnnn ddddd" [ANY, fd(16), RN];
        UcvtfH  "ucvtf"  "F0011110 11 1 00 011 000000 nnnnn ddddd" [ANY, fd(16), RN];

        // To and from fixed point
        FcvtzsFixedH "fcvtzs" "F0011110 11 0 11 000 SSSSSS nnnnn ddddd" [FIXED, RD, fn_(16), FRACTION];
        FcvtzuFixedH "fcvtzu" "F0011110 11 0 11 001 SSSSSS nnnnn ddddd" [FIXED, RD, fn_(16), FRACTION];
        ScvtfFixedH  "scvtf"  "F0011110 11 0 00 010 SSSSSS nnnnn ddddd" [FIXED, fd(16), RN, FRACTION];
        UcvtfFixedH  "ucvtf"  "F0011110 11 0 00 011 SSSSSS nnnnn ddddd" [FIXED, fd(16), RN, FRACTION];
    }
    [JSCVT] {
        Fjcvtzs "fjcvtzs" "00011110 01 1 11 110 000000 nnnnn ddddd" [RD, fn_(64)];
    }
}
