//! The images of the float state in memory. From the Intel manual, volume 1, sections 8.1.10, 10.5 and 13.4 to 13.8.
//!
//! We keep no pointers to the last instruction and its operand. They are stored as zeros, and are open, as is what is
//! reserved.

use std::ops::Range;

use bytemuck::Pod;
use decoders::x86::op;
use decoders::x86::registers::{MXCSR, RAX, RDX, X87, mm, ymm};

use super::SHORT_FIELDS;
use super::control::leave_status_open;
use super::status::{self, CODES, EXCEPTIONS, STATUS_SHIFT, TAGS_SHIFT, TOP};
use crate::Permissions;
use crate::float::{Class, F80, Float};
use crate::machine::{Behaviours, Cpu, Flow, Hart};
use crate::x86::cpuid::ENABLED_STATE;
use crate::x86::operands::{Operands, operations};
use crate::x86::state::DEFAULT_FCW;

operations! { h;
    Fnstenv => store_environment(h.general()?, false);
    Fnsave => store_environment(h.general()?, true);
    Fldenv => load_environment(h.general()?, false);
    Frstor => load_environment(h.general()?, true);
    Fxsave => Image::at(h.general()?, 16, LEGACY_BYTES, Permissions::WRITE)?.save(FPU | SSE);
    Fxrstor => Image::at(h.general()?, 16, LEGACY_BYTES, Permissions::READ)?.restore(FPU | SSE, FPU | SSE);
    Xsave => save_extended(h.general()?);
    Xrstor => restore_extended(h.general()?);
}

/// The components of the state.
const FPU: u64 = 1;
const SSE: u64 = 2;
const AVX: u64 = 4;

const CONTROL_AT: usize = 24;
const STACK_AT: usize = 32;
const LEGACY_BYTES: usize = 512;
/// For each component of vectors, where it lies, and the first of the two words that it has of each register.
const HALVES: [(u64, usize, u8); 2] = [(SSE, 160, 0), (AVX, 576, 2)];
const EXTENDED_BYTES: usize = 832;
const REGISTER_BYTES: usize = 10;

/// A memory operand that is known to be accessible.
struct Image<'c> {
    cpu: &'c mut Cpu,
    address: u64,
}

impl<'c> Image<'c> {
    /// How much is done before a fault in the midst of an image is left to the machine.
    fn at(cpu: &'c mut Cpu, alignment: usize, size: usize, needed: Permissions) -> Flow<Self> {
        let address = cpu.aligned_address(alignment)?;
        if cpu.memory.check(address, size, needed).is_err() {
            let ends = [address, address.wrapping_add(size as u64 - 1)];
            cpu.open.used_if(ends.iter().any(|&end| cpu.memory.permissions(end).contains(needed)));
            match needed {
                Permissions::WRITE => cpu.check_store(address, size)?,
                _ => cpu.load_bytes(address, &mut [0; EXTENDED_BYTES][..size])?,
            }
        }
        Ok(Self { cpu, address })
    }

    fn place(&self, offset: usize) -> u64 {
        self.address.wrapping_add(offset as u64)
    }

    fn get<T: Pod>(&mut self, offset: usize) -> Flow<T> {
        self.cpu.load(self.place(offset))
    }

    fn put(&mut self, offset: usize, value: impl Pod) -> Flow {
        self.cpu.store(self.place(offset), value)
    }

    fn leave_open(&mut self, offsets: Range<usize>) {
        self.cpu.leave_bytes_open(self.place(offsets.start), offsets.len());
    }

    fn put_open(&mut self, offsets: Range<usize>, filler: u8) -> Flow {
        self.cpu.store_bytes(self.place(offsets.start), &[filler; 32][..offsets.len()])?;
        self.leave_open(offsets);
        Ok(())
    }

