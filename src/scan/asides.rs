//! The pass that looks for totals and footers. Sums take every row, so no abridgement can stand in here.

use std::ops::ControlFlow;

use super::MeantRows;
use crate::meant::{Aside, AsideFinder, KeyedTotals, Layout, LeadingTotals, PlainRun, has_total_word};
use crate::model::{Block, Cells, Fault, Stretch};
use crate::source::Input;
use crate::work::{self, Job};

pub struct AsideSearch<'a> {
    pub input: &'a Input,
    pub layout: &'a Layout,
    pub job: &'a Job,
}

impl AsideSearch<'_> {
    pub fn meets_total_word(&self) -> Result<bool, Fault> {
        let visit = |block: &mut Block| match (0..block.len()).any(|row| block.row(row).flatten().any(has_total_word)) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        };
        Ok(self.each_block(Stretch::default(), visit)?.is_break())
    }

    /// A file that `is_long` is too long for totals above their rows. Only such a one may come in several stretches.
    pub fn run(&self, stretches: &[Stretch], is_long: bool) -> Result<Vec<Aside>, Fault> {
        let layout = self.layout;
        let mut finder = AsideFinder::new(layout);
        let mut heedless = (!layout.marked.is_empty()).then(|| AsideFinder::heedless_of_marks(layout));
        let mut keyed = KeyedTotals::default();
        let mut leading = (layout.may_lead_with_total && !is_long).then(LeadingTotals::default);
        let runs = work::on_all_cores(stretches, |stretch| self.plain_run(*stretch))?;
        let mut cells = Cells::default();
        for (stretch, run) in stretches.iter().zip(runs) {
            if run.is_some_and(|run| finder.takes(&run)) {
                continue;
            }
            _ = self.each_block(*stretch, |block| {
                let run = is_long.then(|| PlainRun::new(layout)).flatten();
                if run.is_some_and(|mut run| run.add(layout, block) && finder.takes(&run)) {
                    return ControlFlow::Continue(());
                }
                for row in 0..block.len() {
                    let line = block.place(row).line;
                    block.copy_row(row, &mut cells);
                    heedless.iter_mut().for_each(|finder| _ = finder.add(&cells, line));
                    if finder.add(&cells, line) && layout.is_marked_as_data(&cells, line).is_none() {
                        keyed.meet(&cells, line);
                    }
                    leading.iter_mut().for_each(|leading| leading.meet(&cells, line));
                }
                ControlFlow::Continue(())
            })?;
        }
        let mut asides = finder.finish();
        heedless.into_iter().for_each(|finder| finder.finish_beside(&mut asides));
        leading.into_iter().for_each(|leading| leading.finish(layout, &mut asides));
        if keyed.needs_second_pass(&asides) {
            let mut rows = MeantRows::open(self.input, layout, None, None, self.job)?;
            while let Some(place) = rows.next(&mut cells)? {
                keyed.add(&cells, place.line, &asides);
            }
            keyed.finish(&mut asides);
        }
        Ok(asides)
    }

    /// The first stretch and the last are seldom plain.
    fn plain_run(&self, stretch: Stretch) -> Result<Option<PlainRun>, Fault> {
        let is_inner = stretch.from.is_some() && stretch.until.is_some();
        let Some(mut run) = is_inner.then(|| PlainRun::new(self.layout)).flatten() else { return Ok(None) };
        let visit = |block: &mut Block| match run.add(self.layout, block) {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        };
        Ok(self.each_block(stretch, visit)?.is_continue().then_some(run))
    }

    fn each_block(
        &self,
        stretch: Stretch,
        visit: impl FnMut(&mut Block) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, Fault> {
        MeantRows::open(self.input, self.layout, None, stretch.from, self.job)?.each_block(stretch, visit)
    }
}
