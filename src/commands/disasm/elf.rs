//! The code and the symbols of an ELF file.

use anyhow::{Context, ensure};
use decoders::text::printable;
use emu::linux::Kind;
use object::read::elf::FileHeader;
use object::{File, Object, ObjectSection, ObjectSegment, ObjectSymbol, SectionKind, SymbolKind};

use super::listing::Code;
use crate::registry::{Isa, with_machine};

pub fn is_elf(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x7fELF")
}

/// The file's ISA and its executable sections, or its executable segments if it has no sections.
pub fn read(bytes: &[u8]) -> anyhow::Result<(Isa, Vec<Code<'_>>)> {
    const DAMAGED: &str = "this ELF file is cut or damaged";
    let file = File::parse(bytes).context(DAMAGED)?;
    let File::Elf64(elf) = &file else {
        anyhow::bail!("this is a 32-bit ELF file, and no ISA of this build has those")
    };
    let kind = Kind { machine: elf.elf_header().e_machine(elf.endian()).0, big_endian: !file.is_little_endian() };
    let isa = Isa::ALL.iter().find(|&&isa| with_machine!(isa, I => Kind::of::<I>() == kind, else false));
    let isa = *isa.with_context(|| format!("this build has no ISA for {:?} ({kind})", file.architecture()))?;

    let mut symbols: Vec<_> = (file.symbols().chain(file.dynamic_symbols()))
        .filter(|symbol| matches!(symbol.kind(), SymbolKind::Text | SymbolKind::Label | SymbolKind::Unknown))
        .filter_map(|symbol| {
            Some((symbol.section_index()?.0, symbol.address(), symbol.is_local(), symbol.name().ok()?))
        })
        // These mark where code starts, or are the assembler's own.
        .filter(|(.., name)| !name.is_empty() && !name.starts_with('$') && !name.starts_with(".L"))
        .collect();
    symbols.sort_unstable();
    symbols.dedup_by_key(|&mut (section, address, ..)| (section, address));

    let mut code = Vec::new();
    for section in file.sections().filter(|section| section.kind() == SectionKind::Text && section.size() > 0) {
        let own = symbols[symbols.partition_point(|symbol| symbol.0 < section.index().0)..].iter();
        let own = own.take_while(|symbol| symbol.0 == section.index().0);
        code.push(Code {
            section: Some(printable(section.name().context(DAMAGED)?)),
            address: section.address(),
            bytes: section.data().context(DAMAGED)?,
            symbols: own.map(|&(_, address, _, name)| (address, printable(name))).collect(),
        });
    }
    if code.is_empty() {
        for segment in file.segments().filter(|segment| segment.permissions().executable()) {
            code.push(Code::bare(segment.address(), segment.data().context(DAMAGED)?));
        }
    }
    ensure!(!code.is_empty(), "this ELF file has no code");
    Ok((isa, code))
}
