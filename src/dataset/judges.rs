//! For one file that both readings take in: which cells are to be compared, and what could be to blame.

use std::sync::Arc;

use foldhash::HashMap;

use super::{Dataset, Landing, MeantFile};
use crate::meant::encoding::is_wide;
use crate::meant::{BROKEN_COLUMN, Form, JsonShape, Spelling, name_key};
use crate::model::Api;
use crate::scan::{Cause, Intent, Judge, Pair, Pairing};
use crate::spark::InputFile;
use crate::work::QueryKey;

/// What is wrong with the columns that `key=value` folders should give, and in which of Spark's.
type FolderCause = Option<(Cause, Option<usize>)>;

/// Equal for files that can share a judge. The last part says whether Spark garbles them.
type Likeness = ([usize; 4], FolderCause, bool);

/// What is the same for all files.
pub struct Judges<'a> {
    data: &'a Dataset,
    intent: Intent,
    /// Why Spark's table has the wrong columns altogether, if it has.
    table_cause: Option<Cause>,
    spark_columns: HashMap<String, usize>,
    /// What is known already, under the addresses of all that it hangs on.
    folder_causes: HashMap<[usize; 2], FolderCause>,
    known: HashMap<Likeness, (Arc<Judge>, QueryKey)>,
}

impl<'a> Judges<'a> {
    pub fn new(data: &'a Dataset) -> Self {
        let word = |name| data.option(name).unwrap_or_default().into();
        let has_date_pattern = ["dateFormat", "timestampFormat", "timestampNTZFormat", "timeZone"]
            .iter()
            .any(|name| data.option(name).is_some());
        let table_cause =
            data.spark.prediction.schema_file.as_ref().and_then(|giver| match data.meant_file_of(giver) {
                None => Some(Cause::ForeignFile),
                Some(file) if data.items[file.item].input.member.is_some() => Some(Cause::Compression),
                Some(file) => data.file_cause(file).or(data.has_titles(file).then_some(Cause::TitleRows)),
            });
        let spark_columns = data
            .spark
            .prediction
            .columns
            .iter()
            .enumerate()
            .map(|(index, column)| (name_key(&column.name), index))
            .collect();
        Self {
            data,
            intent: Intent {
                null: word("nullValue"),
                empty: word("emptyValue"),
                has_date_pattern,
                is_json: data.call.api == Api::Json,
            },
            table_cause,
            spark_columns,
            folder_causes: HashMap::default(),
            known: HashMap::default(),
        }
    }

    pub fn folder_cause(&mut self, file: &MeantFile, listed: &InputFile) -> FolderCause {
        let key = [
            file.folder_pairs.as_ptr().addr(),
            listed.folder_values.as_ref().map_or(0, |values| values.as_ptr().addr()),
        ];
        let cause = self.folder_causes.get(&key).copied().unwrap_or_else(|| self.find_folder_cause(file, listed));
        *self.folder_causes.entry(key).or_insert(cause)
    }

    fn find_folder_cause(&self, file: &MeantFile, listed: &InputFile) -> FolderCause {
        let prediction = &self.data.spark.prediction;
        let mut row = crate::model::Cells::default();
        prediction.reader.as_ref().filter(|_| !file.folder_pairs.is_empty())?.assemble(
            &Default::default(),
            listed.folder_values.as_deref().unwrap_or_default(),
            &mut row,
        );
        file.folder_pairs.iter().find_map(|(key, value)| {
            let Some(&column) = self.spark_columns.get(&name_key(key)) else {
                return Some((Cause::FolderLayout, None));
            };
            let kind = &prediction.columns[column].kind;
            let is_own = listed.folder_values.is_none() && column < prediction.data_columns;
            let cause = if kind.is_number() { Cause::Type } else { Cause::FolderLayout };
            (!is_own && !Intent::default().agrees(row.get(column), value.as_deref(), kind, Spelling::Text))
                .then_some((cause, Some(column)))
        })
    }

    /// A file's judge, which it shares with all that are like it, and that judge's name.
    pub fn of(&mut self, index: usize, listed: &InputFile) -> Option<(Arc<Judge>, QueryKey)> {
        let (data, file) = (self.data, &self.data.meant.files[index]);
        let addresses = [
            Arc::as_ptr(&file.layout).addr(),
            Arc::as_ptr(&data.meant.alignment.placements[index]).addr(),
            std::ptr::from_ref(data.items[file.item].text()?).addr(),
            file.facts.as_ref()?.keys.as_deref().map_or(0, |keys| std::ptr::from_ref(keys).addr()),
        ];
        let key = (addresses, self.folder_cause(file, listed), data.encodings.of_item(file.item)?.garbled? > 0);
        if !self.known.contains_key(&key) {
            let judge = self.make(index, key.1, key.2)?;
            let name = QueryKey::of(&judge);
            self.known.insert(key, (judge.into(), name));
        }
        self.known.get(&key).cloned()
    }

