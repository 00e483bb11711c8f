//! Generated programs against an oracle that executes them.

use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use corpus::Setup;
use corpus::generate::{Generator, Guide, Quirks, Recipe, Sample, Scout, Shuns, stream};
use decoders::Form;
use emu::{Behaviours, Effect};

use super::batch::{Answer, Batch, MAX_RECORDS, Unit};
use super::hazards::Hazards;
use super::judge::Judge;
use super::link::Link;
use super::suspects::Suspects;
use super::trial::USES_UNDEFINED;
use super::{Emulator, describe};
use crate::agent::Harness;
use crate::agent::protocol::Layout;
use crate::campaign::{Clerk, Scope, Target, Worker};
use crate::process::Failure;
use crate::{Examiner, Verdict, Work};

/// Enough for feedback to tell what is rare.
const SLICES_A_BLOCK: u64 = 32;

pub struct Fuzz<I> {
    oracle: Arc<Emulator<I>>,
    scope: Scope,
    recipe: Recipe,
    guide: Guide<Sample>,
    seed: u64,
    states: u64,
    length: u64,
}

impl<I: Harness> Fuzz<I> {
    pub fn new(oracle: Arc<Emulator<I>>, work: &Work) -> Result<Option<Self>> {
        let (mut judge, mut forms) = (Judge::new(oracle.clone())?, Vec::<&Form>::new());
        for form in work.forms::<I>() {
            let calls_kernel = || {
                let mut code = Vec::new();
                I::encode(&I::sample(form, &mut stream(0, 0)), &mut code).is_ok() && I::calls_kernel(&code)
            };
            let quirks = I::quirks(form);
            let is_withheld = quirks.contains(Quirks::INCOMPARABLE)
                || quirks.contains(Quirks::TRAPS) && oracle.has_kernel() && calls_kernel();
            if !is_withheld && judge.missing_extension(form)?.is_none() {
                forms.push(form);
            }
        }
        let absent = judge.bench.missing_options().fold(0, |all, option| all | option.words);
        let avoids_kernel = oracle.has_kernel();
        let hazards = Hazards::among(&judge.active_faults()?);
        let shuns: Option<Shuns> =
            (!hazards.is_empty()).then(|| Arc::new(move |bytes: &[u8]| hazards.are_certain::<I>(bytes)) as _);
        if forms.is_empty() {
            return Ok(None);
        }
        let recipe = work.recipe::<I>(&forms).for_oracle(avoids_kernel, absent, shuns);
        Ok(Some(Self {
            scope: Scope::new::<I>(&oracle.name, true, &work.forms::<I>(), &forms),
            oracle,
            guide: Scout::<I>::guide(&recipe, work.steers, work.cases_to_mutate::<I>())?,
            recipe,
            seed: work.seed,
            states: work.states,
            length: *work.length.end() as u64,
        }))
    }
}

impl<I: Harness> Target for Fuzz<I> {
    fn scope(&self) -> &Scope {
        &self.scope
    }

    fn block(&self) -> u64 {
        SLICES_A_BLOCK * self.slice()
    }

    fn slice(&self) -> u64 {
        (16 * MAX_RECORDS / (self.states + 16) / self.length.div_ceil(32)).max(1)
    }

    fn worker(&self) -> Result<Box<dyn Worker + '_>> {
        let mut judge = Judge::new(self.oracle.clone())?;
        Ok(Box::new(Fuzzer {
            target: self,
            generator: Generator::new(self.seed, self.recipe.clone()),
            guide: self.guide.clone(),
            scout: Scout::new()?,
            suspects: Suspects::new(&judge.active_faults()?),
            batch: Batch::new(judge.bench.parts, judge.active_faults()?)?,
            judge,
            link: None,
            units: Vec::new(),
        }))
    }
}

struct Fuzzer<'a, I> {
    target: &'a Fuzz<I>,
    generator: Generator<I>,
    guide: Guide<Sample>,
    scout: Scout<I>,
    suspects: Suspects,
    batch: Batch<I>,
    judge: Judge<I>,
    link: Option<Link<I>>,
    /// Kept for their buffers.
    units: Vec<Unit>,
}

