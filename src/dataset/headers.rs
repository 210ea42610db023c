//! The matrix of header groups by columns: where each column of each file lands in Spark.

use std::sync::Arc;

use foldhash::HashMap;
use typed_index_collections::TiVec;

use super::{Dataset, FilePlan, Items, SparkTable};
use crate::meant::{may_head_pivot, positions_by_name};
use crate::model::{Api, DataType, Field, ItemId, Sparse, name_key};
use crate::source::Entry;
use crate::spark::options;

/// So many stand for their group, which may have a hundred thousand.
const FEW_FILES: usize = 10;

/// What becomes of one column of a group of files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Landing {
    /// It arrives under its name. The number is its position in the file, from 0.
    InPlace(usize),
    /// It arrives, although the file spells it so.
    Near(usize, String),
    /// Its values end up in the column of this name.
    Moved(usize, String),
    /// Spark has no column for it.
    Dropped(usize),
    /// Spark does not cut the file's lines where its cells end.
    Uncut(usize),
    /// The file stores it as this other type.
    Retyped(usize, DataType),
    Missing,
}

impl Landing {
    pub fn position(&self) -> Option<usize> {
        match *self {
            Self::InPlace(at)
            | Self::Near(at, _)
            | Self::Moved(at, _)
            | Self::Dropped(at)
            | Self::Uncut(at)
            | Self::Retyped(at, _) => Some(at),
            Self::Missing => None,
        }
    }

    /// Whether values are lost or end up in the wrong place.
    pub fn is_harmful(&self) -> bool {
        matches!(self, Self::Moved(..) | Self::Dropped(_) | Self::Uncut(_))
    }
}

/// Files with equal headers.
pub struct HeaderGroup {
    pub items: Vec<ItemId>,
    pub rows: Option<u64>,
    /// In the files' order and spelling. Files with no header have the names that they are given by position.
    pub names: Vec<String>,
    pub has_header: bool,
    /// Whether Spark's column names come from one of these files.
    pub gives_header: bool,
    /// One for each column of the matrix.
    pub landings: Landings,
}

#[derive(Default)]
pub struct Landings {
    present: Sparse<Landing>,
    width: usize,
}

impl Landings {
    pub fn iter(&self) -> impl Iterator<Item = &Landing> {
        self.present.each().take(self.width).map(|own| own.unwrap_or(&Landing::Missing))
    }

    /// All but the missing ones, each with its column.
    pub fn present(&self) -> impl ExactSizeIterator<Item = (usize, &Landing)> {
        self.present.filled()
    }

    pub fn get(&self, column: usize) -> Option<&Landing> {
        (column < self.width).then(|| &self[column])
    }

    pub fn lacks_any(&self) -> bool {
        self.present().len() < self.width
    }
}

impl std::ops::Index<usize> for Landings {
    type Output = Landing;

    fn index(&self, column: usize) -> &Landing {
        self.present.get(column).unwrap_or(&Landing::Missing)
    }
}

#[derive(Default)]
pub struct Headers {
    pub columns: Vec<Field>,
    /// Whether Spark fills its columns by position, as for CSV, rather than by name.
    pub by_position: bool,
    /// When by position: the column that each of Spark's stands for.
    pub targets: Vec<Option<usize>>,
    /// The one that gives the header first, then the largest.
    pub groups: Vec<HeaderGroup>,
    group_of_item: TiVec<ItemId, Option<u32>>,
}

impl Headers {
    pub fn combine(data: &Dataset) -> Self {
        let Dataset { items, spark, .. } = data;
        let mut headers = if data.call.api == Api::Csv { Self::by_position(data) } else { Self::by_name(items, spark) };
        let gives = |item: &ItemId| is_same(&items[*item].input.entry, spark.prediction.schema_file.as_ref());
        headers.groups.iter_mut().for_each(|group| group.gives_header = group.items.iter().any(gives));
        headers.groups.sort_by_key(|group| (!group.gives_header, std::cmp::Reverse(group.items.len())));
        headers.group_of_item = vec![None; items.len()].into();
        for (index, group) in (0..).zip(&headers.groups) {
            group.items.iter().for_each(|&item| headers.group_of_item[item] = Some(index));
        }
        headers
    }

