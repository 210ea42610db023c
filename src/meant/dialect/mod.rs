//! How a delimited file marks its cells.

mod delimiter;
mod fixed;
mod quoting;

use std::collections::HashMap;

pub(super) use delimiter::{DELIMITERS, declared_delimiter, rare_candidates, usual_candidates};
pub use fixed::{Fixed, Measure};

use super::Hints;
use super::tokenizer::{TextLines, Tokenizer};
use crate::model::Cells;
use crate::text::plain::{Cutter, Delimiter, LineEnd};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Dialect {
    /// With the space that follows it, if one always does.
    pub delimiter: String,
    /// Whether the columns are lined up with spaces, so that the delimiter is the least gap between two.
    pub is_aligned: bool,
    /// Where they are cut at fixed places instead.
    pub fixed: Option<Fixed>,
    pub quote: Option<u8>,
    /// Whether a backslash, rather than a second quote, protects a quote.
    pub backslash_escapes: bool,
    /// Whether a backslash protects a line end or a delimiter in a cell that has no quotes, as MySQL writes.
    pub escapes_bare_cells: bool,
    pub comment: Option<u8>,
    /// Whether each record was saved as one quoted cell, which is to be opened first.
    pub is_wrapped: bool,
}

/// A record of a file's head.
#[derive(Clone)]
pub struct Sampled {
    /// Counted from 1.
    pub line: u64,
    /// Whether an empty line or row stands above it.
    pub follows_gap: bool,
    pub cells: Vec<String>,
}

impl Default for Dialect {
    fn default() -> Self {
        Self {
            delimiter: ",".into(),
            is_aligned: false,
            fixed: None,
            quote: Some(b'"'),
            backslash_escapes: false,
            escapes_bare_cells: false,
            comment: None,
            is_wrapped: false,
        }
    }
}

impl Dialect {
    pub(super) fn with(delimiter: &str, hints: &Hints) -> Self {
        Self { delimiter: delimiter.into(), comment: hints.comment, ..Self::default() }
    }

    pub(super) fn of_widths(fixed: Fixed, hints: &Hints) -> Self {
        Self { is_aligned: true, fixed: Some(fixed), quote: None, ..Self::with(" ", hints) }
    }

    /// A single column keeps a delimiter that cuts none of its cells.
    pub(super) fn of_one_column(text: &str, hints: &Hints) -> Self {
        let is_harmless = |mark: &&str| text.split('"').step_by(2).all(|outside| !outside.contains(mark));
        let harmless = [hints.delimiter.as_deref().unwrap_or(","), ";", "\t"].into_iter().find(is_harmless);
        Self::with(harmless.unwrap_or(","), hints)
    }

    /// With the space and the escapes that close more of its quotes, so that those do not count against its delimiter.
    pub(super) fn with_likely_marks(mut self, text: &str) -> Self {
        if text.contains(&format!("{} \"", self.delimiter)) {
            delimiter::settle_spaces(&mut self, text);
        }
        Self { backslash_escapes: quoting::are_escapes_likely(&self, text), ..self }
    }

    /// With all that follows from its delimiter. `late_lines` are those with a backslash before a quote.
    pub(super) fn settled(mut self, text: &str, late_lines: &str, hints: &Hints) -> Self {
        if self.fixed.is_some() {
            return self;
        }
        delimiter::settle_spaces(&mut self, text);
        quoting::settle(&mut self, text, late_lines, hints);
        self
    }

    /// The delimiter less the space behind it.
    pub fn bare_delimiter(&self) -> &str {
        self.delimiter.strip_suffix(' ').filter(|bare| !bare.is_empty()).unwrap_or(&self.delimiter)
    }

    pub fn is_spaced(&self) -> bool {
        !self.is_aligned && self.bare_delimiter() != self.delimiter
    }

    /// Whether a line that is sound is cut at one byte, and at nothing else.
    pub fn is_simple(&self) -> bool {
        self.delimiter.len() == 1
            && self.comment.is_none()
            && !(self.is_aligned || self.escapes_bare_cells || self.is_wrapped)
    }

    /// What cuts its plain records, if it has any.
    pub fn plain_cutter(&self, line_end: LineEnd) -> Option<Cutter> {
        let is_usual = !(self.is_aligned || self.escapes_bare_cells || self.is_wrapped);
        let delimiter = Delimiter::of(&self.delimiter).filter(|_| is_usual)?;
        Some(Cutter {
            delimiter,
            quote: self.quote?,
            has_escapes: self.backslash_escapes,
            comment: self.comment,
            line_end,
        })
    }

    /// That of the first records of `text`.
    pub(super) fn usual_width(&self, text: &str, most: usize) -> usize {
        usual_width(self.sample(text, most).iter().map(|record| record.cells.len()))
    }

    /// The first records of `text` that hold anything.
    pub(super) fn sample(&self, text: &str, most: usize) -> Vec<Sampled> {
        let mut tokenizer = Tokenizer::new(TextLines::of_text(text), self, None);
        let mut records = Vec::new();
        let mut cells = Cells::default();
        let mut expected_line = 1;
        while records.len() < most
            && let Ok(Some(place)) = tokenizer.next(&mut cells)
        {
            if cells.iter().flatten().any(|cell| !cell.trim().is_empty()) {
                let cells = cells.iter().map(|cell| cell.unwrap_or_default().into()).collect();
                records.push(Sampled { line: place.line, follows_gap: place.line > expected_line, cells });
                expected_line = tokenizer.next_line();
            }
        }
        records
    }
}

/// The commonest number of cells; of two that tie, the larger.
pub(super) fn usual_width(widths: impl Iterator<Item = usize>) -> usize {
    let mut counts: HashMap<usize, usize> = HashMap::new();
    // Lines of title can outnumber the rows of a small table.
    widths.skip_while(|width| *width == 1).for_each(|width| *counts.entry(width).or_default() += 1);
    counts.into_iter().max_by_key(|&(width, count)| (count, width)).map_or(1, |(width, _)| width)
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::check_table;

    #[test]
    fn commas() {
        check_table(
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n")],
            &expect![[r#"
            id: int | name: string
            1 | Ann
            2 | Bo
        "#]],
        );
    }

    #[test]
    fn semicolons_beside_decimal_commas() {
        check_table(
            &[("d/a.csv", b"id;price\n1;2,50\n2;3,75\n")],
            &expect![[r#"
            id: int | price: decimal(3,2)
            1 | 2.50
            2 | 3.75
        "#]],
        );
    }

    #[test]
    fn a_backslash_before_a_quote() {
        check_table(
            &[("d/a.csv", b"id,note\n1,\"a \\\"b\\\", c\"\n")],
            &expect![[r#"
            id: int | note: string
            1 | a "b", c
        "#]],
        );
    }

    #[test]
    fn quotes_that_are_only_text() {
        check_table(
            &[("d/a.csv", b"id\tsize\n1\t\"5 inch\n2\t7\n")],
            &expect![[r#"
            id: int | size: string
            1 | "5 inch
            2 | 7
        "#]],
        );
    }

    #[test]
    fn a_line_break_in_the_middle_column_of_most_rows() {
        check_table(
            &[("d/a.csv", b"name,note,id\nAnn,\"call\nfirst\",1\nBo,\"at the\ndoor\",2\nCy,\"two\nbags\",3\n")],
            &expect![[r#"
                name: string | note: string | id: int
                Ann | call\nfirst | 1
                Bo | at the\ndoor | 2
                Cy | two\nbags | 3
            "#]],
        );
    }
}
