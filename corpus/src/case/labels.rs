//! The labels in a case's assembly.

use decoders::{Options, assemble};
use emu::Isa;

use super::Document;
use super::read::{read_base, read_syntax};

impl Document<'_> {
    /// With their addresses. A case that cannot be read has none.
    pub fn labels<I: Isa>(&self) -> Vec<(String, u64)> {
        let labels = || {
            let [asm, code, base, syntax] =
                ["asm", "code", "base", "syntax"].map(|key| self.root().find(key).ok().flatten());
            let code = code.and_then(|code| code.bytes().ok());
            let options = Options {
                base: read_base::<I>(base).ok()?,
                like: code.as_deref(),
                syntax: read_syntax::<I>(syntax).ok()?,
            };
            Some(assemble::<I>(asm?.string().ok()?, &options).ok()?.labels)
        };
        labels().unwrap_or_default()
    }
}
