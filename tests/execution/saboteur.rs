//! `saboteur BUG AGENT`: qemu-user with a planted bug. It stands between isadiff and the agent, and changes the code
//! that passes through.

use std::io::{Read, Write};
use std::process::{Command, Stdio};

use decoders::riscv::{Riscv64, op};
use decoders::{Encoding, FormId, Insn};
use emu::{Stop, Trap};
use object::Object;
use oracle::protocol::{GREETING, Layout, command, record, stop_code};

fn main() -> anyhow::Result<()> {
    let [_, bug, agent] = &std::env::args().collect::<Vec<_>>()[..] else { anyhow::bail!("usage: saboteur BUG AGENT") };
    let buffer = Layout { code: object::File::parse(&*std::fs::read(agent)?)?.entry() }.buffer();
    let mut qemu = Command::new("qemu-riscv64").arg(agent).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut to_qemu, mut from_qemu) = (qemu.stdin.take().unwrap(), qemu.stdout.take().unwrap());
    let (mut input, mut output) = (std::io::stdin().lock(), std::io::stdout().lock());
    writeln!(output, "a banner, as boards print")?;
    let mut answer = GREETING.len() as u64;
    loop {
        let mut reply = vec![0; answer as usize];
        from_qemu.read_exact(&mut reply)?;
        if bug == "mulh-crashes" && reply.get(16..).is_some_and(|reply| has_breakpoint(reply, buffer)) {
            std::process::abort();
        }
        output.write_all(&reply)?;
        output.flush()?;
        let mut header = [0; 16];
        input.read_exact(&mut header)?;
        let mut request = vec![0; word(&header, 0) as usize];
        input.read_exact(&mut request)?;
        let copies = commands(&request, command::COPY_CODE);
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

/// Where the commands of one kind start.
fn commands(script: &[u8], kind: u64) -> impl Iterator<Item = usize> {
    let all = (0..).step_by(command::WORDS).take_while(|&at| word(script, at) != command::END);
    all.filter(move |&at| word(script, at) == kind)
}

fn has_breakpoint(reply: &[u8], buffer: u64) -> bool {
    let field = |address: u64, field| word(reply, (address - buffer) as usize / 8 + field);
    let first = commands(reply, command::RUN).next().map(|at| word(reply, at + 1));
    let records = std::iter::successors(first, |&at| (field(at, record::KIND) != 0).then(|| field(at, record::NEXT)));
    records.map(|at| field(at, record::STOP)).any(|stop| stop == stop_code(Stop::Trap(Trap::Breakpoint)))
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
            ("mulh-crashes", op::Mulh) => with(op::Ebreak, &[]),
            _ => insn,
        };
        previous = Some(form.id);
        if spoiled != insn {
            code[at..at + 4].copy_from_slice(&spoiled.word().unwrap().to_le_bytes());
        }
    }
}
