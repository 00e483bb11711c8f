//! F, D, Zfh (half precision) and Zfa (additional instructions).

use super::operands::*;
use crate::table::forms;

forms! { float;
    [F] {
        Flw     "flw"       "iiiii ii iiiii aaaaa 010 ddddd 0000111" [fd(32), OFFSET, base(4)];
        Fsw     "fsw"       "iiiii ii bbbbb aaaaa 010 iiiii 0100111" [fs2(32), OFFSET, base(4)];
        FaddS   "fadd.s"    "00000 00 bbbbb aaaaa mmm ddddd 1010011" [fd(32), fs1(32), fs2(32), RM];
        FsubS   "fsub.s"    "00001 00 bbbbb aaaaa mmm ddddd 1010011" [fd(32), fs1(32), fs2(32), RM];
        FmulS   "fmul.s"    "00010 00 bbbbb aaaaa mmm ddddd 1010011" [fd(32), fs1(32), fs2(32), RM];
        FdivS   "fdiv.s"    "00011 00 bbbbb aaaaa mmm ddddd 1010011" [fd(32), fs1(32), fs2(32), RM];
        FsqrtS  "fsqrt.s"   "01011 00 00000 aaaaa mmm ddddd 1010011" [fd(32), fs1(32), RM];
        FminS   "fmin.s"    "00101 00 bbbbb aaaaa 000 ddddd 1010011" [fd(32), fs1(32), fs2(32)];
        FmaxS   "fmax.s"    "00101 00 bbbbb aaaaa 001 ddddd 1010011" [fd(32), fs1(32), fs2(32)];
        FmaddS  "fmadd.s"   "ccccc 00 bbbbb aaaaa mmm ddddd 1000011" [fd(32), fs1(32), fs2(32), fs3(32), RM];
        FmsubS  "fmsub.s"   "ccccc 00 bbbbb aaaaa mmm ddddd 1000111" [fd(32), fs1(32), fs2(32), fs3(32), RM];
        FnmsubS "fnmsub.s"  "ccccc 00 bbbbb aaaaa mmm ddddd 1001011" [fd(32), fs1(32), fs2(32), fs3(32), RM];
        FnmaddS "fnmadd.s"  "ccccc 00 bbbbb aaaaa mmm ddddd 1001111" [fd(32), fs1(32), fs2(32), fs3(32), RM];
        FcvtWS  "fcvt.w.s"  "11000 00 00000 aaaaa mmm ddddd 1010011" [RD, fs1(32), RM];
        FcvtWuS "fcvt.wu.s" "11000 00 00001 aaaaa mmm ddddd 1010011" [RD, fs1(32), RM];
        FcvtLS  "fcvt.l.s"  "11000 00 00010 aaaaa mmm ddddd 1010011" [RD, fs1(32), RM];
        FcvtLuS "fcvt.lu.s" "11000 00 00011 aaaaa mmm ddddd 1010011" [RD, fs1(32), RM];
        FcvtSW  "fcvt.s.w"  "11010 00 00000 aaaaa mmm ddddd 1010011" [fd(32), RS1, RM];
        FcvtSWu "fcvt.s.wu" "11010 00 00001 aaaaa mmm ddddd 1010011" [fd(32), RS1, RM];
        FcvtSL  "fcvt.s.l"  "11010 00 00010 aaaaa mmm ddddd 1010011" [fd(32), RS1, RM];
        FcvtSLu "fcvt.s.lu" "11010 00 00011 aaaaa mmm ddddd 1010011" [fd(32), RS1, RM];
        FsgnjS  "fsgnj.s"   "00100 00 bbbbb aaaaa 000 ddddd 1010011" [fd(32), fs1(32), fs2(32)];
        FsgnjnS "fsgnjn.s"  "00100 00 bbbbb aaaaa 001 ddddd 1010011" [fd(32), fs1(32), fs2(32)];
        FsgnjxS "fsgnjx.s"  "00100 00 bbbbb aaaaa 010 ddddd 1010011" [fd(32), fs1(32), fs2(32)];
        FmvXW   "fmv.x.w"   "11100 00 00000 aaaaa 000 ddddd 1010011" [RD, fs1(32)];
        FmvWX   "fmv.w.x"   "11110 00 00000 aaaaa 000 ddddd 1010011" [fd(32), RS1];
        FeqS    "feq.s"     "10100 00 bbbbb aaaaa 010 ddddd 1010011" [RD, fs1(32), fs2(32)];
        FltS    "flt.s"     "10100 00 bbbbb aaaaa 001 ddddd 1010011" [RD, fs1(32), fs2(32)];
        FleS    "fle.s"     "10100 00 bbbbb aaaaa 000 ddddd 1010011" [RD, fs1(32), fs2(32)];
        FclassS "fclass.s"  "11100 00 00000 aaaaa 001 ddddd 1010011" [RD, fs1(32)];
    }
    [D] {
        Fld     "fld"       "iiiii ii iiiii aaaaa 011 ddddd 0000111" [fd(64), OFFSET, base(8)];
        Fsd     "fsd"       "iiiii ii bbbbb aaaaa 011 iiiii 0100111" [fs2(64), OFFSET, base(8)];
        FaddD   "fadd.d"    "00000 01 bbbbb aaaaa mmm ddddd 1010011" [fd(64), fs1(64), fs2(64), RM];
        FsubD   "fsub.d"    "00001 01 bbbbb aaaaa mmm ddddd 1010011" [fd(64), fs1(64), fs2(64), RM];
        FmulD   "fmul.d"    "00010 01 bbbbb aaaaa mmm ddddd 1010011" [fd(64), fs1(64), fs2(64), RM];
        FdivD   "fdiv.d"    "00011 01 bbbbb aaaaa mmm ddddd 1010011" [fd(64), fs1(64), fs2(64), RM];
        FsqrtD  "fsqrt.d"   "01011 01 00000 aaaaa mmm ddddd 1010011" [fd(64), fs1(64), RM];
        FminD   "fmin.d"    "00101 01 bbbbb aaaaa 000 ddddd 1010011" [fd(64), fs1(64), fs2(64)];
        FmaxD   "fmax.d"    "00101 01 bbbbb aaaaa 001 ddddd 1010011" [fd(64), fs1(64), fs2(64)];
        FmaddD  "fmadd.d"   "ccccc 01 bbbbb aaaaa mmm ddddd 1000011" [fd(64), fs1(64), fs2(64), fs3(64), RM];
        FmsubD  "fmsub.d"   "ccccc 01 bbbbb aaaaa mmm ddddd 1000111" [fd(64), fs1(64), fs2(64), fs3(64), RM];
        FnmsubD "fnmsub.d"  "ccccc 01 bbbbb aaaaa mmm ddddd 1001011" [fd(64), fs1(64), fs2(64), fs3(64), RM];
        FnmaddD "fnmadd.d"  "ccccc 01 bbbbb aaaaa mmm ddddd 1001111" [fd(64), fs1(64), fs2(64), fs3(64), RM];
        FcvtWD  "fcvt.w.d"  "11000 01 00000 aaaaa mmm ddddd 1010011" [RD, fs1(64), RM];
        FcvtWuD "fcvt.wu.d" "11000 01 00001 aaaaa mmm ddddd 1010011" [RD, fs1(64), RM];
        FcvtLD  "fcvt.l.d"  "11000 01 00010 aaaaa mmm ddddd 1010011" [RD, fs1(64), RM];
        FcvtLuD "fcvt.lu.d" "11000 01 00011 aaaaa mmm ddddd 1010011" [RD, fs1(64), RM];
        FcvtDW  "fcvt.d.w"  "11010 01 00000 aaaaa mmm ddddd 1010011" [fd(64), RS1, RM_EXACT];
        FcvtDWu "fcvt.d.wu" "11010 01 00001 aaaaa mmm ddddd 1010011" [fd(64), RS1, RM_EXACT];
        FcvtDL  "fcvt.d.l"  "11010 01 00010 aaaaa mmm ddddd 1010011" [fd(64), RS1, RM];
        FcvtDLu "fcvt.d.lu" "11010 01 00011 aaaaa mmm ddddd 1010011" [fd(64), RS1, RM];
        FcvtSD  "fcvt.s.d"  "01000 00 00001 aaaaa mmm ddddd 1010011" [fd(32), fs1(64), RM];
        FcvtDS  "fcvt.d.s"  "01000 01 00000 aaaaa mmm ddddd 1010011" [fd(64), fs1(32), RM_EXACT];
        FsgnjD  "fsgnj.d"   "00100 01 bbbbb aaaaa 000 ddddd 1010011" [fd(64), fs1(64), fs2(64)];
        FsgnjnD "fsgnjn.d"  "00100 01 bbbbb aaaaa 001 ddddd 1010011" [fd(64), fs1(64), fs2(64)];
        FsgnjxD "fsgnjx.d"  "00100 01 bbbbb aaaaa 010 ddddd 1010011" [fd(64), fs1(64), fs2(64)];
        FmvXD   "fmv.x.d"   "11100 01 00000 aaaaa 000 ddddd 1010011" [RD, fs1(64)];
        FmvDX   "fmv.d.x"   "11110 01 00000 aaaaa 000 ddddd 1010011" [fd(64), RS1];
        FeqD    "feq.d"     "10100 01 bbbbb aaaaa 010 ddddd 1010011" [RD, fs1(64), fs2(64)];
        FltD    "flt.d"     "10100 01 bbbbb aaaaa 001 ddddd 1010011" [RD, fs1(64), fs2(64)];
        FleD    "fle.d"     "10100 01 bbbbb aaaaa 000 ddddd 1010011" [RD, fs1(64), fs2(64)];
        FclassD "fclass.d"  "11100 01 00000 aaaaa 001 ddddd 1010011" [RD, fs1(64)];
    }
    [Zfh] {
        Flh     "flh"       "iiiii ii iiiii aaaaa 001 ddddd 0000111" [fd(16), OFFSET, base(2)];
        Fsh     "fsh"       "iiiii ii bbbbb aaaaa 001 iiiii 0100111" [fs2(16), OFFSET, base(2)];
        FaddH   "fadd.h"    "00000 10 bbbbb aaaaa mmm ddddd 1010011" [fd(16), fs1(16), fs2(16), RM];
        FsubH   "fsub.h"    "00001 10 bbbbb aaaaa mmm ddddd 1010011" [fd(16), fs1(16), fs2(16), RM];
        FmulH   "fmul.h"    "00010 10 bbbbb aaaaa mmm ddddd 1010011" [fd(16), fs1(16), fs2(16), RM];
        FdivH   "fdiv.h"    "00011 10 bbbbb aaaaa mmm ddddd 1010011" [fd(16), fs1(16), fs2(16), RM];
        FsqrtH  "fsqrt.h"   "01011 10 00000 aaaaa mmm ddddd 1010011" [fd(16), fs1(16), RM];
        FminH   "fmin.h"    "00101 10 bbbbb aaaaa 000 ddddd 1010011" [fd(16), fs1(16), fs2(16)];
        FmaxH   "fmax.h"    "00101 10 bbbbb aaaaa 001 ddddd 1010011" [fd(16), fs1(16), fs2(16)];
        FmaddH  "fmadd.h"   "ccccc 10 bbbbb aaaaa mmm ddddd 1000011" [fd(16), fs1(16), fs2(16), fs3(16), RM];
        FmsubH  "fmsub.h"   "ccccc 10 bbbbb aaaaa mmm ddddd 1000111" [fd(16), fs1(16), fs2(16), fs3(16), RM];
        FnmsubH "fnmsub.h"  "ccccc 10 bbbbb aaaaa mmm ddddd 1001011" [fd(16), fs1(16), fs2(16), fs3(16), RM];
        FnmaddH "fnmadd.h"  "ccccc 10 bbbbb aaaaa mmm ddddd 1001111" [fd(16), fs1(16), fs2(16), fs3(16), RM];
        FcvtWH  "fcvt.w.h"  "11000 10 00000 aaaaa mmm ddddd 1010011" [RD, fs1(16), RM];
        FcvtWuH "fcvt.wu.h" "11000 10 00001 aaaaa mmm ddddd 1010011" [RD, fs1(16), RM];
        FcvtLH  "fcvt.l.h"  "11000 10 00010 aaaaa mmm ddddd 1010011" [RD, fs1(16), RM];
        FcvtLuH "fcvt.lu.h" "11000 10 00011 aaaaa mmm ddddd 1010011" [RD, fs1(16), RM];
        FcvtHW  "fcvt.h.w"  "11010 10 00000 aaaaa mmm ddddd 1010011" [fd(16), RS1, RM];
        FcvtHWu "fcvt.h.wu" "11010 10 00001 aaaaa mmm ddddd 1010011" [fd(16), RS1, RM];
        FcvtHL  "fcvt.h.l"  "11010 10 00010 aaaaa mmm ddddd 1010011" [fd(16), RS1, RM];
        FcvtHLu "fcvt.h.lu" "11010 10 00011 aaaaa mmm ddddd 1010011" [fd(16), RS1, RM];
        FcvtSH  "fcvt.s.h"  "01000 00 00010 aaaaa mmm ddddd 1010011" [fd(32), fs1(16), RM_EXACT];
        FcvtHS  "fcvt.h.s"  "01000 10 00000 aaaaa mmm ddddd 1010011" [fd(16), fs1(32), RM];
        FsgnjH  "fsgnj.h"   "00100 10 bbbbb aaaaa 000 ddddd 1010011" [fd(16), fs1(16), fs2(16)];
        FsgnjnH "fsgnjn.h"  "00100 10 bbbbb aaaaa 001 ddddd 1010011" [fd(16), fs1(16), fs2(16)];
        FsgnjxH "fsgnjx.h"  "00100 10 bbbbb aaaaa 010 ddddd 1010011" [fd(16), fs1(16), fs2(16)];
        FmvXH   "fmv.x.h"   "11100 10 00000 aaaaa 000 ddddd 1010011" [RD, fs1(16)];
        FmvHX   "fmv.h.x"   "11110 10 00000 aaaaa 000 ddddd 1010011" [fd(16), RS1];
        FeqH    "feq.h"     "10100 10 bbbbb aaaaa 010 ddddd 1010011" [RD, fs1(16), fs2(16)];
        FltH    "flt.h"     "10100 10 bbbbb aaaaa 001 ddddd 1010011" [RD, fs1(16), fs2(16)];
        FleH    "fle.h"     "10100 10 bbbbb aaaaa 000 ddddd 1010011" [RD, fs1(16), fs2(16)];
        FclassH "fclass.h"  "11100 10 00000 aaaaa 001 ddddd 1010011" [RD, fs1(16)];
    }
    [Zfh, D] {
        FcvtDH "fcvt.d.h" "01000 01 00010 aaaaa mmm ddddd 1010011" [fd(64), fs1(16), RM_EXACT];
        FcvtHD "fcvt.h.d" "01000 10 00001 aaaaa mmm ddddd 1010011" [fd(16), fs1(64), RM];
    }
    [Zfa] {
        FliS      "fli.s"      "11110 00 00001 iiiii 000 ddddd 1010011" [fd(32), CONSTANT];
        FminmS    "fminm.s"    "00101 00 bbbbb aaaaa 010 ddddd 1010011" [fd(32), fs1(32), fs2(32)];
        FmaxmS    "fmaxm.s"    "00101 00 bbbbb aaaaa 011 ddddd 1010011" [fd(32), fs1(32), fs2(32)];
        FroundS   "fround.s"   "01000 00 00100 aaaaa mmm ddddd 1010011" [fd(32), fs1(32), RM];
        FroundnxS "froundnx.s" "01000 00 00101 aaaaa mmm ddddd 1010011" [fd(32), fs1(32), RM];
        FleqS     "fleq.s"     "10100 00 bbbbb aaaaa 100 ddddd 1010011" [RD, fs1(32), fs2(32)];
        FltqS     "fltq.s"     "10100 00 bbbbb aaaaa 101 ddddd 1010011" [RD, fs1(32), fs2(32)];
    }
    [Zfa, D] {
        FliD      "fli.d"       "11110 01 00001 iiiii 000 ddddd 1010011" [fd(64), CONSTANT];
        FminmD    "fminm.d"     "00101 01 bbbbb aaaaa 010 ddddd 1010011" [fd(64), fs1(64), fs2(64)];
        FmaxmD    "fmaxm.d"     "00101 01 bbbbb aaaaa 011 ddddd 1010011" [fd(64), fs1(64), fs2(64)];
        FroundD   "fround.d"    "01000 01 00100 aaaaa mmm ddddd 1010011" [fd(64), fs1(64), RM];
        FroundnxD "froundnx.d"  "01000 01 00101 aaaaa mmm ddddd 1010011" [fd(64), fs1(64), RM];
        FleqD     "fleq.d"      "10100 01 bbbbb aaaaa 100 ddddd 1010011" [RD, fs1(64), fs2(64)];
        FltqD     "fltq.d"      "10100 01 bbbbb aaaaa 101 ddddd 1010011" [RD, fs1(64), fs2(64)];
        FcvtmodWD "fcvtmod.w.d" "11000 01 01000 aaaaa 001 ddddd 1010011" [RD, fs1(64), RTZ];
    }
    [Zfa, Zfh] {
        FliH      "fli.h"      "11110 10 00001 iiiii 000 ddddd 1010011" [fd(16), CONSTANT];
        FminmH    "fminm.h"    "00101 10 bbbbb aaaaa 010 ddddd 1010011" [fd(16), fs1(16), fs2(16)];
        FmaxmH    "fmaxm.h"    "00101 10 bbbbb aaaaa 011 ddddd 1010011" [fd(16), fs1(16), fs2(16)];
        FroundH   "fround.h"   "01000 10 00100 aaaaa mmm ddddd 1010011" [fd(16), fs1(16), RM];
        FroundnxH "froundnx.h" "01000 10 00101 aaaaa mmm ddddd 1010011" [fd(16), fs1(16), RM];
        FleqH     "fleq.h"     "10100 10 bbbbb aaaaa 100 ddddd 1010011" [RD, fs1(16), fs2(16)];
        FltqH     "fltq.h"     "10100 10 bbbbb aaaaa 101 ddddd 1010011" [RD, fs1(16), fs2(16)];
    }
}
