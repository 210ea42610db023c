//! `dryread.toml`: the read call, the overruled guesses and the steps, in one file that a person can edit.

mod checks;
mod comments;
mod merging;
mod odcs;
mod saving;

use std::collections::BTreeMap;
use std::io::Read as _;
use std::path::Path;

pub use saving::{Draft, Seen, WhenChanged};
use serde::{Deserialize, Deserializer, Serialize, de};

use crate::model::words;
use crate::model::{Api, DatabricksReader, Override, Recipe, Version, glob};
use crate::report::{Report, Request};
use crate::source::paths;

pub const FILE_NAME: &str = "dryread.toml";
const VERSION: i64 = 1;
const MOST_BYTES: u64 = 1 << 20;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RecipeFile {
    version: i64,
    read: Call,
    /// Each has `match`, and keys of `--override`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    files: Vec<BTreeMap<String, Scalar>>,
    #[serde(flatten, skip_deserializing)]
    pub steps: Recipe,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
struct Call {
    /// Relative to the file.
    paths: Vec<String>,
    api: Option<Api>,
    spark: Option<Version>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    options: BTreeMap<String, Scalar>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    conf: BTreeMap<String, Scalar>,
    schema: Option<String>,
    cores: Option<u32>,
    min_partitions: Option<u32>,
    upload_to: Option<String>,
    /// Relative to the file too.
    append_to: Option<String>,
    databricks: Option<DatabricksReader>,
}

/// People write `header = true` as well as `header = "true"`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
enum Scalar {
    Text(String),
    Flag(bool),
    Number(i64),
}

/// Not derived, as the error must be in the user's language.
impl<'de> Deserialize<'de> for Scalar {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let scalar = match serde_json::Value::deserialize(source)? {
            serde_json::Value::String(text) => Some(Self::Text(text)),
            serde_json::Value::Bool(flag) => Some(Self::Flag(flag)),
            other => other.as_i64().map(Self::Number),
        };
        scalar.ok_or_else(|| de::Error::custom(say!(recipe_needs_scalar)))
    }
}

impl Scalar {
    fn text(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Flag(flag) => flag.to_string(),
            Self::Number(number) => number.to_string(),
        }
    }
}

impl RecipeFile {
    /// The error is a sentence that starts with the path.
    pub fn load(path: &Path) -> Result<Self, String> {
        let typed = path.to_string_lossy();
        let (file, table) = match typed.rsplit_once('#').filter(|(file, _)| is_contract(Path::new(file))) {
            Some((file, table)) => (Path::new(file), Some(table)),
            None => (path, None),
        };
        let text = read_text(file)?;
        let loaded = if is_contract(file) { odcs::parse(&text, table) } else { Self::parse(&text) };
        loaded.map_err(|why| say!(labelled, label = file.display(), text = why))
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        let text = text.trim_start_matches('\u{feff}');
        checks::check(text)?;
        let located = |error: toml_edit::de::Error| checks::at(text, error.span(), error.message());
        let file: Self = toml_edit::de::from_str(text).map_err(located)?;
        Ok(Self { steps: toml_edit::de::from_str(text).map_err(located)?, ..file })
    }

    /// What a report was made with. `folder` is where the file will stand, and `base` where relative paths start.
    pub fn of(report: &Report, base: &Path, folder: &Path) -> Self {
        let call = &report.data.call;
        let folder = absolute(base, &folder.to_string_lossy());
        let relative = |path: &str| {
            let relative = pathdiff::diff_paths(absolute(base, path), &folder).filter(|_| !path.contains("://"));
            relative.map_or(path.into(), |relative| paths::normalise(&relative.to_string_lossy()))
        };
        let settings = |all: &crate::model::Settings| {
            all.iter().map(|(key, value)| (key.into(), Scalar::Text(value.into()))).collect()
        };
        let overrule = |one: &Override| {
            let is_whole = one.files.starts_with("./") || one.files.starts_with('/');
            let files = if is_whole { Override::anchored(&relative(&one.files)) } else { one.files.clone() };
            [("match".into(), Scalar::Text(files)), (one.key.clone(), Scalar::Text(one.value.clone()))].into()
        };
        let read = Call {
            paths: call.paths.iter().map(|path| relative(path)).collect(),
            api: Some(call.api),
            spark: Some(call.version),
            options: settings(&call.options),
            conf: settings(&call.conf),
            schema: call.schema.clone(),
            cores: Some(call.cores).filter(|cores| *cores != Request::of_paths(Vec::new()).call.cores),
            min_partitions: call.min_partitions,
            upload_to: call.upload_to.clone(),
            append_to: report.request.append_to.as_deref().map(relative),
            databricks: call.databricks,
        };
        Self {
            version: VERSION,
            read,
            files: report.request.overrides.iter().map(overrule).collect(),
            steps: report.data.recipe.clone(),
        }
    }

