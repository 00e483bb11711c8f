//! An instruction's operands, by their positions in the manual.

use decoders::x86::registers::NONE;

use super::signature::{Addressing, Arg, Details, Kind, Signature};
use crate::machine::{Behaviours, Flow, Hart, Input, Trap};

/// The low `bits` of a word.
#[inline(always)]
pub const fn mask(bits: u32) -> u64 {
    if bits >= u64::BITS { !0 } else { (1 << bits) - 1 }
}

#[inline(always)]
pub const fn sign_extend(value: u64, bits: u32) -> u64 {
    ((value << (u64::BITS - bits)) as i64 >> (u64::BITS - bits)) as u64
}

/// Whether the upper 17 bits are alike, as those of every address must be.
#[inline(always)]
pub const fn is_canonical(address: u64) -> bool {
    sign_extend(address, 48) == address
}

pub trait Operands: Hart + Sized {
    /// Whether the signature is a constant.
    const IS_HOT: bool = Self::SIGNATURE != 0;

    #[inline(always)]
    fn details(&self) -> &Details {
        bytemuck::cast_ref(self.extra())
    }

    #[inline(always)]
    fn signature(&self) -> Signature {
        Signature(if Self::IS_HOT { Self::SIGNATURE } else { self.extra()[0] })
    }

    #[inline(always)]
    fn arg(&self, position: usize) -> Arg {
        self.signature().arg(position)
    }

    /// The operand size in bits, or else the vector length.
    #[inline(always)]
    fn size(&self) -> u32 {
        self.signature().size()
    }

    /// The first word of a register operand, or `i` of `st(i)`.
    #[inline(always)]
    fn arg_word(&self, position: usize) -> u8 {
        match self.signature().input(position) {
            Some(input) if Self::IS_HOT => self.word(input),
            _ => self.details().words[position],
        }
    }

    /// Sign-extended, unless it is a count or a control byte.
    #[inline(always)]
    fn immediate(&self) -> u64 {
        if Self::IS_HOT && !self.signature().has_memory() { self.imm() } else { self.details().immediate as u64 }
    }

    /// The slot's number: a target, an offset, or else an immediate.
    #[inline(always)]
    fn number(&self) -> u64 {
        let upper = match self.signature().addressing() {
            _ if !self.signature().has(Signature::WIDE) => return self.imm(),
            Addressing::Relative => self.details().scale as i8 as u64,
            _ => self.details().immediate as u64,
        };
        upper << 32 | self.imm() & mask(32)
    }

    /// The address of the memory operand, without its segment, if its index holds `index`.
    #[inline(always)]
    fn offset_with(&mut self, index: u64) -> Flow<u64> {
        let signature = self.signature();
        let is_rare = signature.has(Signature::WIDE | Signature::NARROW);
        if is_rare {
            self.general()?;
        }
        let start = match signature.addressing() {
            Addressing::Relative => self.pc(),
            Addressing::Base if Self::IS_HOT => self.a(),
            _ => self.a().wrapping_add(index.wrapping_shl(self.details().scale.into())),
        };
        let address = start.wrapping_add(self.number());
        Ok(if signature.has(Signature::NARROW) { address & mask(32) } else { address })
    }

    /// What `lea` computes.
    #[inline(always)]
    fn offset(&mut self) -> Flow<u64> {
        let is_indexed = matches!(self.signature().addressing(), Addressing::Indexed | Addressing::Segmented);
        self.offset_with(if is_indexed { self.b() } else { 0 })
    }

    #[inline(always)]
    fn segment_base(&self) -> u64 {
        let word = match self.signature().addressing() {
            Addressing::Base | Addressing::Indexed | Addressing::Relative if Self::IS_HOT => return 0,
            _ => self.details().segment,
        };
        if self.is_fast() || word != NONE { self.read(word, !0) } else { 0 }
    }

    /// The address of the memory operand.
    #[inline(always)]
    fn address(&mut self) -> Flow<u64> {
        Ok(self.offset()?.wrapping_add(self.segment_base()))
    }

    /// The same, after a trap if it is not a multiple of `alignment`.
    #[inline(always)]
    fn aligned_address(&mut self, alignment: usize) -> Flow<u64> {
        let address = self.address()?;
        if address & (alignment as u64 - 1) != 0 {
            self.general()?.misaligned(address, alignment)?;
        }
        Ok(address)
    }

    /// The low `bits` of a general register.
    #[inline(always)]
    fn register(&self, word: u8, bits: u32) -> u64 {
        self.note_upper_bits(word, bits);
        self.read(word, mask(bits))
    }

