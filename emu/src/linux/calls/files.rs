//! Opening, making and changing files by name.

use std::os::unix::ffi::OsStrExt;

use super::super::kernel::USER;
use super::{Guest, calls, done, fail, require};
use crate::host::{Errno, Handle, Host, Mode, Object, Opening, Result, SECOND, Target, Time};

const CREATE: u32 = 0o100;
const EXCLUSIVE: u32 = 0o200;
const TRUNCATE: u32 = 0o1000;
pub const APPEND: u32 = 0o2000;
pub const NONBLOCKING: u32 = 0o4000;
pub const CLOSE_ON_EXEC: u32 = 0o2000000;
const ONLY_PATH: u32 = 0o10000000;
const TEMPORARY: u32 = 0o20000000;

/// The working directory, and the flags of the calls that end in `at`.
pub const HERE: i32 = -100;
pub const NO_FOLLOW: u32 = 0x100;
const REMOVE_FOLDER: u32 = 0x200;
const FOLLOW: u32 = 0x400;
const EMPTY_PATH: u32 = 0x1000;

calls! { g;
    open(path: Path, flags: Flags, mode: Octal) => g.open(HERE, path, flags, mode);
    creat(path: Path, mode: Octal) => g.open(HERE, path, 1 | CREATE | TRUNCATE, mode);
    openat(at: Int, path: Path, flags: Flags, mode: Octal) => g.open(at, path, flags, mode);
    memfd_create(_: Path, flags: Flags) =>
        g.host.anonymous_file().and_then(|file| g.host.descriptors.add(file, mode_of(2), flags & 1 != 0));

    access(path: Path, wanted: Octal) => g.on(HERE, path, 0, |host, it| access(host, it, wanted));
    faccessat(at: Int, path: Path, wanted: Octal) => g.on(at, path, 0, |host, it| access(host, it, wanted));
    faccessat2(at: Int, path: Path, wanted: Octal, flags: Flags) =>
        g.on(at, path, flags, |host, it| access(host, it, wanted));
    readlink(path: Path, out: Out, size: Int) => g.read_link(HERE, path, out, size);
    readlinkat(at: Int, path: Path, out: Out, size: Int) => g.read_link(at, path, out, size);

    mkdir(path: Path, mode: Octal) => g.on(HERE, path, 0, |host, it| host.make_folder(it, mode));
    mkdirat(at: Int, path: Path, mode: Octal) => g.on(at, path, 0, |host, it| host.make_folder(it, mode));
    rmdir(path: Path) => g.on(HERE, path, 0, |host, it| host.remove(it, true));
    unlink(path: Path) => g.on(HERE, path, 0, |host, it| host.remove(it, false));
    unlinkat(at: Int, path: Path, flags: Flags) =>
        g.on(at, path, 0, |host, it| host.remove(it, flags & REMOVE_FOLDER != 0));
    symlink(contents: Path, path: Path) => g.make_link(contents, HERE, path);
    symlinkat(contents: Path, at: Int, path: Path) => g.make_link(contents, at, path);
    link(old: Path, new: Path) => g.hard_link((HERE, old), (HERE, new), 0);
    linkat(from: Int, old: Path, to: Int, new: Path, flags: Flags) => g.hard_link((from, old), (to, new), flags);
    rename(old: Path, new: Path) => g.rename((HERE, old), (HERE, new), 0);
    renameat(from: Int, old: Path, to: Int, new: Path) => g.rename((from, old), (to, new), 0);
    renameat2(from: Int, old: Path, to: Int, new: Path, flags: Flags) => g.rename((from, old), (to, new), flags);
    mknod | mknodat() => fail(Errno::PERM);

    chmod(path: Path, mode: Octal) => g.on(HERE, path, 0, |host, it| host.set_permissions(it, mode));
    fchmod(fd: Int, mode: Octal) => g.opened(fd).and_then(|name| g.host.set_permissions(name.target(), mode));
    fchmodat(at: Int, path: Path, mode: Octal) => g.on(at, path, 0, |host, it| host.set_permissions(it, mode));
    fchmodat2(at: Int, path: Path, mode: Octal, flags: Flags) =>
        g.on(at, path, flags, |host, it| host.set_permissions(it, mode));
    chown(path: Path, user: Int, group: Int) => g.on(HERE, path, 0, |host, it| keep_owner(host, it, [user, group]));
    lchown(path: Path, user: Int, group: Int) =>
        g.on(HERE, path, NO_FOLLOW, |host, it| keep_owner(host, it, [user, group]));
    fchown(fd: Int, user: Int, group: Int) =>
        g.opened(fd).and_then(|name| keep_owner(&mut g.host, name.target(), [user, group]));
    fchownat(at: Int, path: Path, user: Int, group: Int, flags: Flags) =>
        g.on(at, path, flags, |host, it| keep_owner(host, it, [user, group]));
    utimensat(at: Int, path: Path, times: Hex, flags: Flags) => g.set_times(at, path, times, flags, 1);
    futimesat(at: Int, path: Path, times: Hex) => g.set_times(at, path, times, 0, 1000);
    utimes(path: Path, times: Hex) => g.set_times(HERE, path, times, 0, 1000);
    truncate(path: Path, size: Size) => g.on(HERE, path, 0, |host, it| {
        let file = host.open(it, Mode::WRITE, Opening::empty(), 0)?;
        host.with_open(file, Mode::WRITE, |host, handle| host.truncate(handle, size))
    });
    ftruncate(fd: Int, size: Size) => g.host.descriptors.handle(fd).and_then(|handle| g.host.truncate(handle, size));
    fallocate(fd: Int, mode: Flags, offset: Size, size: Size) => {
        let handle = g.host.descriptors.handle(fd)?;
        if mode == 0 { g.host.extend(handle, offset.saturating_add(size)) } else { Err(Errno::OPNOTSUPP) }
    };
    getxattr | lgetxattr | fgetxattr | setxattr | lsetxattr | fsetxattr | listxattr | llistxattr | flistxattr() =>
        fail(Errno::OPNOTSUPP);
    sync() => done(0);

    chdir(path: Path) => g.on(HERE, path, 0, Host::enter);
    fchdir(fd: Int) => g.opened(fd).and_then(|name| g.host.enter(name.target()));
    getcwd(out: Out, size: Size) => {
        let folder = g.host.folder(Target::Path { base: None, path: b".", follows: true })?;
        let path = [folder.as_os_str().as_bytes(), &[0]].concat();
        if path.len() as u64 > size { Err(Errno::RANGE) } else { g.store(out, &path).map(|()| path.len()) }
    };
    umask(mask: Octal) => done(std::mem::replace(&mut g.host.umask, mask & 0o777).into());
}

