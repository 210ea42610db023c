use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::{Args, Parser, Subcommand, ValueEnum};

use super::Failure;
use crate::code;
use crate::fix::CopyFormat;
use crate::model::{Api, Override, Version, words};
use crate::report::{Report, Request};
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
        /// The least severity that gives exit status 1
        #[arg(long, default_value = "warning")]
        fail_on: FailOn,
    },
    /// Write a PySpark script that reads the table as meant, or a clean copy of it
    Fix {
        /// Folders, files or Hadoop globs
        #[arg(required_unless_present = "call", value_name = "PATH")]
        paths: Vec<String>,
        #[command(flatten)]
        way: Way,
        /// The format of the copy
        #[arg(long, default_value = "parquet", conflicts_with = "script")]
        format: CopyFormat,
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
        /// How many rows to print: a number, or `all`
        #[arg(long, default_value = "20", value_name = "N|all")]
        limit: Limit,
    },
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
    /// The status of a finding stands even if nobody reads the report to its end.
    pub fn status(
        self,
        mut found: impl Iterator<Item = Severity>,
        printed: Result<(), Failure>,
    ) -> Result<u8, Failure> {
        let least = if matches!(self, Self::Error) { Severity::Error } else { Severity::Warning };
        if found.any(|severity| severity >= least) { Ok(super::FOUND_FAULT) } else { printed.map(|()| 0) }
    }
}

#[derive(Args)]
#[group(required = true, multiple = false)]
pub struct Way {
    /// Write a Python module with read(spark) to this new file
    #[arg(long, value_name = "FILE")]
    pub script: Option<PathBuf>,
    /// Write the table as meant to this new folder
    #[arg(long, value_name = "DIR")]
    pub copy: Option<PathBuf>,
}

#[derive(Args)]
pub struct Common {
    /// Folders, files or Hadoop globs, as Spark would be given them
    #[arg(required_unless_present = "call", value_name = "PATH")]
    pub paths: Vec<String>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub read: Read,
}

