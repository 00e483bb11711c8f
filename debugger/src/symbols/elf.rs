//! The symbols and sections of an ELF file.

use emu::linux::Image;
use gimli::{RunTimeEndian, SectionId};
use object::read::elf::ElfFile64;
use object::{Endianness, Object, ObjectSection, ObjectSegment, ObjectSymbol, SectionKind, SymbolKind};

use super::{File, Section, Symbol, readable};
use crate::Debuggable;

/// A small file could otherwise ask for any amount of memory.
const MAX_SECTION_BYTES: u64 = 1 << 30;

type Elf<'a> = ElfFile64<'a, Endianness>;

pub fn read<I: Debuggable>(image: &Image) -> File {
    let (elf, bias, bytes) = (Elf::parse(&*image.file).ok(), image.bias, image.file.clone());
    let segments = || elf.iter().flat_map(|elf| elf.segments());
    let start = segments().map(|segment| segment.address()).min().unwrap_or(0);
    let end = segments().map(|segment| segment.address().saturating_add(segment.size())).max().unwrap_or(0);
    let symbols = elf.iter().flat_map(|elf| symbols::<I>(elf, bias)).collect();
    let endian = if I::BIG_ENDIAN { RunTimeEndian::Big } else { RunTimeEndian::Little };
    let sections = move |id| section(&bytes, id, endian).unwrap_or_else(|| Section::new(0, &[], endian));
    let imports = elf.iter().flat_map(|elf| elf.dynamic_symbols()).filter(|symbol| symbol.is_undefined());
    let imports = imports.filter_map(|symbol| symbol.name().ok().map(readable)).collect();
    let span = start.wrapping_add(bias)..end.wrapping_add(bias);
    File { imports, ..File::new(&image.name, span, bias, symbols, Box::new(sections)) }
}

fn symbols<I: Debuggable>(elf: &Elf, bias: u64) -> impl Iterator<Item = Symbol> {
    elf.symbols().chain(elf.dynamic_symbols()).filter_map(move |symbol| {
        // Those left out mark where code starts, or are the assembler's own.
        let name =
            symbol.name().ok().filter(|name| !(name.is_empty() || name.starts_with('$') || name.starts_with(".L")))?;
        let section = elf.section_by_index(symbol.section_index()?).ok()?;
        let (address, is_code) = match symbol.kind() {
            // In PowerPC's first ABI, it names a descriptor that starts with the code's address.
            SymbolKind::Text if section.name() == Ok(".opd") => {
                (I::from_memory_order(section.data_range(symbol.address(), 8).ok()??), true)
            }
            SymbolKind::Text | SymbolKind::Data | SymbolKind::Label | SymbolKind::Unknown => {
                (symbol.address(), section.kind() == SectionKind::Text)
            }
            _ => return None,
        };
        let address = address.wrapping_add(bias);
        let entry = address.wrapping_add(I::local_entry(symbol.elf_symbol().st_other));
        Some(Symbol { entry, ..Symbol::new(name, address, symbol.size(), is_code) })
    })
}

fn section(file: &[u8], id: SectionId, endian: RunTimeEndian) -> Option<Section> {
    let elf = Elf::parse(file).ok()?;
    let section = elf.section_by_name(id.name())?;
    let data = section.compressed_data().ok().filter(|data| data.uncompressed_size <= MAX_SECTION_BYTES)?;
    Some(Section::new(section.address(), &data.decompress().ok()?, endian))
}
