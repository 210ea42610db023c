//! `dryread fix`

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::time::Duration;

use super::Failure;
use super::arguments::FixTarget;
use super::terminal::{DOUBTFUL, PLAIN, STRONG, Terminal};
use crate::fix::{self, Account, Copied, CopyFormat, Refusal};
use crate::model::words;
use crate::report::Report;
use crate::rules::spell_options;
use crate::work::Job;

pub fn run(report: &Report, way: &FixTarget, format: CopyFormat, out: &mut Terminal) -> Result<(), Failure> {
    let rows = report.data.table().rows().unwrap_or(0);
    let mut account = Account::default();
    if let Some(target) = &way.script {
        account = fix::write_script(report, target, &Job::default())?;
        out.line(STRONG, say!(cli_fix_wrote_script, target = target.display(), rows))?;
    } else if let Some(target) = &way.copy {
        let copied = copy(report, target, format)?;
        out.line(STRONG, say!(cli_fix_wrote_copy, rows, files = copied.files, target = target.display()))?;
        copied.call.iter().try_for_each(|call| out.line(PLAIN, say!(cli_fix_read_with, call)))?;
        account = copied.account;
    }
    account.left_out.iter().try_for_each(|what| out.remark(PLAIN, say!(cli_fix_left_out), what))?;
    account.changes.iter().try_for_each(|change| out.remark(PLAIN, say!(cli_fix_step), change))?;
    account.guesses.iter().try_for_each(|guess| out.remark(DOUBTFUL, say!(cli_fix_guess), guess))?;
    account.doubts.iter().try_for_each(|doubt| out.remark(DOUBTFUL, say!(cli_fix_doubt), doubt))?;
    if report.data.open_suggestions().next().is_some() {
        out.remark(PLAIN, say!(severity_note), say!(cli_fix_open_suggestions))?;
    }
    if let Some(options) = &report.mending_options {
        out.remark(PLAIN, say!(severity_note), &say!(cli_fix_originals_are_clean, options = spell_options(options)))?;
    }
    Ok(())
}

/// Ctrl+C cancels the copy rather than the process, so that nothing half-written stays behind.
fn copy(report: &Report, target: &Path, format: CopyFormat) -> Result<Copied, Refusal> {
    let job = Job::default();
    for signal in [
        signal_hook::consts::SIGINT,
        signal_hook::consts::SIGTERM,
        #[cfg(unix)]
        signal_hook::consts::SIGHUP,
    ] {
        signal_hook::flag::register(signal, job.cancel_flag())
            .map_err(|error| Refusal::Failed(words::system_error(&error)))?;
    }
    std::thread::scope(|scope| {
        let (done, waiting) = std::sync::mpsc::channel::<()>();
        let job = &job;
        scope.spawn(move || {
            while waiting.recv_timeout(Duration::from_millis(400)) == Err(std::sync::mpsc::RecvTimeoutError::Timeout)
                && io::stderr().is_terminal()
            {
                write!(io::stderr(), "\r{}    \r", say!(cli_fix_copying, size = words::bytes(job.done()))).ok();
            }
        });
        let copied = fix::copy(report, target, format, job);
        done.send(()).ok();
        copied
    })
}
