//! The new text of a recipe that exists already, and that may hold what the window knows nothing of.

use std::path::{Path, PathBuf};

use super::{RecipeFile, VERSION, comments, folder_of, is_contract, read_text};
use crate::model::words;
use crate::report::Report;

/// A recipe's file as the window last opened or saved it.
#[derive(Clone)]
pub struct Seen {
    path: PathBuf,
    text: String,
    /// The part of it that the window had.
    pub file: RecipeFile,
}

/// What to do with a file that was not opened here, or was edited since.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WhenChanged {
    Ask,
    KeepBoth,
    Replace,
}

pub enum Draft {
    Ready(Box<Seen>),
    /// The user has to say, and this is why.
    Question(String),
}

impl Seen {
    pub fn open(path: &Path) -> Result<Self, String> {
        let text = if is_contract(path) { String::new() } else { read_text(path)? };
        Ok(Self { path: path.into(), text, file: RecipeFile::load(path)? })
    }

    /// For a file that does not exist yet.
    pub fn new(report: &Report, base: &Path, path: &Path) -> Result<Self, String> {
        let file = RecipeFile::of(report, base, folder_of(path));
        Ok(Self { path: path.into(), text: super::text_of(report, base, path)?, file })
    }

    pub fn text(&self) -> &str {
        &self.text
    }
}

impl Draft {
    /// Only a file that is a recipe is written over, and its comments stay.
    pub fn over(
        path: &Path,
        report: &Report,
        base: &Path,
        seen: Option<&Seen>,
        wish: WhenChanged,
    ) -> Result<Self, String> {
        if is_contract(path) {
            return Err(say!(recipe_keeps_contract).into());
        }
        let theirs = Seen::open(path).map_err(|why| say!(recipe_not_saved_over, why))?;
        let ours = RecipeFile::of(report, base, folder_of(path));
        let seen = seen.filter(|seen| seen.path == path);
        let is_blank = theirs.file == RecipeFile { version: VERSION, ..RecipeFile::default() };
        let is_as_seen = seen.is_some_and(|seen| seen.text == theirs.text);
        let file = match wish {
            WhenChanged::Ask if !(is_as_seen || is_blank || theirs.file == ours) => {
                return Ok(Self::Question(question(&theirs, &ours, seen.is_some())));
            }
            WhenChanged::Ask | WhenChanged::KeepBoth => {
                ours.with_changes_of(&theirs.file, seen.map(|seen| &seen.file))?
            }
            WhenChanged::Replace => ours.clone(),
        };
        let fresh = comments::laid_out(&file, report).map_err(|error| error.to_string())?;
        let earlier = theirs.text.trim_start_matches('\u{feff}');
        let mut kept = earlier.parse().map_err(|error: toml_edit::TomlError| error.to_string())?;
        comments::update(&mut kept, &fresh);
        Ok(Self::Ready(Seen { path: path.into(), text: kept.to_string(), file: ours }.into()))
    }
}

fn question(theirs: &Seen, ours: &RecipeFile, was_seen: bool) -> String {
    let name = theirs.path.file_name().unwrap_or_default().to_string_lossy();
    let paths = &theirs.file.read.paths;
    if was_seen {
        say!(recipe_edited_since, name)
    } else if paths.is_empty() || *paths == ours.read.paths {
        say!(recipe_exists, name)
    } else {
        say!(recipe_of_other_paths, name, paths = words::list(paths))
    }
}
