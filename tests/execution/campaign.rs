//! A campaign's folder: kills, locks, full disks, damage and steering.

use std::fs;
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::*;

/// It has findings, of several mnemonics.
pub const FAULTY: &str =
    "fuzz --isa riscv64 --oracle unicorn --no-known-faults --only fmv.w.x,fmul.s,fmin.d,I --seed 7 --states 8";

impl Folder {
    fn spawn(&self, line: &str) -> Child {
        self.command(line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    }

    /// The programs that the campaign in `out` has saved as done.
    fn settled(&self, out: &str) -> u64 {
        let file = fs::read(self.path(out).join("progress.json")).unwrap_or_default();
        let progress: Value = serde_json::from_slice(&file).unwrap_or_default();
        progress["contents"]["runs"][0]["tally"]["programs"].as_u64().unwrap_or(0)
    }

    /// Kills a campaign once it has saved some more progress.
    fn kill_on_the_way(&self, line: &str, out: &str) {
        let (before, mut child) = (self.settled(out), self.spawn(&format!("{line} --out {out}")));
        while self.settled(out) == before && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(5));
        }
        child.kill().unwrap();
        child.wait().unwrap();
    }

    /// `summary` with the texts of its cases in the place of their paths.
    pub fn digest(&self, summary: &Value) -> Value {
        let mut digest = serde_json::json!({"runs": summary["runs"], "findings": []});
        for finding in items(&summary["findings"]) {
            let read = |path: &Value| fs::read_to_string(self.path(path.as_str().unwrap())).unwrap();
            let cases: Vec<_> = items(&finding["cases"]).iter().map(read).collect();
            let finding = serde_json::json!([finding["id"], finding["count"], finding["mnemonics"], cases]);
            digest["findings"].as_array_mut().unwrap().push(finding);
        }
        digest
    }

    fn names_in(&self, folder: &str) -> BTreeSet<String> {
        fs::read_dir(self.path(folder))
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect()
    }
}

#[test]
fn a_campaign_that_is_killed_and_resumed_is_the_unbroken_one() {
    let wasm = "fuzz --isa wasm32 --oracle wasmi --seed 7 --states 2 --programs 1500".into();
    let sweep = "sweep --isa riscv64 --oracle capstone --no-known-faults --seed 7 --programs 150000".into();
    for (line, status) in [(format!("{FAULTY} --programs 20000"), 1), (wasm, 0), (sweep, 1)] {
        let folder = Folder::new();
        let whole = folder.json(&format!("{line} --out whole"), status);
        folder.kill_on_the_way(&format!("{line} --jobs 1"), "broken");
        folder.kill_on_the_way(&format!("{line} --resume --jobs 3"), "broken");
        // The folder has the settings, and a campaign that is finished stays as it is.
        for _ in 0..2 {
            let resumed = folder.json(&format!("{} --out broken --resume", &line[..5]), status);
            assert_eq!(folder.digest(&resumed), folder.digest(&whole), "{line}");
        }
        if status == 1 {
            assert_eq!(folder.names_in("broken/findings"), folder.names_in("whole/findings"));
        }
    }
}

#[test]
fn steering_gives_one_run_whatever_the_jobs_on_every_isa() {
    let line =
        "fuzz --isa aarch64,x86_64,ppc64le,loongarch64 --oracle qemu --seed 3 --states 1 --length 4 --programs 8000";
    let [one, three] = ["1", "3"].map(|jobs| Folder::new().json(&format!("{line} --jobs {jobs}"), 0));
    assert_eq!(one, three);
}

#[test]
fn steering_reaches_more_behaviours() {
    let line = "fuzz --isa riscv64 --oracle unicorn --seed 1 --states 4 --programs 100000000 --shard 0/3900";
    let [with, without] = ["", "--no-steering"].map(|flag| Folder::new().json(&format!("{line} {flag}"), 0));
    let [with, without] = [with, without].map(|summary| summary["runs"][0]["behaviours"].as_u64().unwrap());
    assert!(with > without, "{with} with steering, and {without} without");
}

