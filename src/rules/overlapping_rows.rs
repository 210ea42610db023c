use super::queries::override_flag;
use super::{Finding, Rule, Severity, Way};
use crate::compare::Differences;
use crate::dataset::{Dataset, FIRST_FILES, Overlap};
use crate::model::words;

pub static RULE: Rule = Rule {
    name: "overlapping-rows",
    title: "Files have rows in common",
    marker: "overlaps",
    cause: None,
    explanation: "Spark removes no duplicates, so a month that was sent again, or two periods that overlap, count twice.",
    remedy: "Leave one of the files out, or ask the sender for periods that do not overlap.",
    ways: &[Way::Letter],
    check,
};

fn check(data: &Dataset, _: &Differences) -> Option<Finding> {
    let overlaps = &data.fit.overlaps;
    let first = overlaps.first()?;
    let own_items = |overlap: &Overlap| [Some(overlap.item), (!overlap.other.is_earlier).then_some(overlap.other.item)];
    let nodes = overlaps.iter().flat_map(own_items).flatten().map(|item| data.items[item].node);
    let rows = overlaps.iter().map(|overlap| overlap.rows).sum();
    let at_least = if data.fit.has_uncompared_files { "at least " } else { "" };
    let finding = Finding {
        rows,
        row_effect: format!("{at_least}{} repeated", words::count(rows, "row")),
        ..Finding::about(&RULE, if first.is_by_nature { Severity::Note } else { Severity::Warning }, nodes)
    };
    let mut sentences = words::first_sentences(overlaps.iter().map(|overlap| overlap.describe(data)), 3);
    if data.fit.has_uncompared_files {
        sentences += &format!(". Only the first {} were compared", words::count(FIRST_FILES as u64, "file"));
    }
    if first.is_by_nature {
        let advice =
            Some("If each file is a new state of one list, read only the newest, or add a column for the file".into());
        return Some(Finding {
            advice,
            ..finding.titled("Each file seems to be a new state of one list".into()).saying(sentences)
        });
    }
    let spare = first.spare_file();
    let lost = if spare == first.item { first.only_here } else { first.only_there };
    let advice = format!(
        "Ask the sender for periods that do not overlap, or leave one file out. {} has {} that the other file lacks",
        data.name_of(spare),
        words::count(lost, "row"),
    );
    let flag = override_flag(data, spare, "include=false");
    let command = format!("{flag} leaves it out of the table as meant and of both fixes");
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
