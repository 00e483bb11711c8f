//! The names and sections of a WebAssembly module.

use std::collections::BTreeMap;
use std::sync::Arc;

use decoders::text::printable;
use gimli::{RunTimeEndian, SectionId};
use wasmparser::{ExternalKind, KnownCustom, Name, NameMap, Parser, Payload, TypeRef};

use super::{File, Section, Symbol};

/// By index, and safe to print.
#[derive(Default)]
pub struct VariableNames {
    /// By their function's index first.
    pub locals: BTreeMap<(u32, u32), String>,
    pub globals: BTreeMap<u32, String>,
}

pub fn read(name: &str, binary: Arc<[u8]>) -> (File, VariableNames) {
    let (mut variables, mut names, mut custom) = (VariableNames::default(), BTreeMap::new(), Vec::new());
    let (mut imported, mut bodies, mut bias) = (0, Vec::new(), 0);
    for payload in Parser::new(0).parse_all(&binary).map_while(Result::ok) {
        match payload {
            Payload::ImportSection(section) => {
                let imports = section.into_imports().map_while(Result::ok);
                imported = imports.filter(|import| matches!(import.ty, TypeRef::Func(_))).count() as u32;
            }
            Payload::ExportSection(section) => {
                let exports = section.into_iter().map_while(Result::ok).filter(|it| it.kind == ExternalKind::Func);
                names.extend(exports.map(|export| (export.index, export.name)));
            }
            // DWARF counts from here.
            Payload::CodeSectionStart { unchecked_range, .. } => bias = unchecked_range.start,
            Payload::CodeSectionEntry(body) => {
                let code = body.get_binary_reader_for_operators();
                bodies.extend(code.map(|code| (code.original_position(), code.bytes_remaining() as u64)));
            }
            Payload::CustomSection(section) if let KnownCustom::Name(parts) = section.as_known() => {
                for part in parts.map_while(Result::ok) {
                    match part {
                        Name::Function(map) => names.extend(entries(map)),
                        Name::Global(map) => {
                            variables.globals = entries(map).map(|(at, it)| (at, printable(it).into())).collect()
                        }
                        Name::Local(maps) => maps.map_while(Result::ok).for_each(|function| {
                            let local = |(index, name)| ((function.index, index), printable(name).into());
                            variables.locals.extend(entries(function.names).map(local));
                        }),
                        _ => {}
                    }
                }
            }
            Payload::CustomSection(section) => {
                custom.push((section.name().to_owned(), section.data_offset() as usize, section.data().len()));
            }
            _ => {}
        }
    }
    let symbols = (imported..).zip(bodies).map(|(index, (address, size))| match names.get(&index) {
        Some(name) => Symbol::new(name, address, size, true),
        None => Symbol::new(&format!("func{index}"), address, size, true),
    });
    let (symbols, span) = (symbols.collect(), 0..binary.len() as u64);
    let sections = move |id: SectionId| {
        let found = custom.iter().find(|(name, ..)| name == id.name());
        Section::new(0, found.map_or(&[], |&(_, start, size)| &binary[start..][..size]), RunTimeEndian::Little)
    };
    (File::new(name, span, bias, symbols, Box::new(sections)), variables)
}

fn entries(map: NameMap<'_>) -> impl Iterator<Item = (u32, &str)> {
    map.map_while(Result::ok).map(|naming| (naming.index, naming.name))
}
