//! Generated tests of one instruction each.

use decoders::{Data, Form, Role};
use rand::{Rng, RngExt};

use super::{Exporter, LeftOut, Test};
use crate::Setup;
use crate::generate::{ARENA, Generator, Program, Quirks, Recipe, Steering, stream};

/// So many in a row may be left out before a mnemonic is given up.
const MAX_ATTEMPTS: usize = 64;

/// The tests of one mnemonic.
pub struct Singles<'a, I> {
    exporter: &'a mut Exporter<I>,
    generator: Generator<I>,
    program: Program,
    seed: u64,
    index: u64,
}

impl<'a, I: Steering> Singles<'a, I> {
    /// They follow from `seed` and `forms` alone.
    pub fn new(exporter: &'a mut Exporter<I>, forms: &[&'static Form], seed: u64) -> Result<Self, LeftOut> {
        let forms: Vec<_> =
            forms.iter().copied().filter(|form| !I::quirks(form).contains(Quirks::INCOMPARABLE)).collect();
        let first = forms.first().ok_or("only cases test it")?;
        let seed = stream(seed, first.id.0.into()).next_u64();
        let generator = Generator::new(seed, Recipe::new::<I>(&forms, 1..=1, false));
        Ok(Self { exporter, generator, program: Program::default(), seed, index: 0 })
    }

    pub fn draw(&mut self) -> Result<Test, LeftOut> {
        (1..MAX_ATTEMPTS).fold(self.attempt(), |test, _| test.or_else(|_| self.attempt()))
    }

    fn attempt(&mut self) -> Result<Test, LeftOut> {
        self.generator.generate(self.index, &mut self.program);
        let mut setup = self.program.setup::<I>(self.index);
        self.free_jump(&mut setup);
        let text = I::decode(&setup.code).map_or_else(|_| hex::encode(&setup.code), |insn| I::text(&insn));
        let name = format!("{text} #{}", self.index);
        self.index += 1;
        self.exporter.test(name, &setup, None)
    }

    /// A generated jump stays in its code, where taking it would be the same as not. A test of one step can go anywhere.
    fn free_jump(&self, setup: &mut Setup) {
        let (Ok(mut insn), mut random) = (I::decode(&setup.code), stream(!self.seed, self.index)) else { return };
        if let Some(target) = insn.form.operands.iter().position(|operand| operand.role == Role::Target) {
            let mut code = Vec::new();
            insn.values[target] = I::sample(insn.form, &mut random).values[target];
            if I::encode(&insn, &mut code).is_ok() {
                setup.code = code;
            }
        } else if insn
            .form
            .operands
            .iter()
            .chain(insn.form.implied)
            .any(|it| matches!(it.role, Role::Register(_, Data::Code)))
            || I::quirks(insn.form).contains(Quirks::JUMPS_THROUGH_MEMORY)
        {
            setup.base = random.random_range(ARENA) & !15;
        }
    }
}