/// A [`Target`] that owns its path.
pub struct Name {
    base: Option<Handle>,
    /// `None` for `base` itself.
    path: Option<Vec<u8>>,
    follows: bool,
}

impl Name {
    pub fn target(&self) -> Target<'_> {
        match (self.base, &self.path) {
            (Some(handle), None) => Target::Open(handle),
            (base, path) => Target::Path { base, path: path.as_deref().unwrap_or(b"."), follows: self.follows },
        }
    }
}

pub fn mode_of(flags: u32) -> Mode {
    let mut mode = [Mode::READ, Mode::WRITE, Mode::READ | Mode::WRITE, Mode::empty()][flags as usize & 3];
    mode.set(Mode::APPEND, flags & APPEND != 0);
    mode.set(Mode::NONBLOCKING, flags & NONBLOCKING != 0);
    mode
}

fn access(host: &mut Host, target: Target, wanted: u32) -> Result<()> {
    require(wanted < 8).and(host.status(target))?.permit(wanted)
}

/// The guest owns every file, and cannot give any away.
fn keep_owner(host: &mut Host, target: Target, ids: [i32; 2]) -> Result<()> {
    host.status(target)?;
    if ids.iter().all(|&id| id == -1 || id as u64 == USER) { Ok(()) } else { Err(Errno::PERM) }
}

