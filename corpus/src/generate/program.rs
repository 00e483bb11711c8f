//! A generated program, and its input states.

use std::hint::select_unpredictable;
use std::ops::Range;
use std::rc::Rc;

use decoders::Form;
use emu::{PAGE, Registers};
use rand::Rng;

use super::pool::{INTEGER_LANES, OWN, Pool};
use super::values::{self, FORMATS, ones};
use super::{DATA_PAGES, Steering, stream};
use crate::Setup;

/// The size of a window is a multiple of this, and its address of half this.
pub const WINDOW_UNIT: usize = 64;

/// What an instruction takes a register for: a kind of the pool's vectors, or this.
pub(super) const INTEGER: u8 = u8::MAX - 1;

/// Something whose first value is chosen for what the program does with it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Input {
    /// Its value plus `anchor` is the address that it is aimed at. An `implied` one is aimed so that it can move both ways.
    Pointer {
        word: u8,
        anchor: i64,
        alignment: u16,
        implied: bool,
    },
    Constant {
        word: u8,
        value: u64,
    },
    Counter {
        word: u8,
    },
    Vector {
        word: u8,
        kind: u8,
    },
    /// Sometimes related to the other operand of its instruction.
    Partner {
        word: u8,
        other: u8,
        kind: u8,
    },
    /// Often the value that a motif had, or one near it.
    Recalled {
        word: u8,
        kind: u8,
        value: u64,
    },
    /// Sometimes equal to the memory that its instruction compares it with.
    Stored {
        word: u8,
        at: Place,
    },
    /// The memory that a picky form reads.
    Fitted {
        form: &'static Form,
        at: Place,
    },
    /// The address that is loaded and jumped to.
    Destination {
        value: u64,
        at: Place,
    },
}

/// So many bytes from a pointer's first value.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub pointer: u8,
    pub offset: i64,
}

#[derive(Default)]
pub struct Program {
    pub address: u64,
    pub code: Vec<u8>,
    /// Which of [`Steering::SPARES`] it leaves alone.
    pub spares: usize,
    /// The data that it may access. Each pointer is aimed at the first half, and reaches half the size from there.
    pub window: Range<u64>,
    pub uses_floats: bool,
    pub uses_reservations: bool,
    /// Whether some of its states are meant to trap.
    pub(super) hostile: bool,
    pub(super) seed: u64,
    pub(super) inputs: Vec<Input>,
    pub(super) pool: Rc<Pool>,
}

impl Program {
    pub fn span(&self) -> Range<u64> {
        self.address..self.address + self.code.len() as u64
    }

    #[inline]
    pub fn window_words(&self) -> usize {
        (self.window.end - self.window.start) as usize / 8
    }

    #[inline]
    pub(super) fn reach(&self) -> u64 {
        (self.window.end - self.window.start) / 2
    }

    /// Sets the float state that all inputs share if the program does not use floats.
    pub fn idle_floats<I: Steering>(&self, registers: &mut Registers) {
        self.fill_floats::<I>(self.seed, false, registers);
    }

    #[inline]
    fn fill_floats<I: Steering>(&self, draw: u64, hostile: bool, registers: &mut Registers) {
        let kind = ((draw >> 62) as usize).min(if I::VECTOR_WORDS > 1 { INTEGER_LANES } else { INTEGER_LANES - 1 });
        let (floats, controls) = registers.0[I::FLOATS.start.into()..I::WORDS].split_at_mut(I::FLOATS.len());
        floats.copy_from_slice(self.pool.vectors(kind, draw >> 32, I::FLOATS.len()));
        controls.copy_from_slice(self.pool.controls::<I>(hostile, draw));
    }

