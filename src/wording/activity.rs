//! The work under way in a few words.

use crate::model::words;

pub fn listing(entries_found: u64) -> String {
    say!(activity_listing, entries = entries_found)
}

pub fn reading(done: u64, total: u64, elapsed: std::time::Duration) -> String {
    let speed = (done as f64 / elapsed.as_secs_f64().max(0.01)) as u64;
    say!(activity_reading, percent = done * 100 / total.max(1), speed = words::bytes(speed))
}
