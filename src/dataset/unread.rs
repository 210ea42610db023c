//! All that may hold rows of the table and is not in it. It stays here until the user leaves it out by name.

use std::collections::HashSet;

use super::names::Names;
use super::{Dataset, Item, Items, Role};
use crate::meant::{ForeignKind, Format, Head, Series, series_of};
use crate::model::{Fault, ItemId, NodeId, name_key};
use crate::source::{Codec, Input, paths};
use crate::work::{Job, Memo, QueryKey, Urgency};

pub struct Unread {
    pub item: ItemId,
    pub why: WhyUnread,
}

pub enum WhyUnread {
    /// dryread has no reader for it.
    Kind(ForeignKind),
    /// The call is for another format.
    Format(Format),
    /// The path's pattern has another ending.
    Ending,
    /// Its lines are not cut as those of the table are.
    Text,
    HiddenSheet,
    OtherNames,
    /// So many formulas have no result, the first at this address.
    Formulas {
        count: usize,
        first: String,
    },
}

/// What the files of the table are like.
struct Likeness {
    /// The keys of the names.
    names: Vec<String>,
    files: Series,
    /// Of the sheets' own names, if the table has several in one workbook.
    sheets: HashSet<String>,
    /// The files that give rows, themselves or by a member.
    nodes: HashSet<NodeId>,
}

impl Dataset {
    pub fn find_unread(&mut self, near_misses: Items, memo: &mut Memo) {
        let is_settled = |item: &Item| item.role.is_table_for(self.call.api) && !item.input.is_sheet();
        let is_plain = self.items.iter().all(|item| is_settled(item) || item.role == Role::Marker);
        if (is_plain && near_misses.is_empty()) || !self.has_meant_table() || !self.meant.is_complete {
            return;
        }
        let table = Likeness::of(self);
        let unread = self.items.iter_enumerated().filter_map(|(index, item)| {
            let why = match self.meant.file_of(index) {
                Some(_) => self.formulas_in_table(index),
                None => why_unread(item, self.is_of_series(item, &table), &table, memo),
            };
            Some(Unread { item: index, why: why? })
        });
        self.unread = unread.collect();
        for item in near_misses {
            let why = match why_unread(&item, self.is_of_series(&item, &table), &table, memo) {
                Some(WhyUnread::Format(format)) if format.api() == self.call.api.of_files() => Some(WhyUnread::Ending),
                None if matches!(item.role, Role::Unreadable(_)) => Some(WhyUnread::Ending),
                other => other,
            };
            if why.is_some() || item.role == Role::Excluded {
                let item = self.items.push_and_get_key(Item { role: Role::Excluded, survey: None, ..item });
                self.unread.extend(why.map(|why| Unread { item, why }));
            }
        }
    }

    fn is_of_series(&self, item: &Item, table: &Likeness) -> bool {
        table.files.lacks(&self.path_of_file(item))
    }

    /// That of the workbook for a sheet.
    fn path_of_file(&self, item: &Item) -> String {
        let path = item.input.path();
        self.tree.short(if item.input.is_sheet() { paths::parent(&path) } else { &path }).into()
    }

    /// A formula in a title, or in a row or column that the recipe drops, costs nothing.
    fn formulas_in_table(&self, item: ItemId) -> Option<WhyUnread> {
        let table = self.table();
        let index = table.file_of(item)?;
        let file = &table.files[index];
        let is_left_out = |position: usize| {
            file.steps.reshaped.is_none() && file.steps.names.get(position).is_some_and(Option::is_none)
        };
        let mut cells = self.items[item].input.sheet()?.uncalculated().filter(|cell| {
            cell.line >= file.layout.first_line
                && !file.steps.drops(cell.line)
                && !cell.position.is_some_and(is_left_out)
        });
        let first = cells.next()?.address;
        Some(WhyUnread::Formulas { count: 1 + cells.count(), first })
    }
}

fn why_unread(item: &Item, is_of_series: bool, table: &Likeness, memo: &mut Memo) -> Option<WhyUnread> {
    match item.role {
        // Beside a table, it may only describe that.
        Role::Foreign(ForeignKind::Xml) if item.survey.is_none() && !is_of_series && !table.nodes.is_empty() => {
            may_list_rows(item, &table.names, memo).then_some(WhyUnread::Kind(ForeignKind::Xml))
        }
        Role::Foreign(kind) => {
            let may_hold_rows = kind.may_hold_rows()
                || (kind.may_show_table() && is_of_series)
                || (kind == ForeignKind::WebPage && (item.survey.is_some() || has_table_markup(item, memo)));
            may_hold_rows.then_some(WhyUnread::Kind(kind))
        }
        Role::Note => (is_of_series || has_header_line(item, &table.names, memo)).then_some(WhyUnread::Text),
        Role::Table(format) => {
            let is_like = names_in(item, memo).iter().any(|names| table.may_be(names, true));
            (is_like || is_of_series).then_some(WhyUnread::Format(format))
        }
        Role::OtherSheet => {
            let is_whole_file = !table.nodes.contains(&item.node);
            let is_of_series = if is_whole_file { is_of_series } else { table.sheets.contains(&series_of_sheet(item)) };
            let is_like = is_of_series || table.may_be(&item.text()?.first_row, is_whole_file);
            is_like.then(|| if item.is_hidden_sheet() { WhyUnread::HiddenSheet } else { WhyUnread::OtherNames })
        }
        // The user picked the table by its name, and this file is named as one of it.
        Role::OtherTable => {
            (is_of_series && !item.input.is_sheet() && table.nodes.len() > 1).then_some(WhyUnread::OtherNames)
        }
        Role::Empty => {
            let sheet = item.input.sheet().filter(|sheet| !sheet.is_hidden)?;
            Some(WhyUnread::Formulas {
                first: sheet.uncalculated().next()?.address,
                count: sheet.uncalculated().count(),
            })
        }
        // The last has a fault, which says the same.
        Role::Unknown
        | Role::Marker
        | Role::Archive
        | Role::Workbook
        | Role::Stale(_)
        | Role::Excluded
        | Role::Unreadable(_) => None,
    }
}

