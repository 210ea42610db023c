//! The rows of a delimited file under a settled layout.

use super::repeated_header::{HeaderMatch, NameStarts, header_match};
use super::tokenizer::{PlainRows, TextLines, Tokenizer};
use super::{Layout, Naming, Record};
use crate::model::{Block, Cells, Fault, Mark, NullMark, Place};
use crate::source::{Input, Walk};
use crate::text::plain::{is_escaped_letter, traits};
use crate::text::trimmed;
use crate::work::Job;

pub struct DelimitedRows<'a> {
    layout: &'a Layout,
    tokenizer: Tokenizer<'a>,
    name_starts: NameStarts,
    has_quote_in_name: bool,
    line_below_header: u64,
    /// After a second header in another order: for each column, where the rows now have it.
    order: Option<Vec<Option<usize>>>,
    spare: Cells,
    pub seen: Irregularities,
}

/// What the rows so far have shown, beyond what the head of the file did. Each line is the first of its kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Irregularities {
    /// Rows of nothing but delimiters, or copies of the header, were passed over.
    pub has_fillers: bool,
    /// A record has spanned lines.
    pub has_line_breaks: bool,
    /// A cell is `\N` or NUL.
    pub has_null_marks: bool,
    /// A cell is like `="007"`.
    pub has_formulas: bool,
    /// Such a cell holds a delimiter, and has no quotes around all of it.
    pub has_joined_formula: bool,
    pub has_mixed_line_ends: bool,
    /// A cell has NUL among other characters, as where a copy of the file was broken off.
    pub zero_bytes: Option<u64>,
    /// A row starts with a byte order mark, as where files were joined.
    pub late_mark: Option<u64>,
    /// A comment below the header has the cells of a row.
    pub comment_like_row: Option<u64>,
    /// A cell has `\n`, `\r`, `\t` or `\\`.
    pub escape: Option<u64>,
    pub stray_quote: Option<u64>,
    /// A second header with the same names in another order. The rows below it are put in the first one's.
    pub reordering_header: Option<u64>,
    /// A second header with some other names, which stays a row.
    pub other_header: Option<u64>,
    /// In a single column, a cell that is its name. It may be a value or a second header, and stays a row.
    pub name_as_value: Option<u64>,
}

impl Irregularities {
    /// Databases that write `\N` write escapes too. Anywhere else, `C:\new` is a path.
    pub fn database_escape(&self) -> Option<u64> {
        self.escape.filter(|_| self.has_null_marks)
    }

    /// The traits of a plain row that add nothing to these.
    fn known_traits(&self) -> u64 {
        let once = [
            (traits::NULL_MARK, self.has_null_marks),
            (traits::ESCAPE, self.escape.is_some()),
            (traits::FORMULA, self.has_formulas),
            (traits::LINE_BREAK, self.has_line_breaks),
        ];
        let always = traits::BACKSLASH
            | traits::QUOTED_BACKSLASH
            | traits::INNER_QUOTE
            | traits::DOUBLED_QUOTE
            | traits::CUT_AGAIN;
        once.into_iter().filter(|(_, is_known)| *is_known).fold(always, |all, (own, _)| all | own)
    }

    #[must_use]
    pub fn with_lines(self, in_file: impl Fn(u64) -> u64) -> Self {
        Self {
            zero_bytes: self.zero_bytes.map(&in_file),
            late_mark: self.late_mark.map(&in_file),
            comment_like_row: self.comment_like_row.map(&in_file),
            escape: self.escape.map(&in_file),
            stray_quote: self.stray_quote.map(&in_file),
            other_header: self.other_header.map(&in_file),
            name_as_value: self.name_as_value.map(&in_file),
            ..self
        }
    }
}

