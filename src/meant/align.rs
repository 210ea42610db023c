//! One table from many files: columns are matched by name, and each gets a type that loses nothing.

use std::collections::{HashMap, HashSet};

use typed_index_collections::TiVec;

use super::conventions::{self, Conventions};
use super::types::{StoredValues, merge, merge_stored, outgrows_decimals, settle, type_for_values};
use super::{Placement, Profile, Spelling, TextReason, Twins, holds};
use crate::model::{DataType, DurationUnit, Field, FileId, Hashed, Overrule, bare_name, name_key};

/// By the key of each name.
pub fn positions_by_name(columns: &[Field]) -> foldhash::HashMap<String, usize> {
    columns.iter().enumerate().map(|(index, column)| (name_key(&column.name), index)).collect()
}

/// What one file brings to the table.
pub struct FileColumns<'a> {
    pub header: Option<&'a [String]>,
    /// The cells in a usual row.
    pub width: usize,
    /// By position; none while the file is still being read.
    pub profiles: &'a [Profile],
    /// The types, where the file stores them.
    pub kinds: Option<&'a [DataType]>,
    /// By position, where stored types differ between files.
    pub stored_values: &'a [StoredValues],
    pub duration_units: &'a [DurationUnit],
    pub is_sheet: bool,
    /// The positions in which a sheet stores numbers that are not whole.
    pub stored_fractions: &'a [usize],
    pub rows: u64,
    pub folder_pairs: &'a [(String, Option<String>)],
    pub overrule: &'a Overrule,
    /// Files that share it are taken to come from one system.
    pub delimiter: &'a str,
    /// By position: the names that a recipe gives, in place of the header's.
    pub given_names: Option<&'a [Option<String>]>,
    /// How a cell of text is read.
    pub text: Spelling,
}

#[derive(Default)]
pub struct Alignment {
    pub columns: Vec<Field>,
    /// Why a column that looks like numbers or dates is text.
    pub text_reasons: Vec<Option<TextReason>>,
    /// The columns whose values do not allow the type that was wished for.
    pub unmet: Vec<usize>,
    /// One for each source.
    pub placements: TiVec<FileId, Hashed<Placement>>,
}

#[derive(Default)]
struct Columns {
    names: Vec<String>,
    by_key: HashMap<String, usize>,
}

impl Columns {
    fn index(&mut self, name: &str) -> usize {
        *self.by_key.entry(name_key(name)).or_insert_with(|| {
            self.names.push(name.into());
            self.names.len() - 1
        })
    }
}

/// Files of one header and width, which are placed alike.
#[derive(PartialEq, Eq, Hash)]
struct ColumnSet<'a> {
    header: Option<&'a [String]>,
    width: usize,
    /// Which positions have a name or hold anything.
    used: Vec<bool>,
    given_names: Option<&'a [Option<String>]>,
}

/// What a call and a recipe say about the table.
#[derive(Default)]
pub struct Wishes {
    /// It names the columns when no file has a header.
    pub schema: Vec<String>,
    /// What the call's date pattern says.
    pub day_first: Option<bool>,
    /// By a name's key: a type that the column gets if its values allow.
    pub kinds: HashMap<String, DataType>,
}

