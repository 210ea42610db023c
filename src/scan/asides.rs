//! The pass that looks for totals and footers. Sums take every row, so no abridgement can stand in here.

use std::ops::{ControlFlow, Range};

use super::MeantRows;
use super::meant_rows::BlockReader;
use crate::meant::{Aside, AsideFinder, KeyedTotals, Layout, LeadingTotals, PlainCells, PlainRun, has_total_word};
use crate::model::{Block, Cells, Fault, Stretch};
use crate::work;

/// Fewer rows than this are judged one by one.
const SHORTEST_RUN: usize = 24;

/// A stretch whose rows all look like data.
#[derive(Clone, Debug, PartialEq)]
pub struct PlainStretch {
    pub lines: Range<u64>,
    pub rows: u64,
    /// By position.
    pub columns: Vec<PlainCells>,
}

impl PlainStretch {
    fn of(stretch: &Stretch, run: PlainRun) -> Option<Self> {
        let (rows, columns) = run.into_cells();
        Some(Self { lines: stretch.from?.line..stretch.until?.line, rows, columns })
    }
}

pub fn meets_total_word(file: &BlockReader) -> Result<bool, Fault> {
    let visit = |block: &mut Block| match (0..block.len()).any(|row| block.row(row).flatten().any(has_total_word)) {
        true => ControlFlow::Break(()),
        false => ControlFlow::Continue(()),
    };
    Ok(file.each_block(Stretch::default(), visit)?.is_break())
}

/// A file that `is_long` is too long for totals above their rows. Only such a one may come in several stretches.
pub fn search(
    file: &BlockReader,
    stretches: &[Stretch],
    is_long: bool,
) -> Result<(Vec<Aside>, Vec<PlainStretch>), Fault> {
    let layout = file.layout;
    let mut finders = Finders {
        layout,
        finder: AsideFinder::new(layout),
        heedless: (!layout.marked.is_empty()).then(|| AsideFinder::heedless_of_marks(layout)),
        keyed: KeyedTotals::default(),
        leading: (layout.may_lead_with_total && !is_long).then(LeadingTotals::default),
        cells: Cells::default(),
    };
    let runs = work::on_all_cores(stretches, |stretch| plain_run(file, *stretch))?;
    for (stretch, run) in stretches.iter().zip(&runs) {
        if !run.as_ref().is_some_and(|run| finders.finder.takes(run)) {
            _ = file.each_block(*stretch, |block| {
                finders.add_block(block);
                ControlFlow::Continue(())
            })?;
        }
    }
    let Finders { finder, heedless, mut keyed, leading, mut cells, .. } = finders;
    let mut asides = finder.finish();
    heedless.into_iter().for_each(|finder| finder.finish_beside(&mut asides));
    leading.into_iter().for_each(|leading| leading.finish(layout, &mut asides));
    if keyed.needs_second_pass(&asides) {
        let mut rows = MeantRows::open(file.input, layout, None, None, file.job)?;
        while let Some(place) = rows.next(&mut cells)? {
            keyed.add(&cells, place.line, &asides);
        }
        keyed.finish(&mut asides);
    }
    let plain = stretches.iter().zip(runs).filter_map(|(stretch, run)| PlainStretch::of(stretch, run?));
    Ok((asides, plain.collect()))
}

/// The first stretch and the last are seldom plain.
fn plain_run(file: &BlockReader, stretch: Stretch) -> Result<Option<PlainRun>, Fault> {
    let is_inner = stretch.from.is_some() && stretch.until.is_some();
    let Some(mut run) = is_inner.then(|| PlainRun::new(file.layout)).flatten() else { return Ok(None) };
    let visit = |block: &mut Block| match run.add(file.layout, block, 0..block.len()) {
        true => ControlFlow::Continue(()),
        false => ControlFlow::Break(()),
    };
    Ok(file.each_block(stretch, visit)?.is_continue().then_some(run))
}

struct Finders<'a> {
    layout: &'a Layout,
    finder: AsideFinder<'a>,
    heedless: Option<AsideFinder<'a>>,
    keyed: KeyedTotals,
    leading: Option<LeadingTotals>,
    cells: Cells,
}

impl Finders<'_> {
    /// A block often starts or ends a file, and there stand the rows that are not plain.
    fn add_block(&mut self, block: &Block) {
        let first = block.len().min(SHORTEST_RUN / 2);
        let last = block.len().saturating_sub(SHORTEST_RUN / 4).max(first);
        for rows in [0..first, first..last, last..block.len()] {
            if rows.len() < SHORTEST_RUN || !self.takes_as_run(block, rows.clone()) {
                rows.for_each(|row| self.add_row(block, row));
            }
        }
    }

    fn takes_as_run(&mut self, block: &Block, rows: Range<usize>) -> bool {
        let Some(mut run) = PlainRun::new(self.layout).filter(|_| self.leading.is_none()) else { return false };
        run.add(self.layout, block, rows) && self.finder.takes(&run)
    }

    fn add_row(&mut self, block: &Block, row: usize) {
        let Self { layout, finder, heedless, keyed, leading, cells } = self;
        let line = block.place(row).line;
        block.copy_row(row, cells);
        heedless.iter_mut().for_each(|finder| _ = finder.add(cells, line));
        if finder.add(cells, line) && layout.is_marked_as_data(cells, line).is_none() {
            keyed.meet(cells, line);
        }
        leading.iter_mut().for_each(|leading| leading.meet(cells, line));
    }
}
