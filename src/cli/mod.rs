//! The command line. It sends the same request as the window and prints the last report.

mod arguments;
mod check;
mod cluster;
mod encodings;
mod export;
mod files;
mod fix;
mod headers;
mod help;
mod init;
mod json;
mod json_objects;
mod language;
mod launch;
mod predict;
mod read;
mod rows;
mod table;
mod tables;
mod terminal;
mod wrapping;

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use arguments::FailOn;
use clap::CommandFactory;
pub use launch::{Launch, ViewName};
pub use read::command_for;

use self::arguments::{Arguments, Command, Common};
use self::terminal::Terminal;
use crate::catalogue::Language;
use crate::engine::Engine;
use crate::fix::Refusal;
use crate::model::words;
use crate::report::{Extent, Report, Request};
use crate::source::Location;
use crate::work::Crash;

const FOUND_FAULT: u8 = 1;
const COULD_NOT_RUN: u8 = 2;

/// Why a command ended early.
pub enum Failure {
    Message(String),
    Output(io::Error),
    /// The table as meant cannot be had in the way asked.
    Unfit(String),
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Failed(message) => Self::Message(message),
            Refusal::Unfit(_) | Refusal::NeedsCopy(_) | Refusal::Unreadable { .. } | Refusal::Unanswered { .. } => {
                Self::Unfit(refusal.to_string())
            }
        }
    }
}

impl From<Crash> for Failure {
    fn from(crash: Crash) -> Self {
        Self::Message(crash.to_string())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Self::Output(error.into())
    }
}

/// Opens the window and returns when it is closed.
pub type OpenWindow = fn(Launch) -> Result<(), WindowFailure>;

pub enum WindowFailure {
    CannotOpen(String),
    Crashed(Crash),
}

pub fn main(open_window: Option<OpenWindow>) -> ExitCode {
    Crash::silence_expected();
    let base = std::env::current_dir().unwrap_or_default();
    let mut out = io::BufWriter::new(anstream::AutoStream::new(io::stdout().lock(), anstream::ColorChoice::Always));
    let colours = anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
    let outcome = Crash::catch(|| run(std::env::args_os(), &base, &mut Terminal::new(&mut out, colours), open_window));
    let outcome = outcome.unwrap_or_else(|crash| Err(crash.into()));
    match outcome.and_then(|status| {
        let flushed = out.flush().map_err(Failure::from);
        if status == 0 { flushed } else { ignore_closed_pipe(flushed) }.map(|()| status)
    }) {
        Ok(status) => status.into(),
        // The reader has what it wanted, as with `| head`.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            out.flush().ok();
            let (message, status) = match failure {
                Failure::Unfit(message) => (message, FOUND_FAULT),
                Failure::Message(message) => (message, COULD_NOT_RUN),
                Failure::Output(error) => {
                    (say!(cli_cannot_write_output, error = words::system_error(&error)), COULD_NOT_RUN)
                }
            };
            complain(&message);
            status.into()
        }
    }
}

