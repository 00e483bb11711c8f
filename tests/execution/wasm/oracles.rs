//! Campaigns and replays, with engines that are right and engines that are not.

use corpus::Subject;
use corpus::wasm::Setup;
use decoders::wasm::{Wasm32, op};

use crate::*;

const FUZZ: &str = "fuzz --isa wasm32 --seed 1";

/// The flag for an engine that is ours after `edit`, a command of `sed`, has been at the module's text.
fn edited(folder: &Folder, edit: &str) -> &'static str {
    let script = format!("'{ISADIFF}' disasm \"$1\" | sed -E '{edit}' >$$.wat && '{ISADIFF}' run $$.wat");
    folder.write("engine.sh", script);
    "--oracle 'cmd:sh engine.sh'"
}

#[test]
fn the_engines_agree_with_us() {
    for (oracle, programs, forms) in [("wasmi", 1500, 400), ("wasmtime", 250, 350)] {
        let summary =
            Folder::new().json(&format!("{FUZZ} --oracle {oracle} --programs {programs} --states 8 --timeout 60s"), 0);
        let [executions, discarded, checked] =
            ["executions", "discarded", "forms_checked"].map(|key| summary["runs"][0][key].as_u64().unwrap());
        assert!(executions + discarded == 8 * programs && discarded < executions / 20 && checked > forms, "{summary}");
    }
}

#[test]
fn node_agrees_with_us_through_the_script_in_the_manual() {
    let folder = Folder::new();
    let script = include_str!("../../../docs/wasm.md").split("```js\n").nth(1).unwrap().split("```").next().unwrap();
    let summary = folder
        .write("wasi.mjs", script)
        .json(&format!("{FUZZ} --programs 12 --timeout 60s --oracle 'cmd:node wasi.mjs'"), 0);
    assert!(summary["runs"][0]["executions"].as_u64() > Some(200) && summary["runs"][0]["forms_supported"] == 506);
}

#[test]
fn wasmparser_reads_what_we_do() {
    let summary = Folder::new().json("sweep --isa wasm32 --seed 1 --programs 40000", 0);
    assert_eq!(
        [&summary["runs"][0]["oracle"], &summary["runs"][0]["forms_checked"]],
        [&Value::from("wasmparser"), &506.into()]
    );
}

#[test]
fn planted_bugs_are_found_blamed_shrunk_and_replayed() {
    for (edit, only, guilty) in [
        ("s/i32.rotl/i32.rotr/", "rotl,sub,xor,if,call,local", "i32.rotl"),
        ("s/i64.store16/i64.store8/", "i64.store16,i64.mul,block", "i64.store16"),
        ("s/i32.div_s/i32.div_u/", "div_s,select", "i32.div_s"),
        ("s/f32x4.pmin/f32x4.min/", "pmin,f32x4.add", "f32x4.pmin"),
        ("s/br_table ([0-9]+) ([0-9]+)/br_table \\2 \\1/", "br_table,i64.rotl", "br_table"),
        ("s/f64.neg/f64.const -1 f64.mul/", "f64.neg", "f64.neg"),
    ] {
        let folder = Folder::new();
        let oracle = edited(&folder, edit);
        let summary =
            folder.json(&format!("{FUZZ} --programs 8 --length 8 --timeout 60s --only {only} {oracle} --out night"), 1);
        folder.json("report night --bugs bugs", 1);
        folder.run("replay bugs --oracle none").exited(0).says("reproducer.wast");
        for finding in new_findings(&summary) {
            assert_eq!(strings(items(&finding["mnemonics"])), [guilty].into(), "{summary}");
            let text = std::fs::read_to_string(folder.path(finding["case"].as_str().unwrap())).unwrap();
            let case = Wasm32::read_case(&corpus::case::Document::parse(text.as_bytes()).unwrap()).unwrap();
            assert!(
                matches!(case.setup, Setup::Calls(calls) if calls.module.instructions().filter(|it| it.op != op::End).count() <= 10),
                "{text}"
            );
            folder.run(&format!("replay {} {oracle}", finding["case"])).exited(1).says("1 passed");
            folder.run(&format!("replay {} --oracle wasmi", finding["case"])).exited(0).says("wasmi: agree");
        }
    }
}

const ROTATE: &str = r#"isa = "wasm32"
asm = '(func (export "run") (param i32) (result i32) (i32.add (i32.rotl (i32.popcnt (local.get 0)) (i32.const 3)) (i32.const 9)))'
args = ["i32:7"]
"#;

#[test]
fn shrink_cuts_a_case_down_and_a_known_fault_excuses_only_what_fits() {
    let folder = Folder::new();
    let oracle = edited(&folder, "s/i32.rotl/i32.rotr/");
    let small = folder.write("case.toml", ROTATE).run(&format!("shrink case.toml {oracle}")).exited(1).stdout;
    assert!(small.contains("i32.rotl") && !small.contains("i32.add") && !small.contains("popcnt"), "{small}");
    for (differs, status) in [("destination", 0), ("memory", 1)] {
        let fault = format!(
            "{ROTATE}[fault]\noracles = ['cmd']\nmnemonics = ['i32.rotl']\ndiffers = ['{differs}']\nreason = 'planted'"
        );
        folder
            .write("fault.toml", fault)
            .run(&format!("replay case.toml --known-faults fault.toml {oracle}"))
            .exited(status);
    }
}

#[test]
fn a_command_that_runs_nothing_is_an_error_and_one_that_hangs_a_finding() {
    let folder = Folder::new();
    folder.run(&format!("{FUZZ} --oracle cmd:true")).exited(2).says("does not run a WASI module");
    let oracle = edited(&folder, "s/i32.rotl/& loop br 0 end/");
    folder
        .write("case.toml", ROTATE)
        .run(&format!("replay case.toml --timeout 1s {oracle}"))
        .exited(1)
        .says("i32.rotl hangs it");
}

#[test]
fn the_stored_cases_hold_on_both_engines() {
    let replayed = Folder::new().json(&format!("replay {CORPUS}/cases/wasm32 --timeout 60s"), 0);
    let verdicts =
        items(&replayed["cases"]).iter().flat_map(|case| ["wasmi", "wasmtime"].map(|name| &case["oracles"][name]));
    assert_eq!(strings(verdicts), ["agree"].into());
}

#[test]
fn a_script_is_replayed_here_and_on_the_oracles() {
    let folder = Folder::new();
    let script = |result| {
        format!(
            "\u{feff}(module (func (export \"f\") (param i32) (result i32) (i32.rotl (local.get 0) (i32.const 1))))\r\n\
             (assert_return (invoke \"f\" (i32.const 1)) (i32.const {result}))\r\n"
        )
    };
    folder.write("a.WAST", script(2)).run("replay . --oracle wasmi").exited(0).says("(1 assertions)  wasmi: agree");
    folder
        .run(&format!("replay a.WAST {}", edited(&folder, "s/rotl/rotr/")))
        .exited(1)
        .says("i32.rotl gives the wrong result");
    folder
        .write("a.WAST", script(3))
        .run("replay a.WAST --oracle none")
        .exited(1)
        .says("line 2: it returns i32:0x2; expected i32:0x3");
    folder
        .write("a.WAST", "\n(module (tag))")
        .run("replay a.WAST")
        .exited(2)
        .says("a.WAST:2:2: ")
        .says("lacks the feature exceptions");
}
