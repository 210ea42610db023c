//! Help and errors of use. clap writes its own only in English and cannot wrap Chinese, so those of other languages
//! are written here, from what clap knows.

use std::any::TypeId;
use std::error::Error as _;
use std::ffi::OsString;
use std::io;
use std::path::Path;

use clap::builder::StyledStr;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Arg, ArgAction, Command, CommandFactory, Parser};

use super::Failure;
use super::arguments::Arguments;
use super::terminal::{PLAIN, STRONG, Terminal, lead, padded};
use crate::catalogue::Language;
use crate::model::words;

const WIDTH: usize = 80;
/// Where the text starts that stands below a flag.
const INDENT: usize = 10;

/// `None` if help was asked for, and is printed.
pub fn parse_or_help(given: &[OsString], out: &mut Terminal) -> Result<Option<Arguments>, Failure> {
    let error = match Arguments::try_parse_from(given) {
        Ok(arguments) => return Ok(Some(arguments)),
        Err(error) if Language::current() == Language::ENGLISH => error.exit(),
        Err(error) => error,
    };
    let mut program = Arguments::command();
    program.build();
    // A command is always the first word, or the second after `help`.
    let name = given.get(if given.get(1).is_some_and(|word| word == "help") { 2 } else { 1 });
    let command = name.and_then(|name| program.find_subcommand(name)).unwrap_or(&program);
    if error.kind() == ErrorKind::DisplayHelp {
        print(command, out)?;
        return Ok(None);
    }
    let Some(mistake) = mistake(&error, command) else { error.exit() };
    let similar = [ContextKind::SuggestedArg, ContextKind::SuggestedSubcommand, ContextKind::SuggestedValue]
        .into_iter()
        .flat_map(|kind| context(&error, kind))
        .last();
    let tip = similar.map(|similar| say!(usage_similar, similar)).unwrap_or_default();
    let more = say!(usage_see_help, command = command.get_bin_name().unwrap_or(command.get_name()));
    Err(Failure::Message(words::paragraph([words::sentence(mistake), tip, more])))
}

/// A first word that is no path and nearly a command would else be opened in the window.
#[expect(clippy::disallowed_methods, reason = "no request names a store yet")]
pub fn refuse_mistyped_command(given: &[OsString], base: &Path) -> Result<(), Failure> {
    let is_bare = |word: &&str| word.bytes().all(|byte| byte.is_ascii_alphabetic()) && !base.join(word).exists();
    let Some(command) = given.get(1).and_then(|word| word.to_str()).filter(is_bare) else { return Ok(()) };
    let mut program = Arguments::command();
    program.build();
    if program.find_subcommand(command).is_some() {
        return Ok(());
    }
    let names = program.get_subcommands().filter(|one| !one.is_hide_set()).map(Command::get_name);
    let Some(similar) = words::nearest(command, names) else { return Ok(()) };
    Err(Failure::Message(words::paragraph([say!(usage_no_command_or_path, command), say!(usage_similar, similar)])))
}

fn print(command: &Command, out: &mut Terminal) -> io::Result<()> {
    for line in plain(command.get_long_about().or(command.get_about())).lines() {
        out.wrapped("", line, WIDTH)?;
    }
    heading(say!(help_heading_usage), out)?;
    for line in command.clone().help_template("{usage}").render_help().to_string().lines() {
        let line = line.replace("OPTIONS", say!(help_usage_options)).replace("COMMAND", say!(help_usage_command));
        out.line(PLAIN, format!("  {}", line.trim()))?;
    }
    let commands: Vec<&Command> = command.get_subcommands().filter(|one| !one.is_hide_set()).collect();
    if let Some(longest) = commands.iter().map(|one| one.get_name().len()).max() {
        heading(say!(help_heading_commands), out)?;
        for one in commands {
            let about = if one.get_name() == "help" { say!(help_command_help).into() } else { plain(one.get_about()) };
            out.wrapped(&format!("  {}  ", padded(one.get_name(), longest)), &about, WIDTH)?;
        }
    }
    let mut sections = vec![(say!(help_heading_arguments), Vec::new()), (say!(help_heading_options), Vec::new())];
    for argument in command.get_arguments() {
        let title = argument.get_help_heading().unwrap_or(sections[usize::from(!argument.is_positional())].0);
        match sections.iter_mut().find(|(known, _)| *known == title) {
            Some((_, arguments)) => arguments.push(argument),
            None => sections.push((title, vec![argument])),
        }
    }
    for (title, arguments) in sections.into_iter().filter(|(_, arguments)| !arguments.is_empty()) {
        heading(title, out)?;
        arguments.into_iter().try_for_each(|argument| print_argument(argument, out))?;
    }
    Ok(())
}

