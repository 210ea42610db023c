//! Files that have the same rows.

use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};
use regex::Regex;

use super::{FilePlan, Items, TablePlan};
use crate::scan::{self};
use crate::source::paths;
use crate::work::{Job, Memo, QueryKey, Urgency};

/// How Spark and Databricks name the files that they write.
static PART: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^part-(?<number>[0-9]+)-(?:tid-[0-9]+-)?(?<job>[0-9a-f-]{36})").expect("the pattern is sound")
});

impl TablePlan {
    /// The sets of files that have the same rows. In each, the one with the shortest path comes first.
    pub fn copies(&self, items: &Items) -> Vec<Vec<&FilePlan>> {
        let mut by_content: HashMap<_, Vec<&FilePlan>> = HashMap::default();
        for file in self.files.iter().filter(|file| file.digest.is_some()) {
            let meaning = file.facts.as_ref().map(|facts| (&facts.keys, &facts.duration_units));
            by_content.entry((file.digest, &file.folder_pairs, &file.layout.header, meaning)).or_default().push(file);
        }
        let mut sets: Vec<_> = by_content.into_values().filter(|files| files.len() > 1).collect();
        sets.retain(|files| !are_parts_of_one_job(files, items));
        sets.iter_mut().for_each(|files| files.sort_by_key(|file| items[file.item].input.path().len()));
        sets.sort_by_key(|files| files[0].item);
        sets
    }

    /// The same, less files such as `2024-01.csv` and `2024-02.csv` with no dates in them: two periods can be equal.
    pub fn sure_copies(&self, items: &Items) -> Vec<Vec<&FilePlan>> {
        let has_dates = self.has_dates();
        let name = |file: &FilePlan| items[file.item].input.entry.name().to_owned();

        let mut sets = self.copies(items);
        sets.retain(|files| has_dates || !files[1..].iter().any(|file| are_of_a_series(&name(files[0]), &name(file))));
        // So can two stores, which only the titles name. The time of printing may differ.
        let title = |file: &FilePlan| file.text.as_ref().map(|text| text.title.concat().replace(char::is_numeric, ""));
        let is_other_title = |a: &FilePlan, b: &FilePlan| {
            title(a).zip(title(b)).is_some_and(|(a, b)| a != b && !a.is_empty() && !b.is_empty())
        };
        sets.retain(|files| !files[1..].iter().any(|file| is_other_title(files[0], file)));
        sets
    }
}

/// Files that start and end alike are read once more, to see whether all their rows are.
pub fn ask_digests(files: &mut [FilePlan], items: &Items, memo: &mut Memo) {
    let sketch = |file: &FilePlan| {
        let facts = file.facts.as_ref().filter(|facts| facts.rows > 0 && facts.fault.is_none())?;
        Some(QueryKey::of((file.ends(items)?, facts.rows, &file.folder_pairs)))
    };
    let sketches: Vec<Option<QueryKey>> = files.iter().map(sketch).collect();
    let mut is_shared = HashMap::with_capacity_and_hasher(files.len(), Default::default());
    for sketch in sketches.iter().flatten() {
        is_shared.entry(*sketch).and_modify(|is| *is = true).or_insert(false);
    }
    for (file, _) in
        files.iter_mut().zip(sketches).filter(|(_, sketch)| sketch.is_some_and(|sketch| is_shared[&sketch]))
    {
        let input = &items[file.item].input;
        let answer = memo.ask(
            input.subject(u64::MAX),
            input.key_for(QueryKey::of(("digest", &file.layout))),
            Urgency::Scan,
            || {
                let input = input.clone();
                let layout = file.layout.clone();
                move |job: &Job| scan::digest(&input, &layout, job)
            },
        );
        file.digest = answer.and_then(Result::ok).map(|digest| *digest);
    }
}

/// Whether two names differ in their digits alone, as those of two months do.
pub(super) fn are_of_a_series(a: &str, b: &str) -> bool {
    let form = |name: &str| name.replace(char::is_numeric, "");
    a != b && form(a) == form(b)
}

/// A job puts each row into one of its parts, so equal parts hold rows that are there twice.
fn are_parts_of_one_job(files: &[&FilePlan], items: &Items) -> bool {
    let mut numbers = HashSet::default();
    let mut jobs = HashSet::default();
    for file in files {
        let path = items[file.item].input.path();
        let Some(name) = PART.captures(paths::name(&path)) else { return false };
        numbers.insert(name["number"].to_owned());
        jobs.insert((paths::parent(&path).to_owned(), name["job"].to_owned()));
    }
    jobs.len() == 1 && numbers.len() == files.len()
}
