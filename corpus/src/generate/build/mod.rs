//! Builds a program in passes: its rows, the registers that hold addresses, the other operands, and the code.

mod encode;
mod motifs;
mod operands;
mod pointers;
mod rows;

use std::marker::PhantomData;
use std::ops::Range;

use decoders::{FormId, Insn, Random};
use rand::{Rng, RngExt};

use super::program::{Place, Program};
use super::recipe::{Recipe, Row};
use super::{Guide, RegisterSet, Sample, Steering};

/// How far a jump goes forward, or a loop back.
const MAX_SKIP: usize = 5;
/// The most turns of a loop.
const MAX_TURNS: u64 = 4;
/// So many programs are tried before one may have what the recipe shuns.
const MAX_ATTEMPTS: u32 = 64;

/// A place for an instruction.
#[derive(Clone, Copy)]
pub struct Slot {
    /// In the recipe.
    row: usize,
    insn: Insn,
    /// No operands fit.
    empty: bool,
    /// Its address is that of the last load-reserved.
    paired: bool,
    /// The registers whose first value it is the last to need.
    releases: RegisterSet,
    access: Access,
    /// In the code.
    offset: usize,
    /// Picks among its encodings, or is zero for the usual one.
    variety: u64,
    /// The position in the guide of the sample that it follows.
    sample: Option<u32>,
}

impl Slot {
    #[inline]
    pub fn form(&self) -> Option<FormId> {
        (!self.empty).then_some(self.insn.form.id)
    }
}

/// What a slot reads or writes.
#[derive(Clone, Copy)]
enum Access {
    Elsewhere,
    At(Place),
    /// Its offset is the distance from its start to this address.
    Relative(u64),
}

struct Builder<'a, I> {
    recipe: &'a Recipe,
    guide: Option<&'a Guide<Sample>>,
    /// The samples that the next slots are to follow.
    motif: Range<usize>,
    random: &'a mut Random,
    program: &'a mut Program,
    slots: &'a mut Vec<Slot>,
    /// The body of the loop, if there is one. The two slots after it count down.
    body: Range<usize>,
    /// The harness's registers.
    spare: RegisterSet,
    /// Those that hold an address or a count, and may not be written yet.
    frozen: RegisterSet,
    /// Those whose first value is decided, or no longer matters.
    settled: RegisterSet,
    /// For each of the ISA's residues, the registers that are in it.
    residues: [RegisterSet; 3],
    isa: PhantomData<I>,
}

/// `slots` is scratch space.
pub fn build<I: Steering>(
    recipe: &Recipe,
    guide: Option<&Guide<Sample>>,
    random: &mut Random,
    slots: &mut Vec<Slot>,
    program: &mut Program,
) {
    for attempt in 0.. {
        // A recipe may have nothing else.
        let shuns = recipe.shuns.as_ref().filter(|_| attempt < MAX_ATTEMPTS);
        let draw = random.next_u64();
        (program.seed, program.hostile) = (random.next_u64(), draw & 15 == 0);
        program.spares = (draw >> 32) as usize % I::SPARES.len();
        (program.window, program.uses_floats, program.uses_reservations) = (0..0, false, false);
        program.code.clear();
        program.inputs.clear();
        slots.clear();
        let ends_in_trap = recipe.plain == 0 || draw >> 8 & 31 == 0;
        let is_invalid = ends_in_trap && recipe.extras && draw >> 16 & 3 != 0;
        let length = random.random_range(recipe.length.clone()) - usize::from(is_invalid);

        let spare = I::SPARES[program.spares].iter().fold(0, |set, word| set | 1 << word);
        let settled = spare | I::ZERO.map_or(0, |zero| 1 << zero);
        let mut builder = Builder::<I> {
            recipe,
            // A motif may be what makes every attempt fail.
            guide: guide.filter(|_| attempt < MAX_ATTEMPTS / 2),
            motif: 0..0,
            random,
            program,
            slots,
            body: 0..0,
            spare,
            frozen: 0,
            settled,
            residues: [0; _],
            isa: PhantomData,
        };
        builder.choose_rows(length, ends_in_trap && !is_invalid);
        builder.add_loop();
        builder.choose_pointers();
        builder.choose_operands();
        let is_whole = builder.encode(draw >> 24 & 3 == 0, shuns).is_some();
        if is_invalid {
            let start = program.code.len();
            I::emit_invalid(random, &mut program.code);
            // An oracle may take it for anything, and what it leaves in the floats must not reach the next state.
            program.uses_floats = true;
            if shuns.is_some_and(|shuns| shuns(&program.code[start..])) {
                continue;
            }
        }
        // All of these are rare: slots stay empty only if a few rows all clash.
        if is_whole && !program.code.is_empty() && !(recipe.avoids_kernel && may_call_kernel::<I>(&program.code)) {
            return;
        }
    }
}

/// In a case, zeros follow the code.
fn may_call_kernel<I: Steering>(code: &[u8]) -> bool {
    let (tail, mut padded) = (&code[code.len() - I::ALIGNMENT..], [0; 8]);
    padded[..tail.len()].copy_from_slice(tail);
    I::may_call_kernel(code) || I::calls_kernel(&padded)
}

impl<'a, I> Builder<'a, I> {
    #[inline]
    fn row(&self, position: usize) -> &'a Row {
        &self.recipe.rows[self.slots[position].row]
    }

    /// Keeps the first value of `word` until slot `position` is done with it, which in the loop is after the loop.
    #[inline]
    fn freeze(&mut self, word: u8, position: usize) {
        self.slots[if self.body.contains(&position) { self.body.end } else { position }].releases |= 1 << word;
        self.frozen |= 1 << word;
        self.settled |= 1 << word;
    }
}
