//! Cases with threads, through `replay` and `run`.

use crate::*;

const POINTERS: &str = "regs = { s0 = 0x200000, s1 = 0x200040, s2 = 1 }";

/// Writes `case.toml`, with a thread for each piece of assembly.
fn race(isa: &str, top: &str, threads: &[&str], outcomes: &str) -> Folder {
    let tables: String = threads.iter().map(|asm| format!("[[threads]]\nasm = '{asm}'\n")).collect();
    let folder = Folder::new();
    folder.write("case.toml", format!("isa = '{isa}'\n{top}\n{tables}{outcomes}\n"));
    folder
}

fn riscv(threads: &[&str], outcomes: &str) -> Folder {
    race("riscv64", POINTERS, threads, outcomes)
}

fn x86(threads: &[&str], outcomes: &str) -> Folder {
    race("x86_64", "regs = { rbx = 0x200000, rsi = 0x200000, rdi = 0x200000, rdx = 1 }", threads, outcomes)
}

impl Folder {
    #[track_caller]
    fn replayed(&self, flags: &str, status: i32) -> Value {
        self.json(&format!("replay case.toml --oracle none {flags}"), status)["cases"][0].take()
    }

    /// Gives the schedule, which must fail in the same way wherever it is followed.
    #[track_caller]
    fn fails_with(&self, cause: &str) -> String {
        let found = self.replayed("", 1);
        let (failure, schedule) = (found["failures"][0].as_str().unwrap(), found["schedule"].as_str().unwrap());
        assert!(failure.contains(cause), "{found}");
        assert_eq!(self.replayed(&format!("--schedule '{schedule}'"), 1), found);
        self.run(&format!("run case.toml --trace --schedule '{schedule}'")).exited(1).says(failure);
        schedule.into()
    }
}

#[test]
fn right_counters_and_locks_pass_on_every_isa_and_broken_ones_are_caught() {
    let folder = Folder::new();
    for isa in ["riscv64", "aarch64", "x86_64", "ppc64", "ppc64le", "loongarch64"] {
        let load = |name: &str| {
            let text = std::fs::read_to_string(format!("{CORPUS}/cases/{isa}/race-{name}.toml")).unwrap();
            folder.write("case.toml", text.replace("expected_failure", "source"))
        };
        for name in ["atomic-counter", "retry-counter", "lock"] {
            assert!(load(name).replayed("", 0)["states"].as_u64() > Some(10), "{isa} {name}");
        }
        for name in ["plain-counter", "broken-lock", "no-retry"] {
            load(name).fails_with("memory at 0x200000 is 0");
        }
    }
}

#[test]
fn the_manual_s_examples_pass() {
    let page = include_str!("../../docs/races.md");
    let examples: Vec<_> = page.split("```toml\n").skip(1).map(|rest| rest.split_once("```").unwrap().0).collect();
    assert_eq!(examples.len(), 2);
    examples.iter().for_each(|example| _ = Folder::new().write("case.toml", example).replayed("", 0));
}

#[test]
fn outcomes_are_allowed_forbidden_or_possible() {
    let threads = ["sw s2, 0(s0); lw a0, 0(s1)", "sw s2, 0(s1); lw a0, 0(s0)"];
    let list = |key: &str, ends: &[(u8, u8)]| -> String {
        ends.iter().map(|(a, b)| format!("[[{key}]]\nregs = {{ 0.a0 = {a}, 1.a0 = {b} }}\n")).collect()
    };
    let all = [(0, 1), (1, 0), (1, 1)];
    riscv(&threads, &(list("allowed", &all) + &list("possible", &all) + "[[forbidden]]\nregs.a0 = 0")).replayed("", 0);
    riscv(&threads, &list("allowed", &all[..2])).fails_with("no allowed outcome fits");
    riscv(&threads, &list("forbidden", &[(1, 0)])).fails_with("the forbidden outcome 0.a0 = 0x1, 1.a0 = 0x0");
    riscv(&threads, "[expect.regs]\n1.a0 = 1").fails_with("1.a0 is 0x0; expected 0x1");
    riscv(&threads, &list("possible", &[(0, 0)])).run("replay case.toml").exited(1).says("no interleaving reaches");
}

#[test]
fn an_x86_instruction_is_one_access_only_if_it_is_atomic() {
    let two = "[expect.mem]\n0x200000 = '02'";
    for asm in ["inc byte ptr [rbx]", "add [rbx], edx", "xadd [rbx], rdx"] {
        assert_eq!(x86(&[asm, asm], two).fails_with("is 01"), "0,1,0,1");
        x86(&[&*format!("lock {asm}"); 2], two).replayed("", 0);
    }
    x86(&["lock inc byte ptr [rbx]", "inc byte ptr [rbx]"], two).fails_with("is 01");
    let both_win = "[[forbidden]]\nregs.eax = 0";
    x86(&["cmpxchg [rbx], edx"; 2], both_win).fails_with("forbidden");
    x86(&["lock cmpxchg [rbx], edx"; 2], both_win).replayed("", 0);
    x86(&["mov eax, 1; xchg eax, [rbx]"; 2], both_win).replayed("", 0);
    // It writes back what it has read.
    x86(&["movsb", "mov [rbx], edx"], "[expect.mem]\n0x200000 = '01'").fails_with("is 00");
}

#[test]
fn a_plain_access_tears_only_across_a_cache_line() {
    let at = |offset: u8| {
        let threads = [format!("li t0, -1; sd t0, {offset}(s0)"), format!("ld a0, {offset}(s0)")];
        riscv(&[&threads[0], &threads[1]], "[[allowed]]\nregs.1.a0 = 0\n[[allowed]]\nregs.1.a0 = -1")
    };
    at(56).replayed("", 0);
    at(60).fails_with("no allowed outcome");
}

