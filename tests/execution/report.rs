//! `report` and `scripts/nightly`.

use std::fs;

use crate::campaign::FAULTY;
use crate::*;

const FORMATS: &str = "--html page.html --junit junit.xml --markdown summary.md --bugs bugs";

impl Folder {
    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn outside(&self, program: &str, arguments: &[&str]) -> Ran {
        let output = Command::new(program).args(arguments).env("ISADIFF", ISADIFF).current_dir(self.path("")).output();
        Ran::of(output.unwrap_or_else(|error| panic!("{program}: {error}")))
    }
}

/// It has the package `unicorn` where `scripts/test` has set it.
fn python() -> String {
    std::env::var("ISADIFF_PYTHON").unwrap_or("python3".into())
}

fn ids(findings: &Value) -> BTreeSet<&str> {
    strings(items(findings).iter().map(|finding| &finding["id"]))
}

#[test]
fn shards_merge_to_the_whole_and_every_gap_is_named() {
    let (folder, line) = (Folder::new(), format!("{FAULTY} --programs 3000"));
    let whole = folder.digest(&folder.json(&format!("{line} --out whole"), 1));
    (0..3).for_each(|index| _ = folder.json(&format!("{line} --shard {index}/3 --out night/{index}"), 1));
    let merged = folder.json("report night night/1", 1);
    assert_eq!((folder.digest(&merged), items(&merged["missing_shards"])), (whole, &[][..]));
    assert_eq!(items(&folder.json("report night/0 night/1", 2)["missing_shards"]), [2]);

    folder.run("report night whole").exited(2).says("different campaigns: the number of shards differs");
    folder.json(&format!("{line} --shard 1/3 --no-steering --out other"), 1);
    folder.run("report night/0 other").exited(2).says("different campaigns: --no-steering differs");
    folder.json(&format!("{line} --shard 1/3 --out other"), 1);
    folder.run("report night other").exited(2).says("are both shard 1");
    folder.run("report whole/findings").exited(2).says("there is no campaign in whole/findings");

    let case = merged["findings"][0]["case"].as_str().unwrap();
    folder.write("night/0/progress.json", "{").write("night/1/campaign.json", "").write(case, "isa =");
    let ran = folder.run(&format!("report night --json {FORMATS}")).exited(2);
    let damaged = ran.says("night/0/progress.json: it is damaged").says("night/1/campaign.json").says(case).json();
    assert_eq!(ids(&damaged["findings"]), ids(&merged["findings"]));
    assert!(damaged["runs"][0]["programs"].as_u64() > Some(900));
}

#[test]
fn against_a_baseline_findings_are_new_still_there_or_fixed() {
    let folder = Folder::new();
    let line = "fuzz --isa riscv64 --oracle unicorn --seed 1 --programs 100 --length 1";
    folder.json(&format!("{line} --no-known-faults --only fmv.w.x --out first"), 1);
    folder.json(&format!("{line} --no-known-faults --only fmv.w.x,fclass.s --out second"), 1);
    let compared = folder.json("report second --baseline first", 1);
    let statuses =
        items(&compared["findings"]).iter().map(|it| format!("{} {}", it["id"], it["status"]).replace('"', ""));
    assert!(statuses.eq(["riscv64-unicorn-unboxed-input new", "riscv64-unicorn-unboxed-result still-there"]));

    // What was not tried is not fixed.
    let untried = folder.json("report first --baseline second", 0);
    assert_eq!(
        (ids(&untried["fixed"]), ids(&untried["not_rechecked"])),
        ([].into(), ["riscv64-unicorn-unboxed-input"].into())
    );

    let line = "fuzz --isa riscv64 --only mulhsu --seed 1 --programs 20";
    folder.json(&format!("{line} {} --out broken", sabotaged("mulhsu-is-unsigned")), 1);
    folder.json(&format!("{line} {} --out mended", sabotaged("none")), 0);
    assert_eq!(
        ids(&folder.json("report mended --baseline broken", 0)["fixed"]),
        ["riscv64-cmd-mulhsu-destination"].into()
    );
}

