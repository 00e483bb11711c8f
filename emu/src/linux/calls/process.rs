//! Starting and ending threads, and what a process can learn of itself.

use super::super::Ending;
use super::super::kernel::{PROCESS, USER};
use super::super::load::STACK_BYTES;
use super::super::threads::Thread;
use super::{Guest, Halt, Outcome, calls, done, fail, require};
use crate::host::{Errno, MAX_DESCRIPTORS, Result, SECOND};

const MAX_THREADS: usize = 10_000;
/// How many the guest is told of. More than one, so that runtimes use threads.
const PROCESSORS: u32 = 2;

/// The flags of `clone`.
const THREAD: u64 = 0x1_0000;
const SET_TLS: u64 = 0x8_0000;
const PARENT_SET_ID: u64 = 0x10_0000;
const CHILD_CLEAR_ID: u64 = 0x20_0000;
const CHILD_SET_ID: u64 = 0x100_0000;

calls! { g;
    clone(flags: Hex, stack: Hex, parent_id: Hex, fourth: Hex, fifth: Hex) => {
        let (pointer, child_id) = if g.port.layouts.clones_backwards { (fourth, fifth) } else { (fifth, fourth) };
        g.spawn(flags, stack, pointer, [parent_id, child_id])
    };
    clone3(arguments: Hex, size: Size) => {
        require(size >= 64)?;
        let [flags, _, child_id, parent_id, _, stack, size, pointer] = g.load_words(arguments)?;
        g.spawn(flags, stack.wrapping_add(size), pointer, [parent_id, child_id])
    };
    fork | vfork() => g.refuse_process();
    execve(_: Path, _: Hex, _: Hex) => g.refuse_process();
    execveat(_: Int, _: Path) => g.refuse_process();
    wait4 | waitid | waitpid() => fail(Errno::CHILD);
    exit(status: Int) => g.exit_thread(status as u8);
    exit_group(status: Int) => g.exit(status as u8);
    set_tid_address(address: Hex) => {
        g.threads.this().id_address = address;
        done(g.threads.current.into())
    };
    sched_yield() => {
        g.kernel.threads.preempt(g.cpu.executed);
        done(0)
    };
    arch_prctl(operation: Flags, address: Hex) => g.segment_base(operation, address);
    prctl(operation: Int, address: Hex) => g.control_thread(operation, address);

    getpid | getpgrp | getpgid | getsid() => done(PROCESS.into());
    getppid() => done(1);
    gettid() => done(g.threads.current.into());
    getuid | geteuid | getgid | getegid() => done(USER);
    getresuid | getresgid(real: Hex, effective: Hex, saved: Hex) =>
        [real, effective, saved].into_iter().try_for_each(|out| g.store_int(out, USER as u32));
    setuid | setgid(id: Int) => if id as u64 == USER { done(0) } else { fail(Errno::PERM) };
    setgroups | setsid | chroot | mount | ptrace | unshare() => fail(Errno::PERM);
    getgroups | setpgid | setpriority | sched_getscheduler | sched_setaffinity | personality() => done(0);
    sched_get_priority_min | sched_get_priority_max | membarrier | riscv_flush_icache() => done(0);
    // It is 20 less the niceness.
    getpriority() => done(20);
    sched_getparam(_: Int, out: Hex) => g.store_int(out, 0);
    sched_getaffinity(_: Int, size: Size, out: Hex) =>
        require(size >= 8).and_then(|()| g.store_words(out, &[(1 << PROCESSORS) - 1])).map(|()| 8);
    getcpu(processor: Hex, node: Hex) =>
        [processor, node].into_iter().filter(|&out| out != 0).try_for_each(|out| g.store_int(out, 0));
    getrlimit | ugetrlimit(resource: Int, out: Hex) => g.limit(resource, out);
    setrlimit(resource: Int, _: Hex) => g.limit(resource, 0);
    prlimit64(_: Int, resource: Int, _: Hex, out: Hex) => g.limit(resource, out);
    uname(out: Hex) => {
        let mut names = g.record(6 * 65);
        for (at, name) in ["Linux", "isadiff", "6.6.0", "#1", g.port.machine, "(none)"].iter().enumerate() {
            names.put_bytes(65 * at, name.as_bytes());
        }
        g.store(out, &names.bytes)
    };
    sysinfo(out: Hex) => {
        let (total, threads) = (g.space.limit, g.threads.all.len() as u64);
        let free = total.saturating_sub(g.cpu.memory.resident_bytes());
        let uptime = g.host.clock.monotonic() / SECOND;
        let fields = [(0, 8, uptime), (32, 8, total), (40, 8, free), (80, 2, threads), (104, 4, 1)];
        g.store(out, &g.record(112).with(fields).bytes)
    };
    riscv_hwprobe(pairs: Hex, count: Size) => g.probe(pairs, count);
    // Runtimes try these, and do without them as on an older kernel.
    rseq | pidfd_open | openat2 | io_uring_setup | name_to_handle_at() => fail(Errno::NOSYS);
}

