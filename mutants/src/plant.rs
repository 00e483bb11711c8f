//! All mutants in one build. A body with mutants becomes `if on(7) { its copy with mutant 7 } else { … }`, so that any
//! edit which leaves the body's type alone can be switched on at run time.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use serde_json::Value;
use walkdir::WalkDir;

use crate::sites::{GROUPS, group_of, sites};
use crate::{Mutant, REACHED, SWITCH};

const SOURCES: &str = "emu/src";
/// So many are drawn for each that is wanted, since some do not compile.
const SURPLUS: usize = 2;

#[derive(clap::Args)]
pub struct Args {
    /// Shared out evenly among the ISAs and the code that they share
    #[arg(long)]
    count: usize,
    #[arg(long)]
    seed: u64,
    /// Cargo's
    #[arg(long)]
    profile: String,
}

struct Tree {
    folder: PathBuf,
    /// Each file of semantics as it was, by its path in the tree.
    sources: BTreeMap<PathBuf, String>,
}

pub fn run(folder: &Path, args: &Args) -> Result<()> {
    let tree = Tree::read(folder)?;
    let share = args.count.div_ceil(GROUPS.len());
    let mut mutants = tree.draw(SURPLUS * share + 4, args.seed)?;
    tree.add_switch()?;
    tree.compile(&mut mutants, &["check", "--package", "isadiff-emu"])?;
    let mut taken = BTreeMap::new();
    mutants.retain(|mutant| *taken.entry(mutant.isas.clone()).and_modify(|count| *count += 1).or_insert(1) <= share);
    // A check of overflow would catch mutants that a release build lets through.
    let wrapping = format!("profile.{}.package.isadiff-emu.overflow-checks=false", args.profile);
    let build = ["build", "--workspace", "--bin", "isadiff", "--profile", &args.profile, "--config", &wrapping];
    let binary = tree.compile(&mut mutants, &build)?.context("cargo names no executable")?;
    fs::copy(binary, folder.join("isadiff"))?;
    Ok(fs::write(folder.join("mutants.json"), serde_json::to_string(&mutants)?)?)
}

impl Tree {
    fn read(folder: &Path) -> Result<Self> {
        let (root, mut sources) = (folder.join("tree").join(SOURCES), BTreeMap::new());
        for entry in WalkDir::new(&root) {
            let path = entry?.path().strip_prefix(&root)?.to_owned();
            if group_of(&path).is_some() {
                sources.insert(Path::new(SOURCES).join(&path), fs::read_to_string(root.join(path))?);
            }
        }
        Ok(Self { folder: folder.into(), sources })
    }

    /// Within a group, each place is as likely as any other.
    fn draw(&self, each: usize, seed: u64) -> Result<Vec<Mutant>> {
        let (mut random, mut all) = (Xoshiro256PlusPlus::seed_from_u64(seed), Vec::new());
        for (isas, _) in GROUPS {
            let mut places = Vec::new();
            for (path, source) in &self.sources {
                if group_of(path.strip_prefix(SOURCES)?) == Some(isas) {
                    let sites = sites(source).with_context(|| path.display().to_string())?;
                    places.extend(sites.into_iter().map(|site| (path, site)));
                }
            }
            eprintln!("{isas}: {} places", places.len());
            places.shuffle(&mut random);
            for (path, site) in places.into_iter().take(each) {
                let edit = site.edits.choose(&mut random).expect("a site has an edit").clone();
                let before = &self.sources[path][..edit.at.start];
                let (line, column) = (before.split('\n').count(), before.len() - before.rfind('\n').unwrap_or(0));
                all.push(Mutant {
                    id: all.len() + 1,
                    isas: isas.into(),
                    path: path.clone(),
                    line,
                    column,
                    body: site.body,
                    edit,
                });
            }
        }
        Ok(all)
    }

    fn add_switch(&self) -> Result<()> {
        let path = self.folder.join("tree").join(SOURCES).join("lib.rs");
        let source = fs::read_to_string(&path)?;
        ensure!(!source.contains(SWITCH), "the tree has mutants already; make a fresh copy");
        let switch = format!(
            r#"
            static MUTANT: std::sync::LazyLock<usize> =
                std::sync::LazyLock::new(|| std::env::var("{SWITCH}").map_or(0, |id| id.parse().unwrap()));

            #[inline(never)]
            fn mutant_is_on(id: usize) -> bool {{
                static REACHED: std::sync::Once = std::sync::Once::new();
                *MUTANT == id && {{
                    REACHED.call_once(|| eprintln!("{REACHED}"));
                    true
                }}
            }}"#
        );
        Ok(fs::write(path, format!("#![allow(warnings)]\n{source}{switch}"))?)
    }

