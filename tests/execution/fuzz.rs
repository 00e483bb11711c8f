//! Campaigns against the real oracles.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::*;

#[test]
fn nothing_is_new_and_every_form_that_an_oracle_runs_is_checked() {
    let folder = Folder::new();
    let summary = folder.json("fuzz --isa riscv64 --seed 1 --programs 3000 --states 16", 0);
    assert_eq!(
        strings(items(&summary["runs"]).iter().map(|run| &run["oracle"])),
        ["capstone", "qemu", "unicorn"].into()
    );
    for run in items(&summary["runs"]) {
        assert_eq!((&run["programs"], &run["forms_checked"]), (&3000.into(), &run["forms_supported"]), "{run}");
    }
    let (unchecked, total) =
        (items(&summary["unchecked"][0]["mnemonics"]).len(), summary["runs"][0]["forms_total"].as_u64());
    assert!(4 * unchecked as u64 <= total.unwrap());
    assert!(!folder.path("findings").exists());
}

#[test]
fn nothing_is_new_on_the_other_isas() {
    let summary = Folder::new()
        .json("fuzz --isa aarch64,x86_64,ppc64,ppc64le,loongarch64 --seed 1 --programs 3000 --states 8", 0);
    for run in items(&summary["runs"]) {
        let count = |key: &str| run[key].as_u64().unwrap();
        assert!(10 * count("forms_checked") > 9 * count("forms_supported"), "{run}");
        assert!(20 * count("discarded") < count("executions"), "{run}");
    }
}

/// In the first slice, `rsp` points into the signal stack at a trap. In the second, AMD runs on past a misaligned SHA
/// instruction and sets TF. In the third, it runs on and reads what is undefined. On a processor with other extensions, the programs are others.
#[test]
#[cfg(target_arch = "x86_64")]
fn rare_programs_raise_no_false_alarm_on_the_host() {
    for (seed, slice) in [(2860803072_u32, 21158), (2860803072, 1119), (3392093259, 15323)] {
        // These are of 60 programs, and 32 make one block.
        let flags = format!("--seed {seed} --states 256 --no-steering --programs 1350000 --shard {}/704", slice / 32);
        Folder::new().run(&format!("fuzz --isa x86_64 --oracle native {flags}")).exited(0);
    }
}

#[test]
fn reading_the_harness_register_unnamed_raises_no_false_alarm() {
    Folder::new().json(
        "fuzz --isa ppc64 --oracle unicorn --only lwat,stxsibx --no-steering --length 4 --seed 1 --programs 3000",
        0,
    );
}

#[test]
fn a_float_exception_left_pending_in_unicorn_does_not_hide_a_memory_fault() {
    // Program 19788 has a state that faults after one that leaves it.
    Folder::new()
        .json("fuzz --isa ppc64 --oracle unicorn --seed 2902745375 --no-steering --programs 19789 --shard 256/257", 0);
}

#[test]
fn unicorns_faults_are_rediscovered_on_the_other_isas() {
    for (isa, only) in [("aarch64", "ldsmaxb,ldsmin,fjcvtzs"), ("x86_64", "blsi,bzhi,cmpxchg,pdep,rorx,shld,addsd")] {
        let flags = "--oracle unicorn --no-known-faults --seed 1 --programs 1500 --states 16 --length 1";
        let summary = Folder::new().json(&format!("fuzz --isa {isa} --only {only} {flags}"), 1);
        let guilty = strings(new_findings(&summary).iter().flat_map(|finding| items(&finding["mnemonics"])));
        assert_eq!(guilty, only.split(',').collect());
    }
}

#[test]
fn bytes_that_abort_an_oracle_are_a_finding() {
    let case = format!("{CORPUS}/cases/x86_64/lock-bts-register-illegal.toml");
    let line =
        format!("replay {case} {CORPUS}/cases/x86_64/shl-cl-parity.toml --oracle unicorn,qemu --no-known-faults");
    Folder::new().run(&line).exited(1).says("bts crashes it").says("unicorn: agree; qemu: agree");
}

