//! SSE2 on floats, with the AVX twins.

super::rows! { sse2;
    [Legacy "SSE2", Vex128 "AVX", Vex256 "AVX"] {
        Movupd    "movupd"    "66 0F 10"        "=Vd Wd?";
                  "movupd"    "66 0F 11"        "=Wd? Vd";
        Movapd    "movapd"    "66 0F 28"        "=Vd Wd!";
                  "movapd"    "66 0F 29"        "=Wd! Vd";
        Movntpd   "movntpd"   "66 0F 2B"        "=Md! Vd";
        Movmskpd  "movmskpd"  "66 0F 50"        "=G32 Ud";
        Unpcklpd  "unpcklpd"  "66 0F 14"        "=Vd Hd Wd";
        Unpckhpd  "unpckhpd"  "66 0F 15"        "=Vd Hd Wd";
        Andpd     "andpd"     "66 0F 54"        "=Vd Hd Wd";
        Andnpd    "andnpd"    "66 0F 55"        "=Vd Hd Wd";
        Orpd      "orpd"      "66 0F 56"        "=Vd Hd Wd";
        Xorpd     "xorpd"     "66 0F 57"        "=Vd Hd Wd";
        Addpd     "addpd"     "66 0F 58"        "=Vd Hd Wd";
        Mulpd     "mulpd"     "66 0F 59"        "=Vd Hd Wd";
        Subpd     "subpd"     "66 0F 5C"        "=Vd Hd Wd";
        Minpd     "minpd"     "66 0F 5D"        "=Vd Hd Wd";
        Divpd     "divpd"     "66 0F 5E"        "=Vd Hd Wd";
        Maxpd     "maxpd"     "66 0F 5F"        "=Vd Hd Wd";
        Cmppd     "cmppd"     "66 0F C2"        "=Vd Hd Wd K8";
        Shufpd    "shufpd"    "66 0F C6"        "=Vd Hd Wd K8";
        Sqrtpd    "sqrtpd"    "66 0F 51"        "=Vd Wd";
        Cvtps2pd  "cvtps2pd"  "NP 0F 5A"        "=Vd Ws/2";
        Cvtpd2ps  "cvtpd2ps"  "66 0F 5A"        "=Vs128 Wd";
        Cvtdq2ps  "cvtdq2ps"  "NP 0F 5B"        "=Vs W";
        Cvtps2dq  "cvtps2dq"  "66 0F 5B"        "=V Ws";
        Cvttps2dq "cvttps2dq" "F3 0F 5B"        "=V Ws";
        Cvtdq2pd  "cvtdq2pd"  "F3 0F E6"        "=Vd W/2";
        Cvtpd2dq  "cvtpd2dq"  "F2 0F E6"        "=V128 Wd";
        Cvttpd2dq "cvttpd2dq" "66 0F E6"        "=V128 Wd";
    }
    [Legacy "SSE2", Vex128 "AVX"] {
        Movlpd    "movlpd"    "66 0F 12"        "=Vd Hd Md64";
                  "movlpd"    "66 0F 13"        "=Md64 Vd";
        Movhpd    "movhpd"    "66 0F 16"        "=Vd Hd Md64";
                  "movhpd"    "66 0F 17"        "=Md64 Vd";

        Movsd     "movsd"     "F2 0F 10 LIG"    "=Vd Md64";
                  "movsd"     "F2 0F 11 LIG"    "=Md64 Vd";
                  "movsd"     "F2 0F 10 LIG"    "=Vd Hd Ud64";
                  "movsd"     "F2 0F 11 LIG"    "=Ud Hd Vd64";
        Sqrtsd    "sqrtsd"    "F2 0F 51 LIG"    "=Vd Hd Wd64";
        Addsd     "addsd"     "F2 0F 58 LIG"    "=Vd Hd Wd64";
        Mulsd     "mulsd"     "F2 0F 59 LIG"    "=Vd Hd Wd64";
        Subsd     "subsd"     "F2 0F 5C LIG"    "=Vd Hd Wd64";
        Minsd     "minsd"     "F2 0F 5D LIG"    "=Vd Hd Wd64";
        Divsd     "divsd"     "F2 0F 5E LIG"    "=Vd Hd Wd64";
        Maxsd     "maxsd"     "F2 0F 5F LIG"    "=Vd Hd Wd64";
        Cmpsd     "cmpsd"     "F2 0F C2 LIG"    "=Vd Hd Wd64 K8";
        Ucomisd   "ucomisd"   "66 0F 2E LIG"    "Vd Wd64";
        Comisd    "comisd"    "66 0F 2F LIG"    "Vd Wd64";
        Cvtsi2sd  "cvtsi2sd"  "F2 0F 2A dq LIG" "=Vd Hd E";
        Cvttsd2si "cvttsd2si" "F2 0F 2C dq LIG" "=G Wd64; +mxcsr";
        Cvtsd2si  "cvtsd2si"  "F2 0F 2D dq LIG" "=G Wd64; +mxcsr";
        Cvtss2sd  "cvtss2sd"  "F3 0F 5A LIG"    "=Vd Hd Ws32";
        Cvtsd2ss  "cvtsd2ss"  "F2 0F 5A LIG"    "=Vs Hs Wd64";
    }
    [Legacy "SSE2"] {
        Cvtpi2pd  "cvtpi2pd"  "66 0F 2A"        "=Vd Q";
        Cvttpd2pi "cvttpd2pi" "66 0F 2C"        "=P Wd";
        Cvtpd2pi  "cvtpd2pi"  "66 0F 2D"        "=P Wd";
    }
}
