//! Text whose columns have fixed widths, with no mark between them.

use unicode_width::UnicodeWidthChar;

use crate::meant::infer::SAMPLE_RECORDS;
use crate::model::Cells;

/// What a width counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Measure {
    Characters,
    /// Two for a Chinese character, as on a screen and in the bytes of GBK or Shift_JIS.
    Places,
    Utf8Bytes,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fixed {
    /// Of each column but the first.
    pub starts: Vec<usize>,
    pub measure: Measure,
    /// Whether it also cuts through a word. If not, such a line is one cell, as the title of a page is.
    pub cuts_words: bool,
}

/// At least one line in so many has spaces that pad a cell.
const LINES_FOR_EACH_PADDED: usize = 3;
const MOST_LINE_BYTES: usize = 10_000;

impl Measure {
    /// Those that can differ for a text.
    pub fn all_for(text: &str) -> &'static [Self] {
        if text.is_ascii() { &[Self::Characters] } else { &[Self::Characters, Self::Places, Self::Utf8Bytes] }
    }

    pub fn of(self, c: char) -> usize {
        match self {
            Self::Characters => 1,
            Self::Places => c.width_cjk().unwrap_or(1),
            Self::Utf8Bytes => c.len_utf8(),
        }
    }

    /// A line with each character in all the places that it takes.
    fn places(self, line: &str) -> Vec<char> {
        line.chars().flat_map(|c| std::iter::repeat_n(c, self.of(c))).collect()
    }
}

impl Fixed {
    /// The last column takes the rest of each line, so its width may be left out.
    pub fn of_widths(widths: &[usize], measure: Measure, text: &str) -> Self {
        let ends = widths.iter().scan(0, |end, width| {
            *end += width;
            Some(*end)
        });
        let longest = text.lines().map(|line| line.trim_end().chars().map(|c| measure.of(c)).sum()).max().unwrap_or(0);
        let last: usize = widths.iter().sum();
        Self { starts: ends.filter(|end| *end < last || *end < longest).collect(), measure, cuts_words: true }
    }

    /// By the places that are blank in nearly all lines. `None` if the text is not padded into columns.
    pub fn guess(text: &str, measure: Measure) -> Option<Self> {
        let is_text = |line: &&str| line.contains(char::is_alphanumeric);
        let lines: Vec<&str> = text.lines().map(without_page_break).filter(is_text).take(SAMPLE_RECORDS).collect();
        let padded: Vec<&str> = lines.iter().copied().filter(|line| line.trim().contains("  ")).collect();
        let is_plain = |line: &&str| line.len() < MOST_LINE_BYTES && !line.contains('\t');
        if padded.len() < 2 || padded.len() * LINES_FOR_EACH_PADDED < lines.len() || !lines.iter().all(is_plain) {
            return None;
        }
        let are_records =
            lines.len() > 2 && lines.iter().all(|line| measure.places(line).len() == measure.places(lines[0]).len());
        // Titles have few words, and seldom end where the rows do.
        let mut ends: Vec<usize> = padded.iter().map(|line| measure.places(line.trim_end()).len()).collect();
        ends.sort_unstable();
        let usual = ends[ends.len() / 2];
        let rows = lines
            .iter()
            .map(|line| measure.places(line.trim_end()))
            .filter(|row| are_records || row.len() * 3 >= usual * 2);
        let mut rows: Vec<Vec<char>> = rows.collect();
        if !are_records {
            drop_titles(&mut rows);
        }
        let used_in = |at: usize| rows.iter().filter(|row| is_used(row, at)).count();
        let most_strays = if are_records { 0 } else { rows.len() / 6 };
        let crossing = |at: usize| rows.iter().filter(|row| is_used(row, at - 1) && is_used(row, at)).count();
        let width = rows.iter().map(Vec::len).max()?;

        let mut starts = Vec::new();
        let mut gap: Option<usize> = None;
        for at in (0..width).skip_while(|&at| used_in(at) <= most_strays) {
            let ends_code = || {
                rows.iter().all(|row| {
                    row.get(at - 1).is_some_and(char::is_ascii_digit) && row.get(at).is_some_and(|c| c.is_alphabetic())
                })
            };
            if used_in(at) <= most_strays {
                gap.get_or_insert(at);
            } else if let Some(from) = gap.take() {
                // A long value may reach into the gap from either side.
                starts.extend((from..=at).rev().min_by_key(|&own| crossing(own)));
            } else if are_records && at > 0 && ends_code() {
                starts.push(at);
            }
        }
        let mut fixed = Self { starts, measure, cuts_words: are_records };
        fixed.join_parts_of_cells(&rows);
        (!fixed.starts.is_empty()).then_some(fixed)
    }

