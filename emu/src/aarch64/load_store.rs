//! Loads and stores of one register or two.
//!
//! `a` is the base and `imm` the offset, which a `Moving` access adds to the base; it adds the first word of `extra`
//! to its address. A load goes to `d` and then `c`, and a store takes `c` and then `b`.

use bytemuck::Pod;
use decoders::FormId;
use decoders::aarch64::Aarch64;
use decoders::aarch64::registers::V0;

use super::access::{self, address, move_base, spoil_registers};
use super::family::{families, members};
use super::float::set_scalar;
use crate::Isa;
use crate::float::{F16, F32, F64};
use crate::machine::{Behaviours, Choices, Cpu, Flow, Hart, Input, Latitude, Trap, UNUSED};

/// What moves between memory and a register.
pub trait Datum {
    type Bits: Pod;

    fn get(hart: &impl Hart, input: Input) -> Self::Bits;
    fn set(hart: &mut impl Hart, bits: Self::Bits) -> Flow;
}

macro_rules! data {
    ($($($datum:ty: $bits:ty),+ => |$hart:ident, $value:ident| $set:expr;)*) => {$($(
        impl Datum for $datum {
            type Bits = $bits;

            #[inline(always)]
            fn get(hart: &impl Hart, input: Input) -> $bits {
                hart.input(input) as _
            }

            #[inline(always)]
            fn set($hart: &mut impl Hart, $value: $bits) -> Flow {
                $set
            }
        }
    )+)*};
}

/// The low byte of a vector register.
pub struct Byte;
/// A whole one.
pub struct Quad;

members! { 0 => Byte; 4 => Quad; }

data! {
    u8: u8, u16: u16, u32: u32, u64: u64 => |hart, bits| hart.set(bits as _);
    // The second word of `extra` masks the width.
    i8: i8, i16: i16, i32: i32 => |hart, bits| hart.set(bits as u64 & hart.extra()[1]);
    Byte: u8 => |hart, bits| set_scalar(hart, F16(bits.into()));
    F16: u16 => |hart, bits| set_scalar(hart, F16(bits));
    F32: u32 => |hart, bits| set_scalar(hart, F32(bits));
    F64: u64 => |hart, bits| set_scalar(hart, F64(bits));
}

impl Datum for Quad {
    type Bits = [u64; 2];

    #[inline(always)]
    fn get(hart: &impl Hart, input: Input) -> [u64; 2] {
        hart.vector(hart.word(input))
    }

    #[inline(always)]
    fn set(hart: &mut impl Hart, bits: [u64; 2]) -> Flow {
        hart.set_vector(hart.word(Input::D), bits);
        Ok(())
    }
}

families! { super::system::END, h;
    // Each addressing mode has a family for the integer registers, and then one for the others.
    Load <u8 u16 u32 u64 i8 i16 i32> => load::<T, false>(h, h.imm());
    LoadFloat <Byte F16 F32 F64 Quad> => load::<T, false>(h, h.imm());
    LoadMoving <u8 u16 u32 u64 i8 i16 i32> => load::<T, true>(h, early(h));
    LoadFloatMoving <Byte F16 F32 F64 Quad> => load::<T, true>(h, early(h));
    LoadIndexed <u8 u16 u32 u64 i8 i16 i32> => load::<T, false>(h, index::<T>(h));
    LoadFloatIndexed <Byte F16 F32 F64 Quad> => load::<T, false>(h, index::<T>(h));
    LoadSigned <u8 u16 u32 u64 i8 i16 i32> => load::<T, false>(h, signed_index::<T>(h));
    LoadFloatSigned <Byte F16 F32 F64 Quad> => load::<T, false>(h, signed_index::<T>(h));
    LoadLiteral <u32 u64 i32> => h.load(h.pc().wrapping_add(h.imm())).and_then(|bits| T::set(h, bits));
    LoadFloatLiteral <F32 F64 Quad> => h.load(h.pc().wrapping_add(h.imm())).and_then(|bits| T::set(h, bits));

    Store <u8 u16 u32 u64> => store::<_, false>(h, h.imm(), T::get(h, Input::C));
    StoreFloat <Byte F16 F32 F64 Quad> => store::<_, false>(h, h.imm(), T::get(h, Input::C));
    StoreMoving <u8 u16 u32 u64> => store::<_, true>(h, early(h), T::get(h, Input::C));
    StoreFloatMoving <Byte F16 F32 F64 Quad> => store::<_, true>(h, early(h), T::get(h, Input::C));
    StoreIndexed <u8 u16 u32 u64> => store::<_, false>(h, index::<T>(h), T::get(h, Input::C));
    StoreFloatIndexed <Byte F16 F32 F64 Quad> => store::<_, false>(h, index::<T>(h), T::get(h, Input::C));
    StoreSigned <u8 u16 u32 u64> => store::<_, false>(h, signed_index::<T>(h), T::get(h, Input::C));
    StoreFloatSigned <Byte F16 F32 F64 Quad> => store::<_, false>(h, signed_index::<T>(h), T::get(h, Input::C));

    LoadPair <u32 u64 i32> => load_pair::<T, false, _>(h, h.imm(), |h, word, bits| h.put(word, bits as _));
    LoadFloatPair <F32 F64 Quad> => load_pair::<T, false, _>(h, h.imm(), put_vector);
    LoadPairMoving <u32 u64 i32> => load_pair::<T, true, _>(h, early(h), |h, word, bits| h.put(word, bits as _));
    LoadFloatPairMoving <F32 F64 Quad> => load_pair::<T, true, _>(h, early(h), put_vector);
    StorePair <u32 u64> => store::<_, false>(h, h.imm(), pair::<T>(h));
    StoreFloatPair <F32 F64 Quad> => store::<_, false>(h, h.imm(), pair::<T>(h));
    StorePairMoving <u32 u64> => store::<_, true>(h, early(h), pair::<T>(h));
    StoreFloatPairMoving <F32 F64 Quad> => store::<_, true>(h, early(h), pair::<T>(h));

    Unpredictable <u64> => unpredictable(h.general()?);
}

