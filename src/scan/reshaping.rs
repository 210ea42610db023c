//! Hands each row of a file through the steps that reshape it.

use std::collections::VecDeque;

use super::{Misfit, MisfitKind};
use crate::meant::{LineRow, Output, Reshape, Run};
use crate::model::{Cells, Place, words};

pub struct Reshaping {
    runs: Vec<(&'static str, Run)>,
    ready: VecDeque<LineRow>,
    /// A reader can start again only at the first of the rows that one row gives.
    offset: Option<u64>,
    pub is_ended: bool,
    /// By step: the rows that it took, and those that it gave.
    pub counts: Vec<[u64; 2]>,
    pub misfit: Option<Misfit>,
}

impl Reshaping {
    pub fn new(steps: &[Reshape]) -> Self {
        Self {
            runs: steps.iter().map(|step| (step.name, (step.start)())).collect(),
            ready: VecDeque::new(),
            offset: None,
            is_ended: false,
            counts: vec![[0; 2]; steps.len()],
            misfit: None,
        }
    }

    /// `None` at the end of the file.
    pub fn give(&mut self, row: Option<(Place, Cells)>) {
        self.is_ended = row.is_none();
        self.offset = row.as_ref().and_then(|(place, _)| place.offset);
        let line = row.as_ref().map_or(0, |(place, _)| place.line);
        let mut rows = Vec::from_iter(row.map(|(_, cells)| LineRow { line, cells }));
        for ((name, run), [taken, given]) in self.runs.iter_mut().zip(&mut self.counts) {
            let mut output = Output::default();
            *taken += rows.len() as u64;
            rows.into_iter().map(Some).chain(self.is_ended.then_some(None)).for_each(|row| run(row, &mut output));
            *given += output.rows.len() as u64;
            if let Some(cell) = output.misfit.filter(|_| self.misfit.is_none()) {
                let cell = words::shortened(&cell, 60).into();
                self.misfit = Some(Misfit { line, position: usize::MAX, cell, kind: MisfitKind::Step(name) });
            }
            rows = output.rows;
        }
        self.ready.extend(rows);
    }

    pub fn take(&mut self, cells: &mut Cells) -> Option<Place> {
        let row = self.ready.pop_front()?;
        *cells = row.cells;
        Some(Place { offset: self.offset.take(), line: row.line })
    }
}