    fn make(&self, index: usize, folder_cause: FolderCause, garbles: bool) -> Option<Judge> {
        let data = self.data;
        let (file, placement, prediction) =
            (&data.meant.files[index], &data.meant.alignment.placements[index], &data.spark.prediction);
        let (facts, reader) = (file.facts.as_ref()?, prediction.reader.as_ref()?);
        let group = data.headers.group_of(file.item).map(|group| &data.headers.groups[group]);
        let is_corrupt_column = |name: &str| name == data.option("columnNameOfCorruptRecord").unwrap_or(BROKEN_COLUMN);
        let mut position = 0;
        let mut pair = |(index, column): (usize, &crate::model::Field)| {
            let blame = reader.comes_from_folder(index).then_some(Cause::FolderLayout);
            let unread = Pair { kind: column.kind.clone(), read: None, meant: None, blame };
            if index >= prediction.data_columns || is_corrupt_column(&column.name) {
                return unread;
            }
            let Some(keys) = &facts.keys else {
                position += 1;
                let target = data.headers.targets.get(position - 1).copied().flatten();
                let meant = target.map_or(Some(position - 1), |target| {
                    placement.columns.iter().position(|column| *column == Some(target))
                });
                return Pair { read: Some(position - 1), meant, ..unread };
            };
            let read = keys
                .spellings
                .get(&column.name)
                .copied()
                .or_else(|| keys.names.iter().position(|name| name_key(name) == name_key(&column.name)));
            let is_respelled =
                keys.spellings.iter().any(|(spelling, at)| Some(*at) == read && *spelling != column.name);
            Pair { read, meant: read, blame: blame.or(is_respelled.then_some(Cause::ColumnName)), ..unread }
        };
        let pairs: Vec<Pair> = prediction.columns.iter().enumerate().map(&mut pair).collect();
        let is_reordered = group.is_some_and(|group| {
            let has = |target: &Option<usize>| {
                target.is_some_and(|target| group.landings.get(target) != Some(&Landing::Missing))
            };
            group.names.len() == data.headers.targets.len() && data.headers.targets.iter().all(has)
        });
        let (multi_line, quote) = (data.is_on("multiLine"), data.option("quote").unwrap_or("\"").bytes().next());
        Some(Judge {
            layout: Arc::clone(&file.layout),
            pairing: if data.call.api == Api::Json && multi_line { Pairing::InOrder } else { Pairing::ByLine },
            pairs,
            spellings: placement
                .columns
                .iter()
                .map(|column| column.and_then(|column| placement.spelling(column)).unwrap_or(Spelling::Text))
                .collect(),
            spark_width: if facts.keys.is_some() { usize::MAX } else { position },
            intent: self.intent.clone(),
            file_cause: data.file_cause(file),
            landing_cause: self.table_cause.unwrap_or(if is_reordered {
                Cause::ColumnOrder
            } else {
                Cause::ColumnMismatch
            }),
            folder_cause,
            garbles,
            has_titles: data.has_titles(file),
            drops_header: prediction.drops_headers,
            multi_line,
            quote_differs: data.call.api == Api::Csv && file.layout.dialect.quote != quote,
        })
    }
}

impl Dataset {
    pub fn has_titles(&self, file: &MeantFile) -> bool {
        self.items[file.item].text().is_some_and(|text| !text.titles.is_empty())
    }

    pub fn units_line(&self, file: &MeantFile) -> Option<u64> {
        self.items[file.item].text()?.units_line.filter(|_| file.layout.header.is_some())
    }

    /// What keeps Spark from even cutting a file into its records and cells.
    pub fn file_cause(&self, file: &MeantFile) -> Option<Cause> {
        let (layout, multi_line) = (&file.layout, self.is_on("multiLine"));
        let encoding = self.encodings.of_item(file.item).filter(|encoding| encoding.garbled > Some(0));
        if encoding.is_some_and(|encoding| is_wide(layout.encoding) || encoding.decodings.spark.width() > 1) {
            return Some(Cause::Encoding);
        }
        let has_several = file.facts.as_ref().is_some_and(|facts| facts.has_several_documents);
        match &layout.form {
            Form::Delimited => (!self.is_cut_right(layout)).then_some(Cause::Delimiter),
            Form::Json(JsonShape::Wrapped(_)) => Some(Cause::JsonShape),
            Form::Json(shape) => {
                if multi_line { has_several } else { *shape == JsonShape::Spread }.then_some(Cause::JsonShape)
            }
            Form::Stored { .. } => None,
        }
    }
}
