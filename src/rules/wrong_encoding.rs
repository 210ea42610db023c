use super::queries::{cases_where, error_where, is_read, sole};
use super::{Finding, Rule, Severity, Way};
use crate::compare::{Cause, Differences};
use crate::dataset::Dataset;
use crate::meant::encoding::Basis;
use crate::model::{Api, Encoding, Problem, words};

pub static RULE: Rule = Rule {
    name: "wrong-encoding",
    title: "Text is read in the wrong encoding",
    marker: "encoding",
    cause: Some(Cause::Encoding),
    explanation: "Spark decodes all files with one charset, UTF-8 unless it is told another, and replaces what it \
        cannot decode with no error. Spark 4 takes other charsets only with spark.sql.legacy.javaCharsets, \
        and UTF-16 needs multiLine.",
    remedy: "Save the files as UTF-8.",
    ways: &[Way::Script, Way::Copy, Way::Guess],
    check,
};

const XML_EXPLANATION: &str = "Spark 4.0 decodes XML as the option encoding says. Later versions go by the file's own \
    declaration, and take UTF-8 where it names none.";

fn check(data: &Dataset, differences: &Differences) -> Option<Finding> {
    let read = || {
        data.encodings
            .files
            .iter()
            .filter(|file| is_read(data, &data.items[file.item]) && data.items[file.item].input.member.is_none())
    };
    let garbled: Vec<_> = read().filter(|file| file.garbled > Some(0)).collect();
    let refusal = error_where(data, |cause| matches!(cause, Problem::Call(problem) if problem.is_about_charset()));
    let finding =
        Finding::of_harm_or(&RULE, differences, Severity::Error, garbled.iter().map(|file| data.items[file.item].node));
    let finding =
        finding.or_else(|| refusal.map(|error| Finding::about(&RULE, Severity::Error, []).saying(&error.problem)));
    let disputed = cases_where(data, |file| match data.items[file.item].text()?.guess.basis {
        Basis::Disputed(other) => Some(format!("is read as the call says, but makes better sense as {}", other.name())),
        _ => None,
    });
    let marked = cases_where(data, |file| {
        Some(format!(
            "has a byte order mark at line {}, which stays in its cell",
            words::number(file.facts.as_ref()?.seen.late_mark?)
        ))
    });
    let finding = Finding::warn(finding, &RULE, "The text may have another encoding", disputed);
    let mut finding = Finding::warn(finding, &RULE, "A byte order mark stands inside a file", marked)?;
    if data.call.api == Api::Xml {
        return Some(in_xml(data, finding));
    }
    if garbled.is_empty() && finding.rows > 0 {
        finding = finding
            .titled("A control character is read as data".into())
            .saying("Old programs end a file with Ctrl-Z, which Spark keeps");
    }
    if let Some(first) = garbled.first() {
        let own = first.guess().encoding.name();
        let spark = first.decodings().spark.name();
        let encodings: std::collections::BTreeSet<&str> =
            garbled.iter().map(|file| file.guess().encoding.name()).collect();
        let title = if encodings.len() > 1 {
            format!("Text is in {} other encodings, read as {spark}", encodings.len())
        } else if matches!(first.guess().basis, Basis::MostlyValid(_)) {
            "Some bytes are not UTF-8".into()
        } else if matches!(first.guess().encoding, Encoding::Mixed(_)) {
            format!("Some lines are {own}, the others UTF-8")
        } else {
            format!("Text is {own}, read as {spark}")
        };
        finding = finding.titled(title).saying(format_args!(
            "{} {} {own} ({})",
            data.name_of(first.item),
            if matches!(first.guess().encoding, Encoding::Mixed(_)) { "has lines in" } else { "is" },
            first.guess().known_from()
        ));
    }
    let is_wide = read().any(|file| file.guess().encoding.is_wide());
    let name = sole(read().filter(|file| is_wide || file.guess().basis != Basis::Ascii).map(|file| file.java_name()));
    let has_bad_bytes = garbled.iter().any(|file| matches!(file.guess().basis, Basis::MostlyValid(_)));
    let Some(name) = name.filter(|_| data.call.api == Api::Csv && !has_bad_bytes) else { return Some(finding) };
    let needs_setting = !data.call.version.behaviours().takes_all_charsets && !name.starts_with("UTF");
    Some(
        finding
            .mended_by(data.option("encoding") != Some(name), "encoding", name)
            .mended_by(is_wide, "multiLine", "true")
            .mended_by(needs_setting, "spark.sql.legacy.javaCharsets", "true"),
    )
}

fn in_xml(data: &Dataset, finding: Finding) -> Finding {
    let finding = Finding { general: XML_EXPLANATION, ..finding };
    let encoding = sole(super::queries::read_files(data).map(|file| file.layout.encoding.name()));
    let takes_option = encoding.is_some() && crate::spark::options::cuts_xml_rows(&data.call);
    finding.mended_by(takes_option, "encoding", encoding.unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::{WITH_HEADER, check};

    #[test]
    fn western_text_read_as_utf8() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"id,city\n1,K\xf6ln\n2,Z\xfcrich\n")],
            &expect![[r#"
            error wrong-encoding: Text is windows-1252, read as UTF-8; a.csv; 2 rows damaged
        "#]],
        );
    }

    #[test]
    fn a_byte_order_mark_is_harmless() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"\xef\xbb\xbfid,city\n1,K\xc3\xb6ln\n")],
            &expect![[r#"
            no findings
        "#]],
        );
    }
}
