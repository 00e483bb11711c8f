//! Files that are written whole or not at all.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use decoders::text::printable;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

/// The newest version of the format of a campaign's files.
const FORMAT: u64 = 1;
/// The start of the name of a file that is being written.
pub const DRAFT: &str = ".isadiff-draft-";
const MAX_BYTES: u64 = 1 << 30;

pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}

fn draft(folder: &Path, contents: &[u8]) -> io::Result<NamedTempFile> {
    fs::create_dir_all(folder)?;
    let mut file =
        tempfile::Builder::new().prefix(DRAFT).permissions(PermissionsExt::from_mode(0o666)).tempfile_in(folder)?;
    file.as_file_mut().write_all(contents)?;
    Ok(file)
}

/// Puts `contents` in the place of whatever `path` holds, once they are on the disk.
pub fn replace(path: &Path, contents: &[u8]) -> Result<()> {
    let written = || -> io::Result<()> {
        let file = draft(path.parent().unwrap_or(path), contents)?;
        file.as_file().sync_data()?;
        Ok(file.persist(path).map(drop)?)
    };
    written().with_context(|| format!("cannot write {}", shown(path)))
}

/// Writes `NAME.toml`. A file that is there already with other contents stays, and this one gets a number. Returns its
/// path, and whether the file is new.
pub fn write_new(folder: &Path, name: &str, contents: &str) -> Result<(PathBuf, bool)> {
    let written = || -> io::Result<(PathBuf, bool)> {
        let mut file = draft(folder, contents.as_bytes())?;
        for path in numbered(folder, name) {
            match file.persist_noclobber(&path) {
                Ok(_) => return Ok((path, true)),
                Err(refused) if refused.error.kind() != ErrorKind::AlreadyExists => return Err(refused.error),
                Err(_) if fs::read(&path).is_ok_and(|there| there == contents.as_bytes()) => return Ok((path, false)),
                Err(refused) => file = refused.file,
            }
        }
        unreachable!("some number is free")
    };
    written().with_context(|| format!("cannot write to {}", shown(folder)))
}

/// Whether [`write_new`] would find these contents there already.
pub fn is_written(folder: &Path, name: &str, contents: &str) -> bool {
    numbered(folder, name).map_while(|path| fs::read(path).ok()).any(|there| there == contents.as_bytes())
}

fn numbered(folder: &Path, name: &str) -> impl Iterator<Item = PathBuf> {
    (1..).map(move |number| {
        folder.join(if number == 1 { format!("{name}.toml") } else { format!("{name}-{number}.toml") })
    })
}

/// What stands before the contents of a sealed file. A closing brace follows them.
fn opening(checksum: u32) -> String {
    format!("{{\"format\":{FORMAT},\"crc32\":\"{checksum:08x}\",\"contents\":")
}

/// Writes JSON with the version of its format and a checksum.
pub fn write_sealed(path: &Path, contents: &impl Serialize) -> Result<()> {
    let json = serde_json::to_vec(contents)?;
    replace(path, &[opening(crc32fast::hash(&json)).as_bytes(), &json, b"}\n"].concat())
}

/// A later version of the product wrote the file, so it is not damaged, and must be left alone.
#[derive(Debug)]
pub struct TooNew(u64);

impl std::fmt::Display for TooNew {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "it has format {}, and this version of isadiff reads up to {FORMAT}", self.0)
    }
}

impl std::error::Error for TooNew {}

pub fn read_sealed<T: DeserializeOwned>(path: &Path) -> Result<T> {
    #[derive(Deserialize)]
    struct Envelope {
        format: u64,
        #[serde(rename = "contents")]
        _contents: Option<IgnoredAny>,
    }
    let read = || {
        let metadata = fs::metadata(path)?;
        ensure!(metadata.is_file() && metadata.len() <= MAX_BYTES, "it is damaged: it is no file of ours");
        let bytes = fs::read(path)?;
        if let Some((start, rest)) = bytes.split_at_checked(opening(0).len())
            && let Some(json) = rest.trim_ascii_end().strip_suffix(b"}")
            && start == opening(crc32fast::hash(json)).as_bytes()
        {
            return serde_json::from_slice(json).context("it is damaged");
        }
        match serde_json::from_slice(&bytes).context("it is damaged")? {
            Envelope { format, .. } if format > FORMAT => bail!(TooNew(format)),
            _ => bail!("it is damaged: its checksum is wrong"),
        }
    };
    read().with_context(|| shown(path))
}
