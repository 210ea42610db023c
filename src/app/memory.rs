//! What the window remembers of folders: which were opened last, and how each was read.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::stored::{Stored, UnknownKeys};
use crate::model::{Api, Override, Recipe, Settings, Version, glob};
use crate::report::Request;
use crate::source::paths;
use crate::spark;

#[derive(Default, Serialize, Deserialize)]
pub struct Recent {
    /// The newest first.
    pub paths: Vec<String>,
}

impl Stored for Recent {
    const NAME: &str = "recent";
    const VERSION: u32 = 1;
}

impl Recent {
    pub fn add(&mut self, path: &str) {
        self.paths.retain(|known| known != path);
        self.paths.insert(0, path.into());
        self.paths.truncate(8);
    }
}

/// What does not belong to one folder.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Preferences {
    /// `None` follows the system.
    pub is_dark: Option<bool>,
    pub zoom: Option<f32>,
    /// With its credentials taken out.
    pub submit_line: Option<String>,
    /// Its code, which may be one that only a later release knows. `None` follows the system.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
}

impl Stored for Preferences {
    const NAME: &str = "window";
    const VERSION: u32 = 1;
}

#[derive(Default, Serialize, Deserialize)]
pub struct Folders {
    folders: Vec<Folder>,
}

impl Stored for Folders {
    const NAME: &str = "folders";
    const VERSION: u32 = 1;
}

/// Paths and globs that start with `./` lie inside the folder, however its own path is typed.
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Folder {
    path: String,
    reads: Vec<String>,
    spark: Version,
    /// `None` while it is taken from the files.
    api: Option<Api>,
    assumes_header: bool,
    options: Settings,
    conf: Settings,
    schema: Option<String>,
    cores: u32,
    min_partitions: Option<u32>,
    upload_to: Option<String>,
    /// Glob, key and value.
    overrides: Vec<[String; 3]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    recipe: Option<Recipe>,
    #[serde(flatten)]
    unknown: UnknownKeys,
}

/// An opened path.
#[derive(Clone)]
pub struct Home {
    pub absolute: String,
    typed: String,
    /// Where relative paths start.
    base: PathBuf,
}

impl Home {
    /// `None` for a path that dryread cannot read.
    pub fn of(typed: &str, base: &Path) -> Option<Self> {
        let absolute = absolute(&spark::readable_path(typed)?, base);
        Some(Self {
            typed: if typed.contains(":/") { absolute.clone() } else { typed.into() },
            absolute,
            base: base.into(),
        })
    }
}

fn absolute(path: &str, base: &Path) -> String {
    spark::local_path(path).map_or(path.into(), |path| paths::normalise(&base.join(path).to_string_lossy()))
}

impl Folders {
    pub fn remember(&mut self, home: &Home, request: &Request) {
        let old = self.folders.extract_if(.., |folder| folder.path == home.absolute).last();
        let new = Folder { unknown: old.map(|old| old.unknown).unwrap_or_default(), ..Folder::of(home, request) };
        if new != Folder::of(home, &Request::of_paths(vec![home.typed.clone()])) {
            self.folders.push(new);
        }
    }

    pub fn recall(&self, home: &Home) -> Option<Request> {
        let folder = self.folders.iter().find(|folder| folder.path == home.absolute)?;
        let root = paths::normalise(&home.typed);
        let outside = |root: &str, path: &str| match path.strip_prefix("./") {
            Some("") => root.into(),
            Some(rest) => paths::join(root, rest),
            None => path.to_owned(),
        };
        let mut request = Request::of_paths(folder.reads.iter().map(|path| outside(&root, path)).collect());
        request.assumes_api = folder.api.is_none();
        request.assumes_header = folder.assumes_header;
        let overrule = |[files, key, value]: &[String; 3]| Override {
            files: if files.starts_with("./") {
                Override::anchored(&outside(&glob::escape(&root), files))
            } else {
                files.clone()
            },
            key: key.clone(),
            value: value.clone(),
        };
        request.overrides = folder.overrides.iter().map(overrule).collect();
        request.recipe = folder.recipe.clone().unwrap_or_default();
        let call = &mut request.call;
        call.version = folder.spark;
        call.api = folder.api.unwrap_or_default();
        call.cores = folder.cores.max(1);
        call.options = folder.options.clone();
        call.conf = folder.conf.clone();
        call.schema = folder.schema.clone();
        call.min_partitions = folder.min_partitions;
        call.upload_to = folder.upload_to.clone();
        Some(request).filter(|request| !request.call.paths.is_empty())
    }
}

impl Folder {
    fn of(home: &Home, request: &Request) -> Self {
        let call = request.call.clone();
        let root = paths::normalise(&home.typed);
        let inside = |root: &str, path: &str| match paths::below(root, path) {
            _ if paths::normalise(path) == root => Some("./".into()),
            rest => rest.map(|rest| format!("./{rest}")),
        };
        let read = |path: &String| {
            let path = absolute(path, &home.base);
            inside(&home.absolute, &path).unwrap_or(path)
        };
        let overrule = |one: &Override| {
            let whole = one.files.strip_prefix("./").unwrap_or(&one.files);
            let is_tail = root == "." && whole == one.files;
            let files = inside(&glob::escape(&root), whole).filter(|_| !is_tail);
            [files.unwrap_or(whole.into()), one.key.clone(), one.value.clone()]
        };
        Self {
            path: home.absolute.clone(),
            reads: call.paths.iter().map(read).collect(),
            spark: call.version,
            api: Some(call.api).filter(|_| !request.assumes_api),
            assumes_header: request.assumes_header,
            options: call.options,
            conf: call.conf,
            schema: call.schema,
            cores: call.cores,
            min_partitions: call.min_partitions,
            upload_to: call.upload_to,
            overrides: request.overrides.iter().map(overrule).collect(),
            recipe: Some(request.recipe.clone()).filter(|recipe| *recipe != Recipe::default()),
            unknown: UnknownKeys::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::app::stored::StoredFile;
    use crate::app::stored::tests::assert_opens_whole;

    #[test]
    fn what_earlier_releases_stored_opens_whole() {
        assert_opens_whole::<Recent>();
        assert_opens_whole::<Folders>();
        assert_opens_whole::<Preferences>();
    }

    #[test]
    #[expect(clippy::disallowed_methods, reason = "it looks at the stored file")]
    fn what_a_later_release_stored_stays_whole() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("window.json");
        let after_zooming = |stored: &str| {
            std::fs::write(&path, stored).unwrap();
            StoredFile::<Preferences>::load(Some(folder.path().into())).update(|own| own.zoom = Some(2.0));
            serde_json::from_slice::<Value>(&std::fs::read(&path).unwrap()).unwrap()
        };
        assert_eq!(after_zooming(r#"{"version": 2, "zoom": "large"}"#), json!({"version": 2, "zoom": "large"}));
        let stored = after_zooming(r#"{"version": 1, "language": "zh"}"#);
        assert_eq!((&stored["language"], &stored["zoom"]), (&json!("zh"), &json!(2.0)));
        let stored = after_zooming(r#"{"version": 1, "language": "tlh", "font": "serif"}"#);
        assert_eq!((&stored["language"], &stored["font"]), (&json!("tlh"), &json!("serif")));
    }
}
