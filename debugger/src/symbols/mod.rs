//! The names and source lines of a program's addresses. A file that is damaged or stripped just has fewer.
//!
//! An address in WebAssembly is an offset in the module's binary.

mod elf;
mod lines;
pub(crate) mod unwind;
mod wasm;

use std::cell::OnceCell;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use decoders::text::{did_you_mean, printable, quoted};
use emu::linux::Image;
use gimli::{EndianArcSlice, RunTimeEndian, SectionId};

use crate::Debuggable;
use lines::Lines;
use unwind::Tables;
pub use wasm::VariableNames;

type Reader = EndianArcSlice<RunTimeEndian>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    /// Demangled, and safe to print.
    pub name: String,
    pub address: u64,
    pub size: u64,
    pub is_code: bool,
    /// Where all calls to a function pass, which may be past its address.
    pub entry: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// As the compiler gave it, and so not safe to print. `Display` is.
    pub file: String,
    pub line: u32,
}

/// A function that an address lies in, and where.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scope {
    /// Safe to print.
    pub function: Option<String>,
    pub source: Option<Source>,
}

#[derive(Default)]
pub struct Symbols {
    files: Vec<File>,
}

/// One executable, library or module. All but its symbols is read when it is first needed.
struct File {
    /// Safe to print.
    name: String,
    span: Range<u64>,
    /// What the program's addresses have more than those in DWARF.
    bias: u64,
    /// By address. Of those at one address, the best name comes last.
    symbols: Vec<Symbol>,
    /// What it expects of libraries.
    imports: Vec<String>,
    sections: Box<dyn Fn(SectionId) -> Section>,
    lines: OnceCell<Option<Lines>>,
    tables: OnceCell<Tables>,
}

/// Empty if the file lacks it.
struct Section {
    address: u64,
    data: Reader,
}

impl Section {
    fn new(address: u64, bytes: &[u8], endian: RunTimeEndian) -> Self {
        Self { address, data: Reader::new(Arc::from(bytes), endian) }
    }
}

impl Symbols {
    pub fn of_images<I: Debuggable>(images: &[Image]) -> Self {
        let mut symbols = Self::default();
        symbols.add::<I>(images);
        symbols
    }

    /// Reads those of `images` that it does not have yet.
    pub fn add<I: Debuggable>(&mut self, images: &[Image]) {
        for image in images {
            if !self.files.iter().any(|file| file.bias == image.bias && file.name == printable(&image.name)) {
                self.files.push(elf::read::<I>(image));
            }
        }
    }

    pub fn of_module(name: &str, binary: Arc<[u8]>) -> (Self, VariableNames) {
        let (file, names) = wasm::read(name, binary);
        (Self { files: vec![file] }, names)
    }

    /// The labels of assembly that lies in `span`.
    pub fn of_labels(labels: &[(String, u64)], span: Range<u64>) -> Self {
        let symbols = labels.iter().map(|(name, address)| Symbol::new(name, *address, 0, true)).collect();
        let sections = Box::new(|_| Section::new(0, &[], RunTimeEndian::Little));
        Self { files: vec![File::new("", span, 0, symbols, sections)] }
    }

    /// How many have been read. None is ever dropped.
    pub fn files(&self) -> usize {
        self.files.len()
    }

    /// Whether a library is yet to define `name`, if none has.
    pub fn is_imported(&self, name: &str) -> bool {
        self.files.iter().flat_map(|file| &file.imports).any(|import| import == name)
    }