    pub fn group_of(&self, item: ItemId) -> Option<usize> {
        self.group_of_item.get(item)?.map(|group| group as usize)
    }

    /// Whether a group has a column of its own where the first group has one that it lacks.
    pub fn is_likely_rename(&self, group: usize, column: usize) -> bool {
        let usual = &self.groups[0].landings;
        let own = &self.groups[group].landings;
        let replaces =
            |at| usual.present().any(|(column, usual)| usual.position() == Some(at) && own[column] == Landing::Missing);
        usual[column] == Landing::Missing && own[column].position().is_some_and(replaces)
    }

    pub fn lacks_column(&self, item: ItemId) -> bool {
        self.by_position && self.group_of(item).is_some_and(|group| self.groups[group].landings.lacks_any())
    }

    fn by_position(data: &Dataset) -> Self {
        let Dataset { items, meant, spark, .. } = data;
        let prediction = &spark.prediction;
        let placements = &meant.alignment.placements;
        let mut is_in_files = vec![false; meant.alignment.columns.len()];
        let mut groups = Vec::<(HeaderGroup, &[Option<usize>], bool)>::new();
        let mut index = HashMap::default();
        for (file, placement) in meant.files.iter().zip(placements) {
            let is_cut = data.is_cut_right(&file.layout);
            let group = *index.entry((&file.layout.header, &placement.columns, is_cut)).or_insert_with(|| {
                placement.columns.iter().flatten().for_each(|&column| is_in_files[column] = true);
                let given = |(at, column): (usize, &Option<usize>)| match file
                    .layout
                    .header
                    .as_ref()
                    .and_then(|names| names.get(at))
                {
                    Some(written) => written.clone(),
                    None => column.map(|column| meant.alignment.columns[column].name.clone()).unwrap_or_default(),
                };
                let names = placement.columns.iter().enumerate().map(given).collect();
                groups.push((HeaderGroup::new(names, file.layout.header.is_some()), &placement.columns, is_cut));
                groups.len() - 1
            });
            groups[group].0.add(file.item, file.facts.as_ref().map(|facts| facts.rows));
        }
        let width = is_in_files.iter().rposition(|&is| is).map_or(0, |last| last + 1);
        let columns = meant.alignment.columns[..width].to_vec();

        // Which column each of Spark's stands for: by its name if that is known, else as in the file that gave it.
        let giver =
            meant.files.position(|file| is_same(&items[file.item].input.entry, prediction.schema_file.as_ref()));
        let usual = giver
            .map(|file| &placements[file].columns[..])
            .or(groups.iter().max_by_key(|group| group.0.rows).map(|group| group.1));
        let by_key: HashMap<String, usize> = positions_by_name(&columns);
        let spark_columns = prediction.columns[..prediction.data_columns]
            .iter()
            .filter(|column| column.name != options::corrupt_column(&data.call));
        let mut targets: Vec<(Option<usize>, &str)> = Vec::new();
        for (at, column) in spark_columns.enumerate() {
            let as_usual = || usual.and_then(|usual| *usual.get(at)?);
            targets.push((by_key.get(&name_key(&column.name)).copied().or_else(as_usual), &column.name));
        }
        if prediction.columns.is_empty() {
            let name = |column: &Option<usize>| column.map_or("", |column| columns[column].name.as_str());
            targets.extend(usual.into_iter().flatten().map(|column| (*column, name(column))));
        }
        for (group, placed, is_cut) in &mut groups {
            let landing = |(at, column): (usize, &Option<usize>)| {
                let (column, written) = ((*column)?, &group.names[at]);
                let landing = match targets.get(at) {
                    _ if !*is_cut => Landing::Uncut(at),
                    None => Landing::Dropped(at),
                    Some((target, name)) if *target != Some(column) => Landing::Moved(at, (*name).into()),
                    Some(_) if *written != columns[column].name => Landing::Near(at, written.clone()),
                    Some(_) => Landing::InPlace(at),
                };
                Some((column, landing))
            };
            group.landings = Landings { present: placed.iter().enumerate().filter_map(landing).collect(), width };
        }
        let targets = targets.into_iter().map(|(column, _)| column).collect();
        Self {
            groups: groups.into_iter().map(|group| group.0).collect(),
            targets,
            columns,
            by_position: true,
            ..Self::default()
        }
    }

