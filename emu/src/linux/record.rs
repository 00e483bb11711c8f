//! The structures that a guest and its kernel exchange.

use crate::Value;

/// Bytes that hold numbers in the guest's order.
#[derive(Clone)]
pub struct Record {
    pub bytes: Vec<u8>,
    pub is_big_endian: bool,
}

impl Record {
    pub fn get(&self, offset: usize, size: usize) -> u64 {
        self.get_wide(offset, size).as_u64()
    }

    pub fn put(&mut self, offset: usize, size: usize, value: u64) -> &mut Self {
        self.put_wide(offset, size, value.into())
    }

    /// Each field is its offset, its size and its value.
    pub fn with(mut self, fields: impl IntoIterator<Item = (usize, usize, u64)>) -> Self {
        fields.into_iter().for_each(|(offset, size, value)| _ = self.put(offset, size, value));
        self
    }

    pub fn get_wide(&self, offset: usize, size: usize) -> Value {
        let mut value = [0; size_of::<Value>()];
        value[..size].copy_from_slice(&self.bytes[offset..][..size]);
        if self.is_big_endian {
            value[..size].reverse();
        }
        Value::from_le_bytes(value)
    }

    pub fn put_wide(&mut self, offset: usize, size: usize, value: Value) -> &mut Self {
        let field = &mut self.bytes[offset..][..size];
        field.copy_from_slice(&value.to_le_bytes()[..size]);
        if self.is_big_endian {
            field.reverse();
        }
        self
    }

    pub fn put_bytes(&mut self, offset: usize, bytes: &[u8]) -> &mut Self {
        self.bytes[offset..][..bytes.len()].copy_from_slice(bytes);
        self
    }
}
