//! `spark.read`, step by step: list, find the folder columns, plan, settle the schema, build the reader.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use super::codecs::Intake;
use super::listing::{Leaf, Listing};
use super::partitions::FolderColumns;
use super::prediction::{Load, Stop, Tolerance};
use super::reader::{Format, Origin};
use super::{Fate, Plan, Reader, Reason, columnar, csv, ddl, json, plain, xml};
use crate::model::{Api, CallProblem, DataType, Field, SparkError, Stage, Unmodelled};
use crate::source::archive::Archive;

pub(super) fn load(load: &mut Load) -> Result<(), Stop> {
    let given = load.call.schema.as_deref().map(|text| ddl::parse(text, load.version())).transpose();
    if load.call.api == Api::Avro && !load.behaviours().reads_avro {
        return Err(Stop::not_checked(Unmodelled::AvroOnSpark3));
    }
    if load.call.api == Api::Xml && !load.behaviours().reads_xml {
        return Err(Stop::not_checked(Unmodelled::XmlOnSpark3));
    }
    let (listing, folders) = list_and_plan(load, given.as_ref().ok().and_then(Option::as_deref))?;
    let given = given?;
    if let Some(error) = load.out.error.take() {
        return Err(error.into());
    }
    load.out.tolerance = Tolerance {
        ignores_corrupt: load.flag("ignoreCorruptFiles", load.conf.ignores_corrupt)?,
        ignores_missing: load.flag("ignoreMissingFiles", load.conf.ignores_missing)?,
        wraps: load.behaviours().wraps_read_errors,
        names_tokenizer_limit: load.version().new_error_name(super::prediction::TOKENIZER_LIMIT).is_some(),
    };
    let in_folders = |load: &Load, name: &str| folders.columns.iter().position(|key| load.same_name(&key.name, name));
    if load.call.api == Api::Json {
        json::embedded::check_schema(load)?;
    }
    if load.call.api == Api::Xml && given.is_none() {
        xml::check_options(load)?;
    }
    let data = match given {
        Some(fields) => fields.into_iter().filter(|field| in_folders(load, &field.name).is_none()).collect(),
        None => infer(load, &listing)?,
    };
    load.check_names(&data)?;
    load.check_names(&folders.columns)?;
    check_types(load, &data)?;

    let mut origins: Vec<Origin> = Vec::new();
    for (index, field) in data.iter().enumerate() {
        origins.push(in_folders(load, &field.name).map_or(Origin::File(index), Origin::Folder));
    }
    let needed: Vec<bool> = origins.iter().map(|origin| matches!(origin, Origin::File(_))).collect();
    let is_new = |index: &usize| !data.iter().any(|field| in_folders(load, &field.name) == Some(*index));
    origins.extend((0..folders.columns.len()).filter(is_new).map(Origin::Folder));
    let field = |origin: &Origin| match *origin {
        Origin::File(index) => data[index].clone(),
        Origin::Folder(index) => folders.columns[index].clone(),
    };
    load.out.columns = origins.iter().map(field).collect();
    load.out.data_columns = data.len();

    // From here on it is an action that fails, not the read call.
    let format = format(load, &data, &needed).map_err(|stop| match stop {
        Stop::Raises(error) => error.at(Stage::Scan).into(),
        other => other,
    })?;
    load.out.plan.check_step(&load.out.files, Stage::Scan)?;
    load.finish(Reader::new(format, origins), Some(&listing.hidden))
}

fn list_and_plan(load: &mut Load, given: Option<&[Field]>) -> Result<(Listing, FolderColumns), Stop> {
    let listing = load.list()?;
    let filters = load.filters()?;
    let recursive = load.flag("recursiveFileLookup", false)?;
    if !recursive {
        load.zone()?;
    }
    let folders = if recursive { FolderColumns::default() } else { load.folder_columns(&listing, given)? };
    let all_depths = recursive || !folders.columns.is_empty();
    let chosen = if all_depths { listing.leaves.iter().collect() } else { directly_in_roots(&listing) };
    let intake = intake(load);

    let needs_avro_ending = load.call.api == Api::Avro && !load.flag("ignoreExtension", true)?;
    let mut read = Vec::new();
    load.out.files.reserve(listing.leaves.len());
    load.out.fates.reserve(listing.leaves.len());
    let mut before: Option<&Leaf> = None;
    let mut folder_values = None;
    for leaf in chosen {
        let entry = &leaf.entry;
        if before.replace(leaf).is_none_or(|before| !before.is_beside(leaf)) {
            folder_values = entry.folder_path().and_then(|folder| folders.values.get(folder));
        }
        if let Some(reason) = filters.rejects(entry) {
            load.decide(entry, Fate::Filtered(reason));
            continue;
        }
        if opens_unmodelled_archive(load, entry.name()) {
            return Err(Stop::not_checked(Unmodelled::ArchiveOfThisKind));
        }
        let mut file = load.input_file(leaf, intake);
        file.folder_values = folder_values.cloned();
        let fate = if let Some(reason) = listing.hidden.why_no_data(entry.name()) {
            Fate::Hidden(reason)
        } else if file.folder_values.is_none() && !folders.columns.is_empty() {
            Fate::Skipped(Reason::BesideKeyValueFolders)
        } else if needs_avro_ending && !entry.name().ends_with(".avro") {
            // Spark plans it all the same.
            read.push(load.out.files.len());
            Fate::Filtered(Reason::NotNamedAvro)
        } else {
            read.push(load.out.files.len());
            if entry.size == 0 { Fate::Empty } else { Fate::Read }
        };
        load.decide(entry, fate);
        load.out.files.push(file);
    }
    if !all_depths {
        for leaf in &listing.leaves {
            load.decide(&leaf.entry, Fate::Skipped(Reason::InSubFolder));
        }
    }
    load.out.plan = Plan::of_frame(&load.out.files, &read, &load.conf)?;
    Ok((listing, folders))
}

