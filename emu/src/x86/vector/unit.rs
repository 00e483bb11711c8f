//! The vector unit: how a meaning reads its operands and writes its result, whatever their form.
//!
//! An instruction has a destination and up to three inputs: `a`, which is a register; `b`, which may be memory; and a
//! third. If it has only one, that is both `a` and `b`.

use decoders::x86::Scheme;
use decoders::x86::registers::MXCSR;

use super::{exceptions, mmx};
use crate::float::{F64, Flags, Float, Operation, Rounding, Sse};
use crate::lanes::{Lane, Vector, zip};
use crate::machine::{Flow, Hart, Input, Leave};
use crate::x86::flags::Flags as _;
use crate::x86::operands::{Operands, mask};
use crate::x86::signature::Kind;
use crate::x86::state::{CF, PF, ZF};
use crate::x86::x87::status;
use crate::{Choices, Cpu};

/// The positions that lowering gives the inputs. An immediate follows them.
const B: usize = 0;
pub const A: usize = 1;
pub const THIRD: usize = 2;

/// Bits of the signature's variant. The first is for a fused multiply-add whose addend is `b`, not the third input.
pub const ADDS_B: u8 = 1;
pub const NAMES_MMX: u8 = 2;
pub const MEMORY_FOR_MMX: u8 = 4;

/// AVX mostly works on each of these alone.
pub type Block = [u64; 2];
/// A shorter vector has zeros above it.
pub type Ymm = [u64; 4];

/// A float in the low lane.
pub trait Scalar: Float + Lane {}
impl<F: Float + Lane> Scalar for F {}

pub struct Unit<'h, H> {
    pub hart: &'h mut H,
    /// In place of MXCSR's.
    rounding: Option<Rounding>,
    /// What this instruction never raises.
    ignored: Flags,
    /// What the general machine has raised since the last [`Self::settle`], if it has computed anything.
    raised: Option<Flags>,
}

impl<'h, H: Hart> Unit<'h, H> {
    #[inline(always)]
    fn new(hart: &'h mut H) -> Self {
        Self { hart, rounding: None, ignored: Flags::empty(), raised: None }
    }

    /// Compilers no longer emit MMX, so the fast path leaves it out.
    #[inline(always)]
    pub fn run(hart: &mut H, meaning: impl FnOnce(&mut Unit<H>) -> Flow) -> Flow {
        let variant = hart.signature().variant();
        let is_mmx =
            variant & NAMES_MMX != 0 || variant & MEMORY_FOR_MMX != 0 && hart.chooses(Choices::MEMORY_COUNTS_AS_MMX);
        if is_mmx {
            status::wait(hart.general()?)?;
        }
        let done = meaning(&mut Unit::new(hart));
        if is_mmx { mmx::enter(hart.general()?, done) } else { done }
    }

    #[inline(always)]
    pub fn general(&mut self) -> Flow<Unit<'_, Cpu>> {
        Ok(Unit::new(self.hart.general()?))
    }

    /// Whether it clears the rest of its destination.
    #[inline(always)]
    pub fn is_vex(&self) -> bool {
        self.hart.signature().scheme().is_vex()
    }

    #[inline(always)]
    pub fn is_wide(&self) -> bool {
        self.hart.signature().scheme() == Scheme::Vex256
    }

    /// Whether its vectors, or just its destination, are MMX registers.
    #[inline(always)]
    pub fn is_mmx(&self) -> bool {
        !self.hart.is_fast() && self.hart.signature().scheme() == Scheme::Mmx
    }

    /// Whether its integer has 64 bits, not 32.
    #[inline(always)]
    pub fn is_long(&self) -> bool {
        self.hart.size() == 64
    }

    #[inline(always)]
    pub fn adds_b(&self) -> bool {
        self.hart.signature().variant() & ADDS_B != 0
    }

    /// As its destination, or else as `b`.
    #[inline(always)]
    pub fn has_memory(&self) -> bool {
        self.hart.arg(B).is_memory()
    }

    #[inline(always)]
    pub fn has_immediate(&self) -> bool {
        self.hart.arg(THIRD).kind() == Kind::Immediate
    }

    #[inline(always)]
    pub fn immediate(&self) -> u8 {
        self.hart.immediate() as u8
    }

    /// The lanes in a vector.
    #[inline(always)]
    pub fn count<T: Lane>(&self) -> usize {
        match (self.is_wide(), self.is_mmx()) {
            (true, _) => Ymm::count::<T>(),
            (false, true) => <[u64; 1]>::count::<T>(),
            (false, false) => Block::count::<T>(),
        }
    }
}

