//! Loads and stores of floats and vectors.

use bytemuck::Pod;
use decoders::ppc::Ppc64le;

use super::access::{address, load, load_at, store, store_at, stored_partly};
use super::mode::{BIG, has};
use super::op;
use super::vector::{self, V, read_lane, set_partly, set_scalar, set_whole, whole};
use crate::Cpu;
use crate::float::{F32, F64};
use crate::lanes::{Lane, Vector, reverse, splat};
use crate::machine::{Flow, Hart, Input, meanings};

meanings! { Ppc64le, h;
    Lfd<i64> Lfiwax<i32> Lfiwzx<u32> Lxsiwax<i32> Lxsiwzx<u32> Lxsibzx<u8> Lxsihzx<u16> => load_scalar(h, |value: T| value as u64);
    Lfs => load_scalar(h, |word| double(F32(word)).0);
    Stfd<i64> Stfiwx<i32> Stxsiwx<i32> Stxsibx<i8> Stxsihx<i16> => store(super::mode::low::<T>(Input::C, h), h);
    Stfs => match single_bits(h.c()) {
        Some(word) => store(word, h),
        None => {
            let (address, cpu) = (address(h), h.general()?);
            store((cpu.c() >> 63 << 31) as u32, cpu).map(|()| cpu.leave_bytes_open(address, 4))
        }
    };
    Lfdp Lfdpx => {
        let cpu = h.general()?;
        let next = cpu.word(Input::D) + 1;
        let loaded = load(cpu).inspect_err(|_| (next - 2..next + 2).for_each(|word| cpu.leave_undefined(word, !0)))?;
        let [odd, even] = in_order::<u64>(loaded, cpu);
        cpu.put(next, 0);
        cpu.leave_undefined(next, !0);
        cpu.put(next + 1, odd);
        set_scalar(even, cpu)
    };
    Stfdp Stfdpx => store(in_order::<u64>([h.read(h.word(Input::C) + 2, !0), h.c()], h), h);

    Lxv<u128> Lxvx<u128> Lxvd2x<u64> Lxvw4x<u32> Lxvh8x<u16> Lxvb16x<u8> => vector::set(in_order::<T>(load(h)?, h), h);
    Stxv<u128> Stxvx<u128> Stxvd2x<u64> Stxvw4x<u32> Stxvh8x<u16> Stxvb16x<u8> => store(in_order::<T>(vector::read(Input::C, h), h), h);
    Lxvdsx<u64> Lxvwsx<u32> => vector::set(splat(load::<T>(h)?), h);
    Lxvl => load_with_length(has(BIG, h), h.general()?);
    Lxvll => load_with_length(true, h.general()?);
    Stxvl => store_with_length(has(BIG, h), h.general()?);
    Stxvll => store_with_length(true, h.general()?);

    // VMX ignores the low bits of an address.
    Lvx Lvxl => set_whole(load_at(address(h) & !15, h)?, h);
    Stvx Stvxl => store_at(address(h) & !15, whole(Input::C, h), h);
    Lvebx<u8> Lvehx<u16> Lvewx<u32> => {
        let (address, lane) = element::<T>(h);
        let [value, defined] = [load_at::<T>(address, h)?, T::MAX].map(|it| V::ZERO.with_lane(lane, it).lane::<u128>(0));
        set_partly(value, !defined, h)
    };
    Stvebx<u8> Stvehx<u16> Stvewx<u32> => {
        let (address, lane) = element::<T>(h);
        store_at(address, read_lane::<T>(Input::C, lane, h), h)
    };
}

#[inline(always)]
fn load_scalar<T: Pod>(hart: &mut impl Hart, widen: impl FnOnce(T) -> u64) -> Flow {
    hart.will_leave_open()?;
    set_scalar(widen(load(hart)?), hart)
}

/// A signaling NaN still signals.
#[inline(always)]
pub fn double(F32(word): F32) -> F64 {
    let (value, word) = (f32::from_bits(word), u64::from(word));
    if value.is_nan() {
        std::hint::cold_path();
        return F64(word >> 31 << 63 | 0x7ff << 52 | word << 29);
    }
    F64(f64::from(value).to_bits())
}

/// What a store makes of a double. It does not round, and has no answer below the least single.
#[inline(always)]
pub fn single_bits(bits: u64) -> Option<u32> {
    let exponent = bits << 1 >> 53;
    if exponent > 896 || bits << 1 == 0 {
        return Some((bits >> 62 << 30 | bits >> 29 & 0x3fff_ffff) as u32);
    }
    (exponent >= 874).then(|| (bits >> 63 << 31 | (bits << 11 | 1 << 63) >> (937 - exponent)) as u32)
}

/// Between a quadword in the machine's byte order and a vector whose elements lie at rising addresses.
#[inline(always)]
fn in_order<T: Lane>(vector: V, hart: &impl Hart) -> V {
    if has(BIG, hart) { vector } else { reverse::<T, V>(vector, V::count::<T>()) }
}

/// The address of an element, and the lane that it has in its quadword.
#[inline(always)]
fn element<T>(hart: &impl Hart) -> (u64, usize) {
    let index = address(hart) / size_of::<T>() as u64;
    (index * size_of::<T>() as u64, if has(BIG, hart) { !index } else { index } as usize)
}

fn length(cpu: &Cpu) -> usize {
    (cpu.read(cpu.word(Input::B), 0xff << 56) >> 56).min(16) as usize
}

fn load_with_length(from_left: bool, cpu: &mut Cpu) -> Flow {
    let (length, mut bytes) = (length(cpu), [0; 16]);
    if length > 0 {
        cpu.load_bytes(cpu.a(), &mut bytes[..length])?;
    }
    set_whole(if from_left { u128::from_be_bytes(bytes) } else { u128::from_le_bytes(bytes) }, cpu)
}

fn store_with_length(from_left: bool, cpu: &mut Cpu) -> Flow {
    let lanes = (0..length(cpu)).map(|at| if from_left { 15 - at } else { at });
    let bytes: Vec<u8> = lanes.map(|lane| read_lane(Input::C, lane, cpu)).collect();
    if bytes.is_empty() {
        Ok(())
    } else {
        cpu.store_bytes(cpu.a(), &bytes).inspect_err(|_| stored_partly(cpu.a(), bytes.len(), cpu))
    }
}
