//! All that a handler can reach.

use std::hint::cold_path;

use super::handler::Handler;
use crate::wasm::Trap;
use crate::wasm::store::Table;

/// A value of any type, in its low bytes. A frame has the parameters, the other locals, a [`Link`] and the operands.
pub type Slot = u128;
pub const SLOT: u32 = size_of::<Slot>() as u32;

#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub struct Cell {
    pub(super) handler: Handler,
    pub fields: Fields,
}

/// `x`, `y` and `z` each hold an input, as a constant or as the offset of its slot, and `w` the offset of the result.
/// An action keeps what else it needs in the bits that are left.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Fields {
    pub x: [u32; 2],
    pub y: [u32; 2],
    pub z: u32,
    pub w: u32,
}

/// Where a call came from.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Link {
    pub call: *const Cell,
    pub frame: *mut Slot,
}

/// What a call needs to know of a function. Sizes and offsets are in bytes.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub struct Callee {
    pub entry: *const Cell,
    /// The instance whose code may enter it without help. Until it is lowered, there is none.
    pub owner: u32,
    pub signature: u32,
    pub params: u32,
    pub link: u32,
    pub frame: u64,
}

/// What handlers pass on in the host's registers.
#[derive(Clone, Copy)]
pub struct Registers {
    pub cell: *const Cell,
    pub frame: *mut Slot,
    /// The last integer result, and the last of each float type.
    pub word: u64,
    pub single: f32,
    pub double: f64,
    /// A jump takes from it the instructions that lie before the jump, and gives back those before its target.
    pub fuel: i64,
}

pub struct Context<'a> {
    pub memory: &'a mut [u8],
    /// For an access of 1, 2, 4, 8 and 16 bytes, the lowest address that is out of bounds.
    pub bounds: [usize; 5],
    pub callees: &'a [Callee],
    pub globals: &'a mut [Slot],
    pub tables: &'a [Table],
    pub stack_end: usize,
    pub instance: u32,
    /// Where the chain starts, and then where it has ended.
    pub registers: Registers,
    pub why: Why,
    pub wanted: u32,
    /// How many marks the chain may pass, and by their offsets those that it may not.
    pub free_marks: u64,
    pub breakpoints: &'a [bool],
}

/// Why a chain has ended. Its last cell has not been executed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Why {
    Fuel,
    /// The instruction before has taken long.
    Pause,
    Trap(Trap),
    /// The function in `Context::wanted` needs lowering, or belongs to another instance.
    Call,
    /// The store executes this instruction.
    Service,
    /// An instruction starts here, in code that is lowered to be stepped.
    Mark,
    Host,
    /// A call to another instance has returned.
    Bridge,
    Finish,
}

pub enum Left {
    Jumped,
    Stopped,
}

pub type Flow<T> = Result<T, Left>;

pub struct Cursor<'a, 'b> {
    pub registers: Registers,
    /// The start of `Context::memory`.
    pub(super) memory: *mut u8,
    pub context: &'a mut Context<'b>,
}

impl<'b> Cursor<'_, 'b> {
    #[inline(always)]
    pub(super) fn table(&self, table: u32) -> &'b [u32] {
        // SAFETY: a cell names only tables of the store.
        &unsafe { self.context.tables.get_unchecked(table as usize) }.elements
    }

    #[inline(always)]
    pub fn fields(&self) -> &'static Fields {
        // SAFETY: the cursor only moves to cells of the store, which outlives the chain.
        unsafe { &(*self.registers.cell).fields }
    }

    #[inline(always)]
    pub(super) fn slot<T>(&self, offset: u32) -> *mut T {
        self.registers.frame.wrapping_byte_add(offset as usize).cast()
    }

    #[inline(always)]
    pub fn stop<T>(&mut self, why: Why) -> Flow<T> {
        self.context.why = why;
        Err(Left::Stopped)
    }

    #[inline(always)]
    pub fn trap<T>(&mut self, trap: Trap) -> Flow<T> {
        cold_path();
        self.stop(Why::Trap(trap))
    }

    #[inline(always)]
    pub(super) fn go<T>(&mut self, cell: *const Cell, charge: i64) -> Flow<T> {
        self.registers.cell = cell;
        self.registers.fuel -= charge;
        Err(Left::Jumped)
    }

    /// Goes as far as `w` says, for the fuel in `z`.
    #[inline(always)]
    pub(super) fn jump<T>(&mut self) -> Flow<T> {
        let Fields { z, w, .. } = *self.fields();
        self.go(self.registers.cell.wrapping_byte_offset(w as i32 as isize), (z as i32).into())
    }

    /// Ends an instruction that has moved so many bytes.
    #[inline(always)]
    pub(super) fn pause_after(&mut self, bytes: u32) -> Flow<()> {
        if bytes < super::BULK {
            return Ok(());
        }
        self.registers.cell = self.registers.cell.wrapping_add(1);
        self.stop(Why::Pause)
    }

    /// The host's address for so many bytes.
    #[inline(always)]
    pub(super) fn span(&mut self, start: u32, bytes: u32) -> Flow<*mut u8> {
        let fits = start as usize + bytes as usize <= self.context.memory.len();
        if fits { Ok(self.memory.wrapping_add(start as usize)) } else { self.trap(Trap::Memory) }
    }

    #[inline(always)]
    fn locate<T>(&mut self, address: u32, offset: u32) -> Flow<*mut T> {
        let start = address as usize + offset as usize;
        let fits = start < self.context.bounds[size_of::<T>().ilog2() as usize];
        if fits { Ok(self.memory.wrapping_add(start).cast()) } else { self.trap(Trap::Memory) }
    }

    #[inline(always)]
    pub fn load<T: bytemuck::Pod>(&mut self, address: u32, offset: u32) -> Flow<T> {
        let host = self.locate::<T>(address, offset)?;
        // SAFETY: `locate` has checked the bounds.
        Ok(unsafe { host.read_unaligned() })
    }

    #[inline(always)]
    pub fn store<T: bytemuck::Pod>(&mut self, address: u32, offset: u32, value: T) -> Flow<()> {
        let host = self.locate::<T>(address, offset)?;
        // SAFETY: as for `load`.
        unsafe { host.write_unaligned(value) };
        Ok(())
    }
}
