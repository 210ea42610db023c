//! For one file that both readings take in: which cells are to be compared, and what could be to blame.

use std::collections::HashSet;

use foldhash::HashMap;

use super::agreement::{Agreement, Holding, Intent, NonNumbers};
use super::judge::{Cause, Flaw, Judge, Pair, Pairing};
use crate::dataset::{Dataset, FilePlan, Landing};
use crate::meant::{BROKEN_COLUMN, Keys, Layout, Naming, Placement, Spelling, Text, TextReason, positions_by_name};
use crate::model::{Api, DataType, FileId, Hashed, name_key};
use crate::spark::values::Zone;
use crate::spark::{InputFile, options};

/// Equal for files that can share a judge.
#[derive(Clone, PartialEq, Eq, Hash)]
struct JudgeKey<'a> {
    layout: &'a Hashed<Layout>,
    placement: &'a Hashed<Placement>,
    text: Option<&'a Hashed<Text>>,
    keys: Option<&'a Hashed<Keys>>,
    kinds: Option<&'a Hashed<Vec<DataType>>>,
    folder_flaw: Option<Flaw>,
    is_garbled: bool,
    is_malformed_xml: bool,
    reordered_from: Option<u64>,
}

/// What a file's folders say, as meant and in Spark.
#[derive(PartialEq, Eq, Hash)]
struct Folders<'a> {
    meant: &'a Hashed<Vec<(String, Option<String>)>>,
    in_spark: Option<&'a Hashed<Vec<Option<String>>>>,
}

/// What is the same for all files.
pub struct Judges<'a> {
    data: &'a Dataset,
    intent: Intent,
    /// Why Spark's table has the wrong columns altogether, if it has.
    table_cause: Option<Cause>,
    spark_columns: HashMap<String, usize>,
    /// The keys of the names of the columns that hold both `1.1` and `1.10`.
    dotted_codes: HashSet<String>,
    folder_flaws: HashMap<Folders<'a>, Option<Flaw>>,
    known: HashMap<JudgeKey<'a>, Hashed<Judge>>,
}

impl<'a> Judges<'a> {
    pub fn new(data: &'a Dataset) -> Self {
        let has_date_pattern = options::date_patterns(&data.call).next().is_some();
        let table_cause =
            data.spark.prediction.schema_file.as_ref().and_then(|giver| match data.meant_file_of(giver) {
                None => Some(Cause::ForeignFile),
                Some(file) if data.items[file.item].input.is_sheet() => Some(Cause::ForeignFile),
                Some(file) if data.items[file.item].input.member.is_some() => Some(Cause::Compression),
                Some(file) => data.file_cause(file).or(data.has_titles(file).then_some(Cause::TitleRows)),
            });
        let spark_columns = positions_by_name(&data.spark.prediction.columns);
        let reasons = data.meant.alignment.columns.iter().zip(&data.meant.alignment.text_reasons);
        let with_twins = reasons.filter(|(_, reason)| **reason == Some(TextReason::Twins));
        let session_zone = data.spark.prediction.zone.unwrap_or(Zone::UTC);
        Self {
            data,
            intent: Intent {
                empty: data.option("emptyValue").unwrap_or_default().into(),
                non_numbers: NonNumbers {
                    nan: data.option("nanValue").map(Into::into),
                    infinity: data.option("positiveInf").map(Into::into),
                    negative_infinity: data.option("negativeInf").map(Into::into),
                },
                has_date_pattern,
                has_schema: data.call.schema.is_some(),
                holding: match data.call.api {
                    Api::Json => Holding::AsJson,
                    api if api.stores_schema() => Holding::Typed,
                    _ => Holding::AsText,
                },
                value_tag: (data.call.api == Api::Xml).then(|| data.option("valueTag").unwrap_or("_VALUE").into()),
                zone: data.option("timeZone").and_then(Zone::parse).unwrap_or(session_zone),
                session_zone,
            },
            table_cause,
            spark_columns,
            dotted_codes: with_twins.map(|(column, _)| name_key(&column.name)).collect(),
            folder_flaws: HashMap::default(),
            known: HashMap::default(),
        }
    }