    /// The request that it stands for, where the file is in `folder`.
    pub fn request(&self, folder: &Path) -> Request {
        let folder = glob::escape(&paths::normalise(&folder.to_string_lossy()));
        let placed = |path: &str| match Path::new(path).has_root() || path.contains("://") {
            true => path.to_owned(),
            false => paths::normalise(&format!("{folder}/{path}")),
        };
        let read = &self.read;
        let mut request = Request::of_paths(read.paths.iter().map(|path| placed(path)).collect());
        request.assumes_api = read.api.is_none();
        request.assumes_header = request.assumes_api && read.options.is_empty();
        request.recipe = self.steps.clone();
        for entry in &self.files {
            let files = entry.get("match").map(Scalar::text).unwrap_or_default();
            let files = if files.starts_with("./") { Override::anchored(&placed(&files)) } else { files };
            let keys = entry.iter().filter(|(key, _)| *key != "match");
            request.overrides.extend(keys.map(|(key, value)| Override {
                files: files.clone(),
                key: key.clone(),
                value: value.text(),
            }));
        }
        let call = &mut request.call;
        call.api = read.api.unwrap_or_default();
        call.version = read.spark.unwrap_or_default();
        call.options = read.options.iter().map(|(key, value)| (key, value.text())).collect();
        call.conf = read.conf.iter().map(|(key, value)| (key, value.text())).collect();
        call.schema.clone_from(&read.schema);
        call.cores = read.cores.unwrap_or(call.cores).max(1);
        call.min_partitions = read.min_partitions;
        call.upload_to.clone_from(&read.upload_to);
        call.databricks = read.databricks;
        request.append_to = read.append_to.as_deref().map(placed);
        request
    }
}

/// The text of a report's recipe, for a new file at `path`.
pub fn text_of(report: &Report, base: &Path, path: &Path) -> Result<String, String> {
    let file = RecipeFile::of(report, base, folder_of(path));
    if is_contract(path) {
        return odcs::text_of(file, report, path);
    }
    Ok(comments::laid_out(&file, report).map_err(|error| error.to_string())?.to_string())
}

/// Whether a file's name says that it is a contract of the Open Data Contract Standard.
pub fn is_contract(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ["yaml", "yml"].iter().any(|known| ending.eq_ignore_ascii_case(known)))
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn absolute(base: &Path, path: &str) -> String {
    paths::normalise(&base.join(path).to_string_lossy())
}

#[expect(clippy::disallowed_methods, reason = "a recipe is no file of the data, and is always on this machine")]
pub fn read_text(path: &Path) -> Result<String, String> {
    if path.to_string_lossy().contains("://") {
        return Err(say!(recipe_not_local).into());
    }
    let mut text = String::new();
    let read = std::fs::File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_string(&mut text));
    match read.map_err(|error| say!(labelled, label = path.display(), text = words::system_error(&error)))? as u64 {
        ..=MOST_BYTES => Ok(text),
        _ => Err(say!(recipe_too_large, path = path.display())),
    }
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::*;

    #[test]
    fn each_mistake_is_named_with_its_line() {
        let mistakes = [
            "[rows]\ndorp = ['totals']",
            "[rows]\ndrop = ['total']",
            "[rows]\ndrop-matching = ['(']",
            "[[columns]]\nname = 'a'\ntype = 'integr'",
            "[[columns]]\nname = 'a'\ndate-pattern = 'dd/mm/yyyy'",
            "[[columns]]\nname = 'a'\nnumber-pattern = '1,234'",
            "[[columns]]\nname = 'a'\n[[columns]]\nname = 'b'\nalso = ['A']",
            "[[columns]]\ntype = 'int'",
            "[[files]]\nmatch = '*.csv'\nencoding = 'klingon'",
            "[[files]]\nencoding = 'gbk'",
            "[rules]\nsmall-file = 'off'",
            "[read",
        ];
        let said = |text: &str| RecipeFile::parse(text).unwrap_err() + "\n";
        let all: String = mistakes
            .iter()
            .map(|text| said(&format!("version = 1\n{text}")))
            .chain(["", "version = 2", "version = '一'"].map(said))
            .collect();
        expect![[r#"
            line 3: there is no key `dorp`; the nearest is `drop`
            line 3: unknown variant `total`, expected one of `totals`, `likely-totals`, `footers`, `dashes`, `labels`, `marked`
            line 3: `(` is no regular expression
            line 4: `integr` is none of string, int, bigint, double, decimal(18,2), boolean, date and timestamp
            line 4: `dd/mm/yyyy` is no date pattern such as dd.MM.yyyy HH:mm
            line 4: `1,234` is no clear example such as 1.234,56 or 1,234.56
            line 6: the column `A` is named twice
            line 2: missing field `name`
            line 4: `klingon` is not an encoding; try gbk, shift_jis, windows-1252 or utf-16le
            line 3: `match` is missing, which says which files are meant
            line 3: there is no key `small-file`; the nearest is `small-files`
            line 2: unclosed table, expected `]`
            it lacks the line `version = 1`
            it has version 2, and this dryread reads version 1
            line 1: the value of `version` must be the number 1, without quotes
        "#]]
        .assert_eq(&all);
    }
}
