//! The Delta table that the rows are to join. How an append matches columns was read in Delta's source, and never run.

use std::sync::Arc;

use super::Dataset;
use crate::model::{DataType, DeltaProblem, Fault, Field, Problem, Recipe, name_key};
use crate::source::{Disk, paths};
use crate::spark::delta::{self, DeltaField, Snapshot};
use crate::spark::values::Zone;
use crate::work::Memo;

const REFUSED_IN_NAMES: [char; 10] = [' ', ',', ';', '{', '}', '(', ')', '\n', '\t', '='];

pub struct Destination {
    pub path: String,
    /// `None` where there is no table yet, so that the append makes one.
    pub table: Result<Option<Arc<Snapshot>>, Fault>,
}

/// What stands between some columns and those of a table.
#[derive(Default)]
pub struct Append {
    /// Each is a path, such as `to.city`.
    pub new: Vec<String>,
    pub missing: Vec<String>,
    /// Missing too, and they take no null.
    pub required: Vec<String>,
    /// Each with its own type and that of the table.
    pub clashes: Vec<(String, DataType, DataType)>,
}

/// By a table with no column mapping.
pub fn is_refused_name(name: &str) -> bool {
    name.contains(REFUSED_IN_NAMES)
}

/// `Amount (EUR)` becomes `Amount_EUR`.
fn accepted_name(name: &str) -> String {
    name.split(REFUSED_IN_NAMES).filter(|part| !part.is_empty()).collect::<Vec<_>>().join("_")
}

fn letters_of(name: &str) -> String {
    name.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect()
}

impl Destination {
    /// `None` until its log is read.
    pub fn find(typed: &str, disk: &mut Disk, memo: &mut Memo) -> Option<Self> {
        let path = crate::spark::readable_path(typed).unwrap_or_else(|| paths::normalise(typed));
        let table = match delta::ask_snapshot(&path, None, disk, memo)? {
            _ if path.contains("://") && !disk.reaches(&path) => {
                Err(Fault::not_checked(crate::model::Unmodelled::RemotePath))
            }
            Err(fault) if matches!(fault.problem, Problem::Delta(DeltaProblem::NoTable { .. })) => Ok(None),
            other => other.map(Some),
        };
        Some(Self { path, table })
    }

    pub fn snapshot(&self) -> Option<&Snapshot> {
        self.table.as_ref().ok()?.as_deref()
    }

    pub fn column(&self, name: &str) -> Option<&DeltaField> {
        self.snapshot()?.schema.columns.iter().find(|own| own.name.to_lowercase() == name.to_lowercase())
    }

    /// What Delta finds in a DataFrame with these columns.
    pub fn append(&self, columns: &[Field]) -> Append {
        let mut append = Append::default();
        let Some(snapshot) = self.snapshot() else { return append };
        let widens = snapshot.settings.get("delta.enableTypeWidening").is_some_and(|value| value == "true");
        append.add_fields("", columns, &snapshot.schema.fields(), widens);
        let takes_null = |name: &String| self.column(name).is_none_or(|own| own.is_nullable || own.has_writer_rule);
        (append.missing, append.required) = append.missing.into_iter().partition(takes_null);
        append
    }

    /// The table's column for one that may be spelled otherwise, as `Order Date` for `order_date`.
    fn column_like(&self, name: &str, others: &[Field]) -> Option<&DeltaField> {
        let is_free =
            |own: &&DeltaField| others.iter().all(|other| other.name.to_lowercase() != own.name.to_lowercase());
        let is_alike = |other: &str| letters_of(other) == letters_of(name);
        let mut alike = self.snapshot()?.schema.columns.iter().filter(is_free).filter(|own| is_alike(&own.name));
        let is_sole = others.iter().filter(|other| is_alike(&other.name)).count() == 1;
        self.column(name).or_else(|| alike.next().filter(|_| is_sole && alike.next().is_none()))
    }

