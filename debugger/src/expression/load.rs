//! Reads and writes that say why they fail.

use anyhow::{Context, Result, ensure};

use crate::target::{Register, Target, ThreadId};
use crate::value::{Type, Value};

pub fn register(target: &dyn Target, thread: ThreadId, register: &Register) -> Result<Value> {
    target.read(thread, register).with_context(|| format!("there is no ${} here", register.name))
}

pub fn bytes(target: &dyn Target, address: u64, size: usize) -> Result<Vec<u8>> {
    let bytes = target.peek(address, size);
    ensure!(bytes.len() == size, "cannot access memory at address {:#x}", address.wrapping_add(bytes.len() as u64));
    Ok(bytes)
}

pub fn memory(target: &dyn Target, address: u64, ty: Type) -> Result<Value> {
    let bytes = bytes(target, address, ty.bytes().into())?;
    Ok(Value::from_bytes(ty, &bytes, target.is_big_endian()))
}

pub fn store(target: &mut dyn Target, address: u64, new: &[u8]) -> Result<()> {
    bytes(target, address, new.len()).map(|_| target.poke(address, new))
}

/// The integer that they are, if one has their size.
pub fn number(bytes: &[u8], target: &dyn Target) -> Option<Value> {
    matches!(bytes.len(), 1 | 2 | 4 | 8)
        .then(|| Value::from_bytes(Type::Signed(bytes.len() as u8), bytes, target.is_big_endian()))
}
