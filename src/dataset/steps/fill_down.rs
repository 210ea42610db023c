//! A label that stands only on the first row of its group, or on a heading above the group.

use super::{Example, FileShape, Form, Proposing, Suggestion, TableStep};
use crate::catalogue::Phrase;
use crate::meant::{LineRow, Run};
use crate::model::{StatedStep, python_list, words};

pub static STEP: TableStep = TableStep {
    name: "fill-down",
    only_offers: true,
    propose: |on| Vec::from_iter(propose(on)),
    form: Some(Form {
        title: phrase!(step_fill_down),
        lists: [phrase!(step_fill_down_labels), Phrase::NONE, Phrase::NONE, phrase!(step_fill_down_into)],
        is_sound: |step| {
            !step.columns.is_empty() && (step.into.is_empty() || (step.into.len(), step.columns.len()) == (1, 1))
        },
        plan,
        in_spark: &[IN_SPARK],
        example: Example {
            recipe: "columns = ['region', 'town']",
            file: ["a.csv", "region,town,qty\nNorth,,\n,Ash,1\n,,2\nSouth,,3\n,Elm,4\nWest,,\n"],
            table: "region | town | qty\nNorth | Ash | 1\nNorth | Ash | 2\nSouth | null | 3\nSouth | Elm | 4\nWest | null | null",
        },
    }),
    ..TableStep::USUAL
};

const IN_SPARK: &str = r#"def is_blank(names: list[str]) -> Column:
    return trimmed(F.concat_ws("", *map(col, names))).isNull()


def fill_down(frame: DataFrame, labels: list[str]) -> DataFrame:
    """A new label ends the groups inside its own. A heading goes if the next row takes all its labels."""
    so_far = Window.partitionBy(FILE).orderBy(ORDER)
    depth = F.coalesce(*(F.when(~is_blank([name]), at) for at, name in enumerate(labels)), F.lit(len(labels)))
    deepest = F.coalesce(*(F.when(~is_blank([name]), at) for at, name in reversed(list(enumerate(labels)))))
    is_heading = is_blank([name for name in own_columns(frame) if name not in labels])
    frame = frame.withColumn("_dryread_depth", depth)
    frame = frame.withColumn("_dryread_goes", is_heading & (F.lead("_dryread_depth").over(so_far) > deepest))
    for at, name in enumerate(labels):
        frame = frame.withColumn("_dryread_group", F.count(F.when(F.col("_dryread_depth") <= at, 1)).over(so_far))
        first = F.first(col(name)).over(Window.partitionBy(FILE, "_dryread_group").orderBy(ORDER))
        frame = frame.withColumn(name, F.when(is_blank([name]), first).otherwise(col(name)))
    return frame.where(~F.coalesce("_dryread_goes", F.lit(False))).drop("_dryread_depth", "_dryread_goes", "_dryread_group")


def fill_headings(frame: DataFrame, label: str, into: str) -> DataFrame:
    """A heading goes into a column of its own. Its row goes unless no row stands below it."""
    so_far = Window.partitionBy(FILE).orderBy(ORDER)
    is_heading = is_blank([name for name in own_columns(frame) if name != label])
    frame = frame.withColumn("_dryread_heading", is_heading).withColumn(into, F.last(F.when(is_heading, col(label)), True).over(so_far))
    goes = F.col("_dryread_heading") & ~F.lead("_dryread_heading", 1, True).over(so_far)
    return frame.withColumn("_dryread_heading", goes).where("not _dryread_heading").drop("_dryread_heading")"#;

/// Labels stand in the first few columns.
const MOST_LABELS: usize = 3;
/// At least one row in so many lacks its label.
const ROWS_FOR_EACH_BLANK: usize = 10;

fn is_heading(row: &LineRow, labels: &[usize], width: usize) -> bool {
    (0..width).all(|at| labels.contains(&at) || row.filled(at).is_none())
}

