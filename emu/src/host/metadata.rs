//! What is recorded about a file, as the guest sees and changes it.

use std::fs::File;

use cap_std::fs::Metadata;
use rustc_hash::FxHashMap;
use rustix::fs::{self, AtFlags, Timespec, Timestamps};

use super::files::PERMISSIONS;
use super::namespace::{Entry, Found, Owner};
use super::{Errno, Host, Kind, Object, Result, SECOND, Status, Target, errno};

#[derive(Clone, Copy)]
pub enum Time {
    Unchanged,
    Now,
    At(i64),
}

/// The numbers and times that the guest sees for the host's files. The host's own would differ from run to run.
#[derive(Clone, Default)]
pub struct Nodes {
    known: FxHashMap<(u64, u64), Node>,
    count: u64,
}

#[derive(Clone)]
struct Node {
    number: u64,
    /// Once the guest has changed them.
    times: Option<[i64; 3]>,
}

impl Nodes {
    fn get(&mut self, node: (u64, u64)) -> &mut Node {
        self.known.entry(node).or_insert_with(|| {
            self.count += 1;
            Node { number: self.count, times: None }
        })
    }
}

impl Host {
    pub fn status(&mut self, target: Target) -> Result<Status> {
        let open = if let Target::Open(handle) = target { Some(self.descriptors.get(handle)?) } else { None };
        let status = match open.map(|open| &open.object) {
            None | Some(Object::Path { .. }) => self.find(target)?.status.ok_or(Errno::NOENT)?,
            Some(&Object::File { ref file, owner, .. }) => {
                let file = file.clone();
                self.once(|_, _| {
                    Metadata::from_file(&file).map(|it| Status::of(&it, owner == Owner::User)).map_err(errno)
                })?
            }
            Some(object) if self.is_a_terminal(object) => Status { kind: Kind::Device, ..object.made_up_status() },
            Some(object) => object.made_up_status(),
        };
        Ok(self.as_seen(status))
    }

    pub fn is_a_terminal(&self, object: &Object) -> bool {
        match *object {
            Object::Input => self.is_terminal(None),
            Object::Output(stream) => self.is_terminal(Some(stream)),
            _ => false,
        }
    }

    pub fn set_permissions(&mut self, target: Target, permissions: u32) -> Result<()> {
        let permissions = permissions & PERMISSIONS;
        let by_name = |entry: &Entry| {
            let permissions = cap_std::fs::PermissionsExt::from_mode(permissions);
            entry.folder.set_permissions(&entry.name, permissions).map_err(errno)
        };
        self.change(target, |file| fs::fchmod(file, fs::Mode::from_raw_mode(permissions as _)), by_name)
    }

    /// Of the last access and of the last write.
    pub fn set_times(&mut self, target: Target, times: [Time; 2]) -> Result<()> {
        let [last_access, last_modification] = times.map(|time| match time {
            Time::Unchanged => Timespec { tv_sec: 0, tv_nsec: fs::UTIME_OMIT },
            Time::Now => Timespec { tv_sec: 0, tv_nsec: fs::UTIME_NOW },
            Time::At(time) => {
                Timespec { tv_sec: time.div_euclid(SECOND as i64), tv_nsec: time.rem_euclid(SECOND as i64) as _ }
            }
        });
        let (stamps, before) = (Timestamps { last_access, last_modification }, self.status(target)?);
        let by_name = |entry: &Entry| fs::utimensat(&entry.folder, &entry.name, &stamps, AtFlags::SYMLINK_NOFOLLOW);
        self.change(target, |file| fs::futimens(file, &stamps), by_name)?;
        let (now, mut seen) = (self.clock.calendar() as i64, before.times.unwrap_or_default());
        for (seen, time) in seen.iter_mut().zip(times.into_iter().chain([Time::Now])) {
            *seen = match time {
                Time::Unchanged => *seen,
                Time::Now => now,
                Time::At(time) => time,
            };
        }
        self.nodes.get(before.node).times = Some(seen);
        Ok(())
    }

    pub(super) fn note_write(&mut self, node: (u64, u64)) {
        let (now, times) = (self.clock.calendar() as i64, &mut self.nodes.get(node).times);
        *times = Some([times.map_or(now, |[accessed, ..]| accessed), now, now]);
    }

    /// The host may or may not have reused the inode.
    pub(super) fn note_birth(&mut self, node: (u64, u64)) {
        self.nodes.known.remove(&node);
        self.note_write(node);
    }

    pub(super) fn as_seen(&mut self, status: Status) -> Status {
        let node = self.nodes.get(status.node);
        Status {
            number: node.number,
            times: node.times.or(status.times).or(Some([self.clock.boot as i64; _])),
            ..status
        }
    }

    /// Changes what is recorded about a file, which the host would allow even of one that is open only to be read.
    fn change(
        &mut self,
        target: Target,
        when_open: impl FnOnce(&File) -> Result<()>,
        by_name: impl FnOnce(&Entry) -> Result<()>,
    ) -> Result<()> {
        if let Target::Open(handle) = target
            && let Object::File { file, owner, .. } = self.descriptors.get(handle)?.object.clone()
        {
            return if owner != Owner::System { self.once(|_, _| when_open(&file)) } else { Err(Errno::ROFS) };
        }
        let Found { path, status } = self.find(target).map_err(|error| match target {
            Target::Open(_) => Errno::PERM,
            Target::Path { .. } => error,
        })?;
        status.ok_or(Errno::NOENT)?;
        self.once(|host, _| by_name(&host.namespace.entry(&path, true)?))
    }
}
