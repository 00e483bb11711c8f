//! Handlers, which run one or two cells and tail-call the next.

use std::any::TypeId;
use std::marker::PhantomData;

use super::cursor::Left;
use super::datum::{Bank, InSlot, Place};
use super::{Cell, Context, Cursor, Datum, Flow, Registers, Slot, Why};

/// What a cell does. It is built for every place that each input can be in.
pub trait Action: 'static {
    type X: Datum;
    type Y: Datum;
    /// At most 32 bits, if it can be a constant.
    type Z: Datum;
    type Output: Datum;

    fn run(at: &mut Cursor, x: Self::X, y: Self::Y, z: Self::Z) -> Flow<Self::Output>;
}

/// One cell, or a pair.
pub trait Run: 'static {
    fn run(at: &mut Cursor) -> Flow<()>;
}

/// An action with the places of its three inputs and of its result.
pub struct Placed<A, X, Y, Z, W>(PhantomData<(A, X, Y, Z, W)>);

impl<A: Action, X: Place, Y: Place, Z: Place, W: Place> Run for Placed<A, X, Y, Z, W> {
    #[inline(always)]
    fn run(at: &mut Cursor) -> Flow<()> {
        let fields = at.fields();
        // SAFETY: `select` chose this handler for these fields.
        let (x, y, z) =
            unsafe { (X::read(at, fields.x.as_ptr()), Y::read(at, fields.y.as_ptr()), Z::read(at, &fields.z)) };
        let output = A::run(at, x, y, z)?;
        if W::IS_STORED {
            // SAFETY: the slot is in the frame.
            unsafe { at.slot::<A::Output>(fields.w).write(output) };
        }
        output.hold(&mut at.registers);
        at.registers.cell = at.registers.cell.wrapping_add(1);
        Ok(())
    }
}

impl<First: Run, Second: Run> Run for (First, Second) {
    #[inline(always)]
    fn run(at: &mut Cursor) -> Flow<()> {
        First::run(at)?;
        Second::run(at)
    }
}

pub type Handler = unsafe extern "C" fn(*const Cell, *mut Slot, u64, i64, *mut u8, &mut Context, f32, f64);

#[allow(clippy::too_many_arguments, reason = "each is a register of the host")]
pub unsafe extern "C" fn handler<R: Run>(
    cell: *const Cell,
    frame: *mut Slot,
    word: u64,
    fuel: i64,
    memory: *mut u8,
    context: &mut Context,
    single: f32,
    double: f64,
) {
    let mut at = Cursor { registers: Registers { cell, frame, word, single, double, fuel }, memory, context };
    let flow = R::run(&mut at);
    let Registers { cell, frame, word, single, double, fuel } = at.registers;
    // SAFETY: the cursor only moves to cells, and every function ends in one that leaves it.
    unsafe {
        match flow {
            Ok(()) => ((*cell).handler)(cell, frame, word, fuel, memory, context, single, double),
            Err(Left::Jumped) if fuel >= 0 => {
                ((*cell).handler)(cell, frame, word, fuel, memory, context, single, double)
            }
            Err(_) => leave(cell, frame, word, fuel, memory, context, single, double),
        }
    }
}

#[cold]
#[inline(never)]
#[allow(clippy::too_many_arguments, reason = "it takes the place of a handler")]
extern "C" fn leave(
    cell: *const Cell,
    frame: *mut Slot,
    word: u64,
    fuel: i64,
    memory: *mut u8,
    context: &mut Context,
    single: f32,
    double: f64,
) {
    // If it were unused, LLVM would move the other arguments to other registers.
    std::hint::black_box(memory);
    context.registers = Registers { cell, frame, word, single, double, fuel };
}

/// Runs one chain.
///
/// # Safety
/// `context.registers` has a cell that `select` made, with its frame, and the rest is of the store that it was made for.
pub unsafe fn run(context: &mut Context) {
    let (Registers { cell, frame, word, single, double, fuel }, memory) =
        (context.registers, context.memory.as_mut_ptr());
    context.why = Why::Fuel;
    // SAFETY: as the caller promises.
    unsafe { ((*cell).handler)(cell, frame, word, fuel, memory, context, single, double) }
}

/// The order is the one that the inputs of a commutative action are sorted into.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    Held,
    Slot,
    Constant,
}

#[derive(Clone, Copy)]
pub struct Kind {
    pub handler: Handler,
    /// That of its [`Placed`].
    #[cfg_attr(debug_assertions, expect(dead_code, reason = "only a release build has pairs"))]
    pub id: TypeId,
}

/// All the handlers of an action.
pub struct Family {
    pub(super) inputs: [Option<Bank>; 3],
    pub(super) output: Option<Bank>,
    /// By the sources of the inputs, and of whoever reads the result.
    pub(super) kind: fn([Source; 4]) -> Kind,
}

impl Family {
    pub const fn of<A: Action>() -> &'static Self {
        const { &Self { inputs: [A::X::BANK, A::Y::BANK, A::Z::BANK], output: A::Output::BANK, kind: kind::<A> } }
    }
}

fn kind<A: Action>([x, y, z, w]: [Source; 4]) -> Kind {
    macro_rules! place {
        ([$($chosen:ty),*] $source:ident: $datum:ty $(, $later:ident: $others:ty)*) => {
            match $source {
                Source::Held => place!([$($chosen,)* <$datum as Datum>::Held] $($later: $others),*),
                Source::Slot => place!([$($chosen,)* InSlot] $($later: $others),*),
                Source::Constant => place!([$($chosen,)* <$datum as Datum>::Constant] $($later: $others),*),
            }
        };
        ([$($chosen:ty),*]) => { with_output::<A, $($chosen),*>(w) };
    }
    place!([] x: A::X, y: A::Y, z: A::Z)
}

fn with_output<A: Action, X: Place, Y: Place, Z: Place>(reader: Source) -> Kind {
    if reader == Source::Held {
        const { Kind::of::<Placed<A, X, Y, Z, <A::Output as Datum>::Held>>() }
    } else {
        const { Kind::of::<Placed<A, X, Y, Z, InSlot>>() }
    }
}

impl Kind {
    pub const fn of<R: Run>() -> Self {
        Self { handler: handler::<R>, id: TypeId::of::<R>() }
    }
}

impl Cell {
    /// A cell of an action that has neither inputs nor a result.
    pub const fn bare<A: Action<X = (), Y = (), Z = (), Output = ()>>() -> Self {
        let fields = super::Fields { x: [0; 2], y: [0; 2], z: 0, w: 0 };
        Self { handler: handler::<Placed<A, InSlot, InSlot, InSlot, InSlot>>, fields }
    }
}
