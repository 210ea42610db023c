//! Our own parsers on mutations of the recorded cases. `ROUNDS` and `SEED` make a longer hunt of it.

use std::cell::Cell;
use std::sync::Once;

use dryread::internal::{Job, Location, Reading, Report, Request};
use fastrand::Rng;
use serde_json::Value;

use crate::cases;
use crate::support::{Scratch, rounds};

const PIECES: [&[u8]; 40] = [
    b"\"",
    b"\"\"",
    b"\\",
    b",",
    b";",
    b"\n",
    b"\r",
    b"\r\n",
    b" ",
    b"\0",
    b"'",
    b"`",
    b"{",
    b"}",
    b"[",
    b"]",
    b"<",
    b">",
    b"(",
    b")",
    b":",
    b"*",
    b"?",
    b"-",
    b".",
    b"e",
    b"\\u",
    b"\\ud800",
    b"\xef\xbb\xbf",
    b"\xff\xfe",
    b"\xe4\xb8\xad",
    b"\xe4",
    b"\x7f\xff\xff\xff",
    b"\xff\xff\xff\xff",
    b"\0\0\0\0",
    b"99999999999999999999",
    b"1e999999999",
    b"0000-00-00",
    b"+18:00",
    b"null",
];

pub fn mutate(bytes: &[u8], random: &mut Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..random.usize(1..6) {
        let start = random.usize(..=bytes.len());
        let end = random.usize(start..=bytes.len().min(start + 12));
        let (range, new) = match random.usize(..7) {
            0 => (start..end, Vec::new()),
            1 => (start..start, bytes[start..end].repeat(random.usize(1..40))),
            2 => (start..bytes.len().min(start + 1), vec![random.u8(..)]),
            3 if random.bool() => (start..bytes.len(), Vec::new()),
            3 | 4 => {
                let piece = PIECES[random.usize(..PIECES.len())];
                (start..bytes.len().min(start + piece.len()), piece.into())
            }
            _ => (start..start, PIECES[random.usize(..PIECES.len())].into()),
        };
        bytes.splice(range, new);
    }
    bytes
}

pub fn mutate_text(text: &str, random: &mut Rng) -> String {
    String::from_utf8_lossy(&mutate(text.as_bytes(), random)).into()
}

thread_local!(static HAS_PANICKED: Cell<bool> = const { Cell::new(false) });

/// The program turns a reader's panic into a message, so only the hook sees it.
fn notice_panics() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            HAS_PANICKED.set(true);
            usual(panic);
        }));
    });
}

fn request_of(read: &Value, random: &mut Rng) -> Request {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), Into::into);
    let pairs =
        |key: &str| read[key].as_object().into_iter().flatten().map(|(name, value)| (name, text(value))).collect();
    let mut request = Request::default();
    let call = &mut request.call;
    call.paths = read["paths"].as_array().unwrap().iter().map(text).collect();
    call.api = read["api"].as_str().unwrap().parse().unwrap();
    call.version = ["3.5", "4"][random.usize(..2)].parse().unwrap();
    call.options = pairs("options");
    call.conf = pairs("conf");
    call.schema = read.get("schema").map(text);
    call.cores = random.u32(1..5);
    request
}

fn fuzz(suits: impl Fn(&Value) -> bool, change: impl Fn(&Value, &Scratch, &mut Request, &mut Rng)) {
    notice_panics();
    let all = ["csv", "formats", "hunted", "listing", "quoting", "reports", "splits", "steps", "types", "wild"]
        .map(cases::load);
    let is_small = |case: &Value| case["files"].as_object().unwrap().values().all(|body| body["size"].is_null());
    let seeds: Vec<&Value> = all.iter().flatten().filter(|case| is_small(case) && suits(case)).collect();
    for seed in rounds(60) {
        let random = &mut Rng::with_seed(seed);
        let case = seeds[random.usize(..seeds.len())];
        let scratch = cases::unpack(case);
        let mut request = request_of(&case["read"], random);
        change(case, &scratch, &mut request, random);
        let read = || {
            let report = Report::work_out(&request, Location::local(scratch.base()), &Job::default());
            for reading in [Reading::Spark, Reading::Meant] {
                dryread::internal::Table::of(&report, reading)
                    .page(0..report.known_rows(reading).min(50), &Job::default());
            }
        };
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(read)).ok();
        assert!(!HAS_PANICKED.get(), "SEED={seed} ROUNDS=1 changes {} and panics on {}", case["name"], request.call);
        if seed % 5_000 == 4_999 {
            eprintln!("{} done", seed + 1);
        }
    }
}

