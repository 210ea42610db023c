//! The ways in which the files are written, as the script needs to know them.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::asides::{self, RowPattern};
use super::function_for;
use crate::dataset::{Dataset, FilePlan};
use crate::meant::steps::nested;
use crate::meant::{Conversion, Form, JsonShape, Naming, Order, Placement, Spelling, Step};
use crate::model::{DataType, ItemId, name_key, python_string};

#[derive(Default, Serialize)]
pub struct LayoutFacts {
    /// What tells a file of this layout.
    #[serde(flatten)]
    signs: Signs,
    /// For a delimited file, each position's column; for the others, each name's.
    columns: Vec<Option<String>>,
    names: BTreeMap<String, Option<String>>,
    /// By column: Python's names for the functions that bring its values to their standard spelling.
    steps: BTreeMap<String, Vec<String>>,
    /// The calls that reshape its rows, each with the position of its step in the recipe.
    reshapes: Vec<(usize, String)>,
    /// The columns that each file must have, if it may have any others.
    stays: Option<Vec<String>>,
    dropped: BTreeSet<RowPattern>,
    totals: BTreeSet<RowPattern>,
    summed: BTreeSet<String>,
    keys: BTreeSet<Vec<String>>,
    /// Where its signs are those of another layout too.
    files: Vec<String>,
    #[serde(skip)]
    spellings: BTreeMap<String, Convention>,
    #[serde(skip)]
    pub helpers: BTreeSet<&'static str>,
}

#[derive(Clone, Default, PartialEq, Serialize)]
struct Signs {
    header: Option<Vec<String>>,
    /// The rows of a header below its first.
    lower_headers: Vec<Vec<String>>,
    /// For a file with no header: how many records stand above its rows, and how many cells those have.
    titles: usize,
    width: usize,
    sep: String,
    quote: String,
    comment: Option<String>,
    /// Where each column but the first starts, in a file of fixed widths.
    starts: Vec<usize>,
    /// Whether the header stands after `#Fields:`.
    is_in_comment: bool,
    /// For JSON: `lines`, `document`, or the key that holds the records. For XML: `elements`.
    shape: Option<String>,
    wrapper: Option<String>,
}

/// How a column's values are written, where that can be one of several ways.
#[derive(Clone, Copy, PartialEq)]
enum Convention {
    Point,
    Comma,
    DayFirst,
    MonthFirst,
    /// With a decimal point, and `NaN` is no null.
    PointAndNan,
}

pub fn of(data: &Dataset, relative: &dyn Fn(ItemId) -> String) -> Vec<LayoutFacts> {
    let table = data.table();
    let mut layouts: Vec<LayoutFacts> = Vec::new();
    for (file, placement) in table.files.iter().zip(&table.alignment.placements) {
        let own = LayoutFacts::of_file(data, file, placement);
        let at = layouts.iter().position(|known| known.can_take(&own)).unwrap_or_else(|| {
            layouts.push(LayoutFacts { signs: own.signs.clone(), ..LayoutFacts::default() });
            layouts.len() - 1
        });
        layouts[at].take(own);
        layouts[at].files.push(relative(file.item));
    }
    let signs: Vec<Signs> = layouts.iter().map(|layout| layout.signs.clone()).collect();
    let dropped = asides::patterns(data);
    let totals = asides::patterns_of_totals(data);
    let keys = asides::keys(data);
    let summed = asides::summed_columns(data);
    for layout in &mut layouts {
        if signs.iter().filter(|other| **other == layout.signs).count() == 1 {
            layout.files.clear();
        }
        let has = |name: &String| layout.columns.iter().flatten().any(|own| own == name);
        let own = |pattern: &RowPattern| RowPattern {
            label: pattern.label.clone(),
            empty: pattern.empty.iter().filter(|name| has(name)).cloned().collect(),
        };
        layout.dropped = dropped.iter().map(own).collect();
        layout.totals = totals.iter().map(own).filter(|own| !(own.label.is_empty() && own.empty.is_empty())).collect();
        layout.summed.clone_from(&summed);
        layout.keys.clone_from(&keys);
        layout.finish_steps(data);
    }
    layouts
}

