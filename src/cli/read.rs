//! The read call as flags, in both directions.

use std::path::{Path, PathBuf};

use clap::Args;

use super::Failure;
use crate::code;
use crate::dataset::Suggestion;
use crate::model::{Access, Api, Override, Overrides, Version, words};
use crate::recipe::{self, RecipeFile};
use crate::report::{Report, Request};
use crate::source::Location;

#[derive(Args)]
#[command(next_help_heading = "The read call")]
pub struct Read {
    /// The Spark version: 3.5, 4.0, 4.1, 4.2 or 4.3. Plain 4 is 4.3 [default: 4]
    #[arg(long, value_name = "VERSION")]
    spark: Option<Version>,
    /// Your own spark.read or sc.textFile call, in PySpark or Scala. It is parsed, never run. A PATH stands in for
    /// its path, and the other flags win over it
    #[arg(long, value_name = "CODE")]
    call: Option<String>,
    /// csv, json, text, parquet, orc, avro, xml, delta, binaryFile, textFile, wholeTextFiles, sequenceFile or newAPIHadoopFile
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
    /// The folder of a Delta table: say whether the rows can be appended to it, and give both fixes its names and types
    #[arg(long, value_name = "TABLE")]
    append_to: Option<String>,
    /// Take every suggestion: drop totals, merge renamed columns, and so on. `dryread check` lists them
    #[arg(long)]
    suggested: bool,
    /// Take the suggestions or offers of one kind, such as totals or unpivot. It can be repeated
    #[arg(long = "take", value_name = "KIND", value_parser = Suggestion::kind_named)]
    takes: Vec<&'static str>,
    /// Which of several tables to read. `dryread tables` lists them. Repeat it to say that two are one
    #[arg(long = "table", value_name = "NAME")]
    tables: Vec<String>,
    /// A recipe, as `dryread init` writes it, or an Open Data Contract Standard file. The other flags and a PATH win over its call
    #[arg(long, value_name = "FILE")]
    recipe: Option<PathBuf>,
    /// Overrule a guess about some files, such as '*_cn.csv:encoding=gbk'. The keys are encoding, delimiter,
    /// widths, quote, escape, header, skip, dates, decimal and include
    #[arg(long = "override", value_name = "GLOB:KEY=VALUE")]
    overrides: Vec<Override>,
    /// Read S3 without keys, as for a public bucket
    #[arg(long, help_heading = "S3 and HDFS")]
    anonymous: bool,
    /// The most to fetch, such as 5g. More than 1 GiB needs this flag. Files beyond it are reported as not checked
    #[arg(long, value_name = "SIZE", value_parser = size, help_heading = "S3 and HDFS")]
    max_bytes: Option<u64>,
}

impl Read {
    pub fn request(&self, paths: Vec<String>) -> Result<Request, Failure> {
        let mut request = match &self.recipe {
            Some(path) => RecipeFile::load(path).map_err(Failure::Message)?.request(recipe::folder_of(path)),
            None => Request::of_paths(Vec::new()),
        };
        if !paths.is_empty() {
            request.call.paths.clone_from(&paths);
        } else if let Some(path) = self.recipe.as_ref().filter(|_| request.call.paths.is_empty() && self.call.is_none())
        {
            return Err(Failure::Message(format!("{} has no paths under [read], so give a PATH", path.display())));
        }
        request.assumes_api &= self.api.is_none() && self.call.is_none();
        request.assumes_header &= request.assumes_api && self.options.is_empty();
        request.overrides.extend(self.overrides.iter().cloned());
        request.takes.kinds.extend(&self.takes);
        request.append_to = self.append_to.clone().or(request.append_to.take());
        if self.suggested {
            request.take_all_suggestions();
        }
        if !self.tables.is_empty() {
            request.recipe.table.pick.clone_from(&self.tables);
        }
        let call = &mut request.call;
        if let Some(text) = &self.call {
            let refuse = |problem: &code::Problem| Failure::Message(format!("--call: {}", problem.describe(text)));
            let pasted = code::parse(text).map_err(|problem| refuse(&problem))?;
            pasted.path_problem.as_ref().filter(|_| paths.is_empty()).map_or(Ok(()), |problem| Err(refuse(problem)))?;
            pasted.apply(call, &paths, paths.iter().all(|path| Location::local(Path::new(path)).is_folder()));
        }
        call.version = self.spark.unwrap_or(call.version);
        call.api = self.api.unwrap_or(call.api);
        self.options.iter().for_each(|(key, value)| call.options.set(key, value));
        self.conf.iter().for_each(|(key, value)| call.conf.set(key, value));
        call.schema = self.schema.clone().or(call.schema.take());
        call.upload_to = self.upload_to.clone().or(call.upload_to.take());
        call.cores = self.cores.unwrap_or(call.cores);
        call.min_partitions = self.min_partitions.or(call.min_partitions);
        request.is_spelled_out = self.spark.is_some() || self.cores.is_some() || request != Request::of_paths(paths);
        request.access = Access { is_anonymous: self.anonymous, max_bytes: self.max_bytes, ..Access::default() };
        Ok(request.without_logins())
    }

    /// The `--override` flags that match no file. Those of a recipe may be for another drop, so they do not count.
    pub fn idle_overrides(&self, report: &Report) -> Vec<&Override> {
        let overrides = Overrides::new(&self.overrides);
        let mut idle: Vec<&Override> = self.overrides.iter().collect();
        for item in &report.data.items {
            if idle.is_empty() {
                break;
            }
            let used = [&item.input.path(), &item.input.entry.path]
                .map(|path| overrides.matching(path, &item.overruled_as))
                .concat();
            idle.retain(|one| !used.contains(one));
        }
        idle
    }
}

/// The `dryread check` command that gives a report.
pub fn command_for(report: &Report) -> String {
    let call = &report.data.call;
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
    flags.extend(report.request.access.max_bytes.map(|most| ("--max-bytes", most.to_string())));
    flags.extend(report.request.append_to.clone().map(|table| ("--append-to", table)));
    flags.extend(report.request.against.iter().map(|path| ("--against", path.clone())));
    flags.extend(report.request.overrides.iter().map(|one| ("--override", one.to_string())));
    flags.extend(report.request.recipe.table.pick.iter().map(|name| ("--table", name.clone())));
    let paths = call
        .paths
        .iter()
        .map(|path| words::shell_word(&if path.starts_with('-') { format!("./{path}") } else { path.clone() }));
    let flags = flags.iter().map(|(flag, value)| {
        format!("{flag}{}{}", if value.starts_with('-') { "=" } else { " " }, words::shell_word(value))
    });

    let own = if report.request.against.is_empty() && report.request.append_to.is_none() {
        &report.data.recipe
    } else {
        &report.request.recipe
    };
    let recipe = (own.has_steps() || !own.expect.is_empty()).then(|| format!("--recipe {}", recipe::FILE_NAME));
    let anonymous = report.request.access.is_anonymous.then(|| "--anonymous".into());
    ["dryread check".into()]
        .into_iter()
        .chain(paths)
        .chain(flags)
        .chain(anonymous)
        .chain(recipe)
        .collect::<Vec<_>>()
        .join(" ")
}

fn pair(text: &str) -> Result<(String, String), String> {
    let (key, value) = text.split_once('=').filter(|(key, _)| !key.is_empty()).ok_or("expected KEY=VALUE")?;
    Ok((key.into(), value.into()))
}

fn size(text: &str) -> Result<u64, &'static str> {
    crate::spark::parse_bytes(text).ok_or("expected a whole number of bytes, or a size such as 500m or 5g")
}
