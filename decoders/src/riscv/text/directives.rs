//! RISC-V's own directives.

use bitflags::bitflags;

use super::raw;
use crate::Encoding;
use crate::riscv::Riscv64;
use crate::text::{Parser, Problem};

bitflags! {
    /// The extensions whose encodings the assembler may pick unasked.
    #[derive(Clone, Copy, Default)]
    pub struct Compression: u8 {
        const C = 1;
        const ZCB = 2;
    }
}

#[derive(Default)]
pub struct Settings {
    pub(super) compression: Compression,
    pushed: Vec<Compression>,
}

pub fn carry_out(
    name: &str,
    parser: &mut Parser,
    settings: &mut Settings,
    code: &mut Vec<u8>,
) -> Option<Result<(), Problem>> {
    Some(match name {
        ".option" => option(parser, settings),
        ".attribute" => attribute(parser, settings),
        ".variant_cc" => parser.skip_rest(),
        ".insn" => raw::parse(parser).map(|(word, length)| Riscv64::emit(word, length, code)),
        // This names the halfword of zeros, which is no instruction.
        "c.unimp" => {
            Riscv64::emit(0, 2, code);
            Ok(())
        }
        _ => return None,
    })
}

fn option(parser: &mut Parser, settings: &mut Settings) -> Result<(), Problem> {
    const OPTIONS: &[&str] =
        &["rvc", "norvc", "push", "pop", "arch", "pic", "nopic", "relax", "norelax", "csr", "no", "exact", "noexact"];
    let at = parser.position();
    match OPTIONS[parser.one_of("rvc, norvc, push, pop, arch, pic, nopic, relax or norelax", OPTIONS)?] {
        "rvc" => settings.compression.insert(Compression::C),
        "norvc" | "exact" => settings.compression.remove(Compression::C),
        "push" => settings.pushed.push(settings.compression),
        "pop" => settings.compression = settings.pushed.pop().ok_or_else(|| Problem::new(at, "nothing was pushed"))?,
        "arch" => {
            while parser.eat(b',') {
                let change = (*b"+-").into_iter().find(|&sign| parser.eat(sign));
                let (at, name) = (parser.position(), parser.name()?.to_ascii_lowercase());
                match change {
                    Some(b'+') => settings.compression.insert(extension(&name)),
                    Some(_) if name == "zcb" => settings.compression.remove(Compression::ZCB),
                    Some(_) => settings.compression.remove(extension(&name)),
                    None => settings.compression = architecture(&name, at)?,
                }
            }
        }
        // `csr-check` and `no-csr-check`.
        "csr" | "no" => parser.skip_rest()?,
        _ => {}
    }
    Ok(())
}

fn attribute(parser: &mut Parser, settings: &mut Settings) -> Result<(), Problem> {
    if parser.one_of("a tag", &["arch", "5", "Tag_RISCV_arch"]).is_err() {
        return parser.skip_rest();
    }
    parser.expect(b',')?;
    let at = parser.position();
    settings.compression = architecture(&parser.name()?.to_ascii_lowercase(), at)?;
    Ok(())
}

/// Reads `rv64gc` or `rv64i2p1_c2p0_zcb1p0`.
fn architecture(name: &str, at: usize) -> Result<Compression, Problem> {
    let parts = name.strip_prefix("rv64").ok_or_else(|| Problem::new(at, "the architecture must start with `rv64`"))?;
    let each = parts.split('_').map(|part| {
        let (letters, long_name) = part.split_at(part.find(['z', 's', 'x']).unwrap_or(part.len()));
        extension(long_name) | if letters.contains('c') { Compression::C } else { Compression::empty() }
    });
    Ok(each.collect())
}

fn extension(name: &str) -> Compression {
    match name.split(char::is_numeric).next() {
        Some("c" | "zca") => Compression::C,
        Some("zcb") => Compression::all(),
        _ => Compression::empty(),
    }
}
