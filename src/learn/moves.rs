//! What a lesson does to its scratch folder and its call.
#![expect(clippy::disallowed_methods, reason = "it edits the folder of a lesson, which dryread made")]

use std::path::Path;
use std::{fs, io};

use base64::Engine;
use serde::Deserialize;
use tempfile::TempDir;

use super::Lesson;
use crate::model::Version;
use crate::report::Request;

#[derive(Deserialize)]
#[serde(untagged)]
pub enum Content {
    Text(String),
    /// Pieces of text, each with how often it is repeated.
    Repeats(Vec<(String, usize)>),
    Encoded {
        text: String,
        encoding: String,
    },
    Packed {
        base64: String,
    },
    /// As many files, with their numbers in place of `{n}` in name and text.
    Copies {
        text: String,
        copies: usize,
    },
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Move {
    Call(String),
    Spark(Version),
    Write(String, Content),
    Rename(String, String),
    Remove(String),
    /// The text of a recipe, whose steps replace those so far.
    Recipe(String),
    Submit(String),
    /// The path that the submitted job reads.
    Reads(String),
}

/// What a lesson has asked for so far.
#[derive(Clone, Default, PartialEq)]
pub struct Workspace {
    pub request: Request,
    pub submit: String,
    pub reads: Vec<String>,
}

impl Lesson {
    /// A scratch folder with the lesson's files, which is removed when dropped.
    pub fn unpack(&self) -> io::Result<TempDir> {
        let folder = tempfile::Builder::new().prefix("dryread-lesson-").tempdir()?;
        self.files.iter().try_for_each(|(name, content)| content.write(folder.path(), name))?;
        Ok(folder)
    }
}

impl Content {
    fn write(&self, folder: &Path, name: &str) -> io::Result<()> {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        match self {
            Self::Text(text) => fs::write(path, text),
            Self::Repeats(pieces) => {
                fs::write(path, pieces.iter().map(|(text, times)| text.repeat(*times)).collect::<String>())
            }
            Self::Encoded { text, encoding } => {
                let encoding =
                    encoding_rs::Encoding::for_label(encoding.as_bytes()).ok_or(io::ErrorKind::InvalidData)?;
                fs::write(path, encoding.encode(text).0)
            }
            Self::Packed { base64 } => {
                fs::write(path, base64::prelude::BASE64_STANDARD.decode(base64).map_err(io::Error::other)?)
            }
            Self::Copies { text, copies } => (0..*copies).map(|number| format!("{number:03}")).try_for_each(|number| {
                fs::write(folder.join(name.replace("{n}", &number)), text.replace("{n}", &number))
            }),
        }
    }
}

impl Move {
    /// `folder` is the lesson's own.
    pub fn make(&self, folder: &TempDir, stage: &mut Workspace) -> io::Result<()> {
        let folder = folder.path();
        let call = &mut stage.request.call;
        match self {
            Self::Call(code) => {
                call.cores = 2;
                crate::code::parse(code).map_err(|problem| io::Error::other(problem.message))?.apply(call, &[], false);
            }
            Self::Spark(version) => call.version = *version,
            Self::Write(name, content) => content.write(folder, name)?,
            Self::Rename(from, to) => fs::rename(folder.join(from), folder.join(to))?,
            Self::Remove(name) if folder.join(name).is_dir() => fs::remove_dir_all(folder.join(name))?,
            Self::Remove(name) => fs::remove_file(folder.join(name))?,
            Self::Recipe(text) => {
                stage.request.recipe = crate::recipe::RecipeFile::parse(text).map_err(io::Error::other)?.steps
            }
            Self::Submit(line) => stage.submit.clone_from(line),
            Self::Reads(path) => stage.reads = vec![path.clone()],
        }
        Ok(())
    }
}