impl LayoutFacts {
    fn of_file(data: &Dataset, file: &FilePlan, placement: &Placement) -> Self {
        let layout = &file.layout;
        let columns = &data.table().alignment.columns;
        let mut facts = Self { signs: signs_of(data, file), ..Self::default() };
        // A position that is merged into another has the other's column.
        let target = |position: usize| {
            if let Some(reshaped) = &file.steps.reshaped {
                return reshaped.written.get(position).cloned();
            }
            let first = file.steps.conversions.iter().position(|conversion| conversion.merges.contains(&position));
            placement
                .columns
                .get(first.unwrap_or(position))
                .copied()
                .flatten()
                .map(|column| columns[column].name.clone())
        };
        facts.reshapes = file.steps.reshaped.iter().flat_map(|own| own.in_spark.clone()).collect();
        let Some(own) = &file.facts else { return facts };
        for (name, &position) in own.keys.iter().flat_map(|keys| &keys.spellings) {
            facts.names.insert(name.clone(), target(position));
        }
        if layout.form == Form::Delimited {
            let width = file.steps.reshaped.as_ref().map_or(placement.columns.len(), |own| own.written.len());
            facts.columns = (0..width).map(target).collect();
            let unpivot = data.recipe.steps.iter().find(|step| step.kind == "unpivot");
            let has_one_header =
                layout.header.is_some() && layout.header_rows.is_empty() && layout.dialect.fixed.is_none();
            facts.stays = unpivot.filter(|step| has_one_header && !step.columns.is_empty()).map(|step| {
                let is_kept = |name: &&String| step.columns.iter().any(|kept| name_key(kept) == name_key(name));
                facts.columns.iter().flatten().filter(is_kept).cloned().collect()
            });
        }
        for (position, column) in
            placement.columns.iter().enumerate().filter_map(|(position, column)| Some((position, (*column)?)))
        {
            let name = &columns[column].name;
            let profile = own.profiles.get(position).copied().unwrap_or_default();
            let convention = match placement.spelling(column) {
                Some(Spelling::Comma) => Some(Convention::Comma),
                Some(Spelling::Plain | Spelling::Point) if !profile.is_whole_and_plain() => Some(Convention::Point),
                Some(Spelling::RealOrNan) => Some(Convention::PointAndNan),
                Some(Spelling::Date(Order::DayFirst)) => Some(Convention::DayFirst),
                Some(Spelling::Date(Order::MonthFirst)) => Some(Convention::MonthFirst),
                _ => None,
            };
            facts.spellings.extend(convention.map(|convention| (name.clone(), convention)));
            let mut steps = Vec::new();
            if let Some(null) = &layout.null {
                let function = if null.may_be_padded { "unless" } else { "null_for" };
                steps.push(facts.call(function, &python_string(&null.text)));
            }
            if placement.spelling(column) == Some(Spelling::MarkedText) {
                steps.push(facts.call("unmarked", ""));
            }
            steps.extend(
                file.steps.conversions.get(position).map(|conversion| facts.steps_of(conversion)).unwrap_or_default(),
            );
            facts.steps.insert(name.clone(), steps);
        }
        facts
    }

    fn can_take(&self, other: &Self) -> bool {
        let agrees = |(name, convention): (&String, &Convention)| {
            self.spellings.get(name).is_none_or(|known| known == convention)
        };
        let is_placed_alike = self.columns.iter().zip(&other.columns).all(|(own, other)| own == other);
        self.signs == other.signs
            && is_placed_alike
            && (self.files.is_empty() || self.reshapes == other.reshapes)
            && other.spellings.iter().all(agrees)
    }

    fn take(&mut self, other: Self) {
        if other.columns.len() > self.columns.len() {
            self.columns = other.columns;
        }
        (self.reshapes, self.stays) = (other.reshapes, other.stays);
        self.names.extend(other.names);
        self.spellings.extend(other.spellings);
        self.helpers.extend(other.helpers);
        for (name, steps) in other.steps {
            let known = self.steps.entry(name).or_default();
            if steps.len() > known.len() {
                *known = steps;
            }
        }
    }

    /// Notes that the script needs a function, and answers how it is called.
    fn call(&mut self, function: &'static str, arguments: &str) -> String {
        self.helpers.insert(function);
        if arguments.is_empty() { function.into() } else { format!("{function}({arguments})") }
    }

    fn steps_of(&mut self, conversion: &Conversion) -> Vec<String> {
        let mut steps = Vec::new();
        if !conversion.null_words.is_empty() {
            steps.push(self.call(
                "unless",
                &conversion.null_words.iter().map(|word| python_string(word)).collect::<Vec<_>>().join(", "),
            ));
        }
        steps.extend(conversion.tidy.iter().filter(|step| ***step != nested::STEP).map(|step| function_for(step)));
        steps
    }

