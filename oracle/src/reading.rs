//! Assemblers and disassemblers in campaigns and replays.

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;
use corpus::case::Output;
use corpus::generate::{Generator, Program, Recipe, Steering, stream};
use corpus::{DEFAULT_BASE, Setup};
use decoders::Form;
use emu::Behaviours;

use crate::campaign::{Clerk, Scope, Target, Worker};
use crate::known::{KnownFault, mnemonic};
use crate::text::{self, Checker, Dialect, Difference, Tool};
use crate::{Examiner, Mismatch, Oracle, OracleName, Report, Row, Signature, Verdict, Work};

pub struct Reader<I> {
    name: OracleName,
    /// Only cloned.
    checker: Mutex<Checker<I>>,
    /// Those that this version has.
    faults: Vec<Arc<KnownFault>>,
}

impl<I: Dialect + Steering> Reader<I> {
    pub fn open(name: &OracleName, tool: &Tool, known: Vec<KnownFault>) -> Result<Self> {
        let (mut checker, mut faults) = (Checker::<I>::open(tool)?, Vec::new());
        for fault in known {
            let encodings: Vec<_> = I::instructions(&fault.case.setup.code).map(|(_, bytes, _)| bytes).collect();
            if checker.check(&encodings)?.iter().any(|verdict| matches!(verdict, text::Verdict::Differs { .. })) {
                faults.push(Arc::new(fault));
            }
        }
        Ok(Self { name: name.clone(), checker: Mutex::new(checker), faults })
    }

    fn desk(self: &Arc<Self>) -> Desk<I> {
        Desk { checker: self.checker.lock().unwrap_or_else(PoisonError::into_inner).clone(), reader: self.clone() }
    }

    fn judge(&self, bytes: &[u8], verdict: text::Verdict) -> Verdict {
        let (what, ours, theirs) = match verdict {
            text::Verdict::Agree => return Verdict::Agree,
            text::Verdict::Permitted => return Verdict::Permitted,
            text::Verdict::Unsupported => return Verdict::Unsupported("it lacks the extension".into()),
            text::Verdict::Differs { what, ours, theirs } => (what, ours, theirs),
        };
        let (name, decoded) = (mnemonic::<I>(bytes), I::decode(bytes));
        let (output, complaint) = match what {
            Difference::Length => (Output::Length, "has the wrong length"),
            Difference::Validity if decoded.is_ok() => (Output::Validity, "is refused"),
            Difference::Validity => (Output::Validity, "is accepted in an encoding that is no instruction"),
            Difference::Mnemonic => (Output::Mnemonic, "is taken for another instruction"),
            Difference::Operands => (Output::Operands, "has the wrong operands"),
            Difference::Encoding => (Output::Encoding, "is assembled wrongly"),
            Difference::Crash => (Output::Crash, "crashes it"),
            Difference::Hang => (Output::Hang, "hangs it"),
        };
        let behaviours = Behaviours::of_encoding::<I>(decoded.as_ref().ok(), bytes) | I::oddities(bytes);
        if let Some(known) = self.faults.iter().find(|known| {
            known.concerns(decoded.as_ref().ok(), || name, behaviours) && known.fault.differs.contains(&output)
        }) {
            return Verdict::Known(vec![known.clone()]);
        }
        let inputs = vec![("bytes".into(), hex::encode(bytes))];
        let report = Report {
            headline: format!("{name} {complaint}"),
            listing: Vec::new(),
            inputs,
            rows: vec![Row::text("text", ours, theirs)],
        };
        let signature = Signature {
            kind: format!("{name}-{}{}", if decoded.is_ok() { "" } else { "reserved-" }, output.name()),
            mnemonic: name,
        };
        Verdict::Mismatch(vec![Mismatch { focus: Some(alone::<I>(bytes)), ..Mismatch::new(signature, report) }])
    }
}

fn alone<I: Steering>(bytes: &[u8]) -> Setup {
    Setup::new::<I>(DEFAULT_BASE, bytes.to_vec())
}

impl<I: Dialect + Steering> Oracle for Reader<I> {
    fn name(&self) -> &OracleName {
        &self.name
    }

    fn examiner(self: Arc<Self>) -> Result<Box<dyn Examiner>> {
        Ok(Box::new(self.desk()))
    }

