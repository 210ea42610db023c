use super::queries::override_flag;
use super::{Finding, Rule, Severity, Way};
use crate::compare::Differences;
use crate::dataset::{Dataset, FIRST_FILES, Overlap};
use crate::model::words;

pub static RULE: Rule = Rule {
    name: "overlapping-rows",
    title: phrase!(overlapping_rows_title),
    marker: phrase!(overlapping_rows_marker),
    cause: None,
    explanation: phrase!(overlapping_rows_explanation),
    remedy: phrase!(overlapping_rows_remedy),
    ways: &[Way::Letter],
    check,
};

fn check(data: &Dataset, _: &Differences) -> Option<Finding> {
    let overlaps = &data.fit.overlaps;
    let first = overlaps.first()?;
    let own_items = |overlap: &Overlap| [Some(overlap.item), (!overlap.other.is_earlier).then_some(overlap.other.item)];
    let nodes = overlaps.iter().flat_map(own_items).flatten().map(|item| data.items[item].node);
    let rows: u64 = overlaps.iter().map(|overlap| overlap.rows).sum();
    let finding = Finding {
        rows,
        row_effect: say!(overlapping_rows_repeated, rows, is_partial = data.fit.has_uncompared_files),
        ..Finding::about(&RULE, if first.is_by_nature { Severity::Note } else { Severity::Warning }, nodes)
    };
    let mut sentences = words::first_sentences(overlaps.iter().map(|overlap| overlap.describe(data)), 3);
    if data.fit.has_uncompared_files {
        sentences = words::run_on([sentences, say!(overlapping_rows_first_files, files = FIRST_FILES)]);
    }
    if first.is_by_nature {
        let advice = Some(say!(overlapping_rows_states_advice).into());
        return Some(Finding {
            advice,
            ..finding.titled(say!(overlapping_rows_states_title).into()).saying(sentences)
        });
    }
    let spare = first.spare_file();
    let lost = if spare == first.item { first.only_here } else { first.only_there };
    let advice = say!(overlapping_rows_advice, file = data.name_of(spare), rows = lost);
    let flag = override_flag(data, spare, "include=false");
    let command = say!(overlapping_rows_command, flag);
    Some(Finding { advice: Some(advice), command: Some(command), ..finding.saying(sentences) })
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::{WITH_HEADER, check};

    fn orders(numbers: std::ops::Range<u32>) -> String {
        let row = |number: u32| format!("{number},2024-01-{:02},{}.5\n", 1 + number % 28, number * 7 % 90);
        "id,day,amount\n".to_owned() + &numbers.map(row).collect::<String>()
    }

    #[test]
    fn periods_that_overlap_and_periods_that_do_not() {
        let first = orders(0..30);
        let overlapping = orders(20..50);
        let next = orders(30..60);
        check(
            WITH_HEADER,
            &[("d/1.csv", first.as_bytes()), ("d/2.csv", overlapping.as_bytes())],
            &expect![[r#"
            warning overlapping-rows: Files have rows in common; 1.csv, 2.csv; 10 rows repeated
        "#]],
        );
        check(
            WITH_HEADER,
            &[("d/1.csv", first.as_bytes()), ("d/2.csv", next.as_bytes())],
            &expect![[r#"
            no findings
        "#]],
        );
    }

    #[test]
    fn a_price_list_of_each_month() {
        let list = |month: u32| {
            let row = |item: u32| format!("item {item},{}.5\n", item + u32::from(item == 10 + month));
            "name,price\n".to_owned() + &(0..30).map(row).collect::<String>()
        };
        check(
            WITH_HEADER,
            &[("d/2024-01.csv", list(1).as_bytes()), ("d/2024-02.csv", list(2).as_bytes())],
            &expect![[r#"
            note overlapping-rows: Each file seems to be a new state of one list; 2024-01.csv, 2024-02.csv; 28 rows repeated
        "#]],
        );
    }
}
