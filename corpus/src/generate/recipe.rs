//! What programs are made of.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use decoders::table::MAX_OPERANDS;
use decoders::{Access, Data, Form, FormId, Operand, Role};

use super::{FlagUse, Quirks, RegisterSet, Residue, Steering};

/// The most instructions in a program.
pub const MAX_LENGTH: usize = 16_384;

/// Whether the instruction in these bytes should be left out.
pub type Shuns = Arc<dyn Fn(&[u8]) -> bool + Send + Sync>;

#[derive(Clone)]
pub struct Recipe {
    /// The plain rows, then those that always trap, then the two that count a loop down.
    pub(super) rows: Vec<Row>,
    pub(super) plain: usize,
    /// For each form of the ISA, its position among the plain rows.
    positions: Vec<Option<u16>>,
    pub(super) traps: Range<usize>,
    pub(super) length: RangeInclusive<usize>,
    /// Whether loops and reserved encodings may be added to the rows.
    pub(super) extras: bool,
    /// Whether no program may have the bytes of a system call, not even in an immediate.
    pub(super) avoids_kernel: bool,
    /// The words that the oracle lacks, and no address may depend on.
    pub(super) absent: RegisterSet,
    pub(super) shuns: Option<Shuns>,
}

/// A form, with what the builder would otherwise look up for every instruction.
#[derive(Clone)]
pub(super) struct Row {
    pub form: &'static Form,
    pub quirks: Quirks,
    pub flags: FlagUse,
    pub residues: [Residue; MAX_OPERANDS],
    /// The positions among its operands of the register that it accesses or jumps through, of the offset from that,
    /// and of a direct jump's target or a literal.
    pub base: Option<usize>,
    pub offset: Option<usize>,
    pub target: Option<usize>,
    pub literal: Option<usize>,
    /// The registers that each operand can name.
    pub registers: [Choice; MAX_OPERANDS],
    /// The registers that it accesses memory through whatever its operands are, and those of them that it moves.
    pub implied_pointers: RegisterSet,
    moved_pointers: RegisterSet,
    /// The others that it writes whatever its operands are.
    pub clobbers: RegisterSet,
    /// The size of its largest access, and of that through its implied pointers.
    pub bytes: u64,
    pub implied_bytes: u64,
    pub uses_floats: bool,
    pub reserves: bool,
    /// The rows of its extension.
    pub extension: Range<usize>,
    /// The rows of the load-reserved and store-conditional that it is one of.
    pub pair: Option<(usize, usize)>,
}

/// Registers that are evenly spaced, with perhaps a few missing.
#[derive(Clone, Copy, Default)]
pub(super) struct Choice {
    pub set: RegisterSet,
    first: u8,
    stride: u8,
    count: u8,
}

impl Choice {
    pub fn new(set: RegisterSet) -> Self {
        let Some(last) = set.checked_ilog2() else { return Self::default() };
        let first = set.trailing_zeros();
        let stride = (set >> first >> 1).trailing_zeros() % RegisterSet::BITS + 1;
        Self { set, first: first as u8, stride: stride as u8, count: ((last - first) / stride + 1) as u8 }
    }

    /// Most likely one of them.
    #[inline]
    pub fn any(&self, draw: u64) -> u8 {
        self.first + self.stride * ((u16::from(draw as u8) * u16::from(self.count)) >> 8) as u8
    }
}

impl Recipe {
    /// # Panics
    /// If there are no `forms`, or `length` is not within 1 to [`MAX_LENGTH`].
    pub fn new<I: Steering>(forms: &[&'static Form], length: RangeInclusive<usize>, extras: bool) -> Self {
        assert!(!forms.is_empty() && *length.start() >= 1 && *length.end() <= MAX_LENGTH);
        let (traps, mut plain): (Vec<&Form>, Vec<_>) =
            forms.iter().partition(|form| I::quirks(form).contains(Quirks::TRAPS));
        plain.sort_by_key(|form| form.extensions[0]);
        let all = plain.iter().chain(&traps).copied().chain(I::count_down(I::INTEGERS.start).map(|insn| insn.form));
        let rows = all.map(|form| Row::new::<I>(form, &plain)).collect();
        let mut positions = vec![None; I::forms().len()];
        plain.iter().zip(0..).for_each(|(form, position)| positions[form.id.index()] = Some(position));
        Self {
            rows,
            positions,
            plain: plain.len(),
            traps: plain.len()..forms.len(),
            length,
            extras,
            avoids_kernel: false,
            absent: 0,
            shuns: None,
        }
    }

    pub fn for_oracle(self, avoids_kernel: bool, absent: RegisterSet, shuns: Option<Shuns>) -> Self {
        Self { avoids_kernel, absent, shuns, ..self }
    }

    #[inline]
    pub(super) fn row_of(&self, form: FormId) -> Option<usize> {
        self.positions[form.index()].map(usize::from)
    }

    pub(super) fn uses_floats(&self) -> bool {
        self.rows.iter().any(|row| row.uses_floats)
    }
}

/// How many bytes are accessed through `operand`.
pub(super) fn accessed(operand: &Operand) -> u64 {
    match operand.role {
        Role::Register(_, Data::Address { bytes, .. }) => bytes.into(),
        Role::Literal(bytes) => bytes.into(),
        _ => 0,
    }
}

#[inline]
pub(super) fn is_written(operand: &Operand) -> bool {
    matches!(operand.role, Role::Register(access, _) if access.contains(Access::WRITE))
}

impl Row {
    /// Each with whether it moves.
    #[inline]
    pub fn implied_pointers(&self) -> impl Iterator<Item = (u8, bool)> {
        let rest = std::iter::successors(Some(self.implied_pointers), |rest| Some(rest & rest.wrapping_sub(1)));
        let words = rest.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as u8);
        words.map(|word| (word, self.moved_pointers >> word & 1 == 1))
    }

