//! The engines, each in a child process.

mod command;
mod embedded;
mod harness;
mod wasmi;
mod wasmtime;

use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use corpus::wasm::{Call, Outcome};
use decoders::wasm::{Export, Function, Kind, Module, Op, instructions, op};

use self::embedded::{MEMORY, Request, global_name};
use crate::OracleName;
use crate::process::{Failure, Watched};

/// The least time that an engine gets.
const HURRIED: Duration = Duration::from_millis(50);

/// For each call, its outcome if it was made.
pub type Answer = Result<Vec<Option<Outcome>>, Failure>;

pub struct Engine {
    name: OracleName,
    timeout: Duration,
    process: Option<Watched>,
    /// The longest that an answer has taken of late.
    usual: Duration,
    /// While a hang is being shrunk, it gets only some times as long as is usual.
    pub is_hurried: bool,
}

impl Engine {
    pub fn new(name: &OracleName, timeout: Duration) -> Self {
        Self { name: name.clone(), timeout, process: None, usual: Duration::ZERO, is_hurried: false }
    }

    /// The next run will be in a new process.
    pub fn refresh(&mut self) {
        self.process = None;
    }

    /// Makes each call on `module` as it is after instantiation. With each comes the outcome that we have.
    pub fn run(&mut self, module: &Module, calls: &[(&Call, &Outcome)]) -> Result<Answer> {
        let started = Instant::now();
        let answer = self.ask(module, calls)?;
        if answer.is_ok() {
            self.usual = started.elapsed().max(self.usual / 2);
        }
        Ok(answer)
    }

    fn ask(&mut self, module: &Module, calls: &[(&Call, &Outcome)]) -> Result<Answer> {
        let timeout = if self.is_hurried { self.timeout.min(3 * self.usual + HURRIED) } else { self.timeout };
        // A compiler needs time for a large module, and an interpreter for many calls.
        let code: usize = module.functions.iter().map(|function| function.code.len()).sum();
        let timeout = timeout.mul_f64(1.0 + code as f64 / 1e4 + calls.len() as f64 / 1e3);
        if let OracleName::Command(line) = &self.name {
            return command::run(line, timeout, module, calls);
        }
        let process = match &mut self.process {
            Some(process) => process,
            vacant => {
                let mut command = Command::new(std::env::current_exe()?);
                vacant.insert(Watched::spawn(command.args(["serve", "engine", self.name.kind()]), None)?)
            }
        };
        let arguments = |call: &Call| call.arguments.iter().map(|argument| argument.bits).collect();
        let request = Request {
            binary: &exposed(module.clone()).encode(),
            globals: module.globals.len() as u32,
            is_reusable: !module.functions.iter().any(|function| has(function, LASTING)),
            calls: calls.iter().map(|(call, _)| (&*call.export, arguments(call))).collect(),
        };
        let answer = exchange(process, &embedded::framed(&request)?, Instant::now() + timeout);
        self.process.take_if(|_| answer.is_err());
        Ok(answer.map(|outcomes| outcomes.into_iter().map(Some).collect()))
    }
}

fn exchange(process: &mut Watched, request: &[u8], deadline: Instant) -> Result<Vec<Outcome>, Failure> {
    let mut length = [0; 4];
    process.send(request, deadline)?;
    process.receive(&mut length, deadline)?;
    let mut reply = vec![0; u32::from_le_bytes(length) as usize];
    process.receive(&mut reply, deadline)?;
    postcard::from_bytes(&reply).map_err(|_| Failure::Crash("its answer makes no sense".into()))
}

/// The instructions whose effects cannot be undone from outside, so that the next call needs a new instance.
const LASTING: &[Op] = &[
    op::MemoryGrow,
    op::DataDrop,
    op::ElemDrop,
    op::TableSet,
    op::TableGrow,
    op::TableFill,
    op::TableCopy,
    op::TableInit,
];

fn has(function: &Function, ops: &[Op]) -> bool {
    instructions(&function.code).any(|(_, instruction)| ops.contains(&instruction.op))
}

/// With its memory and globals exported.
fn exposed(mut module: Module) -> Module {
    let globals =
        (0..module.globals.len() as u32).map(|index| Export { name: global_name(index), kind: Kind::Global, index });
    module.exports.extend(globals.chain(module.memory.map(|_| Export {
        name: MEMORY.into(),
        kind: Kind::Memory,
        index: 0,
    })));
    module
}

/// The child process of an engine that is linked in.
pub fn serve(name: &OracleName) -> Result<()> {
    match name {
        OracleName::Wasmi => embedded::serve::<wasmi::Wasmi>(),
        OracleName::Wasmtime => embedded::serve::<wasmtime::Wasmtime>(),
        _ => bail!("{name} is no engine"),
    }
}
