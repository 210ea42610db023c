//! A workbook merges a label over several rows, and stores it only in the first.

use std::collections::BTreeSet;

use super::{Example, FileShape, Form, Proposing, Suggestion, TableStep};
use crate::catalogue::Phrase;
use crate::dataset::{Dataset, FilePlan};
use crate::model::{DataType, StatedStep, words};
use crate::source::sheets::Merge;

pub static STEP: TableStep = TableStep {
    name: "merged-cells",
    propose: |on| Vec::from_iter(propose(on)),
    form: Some(Form {
        title: phrase!(step_merged_cells),
        lists: [phrase!(step_merged_cells_labels), Phrase::NONE, Phrase::NONE, Phrase::NONE],
        is_sound: |step| !step.columns.is_empty(),
        plan,
        in_spark: &[],
        example: Example {
            recipe: "columns = ['region']",
            file: ["a.csv", "region,qty\nNorth,1\n,2\n"],
            table: "region | qty\nNorth | 1\nnull | 2",
        },
    }),
    ..TableStep::USUAL
};

/// Those that reach over several rows of data.
fn merges<'a>(data: &'a Dataset, file: &'a FilePlan) -> impl Iterator<Item = &'a Merge> {
    let all = data.items[file.item].input.sheet().into_iter().flat_map(|sheet| &sheet.merges);
    let is_aside =
        |line: u64| file.facts.iter().any(|facts| facts.asides.binary_search_by_key(&line, |own| own.line).is_ok());
    all.filter(move |own| {
        own.lines.start >= file.layout.line_below_header()
            && own.lines.end > own.lines.start + 1
            && !is_aside(own.lines.start)
    })
}

fn propose(on: &Proposing) -> Option<Suggestion> {
    let mut merged = BTreeSet::new();
    for (file, placement) in on.table.files.iter().zip(&on.table.alignment.placements) {
        merged.extend(merges(on.data, file).filter_map(|own| *placement.columns.get(own.columns.start)?));
    }
    // An amount that is given to each row would be counted for each. A number at the left edge is an id or a year.
    let is_label = |&at: &usize| match &on.columns()[at].kind {
        DataType::String | DataType::Date | DataType::TimestampNtz => true,
        kind => kind.is_integer() && at == 0,
    };
    let names: Vec<String> = merged.into_iter().filter(is_label).map(|at| on.columns()[at].name.clone()).collect();
    let items = on.table.items_where(|file| merges(on.data, file).next().is_some());
    let first = *items.first().filter(|_| !names.is_empty())?;
    let columns = words::some_of(names.iter(), 4);
    let worded = Suggestion::worded([
        say!(step_merged_cells_title).into(),
        say!(step_merged_cells_evidence, file = on.data.name_of(first), columns),
        say!(step_merged_cells_effect, columns),
    ]);
    Some(Suggestion { is_offer: false, ..worded.offering(StatedStep::of(STEP.name, names), items) })
}

fn plan(step: &StatedStep, shape: &mut FileShape) {
    let width = shape.slots.len();
    for at in step.columns.iter().filter_map(|name| shape.position(name)).collect::<Vec<_>>() {
        let own = merges(shape.data, shape.file).filter(|merge| Some(merge.columns.start) == shape.slots[at].origin);
        let spans: Vec<_> = own.map(|merge| merge.lines.clone()).collect();
        shape.in_order(move || {
            let spans = spans.clone();
            let mut label: Option<(u64, String)> = None;
            Box::new(move |row, out| {
                let Some(row) = row else { return };
                if let Ok(span) = spans.binary_search_by_key(&row.line, |span| span.start) {
                    label = row.cells.get(at).map(|text| (spans[span].end, text.into()));
                }
                let carried = label.as_ref().filter(|(end, _)| row.line < *end).map(|(_, text)| text.as_str());
                out.rows.push(row.with((0..width).map(|own| row.cells.get(own).or(carried.filter(|_| own == at)))));
            })
        });
    }
}
