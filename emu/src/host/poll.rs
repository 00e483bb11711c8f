//! Which open files are ready, and `epoll`'s lists of them.

use std::collections::VecDeque;

use super::transfer::PIPE_ATOM;
use super::{Errno, Handle, Host, Mode, Object, PIPE_BYTES, Result};

/// How deep pollers may watch pollers.
const MAX_NESTING: u32 = 4;

bitflags::bitflags! {
    /// As Linux numbers them, for `poll` and `epoll` alike.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub struct Ready: u32 {
        const READ = 1 | 0x40;
        const WRITE = 4 | 0x100;
        const ERROR = 8;
        const HUNG_UP = 0x10;
        const INVALID = 0x20;
        const PEER_ENDED = 0x2000;
        const ONE_SHOT = 1 << 30;
        const EDGE = 1 << 31;
        /// What is reported without being asked for.
        const ALWAYS = Self::ERROR.bits() | Self::HUNG_UP.bits() | Self::INVALID.bits();
    }
}

/// A file that a poller watches.
#[derive(Clone)]
pub struct Interest {
    pub descriptor: i32,
    pub handle: Handle,
    pub wanted: Ready,
    pub data: u64,
    /// The file's stamp when its edge was last reported.
    pub reported: Option<u64>,
}

impl Host {
    pub fn readiness_of(&mut self, descriptor: i32) -> Ready {
        self.descriptors.handle(descriptor).map_or(Ready::INVALID, |handle| self.readiness(handle))
    }

    pub fn readiness(&mut self, handle: Handle) -> Ready {
        let Ok(open) = self.descriptors.get(handle) else { return Ready::INVALID };
        let when = |holds, ready| if holds { ready } else { Ready::empty() };
        match open.object {
            Object::Input => match self.peek_input(1) {
                Ok(bytes) if bytes.is_empty() => Ready::READ | Ready::HUNG_UP,
                next => when(next.is_ok(), Ready::READ),
            },
            Object::Output(_) => Ready::WRITE,
            Object::Pipe { ref bytes, peer, connection } => {
                let (has_ended, to_read) = (!self.has_writer(handle), when(!bytes.is_empty(), Ready::READ));
                let to_write = match self.descriptors.get(peer).map(|peer| &peer.object) {
                    Ok(Object::Pipe { bytes, .. }) => when(PIPE_BYTES - bytes.len() >= PIPE_ATOM, Ready::WRITE),
                    _ => Ready::WRITE,
                };
                match connection {
                    Some(_) => to_read | to_write | when(has_ended, Ready::READ | Ready::PEER_ENDED),
                    None if open.mode.contains(Mode::READ) => to_read | when(has_ended, Ready::HUNG_UP),
                    None => to_write | when(has_ended, Ready::ERROR),
                }
            }
            Object::Socket { backlog: Some(ref backlog), .. } => when(!backlog.is_empty(), Ready::READ),
            Object::Socket { .. } => Ready::WRITE | Ready::HUNG_UP,
            Object::Counter { value, .. } => when(value > 0, Ready::READ) | when(value < u64::MAX - 1, Ready::WRITE),
            Object::Poller(ref interests) => {
                when(interests.clone().iter().any(|interest| !self.news(interest).is_empty()), Ready::READ)
            }
            _ => Ready::READ | Ready::WRITE,
        }
    }

    /// Without those whose files have been closed.
    pub fn interests(&mut self, poller: Handle) -> Result<&mut VecDeque<Interest>> {
        let Object::Poller(interests) = &self.descriptors.get(poller)?.object else { return Err(Errno::INVAL) };
        let live = interests.iter().filter(|interest| self.descriptors.get(interest.handle).is_ok()).cloned().collect();
        let object = &mut self.descriptors.get_mut(poller)?.object;
        *object = Object::Poller(live);
        if let Object::Poller(interests) = object { Ok(interests) } else { Err(Errno::INVAL) }
    }

    /// Refuses a file that is always ready, and a poller that would come to watch itself.
    pub fn check_watchable(&self, poller: Handle, handle: Handle, depth: u32) -> Result<()> {
        match &self.descriptors.get(handle).map(|open| &open.object) {
            Ok(Object::Poller(_)) if handle == poller || depth > MAX_NESTING => Err(Errno::LOOP),
            Ok(Object::Poller(inner)) => {
                inner.iter().try_for_each(|it| self.check_watchable(poller, it.handle, depth + 1))
            }
            Ok(Object::File { .. } | Object::Bytes(_) | Object::Path { .. } | Object::Device(_)) => Err(Errno::PERM),
            _ => Ok(()),
        }
    }

    /// Takes at most so many events, each with its data. Those that were reported go last, so none starves.
    pub fn take_events(&mut self, poller: Handle, most: usize) -> Result<Vec<(Ready, u64)>> {
        let (mut events, mut quiet, mut reported) = (Vec::new(), VecDeque::new(), Vec::new());
        for mut interest in std::mem::take(self.interests(poller)?) {
            let news = if events.len() < most { self.news(&interest) } else { Ready::empty() };
            if news.is_empty() {
                quiet.push_back(interest);
                continue;
            }
            events.push((news, interest.data));
            interest.reported = interest.wanted.contains(Ready::EDGE).then(|| self.stamp(interest.handle));
            if interest.wanted.contains(Ready::ONE_SHOT) {
                interest.wanted = Ready::empty();
            }
            reported.push(interest);
        }
        quiet.extend(reported);
        *self.interests(poller)? = quiet;
        Ok(events)
    }

    fn news(&mut self, interest: &Interest) -> Ready {
        let is_old = interest.reported == Some(self.stamp(interest.handle));
        if is_old { Ready::empty() } else { self.readiness(interest.handle) & (interest.wanted - Ready::INVALID) }
    }

    /// Each reading of standard input may be followed by an edge.
    fn stamp(&self, handle: Handle) -> u64 {
        let open = self.descriptors.get(handle);
        open.map_or(0, |open| if matches!(open.object, Object::Input) { self.consumed } else { open.stamp })
    }
}
