//! The commands, on cases and assembly.

use crate::Folder;

/// Adds 1 to 10 into `a0`, and stores each sum.
fn sum() -> Folder {
    Folder::case(
        "riscv64",
        "li a1, 10; again: add a0, a0, a1; sd a0, 0(a2); addi a1, a1, -1; bnez a1, again; mv a3, a0",
        "[regs]\na2 = 0x200000",
    )
}

#[test]
fn a_step_shows_the_instruction_and_only_what_has_changed() {
    let ran = sum().step("case.toml", "stepi; si; si");
    let lines: Vec<_> = ran.stdout.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(lines[..3], ["[0] 0x100000 li a1, 10", "a1 = 0xa 10", "=> [1] 0x100004 <again> add a0, a0, a1"]);
    assert_eq!(lines[7], "[0x200000] = 0x000000000000000a");
    assert_eq!(sum().step("case.toml", "stepi 7").stdout.lines().count(), 1);
}

#[test]
fn flags_floats_lanes_and_undefined_bits_are_spelled_out() {
    let x86 = Folder::case(
        "x86_64",
        "xor eax, eax; addps xmm0, xmm0; paddw xmm1, xmm1",
        "[regs]\nxmm0 = '0x400000003fc00000'\nxmm1 = 0xffff",
    );
    x86.step("case.toml", "si; si; si; info registers rflags").shows(&[
        "zf = 1",
        "f32 {3, 4, 0, 0}",
        "i16 {-2, 0,",
        "[ pf zf if ]  (undefined: 0x10)",
    ]);
    x86.step("case.toml", "si").shows(&["af = 0 (undefined)"]);
    let arm = Folder::case("aarch64", "cmp x0, x0; fmov d1, #2.5", "");
    arm.step("case.toml", "si; si; p $d1; p $v1.d.f[0]").shows(&[
        "nzcv = 0x60000000",
        "[ c z ]",
        "f64 {2.5, 0}",
        "$1 = 2.5",
        "$2 = 2.5",
    ]);
    Folder::case("riscv64", "fcvt.s.w fa0, a0", "[regs]\na0 = -3")
        .step("case.toml", "si; p $fa0")
        .shows(&["fa0 = 0xffffffffc0400000  -3", "$1 = -3"]);
    Folder::case("ppc64le", "cmpdi cr7, r3, 1", "").step("case.toml", "si").shows(&["cr7 = 0x8", "[ lt ]"]);
}

#[test]
fn expressions_are_those_of_gdb() {
    let folder = Folder::case(
        "riscv64",
        "start: nop",
        "[regs]\na0 = -2\na2 = 0x200000\n[mem]\n0x200000 = 'ffffffff02000000 1b5b6d00'",
    );
    let expected = [
        ("p/x $a0", "0xfffffffffffffffe"),
        ("p $x10", "-2"),
        ("p $a0 < 0 && 1 + 2 * 3 == 7", "1"),
        ("p (unsigned long)$a0 >> 60", "15"),
        ("p $a0 >> 1", "-1"),
        ("p *$a2", "-1"),
        ("p/x *(unsigned long *)$a2", "0x2ffffffff"),
        ("p ((int*)$a2)[1] | 1 << 3", "10"),
        ("p {uint8_t}($a2 + 4)", "2"),
        ("p 7 / 2 ? 7 / 2.0 : 0", "3.5"),
        ("p $ * 2 + $2", "5"),
        ("p $pc", "0x100000 <start>"),
        ("p/t 010 + 'a' % 8", "1001"),
        ("set var $saved = $a0; set $a0 += 5; set *(char*)$a2 = 1; p $a0 - $saved + *(char*)$a2", "6"),
    ];
    let ran = folder.step("case.toml", &expected.map(|(command, _)| command).join(";"));
    assert_eq!(ran.values(), expected.map(|(_, value)| value));
    folder.step("case.toml", "x/2wx $a2; x/s; x/1gd 0x200000; x/i $pc").shows(&[
        "0x200000:\t0xffffffff\t0x00000002\n",
        r#""\x1b[m""#,
        "12884901887",
        "nop",
    ]);
}

#[test]
fn breakpoints_stop_both_ways_by_label_address_mnemonic_and_condition() {
    let values = |commands| sum().step("case.toml", commands).values().join(" ");
    assert_eq!(values("break again; c; c; p $a1; c 3; p $a1; rc; p $a1"), "9 6 7");
    assert_eq!(values("b *0x100008 if $a1 == 4; c; p $a0; goto end; rc; p $a0"), "49 49");
    assert_eq!(values("b mv; c; p $a0"), "55");
    assert_eq!(values("tbreak sd; c; c; p $a3"), "55");
    assert_eq!(
        values("b sd; ignore 1 2; c; p $a1; disable 1; stepi 8; p $a1; enable; stepi 100; p $a1; delete; c; p $a1"),
        "8 6 5 0"
    );
}

#[test]
fn watchpoints_stop_after_a_change_and_going_back_before_it() {
    let ran = sum().step("case.toml", "watch *(long*)0x200000 if $a1 < 9; c; p $a0; rc; p *(long*)$a2");
    ran.shows(&["Old value = 19\nNew value = 27", "sd a0", "=> [11]", "$1 = 27", "=> [10]", "$2 = 19"]);
    assert_eq!(sum().step("case.toml", "watch $a0 > 40; c; p $a0; delete; watch $a3; c; p $a3").values(), ["45", "55"]);
    Folder::case("riscv64", "sd a0, 0(a2); nop; lb a0, 7(a2); nop", "[regs]\na2 = 0x200000")
        .step("case.toml", "rwatch 0x200000; c")
        .shows(&["lb a0", "=> [3]"]);
}

