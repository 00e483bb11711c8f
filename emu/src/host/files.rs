//! What is done to files by name.

use std::fs::File;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::rc::Rc;

use cap_std::fs::Metadata;
use rustix::fs::{self, AtFlags, OFlags};

use super::descriptors::Listing;
use super::namespace::{Entry, Found, Owner};
use super::{Errno, Handle, Host, Kind, Mode, Object, Result, Source, Status, errno};

/// A guest sets no bit that would lend our identity to a program of its making.
pub(super) const PERMISSIONS: u32 = 0o1777;

#[derive(Clone, Copy)]
pub enum Target<'a> {
    Open(Handle),
    /// A relative `path` starts at the folder `base`, or else at the working directory.
    Path {
        base: Option<Handle>,
        path: &'a [u8],
        follows: bool,
    },
}

bitflags::bitflags! {
    /// As WASI numbers them.
    #[derive(Clone, Copy)]
    pub struct Opening: u8 {
        const CREATE = 1;
        const DIRECTORY = 1 << 1;
        const EXCLUSIVE = 1 << 2;
        const TRUNCATE = 1 << 3;
    }
}

impl Host {
    pub fn open(&mut self, target: Target, mode: Mode, opening: Opening, permissions: u32) -> Result<Object> {
        let is_exclusive = opening.contains(Opening::CREATE | Opening::EXCLUSIVE);
        let Found { path, status } = self.find(if is_exclusive { target.itself() } else { target })?;
        let changes = mode.contains(Mode::WRITE) || opening.contains(Opening::TRUNCATE);
        let wanted = 4 * u32::from(mode.contains(Mode::READ)) + 2 * u32::from(changes);
        self.descriptors.lowest_free(0)?;
        match status.map(|status| (status.kind, status.permit(wanted))) {
            None if !opening.contains(Opening::CREATE) => return Err(Errno::NOENT),
            None if target.names_folder() || opening.contains(Opening::DIRECTORY) => return Err(Errno::ISDIR),
            None => {}
            Some(_) if is_exclusive => return Err(Errno::EXIST),
            Some((Kind::Directory, _)) if changes || opening.contains(Opening::CREATE) => return Err(Errno::ISDIR),
            Some((Kind::Directory, permitted)) => return permitted.map(|()| Object::Path { path, listing: None }),
            Some(_) if opening.contains(Opening::DIRECTORY) => return Err(Errno::NOTDIR),
            Some(_) if wanted == 0 => return Ok(Object::Path { path, listing: None }),
            Some((Kind::Link, _)) => return Err(Errno::LOOP),
            // A socket, a device or a named pipe of the host would lead out.
            Some((Kind::Other, _)) => return Err(Errno::ACCESS),
            Some((_, permitted)) => permitted?,
        }
        if let ((Source::Object(object), _), Some(_)) = (self.namespace.source(&path), status) {
            return Ok(object.clone());
        }
        let flags = [
            (mode.contains(Mode::READ | Mode::WRITE), OFlags::RDWR),
            (mode & (Mode::READ | Mode::WRITE) == Mode::WRITE, OFlags::WRONLY),
            (mode.contains(Mode::APPEND), OFlags::APPEND),
            (opening.contains(Opening::TRUNCATE), OFlags::TRUNC),
            (status.is_none(), OFlags::CREATE | OFlags::EXCL),
            (true, OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::NOCTTY | OFlags::CLOEXEC),
        ];
        let flags = flags.into_iter().filter(|(is_set, _)| *is_set).map(|(_, flag)| flag).collect();
        let (file, node, owner) = self.once(|host, _| {
            let namespace = &host.namespace;
            let entry =
                if status.is_none() { namespace.entry_to_edit(&path) } else { namespace.entry(&path, changes) }?;
            let file = File::from(fs::openat(&entry.folder, &entry.name, flags, host.masked(permissions))?);
            let status = Status::of(&Metadata::from_file(&file).map_err(errno)?, false);
            Ok::<_, Errno>((Rc::new(file), status.node, entry.owner))
        })?;
        if status.is_none() {
            self.note_birth(node);
        } else if opening.contains(Opening::TRUNCATE) {
            self.note_write(node);
        }
        Ok(Object::File { file, node, owner })
    }

