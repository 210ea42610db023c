//! What a recipe comes to for one file, and how it rewrites a cell.

use std::borrow::Cow;

use chrono::{NaiveDate, NaiveDateTime};

use super::numbers::Number;
use super::{Aside, Conventions, Placement, Profile, Reshape, Reshaped, Spelling, Step, is_null_word, unmarked};
use crate::model::{DataType, Field, Hashed, RowFilter};
use crate::text::trimmed;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Steps {
    /// In the order of their lines.
    pub dropped_asides: Vec<Aside>,
    /// Regular expressions for the first filled cell of a row that is dropped too.
    pub dropped_patterns: Vec<String>,
    /// `None` unless the recipe has steps that reshape rows. The positions below are those after them.
    pub reshaped: Option<Reshaped>,
    /// The numbers of the rows that come twice, as they are after all other steps. Ascending.
    pub repeated_rows: Hashed<Vec<u64>>,
    pub filtering: Option<Filtering>,
    /// By position.
    pub conversions: Vec<Conversion>,
    /// By position: the column's name in the table; `None` if it is left out, or merged into another.
    pub names: Vec<Option<String>>,
    pub tallied: Tallied,
    /// The positions of the columns in which a dropped aside of any file has an amount.
    pub summed: Vec<usize>,
}

/// The columns whose cells are counted and summed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tallied {
    All,
    /// Only those in which some cell may change or go.
    #[default]
    Changed,
}

/// The filters go by the values of the finished table, so they hold how a file's cells become those.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Filtering {
    pub placement: Hashed<Placement>,
    pub columns: Hashed<Vec<Field>>,
    pub folder_pairs: Hashed<Vec<(String, Option<String>)>>,
    /// Each with its column.
    pub filters: Vec<(usize, RowFilter)>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Conversion {
    pub tidy: Vec<&'static Step>,
    pub null_words: Vec<String>,
    /// In chrono's notation.
    pub date_format: Option<String>,
    pub decimal_comma: Option<bool>,
    pub declared: Option<DataType>,
    pub is_required: bool,
    /// Other positions of this file that belong to the same column.
    pub merges: Vec<usize>,
}

impl Steps {
    /// Whether they do no more than name columns and leave some out.
    pub fn keep_values(&self) -> bool {
        self.dropped_asides.is_empty() && self.keep_all_but_asides() && self.conversions.iter().all(Conversion::is_idle)
    }

    /// Whether nothing new can be learnt of a position, and its tally is not wanted.
    pub fn pass_over(&self, position: usize) -> bool {
        self.tallied == Tallied::Changed && self.conversions[position].is_idle() && !self.may_lose_cells(position)
    }

    /// Whether some of a position's cells are wanted as samples.
    pub fn sample(&self, position: usize) -> bool {
        self.tallied == Tallied::All || !self.conversions[position].is_idle()
    }

    /// Whether a position's sum is wanted. It tells what the rows that go had added.
    pub fn sum_up(&self, position: usize) -> bool {
        self.tallied == Tallied::All || self.reshaped.is_some() || self.summed.contains(&position)
    }

    fn may_lose_cells(&self, position: usize) -> bool {
        let has_cell = |aside: &Aside| aside.cells.get(position).is_some_and(|cell| !trimmed(cell).is_empty());
        !self.keep_all_but_asides() || self.dropped_asides.iter().any(has_cell)
    }

    pub fn keep_all_but_asides(&self) -> bool {
        self.dropped_patterns.is_empty()
            && self.reshaped.is_none()
            && self.repeated_rows.is_empty()
            && self.filtering.is_none()
    }

    /// Those that give the rows that they keep, as they are written.
    pub fn only_dropping(&self) -> Self {
        let width = self.reshaped.as_ref().map_or(self.conversions.len(), |reshaped| reshaped.written.len());
        Self {
            dropped_asides: self.dropped_asides.clone(),
            dropped_patterns: self.dropped_patterns.clone(),
            conversions: vec![Conversion::default(); width],
            ..Self::default()
        }
    }

    pub fn reshapes(&self) -> &[Reshape] {
        self.reshaped.as_ref().map_or(&[], |reshaped| &reshaped.steps)
    }

