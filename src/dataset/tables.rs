//! The tables of a folder. Files with few columns in common are never stacked unless the user says so.

use std::collections::{BTreeMap, HashMap};

use super::names::Names;
use super::plan::Member;
use super::{Dataset, Item, Role, TablePlan};
use crate::meant::{Format, Text, WORDS, series_of, words_of};
use crate::model::{Api, ItemId, Recipe, name_key};
use crate::source::paths;
use crate::work::Memo;

/// Beyond this many, no further tables are told apart.
const MOST_TABLES: usize = 50;
/// A recipe that accepts this rule says that the tables are one.
pub const SEVERAL_TABLES: &str = "several-tables";

pub struct FoundTable {
    pub name: String,
    /// Ascending.
    pub items: Vec<ItemId>,
    /// Whether it is in sheets that only sum up or explain the others.
    pub is_beside: bool,
    pub is_picked: bool,
    parts: Vec<Part>,
    /// `None` for a folder's only table, which is its table as meant.
    table: Option<TablePlan>,
}

/// Files whose columns have much in common with those of the first.
#[derive(Default)]
struct Group {
    written: Vec<String>,
    names: Names,
    series: String,
    /// The words of the first file's name.
    words: Vec<String>,
    parts: Vec<Part>,
}

/// A file, or one of the tables in it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Part {
    item: ItemId,
    section: Option<usize>,
}

impl Dataset {
    /// Once the table as meant is whole. If the recipe picks some tables, the files of the others leave it.
    pub fn find_tables(&mut self, recipe: &Recipe, memo: &mut Memo) {
        if !self.meant.is_complete {
            return;
        }
        let groups = self.groups(recipe);
        let names = self.names_for(&groups);
        let has_several = groups.len() > 1;
        let found = |(Group { parts, .. }, name): (Group, String)| {
            let table = has_several.then(|| self.plan_of(&parts, memo));
            let items: Vec<ItemId> = parts.iter().map(|part| part.item).collect();
            FoundTable { is_beside: self.is_beside(&items), is_picked: false, name, items, parts, table }
        };
        self.tables = groups.into_iter().zip(names).map(found).collect();
        self.tables.sort_by_key(|own| (own.is_beside, std::cmp::Reverse(own.table.as_ref().map(TablePlan::rows))));

        for typed in &recipe.table.pick {
            match self.table_called(typed) {
                Some(at) => self.tables[at].is_picked = true,
                None => self.unknown_table = Some(typed.clone()),
            }
        }
        if has_several && self.tables.iter().any(|own| own.is_picked) {
            self.keep_picked(memo);
        } else {
            self.needs_pick = self.main_tables().count() > 1 && !recipe.accepts(SEVERAL_TABLES);
        }
    }

    pub fn main_tables(&self) -> impl Iterator<Item = &FoundTable> {
        self.tables.iter().filter(|own| !own.is_beside)
    }

    pub fn table_of<'a>(&'a self, found: &'a FoundTable) -> &'a TablePlan {
        found.table.as_ref().unwrap_or(&self.meant)
    }

    /// What the steps start from. While no table is picked, that is the largest.
    pub(super) fn unshaped(&self) -> &TablePlan {
        let largest = self.tables.first().filter(|_| self.needs_pick).map(|largest| self.table_of(largest));
        self.picked.as_ref().or(largest).unwrap_or(&self.meant)
    }

    fn text_of(&self, part: Part) -> Option<&crate::model::Hashed<Text>> {
        let whole = self.items[part.item].text()?;
        part.section.map_or(Some(whole), |at| whole.sections.get(at))
    }

    fn plan_of(&self, parts: &[Part], memo: &mut Memo) -> TablePlan {
        let members: Vec<Member> = parts.iter().map(|&part| (part.item, self.text_of(part))).collect();
        TablePlan::of(self, &members, true, memo)
    }

    fn keep_picked(&mut self, memo: &mut Memo) {
        let picked = self.tables.iter().filter(|found| found.is_picked).flat_map(|found| &found.parts);
        let mut picked: Vec<Part> = picked.copied().collect();
        picked.sort_unstable();
        for &item in self.tables.iter().flat_map(|found| &found.items) {
            let role = &mut self.items[item].role;
            match (picked.binary_search_by_key(&item, |part| part.item).is_ok(), &role) {
                (true, Role::OtherSheet) => *role = Role::Table(Format::Delimited),
                (true, _) => {}
                (false, _) => *role = Role::OtherTable,
            }
        }
        self.meant = TablePlan::combine(self, true, memo);
        self.picked = picked.iter().any(|part| part.section.is_some()).then(|| self.plan_of(&picked, memo));
    }

