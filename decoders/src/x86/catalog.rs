//! The rows, expanded into a form for each scheme, width, variant, and choice of register or memory.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::decode::Plan;
use super::index::Index;
use super::opcode::{self, Admits, Opcode, REGISTER, Template};
use super::signature::{self, Key, Signature};
use super::tables::{Row, Section, TABLES};
use super::{Detail, Operation, Scheme};
use crate::{Form, FormId};

pub struct Catalog {
    pub forms: Vec<Form>,
    pub details: Vec<Detail>,
    pub plans: Vec<Plan>,
    pub index: Index,
}

#[inline]
pub fn catalog() -> &'static Catalog {
    static CATALOG: LazyLock<Catalog> = LazyLock::new(|| {
        let (mut builder, mut operation) = (Builder::default(), Operation(0));
        for section in TABLES.iter().copied().flatten() {
            for row in section.rows {
                operation = row.operation.unwrap_or(operation);
                builder.expand(section, row, operation);
            }
        }
        let plans = builder.details.iter().map(Plan::of).collect();
        Catalog { index: Index::new(&builder.details), plans, forms: builder.forms, details: builder.details }
    });
    &CATALOG
}

#[derive(Default)]
struct Builder {
    forms: Vec<Form>,
    details: Vec<Detail>,
    signatures: FxHashMap<Key, &'static Signature>,
}

impl Builder {
    fn expand(&mut self, section: &Section, row: &Row, operation: Operation) {
        let (template, choices) = (Template::parse(row.encoding), signature::choices(row.operands));
        let (variants, step) = template.variants.unwrap_or((&[""], 0));
        let has_legacy_twin = section.schemes.iter().any(|(scheme, _)| *scheme == Scheme::Legacy);
        for (variant, infix) in (0..).zip(variants) {
            let plain = if infix.is_empty() { row.mnemonic } else { row.mnemonic.replace('*', infix).leak() };
            let mut twin = None;
            for &(scheme, extensions) in section.schemes {
                let names = match scheme.is_vex() && has_legacy_twin {
                    true => *twin.get_or_insert_with(|| &*["v", &plain.replace('/', "/v")].concat().leak()),
                    false => plain,
                };
                for ((size, opcode), mnemonic) in template.sizes(scheme).zip(names.split('/').cycle()) {
                    for &memory in choices.unwrap_or(&[false]) {
                        let opcode = Opcode { byte: opcode.byte + variant * step, ..opcode };
                        let opcode = if choices.is_some() { with_modrm(opcode, memory) } else { opcode };
                        let admits = Some(template.admits).filter(|&admits| memory || admits == Admits::Repeat);
                        let (admits, is_x87) = (admits.unwrap_or_default(), extensions.contains(&"X87"));
                        let key = Key { text: row.operands, scheme, size, memory, admits, is_x87 };
                        let signature = self.signature(key);
                        let (id, variant) = (FormId(self.forms.len() as u16), variant + template.pops);
                        self.forms.push(Form::unpatterned(
                            id,
                            mnemonic,
                            extensions,
                            &signature.operands,
                            &signature.implied,
                        ));
                        self.details.push(Detail { operation, variant, size, scheme, opcode, signature });
                    }
                }
            }
        }
    }

    fn signature(&mut self, key: Key) -> &'static Signature {
        self.signatures.entry(key).or_insert_with(|| Box::leak(Box::new(Signature::new(key))))
    }
}

fn with_modrm(opcode: Opcode, memory: bool) -> Opcode {
    let selectors = opcode.selectors & opcode::selectors(REGISTER, if memory { 0 } else { REGISTER });
    Opcode { has_modrm: true, selectors, ..opcode }
}
