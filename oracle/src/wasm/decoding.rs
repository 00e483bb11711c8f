//! Our decoder beside `wasmparser`'s: the same bytes must have the same length, name and immediates.

use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use corpus::case::Output;
use corpus::generate::stream;
use corpus::generate::wasm::{Program, Recipe};
use corpus::wasm::Setup;
use decoders::Random;
use decoders::wasm::{BlockType, FEATURES, Immediate, Instruction, Layout, Op, Type, Wasm32, op, rows};
use rand::RngExt;
use wasmparser::{BinaryReader, HeapType, Operator, OperatorsReader, ValType};

use crate::campaign::{Clerk, Scope, Target, Worker};
use crate::known::KnownFault;
use crate::{Examiner, Mismatch, Oracle, OracleName, Report, Row, Signature, Verdict, Work};

#[derive(Clone)]
pub struct Decoder {
    pub faults: Vec<Arc<KnownFault<Setup>>>,
}

/// An instruction as both sides can tell it.
#[derive(PartialEq)]
struct Reading {
    length: usize,
    /// With only letters and digits.
    name: String,
    numbers: Vec<u128>,
}

impl Reading {
    fn new(length: usize, name: &str, numbers: Vec<u128>) -> Self {
        let name = name.trim_start_matches("visit_").trim_start_matches("typed_");
        Self { length, name: name.chars().filter(char::is_ascii_alphanumeric).collect(), numbers }
    }
}

/// The bytes are from a later proposal.
struct Foreign;

fn ours(bytes: &[u8]) -> Option<(Instruction, Reading)> {
    let mut rest = bytes;
    let instruction = Instruction::decode(&mut rest).ok()?;
    let row = instruction.op.row();
    let numbers = match (&instruction.immediate, row.layout) {
        (Immediate::None | Immediate::Block(BlockType::Empty), _) => Vec::new(),
        (&Immediate::Block(BlockType::Signature(index)), _) => vec![0, index.into()],
        (&(Immediate::Block(BlockType::Result(ty)) | Immediate::Type(ty)), _) => vec![ty as u128],
        (Immediate::Labels(labels), _) => labels.iter().map(|&label| label.into()).collect(),
        (Immediate::Indices(_), _) if row.op == op::AtomicFence => Vec::new(),
        (Immediate::Indices(pair), Layout::Pair(..)) => pair.map(u128::from).into(),
        (&Immediate::Indices([index, _]), _) => vec![index.into()],
        (&Immediate::Bits(bits), _) => vec![bits],
        (&Immediate::Memory { align_log2, offset, lane }, Layout::MemoryLane(_)) => {
            vec![align_log2.into(), offset.into(), lane.into()]
        }
        (&Immediate::Memory { align_log2, offset, .. }, _) => vec![align_log2.into(), offset.into()],
    };
    let reading = Reading::new(bytes.len() - rest.len(), row.mnemonic, numbers);
    Some((instruction, reading))
}

