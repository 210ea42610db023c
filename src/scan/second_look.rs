//! What only the values themselves can show: whether a type would make two different ones equal, how many dates
//! prove their order, and whether a word is a slip. Few columns may have such values, and only a file with one is read again.

use std::ops::ControlFlow;

use super::MeantRows;
use super::meant_rows::BlockReader;
use super::odd_cell::{DATES_PER_PROOF, OddCell, OrderProofs, TELLING_ROWS};
use crate::meant::{Form, Layout, Profile, StoredValues, Twins, is_nan, is_null_word};
use crate::model::{Cells, DataType, Fault, Stretch};
use crate::source::Input;
use crate::text::trimmed;
use crate::work::{self, Job};

pub fn is_needed(profile: &Profile) -> bool {
    profile.may_have_twins() || profile.has_nan_among_numbers()
}

/// Completes the profiles of a file's columns. The `stretches` can be read side by side.
pub(super) fn take(profiles: &mut [Profile], file: &BlockReader, stretches: &[Stretch]) -> Result<(), Fault> {
    // JSON has a null of its own. In delimited text, NaN is the word for null unless its column has another.
    let is_json = matches!(file.layout.form, Form::Json(_));
    let positions =
        |test: fn(&Profile) -> bool| (0..profiles.len()).filter(|&at| test(&profiles[at])).collect::<Vec<_>>();
    let (with_nan, with_twins) = (positions(Profile::has_nan_among_numbers), positions(Profile::may_have_twins));
    let keep_nan = match is_json || with_nan.is_empty() {
        true => with_nan,
        false => work::on_all_cores(stretches, |stretch| with_other_nulls(&with_nan, file, *stretch))?.concat(),
    };
    keep_nan.into_iter().for_each(|position| profiles[position].keeps_nan = true);
    if with_twins.is_empty() {
        return Ok(());
    }
    let mut searches: Vec<(usize, Twins)> = with_twins.into_iter().map(|at| (at, Twins::default())).collect();
    _ = file.each_block(Stretch::default(), |block| {
        searches.retain_mut(|(position, twins)| {
            block.column(*position).flatten().for_each(|cell| twins.add(trimmed(cell)));
            profiles[*position].has_twins = twins.are_found;
            !twins.is_done()
        });
        if searches.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    Ok(())
}

/// Those of the cells whose columns have little else than values, by position.
pub(super) fn slips(mut cells: Vec<OddCell>, file: &BlockReader) -> Result<Vec<OddCell>, Fault> {
    if cells.is_empty() {
        return Ok(cells);
    }
    let mut rows: Vec<Cells> = Vec::new();
    _ = file.each_block(Stretch::default(), |block| {
        for row in 0..block.len().min(TELLING_ROWS - rows.len()) {
            let mut copy = Cells::default();
            block.copy_row(row, &mut copy);
            rows.push(copy);
        }
        if rows.len() == TELLING_ROWS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    cells.retain(|cell| OddCell::are_slips(rows.iter().map(|row| row.get(cell.position).unwrap_or_default())));
    cells.sort_by_key(|cell| cell.position);
    Ok(cells)
}

/// The searches that a file of so many rows needs.
pub(super) fn order_proofs<'a>(profiles: impl Iterator<Item = &'a Profile>, rows: u64) -> Vec<OrderProofs> {
    let proving = profiles.enumerate().filter(|(_, profile)| profile.proves_day_first().is_some());
    proving.filter(|_| rows > DATES_PER_PROOF).map(|(position, _)| OrderProofs::of(position)).collect()
}

/// For each column in which very few dates show the order of day and month: the first of them.
pub(super) fn stray_dates(profiles: &mut [Profile], file: &BlockReader, rows: u64) -> Result<Vec<OddCell>, Fault> {
    let mut searches = order_proofs(profiles.iter(), rows);
    if searches.is_empty() {
        return Ok(Vec::new());
    }
    _ = file.each_block(Stretch::default(), |block| {
        searches.retain_mut(|search| {
            block.column(search.position).enumerate().all(|(row, cell)| {
                search.add(block.place(row).line, cell.unwrap_or_default());
                !search.are_enough(rows)
            })
        });
        if searches.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    let strays: Vec<OddCell> = searches.into_iter().filter_map(OrderProofs::stray).collect();
    strays.iter().for_each(|stray| profiles[stray.position].has_few_order_proofs = true);
    Ok(strays)
}

/// Those of the positions that have a null which is not written as NaN.
fn with_other_nulls(positions: &[usize], file: &BlockReader, stretch: Stretch) -> Result<Vec<usize>, Fault> {
    let is_other_null = |cell: Option<&str>| {
        let bare = trimmed(cell.unwrap_or_default());
        bare.is_empty() || (is_null_word(bare) && !is_nan(bare)) || cell.is_some_and(|cell| file.layout.is_null(cell))
    };
    let (mut open, mut found) = (positions.to_vec(), Vec::new());
    _ = file.each_block(stretch, |block| {
        found.extend(open.extract_if(.., |position| block.column(*position).any(is_other_null)));
        if open.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    Ok(found)
}

/// By position, for a file that stores these types. Only the positions that are `wanted` are looked at.
pub fn at_stored_values(
    input: &Input,
    layout: &Layout,
    kinds: &[DataType],
    wanted: &[usize],
    job: &Job,
) -> Result<Vec<StoredValues>, Fault> {
    let mut all = vec![StoredValues::default(); kinds.len()];
    let mut rows = MeantRows::open(input, layout, None, None, job)?;
    let mut cells = Cells::default();
    while rows.next(&mut cells)?.is_some() {
        for &position in wanted {
            cells.get(position).inspect(|cell| all[position].add(cell, &kinds[position]));
        }
    }
    Ok(all)
}
