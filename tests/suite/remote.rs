//! What needs no server. `tests/conformance/stores.py` and `store_faults.py` have the rest.

use std::io::ErrorKind;
use std::net::TcpListener;
use std::process::{Command, Output};

use crate::support::Scratch;

const KEYS: [(&str, &str); 2] = [("AWS_ACCESS_KEY_ID", "made-up"), ("AWS_SECRET_ACCESS_KEY", "hunter2")];

/// Runs with a port of our own as the endpoint, for which `PLACE` stands. Nothing may connect to it.
fn run_unheard(words: &[&str], keys: &[(&str, &str)]) -> Output {
    let scratch = Scratch::with(&[("a.csv", b"id,n\n1,2\n")]);
    let port = TcpListener::bind("127.0.0.1:0").unwrap();
    let place = port.local_addr().unwrap().to_string();
    let mut command = Command::new(env!("CARGO_BIN_EXE_dryread"));
    command.args(words.iter().map(|word| word.replace("PLACE", &place))).current_dir(scratch.base());
    command.env_clear().env("HOME", scratch.base()).env("AWS_ENDPOINT_URL", format!("http://{place}"));
    let output = command.envs(keys.iter().copied()).output().unwrap();

    port.set_nonblocking(true).unwrap();
    assert_eq!(port.accept().unwrap_err().kind(), ErrorKind::WouldBlock, "{words:?} connected");
    assert!(!said(&output).contains("hunter2"), "{output:?}");
    output
}

fn said(output: &Output) -> String {
    let text = String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into_owned();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn without_keys_it_refuses_and_says_how_to_get_them() {
    for words in
        [&["check", "s3a://sales/x"][..], &["headers", "s3://sales/x"], &["check", "data", "--against=s3a://sales"]]
    {
        let output = run_unheard(words, &[]);
        assert_eq!(output.status.code(), Some(2));
        assert!(said(&output).contains("aws configure export-credentials"), "{output:?}");
    }
}

#[test]
fn a_login_in_a_path_is_refused_and_not_repeated() {
    for path in ["s3a://KEY:hunter2@sales/x", "s3a://KEY:a/hunter2@sales/x", "hdfs://me:hunter2@PLACE/x"] {
        assert!(said(&run_unheard(&["check", path], &KEYS)).contains("holds a login"));
    }
}

#[test]
fn a_path_that_is_only_mentioned_is_not_connected_to() {
    for place in ["s3a://sales/x", "hdfs://PLACE/x"] {
        let call = format!("spark.read.csv('{place}', header=True)");
        assert!(run_unheard(&["check", "data", "--upload-to", place], &KEYS).status.success());
        assert!(run_unheard(&["check", "data", "--call", &call], &KEYS).status.success());
        assert!(
            said(&run_unheard(&["cluster", "--master=yarn", "--path", place, "--files", place], &KEYS)).contains("/x")
        );
        let base = format!("basePath={place}");
        assert!(said(&run_unheard(&["check", "data", "-o", &base], &KEYS)).contains("not-checked"));
    }
}

#[test]
fn another_scheme_is_refused() {
    let output = run_unheard(&["headers", "gs://sales/x"], &KEYS);
    assert!(output.status.code() == Some(2) && said(&output).contains("only local paths, s3a://, s3:// and hdfs://"));
}