    /// The end of a message that names the symbol that `name` may be meant for, or nothing.
    pub fn suggestion(&self, name: &str) -> String {
        let is_qualified = |it: &&Symbol| it.name.strip_suffix(name).is_some_and(|rest| rest.ends_with(['.', ':']));
        match self.all().filter(is_qualified).min_by_key(|symbol| symbol.name.len()) {
            Some(symbol) => format!("; did you mean {}?", quoted(&symbol.name)),
            None => did_you_mean(name, self.all().map(|symbol| &*symbol.name)),
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &Symbol> {
        self.files.iter().flat_map(|file| &file.symbols)
    }

    /// Those called `name`, with or without the parameters of C++.
    pub fn named(&self, name: &str) -> impl Iterator<Item = &Symbol> {
        self.all()
            .filter(move |it| it.name.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('(')))
    }

    pub fn at(&self, address: u64) -> Option<&Symbol> {
        let symbols = &self.file_at(address)?.symbols;
        let before = &symbols[..symbols.partition_point(|symbol| symbol.address <= address)];
        before.last().filter(|symbol| address - symbol.address < symbol.size)
    }

    /// The function that `address` lies in, or else all of a case's code.
    pub fn extent(&self, address: u64) -> Option<Range<u64>> {
        let code = self.file_at(address).filter(|file| file.name.is_empty()).map(|file| file.span.clone());
        code.or_else(|| self.at(address).map(|symbol| symbol.address..symbol.address.saturating_add(symbol.size)))
    }

    /// As `main+4`.
    pub fn label(&self, address: u64) -> Option<String> {
        self.at(address).map(|symbol| match address - symbol.address {
            0 => symbol.name.clone(),
            offset => format!("{}+{offset}", symbol.name),
        })
    }

    /// The name of the file that is loaded there.
    pub fn file_name(&self, address: u64) -> Option<&str> {
        self.file_at(address).map(|file| &*file.name).filter(|name| !name.is_empty())
    }

    pub fn source(&self, address: u64) -> Option<Source> {
        let file = self.file_at(address)?;
        file.lines()?.source(address.wrapping_sub(file.bias))
    }

    /// The innermost first. All but the last have been inlined, and there is always a last.
    pub fn scopes(&self, address: u64) -> Vec<Scope> {
        let scopes = |file: &File| Some(file.lines()?.scopes(address.wrapping_sub(file.bias)));
        let mut scopes = self.file_at(address).and_then(scopes).unwrap_or_default();
        let Scope { function, source } = scopes.pop().unwrap_or_default();
        scopes.push(Scope { function: self.at(address).map(|symbol| symbol.name.clone()).or(function), source });
        scopes
    }

    /// Where a function has set up its frame. That is past Go's check of the stack, which may start it over.
    pub fn after_prologue(&self, function: &Symbol) -> u64 {
        let body = |file: &File| {
            let start = function.address.wrapping_sub(file.bias);
            Some(file.lines()?.after_prologue(start..start.saturating_add(function.size))?.wrapping_add(file.bias))
        };
        self.file_at(function.address).and_then(body).unwrap_or(0).max(function.entry)
    }

    /// Where each copy of the first line from `line` on that has code starts. `name` is the end of the file's path.
    pub fn line_starts(&self, name: &str, line: u32) -> Vec<u64> {
        let starts = self.files.iter().filter_map(|file| Some((file.bias, file.lines()?.starts(name, line))));
        let starts = starts.flat_map(|(bias, starts)| starts.into_iter().map(move |start| start.wrapping_add(bias)));
        let in_body =
            |start| self.at(start).filter(|it| it.address == start).map_or(start, |it| self.after_prologue(it));
        starts.map(in_body).collect()
    }

    /// The source files, without their folders.
    pub fn source_names(&self) -> Vec<String> {
        self.files.iter().filter_map(File::lines).flat_map(Lines::file_names).collect()
    }

    fn file_at(&self, address: u64) -> Option<&File> {
        self.files.iter().rfind(|file| file.span.contains(&address))
    }
}

impl File {
    /// A symbol without a size reaches to the next.
    fn new(
        name: &str,
        span: Range<u64>,
        bias: u64,
        mut symbols: Vec<Symbol>,
        sections: Box<dyn Fn(SectionId) -> Section>,
    ) -> Self {
        let underscores = |symbol: &Symbol| symbol.name.bytes().take_while(|&byte| byte == b'_').count();
        symbols.sort_by_key(|symbol| (symbol.address, symbol.size > 0, std::cmp::Reverse(underscores(symbol))));
        symbols.dedup();
        // A label within a function would hide the rest of it.
        let (mut covered, mut next) = (0..0, span.end);
        symbols.retain(|symbol| {
            let is_within = symbol.size == 0 && symbol.address > covered.start && symbol.address < covered.end;
            if symbol.size > 0 {
                covered = symbol.address..symbol.address.saturating_add(symbol.size);
            }
            !is_within
        });
        for alike in symbols.chunk_by_mut(|a, b| a.address == b.address).rev() {
            let size = next.saturating_sub(alike[0].address);
            alike.iter_mut().filter(|symbol| symbol.size == 0 && symbol.is_code).for_each(|symbol| symbol.size = size);
            next = alike[0].address;
        }
        let (lines, tables) = (OnceCell::new(), OnceCell::new());
        Self { name: printable(name).into(), span, bias, symbols, imports: Vec::new(), sections, lines, tables }
    }

    fn lines(&self) -> Option<&Lines> {
        self.lines.get_or_init(|| Lines::read(&self.sections)).as_ref()
    }
}

impl Symbol {
    fn new(name: &str, address: u64, size: u64, is_code: bool) -> Self {
        Self { name: readable(name), address, size, is_code, entry: address }
    }
}

fn readable(name: &str) -> String {
    // Otherwise `f` would be taken for the type `float`.
    let is_mangled = name.starts_with("_Z") || name.starts_with("_R");
    printable(&if is_mangled { addr2line::demangle_auto(name.into(), None) } else { name.into() }).into()
}

impl Source {
    /// Without the folders.
    pub fn short(&self) -> String {
        format!("{}:{}", printable(self.file.rsplit('/').next().unwrap_or_default()), self.line)
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", printable(&self.file), self.line)
    }
}