/// What a moving access adds to its base first.
#[inline(always)]
fn early(hart: &impl Hart) -> u64 {
    hart.extra()[0] as i32 as u64
}

/// `b` under the mask in `extra`, shifted by `imm`.
#[inline(always)]
fn index<T: Datum>(hart: &impl Hart) -> u64 {
    scaled::<T>(hart, hart.b() & hart.extra()[0])
}

#[inline(always)]
fn signed_index<T: Datum>(hart: &impl Hart) -> u64 {
    scaled::<T>(hart, hart.b() as i32 as u64)
}

#[inline(always)]
fn scaled<T: Datum>(hart: &impl Hart, index: u64) -> u64 {
    if size_of::<T::Bits>() == 1 { index } else { index.wrapping_shl(hart.imm() as u32) }
}

#[inline(always)]
fn load<T: Datum, const MOVES: bool>(hart: &mut impl Hart, offset: u64) -> Flow {
    let address = address(hart, offset)?;
    let bits = hart.load(address).inspect_err(|_| {
        if size_of::<T::Bits>() > 8 {
            spoil_registers(hart, [hart.word(Input::D)], !0);
        }
    })?;
    if MOVES {
        move_base(hart, hart.imm());
    }
    T::set(hart, bits)
}

#[inline(always)]
fn store<T: Pod, const MOVES: bool>(hart: &mut impl Hart, offset: u64, bits: T) -> Flow {
    let address = address(hart, offset)?;
    access::store(hart, address, bits)?;
    if MOVES {
        move_base(hart, hart.imm());
    }
    Ok(())
}

#[inline(always)]
fn pair<T: Datum>(hart: &impl Hart) -> [T::Bits; 2] {
    [T::get(hart, Input::C), T::get(hart, Input::B)]
}

#[inline(always)]
fn put_vector<H: Hart, T: Pod>(hart: &mut H, word: u8, bits: T) {
    let mut vector = [0; 2];
    bytemuck::bytes_of_mut(&mut vector)[..size_of::<T>()].copy_from_slice(bytemuck::bytes_of(&bits));
    hart.set_vector::<2>(word, vector);
}

#[inline(always)]
fn load_pair<T: Datum, const MOVES: bool, H: Hart>(
    hart: &mut H,
    offset: u64,
    put: impl Fn(&mut H, u8, T::Bits),
) -> Flow {
    let (address, words) = (address(hart, offset)?, [hart.word(Input::D), hart.word(Input::C)]);
    let loaded = hart.load::<[T::Bits; 2]>(address);
    let [first, second] = loaded.inspect_err(|_| spoil_registers(hart, words, whole(words[0].min(words[1]))))?;
    if MOVES {
        move_base(hart, hart.imm());
    }
    put(hart, words[1], second);
    T::set(hart, first)
}

/// The bits of the register that starts at `word`.
#[inline(always)]
fn whole(word: u8) -> u128 {
    if word < V0 { u64::MAX.into() } else { u128::MAX }
}

/// An access that names one register twice where the manual leaves the outcome CONSTRAINED UNPREDICTABLE: it may be
/// undefined, do nothing, or work with an UNKNOWN value. The top of `extra`'s first word is the id of its usual
/// meaning, and above that how many bytes it stores.
fn unpredictable(cpu: &mut Cpu) -> Flow {
    cpu.note(Behaviours::UNPREDICTABLE);
    if cpu.chooses(Choices::UNPREDICTABLE_TRAPS) {
        return cpu.trap(Trap::Illegal);
    }
    if cpu.chooses(Choices::UNPREDICTABLE_DOES_NOTHING) {
        return Ok(());
    }
    let (usual, stored) = (FormId((cpu.extra()[0] >> 32) as u16), (cpu.extra()[0] >> 48) as usize);
    let (address, [base, first, second]) =
        (address(cpu, early(cpu))?, [Input::A, Input::D, Input::C].map(|it| cpu.word(it)));
    // A store-exclusive whose status is its base has an UNKNOWN address.
    cpu.open.used_if(stored != 0 && first == base);
    (Aarch64::dispatch().row(usual).general)(cpu)?;
    let doubled = if first == second { first } else { base };
    if stored != 0 {
        cpu.leave_bytes_open(address, stored);
    } else if doubled != UNUSED {
        cpu.leave_open(Latitude { mask: whole(doubled), ..Latitude::undefined(doubled, 0) });
    }
    Ok(())
}
