//! The rows of a listing, summed up by the values of some columns down the side and of others across the top.

mod axis;
mod crossed;
mod tallies;
mod tally;

pub use axis::{Axis, Period};
pub use crossed::Crossed;
pub use tally::{Figure, Measure, Summary};

use self::tallies::Tallies;
use super::stream::Table;
use crate::model::Fault;
use crate::work::Job;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pivot {
    pub rows: Vec<Axis>,
    pub columns: Vec<Axis>,
    pub measures: Vec<Measure>,
}

impl Pivot {
    /// `twin` is the same listing in the other reading. A column that a reading lacks is all null.
    pub fn run(&self, table: Table, twin: Option<Table>, job: &Job) -> Result<Crossed, Fault> {
        let columns = table.columns();
        let own = Tallies::of(self, table, job)?;
        let twin = twin.map(|twin| Tallies::of(self, twin, job)).transpose()?;
        Crossed::new(self.clone(), columns, own, twin)
    }
}
