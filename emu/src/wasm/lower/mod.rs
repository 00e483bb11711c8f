//! From a function's stack code to operations on the slots of its frame.
//!
//! Each height of the stack has a slot. A constant or a local is not copied there until it has to be (`stack`), so most
//! operations read locals and write locals. A comparison joins the branch that it decides (`control`), and an addition
//! the access whose address it makes.

mod control;
mod stack;

use decoders::wasm::{Function, Immediate, Instruction, Layout, Op, Signature, Space, Type, instructions, op};

use self::control::{Frame, Label};
use self::stack::{Operand, Origin};
use super::Pace;
use super::dispatch::actions::{
    GlobalGet, GlobalSet, Mark, MemoryCopy, MemoryFill, MemorySize, Select, Service, TableGet, VectorConstant,
};
use super::dispatch::{Draft, Family, Fields, Input, MAX_STRAIGHT, SLOT, Task, with_datum};
use super::meaning::{self, opposite};
use super::store::{Instantiated, Store};

/// The most slots that a frame can have. A call to a function that needs more exhausts the stack.
const MAX_SLOTS: usize = 1 << 22;

pub struct Lowered {
    pub drafts: Vec<Draft>,
    /// The offset of the frame's link, and its size.
    pub link: u32,
    pub frame: u32,
}

struct Lowering<'a> {
    store: &'a Store,
    instance: &'a Instantiated,
    /// For each run of locals, the index after it.
    locals: Vec<(u32, Type)>,
    link: u32,
    stack: Vec<Operand>,
    /// So many operands are known to be in their slots.
    settled: usize,
    tallest: usize,
    frames: Vec<Frame<'a>>,
    labels: Vec<Label>,
    /// The drafts that jump, each with its label.
    jumps: Vec<(usize, usize)>,
    drafts: Vec<Draft>,
    /// The drafts before this one must stay as they are, since a jump leaves or arrives there.
    sealed: usize,
    is_target: bool,
    /// In unreachable code, the number of blocks that it has opened.
    dead: Option<usize>,
    /// The slots of the values that a jump, a call or a return brings to the next instruction.
    arriving: Option<[u32; 2]>,
    offset: u32,
    ordinal: u32,
}

/// `None` if its frame is too large.
pub fn lower(store: &Store, instance: &Instantiated, function: &Function, id: u32) -> Option<Lowered> {
    let mut lowering = lower_before(store, instance, function, id, usize::MAX)?;
    assert!(lowering.dead.is_some() && lowering.frames.len() <= 1, "a valid function has been decoded to its end");
    lowering.aim_jumps();
    // A shuffle takes one more.
    Some(Lowered { link: lowering.link, frame: lowering.slot(lowering.tallest + 1), drafts: lowering.drafts })
}

/// Those on the stack before the instruction at `offset`, from the bottom.
pub fn operand_types(store: &Store, instance: &Instantiated, function: &Function, offset: usize) -> Vec<Type> {
    let stack = lower_before(store, instance, function, 0, offset).map(|lowering| lowering.stack);
    stack.iter().flatten().map(|operand| operand.ty).collect()
}

fn lower_before<'a>(
    store: &'a Store,
    instance: &'a Instantiated,
    function: &Function,
    id: u32,
    end: usize,
) -> Option<Lowering<'a>> {
    let signature = &instance.module.signatures[function.signature as usize];
    let mut lowering = Lowering::new(store, instance, signature, function);
    for (offset, instruction) in instructions(&function.code).take_while(|(at, _)| function.offset + at < end) {
        lowering.offset = (function.offset + offset) as u32;
        if lowering.skips(instruction.op) {
            continue;
        }
        if lowering.dead.is_none() {
            lowering.start_instruction(id);
        }
        lowering.instruction(&instruction, id);
        (lowering.tallest <= MAX_SLOTS).then_some(())?;
    }
    Some(lowering)
}

