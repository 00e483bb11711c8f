//! What `asm` and `disasm` share: their input, their flags and the batch mode.

use std::ffi::OsString;
use std::io::{BufRead, BufReader, BufWriter, ErrorKind, IsTerminal, Read, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, ensure};
use decoders::text::quoted;
use decoders::{AsmError, Syntax};

use crate::files::File;

#[derive(clap::Args)]
pub struct Common {
    /// The dialect of the text: gnu, or for x86 intel (the default) or att
    #[arg(long)]
    pub syntax: Option<String>,
    /// The address of the first byte
    #[arg(long, value_name = "ADDRESS", default_value = "0", value_parser = address)]
    pub base: u64,
    /// Answer each line of standard input, an instruction at address 0, with one line
    #[arg(long, conflicts_with_all = ["input", "base", "json"])]
    pub lines: bool,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

impl Common {
    pub fn syntax<I: Syntax>(&self) -> anyhow::Result<usize> {
        let Some(name) = &self.syntax else { return Ok(0) };
        I::syntax_named(name)
            .with_context(|| format!("{} has no syntax {}; it has {}", I::NAME, quoted(name), I::SYNTAXES.join(", ")))
    }
}

fn address(text: &str) -> Result<u64, std::num::ParseIntError> {
    let text = text.to_ascii_lowercase().replace('_', "");
    text.strip_prefix("0x").map_or_else(|| text.parse(), |digits| u64::from_str_radix(digits, 16))
}

/// Standard input, the one file that `arguments` name, or else the arguments themselves as lines.
pub fn input(arguments: &[OsString]) -> anyhow::Result<File> {
    match arguments {
        [] => read("-".as_ref()),
        [path] if path == "-" || Path::new(path).is_file() || looks_like_path(path) => read(path.as_ref()),
        _ => Ok(File { name: "<arguments>".into(), bytes: arguments.join("\n".as_ref()).into_encoded_bytes() }),
    }
}

/// A file, or standard input for `-`.
pub fn read(path: &Path) -> anyhow::Result<File> {
    if path != "-" {
        return File::read(path);
    }
    if std::io::stdin().is_terminal() {
        eprintln!("Reading standard input; end it with Ctrl-D.");
    }
    let mut bytes = Vec::new();
    let size = std::io::stdin().take(MAX_INPUT + 1).read_to_end(&mut bytes).context("cannot read standard input")?;
    ensure!(size as u64 <= MAX_INPUT, "standard input is over the limit of {} GiB", MAX_INPUT >> 30);
    ensure!(size > 0, "standard input is empty");
    Ok(File { name: "<stdin>".into(), bytes })
}

/// In bytes.
const MAX_INPUT: u64 = 1 << 30;

/// What `parse` makes of the text of `file`. An error gets the file's name.
pub fn parse<T>(file: &File, parse: impl FnOnce(&str) -> Result<T, AsmError>) -> anyhow::Result<T> {
    parse(&String::from_utf8_lossy(&file.bytes)).map_err(|error| file.locate_text(error))
}

/// So that a mistyped file name is not called an unknown instruction.
fn looks_like_path(argument: &OsString) -> bool {
    let text = argument.to_string_lossy().to_ascii_lowercase();
    let has_extension = [".s", ".asm", ".txt", ".hex", ".bin", ".elf", ".o", ".so", ".toml", ".wat", ".wasm"]
        .iter()
        .any(|end| text.ends_with(end));
    !text.contains(char::is_whitespace) && (text.contains('/') || has_extension)
}

/// Writes one line for each line of standard input: what `answer` appends, or its error.
pub fn answer_lines(mut answer: impl FnMut(&str, &mut String) -> Result<(), String>) -> anyhow::Result<()> {
    let mut input = BufReader::with_capacity(1 << 16, std::io::stdin().lock());
    let mut output = BufWriter::with_capacity(1 << 16, std::io::stdout().lock());
    let (mut line, mut reply) = (Vec::new(), String::new());
    while input.by_ref().take(MAX_LINE).read_until(b'\n', &mut line)? > 0 {
        let answered = if line.len() as u64 == MAX_LINE && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            Err(format!("the line is over the limit of {} MiB", MAX_LINE >> 20))
        } else {
            answer(&String::from_utf8_lossy(&line), &mut reply)
        };
        match answered {
            Ok(()) => reply.push('\n'),
            Err(why) => reply = format!("error: {why}\n"),
        }
        output.write_all(reply.as_bytes())?;
        // The caller may wait for this answer before it sends the next line.
        if !input.buffer().contains(&b'\n') {
            output.flush()?;
        }
        line.clear();
        reply.clear();
    }
    Ok(output.flush()?)
}

/// In bytes.
const MAX_LINE: u64 = 1 << 20;

/// A reader that has seen enough, as `head` has, is no error.
pub fn finish(result: anyhow::Result<()>) -> anyhow::Result<ExitCode> {
    match result {
        Err(error) if error.downcast_ref::<std::io::Error>().is_none_or(|io| io.kind() != ErrorKind::BrokenPipe) => {
            Err(error)
        }
        _ => Ok(ExitCode::SUCCESS),
    }
}
