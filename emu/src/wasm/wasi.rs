//! A guest that uses WASI. It reaches nothing of the host but the two streams that it is given.

use std::io::{ErrorKind, Write};

use decoders::text::quoted;
use decoders::wasm::{ImportType, Signature, Type, Valid, Value};

use super::memory::span;
use super::{Func, Instance, LinkError, Stop, Store};

pub const MODULE: &str = "wasi_snapshot_preview1";
const OLDER_MODULE: &str = "wasi_unstable";

const SUCCESS: u32 = 0;
const BADF: u32 = 8;
const FAULT: u32 = 21;
const INVAL: u32 = 28;
const IO: u32 = 29;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(u32),
    /// It wrote to a pipe that nobody reads.
    BrokenPipe,
    /// It called a function that is not implemented, whose name is safe to print.
    Lacking(String),
    Stopped(Stop),
}

#[derive(Clone)]
enum Call {
    FdWrite,
    ProcExit,
    /// Many a module imports what it never calls.
    Lacking(String),
}

pub struct Process {
    pub store: Store,
    pub instance: Instance,
    calls: Vec<(Func, Call)>,
    /// Standard output and standard error.
    streams: [Box<dyn Write>; 2],
}

impl Process {
    pub fn load(mut store: Store, module: &Valid, streams: [Box<dyn Write>; 2]) -> Result<Self, LinkError> {
        let (mut calls, mut imports) = (Vec::new(), Vec::new());
        for import in &module.imports {
            let words =
                |params, results| Signature { params: vec![Type::I32; params], results: vec![Type::I32; results] };
            let call = match (import.ty, &*import.name) {
                _ if ![MODULE, OLDER_MODULE].contains(&&*import.module) => None,
                (_, "fd_write") => Some((Call::FdWrite, words(4, 1))),
                (_, "proc_exit") => Some((Call::ProcExit, words(1, 0))),
                (ImportType::Function(ty), name) => {
                    Some((Call::Lacking(quoted(name)), module.signatures[ty as usize].clone()))
                }
                _ => None,
            };
            let call = call.map(|(call, signature)| (store.host_function(&signature), call));
            imports.push(call.as_ref().map(|&(function, _)| function.into()));
            calls.extend(call);
        }
        Ok(Self { instance: store.instantiate(module, &imports)?, store, calls, streams })
    }

    /// Runs a call to its end. `resume` runs the store until it stops, in whatever way the caller wants to watch.
    pub fn run(&mut self, function: Func, arguments: &[Value], mut resume: impl FnMut(&mut Store) -> Stop) -> Ending {
        self.store.begin(function, arguments);
        loop {
            let stop = resume(&mut self.store);
            let Stop::Host(function) = stop else { return Ending::Stopped(stop) };
            let arguments: Vec<_> = self.store.arguments(function).iter().map(|value| value.bits as u32).collect();
            let errno = match (self.calls.iter().find(|(known, _)| *known == function), &arguments[..]) {
                (Some((_, Call::FdWrite)), &[descriptor, vectors, count, written]) => {
                    match self.write(descriptor, vectors, count, written) {
                        Ok(errno) => errno,
                        Err(ErrorKind::BrokenPipe) => return Ending::BrokenPipe,
                        Err(_) => IO,
                    }
                }
                (Some((_, Call::ProcExit)), &[status]) => return Ending::Exited(status),
                (Some((_, Call::Lacking(name))), _) => return Ending::Lacking(name.clone()),
                _ => return Ending::Stopped(stop),
            };
            self.store.answer(function, &[Value::i32(errno)]);
        }
    }

    fn write(&mut self, descriptor: u32, vectors: u32, count: u32, written: u32) -> Result<u32, ErrorKind> {
        let Some(stream) = self.streams.get_mut(descriptor.wrapping_sub(1) as usize) else { return Ok(BADF) };
        let memory = self.store.memory(self.instance).map_or(&mut [][..], |memory| memory.bytes_mut());
        let vectors = count.checked_mul(8).and_then(|bytes| memory.get(span(vectors, bytes)));
        let Some(vectors) = vectors.filter(|_| memory.get(span(written, 4)).is_some()) else { return Ok(FAULT) };
        let buffers = vectors.as_chunks::<8>().0.iter().map(|vector| {
            let [start, length] = bytemuck::cast(*vector);
            memory.get(span(start, length))
        });
        let Some(total) = buffers.clone().map(|buffer| buffer.map(<[u8]>::len)).sum::<Option<usize>>() else {
            return Ok(FAULT);
        };
        let Ok(total) = u32::try_from(total) else { return Ok(INVAL) };
        let sent = buffers.flatten().try_for_each(|buffer| stream.write_all(buffer)).and_then(|()| stream.flush());
        sent.map_err(|error| error.kind())?;
        memory[span(written, 4)].copy_from_slice(&total.to_le_bytes());
        Ok(SUCCESS)
    }
}
