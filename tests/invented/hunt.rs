//! Runs a trial over many seeds and reports what it found.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicU64, Ordering};
use std::{env, fs, thread};

use serde_json::{Value as Json, json};

use crate::folder::{self, Folder};
use crate::habit::{Habit, Mix};

const QUICK_ROUNDS: u64 = 60;
const FAILURES_SHOWN: usize = 30;

/// One folder on disk, and what became of it.
pub struct Trial<'a> {
    pub seed: u64,
    pub folder: &'a Folder,
    root: &'a Path,
    counted: Vec<&'static str>,
    failed: Vec<(&'static str, String)>,
    commands: String,
}

impl Trial<'_> {
    /// A crash or a refusal comes back as an `error`, so that the hunt goes on.
    pub fn run(&mut self, command: &[&str]) -> Json {
        self.commands += &format!("TZ=UTC dryread {} data {}\n", command.join(" "), for_shell(&self.folder.call));
        let output = self.process(command).arg("--json").output().expect("dryread starts");
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| {
            let message = format!("{}: {}", output.status, String::from_utf8_lossy(&output.stderr).trim());
            json!({ "error": { "message": message } })
        })
    }

    pub fn succeeds(&self, command: &[&str]) -> bool {
        self.process(command).output().expect("dryread starts").status.success()
    }

    fn process(&self, command: &[&str]) -> Command {
        let mut process =
            Command::new(env::var("DRYREAD_BIN").unwrap_or_else(|_| env!("CARGO_BIN_EXE_dryread").into()));
        process.args(command).arg(self.root.join("data")).args(&self.folder.call).env("TZ", "UTC");
        process
    }

    pub fn count(&mut self, figure: &'static str) {
        self.counted.push(figure);
    }

    pub fn expect(&mut self, figure: &'static str, outcome: Result<(), String>) {
        if let Err(difference) = outcome {
            self.count(figure);
            self.failed.push((figure, difference));
        }
    }
}

fn for_shell(arguments: &[String]) -> String {
    let plain = |word: &str| word.chars().all(|c| c.is_ascii_alphanumeric() || "-=./_".contains(c));
    arguments
        .iter()
        .map(|word| if plain(word) { word.clone() } else { format!("'{word}'") })
        .collect::<Vec<_>>()
        .join(" ")
}

fn write(folder: &Folder, root: &Path) {
    for (name, bytes) in &folder.files {
        let path = root.join("data").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
}

struct Outcome {
    seed: u64,
    habits: Vec<Habit>,
    counted: Vec<&'static str>,
    failures: Vec<String>,
}

fn try_seed(name: &str, seed: u64, mix: Mix, test: fn(&mut Trial)) -> Outcome {
    let folder = folder::invent(seed, mix);
    let root = tempfile::Builder::new().prefix("invented").tempdir().unwrap();
    write(&folder, root.path());
    let mut trial = Trial {
        seed,
        folder: &folder,
        root: root.path(),
        counted: Vec::new(),
        failed: Vec::new(),
        commands: String::new(),
    };
    test(&mut trial);
    let habits = folder.habits.0.clone();
    let describe = |(figure, difference): &(&str, String)| {
        let call = for_shell(&folder.call);
        let difference = difference.chars().take(200).collect::<String>();
        format!("seed {seed} {habits:?} {call}: {figure}: {}", difference.replace('\n', " "))
    };
    let failures: Vec<_> = trial.failed.iter().map(describe).collect();
    if let Some(keep) = env::var_os("KEEP").filter(|_| !failures.is_empty()) {
        let kept = Path::new(&keep).join(format!("{name}-{seed}"));
        write(&folder, &kept);
        fs::write(kept.join("command.sh"), format!("# {}\n{}", failures.join("\n# "), trial.commands)).unwrap();
    }
    Outcome { seed, habits, counted: trial.counted, failures }
}

/// Gives the share of the folders that failed.
pub fn hunt(name: &str, mix: Mix, test: fn(&mut Trial)) -> f64 {
    let setting = |key| env::var(key).ok().map(|value| value.parse::<u64>().expect("ROUNDS and SEED are numbers"));
    let first = setting("SEED").unwrap_or(1);
    let rounds = setting("ROUNDS").unwrap_or(QUICK_ROUNDS);
    let next = AtomicU64::new(first);
    let seeds = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|seed| seed - first < rounds);
    let work = || std::iter::from_fn(seeds).map(|seed| try_seed(name, seed, mix, test)).collect::<Vec<_>>();
    let mut outcomes: Vec<_> = thread::scope(|scope| {
        let workers: Vec<_> =
            (0..thread::available_parallelism().map_or(1, usize::from)).map(|_| scope.spawn(work)).collect();
        workers.into_iter().flat_map(|worker| worker.join().unwrap()).collect()
    });
    outcomes.sort_by_key(|outcome| outcome.seed);

    let (mut figures, mut by_habit) = (BTreeMap::<_, usize>::new(), BTreeMap::<_, (usize, usize)>::new());
    for outcome in &outcomes {
        outcome.counted.iter().for_each(|figure| *figures.entry(figure).or_default() += 1);
        for habit in &outcome.habits {
            let (failed, tried) = by_habit.entry(habit).or_default();
            *failed += usize::from(!outcome.failures.is_empty());
            *tried += 1;
        }
    }
    let mut by_habit: Vec<_> = by_habit.into_iter().filter(|(_, (failed, _))| *failed > 0).collect();
    by_habit.sort_by_key(|(_, (failed, tried))| 1000 * tried / failed);
    let by_habit: Vec<_> =
        by_habit.iter().map(|(habit, (failed, tried))| format!("{habit:?} {failed}/{tried}")).collect();
    let failed = outcomes.iter().filter(|outcome| !outcome.failures.is_empty()).count();
    println!("{name}: {rounds} folders from seed {first}, {failed} failed; {figures:?}");
    println!("failed/tried by habit: [{}]", by_habit.join(", "));
    outcomes.iter().flat_map(|outcome| &outcome.failures).take(FAILURES_SHOWN).for_each(|line| println!("{line}"));
    failed as f64 / rounds as f64
}
