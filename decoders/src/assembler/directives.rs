//! The directives that all ISAs share.

use super::Assembler;
use super::sections::Kind;
use crate::Syntax;
use crate::text::{Problem, quoted};

#[derive(Clone, Copy)]
enum Directive {
    Integers {
        size: usize,
    },
    Floats {
        size: usize,
    },
    Leb128 {
        signed: bool,
    },
    Strings {
        terminated: bool,
    },
    Space,
    Fill,
    Align {
        power: bool,
    },
    Origin,
    Set,
    Common,
    StandardSection,
    Section {
        push: bool,
    },
    PopSection,
    PreviousSection,
    Repeat,
    EndRepeat,
    If(fn(i64) -> bool),
    IfDefined(bool),
    EndIf {
        other_branches: bool,
    },
    End,
    /// It is for a linker or a debugger, and gives no bytes.
    Ignored,
    Unsupported,
}
use Directive::*;

#[rustfmt::skip]
const DIRECTIVES: &[(&[&str], Directive)] = &[
    (&[".byte"], Integers { size: 1 }),
    (&[".2byte", ".half", ".hword", ".short"], Integers { size: 2 }),
    (&[".4byte", ".word", ".long", ".int"], Integers { size: 4 }),
    (&[".8byte", ".dword", ".xword", ".quad"], Integers { size: 8 }),
    (&[".float", ".single"], Floats { size: 4 }),
    (&[".double"], Floats { size: 8 }),
    (&[".uleb128"], Leb128 { signed: false }),
    (&[".sleb128"], Leb128 { signed: true }),
    (&[".ascii"], Strings { terminated: false }),
    (&[".asciz", ".string"], Strings { terminated: true }),
    (&[".zero", ".space", ".skip"], Space),
    (&[".fill"], Fill),
    (&[".p2align", ".align"], Align { power: true }),
    (&[".balign"], Align { power: false }),
    (&[".org"], Origin),
    (&[".set", ".equ", ".equiv"], Set),
    (&[".comm", ".lcomm"], Common),
    (&[".text", ".data", ".rodata", ".bss"], StandardSection),
    (&[".section"], Section { push: false }),
    (&[".pushsection"], Section { push: true }),
    (&[".popsection"], PopSection),
    (&[".previous"], PreviousSection),
    (&[".rept"], Repeat),
    (&[".endr"], EndRepeat),
    (&[".if", ".ifne"], If(|number| number != 0)),
    (&[".ifeq"], If(|number| number == 0)),
    (&[".ifdef"], IfDefined(true)),
    (&[".ifndef"], IfDefined(false)),
    (&[".else", ".elseif"], EndIf { other_branches: true }),
    (&[".endif"], EndIf { other_branches: false }),
    (&[".end"], End),
    (&[".globl", ".global", ".local", ".weak", ".hidden", ".protected", ".internal", ".extern", ".type", ".size"], Ignored),
    (&[".file", ".loc", ".ident", ".addrsig", ".addrsig_sym", ".symver"], Ignored),
    (&[".macro", ".irp", ".irpc", ".include", ".incbin", ".reloc"], Unsupported),
];

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    DIRECTIVES.iter().flat_map(|(names, _)| names.iter().copied())
}

impl<'a, I: Syntax> Assembler<'a, I> {
    /// Carries out the statement at `at`, if `name` is a directive's.
    pub(super) fn directive(&mut self, name: &str, at: usize) -> Option<Result<(), Problem>> {
        if name.starts_with(".cfi_") {
            return Some(self.parser.skip_rest());
        }
        let name = I::SYNONYMS.iter().find(|(own, _)| *own == name).map_or(name, |(_, shared)| shared);
        let (names, directive) = DIRECTIVES.iter().find(|(names, _)| names.contains(&name))?;
        let name = names.iter().find(|&&known| known == name)?;
        Some(self.carry_out(name, *directive, at))
    }

