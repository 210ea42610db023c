use super::queries::{nodes_where, read_files};
use super::{Finding, Rule, Severity};
use crate::compare::{Cause, Differences};
use crate::dataset::{Dataset, MeantFile};
use crate::model::words;

pub static RULE: Rule = Rule {
    name: "title-rows",
    title: "A title stands above the header",
    marker: "title row",
    cause: Some(Cause::TitleRows),
    explanation: "Spark takes a file's first line for its header. A title there makes the real header a row, and in \
        the largest file it leaves the whole table with the title's columns. A totals row is added to \
        every sum.",
    remedy: "Export without title and totals, or use `dryread fix`, which skips titles and keeps totals rows.",
    check,
};

fn check(data: &Dataset, differences: &Differences) -> Option<Finding> {
    let totals = |file: &MeantFile| file.facts.as_ref().and_then(|facts| facts.totals_line);
    let finding = Finding::of_harm_or(
        &RULE,
        differences,
        Severity::Warning,
        nodes_where(data, |file| data.has_titles(file) || totals(file).or(data.units_line(file)).is_some()),
    )?;
    if let Some((file, line)) = read_files(data).find_map(|file| Some((file, data.units_line(file)?))) {
        let place = format!(
            "Line {line} of {} looks like units, which keeps its columns from being numbers",
            data.name_of(file.item)
        );
        return Some(finding.titled("Titles or units stand above the rows".into()).saying(place));
    }
    let Some((file, line)) = read_files(data).find_map(|file| Some((file, totals(file)?))) else {
        return Some(finding);
    };
    let title = if read_files(data).any(|file| data.has_titles(file)) {
        "Titles and totals stand around the rows"
    } else {
        "A totals row stands below the data"
    };
    Some(finding.titled(title.into()).saying(format_args!(
        "Line {} of {} looks like a total",
        words::number(line),
        data.name_of(file.item)
    )))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::{WITH_HEADER, check};

    #[test]
    fn a_title() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"Sales of May\nid,name\n1,Ann\n2,Bo\n")],
            &expect![[r#"
            error title-rows: A title stands above the header; a.csv; 1 row invented, 2 rows damaged
        "#]],
        );
    }

    #[test]
    fn a_total() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"name,qty\nAnn,1\nBo,2\nTotal,3\n")],
            &expect![[r#"
            warning title-rows: A totals row stands below the data; a.csv
        "#]],
        );
    }

    #[test]
    fn an_empty_line_above_the_header() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"\nid,name\n1,Ann\n2,Bo\n")],
            &expect![[r#"
            no findings
        "#]],
        );
    }
}
