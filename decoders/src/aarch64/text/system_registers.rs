//! The system registers that programs use. A number is the fields `o0`, `op1`, `CRn`, `CRm` and `op2`.

use super::notations::control;
use crate::text::{Line, NUMBER, Notation, Print};

const fn number(op1: i64, crn: i64, crm: i64, op2: i64) -> i64 {
    1 << 14 | op1 << 11 | crn << 7 | crm << 3 | op2
}

pub const NZCV: i64 = number(3, 4, 2, 0);
pub const DIT: i64 = number(3, 4, 2, 5);
pub const FPCR: i64 = number(3, 4, 4, 0);
pub const FPSR: i64 = number(3, 4, 4, 1);
pub const TPIDR: i64 = number(3, 13, 0, 2);
pub const TPIDRRO: i64 = number(3, 13, 0, 3);
pub const CTR: i64 = number(3, 0, 0, 1);
pub const DCZID: i64 = number(3, 0, 0, 7);
pub const CNTFRQ: i64 = number(3, 14, 0, 0);
pub const CNTVCT: i64 = number(3, 14, 0, 2);

/// `sctlr_el1`, `elr_el1`, `vbar_el1` and `tpidr_el1`.
pub const PRIVILEGED: &[i64] = &[number(0, 1, 0, 0), number(0, 4, 0, 1), number(0, 12, 0, 0), number(0, 13, 0, 4)];

const WRITABLE: &[(&str, i64)] = &[
    ("NZCV", NZCV),
    ("FPCR", FPCR),
    ("FPSR", FPSR),
    ("TPIDR_EL0", TPIDR),
    ("TPIDRRO_EL0", TPIDRRO),
    ("CNTFRQ_EL0", CNTFRQ),
    ("DAIF", number(3, 4, 2, 1)),
    ("DIT", DIT),
    ("PMCCNTR_EL0", number(3, 9, 13, 0)),
    ("SCTLR_EL1", PRIVILEGED[0]),
    ("ELR_EL1", PRIVILEGED[1]),
    ("VBAR_EL1", PRIVILEGED[2]),
    ("TPIDR_EL1", PRIVILEGED[3]),
    ("SPSR_EL1", number(0, 4, 0, 0)),
    ("CPACR_EL1", number(0, 1, 0, 2)),
];

const READ_ONLY: &[(&str, i64)] = &[
    ("CTR_EL0", CTR),
    ("DCZID_EL0", DCZID),
    ("CNTPCT_EL0", number(3, 14, 0, 1)),
    ("CNTVCT_EL0", CNTVCT),
    ("CurrentEL", number(0, 4, 2, 2)),
    ("MIDR_EL1", number(0, 0, 0, 0)),
    ("MPIDR_EL1", number(0, 0, 0, 5)),
    ("REVIDR_EL1", number(0, 0, 0, 6)),
    ("ID_AA64PFR0_EL1", number(0, 0, 4, 0)),
    ("ID_AA64PFR1_EL1", number(0, 0, 4, 1)),
    ("ID_AA64ISAR0_EL1", number(0, 0, 6, 0)),
    ("ID_AA64ISAR1_EL1", number(0, 0, 6, 1)),
];

/// The register with this name or of the form `s3_3_c4_c2_0`, in any letter case.
pub fn named(name: &str) -> Option<i64> {
    if let Some(known) = WRITABLE.iter().chain(READ_ONLY).find(|known| known.0.eq_ignore_ascii_case(name)) {
        return Some(known.1);
    }
    let mut fields = name.strip_prefix(['s', 'S'])?.split('_');
    let digit = |field: &str| field.parse::<u8>().ok().map(i64::from);
    let mut next = |read: &dyn Fn(&str) -> Option<i64>, limit| read(fields.next()?).filter(|&field| field < limit);
    let o0 = next(&digit, 4)? - 2;
    let rest = number(next(&digit, 8)?, next(&control, 16)?, next(&control, 16)?, next(&digit, 8)?);
    (o0 >= 0 && fields.next().is_none()).then_some(rest - ((1 - o0) << 14))
}

fn print(register: i64, names: &[&[(&str, i64)]], out: &mut Line) {
    if let Some((name, _)) = names.iter().copied().flatten().find(|known| known.1 == register) {
        return out.push_str(name);
    }
    let fields = [("S", 2 + (register >> 14)), ("_", register >> 11 & 7), ("_C", register >> 7 & 15)];
    for (sign, field) in fields.into_iter().chain([("_C", register >> 3 & 15), ("_", register & 7)]) {
        out.push_str(sign);
        out.decimal(field);
    }
}

pub(crate) const READ: Notation = Notation {
    print: Print::With(|register, out| print(register, &[WRITABLE, READ_ONLY], out)),
    parse: |parser| parser.named("a system register", named),
    what_fits: |_| "a system register that programs use, or any in the form `s3_3_c4_c2_0`".into(),
    ..NUMBER
};
pub(crate) const WRITTEN: Notation =
    Notation { print: Print::With(|register, out| print(register, &[WRITABLE], out)), ..READ };