impl<'a> Lowering<'a> {
    fn new(store: &'a Store, instance: &'a Instantiated, signature: &'a Signature, function: &Function) -> Self {
        let mut count = 0;
        let runs = signature.params.iter().map(|&ty| (1, ty)).chain(function.locals.iter().copied());
        let locals = runs.map(|(length, ty)| {
            count += length;
            (count, ty)
        });
        Self {
            store,
            instance,
            locals: locals.collect(),
            link: count * SLOT,
            stack: Vec::new(),
            settled: 0,
            tallest: 0,
            frames: vec![Frame::of_function(&signature.results)],
            labels: vec![Label::default()],
            jumps: Vec::new(),
            drafts: Vec::with_capacity(function.code.len() / 4),
            sealed: 0,
            is_target: true,
            dead: None,
            arriving: Some([0, signature.params.len() as u32]),
            offset: 0,
            ordinal: 0,
        }
    }

    fn start_instruction(&mut self, function: u32) {
        if self.ordinal >= MAX_STRAIGHT {
            self.count_fuel();
        }
        self.ordinal += 1;
        let [z, w] = self.arriving.take().map_or([0; 2], |[first, count]| [first, count + 1]);
        if self.store.pace() == Pace::Stepped {
            self.settle();
            // `Store::position` reads these fields.
            let mut types = [0; 4];
            types.iter_mut().zip(self.stack.iter().rev()).for_each(|(byte, operand)| *byte = operand.ty as u8);
            let (x, y) = ([function, self.offset], [self.slot(self.stack.len()), u32::from_le_bytes(types)]);
            self.emit(Task::Other(Family::of::<Mark>()), [], None, Fields { x, y, z, w });
        }
    }

    fn instruction(&mut self, instruction: &Instruction, function: u32) {
        let (row, [index, _]) = (instruction.op.row(), instruction.indices());
        match instruction.op {
            op::LocalGet => self.push(self.local_type(index), Origin::Local(index * SLOT)),
            op::LocalSet => self.set_local(index * SLOT),
            op::LocalTee => {
                self.set_local(index * SLOT);
                self.push(self.local_type(index), Origin::Local(index * SLOT));
            }
            op::GlobalGet | op::GlobalSet => self.global(instruction.op, self.instance.globals[index as usize]),
            op::Nop => {}
            op::Drop => _ = self.pop(),
            op::Select | op::TypedSelect => {
                let ty = self.stack[self.stack.len() - 2].ty;
                let family = with_datum!(ty, T => Family::of::<Select<T>>());
                self.apply(Task::Other(family), 3, Some(ty), Fields::default());
            }
            op::RefFunc => {
                self.push(Type::FuncRef, Origin::Constant((self.instance.functions[index as usize] + 1).into()))
            }
            op::I32WrapI64 => self.narrow_top(),
            op::I32Eqz | op::RefIsNull => self.compare_with_zero(op::I32Eq, Type::I32),
            op::I64Eqz => self.compare_with_zero(op::I64Eq, Type::I64),
            op::TableGet => {
                let table = self.instance.tables[index as usize];
                let (ty, fields) = (self.store.table_type(table).element, Fields { z: table, ..Fields::default() });
                self.apply(Task::Other(Family::of::<TableGet>()), 1, Some(ty), fields);
            }
            op::MemorySize => {
                self.apply(Task::Other(Family::of::<MemorySize>()), 0, Some(Type::I32), Fields::default())
            }
            op::MemoryCopy => self.apply(Task::Other(Family::of::<MemoryCopy>()), 3, None, Fields::default()),
            op::MemoryFill => self.apply(Task::Other(Family::of::<MemoryFill>()), 3, None, Fields::default()),
            _ if let Some(constant) = instruction.as_constant() => self.constant(constant.ty, constant.bits),
            _ if let Some(((inputs, output), families)) = row.types.zip(meaning::of(row.op)) => {
                self.computation(instruction, inputs.len(), output, families.len());
            }
            _ if row.types.is_some() || row.layout == Layout::Index(Space::Table) => {
                self.service(instruction, function);
            }
            _ => self.control(instruction),
        }
    }

