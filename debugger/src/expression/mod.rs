//! Expressions as GDB has them for C. Names are looked up when one is parsed.

pub mod load;
mod operators;
mod parse;

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};

use crate::target::{Location, Register, Target, ThreadId};
use crate::value::{Bits, Type, Value};
pub use parse::no_register;

/// What `$1`, `$` and `$name` stand for.
#[derive(Default)]
pub struct Variables {
    pub history: Vec<Value>,
    pub named: BTreeMap<String, Value>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    Constant(Value),
    /// Of this thread, or else of the one that it is worked out for.
    Register(Register, Option<ThreadId>),
    /// What a pointer points at. A plain number points at an `int`.
    Load(Box<Self>),
    AddressOf(Box<Self>),
    Cast(Type, Box<Self>),
    Unary(&'static str, Box<Self>),
    Binary(&'static str, Box<[Self; 2]>),
    Choice(Box<[Self; 3]>),
    Index(Box<[Self; 2]>),
    /// A way to cut a register into lanes.
    Field(Box<Self>, String),
}

/// Part of a register or of memory that can be assigned to.
pub struct Place {
    pub location: Location,
    pub ty: Type,
    /// In a register, the lowest bit.
    shift: u32,
}

struct Evaluation<'a> {
    target: &'a dyn Target,
    thread: ThreadId,
    read: Vec<Location>,
}

impl Expression {
    pub fn value(&self, target: &dyn Target, thread: ThreadId) -> Result<Value> {
        Evaluation { target, thread, read: Vec::new() }.value(self)
    }

    /// `None` if it only has a value.
    pub fn place(&self, target: &dyn Target, thread: ThreadId) -> Result<Option<Place>> {
        Evaluation { target, thread, read: Vec::new() }.place(self)
    }

    /// What a watchpoint on it works out, and all that that reads. An address is fixed now, as by GDB's `watch -l`.
    pub fn watched(&self, target: &dyn Target, thread: ThreadId) -> Result<(Self, Vec<Location>)> {
        let mut evaluation = Evaluation { target, thread, read: Vec::new() };
        let fixed = evaluation.fixed(self)?;
        Ok((fixed, evaluation.read))
    }

    pub fn at(address: u64, ty: Type) -> Self {
        Self::Load(Box::new(Self::Constant(Value::new(Type::Pointer(8, Box::new(ty)), address))))
    }
}

impl Place {
    pub fn assign(&self, target: &mut dyn Target, value: &Value) -> Result<()> {
        // A vector takes a float's bits, where C would round it.
        let is_raw = matches!((&self.ty, &value.ty), (Type::Vector(_), Type::Float(_)));
        let value = if is_raw { Value::new(self.ty.clone(), value.bits) } else { value.to(self.ty.clone()) };
        match &self.location {
            Location::Memory(range) => {
                let bytes = value.to_bytes(target.is_big_endian());
                load::store(target, range.start, &bytes)
            }
            Location::Register(thread, register) => {
                let old = load::register(target, *thread, register)?;
                let kept = old.bits & !(Value::new(self.ty.clone(), Bits::MAX).bits << self.shift);
                target.write(*thread, register, &Value::new(old.ty, kept | value.bits << self.shift))
            }
        }
    }
}

impl Evaluation<'_> {
    fn value(&mut self, expression: &Expression) -> Result<Value> {
        Ok(match expression {
            Expression::Constant(value) => value.clone(),
            Expression::Register(register, thread) => {
                load::register(self.target, thread.unwrap_or(self.thread), register)?
            }
            Expression::Load(pointer) => {
                let (address, ty) = pointee(&self.value(pointer)?);
                load::memory(self.target, address, ty)?
            }
            Expression::AddressOf(operand) => match self.place(operand)? {
                Some(Place { location: Location::Memory(range), ty, .. }) => {
                    Value::new(Type::Pointer(self.target.pointer_bytes(), Box::new(ty)), range.start)
                }
                // The name of a function or of an array is its address already.
                _ if let Expression::Constant(pointer @ Value { ty: Type::Pointer(..), .. }) = &**operand => {
                    pointer.clone()
                }
                _ => bail!("only what is in memory has an address"),
            },
            Expression::Cast(ty, operand) => self.value(operand)?.to(ty.clone()),
            Expression::Unary(operator, operand) => operators::unary(operator, &self.value(operand)?)?,
            Expression::Binary(operator @ ("&&" | "||"), operands) => {
                let first = self.value(&operands[0])?.is_true();
                operators::truth(if first == (*operator == "||") { first } else { self.value(&operands[1])?.is_true() })
            }
            Expression::Binary(operator, operands) => {
                operators::binary(operator, &self.value(&operands[0])?, &self.value(&operands[1])?)?
            }
            Expression::Choice(operands) => {
                let holds = self.value(&operands[0])?.is_true();
                self.value(&operands[if holds { 1 } else { 2 }])?
            }
            Expression::Index(operands) => {
                let (whole, index) = (self.value(&operands[0])?, self.value(&operands[1])?);
                if let Type::Pointer(..) = whole.ty {
                    let (address, ty) = pointee(&operators::binary("+", &whole, &index)?);
                    return load::memory(self.target, address, ty);
                }
                whole.lanes().swap_remove(lane(&whole.ty, &index)?.0 as usize)
            }
            Expression::Field(operand, name) => {
                let value = self.value(operand)?;
                Value::new(field(&value.ty, name)?, value.bits)
            }
        })
    }

