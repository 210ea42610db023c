//! How much each sign speaks for a guess, or against it. The words that some signs go by are in `assets/words.toml`.
//!
//! A sign has a strength, which is a count or a share from 0 to 1. Points compare only within one list.

#[derive(Clone, Copy)]
pub struct Weight(f32);

/// The points of a candidate that has these signs, each with its strength.
pub fn weigh<const N: usize>(signs: [(Weight, f32); N]) -> f32 {
    signs.into_iter().map(|(Weight(weight), strength)| weight * strength).sum()
}

/// The strength of a sign that is there or not.
pub fn when(is_there: bool) -> f32 {
    f32::from(u8::from(is_there))
}

/// 0 if there is nothing to take a share of.
pub fn share(part: usize, all: usize) -> f32 {
    part as f32 / all.max(1) as f32
}

/// For the rows that a delimiter gives. Their sum counts once more for each doubling of the rows.
pub mod rows {
    use super::Weight;

    /// Tab, semicolon, bar, comma, a control character, a long mark, or the call's own.
    pub const USUAL_MARK: Weight = Weight(1.0);
    /// `#`, `~` and `^` also stand in codes.
    pub const RARE_MARK: Weight = Weight(0.7);
    /// Two spaces seldom stand inside a cell.
    pub const ALIGNED: Weight = Weight(0.55);
    /// Where runs of spaces cut the lines as well, those need no places.
    pub const FIXED_WIDTHS: Weight = Weight(0.53);
    /// The first words of a log line up too.
    pub const FIXED_WITHOUT_HEADER: Weight = Weight(-0.3);
    /// Lines that all have one length were written to fixed places.
    pub const RECORDS_OF_ONE_LENGTH: Weight = Weight(0.3);
    /// What each delimiter has to beat.
    pub const ONE_COLUMN: Weight = Weight(0.45);
    /// Labels and times have colons. They need values to count.
    pub const COLON: Weight = Weight(0.38);
    /// Names and addresses split evenly at spaces.
    pub const SPACE: Weight = Weight(0.22);
    /// The call or the other files have this delimiter. That decides a tie and little more.
    pub const EXPECTED: Weight = Weight(0.1);
    /// The right cut leaves numbers and dates whole.
    pub const VALUES: Weight = Weight(0.3);
    /// For each doubling of the columns, up to eight. Of two marks that cut evenly, the commoner is the delimiter.
    pub const COLUMNS: Weight = Weight(0.04);
    /// Twenty lines of text seldom have the same number of words, with values in the same place.
    pub const LONG_AND_EVEN: Weight = Weight(0.1);
    /// With no value and no header, even rows may be lines of prose.
    pub const ONLY_WORDS: Weight = Weight(-0.2);
    pub const UNCUT_LINES: Weight = Weight(-1.0);
    /// Real tables have some.
    pub const RAGGED_ROWS: Weight = Weight(-0.5);
    /// A mark that is common in text has to cut nearly every line alike.
    pub const UNEVEN_WITH_COMMON_MARK: Weight = Weight(-2.0);
    /// Another delimiter is still inside the cells.
    pub const LEFT_OVER: Weight = Weight(-0.5);
    pub const STRAY_QUOTES: Weight = Weight(-0.25);
    /// The cut goes through a time of day.
    pub const CUT_CLOCKS: Weight = Weight(-0.8);
    /// Under a single name, `1,5` is a number and `a@b.org;c@d.org` is a list.
    pub const CUT_VALUES: Weight = Weight(-1.0);
}

/// For a delimiter, beside its rows.
pub mod dialect {
    use super::Weight;

    /// For each point of its first line as a header. A wrong cut seldom puts names above values.
    pub const HEADER: Weight = Weight(0.4);
    /// For each doubling of the lines that it leaves above the table.
    pub const TITLES: Weight = Weight(-0.3);
    pub const TITLES_WITHOUT_HEADER: Weight = Weight(-0.3);
}

/// For the cells of a line, each above its column. Above 0, the line is a header.
pub mod cell {
    use super::Weight;

    pub const WORD_ABOVE_VALUES: Weight = Weight(2.0);
    /// A year above amounts. An amount can look like a year.
    pub const PERIOD_ABOVE_OTHER_VALUES: Weight = Weight(1.0);
    pub const VALUE: Weight = Weight(-1.0);
    /// The column has it again, or has only codes or addresses of its form.
    pub const LIKE_ITS_COLUMN: Weight = Weight(-1.0);
}

