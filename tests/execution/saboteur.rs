//! `saboteur BUG AGENT`: qemu-user with a planted bug. It stands between isadiff and the agent, and changes the code
//! that passes through.

use std::io::{Read, Write};
use std::process::{Command, Stdio};

use decoders::riscv::{Riscv64, op};
use decoders::{Encoding, FormId, Insn};
use object::Object;
use oracle::protocol::{GREETING, Layout, command};

fn main() -> anyhow::Result<()> {
    let [_, bug, agent] = &std::env::args().collect::<Vec<_>>()[..] else { anyhow::bail!("usage: saboteur BUG AGENT") };
    let buffer = Layout { code: object::File::parse(&*std::fs::read(agent)?)?.entry() }.buffer();
    let mut qemu = Command::new("qemu-riscv64").arg(agent).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut to_qemu, mut from_qemu) = (qemu.stdin.take().unwrap(), qemu.stdout.take().unwrap());
    let (mut input, mut output) = (std::io::stdin().lock(), std::io::stdout().lock());
    writeln!(output, "a banner, as boards print")?;
    let mut answer = GREETING.len() as u64;
    loop {
        std::io::copy(&mut (&mut from_qemu).take(answer), &mut output)?;
        output.flush()?;
        let mut header = [0; 16];
        input.read_exact(&mut header)?;
        let mut request = vec![0; word(&header, 0) as usize];
        input.read_exact(&mut request)?;
        let commands = (0..).step_by(command::WORDS).take_while(|&at| word(&request, at) != command::END);
        let copies = commands.filter(|&at| word(&request, at) == command::COPY_CODE);
        for (start, size) in
            copies.map(|at| (word(&request, at + 2) - buffer, word(&request, at + 3))).collect::<Vec<_>>()
        {
            spoil(bug, &mut request[start as usize..][..size as usize]);
        }
        to_qemu.write_all(&[&header[..], &request].concat())?;
        answer = 16 + word(&header, 1);
    }
}

fn word(bytes: &[u8], index: usize) -> u64 {
    u64::from_le_bytes(bytes.as_chunks().0[index])
}

fn spoil(bug: &str, code: &mut [u8]) {
    let original = code.to_vec();
    let mut previous = None;
    for (at, _, insn) in Riscv64::instructions(&original) {
        let Ok(insn @ Insn { form, values: [first, second, third, ..], .. }) = insn else { continue };
        let with = |form: FormId, values: &[i64]| Insn::new(&Riscv64::forms()[form.index()], values);
        let spoiled = match (bug, form.id) {
            ("mulhsu-is-unsigned", op::Mulhsu) => with(op::Mulhu, &insn.values),
            ("bge-is-strict", op::Bge) => with(op::Blt, &[second, first, third]),
            ("sh-stores-a-word", op::Sh) => with(op::Sw, &insn.values),
            ("sb-strays", op::Sb) if second < 1900 => with(op::Sb, &[first, second + 128, third]),
            ("feq-is-fle", op::FeqD) => with(op::FleD, &insn.values),
            ("ties-go-away", op::FaddD) if insn.values[3] == 0 => with(op::FaddD, &[first, second, third, 4]),
            ("sc-always-fails", op::ScW) => with(op::Addi, &[second, 0, 1]),
            ("xor-after-slli", op::Xor) if previous == Some(op::Slli) => with(op::Or, &insn.values),
            ("remw-is-missing", op::Remw) => with(op::Csrrs, &[0, 0x300, 0]),
            ("mulh-hangs", op::Mulh) => with(op::Jal, &[0, 0]),
            ("mulh-crashes", op::Mulh) => std::process::abort(),
            _ => insn,
        };
        previous = Some(form.id);
        if spoiled != insn {
            code[at..at + 4].copy_from_slice(&spoiled.word().unwrap().to_le_bytes());
        }
    }
}