    /// Each x87 register's word, and its place in a stack that starts at `offset`.
    fn stack(&self, offset: usize, stride: usize) -> impl Iterator<Item = (u8, usize)> + use<> {
        let top = (self.cpu.read(X87, TOP) >> TOP.trailing_zeros()) as u8;
        (0..8).map(move |depth| (mm((top + depth) % 8), offset + stride * usize::from(depth)))
    }

    fn put_stack(&mut self, offset: usize, stride: usize) -> Flow {
        self.stack(offset, stride).try_for_each(|(word, offset)| {
            self.cpu.store_part(self.place(offset), REGISTER_BYTES, self.cpu.vector::<2>(word))?;
            if stride > REGISTER_BYTES { self.put_open(offset + REGISTER_BYTES..offset + stride, 0) } else { Ok(()) }
        })
    }

    fn get_stack(&mut self, offset: usize, stride: usize) -> Flow {
        self.stack(offset, stride).try_for_each(|(word, offset)| {
            let value = self.cpu.load_part::<[u64; 2]>(self.place(offset), REGISTER_BYTES)?;
            self.cpu.set_vector(word, value);
            Ok(())
        })
    }

    fn save(&mut self, components: u64) -> Flow {
        if components & FPU != 0 {
            let (word, open) = status::copy(self.cpu, !0);
            self.cpu.store_part(self.address, 5, [word])?;
            leave_status_open(self.cpu, self.place(2), open);
            self.put_open(5..CONTROL_AT, 0)?;
            self.put_stack(STACK_AT, 16)?;
        }
        if components & (SSE | AVX) != 0 {
            // Then come the bits that `mxcsr` has. AMD has one more.
            self.put(CONTROL_AT, [self.cpu.read(MXCSR, !0) as u32, 0xffff])?;
            self.leave_open(CONTROL_AT + 6..CONTROL_AT + 7);
        }
        halves(components).try_for_each(|(_, word, offset)| self.put(offset, self.cpu.vector::<2>(word)))
    }

    /// Of the `components`, those that are not `present` get their first values.
    fn restore(&mut self, components: u64, present: u64) -> Flow {
        if components & (SSE | AVX) != 0 {
            let control = self.get(CONTROL_AT)?;
            crate::x86::vector::load_control(self.cpu, control)?;
        }
        if components & present & FPU != 0 {
            let word = self.cpu.load_part(self.address, 5)?;
            status::write(self.cpu, !0, word)?;
            self.get_stack(STACK_AT, 16)?;
        } else if components & FPU != 0 {
            status::write(self.cpu, !0, DEFAULT_FCW)?;
            self.cpu.set_vector(mm(0), [0; 16]);
        }
        halves(components).try_for_each(|(component, word, offset)| {
            let value: [u64; 2] = if present & component != 0 { self.get(offset)? } else { [0; 2] };
            self.cpu.set_vector(word, value);
            Ok(())
        })
    }
}

/// Each half of a vector register among `components`: its component, its first word and its offset.
fn halves(components: u64) -> impl Iterator<Item = (u64, u8, usize)> {
    let wanted = HALVES.into_iter().filter(move |(component, ..)| components & component != 0);
    wanted.flat_map(|(component, offset, word)| {
        (0..16).map(move |n| (component, ymm(n) + word, offset + 16 * usize::from(n)))
    })
}

/// The components that `edx:eax` asks for. A machine may have more than ours.
fn requested(cpu: &mut Cpu, needed: Permissions) -> Flow<(u64, Image<'_>)> {
    let components = cpu.register(RDX, 32) << 32 | cpu.register(RAX, 32);
    cpu.open.used_if(components & !ENABLED_STATE != 0);
    cpu.note(if components & (SSE | AVX) == AVX { Behaviours::AVX_WITHOUT_SSE } else { Behaviours::empty() });
    let size = if components & AVX == 0 { HALVES[1].1 } else { EXTENDED_BYTES };
    Ok((components & ENABLED_STATE, Image::at(cpu, 64, size, needed)?))
}

