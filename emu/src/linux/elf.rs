//! Reads an executable or a shared object.

use std::ops::Range;

use decoders::Syntax;
use object::Endianness;
use object::elf::{self, FileHeader64};
use object::read::elf::{Dyn, FileHeader, ProgramHeader};

use crate::{PAGE, Permissions};

/// A process's addresses end here.
pub const ADDRESS_LIMIT: u64 = 1 << 47;

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error("it is not a 64-bit ELF file, or is cut short: {0}")]
    Malformed(#[from] object::read::Error),
    #[error("it is cut short: segment {index} ends at byte {end}, and the file at byte {length}")]
    Cut { index: usize, end: u64, length: usize },
    #[error("segment {0} has an impossible address or size")]
    Segment(usize),
    #[error("its segments load the same bytes over and over")]
    Repeats,
    #[error("it is not an executable; link it first")]
    NotExecutable,
    #[error("it is for {0}, not Linux")]
    System(String),
    #[error("it is for {0}")]
    Machine(Kind),
    #[error("its dynamic loader {path} is not in {sysroot}; install Debian's {package}, or give --sysroot")]
    NoLoader { path: String, sysroot: String, package: String },
    #[error("its dynamic loader {0} is unfit: {1}")]
    Loader(String, Box<Self>),
    #[error("its arguments and environment are over the limit of {0} MiB")]
    Arguments(u64),
    #[error("its segments leave no room for a stack")]
    Crowded,
    #[error(transparent)]
    Host(#[from] std::io::Error),
}

pub struct Segment<'a> {
    pub addresses: Range<u64>,
    /// Zeros follow them.
    pub bytes: &'a [u8],
    pub offset: u64,
    pub permissions: Permissions,
}

/// Its addresses are the file's own.
pub struct Executable<'a> {
    pub kind: Kind,
    pub entry: u64,
    /// `e_flags`.
    pub flags: u32,
    /// If it can be moved, then by multiples of this.
    pub alignment: Option<u64>,
    pub segments: Vec<Segment<'a>>,
    /// Where its program headers are loaded, and how many there are.
    pub headers: (u64, u64),
    pub executes_stack: bool,
    pub interpreter: Option<&'a [u8]>,
    /// The names of its libraries, and the lists of folders in which it looks for them.
    pub needed: Vec<&'a [u8]>,
    pub search_paths: Vec<&'a [u8]>,
}

/// What an ELF file is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind {
    pub machine: u16,
    pub big_endian: bool,
}

impl Kind {
    pub fn of<I: Syntax>() -> Self {
        Self { machine: I::ELF_MACHINE, big_endian: I::BIG_ENDIAN }
    }
}

impl std::fmt::Display for Kind {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "ELF machine {}{}", self.machine, if self.big_endian { ", big-endian" } else { "" })
    }
}

pub fn kind_of(file: &[u8]) -> Result<Kind, LoadError> {
    let header = FileHeader64::<Endianness>::parse(file)?;
    Ok(Kind { machine: header.e_machine(header.endian()?).0, big_endian: header.is_big_endian() })
}

