//! Sources that are nearly right get bytes or a clean message, never a panic.

use isadiff_decoders::text::parse_hex;
use isadiff_decoders::{Options, Random, Syntax, assemble};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

/// Those of every ISA.
#[rustfmt::skip]
const STATEMENTS: &[&str] = &[
    "a:", "1:", "b = a + 2", ". = . + 2", ".4byte a, -1", ".double 0x1.8p3", ".sleb128 -129",
    ".asciz \"a\\n\\x41\\101\"", ".byte 'a'", ".zero 3, 1", ".fill 2, 3, 4", ".p2align 3, , 4", ".balign 8", ".org 64",
    ".set b, 1", ".comm c, 8, 4", ".data", ".text", ".pushsection .a-b, \"ax\"", ".popsection", ".previous", ".rept 2",
    ".endr", ".if 0", ".ifdef a", ".else", ".elseif 1", ".endif",
];

#[rustfmt::skip]
const PIECES: &[&str] = &[
    ",", "(", ")", " ", "-", "~", "*", "/", "%", "<<", ">>", ":", "=", ";", "#", "/*", "*/", "\"", "'", "\\", "@", ".",
    "\n", "\r", "\0", "\u{1b}", "\u{9b}", "é", "\u{feff}", "\u{fffd}", "0", "0x", "1f", "a", "b", "[", "]", "+",
    "0x7fffffffffffffff", "-0x8000000000000000", "99999999999999999999", "p99999",
];

fn source<I: Syntax>(statements: &[&str], pieces: &[&str], random: &mut Random) -> String {
    let mut source = String::new();
    for _ in 0..random.random_range(1..6) {
        let insn = I::sample(I::forms().choose(random).unwrap(), random);
        source +=
            &if random.random_ratio(1, 4) { I::text(&insn) } else { (*statements.choose(random).unwrap()).into() };
        source.push('\n');
    }
    for _ in 0..random.random_range(0..3) {
        let start = source.floor_char_boundary(random.random_range(0..=source.len()));
        let end = source.floor_char_boundary(start + random.random_range(0..3));
        source.replace_range(start..end, pieces.choose(random).unwrap());
    }
    source
}

/// The ISA gives its own `statements`, which may use the symbols `a`, `b` and `1`, and `pieces` to damage them with.
pub fn no_source_panics<I: Syntax>(statements: &[&str], pieces: &[&str]) {
    let (statements, pieces) = ([STATEMENTS, statements].concat(), [PIECES, pieces].concat());
    let (mut random, mut accepted) = (Random::seed_from_u64(1), 0);
    for _ in 0..50_000 {
        let (source, like) = (source::<I>(&statements, &pieces, &mut random), random.random::<[u8; 7]>());
        let base = *[0, 1, 0x7fff_fff0, u64::MAX - 5].choose(&mut random).unwrap();
        let options = Options { base, like: random.random_bool(0.2).then_some(&like), syntax: 0 };
        let results = std::panic::catch_unwind(|| [assemble::<I>(&source, &options).err(), parse_hex(&source).err()]);
        let errors = results.unwrap_or_else(|_| panic!("{source:?} at {base:#x}"));
        accepted += usize::from(errors[0].is_none());
        for error in errors.into_iter().flatten() {
            assert!(!error.message.is_empty() && !error.message.contains(char::is_control), "{source:?}: {error}");
            assert!(error.line <= source.split(['\n', '\r']).count(), "{source:?}: {error}");
        }
    }
    assert!(accepted > 2_000, "only {accepted} sources got to the end");
}
