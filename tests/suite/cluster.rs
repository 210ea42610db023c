//! `dryread cluster`. What local mode can show is also held to real Spark by `tests/conformance/local_mode.py`.

use std::process::Command;

use dryread::internal::{Preflight, Submit};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::fuzzing::mutate_text;
use crate::support::{Scratch, rounds};

fn files() -> Scratch {
    let scratch = Scratch::with(&[
        ("a.csv", b"n\n1\n"),
        ("same/a.csv", b"n\n1\n"),
        ("other/a.csv", b"n\n2\n"),
        ("x[1].csv", b"n\n1\n"),
        ("env.zip", b"PK"),
        ("x.jar", b"PK"),
        ("other/x.jar", b"PK2"),
        ("app.conf", b"db.password = hunter2222\n"),
        ("users.csv", b"name,password,token\nann,,\n"),
    ]);
    for (name, size) in [("ten.bin", 10_000_000), ("hundred.bin", 100_000_000)] {
        std::fs::File::create(scratch.data(name)).unwrap().set_len(size).unwrap();
    }
    scratch
}

fn ask(scratch: &Scratch, line: &str, paths: &[&str]) -> Value {
    scratch.json(&[&["cluster", "--submit", &format!("spark-submit {line}")], paths].concat())
}

fn fired(answer: &Value) -> String {
    let named =
        |finding: &Value| format!("{} {}", finding["severity"].as_str().unwrap(), finding["rule"].as_str().unwrap());
    answer["findings"].as_array().unwrap().iter().map(named).collect::<Vec<_>>().join(", ")
}

#[test]
fn a_path_points_where_its_scheme_and_the_default_file_system_say() {
    let scratch = files();
    let uri = format!("file://{}", scratch.data("").display());
    for (line, path, expected) in [
        ("job.py", "data", ""),
        ("job.py", &uri, ""),
        ("job.py", "data/*.csv", ""),
        ("job.py", "data/x[1].csv", "error path-resolution"),
        ("job.py", "data/x\\[1\\].csv", ""),
        ("job.py", "missing", "error path-resolution"),
        ("job.py", "file://data/a.csv", "error path-resolution"),
        ("job.py", "~/data", "error path-resolution"),
        ("--conf spark.hadoop.fs.defaultFS=hdfs://nn job.py", "data", "warning path-resolution"),
        ("--master yarn job.py", "data", "warning path-resolution"),
        ("--master yarn job.py", "/warehouse/sales", "note path-resolution"),
        ("--master yarn job.py", &uri, "error path-resolution"),
        ("--master yarn job.py", "D:\\data", "error path-resolution"),
        ("--master yarn job.py", "hdfs:///data", ""),
        ("--master yarn --files data/a.csv job.py", "a.csv", "error path-resolution"),
        ("--master spark://h:7077 job.py", "data", "error path-resolution"),
        ("--master k8s://h job.py", "s3a://bucket/data", ""),
        ("--master k8s://h job.py", "s3a:///data", "error path-resolution"),
    ] {
        assert_eq!(fired(&ask(&scratch, line, &[path])), expected, "{line} {path}");
    }
    let answer = ask(&scratch, "--master yarn -c spark.hadoop.fs.defaultFS=hdfs://nn:8020/ job.py", &["in/x"]);
    assert_eq!(answer["paths"][0]["resolved"], "hdfs://nn:8020/user/USER/in/x");
}

#[test]
fn shipped_files_are_held_to_the_rules_of_their_master() {
    let scratch = files();
    for (line, expected) in [
        ("--files data/a.csv,data/same/a.csv,data/users.csv --archives data/env.zip#env j.py", ""),
        ("--files data/a.csv,data/other/a.csv j.py", "error ship-collision"),
        ("--master yarn --files data/a.csv#x,data/same/a.csv#y j.py", "error ship-collision"),
        ("--archives data/env.zip#env,hdfs:///more.zip#env j.py", "warning ship-collision"),
        ("--master yarn --jars data/x.jar,data/other/x.jar j.py", "warning ship-collision"),
        ("--master yarn --files data/a.csv#b.csv,hdfs:///c.csv j.py", ""),
        ("--files data/a.csv#b.csv j.py", "error ship-alias"),
        ("--files data/gone.csv j.py", "error ship-missing"),
        ("--conf spark.files=data/same j.py", "error ship-missing"),
        ("--master k8s://h --deploy-mode cluster --files data/a.csv j.py", "error ship-missing"),
        ("--files data/ten.bin j.py", "note ship-size"),
        ("--files=data/hundred.bin j.py", "warning ship-size"),
        ("--files data/app.conf j.py", "warning ship-secret"),
        ("--files data/a.csv, data/users.csv j.py", "error submit-line"),
        ("j.py --files data/a.csv", "warning submit-line"),
        ("--deploy-mode cluster j.py", "error submit-line"),
        ("--files $DIR/a.csv j.py", "warning not-checked"),
        ("$OPTIONS j.py", "warning not-checked"),
        ("--files file://data/a.csv j.py", "error ship-missing"),
        ("--files hfds:///a.csv j.py", "error ship-missing"),
        ("--file data/a.csv j.py", "error submit-line"),
    ] {
        assert_eq!(fired(&ask(&scratch, line, &[])), expected, "{line}");
    }
    let status = |more: &[&str]| scratch.run(&[&["cluster", "--master=yarn"], more].concat()).status.code().unwrap();
    let statuses = [
        status(&["--files=data/a.csv"]),
        status(&["--path=data"]),
        status(&["--path=data", "--fail-on=error"]),
        status(&["--submit='"]),
    ];
    assert_eq!(statuses, [0, 1, 0, 2]);
}

