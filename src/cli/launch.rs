//! What the command line hands to the window.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::Failure;
use super::read::Read;
use crate::catalogue::Language;
use crate::report::Request;

#[derive(Args)]
pub struct Window {
    #[arg(value_name = "PATH", help = say!(help_paths_to_open))]
    paths: Vec<String>,
    #[arg(long, conflicts_with = "paths", help = say!(help_demo))]
    demo: bool,
    #[arg(long, value_name = "NAME", help = say!(help_view))]
    view: Option<ViewName>,
    #[arg(long, value_name = "PATH", help = say!(help_window_against))]
    against: Vec<String>,
    #[command(flatten)]
    read: Read,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum ViewName {
    #[default]
    Overview,
    Table,
    Shape,
    Lines,
    Compare,
    Headers,
    Encodings,
    Plan,
    Cluster,
}

/// What the window starts with.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    /// Where relative paths start.
    pub base: PathBuf,
    /// With no paths, the window starts on its welcome screen.
    pub request: Request,
    /// Whether the paths are those of the sample, which is still to be unpacked.
    pub demo: bool,
    /// Whether the paths stand on the command line itself, so that a remote one needs no click.
    pub names_paths: bool,
    pub view: ViewName,
    /// Only if `--lang` was given.
    pub language: Option<Language>,
}

impl Window {
    pub fn launch(&self, base: &Path, language: Option<Language>) -> Result<Launch, Failure> {
        let paths = if self.demo { vec![crate::learn::sample::EXPORTS.into()] } else { self.paths.clone() };
        Ok(Launch {
            base: base.into(),
            request: Request { against: self.against.clone(), ..self.read.request(paths)? },
            demo: self.demo,
            names_paths: !self.paths.is_empty(),
            view: self.view.unwrap_or_default(),
            language,
        })
    }
}
