//! The manual's first page: each command is run, and must print the lines that stand below it.

use crate::support::Scratch;

#[test]
fn each_command_prints_what_the_manual_shows() {
    let scratch = Scratch::with(&[]);
    std::os::unix::fs::symlink(concat!(env!("CARGO_MANIFEST_DIR"), "/assets"), scratch.base().join("assets")).unwrap();
    let blocks = include_str!("../../docs/start.md").split("```console").skip(1);
    let steps: Vec<&str> =
        blocks.flat_map(|block| block.split("```").next().unwrap().split("\n$ dryread ").skip(1)).collect();
    assert!(steps.len() > 5);
    for step in steps {
        let (command, shown) = step.split_once('\n').unwrap();
        let output = scratch.run(&shlex::split(command).unwrap());
        let printed = String::from_utf8_lossy(&output.stdout);
        for start in shown.lines() {
            assert!(printed.lines().any(|line| line.starts_with(start)), "{command} lacks {start}: {output:?}");
        }
        assert_eq!(
            output.status.code(),
            Some((shown.contains("error[") || shown.contains("suggestion[")).into()),
            "{command}"
        );
    }
}
