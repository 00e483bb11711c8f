//! Open files, and the numbers by which a guest knows them.

use std::collections::{BTreeMap, VecDeque};
use std::ffi::OsString;
use std::fs::File;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use super::loopback::Connection;
use super::namespace::Owner;
use super::{Errno, Interest, Kind, Result, Status};

pub const MAX_DESCRIPTORS: usize = 1024;

/// Names an open file for as long as it is open, and no other after that.
pub type Handle = u64;

pub type Listing = Rc<[(OsString, Status)]>;

#[derive(Clone, Copy, Hash, PartialEq, Eq)]
pub enum Device {
    Null,
    Zero,
    Full,
    Random,
}

impl Device {
    pub const ALL: [(&str, Self); 5] = [
        ("null", Self::Null),
        ("zero", Self::Zero),
        ("full", Self::Full),
        ("random", Self::Random),
        ("urandom", Self::Random),
    ];
}

#[derive(Clone)]
pub enum Object {
    Input,
    /// Standard output or standard error.
    Output(usize),
    Device(Device),
    File {
        file: Rc<File>,
        node: (u64, u64),
        owner: Owner,
    },
    /// A file that we hold in memory.
    Bytes(Arc<[u8]>),
    /// Also whatever is opened only to be named.
    Path {
        path: PathBuf,
        listing: Option<Listing>,
    },
    /// An end of a pipe or of a connection, with the bytes that have come to it.
    Pipe {
        bytes: VecDeque<u8>,
        peer: Handle,
        connection: Option<Connection>,
    },
    /// One that is not connected. If it listens, it holds the connections that have not been accepted.
    Socket {
        port: u16,
        backlog: Option<VecDeque<Handle>>,
    },
    /// An `eventfd`.
    Counter {
        value: u64,
        is_semaphore: bool,
    },
    /// An `epoll` instance.
    Poller(VecDeque<Interest>),
}

impl Object {
    /// Of one that is not the host's.
    pub(super) fn made_up_status(&self) -> Status {
        match self {
            Self::Input => Status::made_up(Kind::Pipe, 0o600, "input"),
            Self::Output(stream) => Status::made_up(Kind::Pipe, 0o600, ("output", stream)),
            Self::Pipe { peer, connection: Some(_), .. } => Status::made_up(Kind::Socket, 0o777, ("pipe", peer)),
            Self::Socket { port, .. } => Status::made_up(Kind::Socket, 0o777, ("socket", port)),
            Self::Pipe { peer, .. } => Status::made_up(Kind::Pipe, 0o600, ("pipe", peer)),
            Self::Device(device) => Status::made_up(Kind::Device, 0o666, ("device", device)),
            Self::Bytes(bytes) => {
                Status { size: bytes.len() as u64, ..Status::made_up(Kind::File, 0o555, bytes.as_ptr()) }
            }
            _ => Status::made_up(Kind::Other, 0o600, "anonymous"),
        }
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub struct Mode: u8 {
        const READ = 1;
        const WRITE = 1 << 1;
        const APPEND = 1 << 2;
        const NONBLOCKING = 1 << 3;
    }
}

#[derive(Clone)]
pub struct Open {
    pub object: Object,
    pub mode: Mode,
    pub offset: u64,
    /// The value of [`Descriptors::events`] when it may last have become ready.
    pub stamp: u64,
    users: u32,
}

#[derive(Clone, Copy)]
pub struct Descriptor {
    pub handle: Handle,
    pub closes_on_exec: bool,
}

#[derive(Clone, Default)]
pub struct Descriptors {
    numbers: BTreeMap<i32, Descriptor>,
    open: BTreeMap<Handle, Open>,
    next: Handle,
    /// Grows whenever something may have become ready.
    pub events: u64,
}

impl Descriptors {
    pub(super) fn standard() -> Self {
        let mut descriptors = Self::default();
        for (object, mode) in
            [(Object::Input, Mode::READ), (Object::Output(0), Mode::WRITE), (Object::Output(1), Mode::WRITE)]
        {
            _ = descriptors.add(object, mode, false);
        }
        descriptors
    }