    /// Each with its names, unless it has none to go by.
    fn parts_of<'a>(
        &'a self,
        item: ItemId,
        names: Option<&'a [String]>,
    ) -> impl Iterator<Item = (Part, Option<&'a [String]>)> {
        let sections = self.items[item].text().map_or(&[][..], |text| &text.sections);
        let of_sections = sections.iter().enumerate();
        let of_sections =
            of_sections.map(move |(at, own)| (Part { item, section: Some(at) }, Some(&own.tidiest().first_row[..])));
        sections.is_empty().then_some((Part { item, section: None }, names)).into_iter().chain(of_sections)
    }

    fn groups(&self, recipe: &Recipe) -> Vec<Group> {
        let is_other_sheet = |item: &Item| item.role == Role::OtherSheet && !item.is_hidden_sheet();
        let other_sheets = self.items.iter_enumerated().filter(|(_, item)| is_other_sheet(item));
        let other_sheets =
            other_sheets.map(|(index, item)| (index, item.text().map(|text| &text.tidiest().first_row[..])));
        let other_sheets = other_sheets.flat_map(|(item, names)| self.parts_of(item, names));
        let files = self.meant.files.iter().flat_map(|file| {
            let has_rows = file.facts.as_ref().is_some_and(|facts| facts.rows > 0);
            let names = match file.text.as_ref().filter(|text| text.unwrapped.is_some() || text.joined.is_some()) {
                Some(text) if text.tidiest().starts_with_data() || text.tidiest().is_first_like_the_rest => None,
                Some(text) => file.layout.header.as_ref().map(|_| &text.tidiest().first_row[..]),
                None => file.source(&self.items).header,
            };
            // The user's word puts a sheet into the table, whatever its names.
            let is_said = self.items[file.item].overrule.include == Some(true);
            self.parts_of(file.item, names.filter(|_| has_rows && !file.has_no_names() && !is_said))
        });
        let mut groups: Vec<Group> = Vec::new();
        let mut nameless = Vec::new();
        // Sheets that were found not to hold the table form groups of their own.
        for members in [files.collect::<Vec<_>>(), other_sheets.collect()] {
            let first = groups.len();
            // Most files share their names with the one before, down to the place in memory.
            let mut group_at: foldhash::HashMap<*const [String], usize> = Default::default();
            for (part, names) in members {
                let Some(names) = names else {
                    nameless.push(part);
                    continue;
                };
                let group = *group_at.entry(names).or_insert_with(|| {
                    let own = self.group_for(part.item, names, recipe);
                    let is_related = |group: &Group| {
                        group.parts.last().is_none_or(|last| last.item != part.item)
                            && group.is_related(&own, self.call.api)
                    };
                    let related = (first..groups.len()).find(|&at| is_related(&groups[at]));
                    related.or((groups.len() >= first + MOST_TABLES).then_some(first)).unwrap_or_else(|| {
                        groups.push(own);
                        groups.len() - 1
                    })
                });
                groups[group].parts.push(part);
            }
            if groups.is_empty() && !nameless.is_empty() {
                groups.push(Group::default());
            }
            for part in nameless.drain(..) {
                let width = self.items[part.item].text().map(|text| text.width);
                let series = series_of(&self.own_name(part.item));
                let fit = |at: &usize| {
                    let group = &groups[*at];
                    (Some(group.written.len()) == width, group.series == series, group.parts.len())
                };
                let best = (0..groups.len()).max_by_key(fit).unwrap_or_default();
                groups[best].parts.push(part);
            }
        }
        groups.iter_mut().for_each(|group| group.parts.sort_unstable());
        groups
    }

    fn group_for(&self, item: ItemId, names: &[String], recipe: &Recipe) -> Group {
        let renamed = |name: &String| recipe.column(name).map_or(name, |steps| &steps.name).clone();
        let written: Vec<String> = names.iter().map(renamed).collect();
        let name = self.own_name(item);
        Group {
            names: Names::of(&written),
            written,
            series: series_of(&name),
            words: words_of(&name),
            parts: Vec::new(),
        }
    }

    fn is_beside(&self, items: &[ItemId]) -> bool {
        let is_beside = |&index: &ItemId| {
            let item = &self.items[index];
            let Some(text) = item.text().filter(|_| item.role == Role::OtherSheet) else { return false };
            let repeats_names = || text.first_row.iter().all(|name| self.has_column_as_meant(name));
            !text.has_sure_header() || WORDS.names_a_side_sheet(&self.own_name(index)) || repeats_names()
        };
        items.iter().all(is_beside)
    }

    /// That of the file less its endings, or that of the sheet.
    pub(super) fn own_name(&self, item: ItemId) -> String {
        let input = &self.items[item].input;
        let path = input.path();
        let name = paths::name(&path);
        if input.is_sheet() { name } else { stem_of(name) }.into()
    }

    /// Each is the first of its candidates that no other group has, so that next month's files give the same.
    fn names_for(&self, groups: &[Group]) -> Vec<String> {
        let candidates = |group: &Group| {
            // A few files show what all are called.
            let items = || group.parts.iter().take(20).map(|part| part.item);
            let paths: Vec<String> = items().map(|item| self.items[item].input.path()).collect();
            let own: Vec<String> = items().map(|item| self.own_name(item)).collect();
            let above = paths.iter().map(|path| stem_of(paths::name(paths::parent(path))));
            [
                shared_words(own.iter().map(String::as_str)),
                shared_words(above),
                own.first().cloned().unwrap_or_default(),
            ]
        };
        let all: Vec<[String; 3]> = groups.iter().map(candidates).collect();
        let mut uses: HashMap<String, usize> = HashMap::new();
        let name = |own: &[String; 3]| {
            let is_own =
                |&at: &usize| !own[at].is_empty() && all.iter().filter(|other| other[at] == own[at]).count() == 1;
            let name = &own[(0..own.len()).find(is_own).unwrap_or(own.len() - 1)];
            let count = uses.entry(name_key(name)).and_modify(|count| *count += 1).or_insert(1);
            if *count == 1 { name.clone() } else { format!("{name}_{count}") }
        };
        all.iter().map(name).collect()
    }

    /// A table goes by its name. So that a recipe outlives a change in that, it goes by that of any of its files too.
    fn table_called(&self, typed: &str) -> Option<usize> {
        let typed = name_key(typed);
        let names_it = |&item: &ItemId| {
            let own = self.own_name(item);
            [shared_words([own.as_str()].into_iter()), own, self.name_of(item)].iter().any(|own| name_key(own) == typed)
        };
        let by_name = self.tables.iter().position(|own| name_key(&own.name) == typed);
        by_name.or_else(|| self.tables.iter().position(|own| own.items.iter().any(names_it)))
    }
}

