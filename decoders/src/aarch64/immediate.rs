//! Data processing with an immediate.

use super::operands::*;
use crate::table::forms;

forms! { immediate;
    [Base] {
        Adr     "adr"  "0 ii 10000 iiiiiiiiiiiiiiiiiii ddddd" [rd(X), NEAR];
        Adrp    "adrp" "1 ii 10000 iiiiiiiiiiiiiiiiiii ddddd" [rd(X), PAGES];
        AddImm  "add"  "F 00 100010 i iiiiiiiiiiii nnnnn ddddd" [ANY, RD_SP, RN_SP, ADDEND];
        AddsImm "adds" "F 01 100010 i iiiiiiiiiiii nnnnn ddddd" [ANY, RD, RN_SP, ADDEND];
        SubImm  "sub"  "F 10 100010 i iiiiiiiiiiii nnnnn ddddd" [ANY, RD_SP, RN_SP, ADDEND];
        SubsImm "subs" "F 11 100010 i iiiiiiiiiiii nnnnn ddddd" [ANY, RD, RN_SP, ADDEND];

        AndImmW  "and"  "0 00 100100 0 RRRRRR SSSSSS nnnnn ddddd" [MASK, RD_SP, RN, MASK_32];
        AndImmX  "and"  "1 00 100100 N RRRRRR SSSSSS nnnnn ddddd" [MASK, RD_SP, RN, MASK_64];
        OrrImmW  "orr"  "0 01 100100 0 RRRRRR SSSSSS nnnnn ddddd" [MASK, RD_SP, RN, MASK_32];
        OrrImmX  "orr"  "1 01 100100 N RRRRRR SSSSSS nnnnn ddddd" [MASK, RD_SP, RN, MASK_64];
        EorImmW  "eor"  "0 10 100100 0 RRRRRR SSSSSS nnnnn ddddd" [MASK, RD_SP, RN, MASK_32];
        EorImmX  "eor"  "1 10 100100 N RRRRRR SSSSSS nnnnn ddddd" [MASK, RD_SP, RN, MASK_64];
        AndsImmW "ands" "0 11 100100 0 RRRRRR SSSSSS nnnnn ddddd" [MASK, RD, RN, MASK_32];
        AndsImmX "ands" "1 11 100100 N RRRRRR SSSSSS nnnnn ddddd" [MASK, RD, RN, MASK_64];

        Movn "movn" "F 00 100101 HH iiiiiiiiiiiiiiii ddddd" [HALFWORD, RD, IMM, HALFWORD_SHIFT];
        Movz "movz" "F 10 100101 HH iiiiiiiiiiiiiiii ddddd" [HALFWORD, RD, IMM, HALFWORD_SHIFT];
        Movk "movk" "F 11 100101 HH iiiiiiiiiiiiiiii ddddd" [HALFWORD, rx(R), IMM, HALFWORD_SHIFT];
        Sbfm "sbfm" "F 00 100110 N RRRRRR SSSSSS nnnnn ddddd" [BITFIELD, RD, RN, IMMR, IMMS];
        Bfm  "bfm"  "F 01 100110 N RRRRRR SSSSSS nnnnn ddddd" [BITFIELD, rx(R), RN, IMMR, IMMS];
        Ubfm "ubfm" "F 10 100110 N RRRRRR SSSSSS nnnnn ddddd" [BITFIELD, RD, RN, IMMR, IMMS];
        Extr "extr" "F 00 100111 N 0 mmmmm SSSSSS nnnnn ddddd" [EXTRACT, RD, RN, RM, IMMS];
    }
}
