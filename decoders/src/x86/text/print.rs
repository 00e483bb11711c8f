//! An instruction as text, the way that LLVM writes it. What a form always prints is worked out once.

use std::sync::LazyLock;

use super::choose::has_default_size;
use super::mnemonics::att_name;
use super::names::{self, PREDICATES, SEGMENTS, SIZES};
use super::{INTEL, length};
use crate::text::{Line, Short};
use crate::x86::detail::Place;
use crate::x86::registers::{NONE, RDI, RIP};
use crate::x86::{Arg, Detail, Kind, Memory, Prefixes, Segment, X86_64, op};
use crate::{Encoding, Form, Insn, Style};

/// A file of registers at one width. Each has a table of names.
#[derive(Clone, Copy, PartialEq, Eq)]
enum File {
    Bits8,
    Bits16,
    Bits32,
    Bits64,
    Xmm,
    Ymm,
    Mm,
    Stack,
    /// `st` where it is not a choice.
    Top,
}

impl File {
    fn of(kind: Kind, bits: u16) -> Self {
        match kind {
            Kind::Xmm => Self::Xmm,
            Kind::Ymm => Self::Ymm,
            Kind::Mm => Self::Mm,
            Kind::Stack => Self::Stack,
            _ => [Self::Bits8, Self::Bits16, Self::Bits32, Self::Bits64][bits.ilog2() as usize - 3],
        }
    }
}

#[derive(Clone, Copy)]
enum Shape {
    Register(File),
    /// With the file of its index, if that is a vector.
    Memory {
        vector: Option<File>,
    },
    /// Some of its high bits may be hidden.
    Number {
        hidden: u8,
        is_target: bool,
    },
}

#[derive(Clone, Copy)]
struct Field {
    /// The separator, and a size or a sign.
    opening: Short<16>,
    position: u8,
    shape: Shape,
}

struct Layout {
    mnemonic: Short<16>,
    fields: [Option<Field>; 4],
    /// It may need a prefix that no operand shows, or have another name, or a fixed address.
    is_special: bool,
    /// The position of its prefixes, and the bits that count there.
    prefixes: (u8, u8),
}

struct Printer {
    layouts: Vec<Layout>,
    /// By file, and then by word, with the high bytes from 16.
    names: Box<[[Short<8>; 128]; File::Top as usize + 1]>,
}

#[inline(always)]
pub fn write(insn: &Insn, style: Style, line: &mut Line) {
    static PRINTERS: [LazyLock<Printer>; 2] =
        [LazyLock::new(|| Printer::new(true)), LazyLock::new(|| Printer::new(false))];
    match style.syntax {
        INTEL => PRINTERS[0].write::<true>(insn, style, line),
        _ => PRINTERS[1].write::<false>(insn, style, line),
    }
}

#[inline(always)]
fn slot(value: i64) -> usize {
    (value | value >> 4 & 16) as usize % 128
}

impl Layout {
    fn new(form: &Form, is_intel: bool) -> Self {
        let detail = Detail::of(form);
        let is_shown = |arg: &&Arg| {
            let is_one = arg.kind == Kind::Immediate && arg.place == Place::Fixed;
            arg.place != Place::Unwritten && (is_intel || !is_one)
        };
        let (mut fields, mut count) = ([None; 4], 0);
        let mut add = |arg| {
            fields[count] = Some(Field::new(arg, detail, is_intel, count == 0));
            count += 1;
        };
        let shown = detail.args().iter().filter(is_shown);
        if is_intel || detail.operation == op::Enter {
            shown.for_each(&mut add)
        } else {
            shown.rev().for_each(&mut add)
        }
        let mnemonic = match (!is_intel).then(|| att_name(form)) {
            Some(name) => Short::new(&name.stem).and(if name.shown { name.suffix } else { "" }),
            None if matches!(detail.operation, op::Pushf | op::Popf) && detail.size == 16 => {
                Short::new(form.mnemonic).and("w")
            }
            None => Short::new(form.mnemonic),
        };
        let is_special = matches!(detail.operation, op::Cmpps | op::Cmppd | op::Cmpss | op::Cmpsd)
            || detail.opcode.counted
            || has_default_size(detail) && detail.size == 16
            || detail.args().iter().any(|arg| arg.kind == Kind::Pointer);
        let prefixes = detail.signature.prefixes_at.map_or((0, 0), |position| (position, !0));
        Self { mnemonic, fields, is_special, prefixes }
    }
}