    /// What is wrong with the columns that `key=value` folders should give.
    pub fn folder_flaw(&mut self, file: &'a FilePlan, listed: &'a InputFile) -> Option<Flaw> {
        let key = Folders { meant: &file.folder_pairs, in_spark: listed.folder_values.as_ref() };
        let flaw = self.folder_flaws.get(&key).copied().unwrap_or_else(|| self.find_folder_flaw(file, listed));
        *self.folder_flaws.entry(key).or_insert(flaw)
    }

    fn find_folder_flaw(&self, file: &FilePlan, listed: &InputFile) -> Option<Flaw> {
        let prediction = &self.data.spark.prediction;
        let mut row = crate::model::Cells::default();
        prediction.reader.as_ref().filter(|_| !file.folder_pairs.is_empty())?.assemble(
            &Default::default(),
            listed.folder_values(),
            &mut row,
        );
        file.folder_pairs.iter().find_map(|(key, value)| {
            let Some(&column) = self.spark_columns.get(&name_key(key)) else {
                return Some(Flaw { column: None, cause: Cause::FolderLayout });
            };
            let kind = &prediction.columns[column].kind;
            let is_own = listed.folder_values.is_none() && column < prediction.data_columns;
            let cause = if kind.is_number() { Cause::Type } else { Cause::FolderLayout };
            let intent = Intent { holding: Holding::AsText, ..self.intent.clone() };
            let spelling = if is_part_of_date(key, value.as_deref()) {
                Spelling::Plain
            } else if self.dotted_codes.contains(&name_key(key)) {
                Spelling::DottedCode
            } else {
                Spelling::Text
            };
            let agreement = intent.compare(row.get(column), value.as_deref(), kind, spelling);
            (!is_own && agreement != Agreement::Same).then_some(Flaw { column: Some(column), cause })
        })
    }

    /// A file's judge, which it shares with all that are like it.
    pub fn of(&mut self, index: FileId, listed: &'a InputFile) -> Option<Hashed<Judge>> {
        let data = self.data;
        let file = &data.meant.files[index];
        let key = JudgeKey {
            layout: &file.layout,
            placement: &data.meant.alignment.placements[index],
            text: data.items[file.item].text(),
            keys: file.facts.as_ref()?.keys.as_ref(),
            kinds: file.facts.as_ref()?.kinds.as_ref(),
            folder_flaw: self.folder_flaw(file, listed),
            is_garbled: match &data.items[file.item].xml {
                Some(xml) => data.garbles_xml(xml),
                None => !file.layout.form.is_typed() && data.encodings.of_item(file.item)?.garbled? > 0,
            },
            is_malformed_xml: data.items[file.item].xml.as_ref().is_some_and(|xml| xml.outline.first_mend.is_some()),
            reordered_from: file.facts.as_ref()?.seen.reordering_header,
        };
        if !self.known.contains_key(&key) {
            let judge = self.make(index, key.folder_flaw, key.is_garbled)?;
            self.known.insert(key.clone(), judge.into());
        }
        self.known.get(&key).cloned()
    }