impl Alignment {
    pub fn of<'s>(sources: &[FileColumns<'s>], wishes: &Wishes) -> Self {
        let shapes: Vec<ColumnSet> = sources.iter().map(FileColumns::shape).collect();
        let mut weights: HashMap<&ColumnSet, (u64, usize)> = HashMap::new();
        for (index, (shape, source)) in shapes.iter().zip(sources).enumerate() {
            weights.entry(shape).or_insert((0, index)).0 += source.rows;
        }
        // The files with most rows spell the names and set their order.
        let mut ranked: Vec<_> = weights.into_iter().collect();
        ranked.sort_by_key(|&(shape, (rows, first))| (shape.header.is_none(), std::cmp::Reverse(rows), first));
        let usual = ranked.first().and_then(|(shape, _)| shape.header).unwrap_or(&wishes.schema);
        let mut columns = Columns::default();
        let mut placed: HashMap<&ColumnSet, Vec<Option<usize>>> = HashMap::new();
        let headers = ranked.iter().rev().filter_map(|(shape, _)| shape.header);
        let first_of_width: HashMap<usize, &[String]> = headers.map(|header| (header.len(), header)).collect();
        for (shape, _) in &ranked {
            let fitting = first_of_width.get(&shape.width).copied();
            let names = shape
                .given_names
                .map_or_else(|| unique_names(shape.header.or(fitting).unwrap_or(usual), shape), Vec::from);
            placed.insert(shape, names.iter().map(|name| Some(columns.index(name.as_ref()?))).collect());
        }
        let mut folder_values: HashMap<usize, (Profile, Twins)> = HashMap::new();
        for (key, value) in sources.iter().flat_map(|source| source.folder_pairs) {
            let (profile, twins) = folder_values.entry(columns.index(key)).or_default();
            profile.add(value.as_deref().unwrap_or_default());
            twins.add(value.as_deref().unwrap_or_default());
            profile.has_twins = twins.are_found && profile.may_have_twins();
        }

        let mut kinds = vec![DataType::Void; columns.names.len()];
        let mut text_reasons = vec![None; columns.names.len()];
        for (source, shape) in sources.iter().zip(&shapes) {
            for (column, kind) in placed[shape].iter().zip(source.kinds.unwrap_or_default()) {
                let Some(column) = *column else { continue };
                let merged = merge_stored(&kinds[column], kind);
                let is_typed = |kind: &DataType| !matches!(kind, DataType::String | DataType::Void);
                if merged == DataType::String && (is_typed(kind) || is_typed(&kinds[column])) {
                    text_reasons[column] = Some(TextReason::StoredTypesDiffer);
                }
                kinds[column] = merged;
            }
        }
        let differing: Vec<usize> = (0..kinds.len()).filter(|&column| text_reasons[column].is_some()).collect();
        for column in differing {
            let of_file = |(source, shape): (&FileColumns<'s>, &ColumnSet)| {
                let position = placed[shape].iter().position(|own| *own == Some(column))?;
                Some((source.kinds?.get(position)?, source.stored_values.get(position)))
            };
            let files: Option<Vec<_>> =
                sources.iter().zip(&shapes).filter_map(of_file).map(|(kind, values)| Some((kind, *values?))).collect();
            if let Some(kind) = files.and_then(|files| type_for_values(&files)) {
                kinds[column] = kind;
                text_reasons[column] = None;
            }
        }
        let mut are_doubles = vec![true; kinds.len()];
        let is_stored: Vec<bool> = kinds.iter().map(|kind| *kind != DataType::Void).collect();
        let mut add = |column: usize, profile: &Profile, spelling, known: Conventions| {
            if is_stored[column] {
                return;
            }
            let own = profile.kind(spelling);
            are_doubles[column] &=
                own == DataType::Void || (own.is_number() && profile.may_be_real() && spelling != Spelling::Comma);
            kinds[column] = merge(&kinds[column], own);
            let reason = profile.ambiguity(known).or(profile.has_leading_zeros.then_some(TextReason::LeadingZeros));
            let reason = profile.holds_rounded_ids().then_some(TextReason::RoundedIds).or(reason);
            let reason = profile.has_twins.then_some(TextReason::Twins).or(reason);
            text_reasons[column] = text_reasons[column].or(reason.filter(|_| spelling == Spelling::Text));
        };
        for (&column, (profile, _)) in &folder_values {
            let spelling =
                Some(profile.spelling(Conventions::default())).filter(|found| !profile.is_spelled_otherwise(*found));
            add(
                column,
                profile,
                spelling.filter(|_| !profile.has_null_words).unwrap_or(Spelling::Text),
                Conventions::default(),
            );
        }
        let mut spellings = Vec::with_capacity(sources.len());
        let columns_of: Vec<&[Option<usize>]> = shapes.iter().map(|shape| &placed[shape][..]).collect();
        let conventions = conventions::settle(sources, &columns_of, wishes.day_first);
        let finest_units = finest_units(sources, &columns_of);
        for ((source, columns), conventions) in sources.iter().zip(columns_of).zip(conventions) {
            let mut own = Vec::new();
            for ((column, profile), known) in
                columns.iter().zip(source.profiles).zip(conventions).filter(|_| source.kinds.is_none())
            {
                let spelling = profile.spelling(known);
                column.inspect(|&column| add(column, profile, spelling, known));
                own.push(spelling);
            }
            let stored = |kind: &DataType| if *kind == DataType::Binary { Spelling::Bytes } else { Spelling::Text };
            own.extend(source.kinds.into_iter().flatten().map(stored));
            for (position, column, places) in source.durations(columns) {
                if finest_units[&column] > places {
                    own[position] = Spelling::Scaled(finest_units[&column] - places);
                }
            }
            spellings.push(own);
        }
        for ((source, shape), own) in sources.iter().zip(&shapes).zip(&mut spellings) {
            for (position, kind) in source.kinds.unwrap_or_default().iter().enumerate() {
                let is_real = |kind: &DataType| matches!(kind, DataType::Float | DataType::Double);
                let in_table = placed[shape].get(position).copied().flatten().map(|column| &kinds[column]);
                if is_real(kind) && in_table.is_some_and(|kind| kind.is_number() && !is_real(kind)) {
                    own[position] = Spelling::Real;
                }
            }
        }
        let mut unmet = Vec::new();
        for (column, kind) in kinds.iter_mut().enumerate() {
            let wished = wishes.kinds.get(&name_key(&columns.names[column]));
            let is_met = |wished: &&DataType| is_stored[column] || wished.is_nested() || holds(wished, kind);
            unmet.extend(wished.filter(|wished| !is_met(wished)).map(|_| column));
            *kind = match wished.filter(is_met) {
                Some(wished) => wished.clone(),
                None if is_stored[column] => kind.clone(),
                None if are_doubles[column] && outgrows_decimals(kind) => DataType::Double,
                None => settle(kind.clone()),
            };
        }

        let mut shared: HashMap<_, Hashed<Placement>> = HashMap::new();
        let placements = sources.iter().zip(&shapes).zip(spellings).map(|((source, shape), spellings)| {
            let keys: Vec<&str> = source.folder_pairs.iter().map(|(key, _)| key.as_str()).collect();
            let placement =
                shared.entry((shape, spellings, keys, source.text)).or_insert_with_key(|(_, spellings, keys, text)| {
                    let pair_columns = keys.iter().map(|key| columns.by_key[&name_key(key)]);
                    Hashed::from(Placement::new(&placed[shape], spellings, *text, pair_columns, &kinds))
                });
            placement.clone()
        });
        let placements = placements.collect();
        Self {
            columns: columns.names.into_iter().zip(kinds).map(|(name, kind)| Field::new(name, kind)).collect(),
            text_reasons,
            unmet,
            placements,
        }
    }
}

