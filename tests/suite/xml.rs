//! XML from end to end: the row tag as assumed and as advised, and both fixes.

use crate::support::Scratch;

const ORDERS: &[u8] = b"<all>\n<order id='1'><firm>Ash</firm></order>\n<order id='2'><firm>Elm</firm></order>\n</all>";

#[test]
fn a_folder_of_xml_needs_no_call() {
    let scratch = Scratch::with(&[("a.xml", ORDERS), ("README.txt", b"Orders\n")]);
    assert_eq!(scratch.csv(&[]), "_id,firm\n1,Ash\n2,Elm\n");
    assert_eq!(scratch.alarms(&["-o", "rowTag=order", "-o", "pathGlobFilter=*.xml"]), [""; 0]);
}

#[test]
fn a_wrong_or_missing_tag_gets_the_right_one_as_advice() {
    let scratch = Scratch::with(&[("a.xml", ORDERS)]);
    for options in [&[][..], &["-o", "rowTag=Order"], &["-o", "rowTag=all"], &["-o", "rowTag=firm"]] {
        let text = scratch.text(&[&["check", "data", "--api=xml"], options].concat());
        assert!(text.contains("Read with rowTag=\"order\""), "{text}");
    }
}

#[test]
fn values_outside_a_guessed_tag_are_not_clean() {
    let scratch = Scratch::with(&[("a.xml", b"<all><shop>7</shop><r><id>1</id></r><r><id>2</id></r></all>")]);
    assert_eq!(scratch.alarms(&[]), ["xml-shape"]);
    assert_eq!(scratch.alarms(&["--api=xml", "-o", "rowTag=r"]), [""; 0]);
}

#[test]
fn no_fix_leaves_out_elements_in_silence() {
    let scratch =
        Scratch::with(&[("a.xml", b"<all><r><id>1</id></r><r><id>2</id></r><credit><id>3</id></credit></all>")]);
    assert!(scratch.refusal(1, &["fix", "data", "--copy=copy"]).contains("rows in <r> and in <credit>"));
    assert!(scratch.text(&["fix", "data", "--copy=copy", "-o", "rowTag=r"]).contains("<credit>"));
    assert!(scratch.text(&["table", "data"]).contains("<credit>"));
    scratch.write("a.xml", "<all><shop>7</shop><r><id>1</id></r><r><id>2</id></r></all>");
    assert!(scratch.text(&["fix", "data", "--copy=second"]).contains("<shop>"));
}

#[test]
fn only_the_copy_mends_broken_markup() {
    let scratch = Scratch::with(&[("a.xml", b"<all><r><t>A & B</t></r><r><t>caf&eacute;</t></r></all>")]);
    assert!(scratch.refusal(1, &["fix", "data", "--script=read.py"]).contains("it is not well-formed"));
    assert!(scratch.run(&["fix", "data", "--copy=copy"]).status.success());
    assert_eq!(scratch.json(&["predict", "copy", "--api=parquet"])["rows"], serde_json::json!([["A & B"], ["café"]]));
}

#[test]
fn an_entity_of_the_dtd_stays_as_written() {
    let text = b"<!DOCTYPE all [<!ENTITY e SYSTEM 'README.txt'>]><all><r><t>a &e;</t></r><r><t>b</t></r></all>";
    let scratch = Scratch::with(&[("a.xml", text), ("README.txt", b"secret\n")]);
    assert_eq!(scratch.csv(&[]), "t\na &e;\nb\n");
}

#[test]
fn a_long_file_gives_all_its_rows() {
    let rows: String = (0..12_000).map(|id| format!("<r><id>{id}</id><t>Köln &amp; 北京</t></r>\r\n")).collect();
    let scratch = Scratch::with(&[("a.xml", format!("<all>{rows}</all>").as_bytes())]);
    let wanted: String = (0..12_000).map(|id| format!("{id},Köln & 北京\n")).collect();
    assert_eq!(scratch.csv(&[]), format!("id,t\n{wanted}"));
    assert_eq!(scratch.alarms(&[]), [""; 0]);
}
