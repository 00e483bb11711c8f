//! Fused multiply-add.

super::rows! { fma;
    [Vex128 "FMA", Vex256 "FMA"] {
        Vfmaddsubps "vfmaddsub*ps" "66 0F38 96 W0 order"     "+Vs Hs Ws";
        Vfmaddsubpd "vfmaddsub*pd" "66 0F38 96 W1 order"     "+Vd Hd Wd";
        Vfmsubaddps "vfmsubadd*ps" "66 0F38 97 W0 order"     "+Vs Hs Ws";
        Vfmsubaddpd "vfmsubadd*pd" "66 0F38 97 W1 order"     "+Vd Hd Wd";
        Vfmaddps    "vfmadd*ps"    "66 0F38 98 W0 order"     "+Vs Hs Ws";
        Vfmaddpd    "vfmadd*pd"    "66 0F38 98 W1 order"     "+Vd Hd Wd";
        Vfmsubps    "vfmsub*ps"    "66 0F38 9A W0 order"     "+Vs Hs Ws";
        Vfmsubpd    "vfmsub*pd"    "66 0F38 9A W1 order"     "+Vd Hd Wd";
        Vfnmaddps   "vfnmadd*ps"   "66 0F38 9C W0 order"     "+Vs Hs Ws";
        Vfnmaddpd   "vfnmadd*pd"   "66 0F38 9C W1 order"     "+Vd Hd Wd";
        Vfnmsubps   "vfnmsub*ps"   "66 0F38 9E W0 order"     "+Vs Hs Ws";
        Vfnmsubpd   "vfnmsub*pd"   "66 0F38 9E W1 order"     "+Vd Hd Wd";
    }
    [Vex128 "FMA"] {
        Vfmaddss    "vfmadd*ss"    "66 0F38 99 W0 LIG order" "+Vs Hs Ws32";
        Vfmaddsd    "vfmadd*sd"    "66 0F38 99 W1 LIG order" "+Vd Hd Wd64";
        Vfmsubss    "vfmsub*ss"    "66 0F38 9B W0 LIG order" "+Vs Hs Ws32";
        Vfmsubsd    "vfmsub*sd"    "66 0F38 9B W1 LIG order" "+Vd Hd Wd64";
        Vfnmaddss   "vfnmadd*ss"   "66 0F38 9D W0 LIG order" "+Vs Hs Ws32";
        Vfnmaddsd   "vfnmadd*sd"   "66 0F38 9D W1 LIG order" "+Vd Hd Wd64";
        Vfnmsubss   "vfnmsub*ss"   "66 0F38 9F W0 LIG order" "+Vs Hs Ws32";
        Vfnmsubsd   "vfnmsub*sd"   "66 0F38 9F W1 LIG order" "+Vd Hd Wd64";
    }
}
