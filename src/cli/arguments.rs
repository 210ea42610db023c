//! The commands and their flags.

use std::path::PathBuf;
use std::str::FromStr;

use clap::{Args, Parser, Subcommand, ValueEnum};

use super::Failure;
use super::launch::Window;
use super::read::Read;
use crate::fix::CopyFormat;
use crate::rules::Severity;

/// A dry run of spark.read: see what Apache Spark will make of a folder, before uploading it and without Java.
///
/// With no command, opens the window.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub window: Window,
}

#[derive(Subcommand)]
pub enum Command {
    /// Compare what Spark gets with what the files hold, and say what is wrong
    Check {
        #[command(flatten)]
        common: Common,
        /// Also write the report as one page of HTML, to a file that does not exist yet
        #[arg(long, value_name = "FILE")]
        html: Option<PathBuf>,
        /// Also write a letter that tells the sender what to change, to a file that does not exist yet
        #[arg(long, value_name = "FILE")]
        letter: Option<PathBuf>,
        /// Also write the findings as JUnit XML, to a file that does not exist yet
        #[arg(long, value_name = "FILE")]
        junit: Option<PathBuf>,
        /// Earlier, good drops: expect what a recipe learnt from them would, and find the rows that they have already
        #[arg(long, value_name = "PATH")]
        against: Vec<String>,
        /// The least severity that gives exit status 1
        #[arg(long, default_value = "warning")]
        fail_on: FailOn,
    },
    /// Write a PySpark script that reads the table as meant, or a clean copy of it
    Fix {
        /// Folders, files or Hadoop globs
        #[arg(required_unless_present_any = ["call", "recipe"], value_name = "PATH")]
        paths: Vec<String>,
        #[command(flatten)]
        way: FixTarget,
        /// The format of the copy
        #[arg(long, default_value = "parquet", conflicts_with = "script")]
        format: CopyFormat,
        #[command(flatten)]
        read: Read,
    },
    /// Write a recipe with the read call, every suggestion, and what to expect of the next drop
    Init {
        /// Folders, files or Hadoop globs
        #[arg(required_unless_present_any = ["call", "recipe"], value_name = "PATH")]
        paths: Vec<String>,
        /// A file that does not exist yet. A name such as orders.odcs.yaml makes it an Open Data Contract Standard file
        #[arg(long, value_name = "FILE", default_value = crate::recipe::FILE_NAME)]
        output: PathBuf,
        /// Accept the findings that these files have, as when you always upload the clean copy
        #[arg(long)]
        accept: bool,
        #[command(flatten)]
        read: Read,
    },
    /// What a rule means and what to do about it; with no rule, the list of all
    Explain { rule: Option<String> },
    /// The table as Spark reads it, with its files, columns and partitions
    Predict {
        #[command(flatten)]
        common: Common,
        /// How many rows to print: a number, or `all`
        #[arg(long, default_value = "20", value_name = "N|all")]
        limit: Limit,
        /// Stop at the plan, and read no rows
        #[arg(long)]
        plan_only: bool,
    },
    /// The table as its files' author meant it
    Table {
        #[command(flatten)]
        common: Common,
        /// How many rows to print: a number, or `all` [default: 20]
        #[arg(long, value_name = "N|all")]
        limit: Option<Limit>,
        /// Stream the rows to standard output in this format; all of them, unless there is a --limit
        #[arg(long, conflicts_with = "json")]
        format: Option<super::export::Format>,
    },
    /// The tables that the files hold, each with the name that --table takes
    Tables(Common),
    /// Every entry under the paths, whether Spark reads it, and why not
    Files(Common),
    /// The headers of all files, and where each column lands in Spark
    Headers(Common),
    /// Each file's encoding, beside what Spark takes it for
    Encodings(Common),
    /// Where a job's paths point on a cluster, and what spark-submit ships
    Cluster(super::cluster::Cluster),
    /// Print the script that completes dryread's commands in a shell
    Completions { shell: clap_complete::Shell },
    /// Write the man pages to a folder
    #[command(hide = true)]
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
    /// Write a Python module with read(spark) to this new file
    #[arg(long, value_name = "FILE")]
    pub script: Option<PathBuf>,
    /// Write the table as meant to this new folder, or with --format xlsx to this new file
    #[arg(long, value_name = "DIR")]
    pub copy: Option<PathBuf>,
}

#[derive(Args)]
pub struct Common {
    /// Folders, files or Hadoop globs, as Spark would be given them
    #[arg(required_unless_present_any = ["call", "recipe"], value_name = "PATH")]
    pub paths: Vec<String>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub read: Read,
}

#[derive(Clone, Copy)]
pub struct Limit(pub u64);

impl FromStr for Limit {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text == "all" {
            Ok(Self(u64::MAX))
        } else {
            text.parse().map(Self).map_err(|_| "expected a number, or `all`")
        }
    }
}
