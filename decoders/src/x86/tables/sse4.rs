//! SSE4.1 and SSE4.2, with the AVX twins.

super::rows! { sse4;
    [Legacy "SSE4.1", Vex128 "AVX", Vex256 "AVX2"] {
        Pmovsxbw   "pmovsxbw"   "66 0F38 20"     "=V W/2";
        Pmovsxbd   "pmovsxbd"   "66 0F38 21"     "=V W/4";
        Pmovsxbq   "pmovsxbq"   "66 0F38 22"     "=V W/8";
        Pmovsxwd   "pmovsxwd"   "66 0F38 23"     "=V W/2";
        Pmovsxwq   "pmovsxwq"   "66 0F38 24"     "=V W/4";
        Pmovsxdq   "pmovsxdq"   "66 0F38 25"     "=V W/2";
        Pmovzxbw   "pmovzxbw"   "66 0F38 30"     "=V W/2";
        Pmovzxbd   "pmovzxbd"   "66 0F38 31"     "=V W/4";
        Pmovzxbq   "pmovzxbq"   "66 0F38 32"     "=V W/8";
        Pmovzxwd   "pmovzxwd"   "66 0F38 33"     "=V W/2";
        Pmovzxwq   "pmovzxwq"   "66 0F38 34"     "=V W/4";
        Pmovzxdq   "pmovzxdq"   "66 0F38 35"     "=V W/2";
        Pmuldq     "pmuldq"     "66 0F38 28"     "=V H W";
        Pcmpeqq    "pcmpeqq"    "66 0F38 29"     "=V H W";
        Packusdw   "packusdw"   "66 0F38 2B"     "=V H W";
        Pminsb     "pminsb"     "66 0F38 38"     "=V H W";
        Pminsd     "pminsd"     "66 0F38 39"     "=V H W";
        Pminuw     "pminuw"     "66 0F38 3A"     "=V H W";
        Pminud     "pminud"     "66 0F38 3B"     "=V H W";
        Pmaxsb     "pmaxsb"     "66 0F38 3C"     "=V H W";
        Pmaxsd     "pmaxsd"     "66 0F38 3D"     "=V H W";
        Pmaxuw     "pmaxuw"     "66 0F38 3E"     "=V H W";
        Pmaxud     "pmaxud"     "66 0F38 3F"     "=V H W";
        Pmulld     "pmulld"     "66 0F38 40"     "=V H W";
        Movntdqa   "movntdqa"   "66 0F38 2A"     "=V M!";
        Pblendw    "pblendw"    "66 0F3A 0E"     "=V H W K8";
        Mpsadbw    "mpsadbw"    "66 0F3A 42"     "=V H W K8";
    }
    [Legacy "SSE4.1", Vex128 "AVX", Vex256 "AVX"] {
        Ptest      "ptest"      "66 0F38 17"     "V W";
        Roundps    "roundps"    "66 0F3A 08"     "=Vs Ws K8";
        Roundpd    "roundpd"    "66 0F3A 09"     "=Vd Wd K8";
        Blendps    "blendps"    "66 0F3A 0C"     "=Vs Hs Ws K8";
        Blendpd    "blendpd"    "66 0F3A 0D"     "=Vd Hd Wd K8";
        Dpps       "dpps"       "66 0F3A 40"     "=Vs Hs Ws K8";
    }
    [Legacy "SSE4.1", Vex128 "AVX"] {
        Phminposuw "phminposuw" "66 0F38 41"     "=V W";
        Roundss    "roundss"    "66 0F3A 0A LIG" "=Vs Hs Ws32 K8";
        Roundsd    "roundsd"    "66 0F3A 0B LIG" "=Vd Hd Wd64 K8";
        Dppd       "dppd"       "66 0F3A 41"     "=Vd Hd Wd K8";
        Pextrb     "pextrb"     "66 0F3A 14"     "=E32:8 V K8";
        (Pextrw)   "pextrw"     "66 0F3A 15"     "=E32:16 V K8";
        Pextrd     "pextrd"     "66 0F3A 16 d"   "=E V K8";
        Pextrq     "pextrq"     "66 0F3A 16 q"   "=E V K8";
        Extractps  "extractps"  "66 0F3A 17"     "=E32 Vs K8";
        Pinsrb     "pinsrb"     "66 0F3A 20"     "=V H E32:8 K8";
        Insertps   "insertps"   "66 0F3A 21"     "=Vs Hs Ws128:32 K8";
        Pinsrd     "pinsrd"     "66 0F3A 22 d"   "=V H E K8";
        Pinsrq     "pinsrq"     "66 0F3A 22 q"   "=V H E K8";
    }
    [Legacy "SSE4.1"] {
        Pblendvb   "pblendvb"   "66 0F38 10"     "+V W xmm0";
        Blendvps   "blendvps"   "66 0F38 14"     "+Vs Ws xmm0";
        Blendvpd   "blendvpd"   "66 0F38 15"     "+Vd Wd xmm0";
    }
    [Legacy "SSE4.2", Vex128 "AVX", Vex256 "AVX2"] {
        Pcmpgtq    "pcmpgtq"    "66 0F38 37"     "=V H W";
    }
    [Legacy "SSE4.2", Vex128 "AVX"] {
        Pcmpestrm  "pcmpestrm/pcmpestrmq" "66 0F3A 60 dq"  "V W? K8; rax rdx =xmm0";
        Pcmpestri  "pcmpestri/pcmpestriq" "66 0F3A 61 dq"  "V W? K8; rax rdx =rcx";
        Pcmpistrm  "pcmpistrm"  "66 0F3A 62"     "V W? K8; =xmm0";
        Pcmpistri  "pcmpistri"  "66 0F3A 63"     "V W? K8; =rcx";
    }
}
