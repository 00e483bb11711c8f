//! Expressions and statements.

use decoders::wasm::{Function, Immediate, Instruction, Layout, Op, PAGE, Signature, Space, Type, Value, op};
use rand::RngExt;
use rand::seq::IteratorRandom;

use super::Builder;
use super::control::Label;
use super::flavour::{Flavour, WINDOW};
use super::parts::TABLE_SIZE;

const MAX_PARAMS: usize = 10;
/// The most operations in one tree. A longer body has more statements, so the generator's own stack stays small.
const MAX_TREE: usize = 48;

/// The function that is being made.
#[derive(Default)]
pub struct Body {
    /// Its locals are numbered as `variables` is, until it is finished.
    pub code: Vec<Instruction>,
    pub variables: Vec<Variable>,
    pub labels: Vec<Label>,
    /// The variable that counts jumps back.
    pub counter: Option<u32>,
    pub is_referable: bool,
    /// How many functions lie between the export and this, with both.
    pub depth: usize,
}

#[derive(Clone, Copy)]
pub struct Variable {
    pub ty: Type,
    pub flavour: Flavour,
    pub is_param: bool,
}

impl Builder<'_> {
    /// Adds a function. Gives its index, and the parameters that it has come to need.
    pub fn function(&mut self, results: &[Type], mut budget: usize, is_referable: bool) -> (u32, Vec<(Type, Flavour)>) {
        let labels = vec![Label { types: results.to_vec(), is_loop: false }];
        let body = Body { labels, is_referable, depth: self.body.depth + 1, ..Body::default() };
        let outer = std::mem::replace(&mut self.body, body);
        while budget > MAX_TREE {
            let (ty, share) = (self.any_type(), self.random.random_range(1..MAX_TREE));
            self.sequence(&[], &[ty], share);
            self.consume(ty);
            budget -= share;
        }
        self.sequence(&[], results, budget);
        self.emit(op::End);
        let Body { mut code, variables, .. } = std::mem::replace(&mut self.body, outer);

        let (params, locals): (Vec<_>, Vec<_>) = (0..variables.len()).partition(|&at| variables[at].is_param);
        let mut numbers = vec![0; variables.len()];
        params.iter().chain(&locals).zip(0..).for_each(|(&at, number)| numbers[at] = number);
        for instruction in &mut code {
            instruction.each_index(|space, index| {
                *index = if space == Space::Local { numbers[*index as usize] } else { *index }
            });
        }
        let signature =
            Signature { params: params.iter().map(|&at| variables[at].ty).collect(), results: results.to_vec() };
        let (signature, index) = (self.module.intern(signature), self.module.functions.len() as u32);
        let locals = locals.iter().map(|&at| (1, variables[at].ty)).collect();
        self.module.functions.push(Function { signature, locals, code: Instruction::encode_all(&code), offset: 0 });
        self.referable.extend(is_referable.then_some(index));
        (index, params.iter().map(|&at| (variables[at].ty, variables[at].flavour)).collect())
    }

    /// Takes a random share for one of so many parts.
    pub fn share(&mut self, budget: &mut usize, parts: usize) -> usize {
        let share =
            if parts <= 1 { *budget } else { self.random.random_range(0..=(2 * *budget).div_ceil(parts)).min(*budget) };
        *budget -= share;
        share
    }

    /// Code that turns a stack of `given` into one of `wanted`.
    pub fn sequence(&mut self, given: &[Type], wanted: &[Type], mut budget: usize) {
        let kept = given.iter().zip(wanted).take_while(|(given, wanted)| given == wanted).count();
        given[kept..].iter().rev().for_each(|&ty| self.consume(ty));
        if kept > 0 && budget > 0 {
            let share = self.share(&mut budget, wanted.len() - kept + 1);
            self.transform(wanted[kept - 1], share);
        }
        let only_statements =
            kept == wanted.len() || self.recipe.computations.is_empty() && self.recipe.structures.is_empty();
        while budget > 0 && !self.recipe.statements.is_empty() && (only_statements || self.chance(35)) {
            let share = self.share(&mut budget, 3).max(1);
            budget = budget.saturating_sub(usize::from(share == 1));
            self.statement(share);
        }
        let operands: Vec<_> = wanted[kept..].iter().map(|&ty| (ty, Flavour::Any)).collect();
        match self.choose(&self.recipe.structures) {
            Some(op) if operands.len() > 1 && budget > 0 && self.chance(25) => {
                self.structure(op, &wanted[kept..], budget - 1)
            }
            _ => self.operands(&operands, budget),
        }
    }

    pub fn operands(&mut self, operands: &[(Type, Flavour)], mut budget: usize) {
        for (position, &(ty, flavour)) in operands.iter().enumerate() {
            let left = operands.len() - position;
            let share = self.share(&mut budget, left);
            self.value(ty, flavour, share);
            // An engine that copies no local to its stack must notice this.
            if let Some(last) =
                self.body.code.last().filter(|last| last.op == op::LocalGet || last.op == op::LocalTee).cloned()
                && left > 1
                && budget > 0
                && self.allows(op::LocalSet)
                && self.chance(20)
            {
                budget -= 1;
                let share = self.share(&mut budget, left);
                self.assign_within_blocks(last.indices()[0], share);
            }
        }
    }

    pub fn value(&mut self, ty: Type, flavour: Flavour, budget: usize) {
        let candidates = &self.recipe.by_output[Type::ALL.iter().position(|&it| it == ty).expect("they are all there")];
        let is_narrow = matches!(flavour, Flavour::Address { .. } | Flavour::Below(_) | Flavour::Just(_));
        if budget == 0 {
            self.leaf(ty, flavour);
        } else if is_narrow && self.chance(95) {
            self.confined(flavour, budget);
        } else if (candidates.is_empty() || self.chance(25))
            && let Some(op) = self.choose(&self.recipe.structures)
        {
            self.structure(op, &[ty], budget - 1);
        } else if let Some(op) = self.choose(candidates) {
            self.computation(op, Some(ty), 0, budget - 1);
        } else {
            self.leaf(ty, flavour);
        }
    }

    /// An `i32` that is computed and yet has its flavour.
    fn confined(&mut self, flavour: Flavour, budget: usize) {
        let mask = match flavour {
            _ if !self.allows(op::I32And) || !self.allows(op::I32Add) => return self.leaf(Type::I32, flavour),
            Flavour::Address { size, .. } => [1, size, 3 * size][self.random.random_range(0..3)] & !(size - 1),
            Flavour::Below(limit) => limit - 1,
            _ => 0,
        };
        self.value(Type::I32, Flavour::Any, budget);
        self.emit(Instruction::constant(Value::i32(mask)));
        self.emit(op::I32And);
        if let Flavour::Address { size, offset, end, is_atomic } = flavour {
            self.leaf(Type::I32, Flavour::Address { size, offset, end: end.saturating_sub(mask), is_atomic });
            self.emit(op::I32Add);
        } else if let Flavour::Just(_) = flavour {
            self.leaf(Type::I32, flavour);
            self.emit(op::I32Add);
        }
    }

    pub fn leaf(&mut self, ty: Type, flavour: Flavour) {
        let is_free = matches!(flavour, Flavour::Any | Flavour::Floats(_) | Flavour::Condition);
        let has_room = self.body.variables.iter().take(4 * MAX_PARAMS).filter(|it| it.is_param).count() < MAX_PARAMS
            && self.body.variables.len() < 4 * MAX_PARAMS;
        let variable = match self.random.random_range(0..20) {
            0..5 => None,
            5..12 if is_free && let Some(known) = self.known_variable(ty) => Some(known),
            12 if is_free && has_room => Some(self.new_variable(ty, flavour, false)),
            _ if has_room => Some(self.new_variable(ty, flavour, true)),
            _ => self.known_variable(ty).filter(|_| is_free),
        };
        let instruction = variable.map(|index| Instruction::indexed(op::LocalGet, index));
        let instruction = instruction.unwrap_or_else(|| {
            let recalled = flavour.recall(ty, &self.recalled, &mut self.random);
            Instruction::constant(recalled.unwrap_or_else(|| flavour.sample(ty, &mut self.random)))
        });
        self.emit(instruction);
    }

    pub fn new_variable(&mut self, ty: Type, flavour: Flavour, is_param: bool) -> u32 {
        self.body.variables.push(Variable { ty, flavour, is_param });
        self.body.variables.len() as u32 - 1
    }

    fn known_variable(&mut self, ty: Type) -> Option<u32> {
        let Body { variables, counter, .. } = &self.body;
        (0..variables.len() as u32)
            .filter(|&at| variables[at as usize].ty == ty && Some(at) != *counter)
            .choose(&mut self.random)
    }

    /// One to write to.
    pub fn any_variable(&mut self, ty: Type) -> u32 {
        let is_full = self.body.variables.len() >= 4 * MAX_PARAMS;
        self.known_variable(ty)
            .filter(|_| is_full || self.chance(70))
            .unwrap_or_else(|| self.new_variable(ty, Flavour::Any, false))
    }

    /// Takes the top value off the stack, if possible to where it can still be seen.
    pub fn consume(&mut self, ty: Type) {
        let instruction = match self.chance(40) {
            true if self.allows(op::GlobalSet) => Instruction::indexed(op::GlobalSet, self.global(ty, true)),
            _ => Instruction::indexed(op::LocalSet, self.any_variable(ty)),
        };
        self.emit(instruction);
    }

    /// Makes another value of its type from the top one.
    pub fn transform(&mut self, ty: Type, budget: usize) {
        let candidates = &self.recipe.by_output[Type::ALL.iter().position(|&it| it == ty).expect("they are all there")];
        let continues = |op: &Op| {
            let row = op.row();
            matches!(row.layout, Layout::Plain | Layout::Lane(_))
                && row.types.is_some_and(|(inputs, _)| inputs.first() == Some(&ty))
        };
        if let Some(op) = (0..8).find_map(|_| self.choose(candidates).filter(continues)) {
            self.computation(op, Some(ty), 1, budget.saturating_sub(1));
        }
    }

    fn statement(&mut self, budget: usize) {
        let op = self.choose(&self.recipe.statements).expect("there are some");
        match op {
            op::LocalSet | op::GlobalSet | op::Drop => {
                let ty = self.any_type();
                self.value(ty, Flavour::Any, budget - 1);
                let instruction = match op {
                    op::LocalSet => Instruction::indexed(op, self.any_variable(ty)),
                    op::GlobalSet => Instruction::indexed(op, self.global(ty, true)),
                    _ => op.into(),
                };
                self.emit(instruction);
            }
            op::Block | op::Loop | op::If | op::Call | op::CallIndirect => self.structure(op, &[], budget - 1),
            _ if op.row().types.is_some() || op.row().layout == Layout::Index(Space::Table) => {
                self.computation(op, None, 0, budget - 1)
            }
            _ => self.departure(op, budget - 1),
        }
    }

    /// An instruction that is not control, after all but the first `given` of its operands.
    fn computation(&mut self, op: Op, output: Option<Type>, given: usize, budget: usize) {
        use Flavour::{Address, Any, Below};
        let (row, end) = (op.row(), self.pages * PAGE as u32);
        let mut instruction = Instruction::sample(op, &mut self.random);
        let plain = |&ty| (ty, if ty == Type::V128 { Flavour::of_lanes(op) } else { Any });
        let mut operands: Vec<_> = row.types.map_or(&[][..], |(inputs, _)| inputs).iter().map(plain).collect();
        let (span, few) = (Address { size: 16, offset: 0, end, is_atomic: false }, Below(TABLE_SIZE / 2));
        let reference = output
            .filter(|ty| ty.is_reference())
            .unwrap_or([Type::FuncRef, Type::ExternRef][self.random.random_range(0..2)]);
        let mut flavours =
            |flavours: &[Flavour]| operands.iter_mut().zip(flavours).for_each(|(operand, &new)| operand.1 = new);
        match (op, &mut instruction.immediate) {
            (_, Immediate::Memory { offset, .. }) => {
                let size = row.layout.access().map_or(1, u32::from);
                *offset = match self.random.random_range(0..64) {
                    0 => *offset,
                    1..8 => end.saturating_sub(2 * WINDOW),
                    8..28 => self.random.random_range(0..WINDOW / 2),
                    _ => 0,
                };
                flavours(&[Address {
                    size,
                    offset: *offset,
                    end,
                    is_atomic: row.layout == Layout::Atomic(size as u8),
                }]);
            }
            (op::MemoryGrow, _) => flavours(&[Below(2)]),
            (op::MemoryCopy, _) => flavours(&[span, span, Below(16)]),
            (op::MemoryFill, _) => flavours(&[span, Any, Below(16)]),
            (op::MemoryInit | op::DataDrop, Immediate::Indices([segment, _])) => {
                *segment = self.data_segment();
                flavours(&[span, Below(8), Below(16)]);
            }
            (op::TableInit | op::ElemDrop | op::TableCopy, Immediate::Indices([first, second])) => {
                *first = if op == op::TableCopy { self.table(reference) } else { self.element_segment(reference) };
                *second = if op == op::ElemDrop { 0 } else { self.table(reference) };
                flavours(&[few; 3]);
            }
            (op::RefFunc, Immediate::Indices([function, _])) => *function = self.referable_function(),
            (op::RefNull, Immediate::Type(ty)) => *ty = reference,
            (op::RefIsNull, _) => operands = vec![(reference, Any)],
            (_, Immediate::Indices([table, _])) if row.layout == Layout::Index(Space::Table) => {
                *table = self.table(reference);
                operands = match op {
                    op::TableGet => vec![(Type::I32, Below(TABLE_SIZE))],
                    op::TableSet => vec![(Type::I32, Below(TABLE_SIZE)), (reference, Any)],
                    op::TableGrow => vec![(reference, Any), (Type::I32, few)],
                    op::TableFill => vec![(Type::I32, few), (reference, Any), (Type::I32, few)],
                    _ => Vec::new(),
                };
            }
            _ if let Layout::Constant(ty) = row.layout => {
                instruction = Instruction::constant(Any.sample(ty, &mut self.random))
            }
            _ => {}
        }
        if row.layout.access().is_some() || row.mnemonic.starts_with("memory.") {
            self.memory(row.extension == "atomics");
        }
        if row.mnemonic.contains("cmpxchg") || row.mnemonic.contains("wait") {
            // Most of memory is zero, so it is what can be expected there.
            operands[1].1 = Flavour::Condition;
        }
        let waits = matches!(op, op::MemoryAtomicWait32 | op::MemoryAtomicWait64);
        self.operands(&operands[given..operands.len() - usize::from(waits)], budget);
        if waits {
            self.emit(Instruction::constant(Value::new(Type::I64, 0)));
        }
        self.emit(instruction);
    }
}
