//! Both syntaxes, both ways. The expected bytes are from the manuals' opcode tables.

use isadiff_decoders::x86::X86_64;
use isadiff_decoders::{Encoding, Options, Style, Syntax, assemble, listing};

use crate::shared::{code, fuzz, round_trip, try_code};

#[track_caller]
fn gives(pairs: &[(&str, &str)]) {
    for (source, bytes) in pairs {
        assert_eq!(hex::encode(code::<X86_64>(source)), bytes.replace(' ', ""), "{source}");
    }
}

#[test]
fn parsing_undoes_printing() {
    round_trip::parsing_undoes_printing::<X86_64>(24, false);
}

#[test]
fn a_listing_assembles_to_its_bytes() {
    round_trip::a_listing_assembles_to_its_bytes::<X86_64>(5_000);
    assert_eq!(listing::<X86_64>(b"\x01\xc8\x03\xc1\x06"), "add eax, ecx\n.2byte 0xc103 # add eax, ecx\n.byte 0x06\n");
}

#[test]
fn both_syntaxes_are_printed() {
    for (bytes, intel, att) in [
        ("6648c21000", "ret 16", "retq $16"),
        ("660f2f0e", "comisd xmm1, qword ptr [rsi]", "comisd (%rsi), %xmm1"),
        ("0f0d2e", "prefetch byte ptr [rsi]", "prefetch (%rsi)"),
        ("f0f2010e", "xacquire lock add dword ptr [rsi], ecx", "xacquire lock addl %ecx, (%rsi)"),
        ("f0f3290e", "xrelease lock sub dword ptr [rsi], ecx", "xrelease lock subl %ecx, (%rsi)"),
        ("64480fbf448bf8", "movsx rax, word ptr fs:[rbx + 4*rcx - 8]", "movswq %fs:-8(%rbx,%rcx,4), %rax"),
        ("f348a5", "rep movsq qword ptr es:[rdi], qword ptr [rsi]", "rep movsq (%rsi), %es:(%rdi)"),
        ("3effe0", "notrack jmp rax", "notrack jmpq *%rax"),
        ("f3c3", "rep ret", "rep retq"),
        ("ebfe", "jmp -2", "jmp -2"),
        ("88e1", "mov cl, ah", "movb %ah, %cl"),
        ("4088e1", "mov cl, spl", "movb %spl, %cl"),
        ("dee9", "fsubp st(1), st", "fsubrp %st, %st(1)"),
        ("c5f4c2c211", "vcmplt_oqps ymm0, ymm1, ymm2", "vcmplt_oqps %ymm2, %ymm1, %ymm0"),
    ] {
        let insn = X86_64::decode(&hex::decode(bytes).unwrap()).unwrap();
        let texts = [0, 1].map(|syntax| {
            let mut text = String::new();
            X86_64::print(&insn, Style { aliases: true, syntax }, &mut text);
            text
        });
        assert_eq!(texts, [intel, att]);
    }
}

#[test]
fn what_people_and_compilers_write() {
    gives(&[
        ("MOV EAX, DWORD PTR -8[RBP]", "8b45f8"),
        ("mov eax, [rbx][rcx*2]+4", "8b444b04"),
        ("mov al, 0ffh", "b0ff"),
        ("mov rax, qword ptr fs:40", "64488b042528000000"),
        ("mov rax, 0xffffffff", "48b8ffffffff00000000"),
        ("lea rax, [rax + rsp]", "488d0404"),
        ("call [QWORD PTR [rax]]", "ff10"),
        ("imul eax, 3; shl eax; push [rax]", "6bc003 d1e0 ff30"),
        ("rep bsf eax, ecx; rep; nop; rep stosq", "f30fbcc1 f390 f348ab"),
        ("data16 data16 rex64 call 0", "666648e800000000"),
        ("lock bts edx, esi", "f00fabf2"),
        ("xchg eax, eax; xchg eax, r8d; xchg ecx, [rax]", "87c0 4190 8708"),
        ("fstsw ax; fadd; fxch; fcomip st, st(1)", "9bdfe0 dec1 d9c9 dff1"),
        (".word 1; .align 4; jmp $", "0100 6690 ebfe"),
        (".att_syntax; movzbl (%rax,%rbx), %ecx; cltq; jmp *8(,%rax,8)", "0fb60c18 4898 ff24c508000000"),
        (".att_syntax; fildll (%rax); sal %cl, %eax; .intel_syntax noprefix; ret", "df28 d3e0 c3"),
    ]);
}

