//! Finds the read among the statements, and follows its methods.

use std::ops::Range;

use super::tokens::{self, Token, extent};
use super::values::{Argument, Language, Scope, Value};
use super::{Pasted, Problem, read_files, schema, signatures};
use crate::model::{Api, DatabricksReader, ReadCall, secrets};

/// Some of these act on the read call and some on a later action, so none may stand between the two.
const READ_SETTINGS: [&str; 6] = [
    "spark.sql.files.",
    "spark.sql.legacy.",
    "spark.sql.session.",
    "spark.sql.csv.",
    "spark.sql.parquet.",
    "spark.hadoop.mapred",
];

pub fn parse(code: &str) -> Result<Pasted, Problem> {
    let is_bare_query = read_files::is_in(code) && !code.contains(".sql");
    if is_bare_query {
        let mut pasted = Pasted::default();
        return read_files::parse(code, &mut pasted.call).map(|()| pasted);
    }
    let statements = tokens::statements(code)?;
    let scope = Scope::new(statements.iter().find_map(|statement| Language::of(statement)));
    let mut reader = Reader {
        scope,
        pasted: Pasted::default(),
        format: None,
        stream: None,
        variable: None,
        stage: Progress::Before,
        has_branched: false,
    };
    statements.iter().try_for_each(|statement| reader.statement(statement))?;
    match reader.stage {
        Progress::Done => Ok(reader.pasted),
        Progress::Before => Err(Problem::new(0..0, say!(code_no_read))),
        Progress::Building(at) => Err(Problem::new(at, say!(code_unfinished_call))),
    }
}

/// Whether a step is `spark.conf.set` or a `SET` in SQL. A bare `conf.set` is that of a `SparkConf`.
fn changes_session(steps: &[Step], step: &Step) -> bool {
    step.name == "sql" || steps.iter().skip(1).any(|step| step.name == "conf")
}

#[derive(PartialEq)]
enum Progress {
    Before,
    /// With the last method so far.
    Building(Range<usize>),
    Done,
}

struct Reader {
    scope: Scope,
    pasted: Pasted,
    format: Option<Api>,
    /// Where `readStream` stands.
    stream: Option<Range<usize>>,
    /// The variable that holds the unfinished reader.
    variable: Option<String>,
    stage: Progress,
    /// Whether a later statement may run never, or many times.
    has_branched: bool,
}

/// `name`, or `name(arguments)`.
struct Step<'a> {
    name: &'a str,
    arguments: Option<&'a [Token]>,
    at: Range<usize>,
}

fn steps(tokens: &[Token]) -> Vec<Step<'_>> {
    let parts = tokens.split(|token| token.is(".")).filter_map(|part| {
        let arguments = part.iter().find_map(|token| token.group('('));
        let name = part.iter().take_while(|token| token.word().is_some()).last()?;
        Some(Step { name: name.word()?, arguments, at: name.at.clone() })
    });
    parts.collect()
}

