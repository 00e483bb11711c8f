//! The small faults: an operator, a constant, a width, a signedness, a statement that is dropped.

use std::ops::Range;

use proc_macro2::{Spacing, TokenTree};
use serde::{Deserialize, Serialize};

use crate::sites::{is_mark, is_word, span, tokens};

#[derive(Clone, Serialize, Deserialize)]
pub struct Edit {
    pub at: Range<usize>,
    pub old: String,
    pub new: String,
    /// Whether `old` is in the head of a row, as the type that `T` stands for.
    pub is_member: bool,
}

/// Each with what it may become.
#[rustfmt::skip]
const OPERATORS: &[&[&str]] = &[
    &["+", "-"], &["-", "+"], &["*", "+"], &["/", "*", "%"], &["%", "/"], &["<<", ">>"], &[">>", "<<"],
    &["&", "|", "^"], &["|", "&", "^"], &["^", "|", "&"], &["&&", "||"], &["||", "&&"],
    &["==", "!="], &["!=", "=="], &["<", "<=", ">"], &["<=", "<"], &[">", ">=", "<"], &[">=", ">"],
    &["+=", "-="], &["-=", "+="], &["|=", "&=", "="], &["&=", "|="], &["^=", "|="], &["<<=", ">>="], &[">>=", "<<="],
];

#[rustfmt::skip]
const WORDS: &[&[&str]] = &[
    &["u8", "i8", "u16"], &["u16", "i16", "u8"], &["u32", "i32", "u16", "u64"], &["u64", "i64", "u32"], &["u128", "i128", "u64"],
    &["i8", "u8", "i16"], &["i16", "u16", "i8"], &["i32", "u32", "i16", "i64"], &["i64", "u64", "i32"], &["i128", "u128", "i64"],
    &["true", "false"], &["false", "true"], &["min", "max"], &["max", "min"], &["MIN", "MAX"], &["MAX", "MIN"],
    &["wrapping_add", "wrapping_sub", "saturating_add"], &["wrapping_sub", "wrapping_add", "saturating_sub"],
    &["wrapping_mul", "wrapping_add"], &["wrapping_div", "wrapping_rem"], &["wrapping_rem", "wrapping_div"],
    &["saturating_add", "wrapping_add"], &["saturating_sub", "wrapping_sub"], &["wrapping_abs", "saturating_abs"],
    &["overflowing_add", "overflowing_sub"], &["overflowing_sub", "overflowing_add"],
    &["wrapping_shl", "wrapping_shr", "unbounded_shl"], &["wrapping_shr", "wrapping_shl", "unbounded_shr"],
    &["unbounded_shl", "wrapping_shl"], &["unbounded_shr", "wrapping_shr"],
    &["rotate_left", "rotate_right"], &["rotate_right", "rotate_left"],
    &["leading_zeros", "trailing_zeros"], &["trailing_zeros", "leading_zeros"], &["count_ones", "count_zeros"],
];

/// These tell an observer something, and change no state.
const OBSERVERS: [&str; 5] = ["note", "note_if", "note_upper_bits", "record", "cold_path"];
const DECLARATIONS: [&str; 6] = ["let", "use", "const", "type", "static", "return"];

/// The edits of each place in a body.
pub fn within(source: &str, body: &[TokenTree]) -> Vec<Vec<Edit>> {
    let mut places = Vec::new();
    collect(source, body, &mut places);
    places.retain(|edits| edits.iter().all(|edit| edit.at != span(body) || !edit.new.is_empty()));
    places
}

/// Those of each type in the head of a row.
pub fn of_members(head: &[TokenTree]) -> Vec<Vec<Edit>> {
    let edits = |token: &TokenTree| {
        let (at, old) = (token.span().byte_range(), token.to_string());
        let edit = |new| Edit { at: at.clone(), old: old.clone(), new, is_member: true };
        others(WORDS, &old).into_iter().map(edit).collect()
    };
    head.iter().map(edits).collect()
}

fn collect(source: &str, all: &[TokenTree], places: &mut Vec<Vec<Edit>>) {
    let mut at = 0;
    while at < all.len() {
        let length = 1 + all[at..]
            .iter()
            .take_while(|it| matches!(it, TokenTree::Punct(it) if it.spacing() == Spacing::Joint))
            .count();
        let place = span(&all[at..all.len().min(at + length)]);
        let (before, text, after) = (&source[..place.start], &source[place.clone()], &source[place.end..]);
        let replacements = match &all[at] {
            TokenTree::Group(group) => {
                if !before.ends_with('#') && !OBSERVERS.iter().any(|name| before.ends_with(name)) {
                    collect(source, &tokens(group.stream()), places);
                }
                Vec::new()
            }
            // rustfmt sets binary operators apart, unlike references, generics and closures.
            TokenTree::Punct(_) if before.ends_with(' ') && after.starts_with(' ') => others(OPERATORS, text),
            TokenTree::Punct(_) if text == "!" && !before.ends_with(char::is_alphanumeric) => vec![String::new()],
            TokenTree::Ident(_) => others(WORDS, text),
            TokenTree::Literal(_) if !before.ends_with('.') || before.ends_with("..") => numbers(text),
            _ => Vec::new(),
        };
        places.push(edits(source, place, replacements));
        at += length;
    }
    for statement in all.split_inclusive(|token| is_mark(token, ';')) {
        let is_kept = statement.iter().any(|token| is_word(token, &DECLARATIONS) || is_word(token, &OBSERVERS));
        if !is_kept && statement.len() > 2 && is_mark(&statement[statement.len() - 1], ';') {
            places.push(edits(source, span(statement), vec![String::new()]));
        }
    }
}

fn edits(source: &str, at: Range<usize>, replacements: Vec<String>) -> Vec<Edit> {
    let edit = |new| Edit { at: at.clone(), old: source[at.clone()].into(), new, is_member: false };
    replacements.into_iter().map(edit).collect()
}

fn others(table: &[&[&str]], text: &str) -> Vec<String> {
    table.iter().filter(|row| row[0] == text).flat_map(|row| &row[1..]).map(|&other| other.into()).collect()
}

/// Off by one; a mask without its highest bit; half a width.
fn numbers(text: &str) -> Vec<String> {
    let digits = text.replace('_', "");
    let (radix, digits) = [("0x", 16), ("0b", 2), ("", 10)]
        .into_iter()
        .find_map(|(prefix, radix)| Some((radix, digits.strip_prefix(prefix)?)))
        .expect("one has no prefix");
    let (digits, suffix) = digits.split_at(digits.find(['u', 'i']).unwrap_or(digits.len()));
    let Ok(value) = u128::from_str_radix(digits, radix) else { return Vec::new() };
    let narrower = match value {
        1.. if radix != 10 => Some(value ^ 1 << value.ilog2()),
        8 | 16 | 32 | 64 | 128 => Some(value / 2),
        _ => None,
    };
    let written = |value| if radix == 10 { format!("{value}{suffix}") } else { format!("{value:#x}{suffix}") };
    [value.checked_add(1), value.checked_sub(1), narrower].into_iter().flatten().map(written).collect()
}
