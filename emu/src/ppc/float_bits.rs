//! What moves, takes apart or tests floats, and raises nothing.

use decoders::ppc::Ppc64le;

use super::condition::{EQ, GT, LT, UN, set_field};
use super::float_compare::set_condition;
use super::float_memory::{double, single_bits};
use super::layout::{Doubles, Layout, Quad, Scalar, Singles, apply_to_bits};
use super::op;
use super::vector::{set_scalar, set_whole, whole};
use crate::float::{Class, F32, F64, F128, Float};
use crate::lanes::{Vector, mask};
use crate::machine::{Behaviours, Flow, Hart, Input, meanings};

const RIGHT_WORD: u64 = 0xffff_ffff;

meanings! { Ppc64le, h;
    Fmr => apply_to_bits::<Scalar>(h, 1, |[a, ..]| a);
    Fabs<Scalar> Xsabsdp<Scalar> Xsabsqp<Quad> Xvabsdp<Doubles> Xvabssp<Singles> =>
        apply_to_bits::<T>(h, 1, |[a, ..]| a.with_sign(false));
    Fnabs<Scalar> Xsnabsdp<Scalar> Xsnabsqp<Quad> Xvnabsdp<Doubles> Xvnabssp<Singles> =>
        apply_to_bits::<T>(h, 1, |[a, ..]| a.with_sign(true));
    Fneg<Scalar> Xsnegdp<Scalar> Xsnegqp<Quad> Xvnegdp<Doubles> Xvnegsp<Singles> => apply_to_bits::<T>(h, 1, |[a, ..]| a.negated());
    Fcpsgn<Scalar> Xscpsgndp<Scalar> Xscpsgnqp<Quad> Xvcpsgndp<Doubles> Xvcpsgnsp<Singles> =>
        apply_to_bits::<T>(h, 2, |[a, b, _]| b.with_sign(a.is_negative()));
    Fsel => apply_to_bits::<Scalar>(h, 3, |[a, b, c]| if f64::from_bits(a.0) >= 0.0 { b } else { c });
    Fmrgew => set_scalar(bits(Input::A, !RIGHT_WORD, h) | bits(Input::B, !RIGHT_WORD, h) >> 32, h);
    Fmrgow => set_scalar(bits(Input::A, RIGHT_WORD, h) << 32 | bits(Input::B, RIGHT_WORD, h), h);

    Mfvsrd => h.set(h.a());
    Mfvsrwz => h.set(bits(Input::A, RIGHT_WORD, h));
    // Its source is a whole vector, whose first word is doubleword 1.
    Mfvsrld => h.set(h.read(h.word(Input::A), !0));
    Mtvsrd => set_scalar(h.a(), h);
    Mtvsrwa<i32> Mtvsrwz<u32> => set_scalar(bits(Input::A, RIGHT_WORD, h) as T as u64, h);
    Mtvsrdd => set_whole(u128::from(h.a()) << 64 | u128::from(h.b()), h);
    Mtvsrws => super::vector::set(crate::lanes::splat(bits(Input::A, RIGHT_WORD, h) as u32), h);

    Xscvspdpn => set_scalar(double(F32((bits(Input::A, !RIGHT_WORD, h) >> 32) as u32)).0, h);
    Xscvdpspn => {
        let single = single_bits(h.a());
        let word = u64::from(single.unwrap_or((h.a() >> 63 << 31) as u32));
        set_scalar(word << 32 | word, h)?;
        h.leave_undefined(h.word(Input::D), if single.is_some() { RIGHT_WORD } else { !0 });
        Ok(())
    };

    Xsxexpdp => h.set(exponent(F64(h.a())).into());
    Xsxsigdp => h.set(significand(F64(h.a())).0);
    Xsiexpdp => set_scalar(with_exponent(F64(h.a()), h.b().into()).0, h);
    Xsxexpqp => set_whole(u128::from(exponent(F128(whole(Input::A, h)))) << 64, h);
    Xsiexpqp => set_whole(with_exponent(F128(whole(Input::A, h)), h.read(h.word(Input::B) + 1, !0).into()).0, h);
    Xvxexpdp<Doubles> Xvxexpsp<Singles> => apply_to_bits::<T>(h, 1, |[a, ..]| Float::from_bits(exponent(a).into()));
    Xsxsigqp<Quad> Xvxsigdp<Doubles> Xvxsigsp<Singles> => apply_to_bits::<T>(h, 1, |[a, ..]| significand(a));
    Xviexpdp<Doubles> Xviexpsp<Singles> => apply_to_bits::<T>(h, 2, |[a, b, _]| with_exponent(a, b.to_bits()));

    Xststdcdp<Scalar> Xststdcqp<Quad> => {
        let value: <T as Layout>::F = T::read(Input::A, !0, h).lane(0);
        test_class(value.class(), value.is_negative(), 0, h)
    };
    Xststdcsp => {
        let value = F64(h.a());
        let is_single = single_bits(value.0).is_some_and(|single| double(F32(single)) == value);
        let is_tiny = value.class() == Class::Normal && exponent(value) <= 1023 - 127;
        h.note_if(is_tiny, Behaviours::SUBNORMAL_INPUT);
        h.note_if(value.is_nan(), Behaviours::NAN_INPUT);
        test_class(if is_tiny { Class::Subnormal } else { value.class() }, value.is_negative(), UN * u64::from(!is_single), h)
    };
    Xvtstdcdp<Doubles> Xvtstdcsp<Singles> => {
        let classes = h.imm();
        apply_to_bits::<T>(h, 1, |[a, ..]| mask(classes & class_bit(a.class(), a.is_negative()) != 0))
    };
    Ftdiv<Scalar> Xstdivdp<Scalar> Xvtdivdp<Doubles> Xvtdivsp<Singles> => test::<T>(h.general()?, Input::B, division_hazards);
    Ftsqrt<Scalar> Xstsqrtdp<Scalar> Xvtsqrtdp<Doubles> Xvtsqrtsp<Singles> => test::<T>(h.general()?, Input::A, root_hazards);
}

