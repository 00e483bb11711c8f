//! M: multiplication and division.

use super::operands::*;
use crate::table::forms;

forms! { multiply;
    [M] {
        Mul    "mul"    "0000001 bbbbb aaaaa 000 ddddd 0110011" [RD, RS1, RS2];
        Mulh   "mulh"   "0000001 bbbbb aaaaa 001 ddddd 0110011" [RD, RS1, RS2];
        Mulhsu "mulhsu" "0000001 bbbbb aaaaa 010 ddddd 0110011" [RD, RS1, RS2];
        Mulhu  "mulhu"  "0000001 bbbbb aaaaa 011 ddddd 0110011" [RD, RS1, RS2];
        Div    "div"    "0000001 bbbbb aaaaa 100 ddddd 0110011" [RD, RS1, RS2];
        Divu   "divu"   "0000001 bbbbb aaaaa 101 ddddd 0110011" [RD, RS1, RS2];
        Rem    "rem"    "0000001 bbbbb aaaaa 110 ddddd 0110011" [RD, RS1, RS2];
        Remu   "remu"   "0000001 bbbbb aaaaa 111 ddddd 0110011" [RD, RS1, RS2];
        Mulw   "mulw"   "0000001 bbbbb aaaaa 000 ddddd 0111011" [RD, RS1, RS2];
        Divw   "divw"   "0000001 bbbbb aaaaa 100 ddddd 0111011" [RD, RS1, RS2];
        Divuw  "divuw"  "0000001 bbbbb aaaaa 101 ddddd 0111011" [RD, RS1, RS2];
        Remw   "remw"   "0000001 bbbbb aaaaa 110 ddddd 0111011" [RD, RS1, RS2];
        Remuw  "remuw"  "0000001 bbbbb aaaaa 111 ddddd 0111011" [RD, RS1, RS2];
    }
}
