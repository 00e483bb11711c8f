//! Random modules that are valid and that end, by construction, and many arguments for each.
//!
//! Code is made top down: `code` asks for values of some types and shares out a budget of operations, `control` makes
//! blocks, branches and calls, and `parts` adds whatever the code needs to the module.

mod code;
mod control;
mod flavour;
mod parts;
mod scout;

use std::ops::RangeInclusive;

use decoders::wasm::{Export, Instruction, Kind, Module, Op, Type, Value, op, rows};
use decoders::{Form, Random};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rustc_hash::FxHashSet;

use self::code::Body;
use self::flavour::Flavour;
pub use self::scout::{Sample, guide, watch};
use super::{Guide, stream};
use crate::wasm::Call;

const EXPORT: &str = "run";
/// How many motifs a guided module draws on.
const MOTIFS: usize = 3;

/// What a campaign's modules are made of. Constants and `local.get` are always there.
pub struct Recipe {
    allowed: FxHashSet<Op>,
    /// The instructions that give a value, and the same by its type.
    computations: Vec<Op>,
    by_output: [Vec<Op>; Type::ALL.len()],
    /// Those that can give values of any type.
    structures: Vec<Op>,
    statements: Vec<Op>,
    length: RangeInclusive<usize>,
}

impl Recipe {
    /// `length` counts operations: neither constants and reads of locals, nor what keeps an address in range or a loop
    /// finite.
    pub fn new(forms: &[&Form], length: RangeInclusive<usize>) -> Self {
        use op::*;
        let ids: FxHashSet<_> = forms.iter().map(|form| form.id).collect();
        let allowed: Vec<_> = rows().map(|row| row.op).filter(|op| ids.contains(&op.form().id)).collect();
        let among = |ops: &[Op]| ops.iter().copied().filter(|op| allowed.contains(op)).collect::<Vec<_>>();
        let giving = |ty| allowed.iter().copied().filter(|&op| outputs(op).contains(&ty)).collect();
        let mut statements = among(&[
            LocalSet,
            LocalSet,
            LocalSet,
            LocalSet,
            GlobalSet,
            GlobalSet,
            Drop,
            Block,
            Loop,
            If,
            Br,
            BrIf,
            BrIf,
            BrTable,
            Return,
            Call,
            CallIndirect,
            ReturnCall,
            ReturnCallIndirect,
            Unreachable,
            TableSet,
            TableFill,
        ]);
        statements.extend(allowed.iter().filter(|op| matches!(op.row().types, Some((_, None)))));
        Self {
            computations: allowed.iter().copied().filter(|&op| !outputs(op).is_empty()).collect(),
            by_output: Type::ALL.map(giving),
            structures: among(&[
                Block,
                Loop,
                If,
                Else,
                BrTable,
                Call,
                CallIndirect,
                Select,
                TypedSelect,
                LocalTee,
                LocalTee,
                GlobalGet,
            ]),
            statements,
            allowed: allowed.into_iter().collect(),
            length,
        }
    }
}

/// The types that a computation can give.
fn outputs(op: Op) -> &'static [Type] {
    match op {
        op::RefIsNull | op::TableGrow => &[Type::I32],
        op::RefNull | op::TableGet => &[Type::FuncRef, Type::ExternRef],
        _ => op.row().types.as_ref().map_or(&[], |(_, output)| output.as_slice()),
    }
}

pub struct Program {
    pub module: Module,
    params: Vec<(Type, Flavour)>,
    recalled: Vec<Value>,
    seed: u64,
}

impl Program {
    /// It follows from the seed and its index alone.
    pub fn generate(recipe: &Recipe, seed: u64, index: u64) -> Self {
        Self::build(recipe, Vec::new(), stream(seed, index))
    }

    /// The same, but often with the instructions and the values of some motifs of `guide`.
    pub fn generate_guided(recipe: &Recipe, guide: &Guide<Sample>, seed: u64, index: u64) -> Self {
        let mut random = stream(seed, index);
        let motifs = (0..if guide.leads(&mut random) { MOTIFS } else { 0 }).flat_map(|_| guide.motif(&mut random));
        Self::build(recipe, motifs.map(|position| guide.sample(position)).collect(), random)
    }

    fn build(recipe: &Recipe, samples: Vec<&Sample>, mut random: Random) -> Self {
        let favoured = samples.iter().map(|sample| sample.op).collect();
        let recalled = samples.iter().flat_map(|sample| &sample.inputs).copied().collect();
        // A module that leaves whole extensions out has more of what is left.
        let shunned = [("simd", 50), ("atomics", 70), ("bulk-memory", 60), ("reference-types", 60)];
        let shunned =
            shunned.into_iter().filter(|&(_, percent)| random.random_ratio(percent, 100)).map(|it| it.0).collect();
        let pages = [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 0][random.random_range(0..16)];
        let (module, body, referable) = Default::default();
        let mut builder = Builder { recipe, random, shunned, favoured, recalled, pages, module, body, referable };
        let budget = builder.random.random_range(recipe.length.clone());
        let count = [1, 1, 1, 2, 2, 3][builder.random.random_range(0..6)].min(budget);
        let results: Vec<_> = (0..count).map(|_| builder.any_type()).collect();
        let (function, params) = builder.function(&results, budget, false);
        builder.module.exports.push(Export { name: EXPORT.into(), kind: Kind::Function, index: function });
        Self { seed: builder.random.random(), recalled: builder.recalled.clone(), module: builder.finish(), params }
    }

    pub fn call(&self, state: u64) -> Call {
        let mut random = stream(self.seed, state);
        let mut arguments = Vec::with_capacity(self.params.len());
        for &(ty, flavour) in &self.params {
            let recalled = flavour.recall(ty, &self.recalled, &mut random);
            arguments.push(recalled.unwrap_or_else(|| flavour.sample_beside(ty, &arguments, &mut random)));
        }
        Call { export: EXPORT.into(), arguments }
    }
}

struct Builder<'a> {
    recipe: &'a Recipe,
    random: Random,
    shunned: Vec<&'static str>,
    /// From motifs.
    favoured: Vec<Op>,
    recalled: Vec<Value>,
    /// Of the memory, if there comes to be one.
    pages: u32,
    module: Module,
    body: Body,
    /// The functions that make no indirect call. Only these get into tables, so nothing recurs.
    referable: Vec<u32>,
}

impl Builder<'_> {
    fn chance(&mut self, percent: u32) -> bool {
        self.random.random_ratio(percent, 100)
    }

    fn allows(&self, op: Op) -> bool {
        self.recipe.allowed.contains(&op)
    }

    /// One of a shunned extension only where there is little else.
    fn choose(&mut self, ops: &[Op]) -> Option<Op> {
        if let Some(&op) = self.favoured.choose(&mut self.random)
            && self.chance(40)
            && ops.contains(&op)
        {
            return Some(op);
        }
        let mut draws = std::iter::repeat_with(|| ops.choose(&mut self.random).copied()).take(12).flatten();
        draws.find(|op| !self.shunned.contains(&op.row().extension)).or_else(|| ops.choose(&mut self.random).copied())
    }

    fn any_type(&mut self) -> Type {
        let choices = self.choose(&self.recipe.computations).map_or(&Type::ALL[..4], outputs);
        *choices.choose(&mut self.random).expect("there are some")
    }

    fn emit(&mut self, instruction: impl Into<Instruction>) {
        self.body.code.push(instruction.into());
    }
}