#[test]
fn unicorns_faults_are_rediscovered_and_shrunk() {
    let folder = Folder::new();
    let summary = folder.json(
        "fuzz --isa riscv64 --oracle unicorn --no-known-faults --seed 1 --programs 1200 --states 32 --length 3",
        1,
    );
    for (id, mnemonic) in [
        ("unboxed-input", "fadd.s"),
        ("unboxed-input", "fclass.s"),
        ("unboxed-result", "fmul.s"),
        ("pc-at-trap", "fadd.d"),
    ] {
        let finding =
            new_findings(&summary).into_iter().find(|finding| finding["id"] == format!("riscv64-unicorn-{id}"));
        let finding = finding.unwrap_or_else(|| panic!("no {id} in {summary}"));
        assert!(id == "pc-at-trap" || strings(items(&finding["mnemonics"])).contains(mnemonic), "{finding}");
        assert!(items(&finding["cases"]).iter().all(|case| folder.length_of(case) <= 3), "{finding}");
    }
    let replayed = folder.json("replay findings --oracle unicorn --no-known-faults", 1);
    assert!(
        items(&replayed["cases"]).iter().all(|case| case["passed"] == true && case["oracles"]["unicorn"] == "mismatch")
    );
    folder.run("replay findings --oracle unicorn").exited(0);
}

#[test]
fn a_misaligned_store_conditional_is_rediscovered() {
    let summary = Folder::new()
        .json("fuzz --isa riscv64 --oracle qemu,unicorn --only sc.w,sc.d --no-known-faults --seed 1 --programs 600 --length 1", 1);
    let ids = strings(new_findings(&summary).iter().map(|finding| &finding["id"]));
    assert!(ids.contains("riscv64-unicorn-no-misaligned-trap"), "{ids:?}");
}

/// By id, each finding's count and cases.
type Findings = BTreeMap<String, (u64, Vec<String>)>;

/// The totals, and the findings.
fn digest(flags: &str) -> (Vec<u64>, Findings) {
    let folder = Folder::new();
    let line = "fuzz --isa riscv64 --oracle unicorn --no-known-faults --only fmin.d,fmul.s,I --seed 7 --programs 300 --states 8";
    let summary = folder.json(&format!("{line} {flags}"), 1);
    let totals = ["programs", "executions", "instructions"].map(|key| summary["runs"][0][key].as_u64().unwrap());
    let read = |path: &Value| std::fs::read_to_string(folder.path(path.as_str().unwrap())).unwrap();
    let finding = |finding: &Value| {
        (
            finding["id"].to_string(),
            (finding["count"].as_u64().unwrap(), items(&finding["cases"]).iter().map(read).collect()),
        )
    };
    (totals.to_vec(), items(&summary["findings"]).iter().map(finding).collect())
}

#[test]
fn a_seed_gives_one_run_whatever_the_jobs_and_shards() {
    let whole = digest("--jobs 1");
    assert_eq!(whole, digest("--jobs 3"));
    let shards = [0, 1, 2].map(|index| digest(&format!("--shard {index}/3")));
    assert_eq!(whole.0, (0..3).map(|key| shards.iter().map(|shard| shard.0[key]).sum()).collect::<Vec<u64>>());
    for (id, (count, cases)) in &whole.1 {
        let parts: Vec<_> = shards.iter().filter_map(|shard| shard.1.get(id)).collect();
        assert_eq!(*count, parts.iter().map(|part| part.0).sum::<u64>(), "{id}");
        assert!(cases.iter().all(|case| parts.iter().any(|part| part.1.contains(case))), "{id}");
    }
}