/// The status of a finding stands even if nobody reads the report to its end.
fn ignore_closed_pipe(printed: Result<(), Failure>) -> Result<(), Failure> {
    match printed {
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

fn complain(message: &str) {
    writeln!(io::stderr(), "dryread: {}", words::visible(message)).ok();
}

fn run(
    words: impl Iterator<Item = OsString>,
    base: &Path,
    out: &mut Terminal,
    open_window: Option<OpenWindow>,
) -> Result<u8, Failure> {
    let mut words: Vec<OsString> = words.collect();
    let asked = language::take_from(&mut words);
    let language = asked.unwrap_or_else(|| language::usual(&words, io::stdout().is_terminal()));
    language.choose();
    help::refuse_mistyped_command(&words, base)?;
    let Some(arguments) = help::parse_or_help(&words, out)? else { return Ok(0) };
    let Some(command) = arguments.command else {
        let launch = arguments.window.launch(base, asked)?;
        let Some(open_window) = open_window else { return in_place_of_window(&launch, say!(window_not_built), out) };
        let closed = open_window(launch.clone());
        // The window may have chosen another.
        language.choose();
        return match closed {
            Ok(()) => Ok(0),
            Err(WindowFailure::CannotOpen(why)) => in_place_of_window(&launch, &why, out),
            Err(WindowFailure::Crashed(crash)) => Err(crash.into()),
        };
    };
    let ask = |common: &Common, extent| {
        answer_to(&common.read, base, Request { extent, ..common.read.request(common.paths.clone())? })
    };
    let heads_if_remote = |common: &Common| {
        let request = common.read.request(common.paths.clone())?;
        let extent = if request.remote_roots().is_empty() { Extent::All } else { Extent::Heads };
        answer_to(&common.read, base, Request { extent, ..request })
    };
    match command {
        Command::Check { common, html, letter, letter_lang, junit, against, fail_on } => {
            let request = Request { against, extent: Extent::Findings, ..common.read.request(common.paths)? };
            let report = answer_to(&common.read, base, request)?;
            report.data.why_no_earlier_table().map_or(Ok(()), |why| Err(Failure::Message(why)))?;
            // What the storage failed to give, or a limit kept back, must not pass a gate that lets warnings through.
            let fail_on = if report.data.outage.is_some() { FailOn::Warning } else { fail_on };
            let letter_lang = letter_lang.unwrap_or_else(Language::current);
            letter
                .iter()
                .try_for_each(|target| crate::fix::write_file(&report, target, &report.letter(letter_lang)))?;
            junit
                .iter()
                .try_for_each(|target| crate::fix::write_file(&report, target, &report.junit(fail_on.least())))?;
            html.iter().try_for_each(|target| crate::fix::write_file(&report, target, &report.html()))?;
            let printed =
                if common.json { check::json(&report, out) } else { check::text(&report, out).map_err(Into::into) };
            return fail_on.status(report.findings.iter().map(|finding| finding.severity), printed);
        }
        Command::Cluster(cluster) => return cluster.run(base, out),
        Command::Completions { shell } => {
            // The generator would panic on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "dryread", &mut script);
            out.raw.write_all(&script)?;
        }
        Command::Manual { folder } => clap_mangen::generate_to(Arguments::command(), folder)?,
        Command::Fix { paths, way, format, read } => {
            fix::run(require_paths(&*answer_to(&read, base, read.request(paths)?)?)?, &way, format, out)?
        }
        Command::Explain { rule } => check::explain(rule.as_deref(), out)?,
        Command::Predict { common, limit, plan_only } => {
            let report = ask(&common, if plan_only { Extent::Plan } else { Extent::Spark })?;
            if common.json { predict::json(&report, limit, out)? } else { predict::text(&report, limit, out)? }
        }
        Command::Table { common, limit, format } => {
            let report = ask(&common, Extent::Meant)?;
            match format {
                Some(format) => {
                    export::stream(require_paths(&report)?, format, limit.map_or(u64::MAX, |limit| limit.0), out.raw)?
                }
                None => table::print(require_paths(&report)?, limit.unwrap_or(arguments::Limit(20)), common.json, out)?,
            }
        }
        Command::Tables(common) => tables::print(require_paths(&*ask(&common, Extent::Meant)?)?, common.json, out)?,
        Command::Init { paths, output, accept, read } => init::run(read.request(paths)?, accept, base, &output, out)?,
        Command::Files(common) => files::print(require_paths(&*heads_if_remote(&common)?)?, common.json, out)?,
        Command::Headers(common) => headers::print(require_paths(&*heads_if_remote(&common)?)?, common.json, out)?,
        Command::Encodings(common) => encodings::print(require_paths(&*ask(&common, Extent::All)?)?, common.json, out)?,
    }
    Ok(0)
}

fn in_place_of_window(launch: &Launch, why: &str, out: &mut Terminal) -> Result<u8, Failure> {
    let sample = launch.demo.then(crate::learn::sample::unpack).transpose();
    let sample = sample
        .map_err(|error| Failure::Message(say!(cli_cannot_unpack_sample, error = words::system_error(&error))))?;
    if launch.request.call.paths.is_empty() {
        return Err(Failure::Message(say!(cli_no_window, why)));
    }
    complain(&say!(cli_report_for_window, why));
    let report = answer(sample.as_ref().map_or(&launch.base, |folder| folder.path()), launch.request.clone())?;
    check::text(require_paths(&report)?, out)?;
    Ok(0)
}

/// The report, after a word on each flag that did nothing.
fn answer_to(flags: &read::Read, base: &Path, request: Request) -> Result<Arc<Report>, Failure> {
    let report = answer(base, request)?;
    // With earlier drops, a flag may be for one of their files.
    if report.request.against.is_empty() && !report.data.items.is_empty() {
        for idle in flags.idle_overrides(&report) {
            complain(&say!(cli_idle_override, rule = words::shell_word(&idle.to_string())));
        }
    }
    Ok(report)
}

/// Waits for the complete report, with progress on a terminal.
fn answer(base: &Path, request: Request) -> Result<Arc<Report>, Failure> {
    let request = request.without_logins();
    let engine = Engine::for_one_answer(Location::local(base));
    engine.request(request.clone());
    let show = |line: &str| write!(io::stderr(), "\r{}\r", terminal::padded(line, 60)).ok();
    let mut has_shown = false;
    loop {
        if let Some(report) = engine.wait_for(&request, Duration::from_millis(400))? {
            has_shown.then(|| show(""));
            // Freeing the facts of many files takes longer than the process has left to live.
            std::mem::forget(engine);
            return report.why_store_is_unread().map_or(Ok(report), |why| Err(Failure::Message(why)));
        }
        if let Some(line) = engine.activity().describe().filter(|_| io::stderr().is_terminal()) {
            has_shown = show(&line).is_some();
        }
    }
}

/// The report, unless a path leads nowhere.
fn require_paths(report: &Report) -> Result<&Report, Failure> {
    report.data.tree.problems.first().map_or(Ok(report), |problem| Err(Failure::Message(problem.to_string())))
}
