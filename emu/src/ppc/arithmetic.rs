//! Floating-point arithmetic, scalar and vector.

use decoders::ppc::Ppc64le;

use super::layout::{Doubles, Layout, Parts, Quad, Scalar, Singles, apply};
use super::mode::{STRICT, SUFFIX, has};
use super::op;
use super::state::*;
use super::unit::Unit;
use crate::float::power::{Arithmetic, AsSingle, Kind};
use crate::float::{Canonical, Class, Convert, Env, F32, F64, Float, Operation, Rounding, widened};
use crate::machine::{Behaviours, Flow, Hart, meanings};

/// The greatest relative error of VSX's estimates.
const FINE: f64 = 1.0 / 16384.0;

meanings! { Ppc64le, h;
    Fadd<Scalar> Fadds<Single> Xsaddqp<Quad> Xvadddp<Doubles> Xvaddsp<Singles> => rounded::<T>(Kind::Add, false, h);
    Fsub<Scalar> Fsubs<Single> Xssubqp<Quad> Xvsubdp<Doubles> Xvsubsp<Singles> => rounded::<T>(Kind::Sub, false, h);
    Fmul<Scalar> Fmuls<Single> Xsmulqp<Quad> Xvmuldp<Doubles> Xvmulsp<Singles> => rounded::<T>(Kind::Mul, false, h);
    Fdiv<Scalar> Fdivs<Single> Xsdivqp<Quad> Xvdivdp<Doubles> Xvdivsp<Singles> => rounded::<T>(Kind::Div, false, h);
    Fsqrt<Scalar> Fsqrts<Single> Xssqrtsp<Single> Xssqrtqp<Quad> Xvsqrtdp<Doubles> Xvsqrtsp<Singles> =>
        rounded::<T>(Kind::Sqrt, false, h);
    Frsp Xsrsp => rounded::<Single>(Kind::Identity, false, h);

    Fmadd<Scalar> Fmadds<Single> Xsmaddqp<Quad> Xvmaddadp<Doubles> Xvmaddmdp<Doubles> Xvmaddasp<Singles> Xvmaddmsp<Singles> =>
        rounded::<T>(Kind::MulAdd, false, h);
    Fmsub<Scalar> Fmsubs<Single> Xsmsubqp<Quad> Xvmsubadp<Doubles> Xvmsubmdp<Doubles> Xvmsubasp<Singles> Xvmsubmsp<Singles> =>
        rounded::<T>(Kind::MulSub, false, h);
    Fnmadd<Scalar> Fnmadds<Single> Xsnmaddqp<Quad> Xvnmaddadp<Doubles> Xvnmaddmdp<Doubles> Xvnmaddasp<Singles>
    Xvnmaddmsp<Singles> => rounded::<T>(Kind::MulAdd, true, h);
    Fnmsub<Scalar> Fnmsubs<Single> Xsnmsubqp<Quad> Xvnmsubadp<Doubles> Xvnmsubmdp<Doubles> Xvnmsubasp<Singles>
    Xvnmsubmsp<Singles> => rounded::<T>(Kind::MulSub, true, h);

    Fre<Scalar> Fres<Single> => estimate::<T>(Kind::Reciprocal, 1.0 / 256.0, h);
    Frsqrte<Scalar> Frsqrtes<Single> => estimate::<T>(Kind::ReciprocalRoot, 1.0 / 32.0, h);
    Xsredp<Scalar> Xsresp<Single> Xvredp<Doubles> Xvresp<Singles> => estimate::<T>(Kind::Reciprocal, FINE, h);
    Xsrsqrtedp<Scalar> Xsrsqrtesp<Single> Xvrsqrtedp<Doubles> Xvrsqrtesp<Singles> => estimate::<T>(Kind::ReciprocalRoot, FINE, h);
}

type Lane<P> = <<P as Precision>::Layout as Layout>::F;

/// A layout, and what its results are rounded to.
trait Precision {
    type Layout: Layout;
    type Format: Float;

    fn operation(arithmetic: Arithmetic<Lane<Self>>) -> impl Operation<Output = Lane<Self>>;

    /// The same number in [`Self::Format`], if it is one of that.
    fn narrowed(value: Lane<Self>) -> Option<Self::Format>;
}