impl Reader {
    /// Notes what the statement does to a variable. Answers the one that it sets, and what follows the `=`.
    fn assignment<'a>(&mut self, tokens: &'a [Token]) -> (Option<&'a str>, &'a [Token]) {
        let first = tokens[0].word().unwrap_or_default();
        let branches = ["if", "elif", "else", "for", "while"].contains(&first);
        self.has_branched |= branches && tokens.get(1).and_then(Token::word) != Some("__name__");
        let colon = tokens.iter().position(|token| token.is(":")).filter(|_| branches);
        let tokens = &tokens[colon.map_or(0, |at| at + 1)..];
        let equals = tokens.iter().position(|token| token.is("="));
        let left = &tokens[..equals.unwrap_or(tokens.len())];
        let is_name = |token: &Token| token.word().is_some_and(|word| !["val", "var", "lazy"].contains(&word));
        let [name, rest @ ..] = &left[left.iter().position(is_name).unwrap_or(left.len())..] else {
            return (None, tokens);
        };
        let name = name.word().unwrap_or_default();
        let Some(value) = equals.map(|at| &tokens[at + 1..]) else {
            if rest.first().is_some_and(|token| token.is(".")) && self.scope.is_mutable(name) {
                self.scope.forget(name, tokens);
            }
            return (None, tokens);
        };
        let is_plain = rest.first().is_none_or(|token| token.is(":"));
        if is_plain && !(self.has_branched && self.scope.is_set(name)) {
            self.scope.assign(name, value);
        } else {
            self.scope.forget(name, tokens);
        }
        (Some(name), value)
    }

    fn statement(&mut self, tokens: &[Token]) -> Result<(), Problem> {
        let (target, mut value) = self.assignment(tokens);
        // Brackets around a chain of several lines, `display(...)` and `return`.
        while let Some(inner) = value.iter().find(|token| token.word().is_none()).and_then(|token| token.group('('))
            && inner.iter().any(|token| token.is("."))
        {
            value = inner;
        }
        let steps = steps(value);
        let mut is_reading = self.stage != Progress::Done
            && steps.first().is_some_and(|first| Some(first.name) == self.variable.as_deref());
        let goes_on_in_branch = is_reading && self.has_branched;
        for (before, step) in steps.iter().zip(steps.iter().skip(1)) {
            let rdd = step.name.parse().ok().filter(|api: &Api| api.is_rdd() && step.arguments.is_some());
            let starts = (["read", "readStream"].contains(&step.name) && step.arguments.is_none()) || rdd.is_some();
            if is_reading {
                self.method(step)?;
                is_reading = self.stage != Progress::Done;
            } else if starts && self.stage != Progress::Before {
                return Err(Problem::new(step.at.clone(), say!(code_second_read)));
            } else if let Some(api) = rdd {
                self.rdd(api, step)?;
            } else if starts {
                is_reading = true;
                self.stream = (step.name == "readStream").then(|| step.at.clone());
                self.stage = Progress::Building(step.at.clone());
            } else {
                self.setting(step, before.name == "hadoopConfiguration", changes_session(&steps, step))?;
            }
        }
        if is_reading && goes_on_in_branch {
            return Err(Problem::new(extent(tokens), say!(code_in_branch)));
        }
        if is_reading && target.is_some() {
            self.variable = target.map(Into::into);
        }
        Ok(())
    }

    fn arguments(&mut self, step: &Step) -> Vec<Argument> {
        self.scope.arguments(step.arguments.unwrap_or_default())
    }

    fn setting(&mut self, step: &Step, is_hadoops: bool, is_at_run_time: bool) -> Result<(), Problem> {
        let is_known = ["set", "setAll", "config", "master", "sql"].contains(&step.name);
        let mut pairs = Vec::new();
        match (step.name, &if is_known { self.arguments(step) } else { Vec::new() }[..]) {
            ("master", [master]) => {
                let cores =
                    text(master).ok().and_then(|text| text.strip_prefix("local[")?.strip_suffix(']')?.parse().ok());
                self.pasted.call.cores = cores.unwrap_or(u32::from(text(master) == Ok("local")));
            }
            ("sql", [query]) if text(query).is_ok_and(read_files::is_in) => {
                if self.stage != Progress::Before {
                    return Err(Problem::new(step.at.clone(), say!(code_second_read)));
                }
                read_files::parse(text(query)?, &mut self.pasted.call)
                    .map_err(|problem| Problem { at: query.at.clone(), ..problem })?;
                self.stage = Progress::Done;
            }
            ("sql", [query]) => {
                let set = text(query).unwrap_or_default().trim().split_once(' ');
                let pair =
                    set.filter(|(verb, _)| verb.eq_ignore_ascii_case("set")).and_then(|(_, rest)| rest.split_once('='));
                pairs.extend(
                    pair.map(|(key, value)| (key.trim().to_owned(), value.trim().trim_end_matches(';').to_owned())),
                );
            }
            ("config" | "setAll", [all]) if all.name.as_deref() != Some("conf") => pairs = pairs_of(all)?,
            ("set" | "config", [key, value]) => match text(key) {
                Ok(key) if is_hadoops || key.starts_with("spark.") => {
                    // A credential is often fetched by code, and its value is of no use here.
                    let value = if secrets::is_key_of_one(key) { secrets::HIDDEN } else { text(value)? };
                    pairs.push((key.into(), value.into()));
                }
                Err(problem) if self.stage != Progress::Done => return Err(problem),
                _ => {}
            },
            _ => {}
        }
        for (key, value) in pairs {
            let key = if is_hadoops { format!("spark.hadoop.{key}") } else { key };
            if is_at_run_time && !is_hadoops && ReadCall::is_fixed_at_start(&key) {
                self.pasted.call.late_settings.push(key);
            } else if self.stage == Progress::Done && READ_SETTINGS.iter().any(|start| key.starts_with(start)) {
                return Err(Problem::new(step.at.clone(), say!(code_late_setting)));
            } else if self.stage != Progress::Done && key.starts_with("spark.") {
                self.pasted.call.conf.set(&key, &value);
            }
        }
        Ok(())
    }

    fn method(&mut self, step: &Step) -> Result<(), Problem> {
        let arguments = self.arguments(step);
        self.stage = Progress::Building(step.at.clone());
        match (step.name, &arguments[..]) {
            ("option", [key, value]) => self.option(text(key)?, value),
            ("format" | "schema", [value]) => self.keyword(step.name, value),
            ("options", _) => arguments.iter().try_for_each(|argument| self.options(argument)),
            ("option", _) => Err(Problem::new(step.at.clone(), say!(code_option_arguments))),
            ("format" | "schema", _) => Err(Problem::new(step.at.clone(), say!(code_one_argument, method = step.name))),
            ("load" | "csv" | "json" | "text" | "textFile" | "parquet" | "orc" | "xml", _) => {
                self.load(step, &arguments)
            }
            _ => Err(Problem::new(step.at.clone(), say!(code_unknown_method))),
        }
    }

    fn option(&mut self, key: &str, argument: &Argument) -> Result<(), Problem> {
        match &argument.value {
            Ok(Value::Nothing) => self.pasted.call.options.remove(key),
            _ if key.eq_ignore_ascii_case("path") => self.paths(argument),
            _ if secrets::is_key_of_one(key) => self.pasted.call.options.set(key, secrets::HIDDEN),
            _ => self.pasted.call.options.set(key, text(argument)?),
        }
        Ok(())
    }

    fn options(&mut self, argument: &Argument) -> Result<(), Problem> {
        let unfit = || Problem::new(argument.at.clone(), say!(code_options_arguments));
        match (&argument.name, argument.value.clone()?) {
            (Some(key), _) => self.option(key, argument),
            (None, Value::List(pairs)) => pairs.into_iter().try_for_each(|pair| {
                let Value::Pair(pair) = pair else { return Err(unfit()) };
                let value = Argument { name: None, value: Ok(pair.1.clone()), at: argument.at.clone() };
                self.option(pair.0.text().ok_or_else(unfit)?, &value)
            }),
            (None, _) => Err(unfit()),
        }
    }

    fn keyword(&mut self, name: &str, argument: &Argument) -> Result<(), Problem> {
        let problem = |message: &str| Problem::new(argument.at.clone(), message);
        match name {
            _ if argument.value == Ok(Value::Nothing) => {}
            "path" | "paths" => self.paths(argument),
            "schema" => {
                let ddl = schema::ddl(&argument.value.clone()?);
                self.pasted.call.schema = Some(ddl.ok_or_else(|| problem(say!(code_bad_schema)))?);
            }
            "format" if text(argument)?.eq_ignore_ascii_case("cloudFiles") => {
                self.pasted.call.databricks = Some(DatabricksReader::CloudFiles)
            }
            "format" => {
                let api = text(argument)?
                    .trim_start_matches("com.databricks.spark.")
                    .replace("org.apache.spark.sql.avro.AvroFileFormat", "avro")
                    .parse()
                    .ok()
                    .filter(|api: &Api| !api.is_rdd());
                self.format = Some(api.ok_or_else(|| problem(say!(code_known_formats)))?);
            }
            _ => self.option(name, argument)?,
        }
        Ok(())
    }

    fn paths(&mut self, argument: &Argument) {
        let paths = argument.value.clone().and_then(|value| {
            let values = if let Value::List(values) = value { values } else { vec![value] };
            let kept = |path: &str| {
                if path.contains("://") && !path.starts_with("file:") { secrets::redacted(path) } else { path.into() }
            };
            let texts: Option<Vec<String>> = values.iter().map(|value| value.text().map(kept)).collect();
            texts.ok_or_else(|| Problem::new(argument.at.clone(), say!(code_path_is_text)))
        });
        match paths {
            Ok(paths) => self.pasted.call.paths.extend(paths),
            Err(problem) => self.pasted.path_problem = Some(problem),
        }
    }

    fn load(&mut self, step: &Step, arguments: &[Argument]) -> Result<(), Problem> {
        let in_python = signatures::positional(step.name);
        let language = self.scope.language;
        if step.name == "text" && self.pasted.call.options.get("wholetext").is_some() {
            let either = say!(code_wholetext);
            if language.ok_or_else(|| Problem::new(step.at.clone(), either))? == Language::Python {
                self.pasted.call.options.remove("wholetext");
            }
        }
        let has_path_option = !self.pasted.call.paths.is_empty();
        for (index, argument) in arguments.iter().enumerate() {
            let refuse = |message: &str| Err(Problem::new(argument.at.clone(), message));
            let keyword = argument.name.as_ref().filter(|_| language != Some(Language::Scala));
            if let Some(objection) = keyword.and_then(|keyword| signatures::objection(step.name, keyword)) {
                return refuse(&objection);
            }
            let could_be_path = argument.value.as_ref().is_ok_and(|value| value.text().is_some());
            let name = match (&argument.name, in_python.get(index)) {
                (Some(name), _) => name,
                _ if index == 0 || in_python.is_empty() || language == Some(Language::Scala) => "path",
                (None, Some(name)) if language.is_some() || !could_be_path => name,
                (None, Some(name)) => return refuse(&say!(code_path_or_argument, name)),
                (None, None) => return refuse(say!(code_path_or_next_option)),
            };
            if name.starts_with("path") && name != "pathGlobFilter" && has_path_option {
                return refuse(say!(code_path_twice));
            } else if step.name == "parquet" && matches!(argument.value, Ok(Value::List(_))) {
                return refuse(say!(code_parquet_list));
            }
            self.keyword(name, argument)?;
        }
        self.pasted.call.api = match step.name {
            "load" => self.format.unwrap_or(Api::Parquet),
            "textFile" => Api::Text,
            name => name.parse().unwrap_or_default(),
        };
        self.settle_stream(step)?;
        self.finish(step);
        Ok(())
    }

    /// Of all streams, only that of Auto Loader is known.
    fn settle_stream(&mut self, step: &Step) -> Result<(), Problem> {
        const FORMAT: &str = "cloudFiles.format";
        let call = &mut self.pasted.call;
        if call.databricks.is_none() {
            return self.stream.clone().map_or(Ok(()), |at| Err(Problem::new(at, say!(code_stream))));
        }
        let api = call
            .options
            .get(FORMAT)
            .and_then(|name| name.parse().ok())
            .filter(|api: &Api| !api.is_rdd() && *api != Api::Delta);
        call.api = api.ok_or_else(|| Problem::new(step.at.clone(), say!(code_cloud_files_format)))?;
        call.options.remove(FORMAT);
        Ok(())
    }

    fn rdd(&mut self, api: Api, step: &Step) -> Result<(), Problem> {
        self.pasted.call.api = api;
        let tokens = step.arguments.unwrap_or_default();
        for (index, argument) in self.arguments(step).iter().enumerate() {
            let problem = |message: &str| Problem::new(argument.at.clone(), message);
            let number = text(argument).ok().and_then(|text| text.parse().ok());
            match (api, argument.name.as_deref(), index) {
                (_, Some("name" | "path"), _) | (_, None, 0) => self.paths(argument),
                (Api::NewApiHadoopFile, Some("conf"), _) => {
                    for (key, value) in pairs_of(argument)? {
                        self.pasted.call.conf.set(&format!("spark.hadoop.{key}"), &value);
                    }
                }
                (Api::NewApiHadoopFile, None | Some("inputFormatClass"), 1) => {
                    let class = tokens::items(tokens).nth(1).and_then(|item| item.last()?.group('[')?.last()?.word());
                    if class.or(text(argument).ok()).and_then(|class| class.rsplit('.').next())
                        != Some("TextInputFormat")
                    {
                        return Err(problem(say!(code_input_format)));
                    }
                }
                (Api::NewApiHadoopFile, _, 2 | 3) => {}
                (Api::NewApiHadoopFile, ..) => return Err(problem(say!(code_unknown_argument))),
                (_, None | Some("minPartitions" | "minSplits"), _) if number.is_some() => {
                    self.pasted.call.min_partitions = number
                }
                (Api::SequenceFile, None | Some("keyClass" | "valueClass"), 1 | 2) => {}
                (_, None | Some("minPartitions" | "minSplits"), _) => {
                    argument.value.clone()?;
                    return Err(problem(say!(code_min_partitions)));
                }
                _ => return Err(problem(say!(code_unknown_argument))),
            }
        }
        self.finish(&Step { at: if tokens.is_empty() { step.at.clone() } else { extent(tokens) }, ..*step });
        Ok(())
    }

    fn finish(&mut self, step: &Step) {
        self.stage = Progress::Done;
        let Pasted { call, path_problem } = &mut self.pasted;
        if path_problem.is_some() || call.paths.is_empty() {
            call.paths.clear();
            path_problem.get_or_insert_with(|| Problem::new(step.at.clone(), say!(code_no_path)));
        }
    }
}

fn text(argument: &Argument) -> Result<&str, Problem> {
    let value = argument.value.as_ref().map_err(Clone::clone)?;
    value.text().ok_or_else(|| Problem::new(argument.at.clone(), say!(code_not_plain_value)))
}

/// The settings in a dict, or in a list of tuples.
fn pairs_of(argument: &Argument) -> Result<Vec<(String, String)>, Problem> {
    let pair = |value: &Value| {
        let (key, value) = match value {
            Value::Pair(pair) => (&pair.0, &pair.1),
            Value::List(tuple) => tuple.first().zip(tuple.get(1))?,
            _ => return None,
        };
        Some((key.text()?.into(), value.text()?.into()))
    };
    let pairs =
        if let Value::List(values) = argument.value.clone()? { values.iter().map(pair).collect() } else { None };
    pairs.ok_or_else(|| Problem::new(argument.at.clone(), say!(code_not_pairs)))
}
