//! One mismatch: the instruction, its inputs, and ours above theirs.

use console::style;
use oracle::{Report, Row};

use super::{harmless, indented, table};

pub fn report(oracle: &str, report: &Report) -> String {
    let mut text = format!("{}\n", style(format!("{oracle}: {}", harmless(&report.headline))).bold());
    for (position, (address, instruction)) in report.listing.iter().enumerate() {
        let marker = if position + 1 == report.listing.len() { '>' } else { ' ' };
        text += &format!("  {marker} {address:#x}  {}\n", harmless(instruction));
    }
    let inputs = report.inputs.iter().map(|(name, value)| vec![harmless(name), "input".into(), harmless(value)]);
    text + &indented(&table(inputs.chain(report.rows.iter().flat_map(lines)), usize::MAX))
}

fn lines(Row { name, ours, theirs, bits }: &Row) -> Vec<Vec<String>> {
    let is_hex =
        |text: &str| text.trim_start_matches("0x").chars().all(|digit| digit.is_ascii_hexdigit() || digit == '_');
    let [name, ours, theirs] = [name, ours, theirs].map(|text| harmless(text));
    let mut lines = vec![vec![name, "ours".into(), ours.clone()], vec![String::new(), "theirs".into(), theirs.clone()]];
    if ours.len() == theirs.len() && is_hex(&ours) && is_hex(&theirs) {
        let marks: String = ours.chars().zip(theirs.chars()).map(|(a, b)| if a == b { ' ' } else { '^' }).collect();
        let which = if bits.is_empty() { String::new() } else { format!("  {}", bit_ranges(bits)) };
        lines.push(vec![String::new(), String::new(), format!("{}{which}", style(marks).red())]);
    }
    lines
}

/// As `bits 63:32, 4`, or just their number where they are scattered.
pub fn bit_ranges(set: &[u32]) -> String {
    let range = |run: &[u32]| if let [high, .., low] = run { format!("{high}:{low}") } else { run[0].to_string() };
    match &set.chunk_by(|a, b| *a == b + 1).map(range).collect::<Vec<_>>()[..] {
        [one] if set.len() == 1 => format!("bit {one}"),
        ranges @ ([_] | [_, _] | [_, _, _] | [_, _, _, _]) => format!("bits {}", ranges.join(", ")),
        _ => format!("{} bits", set.len()),
    }
}
