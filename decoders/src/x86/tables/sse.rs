//! SSE on floats, with the AVX twins.

super::rows! { sse;
    [Legacy "SSE", Vex128 "AVX", Vex256 "AVX"] {
        Movups    "movups"    "NP 0F 10"        "=Vs Ws?";
                  "movups"    "NP 0F 11"        "=Ws? Vs";
        Movaps    "movaps"    "NP 0F 28"        "=Vs Ws!";
                  "movaps"    "NP 0F 29"        "=Ws! Vs";
        Movntps   "movntps"   "NP 0F 2B"        "=Ms! Vs";
        Movmskps  "movmskps"  "NP 0F 50"        "=G32 Us";
        Unpcklps  "unpcklps"  "NP 0F 14"        "=Vs Hs Ws";
        Unpckhps  "unpckhps"  "NP 0F 15"        "=Vs Hs Ws";
        Andps     "andps"     "NP 0F 54"        "=Vs Hs Ws";
        Andnps    "andnps"    "NP 0F 55"        "=Vs Hs Ws";
        Orps      "orps"      "NP 0F 56"        "=Vs Hs Ws";
        Xorps     "xorps"     "NP 0F 57"        "=Vs Hs Ws";
        Addps     "addps"     "NP 0F 58"        "=Vs Hs Ws";
        Mulps     "mulps"     "NP 0F 59"        "=Vs Hs Ws";
        Subps     "subps"     "NP 0F 5C"        "=Vs Hs Ws";
        Minps     "minps"     "NP 0F 5D"        "=Vs Hs Ws";
        Divps     "divps"     "NP 0F 5E"        "=Vs Hs Ws";
        Maxps     "maxps"     "NP 0F 5F"        "=Vs Hs Ws";
        Cmpps     "cmpps"     "NP 0F C2"        "=Vs Hs Ws K8";
        Shufps    "shufps"    "NP 0F C6"        "=Vs Hs Ws K8";
        Sqrtps    "sqrtps"    "NP 0F 51"        "=Vs Ws";
        Rsqrtps   "rsqrtps"   "NP 0F 52"        "=Vs Ws";
        Rcpps     "rcpps"     "NP 0F 53"        "=Vs Ws";
    }
    [Legacy "SSE", Vex128 "AVX"] {
        Movlps    "movlps"    "NP 0F 12"        "=Vs Hs Ms64";
                  "movlps"    "NP 0F 13"        "=Ms64 Vs";
        Movhps    "movhps"    "NP 0F 16"        "=Vs Hs Ms64";
                  "movhps"    "NP 0F 17"        "=Ms64 Vs";
        Movhlps   "movhlps"   "NP 0F 12"        "=Vs Hs Us";
        Movlhps   "movlhps"   "NP 0F 16"        "=Vs Hs Us";
        Ldmxcsr   "ldmxcsr"   "NP 0F AE /2"     "M32; =mxcsr";
        Stmxcsr   "stmxcsr"   "NP 0F AE /3"     "=M32; mxcsr";

        Movss     "movss"     "F3 0F 10 LIG"    "=Vs Ms32";
                  "movss"     "F3 0F 11 LIG"    "=Ms32 Vs";
                  "movss"     "F3 0F 10 LIG"    "=Vs Hs Us32";
                  "movss"     "F3 0F 11 LIG"    "=Us Hs Vs32";
        Sqrtss    "sqrtss"    "F3 0F 51 LIG"    "=Vs Hs Ws32";
        Addss     "addss"     "F3 0F 58 LIG"    "=Vs Hs Ws32";
        Mulss     "mulss"     "F3 0F 59 LIG"    "=Vs Hs Ws32";
        Subss     "subss"     "F3 0F 5C LIG"    "=Vs Hs Ws32";
        Minss     "minss"     "F3 0F 5D LIG"    "=Vs Hs Ws32";
        Divss     "divss"     "F3 0F 5E LIG"    "=Vs Hs Ws32";
        Maxss     "maxss"     "F3 0F 5F LIG"    "=Vs Hs Ws32";
        Rsqrtss   "rsqrtss"   "F3 0F 52 LIG"    "=Vs Hs Ws32";
        Rcpss     "rcpss"     "F3 0F 53 LIG"    "=Vs Hs Ws32";
        Cmpss     "cmpss"     "F3 0F C2 LIG"    "=Vs Hs Ws32 K8";
        Ucomiss   "ucomiss"   "NP 0F 2E LIG"    "Vs Ws32";
        Comiss    "comiss"    "NP 0F 2F LIG"    "Vs Ws32";
        Cvtsi2ss  "cvtsi2ss"  "F3 0F 2A dq LIG" "=Vs Hs E";
        Cvttss2si "cvttss2si" "F3 0F 2C dq LIG" "=G Ws32; +mxcsr";
        Cvtss2si  "cvtss2si"  "F3 0F 2D dq LIG" "=G Ws32; +mxcsr";
    }
    [Legacy "SSE"] {
        Cvtpi2ps  "cvtpi2ps"  "NP 0F 2A"        "+Vs Q";
        Cvttps2pi "cvttps2pi" "NP 0F 2C"        "=P Ws64";
        Cvtps2pi  "cvtps2pi"  "NP 0F 2D"        "=P Ws64";
    }
}