fn theirs(bytes: &[u8]) -> Result<Option<Reading>, Foreign> {
    // It reads `else` only after `if`.
    const IF: [u8; 2] = [0x04, 0x40];
    let bytes = [&IF, bytes].concat();
    let mut reader = OperatorsReader::new(BinaryReader::new_features(&bytes, 0, FEATURES));
    let Ok(operator) = reader.read().and_then(|_| reader.read()) else { return Ok(None) };
    let length = reader.original_position() as usize - IF.len();
    macro_rules! read {
        ($(@$proposal:ident $op:ident $({ $($field:ident: $ty:ty),* })? => $visit:ident ($($arity:tt)*))*) => {
            match &operator {
                $(#[allow(unused_variables)] Operator::$op $({ $($field),* })? => read!($proposal, $visit, $($($field)*)?),)*
                _ => Err(Foreign),
            }
        };
        (mvp, $($rest:tt)*) => { read!(ours, $($rest)*) };
        (sign_extension, $($rest:tt)*) => { read!(ours, $($rest)*) };
        (saturating_float_to_int, $($rest:tt)*) => { read!(ours, $($rest)*) };
        (bulk_memory, $($rest:tt)*) => { read!(ours, $($rest)*) };
        (reference_types, $($rest:tt)*) => { read!(ours, $($rest)*) };
        (tail_call, $($rest:tt)*) => { read!(ours, $($rest)*) };
        (threads, $($rest:tt)*) => { read!(ours, $($rest)*) };
        (simd, $($rest:tt)*) => { read!(ours, $($rest)*) };
        (ours, $visit:ident, $($field:ident)*) => { reading(length, stringify!($visit), &[$((stringify!($field), $field)),*]) };
        ($later:ident, $($rest:tt)*) => { Err(Foreign) };
    }
    wasmparser::for_each_operator!(read).map(Some)
}

fn reading(length: usize, name: &str, fields: &[(&str, &dyn Field)]) -> Result<Reading, Foreign> {
    let mut all = Vec::new();
    for (name, field) in fields {
        let numbers = field.numbers().filter(|numbers| !name.ends_with("mem") || *numbers == [0]);
        all.extend(numbers.ok_or(Foreign)?);
    }
    Ok(Reading::new(length, name, all))
}

trait Field {
    /// `None` for what WebAssembly 2.0 does not have.
    fn numbers(&self) -> Option<Vec<u128>>;
}

macro_rules! fields {
    ($($ty:ty: |$it:pat_param| $numbers:expr;)*) => {$(
        impl Field for $ty {
            fn numbers(&self) -> Option<Vec<u128>> {
                let $it = self;
                $numbers
            }
        }
    )*};
}

fields! {
    u8: |&it| Some(vec![it.into()]);
    u32: |&it| Some(vec![it.into()]);
    i32: |it| Some(vec![it.cast_unsigned().into()]);
    i64: |it| Some(vec![it.cast_unsigned().into()]);
    [u8; 16]: |&it| Some(vec![u128::from_le_bytes(it)]);
    wasmparser::Ieee32: |it| it.bits().numbers();
    wasmparser::Ieee64: |it| Some(vec![it.bits().into()]);
    wasmparser::V128: |it| it.bytes().numbers();
    wasmparser::MemArg: |it| u32::try_from(it.offset).ok().map(|offset| vec![it.align.into(), offset.into()]);
    wasmparser::BrTable<'_>: |it| it.targets().chain([Ok(it.default())]).map(|label| label.ok().map(u128::from)).collect();
    wasmparser::BlockType: |it| match *it {
        wasmparser::BlockType::Empty => Some(Vec::new()),
        wasmparser::BlockType::Type(ty) => ty.numbers(),
        wasmparser::BlockType::FuncType(index) => Some(vec![0, index.into()]),
    };
    ValType: |&it| Type::try_from(it).ok().map(|ty| vec![ty as u128]);
    wasmparser::Ordering: |&it| (it == wasmparser::Ordering::SeqCst).then(Vec::new);
    Vec<ValType>: |_| None;
    HeapType: |&it| ValType::Ref(wasmparser::RefType::new(true, it)?).numbers();
}

impl Decoder {
    /// Also gives the instruction that we read, and its length.
    fn judge(&self, bytes: &[u8]) -> (Verdict<Setup>, Option<(Op, usize)>) {
        let (instruction, ours) = ours(bytes).unzip();
        let read = instruction.as_ref().zip(ours.as_ref()).map(|(instruction, ours)| (instruction.op, ours.length));
        let theirs = match theirs(bytes) {
            Err(Foreign) if ours.is_none() => {
                return (Verdict::Unsupported("it is from a later proposal".into()), None);
            }
            theirs => theirs.ok().flatten(),
        };
        let (output, complaint) = match (&ours, &theirs) {
            _ if ours == theirs => return (Verdict::Agree, read),
            (Some(ours), Some(theirs)) if ours.name != theirs.name => {
                (Output::Mnemonic, "is taken for another instruction")
            }
            (Some(ours), Some(theirs)) if ours.length != theirs.length => (Output::Length, "has the wrong length"),
            (Some(_), Some(_)) => (Output::Operands, "has the wrong operands"),
            (Some(_), None) => (Output::Validity, "is refused"),
            (None, _) => (Output::Validity, "is accepted in an encoding that is no instruction"),
        };
        let name = read.map_or("invalid", |(op, _)| op.row().mnemonic);
        let fits = |known: &&Arc<KnownFault<Setup>>| {
            known.fault.mnemonics.contains(&name) && known.fault.differs.contains(&output)
        };
        if let Some(known) = self.faults.iter().find(fits) {
            return (Verdict::Known(vec![known.clone()]), read);
        }
        let shown = &bytes[..[&ours, &theirs].into_iter().flatten().map(|reading| reading.length).max().unwrap_or(0)];
        let [ours, theirs] = [ours, theirs].map(|it| {
            it.map_or("invalid".into(), |it| format!("{} {:?}, in {} bytes", it.name, it.numbers, it.length))
        });
        let report = Report {
            headline: format!("{name} {complaint}"),
            inputs: vec![("bytes".into(), hex::encode(shown))],
            rows: vec![Row::text("reading", ours, theirs)],
            ..Report::default()
        };
        let mismatch = Mismatch::new(Signature { kind: format!("{name}-{}", output.name()), mnemonic: name }, report);
        (Verdict::Mismatch(vec![Mismatch { focus: Some(Setup::Encoding(shown.into())), ..mismatch }]), read)
    }

    /// Each instruction of `code`, with the bytes from it on.
    fn judge_all<'a>(&self, code: &'a [u8]) -> Vec<(Verdict<Setup>, Option<Op>, &'a [u8])> {
        let mut rest = Some(code);
        let next = || {
            let bytes = rest.filter(|bytes| !bytes.is_empty())?;
            let (verdict, read) = self.judge(bytes);
            rest = read.map(|(_, length)| &bytes[length..]);
            Some((verdict, read.map(|(op, _)| op), bytes))
        };
        std::iter::from_fn(next).collect()
    }
}

