//! Bytes that are none of our instructions: how long they are, what they nearly are, and how to make some.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::decode::{Head, Window, address, padded};
use super::index::VEX_MAPS;
use super::opcode::{REGISTER, W, WIDE};
use super::{Detail, MAX_LENGTH, Operation, Prefixes, X86_64, catalog, op};
use crate::{Encoding, Form, Random, Undecoded};

/// Why `bytes` do not start with an instruction.
#[cold]
pub fn why(bytes: &[u8]) -> Undecoded {
    match length(&padded(bytes)).min(MAX_LENGTH) {
        length if length > bytes.len() => Undecoded::Cut,
        length => Undecoded::Invalid { length },
    }
}

/// Whether the instruction at the start of `bytes` has more than 15, which is a protection fault and not an illegal one.
pub fn is_too_long(bytes: &[u8]) -> bool {
    bytes.len() >= MAX_LENGTH && length(&padded(bytes)) > MAX_LENGTH
}

/// The length that the opcode maps give, whether or not the instruction is one of ours.
fn length(window: &Window) -> usize {
    let head = Head::read(window);
    let (map, at) = match window[head.at..] {
        // EVEX and XOP.
        [0x62, fields, ..] if head.map == 0 => (VEX_MAPS + (fields & 7), head.at + 4),
        [0x8f, fields, ..] if head.map == 0 && fields & 0x1f >= 8 => (VEX_MAPS + (fields & 0x1f), head.at + 3),
        _ => (head.map, head.at),
    };
    let (opcode, reg) = (window[at], window[at + 1] >> 3 & 7);
    let full = if head.selector & (WIDE | W) == WIDE { 2 } else { 4 };
    let (has_modrm, tail) = match (map, opcode) {
        (0, ..0x40) => (opcode & 4 == 0, [0, 0, 0, 0, 1, full, 0, 0][usize::from(opcode & 7)]),
        (0, 0x69 | 0x81 | 0xc7) => (true, full),
        (0, 0x6b | 0x80 | 0x82 | 0x83 | 0xc0 | 0xc1 | 0xc6) => (true, 1),
        (0, 0xf6 | 0xf7) if reg < 2 => (true, if opcode == 0xf6 { 1 } else { full }),
        (0, 0x63 | 0x84..=0x8f | 0xd0..=0xd3 | 0xd8..=0xdf | 0xf6 | 0xf7 | 0xfe | 0xff) => (true, 0),
        (0, 0x6a | 0x70..=0x7f | 0xa8 | 0xb0..=0xb7 | 0xcd | 0xd4 | 0xe0..=0xe7 | 0xeb) => (false, 1),
        (0, 0xa0..=0xa3) => (false, if head.narrow { 4 } else { 8 }),
        (0, 0xb8..=0xbf) if head.selector & W != 0 => (false, 8),
        (0, 0x68 | 0xa9 | 0xb8..=0xbf) => (false, full),
        (0, 0xc2 | 0xca) => (false, 2),
        (0, 0xc8) => (false, 3),
        (0, 0xe8 | 0xe9) | (1, 0x80..=0x8f) => (false, 4),
        (0, _) | (1 | 5, 0x77) => (false, 0),
        (1, 0x04..=0x0c | 0x0e | 0x30..=0x3f | 0xa0..=0xa2 | 0xa8..=0xaa | 0xc8..=0xcf) => (false, 0),
        // The moves of control registers take ModRM for registers, whatever its mode.
        (1, 0x20..=0x23) => (false, 1),
        (1, 0x0f | 0xa4 | 0xac | 0xba) | (1 | 5, 0x70..=0x73 | 0xc2 | 0xc4..=0xc6) | (3 | 7 | 12, _) => (true, 1),
        (14, _) => (true, 4),
        _ => (true, 0),
    };
    at + 1 + tail + if has_modrm { 1 + address(window, at + 1, 0).1 } else { 0 }
}

/// The form that `bytes` would be with other prefixes, other registers or another length of vector.
pub fn near_miss(bytes: &[u8]) -> Option<&'static Form> {
    let (catalog, window) = (catalog(), padded(bytes));
    let Head { at, map, selector, .. } = Head::read(&window);
    let selector = selector | if window[at + 1] >= 0xc0 { REGISTER } else { 0 };
    let form = |selector| catalog.forms.get(catalog.index.find(map, window[at], window[at + 1], selector));
    [selector, selector ^ WIDE, selector & !(3 | WIDE), selector & !3].into_iter().find_map(form)
}

/// The position of the byte with vvvv and L, if `bytes` start with VEX.
fn last_of_vex(bytes: &[u8]) -> Option<usize> {
    matches!(bytes[0], 0xc4 | 0xc5).then(|| if bytes[0] == 0xc4 { 2 } else { 1 })
}

/// Appends an instruction that no processor runs.
pub fn emit(random: &mut Random, code: &mut Vec<u8>) {
    /// What 64-bit mode dropped, but for `D5`, which APX takes up again, and those with operands.
    const DROPPED: [u8; 15] =
        [0x06, 0x07, 0x0e, 0x16, 0x17, 0x1e, 0x1f, 0x27, 0x2f, 0x37, 0x3f, 0x60, 0x61, 0xce, 0xd6];
    /// Those that take `lock` in one form and not in another, however few forms they have.
    static LOCKABLE: LazyLock<Vec<Operation>> = LazyLock::new(|| {
        let takes_lock = |detail: &&Detail| detail.signature.admitted >> Prefixes::LOCK.bits() & 1 == 1;
        let [with, without] = [true, false].map(|wanted| -> BTreeSet<_> {
            catalog()
                .details
                .iter()
                .filter(|detail| takes_lock(detail) == wanted)
                .map(|detail| detail.operation)
                .collect()
        });
        with.intersection(&without).copied().collect()
    });
    let (kind, forms) = (random.random_range(0..8), &catalog().forms);
    let lockable = *LOCKABLE.choose(random).expect("some instructions take a lock");
    loop {
        let form = &forms[random.random_range(0..forms.len())];
        let (detail, mut bytes) = (Detail::of(form), Vec::new());
        if kind < 3 && detail.operation != lockable {
            continue;
        }
        X86_64::encode(&X86_64::sample(form, random), &mut bytes).expect("a sample has an encoding");
        match (kind, last_of_vex(&bytes)) {
            // A faulty emulator would make the call.
            _ if matches!(detail.operation, op::Syscall | op::Int) => continue,
            (0..=3, _) => bytes.insert(0, 0xf0),
            // What a machine lacks is illegal, at any length.
            (4, _) if matches!(form.extensions, ["BASE" | "X87" | "MMX" | "SSE" | "SSE2"]) => {
                bytes = [vec![0x2e; MAX_LENGTH + 1 - bytes.len()], bytes].concat()
            }
            // Later extensions have AES and carry-less multiplication at 256 bits.
            (5 | 6, Some(last)) if form.extensions.len() == 1 => match random.random_range(0..3) {
                0 => bytes[last] ^= 4,
                1 => bytes[last] ^= random.random_range(1..16) << 3,
                _ => bytes.insert(0, [0x66, 0xf2, 0xf3, 0x40][random.random_range(0..4)]),
            },
            (7, _) => bytes = DROPPED.choose(random).into_iter().copied().collect(),
            _ => continue,
        }
        if matches!(X86_64::decode(&bytes), Err(Undecoded::Invalid { .. })) {
            return code.extend(bytes);
        }
    }
}