pub fn parse(file: &[u8]) -> Result<Executable<'_>, LoadError> {
    let header = FileHeader64::<Endianness>::parse(file)?;
    let endian = header.endian()?;
    match header.e_ident().os_abi {
        elf::ELFOSABI_SYSV | elf::ELFOSABI_GNU => {}
        elf::ELFOSABI_NETBSD => return Err(LoadError::System("NetBSD".into())),
        elf::ELFOSABI_SOLARIS => return Err(LoadError::System("Solaris".into())),
        elf::ELFOSABI_FREEBSD => return Err(LoadError::System("FreeBSD".into())),
        elf::ELFOSABI_OPENBSD => return Err(LoadError::System("OpenBSD".into())),
        other => return Err(LoadError::System(format!("the system with OS ABI {}", other.0))),
    }
    let headers = header.program_headers(endian, file)?;
    let mut executable = Executable {
        kind: kind_of(file)?,
        entry: header.e_entry(endian),
        flags: header.e_flags(endian).0,
        alignment: match header.e_type(endian) {
            elf::ET_EXEC => None,
            elf::ET_DYN => Some(PAGE),
            _ => return Err(LoadError::NotExecutable),
        },
        segments: Vec::new(),
        headers: (0, headers.len() as u64),
        executes_stack: false,
        interpreter: None,
        needed: Vec::new(),
        search_paths: Vec::new(),
    };
    for (index, segment) in headers.iter().enumerate() {
        executable.interpreter = segment.interpreter(endian, file)?.or(executable.interpreter);
        let kind = segment.p_type(endian);
        executable.executes_stack |= kind == elf::PT_GNU_STACK && segment.p_flags(endian).contains(elf::PF_X);
        if kind != elf::PT_LOAD || segment.p_memsz(endian) == 0 {
            continue;
        }
        let (offset, size) = segment.file_range(endian);
        let cut = LoadError::Cut { index, end: offset.saturating_add(size), length: file.len() };
        let bytes = segment.data(endian, file).map_err(|()| cut)?;
        let (start, alignment) = (segment.p_vaddr(endian), segment.p_align(endian));
        let end = start.saturating_add(segment.p_memsz(endian));
        if end > ADDRESS_LIMIT / 2 || size > end - start {
            return Err(LoadError::Segment(index));
        }
        if (offset..offset + size).contains(&header.e_phoff(endian)) {
            executable.headers.0 = start + header.e_phoff(endian) - offset;
        }
        if alignment.is_power_of_two() && alignment < 1 << 32 {
            executable.alignment = executable.alignment.map(|least| least.max(alignment));
        }
        let flags =
            [(elf::PF_R, Permissions::READ), (elf::PF_W, Permissions::WRITE), (elf::PF_X, Permissions::EXECUTE)];
        let granted = flags.into_iter().filter(|&(flag, _)| segment.p_flags(endian).contains(flag));
        let permissions = granted.map(|(_, each)| each).collect();
        executable.segments.push(Segment { addresses: start..end, bytes, offset, permissions });
    }
    // Else a small file could fill any amount of memory. Neighbours may share a page of it.
    if executable.segments.iter().map(|segment| segment.bytes.len()).sum::<usize>() > 4 * file.len() {
        return Err(LoadError::Repeats);
    }
    // Nothing below needs the section table, but it comes last, so it shows whether the file is whole.
    header.section_headers(endian, file)?;
    if executable.segments.is_empty() {
        return Err(LoadError::NotExecutable);
    }
    if let Some(dynamic) = headers.iter().find_map(|segment| segment.dynamic(endian, file).transpose()).transpose()? {
        let values = |tag| dynamic.iter().filter(move |it| it.d_tag(endian) == tag).map(|it| it.d_val(endian));
        let strings = values(elf::DT_STRTAB).next().unwrap_or(0);
        let string = |offset| executable.string_at(strings.wrapping_add(offset));
        let paths = values(elf::DT_RUNPATH).chain(values(elf::DT_RPATH)).filter_map(string).collect();
        (executable.needed, executable.search_paths) = (values(elf::DT_NEEDED).filter_map(string).collect(), paths);
    }
    Ok(executable)
}

impl<'a> Executable<'a> {
    /// From the start of its first page to its last byte.
    pub fn span(&self) -> Range<u64> {
        let all = || self.segments.iter().map(|segment| &segment.addresses);
        all().map(|it| it.start & !(PAGE - 1)).min().unwrap_or(0)..all().map(|it| it.end).max().unwrap_or(0)
    }

    fn string_at(&self, address: u64) -> Option<&'a [u8]> {
        let segment = self.segments.iter().find(|segment| segment.addresses.contains(&address))?;
        let bytes = segment.bytes.get((address - segment.addresses.start) as usize..)?;
        Some(std::ffi::CStr::from_bytes_until_nul(&bytes[..bytes.len().min(PAGE as usize)]).ok()?.to_bytes())
    }
}
