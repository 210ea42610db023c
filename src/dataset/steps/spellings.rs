//! Values that differ only in letter case or outer spaces take the commonest spelling.

use std::collections::BTreeMap;

use super::{Example, FileShape, Form, Proposing, Suggestion, TableStep};
use crate::catalogue::Phrase;
use crate::model::{DataType, StatedStep, python_list, words};

pub static STEP: TableStep = TableStep {
    name: "spellings",
    only_offers: true,
    propose: |on| (0..on.columns().len()).filter_map(|at| propose(on, at)).collect(),
    form: Some(Form {
        title: phrase!(step_spellings),
        lists: [phrase!(step_list_column), phrase!(step_spellings_values), Phrase::NONE, Phrase::NONE],
        is_sound: |step| step.columns.len() == 1 && !step.values.is_empty(),
        plan,
        in_spark: &[IN_SPARK],
        example: Example {
            recipe: "columns = ['office']\nvalues = ['Köln']",
            file: ["a.csv", "id,office\n1,KÖLN\n2,köln \n3,ulm\n"],
            table: "id | office\n1 | Köln\n2 | Köln\n3 | ulm",
        },
    }),
    ..TableStep::USUAL
};

const IN_SPARK: &str = r#"def respell(frame: DataFrame, column: str, spellings: list[str]) -> DataFrame:
    known = F.create_map(*(F.lit(text) for own in spellings for text in (own.strip().lower(), own)))
    return frame.withColumn(column, F.coalesce(F.try_element_at(known, F.lower(trimmed(col(column)))), col(column)))"#;

/// A column with more values is free text.
const MOST_VALUES: usize = 500;

fn key(text: &str) -> String {
    text.trim().to_lowercase()
}

fn propose(on: &Proposing, at: usize) -> Option<Suggestion> {
    let column = Some(&on.columns()[at]).filter(|column| column.kind == DataType::String)?;
    let mut written = foldhash::HashMap::<&str, usize>::default();
    for cell in on.rows().filter(|row| row.filled(at).is_some()).filter_map(|row| row.cells.get(at)) {
        *written.entry(cell).or_default() += 1;
    }
    let mut counts: BTreeMap<String, BTreeMap<&str, usize>> = BTreeMap::new();
    for (cell, count) in written {
        counts.entry(key(cell)).or_default().insert(cell, count);
        if counts.len() > MOST_VALUES {
            return None;
        }
    }
    let is_category = on.is_asked || counts.len() * 2 <= on.cells(at).count();
    let variants = counts.values().find(|spellings| spellings.len() > 1).filter(|_| is_category)?;
    // All values are listed, so that next month's slips are mended too. Of two that tie, `Berlin` wins.
    let rank = |(text, count): &(&&str, &usize)| {
        (**count, text.contains(char::is_uppercase) && text.contains(char::is_lowercase))
    };
    let values =
        counts.values().filter_map(|own| own.iter().max_by_key(rank)).map(|(text, _)| text.trim().into()).collect();
    let worded = Suggestion::worded([
        say!(step_spellings_title, column = column.name),
        say!(
            step_spellings_evidence,
            spellings = words::some_of(variants.keys().map(|text| words::quoted(words::shortened(text, 30))), 3)
        ),
        say!(step_spellings_effect).into(),
    ]);
    Some(worded.offering(StatedStep { values, ..StatedStep::of(STEP.name, vec![column.name.clone()]) }, on.all_items()))
}

fn plan(step: &StatedStep, shape: &mut FileShape) {
    let Some(at) = shape.position(&step.columns[0]) else { return };
    let known: BTreeMap<String, String> = step.values.iter().map(|value| (key(value), value.clone())).collect();
    shape.in_spark("respell", &[shape.literal(at), python_list(known.values())]);
    shape.each_row(move |row, out| {
        let spelled = row.cells.get(at).and_then(|cell| known.get(&key(cell))).map(String::as_str);
        out.rows.push(row.with(row.cells.iter().enumerate().map(|(own, cell)| spelled.filter(|_| own == at).or(cell))));
    });
}
