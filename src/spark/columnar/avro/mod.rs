//! Avro's container files. arrow-avro decodes the records; where the blocks lie and which types Spark gives is ours.

mod arrays;
mod blocks;
mod shape;

use std::collections::HashSet;
use std::io::{BufReader, Cursor, Read};
use std::ops::Range;
use std::sync::OnceLock;

use arrow::array::{RecordBatch, RecordBatchOptions};
use arrow::datatypes::Schema;
use arrow_avro::reader::{Reader, ReaderBuilder, read_header_info};
use arrow_avro::schema::AvroSchema;
use serde_json::Value;

use self::blocks::Blocks;
use self::shape::{Shape, Shaper};
use super::calendar::Calendar;
use super::{Batches, Column, Dialect, Group, StoredFile, Table};
use crate::model::{Damage, DataType, Fault, Field, MAX_RECORD_BYTES, ReadRefusal, Unmodelled};
use crate::spark::prediction::{Load, Stop};

#[derive(Clone, Debug, Default, Hash)]
pub struct AvroOptions {
    /// The option `avroSchema`, which stands in for each file's own.
    pub schema: Option<String>,
    pub matches_by_position: bool,
    pub needs_ending: bool,
    /// With it, the members of a union are named after their types and not numbered.
    member_prefix: Option<String>,
    cuts_recursion: bool,
}

impl AvroOptions {
    /// A member that is named after its type keeps its meaning when another file orders the union otherwise.
    pub fn as_meant() -> Self {
        Self { member_prefix: Some("member_".into()), ..Self::default() }
    }

    pub fn of(load: &Load) -> Result<Self, Stop> {
        let prefix = load.option("stableIdentifierPrefixForUnionType").unwrap_or("member_");
        Ok(Self {
            schema: load.option("avroSchema").map(Into::into),
            matches_by_position: load.flag("positionalFieldMatching", false)?,
            needs_ending: !load.flag("ignoreExtension", true)?,
            member_prefix: load.flag("enableStableIdentifiersForUnionType", false)?.then(|| prefix.into()),
            cuts_recursion: load.option("recursiveFieldMaxDepth").is_some_and(|depth| depth != "-1"),
        })
    }
}

struct Avro {
    file: StoredFile,
    /// The file's header, with its schema as arrow-avro is to see it.
    header: Vec<u8>,
    reader_schema: Option<String>,
    /// A field of that schema which the file lacks, and which has no default.
    unfilled_field: Option<String>,
    fields: Vec<(String, Shape)>,
    is_record: bool,
    calendar: Option<Calendar>,
    has_fast_reader: bool,
    first_block: u64,
    sync: [u8; 16],
    blocks: OnceLock<Blocks>,
}

pub fn open(file: StoredFile, dialect: &Dialect) -> Result<Box<dyn Table>, Fault> {
    let not_avro = || Fault::corrupt(Damage::NotAvro);
    let start = || Ok::<_, Fault>(file.reader(0)?.take(MAX_RECORD_BYTES as u64));
    let info = read_header_info(start()?).map_err(|_| not_avro())?;
    let metadata = blocks::metadata(&file.range(0, info.header_len())?).ok_or_else(not_avro)?;
    let text = |key: &str| metadata.get(key).map(String::as_str);
    let codec = text("avro.codec").unwrap_or("null");
    if info.compression().is_err() {
        return Err(Fault::fatal(ReadRefusal::AvroCodec { name: codec.into() }));
    }
    let mut own: Value = text("avro.schema").and_then(|json| serde_json::from_str(json).ok()).ok_or_else(not_avro)?;
    let mut given = match &dialect.avro.schema {
        Some(json) => Some(serde_json::from_str(json).map_err(|_| Fault::fatal(ReadRefusal::BadAvroSchema))?),
        None => None,
    };
    let mut shape = Shaper::new(dialect).of(&mut own)?;
    if let Some(given) = &mut given {
        shape = Shaper::new(dialect).of(given)?;
    }
    let is_record = own["type"] == "record";
    let (Shape::Record(fields) | Shape::Members(fields)) = shape else {
        return Err(Fault::fatal(ReadRefusal::AvroWithoutRecords));
    };
    Ok(Box::new(Avro {
        header: blocks::header(&own.to_string(), codec, info.sync()),
        unfilled_field: given.as_ref().and_then(|given| unfilled_field(given, &own)),
        reader_schema: given.map(|given| given.to_string()),
        fields,
        is_record,
        calendar: dialect.calendar.map(|calendar| calendar.of_file(text)),
        has_fast_reader: dialect.version.behaviours().avro_has_fast_reader,
        first_block: info.header_len(),
        sync: info.sync(),
        blocks: OnceLock::new(),
        file,
    }))
}

