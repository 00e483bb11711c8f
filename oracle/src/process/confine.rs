//! The backstop behind vetting: an emulator that guest code has taken over still reaches nothing.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use landlock::{ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, path_beneath_rules};
use libc::*;
use rustix::process::{Resource, Rlimit, Signal, set_parent_process_death_signal, setrlimit};
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq};
use seccompiler::{BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule};

/// Calls that touch only the process itself and the descriptors that it has.
#[rustfmt::skip]
const HARMLESS: &[c_long] = &[
    SYS_read, SYS_write, SYS_writev, SYS_close, SYS_lseek, SYS_pread64, SYS_fstat, SYS_exit, SYS_exit_group,
    SYS_mmap, SYS_munmap, SYS_mprotect, SYS_mremap, SYS_madvise, SYS_msync, SYS_brk,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_sigaltstack, SYS_restart_syscall,
    SYS_futex, SYS_set_robust_list, SYS_set_tid_address, SYS_rseq, SYS_membarrier, SYS_sched_yield,
    SYS_clock_gettime, SYS_clock_nanosleep, SYS_gettimeofday, SYS_getrandom, SYS_sysinfo, SYS_uname,
    SYS_getpid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_sched_getaffinity,
];

/// What starting a program takes besides. Landlock limits the files.
#[rustfmt::skip]
const LOADING: &[c_long] = &[
    SYS_execve, SYS_seccomp, SYS_newfstatat, SYS_readlinkat, SYS_faccessat,
    #[cfg(target_arch = "x86_64")] SYS_arch_prctl,
    #[cfg(target_arch = "x86_64")] SYS_readlink,
];

/// From here on the process can use no file, socket or other process.
pub fn confine() -> Result<()> {
    restrict_calls(false)
}

/// Becomes `command`, which may read only the system's libraries, its own installation and its last argument.
pub fn exec_confined(command: &[OsString]) -> Result<()> {
    let (program, arguments) = command.split_first().context("there is no command")?;
    let program = Path::new(program).canonicalize()?;
    let own_libraries = program.parent().map(|bin| bin.join("../lib"));
    let system =
        ["/usr", "/lib", "/lib64", "/nix/store", "/etc/ld.so.cache", "/proc/self/maps", "/proc/sys/vm"].map(Path::new);
    let readable =
        system.into_iter().chain([&*program]).chain(own_libraries.as_deref()).chain(arguments.last().map(Path::new));
    Ruleset::default()
        .handle_access(AccessFs::from_all(ABI::V3))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(ABI::V3)))?
        .restrict_self()?;
    restrict_calls(true)?;
    Err(Command::new(&program).args(arguments).env_clear().exec())
        .with_context(|| format!("cannot run {}", program.display()))
}

/// A further seccomp filter, as `sock_filter`s: any call but `calls` from the `size` bytes at `code` raises SIGSYS.
/// `size` is a power of two that divides `code`. seccompiler cannot test where a call comes from.
pub fn only_from(code: u64, size: u64, calls: &[u64]) -> Vec<u64> {
    let instruction = |code: u32, [if_true, if_false]: [usize; 2], constant: u64| {
        u64::from(code) | (if_true as u64) << 16 | (if_false as u64) << 24 | constant << 32
    };
    let load = |offset: usize| instruction(BPF_LD | BPF_W | BPF_ABS, [0, 0], offset as u64);
    let compare = |value, skips| instruction(BPF_JMP | BPF_JEQ | BPF_K, skips, value);
    let (address, count) = (std::mem::offset_of!(seccomp_data, instruction_pointer), calls.len());
    let mut filter = vec![
        load(address + 4),
        compare(code >> 32, [0, count + 4]),
        load(address),
        instruction(BPF_ALU | BPF_AND | BPF_K, [0, 0], size.wrapping_neg()),
        compare(code, [0, count + 1]),
        load(std::mem::offset_of!(seccomp_data, nr)),
    ];
    filter.extend(calls.iter().enumerate().map(|(position, &call)| compare(call, [count - position, 0])));
    filter.extend(
        [SECCOMP_RET_TRAP, SECCOMP_RET_ALLOW].map(|verdict| instruction(BPF_RET | BPF_K, [0, 0], verdict.into())),
    );
    filter
}

fn restrict_calls(loading: bool) -> Result<()> {
    set_parent_process_death_signal(Some(Signal::KILL))?;
    setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })?;
    let only = |argument, test: SeccompCmpOp, value: c_int| -> Result<_> {
        Ok(vec![SeccompRule::new(vec![SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value as u64)?])?])
    };
    let mut rules: BTreeMap<_, _> = HARMLESS.iter().map(|&call| (call, Vec::new())).collect();
    for call in [SYS_kill, SYS_tgkill] {
        rules.insert(call, only(0, Eq, std::process::id() as c_int)?);
    }
    if loading {
        rules.extend(LOADING.iter().map(|&call| (call, Vec::new())));
        rules.insert(SYS_openat, only(2, MaskedEq((O_ACCMODE | O_CREAT | O_TRUNC) as u64), O_RDONLY)?);
        rules.insert(SYS_clone, only(0, MaskedEq(CLONE_THREAD as u64), CLONE_THREAD)?);
        rules.insert(SYS_prlimit64, only(0, Eq, 0)?);
    }
    // ENOSYS, so that the C library falls back from `clone3`, whose flags a filter cannot see.
    let refuse = SeccompAction::Errno(ENOSYS as u32);
    let filter = SeccompFilter::new(rules, refuse, SeccompAction::Allow, std::env::consts::ARCH.try_into()?)?;
    seccompiler::apply_filter(&BpfProgram::try_from(filter)?).context("cannot confine the oracle with seccomp")
}
