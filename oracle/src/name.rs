//! The oracles that a user can name.

use std::env::consts::ARCH;
use std::fmt;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use corpus::Subject;
use decoders::text::{printable, quoted};

use crate::Testable;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OracleName {
    Unicorn,
    Qemu,
    /// The host's processor.
    Native,
    Capstone,
    LlvmMc,
    Wasmi,
    Wasmtime,
    Wasmparser,
    /// A shell command.
    Command(String),
}

impl OracleName {
    pub const BUILT_IN: [Self; 8] = [
        Self::Unicorn,
        Self::Qemu,
        Self::Native,
        Self::Capstone,
        Self::LlvmMc,
        Self::Wasmi,
        Self::Wasmtime,
        Self::Wasmparser,
    ];

    /// Reads one value of `--oracle`: names between commas, where `cmd:` takes all the rest.
    pub fn parse_list(mut text: &str) -> Result<Vec<Self>> {
        let mut names = Vec::new();
        loop {
            if let Some(command) = text.trim_start().strip_prefix("cmd:") {
                anyhow::ensure!(!command.trim().is_empty(), "`cmd:` needs a command after it");
                names.push(Self::Command(command.into()));
                return Ok(names);
            }
            let (name, rest) = text.split_once(',').map_or((text, None), |(name, rest)| (name, Some(rest)));
            match Self::BUILT_IN.into_iter().find(|known| known.kind().eq_ignore_ascii_case(name.trim())) {
                Some(known) => names.push(known),
                None if name.trim().eq_ignore_ascii_case("none") => {}
                None => bail!(
                    "this build has no oracle {}; it has {}, cmd:COMMAND and none",
                    quoted(name),
                    Self::BUILT_IN.map(|known| known.kind()).join(", ")
                ),
            }
            let Some(rest) = rest else { return Ok(names) };
            text = rest;
        }
    }

    pub fn kind(&self) -> &'static str {
        match self {
            Self::Unicorn => "unicorn",
            Self::Qemu => "qemu",
            Self::Native => "native",
            Self::Capstone => "capstone",
            Self::LlvmMc => "llvm-mc",
            Self::Wasmi => "wasmi",
            Self::Wasmtime => "wasmtime",
            Self::Wasmparser => "wasmparser",
            Self::Command(_) => "cmd",
        }
    }

    /// Whether a known fault of `oracle` may be one of this: a command that starts qemu-user shares qemu's.
    pub fn is_like(&self, oracle: &str) -> bool {
        let program = |command: &str| PathBuf::from(command.split_whitespace().next().unwrap_or_default());
        let starts = |command| {
            program(command).file_name().is_some_and(|name| name.to_string_lossy().starts_with(&format!("{oracle}-")))
        };
        self.kind() == oracle || matches!(self, Self::Command(command) if starts(command))
    }

    /// The program that it needs beyond ours, or an error that says why it is missing or names its package.
    pub fn locate<I: Testable>(&self) -> Result<Option<PathBuf>> {
        match self {
            _ if I::has(self) => self.program::<I>(),
            Self::Native => bail!("this machine is {}, so there is no native oracle for {}", ARCH, I::name()),
            _ => bail!("{self} has no {}", I::name()),
        }
    }

    pub(crate) fn program<I: Subject>(&self) -> Result<Option<PathBuf>> {
        match self {
            Self::Qemu => {
                let program = format!("qemu-{}", I::name());
                let found = which::which(&program).or_else(|_| which::which(format!("{program}-static")));
                found.ok().map(Some).with_context(|| format!("{program} is not on PATH; install the package qemu-user"))
            }
            Self::LlvmMc => crate::text::find_llvm_mc().map(Some),
            _ => Ok(None),
        }
    }

    /// As it was typed.
    pub fn spelling(&self) -> String {
        match self {
            Self::Command(command) => format!("cmd:{command}"),
            _ => self.kind().into(),
        }
    }
}

impl fmt::Display for OracleName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&printable(&self.spelling()))
    }
}
