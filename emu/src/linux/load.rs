//! Starts a program as `execve` does.
//!
//! What the program does not place itself lies above 4 GiB, so that a pointer cut to 32 bits faults as it would on
//! Linux. It lies where the low halves of addresses differ from an executable's, which keeps them apart in the TLB.

use std::ffi::{OsStr, OsString};
use std::ops::{Range, RangeInclusive};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::Arc;

use decoders::text::printable;
use rand::RngExt;

use super::elf::{self, Executable, Kind, LoadError};
use super::kernel::{Guest, Kernel, USER};
use super::{Image, Port, libraries};
use crate::host::{Host, Mode, Namespace, Object, Opening, Options, Source, Target};
use crate::{Cpu, PAGE, Permissions};

pub const STACK_BYTES: u64 = 8 << 20;
const PIE_BASE: u64 = 0x5_5000_0000;
/// The sizes of image that get huge pages. A smaller one gains nothing, and a larger one is probably sparse.
const HUGE_IMAGES: RangeInclusive<u64> = 4 << 20..=64 << 20;

/// The keys of the auxiliary vector.
mod at {
    pub const PHDR: u64 = 3;
    pub const PHENT: u64 = 4;
    pub const PHNUM: u64 = 5;
    pub const PAGESZ: u64 = 6;
    pub const BASE: u64 = 7;
    pub const FLAGS: u64 = 8;
    pub const ENTRY: u64 = 9;
    pub const IDS: [u64; 4] = [11, 12, 13, 14];
    pub const PLATFORM: u64 = 15;
    pub const CLKTCK: u64 = 17;
    pub const SECURE: u64 = 23;
    pub const RANDOM: u64 = 25;
    pub const EXECFN: u64 = 31;
    pub const MINSIGSTKSZ: u64 = 51;
}

/// `path` is where the file lies on the host, if it does.
pub fn load(
    cpu: &mut Cpu,
    (port, kind): (&'static Port, Kind),
    (path, file): (&Path, Arc<[u8]>),
    mut options: Options,
) -> Result<Kernel, LoadError> {
    let executable = parse_for(kind, &file)?;
    let place = path.canonicalize().unwrap_or_else(|_| Path::new("/").join(path));
    let mut namespace = Namespace::new(&options.grants, options.scratch.clone())?;
    namespace.mount(&place, Source::Object(Object::Bytes(file.clone())));
    namespace.mount("/proc/self/exe", Source::Link(place.clone()));
    let loader = executable.interpreter.map(|name| Path::new(OsStr::from_bytes(name))).map(|loader| {
        let sysroot = options.sysroot.take().unwrap_or_else(|| libraries::find_sysroot(port, loader));
        libraries::mount_sysroot(&mut namespace, &sysroot);
        libraries::mount_own(&mut namespace, &place, &executable);
        (loader, sysroot)
    });
    let (arguments, environment) = (std::mem::take(&mut options.arguments), std::mem::take(&mut options.environment));
    let mut kernel = Kernel::new(port, namespace, options);
    kernel.program = arguments.first().map(|name| [name, place.as_os_str()].map(|it| it.as_bytes().into()));
    let mut guest = Guest { kernel: &mut kernel, cpu };

    let start = guest.host.random.random_range(0..1 << 24);
    let bias = executable.alignment.map_or(0, |alignment| (PIE_BASE + start).next_multiple_of(alignment));
    let span = guest.map_image(&executable, Image { name: path.to_string_lossy().into(), file: file.clone(), bias });
    let heap = span.end.next_multiple_of(PAGE) + guest.host.random.random_range(0..256) * PAGE;
    guest.space.heap = heap..heap;
    let stack = guest.map_stack(executable.executes_stack).ok_or(LoadError::Crowded)?;

    let (mut entry, mut base) = ((executable.entry, executable.flags, bias), 0);
    if let Some((path, sysroot)) = loader {
        let file = read(&mut guest.host, path).ok_or_else(|| libraries::missing_loader(port, path, &sysroot))?;
        let name = printable(&path.to_string_lossy()).into_owned();
        let loader = parse_for(kind, &file).map_err(|cause| LoadError::Loader(name.clone(), cause.into()))?;
        if loader.alignment.is_some() {
            base = guest.find_room(loader.span().end).ok_or(LoadError::Crowded)?;
        }
        guest.loader = guest.map_image(&loader, Image { name, file: file.clone(), bias: base });
        entry = (loader.entry, loader.flags, base);
    }
    let auxiliary = [
        (at::PHDR, executable.headers.0 + bias),
        (at::PHENT, 56),
        (at::PHNUM, executable.headers.1),
        (at::BASE, base),
        (at::ENTRY, executable.entry.wrapping_add(bias)),
    ];
    guest.fill_stack(stack, [&arguments, &environment], &auxiliary)?;
    guest.elf_flags = executable.flags;
    (port.enter)(guest.cpu, entry.0.wrapping_add(entry.2), entry.1, entry.2);
    Ok(kernel)
}

fn parse_for(kind: Kind, file: &[u8]) -> Result<Executable<'_>, LoadError> {
    elf::parse(file).and_then(|it| if it.kind == kind { Ok(it) } else { Err(LoadError::Machine(it.kind)) })
}

