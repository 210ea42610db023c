//! A suggestion in words: what to do, why, and what comes of it.

use crate::dataset::{Grounds, Likeness, Suggestion, SumChange};
use crate::meant::steps::nested;
use crate::model::words::{self, count};
use crate::model::{AsideKind, DataType};
use crate::report::Report;

pub struct Described {
    /// Its name in JSON.
    pub kind: &'static str,
    pub title: String,
    pub evidence: String,
    pub effect: String,
}

impl AsideKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Total => "a total",
            Self::Footer => "a footer",
            Self::Rule => "a line of dashes",
            Self::Labels => "labels or units",
        }
    }
}

/// A number that is given in millionths: `1,234.5`.
fn amount(millionths: i128) -> String {
    let whole = millionths.unsigned_abs() / 1_000_000;
    let fraction = millionths.unsigned_abs() % 1_000_000;
    let whole = u64::try_from(whole).map_or_else(|_| whole.to_string(), words::number);
    let text = format!("{}{whole}.{fraction:06}", if millionths < 0 { "-" } else { "" });
    text.trim_end_matches('0').trim_end_matches('.').into()
}

impl Report {
    pub fn describe(&self, suggestion: &Suggestion) -> Described {
        let files = self.name_of_items(&suggestion.items);
        let kind = suggestion.kind();
        let described = |title: &str, evidence, effect| Described { kind, title: title.into(), evidence, effect };
        match &suggestion.grounds {
            Grounds::Wrapped { columns } => described(
                "Open the lines that were saved as one cell",
                format!("each line of {files} is one quoted cell, and all split evenly"),
                format!("the table gets {}", count(*columns, "column")),
            ),
            Grounds::Copies { rows, of } => described(
                "Leave out exact copies of files",
                format!("{} has the same rows as {}", self.data.name_of(suggestion.items[0]), self.data.name_of(*of)),
                format!("{} of {files} no longer count twice", count(*rows, "row")),
            ),
            Grounds::Asides { kind, rows, first_line, first, sum } => {
                let (title, why) = match kind {
                    AsideKind::Total => ("Drop the totals rows", "each the sum of rows above it"),
                    AsideKind::Footer => ("Drop the footers", "below the last row of data"),
                    AsideKind::Rule => ("Drop the lines of dashes", "with nothing but dashes"),
                    AsideKind::Labels => ("Drop the labels and units", "with words above columns of values"),
                };
                let place = format!("{}:{first_line}", self.data.name_of(suggestion.items[0]));
                let evidence = format!(
                    "{} in {files}, {why}, such as “{}” at {place}",
                    count(*rows, "row"),
                    words::shortened(first, 30)
                );
                described(
                    title,
                    evidence,
                    sum.as_ref().map_or_else(|| format!("the table has {} less", count(*rows, "row")), sum_change),
                )
            }
            Grounds::Rename { column, other, likeness, rows } => {
                let alike = match likeness {
                    Likeness::Values => "the same values",
                    Likeness::Name => "a similar name",
                    Likeness::Form => "the same place, and values of the same form",
                };
                let evidence = format!("{other} in {files} has the same type and {alike}, and no file has both");
                described(
                    &format!("Merge {other} into {column}"),
                    evidence,
                    format!("{column} gets a value in {}", count(*rows, "more row")),
                )
            }
            Grounds::Tidy { step, columns, cells, example } => {
                let names = words::some_of(columns.iter().map(|(name, _)| name), 4);
                let becomes = |(name, kind): &(String, DataType)| match kind {
                    DataType::Struct(_) => format!("{name} becomes a struct"),
                    DataType::Array(_) => format!("{name} becomes a list"),
                    DataType::String => format!("{name} stays text"),
                    _ => format!("{name} becomes {kind}"),
                };
                let evidence = match **step == nested::STEP {
                    true => format!("in {files}, each value of {names} has one shape"),
                    false => format!("{} of {names} in {files}, such as “{example}”", count(*cells, "cell")),
                };
                described(step.title, evidence, words::some_of(columns.iter().map(becomes), 4))
            }
        }
    }
}

fn sum_change(SumChange { column, before, after }: &SumChange) -> String {
    let verb = if after < before { "falls" } else { "rises" };
    format!("the sum of {column} {verb} from {} to {}", amount(*before), amount(*after))
}
