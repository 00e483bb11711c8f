//! A module in the text format.

use std::fmt::{Display, Formatter, Result, from_fn};

use super::*;
use crate::wasm::text::lines;

impl Display for Module {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.write_str("(module")?;
        for signature in &self.signatures {
            write!(f, "\n  (type (func{signature}))")?;
        }
        for Import { module, name, ty } in &self.imports {
            write!(f, "\n  (import {} {} ({} ", string(module.as_bytes()), string(name.as_bytes()), ty.kind())?;
            match ty {
                ImportType::Function(signature) => write!(f, "(type {signature})))"),
                ImportType::Table(table) => write!(f, "{table}))"),
                ImportType::Memory(memory) => write!(f, "{memory}))"),
                ImportType::Global(global) => write!(f, "{global}))"),
            }?;
        }
        self.tables.iter().try_for_each(|table| write!(f, "\n  (table {table})"))?;
        self.memory.iter().try_for_each(|memory| write!(f, "\n  (memory {memory})"))?;
        self.globals.iter().try_for_each(|Global { ty, initial }| write!(f, "\n  (global {ty} ({initial}))"))?;
        for (function, index) in self.functions.iter().zip(self.imported(Kind::Function)..) {
            let locals = function.locals.iter().flat_map(|&(count, ty)| std::iter::repeat_n(ty, count as usize));
            let (signature, locals) = (function.signature, types("local", locals));
            write!(f, "\n  (func (;{index};) (type {signature}){}{locals}", self.signatures[signature as usize])?;
            for (_, line) in lines(&function.code[..function.code.len() - 1]) {
                write!(f, "\n    {}", line.unwrap_or_else(|cause| format!("(; {cause} ;)")))?;
            }
            f.write_str(")")?;
        }
        for Export { name, kind, index } in &self.exports {
            write!(f, "\n  (export {} ({kind} {index}))", string(name.as_bytes()))?;
        }
        self.start.iter().try_for_each(|start| write!(f, "\n  (start {start})"))?;
        for Element { ty, items, mode } in &self.elements {
            write!(f, "\n  (elem{mode} {ty}")?;
            items.iter().try_for_each(|item| write!(f, " ({item})"))?;
            f.write_str(")")?;
        }
        self.data.iter().try_for_each(|Data { bytes, mode }| write!(f, "\n  (data{mode} {})", string(bytes)))?;
        f.write_str(")")
    }
}

fn types(keyword: &str, types: impl Iterator<Item = Type> + Clone) -> impl Display {
    from_fn(move |f| {
        let names: Vec<_> = types.clone().map(Type::name).collect();
        if names.is_empty() { Ok(()) } else { write!(f, " ({keyword} {})", names.join(" ")) }
    })
}

/// It has no `'`, so that it can stand in a literal string of TOML.
fn string(bytes: &[u8]) -> impl Display {
    from_fn(move |f| {
        f.write_str("\"")?;
        bytes.iter().try_for_each(|&byte| match byte {
            b' '..=b'~' if !br#""'\"#.contains(&byte) => write!(f, "{}", char::from(byte)),
            _ => write!(f, "\\{byte:02x}"),
        })?;
        f.write_str("\"")
    })
}

/// With a space before each part.
impl Display for Signature {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "{}{}", types("param", self.params.iter().copied()), types("result", self.results.iter().copied()))
    }
}

impl Display for Kind {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.write_str(["func", "table", "memory", "global"][*self as usize])
    }
}

impl Display for Limits {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "{}", self.min)?;
        self.max.iter().try_for_each(|max| write!(f, " {max}"))
    }
}

impl Display for Table {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "{} {}", self.limits, self.element)
    }
}

impl Display for Memory {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "{}{}", self.limits, if self.is_shared { " shared" } else { "" })
    }
}

impl Display for GlobalType {
    fn fmt(&self, f: &mut Formatter) -> Result {
        if self.is_mutable { write!(f, "(mut {})", self.content) } else { self.content.fmt(f) }
    }
}

impl Display for Mode {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Passive => Ok(()),
            Self::Declared => f.write_str(" declare"),
            Self::Active { target: 0, offset } => write!(f, " ({offset})"),
            Self::Active { target, offset } => write!(f, " (table {target}) ({offset})"),
        }
    }
}
