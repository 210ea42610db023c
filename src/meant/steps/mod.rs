//! The steps that rewrite the cells of a column. Each file is one step: when it is proposed, what it does here, what it
//! does in Spark, and examples that both are held to. None is taken unless the user says so.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};

use crate::catalogue::Phrase;
use crate::model::DataType;

macro_rules! steps {
    ($($step:ident),* $(,)?) => {
        $(pub mod $step;)*
        /// In the order in which they are applied.
        pub static ALL: &[&Step] = &[$(&$step::STEP),*];
    };
}

steps! {
    trim,
    error_cells,
    no_values,
    full_width,
    apostrophe,
    typed_numbers,
    thousands,
    currency,
    percent,
    myriads,
    magnitudes,
    weekdays,
    eras,
    two_digit_years,
    two_digit_years_past,
    two_digit_years_first,
    compact_dates,
    serial_dates,
    nested,
}

pub struct Step {
    /// In a recipe, in JSON and after `--take`.
    pub name: &'static str,
    pub title: Phrase,
    /// The new text of a cell, if the step changes it. An empty text is null.
    pub rewrite: fn(&str) -> Option<String>,
    /// Whether it can change a number such as `-12.5`. Most cells are spared the others.
    pub takes_plain_numbers: bool,
    /// The same for a cell that starts with a letter of ASCII and has no space at its end.
    pub takes_words: bool,
    /// Whether it changes only a cell with space around it, or a spreadsheet's error.
    pub takes_only_untidy_cells: bool,
    /// Whether it can change a bare cell with no digit and no dash.
    pub takes_cells_without_figures: bool,
    /// Whether its trial has to tell if a changed cell has a decimal point.
    pub heeds_fractions: bool,
    /// Whether it is worth trying on all rows of a column.
    pub is_tried: fn(&Untried) -> bool,
    /// Whether it is suggested, once it has changed some cells in that trial.
    pub is_proposed: fn(&Trial) -> bool,
    /// The step that is tried where this one changes cells and is not proposed.
    pub fallback: fn(&Trial) -> Option<&'static Step>,
    /// The part of a cell that it drops, and that has to be the same in all, as a currency has.
    pub unit_of: fn(&str) -> Option<&str>,
    /// Whether it gives fractions with a decimal point, however the file writes its numbers.
    pub gives_fractions: bool,
    /// The body of a Python function from the Column `text` to a Column, for a table that has these units.
    pub in_spark: fn(&BTreeSet<String>) -> String,
    /// Cells of one column, each with its value in the table.
    #[allow(dead_code, reason = "the tests read them")]
    pub examples: &'static [(&'static str, Option<&'static str>)],
}

/// A column of the table as meant.
pub struct Untried<'a> {
    pub name: &'a str,
    pub kind: &'a DataType,
    /// Whether it is text, and some steps might make numbers or dates of all its cells.
    pub may_hide_values: bool,
    /// Whether each of its files is a sheet that stores fractions in it.
    pub has_stored_fractions: bool,
    /// Whether its numbers allow both decimal marks, and no semicolon speaks for the comma.
    pub is_mark_open: bool,
    /// Whether some file starts or ends with a row that has space around a cell.
    pub is_beside_padding: bool,
    /// Those of the read call.
    pub date_patterns: &'a [&'a str],
}

impl Untried<'_> {
    /// Whether its name speaks of dates, and its cells are not read as such yet.
    fn may_hide_dates(&self) -> bool {
        let has_dates = matches!(self.kind, DataType::Date | DataType::Timestamp | DataType::TimestampNtz);
        !has_dates && super::WORDS.names_dates(self.name)
    }
}

/// A column after all steps that were tried on it.
pub struct Trial<'a> {
    pub kind: &'a DataType,
    pub files: Vec<FileTrial<'a>>,
    pub date_patterns: &'a [&'a str],
}

pub struct FileTrial<'a> {
    pub filled: u64,
    /// By this step.
    pub changed: u64,
    /// Whether one of those cells has a decimal point.
    pub has_changed_fraction: bool,
    /// Whether this step changes many cells of this or another column of the file.
    pub is_habit_of_file: bool,
    /// Some cells, as the steps leave them.
    pub samples: &'a BTreeSet<String>,
    pub units: &'a BTreeSet<String>,
    /// Whether the cells are numbers with no marks but a decimal point.
    pub is_plain: bool,
}

