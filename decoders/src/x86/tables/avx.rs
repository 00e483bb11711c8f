//! What AVX, AVX2 and F16C have beyond the twins of SSE.

super::rows! { avx;
    [Vex128 "AVX", Vex256 "AVX"] {
        Vpermilps       "vpermilps"      "66 0F38 0C W0" "=Vs Hs W";
                        "vpermilps"      "66 0F3A 04 W0" "=Vs Ws K8";
        Vpermilpd       "vpermilpd"      "66 0F38 0D W0" "=Vd Hd W";
                        "vpermilpd"      "66 0F3A 05 W0" "=Vd Wd K8";
        Vtestps         "vtestps"        "66 0F38 0E W0" "Vs Ws";
        Vtestpd         "vtestpd"        "66 0F38 0F W0" "Vd Wd";
        Vbroadcastss    "vbroadcastss"   "66 0F38 18 W0" "=Vs Ms32";
        Vmaskmovps      "vmaskmovps"     "66 0F38 2C W0" "=Vs H Ms";
                        "vmaskmovps"     "66 0F38 2E W0" "=Ms H Vs";
        Vmaskmovpd      "vmaskmovpd"     "66 0F38 2D W0" "=Vd H Md";
                        "vmaskmovpd"     "66 0F38 2F W0" "=Md H Vd";
        (Blendvps)      "vblendvps"      "66 0F3A 4A W0" "=Vs Hs Ws L";
        (Blendvpd)      "vblendvpd"      "66 0F3A 4B W0" "=Vd Hd Wd L";
    }
    [Vex128 "AVX", Vex256 "AVX2"] {
        (Pblendvb)      "vpblendvb"      "66 0F3A 4C W0" "=V H W L";
    }
    [Vex128 "AVX"] {
        Vzeroupper      "vzeroupper"     "NP 0F 77"      "; +ymm";
    }
    [Vex256 "AVX"] {
        Vzeroall        "vzeroall"       "NP 0F 77"      "; =ymm";
        Vbroadcastsd    "vbroadcastsd"   "66 0F38 19 W0" "=Vd Md64";
        Vbroadcast128   "vbroadcastf128" "66 0F38 1A W0" "=V M128";
        Vperm2x128      "vperm2f128"     "66 0F3A 06 W0" "=V H W K8";
        Vinsert128      "vinsertf128"    "66 0F3A 18 W0" "=V H W128 K8";
        Vextract128     "vextractf128"   "66 0F3A 19 W0" "=W128 V K8";
    }
    [Vex128 "AVX2", Vex256 "AVX2"] {
        (Vbroadcastss)  "vbroadcastss"   "66 0F38 18 W0" "=Vs Us32";
        Vpbroadcastb    "vpbroadcastb"   "66 0F38 78 W0" "=V W8";
        Vpbroadcastw    "vpbroadcastw"   "66 0F38 79 W0" "=V W16";
        Vpbroadcastd    "vpbroadcastd"   "66 0F38 58 W0" "=V W32";
        Vpbroadcastq    "vpbroadcastq"   "66 0F38 59 W0" "=V W64";
        Vpblendd        "vpblendd"       "66 0F3A 02 W0" "=V H W K8";
        Vpsrlvd         "vpsrlvd"        "66 0F38 45 W0" "=V H W";
        Vpsrlvq         "vpsrlvq"        "66 0F38 45 W1" "=V H W";
        Vpsravd         "vpsravd"        "66 0F38 46 W0" "=V H W";
        Vpsllvd         "vpsllvd"        "66 0F38 47 W0" "=V H W";
        Vpsllvq         "vpsllvq"        "66 0F38 47 W1" "=V H W";
        Vpmaskmovd      "vpmaskmovd"     "66 0F38 8C W0" "=V H M";
                        "vpmaskmovd"     "66 0F38 8E W0" "=M H V";
        Vpmaskmovq      "vpmaskmovq"     "66 0F38 8C W1" "=V H M";
                        "vpmaskmovq"     "66 0F38 8E W1" "=M H V";

        Vgatherdd       "vpgatherdd"     "66 0F38 90 W0" "+V S32 +H";
                        "vgatherdps"     "66 0F38 92 W0" "+V S32 +H";
        Vgatherdq       "vpgatherdq"     "66 0F38 90 W1" "+V S64/2 +H";
                        "vgatherdpd"     "66 0F38 92 W1" "+V S64/2 +H";
        Vgatherqd       "vpgatherqd"     "66 0F38 91 W0" "+V/2 S32 +H/2";
                        "vgatherqps"     "66 0F38 93 W0" "+V/2 S32 +H/2";
        Vgatherqq       "vpgatherqq"     "66 0F38 91 W1" "+V S64 +H";
                        "vgatherqpd"     "66 0F38 93 W1" "+V S64 +H";
    }
    [Vex256 "AVX2"] {
        (Vbroadcastsd)  "vbroadcastsd"   "66 0F38 19 W0" "=Vd Ud64";
        (Vbroadcast128) "vbroadcasti128" "66 0F38 5A W0" "=V M128";
        (Vperm2x128)    "vperm2i128"     "66 0F3A 46 W0" "=V H W K8";
        (Vinsert128)    "vinserti128"    "66 0F3A 38 W0" "=V H W128 K8";
        (Vextract128)   "vextracti128"   "66 0F3A 39 W0" "=W128 V K8";
        Vpermd          "vpermd"         "66 0F38 36 W0" "=V H W";
                        "vpermps"        "66 0F38 16 W0" "=Vs H Ws";
        Vpermq          "vpermq"         "66 0F3A 00 W1" "=V W K8";
                        "vpermpd"        "66 0F3A 01 W1" "=Vd Wd K8";
    }
    [Vex128 "F16C", Vex256 "F16C"] {
        Vcvtph2ps       "vcvtph2ps"      "66 0F38 13 W0" "=Vs Wh/2";
        Vcvtps2ph       "vcvtps2ph"      "66 0F3A 1D W0" "=Wh/2 Vs K8";
    }
}
