//! What a mistake in a case file is called, and on which line.

use isadiff_corpus::case::MAX_FILE_BYTES;

use crate::try_read;

#[rustfmt::skip]
const WHOLE_FILES: &[(&str, usize, &str)] = &[
    ("", 1, "the file is empty"),
    ("\u{feff}\n# nothing\n", 1, "the file is empty"),
    ("asm = 'nop'", 1, "`isa` is missing"),
    ("asm = 'nop'\nias = 'riscv64'", 2, "unknown key `ias`; the nearest is `isa`"),
    ("asm = 'nop'\nisa = 'z80'", 2, "unknown ISA"),
    ("isa = riscv64", 1, "invalid TOML"),
    ("isa = 64", 1, "`isa` must be a string"),
    ("isa = 'rv64'", 1, "a case needs `asm` or `code`"),
    ("isa = 'rv64'\nasm = '# nop'", 2, "there is no instruction"),
    ("isa = 'rv64'\nnew = 1\nformat = 2", 3, "format 2 is unknown; this isadiff reads format 1"),
    ("isa = 'rv64'\nasm = '''\nnop\n", 3, "invalid TOML"),
    ("isa = 'rv64'\nasm = 'addi a0, a0, 2048'", 2, "it must be from -2048 to 2047"),
    ("isa = 'rv64'\nasm = \"nop\\naddi a0, a0, 2048\"\n\n", 2, "cannot be `2048`"),
    ("isa = 'rv64'\nasm = '''\nnop\n\naddi a0, a0, 2048\nnop\n'''", 5, "cannot be `2048`"),
    ("isa = 'rv64'\r\nasm = \"\"\"\r\nnop\r\naddi a0, a0, 2048\r\nnop\r\n\"\"\"", 4, "cannot be `2048`"),
    ("isa = 'rv64'\nasm = \"\"\"nop\naddi a0, a0, 2048\nnop\"\"\"", 3, "cannot be `2048`"),
    ("isa = 'rv64'\nasm = \"\"\"\\\n  nop\n  addi a0, a0, 2048\n  nop\n\"\"\"", 4, "cannot be `2048`"),
    ("isa = 'rv64'\nasm = \"\"\"\nnop\\nnop\naddi a0, a0, 2048\nnop\n\"\"\"", 4, "cannot be `2048`"),
    ("isa = 'rv64'\ncode = '13 0'", 2, "two hex digits each"),
    ("isa = 'rv64'\ncode = '0x13'", 2, "two hex digits each"),
];