impl Field {
    fn new(arg: &Arg, detail: &Detail, is_intel: bool, is_first: bool) -> Self {
        let shape = match (arg.kind, arg.place) {
            (_, Place::Gathered { wide }) => Shape::Memory { vector: Some(if wide { File::Ymm } else { File::Xmm }) },
            (Kind::Memory | Kind::Pointer, _) => Shape::Memory { vector: None },
            (Kind::Immediate, _) if arg.bits == detail.size && matches!(arg.bits, 16 | 32) => {
                Shape::Number { hidden: 64 - arg.bits as u8, is_target: false }
            }
            (Kind::Immediate | Kind::Target, _) => Shape::Number { hidden: 0, is_target: arg.kind == Kind::Target },
            (Kind::Stack, Place::Fixed) => Shape::Register(File::Top),
            (kind, _) => Shape::Register(File::of(kind, arg.bits)),
        };
        let bits = if let Place::Gathered { .. } = arg.place { detail.args()[0].bits } else { arg.bits };
        let size = SIZES.iter().find(|size| size.1 == bits && matches!(arg.kind, Kind::Memory | Kind::Pointer));
        let opening = Short::new(if is_first { " " } else { ", " });
        let opening = match size {
            Some((size, _)) if is_intel => opening.and(size).and(" ptr "),
            _ if is_intel => opening,
            _ if matches!(detail.operation, op::JmpIndirect | op::CallIndirect) => opening.and("*"),
            _ => opening.and(if arg.kind == Kind::Immediate { "$" } else { "" }),
        };
        Self { opening, position: arg.position, shape }
    }
}

impl Printer {
    fn new(is_intel: bool) -> Self {
        let mut names = Box::new([[Short::new("?"); 128]; _]);
        let name = |name: &str| Short::new(if is_intel { "" } else { "%" }).and(name);
        for (text, register) in names::registers() {
            names[File::of(register.kind, register.bits) as usize][slot(register.value)] = name(&text);
        }
        (0..8).for_each(|index| names[File::Stack as usize][index] = name(&format!("st({index})")));
        names[File::Top as usize][0] = name("st");
        Self { layouts: X86_64::forms().iter().map(|form| Layout::new(form, is_intel)).collect(), names }
    }

    #[inline(always)]
    fn name(&self, file: File, value: i64) -> &Short<8> {
        &self.names[file as usize][slot(value)]
    }

    #[inline(always)]
    fn write<const IS_INTEL: bool>(&self, insn: &Insn, style: Style, line: &mut Line) {
        let layout = &self.layouts[insn.form.id.index()];
        let prefixes = insn.values[usize::from(layout.prefixes.0)] as u8 & layout.prefixes.1 | insn.redundant;
        let start = line.as_bytes().len();
        if layout.is_special | (prefixes != 0) {
            return self.write_special::<IS_INTEL>(insn, Prefixes::from_bits_truncate(prefixes), style, line);
        }
        line.push(&layout.mnemonic);
        for field in layout.fields.iter().map_while(Option::as_ref) {
            line.push(&field.opening);
            self.write_field::<IS_INTEL>(field, insn, start, line);
        }
    }

    #[cold]
    #[inline(never)]
    fn write_special<const IS_INTEL: bool>(&self, insn: &Insn, prefixes: Prefixes, style: Style, line: &mut Line) {
        let (layout, start) = (&self.layouts[insn.form.id.index()], line.as_bytes().len());
        let has_pointers = Detail::of(insn.form).args().iter().any(|arg| arg.kind == Kind::Pointer);
        let predicate = write_prefixes(insn, prefixes, style, line);
        line.push_if(predicate.is_none(), &layout.mnemonic);
        let fields = layout.fields.iter().flatten().filter(|field| Some(field.position) != predicate);
        for (index, field) in fields.enumerate() {
            // In AT&T's order the predicate would have come first.
            let is_moved_up = index == 0 && predicate.is_some() && !IS_INTEL;
            line.push(if is_moved_up { const { &Short::new(" ") } } else { &field.opening });
            if has_pointers && matches!(field.shape, Shape::Memory { .. }) {
                let mut memory = Memory::unpack([insn.values[usize::from(field.position)], NONE.into(), 0]);
                memory.segment = if memory.base == RDI { Segment::Es } else { memory.segment };
                self.write_memory::<IS_INTEL>(memory, None, line);
            } else {
                self.write_field::<IS_INTEL>(field, insn, start, line);
            }
        }
    }

    /// The instruction's text begins at `start`.
    #[inline(always)]
    fn write_field<const IS_INTEL: bool>(&self, field: &Field, insn: &Insn, start: usize, line: &mut Line) {
        let position = usize::from(field.position);
        let value = insn.values[position];
        // Two tests are easier to foresee than a jump through a table.
        let vector = match field.shape {
            Shape::Register(file) => return line.push(self.name(file, value)),
            Shape::Number { hidden, is_target } => {
                let end = if is_target { length(insn) } else { 0 };
                return line.decimal(value.wrapping_sub(end) & (u64::MAX >> hidden) as i64);
            }
            Shape::Memory { vector } => vector,
        };
        let mut memory = Memory::unpack([value, insn.values[position + 1], insn.values[position + 2]]);
        if memory.base == RIP {
            memory.offset = memory.offset.wrapping_sub(length(insn));
        }
        if memory.narrow && memory.base == NONE && (memory.index == NONE || vector.is_some()) {
            line.insert(start, "addr32 ");
        }
        self.write_memory::<IS_INTEL>(memory, vector, line);
    }

