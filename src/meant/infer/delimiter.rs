//! Which delimiter makes the best table of a text. Taking each line for one cell always competes.

use super::body::Body;
use super::first_row::FirstRow;
use super::outline::Outline;
use super::record::{Kind, Record, is_address};
use super::weights::{Weight, dialect as weights, rows, share, weigh, when};
use crate::meant::dialect::{self, DELIMITERS, Dialect, Fixed, Measure};
use crate::meant::{Hints, Number};
use crate::model::Widths;

/// The cells of one column are judged under it, as no text has it.
const NO_DELIMITER: &str = "\u{1e}";

/// Goes by the first `most` records.
pub fn choose(text: &str, hints: &Hints, most: usize) -> Dialect {
    if let Some(delimiter) = hints.overrule.delimiter.or(dialect::declared_delimiter(text)) {
        return Dialect::with(&delimiter.to_string(), hints);
    }
    let scored = |dialect: Dialect| {
        let outline = Outline::cut(text, dialect.with_likely_marks(text), hints, most);
        Some((points(&outline, hints)?, outline))
    };
    let better = |best: (f32, Outline), next: (f32, Outline)| if next.0 > best.0 { next } else { best };
    if let Some(Widths { widths, are_bytes }) = &hints.overrule.widths {
        // What a byte is depends on the encoding, so both ways compete.
        let measures = if *are_bytes { &[Measure::Places, Measure::Utf8Bytes][..] } else { &[Measure::Characters] };
        let all = || measures.iter().map(|measure| Dialect::of_widths(Fixed::of_widths(widths, *measure, text), hints));
        let best = all().filter_map(scored).reduce(better).map(|(_, outline)| outline.dialect);
        return best.or(all().next()).unwrap_or_default();
    }
    let mut best = dialect::usual_candidates(text, hints).filter_map(scored).reduce(better);
    // The others have less trust, so they cannot beat one that cuts every line alike.
    if best.as_ref().is_none_or(|(_, outline)| !is_flawless(outline, hints)) {
        let others = [Dialect::with(NO_DELIMITER, hints)].into_iter().chain(dialect::rare_candidates(text, hints));
        best = best.into_iter().chain(others.filter_map(scored)).reduce(better);
    }
    let delimited = best.map(|(_, outline)| outline.dialect).filter(|dialect| dialect.delimiter != NO_DELIMITER);
    delimited.unwrap_or_else(|| Dialect::of_one_column(text, hints))
}

/// Whether all records have one number of cells, and none of those holds a delimiter.
fn is_flawless(Outline { records, dialect, .. }: &Outline, hints: &Hints) -> bool {
    let is_even = records.len() > 1 && records.iter().all(|record| record.width() == records[0].width());
    is_even && records.iter().filter(|record| left_over(record, dialect, hints) > 0.5).count() * 2 < records.len()
}

/// `None` if it cuts nothing.
fn points(outline: &Outline, hints: &Hints) -> Option<f32> {
    let start = outline.start?;
    let dialect = &outline.dialect;
    let lines = outline.rows();
    let body = Body::below(&lines[0], &lines[1..]);
    let is_one_column = dialect.delimiter == NO_DELIMITER;
    if body.width == 1 && !is_one_column {
        return None;
    }
    let has_header = start.looks == FirstRow::Header;
    let data = if has_header { &lines[1..] } else { lines };
    let of_lines = |strength: &dyn Fn(&Record) -> f32| lines.iter().map(strength).sum::<f32>() / lines.len() as f32;
    let uncut = of_lines(&|line| when(line.width() == 1 && !is_one_column && !line.cell(0).starts_with('#')));
    let ragged = of_lines(&|line| when(line.width() > 1 && line.width() != body.width));
    let is_whole_value = |line: &Record, at: usize| match line.kind(at) {
        Kind::Number => !line.cell(at).contains([' ', ',']) || Number::is_any(line.cell(at)),
        kind => kind.is_period(),
    };
    let values: usize = data.iter().map(|line| line.filled().filter(|&at| is_whole_value(line, at)).count()).sum();
    let values = share(values, data.iter().map(|line| line.filled().count()).sum());
    let is_under_one_name = start.at <= 1 && outline.records[0].width() == 1 && (start.at == 0 || !has_header);
    let is_expected = [&hints.delimiter, &hints.nearby_delimiter].contains(&&Some(dialect.bare_delimiter().into()));
    let (trust, is_common_in_text) = trust(dialect, hints);
    let of_rows = weigh([
        (trust, 1.0),
        (rows::EXPECTED, when(is_expected)),
        (rows::VALUES, values),
        (rows::COLUMNS, (body.width.min(8) as f32).log2()),
        (
            rows::LONG_AND_EVEN,
            when(lines.len() >= 20 && uncut + ragged == 0.0 && body.width > 2 && body.value_columns().next().is_some()),
        ),
        (rows::ONLY_WORDS, when(values == 0.0 && !has_header && !is_one_column)),
        (
            rows::FIXED_WITHOUT_HEADER,
            when(dialect.fixed.as_ref().is_some_and(|fixed| !fixed.cuts_words) && !has_header),
        ),
        (rows::RECORDS_OF_ONE_LENGTH, when(dialect.fixed.as_ref().is_some_and(|fixed| fixed.cuts_words))),
        (rows::UNCUT_LINES, uncut),
        (rows::RAGGED_ROWS, ragged),
        (rows::UNEVEN_WITH_COMMON_MARK, when(is_common_in_text) * (uncut + ragged)),
        (rows::LEFT_OVER, of_lines(&|line| left_over(line, dialect, hints))),
        (rows::STRAY_QUOTES, of_lines(&|line| when(line.texts().any(has_stray_quote)))),
        (rows::CUT_CLOCKS, when(dialect.delimiter == ":") * of_lines(&|line| when(has_cut_clock(line)))),
        (rows::CUT_VALUES, when(is_under_one_name) * of_lines(&|line| when(is_one_value(line, dialect)))),
    ]);
    let evenness = (1.0 - uncut - ragged) * (1.0 - when(is_one_column) * left_over(&lines[0], dialect, hints).ceil());
    let titles = (1.0 + start.at as f32).log2();
    let of_start = weigh([
        (
            weights::HEADER,
            start.header_points * evenness * when(has_header || !(is_common_in_text || dialect.is_aligned)),
        ),
        (weights::TITLES, titles),
        (weights::TITLES_WITHOUT_HEADER, titles * when(!has_header)),
    ]);
    Some(of_rows * (2.0 + lines.len() as f32).log2() + of_start)
}

