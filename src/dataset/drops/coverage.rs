//! Whether a drop is whole: each sender has a file in it, and each file covers its period.

use std::collections::{BTreeMap, BTreeSet};

use chrono::NaiveDate;

use super::Change;
use crate::dataset::Dataset;
use crate::meant::without_periods;
use crate::model::{ExpectedColumn, name_key};
use crate::scan::ColumnFigures;

const MOST_SENDERS: usize = 200;
/// A shorter period is a week or a day, which holidays cut short.
const FEWEST_DAYS: u32 = 10;
/// So much of the shortest good period is expected. February and weekends take the rest.
const EXPECTED_SHARE: f64 = 0.75;
/// A few rows may lie close together by chance. A file is short only if that is less likely than this.
const MOST_CHANCE: f64 = 0.005;

/// By sender, the number of its files. Empty unless each file's path names a period.
fn senders(data: &Dataset) -> BTreeMap<String, usize> {
    let mut all = BTreeMap::new();
    for file in &data.table().files {
        let item = &data.items[file.item];
        let path = item.input.path();
        let Some(sender) = without_periods(&data.own_name(file.item))
            .or_else(|| without_periods(crate::source::paths::parent(&path)).map(|_| data.own_name(file.item)))
        else {
            return BTreeMap::new();
        };
        *all.entry(sender).or_default() += 1;
    }
    all
}

/// Those that have a file in each period of the good drops.
pub fn usual_senders(data: &Dataset) -> Vec<String> {
    let all = senders(data);
    let periods = all.values().copied().max().unwrap_or(0);
    // Parts such as `part-0007` are as many as the rows need.
    let is_named = |name: &str| periods > 1 || !name.contains(|c: char| c.is_ascii_digit());
    let is_part = |name: &str| name.split(|c: char| !c.is_alphabetic()).next() == Some("part");
    let is_usual = |(name, files): &(String, usize)| *files == periods && is_named(name) && !is_part(name);
    let usual: Vec<String> = all.into_iter().filter(is_usual).map(|(name, _)| name).collect();
    if (2..=MOST_SENDERS).contains(&usual.len()) { usual } else { Vec::new() }
}

/// A drop of one file may be checked alone, so none is missed there.
pub fn missing_senders(data: &Dataset, expected: &[String]) -> Vec<Change> {
    let own: BTreeSet<String> = senders(data).keys().map(|name| name_key(name)).collect();
    let missing: Vec<&String> = expected.iter().filter(|name| !own.contains(&name_key(name))).collect();
    let is_whole_drop = expected.len() - missing.len() > 1 || (expected.len() == 2 && missing.len() == 1);
    missing.into_iter().filter(|_| is_whole_drop).map(|name| Change::Sender { name: name.clone() }).collect()
}

fn days(own: &ColumnFigures) -> Option<u32> {
    let span = own.days.as_ref()?;
    let [first, last] = [&span.least, &span.most].map(|day| day.parse::<NaiveDate>().ok());
    u32::try_from((last? - first?).num_days() + 1).ok()
}

/// 0 unless the good files cover periods of about one length. Dates such as those of birth have none.
pub fn min_days(files: &[(&ColumnFigures, u64)]) -> u32 {
    const MOST_DAYS: u32 = 366;
    let all: Vec<u32> = files.iter().map(|(own, _)| days(own).unwrap_or(0)).collect();
    let (least, most) = (all.iter().copied().min().unwrap_or(0), all.iter().copied().max().unwrap_or(0));
    let is_period = least >= FEWEST_DAYS && most <= MOST_DAYS && most * 2 <= least * 3;
    if is_period { (f64::from(least) * EXPECTED_SHARE) as u32 } else { 0 }
}

pub fn short_period(expected: &ExpectedColumn, own: &ColumnFigures) -> Option<Change> {
    let days = days(own).filter(|days| *days < expected.min_days)?;
    let (rows, covered) = (own.filled as f64, f64::from(days) * EXPECTED_SHARE / f64::from(expected.min_days));
    let span = own.days.clone().filter(|_| rows * covered.powf(rows - 1.0) < MOST_CHANCE)?;
    Some(Change::Period { column: expected.name.clone(), min_days: expected.min_days, days, span })
}
