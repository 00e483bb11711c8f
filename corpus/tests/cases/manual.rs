//! `docs/cases.md` keeps up with the code.

use emu::{Behaviours, Trap};

use crate::{failures, read};

const PAGE: &str = include_str!("../../../docs/cases.md");

#[test]
fn its_table_defines_exactly_the_behaviours() {
    let section = PAGE.split_once("## Behaviours").unwrap().1;
    let first_cells = section.lines().filter_map(|line| line.split('|').nth(1));
    let mut listed: Vec<_> = first_cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
    let mut names: Vec<_> = Behaviours::all().names().collect();
    listed.sort_unstable();
    names.sort_unstable();
    assert_eq!(listed, names);
}

#[test]
fn it_names_each_trap() {
    Trap::ALL.iter().for_each(|trap| assert!(PAGE.contains(&format!("`{}`", trap.name())), "{trap:?}"));
}

#[test]
fn its_examples_pass() {
    let examples: Vec<_> = PAGE.split("```toml\n").skip(1).map(|rest| rest.split_once("```").unwrap().0).collect();
    assert!(!examples.is_empty());
    examples.iter().for_each(|example| assert_eq!(failures(&read(example)), [""; 0], "{example}"));
}