#[test]
fn who_names_the_last_writer_even_of_the_same_value() {
    sum().step("case.toml", "goto end; who $a0; who 0x200003; who $a2; p $a3").shows(&[
        "[37]",
        "add a0",
        "[38]",
        "sd a0",
        "No instruction",
        "$1 = 55",
    ]);
    Folder::case("x86_64", "xor ebx, ebx; pxor xmm1, xmm1; nop", "")
        .step("case.toml", "c; who $rbx; who $xmm1; who $zf")
        .shows(&["[0]", "[1]", "[0]"]);
}

#[test]
fn a_change_in_the_past_drops_the_future_and_stays_in_history() {
    let ran = sum().step(
        "case.toml",
        "c; goto 5; set $a1 = 1; c; p $a3; goto 0; goto 5; p $a1; goto 4; p $a1; c; p $a3; goto 6; who $a1",
    );
    assert_eq!(ran.values(), ["11", "1", "9", "11"]);
    ran.shows(&["changed with `set`"]);
}

#[test]
fn a_fault_stops_at_its_instruction_which_can_be_tried_again() {
    let folder = Folder::case("aarch64", "mov x1, #8; ldr x0, [x1]; svc #0", "");
    let ran = folder.step("case.toml", "c; rsi; c; set $x1 = 0x200000; c");
    ran.shows(&["trap memory, accessing 0x8", "=> [1]", "=> [0]", "=> [1]", "trap syscall", "=> [2]"]);
}

#[test]
fn calls_are_stepped_over_without_any_tables() {
    let programs = [
        ("riscv64", "jal f; j end; f: mv s1, ra; jal g; mv ra, s1; ret; g: nop; ret; end: nop"),
        ("aarch64", "bl f; b end; f: mov x19, x30; bl g; mov x30, x19; ret; g: nop; ret; end: nop"),
        ("x86_64", "call f; jmp end; f: nop; call g; nop; ret; g: nop; ret; end: nop"),
        ("ppc64", "bl f; b end; f: mflr r14; bl g; mtlr r14; blr; g: nop; blr; end: nop"),
        ("loongarch64", "bl f; b end; f: move $s1, $ra; bl g; move $ra, $s1; ret; g: nop; ret; end: nop"),
    ];
    for (isa, source) in programs {
        let ran = Folder::new()
            .write("a.s", &source.replace(';', "\n"))
            .step(&format!("a.s --isa {isa}"), "set $sp = 0x200800; ni; rni; si; finish");
        ran.shows(&["=> [7]", "=> [0]", "=> [1]", "=> [7]"]);
    }
}

#[test]
fn piped_commands_go_on_after_a_mistake_and_an_empty_line_repeats() {
    let ran = sum().run("step case.toml", "\u{feff}STEPI\r\n\r\nsetpi\n# nothing\n  p $A0 \r\nquit\np 1\n");
    assert_eq!((ran.status, ran.values()), (0, vec!["10"]));
    assert_eq!(ran.stderr, "error: there is no command `setpi`; did you mean `stepi`?\n");
}

#[test]
fn a_mistake_gets_one_line_and_status_2() {
    let deep = format!("p {}1", "(".repeat(5000));
    let mistakes = [
        ("contnue", "did you mean `continue`"),
        ("p $a00", "did you mean `$a0`"),
        ("set $a00 = 1", "did you mean `$a0`"),
        ("info registers a00", "did you mean `$a0`"),
        ("break agian", "did you mean `again`"),
        ("info regsters", "did you mean `registers`"),
        ("p a0", "did you mean `$a0`"),
        ("re", "which command"),
        ("x/4gx 8", "cannot access memory at address 0x8"),
        ("x/99999999999b $a2", "at most"),
        ("p 1 / 0", "division by zero"),
        ("p 1 +", "expected a value"),
        ("stepi -1", "is no count"),
        ("delete 4", "no breakpoint"),
        ("break a.c:3", "no source lines"),
        ("diverge", "--oracle"),
        ("save case.toml", "exists"),
        ("\x1b[2J", r"\u{1b}"),
        (&deep, "at most"),
    ];
    for (command, message) in mistakes {
        let ran = sum().try_step("case.toml", &format!("{command}; p 5"));
        assert!(
            ran.status == 2 && ran.stdout.is_empty() && ran.stderr.lines().count() == 1,
            "{command}: {}",
            ran.stderr
        );
        assert!(ran.stderr.contains(message) && !ran.stderr.contains('\x1b'), "{command}: {}", ran.stderr);
    }
}

#[test]
fn an_interrupt_stops_a_run_and_the_prompt_goes_on() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};

    let folder = Folder::case("riscv64", "ever: addi a0, a0, 1; j ever", "");
    let mut child = folder.command("step case.toml").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"p 1\ncontinue\np $a0 > 0\n").unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.next().unwrap(), "$1 = 1");
    // One that comes before the run has begun is dropped.
    let rest = std::thread::spawn(|| lines.collect::<Vec<_>>());
    while !rest.is_finished() {
        std::thread::sleep(std::time::Duration::from_millis(100));
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    }
    let rest = rest.join().unwrap();
    assert_eq!((&*rest[0], &*rest[2], child.wait().unwrap().code()), ("Interrupted.", "$2 = 1", Some(0)));
}