    /// A file that has no name.
    pub fn anonymous_file(&mut self) -> Result<Object> {
        let (file, node) = self.once(|_, _| {
            let file = tempfile::tempfile().map_err(errno)?;
            Metadata::from_file(&file).map(|it| (Rc::new(file), Status::of(&it, false).node)).map_err(errno)
        })?;
        self.note_birth(node);
        Ok(Object::File { file, node, owner: Owner::Guest })
    }

    /// Has `object` open for the length of `act`.
    pub fn with_open<T>(
        &mut self,
        object: Object,
        mode: Mode,
        act: impl FnOnce(&mut Self, Handle) -> Result<T>,
    ) -> Result<T> {
        let number = self.descriptors.add(object, mode, false)?;
        let result = self.descriptors.handle(number).and_then(|handle| act(self, handle));
        self.descriptors.close(number).and(result)
    }

    /// Makes it the working directory.
    pub fn enter(&mut self, target: Target) -> Result<()> {
        let folder = self.folder(target)?;
        self.status(target)?.permit(1).map(|()| self.directory = folder)
    }

    /// The entries of an open folder, from `.` and `..` on. They stay the same until they are asked for `afresh`.
    pub fn list(&mut self, handle: Handle, afresh: bool) -> Result<Listing> {
        let path = self.folder(Target::Open(handle))?;
        if let (Object::Path { listing: Some(listing), .. }, false) = (&self.descriptors.get(handle)?.object, afresh) {
            return Ok(listing.clone());
        }
        let entries = self.once(|Self { namespace, .. }, _| {
            let [own, parent] = [&path, path.parent().unwrap_or(&path)].map(|path| namespace.status(path));
            let dots = [(".".into(), own?), ("..".into(), parent?)];
            Ok::<Vec<_>, Errno>(dots.into_iter().chain(namespace.list(&path)?).collect())
        })?;
        let listing: Listing = entries.into_iter().map(|(name, status)| (name, self.as_seen(status))).collect();
        self.descriptors.get_mut(handle)?.object = Object::Path { path, listing: Some(listing.clone()) };
        Ok(listing)
    }

    /// Its path, if it is a folder.
    pub fn folder(&mut self, target: Target) -> Result<PathBuf> {
        let Found { path, status } = self.find(target)?;
        if status.ok_or(Errno::NOENT)?.kind == Kind::Directory { Ok(path) } else { Err(Errno::NOTDIR) }
    }

    pub fn read_link(&mut self, target: Target) -> Result<Vec<u8>> {
        let Found { path, status } = self.find(target.itself())?;
        match status.ok_or(Errno::NOENT)?.kind {
            Kind::Link => self.once(|host, _| host.namespace.read_link(&path)),
            _ => Err(Errno::INVAL),
        }
    }

    pub fn make_folder(&mut self, target: Target, permissions: u32) -> Result<()> {
        let permissions = self.masked(permissions);
        self.create(target, |entry| fs::mkdirat(&entry.folder, &entry.name, permissions))
    }

    /// The link may say anything, since it is only ever followed within the guest's tree.
    pub fn make_link(&mut self, contents: &[u8], target: Target) -> Result<()> {
        self.create(target, |entry| fs::symlinkat(contents, &entry.folder, &entry.name))
    }

    pub fn hard_link(&mut self, old: Target, new: Target) -> Result<()> {
        let (old, new) = (self.find(old)?, self.find(new.itself())?);
        old.status.ok_or(Errno::NOENT)?;
        new.status.map_or(Ok(()), |_| Err(Errno::EXIST))?;
        self.once(|Self { namespace, .. }, _| {
            let (old, new) = (namespace.entry(&old.path, true)?, namespace.entry_to_edit(&new.path)?);
            fs::linkat(&old.folder, &old.name, &new.folder, &new.name, AtFlags::empty())
        })
    }

