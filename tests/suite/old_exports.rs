//! HTML tables, workbooks in XML, DBF files and 7z archives, whole and damaged.

use crate::cases;
use crate::support::{Scratch, gbk};

const JANUARY: (&str, &[u8]) = ("01.csv", b"code,qty\nA,4\nB,5\n");

/// With a column of text and one of numbers. A record that starts with `*` is deleted.
fn dbf(code_page: u8, records: &[&[u8]]) -> Vec<u8> {
    let field = |name: &str, kind: u8, length: u8| {
        let mut entry = [0; 32];
        entry[..name.len()].copy_from_slice(name.as_bytes());
        (entry[11], entry[16]) = (kind, length);
        entry
    };
    let mut header = [0; 32];
    header[..5].copy_from_slice(&[3, 125, 1, 31, records.len() as u8]);
    (header[8], header[10], header[29]) = (97, 27, code_page);
    [&header[..], &field("code", b'C', 6), &field("qty", b'N', 20), b"\r", &records.concat(), b"\x1a"].concat()
}

fn record(mark: u8, code: &[u8], qty: &str) -> Vec<u8> {
    [&[mark][..], code, &vec![b' '; 6 - code.len()], format!("{qty:>20}").as_bytes()].concat()
}

#[test]
fn a_dbf_file_keeps_its_digits_and_its_code_page_and_leaves_out_deleted_records() {
    let records =
        [record(b' ', &gbk("上海"), "9007199254740993"), record(b'*', b"gone", "1"), record(b' ', b"007", "")];
    let scratch = Scratch::with(&[("a.dbf", &dbf(0x7A, &records.each_ref().map(Vec::as_slice)))]);
    assert_eq!(scratch.csv(&[]), "code,qty\n上海,9007199254740993\n007,\n");
    assert!(scratch.text(&["fix", "data", "--copy", "clean"]).contains("leaves out 1 deleted record"));
}

#[test]
fn a_page_gives_its_spans_and_entities_in_its_own_charset() {
    let page = "<html><meta charset=gbk><style>td{}</style><table><tr><th>城市<th>店<th>数量\
        <tr><td rowspan=2>上海<td>A &amp; B<td>12<tr><td><b>C</b><td>7</table></html>";
    let scratch = Scratch::with(&[("a.xls", &gbk(page))]);
    assert_eq!(scratch.csv(&["--suggested"]), "城市,店,数量\n上海,A & B,12\n上海,C,7\n");
}

#[test]
fn a_file_that_was_cut_short_stops_the_fixes_and_is_named() {
    let of_case = |case: &str, file: &str| {
        let all = ["steps", "corners"].map(cases::load).concat();
        cases::content(&all.iter().find(|own| own["name"] == case).unwrap()["files"][file])
    };
    let rows = "<tr><td>C</td><td>6</td></tr>".repeat(9);
    let whole = [
        ("02.dbf", dbf(3, &[&record(b' ', b"C", "6")[..]; 9])),
        ("02.xls", format!("<html><table><tr><td>code</td><td>qty</td></tr>{rows}</table></html>").into_bytes()),
        ("02.xls", of_case("xml-2003-named-xls", "data/export.xls")),
        ("02.7z", of_case("archive-7z", "d/a.7z")),
    ];
    for (name, bytes) in whole {
        let scratch = Scratch::with(&[JANUARY, (name, &bytes[..bytes.len() * 4 / 5])]);
        let refusal = scratch.refusal(1, &["fix", "data", "--copy", "clean"]);
        assert!(refusal.contains(name), "{refusal}");
    }
}