impl Group {
    fn is_related(&self, other: &Self, api: Api) -> bool {
        let shared = self.names.shared_with(&other.names);
        let fewer = self.names.count().min(other.names.count());
        let has_as_many = self.names.count() == other.names.count();
        let is_one_series = self.series == other.series;
        // Two tables may well share a date and an amount. In a format that names its cells, keys come and go.
        let half_is_enough = api != Api::Csv || is_one_series || (fewer > 2 && has_as_many);
        let may_be_renamed = is_one_series && has_as_many && shared * 3 >= fewer;
        let shares_enough = shared * 2 > fewer || (shared * 2 == fewer && half_is_enough) || may_be_renamed;
        shares_enough && (is_one_series || !(self.has_own_subject(other) && other.has_own_subject(self)))
    }

    /// Whether a column that the other lacks is named after what its files hold, as `order_id` is after `orders`.
    fn has_own_subject(&self, other: &Self) -> bool {
        let is_same =
            |word: &str, own: &str| word.chars().count() > 2 && own.trim_end_matches('s') == word.trim_end_matches('s');
        let is_key_of_subject = |name: &str| match &words_of(name)[..] {
            [only] => is_same(only, &self.series),
            [subject, last] => self.words.iter().any(|own| is_same(subject, own)) && WORDS.names_a_key(last),
            _ => false,
        };
        self.written.iter().any(|name| !other.names.has(name) && is_key_of_subject(name))
    }
}

fn stem_of(name: &str) -> &str {
    name.split('.').next().unwrap_or(name)
}

/// The words that most of the names have, less numbers and months: `orders` for `orders_2024-01` and `orders_feb`.
fn shared_words<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    let mut all = 0;
    for name in names {
        let words = name.split(|c: char| !c.is_alphabetic());
        let words: Vec<&str> =
            words.filter(|word| !word.is_empty() && word.parse::<chrono::Month>().is_err()).collect();
        *counts.entry(words.join("_")).or_default() += 1;
        all += 1;
    }
    counts.into_iter().find(|(_, count)| count * 2 > all).map(|(words, _)| words).unwrap_or_default()
}