fn opens_unmodelled_archive(load: &Load, name: &str) -> bool {
    let is_followed = match load.call.api {
        Api::Csv | Api::Json | Api::Text => true,
        Api::BinaryFile => load.flag("wholeFile", true) == Ok(true),
        _ => false,
    };
    load.conf.reads_archives && !is_followed && Archive::of_name(name).is_some()
}

/// Root by root, so a file that two paths reach is read twice.
fn directly_in_roots(listing: &Listing) -> Vec<&Leaf> {
    let mut by_root: HashMap<PathBuf, Vec<&Leaf>> =
        listing.roots.iter().map(|root| (root.location().path, vec![])).collect();
    for leaf in &listing.leaves {
        for place in leaf.entry.location().path.ancestors().take(2) {
            if let Some(leaves) = by_root.get_mut(place) {
                leaves.push(leaf);
            }
        }
    }
    listing.roots.iter().flat_map(|root| &by_root[&root.location().path]).copied().collect()
}

/// A malformed option raises later, when the format reads its options.
fn intake(load: &Load) -> Intake {
    let whole_if = |option| if load.flag(option, false) == Ok(true) { Intake::Stream } else { Intake::Lines };
    match load.call.api {
        Api::Json if load.option(json::embedded::OPTION).is_some() => Intake::Stream,
        Api::Csv | Api::Json => whole_if("multiLine"),
        Api::Xml => Intake::Stream,
        Api::Text => whole_if("wholetext"),
        api if api.stores_schema() => Intake::Blocks,
        _ => Intake::Bytes,
    }
}

fn infer(load: &mut Load, listing: &Listing) -> Result<Vec<Field>, Stop> {
    if load.call.api != Api::Text {
        load.check_write_options()?;
    }
    let fields = match load.call.api {
        Api::Json if let Some(key) = load.option(json::embedded::OPTION) => Some(json::embedded::schema(key)),
        Api::Text | Api::BinaryFile => Some(plain::schema(load.call.api)),
        _ if load.out.files.is_empty() => None,
        Api::Csv => Some(csv::infer(load, &listing.hidden)?),
        Api::Json => Some(json::infer(load, &listing.hidden)?),
        Api::Xml => Some(xml::infer(load, &listing.hidden)?),
        _ => columnar::infer(load)?,
    };
    fields.ok_or_else(|| {
        let api = load.call.api;
        let problem =
            if load.out.files.is_empty() { CallProblem::NoFiles { api } } else { CallProblem::NoFileHasSchema { api } };
        SparkError::on_load(problem).named("UNABLE_TO_INFER_SCHEMA").into()
    })
}

fn format(load: &mut Load, data: &[Field], needed: &[bool]) -> Result<Box<dyn Format>, Stop> {
    if load.call.api != Api::Orc || load.behaviours().orc_always_parses_options {
        load.check_write_options()?;
    }
    match load.call.api {
        Api::Json if let Some(key) = load.option(json::embedded::OPTION).map(Into::into) => {
            json::embedded::format(load, key)
        }
        Api::Csv => csv::format(load, data, needed),
        Api::Json => json::format(load, data, needed),
        Api::Xml => xml::format(load, data, needed),
        api if api.stores_schema() => columnar::format(load, data, needed),
        _ => plain::format(load, data),
    }
}

fn check_types(load: &Load, data: &[Field]) -> Result<(), SparkError> {
    let behaviours = load.behaviours();
    let has_time = |kind: &DataType| kind.contains(&|kind| *kind == DataType::Time);
    if !load.conf.has_times && data.iter().any(|field| has_time(&field.kind)) {
        return Err(SparkError::on_load(CallProblem::TimeTypeIsOff).named("UNSUPPORTED_TIME_TYPE"));
    }
    let holds = |kind: &DataType| match load.call.api {
        Api::Csv | Api::Json if has_time(kind) && !behaviours.has_times_in_all_formats => false,
        Api::Parquet => behaviours.parquet_holds_void || !kind.contains(&|kind| *kind == DataType::Void),
        Api::Csv => {
            !kind.is_nested()
                && *kind != DataType::Void
                && (load.behaviours().csv_holds_binary || *kind != DataType::Binary)
        }
        Api::Text => *kind == DataType::String,
        _ => true,
    };
    data.iter().find(|field| !holds(&field.kind)).map_or(Ok(()), |field| {
        let problem =
            CallProblem::TypeNotInFormat { api: load.call.api, column: field.name.clone(), kind: field.kind.clone() };
        Err(SparkError::on_load(problem).named("UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE"))
    })
}

impl Load<'_> {
    /// A column's name in the form in which names are compared.
    pub fn name_key(&self, name: &str) -> String {
        if self.conf.case_sensitive { name.into() } else { name.to_lowercase() }
    }

    pub fn same_name(&self, a: &str, b: &str) -> bool {
        a == b || (!self.conf.case_sensitive && a.to_lowercase() == b.to_lowercase())
    }

    /// No two fields of one struct may share a name, at any depth.
    fn check_names(&self, fields: &[Field]) -> Result<(), SparkError> {
        let mut seen = HashSet::new();
        for field in fields {
            if !seen.insert(self.name_key(&field.name)) {
                return Err(SparkError::on_load(CallProblem::RepeatedColumn { name: field.name.clone() })
                    .named("COLUMN_ALREADY_EXISTS"));
            }
            let mut kind = &field.kind;
            while let DataType::Array(inner) | DataType::Map(_, inner) = kind {
                kind = inner;
            }
            if let DataType::Struct(inner) = kind {
                self.check_names(inner)?;
            }
        }
        Ok(())
    }
}
