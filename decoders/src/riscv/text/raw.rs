//! `.insn`: an instruction by its fields, for those that no row has.

use super::notations;
use crate::FormId;
use crate::riscv::{FORMS, op};
use crate::text::{Parser, Problem, TARGET};

/// The names of the major opcodes, by their bits 6 to 2.
#[rustfmt::skip]
const OPCODES: [&str; 32] = [
    "load", "load_fp", "custom_0", "misc_mem", "op_imm", "auipc", "op_imm_32", "",
    "store", "store_fp", "custom_1", "amo", "op", "lui", "op_32", "",
    "madd", "msub", "nmsub", "nmadd", "op_fp", "op_v", "custom_2", "",
    "branch", "jalr", "", "jal", "system", "", "custom_3", "",
];

/// The word and length of `.insn 0x13`, `.insn 4, 0x13` or `.insn i 0x13, 0, a0, a1, 5`.
pub fn parse(parser: &mut Parser) -> Result<(u32, usize), Problem> {
    const FORMATS: &[&str] = &["r", "r4", "i", "s", "b", "sb", "u", "j", "uj"];
    if let Ok(format) = parser.one_of("a format", FORMATS) {
        return Ok((formatted(FORMATS[format], parser)?, 4));
    }
    let at = parser.position();
    let first = parser.number_in("the instruction", 0..=u32::MAX.into())?;
    let second = parser.eat(b',').then(|| parser.number_in("the instruction", 0..=u32::MAX.into())).transpose()?;
    let word = second.unwrap_or(first);
    let length = if word & 3 == 3 { 4 } else { 2 };
    if word >> (8 * length) != 0 || second.is_some() && first != length {
        return Err(Problem::new(at, format!("the low bits of this instruction make it {length} bytes long")));
    }
    Ok((word as u32, length as usize))
}

fn formatted(format: &str, parser: &mut Parser) -> Result<u32, Problem> {
    let named = parser.one_of("an opcode", &OPCODES).map(|major| major as i64 * 4 + 3);
    let opcode = named.or_else(|_| parser.number_in("the opcode", 0..=127))? as u32;
    let mut fields = Fields { parser, word: opcode };
    if !matches!(format, "u" | "j" | "uj") {
        fields.function(12, 3)?;
    }
    match format {
        "r" | "r4" => {
            fields.function(25, if format == "r" { 7 } else { 2 })?.register(7)?.register(15)?.register(20)?;
            if fields.parser.peek().is_some() || format == "r4" {
                fields.register(27)?;
            }
            &mut fields
        }
        "i" => {
            let (start, word) = (fields.register(7)?.parser.position(), fields.word);
            if fields.register(15).is_ok() {
                fields.immediate(op::Addi, 2, notations::lower)?
            } else {
                fields.parser.rewind(start);
                fields.word = word;
                fields.address(op::Lw)?
            }
        }
        "s" => fields.register(20)?.address(op::Sw)?,
        "b" | "sb" => fields.register(15)?.register(20)?.immediate(op::Beq, 2, TARGET.parse)?,
        "u" => fields.register(7)?.immediate(op::Lui, 1, notations::upper)?,
        _ => fields.register(7)?.immediate(op::Jal, 1, TARGET.parse)?,
    };
    Ok(fields.word)
}

/// The word of an `.insn`, as its fields are read. Each comes after a comma.
struct Fields<'p, 'a> {
    parser: &'p mut Parser<'a>,
    word: u32,
}

impl Fields<'_, '_> {
    fn function(&mut self, shift: u32, bits: u32) -> Result<&mut Self, Problem> {
        self.parser.expect(b',')?;
        self.word |= (self.parser.number_in("the function", 0..=(1 << bits) - 1)? as u32) << shift;
        Ok(self)
    }

    fn register(&mut self, shift: u32) -> Result<&mut Self, Problem> {
        self.parser.expect(b',')?;
        self.word |= (notations::register(self.parser)? as u32 % 32) << shift;
        Ok(self)
    }

    /// A number that lies where the operand at `position` of the row `like` does.
    fn immediate(
        &mut self,
        like: FormId,
        position: usize,
        parse: fn(&mut Parser) -> Result<i64, Problem>,
    ) -> Result<&mut Self, Problem> {
        self.parser.expect(b',')?;
        let (at, operand) = (self.parser.position(), &FORMS[like.index()].operands[position]);
        let bits = operand.insert(parse(self.parser)?);
        self.word |= bits.ok_or_else(|| Problem::new(at, format!("this must be {}", operand.what_fits())))?;
        Ok(self)
    }

    fn address(&mut self, like: FormId) -> Result<&mut Self, Problem> {
        self.immediate(like, 1, notations::offset)?.parser.expect(b'(')?;
        self.word |= (notations::register(self.parser)? as u32 % 32) << 15;
        self.parser.expect(b')').map(|()| self)
    }
}
