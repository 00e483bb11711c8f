//! The agent on LoongArch.

use std::ops::Range;

use corpus::generate::{Steering, WINDOW_UNIT};
use decoders::loongarch::{Loongarch64, op};
use decoders::{Encoding, Insn};

use super::{Harness, lines};

impl Harness for Loongarch64 {
    const HALT: &'static [u8] = &[0; 4];
    /// The ABI with doubles, in its first version.
    const ELF_FLAGS: u32 = 0x43;
    const QEMU_CPUS: &'static [&'static str] = &["max", "la464", "la464-loongarch-cpu"];

    fn source() -> String {
        let floats = |operation| lines(0..32, |n| format!("{operation} $f{n}, $s1, FLOATS + 8 * {n}"));
        let unit = copy(0..WINDOW_UNIT as u8 / 8, ("0", "$t1"), ("0", "$t2"));
        format!(
            include_str!("loongarch.s"),
            variants = lines(0..3, variant),
            copy_unit = format!("{unit}; addi.d $t1, $t1, {WINDOW_UNIT}; addi.d $t2, $t2, {WINDOW_UNIT}"),
            load_floats = floats("fld.d"),
            store_floats = floats("fst.d"),
            load_conditions = lines(0..8, |n| format!("ld.d $t1, $s1, FCC + 8 * {n}; movgr2cf $fcc{n}, $t1")),
            store_conditions = lines(0..8, |n| format!("movcf2gr $t1, $fcc{n}; st.d $t1, $s1, FCC + 8 * {n}")),
            record_to_context = copy(Self::INTEGERS, ("REGISTERS", "$s1"), ("CONTEXT + 8", "$a2")),
            context_to_record = copy(Self::INTEGERS, ("CONTEXT + 8", "$a2"), ("REGISTERS", "$s1")),
        )
    }

    fn jump(distance: i64, code: &mut Vec<u8>) {
        let jump = Insn::new(&Self::forms()[op::B.index()], &[distance]);
        Self::encode(&jump, code).expect("the agent is within reach of the arena");
    }
}

fn variant(index: u8) -> String {
    let [record, entry] = Loongarch64::SPARES[usize::from(index)];
    let others = || Loongarch64::INTEGERS.filter(|&n| n != record);
    let [load, store] = ["ld.d", "st.d"]
        .map(|operation| lines(others(), |n| format!("{operation} $r{n}, $r{record}, REGISTERS + 8 * {n}")));
    format!(
        "enter_{index}: move $r{record}, $s1; {load}; jr $r{entry}
         return_{index}: {store}; move $s1, $r{record}; li.d $t0, FINISHED; st.d $t0, $s1, STOP; b finish"
    )
}

/// Copies words from one offset and base register to another.
fn copy(words: Range<u8>, from: (&str, &str), to: (&str, &str)) -> String {
    lines(words, |n| format!("ld.d $t3, {}, {} + 8 * {n}; st.d $t3, {}, {} + 8 * {n}", from.1, from.0, to.1, to.0))
}
