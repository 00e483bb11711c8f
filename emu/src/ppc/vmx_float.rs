//! The floats of VMX. They round to nearest and report nothing, and in the mode NJ have no subnormal numbers.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use decoders::ppc::Ppc64le;

use super::layout::near;
use super::op;
use super::state::{NJ, SAT, VSCR};
use super::vector::{self, V, read};
use crate::float::power::{Arithmetic, Kind, Power};
use crate::float::*;
use crate::lanes::{Lane, Vector, from_fn, mask};
use crate::machine::{Behaviours, Flow, Hart, Input, meanings};
use crate::{Cpu, Latitude};

/// The greatest relative error of a reciprocal, or of that of a root.
const BOUND: f64 = 1.0 / 4096.0;

meanings! { Ppc64le, h;
    Vaddfp => arithmetic(Kind::Add, h.general()?);
    Vsubfp => arithmetic(Kind::Sub, h.general()?);
    Vmaddfp => arithmetic(Kind::MulAdd, h.general()?);
    Vnmsubfp => apply(h.general()?, 3, |inputs, cpu| run(Arithmetic(Kind::MulSub, inputs), cpu).negated_number());
    Vmaxfp => apply(h.general()?, 2, |[a, b, _], cpu| run(Maximum(a, b), cpu));
    Vminfp => apply(h.general()?, 2, |[a, b, _], cpu| run(Minimum(a, b), cpu));
    Vrfin => to_integral(Rounding::NearestEven, h.general()?);
    Vrfiz => to_integral(Rounding::TowardZero, h.general()?);
    Vrfip => to_integral(Rounding::Up, h.general()?);
    Vrfim => to_integral(Rounding::Down, h.general()?);
    Vcfsx<i32> Vcfux<u32> => apply(h.general()?, 1, |[a, ..], cpu| run(FromInt::<T, F32>::fixed(a.0 as T, cpu.imm() as u32), cpu));
    Vctsxs<i32> Vctuxs<u32> => apply(h.general()?, 1, |[a, ..], cpu| {
        let (integer, flags) = run_with(ToInt::<F32, T>::fixed(a, cpu.imm() as u32), Rounding::TowardZero, cpu);
        cpu.accrue(VSCR, SAT, SAT * u64::from(flags.contains(Flags::INVALID) && !a.is_nan()));
        if a.is_nan() { 0 } else { integer }
    });

    Vcmpeqfp => compare(h.general()?, |a, b, cpu| mask(order(a, b, cpu) == Some(Equal)));
    Vcmpgefp => compare(h.general()?, |a, b, cpu| mask(order(a, b, cpu).is_some_and(Ordering::is_ge)));
    Vcmpgtfp => compare(h.general()?, |a, b, cpu| mask(order(a, b, cpu) == Some(Greater)));
    Vcmpbfp => compare(h.general()?, |a, b, cpu| {
        let is_beyond = |bound, side| u32::from(order(a, bound, cpu).is_none_or(|order| order == side));
        is_beyond(b, Greater) << 31 | is_beyond(b.negated(), Less) << 30
    });

    Vrefp => estimate(h.general()?, |a, cpu| (run(Arithmetic(Kind::Reciprocal, [a; 3]), cpu), BOUND));
    Vrsqrtefp => estimate(h.general()?, |a, cpu| (run(Arithmetic(Kind::ReciprocalRoot, [a; 3]), cpu), BOUND));
    // Exact for integers.
    Vexptefp => estimate(h.general()?, |a, cpu| {
        (on_host(a, f64::exp2, cpu), if f32::from_bits(a.0).fract() == 0.0 { 0.0 } else { 1.0 / 16.0 })
    });
    // Within 1/32, and also within an eighth of itself unless `a` is within an eighth of 1.
    Vlogefp => estimate(h.general()?, |a, cpu| {
        let result = on_host(a, f64::log2, cpu);
        let (a, error) = (f32::from_bits(a.0), 1.0 / 32.0 / f64::from(f32::from_bits(result.0).abs()));
        (result, if (a - 1.0).abs() <= 0.125 { error } else { error.min(0.125) })
    });
}