    /// Whether a file has to be read from its first row on.
    pub fn need_rows_above(&self) -> bool {
        !self.repeated_rows.is_empty() || self.reshapes().iter().any(|step| step.needs_rows_above)
    }

    /// The name of a position in the file, as a script knows it before it reshapes the rows.
    pub fn written_name(&self, position: usize) -> Option<&String> {
        match &self.reshaped {
            Some(reshaped) => reshaped.written.get(position),
            None => self.names.get(position)?.as_ref(),
        }
    }

    /// The position in the file that has the cells of this one.
    pub fn origin(&self, position: usize) -> Option<usize> {
        self.reshaped.as_ref().map_or(Some(position), |reshaped| reshaped.slots.get(position)?.origin)
    }

    pub fn drops(&self, line: u64) -> bool {
        self.dropped_asides.binary_search_by_key(&line, |aside| aside.line).is_ok()
    }
}

impl Conversion {
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.tidy.is_empty() && self.only_tidies()
    }

    #[inline]
    pub fn only_tidies(&self) -> bool {
        let Self { tidy: _, null_words, date_format, decimal_comma, declared, is_required, merges } = self;
        let has_lists = !(null_words.is_empty() && merges.is_empty());
        !has_lists && date_format.is_none() && decimal_comma.is_none() && declared.is_none() && !is_required
    }

    /// The cell as it is to be read, and `None` for null. `used` learns of each step that changed it. A cell that
    /// misses the recipe's pattern is an error.
    pub fn apply<'a>(
        &self,
        cell: &'a str,
        used: &mut impl FnMut(&'static Step, &str),
    ) -> Result<Option<Cow<'a, str>>, Unfit> {
        if self.null_words.iter().any(|word| word == cell.trim()) {
            return Ok(None);
        }
        let mut text = Cow::Borrowed(cell);
        for step in &self.tidy {
            if let Some(rewritten) = (step.rewrite)(&text) {
                used(step, &text);
                text = rewritten.into();
            }
        }
        let bare = trimmed(&text);
        if bare.is_empty() || is_null_word(bare) {
            return Ok(Some(text).filter(|text| !text.is_empty()));
        }
        let standard = match (&self.date_format, self.decimal_comma) {
            (Some(format), _) => Some(by_format(bare, format).ok_or(Unfit)?),
            (None, Some(has_comma)) => Some(by_mark(bare, has_comma).ok_or(Unfit)?),
            (None, None) => None,
        };
        let text = standard.map_or(text, Cow::Owned);
        Ok(Some(match &self.declared {
            Some(kind) if kind.is_integer() => as_whole(&text).into(),
            Some(DataType::Decimal { scale, .. }) => without_spare_zeros(&text, *scale).map_or(text, Cow::Owned),
            _ => text,
        }))
    }

    /// Whether a cell, as [`Self::apply`] leaves it, can be of the declared type.
    pub fn fits(&self, cell: &str) -> bool {
        let Some(declared) = self.declared.as_ref().filter(|kind| **kind != DataType::String && !kind.is_nested())
        else {
            return true;
        };
        let mut profile = Profile::default();
        profile.add(cell);
        let fits_so = |choice: bool| {
            let spelling = profile.spelling(Conventions {
                decimal_comma: Some(choice),
                day_first: Some(choice),
                ..Conventions::default()
            });
            holds(declared, &profile.kind(spelling)) && is_in_range(declared, cell, spelling)
        };
        fits_so(false) || fits_so(true)
    }
}

/// A cell does not fit the pattern that the recipe gives its column.
#[derive(Debug)]
pub struct Unfit;

/// Whether a declared type is of the right family and fine enough for what a profile found.
pub fn holds(declared: &DataType, found: &DataType) -> bool {
    match (declared, found) {
        (DataType::String, _) | (_, DataType::Void) => true,
        (_, &DataType::Decimal { scale, .. }) if declared.is_integer() => scale == 0,
        (&DataType::Decimal { precision, scale }, &DataType::Decimal { precision: digits, scale: own }) => {
            own <= scale && digits - own <= precision - scale
        }
        (DataType::Double, &DataType::Decimal { .. })
        | (DataType::Float, DataType::Decimal { .. } | DataType::Double) => true,
        (DataType::TimestampNtz, DataType::Date) => true,
        _ => declared == found,
    }
}

