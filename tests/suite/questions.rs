//! What the files do not settle loses nothing and is asked. An answer holds for next month's files.

use dryread::Read;
use serde_json::{Value, json};

use crate::support::{Scratch, workbook};

fn encoded(text: &str, encoding: &'static encoding_rs::Encoding) -> Vec<u8> {
    encoding.encode(text).0.into()
}

fn questions(scratch: &Scratch, more: &[&str]) -> Vec<Value> {
    scratch.json(&[&["check", "data"], more].concat())["questions"].as_array().unwrap().clone()
}

/// The flags for one answer to the only question.
fn flags_for(scratch: &Scratch, label: &str) -> Vec<String> {
    let [question] = &questions(scratch, &[])[..] else { panic!("{:?}", questions(scratch, &[])) };
    let answer = question["answers"].as_array().unwrap().iter().find(|answer| answer["label"] == label).expect(label);
    answer["overrides"]
        .as_array()
        .unwrap()
        .iter()
        .map(|rule| format!("--override={}", rule.as_str().unwrap()))
        .collect()
}

fn csv_under(scratch: &Scratch, flags: &[String]) -> String {
    let flags: Vec<&str> = flags.iter().map(String::as_str).collect();
    assert_eq!(questions(scratch, &flags), [] as [Value; 0]);
    scratch.csv(&flags)
}

#[test]
fn a_first_line_like_the_rows_stays_one_until_the_user_says() {
    for rows in ["Ann,Berlin,red\nBo,Oslo,green\nCy,Rome,blue\n", "Ann,2019,2020\nBo,3100,4200\nCy,5100,1200\n"] {
        let scratch = Scratch::with(&[("staff_01.csv", rows.as_bytes())]);
        assert_eq!(scratch.alarms(&[]), ["open-question"]);
        assert_eq!(scratch.csv(&[]), format!("column_1,column_2,column_3\n{rows}"));
        assert_eq!(csv_under(&scratch, &flags_for(&scratch, "It is the header")), rows);
        let as_row = flags_for(&scratch, "It is a row");
        scratch.write("staff_02.csv", rows.replace("Ann", "Di"));
        assert_eq!(csv_under(&scratch, &as_row).lines().count(), 7);
    }
}

#[test]
fn usual_names_and_equal_first_lines_raise_no_question() {
    for text in
        ["Name,City\nAnn,Oslo\nBo,Rome\n", "vessel,berth\nAnn,Oslo\nBo,Rome\n", "姓名,城市\n张三,北京\n李四,上海\n"]
    {
        assert_eq!(Scratch::with(&[("a.csv", text.as_bytes())]).csv(&[]), text);
    }
    let scratch =
        Scratch::with(&[("a.csv", b"Genus,Kin\nCanis,Dog\nLynx,Cat\n"), ("b.csv", b"Genus,Kin\nMus,Rat\nBos,Ox\n")]);
    assert!(scratch.alarms(&[]).is_empty());
}

#[test]
fn a_line_of_words_below_a_gap_stays_a_row_until_the_user_says() {
    let scratch = Scratch::with(&[("a.csv", b"pupil,mark\nAnn,1\n\nDi,absent\nEd,4\nFay,5\n")]);
    let answers = &questions(&scratch, &[])[0]["answers"];
    assert_eq!(answers[0]["outcome"], "4 rows, and “Di, absent” is one of them");
    assert_eq!(answers[1]["outcome"], "2 rows, and the 2 lines above it are a title");
    assert_eq!(csv_under(&scratch, &flags_for(&scratch, "The table starts there")), "Di,absent\nEd,4\nFay,5\n");
    assert_eq!(csv_under(&scratch, &flags_for(&scratch, "It is a row")), scratch.csv(&[]));
}

