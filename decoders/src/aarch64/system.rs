//! Exceptions, hints, barriers, caches and system registers.

use super::operands::*;
use super::system_registers::{DIT, FPCR, FPSR, NZCV, TPIDR};
use crate::table::forms;

forms! { system;
    [DPB] {
        DcCvap "dc" "1101010100 0 01 011 0111 1100 001 ttttt" [CACHE, BLOCK] within Sys;
    }
    [DIT] {
        MrsDit    "mrs" "1101010100 1 11 011 0100 0010 101 ttttt" [loaded(X), system(DIT)] within Mrs;
        MsrDit    "msr" "1101010100 0 11 011 0100 0010 101 ttttt" [system(DIT), rt(X)] within Msr;
        MsrDitImm "msr" "1101010100 0 00 011 0100 iiii 010 11111" [system(DIT), IMM];
    }
    [Base] {
        // Exceptions
        Svc "svc" "11010100 000 iiiiiiiiiiiiiiii 000 01" [COMMENT];
        Brk "brk" "11010100 001 iiiiiiiiiiiiiiii 000 00" [COMMENT];
        Hlt "hlt" "11010100 010 iiiiiiiiiiiiiiii 000 00" [COMMENT];
        Udf "udf" "00000000 00000000 iiiiiiiiiiiiiiii" [IMM];

        // Hints and barriers
        Nop   "nop"   "1101010100 0 00 011 0010 0000 000 11111" [] within Hint;
        Yield "yield" "1101010100 0 00 011 0010 0000 001 11111" [] within Hint;
        Wfe   "wfe"   "1101010100 0 00 011 0010 0000 010 11111" [] within Hint;
        Wfi   "wfi"   "1101010100 0 00 011 0010 0000 011 11111" [] within Hint;
        Sev   "sev"   "1101010100 0 00 011 0010 0000 100 11111" [] within Hint;
        Sevl  "sevl"  "1101010100 0 00 011 0010 0000 101 11111" [] within Hint;
        Esb   "esb"   "1101010100 0 00 011 0010 0010 000 11111" [] within Hint;
        Csdb  "csdb"  "1101010100 0 00 011 0010 0010 100 11111" [] within Hint;
        Hint  "hint"  "1101010100 0 00 011 0010 iiii iii 11111" [HINT];
        Ssbb  "ssbb"  "1101010100 0 00 011 0011 0000 100 11111" [] within Dsb;
        Pssbb "pssbb" "1101010100 0 00 011 0011 0100 100 11111" [] within Dsb;
        Clrex "clrex" "1101010100 0 00 011 0011 iiii 010 11111" [OPTION];
        Dsb   "dsb"   "1101010100 0 00 011 0011 iiii 100 11111" [DOMAIN];
        Dmb   "dmb"   "1101010100 0 00 011 0011 iiii 101 11111" [DOMAIN];
        Isb   "isb"   "1101010100 0 00 011 0011 iiii 110 11111" [OPTION];

        // Caches
        DcZva   "dc" "1101010100 0 01 011 0111 0100 001 ttttt" [CACHE, BLOCK] within Sys;
        IcIvau  "ic" "1101010100 0 01 011 0111 0101 001 ttttt" [CACHE, BLOCK] within Sys;
        DcCvac  "dc" "1101010100 0 01 011 0111 1010 001 ttttt" [CACHE, BLOCK] within Sys;
        DcCvau  "dc" "1101010100 0 01 011 0111 1011 001 ttttt" [CACHE, BLOCK] within Sys;
        DcCivac "dc" "1101010100 0 01 011 0111 1110 001 ttttt" [CACHE, BLOCK] within Sys;

        // System registers
        MrsNzcv  "mrs" "1101010100 1 11 011 0100 0010 000 ttttt" [loaded(X), system(NZCV)] within Mrs;
        MsrNzcv  "msr" "1101010100 0 11 011 0100 0010 000 ttttt" [system(NZCV), rt(X)] within Msr;
        MrsFpcr  "mrs" "1101010100 1 11 011 0100 0100 000 ttttt" [loaded(X), system(FPCR)] within Mrs;
        MsrFpcr  "msr" "1101010100 0 11 011 0100 0100 000 ttttt" [system(FPCR), rt(X)] within Msr;
        MrsFpsr  "mrs" "1101010100 1 11 011 0100 0100 001 ttttt" [loaded(X), system(FPSR)] within Mrs;
        MsrFpsr  "msr" "1101010100 0 11 011 0100 0100 001 ttttt" [system(FPSR), rt(X)] within Msr;
        MrsTpidr "mrs" "1101010100 1 11 011 1101 0000 010 ttttt" [loaded(X), system(TPIDR)] within Mrs;
        MsrTpidr "msr" "1101010100 0 11 011 1101 0000 010 ttttt" [system(TPIDR), rt(X)] within Msr;

        // The rest are for a kernel, or describe the machine.
        Mrs  "mrs"  "1101010100 1 1r rrr rrrr rrrr rrr ttttt" [loaded(X), SYSTEM_SOURCE];
        Msr  "msr"  "1101010100 0 1r rrr rrrr rrrr rrr ttttt" [SYSTEM_DESTINATION, rt(X)];
        Sys  "sys"  "1101010100 0 01 ooo nnnn mmmm ppp ttttt" [OP1, CRN, CRM, OP2, OPTIONAL_RT];
        Sysl "sysl" "1101010100 1 01 ooo nnnn mmmm ppp ttttt" [loaded(X), OP1, CRN, CRM, OP2];
    }
}