    fn local_type(&self, index: u32) -> Type {
        self.locals[self.locals.partition_point(|&(end, _)| end <= index)].1
    }

    fn global(&mut self, op: Op, global: u32) {
        let (ty, fields) = (self.store.global_type(global).content, Fields { z: global, ..Fields::default() });
        match op {
            op::GlobalGet => {
                self.apply(Task::Other(with_datum!(ty, T => Family::of::<GlobalGet<T>>())), 0, Some(ty), fields)
            }
            _ => self.apply(Task::Other(with_datum!(ty, T => Family::of::<GlobalSet<T>>())), 1, None, fields),
        }
    }

    fn constant(&mut self, ty: Type, bits: u128) {
        if ty != Type::V128 {
            return self.push(ty, Origin::Constant(bits as u64));
        }
        let [x, y] = bytemuck::cast(bits);
        self.apply(Task::Other(Family::of::<VectorConstant>()), 0, Some(ty), Fields { x, y, ..Fields::default() });
    }

    fn compare_with_zero(&mut self, equal: Op, ty: Type) {
        if let Some(Draft { task: Task::Compute(comparison), .. }) = self.fresh_top()
            && let Some(opposite) = opposite(*comparison)
        {
            *comparison = opposite;
        } else {
            self.constant(ty, 0);
            self.apply(Task::Compute(equal), 2, Some(Type::I32), Fields::default());
        }
    }

    fn computation(&mut self, instruction: &Instruction, mut inputs: usize, output: Option<Type>, variants: usize) {
        let (mut op, mut fields) = (instruction.op, Fields::default());
        match instruction.immediate {
            Immediate::Bits(lanes) if op == op::I8x16Shuffle => {
                self.constant(Type::V128, lanes);
                inputs += 1;
            }
            Immediate::Bits(lane) => fields.z = lane as u32,
            Immediate::Memory { offset, lane, .. } => {
                *if output.is_some() { &mut fields.z } else { &mut fields.w } = offset;
                fields.y[1] = lane.into();
                if variants > 1
                    && let Some([base, index]) = self.take_sum(self.stack.len() - inputs)
                {
                    let inputs = if output.is_some() { [base, index, Input::None] } else { [base, self.pop(), index] };
                    self.pop();
                    return self.produce(Task::Indexed(op), inputs, output, fields);
                }
            }
            _ if op == op::I32Sub
                && let Some(Operand { origin: Origin::Constant(bits), .. }) = self.stack.last_mut() =>
            {
                (op, *bits) = (op::I32Add, (*bits as u32).wrapping_neg().into());
            }
            _ => {}
        }
        self.apply(Task::Compute(op), inputs, output, fields);
    }

    /// Leaves it to the store, which finds the operands in their slots.
    fn service(&mut self, instruction: &Instruction, function: u32) {
        let (inputs, output) = match instruction.op {
            op::TableSet => (2, None),
            op::TableGrow => (2, Some(Type::I32)),
            op::TableFill => (3, None),
            op => op.row().types.map(|(inputs, output)| (inputs.len(), output)).expect("the others have types"),
        };
        let y = [self.pass(inputs), 0];
        let fields = Fields { x: [function, self.offset], y, ..Fields::default() };
        self.emit(Task::Clobbering(Family::of::<Service>(), None), [], None, fields);
        self.push_settled(output.as_slice());
    }

    fn emit<const N: usize>(&mut self, task: Task, given: [Input; N], output: Option<u32>, fields: Fields) {
        let inputs = std::array::from_fn(|index| given.get(index).copied().unwrap_or(Input::None));
        let (is_target, offset, ordinal) = (std::mem::take(&mut self.is_target), self.offset, self.ordinal);
        self.drafts.push(Draft { task, inputs, output, fields, is_target, offset, ordinal });
    }
}
