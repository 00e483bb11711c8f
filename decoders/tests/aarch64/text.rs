//! Immediates that have few values, and what a mistake in the source is called.

use std::collections::BTreeSet;

use isadiff_decoders::aarch64::Aarch64;
use isadiff_decoders::listing;

use crate::shared::{code, try_code};

/// Every run of ones, at every rotation, in every period.
fn masks(width: u32) -> BTreeSet<u64> {
    let periods = (1..=width.ilog2()).map(|exponent| 1 << exponent);
    let shapes =
        periods.flat_map(|period| (1..period).flat_map(move |run| (0..period).map(move |at| (period, run, at))));
    shapes
        .map(|(period, run, at)| (0..width).filter(|bit| (bit + at) % period < run).map(|bit| 1 << bit).sum())
        .collect()
}

#[test]
fn a_logical_immediate_encodes_if_it_is_a_mask() {
    for (register, width, count) in [("w0", 32, 1302), ("x0", 64, 5334)] {
        let masks = masks(width);
        assert_eq!(masks.len(), count);
        for (&mask, turn) in masks.iter().zip(0..) {
            let text = |value: u64| format!("eor {register}, {register}, #{value:#x}\n");
            assert_eq!(listing::<Aarch64>(&code::<Aarch64>(&text(mask))), text(mask));
            let near = mask ^ 1 << (turn % width);
            assert!(turn % 16 > 0 || try_code::<Aarch64>(&text(near)).is_ok() == masks.contains(&near), "{near:#x}");
        }
    }
}

#[test]
fn a_float_immediate_encodes_if_it_has_few_bits() {
    let values =
        (16..32).flat_map(|numerator| (-3..=4).map(move |power| f64::from(numerator) / 16.0 * 2_f64.powi(power)));
    let mut encodings = BTreeSet::new();
    for value in values.flat_map(|value| [value, -value]) {
        let bytes = code::<Aarch64>(&format!("fmov d0, #{value:e}"));
        assert_eq!(listing::<Aarch64>(&bytes), format!("fmov d0, #{value:.8}\n"));
        encodings.insert(bytes);
    }
    assert_eq!(encodings.len(), 256);
}

#[rustfmt::skip]
const MISTAKES: &[(&str, &str)] = &[
    ("and x0, x1, #5", "cannot be `#5`: it must be a bit mask"),
    ("orr w0, w1, #0", "neither all zeros nor all ones"),
    ("fmov s0, #0.3", "it must be plus or minus n/16 times 2^e"),
    ("mov x0, #0x123456", "`ldr Rd, =imm` takes any"),
    ("add x0, x1, #4097", "it must be from -4095 to 4095, or that times 4096"),
    ("add x0, x1, w2, sxtb #7", "with a shift of 0 to 4"),
    ("cmp w9, w24, sxtb #5", "with a shift of 0 to 4"),
    ("ldp x0, x1, [x2, #4]", "a multiple of 8 from -512 to 504"),
    ("casp x1, x2, x4, x5, [x0]", "an even register and the next"),
    ("ld2 { v0.4s, v2.4s }, [x0]", "consecutive registers"),
    ("cset w0, al", "a condition other than `al` and `nv`"),
    ("adr x0, :got:symbol", "line 1"),
    ("addd x0, x1, x2", "unknown aarch64 instruction `addd`; did you mean"),
];

#[test]
fn a_mistake_is_named() {
    for (source, cause) in MISTAKES {
        let message = try_code::<Aarch64>(source).expect_err(source).to_string();
        assert!(message.contains(cause), "{source}: {message}");
    }
}

#[rustfmt::skip]
const STATEMENTS: &[&str] = &[
    "adrp x0, a", "add x0, x0, :lo12:a", "ldr x0, [x0, :lo12:b]", "ldr x0, =b", "ldr w0, 1f", "b.ne 1b", "tbz x0, 3, a",
    "movz x0, #:abs_g1:a", "mov w0, #b", "bic x0, x0, #b", "fmov d0, #1.5e0", "ld1 {v0.4s-v3.4s}, [x0], #64",
    "mrs x0, s3_3_c4_c2_0", "ubfx x0, x1, b, 4", "bti jc", ".inst 1, b", ".arch armv8-a", "ins v0.b[b], w0",
];

#[test]
fn no_source_panics() {
    crate::shared::fuzz::no_source_panics::<Aarch64>(STATEMENTS, &["{", "}", "!", "sp", "v31.16b", "lsl"]);
}
