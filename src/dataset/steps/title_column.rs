//! What varies among the titles of the files, such as `Region: North`, becomes a column.

use super::varying::{self, Varying};
use super::{Example, Form, Proposing, Suggestion, TableStep};
use crate::catalogue::Phrase;
use crate::dataset::FilePlan;
use crate::model::{StatedStep, words};

pub static STEP: TableStep = TableStep {
    name: "title-column",
    only_offers: true,
    propose: |on| Vec::from_iter(propose(on)),
    form: Some(Form {
        title: phrase!(step_title_column),
        lists: [Phrase::NONE, Phrase::NONE, phrase!(step_title_column_patterns), phrase!(step_title_column_into)],
        is_sound: varying::is_sound,
        plan: |step, shape| varying::plan(step, shape, title(shape.file), "titles_of(layout, heads)"),
        in_spark: &[varying::IN_SPARK, IN_SPARK],
        example: Example {
            recipe: "patterns = ['^Region: (.*)$']\ninto = ['region']",
            file: ["a.csv", "Sales,\nRegion:,North\n\nitem,amount\ntea,11\ncake,15\n"],
            table: "item | amount | region\ntea | 11 | North\ncake | 15 | North",
        },
    }),
    ..TableStep::USUAL
};

const IN_SPARK: &str = r#"def titles_of(layout: Layout, heads: dict[str, str]) -> dict[str, list[str]]:
    """The lines above each file's table, with a space in place of each delimiter."""
    cell = f'"((?:[^"]|"")*)"|((?:(?!{re.escape(layout.sep)}).)+)'
    titles = {}
    for file, head in heads.items():
        lines = [line for line in re.split("[\r\n]", head) if line.strip()][: place_of_header(layout, head)]
        cells = ([quoted.replace('""', '"') or plain for quoted, plain in re.findall(cell, line)] for line in lines)
        titles[file] = [" ".join(" ".join(own).split()) for own in cells]
    return titles"#;

const MOST_FILES: usize = 2_000;

fn title(file: &FilePlan) -> &[String] {
    file.text.as_ref().map_or(&[], |text| &text.title)
}

fn propose(on: &Proposing) -> Option<Suggestion> {
    let titles: Vec<&[String]> = on.table.files.iter().take(MOST_FILES).map(title).collect();
    let mut step = StatedStep::of(STEP.name, Vec::new());
    let mut examples = Vec::new();
    for (at, line) in titles.first()?.iter().enumerate() {
        let label =
            line.find([':', '：']).map(|colon| &line[..colon]).filter(|label| !label.ends_with(char::is_numeric));
        let in_file = |title: &&'_ [String]| {
            let by_label = label.and_then(|label| title.iter().position(|own| own.starts_with(label)));
            by_label.or((title.len() == titles[0].len()).then_some(at))
        };
        let lines = titles.iter().map(|title| Some(title[in_file(title)?].as_str()));
        let Some(lines) = lines.collect::<Option<Vec<&str>>>() else { continue };
        let Varying { pattern, parts, .. } = Varying::of(&lines, &[]);
        let pattern = format!("^{}$", pattern.replace("[^/]", "."));
        // A pattern with no fixed word would fit the first line of the title, whichever is meant.
        let fits_own_line = regex::Regex::new(&pattern)
            .is_ok_and(|own| titles[0].iter().position(|line| own.is_match(line)) == Some(at));
        if !fits_own_line || !(on.is_asked || lines.iter().any(|own| *own != lines[0])) {
            continue;
        }
        for part in &parts {
            let is_label = !part.label.is_empty() && label.is_some_and(|label| label.trim().ends_with(&part.label));
            let wish = if is_label {
                &part.label
            } else if part.is_period {
                "period"
            } else {
                "title"
            };
            step.into.push(on.free_name(wish, &step.into));
            examples.push(words::quoted(words::shortened(&part.values[0], 30)));
        }
        step.patterns.extend((!parts.is_empty()).then_some(pattern));
    }
    step.into.first()?;
    let items = on.all_items();
    let worded = Suggestion::worded([
        say!(step_title_column).into(),
        say!(step_title_column_evidence, file = on.data.name_of(items[0]), parts = words::some_of(examples.iter(), 3)),
        say!(step_each_row_gets, columns = words::some_of(step.into.iter(), 4)),
    ]);
    Some(worded.offering(step, items))
}
