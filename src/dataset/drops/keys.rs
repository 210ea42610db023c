//! Holds every row to the keys that a recipe names.

use super::{Breach, Change, Origin, ask_across};
use crate::dataset::Dataset;
use crate::model::{Expect, Key};
use crate::scan::{self, Repeat, Sighting};
use crate::work::Memo;

pub fn check(data: &mut Dataset, expect: &Expect, memo: &mut Memo) {
    for key in expect.keys() {
        let (origins, files) = data.side_by_side(&key.columns, |_| true);
        let answer = ask_across("keys", files, scan::repeated_keys, memo);
        let Some(repeats) = data.fit.take(answer) else { continue };
        // Only several earlier drops, or a whole table, can show that a key goes on from one drop to the next.
        let is_whole_table = data.fit.earlier.as_ref().is_some_and(|earlier| !earlier.are_files_drops());
        let goes_on = (is_whole_table || origins.iter().filter(|origin| origin.is_earlier).count() > 1)
            && repeats.iter().all(|repeat| !origins[repeat.file].is_earlier);
        for Repeat { file, rows, first, of_file, of_line } in repeats.iter() {
            let own = origins[*file];
            let of = origins[*of_file];
            let is_forbidden = if key.is_per_file { own == of } else { goes_on || !of.is_earlier };
            if !own.is_earlier && is_forbidden && !is_told_as_overlap(data, own, of, *rows) {
                let seen = Sighting { count: *rows, first: first.clone() };
                let change = Change::RepeatedKey { key: key.columns.clone(), seen, of, of_line: *of_line };
                data.fit.breaches.push(Breach { item: own.item, change });
            }
        }
    }
}

fn is_told_as_overlap(data: &Dataset, own: Origin, of: Origin, rows: u64) -> bool {
    let overlaps = data.fit.overlaps.iter().filter(|overlap| !overlap.is_by_nature);
    overlaps.into_iter().any(|overlap| (overlap.item, overlap.other) == (own.item, of) && overlap.rows * 2 > rows)
}

/// The key that a column is: of all files, or of each. `None` if a file repeats a value, and until that is known.
pub fn widest(data: &mut Dataset, name: &str, memo: &mut Memo) -> Option<Key> {
    let columns = vec![name.to_owned()];
    let (_, files) = data.side_by_side(&columns, |_| true);
    let answer = ask_across("keys", files, scan::repeated_keys, memo);
    let repeats = data.fit.take(answer).filter(|repeats| repeats.iter().all(|repeat| repeat.file != repeat.of_file))?;
    Some(Key { columns, is_per_file: !repeats.is_empty() })
}