    /// Words of a cell can line up by chance. Then one space parts them, and the header or all rows have nothing there.
    fn join_parts_of_cells(&mut self, rows: &[Vec<char>]) {
        let has_text = |row: &Vec<char>, from: usize, to: usize| row.iter().take(to).skip(from).any(|c| *c != ' ');
        let is_cut =
            |row: &&Vec<char>| self.starts.iter().all(|&at| !(has_text(row, at - 1, at) && has_text(row, at, at + 1)));
        let rows: Vec<&Vec<char>> = rows.iter().filter(|row| self.cuts_words || is_cut(row)).collect();
        let Some((first, rest)) = rows.split_first() else { return };
        let ends: Vec<usize> = self.starts.iter().skip(1).copied().chain([usize::MAX]).collect();
        let is_own_column = |&(start, end): &(usize, usize)| {
            let is_word = |row: &Vec<char>| row.iter().take(end).skip(start).any(|c| c.is_alphabetic());
            let follows_one_space =
                |row: &Vec<char>| start > 1 && has_text(row, start - 2, start - 1) && has_text(row, start, start + 1);
            let filled = || rows.iter().filter(|row| has_text(row, start, end));
            let is_apart = !filled().all(|row| is_word(row) && follows_one_space(row));
            is_apart
                || (has_text(first, start, end) && rest.iter().any(|row| row != first && has_text(row, start, end)))
        };
        self.starts = self.starts.iter().copied().zip(ends).filter(is_own_column).map(|(start, _)| start).collect();
    }

    pub fn cut(&self, line: &str, cells: &mut Cells) {
        let line = without_page_break(line);
        let mut offsets = vec![0];
        let mut place = 0;
        for (offset, c) in line.char_indices() {
            while self.starts.get(offsets.len() - 1).is_some_and(|start| place >= *start) {
                offsets.push(offset);
            }
            place += self.measure.of(c);
        }
        let is_in_word = |&at: &usize| at > 0 && !line[..at].ends_with(' ') && !line[at..].starts_with(' ');
        if !self.cuts_words && line.contains(char::is_alphanumeric) && offsets.iter().any(is_in_word) {
            return cells.push(Some(line.trim()));
        }
        offsets.resize(self.starts.len() + 2, line.len());
        offsets
            .windows(2)
            .for_each(|span| cells.push(Some(line[span[0]..span[1]].trim()).filter(|cell| !cell.is_empty())));
    }
}

fn is_used(row: &[char], at: usize) -> bool {
    row.get(at).is_some_and(|c| *c != ' ')
}

/// The title of a page runs through the padding that most lines have before a cell.
fn drop_titles(rows: &mut Vec<Vec<char>>) {
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let is_padding = |row: &[char], at: usize| !is_used(row, at - 2) && !is_used(row, at - 1);
    let starts_a_column =
        |&at: &usize| rows.iter().filter(|row| is_used(row, at) && is_padding(row, at)).count() * 2 >= rows.len();
    let starts: Vec<usize> = (2..width).filter(starts_a_column).collect();
    rows.retain(|row| !starts.iter().any(|&at| is_used(row, at - 1) && is_used(row, at)));
}

fn without_page_break(line: &str) -> &str {
    line.trim_start_matches('\u{c}')
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::{check_suggested, check_table};

    #[test]
    fn pages_with_their_titles() {
        let page = |number: u32| {
            format!(
                "\u{c}STOCK REPORT OF ASH AND SONS    PAGE {number}\n\nITEM NO  DESCRIPTION         ON HAND\n-------  ------------------  -------\n\
                A{number}1      Steel bolt, long         12\nA{number}2      Nut                   1,030\nA{number}3                                7\n"
            )
        };
        check_suggested(
            &[("d/a.txt", (page(1) + &page(2)).as_bytes())],
            &expect![[r#"
                Drop the footers: 1 row in a.txt, below the last row of data, such as “STOCK REPORT OF ASH AND SONS  …” at a.txt:8; the table has 1 row less
                Drop the lines of dashes: 2 rows in a.txt, with nothing but dashes, such as “-------” at a.txt:4; the table has 2 rows less
                ITEM NO: string | DESCRIPTION: string | ON HAND: string
                A11 | Steel bolt, long | 12
                A12 | Nut | 1,030
                A13 | null | 7
                A21 | Steel bolt, long | 12
                A22 | Nut | 1,030
                A23 | null | 7
            "#]],
        );
    }

    #[test]
    fn widths_in_bytes() {
        let text = "姓名      城市        数量\n张三      北京 朝阳     12\n欧阳小明  上海           7\n李四                    30\n";
        check_table(
            &[("d/a.txt", text.as_bytes())],
            &expect![[r#"
                姓名: string | 城市: string | 数量: int
                张三 | 北京 朝阳 | 12
                欧阳小明 | 上海 | 7
                李四 | null | 30
            "#]],
        );
    }
}
