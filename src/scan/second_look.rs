//! What only the values themselves can show: whether a type would make two different ones equal. Few columns may have
//! such values, and only a file with one is read again.

use super::MeantRows;
use crate::meant::{Form, Layout, Profile, StoredValues, Twins, is_nan, is_null_word};
use crate::model::{Cells, DataType, Fault};
use crate::source::Input;
use crate::text::trimmed;
use crate::work::Job;

pub fn is_needed(profile: &Profile) -> bool {
    profile.may_have_twins() || profile.has_nan_among_numbers()
}

/// Completes the profiles of a file's columns.
pub fn take(profiles: &mut [Profile], input: &Input, layout: &Layout, job: &Job) -> Result<(), Fault> {
    // JSON has a null of its own. In delimited text, NaN is the word for null unless its column has another.
    let is_json = matches!(layout.form, Form::Json(_));
    let mut with_nan = Vec::new();
    let mut with_twins = Vec::new();
    for (position, profile) in profiles.iter_mut().enumerate() {
        profile.keeps_nan = is_json && profile.has_nan_among_numbers();
        with_nan.extend((profile.has_nan_among_numbers() && !is_json).then_some(position));
        with_twins.extend(profile.may_have_twins().then(|| (position, Twins::default())));
    }
    if with_nan.is_empty() && with_twins.is_empty() {
        return Ok(());
    }
    let mut rows = MeantRows::open(input, layout, None, None, job)?;
    let mut cells = Cells::default();
    let is_other_null = |cell: &str| cell.is_empty() || (is_null_word(cell) && !is_nan(cell));
    while !(with_nan.is_empty() && with_twins.is_empty()) && rows.next(&mut cells)?.is_some() {
        with_nan.retain(|&position| {
            let cell = cells.get(position).unwrap_or_default();
            profiles[position].keeps_nan = is_other_null(trimmed(cell)) || layout.is_null(cell);
            !profiles[position].keeps_nan
        });
        with_twins.retain_mut(|(position, twins)| {
            twins.add(cells.get(*position).unwrap_or_default());
            profiles[*position].has_twins = twins.are_found;
            !twins.is_done()
        });
    }
    Ok(())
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
