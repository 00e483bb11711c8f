//! The arguments of directives, and the data and padding that they give.

use super::sections::Kind;
use super::{Assembler, MAX_CODE};
use crate::Syntax;
use crate::text::Problem;

impl<I: Syntax> Assembler<'_, I> {
    pub(super) fn list(&mut self, mut item: impl FnMut(&mut Self) -> Result<(), Problem>) -> Result<(), Problem> {
        let mut more = self.parser.peek().is_some();
        while more {
            self.parser.symbols.here = self.sections.here();
            item(self)?;
            more = self.parser.eat(b',');
        }
        Ok(())
    }

    /// An argument after a comma, which can be left out or empty.
    pub(super) fn optional<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, Problem>,
    ) -> Result<Option<T>, Problem> {
        (self.parser.eat(b',') && self.parser.peek() != Some(b',')).then(|| read(self)).transpose()
    }

    /// The bytes of a number that fits in the first `size`, with or without a sign.
    pub(super) fn integer(&mut self, size: usize) -> Result<[u8; 8], Problem> {
        let min = i64::MIN >> (64 - 8 * size);
        let max = if size == 8 { i64::MAX } else { !(min << 1) };
        Ok(I::in_memory_order(self.parser.number_in("the value", min..=max)? as u64, size))
    }

    pub(super) fn size(&mut self) -> Result<usize, Problem> {
        Ok(self.parser.number_in("the size", 0..=MAX_CODE as i64)? as usize)
    }

    pub(super) fn append(&mut self, bytes: &[u8]) {
        self.sections.code().extend_from_slice(bytes);
    }

    pub(super) fn append_number(&mut self, value: u64, size: usize) {
        self.append(&I::in_memory_order(value, size)[..size]);
    }

    pub(super) fn repeat(&mut self, count: usize, bytes: &[u8], at: usize) -> Result<(), Problem> {
        self.sections.check_room(count * bytes.len()).map_err(|why| Problem::new(at, why))?;
        self.append(&bytes.repeat(count));
        Ok(())
    }

    pub(super) fn leb128(&mut self, number: i64, signed: bool) {
        let mut rest = if signed { i128::from(number) } else { (number as u64).into() };
        let last = if signed { -64..64 } else { 0..128 };
        while !last.contains(&rest) {
            self.append(&[rest as u8 | 0x80]);
            rest >>= 7;
        }
        self.append(&[rest as u8 & 0x7f]);
    }

    pub(super) fn alignment(&mut self, power: bool) -> Result<usize, Problem> {
        if power {
            return Ok(1 << self.parser.number_in("the power of two", 0..=MAX_CODE.ilog2().into())?);
        }
        let (at, bytes) = (self.parser.position(), self.size()?.max(1));
        if bytes.is_power_of_two() { Ok(bytes) } else { Err(Problem::new(at, "an alignment must be a power of two")) }
    }

    pub(super) fn align(&mut self, power: bool, at: usize) -> Result<(), Problem> {
        let (alignment, fill) = (self.alignment(power)?, self.optional(|this| this.integer(1))?);
        let (gap, most) = (self.sections.gap(alignment), self.optional(Self::size)?);
        // A fill of one-byte `nop`s stands for the best ones.
        let mut nop = Vec::new();
        I::pad(1, &mut nop);
        match fill.filter(|fill| fill[0] == 0 || nop != fill[..1]) {
            _ if most.is_some_and(|most| gap > most) => Ok(()),
            None if self.sections.kind() == Kind::Code => {
                I::pad(gap, self.sections.code());
                Ok(())
            }
            _ => self.repeat(gap, &fill.unwrap_or_default()[..1], at),
        }
    }

    /// Moves on to a label, or to an offset in the section.
    pub(super) fn origin(&mut self) -> Result<(), Problem> {
        let (at, to) = (self.parser.position(), self.parser.expression()?);
        let length = self.sections.code().len() as i64;
        let gap =
            if to.is_address() || to.unknown { self.parser.distance_to(to) } else { to.number.saturating_sub(length) };
        let gap = usize::try_from(gap).map_err(|_| Problem::new(at, "the position cannot move backwards"))?;
        let fill = self.optional(|this| this.integer(1))?;
        self.repeat(gap, &fill.unwrap_or_default()[..1], at)
    }
}
