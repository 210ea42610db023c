//! Columns that are periods, or all of one kind, become a name and a value.

use std::collections::HashSet;

use super::{Example, FileShape, Form, Proposing, Suggestion, TableStep};
use crate::catalogue::Phrase;
use crate::meant::amounts::amounts;
use crate::meant::{WORDS, is_period_name, is_sum_beyond_chance, total_word_in};
use crate::model::{DataType, StatedStep, python_list, words};

pub static STEP: TableStep = TableStep {
    name: "unpivot",
    only_offers: true,
    propose: |on| Vec::from_iter(propose(on)),
    form: Some(Form {
        title: phrase!(step_unpivot),
        lists: [phrase!(step_unpivot_kept), phrase!(step_unpivot_totals), Phrase::NONE, phrase!(step_unpivot_into)],
        is_sound: |step| step.into.len() == 2,
        plan,
        in_spark: &[IN_SPARK],
        example: Example {
            recipe: "columns = ['product']\nvalues = ['Total']\ninto = ['month', 'sold']",
            file: ["a.csv", "product,Jan,Feb,Total\ntea,1,2,3\ncake,,4,4\n"],
            table: "product | month | sold\ntea | Jan | 1\ntea | Feb | 2\ncake | Jan | null\ncake | Feb | 4",
        },
    }),
    ..TableStep::USUAL
};

const IN_SPARK: &str = r#"def unpivot(frame: DataFrame, kept: list[str], left_out: list[str], name: str, value: str) -> DataFrame:
    turned = [own for own in own_columns(frame) if own not in kept and own not in left_out]
    pairs = F.array(*(F.struct(F.lit(own).alias("name"), col(own).alias("value")) for own in turned))
    others = [col(own) for own in frame.columns if own not in turned and own not in left_out]
    frame = frame.select(*others, F.explode(pairs).alias("_dryread_pair"))
    return frame.select(*others, F.col("_dryread_pair.name").alias(name), F.col("_dryread_pair.value").alias(value))"#;

/// Of columns that are no periods.
const FEWEST_OF_ONE_KIND: usize = 3;
/// The usual amounts of columns of one kind differ by no more than this factor.
const MOST_SPREAD: f64 = 12.0;

fn propose(on: &Proposing) -> Option<Suggestion> {
    let columns = on.columns();
    let is_total = |at: &usize| total_word_in(&columns[*at].name).is_some();
    let is_plain = |at: &usize| !columns[*at].kind.is_nested() && !is_total(at);
    let periods: Vec<usize> =
        (0..columns.len()).filter(is_plain).filter(|&at| is_period_name(&columns[at].name)).collect();
    let are_periods = periods.len() > 1;
    let (turned, what) = if are_periods {
        (periods, "period")
    } else {
        let all: Vec<usize> = (0..columns.len()).filter(is_plain).collect();
        (numbered(on, &all).or_else(|| of_one_kind(on, &all))?, "name")
    };
    let sums_its_row = |at: &usize| {
        let amount = |cell: Option<&str>| cell.and_then(|cell| amounts(cell)[0]).unwrap_or(0);
        let pairs: Vec<_> = on
            .rows()
            .map(|row| (amount(row.filled(*at)), turned.iter().map(|&own| amount(row.filled(own))).sum()))
            .collect();
        pairs.iter().filter(|(own, sum)| own == sum).count() * 2 > pairs.len() && is_sum_beyond_chance(&pairs, true)
    };
    let names = |all: &mut dyn Iterator<Item = usize>| all.map(|at| columns[at].name.clone()).collect::<Vec<_>>();
    let totals: Vec<usize> = (0..columns.len()).filter(is_total).filter(sums_its_row).collect();
    let is_of_files =
        |at: &usize| on.table.alignment.placements.iter().any(|placement| placement.position_of(*at).is_some());
    let kept = names(
        &mut (0..columns.len())
            .filter(|at| turned.binary_search(at).is_err() && !totals.contains(at))
            .filter(is_of_files),
    );
    let into = [what, "value"].map(|wish| super::file_shape::free_name(wish, kept.iter()));
    let left_out = names(&mut totals.into_iter());
    let columns = words::some_of(turned.iter().map(|&at| &columns[at].name), 3);
    let [name, value] = &into;
    let worded = Suggestion::worded([
        say!(step_unpivot_title, count = turned.len()),
        if are_periods { say!(step_unpivot_periods, columns) } else { say!(step_unpivot_one_kind, columns) },
        match left_out.first() {
            Some(total) => say!(step_unpivot_effect_total, name, value, total),
            None => say!(step_unpivot_effect, name, value),
        },
    ]);
    let step = StatedStep { values: left_out, into: into.into(), ..StatedStep::of(STEP.name, kept) };
    Some(worded.offering(step, on.all_items()))
}

