//! Counting and moving bits, and carry chains.

super::rows! { bitmanip;
    [Legacy "POPCNT"] {
        Popcnt "popcnt" "F3 0F B8 wdq"     "=G E";
    }
    [Legacy "LZCNT"] {
        Lzcnt  "lzcnt"  "F3 0F BD wdq"     "=G E";
    }
    [Legacy "SSE4.2"] {
        Crc32  "crc32"  "F2 0F38 F0 dq"    "+G E8";
               "crc32"  "F2 0F38 F1 wd"    "+G32 E";
               "crc32"  "F2 0F38 F1 q"     "+G E";
    }
    [Legacy "ADX"] {
        Adcx   "adcx"   "66 0F38 F6 dq"    "+G E";
        Adox   "adox"   "F3 0F38 F6 dq"    "+G E";
    }
    [Legacy "BMI1"] {
        Tzcnt  "tzcnt"  "F3 0F BC wdq"     "=G E";
    }
    [Vex128 "BMI1"] {
        Andn   "andn"   "NP 0F38 F2 dq"    "=G B E";
        Blsr   "blsr"   "NP 0F38 F3 /1 dq" "=B E";
        Blsmsk "blsmsk" "NP 0F38 F3 /2 dq" "=B E";
        Blsi   "blsi"   "NP 0F38 F3 /3 dq" "=B E";
        Bextr  "bextr"  "NP 0F38 F7 dq"    "=G E B";
    }
    [Vex128 "BMI2"] {
        Bzhi   "bzhi"   "NP 0F38 F5 dq"    "=G E B";
        Pext   "pext"   "F3 0F38 F5 dq"    "=G B E";
        Pdep   "pdep"   "F2 0F38 F5 dq"    "=G B E";
        Mulx   "mulx"   "F2 0F38 F6 dq"    "=G =B E; rdx";
        Shlx   "shlx"   "66 0F38 F7 dq"    "=G E B";
        Sarx   "sarx"   "F3 0F38 F7 dq"    "=G E B";
        Shrx   "shrx"   "F2 0F38 F7 dq"    "=G E B";
        Rorx   "rorx"   "F2 0F3A F0 dq"    "=G E K8";
    }
}