/// By column: the most decimal places of a second that a file counts its durations in.
fn finest_units(sources: &[FileColumns], columns_of: &[&[Option<usize>]]) -> HashMap<usize, u8> {
    let mut finest = HashMap::new();
    for (_, column, places) in sources.iter().zip(columns_of).flat_map(|(source, columns)| source.durations(columns)) {
        finest.entry(column).and_modify(|most: &mut u8| *most = places.max(*most)).or_insert(places);
    }
    finest
}

impl<'a> FileColumns<'a> {
    /// The position, the column and the unit of each duration that is a column itself.
    fn durations(&self, columns: &[Option<usize>]) -> impl Iterator<Item = (usize, usize, u8)> {
        let own = self.duration_units.iter().filter(|unit| unit.inside.is_empty());
        own.filter_map(|unit| Some((unit.position, (*columns.get(unit.position)?)?, unit.places)))
    }

    fn shape(&self) -> ColumnSet<'a> {
        let named = |position: usize| {
            self.header.map_or(position < self.width, |names| {
                names.get(position).is_some_and(|name| !bare_name(name).is_empty())
            })
        };
        let holds = |position: usize| {
            self.profiles.get(position).is_some_and(|profile| profile.has_values || profile.has_null_words)
        };
        let positions = self.profiles.len().max(self.header.map_or(self.width, <[_]>::len));
        let mut used: Vec<bool> = (0..positions).map(|position| named(position) || holds(position)).collect();
        // A delimiter at the end of every line makes no column.
        used.truncate(used.iter().rposition(|&used| used).map_or(0, |last| last + 1));
        ColumnSet {
            header: self.header,
            width: self.header.map_or(self.width, <[_]>::len),
            used,
            given_names: self.given_names,
        }
    }
}

/// A name for each position of a file: a repeated one becomes `name_2`, a blank one `column_4`, and cells beyond
/// the header go to `extra_1`.
fn unique_names(header: &[String], ColumnSet { width, used, .. }: &ColumnSet) -> Vec<Option<String>> {
    let mut taken = HashSet::new();
    let written: HashSet<String> = header.iter().map(|name| name_key(name)).collect();
    let mut next_number: HashMap<String, usize> = HashMap::new();
    let name = |position: usize| {
        let base = match header.get(position).map(|name| bare_name(name)) {
            Some(name) if !name.is_empty() => name.into(),
            None if position >= *width => format!("extra_{}", position + 1 - width.max(&header.len())),
            _ => format!("column_{}", position + 1),
        };
        let number = next_number.entry(name_key(&base)).or_insert(1);
        let numbered = std::iter::repeat_with(|| {
            *number += 1;
            format!("{base}_{number}")
        });
        let free = numbered.filter(|name| !written.contains(&name_key(name)));
        std::iter::once(base.clone()).chain(free).find(|name| taken.insert(name_key(name)))
    };
    (0..used.len()).map(name).collect()
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::check_table;

    #[test]
    fn equal_files() {
        check_table(
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n"), ("d/b.csv", b"id,name\n3,Cy\n")],
            &expect![[r#"
            id: int | name: string
            1 | Ann
            2 | Bo
            3 | Cy
        "#]],
        );
    }

    #[test]
    fn by_name_in_any_order_and_case() {
        check_table(
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n"), ("d/b.csv", b"Name,ID,qty\nCy,3.5,7\n")],
            &expect![[r#"
            id: decimal(2,1) | name: string | qty: int
            1 | Ann | null
            2 | Bo | null
            3.5 | Cy | 7
        "#]],
        );
    }

    #[test]
    fn blank_and_repeated_names() {
        check_table(
            &[("d/a.csv", b"id,,id\n1,2,3\n")],
            &expect![[r#"
            id: int | column_2: int | id_2: int
            1 | 2 | 3
        "#]],
        );
    }
}
