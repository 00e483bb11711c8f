//! `isadiff disasm`.

mod elf;
mod listing;
mod recent;

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, ensure};
use decoders::text::{parse_hex, styled_listing};
use decoders::wasm::{MAGIC, Valid, Wasm32};
use decoders::{Style, Syntax, Undecoded};

use self::listing::Code;
use super::asm::common::{self, Common, answer_lines, finish};
use super::asm::wasm;
use crate::files::File;
use crate::registry::{Isa, with_machine};

#[derive(clap::Args)]
#[command(after_help = "Example: isadiff disasm --isa riscv64 1305a002 8280")]
pub struct Args {
    /// An ELF file, a WebAssembly module, a case, a file of hex, or bytes in hex and in memory order; without any, standard input
    #[arg(value_name = "FILE|HEX")]
    input: Vec<OsString>,
    /// The instruction set; an ELF file or a case names its own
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

impl Args {
    fn named_isa(&self) -> anyhow::Result<Isa> {
        self.isa.context("--isa is needed, except for an ELF file or a case")
    }

    fn style<I: Syntax>(&self) -> anyhow::Result<Style> {
        self.common.syntax::<I>().map(|syntax| Style { aliases: !self.no_aliases, syntax })
    }

    fn list(&self, isa: Isa, code: &[Code]) -> anyhow::Result<()> {
        with_machine!(isa, I => {
            let write = if self.common.json { listing::write_json::<I> } else { listing::write_text::<I> };
            Ok(write(code, self.style::<I>()?)?)
        }, else unreachable!("`list_wasm` takes it"))
    }

    /// A module, or else instructions.
    fn list_wasm(&self, bytes: &[u8]) -> anyhow::Result<()> {
        self.common.check_for_wasm()?;
        ensure!(self.isa.is_none_or(|named| named == Isa::Wasm32), "this is WebAssembly");
        match bytes.starts_with(MAGIC) {
            true => wasm::list_module(&*Valid::read(bytes.to_vec())?, self.common.json),
            false => wasm::list_code([(0, bytes)], self.common.json),
        }
    }

    /// Lists a file that has its own ISA and addresses.
    fn list_placed(&self, file: &File, isa: Isa, code: &[Code]) -> anyhow::Result<()> {
        ensure!(self.isa.is_none_or(|named| named == isa), "{} is for {}", file.name, isa.name());
        ensure!(self.common.base == 0, "{} has its own addresses, so --base does not apply", file.name);
        self.list(isa, code)
    }
}

fn disassemble(args: &Args) -> anyhow::Result<()> {
    if args.common.lines {
        return with_machine!(args.named_isa()?, I => {
            let style = args.style::<I>()?;
            answer_lines(|line, reply| answer::<I>(&hex_line(line)?, style, reply))
        }, else answer_lines(|line, reply| wasm::disassemble_one(&hex_line(line)?).map(|text| *reply = text)));
    }
    if let Some(path) = &args.raw {
        return match (args.named_isa()?, common::read(path)?.bytes) {
            (Isa::Wasm32, bytes) => args.list_wasm(&bytes),
            (isa, bytes) => args.list(isa, &[Code::bare(args.common.base, &bytes)]),
        };
    }
    let file = common::input(&args.input)?;
    if file.is_module() {
        args.common.check_for_wasm()?;
        return wasm::list_module(&*file.into_module()?, args.common.json);
    }
    if elf::is_elf(&file.bytes) {
        let (isa, code) = elf::read(&file.bytes).context(file.name.clone())?;
        args.list_placed(&file, isa, &code)
    } else if file.is("toml") {
        let document = file.document()?;
        let isa = file.isa(&document)?;
        let setup = with_machine!(isa, I => file.case::<I>(&document)?.setup, else {
            return match file.case::<Wasm32>(&document)?.setup {
                corpus::wasm::Setup::Calls(calls) => args.list_wasm(&calls.binary),
                corpus::wasm::Setup::Encoding(bytes) => args.list_wasm(&bytes),
            };
        });
        let code: Vec<_> = setup.all_code().map(|(address, bytes)| Code::bare(address, bytes)).collect();
        args.list_placed(&file, isa, &code)
    } else {
        list_hex(args, &file)
    }
}

/// Unless addresses are asked for, this prints source that gives the same bytes.
fn list_hex(args: &Args, file: &File) -> anyhow::Result<()> {
    ensure!(!file.bytes.contains(&0), "{} is neither an ELF file nor hex in UTF-8; --raw lists raw code", file.name);
    let (isa, bytes) = (args.named_isa()?, common::parse(file, parse_hex)?);
    ensure!(!bytes.is_empty(), "{} has no bytes", file.name);
    if (args.common.json || args.common.base != 0) && isa != Isa::Wasm32 {
        return args.list(isa, &[Code::bare(args.common.base, &bytes)]);
    }
    let source =
        with_machine!(isa, I => styled_listing::<I>(&bytes, args.style::<I>()?), else return args.list_wasm(&bytes));
    Ok(std::io::stdout().write_all(source.as_bytes())?)
}

fn hex_line(line: &str) -> Result<Vec<u8>, String> {
    parse_hex(line).map_err(|error| format!("column {}: {}", error.column, error.message))
}

fn answer<I: Syntax>(bytes: &[u8], style: Style, reply: &mut String) -> Result<(), String> {
    match I::decode(bytes) {
        Ok(insn) if insn.length() == bytes.len() => I::print(&insn, style, reply),
        Ok(insn) => return Err(format!("the instruction is {} bytes long, not {}", insn.length(), bytes.len())),
        Err(Undecoded::Invalid { .. }) => return Err("invalid instruction".into()),
        Err(Undecoded::Cut) if bytes.is_empty() => return Err("the line has no bytes".into()),
        Err(Undecoded::Cut) => return Err("the bytes end inside an instruction".into()),
    }
    Ok(())
}
