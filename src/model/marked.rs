//! Lines of a file that the user has called data, or no data.

use std::fmt;
use std::str::FromStr;

/// `Printed by` stands for each line with just those words, whatever its numbers. `Printed by@25` is line 25, as long
/// as it has them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MarkedLine {
    pub words: String,
    pub line: Option<u64>,
}

impl MarkedLine {
    /// Between the lines of one override.
    pub const SEPARATOR: &str = "|";

    pub fn words_of<'a>(cells: impl Iterator<Item = &'a str>) -> String {
        let words = cells.flat_map(|cell| cell.split(|c: char| !c.is_alphabetic())).filter(|word| !word.is_empty());
        words.collect::<Vec<_>>().join(" ")
    }

    pub fn matches(&self, line: u64, words: &str) -> bool {
        self.words == words && self.line.is_none_or(|own| own == line)
    }
}

impl FromStr for MarkedLine {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (words, line) = text.rsplit_once('@').map_or((text, None), |(words, line)| (words, Some(line.parse())));
        let words = Self::words_of([words].into_iter());
        match line.transpose() {
            Ok(line) if line.is_some() || !words.is_empty() => Ok(Self { words, line }),
            _ => Err(say!(marked_line_bad_form).into()),
        }
    }
}

impl fmt::Display for MarkedLine {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.words)?;
        self.line.map_or(Ok(()), |line| write!(out, "@{line}"))
    }
}
