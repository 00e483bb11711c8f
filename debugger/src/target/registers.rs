//! The registers of a machine: their names, their types and what their bits mean.

use emu::{Open, Registers};

use super::{Group, Home, Register, Shown};
use crate::Debuggable;
use crate::isa::flags;
use crate::symbols::Symbols;
use crate::value::{Type, Value};

pub fn named<I: Debuggable>(name: &str) -> Option<Register> {
    let alias = |word| I::own_registers().find(|register| register.word == word);
    let register = match &*name.to_ascii_lowercase() {
        "pc" => return Some(Register { name: "pc".into(), home: Home::Pc }),
        name if I::PC.contains(&name) => return Some(Register { name: name.into(), home: Home::Pc }),
        // On x86 it would be a part of the stack pointer.
        "sp" => alias(I::STACK_POINTER),
        "fp" => alias(I::CHAIN.pointer),
        name => I::register(name).or_else(|| {
            let exposed =
                I::features().into_iter().flat_map(|feature| feature.registers).find(|it| it.is_whole(name))?;
            I::register(&exposed.ours?)
        }),
    };
    register.map(wrap)
}

pub fn group<I: Debuggable>(group: Group) -> Vec<Register> {
    let general = I::own_registers().filter(|it| is_general::<I>(it.word) && !it.is_float).map(wrap);
    let special = || I::SPECIAL.iter().filter_map(|name| I::register(name));
    match group {
        Group::General => general.chain(named::<I>("pc")).chain(special().map(wrap)).collect(),
        Group::Other => {
            let is_other =
                |it: &emu::Register| !is_general::<I>(it.word) && special().all(|special| special.word != it.word);
            I::own_registers().filter(|it| it.mask != 0).filter(is_other).map(wrap).collect()
        }
        Group::Names => I::registers().iter().copied().map(wrap).chain(named::<I>("pc")).collect(),
    }
}

pub fn is_general<I: Debuggable>(word: u8) -> bool {
    (0..32).any(|number| I::from_dwarf(number) == Some(word))
}

fn wrap(register: emu::Register) -> Register {
    Register { name: register.name.into(), home: Home::Machine(register) }
}

pub fn read<I: Debuggable>(register: emu::Register, registers: &Registers) -> Value {
    let bytes = (emu::Value::BITS - register.most().leading_zeros()).div_ceil(8) as u8;
    let ty = match bytes {
        2 | 4 | 8 | 10 if register.is_float => Type::Float(bytes),
        16.. => Type::Vector(bytes),
        8 if register.word == I::STACK_POINTER => Type::address(),
        4 | 8 if is_general::<I>(register.word) => Type::Signed(bytes),
        0 => Type::Signed(8),
        _ => Type::Unsigned(bytes.next_power_of_two()),
    };
    let value = Value::new(ty, register.get(&registers.0));
    if value.ty == Type::Float(8) && value.bits >> 32 == u128::from(u32::MAX) && I::BOXES_SINGLES {
        return Value { ty: Type::Boxed, ..value };
    }
    value
}

/// `lane` is the type that the last instruction has put there, if it is known.
pub fn show<I: Debuggable>(
    register: emu::Register,
    registers: &Registers,
    open: &Open,
    lane: Option<Type>,
    symbols: &Symbols,
) -> Shown {
    let (value, is_flag) = (read::<I>(register, registers), register.most() == 1);
    let pattern = register.name.replace(|it: char| it.is_ascii_digit(), "#");
    let named = I::FLAGS.iter().find(|(name, _)| [register.name, &pattern].contains(name));
    let meaning = match (named, lane) {
        (Some((_, names)), _) => {
            let set: String = flags(names)
                .filter(|(bit, _)| value.bits >> bit & 1 == 1)
                .map(|(_, name)| format!("{name} "))
                .collect();
            format!("[ {set}]")
        }
        (_, Some(lane @ Type::Float(_))) if value.ty == Type::Float(8) => {
            Value::new(lane, value.bits).text(None, symbols)
        }
        (_, lane) => super::meaning(&value, lane, symbols),
    };
    let undefined = register.located(&registers.0).gather(|word| open.mask(word)) & !emu::Value::from(register.ones);
    Shown { name: register.name.into(), bits: value.bits, is_flag, meaning, undefined }
}

/// The narrowest names for those of the `written` bits, and of any others, that differ between the two states.
pub fn changed<I: Debuggable>(
    written: impl Iterator<Item = (u8, u64)>,
    [before, after]: [&Registers; 2],
    [was_open, open]: [&Open; 2],
) -> Vec<emu::Register> {
    let differing = |word| (before[word] ^ after[word]) | (was_open.mask(word) ^ open.mask(word));
    let mut touched: Vec<_> = written.chain((0..I::WORDS as u8).map(|word| (word, differing(word)))).collect();
    touched.retain(|&(word, mask)| mask != 0 && usize::from(word) < I::WORDS);
    let changed = I::registers_holding(touched.into_iter()).into_iter();
    let changed = changed.filter(|register| register.parts().any(|(word, mask)| differing(word) & mask != 0));
    changed.map(|it| I::shortened(it, it.get(&before.0) | it.get(&after.0))).collect()
}
