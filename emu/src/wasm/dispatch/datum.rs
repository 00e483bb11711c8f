//! The types that actions compute with, and the places that they come from.

use super::{Cursor, Registers};

pub type V128 = [u64; 2];

/// Which of the [`Registers`] keeps the last result of a type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bank {
    Word,
    Single,
    Double,
}

pub trait Datum: Copy + 'static {
    const BANK: Option<Bank> = None;
    /// For a type that has no register and is never a constant, these are [`InSlot`], so no more handlers are built.
    type Held: Place;
    type Constant: Place;

    #[inline(always)]
    fn held(_: &Registers) -> Self {
        unreachable!("it has no register")
    }

    #[inline(always)]
    fn hold(self, _: &mut Registers) {}
}

/// An input or a result that an action does not have.
impl Datum for () {
    type Held = InSlot;
    type Constant = InSlot;
}

impl Datum for V128 {
    type Held = InSlot;
    type Constant = InSlot;
}

macro_rules! scalars {
    ($($scalar:ty: $bank:ident $register:ident $(via $unsigned:ty)?;)*) => {$(
        impl Datum for $scalar {
            const BANK: Option<Bank> = Some(Bank::$bank);
            type Held = Held;
            type Constant = Constant;

            #[inline(always)]
            fn held(registers: &Registers) -> Self {
                registers.$register as _
            }

            #[inline(always)]
            fn hold(self, registers: &mut Registers) {
                registers.$register = self $(as $unsigned)? as _;
            }
        }
    )*};
}

scalars! {
    u32: Word word;
    i32: Word word via u32;
    u64: Word word;
    i64: Word word;
    f32: Single single;
    f64: Double double;
}

/// Evaluates an expression with the type that moves a value of a WebAssembly type in scope.
macro_rules! with_datum {
    ($ty:expr, $alias:ident => $body:expr) => {
        with_datum!($ty, $alias => $body; I32 | FuncRef | ExternRef: u32, I64: u64, F32: f32, F64: f64, V128: [u64; 2])
    };
    ($ty:expr, $alias:ident => $body:expr; $($($name:ident)|*: $datum:ty),*) => {
        match $ty {$(
            $(decoders::wasm::Type::$name)|* => {
                type $alias = $datum;
                $body
            }
        )*}
    };
}
pub(crate) use with_datum;

pub trait Place: 'static {
    /// Whether a result in this place is written to its slot. It is always put in its register.
    const IS_STORED: bool = false;

    /// # Safety
    /// `field` is that of an input of type `T` which `select` has put in this place.
    unsafe fn read<T: Datum>(at: &Cursor, field: *const u32) -> T;
}

pub struct InSlot;
pub struct Held;
pub struct Constant;

impl Place for InSlot {
    const IS_STORED: bool = true;

    #[inline(always)]
    unsafe fn read<T: Datum>(at: &Cursor, field: *const u32) -> T {
        // SAFETY: the slot is in the frame, and any bits are a valid `T`.
        unsafe { at.slot::<T>(*field).read() }
    }
}

impl Place for Held {
    #[inline(always)]
    unsafe fn read<T: Datum>(at: &Cursor, _: *const u32) -> T {
        T::held(&at.registers)
    }
}

impl Place for Constant {
    #[inline(always)]
    unsafe fn read<T: Datum>(_: &Cursor, field: *const u32) -> T {
        // SAFETY: a constant fits in its field, which is aligned for it.
        unsafe { field.cast::<T>().read() }
    }
}
