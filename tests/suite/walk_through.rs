//! The manual's first page, in each language: each command is run, and must print the lines that stand below it.

use crate::support::Scratch;

const ENGLISH: &str = include_str!("../../docs/start.md");
const CHINESE: &str = include_str!("../../docs/start.zh-CN.md");

/// Each command of the page, with the output that is shown for it.
fn steps(page: &str) -> Vec<(&str, &str)> {
    let blocks = page.split("```console").skip(1).map(|block| block.split("```").next().unwrap());
    blocks.flat_map(|block| block.split("\n$ dryread ").skip(1)).map(|step| step.split_once('\n').unwrap()).collect()
}

/// A command must end with status 1 exactly when its shown output has one of `failure_marks`.
fn walk_through(page: &str, flags: &str, failure_marks: [&str; 2]) {
    let scratch = Scratch::with(&[]);
    std::os::unix::fs::symlink(concat!(env!("CARGO_MANIFEST_DIR"), "/assets"), scratch.base().join("assets")).unwrap();
    let steps = steps(page);
    assert!(steps.len() > 5);
    for (command, shown) in steps {
        let output = scratch.run(&shlex::split(&format!("{flags} {command}")).unwrap());
        let printed = String::from_utf8_lossy(&output.stdout);
        for start in shown.lines() {
            assert!(printed.lines().any(|line| line.starts_with(start)), "{command} lacks {start}: {output:?}");
        }
        let fails = failure_marks.iter().any(|mark| shown.contains(*mark));
        assert_eq!(output.status.code(), Some(i32::from(fails)), "{command}");
    }
}

#[test]
fn both_pages_have_the_same_commands() {
    let commands = |page: &'static str| steps(page).into_iter().map(|(command, _)| command).collect::<Vec<_>>();
    assert_eq!(commands(CHINESE), commands(ENGLISH));
}

#[test]
fn each_command_prints_what_the_manual_shows() {
    walk_through(ENGLISH, "", ["error[", "suggestion["]);
}

#[test]
fn each_command_prints_what_the_chinese_page_shows() {
    walk_through(CHINESE, "--lang zh", ["错误[", "建议["]);
}
