//! The manual's first page: each command is run, and must print the lines that stand below it.

use crate::support::Scratch;

fn console_blocks(page: &str) -> Vec<&str> {
    page.split("```console").skip(1).map(|block| block.split("```").next().unwrap()).collect()
}

#[test]
fn the_chinese_page_shows_the_same_commands_and_output() {
    let [chinese, english] = [include_str!("../../docs/start.zh-CN.md"), include_str!("../../docs/start.md")];
    assert_eq!(console_blocks(chinese), console_blocks(english));
}

#[test]
fn each_command_prints_what_the_manual_shows() {
    let scratch = Scratch::with(&[]);
    std::os::unix::fs::symlink(concat!(env!("CARGO_MANIFEST_DIR"), "/assets"), scratch.base().join("assets")).unwrap();
    let blocks = console_blocks(include_str!("../../docs/start.md"));
    let steps: Vec<&str> = blocks.iter().flat_map(|block| block.split("\n$ dryread ").skip(1)).collect();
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
