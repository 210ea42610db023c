//! `inferSchema`. A value is tried from the column's type so far downwards, so the result hangs on the order of
//! the rows, and within a partition on the files before. To keep what is learnt of one span independent of all
//! others, it is recorded for every type that a column could have on entering it.

use std::sync::Arc;

use super::options::{Layout, Spelling};
use super::records::{Blank, Records};
use crate::model::{Cells, DataType, Fault, Mark};
use crate::source::{Shortcut, Walk};
use crate::spark::Span;
use crate::spark::prediction::{Load, Stop};
use crate::spark::sampling::{Gatherer, Sample};
use crate::spark::values::{self, Decimal};
use crate::work::{Job, QueryKey};

/// The types that inference knows, in the order in which it tries them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Rung {
    Null,
    Int,
    Long,
    /// A whole number of this many digits.
    Decimal(u8),
    Double,
    Time,
    Date,
    Timestamp,
    Boolean,
    Text,
}

const ENTRIES: [Rung; 9] = {
    use Rung::{Boolean, Date, Decimal, Double, Int, Long, Null, Time, Timestamp};
    [Null, Int, Long, Decimal(1), Double, Time, Date, Timestamp, Boolean]
};

/// For each of [`ENTRIES`], the type that the column leaves a span with.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Passage([Rung; ENTRIES.len()]);

impl Default for Passage {
    fn default() -> Self {
        Self(ENTRIES)
    }
}

impl Passage {
    /// Whether the column is text whatever it was before.
    pub fn is_text(&self) -> bool {
        self.0 == [Rung::Text; ENTRIES.len()]
    }

    /// Whether a column that was one of dates or times before no longer is.
    pub fn rules_out_dates(&self) -> bool {
        ENTRIES
            .iter()
            .zip(self.0)
            .all(|(entry, left)| left == Rung::Text || !(Rung::Time..=Rung::Timestamp).contains(entry))
    }

    #[inline]
    pub(super) fn add(&mut self, value: &str, spelling: &Spelling) {
        if self.is_text() {
            return;
        }
        // Most values are plain numbers, which every numeric type holds; that needs no parsing.
        let digits = (value.len() < 10 && value.bytes().all(|byte| byte.is_ascii_digit())).then_some(value.len() as u8);
        // The first type that holds the value is also the first from any rung down to that type.
        let mut found = None::<(Rung, Rung)>;
        for rung in &mut self.0 {
            *rung = match (*rung, digits) {
                (Rung::Text, _) | (Rung::Int | Rung::Long | Rung::Double, Some(_)) => continue,
                (Rung::Decimal(most), Some(digits)) if digits <= most => continue,
                (before, _) => {
                    let known = found.filter(|&(from, fit)| (from..=fit).contains(&before));
                    let (_, fit) = *found.insert(known.unwrap_or_else(|| (before, first_fit(before, value, spelling))));
                    merge(before, fit, spelling)
                }
            };
        }
    }

    fn leave(&self, entered: Rung, spelling: &Spelling) -> Rung {
        let same_kind = |entry: &Rung| std::mem::discriminant(entry) == std::mem::discriminant(&entered);
        ENTRIES.iter().position(same_kind).map_or(Rung::Text, |index| merge(entered, self.0[index], spelling))
    }
}

/// The first type from `from` downwards that holds `value`.
fn first_fit(from: Rung, value: &str, spelling: &Spelling) -> Rung {
    let tries = |rung: Rung| from <= rung;
    let dates = &spelling.dates;
    if tries(Rung::Long)
        && let Some(number) = values::parse_long(value)
    {
        return if tries(Rung::Int) && values::fits(number, &DataType::Int) { Rung::Int } else { Rung::Long };
    }
    // A fraction with no exponent has a scale, which takes no parsing to see.
    let is_fraction = || value.contains('.') && !value.ends_with('.') && !value.contains(['e', 'E']);
    if tries(Rung::Decimal(u8::MAX))
        && !is_fraction()
        && let Some(digits @ ..=38) = Decimal::parse(value).filter(|number| number.scale == 0).map(|n| n.precision())
    {
        return Rung::Decimal(digits as u8);
    }
    if tries(Rung::Double)
        && (values::parse_double(value).is_some() || spelling.non_numbers.iter().any(|word| word == value))
    {
        Rung::Double
    } else if tries(Rung::Time) && spelling.prefers_dates && spelling.infers_times && dates.parse_time(value).is_some()
    {
        Rung::Time
    } else if tries(Rung::Date) && spelling.prefers_dates && dates.parse_date(value).is_some() {
        Rung::Date
    } else if tries(Rung::Timestamp) && dates.parse_timestamp(value).is_some() {
        Rung::Timestamp
    } else {
        values::parse_boolean(value).map_or(Rung::Text, |_| Rung::Boolean)
    }
}