impl Guest<'_> {
    fn refuse_process(&mut self) -> Outcome {
        self.refuse("is refused: a guest starts no other process", Errno::PERM)
    }

    fn spawn(&mut self, flags: u64, stack: u64, pointer: u64, [parent_id, child_id]: [u64; 2]) -> Outcome {
        if flags & THREAD == 0 {
            return self.refuse_process();
        } else if self.threads.all.len() >= MAX_THREADS {
            return fail(Errno::AGAIN);
        }
        let (port, own) = (self.port, self.cpu.registers.clone());
        (port.give_result)(self.cpu, 0);
        let mut registers = std::mem::replace(&mut self.cpu.registers, own);
        if stack != 0 {
            registers[port.stack_pointer] = stack;
        }
        if flags & SET_TLS != 0 {
            registers[port.thread_pointer] = pointer;
        }
        let mut thread = Thread::new(&registers, self.cpu.pc);
        (thread.signals.mask, thread.name) = (self.threads.this().signals.mask, self.threads.this().name);
        thread.id_address = if flags & CHILD_CLEAR_ID == 0 { 0 } else { child_id };
        let id = self.threads.add(thread);
        for (flag, address) in [(PARENT_SET_ID, parent_id), (CHILD_SET_ID, child_id)] {
            _ = (flags & flag != 0).then(|| self.store_int(address, id));
        }
        done(id.into())
    }

    fn exit_thread(&mut self, status: u8) -> Outcome {
        if self.threads.all.len() == 1 {
            return self.exit(status);
        }
        _ = self.abandon_locks();
        let address = self.threads.this().id_address;
        if self.store_int(address, 0).is_ok() {
            self.futex_wake(address, 1, !0);
        }
        self.threads.remove_current();
        Err(Halt::Gone)
    }

    fn exit(&mut self, status: u8) -> Outcome {
        let has_loader_failed = status != 0 && self.loader.contains(&self.cpu.pc);
        self.end(if has_loader_failed { Ending::Unlinkable } else { Ending::Exited(status) });
        Err(Halt::Gone)
    }

    /// On x86, where the base of `gs` is the word after that of `fs`.
    fn segment_base(&mut self, operation: u32, address: u64) -> Result<()> {
        let (fs, gs) = (self.port.thread_pointer, self.port.thread_pointer + 1);
        match operation {
            0x1001 => self.cpu.registers[gs] = address,
            0x1002 => self.cpu.registers[fs] = address,
            0x1003 => self.store_words(address, &[self.cpu.registers[fs]])?,
            0x1004 => self.store_words(address, &[self.cpu.registers[gs]])?,
            _ => return Err(Errno::INVAL),
        }
        Ok(())
    }

    fn control_thread(&mut self, operation: i32, address: u64) -> Result<()> {
        const KEEP_CAPABILITIES: i32 = 8;
        const SET_NAME: i32 = 15;
        const GET_NAME: i32 = 16;
        let mut name = self.threads.this().name;
        match operation {
            // It has none to lose.
            KEEP_CAPABILITIES => Ok(()),
            GET_NAME => self.store(address, &name),
            SET_NAME => {
                let mut given = self.load_path(address)?;
                given.resize(15, 0);
                name[..15].copy_from_slice(&given);
                self.threads.this().name = name;
                Ok(())
            }
            _ => Err(Errno::INVAL),
        }
    }

    /// A request to change one is granted, and changes nothing.
    fn limit(&mut self, resource: i32, out: u64) -> Result<()> {
        const STACK: i32 = 3;
        const CORE: i32 = 4;
        const THREADS: i32 = 6;
        const FILES: i32 = 7;
        let limit = match resource {
            STACK => STACK_BYTES,
            CORE => 0,
            THREADS => MAX_THREADS as u64,
            FILES => MAX_DESCRIPTORS as u64,
            0..16 => u64::MAX,
            _ => return Err(Errno::INVAL),
        };
        self.offer_words(out, &[limit; 2])
    }

    fn probe(&mut self, pairs: u64, count: u64) -> Result<()> {
        // No vendor; IMA; then F and D, C, Zba, Zbb and Zbs; and that misaligned accesses are fast.
        const VALUES: [u64; 6] = [0, 0, 0, 1, 0x3b, 3];
        (0..count).try_for_each(|at| {
            let address = pairs.wrapping_add(16 * at);
            let [key] = self.load_words(address)?;
            self.store_words(address, &VALUES.get(key as usize).map_or([u64::MAX, 0], |&value| [key, value]))
        })
    }
}
