//! AES, carry-less multiplication and SHA.

super::rows! { crypto;
    [Legacy "AES", Vex128 "AES" "AVX"] {
        Aesenc          "aesenc"          "66 0F38 DC" "=V H W";
        Aesenclast      "aesenclast"      "66 0F38 DD" "=V H W";
        Aesdec          "aesdec"          "66 0F38 DE" "=V H W";
        Aesdeclast      "aesdeclast"      "66 0F38 DF" "=V H W";
        Aesimc          "aesimc"          "66 0F38 DB" "=V W";
        Aeskeygenassist "aeskeygenassist" "66 0F3A DF" "=V W K8";
    }
    [Legacy "PCLMULQDQ", Vex128 "PCLMULQDQ" "AVX"] {
        Pclmulqdq       "pclmulqdq"       "66 0F3A 44" "=V H W K8";
    }
    [Legacy "SHA"] {
        Sha1nexte       "sha1nexte"       "NP 0F38 C8" "+V W";
        Sha1msg1        "sha1msg1"        "NP 0F38 C9" "+V W";
        Sha1msg2        "sha1msg2"        "NP 0F38 CA" "+V W";
        Sha256msg1      "sha256msg1"      "NP 0F38 CC" "+V W";
        Sha256msg2      "sha256msg2"      "NP 0F38 CD" "+V W";
        Sha256rnds2     "sha256rnds2"     "NP 0F38 CB" "+V W xmm0";
        Sha1rnds4       "sha1rnds4"       "NP 0F3A CC" "+V W K8";
    }
}
