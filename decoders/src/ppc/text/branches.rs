//! The extended mnemonics of conditional branches: a condition, then where it goes, then a hint.

use super::{fixed, notations};
use crate::ppc::branch::{FAR, FAR_ABSOLUTE};
use crate::ppc::op::*;
use crate::text::{Alias, NUMBER, Notation, Print, lasting};
use crate::{FormId, Operand, Role};

/// The ending of the mnemonic, and the last operand.
#[rustfmt::skip]
const DESTINATIONS: [(&str, FormId, Option<&str>); 10] = [
    ("", Bc, Some("target")), ("l", Bcl, Some("target")), ("a", Bca, Some("target")), ("la", Bcla, Some("target")),
    ("lr", Bclr, None), ("lrl", Bclrl, None), ("ctr", Bcctr, None), ("ctrl", Bcctrl, None),
    ("tar", Bctar, None), ("tarl", Bctarl, None),
];

const IF_CLEAR: i64 = 4;
const IF_SET: i64 = 12;
const ALWAYS: i64 = 20;

/// The first eight are printed.
#[rustfmt::skip]
const CONDITIONS: [(&str, i64, usize); 12] = [
    ("lt", IF_SET, 0), ("gt", IF_SET, 1), ("eq", IF_SET, 2), ("so", IF_SET, 3),
    ("ge", IF_CLEAR, 0), ("le", IF_CLEAR, 1), ("ne", IF_CLEAR, 2), ("ns", IF_CLEAR, 3),
    ("un", IF_SET, 3), ("nl", IF_CLEAR, 0), ("ng", IF_CLEAR, 1), ("nu", IF_CLEAR, 3),
];

/// `BI` written as its field, where the mnemonic gives the bit.
struct InField<const BIT: i64>;

impl<const BIT: i64> InField<BIT> {
    const NOTATION: Notation = Notation {
        print: Print::With(|bit, out| notations::FIELD.print.append(bit / 4, out)),
        parse: |parser| (notations::FIELD.parse)(parser).map(|field| 4 * field + BIT),
        ..notations::FIELD
    };
    const OPERANDS: &[Operand] = &[Operand::new("BI", ' ', Role::Mode).written(&Self::NOTATION)];

    fn apply(alias: Alias) -> Alias {
        alias.using(Self::OPERANDS).preferred(|values| values[1] % 4 == BIT)
    }
}

/// `BO` written as a number, where the mnemonic has a hint.
struct Hinted<const IS_TAKEN: bool>;

impl<const IS_TAKEN: bool> Hinted<IS_TAKEN> {
    const NOTATION: Notation = Notation {
        parse: |parser| (NUMBER.parse)(parser).map(|options| Self::apply(options).unwrap_or(-1)),
        what_fits: |_| "a test of a bit or of the count, not of both, that has no other hint".into(),
        ..NUMBER
    };
    const OPERANDS: &[Operand] = &[Operand::new("BO", ' ', Role::Mode).written(&Self::NOTATION)];

    fn apply(options: i64) -> Option<i64> {
        let given = match options & ALWAYS {
            IF_CLEAR => 2,
            16 => 8,
            _ => return None,
        };
        let hint = given | i64::from(IS_TAKEN);
        [0, hint].contains(&(options & (given | 1))).then_some(options | hint)
    }
}

pub fn all() -> Vec<Alias> {
    let in_field = [InField::<0>::apply, InField::<1>::apply, InField::<2>::apply, InField::<3>::apply];
    let mut all = Vec::new();
    for (ending, form, target) in DESTINATIONS {
        for (hint, operands) in [('-', Hinted::<false>::OPERANDS), ('+', Hinted::<true>::OPERANDS)] {
            for last in if target.is_some() { &[", target"][..] } else { &["", ", BH"] } {
                all.push(Alias::read(lasting(format!("bc{ending}{hint} BO, BI{last}")), form).using(operands));
            }
        }
        // `bit` is the value of `BI`, or none if that is written.
        let mut add = |stem: &str, options: i64, bit: Option<usize>, is_printed: bool, adjust: fn(Alias) -> Alias| {
            let hints: &[_] = match options {
                IF_CLEAR | IF_SET => &[("", 0), ("-", 2), ("+", 3)],
                16 | 18 => &[("", 0), ("-", 8), ("+", 9)],
                _ => &[("", 0)],
            };
            for (hint, bits) in hints {
                let operands: Vec<_> = bit.is_none().then_some("BI").into_iter().chain(target).collect();
                let template = lasting(format!("b{stem}{ending}{hint} {}", operands.join(", ")).trim_end().to_owned());
                let values: Vec<_> =
                    [("BO", options | bits)].into_iter().chain(bit.map(|bit| ("BI", bit as i64))).collect();
                // LLVM has no extended mnemonics for `bctar`.
                let is_printed = is_printed && !ending.starts_with("tar");
                let alias = if is_printed { Alias::printed(template, form) } else { Alias::read(template, form) };
                let alone: &[_] = if ending.ends_with('a') { &[FAR_ABSOLUTE] } else { &[FAR] };
                let alias = if bit.is_some() && target.is_some() { alias.using(alone) } else { alias };
                all.push(adjust(alias.with(fixed(&values))));
            }
        };
        for (position, (stem, options, bit)) in CONDITIONS.into_iter().enumerate() {
            add(stem, options, Some(bit), position < 8, |alias| alias);
            add(stem, options, None, position < 8, in_field[bit]);
        }
        for (stem, options) in [("t", IF_SET), ("f", IF_CLEAR)] {
            add(stem, options, None, false, |alias| alias);
        }
        if target.is_none() {
            add("", ALWAYS, Some(0), true, |alias| alias);
        }
        if !ending.starts_with("ctr") {
            for (stem, options) in [("dnz", 16), ("dz", 18), ("dnzf", 0), ("dzf", 2), ("dnzt", 8), ("dzt", 10)] {
                add(stem, options, (options >= 16).then_some(0), true, |alias| alias);
            }
        }
    }
    all
}
