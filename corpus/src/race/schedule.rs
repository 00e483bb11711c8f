//! The order in which threads take turns, and its text: `0:3,1,0f`.

use std::fmt;
use std::str::FromStr;

use decoders::text::quoted;

const MAX_TURNS: usize = 1 << 24;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Turn {
    pub thread: u8,
    /// Whether it ends in a store-conditional that fails although its reservation holds.
    pub fails: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Schedule(pub(super) Vec<Turn>);

impl fmt::Display for Schedule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let word = |run: &[Turn]| {
            let count = if run.len() > 1 { format!(":{}", run.len()) } else { String::new() };
            format!("{}{}{count}", run[0].thread, if run[0].fails { "f" } else { "" })
        };
        f.write_str(&self.0.chunk_by(Turn::eq).map(word).collect::<Vec<_>>().join(","))
    }
}

impl FromStr for Schedule {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut turns = Vec::new();
        for word in text.split(|it: char| it == ',' || it.is_whitespace()).filter(|word| !word.is_empty()) {
            let (turn, count) = word.split_once(':').unwrap_or((word, "1"));
            let (thread, fails) = turn.strip_suffix(['f', 'F']).map_or((turn, false), |thread| (thread, true));
            let (Ok(thread), Ok(count @ 1..)) = (thread.parse(), count.parse::<usize>()) else {
                return Err(format!("{} is no turn; a schedule looks like 0:3,1,0f", quoted(word)));
            };
            if count > MAX_TURNS - turns.len() {
                return Err(format!("a schedule may have {MAX_TURNS} turns at most"));
            }
            turns.extend(std::iter::repeat_n(Turn { thread, fails }, count));
        }
        Ok(Self(turns))
    }
}
