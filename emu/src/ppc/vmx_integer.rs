//! Arithmetic, logic and comparisons on lanes of integers.

use decoders::ppc::Ppc64le;
use decoders::ppc::rotate::mask_from;

use super::op;
use super::state::VSCR;
use super::system::set_control;
use super::vector::{self, V, binary, read, read_lane, saturating, set_if_defined, set_whole, ternary, unary, whole};
use crate::lanes::{Int, Vector, from_fn, mask, zip, zip3};
use crate::machine::{Flow, Hart, Input, meanings};

meanings! { Ppc64le, h;
    Vaddubm<u8> Vadduhm<u16> Vadduwm<u32> Vaddudm<u64> Vadduqm<u128> => binary(h, T::wrapping_add);
    Vsububm<u8> Vsubuhm<u16> Vsubuwm<u32> Vsubudm<u64> Vsubuqm<u128> => binary(h, T::wrapping_sub);
    Vaddcuw<u32> Vaddcuq<u128> => binary(h, |a: T, b| (a > !b).into());
    Vsubcuw<u32> Vsubcuq<u128> => binary(h, |a: T, b| (a >= b).into());
    Vaddeuqm => ternary(h, |a: u128, b, c| a.carrying_add(b, c & 1 == 1).0);
    Vaddecuq => ternary(h, |a: u128, b, c| a.carrying_add(b, c & 1 == 1).1.into());
    Vsubeuqm => ternary(h, |a: u128, b, c| a.carrying_add(!b, c & 1 == 1).0);
    Vsubecuq => ternary(h, |a: u128, b, c| a.carrying_add(!b, c & 1 == 1).1.into());
    Vaddsbs<i8> Vaddshs<i16> Vaddsws<i32> Vaddubs<u8> Vadduhs<u16> Vadduws<u32> =>
        saturating(h, |[a, b], sat| zip(a, b, |a: T, b| T::saturate(a.wide() + b.wide(), sat)));
    Vsubsbs<i8> Vsubshs<i16> Vsubsws<i32> Vsububs<u8> Vsubuhs<u16> Vsubuws<u32> =>
        saturating(h, |[a, b], sat| zip(a, b, |a: T, b| T::saturate(a.wide() - b.wide(), sat)));
    Vnegw<i32> Vnegd<i64> => unary(h, T::wrapping_neg);
    Vabsdub<u8> Vabsduh<u16> Vabsduw<u32> => binary(h, T::abs_diff);
    Vavgsb<i8> Vavgsh<i16> Vavgsw<i32> Vavgub<u8> Vavguh<u16> Vavguw<u32> => binary(h, |a: T, b| (a | b) - ((a ^ b) >> 1));
    Vmaxsb<i8> Vmaxsh<i16> Vmaxsw<i32> Vmaxsd<i64> Vmaxub<u8> Vmaxuh<u16> Vmaxuw<u32> Vmaxud<u64> => binary(h, T::max);
    Vminsb<i8> Vminsh<i16> Vminsw<i32> Vminsd<i64> Vminub<u8> Vminuh<u16> Vminuw<u32> Vminud<u64> => binary(h, T::min);

    Vmulesb<i8> Vmulesh<i16> Vmulesw<i32> Vmuleub<u8> Vmuleuh<u16> Vmuleuw<u32> => products::<T>(1, h);
    Vmulosb<i8> Vmulosh<i16> Vmulosw<i32> Vmuloub<u8> Vmulouh<u16> Vmulouw<u32> => products::<T>(0, h);
    Vmuluwm => binary(h, u32::wrapping_mul);
    Vmladduhm => ternary(h, |a: u16, b, c| a.wrapping_mul(b).wrapping_add(c));
    Vmhaddshs => high_products(0, h);
    Vmhraddshs => high_products(0x4000, h);
    Vmsumubm<u8> Vmsumuhm<u16> Vmsumshm<i16> => vector::set(from_fn(|at| u32::wrap(dot::<T, T, u32>(at, h))), h);
    Vmsummbm => vector::set(from_fn(|at| i32::wrap(dot::<i8, u8, i32>(at, h))), h);
    Vmsumshs => saturated_words::<i32>(h.general()?, dot::<i16, i16, i32>);
    Vmsumuhs => saturated_words::<u32>(h.general()?, dot::<u16, u16, u32>);
    Vmsumudm => {
        let products = read(Input::A, h).into_iter().zip(read(Input::B, h)).map(|(a, b)| u128::from(a) * u128::from(b));
        set_whole(products.fold(whole(Input::C, h), u128::wrapping_add), h)
    };
    Vsum4sbs<i8> Vsum4shs<i16> => saturated_words::<i32>(h.general()?, |at, cpu| sum::<T, i32>(at, 1, cpu));
    Vsum4ubs => saturated_words::<u32>(h.general()?, |at, cpu| sum::<u8, u32>(at, 1, cpu));
    Vsum2sws => saturated_words::<i32>(h.general()?, |at, cpu| sum::<i32, i32>(at, 2, cpu));
    Vsumsws => saturated_words::<i32>(h.general()?, |at, cpu| sum::<i32, i32>(at, 4, cpu));
    Vmul10uq => times_ten(0, false, h);
    Vmul10cuq => times_ten(0, true, h);
    Vmul10euq => times_ten(read_lane::<u8>(Input::B, 0, h) & 0xf, false, h);
    Vmul10ecuq => times_ten(read_lane::<u8>(Input::B, 0, h) & 0xf, true, h);

    Vand Xxland => binary(h, |a: u64, b| a & b);
    Vandc Xxlandc => binary(h, |a: u64, b| a & !b);
    Vor Xxlor => binary(h, |a: u64, b| a | b);
    Vorc Xxlorc => binary(h, |a: u64, b| a | !b);
    Vxor Xxlxor => binary(h, |a: u64, b| a ^ b);
    Veqv Xxleqv => binary(h, |a: u64, b| !(a ^ b));
    Vnand Xxlnand => binary(h, |a: u64, b| !(a & b));
    Vnor Xxlnor => binary(h, |a: u64, b| !(a | b));
    Vsel Xxsel => ternary(h, |a: u64, b, c| a & !c | b & c);

    Vslb<u8> Vslh<u16> Vslw<u32> Vsld<u64> => binary(h, |a: T, b| a << (b % T::BITS as T));
    Vsrb<u8> Vsrh<u16> Vsrw<u32> Vsrd<u64> Vsrab<i8> Vsrah<i16> Vsraw<i32> Vsrad<i64> =>
        binary(h, |a: T, b| a >> (b & (T::BITS - 1) as T));
    Vrlb<u8> Vrlh<u16> Vrlw<u32> Vrld<u64> => binary(h, |a: T, b| a.rotate_left(b.wide() as u32));
    Vrlwnm<u32> Vrldnm<u64> => binary(h, |a: T, b| a.rotate_left(b.wide() as u32) & rotation_mask(b));
    Vrlwmi<u32> Vrldmi<u64> => ternary(h, |a: T, b, old| old ^ (a.rotate_left(b.wide() as u32) ^ old) & rotation_mask(b));

    Vclzb<u8> Vclzh<u16> Vclzw<u32> Vclzd<u64> => unary(h, |a: T| T::wrap(a.leading_zeros().into()));
    Vctzb<u8> Vctzh<u16> Vctzw<u32> Vctzd<u64> => unary(h, |a: T| T::wrap(a.trailing_zeros().into()));
    Vpopcntb<u8> Vpopcnth<u16> Vpopcntw<u32> Vpopcntd<u64> => unary(h, |a: T| T::wrap(a.count_ones().into()));
    Vprtybw<u32> Vprtybd<u64> Vprtybq<u128> => unary(h, |a: T| ((a & (T::MAX / 0xff)).count_ones() % 2 == 1).into());
    Vclzlsbb => h.set(((whole(Input::A, h) & (u128::MAX / 0xff)).leading_zeros() / 8).into());
    Vctzlsbb => h.set(((whole(Input::A, h) & (u128::MAX / 0xff)).trailing_zeros() / 8).into());
    Vextsb2w<i8> Vextsh2w<i16> => unary(h, |a: i32| (a as T).into());
    Vextsb2d<i8> Vextsh2d<i16> Vextsw2d<i32> => unary(h, |a: i64| (a as T).into());

    Vcmpequb<u8> Vcmpequh<u16> Vcmpequw<u32> Vcmpequd<u64> => compare(h, |a: T, b| a == b);
    Vcmpneb<u8> Vcmpneh<u16> Vcmpnew<u32> => compare(h, |a: T, b| a != b);
    Vcmpnezb<u8> Vcmpnezh<u16> Vcmpnezw<u32> => compare(h, |a: T, b| (a != b) | (a == 0));
    Vcmpgtsb<i8> Vcmpgtsh<i16> Vcmpgtsw<i32> Vcmpgtsd<i64> Vcmpgtub<u8> Vcmpgtuh<u16> Vcmpgtuw<u32> Vcmpgtud<u64> =>
        compare(h, |a: T, b| a > b);

    Mfvscr => set_whole(h.read(VSCR, 0xffff_ffff).into(), h);
    Mtvscr => set_control(VSCR, read_lane::<u32>(Input::A, 0, h).into(), h);
}