fn run_with<O: Operation>(operation: O, rounding: Rounding, cpu: &Cpu) -> (O::Output, Flags) {
    let mut env = Env::new(rounding);
    if cpu.read(VSCR, NJ) != 0 {
        env.mode = Mode::FLUSH_INPUTS | Mode::FLUSH_OUTPUTS;
        cpu.note(Behaviours::FLUSH_TO_ZERO);
    }
    cpu.float::<Power, O>(operation, env)
}

fn run<O: Operation>(operation: O, cpu: &Cpu) -> O::Output {
    run_with(operation, Rounding::NearestEven, cpu).0
}

fn lanes<T: Lane>(cpu: &mut Cpu, count: usize, mut lane: impl FnMut([F32; 3], &mut Cpu) -> T) -> V {
    let sources =
        [Input::A, Input::B, Input::C].map(|input| if (input as usize) < count { read(input, cpu) } else { V::ZERO });
    from_fn(|at| lane(sources.map(|source| source.lane(at)), cpu))
}

fn apply<T: Lane>(cpu: &mut Cpu, count: usize, lane: impl FnMut([F32; 3], &mut Cpu) -> T) -> Flow {
    vector::set(lanes(cpu, count, lane), cpu)
}

fn arithmetic(kind: Kind, cpu: &mut Cpu) -> Flow {
    apply(cpu, kind.inputs(), |inputs, cpu| run(Arithmetic(kind, inputs), cpu))
}

fn to_integral(rounding: Rounding, cpu: &mut Cpu) -> Flow {
    apply(cpu, 1, |[value, ..], cpu| run_with(RoundToIntegral { value, raise_inexact: false }, rounding, cpu).0)
}

fn order(a: F32, b: F32, cpu: &Cpu) -> Option<Ordering> {
    run(Compare { a, b, signaling: false }, cpu)
}

fn compare(cpu: &mut Cpu, lane: fn(F32, F32, &Cpu) -> u32) -> Flow {
    let result = lanes(cpu, 2, |[a, b, _], cpu| lane(a, b, cpu));
    vector::summarise(result, cpu);
    vector::set(result, cpu)
}

fn on_host(input: F32, function: fn(f64) -> f64, cpu: &Cpu) -> F32 {
    let wide: F64 = run(Convert::new(input), cpu);
    match function(f64::from_bits(wide.0)) {
        _ if wide.is_nan() => run(Convert::new(wide), cpu),
        result if result.is_nan() => F32::quiet_nan(),
        result => run(Convert::new(F64(result.to_bits())), cpu),
    }
}

/// `lane` gives an estimate and its greatest relative error.
fn estimate(cpu: &mut Cpu, lane: fn(F32, &Cpu) -> (F32, f64)) -> Flow {
    let (source, word) = (read(Input::A, cpu), cpu.word(Input::D));
    let estimates = [0, 1, 2, 3].map(|at| lane(source.lane(at), cpu));
    let result = from_fn(|at| estimates[at].0);
    vector::set(result, cpu)?;
    for (at, (estimate, error)) in estimates.into_iter().enumerate() {
        let (class, exponent) = (source.lane::<F32>(at).class(), super::float_bits::exponent(estimate));
        let is_flushed = class == Class::Subnormal && cpu.hidden(VSCR) & NJ != 0;
        if matches!(class, Class::Normal | Class::Subnormal) && !is_flushed && !estimate.is_nan() && error > 0.0 {
            // Another estimate may lie on the other side of zero, or of a limit.
            let is_bounded = error < 1.0 && (2..254).contains(&exponent);
            let anything = Latitude::undefined(word + at as u8 / 2, 0xffff_ffff << (at % 2 * 32));
            cpu.leave_open(if is_bounded { near::<F32>(word, result, at, error) } else { anything });
        }
    }
    Ok(())
}