    /// Runs cargo until it succeeds, dropping the mutants that its errors point at. Gives the executable, if any.
    fn compile(&self, mutants: &mut Vec<Mutant>, arguments: &[&str]) -> Result<Option<PathBuf>> {
        loop {
            let copies = self.write(mutants)?;
            let output = Command::new("cargo")
                .args(arguments)
                .args(["--locked", "--message-format=json", "--target-dir"])
                .arg(self.folder.join("target"))
                .current_dir(self.folder.join("tree"))
                .stderr(Stdio::inherit())
                .output()
                .context("cannot run cargo")?;
            let messages: Vec<Value> =
                serde_json::Deserializer::from_slice(&output.stdout).into_iter().collect::<Result<_, _>>()?;
            if output.status.success() {
                return Ok(messages.iter().rev().find_map(|it| it["executable"].as_str()).map(PathBuf::from));
            }
            let errors: Vec<_> = messages.iter().map(|it| &it["message"]).filter(|it| it["level"] == "error").collect();
            let broken: BTreeSet<_> = errors.iter().flat_map(|error| culprits(error, &copies)).collect();
            let shown: String = errors.iter().filter_map(|error| error["rendered"].as_str()).collect();
            ensure!(!broken.is_empty(), "the build fails, and no mutant is to blame:\n{shown}");
            eprintln!("{} of {} mutants do not compile", broken.len(), mutants.len());
            mutants.retain(|mutant| !broken.contains(&mutant.id));
        }
    }

    fn write<'a>(&'a self, mutants: &[Mutant]) -> Result<Vec<Planted<'a>>> {
        let mut planted = Vec::new();
        for (path, source) in &self.sources {
            let mut own: Vec<_> = mutants.iter().filter(|mutant| mutant.path == *path).collect();
            own.sort_by_key(|mutant| mutant.body.start);
            let (mut text, mut done) = (String::new(), 0);
            for together in own.chunk_by(|a, b| a.body == b.body) {
                let body = together[0].body.clone();
                text += &source[done..body.start];
                for mutant in together {
                    let start = text.len();
                    text += &branch(source, mutant);
                    planted.push(Planted { id: mutant.id, path, bytes: start..text.len() });
                }
                text += &format!("{{ {} }}", &source[body.clone()]);
                done = body.end;
            }
            fs::write(self.folder.join("tree").join(path), text + &source[done..])?;
        }
        Ok(planted)
    }
}

/// Where the copy for a mutant lies.
struct Planted<'a> {
    id: usize,
    path: &'a Path,
    bytes: Range<usize>,
}

fn branch(source: &str, Mutant { id, body, edit, .. }: &Mutant) -> String {
    let (old, new) = (&edit.old, &edit.new);
    let (condition, copy) = if edit.is_member {
        let condition = format!("&& std::any::TypeId::of::<T>() == std::any::TypeId::of::<{old}>()");
        (condition, format!("type T = {new}; {}", &source[body.clone()]))
    } else {
        (String::new(), [&source[body.start..edit.at.start], new, &source[edit.at.end..body.end]].concat())
    };
    format!("if crate::mutant_is_on({id}) {condition} {{ {copy} }} else ")
}

/// The mutants that a diagnostic has a span in, among its notes and its expansions too.
fn culprits(diagnostic: &Value, planted: &[Planted]) -> Vec<usize> {
    let (path, start) = (diagnostic["file_name"].as_str().map(Path::new), diagnostic["byte_start"].as_u64());
    let is_here = |it: &&Planted| path == Some(it.path) && start.is_some_and(|at| it.bytes.contains(&(at as usize)));
    let parts = diagnostic
        .as_array()
        .into_iter()
        .flatten()
        .chain(diagnostic.as_object().into_iter().flat_map(|it| it.values()));
    planted.iter().filter(is_here).map(|it| it.id).chain(parts.flat_map(|part| culprits(part, planted))).collect()
}
