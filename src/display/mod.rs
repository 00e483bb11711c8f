//! Results as text for a terminal.

mod progress;
mod replayed;
mod report;
mod summary;

use console::{Alignment, measure_text_width, pad_str};

pub use progress::Progress;
pub use replayed::replayed;
pub use report::{bit_ranges, report};
pub use summary::{replay_command, review, summary};

/// Lines of aligned columns. From `first_number` on they are aligned to the right.
pub fn table(rows: impl IntoIterator<Item = Vec<String>>, first_number: usize) -> String {
    let rows: Vec<_> = rows.into_iter().collect();
    let width = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell| measure_text_width(cell)).max().unwrap_or(0)
    };
    let widths: Vec<_> = (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(width).collect();
    let line = |row: &Vec<String>| {
        let side = |column| if column < first_number { Alignment::Left } else { Alignment::Right };
        let cells: Vec<_> =
            row.iter().enumerate().map(|(column, cell)| pad_str(cell, widths[column], side(column), None)).collect();
        cells.join("  ").trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("    {line}\n")).collect()
}

/// Text that has been made printable before, but has been in a file since.
pub fn harmless(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}

/// As one word of a shell command.
pub fn shell_word(text: &str) -> String {
    let text = decoders::text::printable(text);
    shlex::try_quote(&text).map_or_else(|_| text.to_string(), String::from)
}
