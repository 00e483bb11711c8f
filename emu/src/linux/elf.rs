//! Reads a static executable.

use std::ops::Range;

use decoders::Syntax;
use object::Endianness;
use object::elf::{self, FileHeader64};
use object::read::elf::{FileHeader, ProgramHeader};

use crate::Permissions;

/// Where a position-independent executable is put.
const PIE_BASE: u64 = 0x40_0000;
/// Segments end below this, as in the smallest address space that Linux gives a 64-bit process.
pub const ADDRESS_LIMIT: u64 = 1 << 38;

#[derive(Debug, thiserror::Error)]
pub enum ElfError {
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
    #[error("it is dynamically linked; link it with -static")]
    Dynamic,
    #[error("the host cannot reserve its memory: {0}")]
    Host(#[from] std::io::Error),
}

pub struct Segment<'a> {
    pub addresses: Range<u64>,
    /// Zeros follow them.
    pub bytes: &'a [u8],
    pub permissions: Permissions,
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub address: u64,
    /// What has been added to the file's addresses.
    pub bias: u64,
    /// `e_flags`.
    pub flags: u32,
}

pub struct Executable<'a> {
    pub entry: Entry,
    pub segments: Vec<Segment<'a>>,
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

pub fn kind_of(file: &[u8]) -> Result<Kind, ElfError> {
    let header = FileHeader64::<Endianness>::parse(file)?;
    Ok(Kind { machine: header.e_machine(header.endian()?).0, big_endian: header.is_big_endian() })
}

pub fn parse(file: &[u8]) -> Result<Executable<'_>, ElfError> {
    let header = FileHeader64::<Endianness>::parse(file)?;
    let endian = header.endian()?;
    let bias = match header.e_type(endian) {
        elf::ET_EXEC => 0,
        elf::ET_DYN => PIE_BASE,
        _ => return Err(ElfError::NotExecutable),
    };
    let mut segments = Vec::new();
    for (index, segment) in header.program_headers(endian, file)?.iter().enumerate() {
        match segment.p_type(endian) {
            elf::PT_INTERP => return Err(ElfError::Dynamic),
            elf::PT_LOAD if segment.p_memsz(endian) > 0 => {}
            _ => continue,
        }
        let (offset, size) = segment.file_range(endian);
        let cut = ElfError::Cut { index, end: offset.saturating_add(size), length: file.len() };
        let bytes = segment.data(endian, file).map_err(|()| cut)?;
        let start = segment.p_vaddr(endian).saturating_add(bias);
        let end = start.saturating_add(segment.p_memsz(endian));
        if end > ADDRESS_LIMIT || size > end - start {
            return Err(ElfError::Segment(index));
        }
        let flags =
            [(elf::PF_R, Permissions::READ), (elf::PF_W, Permissions::WRITE), (elf::PF_X, Permissions::EXECUTE)];
        let granted = flags.into_iter().filter(|&(flag, _)| segment.p_flags(endian).contains(flag));
        segments.push(Segment { addresses: start..end, bytes, permissions: granted.map(|(_, each)| each).collect() });
    }
    // Else a small file could fill any amount of memory. Neighbours may share a page of it.
    if segments.iter().map(|segment| segment.bytes.len()).sum::<usize>() > 4 * file.len() {
        return Err(ElfError::Repeats);
    }
    // Nothing below needs the section table, but it comes last, so it shows whether the file is whole.
    header.section_headers(endian, file)?;
    if segments.is_empty() {
        return Err(ElfError::NotExecutable);
    }
    let entry = Entry { address: header.e_entry(endian).wrapping_add(bias), bias, flags: header.e_flags(endian).0 };
    Ok(Executable { entry, segments })
}
