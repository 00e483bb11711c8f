//! A generated program, and its input states.

use std::ops::Range;
use std::rc::Rc;

use emu::{PAGE, Registers};
use rand::Rng;

use super::pool::Pool;
use super::values::{self, FORMATS, format_index};
use super::{DATA_PAGES, Steering, stream};
use crate::Setup;

pub const WINDOW_BYTES: usize = 64;
pub type Window = [u64; WINDOW_BYTES / 8];
/// All accesses through one pointer lie within so many bytes of where it is aimed.
pub(super) const REACH: u64 = 32;

/// A register whose first value is chosen for what the program does with it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Input {
    /// Its value plus `anchor` is the address that it is aimed at.
    Pointer {
        word: u8,
        anchor: i64,
        atomic: bool,
    },
    Code {
        word: u8,
        value: u64,
    },
    Counter {
        word: u8,
    },
    Float {
        word: u8,
        width: u8,
    },
    /// Sometimes related to the other operand of its instruction. `width` is zero for integers.
    Partner {
        word: u8,
        other: u8,
        width: u8,
    },
    /// Sometimes equal to the memory that its instruction compares it with.
    Stored {
        word: u8,
        pointer: u8,
        offset: i64,
    },
}

#[derive(Default)]
pub struct Program {
    pub address: u64,
    pub code: Vec<u8>,
    /// Which of [`Steering::SPARES`] it leaves alone.
    pub spares: usize,
    /// The address of its window, if it accesses memory.
    pub window: Option<u64>,
    pub uses_floats: bool,
    pub uses_atomics: bool,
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

    /// Sets the float state that all inputs share if the program does not use floats.
    pub fn idle_floats<I: Steering>(&self, registers: &mut Registers) {
        self.fill_floats::<I>(self.seed, false, registers);
    }

    #[inline]
    fn fill_floats<I: Steering>(&self, draw: u64, hostile: bool, registers: &mut Registers) {
        let floats = self.pool.floats((draw >> 62).min(2) as usize, draw >> 32, I::FLOATS.len());
        registers.0[I::FLOATS.start.into()..I::FLOATS.end.into()].copy_from_slice(floats);
        registers[I::FLOATS.end] = I::float_control(draw, hostile);
    }

    /// Sets the registers that the program can use, and its window, to input number `state`.
    #[inline]
    pub fn input<I: Steering>(&self, state: u64, registers: &mut Registers, window: &mut Window) {
        let mut random = stream(self.seed, state);
        let draw = random.next_u64();
        let hostile = self.hostile && draw >> 61 == 0;
        let integers = self.pool.integers(draw, I::INTEGERS.len());
        registers.0[I::INTEGERS.start.into()..I::INTEGERS.end.into()].copy_from_slice(integers);
        registers[I::SPARES[self.spares][1]] = self.address;
        window.copy_from_slice(self.pool.memory(draw >> 16, WINDOW_BYTES / 8));
        if self.uses_floats {
            self.fill_floats::<I>(random.next_u64(), hostile, registers);
        }
        for &input in &self.inputs {
            let draw = random.next_u64();
            match input {
                Input::Pointer { word, anchor, atomic } => {
                    let address = if hostile && draw >> 63 == 0 { self.trouble(draw) } else { self.aim(draw, atomic) };
                    registers[word] = address.wrapping_sub_signed(anchor);
                }
                Input::Code { word, value } => registers[word] = value,
                Input::Counter { word } => registers[word] = 1 + draw % 4,
                Input::Float { word, width } => registers[word] = self.pool.floats(format_index(width), draw, 1)[0],
                Input::Partner { word, other, width: 0 } => {
                    let partner = values::partner(registers[other], draw);
                    registers[word] = std::hint::select_unpredictable(draw >> 62 == 0, partner, registers[word]);
                }
                Input::Partner { word, other, width } if draw >> 62 == 0 => {
                    let partner = FORMATS[format_index(width)].partner(registers[other], draw);
                    registers[word] = I::float_register(partner, width.into());
                }
                Input::Stored { word, pointer, offset } if state % 4 < 2 => {
                    let at = registers[pointer].wrapping_add_signed(offset).wrapping_sub(self.window.unwrap_or(0));
                    if let Some(&stored) = window.get(at as usize / 8) {
                        registers[word] = stored >> (at % 8 * 8);
                    }
                }
                Input::Partner { .. } | Input::Stored { .. } => {}
            }
        }
    }

    /// An address in the window.
    #[inline]
    fn aim(&self, draw: u64, aligned: bool) -> u64 {
        let skewed = !aligned && draw >> 8 & 7 == 0;
        let offset = std::hint::select_unpredictable(skewed, draw % REACH, [0, 16, 16, 32][draw as usize % 4]);
        self.window.unwrap_or(0) + offset
    }

    /// An address at which an access may trap.
    #[cold]
    fn trouble(&self, draw: u64) -> u64 {
        let (window, skew) = (self.window.unwrap_or(0), draw % REACH);
        match draw >> 8 & 7 {
            // Partly outside the mapped pages.
            0 | 1 if window == DATA_PAGES.start => window - skew,
            0 | 1 if window + WINDOW_BYTES as u64 == DATA_PAGES.end => DATA_PAGES.end - skew,
            // Readable, but not writable.
            2 if self.code.len() as u64 >= REACH => self.address,
            3 | 4 => {
                let unmapped =
                    [0, DATA_PAGES.start - PAGE, DATA_PAGES.end, 1 << 63 | window, 1 << 60 | window, !0 << 12];
                unmapped[(draw >> 16) as usize % unmapped.len()] + if draw >> 11 & 3 == 0 { skew } else { 0 }
            }
            _ => window + skew,
        }
    }

    /// The program on one input, as a case would hold it.
    pub fn setup<I: Steering>(&self, state: u64) -> Setup {
        let (mut setup, mut window) = (Setup::new::<I>(self.address, self.code.clone()), Window::default());
        self.idle_floats::<I>(&mut setup.registers);
        self.input::<I>(state, &mut setup.registers, &mut window);
        setup.memory.extend(self.window.map(|address| (address, window.map(u64::to_le_bytes).concat())));
        setup
    }
}
