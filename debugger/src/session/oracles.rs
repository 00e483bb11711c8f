//! The commands that turn a run into cases: for an oracle, and for a file.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use decoders::text::{printable, quoted};

use super::Session;
use crate::engine::{Divergence, Point, Stop, Tally, Trigger};
use crate::target::End;
use crate::witness::Opinion;

/// How many instructions `save` takes if it is not told.
const SAVED: u64 = 20;
/// A finding is far shorter.
const MAX_FINDING: u64 = 1 << 20;

impl Session {
    pub(super) fn diverge(&mut self, option: &str) -> Result<()> {
        ensure!(["", "new"].contains(&option), "expected `new` or nothing, found {}", quoted(option));
        ensure!(
            !self.target().oracles().is_empty(),
            "there is no oracle; start with --oracle, such as --oracle unicorn"
        );
        let mut tally = Tally::default();
        let divergence = self.engine.diverge(option == "new", &mut tally)?;
        let Tally { compared, skipped, why, .. } = tally;
        if skipped > 0 {
            self.say(format_args!("Instructions that were not compared: {skipped}. The last: {why}."));
        }
        match divergence {
            Divergence::Found(opinions) => {
                self.show_opinions(&opinions);
                self.arrive(Stop::Arrived)
            }
            Divergence::Stopped(stop) => {
                ensure!(compared > 0 || skipped == 0, "nothing was compared: {why}");
                self.say(format_args!("No difference in {compared} instructions."));
                self.arrive(stop)
            }
        }
    }

    /// Goes to the guilty instruction of a finding: where an oracle differs, or else to the last that `headline` names.
    pub fn open_finding(&mut self, headline: &str) -> Result<()> {
        if !self.target().oracles().is_empty()
            && let Divergence::Found(opinions) = self.engine.diverge(false, &mut Tally::default())?
        {
            self.show_opinions(&opinions);
            return self.arrive(Stop::Arrived);
        }
        self.say(format_args!("The finding says: {}", printable(headline)));
        self.engine.goto(0);
        let named = headline.split([' ', ',']).find(|word| self.target().has_mnemonic(word));
        if let Some(point) = named.map(|mnemonic| Point::new(Trigger::Mnemonic(mnemonic.into()))) {
            let mut last = 0;
            while let Stop::Arrived = self.engine.forward(MAX_FINDING, Some(point.clone()))
                && self.engine.position() < MAX_FINDING
            {
                last = self.engine.position();
            }
            self.engine.goto(last);
        }
        self.arrive(Stop::Arrived)
    }

    pub(super) fn show_opinions(&mut self, opinions: &[Opinion]) {
        for (name, opinion) in self.target().oracles().iter().zip(opinions) {
            match opinion {
                Opinion::Agrees => self.say(format_args!("     {name} agrees")),
                Opinion::Permitted => self.say(format_args!("     {name} differs as the ISA permits")),
                Opinion::Silent(why) => self.say(format_args!("     {name} was not asked: {why}")),
                Opinion::Differs(report, known) => {
                    self.output += &(self.report)(name, report);
                    known
                        .iter()
                        .for_each(|fault| self.say(format_args!("    It is the known fault {}", printable(fault))));
                }
            }
        }
    }

    pub(super) fn save(&mut self, line: &str) -> Result<()> {
        let counted = line.rsplit_once(' ').and_then(|(path, count)| Some((path.trim(), count.parse().ok()?)));
        let (path, wanted) = counted.unwrap_or((line, SAVED));
        let path = path.trim_matches(['"', '\'']);
        ensure!(!path.is_empty() && wanted > 0, "say which file to write, and perhaps how many instructions");
        ensure!(self.chosen.is_none(), "only the thread that runs has next instructions");
        ensure!(
            !matches!(self.engine.timeline.end(), Some(End::Exited(_) | End::Finished(_))),
            "the program has ended"
        );
        let (text, length) = self.engine.save(wanted)?;
        // It may be the very file that is being debugged.
        let written = std::fs::File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes()));
        written.with_context(|| format!("cannot write {}", quoted(path)))?;
        self.say(format_args!("Saved {length} instructions in {}.", printable(path)));
        Ok(())
    }
}