#[inline(always)]
fn compare<T: Int>(hart: &mut impl Hart, holds: impl Fn(T, T) -> bool) -> Flow {
    let result = zip(read(Input::A, hart), read(Input::B, hart), |a, b| mask::<T>(holds(a, b)));
    vector::summarise(result, hart);
    vector::set(result, hart)
}

/// Of the lanes with this parity. Each fills two.
#[inline(always)]
fn products<T: Int>(parity: usize, hart: &mut impl Hart) -> Flow {
    let (a, b) = (read(Input::A, hart), read(Input::B, hart));
    let product = |at: usize| a.lane::<T>(at & !1 | parity).wide() * b.lane::<T>(at & !1 | parity).wide();
    vector::set(from_fn(|at| T::wrap(product(at) >> (at as u32 % 2 * T::BITS))), hart)
}

#[inline(always)]
fn high_products(rounding: i128, hart: &mut impl Hart) -> Flow {
    saturating(hart, |[a, b, c], sat| {
        zip3(a, b, c, |a: i16, b, c| i16::saturate(((a.wide() * b.wide() + rounding) >> 15) + c.wide(), sat))
    })
}

/// A word of `c`, plus the products of the lanes of `a` and `b` within it.
#[inline(always)]
fn dot<A: Int, B: Int, Word: Int>(word: usize, hart: &impl Hart) -> i128 {
    let ([a, b, c], count) = ([Input::A, Input::B, Input::C].map(|input| read(input, hart)), 4 / size_of::<A>());
    let products = (word * count..).take(count).map(|at| a.lane::<A>(at).wide() * b.lane::<B>(at).wide());
    products.sum::<i128>() + c.lane::<Word>(word).wide()
}

