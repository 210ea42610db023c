//! The user's corrections to what was guessed about a file.

use std::collections::{BTreeSet, HashMap};
use std::fmt;
use std::str::FromStr;

use super::{Encoding, MarkedLine, words};

/// What is overruled; the rest is still guessed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Overrule {
    /// A label such as `gbk` or `utf-16le`.
    pub encoding: Option<String>,
    /// Whether that is said of all files with a header, and so not of one that its bytes show to be Unicode.
    pub spares_unicode: bool,
    pub delimiter: Option<char>,
    pub widths: Option<Widths>,
    pub quote: Option<char>,
    /// Whether a backslash, rather than a second quote, protects a quote.
    pub backslash_escapes: Option<bool>,
    pub header: Option<bool>,
    /// How many lines give the names together.
    pub header_lines: Option<usize>,
    /// Each with whether it is data. A later one wins.
    pub marked: Vec<(MarkedLine, bool)>,
    /// How many lines stand above the table.
    pub title_lines: Option<u64>,
    /// Whether the day comes first in dates such as 01/02/2024.
    pub day_first: Option<bool>,
    /// Whether the comma in numbers such as 1,234 starts the fraction.
    pub decimal_comma: Option<bool>,
    /// Whether the file is part of the table at all.
    pub include: Option<bool>,
}

/// Those of the columns of a file with no delimiter.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Widths {
    pub widths: Vec<usize>,
    pub are_bytes: bool,
}

impl FromStr for Widths {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text.trim().strip_suffix("bytes");
        let width = |own: &str| own.trim().parse::<u16>().ok().filter(|width| *width > 0).map(usize::from);
        let widths = numbers.unwrap_or(text).split(',').map(width).collect::<Option<_>>();
        Ok(Self { widths: widths.ok_or(say!(override_bad_widths))?, are_bytes: numbers.is_some() })
    }
}

impl Overrule {
    pub const MOST_HEADER_LINES: usize = 9;
    const KEYS: [&str; 13] = [
        "encoding",
        "delimiter",
        "widths",
        "quote",
        "escape",
        "header",
        "header-lines",
        "skip",
        "data",
        "no-data",
        "dates",
        "decimal",
        "include",
    ];

    /// The encoding that its label names.
    pub fn given_encoding(&self) -> Option<Encoding> {
        self.encoding.as_deref().and_then(Encoding::for_label)
    }

    pub fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        let choice = |yes: &str, no: &str| match value {
            _ if value.eq_ignore_ascii_case(yes) => Ok(Some(true)),
            _ if value.eq_ignore_ascii_case(no) => Ok(Some(false)),
            _ => Err(say!(override_bad_choice, key, yes, no)),
        };
        let character = || match value {
            "\\t" | "tab" => Ok(Some('\t')),
            _ => value.parse().ok().filter(char::is_ascii).map(Some).ok_or_else(|| say!(override_bad_character, key)),
        };
        match key {
            "encoding" if Encoding::for_label(value).is_none() => {
                return Err(say!(override_bad_encoding, value));
            }
            "encoding" => self.encoding = Some(value.into()),
            "delimiter" | "sep" => self.delimiter = character()?,
            "widths" => self.widths = Some(value.parse()?),
            "quote" => self.quote = character()?,
            "escape" => self.backslash_escapes = choice("backslash", "doubled")?,
            "header" => self.header = choice("true", "false")?,
            "header-lines" => {
                let lines = value.parse().ok().filter(|lines| (1..=Self::MOST_HEADER_LINES).contains(lines));
                let out_of_range = || say!(override_bad_header_lines, key, most = Self::MOST_HEADER_LINES);
                self.header_lines = Some(lines.ok_or_else(out_of_range)?);
            }
            "data" | "no-data" => {
                for line in value.split(MarkedLine::SEPARATOR) {
                    self.marked.push((line.parse()?, key == "data"));
                }
            }
            "skip" => self.title_lines = Some(value.parse().map_err(|_| say!(override_bad_skip))?),
            "dates" => self.day_first = choice("dmy", "mdy")?,
            "decimal" => self.decimal_comma = choice("comma", "point")?,
            "include" => self.include = choice("true", "false")?,
            _ => return Err(say!(override_unknown_key, key, keys = words::list(Self::KEYS))),
        }
        Ok(())
    }
}

/// `GLOB:KEY=VALUE`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Override {
    /// Matched against a file's name, and against each tail of its path; after `./`, against the whole path only.
    /// Or `header(id,name)` for all files with that header, where a last `*` stands for any further names.
    pub files: String,
    pub key: String,
    pub value: String,
}

impl Override {
    /// The glob for this file and none of its namesakes.
    pub fn glob_for(path: &str) -> String {
        Self::anchored(&super::glob::escape(path))
    }

    /// What stands for all files with this header.
    pub fn for_header(names: &[String]) -> String {
        const MOST_NAMES: usize = 8;
        let more = if names.len() > MOST_NAMES { ",*" } else { "" };
        format!("header({}{more})", joined(&names[..names.len().min(MOST_NAMES)]))
    }

