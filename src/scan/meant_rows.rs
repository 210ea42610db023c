//! What one file holds as meant.

use crate::meant::{Layout, Profile, Records};
use crate::model::{Cells, Fault, Mark};
use crate::source::Input;
use crate::work::Job;

#[derive(Debug, Default, PartialEq)]
pub struct MeantFacts {
    pub rows: u64,
    pub marks: Vec<Mark>,
    /// By position in the file.
    pub profiles: Vec<Profile>,
    /// What ended the rows early.
    pub fault: Option<Fault>,
}

impl MeantFacts {
    pub fn read(input: &Input, layout: &Layout, job: &Job) -> Self {
        let mut facts = Self::default();
        facts.fault = facts.add_rows(input, layout, job).err();
        facts
    }

    fn add_rows(&mut self, input: &Input, layout: &Layout, job: &Job) -> Result<(), Fault> {
        let (mut records, mut cells) = (Records::open(input, layout, None, job)?, Cells::default());
        while let Some(place) = records.next(&mut cells)? {
            Mark::note(&mut self.marks, place, self.rows);
            self.rows += 1;
            if self.profiles.len() < cells.len() {
                self.profiles.resize(cells.len(), Profile::default());
            }
            for (profile, cell) in self.profiles.iter_mut().zip(cells.iter()) {
                cell.inspect(|cell| profile.add(cell));
            }
        }
        Ok(())
    }
}
