//! The columns of a delimited file that have to be judged cell by cell, where the kinds of their cells do not tell.

use std::collections::BTreeSet;

use super::agreement::Agreement;
use super::judge::{Judge, Pair};
use crate::model::Cells;
use crate::scan::fastpath::{Doubt, Doubted, Doubts};
use crate::source::Section;
use crate::spark::Reader;

/// The positions in doubt in a section. `None` if more than single cells decide what becomes of its rows.
pub fn positions(judge: &Judge, reader: &Reader, section: &Section) -> Option<BTreeSet<usize>> {
    let mut positions = reader.doubts(section).filter(|_| judge.goes_by_cells())?;
    for (column, pair) in judge.pairs.iter().enumerate() {
        let Some(read) = pair.read else { continue };
        if !judge.is_even(pair, section) {
            positions.insert(read);
        }
        if positions.contains(&read) && reader.comes_from_folder(column) {
            return None;
        }
    }
    Some(positions)
}

pub fn of_positions<'a>(judge: &'a Judge, reader: &'a Reader, positions: &BTreeSet<usize>) -> Doubts<'a> {
    let doubt = |pair: &'a Pair| {
        let read = pair.read.filter(|read| positions.contains(read))?;
        let fate = move |cells: &Doubted, in_spark: &mut Cells| {
            reader.convert_cell(read, cells.token, in_spark)?;
            Some(fate(judge, pair, in_spark.get(0), cells))
        };
        let yields_to_miscut = pair.read == pair.meant && pair.blame.is_none();
        Some(Doubt { read, meant: pair.meant, yields_to_miscut, fate: Box::new(fate) })
    };
    Doubts { columns: judge.pairs.iter().filter_map(doubt).collect(), surplus_from: judge.spark_width }
}

/// All in a cell that bears on its flaws and their causes. 0 if it arrives unharmed.
fn fate(judge: &Judge, pair: &Pair, in_spark: Option<&str>, cells: &Doubted) -> u8 {
    let with_meant = judge.agreement(in_spark, cells.meant, pair.meant, pair);
    if with_meant == Agreement::Same {
        return 0;
    }
    let written = cells.read.unwrap_or_default();
    let signs = [
        with_meant == Agreement::Unknown,
        pair.read != pair.meant && judge.agreement(in_spark, cells.read, pair.read, pair) == Agreement::Differs,
        written.is_ascii(),
        judge.layout.is_null(written),
        written.trim() == written,
        in_spark.is_some_and(|cell| cell.ends_with('\u{1a}')),
    ];
    signs.into_iter().fold(1, |fate, sign| fate << 1 | u8::from(sign))
}
