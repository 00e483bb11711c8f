//! Which version of an oracle is at hand.

use std::process::Command;

use corpus::Subject;

use crate::OracleName;

/// Few libraries tell their version, so it is taken from what they were built by.
const LOCK_FILE: &str = include_str!("../../Cargo.lock");

impl OracleName {
    /// A user's command is not asked, since nothing says what `--version` would make it do.
    pub fn version<I: Subject>(&self) -> Option<String> {
        match self {
            Self::Unicorn => linked("unicorn-engine").map(|version| format!("Unicorn {version}")),
            Self::Wasmi | Self::Wasmtime | Self::Wasmparser => linked(self.kind()).map(|it| format!("{self} {it}")),
            Self::Capstone => {
                let (major, minor) = capstone::Capstone::lib_version();
                Some(format!("Capstone {major}.{minor} (capstone-sys {})", linked("capstone-sys")?))
            }
            Self::Qemu | Self::LlvmMc => {
                let output = Command::new(self.program::<I>().ok()??).arg("--version").output().ok()?;
                let text = String::from_utf8_lossy(&output.stdout);
                text.lines().find(|line| line.contains("version")).map(|line| line.trim().into())
            }
            Self::Native => {
                let text = std::fs::read_to_string("/proc/cpuinfo").ok()?;
                text.lines().find_map(|line| Some(line.strip_prefix("model name")?.split_once(':')?.1.trim().into()))
            }
            Self::Command(_) => None,
        }
    }
}

/// The file lists a package's versions in rising order, and we depend on the latest.
fn linked(package: &str) -> Option<&'static str> {
    LOCK_FILE.rsplit_once(&format!("name = \"{package}\"\nversion = \""))?.1.split('"').next()
}
