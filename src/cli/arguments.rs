//! The commands and their flags.

use std::path::PathBuf;
use std::str::FromStr;

use clap::{Args, Parser, Subcommand, ValueEnum};

use super::Failure;
use super::language::Tag;
use super::launch::Window;
use super::read::Read;
use crate::catalogue::Language;
use crate::fix::CopyFormat;
use crate::rules::Severity;

#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, arg = super::language::flag())]
#[command(about = say!(help_about), long_about = say!(help_long_about))]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub window: Window,
}

#[derive(Subcommand)]
pub enum Command {
    #[command(about = say!(help_command_check))]
    Check {
        #[command(flatten)]
        common: Common,
        #[arg(long, value_name = "FILE", help = say!(help_html))]
        html: Option<PathBuf>,
        #[arg(long, value_name = "FILE", help = say!(help_letter))]
        letter: Option<PathBuf>,
        #[arg(long, value_name = "LANG", value_parser = Tag, requires = "letter", help = say!(help_letter_lang))]
        letter_lang: Option<Language>,
        #[arg(long, value_name = "FILE", help = say!(help_junit))]
        junit: Option<PathBuf>,
        #[arg(long, value_name = "PATH", help = say!(help_against))]
        against: Vec<String>,
        #[arg(long, default_value = "warning", help = say!(help_fail_on))]
        fail_on: FailOn,
    },
    #[command(about = say!(help_command_fix))]
    Fix {
        #[arg(required_unless_present_any = ["call", "recipe"], value_name = "PATH", help = say!(help_paths))]
        paths: Vec<String>,
        #[command(flatten)]
        way: FixTarget,
        #[arg(long, default_value = "parquet", conflicts_with = "script", help = say!(help_copy_format))]
        format: CopyFormat,
        #[command(flatten)]
        read: Read,
    },
    #[command(about = say!(help_command_init))]
    Init {
        #[arg(required_unless_present_any = ["call", "recipe"], value_name = "PATH", help = say!(help_paths))]
        paths: Vec<String>,
        #[arg(long, value_name = "FILE", default_value = crate::recipe::FILE_NAME, help = say!(help_output))]
        output: PathBuf,
        #[arg(long, help = say!(help_accept))]
        accept: bool,
        #[command(flatten)]
        read: Read,
    },
    #[command(about = say!(help_command_explain))]
    Explain { rule: Option<String> },
    #[command(about = say!(help_command_predict))]
    Predict {
        #[command(flatten)]
        common: Common,
        #[arg(long, default_value = "20", value_name = "N|all", help = say!(help_predict_limit))]
        limit: Limit,
        #[arg(long, help = say!(help_plan_only))]
        plan_only: bool,
    },
    #[command(about = say!(help_command_table))]
    Table {
        #[command(flatten)]
        common: Common,
        #[arg(long, value_name = "N|all", help = say!(help_table_limit))]
        limit: Option<Limit>,
        #[arg(long, conflicts_with = "json", help = say!(help_stream_format))]
        format: Option<super::export::Format>,
    },
    #[command(about = say!(help_command_tables))]
    Tables(Common),
    #[command(about = say!(help_command_files))]
    Files(Common),
    #[command(about = say!(help_command_headers))]
    Headers(Common),
    #[command(about = say!(help_command_encodings))]
    Encodings(Common),
    #[command(about = say!(help_command_cluster))]
    Cluster(super::cluster::Cluster),
    #[command(about = say!(help_command_completions))]
    Completions { shell: clap_complete::Shell },
    #[command(hide = true, about = say!(help_command_manual))]
    Manual { folder: PathBuf },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum FailOn {
    Error,
    Warning,
}

impl FailOn {
    pub fn least(self) -> Severity {
        if matches!(self, Self::Error) { Severity::Error } else { Severity::Warning }
    }

    pub fn status(
        self,
        mut found: impl Iterator<Item = Severity>,
        printed: Result<(), Failure>,
    ) -> Result<u8, Failure> {
        if found.any(|severity| severity >= self.least()) {
            super::ignore_closed_pipe(printed).map(|()| super::FOUND_FAULT)
        } else {
            printed.map(|()| 0)
        }
    }
}

#[derive(Args)]
#[group(required = true, multiple = false)]
pub struct FixTarget {
    #[arg(long, value_name = "FILE", help = say!(help_script))]
    pub script: Option<PathBuf>,
    #[arg(long, value_name = "DIR", help = say!(help_copy))]
    pub copy: Option<PathBuf>,
}

#[derive(Args)]
pub struct Common {
    #[arg(required_unless_present_any = ["call", "recipe"], value_name = "PATH", help = say!(help_paths_as_for_spark))]
    pub paths: Vec<String>,
    #[arg(long, help = say!(help_json))]
    pub json: bool,
    #[command(flatten)]
    pub read: Read,
}

#[derive(Clone, Copy)]
pub struct Limit(pub u64);

impl FromStr for Limit {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text == "all" { Ok(Self(u64::MAX)) } else { text.parse().map(Self).map_err(|_| say!(cli_expected_limit)) }
    }
}
