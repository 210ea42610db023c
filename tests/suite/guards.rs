//! Nothing is lost in silence: what is unread, damaged or changed meanwhile is never clean, and stops the fixes.

use std::fs;
use std::io::Write;
use std::sync::Arc;

use arrow::array::{ArrayRef, DurationMillisecondArray, DurationSecondArray, StructArray, TimestampNanosecondArray};
use dryread::{Read, Reading};
use parquet::data_type::{Int96, Int96Type};

use crate::support::{Scratch, gzip, parquet, zip};

const JANUARY: (&str, &[u8]) = ("jan.csv", b"id,qty\n1,4\n2,5\n");
const FILTER: [&str; 2] = ["-oheader=true", "-opathGlobFilter=*.csv"];

/// What the copy is refused with. The script and the stream must be refused too.
fn refusal(scratch: &Scratch) -> String {
    scratch.refusal(1, &["fix", "data", "--script", "read.py"]);
    scratch.refusal(1, &["table", "data", "--format", "csv"]);
    scratch.refusal(1, &["fix", "data", "--copy", "clean"])
}

#[test]
fn only_its_name_leaves_out_what_may_hold_rows() {
    let scratch = Scratch::with(&[JANUARY, ("feb.rar", b"Rar!\x1a\x07\0")]);
    assert!(!scratch.text(&["check", "data"]).contains("Move it out"));
    assert_eq!(scratch.alarms(&FILTER), ["unread-file"]);
    assert!(refusal(&scratch).contains("./data/feb.rar:include=false"));

    scratch.run(&[&["init", "data", "--accept"], &FILTER[..]].concat());
    let recipe = scratch.base().join("dryread.toml");
    fs::write(&recipe, fs::read_to_string(&recipe).unwrap() + "[rules]\nunread-file = 'off'\n").unwrap();
    assert_eq!(scratch.alarms(&["--recipe", "dryread.toml"]), ["unread-file"]);

    let by_name = ["--override", "feb.rar:include=false"];
    assert!(scratch.alarms(&[FILTER, by_name].concat()).is_empty());
    assert_eq!(scratch.csv(&by_name), "id,qty\n1,4\n2,5\n");
}