    pub fn add(&mut self, object: Object, mode: Mode, closes_on_exec: bool) -> Result<i32> {
        let (number, handle) = (self.lowest_free(0)?, self.insert(object, mode));
        self.assign(number, handle, closes_on_exec)
    }

    /// The end to read, and the end to write.
    pub fn add_pipe(&mut self, mode: Mode, closes_on_exec: bool) -> Result<[i32; 2]> {
        let end = |peer| Object::Pipe { bytes: VecDeque::new(), peer, connection: None };
        self.add_pair(end, [mode | Mode::READ, mode | Mode::WRITE], closes_on_exec)
    }

    /// `end` makes each, given the other.
    pub(super) fn add_pair(
        &mut self,
        end: impl Fn(Handle) -> Object,
        modes: [Mode; 2],
        closes_on_exec: bool,
    ) -> Result<[i32; 2]> {
        self.lowest_free(self.lowest_free(0)? + 1)?;
        let [first, second] = [self.next + 1, self.next].map(end);
        Ok([self.add(first, modes[0], closes_on_exec)?, self.add(second, modes[1], closes_on_exec)?])
    }

    /// Nobody holds it yet.
    pub(super) fn insert(&mut self, object: Object, mode: Mode) -> Handle {
        self.open.insert(self.next, Open { object, mode, offset: 0, stamp: 0, users: 0 });
        self.next += 1;
        self.next - 1
    }

    pub(super) fn find(&self, fits: impl Fn(&Object) -> bool) -> Option<Handle> {
        self.open.iter().find(|(_, open)| fits(&open.object)).map(|(&handle, _)| handle)
    }

    pub fn lowest_free(&self, from: i32) -> Result<i32> {
        (from..MAX_DESCRIPTORS as i32).find(|number| !self.numbers.contains_key(number)).ok_or(Errno::MFILE)
    }

    /// Closes what had the number.
    pub fn assign(&mut self, number: i32, handle: Handle, closes_on_exec: bool) -> Result<i32> {
        if number as usize >= MAX_DESCRIPTORS {
            return Err(Errno::BADF);
        }
        self.hold(handle)?;
        if let Some(old) = self.numbers.insert(number, Descriptor { handle, closes_on_exec }) {
            self.release(old.handle);
        }
        Ok(number)
    }

    pub fn close(&mut self, number: i32) -> Result<()> {
        self.numbers.remove(&number).map(|old| self.release(old.handle)).ok_or(Errno::BADF)
    }

    /// Keeps it open without a number.
    pub fn hold(&mut self, handle: Handle) -> Result<()> {
        self.get_mut(handle).map(|open| open.users += 1)
    }

    pub fn release(&mut self, handle: Handle) {
        let Ok(open) = self.get_mut(handle) else { return };
        open.users -= 1;
        match (open.users == 0).then(|| self.open.remove(&handle)).flatten().map(|open| open.object) {
            Some(Object::Pipe { peer, .. }) => self.notify(peer),
            Some(Object::Socket { backlog: Some(backlog), .. }) => backlog.into_iter().for_each(|it| self.release(it)),
            _ => {}
        }
    }

    pub fn descriptor(&mut self, number: i32) -> Result<&mut Descriptor> {
        self.numbers.get_mut(&number).ok_or(Errno::BADF)
    }

    pub fn handle(&self, number: i32) -> Result<Handle> {
        self.numbers.get(&number).map(|descriptor| descriptor.handle).ok_or(Errno::BADF)
    }

    pub fn get(&self, handle: Handle) -> Result<&Open> {
        self.open.get(&handle).ok_or(Errno::BADF)
    }

    pub fn get_mut(&mut self, handle: Handle) -> Result<&mut Open> {
        self.open.get_mut(&handle).ok_or(Errno::BADF)
    }

    pub(super) fn objects(&mut self) -> impl Iterator<Item = &mut Object> {
        self.open.values_mut().map(|open| &mut open.object)
    }

    /// Says that it may have become ready.
    pub fn notify(&mut self, handle: Handle) {
        self.events += 1;
        if let Some(open) = self.open.get_mut(&handle) {
            open.stamp = self.events;
        }
    }
}
