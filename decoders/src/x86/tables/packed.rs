//! Packed integers: MMX, what SSE and SSE2 add to it, and the AVX twins.

super::rows! { packed;
    [Mmx "MMX", Legacy "SSE2", Vex128 "AVX", Vex256 "AVX2"] {
        Packsswb    "packsswb"   "66 0F 63"     "=V H W";
        Packssdw    "packssdw"   "66 0F 6B"     "=V H W";
        Packuswb    "packuswb"   "66 0F 67"     "=V H W";
        Punpckhbw   "punpckhbw"  "66 0F 68"     "=V H W";
        Punpckhwd   "punpckhwd"  "66 0F 69"     "=V H W";
        Punpckhdq   "punpckhdq"  "66 0F 6A"     "=V H W";
        Pcmpgtb     "pcmpgtb"    "66 0F 64"     "=V H W";
        Pcmpgtw     "pcmpgtw"    "66 0F 65"     "=V H W";
        Pcmpgtd     "pcmpgtd"    "66 0F 66"     "=V H W";
        Pcmpeqb     "pcmpeqb"    "66 0F 74"     "=V H W";
        Pcmpeqw     "pcmpeqw"    "66 0F 75"     "=V H W";
        Pcmpeqd     "pcmpeqd"    "66 0F 76"     "=V H W";
        Paddb       "paddb"      "66 0F FC"     "=V H W";
        Paddw       "paddw"      "66 0F FD"     "=V H W";
        Paddd       "paddd"      "66 0F FE"     "=V H W";
        Paddsb      "paddsb"     "66 0F EC"     "=V H W";
        Paddsw      "paddsw"     "66 0F ED"     "=V H W";
        Paddusb     "paddusb"    "66 0F DC"     "=V H W";
        Paddusw     "paddusw"    "66 0F DD"     "=V H W";
        Psubb       "psubb"      "66 0F F8"     "=V H W";
        Psubw       "psubw"      "66 0F F9"     "=V H W";
        Psubd       "psubd"      "66 0F FA"     "=V H W";
        Psubsb      "psubsb"     "66 0F E8"     "=V H W";
        Psubsw      "psubsw"     "66 0F E9"     "=V H W";
        Psubusb     "psubusb"    "66 0F D8"     "=V H W";
        Psubusw     "psubusw"    "66 0F D9"     "=V H W";
        Pmullw      "pmullw"     "66 0F D5"     "=V H W";
        Pmulhw      "pmulhw"     "66 0F E5"     "=V H W";
        Pmaddwd     "pmaddwd"    "66 0F F5"     "=V H W";
        Pand        "pand"       "66 0F DB"     "=V H W";
        Pandn       "pandn"      "66 0F DF"     "=V H W";
        Por         "por"        "66 0F EB"     "=V H W";
        Pxor        "pxor"       "66 0F EF"     "=V H W";

        Psrlw       "psrlw"      "66 0F D1"     "=V H W128";
                    "psrlw"      "66 0F 71 /2"  "=H U K8";
        Psrld       "psrld"      "66 0F D2"     "=V H W128";
                    "psrld"      "66 0F 72 /2"  "=H U K8";
        Psrlq       "psrlq"      "66 0F D3"     "=V H W128";
                    "psrlq"      "66 0F 73 /2"  "=H U K8";
        Psraw       "psraw"      "66 0F E1"     "=V H W128";
                    "psraw"      "66 0F 71 /4"  "=H U K8";
        Psrad       "psrad"      "66 0F E2"     "=V H W128";
                    "psrad"      "66 0F 72 /4"  "=H U K8";
        Psllw       "psllw"      "66 0F F1"     "=V H W128";
                    "psllw"      "66 0F 71 /6"  "=H U K8";
        Pslld       "pslld"      "66 0F F2"     "=V H W128";
                    "pslld"      "66 0F 72 /6"  "=H U K8";
        Psllq       "psllq"      "66 0F F3"     "=V H W128";
                    "psllq"      "66 0F 73 /6"  "=H U K8";
    }
    [Mmx "SSE", Legacy "SSE2", Vex128 "AVX", Vex256 "AVX2"] {
        Pminub      "pminub"     "66 0F DA"     "=V H W";
        Pmaxub      "pmaxub"     "66 0F DE"     "=V H W";
        Pminsw      "pminsw"     "66 0F EA"     "=V H W";
        Pmaxsw      "pmaxsw"     "66 0F EE"     "=V H W";
        Pavgb       "pavgb"      "66 0F E0"     "=V H W";
        Pavgw       "pavgw"      "66 0F E3"     "=V H W";
        Pmulhuw     "pmulhuw"    "66 0F E4"     "=V H W";
        Psadbw      "psadbw"     "66 0F F6"     "=V H W";
        Pmovmskb    "pmovmskb"   "66 0F D7"     "=G32 U";
    }
    [Mmx "SSE2", Legacy "SSE2", Vex128 "AVX", Vex256 "AVX2"] {
        Paddq       "paddq"      "66 0F D4"     "=V H W";
        Psubq       "psubq"      "66 0F FB"     "=V H W";
        Pmuludq     "pmuludq"    "66 0F F4"     "=V H W";
    }
    [Legacy "SSE2", Vex128 "AVX", Vex256 "AVX2"] {
        Punpcklbw   "punpcklbw"  "66 0F 60"     "=V H W";
        Punpcklwd   "punpcklwd"  "66 0F 61"     "=V H W";
        Punpckldq   "punpckldq"  "66 0F 62"     "=V H W";
        Punpcklqdq  "punpcklqdq" "66 0F 6C"     "=V H W";
        Punpckhqdq  "punpckhqdq" "66 0F 6D"     "=V H W";
        Pshufd      "pshufd"     "66 0F 70"     "=V W K8";
        Pshufhw     "pshufhw"    "F3 0F 70"     "=V W K8";
        Pshuflw     "pshuflw"    "F2 0F 70"     "=V W K8";
        Psrldq      "psrldq"     "66 0F 73 /3"  "=H U K8";
        Pslldq      "pslldq"     "66 0F 73 /7"  "=H U K8";
    }
    [Legacy "SSE2", Vex128 "AVX", Vex256 "AVX"] {
        Movdqa      "movdqa"     "66 0F 6F"     "=V W!";
                    "movdqa"     "66 0F 7F"     "=W! V";
        Movdqu      "movdqu"     "F3 0F 6F"     "=V W?";
                    "movdqu"     "F3 0F 7F"     "=W? V";
        Movntdq     "movntdq"    "66 0F E7"     "=M! V";
    }
    [Legacy "SSE2", Vex128 "AVX"] {
        Movq        "movq"       "F3 0F 7E"     "=V W64";
                    "movq"       "66 0F D6"     "=W64 V";
        Maskmovdqu  "maskmovdqu" "66 0F F7"     "V U =[rdi]";
    }
    [Mmx "MMX"] {
        (Movq)      "movq"       "NP 0F 6F"     "=V W";
                    "movq"       "NP 0F 7F"     "=W V";
        (Punpcklbw) "punpcklbw"  "NP 0F 60"     "+V W32";
        (Punpcklwd) "punpcklwd"  "NP 0F 61"     "+V W32";
        (Punpckldq) "punpckldq"  "NP 0F 62"     "+V W32";
        Emms        "emms"       "NP 0F 77"     "; +status";
    }
    [Mmx "MMX", Legacy "SSE2", Vex128 "AVX"] {
        Movd        "movd/movq"  "66 0F 6E dq"  "=V E";
                    "movd/movq"  "66 0F 7E dq"  "=E V";
    }
    [Mmx "SSE", Legacy "SSE2", Vex128 "AVX"] {
        Pinsrw      "pinsrw"     "66 0F C4"     "=V H E32:16 K8";
        Pextrw      "pextrw"     "66 0F C5"     "=G32 U K8";
    }
    [Mmx "SSE"] {
        Pshufw      "pshufw"     "NP 0F 70"     "=V W K8";
        Movntq      "movntq"     "NP 0F E7"     "=M V";
        Maskmovq    "maskmovq"   "NP 0F F7"     "V U =[rdi]";
    }
    [Legacy "SSE2"] {
        Movq2dq     "movq2dq"    "F3 0F D6"     "=V N";
        Movdq2q     "movdq2q"    "F2 0F D6"     "=P U";
        (Mov)       "movnti"     "NP 0F C3 dq"  "=M G";
    }
}