/// Such as `genre_1` to `genre_5`, if they are the larger part of the table.
fn numbered(on: &Proposing, all: &[usize]) -> Option<Vec<usize>> {
    let stem = |at: &usize| {
        let name = &on.columns()[*at].name;
        Some(name.replace(char::is_numeric, "")).filter(|stem| stem != name && stem != "column_" && stem != "extra_")
    };
    let last = stem(all.last()?).or_else(|| stem(all.get(1)?))?;
    let own: Vec<usize> = all.iter().copied().filter(|at| stem(at).as_ref() == Some(&last)).collect();
    (own.len() >= FEWEST_OF_ONE_KIND && own.len() * 2 >= all.len()).then_some(own)
}

/// The longest run of columns with like values, if their names do not say that each measures something else.
fn of_one_kind(on: &Proposing, all: &[usize]) -> Option<Vec<usize>> {
    let has_header = on.table.files.iter().all(|file| file.layout.header.is_some());
    let looks: Vec<Looks> = all.iter().filter(|_| has_header).map(|&at| Looks::of(on, at)).collect();
    let runs = looks.chunk_by(|a, b| a.is_like(b));
    let run = runs.max_by_key(|run| run.len()).map(|run| &run[usize::from(run.len() == all.len())..])?;
    let usual_names = run.iter().filter(|own| WORDS.names_a_column(&on.columns()[own.at].name)).count();
    let is_telling = run.len() >= FEWEST_OF_ONE_KIND && run.len() * 2 >= all.len() && usual_names * 3 <= run.len();
    (is_telling || (on.is_asked && run.len() > 1)).then(|| run.iter().map(|own| own.at).collect())
}

struct Looks<'a> {
    at: usize,
    /// The mean size of its amounts, if most of its cells are such.
    size: Option<f64>,
    /// Of amounts, only the first.
    texts: foldhash::HashSet<&'a str>,
}

impl<'a> Looks<'a> {
    fn of(on: &'a Proposing, at: usize) -> Self {
        let sizes: Vec<f64> =
            on.cells(at).filter_map(|cell| Some(amounts(cell.trim_end_matches('%'))[0]?.abs() as f64)).collect();
        let size = (sizes.len() * 2 > on.cells(at).count()).then(|| sizes.iter().sum::<f64>() / sizes.len() as f64);
        Self { at, size, texts: on.cells(at).take(if size.is_some() { 1 } else { usize::MAX }).collect() }
    }

    fn is_like(&self, other: &Self) -> bool {
        match (self.size, other.size) {
            _ if self.texts.is_empty() || other.texts.is_empty() => self.at > 0,
            (Some(a), Some(b)) => a.max(b) <= MOST_SPREAD * a.min(b).max(1e6),
            (None, None) => {
                self.texts.intersection(&other.texts).count() * 4 >= self.texts.len().min(other.texts.len())
            }
            _ => false,
        }
    }
}

fn plan(step: &StatedStep, shape: &mut FileShape) {
    let kept: Vec<usize> = step.columns.iter().filter_map(|name| shape.require(name)).collect();
    let left_out: Vec<usize> = step.values.iter().filter_map(|name| shape.position(name)).collect();
    let turned: Vec<usize> = (0..shape.slots.len()).filter(|at| !kept.contains(at) && !left_out.contains(at)).collect();
    if turned.is_empty() {
        return shape.refuse(|step| say!(step_unpivot_no_columns, step));
    }
    let names = |all: &[usize]| all.iter().map(|&at| shape.slots[at].name.clone()).collect::<Vec<_>>();
    let (turned_names, arguments) = (names(&turned), [&kept, &left_out].map(|own| python_list(names(own))));
    let kinds: HashSet<&Option<DataType>> = turned.iter().map(|&at| &shape.slots[at].kind).collect();
    let kind = kinds.into_iter().flatten().fold(None, |all: Option<DataType>, own| {
        Some(all.map_or(own.clone(), |all| crate::meant::merge_stored(&all, own)))
    });
    let slots = kept.iter().map(|&at| shape.slots[at].clone()).collect();
    shape.each_row(move |row, out| {
        for (&at, name) in turned.iter().zip(&turned_names) {
            out.rows.push(
                row.with(kept.iter().map(|&at| row.cells.get(at)).chain([Some(name.as_str()), row.cells.get(at)])),
            );
        }
    });
    shape.slots = slots;
    shape.slots.push(shape.new_slot(&step.into[0]));
    shape.slots.push(crate::meant::Slot { kind, ..shape.new_slot(&step.into[1]) });
    let [name, value] = [2, 1].map(|from_end| shape.literal(shape.slots.len() - from_end));
    shape.in_spark("unpivot", &[&arguments[..], &[name, value]].concat());
}
