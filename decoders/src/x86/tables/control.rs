//! Branches, flags, traps, hints and the machine's own state.

super::rows! { control;
    [Legacy "BASE"] {
        Jmp          "jmp"             "EB 64"          "J8";
                     "jmp"             "E9 64"          "J32";
        JmpIndirect  "jmp"             "FF /4 64"       "*E";
        Jcc          "j*"              "70 64 cc"       "J8";
                     "j*"              "0F 80 64 cc"    "J32";
        Call         "call"            "E8 64"          "J32; rsp";
        CallIndirect "call"            "FF /2 64"       "*E; rsp";
        Ret          "ret"             "C3 64"          "; rsp";
                     "ret"             "C2 64"          "K16; rsp";
        Loopne       "loopne"          "E0 counted"     "J8; +rcx";
        Loope        "loope"           "E1 counted"     "J8; +rcx";
        Loop         "loop"            "E2 counted"     "J8; +rcx";
        Jrcxz        "jrcxz/jecxz"     "E3 counted"     "J8; rcx";

        Cmc          "cmc"             "F5"             "";
        Clc          "clc"             "F8"             "";
        Stc          "stc"             "F9"             "";
        Cld          "cld"             "FC"             "";
        Std          "std"             "FD"             "";
        Sahf         "sahf"            "9E b"           "; rax";
        Lahf         "lahf"            "9F b"           "; =rax";

        Syscall      "syscall"         "0F 05"          "";
        Int3         "int3"            "CC"             "";
        Int          "int"             "CD"             "K8";
        Hlt          "hlt"             "F4"             "";
        Ud2          "ud2"             "0F 0B"          "";
                     "ud1"             "0F B9 wdq"      "~G ~E";
        Cpuid        "cpuid"           "0F A2"          "; +rax +rcx =rdx =rbx";
        Rdtsc        "rdtsc"           "0F 31"          "; =rax =rdx";

        Nop          "nop"             "90"             "";
                     "nop"             "0F 1F wdq"      "~E";
        // Kept for hints, and the same as `nop` until one is defined.
                     "nop"             "0F 18 /4+ wdq"   "~E";
                     "nop"             "0F 19 /4+ wdq"   "~E";
                     "nop"             "0F 1A /4+ wdq"   "~E";
                     "nop"             "0F 1B /4+ wdq"   "~E";
                     "nop"             "0F 1C /4+ wdq"   "~E";
                     "nop"             "0F 1D /4+ wdq"   "~E";
                     "nop"             "0F 1E /4+ wdq"   "~E";
                     "pause"           "F3 90"          "";
                     "endbr64"         "F3 0F 1E FA"    "";
                     "endbr32"         "F3 0F 1E FB"    "";
                     "prefetchnta"     "0F 18 /0"       "~M8";
                     "prefetcht0"      "0F 18 /1"       "~M8";
                     "prefetcht1"      "0F 18 /2"       "~M8";
                     "prefetcht2"      "0F 18 /3"       "~M8";

        Fence        "lfence"          "NP 0F AE E8+"   "";
                     "mfence"          "NP 0F AE F0+"   "";
                     "sfence"          "NP 0F AE F8+"   "";
        Clflush      "clflush"         "NP 0F AE /7"    "M8";
    }
    [Legacy "PREFETCHW"] {
        (Nop)        "prefetch"        "0F 0D"          "~M8";
                     "prefetchw"       "0F 0D /1"       "~M8";
                     "prefetchwt1"     "0F 0D /2"       "~M8";
    }
    [Legacy "RDTSCP"] {
        Rdtscp       "rdtscp"          "0F 01 F9"       "; =rax =rdx =rcx";
    }
    [Legacy "FSGSBASE"] {
        Rdfsbase     "rdfsbase"        "F3 0F AE /0 dq" "=R";
        Rdgsbase     "rdgsbase"        "F3 0F AE /1 dq" "=R";
        Wrfsbase     "wrfsbase"        "F3 0F AE /2 dq" "R; =fs";
        Wrgsbase     "wrgsbase"        "F3 0F AE /3 dq" "R; =gs";
    }
    [Legacy "FXSR"] {
        Fxsave       "fxsave/fxsave64" "NP 0F AE /0 dq" "=M4096!; x87 ymm mxcsr";
        Fxrstor      "fxrstor/fxrstor64" "NP 0F AE /1 dq" "M4096!; =x87 +ymm =mxcsr";
    }
    [Legacy "XSAVE"] {
        Xgetbv       "xgetbv"          "NP 0F 01 D0"    "; rcx =rax =rdx";
        Xsave        "xsave/xsave64"   "NP 0F AE /4 dq" "+M6656!; rax rdx x87 ymm mxcsr";
        Xrstor       "xrstor/xrstor64" "NP 0F AE /5 dq" "M6656!; rax rdx +x87 +ymm +mxcsr";
    }
}
