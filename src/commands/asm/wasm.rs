//! `asm` and `disasm` on WebAssembly, where code is a whole module or some instructions.

use std::io::{BufWriter, Write};

use anyhow::{Result, bail, ensure};
use decoders::AsmError;
use decoders::wasm::{Instruction, Malformed, Module, text};
use serde_json::json;

use super::common::Common;

impl Common {
    pub fn check_for_wasm(&self) -> Result<()> {
        ensure!(self.syntax.is_none(), "wasm32 has only one syntax");
        ensure!(self.base == 0, "WebAssembly has no addresses, so --base does not apply");
        Ok(())
    }
}

pub fn assemble(source: &str) -> Result<Vec<u8>, AsmError> {
    let source = text::source(source.as_bytes())?;
    if text::is_module(source) { text::assemble_module(source) } else { text::assemble_code(source) }
}

pub fn disassemble_one(mut bytes: &[u8]) -> Result<String, String> {
    let given = bytes.len();
    match Instruction::decode(&mut bytes) {
        Ok(instruction) if bytes.is_empty() => Ok(instruction.to_string()),
        Ok(_) => Err(format!("the instruction is {} bytes long, not {given}", given - bytes.len())),
        Err(Malformed::Cut) if given == 0 => Err("the line has no bytes".into()),
        Err(cause) => Err(cause.to_string()),
    }
}

pub fn list_module(module: &Module, as_json: bool) -> Result<()> {
    let mut out = BufWriter::new(std::io::stdout().lock());
    if as_json {
        return list_code(module.functions.iter().map(|function| (function.offset, &*function.code)), true);
    }
    writeln!(out, "{module}")?;
    Ok(out.flush()?)
}

/// Pieces of code, each with its offset.
pub fn list_code<'a>(pieces: impl IntoIterator<Item = (usize, &'a [u8])>, as_json: bool) -> Result<()> {
    let (mut out, mut entries) = (BufWriter::new(std::io::stdout().lock()), Vec::new());
    for (start, code) in pieces {
        for (bytes, line) in text::lines(code) {
            let offset = start + bytes.start;
            match line {
                Err(cause) => bail!("at offset {offset:#x}: {cause}"),
                Ok(line) if as_json => entries.push(json!({"address": format!("{offset:#x}"), "bytes": hex::encode(&code[bytes]), "text": line.trim(), "valid": true})),
                Ok(line) => writeln!(out, "{line}")?,
            }
        }
    }
    if as_json {
        writeln!(out, "{}", json!({"isa": "wasm32", "instructions": entries}))?;
    }
    Ok(out.flush()?)
}