fn propose(on: &Proposing) -> Option<Suggestion> {
    let (width, all) = (on.columns().len(), on.rows().count());
    let is_data = |row: &&LineRow| !is_heading(row, &[0], width);
    let mut pairs = on.glance.iter().flat_map(|(item, rows)| rows.windows(2).map(move |pair| (*item, pair)));
    let headings: Vec<_> = pairs.clone().filter(|(_, pair)| !is_data(&&pair[0]) && is_data(&&pair[1])).collect();
    let starts_with = |test: &dyn Fn(&LineRow) -> bool| on.glance.iter().filter_map(|(_, rows)| rows.first()).all(test);
    let blanks = |at: usize| on.rows().filter(|row| row.filled(at).is_none() && !is_heading(row, &[], width)).count();
    let is_label = |&at: &usize| {
        let is_first_filled = on
            .glance
            .iter()
            .all(|(_, rows)| rows.is_empty() || rows.iter().take(at + 1).any(|row| row.filled(at).is_some()));
        // An inner label starts anew with each outer one.
        let follows_outer =
            || on.rows().all(|row| row.filled(at - 1).is_none() || row.filled(at).is_some() || !is_data(&row));
        let is_often_blank =
            on.rows().filter(is_data).filter(|row| row.filled(at).is_none()).count() * ROWS_FOR_EACH_BLANK >= all;
        is_first_filled
            && blanks(at) > 0
            && (is_often_blank || on.is_asked)
            && (at == 0 || (!on.columns()[at].kind.is_number() && follows_outer()))
    };
    let labels: Vec<usize> = (0..MOST_LABELS.min(width.checked_sub(1)?)).take_while(is_label).collect();
    let mut step = StatedStep::of(STEP.name, labels.iter().map(|&at| on.columns()[at].name.clone()).collect());
    let (item, pair) = if labels.is_empty() {
        let is_telling =
            headings.len() * 2 <= all && (starts_with(&|row| !is_data(&row)) || (headings.len() > 1 && width > 2));
        step = StatedStep {
            into: vec![on.free_name("group", &[])],
            ..StatedStep::of(STEP.name, vec![on.columns()[0].name.clone()])
        };
        headings.first().copied().filter(|_| is_telling || on.is_asked)?
    } else {
        pairs.find(|(_, pair)| pair[0].filled(0).is_some() && pair[1].filled(0).is_none())?
    };
    let label = words::shortened(pair[0].filled(0)?, 30);
    let columns = words::some_of(if step.into.is_empty() { &step.columns } else { &step.into }.iter(), 3);
    let worded = Suggestion::worded([
        say!(step_fill_down_title, columns = words::some_of(step.columns.iter(), 3)),
        say!(step_fill_down_evidence, label, file = on.data.name_of(item), line = pair[0].line),
        if headings.is_empty() {
            say!(step_each_row_gets, columns)
        } else {
            say!(step_fill_down_effect_headings, columns)
        },
    ]);
    Some(worded.offering(step, on.all_items()))
}

fn plan(step: &StatedStep, shape: &mut FileShape) {
    let labels: Vec<usize> = step.columns.iter().filter_map(|name| shape.require(name)).collect();
    let width = shape.slots.len();
    match (&labels[..], step.into.first()) {
        ([], _) => {}
        (&[label], Some(into)) => {
            shape.in_order(move || under_headings(label, width));
            shape.slots.insert(0, shape.new_slot(into));
            shape.in_spark("fill_headings", &[shape.literal(label + 1), shape.literal(0)]);
        }
        _ => {
            shape.in_spark("fill_down", &[python_list(labels.iter().map(|&at| &shape.slots[at].name))]);
            shape.in_order(move || in_place(labels.clone(), width));
        }
    }
}

fn in_place(labels: Vec<usize>, width: usize) -> Run {
    let mut carried: Vec<Option<String>> = vec![None; labels.len()];
    // With the position of its innermost label.
    let mut heading: Option<(LineRow, usize)> = None;
    Box::new(move |row, out| {
        let depth = row
            .as_ref()
            .map_or(0, |row| labels.iter().position(|&at| row.filled(at).is_some()).unwrap_or(labels.len()));
        out.rows.extend(heading.take().filter(|(_, deepest)| depth <= *deepest).map(|(row, _)| row));
        let Some(row) = row else { return };
        for (level, &at) in labels.iter().enumerate().skip(depth) {
            carried[level] = row.cells.get(at).map(Into::into);
        }
        let cell = |at: usize| {
            labels.iter().position(|own| *own == at).map_or(row.cells.get(at), |level| carried[level].as_deref())
        };
        let filled = row.with((0..width).map(cell));
        match labels.iter().rposition(|&at| row.filled(at).is_some()).filter(|_| is_heading(&row, &labels, width)) {
            Some(deepest) => heading = Some((filled, deepest)),
            None => out.rows.push(filled),
        }
    })
}

fn under_headings(label: usize, width: usize) -> Run {
    let mut carried: Option<String> = None;
    let mut heading: Option<LineRow> = None;
    Box::new(move |row, out| {
        let is_data = row.as_ref().is_some_and(|row| !is_heading(row, &[label], width));
        out.rows.extend(heading.take().filter(|_| !is_data));
        let Some(row) = row else { return };
        if !is_data {
            carried = row.cells.get(label).map(Into::into).or(carried.take());
        }
        let filled = row.with(std::iter::once(carried.as_deref()).chain((0..width).map(|at| row.cells.get(at))));
        if is_data { out.rows.push(filled) } else { heading = Some(filled) }
    })
}
