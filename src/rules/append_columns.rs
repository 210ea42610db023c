use super::{Finding, Rule, Severity, Way};
use crate::compare::Differences;
use crate::dataset::Dataset;
use crate::model::words;

pub static RULE: Rule = Rule {
    name: "append-columns",
    title: "The columns are not those of the Delta table",
    marker: "append",
    cause: None,
    explanation: "An append matches columns by name, in any letter case and any order. It fails on a column that the \
        table lacks, unless it has the option mergeSchema. A column that the rows lack becomes null. This rule was read in the source of Delta, and never run.",
    remedy: "Give the columns the table's names. Both fixes do that where a name differs only in its spaces, marks or letter case.",
    ways: &[Way::Script, Way::Copy, Way::Compare],
    check,
};

fn check(data: &Dataset, _: &Differences) -> Option<Finding> {
    let destination = data.destination.as_ref()?;
    let path = &destination.path;
    if matches!(destination.table, Ok(None)) {
        let finding =
            Finding::about(&RULE, Severity::Warning, []).titled("There is no Delta table to append to".into());
        let finding = Finding { advice: Some("If the table exists, correct its path".into()), ..finding };
        return Some(
            finding.saying(format_args!(
                "{path} holds no Delta table, so the append makes a new one with Spark's columns"
            )),
        );
    }
    let append = destination.append(data.columns_to_append()?);
    let sentence = |names: &[String], of: &dyn Fn(String) -> String| {
        (!names.is_empty()).then(|| (None, of(words::some_of(names.iter(), 6))))
    };
    let empty_cells = data.misfits().into_iter().filter(|misfit| misfit.is_of_destination && misfit.is_empty_cell);
    let mut cases: Vec<_> = empty_cells.map(|misfit| (misfit.node, misfit.sentence)).collect();
    cases.extend(sentence(&append.new, &|names| format!("The append fails, as {path} lacks {names}")));
    cases.extend(sentence(&append.required, &|names| {
        format!("The append fails, as {path} takes no null in {names}, which the rows lack")
    }));
    let severity = if cases.is_empty() { Severity::Warning } else { Severity::Error };
    let is_left_null = |name: &String| destination.column(name).is_none_or(|column| !column.has_writer_rule);
    let nulls: Vec<String> = append.missing.into_iter().filter(is_left_null).collect();
    cases.extend(sentence(&nulls, &|names| format!("The new rows would be null in {names}")));
    Finding::of_cases(&RULE, severity, cases)
}

impl Dataset {
    /// Those of Spark's DataFrame, if there is one.
    pub(super) fn columns_to_append(&self) -> Option<&[crate::model::Field]> {
        self.spark.prediction.reader.as_ref().map(|_| &self.spark.prediction.columns[..])
    }
}
