//! Capstone, in a child process that is this program again.

use std::io::{BufRead, BufReader, BufWriter, Write};

use super::Dialect;

/// Answers each line of hex on standard input with the length and the text of its first instruction, or with nothing.
pub fn serve_capstone<I: Dialect>() -> anyhow::Result<()> {
    let capstone = I::capstone()?;
    let mut input = BufReader::with_capacity(1 << 16, std::io::stdin().lock());
    let mut output = BufWriter::with_capacity(1 << 16, std::io::stdout().lock());
    let (mut line, mut bytes) = (Vec::new(), Vec::new());
    while input.read_until(b'\n', &mut line)? > 0 {
        bytes.resize(line.trim_ascii().len() / 2, 0);
        hex::decode_to_slice(line.trim_ascii(), &mut bytes)?;
        if let Some(insn) = capstone.disasm_iter(&bytes, 0)?.next() {
            write!(output, "{} {} {}", insn.len(), insn.mnemonic().unwrap_or(""), insn.op_str().unwrap_or(""))?;
        }
        output.write_all(b"\n")?;
        if !input.buffer().contains(&b'\n') {
            output.flush()?;
        }
        line.clear();
    }
    Ok(output.flush()?)
}
