//! Holds the columns of one file to those that are expected: their names and their order.

use std::collections::HashSet;

use super::Change;
use crate::dataset::Dataset;
use crate::dataset::names::are_alike;
use crate::meant::Form;
use crate::model::{Expect, name_key};
use crate::scan::TableRows;

/// Names are compared in pairs, so with more unknown ones than this only their places count.
const MOST_GUESSED: usize = 100;

/// The names of a file's own columns, in its order.
fn names_in(file: &TableRows) -> Vec<&str> {
    file.placement.columns.iter().flatten().map(|&column| file.columns[column].name.as_str()).collect()
}

pub fn changes(data: &Dataset, file: &TableRows, expect: &Expect) -> Vec<Change> {
    let own = names_in(file);
    if expect.columns.is_empty() {
        let lacks = |name: &&String| {
            own.iter()
                .copied()
                .chain(file.folder_pairs.iter().map(|(key, _)| key.as_str()))
                .all(|own| name_key(own) != name_key(name))
        };
        return expect.key.iter().filter(lacks).map(|column| Change::Missing { column: column.clone() }).collect();
    }
    let own_keys: HashSet<String> = own.iter().map(|name| name_key(name)).collect();
    let of_folders: HashSet<String> = file.folder_pairs.iter().map(|(key, _)| name_key(key)).collect();
    let is_due = |name: &str, optional: bool| {
        let is_left_out = data.recipe.column(name).is_some_and(|steps| steps.leave_out);
        own_keys.contains(&name_key(name)) || !(optional || is_left_out || of_folders.contains(&name_key(name)))
    };
    let due = expect.columns.iter().filter(|column| is_due(&column.name, column.optional));
    let due: Vec<&str> = due.map(|column| column.name.as_str()).collect();
    let due_keys: HashSet<String> = due.iter().map(|name| name_key(name)).collect();
    let split = |names: &[&str], known: &HashSet<String>| -> (Vec<usize>, Vec<usize>) {
        (0..names.len()).partition(|&at| known.contains(&name_key(names[at])))
    };
    let (kept, missing) = split(&due, &own_keys);
    let (found, mut added) = split(&own, &due_keys);

    let mut changes = Vec::new();
    // Spark reads the other formats by name.
    let has_order = file.layout.form == Form::Delimited;
    let is_lone = missing.len() == 1 && added.len() == 1 && !has_order;
    for at in missing {
        let by_name = || added.iter().take(MOST_GUESSED).position(|&new| are_alike(due[at], own[new]));
        let successor = added.binary_search(&at).ok().filter(|_| has_order).or_else(by_name).or(is_lone.then_some(0));
        changes.push(match successor {
            Some(index) => Change::Renamed { column: due[at].into(), to: own[added.remove(index)].into() },
            None => Change::Missing { column: due[at].into() },
        });
    }
    if !expect.other_columns {
        changes.extend(added.into_iter().map(|position| Change::Added { column: own[position].into(), position }));
    }
    let moved = kept.iter().zip(&found).find(|&(&expected, &at)| name_key(due[expected]) != name_key(own[at]));
    if let Some((&expected, _)) = moved.filter(|_| has_order && !expect.any_order) {
        let position = own.iter().position(|name| name_key(name) == name_key(due[expected])).unwrap_or(expected);
        changes.push(Change::Moved { column: due[expected].into(), expected, position });
    }
    changes
}
