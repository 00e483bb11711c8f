//! What each form is called in each syntax, and the other names that assemblers know it by.

use std::borrow::Cow;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::INTEL;
use super::names::{FULL_PREDICATES, PREDICATES};
use crate::x86::detail::Place;
use crate::x86::{Detail, Kind, X86_64, op};
use crate::{Encoding, Form};

/// A mnemonic of AT&T's syntax.
pub struct AttName {
    pub stem: Cow<'static, str>,
    pub suffix: &'static str,
    /// Whether the suffix is printed. It is always read.
    pub shown: bool,
}

fn letter(bits: u16) -> &'static str {
    match bits {
        8 => "b",
        16 => "w",
        32 => "l",
        _ => "q",
    }
}

pub fn att_name(form: &Form) -> AttName {
    let (detail, name) = (Detail::of(form), form.mnemonic);
    let (args, size) = (detail.args(), detail.size);
    let memory = args.iter().find(|arg| arg.kind == Kind::Memory);
    let named = |stem: &'static str, suffix, shown| AttName { stem: stem.into(), suffix, shown };
    let by_size = |names: [&'static str; 3]| named(names[usize::from(size / 32)], "", false);
    match detail.operation {
        op::Cbw => by_size(["cbtw", "cwtl", "cltq"]),
        op::Cwd => by_size(["cwtd", "cltd", "cqto"]),
        op::Movzx | op::Movsx if args[1].bits < size.max(32) => {
            AttName { stem: [&name[..4], letter(args[1].bits)].concat().into(), suffix: letter(size), shown: true }
        }
        op::Movs | op::Cmps | op::Stos | op::Lods | op::Scas => named(&name[..4], letter(size), true),
        op::Pushf | op::Popf => named(name.trim_end_matches('q'), letter(size), true),
        op::Crc32 => named(name, letter(args[1].bits), true),
        op::Enter | op::Leave => named(name, letter(size), size == 16),
        op::Jmp | op::Setcc | op::Cvtss2si | op::Cvtsd2si | op::Cvttss2si | op::Cvttsd2si => {
            named(name, letter(size), false)
        }
        op::Cvtsi2ss | op::Cvtsi2sd => named(name, letter(size), memory.is_some()),
        op::Cvtpd2ps | op::Cvtpd2dq | op::Cvttpd2dq if detail.scheme.is_vex() => {
            named(name, if size == 256 { "y" } else { "x" }, memory.is_some())
        }
        op::Fldenv | op::Fnstenv | op::Frstor | op::Fnsave => {
            named(name, if size == 16 { "s" } else { "l" }, size == 16)
        }
        op::Fldcw | op::Fnstcw | op::Fnstsw => named(name, "w", false),
        op::Fbld | op::Fbstp | op::Movzx | op::Movsx => named(name, "", false),
        // Where st(i) is the destination, AT&T's assembler had these two the wrong way round, and all have kept that.
        op::Fsub | op::Fdiv | op::Fsubr | op::Fdivr if args[0].kind == Kind::Stack && args[0].place == Place::Rm => {
            let stem = if name.contains('r') { name.replace('r', "") } else { [&name[..4], "r", &name[4..]].concat() };
            AttName { stem: stem.into(), suffix: "", shown: false }
        }
        _ if form.extensions.contains(&"X87") => match memory.map(|arg| (arg.float_bits, arg.bits)) {
            None => named(name, "", false),
            Some((32, _) | (0, 16)) => named(name, "s", true),
            Some((64, _) | (0, 32)) => named(name, "l", true),
            Some((float_bits, _)) => named(name, if float_bits == 0 { "ll" } else { "t" }, true),
        },
        op::Jcc | op::Xlat | op::Cmpxchg8b | op::Cmpxchg16b | op::Lahf | op::Sahf => named(name, "", false),
        op::Fxsave | op::Fxrstor | op::Xsave | op::Xrstor => named(name, "", false),
        _ if size > 64 || detail.opcode.counted || args.iter().any(|arg| matches!(arg.kind, Kind::Mm | Kind::Xmm)) => {
            named(name, "", false)
        }
        op::Emms => named(name, "", false),
        _ => named(name, letter(size), true),
    }
}

/// A way to name a form.
#[derive(Clone, Copy)]
pub struct Spelling {
    pub form: &'static Form,
    /// A last operand that the name stands for.
    pub immediate: Option<u8>,
    /// It stands for `wait` and then this form.
    pub waits: bool,
}

type Table = FxHashMap<Cow<'static, str>, Vec<Spelling>>;

/// A mnemonic or a stem, and another that means it too.
#[rustfmt::skip]
const ALIASES: &[(&str, &str)] = &[
    ("shl", "sal"), ("movabs", "mov"), ("movsxd", "movsx"), ("xlatb", "xlat"), ("wait", "fwait"), ("ud2", "ud2a"),
    ("ud1", "ud2b"), ("loope", "loopz"), ("loopne", "loopnz"), ("fcomip", "fcompi"), ("fucomip", "fucompi"),
    ("ret", "retn"), ("pushfq", "pushf"), ("popfq", "popf"),
    ("fcmovb", "fcmovnae"), ("fcmovbe", "fcmovna"), ("fcmovnb", "fcmovae"), ("fcmovnbe", "fcmova"),
    ("fxsave64", "fxsaveq"), ("fxrstor64", "fxrstorq"), ("xsave64", "xsaveq"), ("xrstor64", "xrstorq"),
];

/// The other names of each condition.
#[rustfmt::skip]
const CONDITIONS: [&[&str]; 16] = [
    &[], &[], &["c", "nae"], &["nb", "nc"], &["z"], &["nz"], &["na"], &["nbe"], &[], &[], &["pe"], &["po"], &["nge"],
    &["nl"], &["ng"], &["nle"],
];

/// Calls `add` with each name of `form` that is made from `stem`, before any suffix.
fn stems(form: &'static Form, stem: Cow<'static, str>, mut add: impl FnMut(Cow<'static, str>, Spelling)) {
    let (detail, plain) = (Detail::of(form), Spelling { form, immediate: None, waits: false });
    ALIASES.iter().filter(|(name, _)| *name == stem).for_each(|(_, alias)| add((*alias).into(), plain));
    match detail.operation {
        op::Jcc | op::Setcc | op::Cmovcc => {
            let start = &stem[..stem.len() - crate::x86::opcode::CONDITIONS[usize::from(detail.variant)].len()];
            CONDITIONS[usize::from(detail.variant)].iter().for_each(|end| add([start, end].concat().into(), plain));
        }
        op::Cmpps | op::Cmppd | op::Cmpss | op::Cmpsd => {
            let (start, end) = stem.split_at(stem.len() - 2);
            let count = if detail.scheme.is_vex() { usize::MAX } else { 8 };
            for (number, predicate) in (0..).zip(PREDICATES).chain((0..).zip(FULL_PREDICATES)).take(count) {
                add([start, predicate, end].concat().into(), Spelling { immediate: Some(number), ..plain });
            }
        }
        op::Pclmulqdq => {
            for (halves, number) in [("lqlq", 0), ("hqlq", 1), ("lqhq", 16), ("hqhq", 17)] {
                add(
                    stem.replace("qdq", &[halves, "dq"].concat()).into(),
                    Spelling { immediate: Some(number), ..plain },
                );
            }
        }
        op::Movs | op::Cmps | op::Stos | op::Lods | op::Scas => add(form.mnemonic[..4].into(), plain),
        op::Movd if detail.args().iter().all(|arg| arg.kind != Kind::Memory) => {
            add(stem.replace('q', "d").into(), plain)
        }
        op::Pushf | op::Popf if detail.size == 16 => add([&stem, "w"].concat().into(), plain),
        op::Fnclex | op::Fninit | op::Fnstcw | op::Fnstsw | op::Fnstenv | op::Fnsave => {
            add(stem.replacen('n', "", 1).into(), Spelling { waits: true, ..plain });
        }
        _ => {}
    }
    add(stem, plain);
}

fn table(is_intel: bool) -> Table {
    let mut table = Table::default();
    for form in X86_64::forms() {
        let mut add = |name, spelling: Spelling| {
            let spellings = table.entry(name).or_default();
            if spellings.last().is_none_or(|last| last.form.id != form.id) {
                spellings.push(spelling);
            }
        };
        stems(form, form.mnemonic.into(), |name, spelling| {
            // The manual's name means another instruction in AT&T's syntax only for these.
            if is_intel || !matches!(Detail::of(form).operation, op::Fsub | op::Fdiv | op::Fsubr | op::Fdivr) {
                add(name, spelling);
            }
        });
        if !is_intel {
            let AttName { stem, suffix, .. } = att_name(form);
            let source =
                matches!(Detail::of(form).operation, op::Movzx | op::Movsx).then(|| Detail::of(form).args()[1].bits);
            source.inspect(|&bits| add([&form.mnemonic[..5], letter(bits)].concat().into(), plain(form)));
            // LLVM prints it so at every width.
            if source == Some(32) {
                add("movslq".into(), plain(form));
            }
            stems(form, stem, |name, spelling| {
                add([&name, suffix].concat().into(), spelling);
                if suffix == "ll" {
                    add([&name, "q"].concat().into(), spelling);
                }
                add(name, spelling);
            });
        }
    }
    table
}

fn plain(form: &'static Form) -> Spelling {
    Spelling { form, immediate: None, waits: false }
}

static INTEL_TABLE: LazyLock<Table> = LazyLock::new(|| table(true));
static ATT_TABLE: LazyLock<Table> = LazyLock::new(|| table(false));

pub fn spellings(name: &str, syntax: usize) -> Option<&'static [Spelling]> {
    (if syntax == INTEL { &INTEL_TABLE } else { &ATT_TABLE }).get(name).map(Vec::as_slice)
}

pub fn all<'a>() -> impl Iterator<Item = &'a str> {
    INTEL_TABLE.keys().map(|name| &**name)
}

/// A row's own name stands for its forms alone.
pub fn forms_named(name: &str) -> Vec<&'static Form> {
    let spellings = spellings(name, INTEL).or_else(|| spellings(name, super::ATT)).unwrap_or_default();
    let (own, others): (Vec<_>, _) = spellings.iter().map(|one| one.form).partition(|form| form.mnemonic == name);
    if own.is_empty() { others } else { own }
}

/// The form of a branch that reaches furthest.
pub fn longest_branch(form: &'static Form) -> &'static Form {
    let forms = spellings(form.mnemonic, INTEL).unwrap_or_default().iter().map(|spelling| spelling.form);
    forms.into_iter().find(|form| Detail::of(form).signature.tail == 4).unwrap_or(form)
}
