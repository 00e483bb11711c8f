//! `isadiff step`.

mod open;

use std::io::{BufRead, IsTerminal};
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, ensure};
use bytesize::ByteSize;
use debugger::Session;
use debugger::engine::{DEFAULT_HISTORY_BYTES, Engine};
use debugger::faces::{gdb, prompt, screen};
use emu::host::Options;
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

use super::run::guest::Guest;
use crate::files::{File, shown};
use crate::flags::OracleFlags;
use crate::registry::Isa;

const ORACLE_HELP: &str =
    "What to step beside: unicorn, qemu, native, wasmi, wasmtime or cmd:COMMAND [default: that of a finding]";

#[derive(clap::Args)]
#[command(mut_arg("oracle", |flag| flag.help(ORACLE_HELP)), mut_arg("jobs", |flag| flag.hide(true)))]
pub struct Args {
    /// A case, a finding, a Linux ELF, assembly (.s, .asm), or a WebAssembly module (.wasm, .wat)
    file: PathBuf,
    /// Carry out this command, and exit after the last. `-x help` lists them
    #[arg(short = 'x', long = "execute", value_name = "COMMAND", allow_hyphen_values = true)]
    commands: Vec<String>,
    /// Serve GDB on this port of 127.0.0.1, after any -x. With 0 it picks one
    #[arg(long, value_name = "PORT")]
    gdb: Option<u16>,
    /// Show code, source, registers, memory and history on the whole screen, after any -x
    #[arg(long, conflicts_with = "gdb")]
    tui: bool,
    /// The ISA of an assembly file
    #[arg(long)]
    isa: Option<Isa>,
    /// The export of a WebAssembly module to call, with the arguments after `--` [default: _start]
    #[arg(long, alias = "invoke", value_name = "NAME")]
    call: Option<String>,
    /// The program's standard input [default: ours, unless commands come through it]
    #[arg(long, value_name = "FILE")]
    stdin: Option<PathBuf>,
    /// The most memory that checkpoints may hold
    #[arg(long, value_name = "SIZE", default_value_t = ByteSize(DEFAULT_HISTORY_BYTES))]
    history: ByteSize,
    #[command(flatten)]
    oracles: OracleFlags,
    #[command(flatten)]
    guest: Guest,
}

pub fn run(args: Args) -> Result<ExitCode> {
    ensure!(!args.tui || std::io::stdout().is_terminal(), "--tui needs a terminal");
    let is_scripted = !args.tui && (!args.commands.is_empty() || args.gdb.is_some());
    let is_terminal = !args.tui && !is_scripted && std::io::stdin().is_terminal();
    if !is_terminal {
        console::set_colors_enabled(false);
    }
    let (file, mut options) = (File::read(&args.file)?, args.guest.options(&args.file)?);
    if args.stdin.is_some() || !is_scripted && !is_terminal {
        let open = |path: &PathBuf| std::fs::File::open(path).with_context(|| format!("cannot read {}", shown(path)));
        options.streams.input = args.stdin.as_ref().map(open).transpose()?;
        options.streams.terminals[0] = false;
    }
    let guest_output = screen::Console::default();
    if args.tui {
        options.streams.outputs = [Box::new(guest_output.clone()), Box::new(guest_output.clone())];
    }
    let interrupted = handle_signals(&options, args.gdb.is_none(), args.tui)?;

    let (target, headline) = open::open(&args, file, options)?;
    ensure!(args.gdb.is_none() || target.description().is_some(), "GDB cannot debug WebAssembly");
    let mut engine = Engine::new(target);
    engine.timeline.history_limit = args.history.0;
    engine.timeline.interrupted = Box::new(move || interrupted.swap(false, Ordering::Relaxed));
    let mut session = Session::new(engine, crate::display::report);
    match headline {
        Some(headline) => session.open_finding(&headline)?,
        None if is_terminal => session.show_position(),
        None => {}
    }

    prompt::script(&mut session, args.commands.iter().cloned().map(Ok))?;
    if let Some(port) = args.gdb {
        let listener =
            TcpListener::bind((Ipv4Addr::LOCALHOST, port)).with_context(|| format!("cannot listen on port {port}"))?;
        eprintln!("waiting for GDB: target remote {}", listener.local_addr()?);
        let (stream, _) = listener.accept()?;
        drop(listener);
        gdb::serve(session, stream)?;
    } else if args.tui {
        screen::show(session, guest_output)?;
    } else if is_terminal {
        prompt::interact(session)?;
    } else if !is_scripted {
        let lines = std::io::stdin().lock().split(b'\n');
        prompt::converse(&mut session, lines.map(|line| Ok(String::from_utf8_lossy(&line?).into())))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Ctrl-C sets the flag that is returned, if `takes_interrupts`. Any other way out removes the guest's temporary folder.
fn handle_signals(options: &Options, takes_interrupts: bool, has_screen: bool) -> Result<Arc<AtomicBool>> {
    let (mut signals, remove_scratch) = (Signals::new([SIGINT, SIGTERM, SIGHUP])?, options.scratch.remover());
    let interrupted = Arc::new(AtomicBool::new(false));
    let flag = interrupted.clone();
    std::thread::spawn(move || {
        for signal in &mut signals {
            if signal == SIGINT && takes_interrupts {
                flag.store(true, Ordering::Relaxed);
            } else {
                remove_scratch();
                if has_screen {
                    screen::restore();
                }
                std::process::exit(128 + signal);
            }
        }
    });
    Ok(interrupted)
}
