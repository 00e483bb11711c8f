//! Calls as text.

use super::{Guest, Halt, Outcome};

/// The most bytes of a buffer that are shown.
const SAMPLE: u64 = 32;

#[derive(Clone, Copy)]
pub enum Shown {
    Int,
    Long,
    Size,
    /// An address.
    Hex,
    Flags,
    Octal,
    Path,
    /// The address of as many bytes as the next parameter says.
    Data,
    /// The address of as many bytes as the call returns.
    Out,
}

/// The type of each kind of parameter.
pub mod kind {
    pub type Int = i32;
    pub type Long = i64;
    pub type Size = u64;
    pub type Hex = u64;
    pub type Flags = u32;
    pub type Octal = u32;
    pub type Path = u64;
    pub type Data = u64;
    pub type Out = u64;
}

impl Guest<'_> {
    pub(super) fn trace(
        &mut self,
        thread: u32,
        name: &str,
        parameters: &[Shown],
        arguments: [u64; 6],
        outcome: Outcome,
    ) {
        let shown = parameters.iter().enumerate().map(|(at, shown)| {
            let value = arguments[at];
            let text = match (shown, outcome) {
                (Shown::Int, _) => return (value as i32).to_string(),
                (Shown::Long, _) => return (value as i64).to_string(),
                (Shown::Size, _) => return value.to_string(),
                (Shown::Flags, _) => return format!("{:#x}", value as u32),
                (Shown::Octal, _) => return format!("0{:o}", value as u32),
                (Shown::Path, _) => self.load_path(value).ok().map(|path| (path, false)),
                (Shown::Data, _) => self.sample(value, arguments[at + 1]),
                (Shown::Out, Ok(count)) => self.sample(value, count),
                _ => None,
            };
            let quote = |(bytes, is_cut): (Vec<u8>, bool)| {
                format!("\"{}\"{}", bytes.escape_ascii(), if is_cut { "..." } else { "" })
            };
            text.map_or_else(|| format!("{value:#x}"), quote)
        });
        let shown = shown.collect::<Vec<_>>().join(", ");
        let result = match outcome {
            Ok(result) if matches!(name, "mmap" | "mremap" | "brk") => format!("= {result:#x}"),
            Ok(result) => format!("= {result}"),
            Err(Halt::Failed(error)) => {
                let (name, meaning) =
                    syscalls::Errno::new(error.raw_os_error()).name_and_description().unwrap_or_default();
                format!("= -1 {name} ({meaning})")
            }
            Err(Halt::Blocked(wait)) => format!("waits for {wait}"),
            Err(Halt::Restarted) => "is interrupted".into(),
            Err(Halt::Gone) => "= ?".into(),
        };
        self.host.log(&format!("[{thread}] {name}({shown}) {result}"));
    }

    fn sample(&mut self, address: u64, count: u64) -> Option<(Vec<u8>, bool)> {
        Some((self.load(address, count.min(SAMPLE) as usize).ok()?.bytes, count > SAMPLE))
    }
}
