use super::{Finding, Rule, Severity, Way};
use crate::compare::Differences;
use crate::dataset::Dataset;
use crate::model::words;

pub static RULE: Rule = Rule {
    name: "small-files",
    title: phrase!(small_files_title),
    marker: phrase!(small_files_marker),
    cause: None,
    explanation: phrase!(small_files_explanation),
    remedy: phrase!(small_files_remedy),
    ways: &[Way::Copy],
    check,
};

fn check(data: &Dataset, _: &Differences) -> Option<Finding> {
    const MANY: usize = 2_000;
    const TINY_BYTES: u64 = 1 << 20;
    let tiny = data.spark.prediction.files.iter().filter(|file| file.input.entry.size < TINY_BYTES).count();
    (tiny >= MANY).then(|| {
        Finding::about(&RULE, Severity::Warning, []).saying(say!(
            small_files_count,
            files = tiny,
            size = words::bytes(TINY_BYTES)
        ))
    })
}

#[cfg(test)]
mod tests {
    use expect_test::{Expect, expect};

    use crate::testing::{WITH_HEADER, check};

    fn check_files(count: usize, expected: &Expect) {
        let files: Vec<_> = (0..count).map(|id| (format!("d/{id}.csv"), format!("id,name\n{id},Ann\n"))).collect();
        let files: Vec<_> = files.iter().map(|(name, text)| (name.as_str(), text.as_bytes())).collect();
        check(WITH_HEADER, &files, expected);
    }

    #[test]
    fn thousands() {
        check_files(
            2_000,
            &expect![[r#"
            warning small-files: There are thousands of tiny files
        "#]],
        );
    }

    #[test]
    fn a_year_of_days() {
        check_files(
            365,
            &expect![[r#"
            no findings
        "#]],
        );
    }
}