#[test]
fn a_store_of_the_same_value_ends_a_reservation() {
    // The flags show that the store has come between the two.
    let threads = [
        "lr.w a0, (s0); sw s2, 0(s1); 1: lw t0, 4(s1); beqz t0, 1b; sc.w a1, s2, (s0)",
        "1: lw t0, 0(s1); beqz t0, 1b; sw zero, 0(s0); sw s2, 4(s1)",
    ];
    riscv(&threads, "[expect.regs]\n0.a1 = 1").replayed("", 0);
    riscv(&[threads[0], &threads[1].replace("zero, 0", "zero, 8")], "[[possible]]\nregs.0.a1 = 0").replayed("", 0);
}

#[test]
fn a_store_conditional_may_fail_spuriously() {
    let folder = riscv(&["lr.w a0, (s0); sc.w a1, s2, (s0)"], "[expect.regs]\na1 = 0");
    assert_eq!(folder.fails_with("0.a1 is 0x1"), "0,0f");
    folder.run("run case.toml").exited(0).says("0x200000 = 01");
}

#[test]
fn a_deadlock_never_passes() {
    let take = |lock| format!("1: amoswap.w t0, s2, ({lock}); bnez t0, 1b");
    let both = |a, b| format!("{}; {}; sw zero, 0(s0); sw zero, 0(s1)", take(a), take(b));
    riscv(&[&both("s0", "s1"), &both("s0", "s1")], "").replayed("", 0);
    let crossed = [&*both("s0", "s1"), &both("s1", "s0")];
    riscv(&crossed, "").fails_with("deadlock: thread 0 can never end");
    race("riscv64", &format!("expected_failure = 'x'\n{POINTERS}"), &crossed, "").fails_with("deadlock");
    riscv(&["nop", "1: j 1b"], "").fails_with("deadlock: thread 1");
}

#[test]
fn a_trap_or_an_undefined_value_fails() {
    riscv(&["lw t0, 0(s0); bnez t0, 1f; ebreak; 1: nop", "sw s2, 0(s0)"], "")
        .fails_with("thread 0 has the trap breakpoint");
    riscv(&["nop", "rdcycle a0"], "").fails_with("thread 1 uses a value that is undefined");
}

#[test]
fn a_limit_never_passes() {
    let counting = ["1: addi a0, a0, 1; lw t0, 0(s0); beqz t0, 1b", "sw s2, 0(s0)"];
    for top in [POINTERS.into(), format!("expected_failure = 'x'\n{POINTERS}")] {
        let found = race("riscv64", &top, &counting, "").replayed("--max-instructions 10000", 1);
        assert!(found["failures"][0].as_str().unwrap().starts_with("undecided"), "{found}");
    }
}

#[test]
fn private_data_adds_no_interleavings() {
    let own = |thread| {
        format!("li t0, 50; 1: sw t0, {}(s1); addi t0, t0, -1; bnez t0, 1b; amoadd.w zero, s2, (s0)", 4 * thread)
    };
    let threads: Vec<_> = (0..6).map(own).collect();
    let folder = riscv(&threads.iter().map(String::as_str).collect::<Vec<_>>(), "[expect.mem]\n0x200000 = '06'");
    assert!(folder.replayed("", 0)["states"].as_u64() < Some(500));
}

#[test]
fn oracles_and_shrink_leave_it_alone() {
    let folder = riscv(&["nop"; 2], "");
    assert_eq!(folder.json("replay case.toml --oracle unicorn", 0)["cases"][0]["oracles"]["unicorn"], "unsupported");
    folder.run("shrink case.toml").exited(2).says("has threads");
}

#[test]
fn a_schedule_that_does_not_fit_is_an_error() {
    let folder = riscv(&["sw s2, 0(s0)"; 2], "");
    for (schedule, cause) in
        [("2", "does not exist"), ("0:2", "has ended"), ("1f", "no store-conditional"), ("x", "no turn")]
    {
        for command in ["run", "replay"] {
            folder.run(&format!("{command} case.toml --schedule {schedule}")).exited(2).says(cause);
        }
    }
    folder.case("nop", "").run("replay case.toml --schedule 0").exited(2).says("--schedule is for");
    folder.run("run case.toml --schedule 0").exited(2).says("--schedule is for");
}

#[test]
fn a_mistake_in_the_file_turns_no_check_off() {
    for (outcomes, cause) in [
        ("[[forbiden]]\nregs.a0 = 1", ":5: unknown key `forbiden`; the nearest is `forbidden`"),
        ("[[forbidden]]\nreg.a0 = 1", ":6: unknown key `reg`; the nearest is `regs`"),
        ("[[forbidden]]\nregs.1.a0 = 1", "there is no thread 1"),
        ("[[forbidden]]\nregs.frm = 9", "cannot hold"),
        ("[[forbidden]]\nmem.0x20000 = '00'", "no thread can write"),
        ("[[forbidden]]", "an outcome needs"),
        ("[expect]\ntrap = 'memory'", "a trap always fails"),
        ("title = 'late'", "a key belongs to the [table] above it"),
        ("[[threads]]", "a thread needs"),
        ("[mem]\n0x100100 = '00'", "cannot share a page"),
    ] {
        riscv(&["nop"], outcomes).run("replay case.toml").exited(2).says(cause);
    }
    let folder = Folder::new();
    folder.case("nop", "threads = 65").run("replay case.toml").exited(2).says("1 to 64 threads");
    folder.case("nop", "[[thread]]").run("replay case.toml").exited(2).says("the nearest is `threads`");
    folder.case("nop", "[[allowed]]").run("replay case.toml").exited(2).says("`threads` is missing");
}