/// These follow two good lines.
#[rustfmt::skip]
const ENDINGS: &[(&str, usize, &str)] = &[
    ("titel = 'x'", 3, "unknown key `titel`; the nearest is `title`"),
    ("[expcet]", 3, "unknown key `expcet`; the nearest is `expect`"),
    ("[expect]\ntarp = 'illegal'", 4, "unknown key `tarp`; the nearest is `trap`"),
    ("\n[expect.reg]\na0 = 1", 4, "unknown key `reg`; the nearest is `regs`"),
    ("[expect.regs]\na0 = { value = 1, maks = 1 }", 4, "unknown key `maks`; the nearest is `mask`"),
    ("[fault]\nmnemonic = 'add'", 4, "unknown key `mnemonic`; the nearest is `mnemonics`"),
    ("ASM = 'nop'", 3, "`asm` is given twice"),
    ("asm = 'nop'", 3, "duplicate key"),
    ("syntax = 'intel'", 3, "the nearest is `gnu`"),
    ("code = '13051000'", 3, "`asm` and `code` differ at byte 1: `asm` has `nop` (13000000) and `code` has `li a0, 1`"),
    ("code = '13000000 0100'", 3, "`asm` has nothing and `code` has `c.nop`"),
    ("expected_failure = ' '", 3, "`expected_failure` needs a reason"),
    ("expected_failure = true", 3, "must be a string"),
    ("base = 1", 3, "`base` must be a multiple of 2"),
    ("base = -4", 3, "the last page of the address space"),
    ("regs = 1", 3, "`regs` must be a table"),
    ("[regs]\na0 = 1\nfflag = 1", 5, "unknown register `fflag`; the nearest is `fflags`"),
    ("[expect.regs]\nx32 = 1", 4, "unknown register `x32`"),
    ("[regs]\ntitle = 'x'", 4, "in TOML a key belongs to the [table] above it"),
    ("[regs]\npc = 0", 4, "move that with `base`"),
    ("[regs]\na0 = 1\nX10 = 2", 5, "`a0` has already been given another value"),
    ("[regs]\nfcsr = 1\nfflags = 2", 5, "`fflags` has already been given another value"),
    ("[regs]\nzero = 1", 4, "`zero` holds 0x0 at most"),
    ("[regs]\nzero = -1", 4, "`zero` holds 0x0 at most"),
    ("[regs]\nfrm = 8", 4, "`frm` holds 0x7 at most"),
    ("[regs]\nfrm = -5", 4, "`frm` holds 0x7 at most"),
    ("[regs]\nfrm = '0xffffffffffffffff'", 4, "`frm` holds 0x7 at most"),
    ("[regs]\nfa0 = 1.5", 4, "for a float, its bits"),
    ("[regs]\na0 = '12ab'", 4, "`12ab` is not a decimal or 0x number"),
    ("[regs]\na0 = 0x1_0000_0000_0000_0000", 4, "does not fit in 64 bits"),
    ("[regs]\na0 = -9223372036854775809", 4, "does not fit in 64 bits"),
    ("[regs]\na0 = '-99999999999999999999999999999999999999999999'", 4, "does not fit in 64 bits"),
    ("[regs]\n\"\\u001b[2J\" = 1", 4, "`\\u{1b}[2J`"),
    ("[mem]\na0 = '00'", 4, "`a0` is not an address"),
    ("[mem]\n0x10000000000000000 = '00'", 4, "is not an address"),
    ("[mem]\n0x200000 = 1", 4, "must be a string"),
    ("[expect.mem]\n0x200000 = ''", 4, "there are no bytes for 0x200000"),
    ("[mem]\n0x200001 = '00'\n0x200000 = '0000'", 5, "the bytes at 0x200000 overlap those at 0x200001"),
    ("[mem]\n0x100003 = '00'", 4, "overlap those at 0x100000"),
    ("[text]\n4096 = '0100'\n[mem]\n0x1001 = '00'", 6, "overlap those at 0x1000"),
    ("[expect]\ntrap = [\n'memory',\n'ilegal']", 6, "unknown trap `ilegal`; the nearest is `illegal`"),
    ("[expect]\ntrap = []", 4, "the list of traps is empty"),
    ("[expect.regs]\na0 = { mask = 1 }", 4, "`value` is missing"),
    ("[expect.regs]\na0 = { value = 1, mask = 0 }", 4, "would check nothing"),
    ("[fault]\noracles = ['qmeu']", 4, "unknown oracle `qmeu`; the nearest is `qemu`"),
    ("[fault]\nmnemonics = ['fclas.s']", 4, "the nearest is `fclass.s`"),
    ("[fault]\nwhen = ['nan-inptu']", 4, "the nearest is `nan-input`"),
    ("[fault]\ndiffers = ['destinaton']", 4, "the nearest is `destination`"),
    ("[fault]\ndiffers = ['flags']", 4, "the nearest is `fflags`"),
    ("[fault]\noracles = 'qemu'\nwhen = 'trap'\ndiffers = 'pc'", 3, "a fault needs a `reason`"),
    ("[fault]\noracles = 'qemu'\ndiffers = 'pc'\nreason = 'x'", 3, "`mnemonics` or `when`"),
];

const START: &str = "isa = 'riscv64'\nasm = 'nop'\n";

fn mismatch(file: &[u8], line: usize, wanted: &str) -> Option<String> {
    let Err(error) = try_read(file) else { return Some("no error".into()) };
    (error.line != line || !error.message.contains(wanted) || error.message.len() > 300).then(|| error.to_string())
}

#[test]
fn each_mistake_is_named_with_its_line() {
    let files = [("", WHOLE_FILES), (START, ENDINGS)].into_iter().flat_map(|(start, table)| {
        table.iter().map(move |&(text, line, wanted)| (format!("{start}{text}"), line, wanted))
    });
    let wrong: String = files
        .filter_map(|(file, line, wanted)| Some(format!("{file:?}: {}\n", mismatch(file.as_bytes(), line, wanted)?)))
        .collect();
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn other_encodings_are_named() {
    let utf16: Vec<_> = format!("\u{feff}{START}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(mismatch(&utf16, 1, "save the file as UTF-8"), None);
    assert_eq!(mismatch(&[START.as_bytes(), b"title = '\xe9'"].concat(), 3, "save the file as UTF-8"), None);
}

#[test]
fn what_is_past_a_limit_gets_a_short_message() {
    let many = |piece: &str| piece.repeat(100_000);
    let pages: String = (0..20_000).map(|page| format!("{:#x} = '00'\n", (1_u64 << 32) + (page << 12))).collect();
    let endings = [
        (format!("title = {}{}", many("["), many("]")), 3, "invalid TOML"),
        (format!("title = {}1{}", many("{a = "), many("}")), 3, "invalid TOML"),
        (format!("{}a = 1", many("a.")), 3, "invalid TOML"),
        (format!("[{}a]", many("a.")), 3, "invalid TOML"),
        (format!("{} = 1", many("k")), 3, "unknown key"),
        (format!("base = {}", many("9")), 3, "does not fit in 64 bits"),
        (format!("base = '{}'", many("z")), 3, "is not a decimal or 0x number"),
        (format!("[mem]\n{} = '00'", many("9")), 4, "is not an address"),
        (format!("[mem]\n{pages}"), 3 + 16_384, "a case may touch 16384 pages at most"),
        (" ".repeat(MAX_FILE_BYTES), 1, "64 MiB at most"),
    ];
    for (ending, line, wanted) in endings {
        assert_eq!(mismatch(format!("{START}{ending}").as_bytes(), line, wanted), None, "{}", &ending[..20]);
    }
}