/// Also answers whether the mark is common inside cells.
fn trust(dialect: &Dialect, hints: &Hints) -> (Weight, bool) {
    match dialect.bare_delimiter() {
        _ if dialect.fixed.is_some() => (rows::FIXED_WIDTHS, false),
        _ if dialect.is_aligned => (rows::ALIGNED, true),
        mark if hints.delimiter.as_deref() == Some(mark) => (rows::USUAL_MARK, false),
        NO_DELIMITER => (rows::ONE_COLUMN, true),
        " " => (rows::SPACE, true),
        ":" => (rows::COLON, true),
        "#" | "~" | "^" => (rows::RARE_MARK, true),
        _ => (rows::USUAL_MARK, false),
    }
}

/// From 0 to 1: how surely a line's words still hold a delimiter. One with a space behind it is that of a sentence.
fn left_over(line: &Record, dialect: &Dialect, hints: &Hints) -> f32 {
    let marks =
        || DELIMITERS.into_iter().chain(hints.delimiter.as_deref()).filter(|mark| *mark != dialect.bare_delimiter());
    let in_cell = |cell: &str| {
        let of_mark = |mark: &str| match cell.split_once(mark) {
            None => 0.0,
            Some(_) if mark == "\t" => 1.0,
            Some((_, after)) if after.starts_with(' ') => 0.25,
            Some(_) if mark == "," => 0.6,
            Some(_) => 0.7,
        };
        let has_rare_marks = ['#', '~', '^', '¦'].into_iter().any(|mark| cell.matches(mark).nth(1).is_some());
        let has_padding = dialect.fixed.is_some() && cell.contains("  ");
        marks().map(of_mark).fold(when(has_rare_marks || has_padding) * 0.7, f32::max)
    };
    let is_one_value = |at: usize| line.kind(at).is_period() || Number::is_any(line.cell(at));
    line.filled().filter(|&at| !is_one_value(at)).map(|at| in_cell(line.cell(at))).fold(0.0, f32::max)
}

/// Quotes that stay in a cell were meant to stand around some cell.
fn has_stray_quote(cell: &str) -> bool {
    let has_half = cell.ends_with('"') && cell.matches('"').count() % 2 == 1;
    has_half || cell.contains("\" \"") || (cell.contains("\"\"") && !cell.contains(['{', '[']))
}

fn has_cut_clock(line: &Record) -> bool {
    let digits = |text: &mut dyn Iterator<Item = char>| text.take_while(char::is_ascii_digit).count();
    let is_clock = |pair: &[String]| {
        (1..=2).contains(&digits(&mut pair[0].chars().rev())) && digits(&mut pair[1].chars()) == 2 && *pair[1] < *"60"
    };
    line.cells.windows(2).any(is_clock)
}

fn is_one_value(line: &Record, dialect: &Dialect) -> bool {
    line.width() > 1 && (Number::is_any(&line.cells.join(&dialect.delimiter)) || line.texts().all(is_address))
}
