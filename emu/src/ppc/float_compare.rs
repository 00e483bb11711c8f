//! Floating-point comparisons, minimum and maximum.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use decoders::ppc::Ppc64le;

use super::condition::{self, CR0, EQ, GT, LT, UN, set_field};
use super::float_bits::exponent;
use super::fpscr::{defer_condition, settled};
use super::layout::{Doubles, Layout, Parts, Quad, Scalar, Singles, apply};
use super::mode::{RECORD, has};
use super::op;
use super::state::{FPCC, FPSCR, VE, VXVC};
use super::unit::Unit;
use super::vector::{self, V};
use crate::float::{Class, Compare, F64, Float, MaxNum, MinNum, Operation, Rounding};
use crate::lanes::{Vector, mask, zip};
use crate::machine::{Flow, Hart, Input, Leave, meanings};

meanings! { Ppc64le, h;
    Fcmpu<Scalar> Xscmpuqp<Quad> => to_field::<T>(false, h);
    Fcmpo<Scalar> Xscmpodp<Scalar> Xscmpoqp<Quad> => to_field::<T>(true, h);
    Xscmpexpdp<Scalar> Xscmpexpqp<Quad> => {
        let [a, b] = both::<T>(h);
        set_condition(bits((!a.is_nan() && !b.is_nan()).then(|| exponent(a).cmp(&exponent(b)))), h)
    };

    Xscmpeqdp => scalar_mask(&[Equal], h);
    Xscmpgedp => scalar_mask(&[Equal, Greater], h);
    Xscmpgtdp => scalar_mask(&[Greater], h);
    Xvcmpeqdp<Doubles> Xvcmpeqsp<Singles> => vector_mask::<T>(&[Equal], h);
    Xvcmpgedp<Doubles> Xvcmpgesp<Singles> => vector_mask::<T>(&[Equal, Greater], h);
    Xvcmpgtdp<Doubles> Xvcmpgtsp<Singles> => vector_mask::<T>(&[Greater], h);

    Xsmaxdp<Scalar> Xvmaxdp<Doubles> Xvmaxsp<Singles> => choose::<T>(h, |a, b, unit| unit.raising(MaxNum(a, b), 0).0);
    Xsmindp<Scalar> Xvmindp<Doubles> Xvminsp<Singles> => choose::<T>(h, |a, b, unit| unit.raising(MinNum(a, b), 0).0);
    Xsmaxcdp => choose::<Scalar>(h, |a, b, unit| if compare(a, b, false, unit) == Some(Greater) { a } else { b });
    Xsmincdp => choose::<Scalar>(h, |a, b, unit| if compare(a, b, false, unit) == Some(Less) { a } else { b });
    Xsmaxjdp => choose::<Scalar>(h, |a, b, unit| as_in_java(a, b, Greater, unit));
    Xsminjdp => choose::<Scalar>(h, |a, b, unit| as_in_java(a, b, Less, unit));
}

#[inline(always)]
fn both<L: Layout>(hart: &impl Hart) -> [L::F; 2] {
    [Input::A, Input::B].map(|input| L::read(input, !0, hart).lane(0))
}

#[inline(always)]
fn bits(order: Option<Ordering>) -> u64 {
    order.map_or(UN, |order| [LT, EQ, GT][(order as isize + 1) as usize])
}

/// An `ordered` comparison is invalid for any NaN. A signaling one is its only cause if that exception is enabled.
fn compare<F: Float>(a: F, b: F, ordered: bool, unit: &mut Unit) -> Option<Ordering> {
    let is_preempted = unit.enables(VE) && [a.class(), b.class()].contains(&Class::SignalingNan);
    unit.raising(Compare { a, b, signaling: ordered }, VXVC * u64::from(ordered && !is_preempted)).0
}

#[inline(always)]
fn to_field<L: Layout>(ordered: bool, hart: &mut impl Hart) -> Flow {
    let [a, b] = both::<L>(hart);
    if let Some(quiet) = hart.quiet() {
        let result = bits(Compare { a, b, signaling: ordered }.quick(quiet, Rounding::NearestEven).ok_or(Leave)?);
        defer_condition(result, hart);
        return set_field(result, hart);
    }
    let mut unit = Unit::of(false, hart)?;
    let result = bits(compare(a, b, ordered, &mut unit));
    unit.finish();
    set_condition(result, hart)
}

/// Sets the destination, and FPCC.
#[inline(always)]
pub fn set_condition(bits: u64, hart: &mut impl Hart) -> Flow {
    let cpu = settled(hart)?;
    cpu.write(FPSCR, FPCC, bits << FPCC.trailing_zeros())?;
    set_field(bits, cpu)
}

fn holds<F: Float>(a: F, b: F, wanted: &[Ordering], unit: &mut Unit) -> bool {
    compare(a, b, wanted != [Equal], unit).is_some_and(|order| wanted.contains(&order))
}

/// Doubleword 1 is zero.
#[inline(always)]
fn scalar_mask(wanted: &[Ordering], hart: &mut impl Hart) -> Flow {
    let ([a, b], mut unit) = (both::<Scalar>(hart), Unit::of(false, hart)?);
    let result = mask(holds(a, b, wanted, &mut unit));
    unit.finish().map_or(Ok(()), |cpu| {
        cpu.put(cpu.word(Input::D) - 1, 0);
        cpu.set(result)
    })
}

#[inline(always)]
fn vector_mask<L: Layout>(wanted: &[Ordering], hart: &mut impl Hart) -> Flow {
    let ([a, b], mut unit) = ([Input::A, Input::B].map(|input| vector::read(input, hart)), Unit::of(true, hart)?);
    let result: V = zip(a, b, |a: L::F, b| mask::<L::F>(holds(a, b, wanted, &mut unit)));
    let is_written = unit.finish().is_some();
    vector::summarise(result, hart);
    if is_written {
        return vector::set(result, hart);
    }
    condition::leave_undefined(CR0 + 6, 0xf * u64::from(has(RECORD, hart)), hart);
    Ok(())
}

#[inline(always)]
fn choose<L: Layout>(hart: &mut impl Hart, choice: fn(L::F, L::F, &mut Unit) -> L::F) -> Flow {
    apply::<L>(hart, 2, Parts::WHOLE, |_, _| None, |[a, b, _], unit| choice(a, b, unit))
}

/// A NaN wins, and stays as it is.
fn as_in_java(a: F64, b: F64, wanted: Ordering, unit: &mut Unit) -> F64 {
    let wins = match compare(a, b, false, unit) {
        None => a.is_nan(),
        Some(order) => order.then(b.is_negative().cmp(&a.is_negative())) == wanted,
    };
    if wins { a } else { b }
}
