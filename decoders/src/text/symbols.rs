//! Labels and constants. The source is read in passes, each with the values of the last, until they stay the same.

use rustc_hash::FxHashMap;

use super::{Cause, Problem, quoted};

/// The value of an expression.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Value {
    pub number: i64,
    /// How many labels were added, less those subtracted.
    pub(crate) labels: i32,
    /// It depends on a symbol that no pass has reached yet.
    pub unknown: bool,
}

impl Value {
    const UNKNOWN: Self = Self { number: 0, labels: 0, unknown: true };

    pub fn constant(number: i64) -> Self {
        Self { number, ..Self::default() }
    }

    pub fn plus(self, other: Self) -> Self {
        let (labels, unknown) = (self.labels.wrapping_add(other.labels), self.unknown || other.unknown);
        Self { number: if unknown { 0 } else { self.number.wrapping_add(other.number) }, labels, unknown }
    }

    pub fn negated(self) -> Self {
        Self { number: self.number.wrapping_neg(), labels: self.labels.wrapping_neg(), ..self }
    }

    pub fn is_address(self) -> bool {
        self.labels != 0
    }
}

/// A name, and a number that tells apart the symbols that share it.
type Key<'a> = (&'a str, u64);

#[derive(Default)]
struct Symbol<'a> {
    key: Key<'a>,
    /// None while neither this pass nor the last has defined it.
    value: Option<Value>,
    /// At the end of the last pass.
    earlier: Option<Value>,
    defined_in_this_pass: bool,
    /// A label's section.
    section: Option<usize>,
}

#[derive(Default)]
pub(crate) struct Symbols<'a> {
    /// In the order of their first mention.
    all: Vec<Symbol<'a>>,
    positions: FxHashMap<Key<'a>, usize>,
    /// The position that each look-up gave in the last pass. Passes repeat each other, so this spares them the table,
    /// which for a large source is far bigger than the processor's cache.
    trail: Vec<usize>,
    look_ups: usize,
    /// How often each numeric label has been defined in this pass.
    repeats: FxHashMap<&'a str, u64>,
    /// The address of the statement being read.
    pub here: u64,
    pub section: usize,
    /// How far that statement has moved since the last pass. The labels after it are taken to move as far.
    pub shift: i64,
    /// What the statement has used.
    pub uses: Uses,
    past_first_pass: bool,
    /// The first use in this pass of a symbol that has no value yet.
    pub first_unknown: Option<usize>,
    looked_ahead: bool,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Uses {
    pub symbol: bool,
    pub address: bool,
    pub unknown: bool,
    pub later_symbol: bool,
}

impl Uses {
    pub fn add(&mut self, other: Self) {
        self.symbol |= other.symbol;
        self.address |= other.address;
        self.unknown |= other.unknown;
        self.later_symbol |= other.later_symbol;
    }
}

impl<'a> Symbols<'a> {
    fn find(&mut self, key: Key<'a>) -> &mut Symbol<'a> {
        if self.look_ups == self.trail.len() {
            self.trail.push(usize::MAX);
        }
        let position = &mut self.trail[self.look_ups];
        self.look_ups += 1;
        if self.all.get(*position).is_none_or(|symbol| symbol.key != key) {
            *position = *self.positions.entry(key).or_insert_with(|| {
                self.all.push(Symbol { key, ..Symbol::default() });
                self.all.len() - 1
            });
        }
        &mut self.all[*position]
    }

    pub fn define_label(&mut self, name: &'a str, at: usize) -> Result<(), Problem> {
        let mut repeat = 0;
        if name.bytes().all(|byte| byte.is_ascii_digit()) {
            repeat = *self.repeats.entry(name).and_modify(|count| *count += 1).or_insert(1);
        }
        let here = self.dot();
        self.define((name, repeat), here, Some(self.section), at)
    }

    pub fn define(&mut self, key: Key<'a>, value: Value, section: Option<usize>, at: usize) -> Result<(), Problem> {
        let symbol = self.find(key);
        if symbol.defined_in_this_pass && (section.is_some() || symbol.section.is_some()) {
            return Err(Problem::new(at, format!("{} is already defined", quoted(key.0))));
        }
        *symbol = Symbol { value: Some(value), defined_in_this_pass: true, section, ..*symbol };
        Ok(())
    }

    pub fn is_defined(&mut self, name: &'a str) -> bool {
        self.find((name, 0)).defined_in_this_pass
    }

    pub fn dot(&mut self) -> Value {
        (self.uses.symbol, self.uses.address) = (true, true);
        Value { number: self.here as i64, labels: 1, unknown: false }
    }

    /// The nearest label `number`, as in `1f` and `1b`.
    pub fn numeric(&mut self, number: &'a str, forward: bool, at: usize) -> Result<Value, Problem> {
        self.get((number, self.repeats.get(number).unwrap_or(&0) + u64::from(forward)), at)
    }

    pub fn get(&mut self, key: Key<'a>, at: usize) -> Result<Value, Problem> {
        self.uses.symbol = true;
        let Symbol { value: known, defined_in_this_pass, section, .. } = *self.find(key);
        let mut value = known.unwrap_or(Value::UNKNOWN);
        if !defined_in_this_pass {
            (self.looked_ahead, self.uses.later_symbol) = (true, true);
            match known {
                None if self.past_first_pass => return Err(Problem { at, cause: Cause::Undefined }),
                Some(_) if section == Some(self.section) => {
                    value.number = value.number.wrapping_add(self.shift);
                }
                _ => {}
            }
        }
        if value.unknown {
            self.first_unknown.get_or_insert(at);
        }
        self.uses.address |= value.is_address();
        self.uses.unknown |= value.unknown;
        Ok(value)
    }

    /// Ends a pass, and says whether every symbol was used with its final value. `moved` is whether any statement did.
    pub fn finish_pass(&mut self, moved: bool) -> bool {
        let mut changed = moved || !self.past_first_pass;
        for symbol in &mut self.all {
            symbol.value = symbol.value.filter(|_| std::mem::take(&mut symbol.defined_in_this_pass));
            changed |= std::mem::replace(&mut symbol.earlier, symbol.value) != symbol.value;
        }
        self.look_ups = 0;
        self.repeats.clear();
        self.past_first_pass = true;
        !(std::mem::take(&mut self.looked_ahead) && changed)
    }

    /// Every symbol with a name of its own, and its value.
    pub fn named(&self) -> impl Iterator<Item = (&'a str, Value)> {
        self.all.iter().filter(|symbol| symbol.key.1 == 0).filter_map(|symbol| Some((symbol.key.0, symbol.value?)))
    }
}