    /// The names, if `files` gives a header and no glob.
    pub fn header_in(files: &str) -> Option<&str> {
        files.strip_prefix("header(")?.strip_suffix(')')
    }

    pub fn check_files(files: &str) -> Result<(), String> {
        match Self::header_in(files) {
            Some(_) => Ok(()),
            None => super::Glob::new(files).map(drop).map_err(|problem| problem.to_string()),
        }
    }

    pub fn anchored(glob: &str) -> String {
        if glob.starts_with('/') || glob.contains("://") { glob.into() } else { format!("./{glob}") }
    }
}

/// On one line, with no space around a name and no comma at the end.
fn joined(names: &[impl AsRef<str>]) -> String {
    let bare = |name: &str| name.trim_start_matches('\u{feff}').split_whitespace().collect::<Vec<_>>().join(" ");
    let names: Vec<String> = names.iter().flat_map(|name| name.as_ref().split(',')).map(bare).collect();
    names.join(",").trim_end_matches(',').into()
}

fn is_header(given: &str, names: &[String]) -> bool {
    let [given, own] = [joined(&[given]), joined(names)].map(|text| text.to_lowercase());
    given.strip_suffix('*').map_or(given == own, |start| own.starts_with(start))
}

impl FromStr for Override {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // Both the glob and the value may hold colons and equals signs; the key holds neither.
        let mut cuts =
            text.rmatch_indices(':').filter_map(|(at, _)| Some((&text[..at], text[at + 1..].split_once('=')?)));
        let (files, (key, value)) = cuts.next().ok_or(say!(override_bad_form))?;
        Overrule::default().set(key, value)?;
        Self::check_files(files)?;
        Ok(Self { files: files.into(), key: key.into(), value: value.into() })
    }
}

impl fmt::Display for Override {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}={}", self.files, self.key, self.value)
    }
}

/// Overrides, ready to be matched. A later one wins.
pub struct Overrides<'a> {
    given: &'a [Override],
    /// The window overrules files one by one, so there can be as many of these as files.
    exact: HashMap<String, Vec<usize>>,
    patterns: Vec<(super::Glob, usize)>,
    headers: Vec<(&'a str, usize)>,
}

impl<'a> Overrides<'a> {
    pub fn new(given: &'a [Override]) -> Self {
        let mut all = Self { given, exact: HashMap::new(), patterns: Vec::new(), headers: Vec::new() };
        for (index, one) in given.iter().enumerate() {
            match super::glob::literal(&one.files) {
                _ if let Some(names) = Override::header_in(&one.files) => all.headers.push((names, index)),
                Some(path) => all.exact.entry(path).or_default().push(index),
                None => all.patterns.extend(super::Glob::new(&one.files).ok().map(|glob| (glob, index))),
            }
        }
        all
    }

    /// The headers that some are given for.
    pub fn headers(&self) -> BTreeSet<&'a str> {
        self.headers.iter().map(|(names, _)| *names).collect()
    }

    /// Those of them that a first row is.
    pub fn headers_matching(&self, first_row: &[String]) -> Vec<&'a str> {
        self.headers.iter().map(|(names, _)| *names).filter(|names| is_header(names, first_row)).collect()
    }

    /// Those that apply to a path or to one of these headers, in the order given.
    pub fn matching(&self, path: &str, headers: &[impl AsRef<str>]) -> Vec<&'a Override> {
        if self.given.is_empty() {
            return Vec::new();
        }
        let whole = format!("./{path}");
        let tails = || std::iter::successors(Some(whole.as_str()), |rest| Some(rest.split_once('/')?.1));
        let by_pattern = self.patterns.iter().filter(|(glob, index)| {
            tails().skip(usize::from(!self.given[*index].files.starts_with("./"))).any(|tail| glob.matches(tail))
        });
        let exact = tails().filter_map(|tail| self.exact.get(tail)).flatten();
        let by_header = self.headers.iter().filter(|(names, _)| headers.iter().any(|own| own.as_ref() == *names));
        let mut indices: Vec<usize> = by_pattern.map(|(_, index)| index).chain(exact).copied().collect();
        indices.extend(by_header.map(|(_, index)| index));
        indices.sort_unstable();
        indices.into_iter().map(|index| &self.given[index]).collect()
    }

    pub fn of(&self, path: &str, headers: &[impl AsRef<str>]) -> Overrule {
        let mut overrule = Overrule::default();
        for one in self.matching(path, headers) {
            // It was checked when it was parsed.
            overrule.set(&one.key, &one.value).ok();
            if one.key == "encoding" {
                overrule.spares_unicode = Override::header_in(&one.files).is_some();
            }
        }
        overrule
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_glob_for_a_file_matches_it_and_no_namesake() {
        for (path, glob) in [("d/a.csv", "./d/a.csv"), ("s3a://d/a.csv", "s3a://d/a.csv")] {
            let given = [Override { files: Override::glob_for(path), key: "header".into(), value: "true".into() }];
            assert_eq!(given[0].files, glob);
            assert_eq!(Overrides::new(&given).matching(path, &[""]).len(), 1);
            assert!(Overrides::new(&given).matching("s3a://other/d/a.csv", &[""]).is_empty());
        }
    }
}
