//! The languages, and which of them is spoken now.

use std::borrow::Cow;
use std::cell::Cell;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};

use super::arguments;
use super::messages::{self, IDS, LANGUAGES};

const CHECKED: &str = "the build has checked the catalogue";

static CHOSEN: AtomicUsize = AtomicUsize::new(Language::ENGLISH.0);
static LOADED: [OnceLock<Loaded>; LANGUAGES.len()] = [const { OnceLock::new() }; LANGUAGES.len()];

thread_local! {
    static SPOKEN_HERE: Cell<Option<Language>> = const { Cell::new(None) };
}

/// One of the files in `assets/messages`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Language(usize);

struct Loaded {
    bundle: FluentBundle<FluentResource>,
    /// By message: its text, if it has no arguments and was asked for.
    phrases: Vec<OnceLock<Cow<'static, str>>>,
}

impl Language {
    pub const ENGLISH: Self = Self(0);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..LANGUAGES.len()).map(Self)
    }

    /// For a tag such as `zh`, `zh-CN` or `zh_CN.UTF-8`.
    pub fn of_tag(tag: &str) -> Option<Self> {
        let code = tag.split(['-', '_', '.']).next()?;
        Self::all().find(|language| language.code().eq_ignore_ascii_case(code))
    }

    /// English, if dryread does not speak the system's language.
    pub fn of_system() -> Self {
        sys_locale::get_locale().and_then(|tag| Self::of_tag(&tag)).unwrap_or(Self::ENGLISH)
    }

    pub fn current() -> Self {
        SPOKEN_HERE.get().unwrap_or_else(|| Self(CHOSEN.load(Ordering::Relaxed)))
    }

    /// For the whole program. What was said before stays as it is.
    pub fn choose(self) {
        CHOSEN.store(self.0, Ordering::Relaxed);
    }

    /// Runs `write` in this language, on this thread alone.
    pub fn speaking<T>(self, write: impl FnOnce() -> T) -> T {
        let before = SPOKEN_HERE.replace(Some(self));
        let written = write();
        SPOKEN_HERE.set(before);
        written
    }

    pub fn code(self) -> &'static str {
        LANGUAGES[self.0].0
    }

    /// As its speakers write it.
    pub fn name(self) -> &'static str {
        self.speaking(|| messages::language_name.text())
    }

    pub(super) fn phrase(self, message: usize) -> &'static str {
        self.loaded().phrases[message].get_or_init(|| self.format(message, None))
    }

    pub(super) fn format(self, message: usize, arguments: Option<&FluentArgs>) -> Cow<'static, str> {
        let bundle = &self.loaded().bundle;
        let pattern = bundle.get_message(IDS[message]).and_then(|message| message.value()).expect(CHECKED);
        bundle.format_pattern(pattern, arguments, &mut Vec::new())
    }

    fn loaded(self) -> &'static Loaded {
        LOADED[self.0].get_or_init(|| {
            let (code, source) = LANGUAGES[self.0];
            let mut bundle = FluentBundle::new_concurrent(code.parse().into_iter().collect());
            // The marks would end up in copied paths and in the terminal.
            bundle.set_use_isolating(false);
            bundle.set_formatter(Some(|value, _| arguments::written(value)));
            bundle.add_function("NUMBER", arguments::as_number).expect(CHECKED);
            bundle.add_function("COUNT", arguments::with_english_noun).expect(CHECKED);
            bundle.add_resource(FluentResource::try_new(source.into()).expect(CHECKED)).expect(CHECKED);
            Loaded { bundle, phrases: vec![OnceLock::new(); IDS.len()] }
        })
    }
}