impl<I: Harness> Worker for Fuzzer<'_, I> {
    fn forget(&mut self) {
        self.guide.forget();
        self.suspects.forget();
    }

    fn check(&mut self, programs: Range<u64>, clerk: &mut Clerk) -> Result<()> {
        let (states, mut units) = (self.target.states, std::mem::take(&mut self.units));
        let shares = |index| {
            (0..states).step_by(MAX_RECORDS as usize).map(move |first| (index, first..states.min(first + MAX_RECORDS)))
        };
        let (mut count, mut records) = (0, 0);
        for (index, share) in programs.flat_map(shares) {
            units.resize_with(units.len().max(count + 1), Unit::default);
            (units[count].index, units[count].states) = (index, share.clone());
            self.generate(&mut units[count], clerk);
            records += share.end - share.start;
            if count > 0 && (records > MAX_RECORDS || units[count].program.address <= units[count - 1].program.address)
            {
                self.run(&units[..count], clerk)?;
                units.swap(0, count);
                (count, records) = (0, share.end - share.start);
                if clerk.is_over() {
                    clerk.add_signs(self.guide.signs());
                    return Ok(());
                }
            }
            count += 1;
        }
        self.run(&units[..count], clerk)?;
        self.units = units;
        clerk.add_signs(self.guide.signs());
        Ok(())
    }
}