impl<L: Layout> Precision for L {
    type Layout = L;
    type Format = L::F;

    #[inline(always)]
    fn operation(arithmetic: Arithmetic<L::F>) -> impl Operation<Output = L::F> {
        arithmetic
    }

    fn narrowed(value: L::F) -> Option<L::F> {
        Some(value)
    }
}

/// A scalar in the format of a double.
struct Single;

impl Precision for Single {
    type Layout = Scalar;
    type Format = F32;

    #[inline(always)]
    fn operation(arithmetic: Arithmetic<F64>) -> impl Operation<Output = F64> {
        AsSingle(arithmetic)
    }

    fn narrowed(value: F64) -> Option<F32> {
        let rounded = || Convert::new(value).exact::<Canonical>(&mut Env::new(Rounding::TowardZero));
        let single = if value.is_nan() { F32(super::float_memory::single_bits(value.0)?) } else { rounded() };
        (widened::<F32, F64>(single) == value).then_some(single)
    }
}

/// The sign changes after rounding.
#[inline(always)]
fn rounded<P: Precision>(kind: Kind, negates: bool, hart: &mut impl Hart) -> Flow {
    apply::<P::Layout>(
        hart,
        kind.inputs(),
        Parts::WHOLE,
        #[inline(always)]
        |inputs, quiet| {
            let result = P::operation(Arithmetic(kind, inputs)).quick(quiet, Rounding::NearestEven)?;
            Some(if negates { result.negated() } else { result })
        },
        |inputs, unit| exact::<P>(Arithmetic(kind, inputs), negates, unit),
    )
}

fn exact<P: Precision>(arithmetic: Arithmetic<Lane<P>>, negates: bool, unit: &mut Unit) -> Lane<P> {
    if has(SUFFIX, unit.cpu) {
        unit.rounding = Rounding::Odd;
    }
    let is_too_wide = arithmetic.1.iter().any(|&input| P::narrowed(input).is_none());
    unit.cpu.note_if(is_too_wide, Behaviours::UPPER_BITS);
    if is_too_wide && has(STRICT, unit.cpu) {
        (unit.is_void, unit.undefined) = (true, EXCEPTIONS & !(VXSOFT | VXCVI | VXVC) | FR | FI | FPRF);
    }
    let result = unit.rounded(P::operation(arithmetic), cause(arithmetic));
    let result = if negates { result.negated_number() } else { result };
    unit.classify(P::narrowed(result).map_or(result.class(), Float::class), result.is_negative());
    result
}

/// Why it is invalid, if it is, other than for a signaling NaN.
fn cause<F: Float>(Arithmetic(kind, inputs): Arithmetic<F>) -> u64 {
    let factors = [inputs[0].class(), inputs[1].class()];
    match kind {
        Kind::Mul | Kind::MulAdd | Kind::MulSub
            if factors.contains(&Class::Zero) && factors.contains(&Class::Infinite) =>
        {
            VXIMZ
        }
        _ if inputs.iter().any(|input| input.is_nan()) => 0,
        Kind::Div if factors[0] == Class::Zero => VXZDZ,
        Kind::Div => VXIDI,
        Kind::Sqrt | Kind::ReciprocalRoot => VXSQRT,
        _ => VXISI,
    }
}

#[inline(always)]
fn estimate<P: Precision>(kind: Kind, error: f64, hart: &mut impl Hart) -> Flow {
    apply::<P::Layout>(
        hart,
        1,
        Parts::WHOLE,
        |_, _| None,
        |inputs, unit| {
            let result = exact::<P>(Arithmetic(kind, inputs), false, unit);
            unit.undefined |= FR | FI | XX;
            if matches!(inputs[0].class(), Class::Normal | Class::Subnormal) && !result.is_nan() {
                unit.error = Some(error);
                // Another estimate may lie on the other side of a limit.
                let exponent = P::narrowed(result).map_or(0, super::float_bits::exponent);
                if exponent <= 1 || exponent >= (1 << P::Format::EXPONENT_BITS) - 2 || unit.is_wrapped {
                    (unit.is_void, unit.undefined) = (true, unit.undefined | OX | UX | FPRF);
                }
            }
            result
        },
    )
}