#[test]
fn two_encodings_stop_the_fixes_and_the_answer_spares_a_later_file_in_utf8() {
    let scratch = Scratch::with(&[("jan.csv", &encoded("id,city\n1,Győr\n", encoding_rs::WINDOWS_1250))]);
    for command in
        [["fix", "data", "--copy=clean"], ["fix", "data", "--script=read.py"], ["table", "data", "--format=csv"]]
    {
        let refusal = scratch.refusal(1, &command);
        assert!(refusal.contains("Győr") && refusal.contains("header(id,city):encoding=windows-1250"), "{refusal}");
    }
    let flags = flags_for(&scratch, "windows-1250");
    assert!(scratch.run(&["init", "data", &flags[0]]).status.success());
    scratch.write("mar.csv", encoded("id,city\n3,Gödöllő\n", encoding_rs::WINDOWS_1250));
    scratch.write("may.csv", "id,city\n5,Kőszeg\n");
    assert_eq!(scratch.csv(&["--recipe=dryread.toml"]), "id,city\n1,Győr\n3,Gödöllő\n5,Kőszeg\n");
}

#[test]
fn a_few_bytes_are_read_right_or_asked_about() {
    use encoding_rs::{BIG5, EUC_KR, GBK, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252, WINDOWS_1254};
    let words = [
        (SHIFT_JIS, "東京 大阪 山田 ラーメン 名古屋"),
        (GBK, "北京 上海 张三 退货"),
        (BIG5, "台北 高雄"),
        (EUC_KR, "서울 부산"),
        (WINDOWS_1251, "Москва Иванов"),
        (WINDOWS_1252, "Köln José São £12.50 Añejo"),
        (WINDOWS_1250, "Łódź Győr"),
        (WINDOWS_1254, "İstanbul Eskişehir"),
    ];
    let mut asked = 0;
    for (encoding, word) in
        words.iter().flat_map(|(encoding, words)| words.split(' ').map(move |word| (encoding, word)))
    {
        let text = format!("id,name\n1,{word}\n");
        let scratch = Scratch::with(&[("a.csv", &encoded(&text, encoding))]);
        let output = scratch.run(&["table", "data", "--format=csv"]);
        let is_asked = output.status.code() == Some(1);
        asked += usize::from(is_asked);
        assert!(is_asked || output.stdout == text.as_bytes(), "{word}: {}", String::from_utf8_lossy(&output.stdout));
    }
    assert!(asked <= 10, "{asked}");
}

#[test]
fn the_order_of_a_date_is_a_question_and_the_library_has_it() {
    let scratch = Scratch::with(&[("a.csv", b"id,day\n1,01/02/2024\n")]);
    let read = Read::new([scratch.data("").to_str().unwrap()]);
    let [question] = &read.check().questions()[..] else { panic!() };
    assert_eq!(
        (question.kind, &question.answers[0].overrides[..]),
        ("dates", &["header(id,day):dates=dmy".to_owned()][..])
    );
    assert_eq!(read.overrule(&question.answers[0].overrides[0]).unwrap().check().questions(), []);
    assert_eq!(csv_under(&scratch, &flags_for(&scratch, "The month comes first")), "id,day\n1,2024-01-02\n");
}

#[test]
fn a_rule_by_header_leaves_out_next_months_sheet_too() {
    let month = |qty| workbook(&[("Sales", &[&["id", "qty"], &["1", qty]]), ("Plan", &[&["id", "goal"], &["1", "9"]])]);
    let scratch = Scratch::with(&[("jan.xlsx", &month("4")), ("mar.xlsx", &month("5"))]);
    assert_eq!(scratch.csv(&["--override=header(id,goal):include=false"]), "id,qty\n1,4\n1,5\n");
}

#[test]
fn take_takes_one_kind_of_suggestion() {
    let scratch = Scratch::with(&[("a.csv", b"city,amount\nRoma,$120.5\nLima,$230.25\nOslo,$17\nTotal,$367.75\n")]);
    assert_eq!(scratch.csv(&["--take=totals"]), "city,amount\nRoma,$120.5\nLima,$230.25\nOslo,$17\n");
    assert_eq!(scratch.csv(&["--take=totals", "--take=currency"]), scratch.csv(&["--suggested"]));
    let suggestions = &scratch.json(&["check", "data", "--take=currency"])["suggestions"];
    assert_eq!([&suggestions[0]["taken"], &suggestions[1]["taken"]], [&json!(false), &json!(true)]);
    assert!(scratch.refusal(2, &["table", "data", "--take=total"]).contains("totals"));
}

