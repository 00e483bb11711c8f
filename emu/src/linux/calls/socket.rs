//! TCP over IPv4 within the process, and pairs of local sockets. See socket(2) and ip(7).

use super::files::{CLOSE_ON_EXEC, NONBLOCKING, mode_of};
use super::{Guest, Outcome, calls, done, fail, require};
use crate::host::{Errno, Handle, Mode, Object, PIPE_BYTES, Result};

const UNIX: i32 = 1;
const INET: i32 = 2;
const STREAM: u32 = 1;
const LOOPBACK: [u8; 4] = [127, 0, 0, 1];

pub const DONT_WAIT: u32 = 0x40;
pub const NO_SIGNAL: u32 = 0x4000;

calls! { g;
    socket(family: Int, kind: Flags, _: Int) => {
        let (mode, closes) = flags_of(kind, family == INET)?;
        g.host.descriptors.add(Object::Socket { port: 0, backlog: None }, mode, closes)
    };
    socketpair(family: Int, kind: Flags, _: Int, out: Hex) => {
        let (mode, closes) = flags_of(kind, family == UNIX)?;
        g.store_pair(out, |descriptors| descriptors.add_socket_pair(mode, closes))
    };
    bind(fd: Int, address: Hex, size: Size) => {
        let (handle, port) = (g.socket(fd)?, g.load_port(address, size)?.ok_or(Errno::ADDRNOTAVAIL)?);
        g.host.descriptors.bind(handle, port).map(drop)
    };
    connect(fd: Int, address: Hex, size: Size) => {
        let (handle, port) = (g.socket(fd)?, g.load_port(address, size)?.ok_or(Errno::NETUNREACH)?);
        g.host.descriptors.connect(handle, port)
    };
    listen(fd: Int, _: Int) => g.socket(fd).and_then(|handle| g.host.descriptors.listen(handle));
    accept(fd: Int, out: Hex, size: Hex) => g.accept(fd, out, size, 0);
    accept4(fd: Int, out: Hex, size: Hex, flags: Flags) => g.accept(fd, out, size, flags);
    shutdown(fd: Int, how: Int) =>
        g.socket(fd).and_then(|it| if how == 0 { Ok(()) } else { g.host.descriptors.shut_down(it) });
    getsockname(fd: Int, out: Hex, size: Hex) => g.store_address(g.socket(fd)?, false, out, size);
    getpeername(fd: Int, out: Hex, size: Hex) => g.store_address(g.socket(fd)?, true, out, size);
    // No option changes anything on a network without delay or loss.
    setsockopt(fd: Int, _: Int, _: Int) => g.socket(fd).map(drop);
    getsockopt(fd: Int, level: Int, option: Int, out: Hex, size: Hex) => {
        let value = match (g.socket(fd).and(Ok(level))?, option) {
            // `SO_TYPE`, `SO_SNDBUF` and `SO_RCVBUF`.
            (1, 3) => STREAM,
            (1, 7 | 8) => PIPE_BYTES as u32,
            _ => 0,
        };
        g.store_cut(out, size, &g.record(4).with([(0, 4, value.into())]).bytes)
    };

    send | sendto(fd: Int, buffer: Data, count: Size, flags: Flags) =>
        g.take_flags(fd, flags).map_or_else(fail, |()| g.write_one(fd, buffer, count));
    recv | recvfrom(fd: Int, buffer: Out, count: Size, flags: Flags) =>
        g.take_flags(fd, flags).map_or_else(fail, |()| g.read_one(fd, buffer, count));
    sendmsg(fd: Int, message: Hex, flags: Flags) => {
        let [_, _, list, count, _, control] = g.take_flags(fd, flags).and(g.load_words(message))?;
        if control == 0 { g.with_vectors(Guest::write, fd, list, count as i32, None) } else { fail(Errno::OPNOTSUPP) }
    };
    recvmsg(fd: Int, message: Hex, flags: Flags) => {
        let [name, _, list, count, control] = g.take_flags(fd, flags).and(g.load_words(message))?;
        let read = g.with_vectors(Guest::read, fd, list, count as i32, None)?;
        g.store_words(message, &[name, 0, list, count, control, 0]).and(g.store_int(message + 48, 0)).map(|()| read)
    };
}

/// How it is open, and whether it closes on exec.
fn flags_of(kind: u32, is_known_family: bool) -> Result<(Mode, bool)> {
    if !is_known_family || kind & !(CLOSE_ON_EXEC | NONBLOCKING) != STREAM {
        return Err(Errno::AFNOSUPPORT);
    }
    Ok((mode_of(kind & NONBLOCKING | 2), kind & CLOSE_ON_EXEC != 0))
}

impl Guest<'_> {
    fn socket(&self, fd: i32) -> Result<Handle> {
        self.host.descriptors.handle(fd).and_then(|handle| self.host.descriptors.ports(handle).and(Ok(handle)))
    }

    fn take_flags(&mut self, fd: i32, flags: u32) -> Result<()> {
        self.attempt().flags = flags;
        self.socket(fd).and(if flags & !(DONT_WAIT | NO_SIGNAL) == 0 { Ok(()) } else { Err(Errno::OPNOTSUPP) })
    }

    /// `None` if the address is another machine's.
    fn load_port(&mut self, address: u64, size: u64) -> Result<Option<u16>> {
        let address = require(size as u32 >= 16).and(self.load(address, 8))?;
        match address.bytes[2..] {
            _ if address.get(0, 2) != INET as u64 => Err(Errno::AFNOSUPPORT),
            [high, low, 127, ..] | [high, low, 0, 0, 0, 0] => Ok(Some(u16::from_be_bytes([high, low]))),
            _ => Ok(None),
        }
    }

    fn store_address(&mut self, handle: Handle, is_peer: bool, out: u64, size: u64) -> Result<()> {
        let (own, peer) = self.host.descriptors.ports(handle)?;
        let port = if is_peer { peer.ok_or(Errno::NOTCONN)? } else { own };
        let (family, length) = if peer == Some(0) { (UNIX, 2) } else { (INET, 16) };
        let mut address = self.record(16).with([(0, 2, family as u64)]);
        self.store_cut(out, size, &address.put_bytes(2, &port.to_be_bytes()).put_bytes(4, &LOOPBACK).bytes[..length])
    }

    /// Stores as much as the number at `size` has room for, and leaves the whole length there.
    fn store_cut(&mut self, out: u64, size: u64, bytes: &[u8]) -> Result<()> {
        let room = self.load_int(size)? as usize;
        self.store(out, &bytes[..room.min(bytes.len())]).and(self.store_int(size, bytes.len() as u32))
    }

    fn accept(&mut self, fd: i32, out: u64, size: u64, flags: u32) -> Outcome {
        let (listener, (mode, closes)) = (self.socket(fd)?, flags_of(flags | STREAM, true).or(Err(Errno::INVAL))?);
        let accepted = match self.host.descriptors.accept(listener, mode, closes) {
            Err(Errno::AGAIN) => return self.await_descriptor(fd, listener),
            accepted => accepted?,
        };
        if out != 0 {
            self.store_address(self.socket(accepted)?, true, out, size)?;
        }
        done(accepted as u64)
    }
}