    /// Every column that is not text ends with the step for its spelling, whether today's files need it or not.
    fn finish_steps(&mut self, data: &Dataset) {
        for column in data
            .table()
            .alignment
            .columns
            .iter()
            .filter(|_| self.signs.width > 0 || self.signs.shape.is_some())
            .collect::<Vec<_>>()
        {
            let Some(mut steps) = self.steps.remove(&column.name) else { continue };
            let convention = self.spellings.get(&column.name).copied();
            let own = data.recipe.column(&column.name);
            let has_comma = own.and_then(|own| crate::meant::has_decimal_comma(own.number_pattern.as_ref()?));
            let has_fractions = own
                .iter()
                .flat_map(|own| &own.tidy)
                .filter_map(|name| Step::named(name))
                .any(|step| step.gives_fractions);
            // Whole numbers beside a decimal comma are taken to come from the same system.
            let is_comma = convention.map_or(self.spellings.values().any(|other| *other == Convention::Comma), |own| {
                own == Convention::Comma
            });
            if column.kind != DataType::String && !column.kind.is_nested() {
                let usual = self.call("unless_null", "");
                let keeps_nan = convention == Some(Convention::PointAndNan);
                steps.push(if keeps_nan { self.call("unless_null_but_nan", "") } else { usual });
            }
            if column.kind.is_number() && !has_fractions {
                steps.push(self.call("number", if has_comma.unwrap_or(is_comma) { "\",\"" } else { "\".\"" }));
            }
            if column.kind.is_integer() && own.is_some_and(|own| own.kind.is_some()) {
                steps.push(self.call("whole", ""));
            }
            match (own.and_then(|own| own.date_pattern.as_ref()), convention) {
                (Some(pattern), _) => steps.push(self.call("by_pattern", &python_string(pattern))),
                _ if !matches!(column.kind, DataType::Date | DataType::TimestampNtz) => {}
                (_, Some(Convention::DayFirst)) => steps.push(self.call("moment", "\"dmy\"")),
                (_, Some(Convention::MonthFirst)) => steps.push(self.call("moment", "\"mdy\"")),
                _ => steps.push(self.call("moment", "\"ymd\"")),
            }
            self.steps.insert(column.name.clone(), steps);
        }
        self.steps.retain(|_, steps| !steps.is_empty());
    }

    /// Whether two of its names differ only in case.
    pub fn has_twins(&self) -> bool {
        self.names.keys().map(|name| name.to_lowercase()).collect::<BTreeSet<_>>().len() < self.names.len()
    }
}

fn signs_of(data: &Dataset, file: &FilePlan) -> Signs {
    let layout = &file.layout;
    let dialect = &file.layout.dialect;
    let mark = |byte: u8| char::from(byte).to_string();
    match &layout.form {
        Form::Delimited => Signs {
            header: layout.header_rows.first().map(|row| row.cells.clone()).or_else(|| {
                layout.header.as_ref().map(|names| names[usize::from(layout.naming == Naming::OneShort)..].into())
            }),
            lower_headers: layout.header_rows.iter().skip(1).map(|row| row.cells.clone()).collect(),
            titles: data.items[file.item].text().filter(|_| layout.header.is_none()).map_or(0, |text| text.titles),
            width: layout.header.as_ref().map_or(layout.width, Vec::len).max(1),
            sep: dialect.delimiter.clone(),
            quote: dialect.quote.map(mark).unwrap_or_default(),
            comment: dialect.comment.map(mark),
            starts: dialect.fixed.as_ref().map(|fixed| fixed.starts.clone()).unwrap_or_default(),
            is_in_comment: layout.naming == Naming::FieldsLine,
            ..Signs::default()
        },
        Form::Json(JsonShape::Lines) => Signs { shape: Some("lines".into()), ..Signs::default() },
        Form::Json(JsonShape::Spread) => Signs { shape: Some("document".into()), ..Signs::default() },
        Form::Json(JsonShape::Wrapped(key)) => {
            Signs { shape: Some("document".into()), wrapper: Some(key.clone()), ..Signs::default() }
        }
        Form::Xml(_) => Signs { shape: Some("elements".into()), ..Signs::default() },
        Form::Stored(_) => Signs::default(),
    }
}
