//! Zicsr: control and status registers.

use super::operands::*;
use crate::table::forms;

forms! { csr;
    [Zicsr] {
        Csrrw  "csrrw"  "rrrrrrrrrrrr aaaaa 001 ddddd 1110011" [RD, CSR, RS1];
        Csrrs  "csrrs"  "rrrrrrrrrrrr aaaaa 010 ddddd 1110011" [RD, CSR, RS1];
        Csrrc  "csrrc"  "rrrrrrrrrrrr aaaaa 011 ddddd 1110011" [RD, CSR, RS1];
        Csrrwi "csrrwi" "rrrrrrrrrrrr iiiii 101 ddddd 1110011" [RD, CSR, UIMM];
        Csrrsi "csrrsi" "rrrrrrrrrrrr iiiii 110 ddddd 1110011" [RD, CSR, UIMM];
        Csrrci "csrrci" "rrrrrrrrrrrr iiiii 111 ddddd 1110011" [RD, CSR, UIMM];
    }
}