    #[inline(always)]
    fn write_memory<const IS_INTEL: bool>(&self, memory: Memory, vector: Option<File>, line: &mut Line) {
        const SCALES: [[Short<4>; 4]; 2] = [Short::each(["", ",2", ",4", ",8"]), Short::each(["", "2*", "4*", "8*"])];
        let Memory { base, index, scale, offset, segment, narrow } = memory;
        if segment != Segment::Default {
            [if IS_INTEL { "" } else { "%" }, SEGMENTS[segment as usize], ":"]
                .iter()
                .for_each(|text| line.push_str(text));
        }
        let file = if narrow { File::Bits32 } else { File::Bits64 };
        let (has_base, has_index, scale) =
            (base != NONE, index != NONE, &SCALES[usize::from(IS_INTEL)][usize::from(scale)]);
        let (base, index) = (self.name(file, base.into()), self.name(vector.unwrap_or(file), index.into()));
        if !has_base && !has_index {
            line.push_str(if IS_INTEL { "[" } else { "" });
            line.decimal(offset);
            line.push_str(if IS_INTEL { "]" } else { "" });
        } else if IS_INTEL {
            line.push_str("[");
            line.push_if(has_base, base);
            if has_index {
                line.push_if(has_base, const { &Short::<4>::new(" + ") });
                line.push(if has_base || memory.scale != 0 { scale } else { const { &Short::new("1*") } });
                line.push(index);
            }
            if offset != 0 {
                line.push(&const { Short::<4>::each([" + ", " - "]) }[usize::from(offset < 0)]);
                line.decimal(offset.wrapping_abs());
            }
            line.push_str("]");
        } else {
            if offset != 0 {
                line.decimal(offset);
            }
            line.push_str("(");
            line.push_if(has_base, base);
            if has_index {
                line.push_str(",");
                line.push(index);
                line.push(scale);
            }
            line.push_str(")");
        }
    }
}

/// Writes the prefixes. Where a comparison is named after its predicate, it writes that name too, and gives the
/// predicate's position.
fn write_prefixes(insn: &Insn, prefixes: Prefixes, style: Style, line: &mut Line) -> Option<u8> {
    let detail = Detail::of(insn.form);
    let is_hint = prefixes == detail.prefixes(insn) | prefixes & Prefixes::NOTRACK
        && detail.args().iter().all(|arg| arg.kind != Kind::Pointer);
    let unwritten = detail.args().iter().find(|arg| arg.place == Place::Unwritten).map(|arg| arg.memory(insn));
    let shows_size = style.syntax != INTEL
        || matches!(detail.operation, op::Pushf | op::Popf)
        || matches!(detail.operation, op::Push | op::Pop) && detail.args()[0].kind != Kind::Immediate;
    let words = [
        (unwritten.is_some(), SEGMENTS[unwritten.map_or(0, |memory| memory.segment as usize)]),
        (unwritten.is_some_and(|memory| memory.narrow), "addr32"),
        (detail.opcode.counted && detail.size == 32 && detail.operation != op::Jrcxz, "addr32"),
        (has_default_size(detail) && detail.size == 16 && !shows_size, "data16"),
        (prefixes.contains(Prefixes::REP), if is_hint { "xrelease" } else { "rep" }),
        (prefixes.contains(Prefixes::REPNE), if is_hint { "xacquire" } else { "repne" }),
        (prefixes.contains(Prefixes::LOCK), "lock"),
        (prefixes.contains(Prefixes::NOTRACK), "notrack"),
    ];
    for (_, word) in words.into_iter().filter(|(shown, word)| *shown && !word.is_empty()) {
        line.push_str(word);
        line.push_str(" ");
    }
    let last = detail
        .args()
        .last()
        .filter(|_| style.aliases && matches!(detail.operation, op::Cmpps | op::Cmppd | op::Cmpss | op::Cmpsd))?;
    let predicate = PREDICATES[..if detail.scheme.is_vex() { 32 } else { 8 }].get(last.value(insn) as usize)?;
    let (start, end) = insn.form.mnemonic.split_at(insn.form.mnemonic.len() - 2);
    [start, predicate, end].iter().for_each(|text| line.push_str(text));
    Some(last.position)
}
