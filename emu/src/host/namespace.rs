//! The tree of files that a guest sees.
//!
//! `..` and symbolic links are followed within this tree, so they lead to nothing that is not mounted. What is left of
//! a path is then opened through `cap-std`, which holds even if the host's files change meanwhile.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::hash::BuildHasher;
use std::io;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use cap_std::fs::{Dir, Metadata, MetadataExt};
use decoders::text::printable;

use super::descriptors::{Device, Object};
use super::{Errno, Grant, Result, SECOND, Scratch, errno};

pub const MAX_PATH: usize = 4096;
/// Of a path from the root, to which many short ones may lead.
const MAX_DEPTH: usize = 16 * MAX_PATH;
const MAX_LINKS: u32 = 40;
const MAX_NAME: usize = 255;

pub enum Source {
    Granted(Arc<Dir>),
    Scratch(Scratch),
    /// Of a host's folder only the shared objects, to read. It cannot be listed.
    Libraries(Arc<Dir>),
    /// A folder that holds nothing but other mounts.
    Folder,
    Link(PathBuf),
    /// A device, a stream or a file to read.
    Object(Object),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    File,
    Directory,
    Link,
    Device,
    Pipe,
    Socket,
    Other,
}

#[derive(Clone, Copy)]
pub struct Status {
    pub kind: Kind,
    pub permissions: u32,
    /// The host's device and inode.
    pub(super) node: (u64, u64),
    /// The inode that the guest sees.
    pub number: u64,
    pub links: u64,
    pub size: u64,
    /// Of the last access, write and change. `None` where the host's would only make runs differ.
    pub times: Option<[i64; 3]>,
}

impl Status {
    pub(super) fn made_up(kind: Kind, permissions: u32, identity: impl std::hash::Hash) -> Self {
        let node = (u64::MAX, rustc_hash::FxBuildHasher.hash_one(identity));
        Self { kind, permissions, node, number: 0, links: 1, size: 0, times: None }
    }

    pub(super) fn of(file: &Metadata, is_granted: bool) -> Self {
        let kinds = [(file.is_file(), Kind::File), (file.is_dir(), Kind::Directory), (file.is_symlink(), Kind::Link)];
        let time = |seconds: i64, nanoseconds| seconds.saturating_mul(SECOND as i64).saturating_add(nanoseconds);
        let (written, changed) = (time(file.mtime(), file.mtime_nsec()), time(file.ctime(), file.ctime_nsec()));
        Self {
            kind: kinds.into_iter().find(|(is, _)| *is).map_or(Kind::Other, |(_, kind)| kind),
            permissions: file.mode() & 0o7777,
            node: (file.dev(), file.ino()),
            number: 0,
            links: file.nlink(),
            size: file.size(),
            // One run's reading must not show in the next.
            times: is_granted.then_some([written, written, changed]),
        }
    }

    /// The guest owns every file. It is refused the same things whether or not we run as root.
    pub fn permit(&self, wanted: u32) -> Result<()> {
        if self.permissions >> 6 & wanted == wanted { Ok(()) } else { Err(Errno::ACCESS) }
    }
}

/// Where a path leads. Nothing need be there yet.
#[derive(Clone)]
pub struct Found {
    /// Absolute, without `.`, `..` or links.
    pub path: PathBuf,
    pub status: Option<Status>,
}

/// A name in one of the host's folders.
pub struct Entry {
    pub folder: Dir,
    pub name: OsString,
    pub owner: Owner,
}

/// Whose a file of the host is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    /// It lies in a folder that was granted.
    User,
    /// It lies in the temporary folder.
    Guest,
    /// It is a library, and must not change.
    System,
}

/// Of two mounts at one path, the first counts.
pub struct Namespace(Vec<(PathBuf, Source)>);

