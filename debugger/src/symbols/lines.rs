//! Source lines and inlined functions, from DWARF. Addresses are the file's own.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use addr2line::{Context, Location};
use gimli::{Dwarf, FileEntry, LineRow, Reader as _, SectionId, Unit, UnitRef};

use super::{Reader, Scope, Section, Source, readable};

pub struct Lines {
    dwarf: Arc<Dwarf<Reader>>,
    context: Context<Reader>,
}

impl Lines {
    pub(super) fn read(sections: &dyn Fn(SectionId) -> Section) -> Option<Self> {
        let Ok(dwarf) = Dwarf::load(|id| {
            // These are large, and only say where variables are.
            let is_idle = matches!(id, SectionId::DebugLoc | SectionId::DebugLocLists);
            Ok::<_, Infallible>(sections(if is_idle { SectionId::DebugCuIndex } else { id }).data)
        });
        let dwarf = Arc::new(dwarf);
        Some(Self { context: Context::from_arc_dwarf(dwarf.clone()).ok()?, dwarf })
    }

    pub fn source(&self, address: u64) -> Option<Source> {
        source(self.context.find_location(address).ok()??)
    }

    pub fn scopes(&self, address: u64) -> Vec<Scope> {
        let scope = |frame: addr2line::Frame<Reader>| Scope {
            function: frame.function.and_then(|name| Some(readable(&name.raw_name().ok()?))),
            source: frame.location.and_then(source),
        };
        self.frames(address).map(scope).collect()
    }

    pub fn after_prologue(&self, function: Range<u64>) -> Option<u64> {
        let unit = self.context.find_dwarf_and_unit(function.start).skip_all_loads()?;
        let rows: Vec<_> = rows(&unit).filter(|row| function.contains(&row.address())).collect();
        // GCC marks no end, and starts a second statement there. Go marks none where there is no prologue.
        let mut tree = unit.entries_tree(None).ok()?;
        let language = tree.root().ok()?.entry().attr_value(gimli::DW_AT_language);
        let is_go = language == Some(gimli::AttributeValue::Language(gimli::DW_LANG_Go));
        let second = || rows.iter().filter(|row| row.is_stmt() && !is_go).nth(1);
        rows.iter().find(|row| row.prologue_end()).or_else(second).map(LineRow::address)
    }

    pub fn starts(&self, name: &str, line: u32) -> Vec<u64> {
        let mut found = Vec::new();
        for unit in self.units() {
            let (unit, Some(program)) = (unit.unit_ref(&self.dwarf), &unit.line_program) else { continue };
            let header = program.header();
            let is_meant = |&index: &u64| header.file(index).is_some_and(|file| path(unit, file).ends_with(name));
            let files: Vec<_> = (0..=header.file_names().len() as u64).filter(is_meant).collect();
            if !files.is_empty() {
                let rows = rows(&unit).filter(|row| row.is_stmt() && files.contains(&row.file_index()));
                found.extend(rows.filter_map(|row| Some((row.line()?.get(), row.address()))));
            }
        }
        let first = found.iter().map(|&(line, _)| line).filter(|&found| found >= line.into()).min();
        let mut copies = BTreeMap::new();
        for (_, address) in found.into_iter().filter(|&(line, _)| Some(line) == first) {
            // An inlined copy is told from the others by the lines that call it.
            let frames = self.frames(address).map(|frame| (frame.dw_die_offset, frame.location.and_then(|it| it.line)));
            let copy: Vec<_> =
                frames.enumerate().map(|(depth, (die, line))| (die, line.filter(|_| depth > 0))).collect();
            copies.entry(copy).and_modify(|least: &mut u64| *least = address.min(*least)).or_insert(address);
        }
        copies.into_values().collect()
    }

    pub fn file_names(&self) -> Vec<String> {
        let names = |unit: Unit<Reader>| {
            let files = unit.line_program.iter().flat_map(|program| program.header().file_names());
            let name = |file| Some(path(unit.unit_ref(&self.dwarf), file).file_name()?.to_string_lossy().into_owned());
            files.filter_map(name).collect::<Vec<_>>()
        };
        self.units().flat_map(names).collect()
    }

    fn frames(&self, address: u64) -> impl Iterator<Item = addr2line::Frame<'_, Reader>> {
        let mut frames = self.context.find_frames(address).skip_all_loads().ok();
        std::iter::from_fn(move || frames.as_mut()?.next().ok()?)
    }

    fn units(&self) -> impl Iterator<Item = Unit<Reader>> {
        let mut headers = self.dwarf.units();
        std::iter::from_fn(move || headers.next().ok()?).filter_map(|header| self.dwarf.unit(header).ok())
    }
}

fn source(location: Location) -> Option<Source> {
    Some(Source { file: location.file?.into(), line: location.line? })
}

fn rows(unit: &Unit<Reader>) -> impl Iterator<Item = LineRow> + use<> {
    let mut rows = unit.line_program.clone().map(|program| program.rows());
    std::iter::from_fn(move || Some(*rows.as_mut()?.next_row().ok()??.1)).filter(|row| !row.end_sequence())
}

fn path(unit: UnitRef<Reader>, file: &FileEntry<Reader>) -> PathBuf {
    let folder = unit.line_program.as_ref().and_then(|program| file.directory(program.header()));
    let parts = folder.into_iter().chain([file.path_name()]).filter_map(|part| unit.attr_string(part).ok());
    let join = |path: PathBuf, part: Reader| path.join(Path::new(&*part.to_string_lossy().unwrap_or_default()));
    unit.comp_dir.clone().into_iter().chain(parts).fold(PathBuf::new(), join)
}
