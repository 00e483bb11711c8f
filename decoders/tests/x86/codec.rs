//! The decoder and the encoders against each other.

use isadiff_decoders::x86::{Detail, Kind, Memory, Segment, X86_64, is_too_long, registers, split_prefixes};
use isadiff_decoders::{Encoding, Insn, Random, Undecoded};
use rand::{Rng, RngExt, SeedableRng};

use crate::shared::round_trip;

fn samples(rounds: usize) -> impl Iterator<Item = (Insn, u64)> {
    let mut random = Random::seed_from_u64(1);
    let forms = (0..rounds).flat_map(|_| X86_64::forms());
    forms.map(move |form| (X86_64::sample(form, &mut random), random.next_u64()))
}

fn decode(hex: &str) -> Result<Insn, Undecoded> {
    X86_64::decode(&hex::decode(hex).unwrap())
}

#[test]
fn decoding_undoes_encoding() {
    round_trip::decoding_undoes_encoding::<X86_64>(50);
    round_trip::invalid_instructions_are_invalid::<X86_64>();
}

#[test]
fn odd_encodings_are_mostly_odd_and_their_length_ignores_distances() {
    let (mut odd, mut longest, mut all) = (0, 0, 0);
    for (mut insn, draw) in samples(20) {
        let distance = Detail::of(insn.form).args().iter().find_map(|arg| match arg.kind {
            Kind::Target => Some(usize::from(arg.position)),
            Kind::Memory if arg.memory(&insn).base == registers::RIP => Some(usize::from(arg.position) + 2),
            _ => None,
        });
        let [near, far] = [0, 100].map(|value| {
            distance.inspect(|&position| insn.values[position] = value);
            let mut code = Vec::new();
            X86_64::encode_varied(&insn, draw, &mut code).unwrap();
            code
        });
        let mut shortest = Vec::new();
        X86_64::encode(&insn, &mut shortest).unwrap();
        assert_eq!((near.len(), X86_64::decode(&far).unwrap().form.id), (far.len(), insn.form.id));
        (odd, longest, all) = (odd + usize::from(far != shortest), longest + usize::from(far.len() == 15), all + 1);
    }
    assert!(odd > all / 2 && longest > all / 50, "of {all}, {odd} are odd and {longest} have 15 bytes");
}

#[test]
fn odd_encodings_avoid_what_the_vendors_read_differently() {
    for (code, draw) in ["e000", "e100", "f390"].into_iter().flat_map(|code| (0..2000).map(move |draw| (code, draw))) {
        let mut bytes = Vec::new();
        X86_64::encode_varied(&decode(code).unwrap(), draw, &mut bytes).unwrap();
        let is_disputed = match split_prefixes(&bytes) {
            ([.., last], [0x90]) => last & 0xf1 == 0x41,
            (prefixes, _) => prefixes.contains(&0xf2) || prefixes.contains(&0xf3),
        };
        assert!(!is_disputed, "{bytes:02x?}");
    }
}

#[test]
fn any_bytes_decode_the_same_without_those_that_follow() {
    let mut random = Random::seed_from_u64(1);
    for _ in 0..500_000 {
        let mut bytes = random.random::<[u8; 48]>();
        for byte in &mut bytes[..random.random_range(0..4_usize).pow(3) % 17] {
            *byte = [0x66, 0x67, 0xf0, 0xf2, 0xf3, 0x41, 0x48, 0x64, 0x2e, 0x0f, 0xc4, 0xc5][usize::from(*byte) % 12];
        }
        let length = X86_64::length(&bytes);
        assert!((1..=15).contains(&length));
        assert_eq!(X86_64::decode(&bytes[..length]), X86_64::decode(&bytes), "{bytes:02x?}");
    }
}

#[test]
fn invalid_instructions_are_named_after_what_they_nearly_are() {
    let too_long = "2e2e2e2e2e2e2e2e2e2e2e2e2e4801c8";
    let names =
        [("f00fabf2", "bts"), ("f0030e", "add"), ("c5f010c1", "vmovups"), ("c5fd6ec0", "vmovd"), (too_long, "add")];
    for (code, name) in names {
        let bytes = hex::decode(code).unwrap();
        assert_eq!(X86_64::decode(&bytes), Err(Undecoded::Invalid { length: bytes.len().min(15) }));
        assert_eq!((X86_64::near_miss(&bytes), is_too_long(&bytes)), (Some(name), code == too_long));
    }
}

#[test]
fn what_is_out_of_scope_has_its_length() {
    for code in ["62f17c48584001", "8fe878c2c105", "e460", "0f20c0", "0f0f4001b4", "ca0800", "8ed8", "06"] {
        assert_eq!(decode(code), Err(Undecoded::Invalid { length: code.len() / 2 }), "{code}");
    }
}

#[test]
fn an_address_has_all_its_parts() {
    let address = |code| decode(code).map(|insn| Detail::of(insn.form).args()[1].memory(&insn)).unwrap();
    let indexed = Memory { index: 9, scale: 3, segment: Segment::Fs, narrow: true, ..Memory::at(registers::RBX, -2) };
    assert_eq!(address("642e67428b44cbfe"), indexed);
    assert_eq!(address("8b0510000000"), Memory::at(registers::RIP, 0x16));
    assert_eq!(address("418b042510000000"), Memory::at(registers::NONE, 0x10));
}