#[inline(always)]
fn bits(input: Input, mask: u64, hart: &impl Hart) -> u64 {
    Scalar::read(input, mask, hart)[0] & mask
}

/// With its bias.
#[inline(always)]
pub fn exponent<F: Float>(value: F) -> u32 {
    (value.with_sign(false).to_bits() >> F::FRACTION_BITS) as u32
}

#[inline(always)]
fn with_exponent<F: Float>(value: F, exponent: u128) -> F {
    F::from_bits((value.to_bits() % (1 << F::FRACTION_BITS)) | (exponent << F::FRACTION_BITS))
        .with_sign(value.is_negative())
}

/// As an integer.
#[inline(always)]
fn significand<F: Float>(value: F) -> F {
    with_exponent(value.with_sign(false), (value.class() == Class::Normal).into())
}

/// In a `DCMX`.
#[inline(always)]
fn class_bit(class: Class, is_negative: bool) -> u64 {
    match class {
        Class::QuietNan | Class::SignalingNan => 0x40,
        Class::Infinite => 0x20 >> u8::from(is_negative),
        Class::Zero => 8 >> u8::from(is_negative),
        Class::Subnormal => 2 >> u8::from(is_negative),
        Class::Normal => 0,
    }
}

#[inline(always)]
fn test_class(class: Class, is_negative: bool, further: u64, hart: &mut impl Hart) -> Flow {
    let matches = hart.imm() & class_bit(class, is_negative) != 0;
    set_condition((LT * u64::from(is_negative)) | (EQ * u64::from(matches)) | further, hart)
}

/// Says whether software must take care in any lane. The first bit says that estimates are good to 14 bits.
fn test<L: Layout>(cpu: &mut crate::Cpu, last: Input, hazards: fn(L::F, L::F) -> [bool; 2]) -> Flow {
    let [a, b] = [Input::A, last].map(|input| L::read(input, !0, cpu));
    let lanes = (0..L::LANES).map(|lane| hazards(a.lane(lane), b.lane(lane)));
    set_field(lanes.fold(LT, |all, [fg, fe]| all | (GT * u64::from(fg)) | (EQ * u64::from(fe))), cpu)
}

/// The exponent without its bias, and the bias.
fn unbiased<F: Float>(value: F) -> (i32, i32) {
    let bias = (1 << (F::EXPONENT_BITS - 1)) - 1;
    (exponent(value) as i32 - bias, bias)
}

/// Whether the last bit of its significand is below the normal range.
fn is_small<F: Float>(value: F) -> bool {
    exponent(value) <= F::FRACTION_BITS + 1
}

fn is_special<F: Float>(value: F) -> bool {
    matches!(value.class(), Class::Zero | Class::Subnormal | Class::Infinite)
}

/// The manual's `fg_flag` and `fe_flag`.
fn division_hazards<F: Float>(a: F, b: F) -> [bool; 2] {
    let ((of_a, bias), (of_b, _)) = (unbiased(a), unbiased(b));
    let is_extreme = a.class() != Class::Zero && (!(3 - bias..bias).contains(&(of_a - of_b)) || is_small(a));
    [a.class() == Class::Infinite || is_special(b), of_a > bias || !(2 - bias..bias - 2).contains(&of_b) || is_extreme]
}

fn root_hazards<F: Float>(a: F, _: F) -> [bool; 2] {
    let (exponent, bias) = unbiased(a);
    [is_special(a), exponent > bias || a.is_negative() || is_small(a)]
}
