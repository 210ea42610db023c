use std::collections::HashSet;

use super::{Finding, Rule, Severity, Way};
use crate::compare::Differences;
use crate::dataset::{Dataset, Item, Role};
use crate::meant::ForeignKind;
use crate::model::{Api, FaultKind, NodeId, Problem, words};
use crate::rules::Cause;

pub static RULE: Rule = Rule {
    name: "not-checked",
    title: phrase!(not_checked_title),
    marker: phrase!(marker_not_checked),
    cause: Some(Cause::Unchecked),
    explanation: phrase!(not_checked_explanation),
    remedy: phrase!(not_checked_remedy),
    ways: &[Way::Call],
    check,
};

fn check(data: &Dataset, differences: &Differences) -> Option<Finding> {
    let own: Vec<_> = data.faults_as_meant().filter(|(_, fault)| fault.kind == FaultKind::NotChecked).collect();
    let mut all: Vec<String> =
        own.iter().map(|(node, fault)| say!(labelled, label = data.name_of_node(*node), text = fault)).collect();
    // What the store did not give, it gave to neither reading.
    let said: HashSet<_> = own.iter().filter_map(|(_, fault)| fault.problem.remote()).collect();
    let is_new = |problem: &&Problem| problem.remote().is_none_or(|problem| !said.contains(problem));
    all.extend(data.spark.prediction.not_checked.iter().filter(is_new).map(ToString::to_string));
    if all.is_empty() {
        all.extend(data.outage.iter().chain(&differences.unchecked).map(ToString::to_string));
    }
    all.extend(data.fit.fault.iter().map(|fault| say!(not_checked_fit, fault)));
    all.extend(of_destination(data));
    let misfits = misfit_formats(data);
    all.extend(misfits.iter().map(|(_, sentence)| sentence.clone()));
    let nodes = own.iter().map(|(node, _)| *node).chain(misfits.iter().map(|(node, _)| *node));
    let finding = Finding::of_harm_or(&RULE, differences, Severity::Warning, nodes);
    let places = finding.iter().flat_map(|finding| finding.wrong_places(data).into_values());
    all.extend(places.map(|name| say!(not_checked_dates, name)));
    let finding = finding.or((!all.is_empty()).then(|| Finding::about(&RULE, Severity::Warning, [])))?;
    Some(finding.saying(say!(not_checked_list, parts = words::some_clauses(all.iter(), 3))))
}

fn of_destination(data: &Dataset) -> Option<String> {
    let destination = data.destination.as_ref()?;
    let snapshot = match &destination.table {
        Ok(snapshot) => snapshot.as_ref()?,
        Err(fault) => return Some(say!(not_checked_append, path = destination.path, fault)),
    };
    let constraints = snapshot.settings.keys().filter_map(|key| key.strip_prefix("delta.constraints."));
    let columns =
        snapshot.schema.columns.iter().filter(|column| column.has_writer_rule).map(|column| column.name.as_str());
    let names: Vec<&str> = constraints.chain(columns).collect();
    (!names.is_empty()).then(|| say!(not_checked_delta_constraints, names = words::some_of(names.iter(), 4)))
}

/// Files that the call may be the wrong one for.
fn misfit_formats(data: &Dataset) -> Vec<(NodeId, String)> {
    let has_no_table = data.meant.is_complete && data.meant.files.is_empty();
    let describe = |item: &Item| match item.role {
        Role::Foreign(ForeignKind::Picture) if has_no_table => {
            Some(say!(not_checked_picture, file = data.name_of_node(item.node)))
        }
        Role::Table(_) | Role::Note
            if data.call.api == Api::Csv
                && [".parquet", ".orc", ".avro"].iter().any(|ending| item.input.path().ends_with(ending)) =>
        {
            item.text().map(|_| say!(not_checked_misnamed_text, file = data.name_of_node(item.node)))
        }
        _ => None,
    };
    data.items.iter().filter(|_| data.has_meant_table()).filter_map(|item| Some((item.node, describe(item)?))).collect()
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::check;

    #[test]
    fn an_option_that_is_not_modelled() {
        check(
            "spark.read.csv('d', header=True, locale='de-DE')",
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n")],
            &expect![[r#"
                warning not-checked: Something could not be checked
            "#]],
        );
    }

    #[test]
    fn the_same_with_its_default() {
        check(
            "spark.read.csv('d', header=True, locale='en-US')",
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n")],
            &expect![[r#"
                no findings
            "#]],
        );
    }
}
