//! What a view can ask for.

use super::pasting::PlacedCall;
use crate::catalogue::Language;
use crate::cli::ViewName;
use crate::model::{Api, Override, Recipe, Version};
use crate::report::{Reading, Report, Request};

#[derive(Clone)]
pub enum Action {
    Open(Open),
    Edit(Edit),
    /// An entry, by its path.
    Select(String),
    Show(ViewName),
    /// A cell of the table, and its file.
    ShowRow {
        path: String,
        reading: Reading,
        row: u64,
        column: usize,
    },
    /// A line of a file as it is written, counted from 1.
    ShowLine {
        path: String,
        line: u64,
    },
    ShowPartition(usize),
    /// A finding, by its rule.
    ShowFinding(&'static str),
    Find,
    Pivot,
    /// Opens the table's inspector.
    Inspect,
    /// With no output named, at the last one.
    OpenFix(Option<super::views::fix::Output>),
    /// A column of the table, by its name.
    UseColumn(String, ColumnUse),
    /// The rows that the table shows.
    Export,
    /// All rows as meant.
    SaveTable,
    /// Lists all folders again.
    Refresh,
    /// The guesses about the selected file.
    OpenGuesses,
    OpenCall,
    OpenCommands,
    /// Makes some code the read call.
    Paste(Box<crate::code::Pasted>),
    /// Takes back the last change to the call or the recipe.
    Undo,
    Redo,
    /// Lets the open folder reach the stores that it names.
    Connect,
    Access(crate::model::Access),
    /// Forgets all options and overruled guesses.
    Reset,
    ToggleOptions,
    /// In the system's file manager.
    Reveal(std::path::PathBuf),
    /// With the system's program for such files.
    OpenFile(std::path::PathBuf),
    Copy(String),
    Theme(eframe::egui::ThemePreference),
    /// `None` follows the system.
    Language(Option<Language>),
    ToggleLessons,
    /// By its name.
    Learn(String),
    Pause,
    Resume,
}

#[derive(Clone)]
pub enum Open {
    Paths(Vec<String>),
    Dialog,
    /// By its folder's name.
    Sample(&'static str),
    /// Back to the welcome screen.
    Nothing,
}

/// A change to the request. `None` puts a value back to its default.
#[derive(Clone)]
pub enum Edit {
    Version(Version),
    Paths(Vec<String>),
    Api(Api),
    Option(String, Option<String>),
    Setting(String, Option<String>),
    Schema(Option<String>),
    UploadTo(Option<String>),
    Cores(u32),
    /// Takes a pasted call. `opened` are the paths that the folder was opened with.
    TakeCall {
        placed: Box<PlacedCall>,
        opened: Vec<String>,
    },
    MinPartitions(u32),
    Recipe(Box<Recipe>),
    /// The earlier drops to compare with.
    Against(Vec<String>),
    /// Has the recipe expect what the open files are like.
    AppendTo(Option<String>),
    Learn,
    /// All that a recipe's file says.
    TakeRecipe(Box<Request>),
    /// Overrules one guess about the files at these paths.
    Overrule {
        paths: Vec<String>,
        key: &'static str,
        value: Option<String>,
    },
    /// Undo takes them back as one.
    Together(Vec<Edit>),
    /// Takes out the first overrides, and adds the second in place of any with their files and key.
    Rules {
        old: Vec<Override>,
        new: Vec<Override>,
    },
}

impl From<Edit> for Action {
    fn from(edit: Edit) -> Self {
        Self::Edit(edit)
    }
}

impl Edit {
    pub fn apply(self, request: &mut Request, shown: Option<&Report>) {
        // Once the user takes the call in hand, what was assumed of it stays as it was shown.
        if matches!(self, Self::Option(..) | Self::Api(_))
            && let Some(shown) = shown.filter(|_| request.assumes_api || request.assumes_header)
        {
            request.call.api = shown.data.call.api;
            request.call.options = shown.data.call.options.clone();
            request.assumes_api = false;
            request.assumes_header = false;
        }
        let call = &mut request.call;
        match self {
            Self::Version(version) => call.version = version,
            Self::Paths(paths) => call.paths = paths,
            Self::Api(api) => {
                call.api = api;
                let is_kept = |key: &str| {
                    crate::spark::options::catalogue(call).any(|known| known.name.eq_ignore_ascii_case(key))
                };
                call.options = call.options.iter().filter(|(key, _)| is_kept(key)).collect();
                request.assumes_header = api == Api::Csv && call.options.is_empty();
            }
            Self::Option(key, Some(value)) => call.options.set(&key, &value),
            Self::Option(key, None) => call.options.remove(&key),
            Self::Setting(key, Some(value)) => call.conf.set(&key, &value),
            Self::Setting(key, None) => call.conf.remove(&key),
            Self::Schema(schema) => call.schema = schema,
            Self::UploadTo(target) => call.upload_to = target,
            Self::TakeCall { placed, opened } => placed.apply(request, &opened),
            Self::Recipe(recipe) => {
                request.recipe = *recipe;
                request.takes = Default::default();
                request.learns = false;
            }
            Self::Against(paths) => (request.against, request.learns) = (paths, false),
            Self::AppendTo(table) => request.append_to = table,
            Self::Learn => request.learns = true,
            Self::TakeRecipe(mut taken) => {
                if taken.call.paths.is_empty() {
                    taken.call.paths = std::mem::take(&mut call.paths);
                }
                *request = *taken;
            }
            Self::Together(edits) => edits.into_iter().for_each(|edit| edit.apply(request, shown)),
            Self::Cores(cores) => call.cores = cores,
            Self::MinPartitions(least) => call.min_partitions = Some(least),
            Self::Rules { old, new } => {
                let is_replaced =
                    |one: &Override| new.iter().any(|own| (&own.files, &own.key) == (&one.files, &one.key));
                request.overrides.retain(|one| !old.contains(one) && !is_replaced(one));
                request.overrides.extend(new);
            }
            Self::Overrule { paths, key, value } => {
                let globs: std::collections::BTreeSet<String> =
                    paths.iter().map(|path| Override::glob_for(path)).collect();
                request.overrides.retain(|old| old.key != key || !globs.contains(&old.files));
                let overrule = |files| Some(Override { files, key: key.into(), value: value.clone()? });
                request.overrides.extend(globs.into_iter().filter_map(overrule));
            }
        }
    }
}

#[derive(Clone, Copy)]
pub enum ColumnUse {
    Show,
    Sort { is_descending: bool },
    Nulls,
    Group,
}
