//! A Parquet or ORC file under its own schema, with none of Spark's refusals. Moments are printed in UTC.

use super::Dialect;
use super::cells::Printer;
use super::rows::Columnar;
use crate::model::{Fault, Field, Mark, Unmodelled, Version};
use crate::source::Input;
use crate::spark::Span;
use crate::spark::reader::Rows;
use crate::spark::values::Zone;
use crate::work::Job;

pub fn open_as_stored(
    input: &Input,
    is_orc: bool,
    from: Option<Mark>,
    job: &Job,
) -> Result<(Vec<Field>, Box<dyn Rows>), Fault> {
    if !input.is_seekable() {
        return Err(Fault::not_checked(Unmodelled::PackedColumnar));
    }
    let dialect = Dialect {
        is_orc,
        version: Version::NEWEST,
        binary_as_string: false,
        nanos_as_long: false,
        case_sensitive: true,
        is_lenient: true,
    };
    let fields = dialect.open(input, job)?.fields()?;
    let printer = Printer { dialect, zone: Zone::UTC, plain_decimals: true };
    let format = Columnar { printer, columns: fields.iter().cloned().map(Some).collect() };
    Ok((fields, Box::new(format.rows(&Span::whole(input.clone()), from, job)?)))
}