fn change_files(case: &Value, scratch: &Scratch, _: &mut Request, random: &mut Rng) {
    for (name, body) in case["files"].as_object().unwrap() {
        if body["folder"].is_null() && body["symlink"].is_null() {
            std::fs::write(scratch.base().join(name), mutate(&cases::content(body), random)).unwrap();
        }
    }
}

#[test]
fn csv() {
    fuzz(|case| case["read"]["api"] == "csv", change_files);
}

#[test]
fn json() {
    fuzz(|case| case["read"]["api"] == "json", change_files);
}

#[test]
fn sequence_files() {
    fuzz(|case| case["read"]["api"] == "sequenceFile", change_files);
}

#[test]
fn codec_framing() {
    let is_packed =
        |name: &String| [".snappy", ".lz4", ".bz2", ".deflate", ".zst", ".crc"].iter().any(|end| name.ends_with(end));
    fuzz(|case| case["files"].as_object().unwrap().keys().any(is_packed), change_files);
}

#[test]
fn old_exports_and_fixed_widths() {
    let is_old = |name: &String| [".dbf", ".xls", ".txt"].iter().any(|end| name.ends_with(end));
    fuzz(|case| case["files"].as_object().unwrap().keys().any(is_old), change_files);
}

#[test]
fn steps_on_rows() {
    fuzz(
        |case| case["take"].is_array(),
        |case, scratch, request, random| {
            change_files(case, scratch, request, random);
            let kinds = case["take"].as_array().unwrap().iter().map(|kind| kind.as_str().unwrap());
            request.takes.kinds = kinds.map(|kind| dryread::internal::Suggestion::kind_named(kind).unwrap()).collect();
            request.takes.suggestions = true;
        },
    );
}

#[test]
fn schemas() {
    fuzz(
        |case| case["read"]["schema"].is_string(),
        |_, _, request, random| request.call.schema = request.call.schema.as_ref().map(|ddl| mutate_text(ddl, random)),
    );
}

#[test]
fn globs() {
    fuzz(
        |case| case["read"]["paths"][0].as_str().unwrap().contains(['*', '{', '[', '?']),
        |_, _, request, random| {
            // With no dots and one path, no pattern leads out of the scratch folder.
            let tail = mutate_text(request.call.paths[0].trim_start_matches("data/"), random).replace('.', "?");
            request.call.paths = vec![format!("data/{tail}")];
            request.call.api = "text".parse().unwrap();
            if random.bool() {
                request.call.options.set("pathGlobFilter", &mutate_text("*.{csv,t[a-z]t}", random));
            }
        },
    );
}

#[test]
fn date_patterns() {
    const KEYS: [&str; 3] = ["dateFormat", "timestampFormat", "timestampNTZFormat"];
    fuzz(
        |case| KEYS.iter().any(|key| case["read"]["options"][key].is_string()),
        |case, scratch, request, random| {
            if random.bool() {
                return change_files(case, scratch, request, random);
            }
            for key in KEYS {
                let pattern = request.call.options.get(key).unwrap_or("yyyy-MM-dd['T'hh:mm:ss.SSS a][XXX][VV]");
                request.call.options.set(key, &mutate_text(pattern, random));
            }
        },
    );
}
