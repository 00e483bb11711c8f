//! Branches, and the calls to the kernel.

use super::operands::*;
use super::text::notations;
use crate::table::forms;
use crate::{Operand, Role};

const NEAR: Operand = Operand::new("target", 'i', Role::Target).signed().written(&notations::TARGET);
pub(super) const FAR: Operand = NEAR.bits("25:2").written(&notations::LEADING_TARGET);
const BD: Operand = NEAR.bits("15:2");
const ABSOLUTE: Operand = number("target").signed();
pub(super) const FAR_ABSOLUTE: Operand = ABSOLUTE.bits("25:2").written(&notations::LEADING_ADDRESS);
const BD_ABSOLUTE: Operand = ABSOLUTE.bits("15:2");

const OPTIONS: Operand = Operand::new("BO", 'g', Role::Mode);
/// The other values have a bit set that must be clear, or a hint that is reserved.
const BO: Operand = OPTIONS.usually(&[0, 2, 4, 6, 7, 8, 10, 12, 14, 15, 16, 18, 20, 24, 25, 26, 27]);
const BO_WITHOUT_COUNT: Operand = OPTIONS.usually(&[4, 6, 7, 12, 14, 15, 20]);
const BI: Operand = Operand::new("BI", 'f', Role::Mode).written(&notations::BIT);
const BH: Operand = optional(Operand::new("BH", 'h', Role::Mode)).usually(&[0, 0, 3]);
const LEV: Operand = number("LEV").usually(&[0]);

forms! { branch;
    [Base] {
        B      "b"      "010010 iiiiiiiiiiiiiiiiiiiiiiii 0 0"     [FAR];
        Bl     "bl"     "010010 iiiiiiiiiiiiiiiiiiiiiiii 0 1"     [FAR] implying NEW_LR;
        Ba     "ba"     "010010 iiiiiiiiiiiiiiiiiiiiiiii 1 0"     [FAR_ABSOLUTE];
        Bla    "bla"    "010010 iiiiiiiiiiiiiiiiiiiiiiii 1 1"     [FAR_ABSOLUTE] implying NEW_LR;
        Bc     "bc"     "010000 ggggg fffff iiiiiiiiiiiiii 0 0"   [BO, BI, BD] implying NEW_CTR;
        Bcl    "bcl"    "010000 ggggg fffff iiiiiiiiiiiiii 0 1"   [BO, BI, BD] implying NEW_LR_AND_CTR;
        Bca    "bca"    "010000 ggggg fffff iiiiiiiiiiiiii 1 0"   [BO, BI, BD_ABSOLUTE] implying NEW_CTR;
        Bcla   "bcla"   "010000 ggggg fffff iiiiiiiiiiiiii 1 1"   [BO, BI, BD_ABSOLUTE] implying NEW_LR_AND_CTR;
        Bclr   "bclr"   "010011 ggggg fffff --- hh 0000010000 0"  [BO, BI, TO_LR, NO_OFFSET, BH] implying NEW_CTR;
        Bclrl  "bclrl"  "010011 ggggg fffff --- hh 0000010000 1"  [BO, BI, TO_LR, NO_OFFSET, BH] implying NEW_LR_AND_CTR;
        Bcctr  "bcctr"  "010011 ggggg fffff --- hh 1000010000 0"  [BO_WITHOUT_COUNT, BI, TO_CTR, NO_OFFSET, BH];
        Bcctrl "bcctrl" "010011 ggggg fffff --- hh 1000010000 1"  [BO_WITHOUT_COUNT, BI, TO_CTR, NO_OFFSET, BH] implying NEW_LR;
        Sc     "sc"     "010001 ----- ----- ---- iiiiiii --- 1 -" [optional(LEV)];
    }
    [TAR] {
        Bctar  "bctar"  "010011 ggggg fffff --- hh 1000110000 0"  [BO, BI, TO_TAR, NO_OFFSET, BH] implying NEW_CTR;
        Bctarl "bctarl" "010011 ggggg fffff --- hh 1000110000 1"  [BO, BI, TO_TAR, NO_OFFSET, BH] implying NEW_LR_AND_CTR;
    }
    [Base3] {
        Scv    "scv"    "010001 ----- ----- ---- iiiiiii --- 0 1" [LEV];
    }
}