    /// Sets the registers that the program can use, and its window, to input number `state`.
    #[inline]
    pub fn input<I: Steering>(&self, state: u64, registers: &mut Registers, window: &mut [u64]) {
        let mut random = stream(self.seed, state);
        let draw = random.next_u64();
        let hostile = self.hostile && draw >> 61 == 0;
        let integers = self.pool.integers(draw, I::INTEGERS.len());
        registers.0[I::INTEGERS.start.into()..I::INTEGERS.end.into()].copy_from_slice(integers);
        I::status(draw >> 28, registers);
        registers[I::SPARES[self.spares][1]] = self.address;
        for (unit, at) in window.as_chunks_mut::<{ WINDOW_UNIT / 8 }>().0.iter_mut().zip((draw >> 16..).step_by(8)) {
            unit.copy_from_slice(self.pool.memory(at, WINDOW_UNIT / 8));
        }
        if self.uses_floats {
            self.fill_floats::<I>(random.next_u64(), hostile, registers);
        }
        for &input in &self.inputs {
            let draw = random.next_u64();
            match input {
                Input::Pointer { word, anchor, alignment, .. } => {
                    let address = if hostile && draw >> 63 == 0 {
                        self.trouble(draw, I::PAGE)
                    } else {
                        self.aim(draw, alignment)
                    };
                    registers[word] = address.wrapping_sub_signed(anchor);
                }
                Input::Constant { word, value } => registers[word] = value,
                Input::Counter { word } => registers[word] = 1 + draw % 4,
                Input::Vector { word, kind } => {
                    let words = self.pool.vectors(kind.into(), draw, I::VECTOR_WORDS.into());
                    registers.0[word.into()..][..words.len()].copy_from_slice(words);
                }
                Input::Partner { word, other, kind: INTEGER } => {
                    let partner = values::partner(registers[other], draw);
                    registers[word] = select_unpredictable(draw >> 62 == 0, partner, registers[word]);
                }
                Input::Partner { word, other, kind } if draw >> 62 == 0 => {
                    for at in 0..I::VECTOR_WORDS {
                        registers[word + at] = partner_word(registers[other + at], kind, draw >> (8 * at));
                    }
                }
                Input::Recalled { word, kind, value } => {
                    let near =
                        if kind == INTEGER { values::partner(value, draw) } else { partner_word(value, kind, draw) };
                    registers[word] = [value, value, near, registers[word]][(draw >> 62) as usize];
                }
                Input::Stored { word, at } if state % 4 < 2 => {
                    let (stored, mut bytes) = (self.bytes(at, registers, window), registers[word].to_le_bytes());
                    bytes.iter_mut().zip(stored).for_each(|(byte, stored)| *byte = *stored);
                    registers[word] = u64::from_le_bytes(bytes);
                }
                Input::Fitted { form, at } if !hostile => I::fit_memory(form, self.bytes(at, registers, window)),
                Input::Destination { value, at } => {
                    self.bytes(at, registers, window)[..size_of::<u64>()].copy_from_slice(&value.to_le_bytes());
                }
                Input::Partner { .. } | Input::Stored { .. } | Input::Fitted { .. } => {}
            }
        }
    }

    /// What there is of the window from `at` on.
    fn bytes<'a>(&self, at: Place, registers: &Registers, window: &'a mut [u64]) -> &'a mut [u8] {
        let start = registers[at.pointer].wrapping_add_signed(at.offset).wrapping_sub(self.window.start);
        bytemuck::cast_slice_mut(window).get_mut(start as usize..).unwrap_or_default()
    }

    /// An address in the first half of the window, or at its end.
    #[inline]
    pub(super) fn aim(&self, draw: u64, alignment: u16) -> u64 {
        let (reach, skewed) = (self.reach(), draw >> 16 & 7 == 0);
        let offset = select_unpredictable(skewed, draw & (reach - 1), [0, 1, 1, 2][draw as usize % 4] * reach / 2);
        self.window.start + (offset & !(u64::from(alignment) - 1))
    }

    /// An address at which an access may trap.
    #[cold]
    fn trouble(&self, draw: u64, page: u64) -> u64 {
        let (Range { start, end }, skew) = (self.window.clone(), draw % self.reach());
        let mapped_end = DATA_PAGES.end.next_multiple_of(page);
        match draw >> 16 & 7 {
            // Partly outside the mapped pages.
            0 | 1 if start == DATA_PAGES.start => start - skew,
            0 | 1 if end == mapped_end => end - skew,
            // Readable, but not writable.
            2 if self.code.len() as u64 >= self.reach() => self.address,
            3 | 4 => {
                let unmapped = [0, DATA_PAGES.start - PAGE, mapped_end, 1 << 63 | start, 1 << 60 | start, !0 << 12];
                unmapped[(draw >> 24) as usize % unmapped.len()] + if draw >> 19 & 3 == 0 { skew } else { 0 }
            }
            _ => start + skew,
        }
    }

    /// The program on one input, as a case would hold it.
    pub fn setup<I: Steering>(&self, state: u64) -> Setup {
        let (mut setup, mut window) = (Setup::new::<I>(self.address, self.code.clone()), vec![0; self.window_words()]);
        self.idle_floats::<I>(&mut setup.registers);
        self.input::<I>(state, &mut setup.registers, &mut window);
        setup.memory.extend((!window.is_empty()).then(|| (self.window.start, bytemuck::cast_slice(&window).to_vec())));
        setup
    }
}

/// The same as `word`, but for its lowest lane.
#[inline]
fn partner_word(word: u64, kind: u8, draw: u64) -> u64 {
    match FORMATS.get(usize::from(kind)) {
        Some(format) => word & !ones(format.width) | format.partner(word, draw),
        None if usize::from(kind) >= OWN => word ^ draw << 63 & draw << 62,
        None => values::partner(word, draw),
    }
}
