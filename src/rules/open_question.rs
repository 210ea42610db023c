use super::queries::is_read;
use super::{Finding, Rule, Severity};
use crate::compare::Differences;
use crate::dataset::{Dataset, Question, Topic};

pub static RULE: Rule = Rule {
    name: "open-question",
    title: phrase!(open_question_title),
    marker: phrase!(open_question_marker),
    cause: None,
    explanation: phrase!(open_question_explanation),
    remedy: phrase!(open_question_remedy),
    ways: &[],
    check,
};

fn check(data: &Dataset, _: &Differences) -> Option<Finding> {
    let case = |question: &Question| {
        let first = question.items[0];
        let sentence = match question.topic {
            Topic::Header => say!(open_question_header, file = data.name_of(first)),
            Topic::Start { line } => say!(open_question_start, line, file = data.name_of(first)),
            // These have rules of their own.
            Topic::Encoding { .. }
            | Topic::PivotHeader { .. }
            | Topic::DateOrder { .. }
            | Topic::DecimalMark { .. } => {
                return None;
            }
        };
        Some((first, sentence))
    };
    let cases: Vec<_> = data.questions.iter().filter_map(case).collect();
    // Each answer gives other rows, so Spark's are wrong under one.
    let reaches_spark = cases.iter().any(|(item, _)| is_read(data, &data.items[*item]));
    let cases = cases.into_iter().map(|(item, sentence)| (Some(data.items[item].node), sentence)).collect();
    Finding::of_cases(&RULE, if reaches_spark { Severity::Warning } else { Severity::Note }, cases)
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::{WITH_HEADER, check};

    const PEOPLE: [(&str, &[u8]); 1] = [("d/a.csv", b"Ann,Berlin,red\nBo,Oslo,green\nCy,Rome,blue\n")];

    #[test]
    fn a_first_line_like_the_rows() {
        check(
            "spark.read.csv('d')",
            &PEOPLE,
            &expect![[r#"
            warning open-question: The files can be read in two ways; a.csv
        "#]],
        );
    }

    #[test]
    fn the_call_settles_it() {
        check(
            WITH_HEADER,
            &PEOPLE,
            &expect![[r#"
            no findings
        "#]],
        );
    }

    #[test]
    fn a_row_of_words_below_an_empty_line() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"pupil,mark\nAnn,1\n\nDi,absent\nEd,4\nFay,5\n")],
            &expect![[r#"
            warning open-question: The files can be read in two ways; a.csv
        "#]],
        );
    }
}
