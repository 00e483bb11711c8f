//! Loads and stores of general registers.

use decoders::ppc::Ppc64le;
use decoders::ppc::registers::XER;

use super::access::{address, load, store, stored_partly};
use super::mode::{BIG, has, low};
use super::op;
use super::state::BYTE_COUNT;
use crate::Cpu;
use crate::machine::{Flow, Hart, Input, meanings};

meanings! { Ppc64le, h;
    Lbz<u8> Lhz<u16> Lha<i16> Lwz<u32> Lwa<i32> Ld<i64> => load(h).and_then(|value: T| h.set(value as u64));
    Stb<i8> Sth<i16> Stw<i32> Std<i64> => store(low::<T>(Input::C, h), h);
    Lq => load(h).inspect_err(|_| loaded_partly(2, h)).and_then(|value| set_pair(value, h));
    Stq => store(pair(h), h);

    Lmw => load_string(address(h), 4 * (32 - usize::from(h.word(Input::D))), h.general()?);
    Stmw => store_string(address(h), 4 * (32 - usize::from(h.word(Input::C))), h.general()?);
    Lswi => load_string(h.a(), immediate_count(h), h.general()?);
    Stswi => store_string(h.a(), immediate_count(h), h.general()?);
    Lswx => {
        let (cpu, count) = (h.general()?, |cpu: &Cpu| cpu.read(XER, BYTE_COUNT) as usize);
        let is_loaded = |input| usize::from(cpu.word(input).wrapping_sub(cpu.word(Input::D)) % 32) < count(cpu).div_ceil(4);
        if is_loaded(Input::A) || is_loaded(Input::B) {
            return super::system::invalid_form(cpu);
        }
        load_string(address(cpu), count(cpu), cpu)
    };
    Stswx => store_string(address(h), h.read(XER, BYTE_COUNT) as usize, h.general()?);
}

/// The even register has the upper half.
#[inline(always)]
pub fn pair(hart: &impl Hart) -> u128 {
    u128::from(hart.c()) << 64 | u128::from(hart.read(hart.word(Input::C) | 1, !0))
}

#[inline(always)]
pub fn set_pair(value: u128, hart: &mut impl Hart) -> Flow {
    hart.put(hart.word(Input::D) | 1, value as u64);
    hart.set((value >> 64) as u64)
}

/// A load of several registers that faults may have written any of them.
#[inline(always)]
fn loaded_partly(count: usize, hart: &mut impl Hart) {
    (hart.word(Input::D)..).take(count).for_each(|at| hart.leave_undefined(at % 32, !0));
}

#[inline(always)]
fn immediate_count(hart: &impl Hart) -> usize {
    (hart.imm() as usize + 31) % 32 + 1
}

/// Several registers are moved only in big-endian mode.
fn check_order(address: u64, count: usize, cpu: &mut Cpu) -> Flow {
    if has(BIG, cpu) { Ok(()) } else { cpu.misaligned(address, count.max(1)) }
}

fn load_string(address: u64, count: usize, cpu: &mut Cpu) -> Flow {
    check_order(address, count, cpu)?;
    let (first, mut words) = (cpu.word(Input::D), [[0; 4]; 32]);
    if count == 0 {
        cpu.leave_undefined(first, !0);
        return Ok(());
    }
    cpu.load_bytes(address, &mut words.as_flattened_mut()[..count])
        .inspect_err(|_| loaded_partly(count.div_ceil(4), cpu))?;
    (first..)
        .zip(&words[..count.div_ceil(4)])
        .for_each(|(at, &word)| cpu.put(at % 32, u32::from_be_bytes(word).into()));
    Ok(())
}

fn store_string(address: u64, count: usize, cpu: &mut Cpu) -> Flow {
    check_order(address, count, cpu)?;
    let words = (cpu.word(Input::C)..).map(|at| cpu.read(at % 32, 0xffff_ffff) as u32);
    let bytes: Vec<_> = words.flat_map(u32::to_be_bytes).take(count).collect();
    if bytes.is_empty() {
        Ok(())
    } else {
        cpu.store_bytes(address, &bytes).inspect_err(|_| stored_partly(address, count, cpu))
    }
}
