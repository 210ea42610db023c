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
#[command(next_help_heading = say!(heading_read_call))]
pub struct Read {
    #[arg(long, value_name = "VERSION", help = say!(help_spark))]
    spark: Option<Version>,
    #[arg(long, value_name = "CODE", help = say!(help_call))]
    call: Option<String>,
    #[arg(long, help = say!(help_api))]
    api: Option<Api>,
    #[arg(short, long = "option", value_name = "KEY=VALUE", value_parser = pair, help = say!(help_option))]
    options: Vec<(String, String)>,
    #[arg(long, value_name = "KEY=VALUE", value_parser = pair, help = say!(help_conf))]
    conf: Vec<(String, String)>,
    #[arg(long, value_name = "DDL", help = say!(help_schema))]
    schema: Option<String>,
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..), help = say!(help_cores))]
    cores: Option<u32>,
    #[arg(long, value_name = "N", help = say!(help_min_partitions))]
    min_partitions: Option<u32>,
    #[arg(long, value_name = "URI", help = say!(help_upload_to))]
    upload_to: Option<String>,
    #[arg(long, value_name = "TABLE", help = say!(help_append_to))]
    append_to: Option<String>,
    #[arg(long, help = say!(help_suggested))]
    suggested: bool,
    #[arg(long = "take", value_name = "KIND", value_parser = Suggestion::kind_named, help = say!(help_take))]
    takes: Vec<&'static str>,
    #[arg(long = "table", value_name = "NAME", help = say!(help_table))]
    tables: Vec<String>,
    #[arg(long, value_name = "FILE", help = say!(help_recipe))]
    recipe: Option<PathBuf>,
    #[arg(long = "override", value_name = "GLOB:KEY=VALUE", help = say!(help_override))]
    overrides: Vec<Override>,
    #[arg(long, help_heading = say!(help_heading_remote), help = say!(help_anonymous))]
    anonymous: bool,
    #[arg(long, value_name = "SIZE", value_parser = size, help_heading = say!(help_heading_remote), help = say!(help_max_bytes))]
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
            return Err(Failure::Message(say!(cli_read_recipe_without_paths, recipe = path.display())));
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
            let refuse = |problem: &code::Problem| {
                Failure::Message(say!(labelled, label = "--call", text = problem.describe(text)))
            };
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
    let (key, value) = text.split_once('=').filter(|(key, _)| !key.is_empty()).ok_or(say!(cli_read_expected_pair))?;
    Ok((key.into(), value.into()))
}

fn size(text: &str) -> Result<u64, &'static str> {
    crate::spark::parse_bytes(text).ok_or(say!(cli_read_expected_size))
}
