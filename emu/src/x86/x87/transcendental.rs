//! The instructions whose results have only an error bound.

use super::fpu::{Fpu, INDEFINITE};
use super::status::{C1, C2};
use crate::float::x87::{Angle, Bounded, Exp2MinusOne, Leeway, Log2, Ratio, Trigonometric};
use crate::float::{F80, Flags, Float, Operation};
use crate::machine::{Flow, Latitude};

super::meanings! { f;
    F2xm1 => {
        let x = f.input(0);
        let result = f.evaluate(Exp2MinusOne(x));
        set(f, 0, result);
        Ok(())
    };
    Fyl2x => binary(f, |x, y| Log2 { x, y, plus_one: false });
    Fyl2xp1 => binary(f, |x, y| Log2 { x, y, plus_one: true });
    Fpatan => binary(f, |x, y| Angle { x, y });
    Fsin => { ratio(f, Ratio::Sine).into_iter().for_each(|sine| set(f, 0, sine)); Ok(()) };
    Fcos => { ratio(f, Ratio::Cosine).into_iter().for_each(|cosine| set(f, 0, cosine)); Ok(()) };
    Fsincos => pair(f, Ratio::Sine, |f, _| ratio(f, Ratio::Cosine));
    Fptan => pair(f, Ratio::Tangent, |_, tangent| Some(Bounded(if tangent.is_nan() { tangent } else { ONE }, Leeway::Exact)));
}

const ONE: F80 = F80(0x3fff_8000 << 48);

fn set(f: &mut Fpu, depth: u8, Bounded(value, leeway): Bounded) {
    let (within, doubtful) = match leeway {
        Leeway::Within(least, greatest, doubtful) if !f.is_abandoned() => (least.0..=greatest.0, doubtful),
        Leeway::Undefined => (0..=u128::MAX, Flags::all()),
        _ => return f.set(depth, value),
    };
    f.set(depth, value);
    f.cpu.leave_open(Latitude { word: f.word(depth), mask: (1 << 80) - 1, within });
    f.doubt(doubtful);
    f.spoil_codes(C1);
}

fn binary<O: Operation<Output = Bounded>>(f: &mut Fpu, operation: impl Fn(F80, F80) -> O) -> Flow {
    let (x, y) = (f.input(0), f.input(1));
    let result = f.evaluate(operation(x, y));
    set(f, 1, result);
    f.pop();
    Ok(())
}

/// C2 says that the angle is too large, and has been left as it is.
fn ratio(f: &mut Fpu, ratio: Ratio) -> Option<Bounded> {
    let angle = f.input(0);
    let result = f.evaluate(Trigonometric(angle, ratio));
    f.set_codes(C2, if result.is_none() { C2 } else { 0 });
    f.spoil_codes(if result.is_none() {
        C1
    } else if f.is_abandoned() {
        C2
    } else {
        0
    });
    result
}

/// Replaces the angle with its `first` ratio, and pushes a second result.
fn pair(f: &mut Fpu, first: Ratio, second: fn(&mut Fpu, F80) -> Option<Bounded>) -> Flow {
    let results = match (f.get(0), f.has_room()) {
        (Some(_), true) => ratio(f, first).and_then(|first| Some([first, second(f, first.0)?])),
        _ => Some([Bounded(INDEFINITE, Leeway::Exact); 2]),
    };
    if let Some([first, second]) = results {
        set(f, 0, first);
        set(f, 7, second);
        f.rotate(7);
    }
    Ok(())
}
