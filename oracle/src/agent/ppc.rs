//! The agent on PowerPC.

use corpus::generate::{Steering, WINDOW_UNIT};
use decoders::ppc::registers::{LR, TAR};
use decoders::ppc::{Ppc, op};
use decoders::{Encoding, Insn};

use super::{Harness, Optional, lines};

impl<const BIG: bool> Harness for Ppc<BIG> {
    const HALT: &'static [u8] = &[0; 4];
    const OPTIONS: &'static [Optional] = &[
        Optional { extensions: &["VMX", "VMX3", "Crypto", "BCD", "BCD3", "VSX", "VSX3", "Quad"], words: 0 },
        Optional { extensions: &["TAR"], words: 1 << TAR },
    ];
    /// The second ABI, which has no descriptors.
    const ELF_FLAGS: u32 = 2;
    const QEMU_CPUS: &'static [&'static str] = &["power9", "power8"];

    fn source() -> String {
        let floats = |operation| lines(0..32, |n| format!("{operation} {n}, FLOATS + 16 * {n}(14)"));
        let vectors = |operation| lines(0..64, |n| format!("li 3, FLOATS + 16 * {n}; {operation} {n}, 14, 3"));
        let unit = lines(0..WINDOW_UNIT as u8 / 8, |n| format!("ld 6, 8 * {n}(3); std 6, 8 * {n}(4)"));
        let source = format!(
            include_str!("ppc.s"),
            variants = lines(0..3, variant::<BIG>),
            copy_unit = format!("{unit}; addi 3, 3, {WINDOW_UNIT}; addi 4, 4, {WINDOW_UNIT}"),
            load_floats = floats("lfd"),
            store_floats = floats("stfd"),
            load_vectors = vectors("lxvd2x"),
            store_vectors = vectors("stxvd2x"),
            record_to_context = lines(CONTEXT.map(|it| it.0).into_iter().chain(0..32), |word| {
                format!("get 3, REGISTERS + 8 * {word}(15)\nstd 3, CONTEXT + 8 * {}(5)", in_context(word))
            }),
            context_to_record = lines(CONTEXT.map(|it| it.0).into_iter().chain(0..32), |word| {
                format!("ld 3, CONTEXT + 8 * {}(5)\nput 3, REGISTERS + 8 * {word}(15)", in_context(word))
            }),
        );
        source.lines().map(expand::<BIG>).collect::<Vec<_>>().join("\n")
    }

    fn jump(distance: i64, code: &mut Vec<u8>) {
        let jump = Insn::new(&Self::forms()[op::B.index()], &[distance]);
        Self::encode(&jump, code).expect("the agent is within reach of the arena");
    }

    fn is_signalled_after(trap: emu::Trap) -> bool {
        trap == emu::Trap::Syscall
    }
}

/// The words of `cr`, `lr` and `ctr`, and their places among the registers of a signal's context.
const CONTEXT: [(u8, u8); 3] = [(33, 38), (35, 36), (36, 35)];

fn in_context(word: u8) -> u8 {
    CONTEXT.iter().find(|it| it.0 == word).map_or(word, |it| it.1)
}

/// The protocol is little-endian on every machine, so the source reads its words with `get` and writes them with `put`,
/// which may spoil `r0`. `set` loads a constant.
fn expand<const BIG: bool>(line: &str) -> String {
    let statement = line.split('#').next().unwrap_or("").trim();
    let parts = statement.split_once(' ').and_then(|(name, rest)| Some((name, rest.split_once(", ")?)));
    let Some((name @ ("get" | "put" | "set"), (r, operand))) = parts else { return line.into() };
    let (offset, base) = operand.trim_end_matches(')').rsplit_once('(').unwrap_or_default();
    match name {
        "set" => format!(
            "lis {r}, ({operand})@highest; ori {r}, {r}, ({operand})@higher; sldi {r}, {r}, 32
             oris {r}, {r}, ({operand})@h; ori {r}, {r}, ({operand})@l"
        ),
        "get" if BIG => format!("li {r}, {offset}; ldbrx {r}, {base}, {r}"),
        "put" if BIG => format!("li 0, {offset}; stdbrx {r}, {base}, 0"),
        "get" => format!("ld {r}, {operand}"),
        _ => format!("std {r}, {operand}"),
    }
}

/// The record has the program's address for the register that it is entered through. `r0` is stored as it is, to free it.
fn variant<const BIG: bool>(index: u8) -> String {
    let [record, entry] = Ppc::<BIG>::SPARES[usize::from(index)];
    let each = |first, operation| {
        lines((first..32).filter(|&n| n != record), |n| format!("{operation} {n}, REGISTERS + 8 * {n}({record})"))
    };
    let (load, store, jump) = (each(0, "get"), each(1, "put"), if entry == LR { "blr" } else { "bctr" });
    format!(
        "enter_{index}: mr {record}, 15; mtcr 4\n{load}\n{jump}
         return_{index}: std 0, REGISTERS({record})\n{store}\nmr 15, {record}; b returned"
    )
}
