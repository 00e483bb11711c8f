//! `.wast` scripts, in which the official tests are written.

mod values;

use std::collections::HashMap;

use decoders::AsmError;
use decoders::text::quoted;
use decoders::wasm::{Valid, Value, text};
use emu::wasm::{Instance, LinkError, Pace, Stop, Store, Trap};
use wast::token::{Id, Span};
use wast::{QuoteWat, Wast, WastDirective, WastExecute, WastInvoke};

use self::values::{argument, expectation, fits};
use super::{Call, Calls};
use crate::case::Patience;

/// What every script may import.
const SPECTEST: &str = r#"
    (func (export "print"))
    (func (export "print_i32") (param i32))
    (func (export "print_i64") (param i64))
    (func (export "print_f32") (param f32))
    (func (export "print_f64") (param f64))
    (func (export "print_i32_f32") (param i32 f32))
    (func (export "print_f64_f64") (param f64 f64))
    (global (export "global_i32") i32 (i32.const 666))
    (global (export "global_i64") i64 (i64.const 666))
    (global (export "global_f32") f32 (f32.const 666.6))
    (global (export "global_f64") f64 (f64.const 666.6))
    (table (export "table") 10 20 funcref)
    (memory (export "memory") 1 2)
"#;

#[derive(Default)]
pub struct Played {
    pub assertions: usize,
    /// Each starts with its line.
    pub failures: Vec<String>,
    /// The modules that import nothing, with the calls that were made to them.
    pub calls: Vec<Calls>,
}

/// An error is a script that cannot be read, or that needs what we lack.
pub fn play(bytes: &[u8], pace: Pace, patience: Patience) -> Result<Played, AsmError> {
    let source = text::source(bytes)?;
    let all = || -> Result<Played> {
        let buffer = text::buffer(source)?;
        let script = wast::parser::parse::<Wast>(&buffer)?;
        let mut player = Player::new(pace, patience)?;
        let (mut line, mut counted) = (1, 0);
        for directive in script.directives {
            let offset = directive.span().offset();
            line += source.as_bytes()[counted..offset].iter().filter(|&&byte| byte == b'\n').count();
            counted = offset;
            let failure = player.perform(directive)?.err();
            player.played.failures.extend(failure.map(|failure| format!("line {line}: {failure}")));
        }
        player.played.calls.retain(|calls| !calls.calls.is_empty());
        Ok(player.played)
    };
    all().map_err(|error| text::locate(&error, source))
}

type Result<T, E = wast::Error> = std::result::Result<T, E>;

fn refusal(span: Span, message: impl ToString) -> wast::Error {
    wast::Error::new(span, message.to_string())
}

/// Why an action has no results.
#[derive(Debug, thiserror::Error)]
enum Halt {
    #[error("trap: {0}")]
    Trap(Trap),
    #[error("{0}")]
    Unlinkable(LinkError),
    #[error("it does not end")]
    Endless,
    #[error("its module has failed")]
    NoInstance,
}

/// An instance, and its position in `Played::calls`. `None` if it has failed.
type Loaded = Option<(Instance, Option<usize>)>;

struct Player<'a> {
    store: Store,
    patience: Patience,
    registered: HashMap<&'a str, Instance>,
    /// The last has no name.
    instances: HashMap<Option<&'a str>, Loaded>,
    definitions: HashMap<Option<&'a str>, Calls>,
    played: Played,
}

impl<'a> Player<'a> {
    fn new(pace: Pace, patience: Patience) -> Result<Self> {
        let start = Span::from_offset(0);
        let mut store = Store::new(pace).map_err(|error| refusal(start, error))?;
        let spectest = Valid::read(text::assemble_module(SPECTEST).expect("it is tested")).expect("it is tested");
        let registered =
            [("spectest", store.instantiate(&spectest, &[]).map_err(|error| refusal(start, error))?)].into();
        let (instances, definitions, played) = Default::default();
        Ok(Self { store, patience, registered, instances, definitions, played })
    }

    fn perform(&mut self, directive: WastDirective<'a>) -> Result<Result<(), String>> {
        use WastDirective::*;
        let is_assertion =
            !matches!(directive, Module(_) | ModuleDefinition(_) | ModuleInstance { .. } | Register { .. } | Invoke(_));
        self.played.assertions += usize::from(is_assertion);
        Ok(match directive {
            Module(module) => {
                let name = module.name();
                self.define(name, read(module)?)
            }
            ModuleDefinition(module) => {
                let (name, module) = (module.name().map(|id| id.name()), read(module)?);
                self.definitions.extend([(name, module.clone()), (None, module)]);
                Ok(())
            }
            ModuleInstance { span, instance, module } => {
                let module =
                    self.definitions.get(&module.map(|id| id.name())).ok_or_else(|| refusal(span, "unknown module"))?;
                self.define(instance, module.clone())
            }
            Register { span, name, module } => {
                self.registered.extend(self.instance(span, module)?.map(|(instance, _)| (name, instance)));
                Ok(())
            }
            Invoke(invoke) => self.invoke(invoke)?.map(drop).map_err(|halt| halt.to_string()),
            AssertReturn { exec, results, .. } => match self.execute(exec)? {
                Ok(found)
                    if found.len() == results.len()
                        && found.iter().zip(&results).all(|(&found, wanted)| fits(found, wanted)) =>
                {
                    Ok(())
                }
                found => Err(format!(
                    "{}; expected {}",
                    describe(found),
                    results.iter().map(expectation).collect::<Vec<_>>().join(" ")
                )),
            },
            AssertTrap { exec, message, .. } => expect_trap(self.execute(exec)?, message),
            AssertExhaustion { call, .. } => expect_trap(self.invoke(call)?, &Trap::Exhausted.to_string()),
            AssertUnlinkable { module, message, .. } => match self.instantiate(&read(QuoteWat::Wat(module))?.module) {
                Err(Halt::Unlinkable(_)) => Ok(()),
                _ => Err(format!("the module links; expected {}", quoted(message))),
            },
            AssertMalformed { module, message, .. } | AssertInvalid { module, message, .. } => {
                read(module).is_err().ok_or(format!("the module is accepted; expected {}", quoted(message)))
            }
            AssertException { span, .. } => return Err(refusal(span, "isadiff lacks the feature exceptions")),
            Thread(wast::WastThread { span, .. }) | Wait { span, .. } => {
                return Err(refusal(span, "isadiff runs only one thread"));
            }
            other => return Err(refusal(other.span(), "isadiff lacks this kind of assertion")),
        })
    }