    fn carry_out(&mut self, name: &'static str, directive: Directive, at: usize) -> Result<(), Problem> {
        match directive {
            Integers { .. } | Leb128 { .. } if self.sections.kind() == Kind::Dropped => self.parser.skip_rest(),
            Integers { size } => self.list(|this| this.integer(size).map(|bytes| this.append(&bytes[..size]))),
            Floats { size: 4 } => {
                self.list(|this| this.parser.float().map(|x: f32| this.append_number(x.to_bits().into(), 4)))
            }
            Floats { .. } => self.list(|this| this.parser.float().map(|x: f64| this.append_number(x.to_bits(), 8))),
            Leb128 { signed } => self.list(|this| this.parser.number().map(|number| this.leb128(number, signed))),
            Strings { terminated } => self.list(|this| {
                this.parser.string(this.sections.code())?;
                this.append(&[0][..terminated.into()]);
                Ok(())
            }),
            Space => {
                let (count, byte) = (self.size()?, self.optional(|this| this.integer(1))?);
                self.repeat(count, &byte.unwrap_or_default()[..1], at)
            }
            Fill => {
                let count = self.size()?;
                let size = self.optional(|this| this.parser.number_in("the size", 0..=8))?.unwrap_or(1);
                let value = self.optional(|this| this.parser.number())?.unwrap_or(0);
                self.repeat(count, &I::in_memory_order((value as u32).into(), size as usize)[..size as usize], at)
            }
            Align { power } => self.align(power, at),
            Origin => self.origin(),
            Set => {
                let (at, symbol) = (self.parser.position(), self.parser.name()?);
                if name == ".equiv" && self.parser.symbols.is_defined(symbol) {
                    return Err(Problem::new(at, format!("{} is already defined", quoted(symbol))));
                }
                self.parser.expect(b',').and_then(|()| self.assign(symbol, at))
            }
            Common => self.common(at),
            StandardSection => {
                self.sections.enter(name, Kind::Data);
                Ok(())
            }
            Section { push } => self.section(push),
            PopSection => self.sections.pop().ok_or_else(|| Problem::new(at, "no section was pushed")),
            PreviousSection => {
                self.sections.enter_previous();
                Ok(())
            }
            Repeat => self.start_repeat(),
            EndRepeat => self.end_repeat(),
            If(holds) => self.settled_number().and_then(|number| self.start_if(holds(number))),
            IfDefined(wanted) => {
                let symbol = self.parser.name()?;
                let is_defined = self.parser.symbols.is_defined(symbol);
                self.start_if(is_defined == wanted)
            }
            EndIf { other_branches } => self.end_if(other_branches),
            End => {
                self.parser.rewind(self.parser.source.len());
                Ok(())
            }
            Ignored => self.parser.skip_rest(),
            Unsupported => Err(Problem::new(at, format!("`{name}` is not supported"))),
        }
    }

    fn common(&mut self, at: usize) -> Result<(), Problem> {
        let name = self.parser.name()?;
        self.parser.expect(b',')?;
        let (size, alignment) = (self.size()?, self.optional(|this| this.alignment(false))?);
        self.sections.push();
        self.sections.enter(".bss", Kind::Data);
        let gap = self.sections.gap(alignment.unwrap_or(size.next_power_of_two().min(16)));
        let symbols = &mut self.parser.symbols;
        (symbols.here, symbols.section) = (self.sections.here().wrapping_add(gap as u64), self.sections.current());
        let done = symbols.define_label(name, at).and_then(|()| self.repeat(gap + size, &[0], at));
        self.sections.pop();
        done
    }

    fn section(&mut self, push: bool) -> Result<(), Problem> {
        let (start, mut name) = (self.parser.position(), self.parser.name()?);
        while self.parser.eat(b'-') {
            self.parser.word();
            name = &self.parser.source[start..self.parser.at];
        }
        let flags = self.optional(|this| this.parser.name())?;
        let is_note = [".debug", ".comment", ".note"].iter().any(|prefix| name.starts_with(prefix));
        let kind = match flags {
            _ if name.starts_with(".text") || flags.is_some_and(|flags| flags.contains('x')) => Kind::Code,
            _ if is_note => Kind::Dropped,
            _ => Kind::Data,
        };
        if push {
            self.sections.push();
        }
        self.sections.enter(name, kind);
        self.parser.skip_rest()
    }
}
