//! `isadiff run` on a case for a register machine.

use std::io::{BufWriter, Write};
use std::process::ExitCode;

use anyhow::Result;
use corpus::case::Patience;
use corpus::{Case, Setup};
use emu::linux::Abi;
use emu::{Chaos, Machine, Stop};

use super::runner::Runner;
use super::{Args, conclude};

pub fn run_case<I: Abi>(args: &Args, case: &Case) -> Result<ExitCode> {
    let (mut runner, mut machine) = (Runner::new::<I>(args, Patience::DEFAULT)?, corpus::machine::<I>()?);
    case.setup.load(case.setup.span(), &mut machine);
    let mut chaos = args.guest.chaos.then(|| Chaos::new(args.guest.seed));
    let stop = runner.patience.run(&mut machine, |machine, limit| match &mut chaos {
        Some(chaos) if limit > 0 => chaos.step(machine, |machine, limit| runner.resume(machine, limit)).0,
        _ => runner.resume(machine, limit),
    });
    runner.finish(machine.executed);
    if let Stop::Trap(trap) = stop {
        writeln!(std::io::stdout(), "trap {} at {:#x}", trap.name(), machine.pc)?;
    }
    print_changes(&case.setup, &machine)?;
    conclude(&case.failures(&machine, stop))
}

pub fn print_changes<I: Abi>(setup: &Setup, machine: &Machine<I>) -> Result<()> {
    let (mut out, end) = (BufWriter::new(std::io::stdout()), setup.advanced(machine));
    for register in I::own_registers() {
        let [before, after] = [setup, &end].map(|state| register.get(&state.registers.0));
        if before != after {
            let shown = I::shortened(register, before | after);
            writeln!(out, "{} = {:#x}", shown.name, shown.get(&end.registers.0))?;
        }
    }
    for (address, bytes) in end.memory.iter().filter(|&(address, bytes)| setup.memory.get(address) != Some(bytes)) {
        writeln!(out, "{address:#x} = {}", hex::encode(bytes))?;
    }
    Ok(out.flush()?)
}
