//! The pass that looks for totals and footers. Sums take every row, so no abridgement can stand in here.

use std::ops::ControlFlow;

use super::MeantRows;
use crate::meant::{Aside, AsideFinder, KeyedTotals, Layout, LeadingTotals, PlainRun, has_total_word};
use crate::model::{Cells, Fault, Stretch};
use crate::source::Input;
use crate::work::{self, Job};

pub struct AsideSearch<'a> {
    pub input: &'a Input,
    pub layout: &'a Layout,
    pub job: &'a Job,
}

impl AsideSearch<'_> {
    pub fn meets_total_word(&self) -> Result<bool, Fault> {
        let visit = |cells: &Cells, _| match cells.iter().flatten().any(has_total_word) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        };
        Ok(self.try_each_row(Stretch::default(), visit)?.is_break())
    }

    /// Only a file that is too long for totals above their rows may come in several stretches.
    pub fn run(&self, stretches: &[Stretch]) -> Result<Vec<Aside>, Fault> {
        let layout = self.layout;
        let mut finder = AsideFinder::new(layout);
        let mut heedless = (!layout.marked.is_empty()).then(|| AsideFinder::heedless_of_marks(layout));
        let mut keyed = KeyedTotals::default();
        let mut leading = (layout.may_lead_with_total && stretches.len() == 1).then(LeadingTotals::default);
        let runs = work::on_all_cores(stretches, |stretch| self.plain_run(*stretch))?;
        for (stretch, run) in stretches.iter().zip(runs) {
            if run.is_some_and(|run| finder.takes(&run)) {
                continue;
            }
            self.each_row(*stretch, |cells, line| {
                heedless.iter_mut().for_each(|finder| _ = finder.add(cells, line));
                if finder.add(cells, line) && layout.is_marked_as_data(cells, line).is_none() {
                    keyed.meet(cells, line);
                }
                leading.iter_mut().for_each(|leading| leading.meet(cells, line));
            })?;
        }
        let mut asides = finder.finish();
        heedless.into_iter().for_each(|finder| finder.finish_beside(&mut asides));
        leading.into_iter().for_each(|leading| leading.finish(layout, &mut asides));
        if keyed.needs_second_pass(&asides) {
            self.each_row(Stretch::default(), |cells, line| keyed.add(cells, line, &asides))?;
            keyed.finish(&mut asides);
        }
        Ok(asides)
    }

    /// The first stretch and the last are seldom plain.
    fn plain_run(&self, stretch: Stretch) -> Result<Option<PlainRun>, Fault> {
        let is_inner = stretch.from.is_some() && stretch.until.is_some();
        let Some(mut run) = is_inner.then(|| PlainRun::new(self.layout)).flatten() else { return Ok(None) };
        let visit = |cells: &Cells, line| match run.add(self.layout, cells, line) {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        };
        Ok(self.try_each_row(stretch, visit)?.is_continue().then_some(run))
    }

    fn each_row(&self, stretch: Stretch, mut visit: impl FnMut(&Cells, u64)) -> Result<(), Fault> {
        let visit = |cells: &Cells, line| {
            visit(cells, line);
            ControlFlow::Continue(())
        };
        self.try_each_row(stretch, visit).map(drop)
    }

    fn try_each_row(
        &self,
        stretch: Stretch,
        mut visit: impl FnMut(&Cells, u64) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, Fault> {
        let mut rows = MeantRows::open(self.input, self.layout, None, stretch.from, self.job)?;
        let mut cells = Cells::default();
        while let Some(place) = rows.next(&mut cells)?.filter(|place| !stretch.ends_at(*place)) {
            if visit(&cells, place.line).is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}