    #[inline(always)]
    fn note_upper_bits(&self, word: u8, bits: u32) {
        if !self.is_fast() && bits == 32 && self.hidden(word) >> 32 != 0 {
            self.note(Behaviours::UPPER_BITS);
        }
    }

    /// Writes a general register that is not the first operand. A write of 32 bits clears the upper half.
    #[inline(always)]
    fn set_register(&mut self, word: u8, bits: u32, value: u64) {
        self.merge(word, if bits < 32 { mask(bits) } else { !0 }, value & mask(bits));
    }

    /// Writes some bits of a general register that is not the first operand.
    #[inline(always)]
    fn merge(&mut self, word: u8, mask: u64, bits: u64) {
        match self.is_fast() {
            true => self.put(word, self.hidden(word) & !mask | bits & mask),
            false => _ = self.write(word, mask, bits),
        }
    }

    /// Loads at most 64 bits.
    #[inline(always)]
    fn load_integer(&mut self, address: u64, bits: u32) -> Flow<u64> {
        match bits {
            _ if !Self::IS_HOT => self.load_part::<u64>(address, bits as usize / 8).map(|value| value & mask(bits)),
            8 => self.load::<u8>(address).map(u64::from),
            16 => self.load::<u16>(address).map(u64::from),
            32 => self.load::<u32>(address).map(u64::from),
            _ => self.load(address),
        }
    }

    #[inline(always)]
    fn store_integer(&mut self, address: u64, bits: u32, value: u64) -> Flow {
        match bits {
            _ if !Self::IS_HOT => self.store_part(address, bits as usize / 8, [value]),
            8 => self.store(address, value as u8),
            16 => self.store(address, value as u16),
            32 => self.store(address, value as u32),
            _ => self.store(address, value),
        }
    }

    /// A general register or at most 64 bits of memory, with zeros above; or the immediate, cut to the operand size.
    #[inline(always)]
    fn get(&mut self, position: usize) -> Flow<u64> {
        if self.arg(position).is_memory() {
            let address = self.address()?;
            return self.load_integer(address, self.arg(position).bits());
        }
        Ok(self.get_direct(position))
    }

    /// The same, of an operand that is never memory.
    #[inline(always)]
    fn get_direct(&self, position: usize) -> u64 {
        let (arg, word) = (self.arg(position), self.arg_word(position));
        let shift = 8 * u32::from(arg.kind() == Kind::HighByte);
        match self.signature().input(position) {
            _ if arg.kind() == Kind::Immediate => self.immediate() & mask(self.size()),
            Some(input) if Self::IS_HOT => self.input(input) >> shift & mask(arg.bits()),
            _ => {
                self.note_upper_bits(word, arg.bits());
                self.read(word, mask(arg.bits()) << shift) >> shift
            }
        }
    }

    /// Writes a general register or memory. An instruction whose first operand is a general register that it may write
    /// must call this for it exactly once, unless it writes others too.
    #[inline(always)]
    fn set_arg(&mut self, position: usize, value: u64) -> Flow {
        let arg = self.arg(position);
        if arg.is_memory() {
            let address = self.address()?;
            return self.store_integer(address, arg.bits(), value);
        }
        self.set_direct(position, value)
    }

    /// The same, of an operand that is never memory.
    #[inline(always)]
    fn set_direct(&mut self, position: usize, value: u64) -> Flow {
        let arg = self.arg(position);
        let shift = 8 * u32::from(arg.kind() == Kind::HighByte);
        let (written, bits) =
            (if arg.bits() < 32 { mask(arg.bits()) << shift } else { !0 }, (value & mask(arg.bits())) << shift);
        if position == 0 && self.is_fast() {
            return self.set(self.hidden(self.word(Input::D)) & !written | bits);
        }
        self.merge(self.arg_word(position), written, bits);
        Ok(())
    }

    /// A general protection fault that has nothing to do with alignment.
    #[inline(always)]
    fn protection_fault<T>(&mut self) -> Flow<T> {
        let cpu = self.general()?;
        cpu.fault_address = 0;
        cpu.trap(Trap::Memory)
    }
}

impl<H: Hart> Operands for H {}

/// As `meanings!`, for the operations in `op`.
macro_rules! operations {
    ($hart:ident; $($rows:tt)*) => {
        $crate::machine::meanings! { decoders::x86::X86_64, $hart; $($rows)* }
    };
}
pub(super) use operations;