/// Inputs.
impl<H: Hart> Unit<'_, H> {
    #[inline(always)]
    fn register(&self, word: u8) -> Ymm {
        match self.count::<u64>() {
            1 => self.hart.vector::<1>(word).resize(),
            2 => self.hart.vector::<2>(word).resize(),
            _ => self.hart.vector(word),
        }
    }

    #[inline(always)]
    pub fn a(&self) -> Ymm {
        self.register(self.hart.arg_word(A))
    }

    #[inline(always)]
    pub fn b(&mut self) -> Flow<Ymm> {
        self.low(self.count::<u8>())
    }

    #[inline(always)]
    pub fn third(&self) -> Ymm {
        self.register(self.hart.arg_word(THIRD))
    }

    /// The words of `b` that hold its first `bytes`.
    #[inline(always)]
    pub fn low(&mut self, bytes: usize) -> Flow<Ymm> {
        if self.hart.is_fast() { self.fetch(bytes) } else { fetch_on_general(&mut self.general()?, bytes) }
    }

    #[inline(always)]
    fn fetch(&mut self, bytes: usize) -> Flow<Ymm> {
        Ok(match bytes {
            ..=8 => self.source::<1>()?.resize(),
            9..=16 => self.source::<2>()?.resize(),
            _ => self.source()?,
        })
    }

    /// The first words of `b`. Any bytes beyond an operand in memory are junk.
    #[inline(always)]
    pub fn source<const N: usize>(&mut self) -> Flow<[u64; N]> {
        if self.has_memory() {
            let address = self.address()?;
            self.hart.load_part(address, self.hart.arg(B).bytes())
        } else {
            Ok(self.hart.vector(self.hart.arg_word(B)))
        }
    }

    /// The first word of `b`, which may be a general register.
    #[inline(always)]
    pub fn word(&mut self) -> Flow<u64> {
        if self.has_memory() { self.source().map(|[word]| word) } else { Ok(self.scalar::<F64>(B).0) }
    }

    /// The source of the slot that may have the register at `position` at hand.
    #[inline(always)]
    fn input(&self, position: usize) -> Option<Input> {
        self.hart.signature().input(position).filter(|_| H::IS_HOT)
    }

    #[inline(always)]
    pub fn scalar<F: Scalar>(&self, position: usize) -> F {
        F::from_bits(match self.input(position) {
            Some(input) if F::WIDTH == 32 => self.hart.single(input).0.to_bits().into(),
            Some(input) => self.hart.input(input).into(),
            None => self.hart.read(self.hart.arg_word(position), mask(F::WIDTH)).into(),
        })
    }

    #[inline(always)]
    pub fn scalar_source<F: Scalar>(&mut self) -> Flow<F> {
        if self.has_memory() {
            let address = self.address()?;
            self.hart.load(address).map(F::from_raw)
        } else {
            Ok(self.scalar(B))
        }
    }

    #[inline(always)]
    pub fn address(&mut self) -> Flow<u64> {
        let memory = self.hart.arg(B);
        self.hart.aligned_address(if memory.is_aligned() { memory.bytes() } else { 1 })
    }
}

/// The general machine's accesses are long, so all meanings share one copy.
#[inline(never)]
fn fetch_on_general(v: &mut Unit<Cpu>, bytes: usize) -> Flow<Ymm> {
    v.fetch(bytes)
}

