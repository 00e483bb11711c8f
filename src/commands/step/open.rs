//! From a file of any kind to something to debug.

use anyhow::{Context, Result, anyhow, bail, ensure};
use corpus::wasm::{self, parse_value};
use corpus::{Case, DEFAULT_BASE, Setup, Start};
use debugger::target::{Code, MachineTarget, Target, WasmTarget};
use debugger::{Debuggable, Witness};
use decoders::text::quoted;
use decoders::wasm::{Kind, Type, Valid, Value, Wasm32};
use emu::host::Options;
use emu::linux::Process;
use emu::wasm::{Pace, Store, wasi};
use oracle::{OracleName, Testable};

use super::Args;
use crate::files::File;
use crate::registry::{Isa, with_machine};

/// With its headline, if the file is a finding.
type Opened = (Box<dyn Target>, Option<String>);

pub fn open(args: &Args, file: File, options: Options) -> Result<Opened> {
    let refusal = format!("cannot debug {}", file.name);
    let check_isa = |isa: Isa| match args.isa {
        Some(named) if named != isa => bail!("{refusal}: it is for {}", isa.name()),
        _ => Ok(isa),
    };
    if file.is_module() {
        check_isa(Isa::Wasm32)?;
        let (name, (module, binary)) = (file.name.clone(), file.into_module_and_binary()?);
        let call = choose_call(args, &module).with_context(|| refusal.clone())?;
        let calls = wasm::Calls { binary, module, calls: vec![call] };
        return Ok((
            module_target(&name, &calls, None, options, witnesses::<Wasm32>(args, None)?).context(refusal)?,
            None,
        ));
    }
    ensure!(args.call.is_none(), "--call is for a WebAssembly module, and {} is none", file.name);
    ensure!(!file.is("wast"), "{} is a script, which `isadiff replay` runs", file.name);
    if let Some(isa) = file.executable_isa().with_context(|| refusal.clone())? {
        with_machine!(check_isa(isa)?, I => {
            let process = Process::<I>::load(&args.file, file.bytes, options).context(refusal)?;
            Ok((Box::new(MachineTarget::of_program(process, witnesses::<I>(args, None)?)), None))
        }, else unreachable!("it has no ELF"))
    } else if file.is("s") || file.is("asm") {
        let isa = args.isa.with_context(|| format!("{} does not say its ISA; give --isa", file.name))?;
        with_machine!(isa, I => open_assembly::<I>(args, &file, options), else bail!("WebAssembly text belongs in a .wat file"))
    } else {
        let document = file.document()?;
        with_machine!(check_isa(file.isa(&document)?)?, I => {
            let case = file.case::<I>(&document)?;
            let code = Code { span: case.setup.span(), labels: document.labels::<I>(), has_kernel: false };
            let (finder, headline) = finding(&case).unzip();
            Ok((code_target::<I>(&case.setup, case.setup.base, code, options, witnesses::<I>(args, finder)?)?, headline))
        }, else {
            let case = file.case::<Wasm32>(&document)?;
            let wasm::Setup::Calls(calls) = &case.setup else { bail!("{refusal}: it has only an encoding") };
            let (finder, headline) = finding(&case).unzip();
            let witnesses = witnesses::<Wasm32>(args, finder)?;
            Ok((module_target(&file.name, calls, Some(&case.setup), options, witnesses).context(refusal)?, headline))
        })
    }
}

fn open_assembly<I: Debuggable + Testable<Setup = Setup>>(
    args: &Args,
    file: &File,
    options: Options,
) -> Result<Opened> {
    let assembled =
        decoders::assemble::<I>(&String::from_utf8_lossy(&file.bytes), &decoders::Options::at(DEFAULT_BASE));
    let assembled = assembled.map_err(|error| file.locate_text(error))?;
    ensure!(!assembled.code.is_empty(), "{}:1: there is no instruction", file.name);
    let entry = assembled.label("_start").unwrap_or(DEFAULT_BASE);
    let setup = Setup::new::<I>(DEFAULT_BASE, assembled.code);
    let code = Code { span: setup.span(), labels: assembled.labels, has_kernel: true };
    Ok((code_target::<I>(&setup, entry, code, options, witnesses::<I>(args, None)?)?, None))
}