/// arrow-avro would fill such a field with nulls if it can hold them. Spark fails.
fn unfilled_field(given: &Value, own: &Value) -> Option<String> {
    let stored: HashSet<&Value> = own["fields"].as_array()?.iter().map(|field| &field["name"]).collect();
    let is_filled = |field: &&Value| {
        let mut names = field["aliases"].as_array().into_iter().flatten().chain([&field["name"]]);
        field.get("default").is_some() || names.any(|name| stored.contains(name))
    };
    given["fields"].as_array()?.iter().find(|field| !is_filled(field))?["name"].as_str().map(Into::into)
}

/// The columns that the option `avroSchema` gives, for which Spark opens no file.
pub fn given_fields(dialect: &Dialect) -> Option<Vec<Field>> {
    let mut schema = serde_json::from_str(dialect.avro.schema.as_ref()?).ok()?;
    match Shaper::new(dialect).of(&mut schema).ok()?.spark_type() {
        DataType::Struct(fields) => Some(fields),
        _ => None,
    }
}

impl Avro {
    fn blocks(&self) -> &Blocks {
        self.blocks.get_or_init(|| Blocks::find(&self.file, self.first_block, self.sync))
    }

    fn reader(&self, bytes: Range<u64>, columns: &[usize]) -> Result<Reader<impl std::io::BufRead + use<>>, Fault> {
        let body = self.file.reader(bytes.start)?.take(bytes.end - bytes.start);
        let mut builder = ReaderBuilder::new();
        if let Some(schema) = &self.reader_schema {
            builder = builder.with_reader_schema(AvroSchema::new(schema.clone()));
        } else if columns.len() < self.fields.len() {
            builder = builder.with_projection(columns.to_vec());
        }
        builder.build(BufReader::new(Cursor::new(self.header.clone()).chain(body))).map_err(|error| {
            match self.reader_schema {
                Some(_) => Fault::corrupt(ReadRefusal::AvroSchemaDoesNotFit { detail: error.to_string() }),
                None => Fault::not_checked(Unmodelled::AvroSchema { detail: error.to_string() }),
            }
        })
    }
}

impl Table for Avro {
    fn columns(&self) -> Vec<Column> {
        self.fields.iter().map(|(name, shape)| Column { name: name.clone(), kind: Ok(shape.spark_type()) }).collect()
    }

    fn groups(&self) -> Vec<Group> {
        self.blocks().groups()
    }

    fn read(&self, groups: Range<usize>, columns: &[usize]) -> Result<Batches, Fault> {
        if !self.is_record {
            return Err(Fault::corrupt(ReadRefusal::AvroWithoutRecords));
        }
        let calendar = self.calendar.ok_or_else(|| Fault::corrupt(ReadRefusal::UnknownRebaseMode))?;
        let (bytes, damage) = self.blocks().stretch(groups);
        if let Some(name) = self.unfilled_field.as_ref().filter(|_| !bytes.is_empty()) {
            let detail = say!(avro_field_without_default, name);
            return Err(Fault::corrupt(ReadRefusal::AvroSchemaDoesNotFit { detail }));
        }
        let fields: Vec<(String, Shape)> = columns.iter().map(|&column| self.fields[column].clone()).collect();
        let has_fast_reader = self.has_fast_reader;
        let shaped = move |batch: RecordBatch| {
            let mut schema = Vec::new();
            let mut columns = Vec::new();
            for (name, shape) in &fields {
                let stored = batch.column_by_name(name).ok_or_else(|| Fault::corrupt(Damage::NotAvro))?;
                let array = arrays::shaped(stored, shape, arrays::Origin { column: name, has_fast_reader })?;
                schema.push(arrays::field(name, &array));
                columns.push(array);
            }
            let options = RecordBatchOptions::new().with_row_count(Some(batch.num_rows()));
            let batch = RecordBatch::try_new_with_options(Schema::new(schema).into(), columns, &options);
            calendar.apply(batch.map_err(arrays::undecodable)?, false)
        };
        let batches = self.reader(bytes, columns)?.map(move |batch| shaped(batch.map_err(arrays::undecodable)?));
        Ok(Box::new(batches.chain(damage.map(Err))))
    }
}
