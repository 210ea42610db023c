//! Files that share rows: a month that was sent again, or periods that overlap.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::{Origin, ask_across};
use crate::dataset::copies::are_of_a_series;
use crate::dataset::{Dataset, FilePlan};
use crate::model::{ItemId, name_key};
use crate::scan::{self, Compared, Shared};
use crate::work::{Job, Memo, QueryKey, Urgency};

/// Up to all of these, all rows are compared. Beyond them only those of files that show a sign of overlap.
const FEW_BYTES: u64 = 16 << 20;
const FEW_FILES: usize = 2_000;
const FEW_ROWS: u64 = 1_000_000;
/// Where more files than these show such a sign, an overlap among the first is enough for a finding.
pub const FIRST_FILES: usize = 1_000;

#[derive(Clone, Debug)]
pub struct Overlap {
    pub item: ItemId,
    /// It comes before `item`.
    pub other: Origin,
    pub rows: u64,
    /// How many rows `item` has that `other` lacks, and the other way round.
    pub only_here: u64,
    pub only_there: u64,
    /// The first of them, and the same row in the other file.
    pub line: u64,
    pub line_there: u64,
    /// Whether each file seems to be a new state of one list, such as prices.
    pub is_by_nature: bool,
    /// Whether the shared rows are one stretch, as where two periods meet.
    pub is_one_period: bool,
}

impl Overlap {
    /// The file whose loss costs fewest rows; of two versions, the first.
    pub fn spare_file(&self) -> ItemId {
        if self.other.is_earlier || self.only_here < self.only_there { self.item } else { self.other.item }
    }
}

/// `None` until they are known.
pub fn find(data: &mut Dataset, memo: &mut Memo) -> Option<Vec<Overlap>> {
    let table = data.table();
    let bytes: u64 = table.files.iter().map(|file| data.items[file.item].input.subject(u64::MAX).cost).sum();
    let is_gate = data.fit.earlier.is_some() || !data.recipe.expect.is_empty();
    let is_small = bytes <= FEW_BYTES && table.files.len() <= FEW_FILES && table.rows() <= Some(FEW_ROWS);
    let takes_all = is_gate || is_small;
    let suspects = if takes_all { BTreeSet::new() } else { suspects(data, memo)? };
    if suspects.len() > FIRST_FILES {
        let first: HashSet<ItemId> = suspects.iter().copied().take(FIRST_FILES).collect();
        let found = among(data, |item| first.contains(&item), false, memo)?;
        if found.iter().any(|overlap| !overlap.is_by_nature) {
            data.fit.has_uncompared_files = true;
            return Some(found);
        }
    }
    among(data, |item| takes_all || suspects.contains(&item), is_small, memo)
}

fn among(data: &mut Dataset, takes: impl Fn(ItemId) -> bool, is_small: bool, memo: &mut Memo) -> Option<Vec<Overlap>> {
    let (origins, mut files) = data.side_by_side(&compared_columns(data), takes);
    if files.len() < 2 {
        return Some(Vec::new());
    }
    if is_small && data.fit.earlier.is_none() {
        remember_hashes(data, &mut files, memo)?;
    }
    let rows: Vec<u64> = files.iter().map(|file| file.rows.facts.rows).collect();
    let answer = ask_across("shared rows", files, scan::shared_rows, memo);
    let shared = data.fit.take(answer)?;
    let is_by_nature = are_states_of_one_list(data, &origins, &rows, &shared);
    let digest = |origin: Origin| {
        let file = data.meant.file_of(origin.item).filter(|_| !origin.is_earlier)?;
        data.meant.files[file].digest
    };
    let mut all = Vec::new();
    for pair in shared.iter() {
        let [other, own] = pair.files.map(|at| origins[at]);
        let [rows_there, rows_here] = pair.files.map(|at| rows[at]);
        let is_exact_copy = digest(own).is_some() && digest(own) == digest(other);
        if !own.is_earlier && !is_exact_copy {
            all.push(Overlap {
                item: own.item,
                other,
                rows: pair.rows,
                only_here: rows_here - pair.rows,
                only_there: rows_there - pair.rows,
                line: pair.first.line,
                line_there: pair.line_in_other,
                is_by_nature,
                is_one_period: pair.is_one_period,
            });
        }
    }
    Some(all)
}

/// So that an edit has only its own file read again. `None` until all are known.
fn remember_hashes(data: &mut Dataset, files: &mut [Compared], memo: &mut Memo) -> Option<()> {
    for file in files.iter_mut() {
        let key = file.rows.key().and(("row hashes", &file.columns));
        let answer = memo.ask(file.rows.input.subject(u64::MAX), key, Urgency::Scan, || {
            let file = file.clone();
            move |job: &Job| file.all_hashes(job)
        });
        file.hashes = data.fit.take(answer);
    }
    files.iter().all(|file| file.hashes.is_some()).then_some(())
}