/// Results. Each of these first settles any float exceptions.
impl<H: Hart> Unit<'_, H> {
    #[inline(always)]
    pub fn set(&mut self, value: Ymm) -> Flow {
        self.set_register(self.hart.word(Input::D), value)
    }

    /// Drops what lies beyond the vector.
    #[inline(always)]
    pub fn set_register(&mut self, word: u8, value: Ymm) -> Flow {
        self.settle()?;
        match self.count::<u64>() {
            1 => mmx::set(self.hart.general()?, word, value[0]),
            2 if self.is_vex() => self.hart.set_vector(word, [value[0], value[1], 0, 0]),
            2 => self.hart.set_vector(word, [value[0], value[1]]),
            _ => self.hart.set_vector(word, value),
        }
        Ok(())
    }

    /// The low lane is `value`, and the rest of the low block is that of `a`.
    #[inline(always)]
    pub fn set_scalar<F: Scalar>(&mut self, value: F) -> Flow {
        self.set_low_lane(value, self.hart.arg_word(A))
    }

    /// The same, with the rest from the register at the word `kept`.
    #[inline(always)]
    pub fn set_low_lane<F: Scalar>(&mut self, value: F, kept: u8) -> Flow {
        self.settle()?;
        let upper_half = if F::WIDTH == 32 { self.hart.read(kept, !mask(32)) >> 32 } else { 0 };
        if self.is_vex() {
            let [upper_word] = self.hart.vector(kept.wrapping_add(1));
            self.hart.set_vector(self.hart.word(Input::D).wrapping_add(1), [upper_word, 0, 0]);
        }
        self.set_low(value, upper_half as u32)
    }

    /// The low lane is `value`, and the rest of the vector is zero.
    #[inline(always)]
    pub fn set_alone<F: Scalar>(&mut self, value: F) -> Flow {
        let next = self.hart.word(Input::D).wrapping_add(1);
        match (self.is_mmx(), self.is_vex()) {
            (true, _) => return self.set([value.to_bits() as u64].resize()),
            (false, true) => self.hart.set_vector(next, [0; 3]),
            (false, false) => self.hart.set_vector(next, [0]),
        }
        self.set_low(value, 0)
    }

    #[inline(always)]
    fn set_low<F: Scalar>(&mut self, value: F, upper_half: u32) -> Flow {
        match F::WIDTH {
            32 => self.hart.set_single(f32::from_bits(value.to_bits() as u32), upper_half),
            _ => self.hart.set_float(value.to_bits() as u64),
        }
    }

    #[inline(always)]
    pub fn store(&mut self, value: Ymm) -> Flow {
        self.store_low(value, self.count::<u8>())
    }

    #[inline(always)]
    fn store_low(&mut self, value: Ymm, bytes: usize) -> Flow {
        let address = self.address()?;
        match bytes {
            8 => self.hart.store(address, value[0]),
            16 => self.hart.store(address, [value[0], value[1]]),
            _ => self.hart.store(address, value),
        }
    }

    /// For a result that is half as long as the vector, and may go to memory.
    #[inline(always)]
    pub fn set_or_store(&mut self, value: Ymm) -> Flow {
        if !self.has_memory() {
            return self.set(value);
        }
        if !self.hart.is_fast() {
            let (address, bytes) = (self.address()?, self.count::<u16>());
            exceptions::check_store_first(self.hart.general()?, address, bytes)?;
        }
        self.settle()?;
        self.store_low(value, self.count::<u16>())
    }

    /// Clears the other arithmetic flags.
    #[inline(always)]
    pub fn set_flags(&mut self, zero: bool, parity: bool, carry: bool) -> Flow {
        self.settle()?;
        self.hart.set_flags((ZF * u64::from(zero)) | (PF * u64::from(parity)) | (CF * u64::from(carry)), 0);
        Ok(())
    }
}

