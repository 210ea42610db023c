//! Which sheets and which doubtful text files hold the folder's table.

use std::collections::{HashMap, HashSet};

use super::names::Names;
use super::{Item, Items, Role};
use crate::meant::{Format, Text, WORDS};
use crate::model::Hashed;
use crate::source::paths;

/// Taken alone, a short file with one odd row looks like a note. Beside files with its header it is one of them.
pub fn adopt_notes(items: &mut Items) {
    if items.iter().all(|item| item.role != Role::Note) {
        return;
    }
    let tables = items.iter().filter(|item| item.role == Role::Table(Format::Delimited));
    let known: HashSet<Hashed<Text>> = tables.filter_map(Item::text).cloned().collect();
    for item in items.iter_mut().filter(|item| item.role == Role::Note) {
        let Some(text) = item.text() else { continue };
        let is_cut_alike = |other: &Text| text.width > 1 && text.dialect.delimiter == other.dialect.delimiter;
        let is_like =
            |other: &Text| text.first_row == other.first_row || (is_cut_alike(other) && is_same_table(text, other));
        if known.iter().any(|other| is_like(other)) {
            item.role = Role::Table(Format::Delimited);
        }
    }
}

/// The table is that of the text files; where there are none, that of most of the sheets' text.
pub fn choose_sheets(items: &mut Items) {
    for item in items.iter_mut().filter(|item| item.is_hidden_sheet() && item.overrule.include.is_none()) {
        if item.role == Role::Table(Format::Delimited) {
            item.role = Role::OtherSheet;
        }
    }
    let tables = |are_sheets: bool| {
        let is_wanted =
            move |item: &&Item| item.role == Role::Table(Format::Delimited) && item.input.is_sheet() == are_sheets;
        items.iter().filter(is_wanted).filter_map(|item| Some((item.text()?, weight_of(item))))
    };
    if tables(true).next().is_none() {
        return;
    }
    let mut known: HashSet<Hashed<Text>> = tables(false).map(|(text, _)| text.clone()).collect();
    if known.is_empty() {
        let mut bytes: HashMap<&[String], u64> = HashMap::new();
        tables(true).for_each(|(text, size)| *bytes.entry(&text.first_row).or_default() += size);
        known.extend(tables(true).max_by_key(|(text, _)| bytes[&text.first_row[..]]).map(|(text, _)| text.clone()));
    }
    for item in items.iter_mut().filter(|item| item.input.is_sheet() && item.overrule.include.is_none()) {
        let is_of_table = item.text().is_some_and(|text| known.iter().any(|other| is_same_table(text, other)));
        if item.role == Role::Table(Format::Delimited) && !is_of_table {
            item.role = Role::OtherSheet;
        }
    }
}

/// Its bytes. A sheet that only explains the others has none, however much it has to say.
fn weight_of(item: &Item) -> u64 {
    let is_named_so = || WORDS.names_a_side_sheet(paths::name(&item.input.path()));
    let explains = item.input.is_sheet() && item.text().is_some_and(|text| text.width == 1) && is_named_so();
    if explains { 0 } else { item.input.subject(u64::MAX).cost }
}

fn is_same_table(a: &Text, b: &Text) -> bool {
    let (a, b) = (a.tidiest(), b.tidiest());
    let [own, others] = [a, b].map(|text| Names::of(&text.first_row));
    let shared = own.shared_with(&others);
    let may_be_renamed = (shared > 0 && shared * 2 >= own.count()) || a.starts_with_data() || b.starts_with_data();
    own.are_mostly(&others) || (a.width == b.width && may_be_renamed)
}