/// For the lowest of each so many `words`, that of `b` plus the lanes of `a` within them all. The others are zero.
fn sum<T: Int, Word: Int>(word: usize, words: usize, hart: &impl Hart) -> i128 {
    let (a, count) = (read(Input::A, hart), 4 / size_of::<T>());
    let lanes = (word * count..).take(words * count).map(|at| a.lane::<T>(at).wide());
    if word.is_multiple_of(words) { lanes.sum::<i128>() + read_lane::<Word>(Input::B, word, hart).wide() } else { 0 }
}

fn saturated_words<Word: Int>(cpu: &mut crate::Cpu, word: fn(usize, &crate::Cpu) -> i128) -> Flow {
    let words = [0, 1, 2, 3].map(|at| word(at, cpu));
    saturating(cpu, |[], sat| from_fn::<_, V>(|at| Word::saturate(words[at], sat)))
}

/// A `digit` above 9 has no meaning.
#[inline(always)]
fn times_ten(digit: u8, wants_carry: bool, hart: &mut impl Hart) -> Flow {
    let (product, carry) = whole(Input::A, hart).carrying_mul(10, digit.into());
    set_if_defined((digit <= 9).then_some(if wants_carry { carry } else { product }), hart)
}

/// The second byte of `control` is its last bit from the left, and the third its first.
#[inline(always)]
fn rotation_mask<T: Int>(control: T) -> T {
    let [first, last] = [16, 8].map(|shift| (control.wide() >> shift) as u32 % T::BITS + 64 - T::BITS);
    T::wrap(mask_from(first, last).into())
}
