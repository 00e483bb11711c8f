//! Moves, exchanges, the stack and strings.

super::rows! { transfer;
    [Legacy "BASE"] {
        Mov        "mov"           "88 bwdq release"    "=E G";
                   "mov"           "8A bwdq"            "=G E";
                   "mov"           "B0 bwd"             "=Z I";
                   "mov"           "C6 /0 bwdq release" "=E I";
                   "movabs"        "B8 q"               "=Z I64";
                   "movabs"        "A0 bwdq"            "=A O";
                   "movabs"        "A2 bwdq"            "=O A";
        Movzx      "movzx"         "0F B6 wdq"          "=G E8";
                   "movzx"         "0F B7 wdq"          "=G E16";
        Movsx      "movsx"         "0F BE wdq"          "=G E8";
                   "movsx"         "0F BF wdq"          "=G E16";
                   "movsxd"        "63 wdq"             "=G E32";
        Lea        "lea"           "8D wdq"             "=G ~M0";
        Cmovcc     "cmov*"         "0F 40 wdq cc"       "+G E";
        Setcc      "set*"          "0F 90 b cc"         "=E";
        Bswap      "bswap"         "0F C8 wdq"          "+Z";
        Cbw        "cbw/cwde/cdqe" "98 wdq"             "; +rax";
        Cwd        "cwd/cdq/cqo"   "99 wdq"             "; rax =rdx";
        Xlat       "xlatb"         "D7 b"               "[rbx]; +rax";

        Xchg       "xchg"          "90 wdq"             "+A +z";
                   "xchg"          "86 bwdq locked"     "+E +G";
        Xadd       "xadd"          "0F C0 bwdq lock"    "+E +G";
        Cmpxchg    "cmpxchg"       "0F B0 bwdq lock"    "+E G; +rax";
        Cmpxchg8b  "cmpxchg8b"     "0F C7 /1 d lock"    "+M64; +rax +rdx rbx rcx";

        Push       "push"          "50 stack"           "Z; rsp";
                   "push"          "FF /6 stack"        "E; rsp";
                   "push"          "6A stack"           "I8; rsp";
                   "push"          "68 stack"           "I; rsp";
        Pop        "pop"           "58 stack"           "=Z; rsp";
                   "pop"           "8F /0 stack"        "=E; rsp";
        Pushf      "pushf/pushfq"  "9C stack"           "; rsp";
        Popf       "popf/popfq"    "9D stack"           "; rsp";
        Enter      "enter"         "C8 stack"           "K16 K8; rsp frame";
        Leave      "leave"         "C9 stack"           "; frame =rsp";

        Movs       "movsb/movsw/movsd/movsq" "A4 bwdq rep"        "=Y X; +rcx";
        Cmps       "cmpsb/cmpsw/cmpsd/cmpsq" "A6 bwdq rep"        "X Y; +rcx";
        Stos       "stosb/stosw/stosd/stosq" "AA bwdq rep"        "=Y A; +rcx";
        Lods       "lodsb/lodsw/lodsd/lodsq" "AC bwdq rep"        "=A X; +rcx";
        Scas       "scasb/scasw/scasd/scasq" "AE bwdq rep"        "A Y; +rcx";
    }
    [Legacy "CX16"] {
        Cmpxchg16b "cmpxchg16b"    "0F C7 /1 q lock"    "+M128!; +rax +rdx rbx rcx";
    }
    [Legacy "MOVBE"] {
        Movbe      "movbe"         "NP 0F38 F0 wdq"     "=G M";
                   "movbe"         "NP 0F38 F1 wdq"     "=M G";
    }
}