    fn new<I: Steering>(form: &'static Form, plain: &[&Form]) -> Self {
        let find = |wanted: fn(&Operand) -> bool| form.operands.iter().position(wanted);
        let registers = std::array::from_fn(|at| {
            let register = form.operands.get(at).filter(|operand| matches!(operand.role, Role::Register(..)));
            let words = register
                .into_iter()
                .flat_map(|operand| (0..I::WORDS.min(128) as i64).filter(|&word| operand.fits(word)));
            Choice::new(words.fold(0, |set, word| set | 1 << word))
        });
        // An operand that can name only one register is as good as implied.
        let named = form.operands.iter().zip(registers.map(|choice: Choice| choice.set));
        let fixed = named.filter(|(_, set)| set.is_power_of_two() && I::ZERO.is_none_or(|zero| *set != 1 << zero));
        let fixed = fixed.chain(form.implied.iter().map(|operand| (operand, 1 << operand.bias)));
        let implied = |wanted: fn(&Operand) -> bool| {
            fixed.clone().filter(|(operand, _)| wanted(operand)).fold(0, |all: RegisterSet, (_, set)| all | set)
        };
        // A pointer with an offset can be aimed like any other.
        let has_offset = find(|operand| operand.role == Role::Offset).is_some();
        let base =
            find(|operand| matches!(operand.role, Role::Register(_, Data::Address { bytes: 1.., .. } | Data::Code)));
        let base = base.filter(|&base| has_offset || !registers[base].set.is_power_of_two());
        let free = !base.map_or(0, |base| if registers[base].set.is_power_of_two() { registers[base].set } else { 0 });
        let implied_pointers = implied(|operand| accessed(operand) > 0) & free;
        let bytes = form.operands.iter().chain(form.implied).map(accessed).max().unwrap_or(0);
        let is_float =
            |operand: &Operand| matches!(operand.role, Role::Register(_, Data::Float { .. } | Data::Vector { .. }));
        let position = |id| plain.iter().position(|other| other.id == id);
        let pair = I::RESERVATIONS.iter().find(|pair| [pair.0, pair.1].contains(&form.id));
        let (extension, quirks) = (form.extensions[0], I::quirks(form));
        Self {
            form,
            quirks,
            flags: I::flag_use(form),
            residues: std::array::from_fn(|at| {
                form.operands.get(at).map_or_else(Residue::default, |it| I::residues(form, it))
            }),
            base,
            offset: find(|operand| operand.role == Role::Offset),
            target: find(|operand| operand.role == Role::Target),
            literal: find(|operand| matches!(operand.role, Role::Literal(1..))),
            implied_pointers,
            moved_pointers: implied(is_written) & implied_pointers,
            clobbers: implied(|operand| is_written(operand) && accessed(operand) == 0),
            registers,
            bytes: if quirks.contains(Quirks::SCATTERED) { 32 } else { bytes },
            implied_bytes: if implied_pointers == 0 { 0 } else { bytes },
            uses_floats: quirks.contains(Quirks::FLOAT_STATE) || form.operands.iter().chain(form.implied).any(is_float),
            reserves: pair.is_some(),
            extension: plain.partition_point(|other| other.extensions[0] < extension)
                ..plain.partition_point(|other| other.extensions[0] <= extension),
            pair: pair.and_then(|pair| position(pair.0).zip(position(pair.1))),
        }
    }
}