impl<'a> DelimitedRows<'a> {
    pub fn open(input: &Input, layout: &'a Layout, from: Option<Mark>, job: &Job) -> Result<Self, Fault> {
        let lines = TextLines::open(input, layout.encoding, from, job)?;
        let mut tokenizer = Tokenizer::new(lines, &layout.dialect, Some(layout.width));
        tokenizer.deciding_lines = input.abridged().map(|_| Vec::new());
        let names = layout.header.iter().flatten().chain(layout.header_rows.iter().flat_map(|row| &row.cells));
        let has_quote_in_name = names.clone().any(|name| name.contains(['"', '\'']));
        let name_starts = NameStarts::of(names.map(String::as_bytes));
        Ok(Self {
            layout,
            tokenizer,
            name_starts,
            has_quote_in_name,
            line_below_header: layout.line_below_header(),
            order: None,
            spare: Cells::default(),
            seen: Irregularities::default(),
        })
    }

    pub fn null(&self) -> Option<&'a NullMark> {
        self.layout.null.as_ref()
    }

    /// Whether the lines that were left out of its `input` could have changed how others were cut.
    pub fn needs_every_line(&self, input: &Input) -> bool {
        let mut walk = Walk::as_meant(input);
        let mut left_out_above = |line: u64| walk.meet(Place { offset: None, line }).line - line;
        let mut deciding = self.tokenizer.deciding_lines.iter().flatten();
        self.seen.reordering_header.is_some()
            || deciding.any(|&[first, last]| left_out_above(first) != left_out_above(last))
    }

    /// Adds the next rows above `until_line` to `block`, for as long as they need no closer look.
    pub fn add_plain(&mut self, until_line: u64, block: &mut Block) -> Result<(), Fault> {
        if self.order.is_some() || self.tokenizer.next_line() <= self.line_below_header {
            return Ok(());
        }
        let until_line = until_line.min(self.layout.last_line.map_or(u64::MAX, |last| last + 1));
        // Such a name is written otherwise than it reads, so only the tokenizer can find it again.
        let may_hide_name = if self.has_quote_in_name { traits::DOUBLED_QUOTE } else { 0 };
        let rows = PlainRows {
            known_traits: self.seen.known_traits() & !may_hide_name,
            name_starts: &self.name_starts,
            until_line,
        };
        self.tokenizer.cut_plain(&rows, block)
    }

    /// Moves to the next row of data and puts its cells into `cells`, as they are written.
    pub fn next(&mut self, cells: &mut Cells) -> Result<Option<Place>, Fault> {
        let is_passed_over = self.layout.naming == Naming::FieldsLine || !self.layout.header_rows.is_empty();
        self.tokenizer.skip_to(if is_passed_over { self.line_below_header } else { self.layout.first_line })?;
        while let Some(mut place) = self.tokenizer.next(cells)? {
            if self.layout.last_line.is_some_and(|last| place.line > last) {
                break;
            }
            self.seen.has_line_breaks |= self.tokenizer.next_line() > place.line + 1;
            self.seen.has_mixed_line_ends = self.tokenizer.has_mixed_line_ends();
            self.seen.has_joined_formula = self.tokenizer.has_joined_formula();
            if self.tokenizer.has_stray_quote {
                self.seen.stray_quote.get_or_insert(place.line);
            }
            if place.line == self.layout.first_line && self.layout.header.is_some() {
                continue;
            }
            if !self.is_data(cells, place.line) {
                self.seen.has_fillers = true;
                continue;
            }
            if let Some(order) = &self.order {
                self.spare.clear();
                let surplus = order.iter().flatten().count()..cells.len();
                order
                    .iter()
                    .copied()
                    .chain(surplus.map(Some))
                    .for_each(|at| self.spare.push(at.and_then(|at| cells.get(at))));
                std::mem::swap(cells, &mut self.spare);
                // A reader that started here would not know the order.
                place.offset = None;
            }
            let has_marks = |text: &&str| memchr::memchr3(b'\\', 0, b'=', text.as_bytes()).is_some();
            if has_marks(&cells.as_str()) {
                cells.iter().flatten().filter(has_marks).for_each(|cell| self.note_marks(cell, place.line));
            }
            if cells.get(0).is_some_and(|first| first.starts_with('\u{feff}')) {
                self.seen.late_mark.get_or_insert(place.line);
            }
            return Ok(Some(place));
        }
        self.seen.comment_like_row = self.tokenizer.comment_like_row;
        Ok(None)
    }

    fn note_marks(&mut self, cell: &str, line: u64) {
        let (seen, bytes) = (&mut self.seen, cell.as_bytes());
        let unmarked = super::unmarked(cell);
        seen.has_null_marks |= unmarked.is_none();
        seen.has_formulas |= unmarked.is_some_and(|text| text.len() != cell.len());
        let escapes = |at: usize| bytes.get(at + 1).copied().is_some_and(is_escaped_letter);
        if !self.layout.dialect.escapes_bare_cells && memchr::memchr_iter(b'\\', bytes).any(escapes) {
            seen.escape.get_or_insert(line);
        }
        if cell.len() > 1 && memchr::memchr(0, bytes).is_some() {
            seen.zero_bytes.get_or_insert(line);
        }
    }

    fn is_data(&mut self, cells: &Cells, line: u64) -> bool {
        let is_again =
            |row: &Record| row.cells.iter().map(String::as_str).eq(cells.iter().map(Option::unwrap_or_default));
        // A line of one word may as well be a heading among the rows.
        if self.layout.header_rows.iter().any(|row| is_again(row) && row.filled().ne([0])) {
            return false;
        }
        let may_be_name = |at| cells.get(at).is_none_or(|cell| self.name_starts.allow_whole(cell.as_bytes()));
        let header = self.layout.header.as_ref().filter(|_| may_be_name(0) || may_be_name(cells.len() - 1));
        match header.map_or(HeaderMatch::None, |names| header_match(names, cells)) {
            // In a single column, `""` is the only way to write a null.
            HeaderMatch::None if self.layout.width == 1 && cells.len() == 1 && cells.get(0).is_none() => return true,
            HeaderMatch::None => return cells.iter().flatten().any(|cell| !trimmed(cell).is_empty()),
            HeaderMatch::Same => self.order = None,
            // Two words are the names in another order by chance.
            HeaderMatch::Reordered(_) if cells.len() == 2 && !self.layout.is_header_unlike_rows => return true,
            HeaderMatch::Reordered(order) => {
                self.seen.reordering_header.get_or_insert(line);
                self.order = Some(order);
            }
            HeaderMatch::SoleName => {
                self.seen.name_as_value.get_or_insert(line);
                return true;
            }
            HeaderMatch::Partly => {
                self.seen.other_header.get_or_insert(line);
                return true;
            }
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::check_table;

    #[test]
    fn a_formula_that_holds_the_delimiter() {
        check_table(
            &[("d/a.csv", b"id|code|n\n=\"01\"|=\"0|7\"|3\n=\"02\"|=\"\"|4\n=\"03\"|=\"08\"|5\n")],
            &expect![[r#"
                id: string | code: string | n: int
                01 | 0|7 | 3
                02 |  | 4
                03 | 08 | 5
            "#]],
        );
    }

    #[test]
    fn a_header_with_a_quote_is_found_again() {
        let part = format!("\"5\"\" pipes\",\"6\"\" pipes\"\n{}", "12,34\n".repeat(20));
        let report = crate::testing::report(crate::testing::WITH_HEADER, &[("d/a.csv", part.repeat(3).as_bytes())]);
        assert_eq!(report.data.table().rows(), Some(60));
    }

    #[test]
    fn formulas_in_every_row_beside_empty_cells() {
        let rows = "=\"01\"||3\n=\"02\"|x|4\n".repeat(40);
        let table = crate::testing::table_under("", &[("d/a.csv", format!("id|note|n\n{rows}").as_bytes())]);
        assert!(table.starts_with("id: string | note: string | n: int\n01 | null | 3\n"), "{table}");
    }
}
