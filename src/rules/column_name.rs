use super::queries::error_where;
use super::{Finding, Rule, Severity, Way};
use crate::compare::{Cause, Differences};
use crate::dataset::Dataset;
use crate::meant::Naming;
use crate::model::{CallProblem, Problem, words};

pub static RULE: Rule = Rule {
    name: "column-name",
    title: phrase!(column_name_title),
    marker: phrase!(column_name_marker),
    cause: Some(Cause::ColumnName),
    explanation: phrase!(column_name_explanation),
    remedy: phrase!(column_name_remedy),
    ways: &[Way::Script, Way::Copy],
    check,
};

fn check(data: &Dataset, differences: &Differences) -> Option<Finding> {
    if let Some(error) = error_where(data, |cause| matches!(cause, Problem::Call(CallProblem::RepeatedColumn { .. }))) {
        return Some(Finding::about(&RULE, Severity::Error, []).saying(&error.problem));
    }
    let prediction = &data.spark.prediction;
    let giver = prediction
        .schema_file
        .as_ref()
        .filter(|_| prediction.drops_headers)
        .and_then(|entry| data.meant_file_of(entry));
    let Some((giver, header)) = giver
        .filter(|file| {
            data.file_cause(file).is_none() && !data.has_titles(file) && file.layout.naming == Naming::AsCells
        })
        .and_then(|file| Some((file, file.layout.header.as_ref()?)))
    else {
        let finding = Finding::of_harm(&RULE, differences)?;
        let places = words::some_of(finding.wrong_places(data).values(), 4);
        return Some(finding.titled(say!(column_name_case_title).into()).saying(say!(column_name_values_lost, places)));
    };
    let is_garbled =
        |name: &str| !name.is_ascii() && data.encodings.of_item(giver.item).is_some_and(|file| file.garbled != Some(0));
    let odd =
        prediction.columns.iter().zip(header).filter(|(column, written)| {
            column.name != written.trim() && !is_garbled(written) && !written.contains('"')
        });
    let odd: Vec<String> = odd.map(|(column, _)| words::quoted(&column.name)).collect();
    let finding = Finding::of_harm_or(
        &RULE,
        differences,
        Severity::Warning,
        (!odd.is_empty()).then_some(data.items[giver.item].node),
    )?;
    Some(finding.saying(say!(column_name_odd_names, names = words::some_of(odd.iter(), 4))))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::{WITH_HEADER, check};

    #[test]
    fn a_padded_name() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"id,name \n1,Ann\n")],
            &expect![[r#"
            warning column-name: Column names are blank, repeated or padded; a.csv
        "#]],
        );
    }

    #[test]
    fn a_repeated_name() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"id,id\n1,2\n")],
            &expect![[r#"
            warning column-name: Column names are blank, repeated or padded; a.csv
        "#]],
        );
    }

    #[test]
    fn plain_names() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n")],
            &expect![[r#"
            no findings
        "#]],
        );
    }
}