#[test]
fn only_and_length_and_states_are_exact() {
    for (length, states, programs) in [(16, 3, 50), (1, 2500, 2), (5000, 2, 20)] {
        let line = format!(
            "fuzz --isa riscv64 --oracle unicorn,qemu --only ADD,mv,ld --seed 1 --length {length} --states {states} --programs {programs}"
        );
        for run in items(&Folder::new().json(&line, 0)["runs"]) {
            assert_eq!((&run["executions"], &run["forms_total"]), (&(programs * states).into(), &3.into()));
            // The few that trap stop early.
            let (instructions, most) = (run["instructions"].as_u64().unwrap(), programs * states * length);
            assert!(instructions <= most && instructions > most / 10 * 8, "{run}");
        }
    }
}

#[test]
fn an_earlier_finding_is_not_overwritten() {
    let folder = Folder::new();
    let line = "fuzz --isa riscv64 --oracle unicorn --no-known-faults --only fmv.w.x --seed 1 --programs 5 --out night";
    let first = folder.json(line, 1)["findings"][0]["case"].as_str().unwrap().to_owned();
    assert_eq!(folder.json(line, 1)["findings"][0]["case"], first);
    folder.write(&first, "my notes");
    assert_ne!(folder.json(line, 1)["findings"][0]["case"], first);
    assert_eq!(std::fs::read_to_string(folder.path(&first)).unwrap(), "my notes");
}

#[test]
fn ctrl_c_keeps_the_findings_and_prints_the_summary() {
    let folder = Folder::new();
    let mut command = folder.command("fuzz --isa riscv64 --oracle unicorn --no-known-faults --only fmv.w.x --time 1h");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    assert!(BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap().starts_with("seed "));
    while !folder.path("findings").exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    Ran::of(child.wait_with_output().unwrap())
        .exited(1)
        .says("(interrupted)")
        .says("isadiff replay findings/")
        .says("does not NaN-box its result");
    folder.run("replay findings --oracle none").exited(0);
}

#[test]
fn a_missing_oracle_is_an_error_only_if_it_was_named() {
    let folder = Folder::new();
    let without_qemu = |line| Ran::of(folder.command(line).env("PATH", "/nonexistent").output().unwrap());
    without_qemu("fuzz --isa riscv64 --programs 20").exited(0).says("install the package qemu-user");
    without_qemu("fuzz --isa riscv64 --programs 20 --oracle unicorn,qemu")
        .exited(2)
        .says("install the package qemu-user");
    without_qemu("list oracles").exited(0).says("install the package qemu-user");
}

#[test]
fn a_command_is_probed_for_its_extensions() {
    let run = |cpu| {
        Folder::new().json(
            &format!("fuzz --isa riscv64 --seed 1 --programs 200 --states 4 --oracle 'cmd:qemu-riscv64 -cpu {cpu}'"),
            0,
        )
    };
    let supported =
        ["rv64", "rv64,zba=false", "sifive-e51"].map(|cpu| run(cpu)["runs"][0]["forms_supported"].as_u64().unwrap());
    assert!(supported[0] == supported[1] + 8 && supported[2] < 150, "{supported:?}");
}

#[test]
fn a_sweep_of_all_short_encodings_finds_only_known_faults() {
    let folder = Folder::new();
    let summary = folder.json("sweep --isa riscv64 --seed 1 --programs 60000", 0);
    assert_eq!(strings(items(&summary["runs"]).iter().map(|run| &run["oracle"])), ["capstone", "llvm-mc"].into());
    let summary = folder.json("sweep --isa riscv64 --seed 1 --programs 49152 --oracle capstone --no-known-faults", 1);
    assert!(
        strings(new_findings(&summary).iter().map(|finding| &finding["id"]))
            .contains("riscv64-capstone-c.lui-reserved-validity")
    );
    let replayed = folder.json("replay findings --oracle capstone", 0);
    assert!(items(&replayed["cases"]).iter().all(|case| case["oracles"]["capstone"] == "known-fault"));
}
