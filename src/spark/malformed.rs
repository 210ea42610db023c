//! What CSV and JSON do with a record that does not fit the schema.

use super::options::Mode;
use super::prediction::Load;
use crate::model::{CallProblem, DataType, Fault, Field, ReadRefusal, SparkError, words};

pub const MALFORMED: &str = "MALFORMED_RECORD_IN_PARSING.WITHOUT_SUGGESTION";

#[derive(Clone, Copy, Debug, Hash)]
pub struct Policy {
    pub mode: Mode,
    /// The column that keeps the text of such a record.
    pub corrupt_column: Option<usize>,
}

impl Policy {
    /// Whether the row of a malformed record stays.
    pub fn keeps<T: AsRef<str>>(self, line: u64, record: impl FnOnce() -> T) -> Result<bool, Fault> {
        if self.mode == Mode::FailFast {
            let record = words::shortened(record().as_ref(), 80).into();
            return Err(Fault::fatal(ReadRefusal::MalformedRecord { line, record }).named(MALFORMED));
        }
        Ok(self.mode == Mode::Permissive)
    }
}

impl Load<'_> {
    /// `refuses_alone` says whether Spark refuses a query that reads nothing but the column for corrupt records.
    pub fn policy(&self, data: &[Field], needed: &[bool], refuses_alone: bool) -> Result<Policy, SparkError> {
        let name = self.corrupt_column();
        let corrupt_column = data.iter().position(|field| field.name == name);
        let named = |condition| self.version().new_error_name(condition);
        match corrupt_column {
            Some(index) if data[index].kind != DataType::String => {
                Err(SparkError::on_load(CallProblem::CorruptColumnIsNoString { column: name.into() })
                    .named(named("INVALID_CORRUPT_RECORD_TYPE")))
            }
            Some(_) if refuses_alone && needed.iter().filter(|&&needed| needed).count() == 1 => {
                Err(SparkError::on_load(ReadRefusal::OnlyCorruptRecords { column: name.into() })
                    .named(named("UNSUPPORTED_FEATURE.QUERY_ONLY_CORRUPT_RECORD_COLUMN")))
            }
            _ => Ok(Policy { mode: self.mode(), corrupt_column }),
        }
    }
}