impl Namespace {
    pub fn new(grants: &[Grant], scratch: Scratch) -> io::Result<Self> {
        let mut namespace = Self(Vec::new());
        for Grant { host, guest } in grants {
            let named = |error: io::Error| {
                let name = printable(&host.to_string_lossy()).into_owned();
                io::Error::new(error.kind(), format!("cannot open the folder {name}: {error}"))
            };
            let folder = Dir::open_ambient_dir(host, cap_std::ambient_authority()).map_err(named)?;
            let path = guest.clone().map_or_else(|| host.canonicalize(), Ok).map_err(named)?;
            namespace.mount(&path, Source::Granted(Arc::new(folder)));
            // The user will name its files by the path that was typed, which may go through links.
            let typed = std::path::absolute(host)?;
            if guest.is_none() && !typed.starts_with(&path) && typed.components().all(|it| it != Component::ParentDir) {
                namespace.mount(typed, Source::Link(path));
            }
        }
        if !namespace.granted().any(|granted| Path::new("/tmp").starts_with(granted)) {
            namespace.mount("/tmp", Source::Scratch(scratch));
        }
        for path in ["/", "/dev", "/proc"] {
            namespace.mount(path, Source::Folder);
        }
        let streams = [("stdin", Object::Input), ("stdout", Object::Output(0)), ("stderr", Object::Output(1))];
        let devices = Device::ALL.map(|(name, device)| (name, Object::Device(device)));
        for (name, object) in devices.into_iter().chain(streams) {
            namespace.mount(Path::new("/dev").join(name), Source::Object(object));
        }
        Ok(namespace)
    }

    pub fn mount(&mut self, path: impl AsRef<Path>, source: Source) {
        let mut plain = PathBuf::from("/");
        for component in path.as_ref().components() {
            match component {
                Component::Normal(name) => plain.push(name),
                Component::ParentDir => _ = plain.pop(),
                _ => {}
            }
        }
        self.0.push((plain, source));
    }

    pub fn granted(&self) -> impl Iterator<Item = &Path> {
        self.0.iter().filter(|(_, source)| matches!(source, Source::Granted(_))).map(|(path, _)| &**path)
    }

    pub(super) fn resolve(&self, base: &Path, path: &[u8], follows: bool) -> Result<Found> {
        let names = |path: &[u8]| path.rsplit(|&byte| byte == b'/').map(<[u8]>::to_vec).collect::<Vec<_>>();
        let start = |path: &[u8], base: &Path| if path.starts_with(b"/") { PathBuf::from("/") } else { base.into() };
        let (mut at, mut rest, mut links) = (start(path, base), names(path), 0);
        let mut status = self.status(&at).ok().filter(|_| !path.is_empty()).ok_or(Errno::NOENT)?;
        while let Some(name) = rest.pop() {
            if status.kind != Kind::Directory {
                return Err(Errno::NOTDIR);
            }
            match &*name {
                b"" => continue,
                _ if name.len() > MAX_NAME || at.as_os_str().len() > MAX_DEPTH => return Err(Errno::NAMETOOLONG),
                _ if name.contains(&0) => return Err(Errno::INVAL),
                _ if status.permit(1).is_err() => return Err(Errno::ACCESS),
                b"." => continue,
                b".." => _ = at.pop(),
                _ => at.push(OsStr::from_bytes(&name)),
            }
            match self.status(&at) {
                Err(Errno::NOENT) if rest.iter().all(Vec::is_empty) => return Ok(Found { path: at, status: None }),
                Ok(Status { kind: Kind::Link, .. }) if follows || !rest.is_empty() => {
                    links += 1;
                    let target = if links > MAX_LINKS { Err(Errno::LOOP) } else { self.read_link(&at) }?;
                    at = start(&target, at.parent().unwrap_or(&at));
                    status = self.status(&at)?;
                    rest.extend(names(&target));
                }
                found => status = found?,
            }
        }
        Ok(Found { path: at, status: Some(status) })
    }

