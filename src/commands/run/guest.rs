//! The flags that hand things to a guest.

use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use bytesize::ByteSize;
use emu::host::{DEFAULT_MEMORY, Grant, Options, Streams};

use crate::files::shown;

#[derive(clap::Args)]
#[group(skip)]
pub struct Guest {
    /// Let it read and write this folder, at the same path or at GUEST. The first is its working directory
    #[arg(long = "dir", value_name = "DIR[::GUEST]")]
    folders: Vec<PathBuf>,
    /// Give it this variable. A name alone passes on ours
    #[arg(long = "env", value_name = "NAME[=VALUE]")]
    variables: Vec<OsString>,
    /// Where a dynamic executable's libraries are [default: where Debian puts them]
    #[arg(long, value_name = "DIR")]
    sysroot: Option<PathBuf>,
    /// What the clock, randomness, addresses and the order of threads follow from
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Be hostile but legal: switch threads around atomics, fail store-conditionals, randomise undefined bits
    #[arg(long)]
    pub chaos: bool,
    /// The most memory that it may write
    #[arg(long, value_name = "SIZE", default_value_t = ByteSize(DEFAULT_MEMORY))]
    pub max_memory: ByteSize,
    /// Print each system call on standard error
    #[arg(long)]
    strace: bool,
    /// The program's arguments
    #[arg(last = true)]
    pub arguments: Vec<OsString>,
}

impl Guest {
    /// It gets our standard streams.
    pub fn options(&self, program: &Path) -> Result<Options> {
        if let Some(sysroot) = &self.sysroot {
            ensure!(sysroot.is_dir(), "the sysroot {} is not a folder", shown(sysroot));
        }
        Ok(Options {
            arguments: [program.into()].into_iter().chain(self.arguments.iter().cloned()).collect(),
            environment: self.environment(),
            grants: self.folders.iter().map(|folder| grant(folder)).collect(),
            sysroot: self.sysroot.clone(),
            streams: Streams::inherited()?,
            seed: self.seed,
            memory: self.max_memory.0,
            strace: self.strace,
            chaos: self.chaos,
            ..Options::default()
        })
    }

    /// The last value of each name counts.
    fn environment(&self) -> Vec<OsString> {
        let name = |variable: &OsString| variable.as_bytes().split(|&byte| byte == b'=').next().map(<[u8]>::to_vec);
        let mut all: Vec<OsString> = Vec::new();
        for variable in &self.variables {
            let ours = || Some([variable.clone(), std::env::var_os(variable)?].join("=".as_ref()));
            all.retain(|earlier| name(earlier) != name(variable));
            all.extend(if variable.as_bytes().contains(&b'=') { Some(variable.clone()) } else { ours() });
        }
        all
    }
}

fn grant(folder: &Path) -> Grant {
    match folder.to_str().and_then(|text| text.split_once("::")).filter(|_| !folder.exists()) {
        Some((host, guest)) => Grant { host: host.into(), guest: Some(guest.into()) },
        None => Grant { host: folder.into(), guest: None },
    }
}
