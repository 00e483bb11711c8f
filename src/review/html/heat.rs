//! How often each oracle has checked each instruction. An extension is a row, which unfolds into its mnemonics.

use std::collections::{BTreeMap, BTreeSet};

use corpus::generate::Signs;
use oracle::campaign::{Run, Summary};

use crate::review::escaped;
use crate::review::plot::short;

/// The shades are powers of ten.
const SHADES: u32 = 6;

/// An oracle on some forms.
#[derive(Clone, Copy, Default)]
struct Cell {
    supported: u64,
    checked: u64,
    uses: u64,
    signs: Signs,
    is_guilty: bool,
}

impl Cell {
    fn of(run: &Run, forms: &[usize], is_guilty: bool) -> Self {
        let mut cell = Self {
            is_guilty,
            supported: forms.iter().filter(|&&form| run.is_supported(form)).count() as u64,
            ..Self::default()
        };
        for (uses, signs) in forms.iter().filter_map(|&form| run.tally.form(form)) {
            (cell.checked, cell.uses, cell.signs) = (cell.checked + 1, cell.uses + uses, cell.signs | signs);
        }
        cell
    }

    fn class(self) -> String {
        let shade = match self.uses.checked_div(self.checked) {
            _ if self.is_guilty => "guilty".into(),
            Some(each) => format!("h{}", (each.max(1).ilog10() + 1).min(SHADES)),
            None => "absent".into(),
        };
        shade + if self.checked < self.supported { " missed" } else { "" }
    }
}

pub fn map(summary: &Summary) -> String {
    let shades =
        (1..=SHADES).map(|shade| format!(r#"<i class="h{shade}"></i>{} "#, short(10_f64.powi(shade as i32 - 1))));
    let mut html = format!(
        r#"<p class="legend faint">Times that each form stood in a program: {}· <i class="guilty"></i>has a finding ·
<i class="missed"></i>not all were reached · <i class="absent"></i>not checked. A row counts forms, and unfolds.</p>"#,
        shades.collect::<String>()
    );
    for (isa, forms, runs) in summary.isas() {
        let mut extensions = BTreeMap::<_, BTreeMap<_, Vec<_>>>::new();
        for (position, form) in forms.iter().enumerate().filter(|&(at, _)| runs.iter().any(|(_, run)| run.is_asked(at)))
        {
            extensions.entry(&form.extension).or_default().entry(form.mnemonic.as_str()).or_default().push(position);
        }
        let columns = runs.iter().map(|(command, run)| {
            let own =
                summary.findings().filter(|it| it.known.is_none() && (&it.isa, &it.oracle) == (&run.isa, &run.oracle));
            let name = if command == "fuzz" { run.oracle.clone() } else { format!("{} {command}", run.oracle) };
            (escaped(&name), run, BTreeSet::from_iter(own.flat_map(|finding| finding.mnemonics())))
        });
        let columns: Vec<_> = columns.collect();
        let names: String = columns.iter().map(|(name, ..)| format!(r#"<span title="{name}">{name}</span>"#)).collect();
        html += &format!(r#"<h3 class="heat"><span>{}</span>{names}</h3>"#, escaped(isa));

        for (extension, mnemonics) in extensions {
            let all: Vec<_> = mnemonics.values().flatten().copied().collect();
            html += &format!(r#"<details><summary class="heat"><span>{}</span>"#, escaped(extension));
            for (_, run, guilty) in &columns {
                let cell = Cell::of(run, &all, mnemonics.keys().any(|mnemonic| guilty.contains(mnemonic)));
                html += &format!(r#"<i class="{}">{} of {}</i>"#, cell.class(), cell.checked, all.len());
            }
            html += r#"</summary><div class="chips">"#;
            for (mnemonic, forms) in mnemonics {
                let cells = Vec::from_iter(
                    columns.iter().map(|(_, run, guilty)| Cell::of(run, &forms, guilty.contains(mnemonic))),
                );
                let counts = columns.iter().zip(&cells).map(|((name, ..), cell)| format!("{name}: {}\n", cell.uses));
                let signs = Vec::from_iter(cells.iter().map(|cell| cell.signs).collect::<Signs>().names()).join(" ");
                let squares = cells.iter().map(|cell| format!(r#"<i class="{}"></i>"#, cell.class()));
                let [counts, squares] = [counts.collect::<String>(), squares.collect()];
                html += &format!(r#"<span title="{counts}{signs}">{squares} {}</span>"#, escaped(mnemonic));
            }
            html += "</div></details>\n";
        }
    }
    html
}
