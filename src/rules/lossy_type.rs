use super::{Finding, Rule, Way};
use crate::compare::{Cause, Differences};
use crate::dataset::{Dataset, FilePlan};
use crate::meant::{Placement, Profile};
use crate::model::{DataType, Field, Hashed, NodeId, words};

pub static RULE: Rule = Rule {
    name: "lossy-type",
    title: phrase!(lossy_type_title),
    marker: phrase!(lossy_type_marker),
    cause: Some(Cause::Type),
    explanation: phrase!(lossy_type_explanation),
    remedy: phrase!(lossy_type_remedy),
    ways: &[Way::Script, Way::Copy],
    check,
};

fn check(data: &Dataset, differences: &Differences) -> Option<Finding> {
    let of_spark = changed_by_spark(data, differences);
    let is_only_rounding = of_spark.is_none();
    let finding = Finding::warn(of_spark, &RULE, say!(lossy_type_rounded_title), rounded_ids(data))?;
    if !is_only_rounding {
        return Some(finding);
    }
    Some(Finding {
        general: say!(lossy_type_rounded_explanation),
        advice: Some(say!(lossy_type_rounded_advice).into()),
        ways: vec![Way::Letter],
        ..finding
    })
}

fn rounded_ids(data: &Dataset) -> Vec<(NodeId, String)> {
    let alignment = &data.meant.alignment;
    let case = |(file, placement): (&FilePlan, &Hashed<Placement>)| {
        let position = file.facts.as_ref()?.profiles.iter().position(Profile::holds_rounded_ids)?;
        let column = &alignment.columns[(*placement.columns.get(position)?)?].name;
        let sentence = say!(lossy_type_rounded, file = data.name_of(file.item), column);
        Some((data.items[file.item].node, sentence))
    };
    data.meant.files.iter().zip(&alignment.placements).filter_map(case).collect()
}

fn changed_by_spark(data: &Dataset, differences: &Differences) -> Option<Finding> {
    let finding = Finding::of_harm(&RULE, differences)?;
    if differences.causes.get(&Cause::Type).is_some_and(|harm| harm.damaged == 0 && harm.lost > 0) {
        let message = say!(lossy_type_unfit_explanation);
        return Some(Finding { title: say!(lossy_type_unfit_title).into(), general: message, ..finding });
    }
    let columns = &data.spark.prediction.columns;
    let wrong = finding.wrong_places(data);
    let is_inferred = data.is_on("inferSchema")
        && data.call.schema.is_none()
        && wrong.keys().all(|(column, _)| *column < data.spark.prediction.data_columns);
    let as_type = |((column, path), name): (&(usize, String), &String)| {
        say!(lossy_type_column_with_type, name, kind = kind_at(&columns[*column].kind, path))
    };
    let named = words::some_of(wrong.iter().map(as_type), 4);
    let finding = finding.mended_by(is_inferred, "inferSchema", "false");
    Some(if wrong.is_empty() { finding } else { finding.saying(say!(lossy_type_types_read, named)) })
}

/// The type at a path such as `.address.zip`, as far as the path can be followed.
fn kind_at<'a>(kind: &'a DataType, path: &str) -> &'a DataType {
    match kind {
        DataType::Array(inner) | DataType::Map(_, inner) if path.starts_with("[]") => kind_at(inner, &path[2..]),
        DataType::Struct(fields) => {
            let rest = |field: &Field| {
                path.strip_prefix('.')?
                    .strip_prefix(field.name.as_str())
                    .filter(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
            };
            fields.iter().find_map(|field| Some(kind_at(&field.kind, rest(field)?))).unwrap_or(kind)
        }
        _ => kind,
    }
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::check;

    #[test]
    fn leading_zeros() {
        check(
            "spark.read.csv('d', header=True, inferSchema=True)",
            &[("d/a.csv", b"zip,city\n01067,Dresden\n")],
            &expect![[r#"
                error lossy-type: A type changes values; a.csv; 1 row damaged
            "#]],
        );
    }

    #[test]
    fn leading_zeros_beside_a_quote_that_does_no_harm() {
        check(
            "spark.read.csv('d', header=True, inferSchema=True)",
            &[("d/a.csv", b"code,item\n12,tap\n007,5\" pipe\n008,C:\\pipes\n")],
            &expect![[r#"
                error lossy-type: A type changes values; a.csv; 2 rows damaged
            "#]],
        );
    }

    #[test]
    fn a_number_too_small_for_a_double_and_none_beside_it() {
        check(
            "spark.read.csv('d', header=True, inferSchema=True)",
            &[("d/a.csv", b"id,p\n1,1.5e-05\n2,3.2e-412\n3,1.2345e-323\n4,2e-7\n5,0.0e0\n")],
            &expect![[r#"
                error lossy-type: A type changes values; a.csv; 2 rows damaged
            "#]],
        );
    }

    #[test]
    fn trailing_zeros_are_harmless() {
        check(
            "spark.read.csv('d', header=True, inferSchema=True)",
            &[("d/a.csv", b"price,city\n2.50,Oslo\n")],
            &expect![[r#"
                no findings
            "#]],
        );
    }

    #[test]
    fn the_calls_words_for_nan_and_infinity() {
        let call = "spark.read.csv('d', header=True, schema='id INT, v DOUBLE', nanValue='gap', negativeInf='low')";
        check(
            call,
            &[("d/a.csv", b"id,v\n1,gap\n2,low\n4,1.5\n")],
            &expect![[r#"
            no findings
        "#]],
        );
        check(
            call,
            &[("d/a.csv", b"id,v\n1,gap\n2,high\n4,1.5\n")],
            &expect![[r#"
            error lossy-type: A type changes values; a.csv; 1 row damaged
        "#]],
        );
    }

    #[test]
    fn a_pattern_with_dots_and_the_month_first() {
        let call = "spark.read.csv('d', header=True, schema='id INT, day DATE', dateFormat='MM.dd.yyyy')";
        check(
            call,
            &[("d/a.csv", b"id,day\n1,02.03.2024\n2,01.31.2024\n")],
            &expect![[r#"
            no findings
        "#]],
        );
        check(
            call,
            &[("d/a.csv", b"id,day\n1,02.03.2024\n2,31.01.2024\n")],
            &expect![[r#"
            error lossy-type: A type changes values; a.csv; 2 rows damaged
            note other-version: Another version of Spark answers otherwise
        "#]],
        );
    }

    #[test]
    fn a_pattern_with_a_short_year_first() {
        let call = "spark.read.csv('d', header=True, schema='id INT, day DATE', dateFormat='yy/MM/dd')";
        check(
            call,
            &[("d/a.csv", b"id,day\n1,24/01/31\n2,24/02/15\n")],
            &expect![[r#"
            warning not-checked: Something could not be checked; a.csv; 2 rows not compared
        "#]],
        );
        check(
            call,
            &[("d/a.csv", b"id,day\n1,01/31/24\n2,02/15/24\n")],
            &expect![[r#"
            error lossy-type: A type changes values; a.csv; 2 rows damaged
            note other-version: Another version of Spark answers otherwise
        "#]],
        );
    }
}
