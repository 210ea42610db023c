use super::queries::{cases_where, error_where, is_read_as_file, sole};
use super::{Finding, Rule, Severity, Way};
use crate::compare::{Cause, Differences};
use crate::dataset::Dataset;
use crate::meant::encoding::Basis;
use crate::model::{Api, Encoding, Problem};

pub static RULE: Rule = Rule {
    name: "wrong-encoding",
    title: phrase!(wrong_encoding_title),
    marker: phrase!(wrong_encoding_marker),
    cause: Some(Cause::Encoding),
    explanation: phrase!(wrong_encoding_explanation),
    remedy: phrase!(wrong_encoding_remedy),
    ways: &[Way::Script, Way::Copy, Way::Guess],
    check,
};

fn check(data: &Dataset, differences: &Differences) -> Option<Finding> {
    let read = || data.encodings.files.iter().filter(|file| is_read_as_file(data, &data.items[file.item]));
    let garbled: Vec<_> = read().filter(|file| file.garbled > Some(0)).collect();
    let refusal = error_where(data, |cause| matches!(cause, Problem::Call(problem) if problem.is_about_charset()));
    let finding =
        Finding::of_harm_or(&RULE, differences, Severity::Error, garbled.iter().map(|file| data.items[file.item].node));
    let finding = finding.or_else(|| {
        refusal.map(|error| {
            Finding::about(&RULE, Severity::Error, [])
                .titled(say!(wrong_encoding_refused_title).into())
                .saying(&error.problem)
        })
    });
    let disputed = cases_where(data, |name, file| match data.items[file.item].text()?.guess.basis {
        Basis::Disputed(other) => Some(say!(wrong_encoding_disputed, encoding = other.name(), file = name)),
        _ => None,
    });
    let marked = cases_where(data, |name, file| {
        Some(say!(wrong_encoding_late_mark, line = file.facts.as_ref()?.seen.late_mark?, file = name))
    });
    let finding = Finding::warn(finding, &RULE, say!(wrong_encoding_disputed_title), disputed);
    let mut finding = Finding::warn(finding, &RULE, say!(wrong_encoding_late_mark_title), marked)?;
    if data.call.api == Api::Xml {
        return Some(in_xml(data, finding));
    }
    if garbled.is_empty() && finding.rows > 0 {
        finding = finding.titled(say!(wrong_encoding_control_title).into()).saying(say!(wrong_encoding_control));
    }
    if let Some(first) = garbled.first() {
        let own = first.guess().encoding.name();
        let spark = first.decodings().spark.name();
        let encodings: std::collections::BTreeSet<&str> =
            garbled.iter().map(|file| file.guess().encoding.name()).collect();
        let title = if encodings.len() > 1 {
            say!(wrong_encoding_several_title, encodings = encodings.len(), spark)
        } else if matches!(first.guess().basis, Basis::MostlyValid(_)) {
            say!(wrong_encoding_bad_bytes_title).into()
        } else if matches!(first.guess().encoding, Encoding::Mixed(..)) {
            say!(wrong_encoding_mixed_title, own)
        } else {
            say!(wrong_encoding_other_title, own, spark)
        };
        finding = finding.titled(title).saying(say!(
            wrong_encoding_of_file,
            file = data.name_of(first.item),
            encoding = own,
            basis = first.guess().known_from(),
            is_mixed = matches!(first.guess().encoding, Encoding::Mixed(..))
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
    let finding = Finding { general: say!(wrong_encoding_xml_explanation), ..finding };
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