/// For a line as the header.
pub mod header {
    use super::Weight;

    /// Times the square of the share of columns that it names, so that a title of two cells gets little.
    pub const ABOVE_VALUES: Weight = Weight(6.0);
    pub const ABOVE_TEXT: Weight = Weight(2.0);
    pub const NAMELESS_COLUMNS: Weight = Weight(-2.0);
    /// Every second cell ends in a colon.
    pub const LABELS_WITH_VALUES: Weight = Weight(-4.0);
    /// Words such as `name` and `amount`.
    pub const USUAL_NAMES: Weight = Weight(3.0);
    /// `Date` above dates.
    pub const NAMES_ITS_DATES: Weight = Weight(3.0);
    /// The other files or the call's schema have these names.
    pub const EXPECTED_NAMES: Weight = Weight(8.0);
    /// The part of these points that a line gets for the names that it has only with the lines below it.
    pub const WITH_LOWER_ROWS: f32 = 0.5;
}

/// For the line on which a table starts, beside its points as a header.
pub mod start {
    use super::Weight;

    /// Most files have no title.
    pub const HAS_TITLE: Weight = Weight(-1.0);
    /// A file that has one may have a hundred lines of it.
    pub const TITLE_LINE: Weight = Weight(-0.02);
    pub const BELOW_GAP: Weight = Weight(1.5);
    /// A dropped line that is shaped like the rows. A line of odd words below it never outweighs that.
    pub const DROPPED_ROW: Weight = Weight(-10.0);
    /// A dropped line of words, as full as the rows. Of two such lines the first is more often the header.
    pub const DROPPED_NAMES: Weight = Weight(-3.0);
    /// A dropped line of another shape with several values. It costs less than it would as a ragged row.
    pub const DROPPED_VALUES: Weight = Weight(-1.2);
    /// With no sure header below them, lines of several cells are more likely ragged rows.
    pub const DROPPED_CELLS_WITHOUT_HEADER: Weight = Weight(-2.0);
    /// For each row of a table above, beyond the two that the balance of an account may have.
    pub const DROPPED_TABLE_ROW: Weight = Weight(-4.0);
    /// A table above has the same names, so this is its header once more.
    pub const SECOND_HEADER: Weight = Weight(-20.0);
    /// The last line is seldom all that is left of a table.
    pub const NO_ROWS: Weight = Weight(-2.0);
    /// A line under the header that holds labels or units, and no name that the header lacks.
    pub const LABEL_ROW: Weight = Weight(-1.5);
    pub const UNCUT_ROW: Weight = Weight(-2.0);
    pub const RAGGED_ROW: Weight = Weight(-1.5);
    /// Times the share of the columns of values in which a row has words.
    pub const WORDS_AMONG_VALUES: Weight = Weight(-3.0);
    pub const ROW_OF_ONE_CELL: Weight = Weight(-0.3);
    /// A later start within so many points of the best is not ruled out.
    pub const MARGIN: f32 = 32.0;
}

/// For a line under the header as a further row of it. Above 0, it is one.
pub mod lower {
    use super::Weight;

    /// For each of the first two.
    pub const NAME_ABOVE_VALUES: Weight = Weight(1.0);
    /// As in `Ann,absent`.
    pub const WORD_ABOVE_TEXT: Weight = Weight(-1.0);
    /// As in `(kg)`.
    pub const BRACKETS: Weight = Weight(1.0);
    /// For each of the first three columns that it names and the header does not.
    pub const FILLS_BLANK: Weight = Weight(1.0);
    /// It has no value, and lacks the first cell that all rows have.
    pub const NO_CORNER: Weight = Weight(1.5);
    /// A workbook merges cells above it, or down into it.
    pub const UNDER_MERGE: Weight = Weight(2.0);
    /// For each cell that is a value, or that its column has again. One of those makes it a row.
    pub const LIKE_A_ROW: Weight = Weight(-3.0);
}

/// For a line above the header as a further row of it. Above 0, it is one.
pub mod upper {
    use super::Weight;

