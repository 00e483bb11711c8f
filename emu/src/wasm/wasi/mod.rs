//! WASI preview 1, on the same files, clock and randomness as a Linux process has.

mod call;
mod descriptors;
mod paths;
mod process;

use std::ffi::OsString;
use std::ops::Range;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::rc::Rc;

use decoders::text::quoted;
use decoders::wasm::{ImportType, Valid, Value};

use self::call::{Call, Function, Halt};
use super::{Func, Instance, LinkError, Stop, Store};
use crate::host::{Handle, Host, Mode, Namespace, Object, Options};

pub const MODULE: &str = "wasi_snapshot_preview1";
/// It numbers and lays out some things differently, so only these of its functions are ours.
const OLDER: (&str, [&str; 3]) = ("wasi_unstable", ["fd_write", "fd_read", "proc_exit"]);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(u32),
    /// It wrote to a pipe that nobody reads.
    BrokenPipe,
    /// It called a function that is not implemented, whose name is safe to print.
    Lacking(String),
    Stopped(Stop),
}

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error(transparent)]
    Link(#[from] LinkError),
    #[error(transparent)]
    Host(#[from] std::io::Error),
}

pub struct Process {
    pub store: Store,
    pub instance: Instance,
    /// Many a module imports what it never calls, so one that we lack has only its name.
    imports: Vec<(Func, Result<&'static Function, String>)>,
    state: Checkpoint,
}

/// All that WASI keeps for a process. The store is no part of it.
#[derive(Clone)]
pub struct Checkpoint {
    host: Host,
    arguments: Rc<[OsString]>,
    environment: Rc<[OsString]>,
    /// The folders that were open at the start, with the names by which the guest finds them.
    preopened: Rc<[(Handle, Vec<u8>)]>,
    is_traced: bool,
    /// The instructions of the calls before this one.
    earlier: u64,
    written: Vec<Range<u64>>,
}

impl Process {
    pub fn load(mut store: Store, module: &Valid, options: Options) -> Result<Self, LoadError> {
        let (mut imports, mut externs) = (Vec::new(), Vec::new());
        for import in &module.imports {
            let is_ours = import.module == MODULE || OLDER.1.contains(&&*import.name);
            let function = match import.ty {
                ImportType::Function(ty) if [MODULE, OLDER.0].contains(&&*import.module) => {
                    let function =
                        Function::named(&import.name).filter(|_| is_ours).ok_or_else(|| quoted(&import.name));
                    let signature =
                        function.as_ref().map_or_else(|_| module.signatures[ty as usize].clone(), |it| it.signature());
                    Some((store.host_function(&signature), function))
                }
                _ => None,
            };
            externs.push(function.as_ref().map(|&(function, _)| function.into()));
            imports.extend(function);
        }
        let mut host = Host::new(Namespace::new(&options.grants, options.scratch)?, options.streams, options.seed);
        let state = Checkpoint {
            preopened: preopen(&mut host).into(),
            host,
            arguments: options.arguments.into(),
            environment: options.environment.into(),
            is_traced: options.strace,
            earlier: 0,
            written: Vec::new(),
        };
        let instance = store.instantiate(module, &externs)?;
        store.memory(instance).into_iter().for_each(|memory| memory.limit_to(options.memory));
        Ok(Self { store, instance, imports, state })
    }

    /// Runs a call to its end. `resume` runs the store until it stops, in whatever way the caller wants to watch.
    pub fn run(&mut self, function: Func, arguments: &[Value], mut resume: impl FnMut(&mut Store) -> Stop) -> Ending {
        self.store.begin(function, arguments);
        let ending = loop {
            match resume(&mut self.store) {
                Stop::Host(function) if let Some(ending) = self.serve(function) => break ending,
                Stop::Host(_) => {}
                stop => break Ending::Stopped(stop),
            }
        };
        self.state.earlier += self.store.executed();
        ending
    }

    /// Answers the call at which the store has stopped with [`Stop::Host`], unless that ends the process.
    pub fn serve(&mut self, function: Func) -> Option<Ending> {
        let called = match self.imports.iter().find(|(known, _)| *known == function) {
            Some((_, Ok(called))) => *called,
            Some((_, Err(name))) => return Some(Ending::Lacking(name.clone())),
            None => return Some(Ending::Stopped(Stop::Host(function))),
        };
        let arguments: Vec<_> = self.store.arguments(function).iter().map(|value| value.bits as u64).collect();
        self.state.host.clock.executed = self.state.earlier + self.store.executed();
        self.state.written.clear();
        let memory = self.store.memory(self.instance).map_or(&mut [][..], |memory| memory.bytes_mut());
        match (Call { state: &mut self.state, memory }).make(called, &arguments) {
            Ok(errno) => self.store.answer(function, &[Value::i32(errno.into())]),
            Err(ending) => return Some(ending),
        }
        None
    }

    /// From the first one on, all that comes from the host is kept, so that a run over the past repeats no effect.
    pub fn checkpoint(&self) -> Checkpoint {
        self.state.host.record();
        self.state.clone()
    }

    pub fn restore(&mut self, checkpoint: &Checkpoint) {
        self.state = checkpoint.clone();
    }

    /// For after the state has been changed by hand: effects happen afresh from here on.
    pub fn forget_future(&mut self) {
        self.state.host.forget_future();
    }

    /// What the last call that was served has stored in memory.
    pub fn written(&self) -> &[Range<u64>] {
        &self.state.written
    }
}

/// Go takes the first for its working directory. wasi-libc takes the last that is called `.` or `/`.
fn preopen(host: &mut Host) -> Vec<(Handle, Vec<u8>)> {
    let named = |path: &Path| (path.to_owned(), path.as_os_str().as_bytes().to_vec());
    let mut folders: Vec<_> =
        host.namespace().granted().chain(["/", "/tmp", "/dev"].map(Path::new)).map(named).collect();
    folders.push((host.directory.clone(), b".".to_vec()));
    let open = |(path, name)| {
        let number = host.descriptors.add(Object::Path { path, listing: None }, Mode::READ, false).ok()?;
        Some((host.descriptors.handle(number).ok()?, name))
    };
    folders.into_iter().filter_map(open).collect()
}

type Outcome<T = ()> = Result<T, Halt>;