fn code_target<I: Debuggable>(
    setup: &Setup,
    entry: u64,
    code: Code,
    options: Options,
    witnesses: Vec<Witness<Setup>>,
) -> Result<Box<dyn Target>> {
    let mut machine = corpus::machine::<I>()?;
    setup.load(entry..code.span.end, &mut machine);
    Ok(Box::new(MachineTarget::of_code(Process::around(machine, options)?, code, witnesses)))
}

fn module_target(
    name: &str,
    wasm::Calls { binary, module, calls }: &wasm::Calls,
    case: Option<&wasm::Setup>,
    options: Options,
    witnesses: Vec<Witness<wasm::Setup>>,
) -> Result<Box<dyn Target>> {
    let process = wasi::Process::load(Store::new(Pace::Stepped)?, module, options)?;
    let (store, instance, wasm::Call { export, arguments }) = (&process.store, process.instance, &calls[0]);
    let initializer = store.function(instance, "_initialize").filter(|_| case.is_none() && export != "_initialize");
    let setup = store.start_function(instance).into_iter().chain(initializer);
    let setup = setup.filter(|&function| store.signature(function).params.is_empty()).map(|it| (it, Vec::new()));
    let calls = setup.chain(store.function(instance, export).zip(Some(arguments.clone()))).collect();
    Ok(Box::new(WasmTarget::new(process, (name, binary[..].into(), module.clone()), calls, case, witnesses)?))
}

/// Without `--call` it is `_start`, or else the only function that is exported.
fn choose_call(args: &Args, module: &Valid) -> Result<wasm::Call> {
    let exports: Vec<_> = module.exports.iter().filter(|it| it.kind == Kind::Function).map(|it| &it.name).collect();
    let export =
        args.call.as_ref().or(exports.first().copied().filter(|_| exports.len() == 1)).map_or("_start", |it| it);
    let function = module.export(export, Kind::Function);
    let signature =
        module.signature_of(function.with_context(|| format!("it exports no {}; give --call", quoted(export)))?);
    let texts = if export == "_start" && signature.params.is_empty() { &[][..] } else { &args.guest.arguments };
    let values = texts.iter().zip(&signature.params).map(|(text, &ty)| parse_value(&text.to_string_lossy(), Some(ty)));
    let arguments: Vec<Value> = values.collect::<Result<_, _>>().map_err(|cause| anyhow!(cause))?;
    let fits = |(value, &ty): (&Value, &Type)| value.ty == ty && (ty != Type::FuncRef || value.bits == 0);
    ensure!(
        texts.len() == signature.params.len() && arguments.iter().zip(&signature.params).all(fits),
        "{} is a (func{signature}); give its arguments after `--`",
        quoted(export)
    );
    Ok(wasm::Call { export: export.into(), arguments })
}

/// A campaign titles a finding with its oracle and a headline. A command is never taken from a file.
fn finding<S: Start>(case: &Case<S>) -> Option<(Option<OracleName>, String)> {
    let title = case.title.as_ref()?;
    let (kind, _) = title.split_once(": ")?;
    let finder = OracleName::BUILT_IN.into_iter().find(|name| name.kind() == kind);
    (finder.is_some() || kind == "cmd").then(|| (finder, title.clone()))
}

/// Those that are named, or else the `finder` of a finding if it is at hand.
fn witnesses<I: Testable>(args: &Args, finder: Option<Option<OracleName>>) -> Result<Vec<Witness<I::Setup>>> {
    let panel = args.oracles.panel(finder.flatten().as_slice(), false)?;
    let (mut missing, mut witnesses) = (Vec::new(), Vec::new());
    for oracle in panel.open::<I>(&mut missing)? {
        let unexcused = panel.open_unexcused::<I>(oracle.name())?;
        witnesses.push(Witness::new(oracle, unexcused)?);
    }
    ensure!(!panel.were_named || missing.is_empty(), missing.join("; "));
    Ok(witnesses)
}
