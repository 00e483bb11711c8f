//! Capstone, in a child process that is this program again.

use std::io::{BufRead, BufReader, BufWriter, Write};

use super::Dialect;

/// Starts a line whose answer is wanted in the second syntax.
pub(super) const SECOND_SYNTAX: u8 = b'%';

/// Answers each line of hex on standard input with the length and the text of its first instruction, or with nothing.
pub fn serve_capstone<I: Dialect>() -> anyhow::Result<()> {
    let (first, mut second) = (I::capstone()?, I::capstone()?);
    I::SECOND_SYNTAX.map(|(_, syntax)| second.set_syntax(syntax)).transpose()?;
    let mut input = BufReader::with_capacity(1 << 16, std::io::stdin().lock());
    let mut output = BufWriter::with_capacity(1 << 16, std::io::stdout().lock());
    let (mut line, mut bytes) = (Vec::new(), Vec::new());
    while input.read_until(b'\n', &mut line)? > 0 {
        let (capstone, digits) = match line.trim_ascii() {
            [SECOND_SYNTAX, digits @ ..] => (&second, digits),
            digits => (&first, digits),
        };
        bytes.resize(digits.len() / 2, 0);
        hex::decode_to_slice(digits, &mut bytes)?;
        answer::<I>(capstone, &bytes, &mut output)?;
        if !input.buffer().contains(&b'\n') {
            output.flush()?;
        }
        line.clear();
    }
    Ok(output.flush()?)
}

fn answer<I: Dialect>(capstone: &capstone::Capstone, bytes: &[u8], output: &mut impl Write) -> anyhow::Result<()> {
    if let Some(insn) = capstone.disasm_iter(bytes, 0)?.next() {
        let text = [insn.mnemonic().unwrap_or(""), " ", insn.op_str().unwrap_or("")].concat();
        write!(output, "{} {}", insn.len(), I::translate_capstone(insn.bytes(), text))?;
    }
    Ok(output.write_all(b"\n")?)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use decoders::riscv::Riscv64;
    use decoders::{Encoding, Random};
    use rand::SeedableRng;

    use crate::text::compare::judge;
    use crate::text::protocol::{Protocol, Question};
    use crate::text::{Dialect, Verdict};

    /// Where the manual is on our side.
    fn is_fault_of_capstone(ours: &str, theirs: &str) -> bool {
        let (mnemonic, operands) = ours.split_once(' ').unwrap_or((ours, ""));
        let is_hint = mnemonic == "c.nop" || mnemonic.starts_with("c.") && operands.starts_with("zero");
        let has_exact_mode =
            ["fcvt.d.s", "fcvt.d.w", "fcvt.d.wu"].contains(&mnemonic) && operands.split(',').count() == 3;
        (is_hint || has_exact_mode) && theirs == "invalid"
            || is_hint && theirs == "c.nop"
            || ours == "invalid" && theirs.starts_with("c.lui") && theirs.ends_with(", 0")
            || theirs.contains("pmpaddr13")
            || theirs.contains("pmpaddr14")
    }

    #[test]
    fn capstone_reads_rv64gc_as_we_do() {
        const KNOWN: [&str; 8] = ["I", "M", "A", "F", "D", "C", "Zicsr", "Zifencei"];
        let (capstone, mut random) = (Riscv64::capstone().unwrap(), Random::seed_from_u64(1));
        let mut unchecked: BTreeSet<_> = Riscv64::forms()
            .iter()
            .filter(|form| KNOWN.contains(&form.extensions[0]))
            .map(|form| form.mnemonic)
            .collect();
        for index in 0..300_000 {
            let mut bytes = Vec::new();
            Riscv64::space(index, &mut random, &mut bytes);
            let question = Question::new::<Riscv64>(&bytes);
            if question.decoded.is_ok_and(|insn| !KNOWN.contains(&insn.form.extensions[0])) {
                continue;
            }
            let mut reply = Vec::new();
            super::answer::<Riscv64>(&capstone, &bytes, &mut reply).unwrap();
            let answer = Protocol::Capstone.read::<Riscv64>(str::from_utf8(&reply).unwrap()).remove(0);
            match judge::<Riscv64>(&question, &answer, false, 0) {
                Verdict::Differs { ours, theirs, .. } => {
                    assert!(is_fault_of_capstone(&ours, &theirs), "{ours}, {theirs}")
                }
                Verdict::Agree => question.decoded.iter().for_each(|insn| _ = unchecked.remove(insn.form.mnemonic)),
                Verdict::Permitted | Verdict::Unsupported => {}
            }
        }
        assert_eq!(unchecked, BTreeSet::new());
    }
}