#[test]
fn a_first_row_with_a_missing_value_stays_a_row() {
    let people = "Bob,Rome,12\nCy,Oslo,15\nDi,Bern,17\n";
    let invoices = "INV-2,Bo,14\nINV-3,Cy,21\nINV-4,Di,28\n";
    for (first, rest) in [("Ann,Berlin,NA", people), ("Ann,Berlin,", people), ("INV-1,Ann,pending", invoices)] {
        let scratch = Scratch::with(&[("a.csv", format!("{first}\n{rest}").as_bytes())]);
        assert_eq!(scratch.csv(&[]).lines().count(), 5, "{first}");
        assert_eq!(questions(&scratch, &[])[0]["kind"], "header");
    }
}

#[test]
fn a_short_file_beside_one_of_rows_alone_keeps_its_first_line() {
    let scratch = Scratch::with(&[
        ("staff_jan.csv", b"Ann,Berlin,red\nBob,Rome,blue\nCy,Oslo,green\n"),
        ("staff_feb.csv", b"Di,Ulm,red\nEd,Hof,pink\n"),
    ]);
    assert_eq!(scratch.csv(&[]).lines().count(), 6);
    assert_eq!(csv_under(&scratch, &flags_for(&scratch, "It is a row")), scratch.csv(&[]));
}

#[test]
fn a_table_above_another_is_no_title() {
    let orders = "order,day,qty\n1,2024-01-01,5\n2,2024-01-02,6\n\n";
    let below = "order,day,qty,note\n3,2024-01-03,7,x\n4,2024-01-04,8,y\n";
    let scratch = Scratch::with(&[("a.csv", format!("{orders}{below}").as_bytes())]);
    assert!(scratch.csv(&[]).contains("1,2024-01-01,5"));
    assert_eq!(csv_under(&scratch, &flags_for(&scratch, "The table starts there")), below);
}

#[test]
fn a_stored_skip_takes_no_rows_from_a_file_with_no_title() {
    let scratch = Scratch::with(&[("jan.csv", b"sku,qty\nA,5\nB,6\n\nC,pending\nD,8\nE,9\n")]);
    let flags = flags_for(&scratch, "The table starts there");
    scratch.write("feb.csv", "sku,qty\nF,1\nG,2\nH,3\nI,4\nJ,5\nK,6\n");
    assert_eq!(scratch.csv(&[&flags[0], "--table=feb"]).lines().count(), 7);
}

#[test]
fn brackets_mean_minus_only_among_amounts() {
    let scratch = Scratch::with(&[("a.csv", b"area,balance,net\n(212),(212),(212)\n415,415,4.5\n")]);
    assert_eq!(scratch.csv(&[]), "area,balance,net\n(212),-212,-212\n415,415,4.5\n");
}

#[test]
fn the_total_of_a_single_row_is_suggested() {
    let scratch = Scratch::with(&[("a.csv", b"item,qty,amount\nA,1,10.00\nTotal,1,10.00\n")]);
    assert_eq!(scratch.csv(&["--take=totals"]), "item,qty,amount\nA,1,10.00\n");
}

#[test]
fn a_header_that_another_file_has_in_unicode_settles_an_encoding() {
    let legacy = encoding_rs::EUC_KR.encode("보증금,월세\n5000,500\n").0;
    let scratch = Scratch::with(&[("a.csv", &legacy), ("b.csv", "보증금,월세\n2500,250\n".as_bytes())]);
    assert_eq!(scratch.csv(&[]), "보증금,월세\n5000,500\n2500,250\n");
}
