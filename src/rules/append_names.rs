use super::{Finding, Rule, Severity, Way};
use crate::compare::Differences;
use crate::dataset::{Dataset, is_refused_name};
use crate::model::{DataType, Field, words};

pub static RULE: Rule = Rule {
    name: "append-names",
    title: "Delta refuses a column's name",
    marker: "append",
    cause: None,
    explanation: "Without column mapping, a name in a Delta table may hold no space, tab or line break, and none of \
        ,;{}()=. This rule was read in the source of Delta, and never run.",
    remedy: "Rename the columns, as both fixes do. Or give the table the property delta.columnMapping.mode=name.",
    ways: &[Way::Script, Way::Copy],
    check,
};

fn check(data: &Dataset, _: &Differences) -> Option<Finding> {
    let table = data.destination.as_ref()?.table.as_ref().ok()?;
    let mut refused = Vec::new();
    add_refused(data.columns_to_append()?, &mut refused);
    let takes_any_name = table.as_ref().is_some_and(|snapshot| snapshot.schema.maps_names());
    let sentence = || format!("The append fails on {}", words::some_of(refused.iter(), 6));
    (!refused.is_empty() && !takes_any_name).then(|| Finding::about(&RULE, Severity::Error, []).saying(sentence()))
}

fn add_refused(fields: &[Field], refused: &mut Vec<String>) {
    for field in fields {
        refused.extend(is_refused_name(&field.name).then(|| format!("“{}”", field.name)));
        let mut kind = &field.kind;
        while let DataType::Array(inner) | DataType::Map(_, inner) = kind {
            kind = inner;
        }
        if let DataType::Struct(inner) = kind {
            add_refused(inner, refused);
        }
    }
}