#[test]
fn labels_reach() {
    gives(&[
        ("a: jz a; call a@PLT; loop a", "74fe e8f9ffffff e2f7"),
        ("lea rax, [rip + a]; a: cmp dword ptr a[rip], 1", "488d0500000000 833df9ffffff01"),
        ("mov eax, a; push offset a; a: fstcw [rip + a]", "8b04250c000000 680c000000 9bd93df9ffffff"),
        ("n = 4; mov eax, n; mov eax, [rax + n]", "b804000000 8b4004"),
    ]);
    let far = code::<X86_64>("jne a; jmp a; .zero 128; a:");
    assert_eq!(hex::encode(&far[..11]), "0f8585000000e980000000");
    assert_eq!(code::<X86_64>("jne a; .zero 127; a:")[..2], [0x75, 127]);
}

#[test]
fn code_picks_among_the_encodings() {
    let is_taken = |source, bytes| {
        let bytes = hex::decode(bytes).unwrap();
        assemble::<X86_64>(source, &Options { like: Some(&bytes), ..Options::default() }).unwrap().code == bytes
    };
    for (source, bytes) in [
        ("add eax, ecx", "2e4003c1"),
        ("add word ptr [rax], 1", "66818420000000000100"),
        ("lock inc word ptr [rax]", "f066ff00"),
        ("mov eax, [rip + 8]", "408b0508000000"),
        ("mov eax, [rip + a]; jmp a; a:", "408b0505000000e900000000"),
        ("mov rax, 1; shl eax, 1", "48b80100000000000000c1e001"),
        ("xchg ecx, eax; vmovaps xmm0, xmm1", "87c1c4e1f829c8"),
    ] {
        assert!(is_taken(source, bytes), "{source}");
    }
    for (source, bytes) in [("add eax, ecx", "4803c1"), ("inc dword ptr [rax]", "f0ff00"), ("push 1", "666a01")] {
        assert!(!is_taken(source, bytes), "{source}");
    }
}

#[test]
fn errors_name_their_cause() {
    for (source, message) in [
        ("add [rax], 1", "`add` needs the size of its memory"),
        (
            "add eax, rbx",
            "operand 2 of `add` cannot be `rbx`: it must be a register of 32 bits, memory of 32 bits or a",
        ),
        ("add al, 256", "it must be from -128 to 255"),
        ("add rax, 0x80000000", "it must be from -2147483648 to 2147483647"),
        ("add eax", "`add` takes 2 operands, not 1"),
        ("mov ah, sil", "needs a REX prefix"),
        ("mov eax, [rax + 3*rbx]", "a scale cannot be 3"),
        ("mov eax, [rax + ebx]", "the same width"),
        ("mov eax, [2*rsp]", "cannot be an index"),
        ("mov eax, eac", "`eac` is not defined; did you mean `eax`?"),
        ("mov eax, ds", "a segment register"),
        ("movl $1, %eax", "AT&T's syntax"),
        ("mov %eax, %ebx", "AT&T's syntax"),
        (".att_syntax; mov eax, 1", "Intel's syntax"),
        (".att_syntax; inc (%rax)", "as a suffix"),
        ("vpgatherdd xmm0, [rax + xmm0], xmm1", "three different registers"),
        ("loop a; .zero 128; a:", "the target is 130 bytes away"),
        ("lock ad eax, 1", "found `ad`; did you mean"),
        ("mov rax, [rip + a@GOTPCREL]; a:", "needs a linker"),
    ] {
        let error = try_code::<X86_64>(source).expect_err(source);
        assert!(error.message.contains(message), "{source}: {error}");
    }
}

#[test]
fn a_name_stands_for_its_forms() {
    let names = |name| X86_64::forms_named(name).iter().map(|form| form.mnemonic).collect::<Vec<_>>().join(" ");
    assert_eq!(["JZ", "cltq", "cmpltps", "lock"].map(names), ["je je", "cdqe", "cmpps cmpps", ""]);
}

#[rustfmt::skip]
const STATEMENTS: &[&str] = &[
    "jmp a", "jz 1f", "loop 1b", "call a@PLT", "lea rax, [rip + a]", "mov eax, dword ptr fs:b[rbx + 4*rcx]", "push b",
    "mov eax, offset flat:a", "rep movsb", "lock", "data16 cs nop word ptr [rax]", "fstsw [rip + a]", "fadd st(1)",
    "vpgatherdd xmm0, [rax + 2*xmm1], xmm2", "jmp $ + 2", "imul eax, 10h", ".att_syntax", ".intel_syntax noprefix",
    ".att_syntax; movl $b, %fs:a(%rax,%rbx,2)", ".att_syntax; jmp *(,%rax,8)", "cs jmp a", "movabs al, [b]",
];

#[test]
fn no_source_panics() {
    fuzz::no_source_panics::<X86_64>(STATEMENTS, &["rip", "ah", "st", "fs:", " ptr ", "$", "xmm0", "lock "]);
}