#[test]
fn a_title_stays_text_in_every_format() {
    const TITLE: &str = "<script>document.title='owned'</script> ]]> \"&amp; | ```";
    let folder = Folder::new();
    let hostile = sabotaged("mulhsu-is-unsigned").replacen("cmd:", "cmd:X='<script>]]>&\u{1}' ", 1);
    folder.json(&format!("fuzz --isa riscv64 --only mulhsu --seed 1 --programs 20 --out night/fuzz {hostile}"), 1);
    let replayed = serde_json::json!({"errors": [], "cases": [{"path": "a.toml", "failures": [TITLE], "oracles": {}}]});
    folder.write("night/replay.json", replayed.to_string());
    let merged = folder.json(&format!("report night {FORMATS}"), 1);
    assert_eq!(merged["findings"][0]["title"], format!("a.toml fails: {TITLE}"));

    let parse = "import sys, xml.etree.ElementTree as tree; print(*(it.get('message') for it in tree.parse('junit.xml').iter('failure')))";
    folder.outside(&python(), &["-c", parse]).exited(0).says(TITLE).says("mulhsu gets wrong");
    let summary = folder.read("summary.md");
    assert!(
        summary.split("\n```").step_by(2).all(|prose| !prose.contains("<script") && !prose.contains("]]>")),
        "{summary}"
    );

    let (page, profile) = (format!("file://{}", folder.path("page.html").display()), folder.path("profile"));
    let profile = format!("--user-data-dir={}", profile.display());
    let mut flags =
        vec!["--headless", "--disable-gpu", "--disable-background-networking", "--disable-component-update"];
    let is_root = std::os::unix::fs::MetadataExt::uid(&fs::metadata(folder.path("")).unwrap()) == 0;
    flags.extend(is_root.then_some("--no-sandbox").into_iter().chain([
        "--no-first-run",
        &profile,
        "--dump-dom",
        &page,
    ]));
    let shown = folder.outside("chromium", &flags).exited(0).says("<title>isadiff: 2 new findings").says("<mark>");
    let shown = shown.says("&lt;script&gt;document.title='owned'&lt;/script&gt; ]]&gt;").says("<polyline");
    assert!(!folder.read("page.html").contains("<script"));
    assert!([" src=", "<link", "url("].iter().all(|reference| !shown.stdout.contains(reference)));
}

/// The reproducers in `bugs`.
fn reproducers(folder: &Folder) -> Vec<String> {
    let files = walkdir::WalkDir::new(folder.path("bugs")).sort_by_file_name().into_iter().map(Result::unwrap);
    let found = files.filter(|file| file.file_name().to_string_lossy().starts_with("reproducer."));
    found.map(|file| file.path().to_string_lossy().into()).collect()
}

#[test]
fn a_reproducer_fails_on_the_faulty_emulator_alone() {
    let folder = Folder::new();
    for (bug, only) in [("mulhsu-is-unsigned", "mulhsu"), ("sh-stores-a-word", "sh"), ("remw-is-missing", "remw")] {
        folder.json(
            &format!("fuzz --isa riscv64 --only {only} --seed 1 --programs 20 {} --out {bug}", sabotaged(bug)),
            1,
        );
        folder.json(&format!("report {bug} --bugs bugs"), 1);
    }
    assert!(reproducers(&folder).len() >= 3);
    for script in reproducers(&folder) {
        folder.outside(&python(), &[&script]).exited(1).says(": expected ");
        folder.outside(&python(), &[&script, "qemu-riscv64"]).exited(0).says("as expected");
    }
}

#[test]
fn unicorns_faults_are_reproduced_without_us() {
    for (isa, only) in [("riscv64", "fmv.w.x"), ("aarch64", "ldsmaxb"), ("x86_64", "blsi"), ("ppc64le", "fadd")] {
        let folder = Folder::new();
        let flags = "--oracle unicorn --no-known-faults --seed 1 --programs 60 --length 1 --out night";
        folder.json(&format!("fuzz --isa {isa} --only {only} {flags}"), 1);
        folder.json("report night --bugs bugs", 1);
        folder.outside(&python(), &[&reproducers(&folder)[0]]).exited(1).says(": expected 0x");
    }
}

#[test]
fn a_night_fails_only_for_what_is_new_or_could_not_run() {
    let (folder, script) = (Folder::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/nightly"));
    let night = |name: &str, flags: &str| {
        let line = format!("--night nights/{name} --isa riscv64 --time 2s --oracle unicorn -- --programs 20 {flags}");
        folder.outside(script, &Vec::from_iter(line.split_whitespace()))
    };
    night("1", "--no-known-faults --only fmv.w.x").exited(1).says("1 new finding");
    night("2", "--only frob").exited(2).says("a part of shard 0 could not run");
    // The finding is seen only because it is checked again.
    night("3", "--no-known-faults --only add").exited(0).says("Still there:");
    assert_eq!(fs::read_link(folder.path("nights/latest")).unwrap(), Path::new("3"));
    assert!(folder.read("nights/3/summary.md").contains("| sweep | riscv64 | capstone |"));
    folder.outside(script, &["--time", "soon"]).exited(2).says("--time must be");
}
