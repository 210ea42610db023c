//! Rows that look like nothing but data, summed up with no regard to the rows above them. So all cores can work on a
//! long file, and the search for totals goes row by row only where one can stand.

use std::ops::RangeInclusive;

use super::asides::{bare_cells, is_rule};
use super::footers;
use super::total_words::may_have_total_label;
use super::totals::{MOST_ROUNDING, Sums};
use crate::meant::Layout;
use crate::meant::amounts::{Amounts, amounts};
use crate::model::Cells;

pub struct PlainRun {
    pub(super) sums: Sums,
    /// By column and decimal mark: what the rows above the run would have to add up to, for one of its rows to be a sum.
    shortfalls: Vec<[Option<RangeInclusive<i128>>; 2]>,
    pub(super) last_line: u64,
    row: Vec<Amounts>,
}

impl PlainRun {
    /// `None` if a line's place or words can make it no data.
    pub fn new(layout: &Layout) -> Option<Self> {
        let is_usual = layout.marked.is_empty() && layout.page_title.is_empty() && layout.label_lines.is_empty();
        let shortfalls = vec![[None, None]; layout.width];
        is_usual.then(|| Self { sums: Sums::of_width(layout.width), shortfalls, last_line: 0, row: Vec::new() })
    }

    /// False for a row that is not plain. The run is then of no use.
    pub fn add(&mut self, layout: &Layout, row: &Cells, line: u64) -> bool {
        let cells = bare_cells(layout, row);
        let is_odd = may_have_total_label(row) || is_rule(row.iter().flatten().map(crate::text::trimmed));
        if is_odd || !footers::is_surely_none(&cells, layout.width) {
            return false;
        }
        self.row.clear();
        self.row.extend(cells.iter().map(|cell| amounts(cell)));
        for ((shortfalls, own), column) in self.shortfalls.iter_mut().zip(&self.row).zip(&self.sums.columns) {
            for ((known, own), sum) in shortfalls.iter_mut().zip(own).zip(column.sums) {
                let Some(short) = own.map(|own| own - sum) else { continue };
                let (least, most) = known.take().map_or((short, short), RangeInclusive::into_inner);
                *known = Some(least.min(short)..=most.max(short));
            }
        }
        self.sums.add_with(&cells, self.row.iter().copied());
        self.last_line = line;
        true
    }

    /// Whether one of its amounts may be the sum of its column since `start`, if the run stands below `above`.
    pub(super) fn may_hold_a_sum(&self, above: &Sums, start: &Sums) -> bool {
        let mut columns = self.shortfalls.iter().zip(&above.columns).zip(&start.columns);
        columns.any(|((shortfalls, above), start)| {
            let is_near = |side: usize| {
                let added = above.sums[side] - start.sums[side];
                let reach = |own: &RangeInclusive<i128>| own.start() - MOST_ROUNDING..=own.end() + MOST_ROUNDING;
                shortfalls[side].as_ref().is_some_and(|own| reach(own).contains(&added))
            };
            is_near(0) || is_near(1)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::meant::{AsideFinder, Form};
    use crate::model::Encoding;

    fn table(random: &mut fastrand::Rng) -> Vec<Cells> {
        let least = random.choice([1, -90_000]).unwrap();
        let mut sums = [0i64; 2];
        let row = |id: usize| {
            let cents = |cents: i64| format!("{:.2}", cents as f64 / 100.0);
            let (count, amount) = (random.i64(1..900), random.i64(least..100_000));
            let texts = match random.usize(..60) {
                0 => ["Total".into(), String::new(), sums[0].to_string(), cents(sums[1])],
                1 => ["Sales".into(), "Ash".into(), sums[0].to_string(), cents(sums[1])],
                2 => ["Printed by: Ann".into(), String::new(), String::new(), String::new()],
                3 => ["---"; 4].map(String::from),
                _ => {
                    sums = [sums[0] + count, sums[1] + amount];
                    [id.to_string(), random.choice(["Ash", "Elm"]).unwrap().into(), count.to_string(), cents(amount)]
                }
            };
            let mut cells = Cells::default();
            texts.iter().for_each(|text| cells.push(Some(text.as_str()).filter(|text| !text.is_empty())));
            cells
        };
        (0..80).map(row).collect()
    }

    #[test]
    fn runs_give_the_asides_that_single_rows_do() {
        let layout = Layout { width: 4, ..Layout::of_form(Form::Delimited, Encoding::UTF_8) };
        let mut random = fastrand::Rng::with_seed(1);
        let [mut taken, mut found] = [0; 2];
        for _ in 0..300 {
            let rows: Vec<(u64, Cells)> = (2..).zip(table(&mut random)).collect();
            let [mut by_rows, mut by_runs] = [(); 2].map(|()| AsideFinder::new(&layout));
            for part in rows.chunks(random.usize(1..12)) {
                let mut run = PlainRun::new(&layout).unwrap();
                let is_taken = part.iter().all(|(line, row)| run.add(&layout, row, *line)) && by_runs.takes(&run);
                taken += usize::from(is_taken);
                for (line, row) in part {
                    by_rows.add(row, *line);
                    _ = !is_taken && by_runs.add(row, *line);
                }
            }
            let asides = by_rows.finish();
            found += asides.len();
            assert_eq!(by_runs.finish(), asides);
        }
        assert!(taken > 500 && found > 500, "{taken} runs, {found} asides");
    }
}