    fn place(&mut self, expression: &Expression) -> Result<Option<Place>> {
        let in_memory = |pointer: &Value| {
            let (address, ty) = pointee(pointer);
            Some(Place { location: Location::Memory(address..address.saturating_add(ty.bytes().into())), ty, shift: 0 })
        };
        Ok(match expression {
            Expression::Register(register, thread) => {
                let location = Location::Register(thread.unwrap_or(self.thread), register.clone());
                Some(Place { location, ty: self.value(expression)?.ty, shift: 0 })
            }
            Expression::Load(pointer) => in_memory(&self.value(pointer)?),
            Expression::Index(operands) => match (self.value(&operands[0])?, self.value(&operands[1])?) {
                (pointer @ Value { ty: Type::Pointer(..), .. }, index) => {
                    in_memory(&operators::binary("+", &pointer, &index)?)
                }
                (whole, index) => {
                    let (index, ty) = lane(&whole.ty, &index)?;
                    let place = self.place(&operands[0])?.filter(|it| matches!(it.location, Location::Register(..)));
                    place.map(|place| Place { shift: 8 * index * u32::from(ty.bytes()), ty, ..place })
                }
            },
            Expression::Field(operand, name) => match self.place(operand)? {
                Some(place @ Place { location: Location::Register(..), .. }) => {
                    Some(Place { ty: field(&place.ty, name)?, ..place })
                }
                _ => None,
            },
            _ => None,
        })
    }

    /// The same expression, with the addresses and the thread that it has now.
    fn fixed(&mut self, expression: &Expression) -> Result<Expression> {
        use Expression::*;
        if let Load(_) | Index(_) = expression
            && let Some(Place { location: Location::Memory(range), ty, .. }) = self.place(expression)?
        {
            self.read.push(Location::Memory(range.clone()));
            return Ok(Expression::at(range.start, ty));
        }
        let mut fixed = expression.clone();
        let operands: &mut [Expression] = match &mut fixed {
            Register(register, thread) => {
                *register = self.target.pin(register)?;
                self.read.push(Location::Register(*thread.get_or_insert(self.thread), register.clone()));
                &mut []
            }
            Constant(_) | Load(_) | AddressOf(_) => &mut [],
            Cast(_, operand) | Unary(_, operand) | Field(operand, _) => std::slice::from_mut(operand),
            Binary(_, operands) | Index(operands) => &mut **operands,
            Choice(operands) => &mut **operands,
        };
        for operand in operands {
            *operand = self.fixed(operand)?;
        }
        Ok(fixed)
    }
}

fn pointee(pointer: &Value) -> (u64, Type) {
    (pointer.bits.as_u64(), if let Type::Pointer(_, ty) = &pointer.ty { (**ty).clone() } else { Type::Signed(4) })
}

fn lane(whole: &Type, index: &Value) -> Result<(u32, Type)> {
    let Type::Lanes(count, ty) = whole else { bail!("only a pointer or lanes, such as `$v0.v4_float`, take an index") };
    ensure!(index.integer() < u128::from(*count), "there are {count} lanes");
    Ok((index.bits.as_u32(), (**ty).clone()))
}

/// GDB's fields: `v4_float` and `uint128`; AArch64's `s.f`; RISC-V's `float`.
fn field(whole: &Type, name: &str) -> Result<Type> {
    let scalar = |name: &str| {
        let bytes =
            |prefix| name.strip_prefix(prefix)?.parse::<u8>().ok().filter(|bits| bits.is_power_of_two() && *bits >= 8);
        match name {
            "half" => Some(Type::Float(2)),
            "float" => Some(Type::Float(4)),
            "double" => Some(Type::Float(8)),
            _ => bytes("int").map(|bits| Type::Signed(bits / 8)).or(bytes("uint").map(|bits| Type::Unsigned(bits / 8))),
        }
    };
    let lanes = |lane: Type| Type::Lanes((whole.bytes() / lane.bytes()).max(1), Box::new(lane));
    let ty = match (whole, name) {
        (Type::Lanes(_, lane), "u") => Some(lanes(Type::Unsigned(lane.bytes()))),
        (Type::Lanes(_, lane), "s") => Some(lanes(Type::Signed(lane.bytes()))),
        (Type::Lanes(_, lane), "f") if lane.bytes() > 1 => Some(lanes(Type::Float(lane.bytes()))),
        _ if let Some(log2) = ["b", "h", "s", "d", "q"].iter().position(|&it| it == name) => {
            Some(lanes(Type::Unsigned(1 << log2)))
        }
        _ if let Some((_, lane)) = name.strip_prefix('v').and_then(|rest| rest.split_once('_')) => {
            scalar(lane).map(lanes)
        }
        _ => scalar(name),
    };
    ty.filter(|ty| ty.bytes() <= whole.bytes()).with_context(|| {
        format!("it has no field {}; fields are such as `v4_float`, `v2_int64` and `s.f`", decoders::text::quoted(name))
    })
}