fn is_in_range(declared: &DataType, cell: &str, spelling: Spelling) -> bool {
    let mut plain = String::new();
    let is_present = spelling.print(cell, declared, &mut plain);
    match declared {
        DataType::Byte if is_present => plain.parse::<i8>().is_ok(),
        DataType::Short if is_present => plain.parse::<i16>().is_ok(),
        DataType::Float if is_present => {
            let printed = plain.parse::<f32>().map(|narrow| narrow.to_string());
            printed.is_ok_and(|printed| printed == "NaN" || printed.parse::<f64>() == plain.parse())
        }
        DataType::Int if is_present => plain.parse::<i32>().is_ok(),
        DataType::Long if is_present => plain.parse::<i64>().is_ok(),
        DataType::Double if is_present => spelling == Spelling::Real || super::numbers::real(&plain).is_some(),
        _ => true,
    }
}

fn by_format(text: &str, format: &str) -> Option<String> {
    let moment = NaiveDateTime::parse_from_str(text, format).map(|moment| moment.to_string());
    moment.or_else(|_| NaiveDate::parse_from_str(text, format).map(|date| date.to_string())).ok()
}

fn by_mark(text: &str, has_comma: bool) -> Option<String> {
    Some(if has_comma { Number::with_comma(text) } else { Number::with_point(text) }?.beyond_doubt())
}

/// Who declares a whole number wants `007` and `7.0` to be 7.
fn as_whole(text: &str) -> String {
    let text = unmarked(text.trim()).unwrap_or_default().trim_start_matches('+');
    let text = [".0", ".00", ",0", ",00"].iter().find_map(|zeros| text.strip_suffix(zeros)).unwrap_or(text);
    text.parse::<i128>().map_or_else(|_| text.into(), |number| number.to_string())
}

/// Who declares two places wants `10.5000` to be 10.50. `10.500` stays, as its point may stand between thousands.
fn without_spare_zeros(text: &str, scale: u8) -> Option<String> {
    let text = trimmed(text);
    let spare = Number::plain(text)?.fraction.get(usize::from(scale)..)?;
    let is_spare = !spare.is_empty() && spare.bytes().all(|digit| digit == b'0') && Number::with_comma(text).is_none();
    let shorter = text[..text.len() - spare.len()].trim_end_matches('.');
    (is_spare && Number::with_comma(shorter).is_none_or(|_| scale == 0)).then(|| shorter.into())
}

/// A date pattern of Spark's in chrono's notation; the error is the part that is not understood.
pub fn date_format(pattern: &str) -> Result<String, String> {
    let mut format = String::new();
    let mut rest = pattern;
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '\'' => rest[1..].find('\'').ok_or(rest)? + 2,
            _ => rest.len() - rest.trim_start_matches(first).len(),
        };
        let (part, after) = rest.split_at(length);
        format += &match part {
            "yyyy" => "%Y".into(),
            "yy" => "%y".into(),
            "M" | "MM" => "%m".into(),
            "MMM" => "%b".into(),
            "MMMM" => "%B".into(),
            "d" | "dd" => "%d".into(),
            "H" | "HH" => "%H".into(),
            "h" | "hh" => "%I".into(),
            "mm" => "%M".into(),
            "ss" => "%S".into(),
            "SSS" => "%3f".into(),
            "SSSSSS" => "%6f".into(),
            "a" => "%p".into(),
            _ if first.is_ascii_alphabetic() => return Err(part.into()),
            _ => part.trim_matches('\'').replace('%', "%%"),
        };
        rest = after;
    }
    let has = |parts: &[&str]| parts.iter().any(|part| format.contains(part));
    let is_whole = has(&["%Y", "%y"])
        && has(&["%m", "%b", "%B"])
        && has(&["%d"])
        && has(&["%H", "%I"]) == has(&["%M"])
        && has(&["%I"]) == has(&["%p"]);
    if is_whole { Ok(format) } else { Err(pattern.into()) }
}

/// Whether the last mark of an example such as `1.234,56` or `#,##0.00` is a comma.
pub fn has_decimal_comma(pattern: &str) -> Option<bool> {
    let (before, fraction) = pattern.rsplit_once(['.', ','])?;
    let is_clear = fraction.len() != 3 || before.contains(['.', ',', ' ']);
    is_clear.then(|| pattern[before.len()..].starts_with(','))
}