    /// It tells apart columns whose names are blank or repeated.
    pub const COMPLETES_NAMES: Weight = Weight(3.0);
    /// It starts above the values, where a title starts at the edge.
    pub const STARTS_ABOVE_VALUES: Weight = Weight(2.0);
    pub const SEVERAL_SPANS: Weight = Weight(1.5);
    /// A workbook merges a cell of it over some of the columns.
    pub const MERGED: Weight = Weight(2.0);
    /// Its first cell names the first column, which has no name below.
    pub const NAMES_CORNER: Weight = Weight(1.0);
    /// Both lines have a first cell, as with `Printed by,Ann` above the header.
    pub const OTHER_CORNER: Weight = Weight(-2.0);
    /// As in `Period:`.
    pub const COLON: Weight = Weight(-2.0);
    /// It has fewer cells than the header, as a sentence with a comma has.
    pub const SHORT_LINE: Weight = Weight(-3.5);
    pub const GAP_BELOW: Weight = Weight(-1.0);
    /// The first line of a file, with one cell, is mostly its title.
    pub const FIRST_AND_ALONE: Weight = Weight(-2.5);
    pub const NUMBER: Weight = Weight(-2.0);
}

/// For a row as a total. Above [`total::PROOF`], it is one.
pub mod total {
    use super::Weight;

    /// For each digit of its amounts that are sums. Each is ten times less likely by chance.
    pub const DIGIT_OF_SUM: Weight = Weight(1.0);
    /// The same where one row alone has the amount. Values repeat by nature.
    pub const DIGIT_OF_COPY: Weight = Weight(0.4);
    /// A cell is the number of the rows, as in a trailer record.
    pub const COUNTS_ROWS: Weight = Weight(1.5);
    /// The column with the largest sum does not add up.
    pub const MAIN_COLUMN_FAILS: Weight = Weight(-4.0);
    /// It may be a ratio or a mean.
    pub const OTHER_COLUMN_FAILS: Weight = Weight(-1.0);
    /// `Total`. With one digit of a sum it is enough.
    pub const LABEL: Weight = Weight(3.5);
    /// `Total for Acme`, `All`.
    pub const WORD_IN_LABEL: Weight = Weight(2.2);
    /// It has a word where all rows have values, or where all have one other word.
    pub const ODD_CELL: Weight = Weight(2.5);
    /// It lacks a cell that most rows have.
    pub const GAPS: Weight = Weight(1.5);
    /// It has the label or the gaps of the total before it.
    pub const LIKE_LAST_TOTAL: Weight = Weight(2.5);
    /// Nothing but its numbers sets it apart.
    pub const UNMARKED: Weight = Weight(-2.5);
    /// With no label, a date or several words are those of a row.
    pub const HAS_DETAILS: Weight = Weight(-2.0);
    /// For each of two words that it has beside its label, and the row above has not: a firm called Total has a country.
    pub const OWN_DETAIL: Weight = Weight(-1.0);
    /// It goes on counting the rows: 3 is the sum of 1 and 2.
    pub const NEXT_ID: Weight = Weight(-3.0);
    pub const LAST_ROW: Weight = Weight(1.0);
    /// Its rows stand both above and below it.
    pub const AMID_ITS_ROWS: Weight = Weight(-2.5);
    /// For each of the first few other rows with its label that add up for their keys.
    pub const PROVED_ELSEWHERE: Weight = Weight(1.0);
    pub const PROOF: f32 = 4.0;
}

/// For a row that starts with a word and has no row of data below it, as a footer. Above 0, it is one.
pub mod footer {
    use super::Weight;

    /// It stays a row unless several signs agree.
    pub const DOUBT: Weight = Weight(-2.5);
    /// At most half of its cells are filled.
    pub const SPARSE: Weight = Weight(1.0);
    /// It has no delimiter.
    pub const UNCUT: Weight = Weight(2.0);
    pub const WORD_AMONG_VALUES: Weight = Weight(2.0);
    /// It is one cell that stands apart, is longer than any above it, or has a colon.
    pub const SENTENCE: Weight = Weight(2.0);
    /// It starts with a mark such as `1)`.
    pub const FOOTNOTE: Weight = Weight(2.0);
    /// It has a word for a total, and no sum proves that.
    pub const TOTAL_WORD: Weight = Weight(1.0);
    /// Its label is only a word for a total, and each amount is its sum but for rounding.
    pub const ROUNDED_SUM: Weight = Weight(2.0);
    /// It is the total of something else, such as all goods below a top ten. No other row gives its figures.
    pub const OWN_FIGURES: Weight = Weight(-5.0);
    /// It has a word for a total, and lacks several cells.
    pub const BARE_TOTAL: Weight = Weight(2.0);
    /// It lacks a cell that every row has, and is called `Total` or stands right below one, as a line for tax does.
    pub const SET_OFF: Weight = Weight(3.0);
}