#[test]
fn an_earlier_finding_is_checked_again() {
    let folder = Folder::new();
    let line = "fuzz --isa riscv64 --oracle unicorn --no-known-faults --seed 1 --programs 5";
    folder.run(&format!("{line} --only fmv.w.x --out first")).exited(1);
    folder.run(&format!("{line} --only add")).exited(0);
    let again = folder.json(&format!("{line} --only add --corpus first/findings --out second"), 1);
    assert_eq!(again["findings"][0]["id"], "riscv64-unicorn-unboxed-result");
    fs::remove_dir_all(folder.path("first")).unwrap();
    folder.run(&format!("{line} --only add --corpus first/findings --out second --resume")).exited(1);
    folder.write("bad.toml", "isa = \"riscv64\"\nasm = \"frob\"\n");
    folder.run(&format!("{line} --corpus bad.toml")).exited(2).says("bad.toml:2:");
}

#[test]
fn a_resume_refuses_other_settings_and_a_second_process() {
    let folder = Folder::new();
    folder.run("fuzz --out night --resume").exited(2).says("there is no campaign in night");
    let mut child = folder.spawn(&format!("{FAULTY} --time 1h --out night --resume"));
    while folder.settled("night") == 0 && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(5));
    }
    let second = folder.run(&format!("{FAULTY} --time 1s --out night"));
    child.kill().unwrap();
    child.wait().unwrap();
    second.exited(2).says("night is in use");
    for (flags, complaint) in [
        ("fuzz --seed 8", "--seed is not what the campaign began with (7)"),
        ("fuzz --oracle qemu", "--oracle is not"),
        ("fuzz --no-steering", "--no-steering is not"),
        ("fuzz --shard 1/2", "--shard 0/1"),
        ("sweep", "a campaign of `fuzz`"),
    ] {
        folder.run(&format!("{flags} --out night --resume")).exited(2).says(complaint);
    }
}

#[test]
fn a_new_campaign_moves_the_old_one_aside() {
    let folder = Folder::new();
    let first = folder.digest(&folder.json(&format!("{FAULTY} --programs 100 --out night"), 1));
    folder.run("fuzz --isa riscv64 --oracle unicorn --programs 5 --out night").exited(0).says("night/earlier/1");
    assert_eq!(folder.digest(&folder.json("fuzz --out night/earlier/1 --resume", 1)), first);
}

#[test]
fn damage_is_named_and_made_good() {
    let (folder, line) = (Folder::new(), format!("{FAULTY} --programs 300 --out night --resume"));
    let whole = folder.digest(&folder.json(&line, 1));
    let witness = format!("night/witnesses/{}", folder.names_in("night/witnesses").first().unwrap());
    for file in ["night/progress.json", &witness] {
        let text = fs::read_to_string(folder.path(file)).unwrap();
        for damaged in [&text[..text.len() / 2], &text.replacen("\"program", "\"Program", 1), ""] {
            let ran = folder.write(file, damaged).run(&format!("{line} --json")).exited(1);
            assert_eq!(folder.digest(&ran.says(&format!("{file}: it is damaged")).json()), whole);
        }
    }
    let text = fs::read_to_string(folder.path("night/progress.json")).unwrap().replace("\"format\":1", "\"format\":99");
    folder.write("night/progress.json", &text).run(&line).exited(2).says("progress.json: it has format 99");
    assert_eq!(fs::read_to_string(folder.path("night/progress.json")).unwrap(), text);
}

/// A limit on the size of files makes writes fail as a full disk does, and needs no rights.
#[test]
fn a_failed_write_is_an_error_that_damages_nothing() {
    let folder = Folder::new();
    let line = "sweep --isa riscv64 --oracle capstone --no-known-faults --seed 7 --programs 150000";
    let whole = folder.json(&format!("{line} --out whole"), 1);
    folder.run(&format!("{line} --out night --time 0.01s"));
    let before = fs::read(folder.path("night/progress.json")).unwrap();
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" sweep --out night --resume";
    let limited = Command::new("sh").args(["-c", script, ISADIFF]).current_dir(folder.path("")).output().unwrap();
    Ran::of(limited).exited(2).says("cannot write night/");
    assert_eq!(fs::read(folder.path("night/progress.json")).unwrap(), before);
    assert_eq!(folder.digest(&folder.json("sweep --out night --resume", 1)), folder.digest(&whole));
}
