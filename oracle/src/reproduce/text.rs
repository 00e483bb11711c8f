//! A shell script that shows what an assembler or a disassembler makes of a case's instructions.

use std::fmt::Write;

use anyhow::Result;
use corpus::Setup;
use decoders::Style;

use super::Reproducer;
use crate::OracleName;
use crate::text::Dialect;

pub fn read<I: Dialect>(setup: &Setup, oracle: &OracleName) -> Result<Reproducer> {
    let mut script = String::from("#!/bin/sh\n");
    let syntaxes = [&[][..]].into_iter().chain(I::SECOND_SYNTAX.map(|(arguments, _)| arguments)).enumerate();
    for ((_, bytes, insn), (syntax, further)) in
        I::instructions(&setup.code).flat_map(|each| syntaxes.clone().map(move |syntax| (each, syntax)))
    {
        let (hex, mut text) = (hex::encode(bytes), String::new());
        insn.iter().for_each(|insn| I::print(insn, Style { syntax, ..Style::default() }, &mut text));
        let expected = format!("expected: {hex} is {}", if insn.is_ok() { &text } else { "no instruction" });
        let [expected, text] = [&expected, &text].map(|words| shlex::try_quote(words));
        match oracle {
            OracleName::Command(_) if syntax > 0 => continue,
            _ => writeln!(script, "\necho {}", expected?)?,
        }
        match oracle {
            OracleName::LlvmMc => {
                let tool = format!(
                    "\"${{LLVM_MC:-llvm-mc}}\" --show-encoding {}",
                    [I::LLVM_ARGUMENTS, further].concat().join(" ")
                );
                let listed = Vec::from_iter(bytes.iter().map(|byte| format!("{byte:#04x}"))).join(" ");
                writeln!(script, "echo {listed} | {tool} --disassemble")?;
                if insn.is_ok() {
                    writeln!(script, "echo {} | {tool} --assemble", text?)?;
                }
            }
            // It assembles or disassembles, and will refuse the other line.
            OracleName::Command(command) => writeln!(script, "printf '%s\\n' {hex} {} | (\n{command}\n)", text?)?,
            _ => writeln!(script, "cstool {} {hex}", I::CSTOOL.get(syntax).unwrap_or(&I::NAME))?,
        }
    }
    let needs = if *oracle == OracleName::Capstone { "Capstone's `cstool`" } else { "only the tool itself" };
    Ok(Reproducer { extension: "sh", text: script, command: "sh".into(), needs })
}
