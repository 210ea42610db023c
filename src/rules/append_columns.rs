use super::{Finding, Rule, Severity, Way};
use crate::compare::Differences;
use crate::dataset::Dataset;
use crate::model::words;

pub static RULE: Rule = Rule {
    name: "append-columns",
    title: phrase!(append_columns_title),
    marker: phrase!(marker_append),
    cause: None,
    explanation: phrase!(append_columns_explanation),
    remedy: phrase!(append_columns_remedy),
    ways: &[Way::Script, Way::Copy, Way::Compare],
    check,
};

fn check(data: &Dataset, _: &Differences) -> Option<Finding> {
    let destination = data.destination.as_ref()?;
    let path = &destination.path;
    if matches!(destination.table, Ok(None)) {
        let finding = Finding::about(&RULE, Severity::Warning, []).titled(say!(append_columns_no_table_title).into());
        let finding = Finding { advice: Some(say!(append_columns_no_table_advice).into()), ..finding };
        return Some(finding.saying(say!(append_columns_no_table, path)));
    }
    let append = destination.append(data.columns_to_append()?);
    let sentence = |names: &[String], of: &dyn Fn(String) -> String| {
        (!names.is_empty()).then(|| (None, of(words::some_of(names.iter(), 6))))
    };
    let empty_cells = data.misfits().into_iter().filter(|misfit| misfit.is_of_destination && misfit.is_empty_cell);
    let mut cases: Vec<_> = empty_cells.map(|misfit| (misfit.node, misfit.sentence)).collect();
    cases.extend(sentence(&append.new, &|names| say!(append_columns_unknown, path, names)));
    cases.extend(sentence(&append.required, &|names| say!(append_columns_required, path, names)));
    let severity = if cases.is_empty() { Severity::Warning } else { Severity::Error };
    let is_left_null = |name: &String| destination.column(name).is_none_or(|column| !column.has_writer_rule);
    let nulls: Vec<String> = append.missing.into_iter().filter(is_left_null).collect();
    cases.extend(sentence(&nulls, &|names| say!(append_columns_left_null, names)));
    Finding::of_cases(&RULE, severity, cases)
}

impl Dataset {
    /// Those of Spark's DataFrame, if there is one.
    pub(super) fn columns_to_append(&self) -> Option<&[crate::model::Field]> {
        self.spark.prediction.reader.as_ref().map(|_| &self.spark.prediction.columns[..])
    }
}
