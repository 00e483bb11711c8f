//! What a dynamic executable may read of the host.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cap_std::fs::Dir;
use decoders::text::printable;

use super::elf::{self, Executable, LoadError};
use super::port::Port;
use crate::host::{Namespace, Object, Source};

const FOLDERS: [&str; 5] = ["lib", "lib64", "usr/lib", "usr/lib64", "usr/local/lib"];
/// The most places that are tried for a program's own libraries.
const MAX_TRIES: usize = 10_000;

/// The host's own root if it has the loader, and else Debian's folder for cross libraries.
pub fn find_sysroot(port: &Port, loader: &Path) -> PathBuf {
    if loader.exists() {
        "/".into()
    } else {
        format!("/usr/{}-linux-gnu", port.machine.replace("ppc", "powerpc")).into()
    }
}

pub fn mount_sysroot(namespace: &mut Namespace, sysroot: &Path) {
    for name in FOLDERS {
        if let Ok(folder) = Dir::open_ambient_dir(sysroot.join(name), cap_std::ambient_authority()) {
            namespace.mount(name, Source::Libraries(Arc::new(folder)));
        }
    }
}

pub fn missing_loader(port: &Port, loader: &Path, sysroot: &Path) -> LoadError {
    let names = [("aarch64", "arm64"), ("x86_64", "amd64"), ("ppc64le", "ppc64el"), ("loongarch64", "loong64")];
    let debian = names.into_iter().find(|(name, _)| *name == port.machine).map_or(port.machine, |(_, debian)| debian);
    let [path, sysroot] = [loader, sysroot].map(|path| printable(&path.to_string_lossy()).into_owned());
    LoadError::NoLoader { path, sysroot, package: format!("libc6-{debian}-cross") }
}

/// Mounts the libraries that the executable at `path` finds through its own search paths, and so on for theirs. The
/// file is untrusted, so it gets nothing but shared objects of its own kind.
pub fn mount_own(namespace: &mut Namespace, path: &Path, executable: &Executable) {
    let (mut pending, mut tried) = (candidates(path, executable), 0);
    while let Some(path) = pending.get(tried).filter(|_| tried < MAX_TRIES).cloned() {
        tried += 1;
        let is_new = path.is_file() && !pending[..tried - 1].contains(&path);
        let Some(file) = is_new.then(|| std::fs::read(&path).ok()).flatten() else { continue };
        if let Some(library) = elf::parse(&file).ok().filter(|it| it.kind == executable.kind && it.alignment.is_some())
        {
            pending.extend(candidates(&path, &library));
            namespace.mount(&path, Source::Object(Object::Bytes(file.into())));
        }
    }
}

fn candidates(path: &Path, object: &Executable) -> Vec<PathBuf> {
    let text = |bytes| Path::new(OsStr::from_bytes(bytes));
    let origin = path.parent().unwrap_or(path);
    let folders =
        object.search_paths.iter().flat_map(|list| list.split(|&byte| byte == b':')).map(text).map(|folder| {
            let rest = folder.strip_prefix("$ORIGIN").or(folder.strip_prefix("${ORIGIN}"));
            rest.map_or(folder.into(), |rest| origin.join(rest))
        });
    let names = || object.needed.iter().map(|name| text(name)).filter(|name| name.to_string_lossy().contains(".so"));
    let all = folders.chain([PathBuf::new()]).flat_map(|folder| names().map(move |name| folder.join(name)));
    all.take(MAX_TRIES).filter(|path| path.is_absolute()).collect()
}
