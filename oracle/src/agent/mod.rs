//! The agent: a static Linux program, built by our own assembler, that runs batches of executions for us.

mod aarch64;
mod loongarch;
mod ppc;
pub mod protocol;
mod riscv;
mod x86;

use anyhow::{Context, Result};
use corpus::generate::{RegisterSet, Steering};
use decoders::Options;
use emu::Trap;
use emu::linux::{Abi, Kind};
use object::write::elf::{Encoder, FileHeader, FileHeaderLayout, ProgramHeader};
use object::{Endianness, elf};

use protocol::Layout;

/// What it takes to run an ISA's code on something else.
pub trait Harness: Steering + Abi {
    /// An illegal instruction, which marks the end of a case.
    const HALT: &'static [u8];
    /// At most two parts of the state that an oracle may lack although it has floats.
    const OPTIONS: &'static [Optional] = &[];
    /// `e_flags` of the agent.
    const ELF_FLAGS: u32 = 0;
    /// The values of qemu's `-cpu` to try, the fullest first.
    const QEMU_CPUS: &'static [&'static str];

    /// The agent, with the labels of [`Agent`]. It may use [`protocol::constants`] and the names of system calls.
    fn source() -> String;

    /// Appends a jump that changes no register.
    fn jump(distance: i64, code: &mut Vec<u8>);

    /// The one trap that stands for all those that signals cannot tell from `trap`.
    #[inline]
    fn as_signalled(trap: Trap) -> Trap {
        trap
    }

    /// Whether the signal of `trap` has the address of the next instruction.
    #[inline]
    fn is_signalled_after(_trap: Trap) -> bool {
        false
    }

    /// Whether the host's processor, which is of this ISA, says that it lacks `extension`.
    fn host_lacks(_extension: &str) -> bool {
        false
    }
}

pub struct Optional {
    /// Those that need it.
    pub extensions: &'static [&'static str],
    /// Those of its words that other instructions may read too.
    pub words: RegisterSet,
}

fn lines(numbers: impl Iterator<Item = u8>, line: impl Fn(u8) -> String) -> String {
    numbers.map(line).collect::<Vec<_>>().join("\n")
}

pub struct Agent {
    pub layout: Layout,
    pub code: Vec<u8>,
    kind: Kind,
    flags: u32,
    /// For each pair of spare registers, where a program jumps when it is done.
    pub returns: [u64; 3],
    /// Where it goes on after a trap, once the record has the registers.
    pub trapped: u64,
    /// Where it starts on the record that [`protocol::CURRENT_RECORD`] points to, and where it is after the last one.
    pub resume: u64,
    pub ran: u64,
    /// Where it halts to have a case entered.
    pub enter_exact: u64,
}

impl Agent {
    pub fn assemble<I: Harness>(layout: Layout) -> Result<Self> {
        let calls = [
            ("READ", "read"),
            ("WRITE", "write"),
            ("MMAP", "mmap"),
            ("EXIT_GROUP", "exit_group"),
            ("SIGALTSTACK", "sigaltstack"),
            ("SIGACTION", "rt_sigaction"),
            ("SIGRETURN", "rt_sigreturn"),
        ];
        let constants =
            protocol::constants(layout).into_iter().chain(calls.map(|(name, call)| (name.into(), I::number(call))));
        let source =
            constants.map(|(name, value)| format!(".equ {name}, {value:#x}\n")).collect::<String>() + &I::source();
        let assembled = decoders::assemble::<I>(&source, &Options::at(layout.code))?;
        anyhow::ensure!(assembled.code.len() as u64 <= Layout::CODE_BYTES, "the agent is too large");
        let label = |name: &str| assembled.label(name).with_context(|| format!("the agent has no label {name}"));
        Ok(Self {
            layout,
            kind: Kind::of::<I>(),
            flags: I::ELF_FLAGS,
            returns: [label("return_0")?, label("return_1")?, label("return_2")?],
            trapped: label("trapped")?,
            resume: label("resume")?,
            ran: label("ran")?,
            enter_exact: label("enter_exact")?,
            code: assembled.code,
        })
    }

    pub fn executable(&self) -> Result<Vec<u8>> {
        let e_machine = elf::Machine(self.kind.machine);
        let endian = if self.kind.big_endian { Endianness::Big } else { Endianness::Little };
        let (encoder, mut file) = (Encoder::new(endian, true, e_machine), Vec::new());
        let header = FileHeader {
            e_type: elf::ET_EXEC,
            e_machine,
            e_entry: self.layout.code,
            e_flags: elf::FileFlags(self.flags),
            ..FileHeader::default()
        };
        let table = FileHeaderLayout { e_phoff: encoder.file_header_size(), segment_num: 1, ..Default::default() };
        encoder.file_header(&mut file, &header, &table)?;
        let (address, size) = (self.layout.code, self.code.len() as u64);
        let segment = ProgramHeader {
            p_type: elf::PT_LOAD,
            p_flags: elf::PF_R | elf::PF_X,
            p_offset: Layout::CODE_BYTES,
            p_vaddr: address,
            p_paddr: address,
            p_filesz: size,
            p_memsz: size,
            p_align: Layout::CODE_BYTES,
        };
        encoder.program_header(&mut file, &segment);
        file.resize(Layout::CODE_BYTES as usize, 0);
        file.extend(&self.code);
        Ok(file)
    }
}