fn series_of_sheet(item: &Item) -> String {
    series_of(paths::name(&item.input.path()))
}

impl Likeness {
    fn of(data: &Dataset) -> Self {
        let alignment = &data.meant.alignment;
        let items = || data.meant.files.iter().map(|file| &data.items[file.item]);
        let is_of_folder = |column: usize| alignment.placements.iter().any(|placement| placement.is_of_folder(column));
        let own = alignment.columns.iter().enumerate().filter(|(at, _)| !is_of_folder(*at));
        let sheets = items().filter(|item| item.input.is_sheet()).map(|item| (item.node, series_of_sheet(item)));
        let sheets: Vec<(NodeId, String)> = sheets.collect();
        Self {
            names: own.map(|(_, column)| name_key(&column.name)).collect(),
            files: Series::of(items().map(|item| data.path_of_file(item))),
            sheets: sheets.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0].1.clone()).collect(),
            nodes: items().map(|item| item.node).collect(),
        }
    }

    /// Whether a table with these names may be this one. A summary beside a sheet of the table has some of them too,
    /// so only a whole file is suspected for having a few.
    fn may_be(&self, names: &[String], is_whole_file: bool) -> bool {
        let [own, known] = [names, &self.names].map(Names::of);
        let shares_most = own.shared_with(&known) * 2 > own.count().min(known.count());
        // Every name may have changed, as with the language of an export. Many small tables have two columns.
        let may_be_renamed = names.len() == self.names.len() && names.len() > 2;
        may_be_renamed || own.are_mostly(&known) || (is_whole_file && shares_most)
    }
}

/// The names of its columns, and for JSON those of each kind of object inside. One object alone is no table.
fn names_in(item: &Item, memo: &mut Memo) -> Vec<Vec<String>> {
    if item.role == Role::Table(Format::Delimited) {
        return item.text().map(|text| text.first_row.clone()).into_iter().collect();
    }
    let Some(facts) = super::plan::facts_under_own_names(item, memo) else { return Vec::new() };
    let is_table = facts.rows > 1 || facts.kinds.is_some();
    let mut all: Vec<_> = facts.keys.iter().filter(|_| is_table).map(|keys| keys.names.clone()).collect();
    for tree in &facts.fields {
        tree.visit("", &mut |_, inner| {
            all.extend(
                inner.element.iter().flat_map(|item| &item.fields).map(|fields| fields.keys().cloned().collect()),
            );
        });
    }
    all
}

fn has_table_markup(item: &Item, memo: &mut Memo) -> bool {
    ask_about(item, QueryKey::of("table markup"), memo, |input, job| {
        Ok(input.holds(b"<table", job)? || input.holds(b"<TABLE", job)?)
    })
}

/// False only for a short text that has few of the table's names.
fn may_list_rows(item: &Item, names: &[String], memo: &mut Memo) -> bool {
    let names = names.to_vec();
    ask_about(item, QueryKey::of(("names", &names)), memo, move |input, job| {
        let head = Head::read(input, job)?;
        let text = String::from_utf8_lossy(&head.bytes).to_lowercase();
        let tags: Vec<&str> = text.split('<').filter_map(|tag| tag.split([' ', '>']).next()).collect();
        let repeats_a_tag = tags.iter().collect::<HashSet<_>>().len() < tags.len();
        Ok(!head.is_all || repeats_a_tag || names.iter().filter(|name| text.contains(*name)).count() * 2 > names.len())
    })
}

/// As a printed report has: a line that is little but the table's names.
fn has_header_line(item: &Item, names: &[String], memo: &mut Memo) -> bool {
    let Some(encoding) = item.text().map(|text| text.guess.encoding) else { return false };
    let names = names.to_vec();
    let letters = |text: &str| text.chars().filter(|c| c.is_alphanumeric()).count();
    ask_about(item, QueryKey::of(("header line", &names)), memo, move |input, job| {
        let head = Head::read(input, job)?;
        let is_header = |line: &str| {
            let found: Vec<&String> = names.iter().filter(|name| line.contains(*name)).collect();
            let named: usize = found.iter().map(|name| letters(name)).sum();
            found.len() > 1 && found.len() * 3 >= names.len() * 2 && named * 4 >= letters(line) * 3
        };
        Ok(encoding.decode(&head.bytes).to_lowercase().lines().any(is_header))
    })
}

/// False until it is known, and true if the file cannot be read.
fn ask_about(
    item: &Item,
    question: QueryKey,
    memo: &mut Memo,
    test: impl FnOnce(&Input, &Job) -> Result<bool, Fault> + Send + 'static,
) -> bool {
    let input = item.input.clone().with_codec(Codec::None);
    let answer = memo
        .ask(input.subject(u64::MAX), input.key_for(question), Urgency::Probe, || move |job: &Job| test(&input, job));
    answer.is_some_and(|answer| answer.map_or(true, |is_so| *is_so))
}
