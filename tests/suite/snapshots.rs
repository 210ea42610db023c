//! What the commands print for every recorded case. After a change that is meant, run with `UPDATE_EXPECT=1` and
//! read the difference.

use std::fmt::Write;

use regex::Regex;
use serde_json::Value;

use crate::cases::{flags, load, unpack};

const OF_A_PLAN: [&str; 2] = ["predict --plan-only", "predict --plan-only --json"];
const OF_A_READ: [&str; 3] = ["check", "check --json", "predict --limit=3"];
const OF_A_FOLDER: [&str; 8] = [
    "table --limit=3",
    "table --limit=3 --json",
    "files",
    "files --json",
    "headers",
    "headers --json",
    "encodings",
    "encodings --json",
];
const MOST_LINES: usize = 80;

fn printed_for(case: &Value, now: &Regex) -> String {
    let scratch = unpack(case);
    let print = |command: &str, version: &str| {
        let words: Vec<String> = command.split(' ').map(Into::into).chain(flags(&case["read"], version)).collect();
        let output = scratch.run(&words);
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        let text = text.replace(scratch.base().to_str().unwrap(), "BASE");
        let lines: String = now.replace_all(&text, "TODAY").split_inclusive('\n').take(MOST_LINES).collect();
        format!("{lines}exit {}\n", output.status.code().unwrap())
    };
    let is_plan = case["read"]["planOnly"] == true;
    let mut commands = if is_plan { OF_A_PLAN.to_vec() } else { OF_A_READ.to_vec() };
    if ["meant", "finds", "shaped"].iter().any(|key| case.get(key).is_some()) {
        commands.extend(OF_A_FOLDER);
    }
    let mut all = format!("######## {}\n", case["name"].as_str().unwrap());
    for command in &commands {
        let on_4 = print(command, "4");
        write!(all, "$ {command}\n{on_4}").unwrap();
        if *command == commands[0] {
            let on_3 = print(command, "3.5");
            // The first line names the version.
            if !on_3.lines().skip(1).eq(on_4.lines().skip(1)) {
                write!(all, "$ {command} --spark 3.5\n{on_3}").unwrap();
            }
        }
    }
    all
}

macro_rules! snapshots {
    ($($file:ident),*) => {$(
        #[test]
        fn $file() {
            // Spark gives a bare time today's date, and a file's own time is that of the test.
            let today = chrono::Utc::now().date_naive();
            let now = Regex::new(&format!(r"{today}( \d\d:\d\d:\d\d[.\d]* *)?")).unwrap();
            let all: String = load(stringify!($file)).iter().map(|case| printed_for(case, &now)).collect();
            let path = format!("{}/tests/snapshots/cases/{}.txt", env!("CARGO_MANIFEST_DIR"), stringify!($file));
            expect_test::expect_file![path].assert_eq(&all);
        }
    )*};
}

snapshots!(
    csv, dialects, exports, folders, formats, hunted, lessons, listing, plan, quoting, reports, shaping, splits, types,
    verdicts
);
