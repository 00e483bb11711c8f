//! The names of control and status registers.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::text::Line;

/// A number, and the names from there on. `name3..31h` is `name3h` to `name31h`, and `-` is a gap.
type Run = (i64, &'static str);

/// Every assembler knows these, so they are printed by name.
const PRINTED: &[Run] = &[(0x001, "fflags frm fcsr"), (0xc00, "cycle time instret hpmcounter3..31")];

const OTHERS: &[Run] = &[
    // Unprivileged.
    (0x000, "ustatus - - - uie utvec - - vstart vxsat vxrm - - - - vcsr - ssp - - - seed - jvt"),
    (0x040, "uscratch uepc ucause utval uip"),
    (0xc20, "vl vtype vlenb"),
    (0xc80, "cycleh timeh instreth hpmcounter3..31h"),
    // Supervisor.
    (0x100, "sstatus - sedeleg sideleg sie stvec scounteren - - - senvcfg - sstateen0..3 - - - - sieh"),
    (0x120, "scountinhibit"),
    (0x140, "sscratch sepc scause stval sip"),
    (0x14d, "stimecmp sctrctl sctrstatus siselect sireg sireg2..3 siph sireg4..6 - - - - stopei stimecmph - sctrdepth"),
    (0x180, "satp srmcfg"),
    (0x5a8, "scontext"),
    (0xda0, "scountovf"),
    (0xdb0, "stopi"),
    // Hypervisor and virtual supervisor.
    (0x200, "vsstatus - - - vsie vstvec"),
    (0x214, "vsieh"),
    (0x240, "vsscratch vsepc vscause vstval vsip"),
    (0x24d, "vstimecmp vsctrctl - vsiselect vsireg vsireg2..3 vsiph vsireg4..6 - - - - vstopei vstimecmph"),
    (0x280, "vsatp"),
    (0x600, "hstatus - hedeleg hideleg hie htimedelta hcounteren hgeie hvien hvictl henvcfg - hstateen0..3"),
    (0x612, "hedelegh hidelegh - htimedeltah - - hvienh - henvcfgh - hstateen0..3h"),
    (0x643, "htval hip hvip hviprio1..2 - - htinst"),
    (0x655, "hviph hviprio1..2h"),
    (0x680, "hgatp"),
    (0x6a8, "hcontext"),
    (0xe12, "hgeip"),
    (0xeb0, "vstopi"),
    // Machine.
    (0x300, "mstatus misa medeleg mideleg mie mtvec mcounteren - mvien mvip menvcfg - mstateen0..3"),
    (0x310, "mstatush - medelegh midelegh mieh - - - mvienh mviph menvcfgh - mstateen0..3h"),
    (0x320, "mcountinhibit mcyclecfg minstretcfg mhpmevent3..31 mscratch mepc mcause mtval mip"),
    (0x34a, "mtinst mtval2 - - mctrctl - miselect mireg mireg2..3 miph mireg4..6 - - - - mtopei"),
    (0x3a0, "pmpcfg0..15 pmpaddr0..63"),
    (0x721, "mcyclecfgh minstretcfgh mhpmevent3..31h mnscratch mnepc mncause - mnstatus - - mseccfg"),
    (0x757, "mseccfgh"),
    (0xb00, "mcycle - minstret mhpmcounter3..31"),
    (0xb80, "mcycleh - minstreth mhpmcounter3..31h"),
    (0xf11, "mvendorid marchid mimpid mhartid mconfigptr"),
    (0xfb0, "mtopi"),
    // Debug.
    (0x7a0, "tselect tdata1..3 tinfo tcontrol - - mcontext - mscontext"),
    (0x7b0, "dcsr dpc dscratch0..1"),
    // Earlier names.
    (0x143, "sbadaddr"),
    (0x180, "sptbr"),
    (0x320, "mucounteren"),
    (0x343, "mbadaddr"),
    (0x7b2, "dscratch"),
];

fn names(runs: &[Run]) -> impl Iterator<Item = (String, i64)> {
    runs.iter().flat_map(|&(first, run)| run.split(' ').flat_map(series).zip(first..).filter(|(name, _)| name != "-"))
}

fn series(name: &str) -> Vec<String> {
    let numbered = name.split_once("..").and_then(|(start, end)| {
        let (stem, suffix) = (start.trim_end_matches(char::is_numeric), end.trim_start_matches(char::is_numeric));
        let numbers = start[stem.len()..].parse::<u8>().ok()?..=end.strip_suffix(suffix)?.parse().ok()?;
        Some(numbers.map(|number| format!("{stem}{number}{suffix}")).collect())
    });
    numbered.unwrap_or_else(|| vec![name.to_owned()])
}

pub fn number(name: &str) -> Option<i64> {
    static NUMBERS: LazyLock<FxHashMap<String, i64>> = LazyLock::new(|| names(PRINTED).chain(names(OTHERS)).collect());
    NUMBERS.get(&name.to_ascii_lowercase()).copied()
}

pub fn print(number: i64, out: &mut Line) {
    static NAMES: LazyLock<FxHashMap<i64, String>> =
        LazyLock::new(|| names(PRINTED).map(|(name, number)| (number, name)).collect());
    match NAMES.get(&number) {
        Some(name) => out.push_str(name),
        None => out.decimal(number),
    }
}