/// Whole instructions. A function of blocks is also told which block it has.
impl<H: Hart> Unit<'_, H> {
    #[inline(always)]
    pub fn set_blocks(&mut self, mut block: impl FnMut(usize) -> Block) -> Flow {
        let mut result = Ymm::ZERO;
        for at in 0..self.count::<Block>().max(1) {
            result.set_lane(at, block(at));
        }
        self.set(result)
    }

    #[inline(always)]
    pub fn blocks(&mut self, f: impl Fn(Block, Block, usize) -> Block) -> Flow {
        let (a, b) = (self.a(), self.b()?);
        self.set_blocks(|at| f(a.lane(at), b.lane(at), at))
    }

    #[inline(always)]
    pub fn lanes<T: Lane>(&mut self, f: impl Fn(T, T) -> T) -> Flow {
        self.blocks(|a, b, _| zip(a, b, &f))
    }

    /// For a function whose result is made of `a` and then of `b`. Two MMX registers are one block to it.
    #[inline(always)]
    pub fn joined(&mut self, f: impl Fn(Block, Block) -> Block) -> Flow {
        let is_mmx = self.is_mmx();
        self.blocks(|a, b, _| f(if is_mmx { [a[0], b[0]] } else { a }, b))
    }

    /// Of `b` alone.
    #[inline(always)]
    pub fn unary(&mut self, f: impl Fn(Block, usize) -> Block) -> Flow {
        let b = self.b()?;
        self.set_blocks(|at| f(b.lane(at), at))
    }

    /// Of `a` alone.
    #[inline(always)]
    pub fn in_place(&mut self, f: impl Fn(Block) -> Block) -> Flow {
        let a = self.a();
        self.set_blocks(|at| f(a.lane(at)))
    }

    /// For a function of whole vectors and the immediate.
    #[inline(always)]
    pub fn across(&mut self, f: impl Fn(Ymm, Ymm, u8) -> Ymm) -> Flow {
        let (a, b) = (self.a(), self.b()?);
        self.set(f(a, b, self.immediate()))
    }

    #[inline(always)]
    pub fn each<T: Lane>(&mut self, count: usize, mut lane: impl FnMut(&mut Self, usize) -> Flow<T>) -> Flow<Ymm> {
        let mut result = Ymm::ZERO;
        for at in 0..count {
            result.set_lane(at, lane(self, at)?);
        }
        Ok(result)
    }

    #[inline(always)]
    pub fn set_lanes<T: Lane>(&mut self, lane: impl FnMut(&mut Self, usize) -> Flow<T>) -> Flow {
        self.each(self.count::<T>(), lane).and_then(|result| self.set(result))
    }

    /// The first lanes of `b`, each as another type.
    #[inline(always)]
    pub fn convert<T: Lane, U: Lane>(&mut self, count: usize, f: impl Fn(&mut Self, T) -> Flow<U>) -> Flow<Ymm> {
        let b = self.low(count * size_of::<T>())?;
        self.each(count, |v, at| f(v, b.lane(at)))
    }
}

/// Floats.
impl<H: Hart> Unit<'_, H> {
    /// Rounding to an integer never reports a subnormal input.
    #[inline(always)]
    pub fn making_integers(&mut self, rounding: Option<Rounding>) -> &mut Self {
        (self.rounding, self.ignored) = (rounding, Flags::SUBNORMAL_INPUT);
        self
    }

    #[inline(always)]
    pub fn round_by_immediate(&mut self) {
        self.rounding = (self.immediate() & 4 == 0).then(|| Sse::rounding(self.immediate().into()));
    }

    #[inline(always)]
    pub fn evaluate<O: Operation>(&mut self, operation: O) -> Flow<O::Output> {
        let Some(quiet) = self.hart.quiet() else {
            let (result, flags) = exceptions::evaluate(operation, self.rounding, self.hart.general()?);
            self.raised = Some(self.raised.unwrap_or_default() | (flags - self.ignored));
            return Ok(result);
        };
        let rounding = self.rounding.unwrap_or_else(|| match self.hart.read(MXCSR, exceptions::ROUNDING) {
            0 => Rounding::NearestEven,
            field => Sse::rounding(field >> exceptions::ROUNDING.trailing_zeros()),
        });
        if operation.has_subnormal_input() { Err(Leave) } else { operation.quick(quiet, rounding).ok_or(Leave) }
    }

    /// Records in MXCSR what has been raised, and traps if any of it is not masked.
    #[inline(always)]
    pub fn settle(&mut self) -> Flow {
        self.raised.take().map_or(Ok(()), |raised| exceptions::settle(raised, self.hart.general()?))
    }
}