    fn by_name(items: &Items, spark: &SparkTable) -> Self {
        let prediction = &spark.prediction;
        let mut columns = prediction.columns[..prediction.data_columns].to_vec();
        let in_spark = if prediction.columns.is_empty() { usize::MAX } else { columns.len() };
        let mut by_key: HashMap<String, usize> = positions_by_name(&columns);
        let mut groups = Vec::<(HeaderGroup, &[Field])>::new();
        let mut index = HashMap::default();
        for (item, entry) in items
            .iter_enumerated()
            .filter(|(_, item)| item.input.member.is_none())
            .map(|(at, item)| (at, &item.input.entry))
        {
            let Some(fields) = prediction.file_schemas.get(&entry.revision) else { continue };
            let group = *index.entry(fields).or_insert_with(|| {
                for field in fields.iter() {
                    by_key.entry(name_key(&field.name)).or_insert_with(|| {
                        columns.push(field.clone());
                        columns.len() - 1
                    });
                }
                groups.push((HeaderGroup::new(fields.iter().map(|field| field.name.clone()).collect(), true), fields));
                groups.len() - 1
            });
            groups[group].0.add(item, spark.file_rows(entry));
        }
        for (group, fields) in &mut groups {
            let landing = |(at, field): (usize, &Field)| {
                let column = by_key[&name_key(&field.name)];
                let landing = match &columns[column] {
                    _ if column >= in_spark => Landing::Dropped(at),
                    known if known.kind != field.kind => Landing::Retyped(at, field.kind.clone()),
                    known if known.name != field.name => Landing::Near(at, field.name.clone()),
                    _ => Landing::InPlace(at),
                };
                (column, landing)
            };
            group.landings =
                Landings { present: fields.iter().enumerate().map(landing).collect(), width: columns.len() };
        }
        Self { groups: groups.into_iter().map(|group| group.0).collect(), columns, ..Self::default() }
    }
}

impl HeaderGroup {
    fn new(names: Vec<String>, has_header: bool) -> Self {
        Self { items: Vec::new(), rows: Some(0), names, has_header, gives_header: false, landings: Landings::default() }
    }

    fn add(&mut self, item: ItemId, rows: Option<u64>) {
        self.items.push(item);
        self.rows = self.rows.zip(rows).map(|(sum, rows)| sum + rows);
    }
}

fn is_same(entry: &Entry, other: Option<&Arc<Entry>>) -> bool {
    other.is_some_and(|other| other.revision == entry.revision)
}

impl Dataset {
    /// Whether a file's first line can be the header of a pivot table or a row, and no like file shows which.
    pub fn may_be_pivot(&self, item: ItemId) -> bool {
        let Some(group) = self.headers.group_of(item).map(|group| &self.headers.groups[group]) else { return false };
        let first_row = |item: ItemId| self.items[item].text().map(|text| &text.first_row);
        let start_alike = || group.items.iter().take(FEW_FILES).all(|&other| first_row(other) == first_row(item));
        self.items[item].overrule.header.is_none()
            && first_row(item).is_some_and(|row| may_head_pivot(row))
            && (group.items.len() == 1 || (!group.has_header && start_alike()))
    }

    /// Whether such a line stays a row, and the call does not say that it is one.
    pub fn keeps_possible_header(&self, file: &FilePlan) -> bool {
        file.layout.header.is_none()
            && self.may_be_pivot(file.item)
            && options::is_true(&self.call, "header") != Some(false)
    }

    /// Whether it may be a pivot table, and the rows below do not show it either.
    pub fn has_unsure_header(&self, item: ItemId) -> bool {
        self.items[item].text().is_some_and(|text| !text.tells_header()) && self.may_be_pivot(item)
    }

    /// Whether such a line is left out of the rows.
    pub fn takes_unsure_header(&self, file: &FilePlan) -> bool {
        file.layout.header.is_some() && self.has_unsure_header(file.item)
    }
}
