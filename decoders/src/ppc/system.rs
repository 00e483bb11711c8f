//! Special registers, caches, barriers and the other facilities of Book II.

use super::operands::*;
use super::text::notations;
use crate::Operand;
use crate::table::forms;

const SPR: Operand = number("SPR").bits("4:0|9:5");
const TBR: Operand = SPR.usually(&[268, 269]);
const TH: Operand = optional(number("TH"));
const FLUSH: Operand = optional(number("L")).usually(&[0, 1, 3]);
const BARRIER: Operand = optional(number("L")).usually(&[0, 1]);
const ONE_IF_OMITTED: Operand = flag("S").written(&notations::ONE_IF_OMITTED);

forms! { system;
    [Base] {
        Mfxer    "mfxer"    "011111 ttttt 00001 00000 0101010011 -"  [RT] within Mfspr;
        Mflr     "mflr"     "011111 ttttt 01000 00000 0101010011 -"  [RT] within Mfspr;
        Mfctr    "mfctr"    "011111 ttttt 01001 00000 0101010011 -"  [RT] within Mfspr;
        Mtxer    "mtxer"    "011111 ttttt 00001 00000 0111010011 -"  [RS] within Mtspr implying NEW_XER;
        Mtlr     "mtlr"     "011111 ttttt 01000 00000 0111010011 -"  [RS] within Mtspr implying NEW_LR;
        Mtctr    "mtctr"    "011111 ttttt 01001 00000 0111010011 -"  [RS] within Mtspr implying NEW_CTR;
    }
    [VMX] {
        Mfvrsave "mfvrsave" "011111 ttttt 00000 01000 0101010011 -"  [RT] within Mfspr;
        Mtvrsave "mtvrsave" "011111 ttttt 00000 01000 0111010011 -"  [RS] within Mtspr;
    }
    [TAR] {
        Mftar    "mftar"    "011111 ttttt 01111 11001 0101010011 -"  [RT] within Mfspr;
        Mttar    "mttar"    "011111 ttttt 01111 11001 0111010011 -"  [RS] within Mtspr implying NEW_TAR;
    }
    [Base] {
        Mfspr    "mfspr"    "011111 ttttt iiiii iiiii 0101010011 -"  [RT, SPR];
        Mtspr    "mtspr"    "011111 ttttt iiiii iiiii 0111010011 -"  [SPR, RS];
        Mftb     "mftb"     "011111 ttttt iiiii iiiii 0101110011 -"  [RT, TBR];
        Dcbf     "dcbf"     "011111 --- ii aaaaa bbbbb 0001010110 -" [RA_INDEX, pointer(1), FLUSH];
        Dcbst    "dcbst"    "011111 ----- aaaaa bbbbb 0000110110 -"  [RA_INDEX, pointer(1)];
        Dcbt     "dcbt"     "011111 iiiii aaaaa bbbbb 0100010110 -"  [RA0, RB, TH];
        Dcbtst   "dcbtst"   "011111 iiiii aaaaa bbbbb 0011110110 -"  [RA0, RB, TH];
        Dcbz     "dcbz"     "011111 ----- aaaaa bbbbb 1111110110 -"  [RA_INDEX, pointer(128)];
        Icbi     "icbi"     "011111 ----- aaaaa bbbbb 1111010110 -"  [RA_INDEX, pointer(1)];
        Icbt     "icbt"     "011111 - iiii aaaaa bbbbb 0000010110 -" [number("CT"), RA0, RB];
        Eieio    "eieio"    "011111 ----- ----- ----- 1101010110 -"  [];
        Isync    "isync"    "010011 ----- ----- ----- 0010010110 -"  [];
        Sync     "sync"     "011111 --- ii ----- ----- 1001010110 -" [BARRIER];
    }
    [EBB] {
        Clrbhrb  "clrbhrb"  "011111 ----- ----- ----- 0110101110 -"  [];
        Mfbhrbe  "mfbhrbe"  "011111 ttttt iiiii iiiii 0100101110 -"  [RT, number("BHRBE")];
        Rfebb    "rfebb"    "010011 ----- ----- ---- l 0010010010 -" [ONE_IF_OMITTED];
    }
    [Base3] {
        Copy     "copy"     "011111 ---- 1 aaaaa bbbbb 1100000110 -" [RA_INDEX, aligned(128)];
        Cpabort  "cpabort"  "011111 ----- ----- ----- 1101000110 -"  [];
        Paste    "paste."   "011111 ---- 1 aaaaa bbbbb 1110000110 1" [RA_INDEX, aligned(128)];
        Darn     "darn"     "011111 ttttt --- ii ----- 1011110011 -" [RT, number("L")];
        Wait     "wait"     "011111 --- ii ----- ----- 0000011110 -" [optional(number("WC"))];
    }
}