    fn make(&self, index: FileId, folder_flaw: Option<Flaw>, garbles: bool) -> Option<Judge> {
        let data = self.data;
        let file = &data.meant.files[index];
        let placement = &data.meant.alignment.placements[index];
        let prediction = &data.spark.prediction;
        let facts = file.facts.as_ref()?;
        let reader = prediction.reader.as_ref()?;
        let group = data.headers.group_of(file.item).map(|group| &data.headers.groups[group]);
        let is_corrupt_column = |name: &str| name == options::corrupt_column(&data.call);
        let mut spelled = vec![Vec::new(); facts.keys.as_ref().map_or(0, |keys| keys.names.len())];
        for (spelling, &at) in facts.keys.iter().filter(|_| facts.kinds.is_none()).flat_map(|keys| &keys.spellings) {
            spelled[at].push(spelling);
        }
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
            // Of equal types, only dates can come out with other values.
            let calendar = |read: Option<usize>| {
                let stored = facts.kinds.as_ref()?.get(read?)?;
                let is_orc_clock = data.call.api == Api::Orc
                    && stored.contains(&|kind| *kind == DataType::TimestampNtz)
                    && column.kind.contains(&|kind| *kind == DataType::Timestamp);
                ((*stored == column.kind || is_orc_clock) && column.kind.holds_dates()).then_some(Cause::Calendar)
            };
            if file.has_no_names() {
                let read = (index < keys.names.len()).then_some(index);
                return Pair { read, meant: read, blame: blame.or(calendar(read)), ..unread };
            }
            let read =
                keys.spellings.get(&column.name).copied().or_else(|| keys.by_key.get(&name_key(&column.name)).copied());
            let is_respelled = read.is_some_and(|at| spelled[at].iter().any(|spelling| **spelling != column.name));
            // Spark takes a time with no zone for one in UTC. It is right only where it shows the same time.
            let is_taken_for_utc = data.call.api != Api::Orc
                && column.kind == DataType::Timestamp
                && read.and_then(|at| facts.kinds.as_ref()?.get(at)) == Some(&DataType::TimestampNtz);
            Pair {
                kind: if is_taken_for_utc { DataType::TimestampNtz } else { unread.kind },
                read,
                meant: read,
                blame: blame.or(is_respelled.then_some(Cause::ColumnName)).or(calendar(read)),
            }
        };
        let pairs: Vec<Pair> = prediction.columns.iter().enumerate().map(&mut pair).collect();
        let read: HashSet<usize> = pairs.iter().filter_map(|pair| pair.read).collect();
        let names =
            facts.keys.iter().filter(|_| data.call.schema.is_none()).flat_map(|keys| keys.names.iter().enumerate());
        let unread = names.filter(|(at, name)| {
            !read.contains(at) && *name != BROKEN_COLUMN && !self.spark_columns.contains_key(&name_key(name))
        });
        let is_reordered = group.is_some_and(|group| {
            let has = |target: &Option<usize>| {
                target.is_some_and(|target| group.landings.get(target) != Some(&Landing::Missing))
            };
            group.names.len() == data.headers.targets.len() && data.headers.targets.iter().all(has)
        });
        let spelling_of = |column: usize| match data.meant.alignment.text_reasons[column] {
            Some(TextReason::Twins) => Some(Spelling::DottedCode),
            _ => placement.spelling(column),
        };
        let multi_line = data.is_on("multiLine");
        let quote = data.option("quote").unwrap_or("\"").bytes().next();
        Some(Judge {
            layout: file.layout.clone(),
            pairing: if data.call.api == Api::Json && multi_line { Pairing::InOrder } else { Pairing::ByLine },
            pairs,
            spellings: placement
                .columns
                .iter()
                .map(|column| column.and_then(spelling_of).unwrap_or(Spelling::Text))
                .collect(),
            spark_width: if facts.keys.is_some() { usize::MAX } else { position },
            unread: unread.map(|(at, _)| at).collect(),
            reordered_from: facts.seen.reordering_header,
            intent: self.intent.clone(),
            file_cause: data.file_cause(file),
            landing_cause: self.table_cause.unwrap_or(match is_reordered {
                _ if file.layout.naming == Naming::OneShort => Cause::Ragged,
                true => Cause::ColumnOrder,
                false => Cause::ColumnMismatch,
            }),
            folder_flaw,
            garbles,
            has_titles: data.has_titles(file),
            drops_header: prediction.drops_headers,
            multi_line,
            quote_differs: data.call.api == Api::Csv && file.layout.dialect.quote != quote,
        })
    }
}

/// Whether a folder such as `month=01` pads its number only so that it sorts well.
fn is_part_of_date(key: &str, value: Option<&str>) -> bool {
    const PARTS: &str = "month day hour minute second week quarter mon mm dd hh hr min m d h w q wk \
                         monat tag stunde woche mes dia hora mois jour heure 月 日";
    let key = key.to_lowercase();
    let is_named_so = key
        .split(['_', '-', ' '])
        .any(|word| PARTS.split_whitespace().any(|part| word == part || part.len() > 2 && word.ends_with(part)));
    is_named_so && value.is_some_and(|value| value.len() <= 3)
}