    fn define(&mut self, name: Option<Id<'a>>, module: Calls) -> Result<(), String> {
        let instance = self.instantiate(&module.module);
        let position = module.module.imports.is_empty().then_some(self.played.calls.len());
        self.played.calls.extend(position.map(|_| module));
        let loaded = instance.as_ref().ok().map(|&instance| (instance, position));
        self.instances.extend([(name.map(|id| id.name()), loaded), (None, loaded)]);
        instance.map(drop).map_err(|halt| halt.to_string())
    }

    fn instantiate(&mut self, module: &Valid) -> Result<Instance, Halt> {
        let imports =
            module.imports.iter().map(|import| self.store.export(*self.registered.get(&*import.module)?, &import.name));
        let instance = self.store.instantiate(module, &imports.collect::<Vec<_>>()).map_err(|error| match error {
            LinkError::Trap(trap) => Halt::Trap(trap),
            error => Halt::Unlinkable(error),
        })?;
        self.store.start_function(instance).map(|start| self.call(start, &[])).transpose()?;
        Ok(instance)
    }

    fn instance(&self, span: Span, name: Option<Id>) -> Result<Loaded> {
        self.instances.get(&name.map(|id| id.name())).copied().ok_or_else(|| refusal(span, "there is no such module"))
    }

    fn execute(&mut self, action: WastExecute) -> Result<Result<Vec<Value>, Halt>> {
        Ok(match action {
            WastExecute::Invoke(invoke) => self.invoke(invoke)?,
            WastExecute::Wat(module) => self.instantiate(&read(QuoteWat::Wat(module))?.module).map(|_| Vec::new()),
            WastExecute::Get { span, module, global } => {
                let Some((instance, _)) = self.instance(span, module)? else { return Ok(Err(Halt::NoInstance)) };
                let value = self.store.export(instance, global).and_then(|export| self.store.value(export));
                Ok(vec![
                    value.ok_or_else(|| refusal(span, format!("the module exports no global {}", quoted(global))))?,
                ])
            }
        })
    }

    fn invoke(&mut self, WastInvoke { span, module, name, args }: WastInvoke) -> Result<Result<Vec<Value>, Halt>> {
        let Some((instance, position)) = self.instance(span, module)? else { return Ok(Err(Halt::NoInstance)) };
        let function = self.store.function(instance, name);
        let function =
            function.ok_or_else(|| refusal(span, format!("the module exports no function {}", quoted(name))))?;
        let signature = self.store.signature(function);
        let arguments = args.iter().map(argument).collect::<Option<Vec<_>>>();
        let arguments = arguments.filter(|values| values.iter().map(|value| &value.ty).eq(&signature.params));
        let arguments =
            arguments.ok_or_else(|| refusal(span, format!("the arguments do not fit (func{signature})")))?;
        let results = self.call(function, &arguments);
        position.into_iter().for_each(|at| {
            self.played.calls[at].calls.push(Call { export: name.into(), arguments: arguments.clone() })
        });
        Ok(results)
    }

    fn call(&mut self, function: emu::wasm::Func, arguments: &[Value]) -> Result<Vec<Value>, Halt> {
        self.store.begin(function, arguments);
        match super::resume(self.patience, &mut self.store, Store::resume) {
            Stop::Returned => Ok(self.store.results()),
            Stop::Trap(trap) => Err(Halt::Trap(trap)),
            _ => Err(Halt::Endless),
        }
    }
}

fn read(mut module: QuoteWat) -> Result<Calls> {
    let span = module.span();
    let binary = module.encode().map_err(|error| refusal(span, error.message()))?;
    Calls::new(binary, Vec::new()).map_err(|error| refusal(span, format!("invalid module {error}")))
}

fn describe(outcome: Result<Vec<Value>, Halt>) -> String {
    match outcome {
        Ok(values) => values.iter().fold("it returns".into(), |text, value| format!("{text} {value}")),
        Err(halt) => halt.to_string(),
    }
}

/// Engines word their traps as they like, so a message counts only if it has the words of the specification.
fn expect_trap(outcome: Result<Vec<Value>, Halt>, message: &str) -> Result<(), String> {
    let named: Vec<_> = Trap::ALL.into_iter().filter(|trap| message.contains(&trap.to_string())).collect();
    match outcome {
        Err(Halt::Trap(trap)) if named.contains(&trap) || named.is_empty() && trap != Trap::Exhausted => Ok(()),
        outcome => Err(format!("{}; expected the trap {}", describe(outcome), quoted(message))),
    }
}
