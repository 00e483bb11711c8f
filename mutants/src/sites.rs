//! Where semantics are written: the bodies of functions and of the macros' rows. Both are found in the token stream,
//! which has what is inside macros as a syntax tree does not.

use std::ops::Range;
use std::path::Path;

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

use crate::edits::{self, Edit};

pub const SHARED: &str = "shared";

/// The paths under `emu/src` of each ISA's semantics. The first that fits counts.
pub const GROUPS: [(&str, &[&str]); 7] = [
    ("riscv64", &["riscv"]),
    ("aarch64", &["aarch64", "float/arm"]),
    ("x86_64", &["x86", "float/x86.rs", "float/x87"]),
    ("ppc64le,ppc64", &["ppc", "float/power.rs"]),
    ("loongarch64", &["loongarch", "float/loongarch.rs"]),
    ("wasm32", &["wasm/meaning"]),
    (SHARED, &["float", "lanes", "crypto"]),
];

/// The files and folders there that do not say what an instruction computes.
const OTHER_WORK: [&str; 12] = [
    "mod",
    "state",
    "lower",
    "layout",
    "signature",
    "family",
    "hot",
    "liveness",
    "behaviours",
    "commit_log",
    "cpuid",
    "linux",
];
const MACROS_OF_ROWS: [&str; 5] = ["meanings", "families", "operations", "computing", "accesses"];

pub struct Site {
    pub body: Range<usize>,
    /// A mutant is one of these.
    pub edits: Vec<Edit>,
}

pub fn group_of(path: &Path) -> Option<&'static str> {
    let is_other = path.with_extension("").iter().any(|part| OTHER_WORK.iter().any(|other| part == *other));
    let group = GROUPS.iter().find(|(_, folders)| folders.iter().any(|folder| path.starts_with(folder)))?;
    (!is_other && path.extension()? == "rs").then_some(group.0)
}

pub fn sites(source: &str) -> anyhow::Result<Vec<Site>> {
    let stream: TokenStream = source.parse().map_err(|error| anyhow::anyhow!("{error}"))?;
    let mut finder = Finder { source, sites: Vec::new() };
    finder.items(&tokens(stream));
    Ok(finder.sites)
}

pub fn tokens(stream: TokenStream) -> Vec<TokenTree> {
    stream.into_iter().collect()
}

pub fn span(tokens: &[TokenTree]) -> Range<usize> {
    let ends = tokens.first().zip(tokens.last());
    ends.map_or(0..0, |(first, last)| first.span().byte_range().start..last.span().byte_range().end)
}

pub fn is_mark(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == mark)
}

pub fn is_word(token: &TokenTree, words: &[&str]) -> bool {
    matches!(token, TokenTree::Ident(ident) if words.iter().any(|word| ident == word))
}

fn block(token: &TokenTree) -> Option<Vec<TokenTree>> {
    match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => Some(tokens(group.stream())),
        _ => None,
    }
}

struct Finder<'a> {
    source: &'a str,
    sites: Vec<Site>,
}

impl Finder<'_> {
    fn items(&mut self, all: &[TokenTree]) {
        let mut at = 0;
        while at < all.len() {
            match &all[at..] {
                [keyword, name, rest @ ..] if is_word(keyword, &["fn"]) && !matches!(name, TokenTree::Group(_)) => {
                    let length = rest.iter().position(|it| is_mark(it, ';') || block(it).is_some()).unwrap_or(0);
                    // A constant function cannot ask which mutant is on.
                    if let Some(body) =
                        rest.get(length).and_then(block).filter(|_| at == 0 || !is_word(&all[at - 1], &["const"]))
                    {
                        self.add(&body, edits::within(self.source, &body));
                    }
                    at += length + 2;
                }
                [name, _, rows, ..] if let (true, Some(rows)) = (is_word(name, &MACROS_OF_ROWS), block(rows)) => {
                    self.rows(&rows);
                    at += 2;
                }
                [TokenTree::Group(group), ..] => self.items(&tokens(group.stream())),
                _ => {}
            }
            at += 1;
        }
    }

    /// Each is `head => body;` or `head = body;`, and they may come in blocks.
    fn rows(&mut self, all: &[TokenTree]) {
        for row in all.split(|token| is_mark(token, ';')) {
            let Some(at) = row.iter().position(|token| is_mark(token, '=')) else {
                row.iter().filter_map(block).for_each(|rows| self.rows(&rows));
                continue;
            };
            let is_arrow = matches!(&row[at], TokenTree::Punct(punct) if punct.spacing() == Spacing::Joint);
            let body = &row[at + 1 + usize::from(is_arrow)..];
            self.add(body, edits::within(self.source, body));
            if is_arrow && self.source[span(body)].split(|it: char| !it.is_alphanumeric()).any(|word| word == "T") {
                self.add(body, edits::of_members(&row[..at]));
            }
        }
    }

    fn add(&mut self, body: &[TokenTree], places: Vec<Vec<Edit>>) {
        self.sites
            .extend(places.into_iter().filter(|edits| !edits.is_empty()).map(|edits| Site { body: span(body), edits }));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edits_in(source: &str) -> Vec<String> {
        let all = sites(source).unwrap().into_iter().flat_map(|site| site.edits);
        all.map(|edit| format!("{}→{}", edit.old, edit.new)).collect()
    }

    #[test]
    fn it_reaches_into_rows_and_into_the_definitions_of_macros() {
        assert_eq!(edits_in("meanings! { Isa, h; Add => h.set(h.a() + h.b()); }"), ["+→-"]);
        assert_eq!(edits_in("computing! { value []: Eq(a: u32) -> u32 = !a; }"), ["!→"]);
        assert_eq!(edits_in("macro_rules! m { ($t:ty) => { fn f(a: $t) { a.min(a) } }; }"), ["min→max"]);
        assert_eq!(edits_in("meanings! { Isa, h; Lb<i8> => load::<T>(h); }"), ["i8→u8", "i8→i16"]);
    }

    #[test]
    fn it_drops_a_statement_but_no_whole_body() {
        assert_eq!(edits_in("fn f() { let a = b; set(a); go() }"), ["set(a);→"]);
        assert_eq!(edits_in("fn f() { set(a); }"), [""; 0]);
    }

    #[test]
    fn it_leaves_what_is_no_semantics() {
        assert_eq!(edits_in("const fn f() -> u8 { 1 } fn g(a: &Vec<T>) { h.note_if(a == 1, X); &a.0 }"), [""; 0]);
        assert_eq!(
            [Path::new("x86/vector/lower.rs"), Path::new("float/arm/step.rs")].map(group_of),
            [None, Some("aarch64")]
        );
    }
}
