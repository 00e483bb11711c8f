//! A mismatch as it is shown to a person. All text in it is safe to print.

#[derive(Clone, Debug, Default)]
pub struct Report {
    /// What is wrong, to follow the oracle's name.
    pub headline: String,
    /// The instructions that lead up to the guilty one, which is last.
    pub listing: Vec<(u64, String)>,
    /// What the guilty instruction read.
    pub inputs: Vec<(String, String)>,
    pub rows: Vec<Row>,
}

/// Something that differs. Numbers are in hex, and as wide on both sides.
#[derive(Clone, Debug)]
pub struct Row {
    pub name: String,
    pub ours: String,
    pub theirs: String,
    /// For a register, the bits that differ.
    pub bits: Option<u64>,
}

impl Row {
    pub(crate) fn text(name: impl Into<String>, ours: impl ToString, theirs: impl ToString) -> Self {
        Self { name: name.into(), ours: ours.to_string(), theirs: theirs.to_string(), bits: None }
    }

    pub(crate) fn number(name: &str, ours: u64, theirs: u64, mask: u64) -> Self {
        let width = 2 + (mask | ours | theirs).max(1).ilog2() as usize / 4 + 1;
        Self {
            bits: Some(ours ^ theirs),
            ..Self::text(name, format!("{ours:#0width$x}"), format!("{theirs:#0width$x}"))
        }
    }
}
