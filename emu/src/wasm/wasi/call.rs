//! A call of one of WASI's functions: its table, its memory and its errors.

use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use decoders::wasm::{Signature, Type};

use super::super::memory::span;
use super::{Checkpoint, Ending, Outcome, descriptors, paths, process};
use crate::host::{Errno, Handle, Host};

/// WASI's errors in the order of their numbers, from 1.
const ERRORS: &str = "2BIG ACCES ADDRINUSE ADDRNOTAVAIL AFNOSUPPORT AGAIN ALREADY BADF BADMSG BUSY CANCELED CHILD \
    CONNABORTED CONNREFUSED CONNRESET DEADLK DESTADDRREQ DOM DQUOT EXIST FAULT FBIG HOSTUNREACH IDRM ILSEQ INPROGRESS \
    INTR INVAL IO ISCONN ISDIR LOOP MFILE MLINK MSGSIZE MULTIHOP NAMETOOLONG NETDOWN NETRESET NETUNREACH NFILE NOBUFS \
    NODEV NOENT NOEXEC NOLCK NOLINK NOMEM NOMSG NOPROTOOPT NOSPC NOSYS NOTCONN NOTDIR NOTEMPTY NOTRECOVERABLE NOTSOCK \
    OPNOTSUPP NOTTY NXIO OVERFLOW OWNERDEAD PERM PIPE PROTO PROTONOSUPPORT PROTOTYPE RANGE ROFS SPIPE SRCH STALE \
    TIMEDOUT TXTBSY XDEV NOTCAPABLE";

pub(super) struct Function {
    pub name: &'static str,
    /// The size of each, in bytes.
    pub parameters: &'static [usize],
    pub run: fn(&mut Call, [u64; 9]) -> Outcome,
}

/// Lists functions as `FUNCTIONS`.
macro_rules! functions {
    ($call:ident; $($name:ident($($parameter:tt: $type:ty),*) => $body:expr;)*) => {
        pub(super) const FUNCTIONS: &[super::Function] = &[$(super::Function {
            name: stringify!($name),
            parameters: &[$(size_of::<$type>()),*],
            #[allow(unused_variables, reason = "a function need not use its call")]
            run: |$call, [$($parameter,)* ..]| {
                $(super::call::functions!(@cast $parameter $type);)*
                $body.map_err(super::Halt::from)
            },
        }),*];
    };
    (@cast _ $type:ty) => {};
    (@cast $parameter:ident $type:ty) => { let $parameter = $parameter as $type; };
}
pub(super) use functions;

impl Function {
    pub fn named(name: &str) -> Option<&'static Self> {
        [descriptors::FUNCTIONS, paths::FUNCTIONS, process::FUNCTIONS].into_iter().flatten().find(|it| it.name == name)
    }

    pub fn signature(&self) -> Signature {
        let params = self.parameters.iter().map(|&size| if size == 8 { Type::I64 } else { Type::I32 }).collect();
        Signature { params, results: if self.name == "proc_exit" { vec![] } else { vec![Type::I32] } }
    }
}

pub enum Halt {
    Failed(Errno),
    /// A path leads out of the folder that it starts from.
    NotCapable,
    Ended(Ending),
}

impl From<Errno> for Halt {
    fn from(error: Errno) -> Self {
        Self::Failed(error)
    }
}

/// WASI's number for it.
pub fn number_of(error: Errno) -> u16 {
    let name = syscalls::Errno::new(error.raw_os_error()).name().unwrap_or_default();
    let position = ERRORS.split(' ').position(|known| Some(known) == name.strip_prefix('E'));
    position.map_or_else(|| number_of(Errno::IO), |position| position as u16 + 1)
}

pub(super) struct Call<'a> {
    pub state: &'a mut Checkpoint,
    pub memory: &'a mut [u8],
}

impl Call<'_> {
    /// The number of its error, or zero.
    pub fn make(&mut self, function: &Function, arguments: &[u64]) -> Result<u16, Ending> {
        let result = match (function.run)(self, std::array::from_fn(|at| arguments.get(at).copied().unwrap_or(0))) {
            Ok(()) => Ok(0),
            Err(Halt::Failed(error)) => Ok(number_of(error)),
            Err(Halt::NotCapable) => Ok(ERRORS.split(' ').count() as u16),
            Err(Halt::Ended(ending)) => Err(ending),
        };
        if self.state.is_traced {
            let arguments: Vec<_> = arguments.iter().map(|it| format!("{it:#x}")).collect();
            let shown = match result {
                Ok(0) => "0".into(),
                Ok(number) => {
                    format!("{number} E{}", ERRORS.split(' ').nth(usize::from(number) - 1).unwrap_or_default())
                }
                Err(_) => "?".into(),
            };
            self.log(&format!("{}({}) = {shown}", function.name, arguments.join(", ")));
        }
        result
    }

    pub fn bytes(&self, address: u32, size: u32) -> Result<&[u8], Errno> {
        self.memory.get(span(address, size)).ok_or(Errno::FAULT)
    }

    /// So many in a row.
    pub fn load<T: Pod>(&self, address: u32, count: u32) -> Result<Vec<T>, Errno> {
        let bytes = self.bytes(address, count.checked_mul(size_of::<T>() as u32).ok_or(Errno::FAULT)?)?;
        Ok(bytes.chunks(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect())
    }

    pub fn store_bytes(&mut self, address: u32, bytes: &[u8]) -> Result<(), Errno> {
        let range = span(address, bytes.len() as u32);
        self.memory.get_mut(range.clone()).ok_or(Errno::FAULT)?.copy_from_slice(bytes);
        self.state.written.push(range.start as u64..range.end as u64);
        Ok(())
    }

    pub fn store(&mut self, address: u32, value: impl Pod) -> Result<(), Errno> {
        self.store_bytes(address, bytemuck::bytes_of(&value))
    }

    pub fn handle(&self, descriptor: i32) -> Result<Handle, Errno> {
        self.descriptors.handle(descriptor)
    }
}

impl Deref for Call<'_> {
    type Target = Host;

    fn deref(&self) -> &Host {
        &self.state.host
    }
}

impl DerefMut for Call<'_> {
    fn deref_mut(&mut self) -> &mut Host {
        &mut self.state.host
    }
}
