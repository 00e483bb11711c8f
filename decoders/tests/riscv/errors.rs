//! What a mistake in the source is called.

use super::try_code;

#[rustfmt::skip]
const MISTAKES: &[(&str, &str)] = &[
    ("nop\r\n  adid a0, a0, 1", "line 2, column 3: unknown riscv64 instruction `adid`; did you mean `addi`?"),
    (".wrod 1", "unknown directive `.wrod`; did you mean `.word`?"),
    ("addi a0, a0, 2048", "column 14: operand 3 (imm) of `addi rd, rs1, imm` cannot be `2048`: it must be from -2048 to 2047"),
    ("add a0, a0, 1 << 11", "operand 3 (imm) of `add rd, rs1, imm` cannot be `1 << 11`"),
    ("add a0, a1, a8", "operand 3 (rs2) of `add rd, rs1, rs2` cannot be `a8`: it must be an integer register; did you mean `a0`?"),
    ("add a0, fa1, a2", "operand 2 (rs1) of `add rd, rs1, rs2` cannot be `fa1`: it must be an integer register"),
    ("add a0, a1", "operand 3 (rs2) of `add rd, rs1, rs2` is missing"),
    ("add a0 a1, a2", "expected a comma, found `a1`"),
    ("neg a0, a1, a2", "expected the end of the statement, found `,`; the form is `neg rd, rs2`"),
    ("c.and t0, a0", "it must be one of s0, s1, a0, a1, a2, a3, a4, a5"),
    ("c.lw a0, 3(a1)", "it must be a multiple of 4 from 0 to 124"),
    ("lw a0, 4096(a1)", "operand 2 (offset) of `lw rd, offset(rs1)` cannot be `4096`"),
    ("lw a0, 4", "operand 3 (rs1) of `lw rd, offset(rs1)` is missing"),
    ("lui a0, -1", "it must be from 0 to 0xfffff"),
    ("amocas.q a1, a2, (a0)", "it must be an integer register, and even"),
    ("lr.w a0, 4(a1)", "it must be an integer register in parentheses, with no offset"),
    ("fadd.s fa0, fa0, fa0, rtx", "it must be one of rne, rtz, rdn, rup, rmm, dyn; did you mean `rtz`?"),
    ("fli.s fa0, 0.3", "cannot be `0.3`: it must be one of -1.0, min,"),
    ("beqz a0, 4096", "a multiple of 2 from -4096 to 4094"),
    ("loop: j lopo", "`lopo` is not defined: operand 1 (offset) of `j offset` must be a label"),
    ("loop: j lopo", "did you mean `loop`?"),
    ("j 1f", "`1f` is not defined"),
    ("j far; .zero 1 << 20; far:", "the target is 1048580 bytes away"),
    ("a: nop; a: nop", "column 9: `a` is already defined"),
    (".equ a, b; .equ b, a; .word a", "defined in terms of itself"),
    ("a: .zero b - a + 1; b:", "have not settled"),
    ("addi a0, a0, %pcrel_lo(.)", "takes the label of an `auipc`"),
    ("lui a0, %tprel_hi(x)", "the others need a linker"),
    ("li a0, 0x10000000000000000", "does not fit in 64 bits"),
    ("li a0, 09", "is not an octal number"),
    ("li a0, 1 / 0", "division by zero"),
    (".byte 256", "the value cannot be 256: it must be from -128 to 255"),
    (".ascii \"abc", "no closing quote"),
    ("nop /* ret", "expected the end of the statement"),
    ("/* ret", "this comment has no end"),
    (".rept 2; nop", "this `.rept` has no `.endr`"),
    (".if later; .endif; later = 1", "a constant that is known here"),
    (".macro m", "`.macro` is not supported"),
    ("li a0, \u{2212}1", "column 8: operand 2 (imm) of `li rd, imm` cannot be `\u{2212}`"),
    ("nop \u{1b}[2J", "found `\\u{1b}`"),
    ("\"\u{1b}]0;title\u{7}\"", "`\\u{1b}]0;title\\u{7}`"),
    (".zero 1 << 40", "it must be from 0 to 268435456"),
    (".fill 1 << 28, 8", "the limit of 256 MiB"),
    (".rept 1 << 40; .endr", "the limit of 32 MiB"),
];

#[test]
fn each_mistake_is_named() {
    let wrong = MISTAKES.iter().filter_map(|(source, wanted)| {
        let message = try_code(source).map_or_else(|error| error.to_string(), |_| "no error".into());
        (!message.contains(wanted)).then(|| format!("{source:?}: {message}\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn nesting_has_a_limit() {
    let nested = |depth| try_code(&format!(".byte {}7{}", "(".repeat(depth), ")".repeat(depth)));
    assert_eq!(nested(200), Ok(vec![7]));
    assert!(nested(1_000_000).unwrap_err().message.contains("200 deep"));
}