fn merge(a: Rung, b: Rung, spelling: &Spelling) -> Rung {
    match (a.min(b), a.max(b)) {
        (low, high) if low == high || low == Rung::Null => high,
        (Rung::Int, Rung::Decimal(digits)) => Rung::Decimal(digits.max(10)),
        (Rung::Long, Rung::Decimal(digits)) => Rung::Decimal(digits.max(20)),
        (_, high) if high <= Rung::Double => high,
        (Rung::Date, Rung::Timestamp) if spelling.dates_widen => Rung::Timestamp,
        _ => Rung::Text,
    }
}

pub fn infer_types(
    load: &mut Load,
    samples: &[Sample],
    layout: &Arc<Layout>,
    spelling: Spelling,
    first_line: &str,
    names: &Cells,
) -> Result<Vec<DataType>, Stop> {
    // Line by line, what is left out is every line that equals the chosen header, and no other.
    let header_line = (layout.header && !layout.multi_line).then(|| first_line.to_owned());
    let inference = Inference { layout: layout.clone(), spelling: spelling.clone(), header_line, width: names.len() };
    // Each row of a twin has a value in some column, so none can equal a header of nothing but words.
    let is_word = |name: Option<&str>| {
        name.is_some_and(|name| {
            !name.is_empty() && name != spelling.null && first_fit(Rung::Null, name, &spelling) == Rung::Text
        })
    };
    let takes_lookalikes = !layout.header || layout.multi_line || names.iter().all(is_word);
    let width = names.len();
    let passages = load.gather(
        samples,
        QueryKey::of(("types", &inference)),
        |shortcut| takes_lookalikes || !matches!(shortcut, Shortcut::Lookalike(..)),
        inference,
    )?;

    let mut total = vec![Rung::Null; width];
    let mut passages = passages.iter();
    for partition in samples.chunk_by(|a, b| a.partition == b.partition) {
        let mut rungs = vec![Rung::Null; width];
        for span in passages.by_ref().take(partition.len()) {
            rungs.iter_mut().zip(&span.found).for_each(|(rung, passage)| *rung = passage.leave(*rung, &spelling));
        }
        for (total, rung) in total.iter_mut().zip(rungs) {
            *total = merge_partitions(*total, rung, &spelling);
        }
    }
    Ok(total.into_iter().map(data_type).collect())
}

/// Between partitions, two types that have nothing in common give no type at all, and the next partition decides.
fn merge_partitions(a: Rung, b: Rung, spelling: &Spelling) -> Rung {
    let gives_text = a.max(b) == Rung::Text || (a.min(b), a.max(b)) == (Rung::Date, Rung::Timestamp);
    Some(merge(a, b, spelling)).filter(|&merged| merged != Rung::Text || gives_text).unwrap_or(Rung::Null)
}

#[derive(Hash)]
struct Inference {
    layout: Arc<Layout>,
    spelling: Spelling,
    header_line: Option<String>,
    width: usize,
}

impl Gatherer for Inference {
    type Found = Vec<Passage>;

    fn read(&self, span: &Span, from: Option<Mark>, columns: &mut Vec<Passage>, job: &Job) -> Result<(), Fault> {
        let Self { layout, spelling, .. } = self;
        let mut records = Records::open(layout, span, from, Blank::AnyWhitespace, job)?;
        if layout.header && (layout.multi_line || span.input.member.is_some()) {
            records.advance()?;
        }
        let mut walk = Walk::in_spark(&span.input, !layout.multi_line);
        columns.resize(self.width, Passage::default());
        while let Some(place) = records.advance()? {
            // Once all is text, only a failure is left to find.
            if span.input.abridged().is_none() && columns.iter().all(Passage::is_text) {
                records.check()?;
                continue;
            }
            if self.header_line.as_ref().is_some_and(|header| records.text() == **header) {
                continue;
            }
            walk.meet(place);
            for (column, token) in columns.iter_mut().zip(records.tokens()?.iter()) {
                if let Some(value) = token.filter(|value| !value.is_empty() && *value != spelling.null) {
                    column.add(value, spelling);
                }
            }
        }
        walk.finish()
    }

    fn join(&self, columns: &mut Vec<Passage>, later: Vec<Passage>) {
        for (column, later) in columns.iter_mut().zip(later) {
            column.0 = column.0.map(|rung| later.leave(rung, &self.spelling));
        }
    }

    fn takes_stretches(&self) -> bool {
        self.layout.has_usual_line_ends()
    }
}

fn data_type(rung: Rung) -> DataType {
    match rung {
        Rung::Int => DataType::Int,
        Rung::Long => DataType::Long,
        Rung::Decimal(digits) => DataType::whole_decimal(digits),
        Rung::Double => DataType::Double,
        Rung::Time => DataType::Time,
        Rung::Date => DataType::Date,
        Rung::Timestamp => DataType::Timestamp,
        Rung::Boolean => DataType::Boolean,
        Rung::Null | Rung::Text => DataType::String,
    }
}
