//! The oracles' known faults: cases with the right answer and a `[fault]` table.

use std::borrow::Cow;
use std::path::Path;

use anyhow::{Result, anyhow};
use corpus::case::{CaseError, Document, Fault, Output};
use corpus::{Case, Setup, Start, Subject};
use decoders::text::printable;
use decoders::{Insn, Role};
use emu::{Behaviours, Isa};

use crate::OracleName;

/// Files that have not been read for an ISA yet, each with its path.
#[derive(Default)]
pub struct KnownFaults(Vec<(String, Cow<'static, [u8]>)>);

#[derive(Clone)]
pub struct KnownFault<S: Start = Setup> {
    pub name: String,
    pub path: String,
    pub text: String,
    pub case: Case<S>,
    pub fault: Fault,
    /// For each form, whether the fault lists it.
    forms: Vec<bool>,
}

/// What a campaign says of a known fault, whatever the ISA.
pub struct Listing<'a> {
    pub name: &'a str,
    pub path: &'a str,
    pub text: &'a str,
    pub fault: &'a Fault,
}

pub trait Listed {
    fn listing(&self) -> Listing<'_>;
}

impl<S: Start> Listed for KnownFault<S> {
    fn listing(&self) -> Listing<'_> {
        Listing { name: &self.name, path: &self.path, text: &self.text, fault: &self.fault }
    }
}

impl KnownFaults {
    pub fn built_in() -> Self {
        Self(corpus::known_faults().map(|(path, bytes)| (path, bytes.into())).collect())
    }

    pub fn add(&mut self, path: String, bytes: Vec<u8>) {
        self.0.push((path, bytes.into()));
    }

    pub(crate) fn of<I: Subject>(&self, oracle: &OracleName) -> Result<Vec<KnownFault<I::Setup>>> {
        let mut faults = Vec::new();
        for (path, bytes) in &self.0 {
            let locate = |CaseError { line, message }| anyhow!("{path}:{line}: {}", printable(&message));
            let document = Document::parse(bytes).map_err(locate)?;
            let names = |name: &str| {
                (I::answers_to(name), I::twin().is_some_and(|twin| twin.eq_ignore_ascii_case(name.trim())))
            };
            let case = match document.isa(|name| anyhow::Ok(names(name))).map_err(locate)? {
                (true, _) => I::read_case(&document).map_err(locate)?,
                // It applies in the other byte order too, if the oracle fails it there.
                (_, true) if let Ok(case) = I::read_case(&document) => case,
                _ => continue,
            };
            if let Some(fault) =
                case.fault.clone().filter(|fault| fault.oracles.iter().any(|name| oracle.is_like(name)))
            {
                let name = Path::new(path).file_stem().unwrap_or_default().to_string_lossy().into_owned();
                faults.push(KnownFault {
                    forms: listed_forms::<I>(&fault),
                    name,
                    path: path.clone(),
                    text: String::from_utf8_lossy(bytes).into(),
                    case,
                    fault,
                });
            }
        }
        Ok(faults)
    }
}

fn listed_forms<I: Subject>(fault: &Fault) -> Vec<bool> {
    I::all_forms().iter().map(|form| fault.mnemonics.contains(&form.mnemonic)).collect()
}

impl KnownFault {
    /// One that has just been found in `setup`, and has no file.
    pub fn suspected<I: Subject>(fault: Fault, setup: Setup) -> Self {
        let (name, path, text) = Default::default();
        Self { name, path, text, case: Case::new(setup), forms: listed_forms::<I>(&fault), fault }
    }

    /// Whether the oracle may be unfit to go on after it.
    pub fn is_hazard(&self) -> bool {
        self.fault.differs.iter().any(|output| matches!(output, Output::Anything | Output::Crash | Output::Hang))
    }

    /// Whether it is about this instruction on these inputs. Where there is none, `near_miss` names the bytes.
    #[inline]
    pub fn concerns(
        &self,
        insn: Option<&Insn>,
        near_miss: impl FnOnce() -> &'static str,
        behaviours: Behaviours,
    ) -> bool {
        let Fault { mnemonics, when, immediates, .. } = &self.fault;
        let mut operands = insn.into_iter().flat_map(Insn::operands);
        behaviours.contains(*when)
            && (mnemonics.is_empty()
                || insn.map_or_else(|| mnemonics.contains(&near_miss()), |insn| self.forms[insn.form.id.index()]))
            && (immediates.is_empty()
                || operands.any(|(operand, value)| operand.role == Role::Immediate && immediates.contains(&value)))
    }
}

/// The name of the instruction in `bytes`, or of the one that a reserved encoding is a near miss of.
pub fn mnemonic<I: Isa>(bytes: &[u8]) -> &'static str {
    I::decode(bytes).map_or_else(|_| I::near_miss(bytes).unwrap_or("invalid"), |insn| insn.form.mnemonic)
}
