//! WebAssembly as a subject: a module and calls to it, and how each call ends.

mod outcome;
mod run;
pub mod script;

use std::io;

use decoders::Form;
use decoders::wasm::{self, Bytes, Valid, Value, Wasm32};
use emu::Register;

pub use outcome::{End, Image, LINE, Outcome, State};
pub use run::{Audit, Runner, resume};

pub use crate::case::wasm::{Expect, parse_value};
use crate::case::{CaseError, Document, Patience};
use crate::{Case, Start, Subject};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Setup {
    Calls(Calls),
    /// Bytes that are only decoded.
    Encoding(Vec<u8>),
}

/// A module without imports, and calls that each meet it as it is after instantiation. A case has one call.
#[derive(Clone, Debug)]
pub struct Calls {
    pub binary: Bytes,
    pub module: Valid,
    pub calls: Vec<Call>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    pub export: String,
    pub arguments: Vec<Value>,
}

impl PartialEq for Calls {
    fn eq(&self, other: &Self) -> bool {
        (&self.binary, &self.calls) == (&other.binary, &other.calls)
    }
}

impl Eq for Calls {}

impl Calls {
    pub fn new(binary: Vec<u8>, calls: Vec<Call>) -> Result<Self, wasm::Invalid> {
        let binary = Bytes::from(binary);
        Ok(Self { module: Valid::read(binary.clone())?, binary, calls })
    }

    /// The same module with only this call.
    pub fn only(&self, call: &Call) -> Self {
        Self { binary: self.binary.clone(), module: self.module.clone(), calls: vec![call.clone()] }
    }

    pub fn signature(&self, call: &Call) -> &wasm::Signature {
        self.module
            .signature_of(self.module.export(&call.export, wasm::Kind::Function).expect("a call is to an export"))
    }
}

impl Start for Setup {
    type Expect = Expect;
}

impl Subject for Wasm32 {
    type Setup = Setup;
    type Machine = ();

    fn name() -> &'static str {
        "wasm32"
    }

    fn other_names() -> &'static [&'static str] {
        &["wasm", "webassembly"]
    }

    fn all_forms() -> &'static [Form] {
        wasm::forms()
    }

    fn forms_meant(name: &str) -> Vec<&'static Form> {
        wasm::select_forms(name)
    }

    fn read_case(document: &Document) -> Result<Case<Setup>, CaseError> {
        crate::case::wasm::read(document)
    }

    fn write_case(case: &Case<Setup>) -> String {
        crate::case::wasm::write(case)
    }

    fn new_machine() -> io::Result<()> {
        Ok(())
    }

    fn failures(case: &Case<Setup>, (): &mut (), patience: Patience) -> io::Result<Vec<String>> {
        let Setup::Calls(calls) = &case.setup else { return Ok(Vec::new()) };
        Ok(case.verdict(case.expect.failures(calls, patience)?))
    }

    fn case_of(setup: Setup, _: &[Register]) -> io::Result<Case<Setup>> {
        let expect = match &setup {
            Setup::Calls(calls) => Expect::of_run(calls)?,
            Setup::Encoding(_) => Expect::default(),
        };
        Ok(Case { expect, ..Case::new(setup) })
    }

    fn shrink(start: Setup, holds: &mut dyn FnMut(&Setup) -> bool) -> io::Result<Setup> {
        let Setup::Calls(calls) = start else { return Ok(start) };
        Ok(Setup::Calls(crate::shrink::wasm::shrink(calls, &mut |calls| holds(&Setup::Calls(calls.clone())))))
    }
}
