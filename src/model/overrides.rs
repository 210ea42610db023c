//! The user's corrections to what was guessed about a file.

use std::collections::HashMap;
use std::fmt;
use std::str::FromStr;

/// What is overruled; the rest is still guessed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Overrule {
    /// A label such as `gbk` or `utf-16le`.
    pub encoding: Option<String>,
    pub delimiter: Option<char>,
    pub quote: Option<char>,
    /// Whether a backslash, rather than a second quote, protects a quote.
    pub backslash_escapes: Option<bool>,
    pub header: Option<bool>,
    /// How many lines stand above the table.
    pub title_lines: Option<u64>,
    /// Whether the day comes first in dates such as 01/02/2024.
    pub day_first: Option<bool>,
    /// Whether the comma in numbers such as 1,234 starts the fraction.
    pub decimal_comma: Option<bool>,
    /// Whether that follows from the kind of file, and the user did not say it.
    pub is_decimal_implied: bool,
    /// Whether the file is part of the table at all.
    pub include: Option<bool>,
}

impl Overrule {
    const KEYS: &str = "encoding, delimiter, quote, escape, header, skip, dates, decimal, include";

    pub fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        let choice = |yes: &str, no: &str| match value {
            _ if value.eq_ignore_ascii_case(yes) => Ok(Some(true)),
            _ if value.eq_ignore_ascii_case(no) => Ok(Some(false)),
            _ => Err(format!("{key} must be {yes} or {no}")),
        };
        let character = || match value {
            "\\t" | "tab" => Ok(Some('\t')),
            _ => {
                value.parse().ok().filter(char::is_ascii).map(Some).ok_or(format!("{key} must be one ASCII character"))
            }
        };
        match key {
            "encoding" if super::Encoding::for_label(value).is_none() => {
                return Err(format!("`{value}` is not an encoding; try gbk, shift_jis, windows-1252 or utf-16le"));
            }
            "encoding" => self.encoding = Some(value.into()),
            "delimiter" | "sep" => self.delimiter = character()?,
            "quote" => self.quote = character()?,
            "escape" => self.backslash_escapes = choice("backslash", "doubled")?,
            "header" => self.header = choice("true", "false")?,
            "skip" => self.title_lines = Some(value.parse().map_err(|_| "skip must be a number of lines")?),
            "dates" => self.day_first = choice("dmy", "mdy")?,
            "decimal" => self.decimal_comma = choice("comma", "point")?,
            "include" => self.include = choice("true", "false")?,
            _ => return Err(format!("`{key}` cannot be overruled; these can: {}", Self::KEYS)),
        }
        Ok(())
    }
}

/// `GLOB:KEY=VALUE`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Override {
    /// Matched against a file's name, and against each tail of its path; after `./`, against the whole path only.
    pub files: String,
    pub key: String,
    pub value: String,
}

impl Override {
    /// The glob for this file and none of its namesakes.
    pub fn glob_for(path: &str) -> String {
        Self::anchored(&super::glob::escape(path))
    }

    pub fn anchored(glob: &str) -> String {
        if glob.starts_with('/') || glob.contains("://") { glob.into() } else { format!("./{glob}") }
    }
}

impl FromStr for Override {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // Both the glob and the value may hold colons and equals signs; the key holds neither.
        let mut cuts =
            text.rmatch_indices(':').filter_map(|(at, _)| Some((&text[..at], text[at + 1..].split_once('=')?)));
        let (files, (key, value)) = cuts.next().ok_or("expected GLOB:KEY=VALUE, such as '*.csv:encoding=gbk'")?;
        Overrule::default().set(key, value)?;
        super::Glob::new(files).map_err(|problem| problem.to_string())?;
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
}

impl<'a> Overrides<'a> {
    pub fn new(given: &'a [Override]) -> Self {
        let mut all = Self { given, exact: HashMap::new(), patterns: Vec::new() };
        for (index, one) in given.iter().enumerate() {
            match super::glob::literal(&one.files) {
                Some(path) => all.exact.entry(path).or_default().push(index),
                None => all.patterns.extend(super::Glob::new(&one.files).ok().map(|glob| (glob, index))),
            }
        }
        all
    }

    /// Those that apply to a path, in the order given.
    pub fn matching(&self, path: &str) -> Vec<&'a Override> {
        if self.given.is_empty() {
            return Vec::new();
        }
        let whole = format!("./{path}");
        let tails = || std::iter::successors(Some(whole.as_str()), |rest| Some(rest.split_once('/')?.1));
        let by_pattern = self.patterns.iter().filter(|(glob, index)| {
            tails().skip(usize::from(!self.given[*index].files.starts_with("./"))).any(|tail| glob.matches(tail))
        });
        let exact = tails().filter_map(|tail| self.exact.get(tail)).flatten();
        let mut indices: Vec<usize> = by_pattern.map(|(_, index)| index).chain(exact).copied().collect();
        indices.sort_unstable();
        indices.into_iter().map(|index| &self.given[index]).collect()
    }

    pub fn of(&self, path: &str) -> Overrule {
        let mut overrule = Overrule::default();
        for one in self.matching(path) {
            // It was checked when it was parsed.
            overrule.set(&one.key, &one.value).ok();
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
            assert_eq!(Overrides::new(&given).matching(path).len(), 1);
            assert!(Overrides::new(&given).matching("s3a://other/d/a.csv").is_empty());
        }
    }
}
