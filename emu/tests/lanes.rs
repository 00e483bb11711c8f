//! The lane helpers, on vectors whose bytes are their own positions.

use isadiff_emu::float::F32;
use isadiff_emu::lanes::*;

const A: [u64; 1] = [0x0706_0504_0302_0100];
const B: [u64; 1] = [0x0f0e_0d0c_0b0a_0908];

#[test]
fn lanes_count_from_the_low_end_and_wrap() {
    let both = [A[0], B[0]];
    assert_eq!((both.lane::<u16>(5), both.lane::<u16>(13)), (0x0b0a, 0x0b0a));
    assert_eq!(both.lane::<F32>(1), F32(0x0706_0504));
    assert_eq!(both.lane::<[u64; 1]>(1), B);
    assert_eq!(A.with_lane(1, -1_i16), [0x0706_0504_ffff_0100]);
    assert_eq!((A.resize(), both.resize()), ([A[0], 0], A));
}

#[test]
fn shuffles_move_the_right_lanes() {
    assert_eq!(interleave::<u8, _>(A, B, 0), [0x0b03_0a02_0901_0800]);
    assert_eq!(interleave::<u16, _>(A, B, 1), [0x0f0e_0706_0d0c_0504]);
    assert_eq!(deinterleave::<u8, _>(A, B, 1), [0x0f0d_0b09_0705_0301]);
    assert_eq!(transpose::<u8, _>(A, B, 1), [0x0f07_0d05_0b03_0901]);
    assert_eq!(reverse::<u8, _>(A, 4), [0x0405_0607_0001_0203]);
    assert_eq!(select([0xff00], A, B), [0x0f0e_0d0c_0b0a_0108]);
    let windows = [0, 3, 8, 14, 16, 255].map(|bytes| window(A, B, bytes));
    assert_eq!(windows, [A, [0x0a09_0807_0605_0403], B, [0x0f0e], [0], [0]]);
}

#[test]
fn lanes_combine_in_order() {
    assert_eq!(pairwise(A, B, u8::wrapping_add), [0x1d19_1511_0d09_0501]);
    assert_eq!(widen(A, 1, |byte: u8| u16::from(byte)), [0x0007_0006_0005_0004]);
    assert_eq!(narrow(A, B, |half: u16| half as u8), [0x0e0c_0a08_0604_0200]);
    assert_eq!(reduce([0x0008_0004_0002_0010], i16::wrapping_sub), (16 - 2) - (4 - 8));
    assert_eq!(try_map(A, |byte: u8| if byte < 3 { Ok(byte) } else { Err(byte) }), Err(3));
    assert_eq!(map(A, |half: u16| mask::<u16>(half == 0x0302)), [0xffff_0000]);
}

#[test]
fn saturation_is_sticky() {
    let mut saturated = false;
    assert_eq!((i8::saturate(-128, &mut saturated), saturated), (-128, false));
    assert_eq!((u64::saturate(-1, &mut saturated), saturated), (0, true));
    assert_eq!(
        (i16::saturate(40_000, &mut saturated), u8::saturate(7, &mut saturated), saturated),
        (i16::MAX, 7, true)
    );
}
