//! Loads and stores of the lanes that a mask selects by its signs. They run on the general machine.

use super::transfer::signs;
use super::unit::{A, Unit, Ymm};
use crate::lanes::*;
use crate::machine::{Flow, Hart, Input};
use crate::x86::operands::Operands;
use crate::{Choices, Cpu, Latitude};

super::meanings! { v;
    Vpmaskmovd<i32> Vpmaskmovq<i64> => load::<T>(&mut v.general()?);
    MaskedStore32<i32> MaskedStore64<i64> => v.general().and_then(|mut v| store::<T>(v.third(), v.a(), &mut v));
    Maskmovdqu => v.general().and_then(|mut v| store::<i8>(v.a(), v.third(), &mut v));
    Vgatherdd<i32> Vgatherdq<i64> => gather::<i32, T>(&mut v.general()?);
    Vgatherqd<i32> Vgatherqq<i64> => gather::<i64, T>(&mut v.general()?);
}

/// The lanes that `mask` selects, each with its address in the vector at `start`.
fn selected<T: Int>(mask: Ymm, start: u64) -> impl Iterator<Item = (usize, u64)> + Clone {
    let lanes = (0..Ymm::count::<T>()).filter(move |at| signs::<T>(mask) >> at & 1 == 1);
    lanes.map(move |at| (at, start.wrapping_add((at * size_of::<T>()) as u64)))
}

fn load<T: Int>(v: &mut Unit<Cpu>) -> Flow {
    let mut result = Ymm::ZERO;
    for (at, address) in selected::<T>(v.a(), v.address()?) {
        result.set_lane(at, T::from_raw(v.hart.load(address)?));
    }
    v.set(result)
}

fn store<T: Int>(data: Ymm, mask: Ymm, v: &mut Unit<Cpu>) -> Flow {
    let (start, size) = (v.address()?, v.count::<u8>());
    let is_writable = v.hart.memory.check(start, size, crate::Permissions::WRITE).is_ok();
    if !is_writable && size_of::<T>() == 1 && v.hart.chooses(Choices::MASKED_STORE_FAULTS) {
        return v.hart.check_store(start, size);
    }
    let mut lanes = selected::<T>(mask, start);
    if !is_writable && !v.hart.chooses(Choices::PARTIAL_STORE) {
        lanes.clone().try_for_each(|(_, address)| v.hart.check_store(address, size_of::<T>()))?;
    }
    lanes.try_for_each(|(at, address)| v.hart.store(address, data.lane::<T>(at).to_raw()))
}

/// A fault leaves the lower lanes done, so that the instruction can go on from there. The others may be done or not.
fn gather<Index: Int, T: Int>(v: &mut Unit<Cpu>) -> Flow {
    let [destination, mask, indices] = [v.hart.word(Input::D), v.hart.arg_word(A), v.hart.word(Input::B)];
    let count = v.count::<Index>().min(v.count::<T>());
    let words = |lane_bytes: usize| count * lane_bytes / 8;
    let read = |v: &Unit<Cpu>, word: u8, words| -> Ymm {
        from_fn(|at| if at < words { v.hart.read(word + at as u8, !0) } else { 0 })
    };
    let (mut result, selected) = (read(v, destination, words(size_of::<T>())), read(v, mask, words(size_of::<T>())));
    let indices = read(v, indices, words(size_of::<Index>()));
    for at in (0..count).filter(|at| signs::<T>(selected) >> at & 1 == 1) {
        let offset = v.hart.offset_with(indices.lane::<Index>(at).wide() as u64)?;
        match v.hart.load(offset.wrapping_add(v.hart.segment_base())) {
            Ok(bits) => result.set_lane(at, T::from_raw(bits)),
            Err(leave) => {
                let done: Ymm = from_fn(|lane| crate::lanes::mask::<T>(lane < at));
                for (word, finished) in [(destination, result), (mask, Ymm::ZERO)] {
                    for (word, (done, bits)) in (word..).zip(done.into_iter().zip(finished)) {
                        v.hart.write(word, done, bits)?;
                        v.hart.leave_open(Latitude::undefined(word, !done));
                    }
                }
                return Err(leave);
            }
        }
    }
    v.hart.set_vector(mask, Ymm::ZERO);
    v.set(result)
}
