//! Stream sockets on a network of the guest's own. No socket of the host is ever opened.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use super::{Descriptors, Errno, Handle, Mode, Object, Result};

const FREE_PORTS: RangeInclusive<u16> = 32768..=60999;
const MAX_BACKLOG: usize = 1024;

/// What a pipe has besides, if it is an end of a connection.
#[derive(Clone, Copy)]
pub struct Connection {
    /// Its own and its peer's. Both are zero in a pair that has no addresses.
    pub ports: [u16; 2],
    /// Whether it will write no more.
    pub is_shut: bool,
}

fn end(peer: Handle, ports: [u16; 2]) -> Object {
    Object::Pipe { bytes: VecDeque::new(), peer, connection: Some(Connection { ports, is_shut: false }) }
}

impl Descriptors {
    pub fn add_socket_pair(&mut self, mode: Mode, closes_on_exec: bool) -> Result<[i32; 2]> {
        self.add_pair(|peer| end(peer, [0; 2]), [mode | Mode::READ | Mode::WRITE; 2], closes_on_exec)
    }

    /// Its own, which is zero until it is bound, and its peer's.
    pub fn ports(&self, handle: Handle) -> Result<(u16, Option<u16>)> {
        match self.get(handle)?.object {
            Object::Socket { port, .. } => Ok((port, None)),
            Object::Pipe { connection: Some(Connection { ports: [own, peer], .. }), .. } => Ok((own, Some(peer))),
            _ => Err(Errno::NOTSOCK),
        }
    }

    /// Zero stands for any port.
    pub fn bind(&mut self, handle: Handle, wanted: u16) -> Result<u16> {
        let (0, None) = self.ports(handle)? else { return Err(Errno::INVAL) };
        let is_free = |&port: &u16| self.socket_at(port).is_none();
        let mut any = FREE_PORTS.cycle().skip(handle as usize % FREE_PORTS.len()).take(FREE_PORTS.len());
        let port =
            if wanted == 0 { any.find(is_free) } else { Some(wanted).filter(is_free) }.ok_or(Errno::ADDRINUSE)?;
        self.get_mut(handle)?.object = Object::Socket { port, backlog: None };
        Ok(port)
    }

    pub fn listen(&mut self, handle: Handle) -> Result<()> {
        self.port_of(handle)?;
        let Object::Socket { backlog, .. } = &mut self.get_mut(handle)?.object else { return Err(Errno::INVAL) };
        backlog.get_or_insert_default();
        Ok(())
    }

    /// It succeeds or fails at once.
    pub fn connect(&mut self, handle: Handle, port: u16) -> Result<()> {
        let own = self.port_of(handle)?;
        let Object::Socket { backlog: None, .. } = self.get(handle)?.object else { return Err(Errno::ISCONN) };
        let listener = self.socket_at(port).filter(|&it| self.backlog(it).is_ok_and(|it| it.len() < MAX_BACKLOG));
        let listener = listener.ok_or(Errno::CONNREFUSED)?;
        let peer = self.insert(end(handle, [port, own]), Mode::READ | Mode::WRITE);
        self.hold(peer).and(self.backlog(listener))?.push_back(peer);
        self.get_mut(handle)?.object = end(peer, [own, port]);
        self.notify(listener);
        self.notify(handle);
        Ok(())
    }

    pub fn accept(&mut self, listener: Handle, mode: Mode, closes_on_exec: bool) -> Result<i32> {
        let number = self.ports(listener).and(self.lowest_free(0))?;
        let handle = self.backlog(listener)?.pop_front().ok_or(Errno::AGAIN)?;
        self.get_mut(handle)?.mode |= mode;
        self.assign(number, handle, closes_on_exec).inspect(|_| self.release(handle))
    }

    pub fn shut_down(&mut self, handle: Handle) -> Result<()> {
        self.ports(handle)?;
        let Object::Pipe { peer, connection: Some(ref mut connection), .. } = self.get_mut(handle)?.object else {
            return Err(Errno::NOTCONN);
        };
        connection.is_shut = true;
        self.notify(peer);
        Ok(())
    }

    /// Binds it if it is not yet.
    fn port_of(&mut self, handle: Handle) -> Result<u16> {
        match self.ports(handle)? {
            (0, None) => self.bind(handle, 0),
            (port, _) => Ok(port),
        }
    }

    fn socket_at(&self, wanted: u16) -> Option<Handle> {
        self.find(|object| matches!(*object, Object::Socket { port, .. } if port == wanted))
    }

    fn backlog(&mut self, handle: Handle) -> Result<&mut VecDeque<Handle>> {
        match &mut self.get_mut(handle)?.object {
            Object::Socket { backlog: Some(backlog), .. } => Ok(backlog),
            _ => Err(Errno::INVAL),
        }
    }
}