    /// The mount that holds `path`, and the rest of it.
    pub(super) fn source<'p>(&self, path: &'p Path) -> (&Source, &'p Path) {
        let holders = self.0.iter().filter_map(|(mount, source)| Some((source, path.strip_prefix(mount).ok()?)));
        holders.min_by_key(|(_, rest)| rest.as_os_str().len()).unwrap_or((&Source::Folder, path))
    }

    /// The names in `path` that lead to mounts.
    fn mounted_in(&self, path: &Path) -> impl Iterator<Item = &OsStr> {
        self.0.iter().filter_map(move |(mount, _)| mount.strip_prefix(path).ok()?.iter().next())
    }

    pub(super) fn status(&self, path: &Path) -> Result<Status> {
        let (source, rest) = self.source(path);
        let is_mount = rest.as_os_str().is_empty();
        let on_host = |folder: &Dir| {
            let file = if is_mount {
                folder.dir_metadata()
            } else {
                within(folder, rest, |it, rest| it.symlink_metadata(rest))
            };
            Ok(Status::of(&file.map_err(errno)?, matches!(source, Source::Granted(_))))
        };
        let is_library = |status: &Status| {
            let name = rest.file_name().unwrap_or_default().to_string_lossy();
            status.kind == Kind::Directory || name.ends_with(".so") || name.contains(".so.")
        };
        let status = match source {
            Source::Granted(folder) => on_host(folder),
            Source::Libraries(folder) => on_host(folder).ok().filter(is_library).ok_or(Errno::NOENT),
            Source::Scratch(_) if is_mount => Ok(Status::made_up(Kind::Directory, 0o1777, path)),
            Source::Scratch(scratch) => scratch.existing().ok_or(Errno::NOENT).and_then(|folder| on_host(&folder)),
            _ if !is_mount => Err(Errno::NOENT),
            Source::Folder => Ok(Status::made_up(Kind::Directory, 0o555, path)),
            Source::Link(_) => Ok(Status::made_up(Kind::Link, 0o777, path)),
            Source::Object(object) => Ok(object.made_up_status()),
        };
        match status {
            Err(_) if self.mounted_in(path).next().is_some() => Ok(Status::made_up(Kind::Directory, 0o555, path)),
            status => status,
        }
    }

    pub(super) fn read_link(&self, path: &Path) -> Result<Vec<u8>> {
        match self.source(path) {
            (Source::Link(target), _) => Ok(target.as_os_str().as_bytes().to_vec()),
            _ => {
                let Entry { folder, name, .. } = self.entry(path, false)?;
                Ok(folder.read_link_contents(name).map_err(errno)?.into_os_string().into_vec())
            }
        }
    }

    /// In the order of their names, which the host does not promise.
    pub(super) fn list(&self, path: &Path) -> Result<BTreeMap<OsString, Status>> {
        let mut names: Vec<_> = self.mounted_in(path).map(OsString::from).collect();
        let own = match self.source(path) {
            (Source::Granted(folder), rest) => Some((folder.clone(), rest)),
            (Source::Scratch(scratch), rest) => scratch.existing().map(|folder| (folder, rest)),
            _ => None,
        };
        match own.map(|(folder, rest)| within(&folder, rest, |it, rest| it.read_dir(rest))) {
            Some(Ok(entries)) => names.extend(entries.flatten().map(|entry| entry.file_name())),
            Some(Err(error)) if names.is_empty() => return Err(errno(error)),
            _ => {}
        }
        Ok(names.into_iter().filter_map(|name| self.status(&path.join(&name)).ok().map(|it| (name, it))).collect())
    }

    /// Where a resolved path lies on the host. A mount's own name is `.`, which can be neither removed nor renamed.
    pub(super) fn entry(&self, path: &Path, will_change: bool) -> Result<Entry> {
        let (source, rest) = self.source(path);
        let (root, owner) = match source {
            Source::Granted(folder) => (folder.clone(), Owner::User),
            Source::Scratch(scratch) if !rest.as_os_str().is_empty() => (scratch.make()?, Owner::Guest),
            Source::Libraries(folder) if !will_change => (folder.clone(), Owner::System),
            _ => return Err(Errno::ROFS),
        };
        let folder = within(&root, rest.parent().unwrap_or(rest), |it, rest| it.open_dir(rest)).map_err(errno)?;
        let name = rest.file_name().unwrap_or(".".as_ref()).into();
        Ok(Entry { folder, name, owner })
    }

    /// As [`Self::entry`], to add or remove the name.
    pub(super) fn entry_to_edit(&self, path: &Path) -> Result<Entry> {
        self.status(path.parent().ok_or(Errno::BUSY)?)?.permit(3)?;
        self.entry(path, true)
    }
}

/// Does `act` to `path` in `folder`, in steps if it is too long for the host.
fn within<T>(folder: &Dir, path: &Path, act: impl FnOnce(&Dir, &Path) -> io::Result<T>) -> io::Result<T> {
    let is_short = |path: &&Path| path.as_os_str().len() < MAX_PATH / 2;
    match path.ancestors().find(is_short).filter(|&start| start != path) {
        Some(start) => within(&folder.open_dir(start)?, path.strip_prefix(start).unwrap_or(path), act),
        None => act(folder, if path.as_os_str().is_empty() { ".".as_ref() } else { path }),
    }
}