fn save_extended(cpu: &mut Cpu) -> Flow {
    let (components, mut image) = requested(cpu, Permissions::WRITE)?;
    image.save(components)?;
    let present = image.get::<u8>(LEGACY_BYTES)?;
    image.put(LEGACY_BYTES, present | components as u8)?;
    // A machine may say that a component with its first values is absent.
    let registers = &image.cpu.registers;
    let is_first = |component| match component {
        FPU => registers[X87] & !CODES == DEFAULT_FCW,
        _ => halves(component).all(|(_, word, _)| registers[word] | registers[word + 1] == 0),
    };
    if [FPU, SSE, AVX].into_iter().any(|component| components & component != 0 && is_first(component)) {
        image.leave_open(LEGACY_BYTES..LEGACY_BYTES + 1);
    }
    Ok(())
}

fn restore_extended(cpu: &mut Cpu) -> Flow {
    let (components, mut image) = requested(cpu, Permissions::READ)?;
    let [present, compacted, reserved, further @ ..] = image.get::<[u64; 8]>(LEGACY_BYTES)?;
    // Other machines have the compacted form and more components, and may look at the whole header.
    let is_refused_by_all = reserved != 0 || compacted as i64 > 0;
    let is_refused = compacted != 0 || reserved != 0 || present & !ENABLED_STATE != 0;
    image.cpu.open.used_if(!is_refused_by_all && (is_refused || further != [0; 5]));
    if is_refused { image.cpu.protection_fault() } else { image.restore(components, present) }
}

/// An environment has seven fields, of so many bytes each. The registers may follow it.
fn environment(cpu: &mut Cpu, has_stack: bool, needed: Permissions) -> Flow<(usize, Image<'_>)> {
    let field = if cpu.signature().variant() & SHORT_FIELDS == 0 { 4 } else { 2 };
    Ok((field, Image::at(cpu, 1, 7 * field + if has_stack { 8 * REGISTER_BYTES } else { 0 }, needed)?))
}

fn store_environment(cpu: &mut Cpu, has_stack: bool) -> Flow {
    let (field, mut image) = environment(cpu, has_stack, Permissions::WRITE)?;
    let (word, open) = status::copy(image.cpu, !0);
    let tags = (0..8).map(|number| tag(image.cpu, word, number) << (2 * number)).sum();
    for (offset, value) in (0..).step_by(field).zip([word, word >> STATUS_SHIFT, tags]) {
        image.put(offset, value as u16)?;
        if field > 2 {
            image.put_open(offset + 2..offset + field, 0xff)?;
        }
    }
    leave_status_open(image.cpu, image.place(field), open);
    image.put_open(3 * field..7 * field, 0)?;
    if has_stack {
        image.put_stack(7 * field, REGISTER_BYTES)?;
        return status::write(cpu, !0, DEFAULT_FCW);
    }
    status::spoil(cpu, CODES);
    status::write(cpu, EXCEPTIONS, EXCEPTIONS)
}

/// Valid, zero, special or empty.
fn tag(cpu: &Cpu, word: u64, number: u8) -> u64 {
    if word >> TAGS_SHIFT >> number & 1 == 0 {
        return 3;
    }
    match F80(bytemuck::cast(cpu.vector::<2>(mm(number)))).class() {
        Class::Normal => 0,
        Class::Zero => 1,
        _ => 2,
    }
}

/// Of a tag, only whether it says "empty" counts.
fn load_environment(cpu: &mut Cpu, has_stack: bool) -> Flow {
    status::wait(cpu)?;
    let (field, mut image) = environment(cpu, has_stack, Permissions::READ)?;
    let [control, flags, tags] = [image.get::<u16>(0)?, image.get(field)?, image.get(2 * field)?].map(u64::from);
    let in_use: u64 = (0..8).map(|number| u64::from(tags >> (2 * number) & 3 != 3) << number).sum();
    status::write(image.cpu, !0, control | flags << STATUS_SHIFT | in_use << TAGS_SHIFT)?;
    if has_stack { image.get_stack(7 * field, REGISTER_BYTES) } else { Ok(()) }
}