#[derive(Args)]
pub struct Window {
    /// Folders, files or Hadoop globs to open
    #[arg(value_name = "PATH")]
    paths: Vec<String>,
    /// Open the messy sample folder that comes with dryread
    #[arg(long, conflicts_with = "paths")]
    demo: bool,
    /// The view to start in
    #[arg(long, value_name = "NAME")]
    view: Option<ViewName>,
    #[command(flatten)]
    read: Read,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum ViewName {
    #[default]
    Overview,
    Headers,
    Encodings,
    Plan,
    Table,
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
    pub view: ViewName,
}

impl Window {
    pub fn launch(&self, base: &Path) -> Result<Launch, Failure> {
        let paths = if self.demo { vec![crate::sample::PATH.into()] } else { self.paths.clone() };
        Ok(Launch {
            base: base.into(),
            request: self.read.request(paths)?,
            demo: self.demo,
            view: self.view.unwrap_or_default(),
        })
    }
}

#[derive(Args)]
#[command(next_help_heading = "The read call")]
pub struct Read {
    /// The Spark version [default: 4]
    #[arg(long, value_name = "3.5|4")]
    spark: Option<Version>,
    /// Your own spark.read or sc.textFile call, in PySpark or Scala. It is parsed, never run. A PATH stands in for
    /// its path, and the other flags win over it
    #[arg(long, value_name = "CODE")]
    call: Option<String>,
    /// csv, json, text, parquet, orc, binaryFile, textFile, wholeTextFiles, sequenceFile or newAPIHadoopFile
    /// [default: the files' own format]
    #[arg(long)]
    api: Option<Api>,
    /// A read option, by Spark's own name. With no option and no --api, CSV files with headers get header=true
    #[arg(short, long = "option", value_name = "KEY=VALUE", value_parser = pair)]
    options: Vec<(String, String)>,
    /// A Spark setting, such as spark.sql.files.maxPartitionBytes=64m
    #[arg(long, value_name = "KEY=VALUE", value_parser = pair)]
    conf: Vec<(String, String)>,
    /// A schema, such as 'id INT, name STRING'
    #[arg(long, value_name = "DDL")]
    schema: Option<String>,
    /// Spark's default parallelism [default: this machine's cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    cores: Option<u32>,
    /// The minPartitions of an RDD
    #[arg(long, value_name = "N")]
    min_partitions: Option<u32>,
    /// Where the folder will be when Spark reads it, such as hdfs:///data. Nothing connects there
    #[arg(long, value_name = "URI")]
    upload_to: Option<String>,
    /// Overrule a guess about some files, such as '*_cn.csv:encoding=gbk'. The keys are encoding, delimiter,
    /// quote, escape, header, skip, dates, decimal and include
    #[arg(long = "override", value_name = "GLOB:KEY=VALUE")]
    overrides: Vec<Override>,
}

impl Read {
    pub fn request(&self, paths: Vec<String>) -> Result<Request, Failure> {
        let mut request = Request::of_paths(paths.clone());
        request.assumes_api = self.api.is_none() && self.call.is_none();
        request.assumes_header = request.assumes_api && self.options.is_empty();
        request.overrides.clone_from(&self.overrides);
        let call = &mut request.call;
        if let Some(text) = &self.call {
            let refuse = |problem: &code::Problem| Failure::Message(format!("--call: {}", problem.describe(text)));
            let pasted = code::parse(text).map_err(|problem| refuse(&problem))?;
            pasted.path_problem.as_ref().filter(|_| paths.is_empty()).map_or(Ok(()), |problem| Err(refuse(problem)))?;
            pasted.apply(call, &paths, paths.iter().all(|path| Path::new(path).is_dir()));
        }
        (call.version, call.api) = (self.spark.unwrap_or_default(), self.api.unwrap_or(call.api));
        self.options.iter().for_each(|(key, value)| call.options.set(key, value));
        self.conf.iter().for_each(|(key, value)| call.conf.set(key, value));
        (call.schema, call.upload_to) =
            (self.schema.clone().or(call.schema.take()), self.upload_to.clone().or(call.upload_to.take()));
        (call.cores, call.min_partitions) =
            (self.cores.unwrap_or(call.cores), self.min_partitions.or(call.min_partitions));
        request.is_spelled_out = self.spark.is_some() || self.cores.is_some() || request != Request::of_paths(paths);
        Ok(request)
    }
}

/// The `dryread check` command that gives a report.
pub fn command_for(report: &Report) -> String {
    let call = &report.call;
    let mut flags = vec![
        ("--spark", call.version.name().to_owned()),
        ("--api", call.api.name().into()),
        ("--cores", call.cores.to_string()),
    ];
    flags.extend(call.options.iter().map(|(key, value)| ("-o", format!("{key}={value}"))));
    flags.extend(call.conf.iter().map(|(key, value)| ("--conf", format!("{key}={value}"))));
    flags.extend(call.schema.clone().map(|schema| ("--schema", schema)));
    flags.extend(call.min_partitions.map(|least| ("--min-partitions", least.to_string())));
    flags.extend(call.upload_to.clone().map(|target| ("--upload-to", target)));
    flags.extend(report.request.overrides.iter().map(|one| ("--override", one.to_string())));
    let paths = call
        .paths
        .iter()
        .map(|path| words::shell_word(&if path.starts_with('-') { format!("./{path}") } else { path.clone() }));
    let flags = flags.iter().map(|(flag, value)| {
        format!("{flag}{}{}", if value.starts_with('-') { "=" } else { " " }, words::shell_word(value))
    });
    ["dryread check".into()].into_iter().chain(paths).chain(flags).collect::<Vec<_>>().join(" ")
}

fn pair(text: &str) -> Result<(String, String), String> {
    let (key, value) = text.split_once('=').filter(|(key, _)| !key.is_empty()).ok_or("expected KEY=VALUE")?;
    Ok((key.into(), value.into()))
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