fn heading(title: &str, out: &mut Terminal) -> io::Result<()> {
    out.gap()?;
    out.line(STRONG, lead(title, 0).trim_end())
}

fn print_argument(argument: &Arg, out: &mut Terminal) -> io::Result<()> {
    let short = argument.get_short().map(|letter| format!("-{letter}, ")).unwrap_or_default();
    out.line(STRONG, format!("  {short}{argument}"))?;
    let mut parts = vec![match argument.get_action() {
        ArgAction::Help => say!(help_help).into(),
        ArgAction::Version => say!(help_version).into(),
        _ => plain(argument.get_help()),
    }];
    if argument.get_action().takes_values() {
        let defaults = argument.get_default_values().iter();
        parts.extend(defaults.map(|value| say!(help_default, value = value.to_string_lossy())));
        let possible = argument.get_possible_values();
        let values = possible.iter().map(|value| match value.get_help() {
            Some(remark) => say!(with_remark, text = value.get_name(), remark),
            None => value.get_name().into(),
        });
        parts.extend((!possible.is_empty()).then(|| say!(help_possible_values, values = words::list(values))));
    }
    parts.iter().filter(|part| !part.is_empty()).try_for_each(|part| out.wrapped(&" ".repeat(INDENT), part, WIDTH))
}

fn plain(text: Option<&StyledStr>) -> String {
    text.map(ToString::to_string).unwrap_or_default()
}

fn context(error: &clap::Error, kind: ContextKind) -> Vec<String> {
    match error.get(kind) {
        Some(ContextValue::String(one)) => vec![one.clone()],
        Some(ContextValue::Strings(all)) => all.clone(),
        _ => Vec::new(),
    }
}

/// What is wrong, if it is one of the common mistakes.
fn mistake(error: &clap::Error, command: &Command) -> Option<String> {
    let listed = |kind| words::list(context(error, kind));
    let [argument, value, others, values] =
        [ContextKind::InvalidArg, ContextKind::InvalidValue, ContextKind::PriorArg, ContextKind::ValidValue]
            .map(listed);
    Some(match error.kind() {
        ErrorKind::UnknownArgument => say!(usage_unknown_argument, argument),
        ErrorKind::InvalidSubcommand => say!(usage_unknown_command, command = listed(ContextKind::InvalidSubcommand)),
        ErrorKind::MissingRequiredArgument => say!(usage_missing_argument, argument),
        ErrorKind::TooManyValues => say!(usage_needless_value, argument, value),
        ErrorKind::ArgumentConflict if argument.is_empty() || others.is_empty() => return None,
        ErrorKind::ArgumentConflict if argument == others => say!(usage_repeated, argument),
        ErrorKind::ArgumentConflict => say!(usage_conflict, argument, others),
        ErrorKind::InvalidValue if value.is_empty() => {
            let choice = (!values.is_empty()).then(|| say!(usage_expected_one_of, values));
            words::statements([say!(usage_missing_value, argument)].into_iter().chain(choice))
        }
        ErrorKind::InvalidValue => {
            say!(usage_invalid_value, argument, value, why = say!(usage_expected_one_of, values))
        }
        ErrorKind::ValueValidation => {
            // clap parses these itself. The other reasons are our own messages.
            let is_number = |one: &Arg| one.get_value_parser().type_id() == TypeId::of::<u32>();
            let why = if command.get_arguments().any(|one| is_number(one) && one.to_string() == argument) {
                say!(usage_expected_number).into()
            } else {
                error.source()?.to_string()
            };
            say!(usage_invalid_value, argument, value, why)
        }
        _ => return None,
    })
}
