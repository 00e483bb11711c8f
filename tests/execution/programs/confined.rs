//! A guest reaches nothing that it was not handed.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use super::*;

const CHANGES: [&str; 5] = ["write", "chmod", "link", "rename", "remove"];

/// `box` is what may be handed over. `secret` lies beside it, and links lead there.
fn site() -> Folder {
    let folder = Folder::new();
    fs::create_dir_all(folder.path("box/inner")).unwrap();
    folder.write("secret", "secret").write("box/own", "own").gcc("riscv64", "reach", "");
    symlink("../secret", folder.path("box/relative")).unwrap();
    symlink(folder.path("secret"), folder.path("box/absolute")).unwrap();
    symlink("../..", folder.path("box/inner/up")).unwrap();
    folder
}

/// A letter for each attempt, `y` or `n`.
fn attempt(folder: &Folder, flags: &str, attempts: &str) -> String {
    let mut command = folder.command(&format!("run reach {flags} -- {attempts}"));
    Ran::of(command.env("SECRET", "1").env("TMPDIR", folder.path("box/inner")).output().unwrap()).exited(0).stdout
}

#[test]
fn no_path_leads_out() {
    let folder = site();
    let (secret, before) = (folder.path("secret").display().to_string(), fs::metadata(folder.path("secret")).unwrap());
    let paths =
        ["secret", "../secret", "inner/../../secret", "inner/up/secret", &secret, &format!("/proc/self/root{secret}")];
    for flags in ["", "--dir box"] {
        // In a folder that it has, a name that is not there is its own to make.
        for path in paths.iter().skip(flags.len().min(1)) {
            let all = ["read", "stat", "symlink"].iter().chain(&CHANGES).map(|it| format!("{it} {path} "));
            assert_eq!(attempt(&folder, flags, &all.collect::<String>()), "nnnnnnnn", "{flags} {path}");
        }
        for link in ["relative", "absolute"] {
            let all = ["read", "stat", "write", "chmod", "link"].map(|it| format!("{it} {link} "));
            assert_eq!(attempt(&folder, flags, &all.concat()), "nnnnn", "{flags} {link}");
        }
    }
    let after = fs::metadata(folder.path("secret")).unwrap();
    assert_eq!(
        (fs::read(folder.path("secret")).unwrap(), after.permissions()),
        (b"secret".into(), before.permissions())
    );
}

#[test]
fn what_is_handed_over_can_be_used() {
    let folder = site();
    assert_eq!(
        attempt(&folder, "--dir box", "read own symlink own read ../box/inner/../own write new rename own"),
        "yyyyy"
    );
    assert_eq!(fs::read(folder.path("box/renamed")).unwrap(), b"own");
    assert_eq!(fs::metadata(folder.path("box/new")).unwrap().permissions().mode() & 0o6000, 0);
    assert_eq!(attempt(&folder, "--dir box::/data", "read /data/new remove /data"), "yn");
    assert_eq!(attempt(&folder, "--env SECRET --env A=b", "env SECRET env A env PATH"), "yyn");
}

#[test]
fn its_binary_and_libraries_are_only_to_read() {
    let folder = site();
    fs::create_dir_all(folder.path("root/lib")).unwrap();
    for name in ["ld-linux-riscv64-lp64d.so.1", "libc.so.6", "libm.so.6"] {
        fs::copy(format!("/usr/riscv64-linux-gnu/lib/{name}"), folder.path(&format!("root/lib/{name}"))).unwrap();
    }
    folder.write("root/lib/notes", "notes");
    for path in ["reach", "/proc/self/exe", "/lib/libm.so.6"] {
        let all = ["read"].iter().chain(&CHANGES).map(|it| format!("{it} {path} ")).collect::<String>();
        assert_eq!(attempt(&folder, "--sysroot root --dir box", &all), "ynnnnn", "{path}");
    }
    assert_eq!(attempt(&folder, "--sysroot root", "read /lib/notes write /lib/new.so"), "nn");
}

#[test]
fn its_temporary_folder_is_private_and_goes_with_it() {
    let folder = site();
    assert_eq!(attempt(&folder, "", "read /tmp/note write /tmp/note read /tmp/note"), "nyy");
    assert_eq!(attempt(&folder, "", "read /tmp/note"), "n");
    assert_eq!(fs::read_dir(folder.path("box/inner")).unwrap().count(), 1);
}

#[test]
fn it_reaches_no_variable_socket_or_process() {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    // The guest has that number itself.
    let (port, process) =
        (listener.local_addr().unwrap().port(), std::process::id() + u32::from(std::process::id() == 1000));
    assert_eq!(
        attempt(&site(), "--dir box", &format!("env SECRET connect {port} fork - exec reach kill {process}")),
        "nnnnn"
    );
    assert!(listener.accept().is_err());
}