impl<I: Harness> Fuzzer<'_, I> {
    /// A program with more states than a batch holds is generated for each share of them, so the guide may learn from it
    /// only after the last.
    fn generate(&mut self, Unit { index, states, program }: &mut Unit, clerk: &mut Clerk) {
        self.generator.generate_guided(*index, &self.guide, program);
        if states.end == self.target.states {
            self.generator.forms().for_each(|form| clerk.add_use(form));
            if Guide::<Sample>::watches(*index, states.end) {
                self.scout.watch(program, &mut self.guide, |step, cpu| self.batch.hazards.are_met::<I>(step, cpu));
            }
        }
    }

    fn run(&mut self, units: &[Unit], clerk: &mut Clerk) -> Result<()> {
        let failure = match self.exchange(units)? {
            Ok(answer) if !answer.strayed => return self.settle(units, answer, clerk),
            answer => answer.err(),
        };
        self.link = None;
        // Nothing says which record is at fault, so each program runs alone, and then each state.
        let findings = clerk.mismatches();
        if let [unit] = units {
            clerk.tally.programs += u64::from(unit.states.start == 0);
            for state in unit.states.clone() {
                let setup = unit.program.setup::<I>(state);
                let verdict = self.judge.examine(&setup)?;
                clerk.tally.executions += u64::from(!matches!(verdict, Verdict::Unsupported(_)));
                clerk.tally.discarded +=
                    u64::from(matches!(&verdict, Verdict::Unsupported(why) if why == USES_UNDEFINED));
                clerk.file::<I>(verdict, unit.index, setup, &mut self.judge)?;
                if clerk.mismatches() > findings || clerk.is_late() {
                    return Ok(());
                }
            }
        } else {
            for unit in units {
                if clerk.mismatches() > findings && clerk.is_over() || clerk.is_late() {
                    return Ok(());
                }
                self.run(std::slice::from_ref(unit), clerk)?;
            }
        }
        match clerk.mismatches() > findings {
            true => Ok(()),
            false => clerk.file_unrepeatable::<I>(
                describe::failed_batch(failure),
                units[0].index,
                units[0].program.setup::<I>(0),
            ),
        }
    }

    fn exchange(&mut self, units: &[Unit]) -> Result<Result<Answer, Failure>> {
        let link = match self.link.take().filter(|link| !link.is_worn_out()) {
            Some(link) => link,
            None => self.target.oracle.start(Layout::NEAR_ARENA)?,
        };
        Ok(self.batch.run(self.link.insert(link), units))
    }

    fn settle(&mut self, units: &[Unit], answer: Answer, clerk: &mut Clerk) -> Result<()> {
        clerk.tally.instructions += answer.instructions;
        clerk.tally.executions += answer.executions;
        clerk.tally.discarded += answer.discarded;
        for unit in units {
            if unit.states.start == 0 {
                clerk.tally.programs += 1;
                self.note_forms(unit, clerk);
            }
        }
        self.batch.faults.iter().zip(answer.foreseen).for_each(|(fault, count)| clerk.count_known(fault, count));
        // One state that shows something new is enough for a program.
        let mut convicted = None;
        for differing in answer.differing {
            let (position, state) = differing.place();
            if convicted == Some(position) {
                continue;
            }
            let (unit, filed) = (&units[position], clerk.mismatches());
            let setup = unit.program.setup::<I>(state);
            let theirs = Ok(differing.outcome::<I>(&unit.program, &setup));
            for signature in self.suspects.behind(&setup, &theirs, &mut self.judge.bench.machine) {
                clerk.count(signature, unit.index);
            }
            if clerk.mismatches() > filed {
                convicted = Some(position);
                continue;
            }
            let verdict = match self.judge.excuse(&setup, &theirs)? {
                Some(verdict) => verdict,
                None => {
                    let verdict = self.judge.examine(&setup)?;
                    tracing::debug!("program {}, state {state} was examined alone: {}", unit.index, verdict.name());
                    verdict
                }
            };
            if let Verdict::Mismatch(mismatches) = &verdict {
                mismatches.iter().for_each(|mismatch| self.suspects.add::<I>(mismatch, &setup));
                convicted = Some(position);
            } else if matches!(verdict, Verdict::Agree | Verdict::Unsupported(_)) {
                convicted = Some(position);
                match describe::only_in_batch(&mut self.judge.bench.machine, &setup, theirs) {
                    Some(_) if self.reads_spare(unit, &setup) || self.was_spoiled(unit, state)? => {}
                    Some(mismatch) => clerk.file_unrepeatable::<I>(mismatch, unit.index, setup.clone())?,
                    None => convicted = None,
                }
            }
            clerk.file::<I>(verdict, unit.index, setup, &mut self.judge)?;
        }
        Ok(())
    }

    /// Whether an instruction that reads registers which it does not name gets the harness's own, as only in a batch.
    fn reads_spare(&mut self, unit: &Unit, setup: &Setup) -> bool {
        let (spare, machine, mut is_read) = (I::SPARES[unit.program.spares][0], &mut self.judge.bench.machine, false);
        setup.load(setup.span(), machine);
        machine.observe(u64::MAX, |step, _| {
            is_read |= step.effects.iter().any(|effect| matches!(*effect, Effect::Read { word, .. } if word == spare));
        });
        is_read
    }

    /// Whether an execution differed only because a known fault had spoiled the process before, unseen.
    fn was_spoiled(&mut self, unit: &Unit, state: u64) -> Result<bool> {
        if self.batch.hazards.is_empty() {
            return Ok(false);
        }
        self.link = None;
        let afresh = self.exchange(std::slice::from_ref(unit))?;
        self.link.take_if(|_| afresh.is_err());
        Ok(afresh.is_ok_and(|answer| answer.differing.iter().all(|differing| differing.place().1 != state)))
    }

    /// A form counts as checked once it has been executed, which is looked at in each program's first state.
    fn note_forms(&mut self, unit: &Unit, clerk: &mut Clerk) {
        if !clerk.wants_forms()
            || !I::instructions(&unit.program.code).any(|(_, _, insn)| insn.is_ok_and(|insn| clerk.wants(insn.form)))
        {
            return;
        }
        let (setup, machine) = (unit.program.setup::<I>(0), &mut self.judge.bench.machine);
        setup.load(setup.span(), machine);
        let (mut forms, mut is_hazardous) = (Vec::new(), false);
        machine.observe(u64::MAX, |step, cpu| {
            is_hazardous |= self.batch.hazards.are_met::<I>(step, cpu);
            let counts =
                |form: &&Form| !step.behaviours.contains(Behaviours::TRAP) || I::quirks(form).contains(Quirks::TRAPS);
            forms.extend(step.insn.map(|insn| insn.form).filter(counts));
        });
        forms.into_iter().filter(|_| !machine.open.is_used() && !is_hazardous).for_each(|form| clerk.add_form(form));
    }
}