    /// `recipe` with the steps that give its `columns` the table's names and types.
    fn conforming(&self, mut recipe: Recipe, columns: &[Field], are_stored: bool) -> Recipe {
        for column in columns {
            let target = self.column_like(&column.name, columns);
            let is_free =
                |name: &String| !name.is_empty() && columns.iter().all(|other| name_key(&other.name) != name_key(name));
            let for_new_table =
                || Some(accepted_name(&column.name)).filter(|name| matches!(self.table, Ok(None)) && is_free(name));
            let name = target.map(|own| own.name.clone()).or_else(for_new_table);
            recipe.edit_column(&column.name, |steps| {
                if let Some(name) = name.filter(|name| *name != steps.name) {
                    let written = std::mem::replace(&mut steps.name, name);
                    steps.also.extend(Some(written).filter(|written| name_key(written) != name_key(&steps.name)));
                }
                if let Some(DeltaField { kind, is_nullable, .. }) = target {
                    steps.required |= !is_nullable;
                    let has_type = are_stored && column.kind == *kind;
                    let needs_type = !has_type && !column.kind.is_nested();
                    let declared = Some(kind.ddl()).filter(|ddl| needs_type && super::declared_type(ddl).is_some());
                    steps.kind = declared.or(steps.kind.take());
                }
            });
        }
        recipe
    }
}

impl Append {
    fn add_fields(&mut self, above: &str, own: &[Field], table: &[Field], widens: bool) {
        let position = |fields: &[Field], name: &str| {
            fields.iter().position(|field| field.name.to_lowercase() == name.to_lowercase())
        };
        for field in own {
            let path = format!("{above}{}", field.name);
            match position(table, &field.name) {
                Some(at) => self.add_type(&path, &field.kind, &table[at].kind, widens),
                None => self.new.push(path),
            }
        }
        let lacking = table.iter().filter(|field| position(own, &field.name).is_none());
        self.missing.extend(lacking.map(|field| format!("{above}{}", field.name)));
    }

    fn add_type(&mut self, path: &str, own: &DataType, table: &DataType, widens: bool) {
        use DataType::{Array, Byte, Int, Map, Short, Struct, Void};
        match (own, table) {
            (Struct(own), Struct(table)) => self.add_fields(&format!("{path}."), own, table, widens),
            (Array(own), Array(table)) => self.add_type(&format!("{path}[]"), own, table, widens),
            (Map(own_key, own_value), Map(key, value)) => {
                self.add_type(&format!("{path}.key"), own_key, key, widens);
                self.add_type(&format!("{path}.value"), own_value, value, widens);
            }
            (Void, _) | (Byte, Short | Int) | (Short, Int) => {}
            _ if own == table || (widens && is_widened(own, table)) => {}
            _ => self.clashes.push((path.into(), own.clone(), table.clone())),
        }
    }
}

/// By a table that has type widening on.
fn is_widened(own: &DataType, table: &DataType) -> bool {
    use DataType::{Byte, Date, Decimal, Double, Float, Int, Long, Short, TimestampNtz};
    match (own, table) {
        (Byte | Short | Int, Long) | (Float, Double) | (Date, TimestampNtz) => true,
        (Decimal { precision: digits, scale: places }, Decimal { precision, scale }) => {
            scale >= places && precision - scale >= digits - places
        }
        _ => false,
    }
}

impl Dataset {
    /// Gives the table the names and types of the destination, as far as a recipe can.
    pub fn conform_to(&mut self, destination: Option<Destination>, memo: &mut Memo) {
        let is_known = !memo.wants_more() && self.table().is_complete;
        if let Some(destination) = destination.as_ref().filter(|own| is_known && own.table.is_ok()) {
            let recipe = destination.conforming(
                self.recipe.clone(),
                &self.table().alignment.columns,
                self.call.api.stores_schema(),
            );
            self.shape(&recipe, None, memo);
            let is_in_utc = self.is_in_utc();
            // A wall-clock time is a moment only in some zone, and the table as meant shows moments in UTC.
            for column in self.shaped.iter_mut().flat_map(|table| &mut table.alignment.columns).filter(|_| is_in_utc) {
                if destination.needs_zone(column) {
                    column.kind = DataType::Timestamp;
                }
            }
        }
        self.destination = destination;
    }

    fn is_in_utc(&self) -> bool {
        let zone = self.call.conf.get("spark.sql.session.timeZone").map_or(Some(Zone::of_machine()), Zone::parse);
        zone.is_some_and(|zone| zone.standard_offset() == 0 && zone.skipped_days().is_empty())
    }
}

impl Destination {
    /// Whether the table has moments where this column has wall-clock times.
    pub fn needs_zone(&self, column: &Field) -> bool {
        column.kind == DataType::TimestampNtz
            && self.column(&column.name).is_some_and(|own| own.kind == DataType::Timestamp)
    }
}
