//! SSE3 and SSSE3, with the AVX twins.

super::rows! { sse3;
    [Legacy "SSE3", Vex128 "AVX", Vex256 "AVX"] {
        Haddps    "haddps"    "F2 0F 7C"   "=Vs Hs Ws";
        Hsubps    "hsubps"    "F2 0F 7D"   "=Vs Hs Ws";
        Addsubps  "addsubps"  "F2 0F D0"   "=Vs Hs Ws";
        Haddpd    "haddpd"    "66 0F 7C"   "=Vd Hd Wd";
        Hsubpd    "hsubpd"    "66 0F 7D"   "=Vd Hd Wd";
        Addsubpd  "addsubpd"  "66 0F D0"   "=Vd Hd Wd";
        Movsldup  "movsldup"  "F3 0F 12"   "=Vs Ws";
        Movshdup  "movshdup"  "F3 0F 16"   "=Vs Ws";
        Lddqu     "lddqu"     "F2 0F F0"   "=V M?";
    }
    [Legacy "SSE3", Vex128 "AVX"] {
        Movddup   "movddup"   "F2 0F 12"   "=Vd Wd64";
    }
    [Vex256 "AVX"] {
        (Movddup) "vmovddup"  "F2 0F 12"   "=Vd Wd";
    }
    [Mmx "SSSE3", Legacy "SSSE3", Vex128 "AVX", Vex256 "AVX2"] {
        Pshufb    "pshufb"    "66 0F38 00" "=V H W";
        Phaddw    "phaddw"    "66 0F38 01" "=V H W";
        Phaddd    "phaddd"    "66 0F38 02" "=V H W";
        Phaddsw   "phaddsw"   "66 0F38 03" "=V H W";
        Pmaddubsw "pmaddubsw" "66 0F38 04" "=V H W";
        Phsubw    "phsubw"    "66 0F38 05" "=V H W";
        Phsubd    "phsubd"    "66 0F38 06" "=V H W";
        Phsubsw   "phsubsw"   "66 0F38 07" "=V H W";
        Psignb    "psignb"    "66 0F38 08" "=V H W";
        Psignw    "psignw"    "66 0F38 09" "=V H W";
        Psignd    "psignd"    "66 0F38 0A" "=V H W";
        Pmulhrsw  "pmulhrsw"  "66 0F38 0B" "=V H W";
        Pabsb     "pabsb"     "66 0F38 1C" "=V W";
        Pabsw     "pabsw"     "66 0F38 1D" "=V W";
        Pabsd     "pabsd"     "66 0F38 1E" "=V W";
        Palignr   "palignr"   "66 0F3A 0F" "=V H W K8";
    }
}
