//! Which language a command speaks. That must be known before clap starts, as its help and errors speak it too.

use std::ffi::{OsStr, OsString};
use std::sync::LazyLock;

use clap::ValueEnum;
use clap::builder::{EnumValueParser, PossibleValue, TypedValueParser};

use crate::catalogue::Language;

impl ValueEnum for Language {
    fn value_variants<'a>() -> &'a [Self] {
        static ALL: LazyLock<Vec<Language>> = LazyLock::new(|| Language::all().collect());
        &ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.code()))
    }
}

/// Takes any tag of a language, such as `zh-CN`, and lists only the codes.
#[derive(Clone)]
pub struct Tag;

impl TypedValueParser for Tag {
    type Value = Language;

    fn parse_ref(
        &self,
        command: &clap::Command,
        flag: Option<&clap::Arg>,
        tag: &OsStr,
    ) -> Result<Language, clap::Error> {
        let language = tag.to_str().and_then(Language::of_tag);
        language.map_or_else(|| EnumValueParser::<Language>::new().parse_ref(command, flag, tag), Ok)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Language::value_variants().iter().filter_map(Language::to_possible_value)))
    }
}

/// For the help, the completions, and what [`take_from`] leaves.
pub fn flag() -> clap::Arg {
    clap::Arg::new("lang")
        .long("lang")
        .value_name("LANG")
        .value_parser(Tag)
        .global(true)
        .help(say!(help_lang))
        .help_heading(None::<&'static str>)
        .display_order(100)
}

/// The language that `--lang` names. The flag is taken out, as clap allows no command after a flag.
pub fn take_from(words: &mut Vec<OsString>) -> Option<Language> {
    let mut asked = None;
    let mut at = 1;
    while words.get(at).is_some_and(|word| word != "--") {
        let text = |at: usize| words.get(at).and_then(|word| word.to_str()).unwrap_or_default();
        let (tag, length) = match text(at) {
            "--lang" => (text(at + 1), 2),
            other => (other.strip_prefix("--lang=").unwrap_or_default(), 1),
        };
        let language = Language::of_tag(tag);
        asked = language.or(asked);
        // A flag before it that lacks its value must not get the word after it.
        if language.is_some() && !text(at - 1).starts_with('-') {
            words.drain(at..at + length);
        } else {
            at += 1;
        }
    }
    asked
}

/// Without `--lang`: the system's for a person, and English for a program, which may search the output.
pub fn usual(words: &[OsString], is_terminal: bool) -> Language {
    let is_json = words.iter().take_while(|word| *word != "--").any(|word| word == "--json");
    if is_terminal && !is_json { Language::of_system() } else { Language::ENGLISH }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(line: &str) -> Vec<OsString> {
        line.split(' ').map(Into::into).collect()
    }

    #[test]
    fn the_flag_is_found_anywhere_before_the_paths_that_follow_two_dashes() {
        for (line, code, left) in [
            ("dryread --lang zh check a", Some("zh"), "dryread check a"),
            ("dryread check a --lang=zh", Some("zh"), "dryread check a"),
            ("dryread --lang zh check --lang en a", Some("en"), "dryread check a"),
            ("dryread check --html --lang zh a", Some("zh"), "dryread check --html --lang zh a"),
            ("dryread check --lang fr --lang", None, "dryread check --lang fr --lang"),
            ("dryread check -- --lang zh", None, "dryread check -- --lang zh"),
        ] {
            let mut given = words(line);
            assert_eq!(take_from(&mut given).map(Language::code), code, "{line}");
            assert_eq!(given, words(left));
        }
    }

    #[test]
    fn programs_get_english() {
        assert_eq!(usual(&words("dryread check a"), false), Language::ENGLISH);
        assert_eq!(usual(&words("dryread check a --json"), true), Language::ENGLISH);
        assert_eq!(usual(&words("dryread check a"), true), Language::of_system());
    }
}
