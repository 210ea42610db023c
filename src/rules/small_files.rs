use super::{Finding, Rule, Severity, Way};
use crate::compare::Differences;
use crate::dataset::Dataset;
use crate::model::words;

pub static RULE: Rule = Rule {
    name: "small-files",
    title: "There are thousands of tiny files",
    marker: "small",
    cause: None,
    explanation: "Listing and opening a file costs Spark about as much as reading 4 MiB, and more on S3, so most of \
        the time goes into that.",
    remedy: "Merge them into a few large files.",
    ways: &[Way::Copy],
    check,
};

fn check(data: &Dataset, _: &Differences) -> Option<Finding> {
    const MANY: usize = 2_000;
    const TINY_BYTES: u64 = 1 << 20;
    let tiny = data.spark.prediction.files.iter().filter(|file| file.input.entry.size < TINY_BYTES).count();
    (tiny >= MANY).then(|| {
        Finding::about(&RULE, Severity::Warning, []).saying(format_args!(
            "{} are under {}",
            words::count(tiny, "file"),
            words::bytes(TINY_BYTES)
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