fn read(host: &mut Host, path: &Path) -> Option<Arc<[u8]>> {
    let target = Target::Path { base: None, path: path.as_os_str().as_bytes(), follows: true };
    let object = host.open(target, Mode::READ, Opening::empty(), 0).ok()?;
    host.with_open(object, Mode::READ, Host::read_whole).ok()
}

impl Guest<'_> {
    fn map_image(&mut self, executable: &Executable, image: Image) -> Range<u64> {
        let moved = |addresses: &Range<u64>| addresses.start + image.bias..addresses.end + image.bias;
        let span = moved(&executable.span());
        if HUGE_IMAGES.contains(&(span.end - span.start)) {
            self.cpu.memory.prefer_huge_pages(span.clone());
        }
        for segment in &executable.segments {
            self.cpu.memory.poke(moved(&segment.addresses).start, segment.bytes);
            self.cpu.memory.map(moved(&segment.addresses), segment.permissions);
        }
        self.images.push(image);
        span
    }

    /// Other mappings go below it, after a gap.
    fn map_stack(&mut self, is_executable: bool) -> Option<u64> {
        let gap = (1 << 20) + self.host.random.random_range(0..1 << 12) * PAGE;
        let floor = self.find_room(gap + STACK_BYTES + gap)?;
        let stack = floor + gap..floor + gap + STACK_BYTES;
        let permissions = if is_executable { Permissions::all() } else { Permissions::READ | Permissions::WRITE };
        self.cpu.memory.map(stack.clone(), permissions);
        self.space.ceiling = floor;
        self.space.stack = stack.clone();
        Some(stack.end)
    }

    fn fill_stack(&mut self, end: u64, lists: [&[OsString]; 2], auxiliary: &[(u64, u64)]) -> Result<(), LoadError> {
        const LIMIT: u64 = STACK_BYTES / 4;
        let (port, random) = (self.port, self.host.random_bytes(16));
        let name = lists[0].first().map_or(&[][..], |name| name.as_bytes());
        let texts =
            lists.into_iter().flatten().map(|text| text.as_bytes()).chain([name, port.machine.as_bytes(), &random]);
        let size: u64 = texts.clone().map(|text| text.len() as u64 + 1).sum();
        if size + 8 * texts.clone().count() as u64 > LIMIT {
            return Err(LoadError::Arguments(LIMIT >> 20));
        }
        let (start, mut addresses) = (end - 8 - size, Vec::new());
        texts.fold(start, |address, text| {
            self.cpu.memory.poke(address, text);
            addresses.push(address);
            address + text.len() as u64 + 1
        });

        let mut addresses = addresses.into_iter();
        let mut words = vec![lists[0].len() as u64];
        lists.iter().for_each(|list| words.extend(addresses.by_ref().take(list.len()).chain([0])));
        let least_stack = (port.frame.bytes as u64 + port.frame.red_zone + 64).next_multiple_of(16);
        let fixed =
            [(at::PAGESZ, PAGE), (at::FLAGS, 0), (at::CLKTCK, 100), (at::SECURE, 0), (at::MINSIGSTKSZ, least_stack)];
        let pairs =
            [at::EXECFN, at::PLATFORM, at::RANDOM].into_iter().zip(addresses).chain(at::IDS.map(|key| (key, USER)));
        let pairs = [port.auxiliary, auxiliary, &fixed].concat().into_iter().chain(pairs).chain([(0, 0)]);
        words.extend(pairs.flat_map(<[u64; 2]>::from));
        let top = (start - 8 * words.len() as u64) & !15;
        let vector = self.record_of(&words);
        self.cpu.memory.poke(top, &vector.bytes);
        self.cpu.registers[port.stack_pointer] = top;
        Ok(())
    }
}
