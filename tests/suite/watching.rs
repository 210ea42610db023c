use std::fs;
use std::time::{Duration, Instant};

use dryread::internal::{Engine, Location, Reading, Report, Wake};
use fastrand::Rng;

use crate::support::{PATIENCE, Scratch, request, rows};

fn live(scratch: &Scratch) -> Engine {
    let engine = Engine::live(Location::local(scratch.base()), Wake::new(|| {}));
    engine.request(request());
    engine.wait_for(&request(), PATIENCE).unwrap().unwrap();
    engine
}

/// All that a user can see of a report.
fn gist(report: &Report) -> String {
    let paths: Vec<&str> = report.data.tree.nodes.iter().map(|node| node.entry.path.as_str()).collect();
    let tables = [Reading::Spark, Reading::Meant]
        .map(|reading| (report.columns(reading), rows(report, reading, 0..report.known_rows(reading))));
    let entries: Vec<_> =
        report.entries.iter().map(|entry| (entry.status, &entry.tags, entry.spark_rows, entry.meant_rows)).collect();
    format!("{paths:?} {entries:?} {:?} {:?} {tables:?}", report.data.spark.prediction.plan, report.data.spark.error())
}

fn catches_up(engine: &Engine, scratch: &Scratch) {
    let fresh = gist(&scratch.report(&request()));
    let start = Instant::now();
    while engine.report().is_none_or(|report| !report.is_complete || gist(&report) != fresh) {
        assert!(start.elapsed() < PATIENCE, "watched: {}\nfresh: {fresh}", gist(&engine.report().unwrap()));
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn after_any_edits_the_watched_report_equals_a_fresh_one() {
    let scratch = Scratch::with(&[]);
    let mut random = Rng::with_seed(7);
    let engine = live(&scratch);
    let names = ["a.csv", "b.csv", "_c.csv", "k=1/a.csv", "k=2/b.csv", "sub/deep/d.csv"];
    for round in 0..25 {
        for _ in 0..random.usize(1..4) {
            let [name, other] = [(); 2].map(|()| names[random.usize(..names.len())]);
            let content = format!(
                "{}\n{}",
                ["x,y", "y,x", "x"][random.usize(..3)],
                format!("{round},1\n").repeat(random.usize(1..4))
            );
            let folder = |name: &str| scratch.data(name).parent().unwrap().to_owned();
            // An edit that finds nothing to rename or remove is no edit, which is fine.
            match random.usize(..8) {
                0 => drop(fs::remove_file(scratch.data(name))),
                1 => drop(fs::rename(scratch.data(name), scratch.data(other))),
                2 => drop(fs::remove_dir_all(folder(name))),
                3 => drop(fs::rename(folder(name), folder(other))),
                4 => {
                    scratch.write(&format!("{name}.tmp"), content);
                    fs::rename(scratch.data(&format!("{name}.tmp")), scratch.data(name)).unwrap();
                }
                _ => scratch.write(name, content),
            }
        }
        catches_up(&engine, &scratch);
    }
}

#[test]
fn only_what_changed_is_read_again() {
    let scratch = Scratch::with(&[]);
    let long = format!("n,m\n{}", "1,2\n".repeat(2000));
    (0..20).for_each(|file| scratch.write(&format!("{file}.csv"), &long));
    let engine = live(&scratch);
    let before = engine.bytes_read();
    assert!(before >= 20 * long.len() as u64);

    let mut more_cores = request();
    more_cores.call.cores = 64;
    engine.request(more_cores.clone());
    engine.wait_for(&more_cores, PATIENCE).unwrap().unwrap();
    assert_eq!(engine.bytes_read(), before);

    engine.request(request());
    scratch.write("7.csv", "n,m\n3,4\n");
    catches_up(&engine, &scratch);
    assert!(engine.bytes_read() - before < long.len() as u64);
}

#[test]
fn a_file_that_vanishes_before_its_rows_are_fetched_gets_a_message() {
    let scratch = Scratch::with(&[("a.csv", b"n\n1\n")]);
    let report = scratch.report(&request());
    fs::remove_file(scratch.data("a.csv")).unwrap();
    assert_eq!(rows(&report, Reading::Spark, 0..1), Err("data/a.csv: the file is gone".into()));
}
