//! The recipes and contracts that each release wrote for the sample ledger.

use std::fs;
use std::path::Path;

use crate::support::Scratch;

#[test]
fn they_still_give_the_ledger_and_pass_it() {
    let project = Path::new(env!("CARGO_MANIFEST_DIR"));
    let scratch = Scratch::with(&[]);
    std::os::unix::fs::symlink(project.join("assets/sample/ledger"), scratch.base().join("ledger")).unwrap();
    for stored in ["e88939c/dryread.toml", "e88939c/ledger.odcs.yaml"] {
        let (_, name) = stored.split_once('/').unwrap();
        fs::copy(project.join("tests/released").join(stored), scratch.base().join(name)).unwrap();
        assert_eq!(scratch.json(&["table", "--recipe", name])["rowCount"], 454, "{stored}");
        assert!(scratch.run(&["check", "--recipe", name]).status.success(), "{stored}");
    }
}
