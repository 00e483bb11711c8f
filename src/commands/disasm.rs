//! `isadiff disasm`.

mod elf;
mod listing;

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, ensure};
use decoders::text::{parse_hex, styled_listing};
use decoders::{Style, Syntax, Undecoded};

use self::listing::Code;
use super::asm::common::{Common, Input, answer_lines, finish};
use crate::registry::{Isa, with_isa};

#[derive(clap::Args)]
#[command(after_help = "Example: isadiff disasm --isa riscv64 1305a002 8280")]
pub struct Args {
    /// An ELF file, a file of hex, or bytes in hex and in memory order; without any, standard input
    #[arg(value_name = "FILE|HEX")]
    input: Vec<OsString>,
    /// The instruction set; an ELF file names its own
    #[arg(long)]
    isa: Option<Isa>,
    /// List a file of raw code (`-` for standard input)
    #[arg(long, value_name = "FILE", conflicts_with_all = ["input", "lines"])]
    raw: Option<PathBuf>,
    /// Print `addi a0, a1, 0`, not `mv a0, a1`
    #[arg(long)]
    no_aliases: bool,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    finish(disassemble(&args))
}

fn disassemble(args: &Args) -> anyhow::Result<()> {
    let named_isa = || args.isa.context("--isa is needed, except for an ELF file");
    let style = Style { aliases: !args.no_aliases };
    if args.common.lines {
        return with_isa!(named_isa()?, I => {
            args.common.check_syntax::<I>()?;
            answer_lines(|line, reply| answer::<I>(line, style, reply))
        });
    }
    let input = args.raw.as_deref().map_or_else(|| Input::from_arguments(&args.input), Input::from_file)?;
    let from_hex = args.raw.is_none() && !elf::is_elf(&input.bytes);
    let bytes;
    let (isa, code) = if args.raw.is_some() {
        (named_isa()?, vec![Code::bare(args.common.base, &input.bytes)])
    } else if from_hex {
        ensure!(
            !input.bytes.contains(&0),
            "{} is neither an ELF file nor hex in UTF-8; --raw lists raw code",
            input.name
        );
        bytes = input.parse(parse_hex)?;
        ensure!(!bytes.is_empty(), "{} has no bytes", input.name);
        (named_isa()?, vec![Code::bare(args.common.base, &bytes)])
    } else {
        let (isa, code) = elf::read(&input.bytes).context(input.name.clone())?;
        ensure!(args.isa.is_none_or(|named| named == isa), "{} is for {}", input.name, isa.name());
        ensure!(args.common.base == 0, "{} has its own addresses, so --base does not apply", input.name);
        (isa, code)
    };
    with_isa!(isa, I => {
        args.common.check_syntax::<I>()?;
        Ok(match () {
            () if args.common.json => listing::write_json::<I>(&code, style),
            () if from_hex && args.common.base == 0 => std::io::stdout().write_all(styled_listing::<I>(code[0].bytes, style).as_bytes()),
            () => listing::write_text::<I>(&code, style),
        }?)
    })
}

fn answer<I: Syntax>(line: &str, style: Style, reply: &mut String) -> Result<(), String> {
    let bytes = parse_hex(line).map_err(|error| format!("column {}: {}", error.column, error.message))?;
    match I::decode(&bytes) {
        Ok(insn) if insn.length() == bytes.len() => I::print(&insn, style, reply),
        Ok(insn) => return Err(format!("the instruction is {} bytes long, not {}", insn.length(), bytes.len())),
        Err(Undecoded::Invalid { .. }) => return Err("invalid instruction".into()),
        Err(Undecoded::Cut) if bytes.is_empty() => return Err("the line has no bytes".into()),
        Err(Undecoded::Cut) => return Err("the bytes end inside an instruction".into()),
    }
    Ok(())
}
