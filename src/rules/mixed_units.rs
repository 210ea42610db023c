use super::{Finding, Rule, Severity, Way};
use crate::compare::Differences;
use crate::dataset::Dataset;
use crate::model::ItemId;

pub static RULE: Rule = Rule {
    name: "mixed-units",
    title: phrase!(mixed_units_title),
    marker: phrase!(mixed_units_marker),
    cause: None,
    explanation: phrase!(mixed_units_explanation),
    remedy: phrase!(mixed_units_remedy),
    ways: &[Way::LeaveOut],
    check,
};

fn check(data: &Dataset, _: &Differences) -> Option<Finding> {
    let scale_of = |item: ItemId| data.items[item].text().and_then(|text| text.scale);
    let size_of = |item: ItemId| scale_of(item).map_or(1, |(_, size)| size);
    let titled = || data.table().files.iter().filter(|file| data.has_titles(file)).map(|file| file.item);
    let first = titled().next()?;
    let others: Vec<ItemId> = titled().filter(|item| size_of(*item) != size_of(first)).collect();

    let mut both = [first, *others.first()?];
    both.sort_by_key(|item| scale_of(*item).is_none());
    let [file, other] = both.map(|item| data.name_of(item));
    let (word, _) = scale_of(both[0])?;
    let titles = match scale_of(both[1]) {
        Some((other_word, _)) => say!(mixed_units_both_titles, file, word, other, other_word),
        None => say!(mixed_units_one_title, file, word, other),
    };
    let finding = Finding::about(&RULE, Severity::Warning, others.iter().map(|item| data.items[*item].node));
    Some(finding.saying(titles))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::{WITH_HEADER, check};

    const IN_TEN_THOUSANDS: (&str, &[u8]) = ("d/a.csv", "单位：万元\n门店,金额\n东城,12\n西城,15\n".as_bytes());

    #[test]
    fn two_units() {
        let in_ones = ("d/b.csv", "单位：元\n门店,金额\n东城,130000\n西城,140000\n".as_bytes());
        check(
            WITH_HEADER,
            &[IN_TEN_THOUSANDS, in_ones],
            &expect![[r#"
            error title-rows: A title stands above the header; a.csv, b.csv; 2 rows invented, 4 rows damaged
            warning mixed-units: Titles say that the files count in different units; b.csv
        "#]],
        );
    }

    #[test]
    fn one_unit() {
        let next = ("d/b.csv", "单位：万元\n门店,金额\n东城,13\n西城,14\n".as_bytes());
        check(
            WITH_HEADER,
            &[IN_TEN_THOUSANDS, next],
            &expect![[r#"
            error title-rows: A title stands above the header; a.csv, b.csv; 2 rows invented, 4 rows damaged
        "#]],
        );
    }
}
