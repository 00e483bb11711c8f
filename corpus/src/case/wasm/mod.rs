//! A case of WebAssembly: a module, a call, and what must hold after it.

mod expect;

use decoders::text::quoted;
use decoders::wasm::{Kind, Type, Valid, Value, select_forms, text};
pub use expect::Expect;

use super::document::{Document, Entry, Result};
use super::number::Number;
use super::{Case, Fault, write};
use crate::wasm::{Call, Calls, Setup};

pub(super) const KEYS: [&str; 12] = [
    "isa",
    "format",
    "title",
    "source",
    "expected_failure",
    "asm",
    "code",
    "call",
    "args",
    "encoding",
    "expect",
    "fault",
];

pub fn read(document: &Document) -> Result<Case<Setup>> {
    let root = document.root();
    if let Some(threads) = root.find("threads")? {
        return Err(threads.error("only the register machines have cases with threads"));
    }
    let [_, _, title, source, expected_failure, asm, code, call, args, encoding, expect, fault] = root.fields(KEYS)?;
    let setup = match (encoding, [asm, code, call, args, expect].into_iter().flatten().next()) {
        (None, _) => Setup::Calls(read_calls(root, [asm, code, call, args])?),
        (Some(encoding), None) => Setup::Encoding(encoding.bytes()?),
        (Some(_), Some(other)) => return Err(other.error("an `encoding` is only decoded, so this key has no use")),
    };
    let mnemonics = |name: &str| select_forms(name).iter().map(|form| form.mnemonic).filter(|it| *it == name).collect();
    Ok(Case {
        expect: expect.map(Expect::read).transpose()?.unwrap_or_default(),
        fault: fault
            .map(|fault| Fault::read_with(fault, decoders::wasm::forms(), mnemonics, &[], |_| None))
            .transpose()?,
        ..Case::described(setup, [title, source, expected_failure])?
    })
}

fn read_calls(root: Entry, [asm, code, call, args]: [Option<Entry>; 4]) -> Result<Calls> {
    let validated = |entry: Entry, binary| {
        Calls::new(binary, Vec::new()).map_err(|error| entry.error(format!("invalid module {error}")))
    };
    let assembled = |asm: Entry| {
        validated(
            asm,
            text::assemble_module(asm.string()?).map_err(|error| asm.error_within(error.line, error.message))?,
        )
    };
    let (from_text, from_bytes) =
        (asm.map(assembled).transpose()?, code.map(|code| validated(code, code.bytes()?)).transpose()?);
    if let (Some(code), Some(from_text), Some(from_bytes)) = (code, &from_text, &from_bytes) {
        same_module(&from_text.module, &from_bytes.module).map_err(|cause| code.error(cause))?;
    }
    let (origin, mut calls) =
        code.or(asm).zip(from_bytes.or(from_text)).ok_or_else(|| root.error("a case needs `asm` or `code`"))?;
    if let Some(import) = calls.module.imports.first() {
        return Err(
            origin.error(format!("a case has nothing to import, and this module needs {}", quoted(&import.name)))
        );
    }
    let exports: Vec<_> =
        calls.module.exports.iter().filter(|it| it.kind == Kind::Function).map(|it| &*it.name).collect();
    let export = match (call, &exports[..]) {
        (Some(call), _) => {
            let name = call.string()?;
            exports.contains(&name).ok_or_else(|| call.unknown("exported function", name, exports.iter().copied()))?;
            name
        }
        (_, [only]) => only,
        _ => return Err(root.error("`call` is missing; it names the exported function to run")),
    };
    let arguments = args.iter().flat_map(Entry::items).map(read_value).collect::<Result<_>>()?;
    let made = Call { export: export.into(), arguments };
    let (signature, place) = (calls.signature(&made), args.or(call).unwrap_or(origin));
    if !made.arguments.iter().map(|argument| &argument.ty).eq(&signature.params) {
        return Err(place.error(format!("`args` does not fit {}, which is a (func{signature})", quoted(export))));
    }
    if made.arguments.iter().any(|argument| argument.ty == Type::FuncRef && argument.bits != 0) {
        return Err(place.error("a funcref can only be passed as `funcref:null`"));
    }
    calls.calls.push(made);
    Ok(calls)
}

/// Their texts are compared, so that encodings and custom sections do not count.
fn same_module(from_text: &Valid, from_bytes: &Valid) -> std::result::Result<(), String> {
    let [in_asm, in_code] = [from_text, from_bytes].map(|module| module.to_string());
    let mut lines = in_asm.lines().chain(["nothing"]).zip(in_code.lines().chain(["nothing"]));
    lines.find(|(a, b)| a != b).map_or(Ok(()), |(a, b)| {
        Err(format!("`asm` and `code` differ: `asm` has {} and `code` has {}", quoted(a.trim()), quoted(b.trim())))
    })
}

fn read_value(entry: Entry) -> Result<Value> {
    parse_value(entry.string()?, None).map_err(|cause| entry.error(cause))
}

/// As `i32:7`, with a float as its bits unless it has a point. Where the type is `known` it may be left out, and then a
/// float is always a number.
pub fn parse_value(text: &str, known: Option<Type>) -> std::result::Result<Value, String> {
    let lower = text.to_ascii_lowercase();
    let (name, rest) = lower.split_once(':').map_or((None, &*lower), |(name, rest)| (Some(name.trim()), rest));
    let ty = name.map_or(known, |name| Type::ALL.into_iter().find(|ty| ty.name() == name));
    let (ty, rest) = (ty.ok_or_else(|| format!("{} needs a type, as in \"i32:7\"", quoted(text)))?, rest.trim());
    let number =
        Number::parse(rest).and_then(|number| number.in_bits(8 * ty.bytes() as u32)).map(|bits| bits.as_u128());
    let is_decimal = name.is_none() || Number::parse(rest).is_none() || rest.starts_with('-');
    let bits = match (ty, rest) {
        (Type::FuncRef | Type::ExternRef, "null") => Some(0),
        (Type::FuncRef, _) => (rest == "any").then_some(1),
        (Type::ExternRef, _) => number.map(|number| number + 1).filter(|&bits| bits <= ty.mask()),
        (Type::F32, _) if is_decimal => rest.parse().ok().map(|float: f32| float.to_bits().into()),
        (Type::F64, _) if is_decimal => rest.parse().ok().map(|float: f64| float.to_bits().into()),
        _ => number,
    };
    bits.map(|bits| Value { ty, bits }).ok_or_else(|| format!("{} is no value of type {ty}", quoted(text)))
}

pub fn write(case: &Case<Setup>) -> String {
    let mut text = case.heading("wasm32");
    match &case.setup {
        Setup::Encoding(bytes) => text += &format!("encoding = \"{}\"\n", hex::encode(bytes)),
        Setup::Calls(Calls { binary, module, calls }) => {
            text += &format!("asm = '''\n{}\n'''\ncode = \"{}\"\n", **module, hex::encode(binary));
            for Call { export, arguments } in calls {
                text += &format!("call = {}\nargs = {}\n", toml::Value::from(&**export), values(arguments));
            }
            case.expect.write(&mut text);
        }
    }
    case.fault.iter().for_each(|fault| fault.write(&mut text));
    text
}

fn values(values: &[Value]) -> toml::Value {
    write::list(values.iter().map(Value::to_string))
}