impl Examiner<Setup> for Decoder {
    fn examine(&mut self, setup: &Setup) -> Result<Verdict<Setup>> {
        let judged = match setup {
            Setup::Encoding(bytes) => self.judge_all(bytes),
            Setup::Calls(calls) => {
                calls.module.functions.iter().flat_map(|function| self.judge_all(&function.code)).collect()
            }
        };
        Ok(Verdict::of_parts(judged.into_iter().map(|(verdict, ..)| verdict)))
    }

    fn refresh(&mut self) {}
}

impl Oracle<Setup> for Decoder {
    fn name(&self) -> &OracleName {
        &OracleName::Wasmparser
    }

    fn examiner(self: Arc<Self>) -> Result<Box<dyn Examiner<Setup>>> {
        Ok(Box::new(Self::clone(&self)))
    }

    fn target(self: Arc<Self>, work: &Work) -> Result<Option<Box<dyn Target>>> {
        let forms = work.forms::<Wasm32>();
        Ok(Some(Box::new(Sweep {
            scope: Scope::new::<Wasm32>(self.name(), false, &forms, &forms),
            ops: rows().map(|row| row.op).filter(|op| forms.iter().any(|form| form.id == op.form().id)).collect(),
            recipe: Recipe::new(&forms, work.length.clone()),
            work: work.clone(),
            decoder: self,
        })))
    }
}

struct Sweep {
    decoder: Arc<Decoder>,
    scope: Scope,
    ops: Vec<Op>,
    recipe: Recipe,
    work: Work,
}

impl Sweep {
    /// Each form in turn, and unless only some are wanted, their neighbours and every opcode before random bytes.
    fn encoding(&self, index: u64, random: &mut Random) -> Vec<u8> {
        let ways = if self.work.only.is_some() { 1 } else { 4 };
        let (way, turn) = (index % ways, (index / ways) as usize);
        let mut bytes =
            Instruction::encode_all([&Instruction::sample(self.ops[turn % self.ops.len()], random)]).to_vec();
        let position = random.random_range(0..bytes.len());
        match way {
            0 => return bytes,
            1 => bytes[position] ^= 1 << random.random_range(0..8),
            // A number that is padded, perhaps too far.
            2 => drop(bytes.splice(
                position..=position,
                [bytes[position] | 0x80].into_iter().chain(vec![0x80; random.random_range(0..5)]).chain([0]),
            )),
            _ => {
                bytes = [vec![turn as u8], vec![0xfc + (turn % 3) as u8, turn as u8 | 0x80, (turn / 256 % 4) as u8]]
                    [turn / 1024 % 2]
                    .clone()
            }
        }
        bytes.extend((0..random.random_range(0..20)).map(|_| random.random::<u8>() >> random.random_range(0..8)));
        bytes
    }
}

impl Target for Sweep {
    fn scope(&self) -> &Scope {
        &self.scope
    }

    fn slice(&self) -> u64 {
        if self.work.sweep { 1 << 14 } else { 1 << 8 }
    }

    fn worker(&self) -> Result<Box<dyn Worker + '_>> {
        Ok(Box::new(self))
    }
}

impl Worker for &Sweep {
    fn check(&mut self, programs: Range<u64>, clerk: &mut Clerk) -> Result<()> {
        for index in programs {
            let (code, most) = match self.work.sweep {
                true => (self.encoding(index, &mut stream(self.work.seed, index)), 1),
                false => (
                    Program::generate(&self.recipe, self.work.seed, index)
                        .module
                        .functions
                        .into_iter()
                        .flat_map(|it| Vec::from(it.code))
                        .collect(),
                    usize::MAX,
                ),
            };
            let mut judged = self.decoder.judge_all(&code);
            judged.truncate(most);
            judged.retain(|(verdict, ..)| !matches!(verdict, Verdict::Unsupported(_)));
            clerk.tally.programs += 1;
            clerk.tally.executions += u64::from(!judged.is_empty());
            for (verdict, op, bytes) in judged {
                clerk.tally.instructions += 1;
                if let Some(op) = op {
                    clerk.add_form(op.form());
                    clerk.add_use(op.form().id);
                }
                if !matches!(verdict, Verdict::Agree) {
                    clerk.file::<Wasm32>(
                        verdict,
                        index,
                        Setup::Encoding(bytes.into()),
                        &mut Decoder::clone(&self.decoder),
                    )?;
                }
            }
        }
        Ok(())
    }
}