    pub fn remove(&mut self, target: Target, is_folder: bool) -> Result<()> {
        let Found { path, status } = self.find(target.itself())?;
        status.ok_or(Errno::NOENT)?;
        target.check_last_name(if is_folder { Errno::INVAL } else { Errno::ISDIR })?;
        self.once(|host, _| {
            let Entry { folder, name, .. } = host.namespace.entry_to_edit(&path)?;
            fs::unlinkat(&folder, &name, if is_folder { AtFlags::REMOVEDIR } else { AtFlags::empty() })
        })
    }

    pub fn rename(&mut self, old: Target, new: Target, replaces: bool) -> Result<()> {
        [old, new].iter().try_for_each(|target| target.check_last_name(Errno::BUSY))?;
        let (wants_folder, old, new) = (new.names_folder(), self.find(old.itself())?, self.find(new.itself())?);
        if old.status.ok_or(Errno::NOENT)?.kind != Kind::Directory && wants_folder {
            return Err(Errno::NOTDIR);
        } else if new.status.is_some() && !replaces {
            return Err(Errno::EXIST);
        }
        self.once(|Self { namespace, .. }, _| {
            let (old, new) = (namespace.entry_to_edit(&old.path)?, namespace.entry_to_edit(&new.path)?);
            fs::renameat(&old.folder, &old.name, &new.folder, &new.name)
        })?;
        // Open folders are known by their paths.
        let open = self
            .descriptors
            .objects()
            .filter_map(|it| if let Object::Path { path, .. } = it { Some(path) } else { None });
        for path in open.chain([&mut self.directory]) {
            if let Ok(rest) = path.strip_prefix(&old.path) {
                *path = new.path.components().chain(rest.components()).collect();
            }
        }
        Ok(())
    }

    fn masked(&self, permissions: u32) -> fs::Mode {
        fs::Mode::from_raw_mode((permissions & PERMISSIONS & !self.umask) as _)
    }

    pub(super) fn find(&mut self, target: Target) -> Result<Found> {
        let path_of = |handle| match &self.descriptors.get(handle)?.object {
            Object::Path { path, .. } => Ok(path.clone()),
            _ => Err(Errno::NOTDIR),
        };
        let (base, path, follows) = match target {
            Target::Open(handle) => (path_of(handle)?, &b""[..], false),
            Target::Path { path: [], .. } => return Err(Errno::NOENT),
            Target::Path { base, path, follows } => (base.map_or(Ok(self.directory.clone()), path_of)?, path, follows),
        };
        let path = if path.is_empty() { base.as_os_str().as_bytes() } else { path };
        self.once(|host, _| host.namespace.resolve(&base, path, follows))
    }

    fn create(&mut self, target: Target, make: impl FnOnce(&Entry) -> Result<()>) -> Result<()> {
        let Found { path, status: None } = self.find(target.itself())? else { return Err(Errno::EXIST) };
        let made = self.once(|Self { namespace, .. }, _| {
            make(&namespace.entry_to_edit(&path)?).and_then(|()| namespace.status(&path))
        });
        made.map(|status| self.note_birth(status.node))
    }
}

impl Target<'_> {
    /// Not what it links to.
    fn itself(self) -> Self {
        if let Self::Path { base, path, .. } = self { Self::Path { base, path, follows: false } } else { self }
    }

    fn names_folder(self) -> bool {
        matches!(self, Self::Path { path: [.., b'/'], .. })
    }

    /// `.` and `..` are no names that could be taken away.
    fn check_last_name(self, error: Errno) -> Result<()> {
        let Self::Path { path, .. } = self else { return Ok(()) };
        let last = path.rsplit(|&byte| byte == b'/').find(|name| !name.is_empty());
        if matches!(last, Some(b"." | b"..")) { Err(error) } else { Ok(()) }
    }
}