    fn target(self: Arc<Self>, work: &Work) -> Result<Option<Box<dyn Target>>> {
        let (asked, desk) = (work.forms::<I>(), self.desk());
        let forms: Vec<_> = asked.iter().copied().filter(|form| desk.checker.supports(form)).collect();
        if forms.is_empty() {
            return Ok(None);
        }
        let source = match (work.sweep, &work.only) {
            (false, _) => Source::Programs(work.recipe::<I>(&forms)),
            (true, Some(_)) => Source::Forms(forms.clone()),
            (true, None) => Source::Space,
        };
        let slice = if work.sweep { 1 << 14 } else { (1 << 14) / *work.length.end() as u64 };
        let scope = Scope::new::<I>(&self.name, false, &asked, &forms);
        Ok(Some(Box::new(Reading { reader: self, scope, source, seed: work.seed, slice })))
    }
}

/// One thread's use of a reader.
struct Desk<I> {
    reader: Arc<Reader<I>>,
    checker: Checker<I>,
}

impl<I: Dialect + Steering> Examiner for Desk<I> {
    fn examine(&mut self, setup: &Setup) -> Result<Verdict> {
        let instructions = setup.all_code().flat_map(|(_, code)| I::instructions(code));
        let encodings: Vec<_> = instructions
            .filter(|(_, _, insn)| *insn != Err(decoders::Undecoded::Cut))
            .map(|(_, bytes, _)| bytes)
            .collect();
        let verdicts = encodings
            .iter()
            .zip(self.checker.check(&encodings)?)
            .map(|(bytes, verdict)| self.reader.judge(bytes, verdict));
        Ok(Verdict::worst(verdicts).unwrap_or_else(|| Verdict::Unsupported("there is no whole instruction".into())))
    }

    fn refresh(&mut self) {
        self.checker = self.checker.clone();
    }
}

enum Source {
    Programs(Recipe),
    /// Single instructions of these forms.
    Forms(Vec<&'static Form>),
    Space,
}

struct Reading<I> {
    reader: Arc<Reader<I>>,
    scope: Scope,
    source: Source,
    seed: u64,
    slice: u64,
}

impl<I: Dialect + Steering> Target for Reading<I> {
    fn scope(&self) -> &Scope {
        &self.scope
    }

    fn slice(&self) -> u64 {
        self.slice
    }

    fn worker(&self) -> Result<Box<dyn Worker + '_>> {
        let generator = if let Source::Programs(recipe) = &self.source {
            Some(Generator::new(self.seed, recipe.clone()))
        } else {
            None
        };
        Ok(Box::new(ReadingWorker { target: self, desk: self.reader.desk(), generator, program: Program::default() }))
    }
}

struct ReadingWorker<'a, I> {
    target: &'a Reading<I>,
    desk: Desk<I>,
    generator: Option<Generator<I>>,
    program: Program,
}

impl<I: Dialect + Steering> Worker for ReadingWorker<'_, I> {
    fn check(&mut self, programs: Range<u64>, clerk: &mut Clerk) -> Result<()> {
        // Each encoding's program, and where it lies in `code`.
        let (mut code, mut pieces) = (Vec::new(), Vec::new());
        for index in programs {
            let (start, mut random) = (code.len(), stream(self.target.seed, index));
            match (&mut self.generator, &self.target.source) {
                (Some(generator), _) => {
                    generator.generate(index, &mut self.program);
                    code.extend(&self.program.code);
                }
                (None, Source::Forms(forms)) => {
                    I::encode(&I::sample(forms[index as usize % forms.len()], &mut random), &mut code)?
                }
                (None, _) => I::space(index, &mut random, &mut code),
            }
            pieces.extend(
                I::instructions(&code[start..])
                    .map(|(at, bytes, insn)| (index, start + at..start + at + bytes.len(), insn)),
            );
            clerk.tally.programs += 1;
        }
        let encodings: Vec<_> = pieces.iter().map(|(_, range, _)| &code[range.clone()]).collect();
        let mut counted = None;
        for (((index, _, insn), bytes), verdict) in
            pieces.iter().zip(&encodings).zip(self.desk.checker.check(&encodings)?)
        {
            if verdict != text::Verdict::Unsupported {
                clerk.tally.instructions += 1;
                clerk.tally.executions += u64::from(counted.replace(index) != Some(index));
                if let Ok(insn) = insn {
                    clerk.add_form(insn.form);
                    clerk.add_use(insn.form.id);
                }
            }
            if let text::Verdict::Differs { .. } | text::Verdict::Permitted = verdict {
                clerk.file::<I>(self.target.reader.judge(bytes, verdict), *index, alone::<I>(bytes), &mut self.desk)?;
            }
        }
        Ok(())
    }
}
