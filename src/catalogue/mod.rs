//! Every sentence that a user sees, in each language. The words stand in `assets/messages`, and the build makes a Rust
//! item of each message, so a wrong name or argument does not compile.

mod arguments;
mod language;

use std::fmt;

pub use arguments::{Argument, number};
use fluent_bundle::{FluentArgs, FluentValue};
pub use language::Language;

#[expect(non_camel_case_types, non_upper_case_globals, reason = "the items have the names of their messages")]
pub mod messages {
    use super::arguments::{Count, Text};
    use super::{Phrase, fill};

    include!(concat!(env!("OUT_DIR"), "/messages.rs"));
}

/// A message in the current language: `say!(fix_button)` is a `&'static str`, and
/// `say!(rows_lost, rows, file = data.name_of(item))` is a `String`. The arguments are only borrowed.
macro_rules! say {
    ($id:ident) => {
        $crate::catalogue::messages::$id.text()
    };
    ($id:ident, $($name:ident $(= $value:expr)?),+ $(,)?) => {
        $crate::catalogue::messages::$id {
            $($name: $crate::catalogue::Argument::of(&say!(@value $name $($value)?))),+
        }
        .say()
    };
    (@value $name:ident) => {
        $name
    };
    (@value $name:ident $value:expr) => {
        $value
    };
}

/// A message as a constant [`Phrase`], for tables that are made before the language is known.
macro_rules! phrase {
    ($id:ident) => {
        $crate::catalogue::messages::$id
    };
}

/// A message without arguments.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Phrase(Option<usize>);

impl Phrase {
    /// Says nothing.
    pub const NONE: Self = Self(None);

    /// In the current language.
    pub fn text(self) -> &'static str {
        self.0.map_or("", |message| Language::current().phrase(message))
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.text())
    }
}

impl From<Phrase> for String {
    fn from(phrase: Phrase) -> Self {
        phrase.text().into()
    }
}

/// A text in every language, for one that is kept and may end up in a letter.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Said(Vec<(Language, String)>);

impl Said {
    pub fn by(say: impl Fn() -> String) -> Self {
        Self(Language::all().map(|language| (language, language.speaking(&say))).collect())
    }
}

impl fmt::Display for Said {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().filter(|(language, _)| *language == Language::current()).try_for_each(|(_, text)| f.pad(text))
    }
}

fn fill<const N: usize>(message: usize, arguments: [(&'static str, FluentValue<'static>); N]) -> String {
    Language::current().format(message, Some(&FluentArgs::from_iter(arguments))).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_have_their_plural_and_their_commas() {
        let rows = || [1, 1_234_567, u64::MAX].map(|count| say!(count_rows, count));
        assert_eq!(rows(), ["1 row", "1,234,567 rows", "18,446,744,073,709,551,615 rows"]);
        let chinese = Language::of_tag("zh").unwrap();
        assert_eq!(chinese.speaking(rows), ["1 行", "1,234,567 行", "18,446,744,073,709,551,615 行"]);
        assert_eq!(say!(count_rows, count = 2_u8), "2 rows");
    }

    #[test]
    fn users_text_stays_text() {
        assert_eq!(say!(sentence, text = "{ $text } {-x}\n"), "{ $text } {-x}\n.");
    }

    #[test]
    fn a_language_is_known_by_any_tag_of_it() {
        let code = |tag| Language::of_tag(tag).map(Language::code);
        assert_eq!(["zh-CN", "zh_CN.GBK", "ZH", "zh-Hans-SG"].map(code), [Some("zh"); 4]);
        assert_eq!(["en-GB", "zu", "C", ""].map(code), [Some("en"), None, None, None]);
    }
}