/// Those that stand in the files, and that the earlier folder has too. A month can be sent again into another folder.
fn compared_columns(data: &Dataset) -> Vec<String> {
    let earlier = data.fit.earlier.as_ref().map(|earlier| earlier.table().positions());
    let alignment = &data.table().alignment;
    let placements: HashSet<_> = alignment.placements.iter().collect();
    let in_files: BTreeSet<usize> =
        placements.iter().flat_map(|placement| placement.columns.iter().flatten()).copied().collect();
    let names: Vec<String> = in_files.into_iter().map(|column| alignment.columns[column].name.clone()).collect();
    let is_common = |name: &&String| earlier.as_ref().is_none_or(|known| known.contains_key(&name_key(name)));
    let common: Vec<String> = names.iter().filter(is_common).cloned().collect();
    if common.len() * 2 >= names.len() { common } else { names }
}

fn are_states_of_one_list(data: &Dataset, origins: &[Origin], rows: &[u64], shared: &[Shared]) -> bool {
    let by_files: HashMap<[usize; 2], &Shared> = shared.iter().map(|pair| (pair.files, pair)).collect();
    let with_next = |at: usize| by_files.get(&[at, at + 1]).copied();
    let earlier = origins.iter().filter(|origin| origin.is_earlier).count();
    if earlier > 1 {
        // The good drops set the rule.
        return (0..earlier - 1).all(|at| with_next(at).is_some_and(|pair| pair.rows * 2 >= rows[at]));
    }
    let name = |at: usize| {
        data.fit.earlier.as_deref().filter(|_| origins[at].is_earlier).unwrap_or(data).name_of(origins[at].item)
    };
    // Periods that overlap share one unbroken run of rows; a list changes here and there.
    let is_new_state = |at: usize| {
        let has_holes = |pair: &Shared| pair.reach[0] > pair.rows && !pair.is_one_period;
        let changes_inside = |pair: &Shared| has_holes(pair) || pair.rows == rows[at].max(rows[at + 1]);
        with_next(at).is_some_and(changes_inside) && are_of_a_series(&name(at), &name(at + 1))
    };
    (origins.len() > 2 || !data.table().has_dates()) && (0..origins.len() - 1).all(is_new_state)
}

/// The files that start or end like another, or whose first row stands in the file before them.
fn suspects(data: &Dataset, memo: &mut Memo) -> Option<BTreeSet<ItemId>> {
    let count = data.meant.files.len();
    let least_rows = if count > FEW_FILES { scan::least_shared_rows(count) as u64 } else { 3 };
    let is_long_enough = |file: &&FilePlan| file.facts.as_ref().is_some_and(|facts| facts.rows >= least_rows);
    let files = || data.meant.files.iter().filter(is_long_enough);
    let mut by_end: HashMap<_, &FilePlan> = HashMap::new();
    let mut suspects = BTreeSet::new();
    for (file, ends) in files().filter_map(|file| Some((file, file.ends(&data.items)?))) {
        // The last row of a stored format is not known.
        let known = if file.layout.form.is_typed() { &ends[..1] } else { &ends[..] };
        for end in known {
            let other = by_end.insert(QueryKey::of((end, &file.folder_pairs)), file);
            let is_no_copy =
                |other: &&FilePlan| other.item != file.item && (file.digest.is_none() || other.digest != file.digest);
            suspects.extend(other.filter(is_no_copy).into_iter().flat_map(|other| [other.item, file.item]));
        }
    }

    let files: Vec<&FilePlan> = files().take(FEW_FILES + 1).collect();
    let mut is_known = true;
    for pair in files.windows(2).filter(|_| files.len() <= FEW_FILES) {
        let before = &data.items[pair[0].item].input;
        let own = &data.items[pair[1].item].input;
        if pair[0].folder_pairs != pair[1].folder_pairs || !before.is_seekable() || pair[1].layout.form.is_typed() {
            continue;
        }
        let layout = &pair[1].layout;
        let line = layout.line_below_header() + layout.label_lines.len() as u64;
        let key = own.key_for(QueryKey::of(("shared line", own.entry.revision, line)));
        let answer = memo.ask(before.subject(u64::MAX), key, Urgency::Scan, || {
            let before = before.clone();
            let own = own.clone();
            move |job: &Job| scan::holds_line_of(&before, &own, line, job)
        });
        is_known &= answer.is_some();
        if answer.is_some_and(|holds| holds.is_ok_and(|holds| *holds)) {
            suspects.extend(pair.iter().map(|file| file.item));
        }
    }
    is_known.then_some(suspects)
}
