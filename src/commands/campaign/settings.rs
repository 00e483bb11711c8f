//! What decides which programs a campaign runs, and how they are judged. The folder keeps it, by the names of the flags.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use corpus::Subject;
use decoders::text::printable;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::files::{self, File};
use crate::flags::OracleChoice;
use crate::registry::with_isa;

/// `Own` is the command's further flags. In all of them, what was not given is null, false or empty.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Settings<Own> {
    pub seed: Option<u64>,
    pub programs: Option<u64>,
    pub isa: Vec<String>,
    pub only: Vec<String>,
    /// The texts of the cases, so that it does not matter what becomes of their files.
    pub corpus: Vec<String>,
    #[serde(flatten)]
    pub oracles: OracleChoice,
    #[serde(flatten)]
    pub own: Own,
}

impl<Own: Serialize + DeserializeOwned> Settings<Own> {
    pub fn to_map(&self) -> Result<Map<String, Value>> {
        Ok(serde_json::from_value(serde_json::to_value(self)?)?)
    }

    /// Those of a campaign that goes on. A flag may be left out, but not changed.
    pub fn resumed(&self, stored: &Map<String, Value>) -> Result<Self> {
        for (flag, given) in self.to_map()? {
            let is_left_out = matches!(given, Value::Null | Value::Bool(false)) || given == Value::Array(Vec::new());
            let was = stored.get(&flag).unwrap_or(&Value::Null);
            ensure!(
                is_left_out || given == *was,
                "--{flag} is not what the campaign began with ({}); leave it out, or use another folder",
                printable(&was.to_string().replace('"', "").chars().take(200).collect::<String>())
            );
        }
        Ok(serde_json::from_value(stored.clone().into())?)
    }
}

/// The texts of the cases among `paths`, in an order that does not depend on their names.
pub fn read_corpus(paths: &[PathBuf]) -> Result<Vec<String>> {
    let read = |path: PathBuf| {
        let file = File::read(&path)?;
        let document = file.document()?;
        let text = || with_isa!(file.isa(&document)?, I => file.case::<I>(&document).map(|case| I::write_case(&case)));
        // No oracle runs threads.
        (!document.is_race()).then(text).transpose()
    };
    let mut texts = files::found_in(paths, &["toml"])?
        .into_iter()
        .map(read)
        .filter_map(Result::transpose)
        .collect::<Result<Vec<_>>>()?;
    texts.sort();
    texts.dedup();
    Ok(texts)
}
