//! The work under way in a few words.

use crate::model::words;

pub fn listing(entries_found: u64) -> String {
    format!("Listing · {} found", words::number(entries_found))
}

pub fn reading(done: u64, total: u64, elapsed: std::time::Duration) -> String {
    let speed = (done as f64 / elapsed.as_secs_f64().max(0.01)) as u64;
    format!("Reading · {}% · {}/s", done * 100 / total.max(1), words::bytes(speed))
}
