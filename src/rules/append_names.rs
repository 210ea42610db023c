use super::{Finding, Rule, Severity, Way};
use crate::compare::Differences;
use crate::dataset::{Dataset, is_refused_name};
use crate::model::{DataType, Field, words};

pub static RULE: Rule = Rule {
    name: "append-names",
    title: phrase!(append_names_title),
    marker: phrase!(marker_append),
    cause: None,
    explanation: phrase!(append_names_explanation),
    remedy: phrase!(append_names_remedy),
    ways: &[Way::Script, Way::Copy],
    check,
};

fn check(data: &Dataset, _: &Differences) -> Option<Finding> {
    let table = data.destination.as_ref()?.table.as_ref().ok()?;
    let mut refused = Vec::new();
    add_refused(data.columns_to_append()?, &mut refused);
    let takes_any_name = table.as_ref().is_some_and(|snapshot| snapshot.schema.maps_names());
    let sentence = || say!(append_names_refused, names = words::some_of(refused.iter(), 6));
    (!refused.is_empty() && !takes_any_name).then(|| Finding::about(&RULE, Severity::Error, []).saying(sentence()))
}

fn add_refused(fields: &[Field], refused: &mut Vec<String>) {
    for field in fields {
        refused.extend(is_refused_name(&field.name).then(|| words::quoted(&field.name)));
        let mut kind = &field.kind;
        while let DataType::Array(inner) | DataType::Map(_, inner) = kind {
            kind = inner;
        }
        if let DataType::Struct(inner) = kind {
            add_refused(inner, refused);
        }
    }
}
