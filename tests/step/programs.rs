//! What compilers produce: symbols, lines, calls, threads and system calls.

use crate::{Folder, GNU_ISAS, gcc, go};

#[test]
fn c_stops_after_a_prologue_and_moves_by_lines_and_calls() {
    for isa in GNU_ISAS {
        let commands =
            "b factorial; c 3; bt; delete; finish; reverse-finish; b sample.c:33; c; p total; step; next; list main";
        Folder::new().step(&gcc(isa, &["-static"]), commands).shows(&[
            "Breakpoint 1, factorial at sample.c:11\n11\t    if (n < 2)",
            "#0  0x",
            "#2  0x",
            " in factorial at ",
            "sample.c:13\n#3  0x",
            " in main at ",
            "sample.c:32\n",
            "13\t    return n * factorial(n - 1);",
            "Breakpoint 2, main at sample.c:33",
            "$1 = 120",
            "25\t    for (int turn",
            "26\t        scale",
            "31\tint main(",
        ]);
    }
}

#[test]
fn a_crash_stops_at_the_fault_with_inlined_frames() {
    for isa in GNU_ISAS {
        let ran = Folder::new().step(&format!("{} -- crash", gcc(isa, &["-O2"])), "c; bt; rsi; c");
        ran.shows(&[
            "SIGSEGV, trap memory, accessing 0x10",
            "in poke (inlined) at",
            "sample.c:17",
            "in crash",
            "in main",
            "libc.so",
            "SIGSEGV",
        ]);
    }
}

#[test]
fn a_function_of_a_library_takes_a_breakpoint_before_that_is_loaded() {
    let ran = Folder::new().step(&gcc("aarch64", &["-O2"]), "b read; c; bt 2; finish; p $x0");
    ran.shows(&["once its library is loaded", "Breakpoint 1, ", "read from ", "libc.so", "in main", "$1 = 0"]);
}

#[test]
fn the_past_is_crossed_without_repeating_input_or_output() {
    let (folder, program) = (Folder::new().write("input", "hello"), gcc("riscv64", &["-static"]));
    let ran = folder
        .step(&format!("{program} --stdin input"), "c; goto 0; c; x/s input; who input; watch total; rc; p total");
    ran.shows(&[
        "total 5070 length 5\n",
        "status 3",
        "status 3",
        "\"hello\"",
        "ecall",
        "68656c6c6f",
        "New value = 5070",
        "$1 = 4971",
    ]);
    assert_eq!(ran.stdout.matches("length 5").count(), 1);
    folder
        .step(&format!("{program} --stdin input"), "b sample.c:36; c; c; rc; set total = 7; c")
        .shows(&["total 5070 length 5", "total 7 length 5"]);
}

#[test]
fn go_stops_once_for_each_call_although_its_stacks_grow() {
    for architecture in ["riscv64", "arm64", "amd64", "ppc64le", "loong64"] {
        let ran = Folder::new().step(&go(architecture), "b main.depth; ignore 1 100000; c; info breakpoints");
        // Each of the 40 turns of a worker makes 20 calls for its number, and one more.
        ran.shows(&["status 0", &format!("hits: {}", 40 * (20 * 10 + 4))]);
        let commands =
            "tbreak workers.go:37; c; until workers.go:38; b main.survive; c; bt; info threads; delete; finish; bt 1";
        Folder::new().step(&go(architecture), commands).shows(&[
            "in main.survive",
            "in main.main.func1",
            "runs",
            "#0  0x",
            "in main.main.func1",
        ]);
    }
}

#[test]
fn next_follows_a_goroutine_over_a_call_that_moves_its_stack() {
    let ran = Folder::new().step(&go("arm64"), "tbreak workers.go:38; c; p $x28; next; p $x28; bt");
    assert_eq!(ran.shows(&["38\t", "workers.go:39"]).values()[0], ran.values()[1]);
}

#[test]
fn another_thread_can_be_looked_at() {
    let ran = Folder::new().step(&go("amd64"), "b main.main; c; p $sp; thread 2; p $sp; bt; info threads");
    assert_ne!(ran.shows(&["in thread 1001", "runtime.", "* 2 "]).values()[0], ran.values()[1]);
}

#[test]
fn a_mistyped_symbol_or_file_gets_the_nearest() {
    for (place, nearest) in [("depth", "`main.depth`"), ("main.detph", "`main.depth`"), ("worker.go:3", "`workers.go`")]
    {
        let ran = Folder::new().try_step(&go("riscv64"), &format!("break {place}"));
        assert!(ran.status == 2 && ran.stderr.contains(nearest), "{}", ran.stderr);
    }
}

#[test]
fn history_stays_within_its_limit() {
    // It writes 4 MiB again and again.
    let source = "li a7, 222; li a1, 0x400000; li a2, 3; li a3, 0x22; ecall; add a1, a1, a0; li a4, 1024; \
        again: mv a2, a0; addi a3, a3, 1; page: sd a3, 0(a2); add a2, a2, a4; bltu a2, a1, page; j again";
    let folder = Folder::new().write("a.s", &source.replace(';', "\n"));
    let ran = folder
        .step("a.s --isa riscv64 --history 16MiB", "goto 10000000; info history; goto 1000000; p *(long*)$a0 == $a3");
    let held: u32 = ran.stdout.split_once("hold ").unwrap().1.split_once(" of 16 MiB").unwrap().0.parse().unwrap();
    assert!((4..=16).contains(&held) && ran.values() == ["1"], "{}", ran.stdout);
}