impl Guest<'_> {
    pub(super) fn opened(&self, fd: i32) -> Result<Name> {
        Ok(Name { base: Some(self.host.descriptors.handle(fd)?), path: None, follows: true })
    }

    pub(super) fn name(&mut self, at: i32, address: u64, flags: u32) -> Result<Name> {
        let may_be_empty = flags & EMPTY_PATH != 0;
        let mut path = if may_be_empty && address == 0 { Vec::new() } else { self.load_path(address)? };
        let base = if at == HERE || path.starts_with(b"/") { None } else { Some(self.host.descriptors.handle(at)?) };
        // The program's name for itself was relative to a folder that it may not have been given.
        if let Some([_, place]) = self.program.clone().filter(|[name, _]| base.is_none() && **name == *path)
            && self.host.status(Target::Path { base, path: &path, follows: false }).is_err()
        {
            path = place.to_vec();
        }
        Ok(Name {
            base,
            path: Some(path).filter(|it| !(may_be_empty && it.is_empty())),
            follows: flags & NO_FOLLOW == 0,
        })
    }

    fn on<T>(&mut self, at: i32, path: u64, flags: u32, act: impl FnOnce(&mut Host, Target) -> Result<T>) -> Result<T> {
        self.name(at, path, flags).and_then(|name| act(&mut self.host, name.target()))
    }

    fn open(&mut self, at: i32, path: u64, flags: u32, permissions: u32) -> Result<i32> {
        let folder = self.port.layouts.open_directory;
        let name = self.name(at, path, if flags & folder << 1 == 0 { 0 } else { NO_FOLLOW })?;
        let bits = [
            (CREATE, Opening::CREATE),
            (EXCLUSIVE, Opening::EXCLUSIVE),
            (TRUNCATE, Opening::TRUNCATE),
            (folder, Opening::DIRECTORY),
        ];
        let opening: Opening = bits.into_iter().filter(|(bit, _)| flags & bit != 0).map(|(_, flag)| flag).collect();
        let (mode, opening) = if flags & ONLY_PATH == 0 {
            (mode_of(flags), opening)
        } else {
            (Mode::empty(), opening & Opening::DIRECTORY)
        };
        let object = match name.path.as_deref() {
            _ if flags & TEMPORARY != 0 => return Err(Errno::OPNOTSUPP),
            Some(b"/proc/self/maps") if !mode.contains(Mode::WRITE) => Object::Bytes(self.maps().into_bytes().into()),
            _ => self.host.open(name.target(), mode, opening, permissions)?,
        };
        let fd = self.host.descriptors.add(object, mode, flags & CLOSE_ON_EXEC != 0)?;
        self.space.last_opened = name.path.unwrap_or_default().into();
        Ok(fd)
    }

    fn read_link(&mut self, at: i32, path: u64, out: u64, size: i32) -> Result<usize> {
        require(size > 0)?;
        let mut contents = self.on(at, path, EMPTY_PATH * u32::from(at != HERE), Host::read_link)?;
        contents.truncate(size as usize);
        self.store(out, &contents).map(|()| contents.len())
    }

    fn make_link(&mut self, contents: u64, at: i32, path: u64) -> Result<()> {
        let contents = self.load_path(contents)?;
        self.on(at, path, 0, |host, target| host.make_link(&contents, target))
    }

    fn hard_link(&mut self, old: (i32, u64), new: (i32, u64), flags: u32) -> Result<()> {
        let old = self.name(old.0, old.1, if flags & FOLLOW == 0 { NO_FOLLOW } else { 0 })?;
        self.on(new.0, new.1, 0, |host, new| host.hard_link(old.target(), new))
    }

    fn rename(&mut self, old: (i32, u64), new: (i32, u64), flags: u32) -> Result<()> {
        const NO_REPLACE: u32 = 1;
        let old = require(flags <= NO_REPLACE).and(self.name(old.0, old.1, 0))?;
        self.on(new.0, new.1, 0, |host, new| host.rename(old.target(), new, flags == 0))
    }

    /// The fractions of the times are in units of so many nanoseconds.
    fn set_times(&mut self, at: i32, path: u64, times: u64, flags: u32, unit: u64) -> Result<()> {
        const NOW: u64 = (1 << 30) - 1;
        const OMIT: u64 = (1 << 30) - 2;
        let time = |[seconds, fraction]: [u64; 2]| match fraction.saturating_mul(unit) {
            NOW => Ok(Time::Now),
            OMIT => Ok(Time::Unchanged),
            SECOND.. => Err(Errno::INVAL),
            fraction => Ok(Time::At((seconds as i64).saturating_mul(SECOND as i64).saturating_add(fraction as i64))),
        };
        let times = match times {
            0 => [Time::Now; 2],
            _ => [time(self.load_words(times)?)?, time(self.load_words(times + 16)?)?],
        };
        let flags = if path == 0 { flags | EMPTY_PATH } else { flags };
        self.on(at, path, flags, |host, target| host.set_times(target, times))
    }
}