impl Step {
    /// What a step is unless it says otherwise: tried on text, and proposed where that gives numbers.
    const USUAL: Self = Self {
        name: "",
        title: Phrase::NONE,
        rewrite: |_| None,
        takes_plain_numbers: false,
        takes_words: true,
        takes_only_untidy_cells: false,
        takes_cells_without_figures: false,
        heeds_fractions: false,
        is_tried: |column| column.may_hide_values,
        is_proposed: |trial| trial.kind.is_number(),
        fallback: |_| None,
        unit_of: |_| None,
        gives_fractions: false,
        in_spark: |_| "return text".into(),
        examples: &[],
    };

    pub fn named(name: &str) -> Option<&'static Self> {
        ALL.iter().copied().find(|step| step.name == name)
    }

    /// Whether some step makes a number, a date or a null of a cell with no space around it.
    pub fn any_changes(cell: &str) -> bool {
        // Each small file asks this about the first word of each column.
        let may_hold_value = cell.contains(|c: char| c.is_numeric() || c == '-');
        ALL.iter().any(|step| (may_hold_value || step.takes_cells_without_figures) && (step.rewrite)(cell).is_some())
    }
}

impl Trial<'_> {
    fn has_dates(&self) -> bool {
        matches!(self.kind, DataType::Date | DataType::TimestampNtz)
    }
}

impl PartialEq for Step {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Step {}

impl Hash for Step {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl std::fmt::Debug for Step {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(self.name)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn recipe_and_file(step: &Step) -> (String, String) {
        let rows = step.examples.iter().enumerate().map(|(id, (cell, _))| format!("{id},\"{cell}\"\n"));
        (format!("[[columns]]\nname = 'v'\ntidy = ['{}']", step.name), format!("id,v\n{}", String::from_iter(rows)))
    }

    fn with_examples() -> impl Iterator<Item = &'static &'static Step> {
        ALL.iter().filter(|step| step.name != nested::STEP.name).inspect(|step| assert!(!step.examples.is_empty()))
    }

    #[test]
    fn each_step_gives_its_examples() {
        for step in with_examples() {
            let (recipe, file) = recipe_and_file(step);
            let table = crate::testing::table_under(&recipe, &[("d/a.csv", file.as_bytes())]);
            let values: Vec<&str> = table.lines().skip(1).filter_map(|row| Some(row.split_once(" | ")?.1)).collect();
            let wanted: Vec<&str> = step.examples.iter().map(|(_, value)| value.unwrap_or("null")).collect();
            assert_eq!(values, wanted, "{}", step.name);
        }
    }

    #[test]
    fn only_marks_for_no_value_change_among_cells_with_no_digit() {
        let parts =
            ["n.a.", "#REF!", "$", "kr", "%", "万", "K", "'", ".", "令和元年", "Mon", "May", "(", ")", "－", "a"];
        for cell in
            parts.iter().flat_map(|first| parts.iter().chain(&[""]).map(move |second| format!("{first}{second}")))
        {
            assert_eq!(Step::any_changes(&cell), ALL.iter().any(|step| (step.rewrite)(&cell).is_some()), "{cell}");
        }
    }

    /// `fixes.py` runs that file on Spark.
    #[test]
    fn the_examples_are_cases() {
        let case = |step: &&Step| {
            let (recipe, file) = recipe_and_file(step);
            let rows: Vec<_> =
                step.examples.iter().enumerate().map(|(id, (_, value))| json!([id.to_string(), value])).collect();
            let case = json!({
                "name": step.name,
                "files": {"data/a.csv": file},
                "read": {"api": "csv", "paths": ["data"], "cores": 2, "options": {"header": "true"}},
                "recipe": recipe,
                "meant": {"columns": ["id", "v"], "rows": rows},
            });
            format!("{case}\n")
        };
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/conformance/step-examples.jsonl");
        expect_test::expect_file![path].assert_eq(&with_examples().map(case).collect::<String>());
    }
}
