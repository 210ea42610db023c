//! Which footer gives the schema, and how footers are merged.

use super::Dialect;
use crate::model::{Api, CallProblem, DataType, Fault, FaultKind, Field, ReadRefusal, SparkError, Step};
use crate::source::Input;
use crate::spark::InputFile;
use crate::spark::prediction::{Load, Stop};
use crate::work::{Answer, Job, QueryKey, Urgency};

/// About what reading a footer takes.
const FOOTER_BYTES: u64 = 64 << 10;

pub fn infer(load: &mut Load) -> Result<Option<Vec<Field>>, Stop> {
    let dialect = &Dialect::of(load)?;
    let is_parquet = dialect.api == Api::Parquet;
    let merges = match dialect.api {
        Api::Avro => false,
        _ => load.flag("mergeSchema", if is_parquet { load.conf.merges_parquet } else { load.conf.merges_orc })?,
    };
    let mut files = load.out.files.clone();
    // Every footer is read, for the header matrix; Spark's schema waits only for those that Spark reads.
    let mut footers: Vec<_> = files.drain(..).map(|file| (footer(load, dialect, &file), file.input)).collect();
    for (footer, input) in &footers {
        if let Some(Ok(fields)) = footer {
            load.out.file_schemas.insert(input.entry.revision, fields.clone());
        }
    }
    if let Some(given) = super::avro::given_fields(dialect) {
        return Ok(Some(given));
    }
    footers.retain(|(_, input)| match dialect.api {
        Api::Avro => !dialect.avro.needs_ending || input.entry.name().ends_with(".avro"),
        _ => input.entry.size > 0 || (is_parquet && dialect.version.behaviours().parquet_opens_empty_files),
    });
    if is_parquet {
        let rank =
            |input: &Input| ["_common_metadata", "_metadata"].iter().position(|name| *name == input.entry.name());
        let summaries_first =
            |input: &Input| if merges { rank(input).map(|rank| 2 - rank) } else { rank(input).or(Some(2)) };
        footers.sort_by_cached_key(|(_, input)| (summaries_first(input), input.entry.location().path.into_os_string()));
        footers.truncate(if merges { usize::MAX } else { 1 });
    }

    let mut merged = None::<Vec<Field>>;
    let several = footers.len() > 1;
    for (footer, input) in footers {
        let fields = match footer.ok_or(Stop::Pending)? {
            Ok(fields) => fields,
            Err(fault) if fault.kind == FaultKind::NotChecked || load.out.tolerance.passes_over(&fault) => {
                load.survive(Some(&fault), &input)?;
                continue;
            }
            Err(fault) => return Err(footer_error(dialect, &fault, &input).into()),
        };
        match &mut merged {
            Some(merged) => merge_fields(dialect, merged, &fields).map_err(|clash| {
                let Clash { field, earlier, own } = clash;
                SparkError::on_load(ReadRefusal::SchemasClash { path: input.path(), field, earlier, own })
                    .named("CANNOT_MERGE_SCHEMAS")
                    .in_file(&input.path())
            })?,
            None if merges => merged = Some(fields.to_vec()),
            None => {
                load.out.schema_file = Some(input.entry);
                load.out.schema_file_ties = several && !is_parquet;
                return Ok(Some(fields.to_vec()));
            }
        }
    }
    if dialect.api == Api::Avro {
        return Err(Stop::raises(CallProblem::NoAvroFiles));
    }
    Ok(merged)
}

fn footer(load: &mut Load, dialect: &Dialect, file: &InputFile) -> Option<Answer<Vec<Field>>> {
    if let Some(open_failure) = &file.open_failure {
        return Some(Err(Fault::clone(open_failure)));
    }
    let key = file.input.key_for(QueryKey::of(("footer", dialect)));
    load.memo.ask(file.input.subject(FOOTER_BYTES), key, Urgency::Schema, || {
        let input = file.input.clone();
        let dialect = dialect.clone();
        move |job: &Job| dialect.open(&input, job)?.fields()
    })
}

fn footer_error(dialect: &Dialect, fault: &Fault, input: &Input) -> SparkError {
    let condition = match fault.kind {
        _ if dialect.api == Api::Avro => fault.condition,
        FaultKind::Fatal => fault
            .condition
            .filter(|name| !name.starts_with("PARQUET_") || dialect.version.behaviours().names_more_errors),
        _ => Some(dialect.version.behaviours().footer_error),
    };
    let path = input.path();
    SparkError::on_load(fault.problem_at(Step::ReadingSchema, &path)).named(condition).in_file(&path)
}

/// Two types that do not merge, and the path of names to them.
struct Clash {
    field: Vec<String>,
    earlier: DataType,
    own: DataType,
}

/// New columns go to the end. No type is widened, not even int to bigint.
fn merge_fields(dialect: &Dialect, into: &mut Vec<Field>, others: &[Field]) -> Result<(), Clash> {
    for other in others {
        match into.iter_mut().find(|field| dialect.same_name(&field.name, &other.name)) {
            Some(field) => merge(dialect, &mut field.kind, &other.kind)
                .map_err(|clash| Clash { field: [vec![field.name.clone()], clash.field].concat(), ..clash })?,
            None => into.push(other.clone()),
        }
    }
    Ok(())
}

fn merge(dialect: &Dialect, into: &mut DataType, other: &DataType) -> Result<(), Clash> {
    match (into, other) {
        (DataType::Array(element), DataType::Array(other)) => merge(dialect, element, other),
        (DataType::Struct(fields), DataType::Struct(others)) => merge_fields(dialect, fields, others),
        (DataType::Map(key, value), DataType::Map(other_key, other_value)) => {
            merge(dialect, key, other_key).and_then(|()| merge(dialect, value, other_value))
        }
        (DataType::Decimal { precision, scale }, DataType::Decimal { precision: wider, scale: same })
            if scale == same =>
        {
            *precision = *wider.max(precision);
            Ok(())
        }
        (same, _) if same == other => Ok(()),
        (kind, _) => Err(Clash { field: Vec::new(), earlier: kind.clone(), own: other.clone() }),
    }
}
