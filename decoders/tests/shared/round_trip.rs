//! The five uses of a row against each other. A round is one instruction of each form.

use isadiff_decoders::{Encoding, Options, Random, Style, Syntax, Undecoded, assemble, listing};
use rand::SeedableRng;

use super::{check, code, encode, one_of_each};

pub fn decoding_undoes_encoding<I: Encoding>(rounds: u64) {
    fn property<I: Encoding>(seed: u64) {
        for insn in one_of_each::<I>(seed) {
            let bytes = encode::<I>(&insn);
            let decoded = I::decode(&bytes).unwrap_or_else(|why| panic!("{insn:?}: {why:?}"));
            assert!(decoded == insn || decoded.form.within == Some(insn.form.id), "{insn:?} became {decoded:?}");
            assert_eq!((decoded.length(), I::decode(&bytes[..bytes.len() - 1])), (bytes.len(), Err(Undecoded::Cut)));
        }
    }
    check(rounds, property::<I> as fn(_));
}

/// In every syntax and style. Where an instruction has one encoding, the bytes are the same too.
pub fn parsing_undoes_printing<I: Syntax>(rounds: u64, has_one_encoding: bool) {
    for (seed, syntax) in (0..rounds).zip((0..I::SYNTAXES.len()).flat_map(|syntax| [syntax; 2]).cycle()) {
        for bytes in one_of_each::<I>(seed).map(|insn| encode::<I>(&insn)) {
            let (insn, mut text) = (I::decode(&bytes).unwrap(), String::new());
            I::print(&insn, Style { aliases: seed % 2 == 0, syntax }, &mut text);
            let again = assemble::<I>(&text, &Options { syntax, ..Options::default() });
            let again = again.unwrap_or_else(|error| panic!("{text}: {error}")).code;
            let is_same = I::decode(&again).is_ok_and(|other| other.length() == again.len() && I::same(&insn, &other));
            assert!(again == bytes || !has_one_encoding && is_same, "{text}: {bytes:02x?} became {again:02x?}");
        }
    }
}

pub fn a_listing_assembles_to_its_bytes<I: Syntax>(tests: u64) {
    fn property<I: Syntax>(bytes: Vec<u8>) -> bool {
        code::<I>(&listing::<I>(&bytes)) == bytes
    }
    check(tests, property::<I> as fn(_) -> _);
}

pub fn invalid_instructions_are_invalid<I: Encoding>() {
    let mut random = Random::seed_from_u64(1);
    for _ in 0..2000 {
        let mut bytes = Vec::new();
        I::emit_invalid(&mut random, &mut bytes);
        assert_eq!(
            I::decode(&bytes),
            Err(Undecoded::Invalid { length: bytes.len().min(I::MAX_LENGTH) }),
            "{bytes:02x?}"
        );
    }
}