#[test]
fn the_code_that_opens_a_file_follows_the_mode() {
    let scratch = files();
    let on_driver =
        |mode: &str| ask(&scratch, &format!("{mode} --files data/a.csv j.py"), &[])["shipped"][0]["onDriver"].clone();
    assert_eq!(on_driver("--master yarn"), json!("open(\"data/a.csv\")"));
    assert_eq!(on_driver("--master yarn --deploy-mode cluster"), json!("open(\"a.csv\")"));
    assert_eq!(on_driver("--master spark://h"), json!("open(SparkFiles.get(\"a.csv\"))"));
}

#[test]
fn no_credential_is_printed() {
    let scratch = files();
    let line = "TOKEN=hunter2222 spark-submit --conf 'spark.hadoop.fs.s3a.secret.key=x hunter2222' --files 'data/app.conf,https://hunter2222@h/a?sig=hunter2222' j.py --pwd hunter2222 '{\"password\": \"hunter2222\"}'";
    for form in [&[][..], &["--json"]] {
        let text =
            scratch.text(&[&["cluster", "--submit", line, "--path", "s3://id:hunter2222@bucket/x"], form].concat());
        assert!(text.contains("ship-secret") && !text.contains("hunter2222"), "{text}");
    }
}

#[test]
fn the_corrected_commands_keep_names_as_text_and_clear_the_findings() {
    let scratch = files();
    let odd = "it's \"a\";b";
    scratch.write(&format!("{odd}/inner.txt"), "x");
    let answer =
        scratch.json(&["cluster", &format!("--files=data/a.csv#b.csv,data/other/a.csv,data/gone.csv,data/{odd}")]);
    for command in answer["commands"].as_array().unwrap() {
        assert!(
            Command::new("sh")
                .args(["-c", command.as_str().unwrap()])
                .current_dir(scratch.base())
                .status()
                .unwrap()
                .success()
        );
    }
    let again = scratch.json(&["cluster", "--submit", answer["submit"].as_str().unwrap()]);
    assert_eq!((fired(&again).as_str(), again["shipped"].as_array().unwrap().len()), ("", 3));

    let upload = scratch.json(&["cluster", "--master=k8s", "--upload-to=s3a://b/in", &format!("data/{odd}")]);
    let words = shlex::split(upload["commands"][0].as_str().unwrap()).unwrap();
    assert_eq!(words, ["aws", "s3", "cp", "--recursive", scratch.data(odd).to_str().unwrap(), "s3://b/in"]);
}

#[test]
fn the_command_is_found_in_a_script() {
    let scratch = files();
    let script = "# it's nightly\nexport A=b\ncd data && spark-submit --files a.csv,gone.csv \\\n  j.py --sep '|' 2>&1 | tee log\necho done";
    let answer = scratch.json(&["cluster", "--submit", script]);
    assert_eq!((&answer["findings"][0]["files"], &answer["commands"]), (&json!(["gone.csv"]), &json!(["cd data"])));
    assert_eq!(answer["submit"], "spark-submit --files a.csv j.py --sep '|'");
    let mut submit = Submit::parse("cd data; spark-submit j.py > log").unwrap();
    submit.master_url = Some("yarn".into());
    assert_eq!(submit.retyped(), "cd data; spark-submit --master yarn j.py > log");
}

#[test]
fn an_upload_takes_only_what_is_read_and_mixes_nothing() {
    let scratch = files();
    let commands = |more: &[&str]| -> Vec<String> {
        let answer = scratch.json(&[&["cluster"], more].concat());
        let words = |command: &Value| shlex::split(command.as_str().unwrap()).unwrap().join(" ");
        let plain = |command| words(command).replace(scratch.base().to_str().unwrap(), "");
        answer["commands"].as_array().unwrap().iter().map(plain).collect()
    };
    assert_eq!(
        commands(&["--master=k8s", "data/x*.csv"]),
        ["aws s3 cp --recursive /data s3://BUCKET/data --exclude /* --include=/data/x[[]1].csv"]
    );
    assert_eq!(
        commands(&["--master=yarn", "data/s*/*.csv"]),
        ["hdfs dfs -mkdir -p hdfs:///data/data/same/", "hdfs dfs -put -f /data/same/a.csv hdfs:///data/data/same/"]
    );
    assert_eq!(
        commands(&["--master=k8s", "data/a.csv", "data/other/a.csv"]),
        ["aws s3 cp /data/a.csv s3://BUCKET/a.csv", "aws s3 cp /data/other/a.csv s3://BUCKET/2_a.csv"]
    );
}

#[test]
fn any_line_is_printed_with_its_words_intact() {
    let scratch = Scratch::with(&[]);
    for seed in rounds(300) {
        let line = "spark-submit --master yarn -c a=b --files 'x y.csv#z',b --num-executors 3 j.py hdfs://h/p";
        let Ok(submit) = Submit::parse(&mutate_text(line, &mut Rng::with_seed(seed)).replace(['\0', '/', '.'], ""))
        else {
            continue;
        };
        assert_eq!(shlex::split(&Submit::line(&submit.words())), Some(submit.words()), "seed {seed}");
        Preflight::of(submit.clone(), &submit.application, None, scratch.base());
    }
}