#[test]
fn the_ending_in_a_path_hides_nothing_that_may_hold_rows() {
    let shops = ("shops.txt", &b"shop,city,staff\nA,Oslo,4\n"[..]);
    let scratch = Scratch::with(&[JANUARY, ("feb.tsv", b"id\tqty\n3\t6\n"), ("mar.pdf", b"%PDF-1.4"), shops]);
    let report = scratch.json(&["check", "data/*.csv"]);
    assert_eq!(report["findings"][0]["files"], serde_json::json!(["data/feb.tsv", "data/mar.pdf"]));
    assert!(scratch.refusal(1, &["fix", "data/*.csv", "--copy=clean"]).contains("feb.tsv looks like a part"));
    let output = scratch.run(&["check", "data/*.csv", "--override={feb,mar}.*:include=false"]);
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn a_damaged_log_of_commits_stops_the_fixes() {
    let scratch = Scratch::with(&[
        ("part-0-tid-1-a.csv", JANUARY.1),
        ("part-0-tid-2-a.csv", b"id,qty\n3,6\n"),
        ("_committed_1", br#"{"added":["part-0-tid-1-a.csv"],"removed":[]}"#),
        ("_committed_2", br#"{"added":["part-0-tid-2-a.csv"],"remo"#),
    ]);
    assert!(refusal(&scratch).contains("it is a damaged log"));
}

#[test]
fn rounded_ids_do_not_become_numbers_that_look_exact() {
    let text = "ean,qty\n4.00638E+12,4\n4006381333931,5\n";
    assert_eq!(Scratch::with(&[("a.csv", text.as_bytes())]).csv(&[]), text);
}

#[test]
fn five_seconds_are_no_copy_of_five_milliseconds() {
    let seconds = parquet(vec![("took", Arc::new(DurationSecondArray::from(vec![5])))]);
    let milliseconds = parquet(vec![("took", Arc::new(DurationMillisecondArray::from(vec![5])))]);
    let scratch = Scratch::with(&[("a.parquet", &seconds), ("b.parquet", &milliseconds)]);
    assert_eq!(scratch.csv(&["--suggested"]), "took\n5000\n5\n");
}

#[test]
fn a_zip_inside_a_zip_stops_the_fixes() {
    let scratch = Scratch::with(&[JANUARY, ("more.zip", &zip(&[("feb.zip", "PK")]))]);
    assert!(refusal(&scratch).contains("more.zip/feb.zip is an archive inside an archive"));
}

#[test]
fn a_checksum_at_the_very_end_of_a_packed_file_is_verified() {
    let mut encoder = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    encoder.write_all(JANUARY.1).unwrap();
    let mut archive = tar::Builder::new(Vec::new());
    let mut header = tar::Header::new_gnu();
    header.set_size(JANUARY.1.len() as u64);
    archive.append_data(&mut header, JANUARY.0, JANUARY.1).unwrap();
    let files = [("a.csv.bz2", encoder.finish().unwrap(), 2), ("a.tar.gz", gzip(&archive.into_inner().unwrap()), 6)];
    for (name, mut bytes, from_end) in files {
        let scratch = Scratch::with(&[(name, &bytes)]);
        assert_eq!(scratch.csv(&[]), "id,qty\n1,4\n2,5\n");
        let at = bytes.len() - from_end;
        bytes[at] ^= 1;
        scratch.write(name, bytes);
        assert!(scratch.alarms(&[]).contains(&"unreadable-file".into()), "{name}");
        assert!(refusal(&scratch).contains("checksum"), "{name}");
    }
}

#[test]
fn snappy_that_is_cut_short_is_not_clean_although_hadoop_reads_it() {
    let block = |text: &[u8]| {
        let packed = snap::raw::Encoder::new().compress_vec(text).unwrap();
        [&(text.len() as u32).to_be_bytes()[..], &(packed.len() as u32).to_be_bytes(), &packed].concat()
    };
    let whole = [block(JANUARY.1), block(b"3,6\n")].concat();
    assert!(Scratch::with(&[("a.csv.snappy", &whole)]).alarms(&[]).is_empty());
    let scratch = Scratch::with(&[("a.csv.snappy", &whole[..whole.len() - 2])]);
    assert_eq!(scratch.alarms(&[]), ["unreadable-file"]);
    assert!(refusal(&scratch).contains("cut short"));
}

#[test]
fn rows_of_a_file_that_was_rewritten_with_its_size_and_time_end_with_an_error() {
    let scratch = Scratch::with(&[JANUARY]);
    let report = Read::new([scratch.data("").to_str().unwrap()]).check();
    let time = fs::metadata(scratch.data("jan.csv")).unwrap().modified().unwrap();
    scratch.write("jan.csv", b"id,qty\n1,9\n2,9\n");
    fs::File::open(scratch.data("jan.csv")).unwrap().set_modified(time).unwrap();
    let last = report.batches(Reading::Meant).unwrap().last().unwrap();
    assert!(last.unwrap_err().to_string().contains("jan.csv changed while it was read"));
}

#[test]
fn a_stream_fails_if_its_file_is_replaced_meanwhile() {
    let rows = |qty: u8| format!("id,qty\n{}", format!("1234567,{qty}\n").repeat(100_000));
    let scratch = Scratch::with(&[("a.csv", rows(1).as_bytes()), ("b.csv", rows(2).as_bytes())]);
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_dryread"));
    command.args(["table", "data", "--format", "csv"]).current_dir(scratch.base());
    let mut running =
        command.stdout(std::process::Stdio::piped()).stderr(std::process::Stdio::piped()).spawn().unwrap();
    // The pipe is full long before the first file ends, so the program waits here.
    std::io::Read::read_exact(running.stdout.as_mut().unwrap(), &mut [0]).unwrap();
    scratch.write("b.csv", rows(3));
    let output = running.wait_with_output().unwrap();
    assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains("b.csv changed"));
}

fn int96(nanoseconds: u32) -> Vec<u8> {
    let schema = parquet::schema::parser::parse_message_type("message m { required int96 at; }").unwrap();
    let mut writer =
        parquet::file::writer::SerializedFileWriter::new(Vec::new(), schema.into(), Arc::default()).unwrap();
    let mut group = writer.next_row_group().unwrap();
    let mut column = group.next_column().unwrap().unwrap();
    column.typed::<Int96Type>().write_batch(&[Int96::from(vec![nanoseconds, 0, 2_460_000])], None, None).unwrap();
    column.close().unwrap();
    group.close().unwrap();
    writer.into_inner().unwrap()
}

#[test]
fn a_time_finer_than_a_microsecond_is_never_cut() {
    assert_eq!(Scratch::with(&[("a.parquet", &int96(7_000))]).csv(&[]), "at\n2023-02-24 00:00:00.000007\n");
    assert!(refusal(&Scratch::with(&[("a.parquet", &int96(7_001))])).contains("finer than a microsecond"));

    let scratch =
        Scratch::with(&[("a.parquet", &parquet(vec![("at", Arc::new(TimestampNanosecondArray::from(vec![7_001])))]))]);
    assert_eq!(scratch.csv(&[]), "at\n1970-01-01 00:00:00.000007001\n");
    assert!(scratch.refusal(1, &["fix", "data", "--copy", "clean"]).contains("would alter"));
    assert!(!scratch.run(&["table", "data", "--format", "arrow"]).status.success());
}

#[test]
fn durations_in_two_units_are_brought_to_one_or_refused() {
    let seconds: ArrayRef = Arc::new(DurationSecondArray::from(vec![Some(90), Some(0), None]));
    let thousandths: ArrayRef = Arc::new(DurationMillisecondArray::from(vec![90]));
    let folder = |wrap: fn(ArrayRef) -> ArrayRef| {
        let file = |took: &ArrayRef| parquet(vec![("took", wrap(took.clone()))]);
        Scratch::with(&[("a.parquet", &file(&seconds)), ("b.parquet", &file(&thousandths))])
    };
    let flat = folder(|took| took);
    assert_eq!(flat.csv(&[]), "took\n90000\n0\n\"\"\n90\n");
    assert!(flat.refusal(1, &["fix", "data", "--script", "read.py"]).contains("unit"));
    let nested = folder(|took| Arc::new(StructArray::try_from(vec![("all", took)]).unwrap()));
    assert_eq!(nested.alarms(&[]), ["schema-drift"]);
    assert!(refusal(&nested).contains("took.all in another unit"));
}

fn type_of_last(scratch: &Scratch, more: &[&str]) -> String {
    let table = scratch.json(&[&["table", "data"], more].concat());
    table["columns"].as_array().unwrap().last().unwrap()["type"].as_str().unwrap().into()
}

#[test]
fn a_last_zero_matters_only_beside_its_twin_in_one_file() {
    const INFERS: [&str; 2] = ["-oheader=true", "-oinferSchema=true"];
    for rows_between in [1, 200_000] {
        let text = format!("app,version\nA,1.1\n{}C,1.10\nD,1.10\nE,1.11\n", "B,1.12\n".repeat(rows_between));
        let scratch = Scratch::with(&[("a.csv", text.as_bytes())]);
        assert_eq!(type_of_last(&scratch, &[]), "string");
        assert_eq!(scratch.json(&[&["check", "data"], &INFERS[..]].concat())["rows"]["damaged"], 2);
        assert_eq!(type_of_last(&scratch, &["--override", "*:decimal=point"]), "decimal(3,2)");
    }
    let prices = Scratch::with(&[
        ("a.csv", b"id,price\n1,2.50\n2,3.75\n"),
        ("b.csv", b"id,price\n3,2.5\n4,3.10\n5,4.0\n6,4.00\n"),
    ]);
    assert_eq!(type_of_last(&prices, &[]), "decimal(3,2)");
    assert!(prices.alarms(&INFERS).is_empty());
}

#[test]
fn nan_is_the_word_for_null_only_where_its_column_has_no_other() {
    let csv = |text: &str| Scratch::with(&[("a.csv", text.as_bytes())]).csv(&[]);
    assert_eq!(csv("id,v\n1,1.5\n2,NaN\n"), "id,v\n1,1.5\n2,\n");
    assert_eq!(csv("id,v\n1,1.5\n2,NaN\n3,\n4,NULL\n"), "id,v\n1,1.5\n2,NaN\n3,\n4,\n");
}

#[test]
fn rounded_ids_are_a_finding_and_large_measures_are_not() {
    let alarms = |text: &str| Scratch::with(&[("a.csv", text.as_bytes())]).alarms(&["-oheader=true", "-osep=;"]);
    let late = format!("name;card\n{}Bo;4.51237E+15\n", "Ann;12345678901\n".repeat(100_000));
    for text in [&late, "name;card\nAnn;4,51237E+15\nBo;4,51238E+15\n"] {
        assert_eq!(alarms(text), ["lossy-type"]);
    }
    assert!(alarms("name;mass\nAnn;4.51237E+15\nBo;1.5E+03\n").is_empty());
}

#[test]
fn a_key_with_two_values_stops_the_fixes() {
    assert_eq!(Scratch::with(&[("a.json", b"{\"id\":1,\"id\":1}\n")]).csv(&[]), "id\n1\n");
    assert!(refusal(&Scratch::with(&[("a.json", b"{\"id\":1}\n{\"id\":2,\"id\":3}\n")])).contains("line 2"));
}

#[test]
fn a_copy_as_csv_says_that_a_spreadsheet_would_run_a_cell() {
    let scratch = Scratch::with(&[("a.csv", b"id,note\n-1,=1+1\n2,fine\n")]);
    let said = scratch.text(&["fix", "data", "--copy", "clean", "--format", "csv"]);
    assert!(said.contains("note has text that starts like a formula") && said.contains("xlsx"), "{said}");
    assert!(fs::read_to_string(scratch.base().join("clean/part-00000.csv")).unwrap().contains("-1,=1+1"));
}

#[test]
fn a_contract_of_version_3_0_takes_a_timestamp_for_a_date() {
    let scratch = Scratch::with(&[("a.csv", b"id,at\n1,2024-01-31 10:20:30\n")]);
    for (version, alarms) in [("v3.0.2", vec![]), ("v3.1.0", vec!["contract-columns"])] {
        let properties = "[{name: id}, {name: at, logicalType: date}]";
        let contract =
            format!("apiVersion: {version}\nkind: DataContract\nschema: [{{name: t, properties: {properties}}}]\n");
        fs::write(scratch.base().join("t.yaml"), contract).unwrap();
        assert_eq!(scratch.alarms(&["--recipe", "t.yaml"]), alarms);
    }
}
