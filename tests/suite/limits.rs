//! Each stated limit, and entries that no reader should open, under a cap on memory and processor time.

use std::fs::{self, File};
use std::io::Write;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;
use std::process::{Command, Stdio};

use dryread::internal::Reading;
use serde_json::Value;

use crate::support::{Scratch, request, rows};

const GOOD: (&str, &[u8]) = ("good.csv", b"n,m\n1,2\n3,4\n");

/// What `check` says, as JSON. Each thread's stack counts against the cap, whether it is used or not.
pub fn check(scratch: &Scratch, more: &[&str]) -> Value {
    let threads = 2 * std::thread::available_parallelism().unwrap().get() + 2;
    let limits = format!("ulimit -d {}; ulimit -t 240", (500 + 32 * threads) << 10);
    let output = scratch.run_limited(&limits, &[&["check", "data", "--json"], more].concat());
    assert!(matches!(output.status.code(), Some(0 | 1)), "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

#[track_caller]
pub fn assert_says(report: &Value, words: &str) {
    assert_ne!(report["verdict"], "clean");
    assert!(report["findings"].to_string().contains(words), "{}", report["findings"]);
}

#[test]
fn a_decompression_bomb_is_stopped() {
    let frame = zstd::encode_all(&vec![b'a'; 16 << 20][..], 1).unwrap();
    let bomb = [zstd::encode_all(&b"n,m\n1,"[..], 1).unwrap(), frame.repeat(4_000)].concat();
    let scratch = Scratch::with(&[GOOD, ("bomb.csv.zst", &bomb)]);
    let report = check(&scratch, &["--upload-to=hdfs:///data"]);
    assert_says(&report, "not-checked");
    assert_says(&report, "bomb.csv.zst");
    assert_eq!(report["rows"]["inFiles"], 2);
}

#[test]
fn deep_json_is_refused() {
    let deep = format!("{{\"a\":{}1{}}}\n", "[".repeat(200_000), "]".repeat(200_000));
    let scratch = Scratch::with(&[("deep.json", deep.as_bytes()), ("good.json", b"{\"a\":1}\n")]);
    assert_says(&check(&scratch, &[]), "1,000");
}

#[test]
fn a_million_columns_are_refused() {
    let line: String = (0..1_000_000).map(|column| format!("c{column},")).collect();
    let scratch = Scratch::with(&[GOOD, ("wide.csv", format!("{line}\n{line}\n").as_bytes())]);
    let report = check(&scratch, &[]);
    assert_says(&report, "20,480");
    assert_eq!(report["rows"]["inFiles"], 2);
}

#[test]
fn columns_of_one_name_are_refused_by_the_million_and_read_below_the_limit() {
    let table = |columns: usize| format!("{}c\n{}1\n", "c,".repeat(columns - 1), "1,".repeat(columns - 1));
    assert_says(&check(&Scratch::with(&[("a.csv", table(1_000_000).as_bytes())]), &[]), "20,480");
    assert_eq!(check(&Scratch::with(&[("a.csv", table(20_000).as_bytes())]), &[])["rows"]["inFiles"], 1);
}

#[test]
fn json_with_a_new_nested_key_in_each_line_ends_at_the_limit() {
    let lines: String = (0..50_000).map(|key| format!("{{\"by_user\":{{\"u{key}\":1}}}}\n")).collect();
    assert_says(&check(&Scratch::with(&[("a.json", lines.as_bytes())]), &[]), "20,480");
}

#[test]
fn an_unclosed_quote_before_a_gigabyte_is_not_held() {
    let start = format!("n,m\n{}5,\"open{}", "1,2\n".repeat(40_000), " and on".repeat(1_000));
    let scratch = Scratch::with(&[GOOD, ("open.csv", start.as_bytes())]);
    File::options().append(true).open(scratch.data("open.csv")).unwrap().set_len(1 << 30).unwrap();
    for multi_line in ["multiLine=false", "multiLine=true"] {
        assert_says(&check(&scratch, &["-o", "header=true", "-o", multi_line]), "64 MiB");
    }
}

#[test]
fn the_rows_below_a_line_that_is_too_long_are_not_called_invented() {
    let text = format!("id,note\n1,a\n2,{}\n3,c\n", "x".repeat(65 << 20));
    assert_eq!(Scratch::with(&[("a.csv", text.as_bytes())]).alarms(&[]), ["oversized-record", "not-checked"]);
}

#[test]
fn link_loops_are_cut_and_deep_folders_end() {
    let scratch =
        Scratch::with(&[GOOD, (&format!("{}deep.csv", "d/".repeat(80)), GOOD.1), ("a/_x", b""), ("b/_x", b"")]);
    for (link, target) in [("a/to_b", "../b"), ("b/to_a", "../a"), ("self", "self")] {
        symlink(target, scratch.data(link)).unwrap();
    }
    let report = check(&scratch, &[]);
    assert_says(&report, "deeper than 64 folders");
    assert_eq!(report["rows"]["inFiles"], 2);
}

#[test]
fn a_footer_or_block_that_claims_a_huge_length_is_not_believed() {
    let huge = [0x7f, 0xff, 0xff, 0xf0];
    let parquet = [&b"PAR1"[..], &[0; 40], &[0xf0, 0xff, 0xff, 0x7f], b"PAR1"].concat();
    assert_says(&check(&Scratch::with(&[("a.parquet", &parquet)]), &[]), "a.parquet");
    let orc = [&b"ORC"[..], &[0; 40], b"\x08\xf0\xff\xff\xff\x7f\x10\x00\x28\x00\x82\xf4\x03\x03ORC\x11"].concat();
    assert_says(&check(&Scratch::with(&[("a.orc", &orc)]), &[]), "a.orc");
    for name in ["a.csv.snappy", "a.csv.lz4"] {
        for block in [[huge, huge, [1; 4]].concat(), [&huge[..], &[0, 0, 0, 6], b"\xf0\xff\xff\xff\x07x"].concat()] {
            assert_says(&check(&Scratch::with(&[GOOD, (name, &block)]), &[]), name);
        }
    }
    let header = [&b"SEQ\x06"[..], &b"\x19org.apache.hadoop.io.Text".repeat(2), &[0; 6], &[7; 16]].concat();
    let scratch = Scratch::with(&[("a.seq", &[&header[..], &huge, &[0, 0, 0, 1, 0]].concat())]);
    assert_says(&check(&scratch, &["--api=sequenceFile"]), "a.seq");
}

#[test]
fn odd_entries_get_a_message_and_are_never_opened() {
    let scratch = Scratch::with(&[GOOD]);
    assert!(Command::new("mkfifo").arg(scratch.data("pipe.csv")).status().unwrap().success());
    let _socket = std::os::unix::net::UnixListener::bind(scratch.data("socket.csv")).unwrap();
    symlink("/dev/zero", scratch.data("device.csv")).unwrap();
    fs::write(scratch.data("").join(std::ffi::OsStr::from_bytes(b"caf\xe9.csv")), GOOD.1).unwrap();
    let report = check(&scratch, &[]);
    assert_says(&report, "not UTF-8");
    assert_eq!(report["rows"]["inSpark"], 2);
    let entries = scratch.text(&["files", "data"]);
    assert_eq!(entries.matches("a pipe, socket or device").count(), 3, "{entries}");
}

#[test]
fn a_file_that_is_cut_or_replaced_by_a_pipe_after_the_listing_gets_a_message() {
    let scratch = Scratch::with(&[GOOD]);
    let report = scratch.report(&request());
    fs::write(scratch.data(GOOD.0), "n,m\n").unwrap();
    assert!(rows(&report, Reading::Spark, 0..2).unwrap_err().contains("shorter"));
    fs::remove_file(scratch.data(GOOD.0)).unwrap();
    assert!(Command::new("mkfifo").arg(scratch.data(GOOD.0)).status().unwrap().success());
    assert!(rows(&report, Reading::Meant, 0..2).unwrap_err().contains(GOOD.0));
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let scratch = Scratch::with(&[GOOD]);
    File::options().append(true).open(scratch.data(GOOD.0)).unwrap().write_all(&b"5,6\n".repeat(50_000)).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_dryread"));
    command.args(["table", "--limit=all"]).arg(scratch.data("")).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}
