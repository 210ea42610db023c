//! A letter to whoever sent the files: for each file, what to change and one example. It says nothing about Spark.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::dataset::{Change, FilePlan};
use crate::model::{NodeId, words};
use crate::report::Report;
use crate::rules::{Finding, Severity};

const TEMPLATE: &str = include_str!("../../assets/letter.txt");
const MOST_FILES: usize = 200;
const MOST_POINTS: usize = 12;

/// What the sender can do about each rule. The other rules are for the receiver to mend.
const REQUESTS: [(&str, &str); 26] = [
    ("no-rows", "Send the file with its rows. It has none."),
    ("several-tables", "Send each kind of table in a folder of its own."),
    ("file-name", "Use only letters, digits, dots, - and _ in the file's name."),
    ("hidden-data-file", "Do not start the file's name with a dot or with _."),
    ("skipped-subfolder", "Put the file into the same folder as the others."),
    ("filtered-file", "Send this file in the same format as the others."),
    ("foreign-file", "Send only data files in this folder, all in one format."),
    ("duplicate-file", "Send each file only once."),
    ("unreadable-file", "Send the file again. We cannot read it to its end."),
    ("unsupported-compression", "Send the file without compression, or as .gz."),
    ("header-order", "Keep the columns in the same order in every file."),
    ("header-mismatch", "Use the same column names in every file."),
    ("title-rows", "Keep only the column names and the rows of data. Remove titles, totals and notes."),
    ("column-name", "Give each column a plain name of its own."),
    ("wrong-encoding", "Save the file with the encoding {encoding}."),
    ("wrong-delimiter", "Put {delimiter} between the values."),
    ("quote-escape", "Do not put quotation marks inside values."),
    ("multiline-record", "Do not put line breaks inside values."),
    (
        "ragged-rows",
        "Give every row one value for each column. Put quotation marks around a value that has {delimiter} in it.",
    ),
    ("empty-rows", "Remove the empty rows."),
    ("value-spelling", "Write numbers like 1234.56, and dates like 2024-01-31."),
    ("ambiguous-values", "Write numbers like 1234.56, and dates like 2024-01-31."),
    ("xml-shape", "Write well-formed XML, with one root and one name for the element of a row."),
    ("json-shape", "Write one complete JSON object on each line."),
    ("schema-drift", "Use the same fields with the same types in every file."),
    ("stale-checksum", "Send the file again, without its .crc file."),
];

#[derive(Serialize)]
struct Letter {
    files: Vec<Paragraph>,
    more_files: usize,
    has_rows: bool,
}

#[derive(Serialize)]
struct Paragraph {
    name: String,
    points: Vec<Point>,
    more_points: usize,
}

#[derive(Serialize)]
struct Point {
    request: String,
    example: Option<String>,
}

impl Report {
    pub fn letter(&self) -> String {
        if let Some(fault) = &self.data.outage {
            return format!("Do not send this letter yet. Not all files could be read here: {fault}.\n");
        }
        let mut by_file: BTreeMap<NodeId, Vec<Point>> = BTreeMap::new();
        for (node, point) in self.points_of_findings().into_iter().chain(self.points_of_recipe()) {
            let points = by_file.entry(node).or_default();
            if points.len() > MOST_POINTS
                || points.iter().all(|known| (&known.request, &known.example) != (&point.request, &point.example))
            {
                points.push(point);
            }
        }
        let more_files = by_file.len().saturating_sub(MOST_FILES);
        let paragraph = |(node, mut points): (NodeId, Vec<Point>)| {
            let more_points = points.len().saturating_sub(MOST_POINTS);
            points.truncate(MOST_POINTS);
            Paragraph { name: self.data.name_of_node(node).into(), points, more_points }
        };
        let letter = Letter {
            files: by_file.into_iter().take(MOST_FILES).map(paragraph).collect(),
            more_files,
            has_rows: self.data.table().rows() > Some(0),
        };
        super::templates()
            .render_named_str("letter.txt", TEMPLATE, minijinja::value::Serde(letter))
            .expect("the template is sound")
    }

    fn points_of_findings(&self) -> Vec<(NodeId, Point)> {
        let delimiter = match self.data.option("sep").unwrap_or(",") {
            "," => "a comma".into(),
            "\t" | "\\t" => "a tab".into(),
            other => format!("“{other}”"),
        };
        let encoding = self.data.option("encoding").unwrap_or("UTF-8");
        let mut all = Vec::new();
        for finding in self.findings.iter().filter(|finding| finding.severity > Severity::Note) {
            let Some((_, request)) = REQUESTS.iter().find(|(rule, _)| *rule == finding.rule.name) else { continue };
            let request = request.replace("{encoding}", encoding).replace("{delimiter}", &delimiter);

            for (index, &node) in finding.nodes.iter().filter(|_| !self.is_told_by_recipe(finding)).enumerate() {
                let example = (index < MOST_FILES).then(|| self.example_for(finding, node)).flatten();
                all.push((node, Point { request: request.clone(), example }));
            }
        }
        all
    }

    /// Where a recipe names the columns, it knows better than the drop which file has the right ones.
    fn is_told_by_recipe(&self, finding: &Finding) -> bool {
        let expect = &self.data.recipe.expect;
        let has_breach = self.findings.iter().any(|other| other.rule.name == "contract-columns");
        ["header-order", "header-mismatch"].contains(&finding.rule.name) && !expect.columns.is_empty() && has_breach
    }

    fn example_for(&self, finding: &Finding, node: NodeId) -> Option<String> {
        let data = &self.data;
        let file: Option<&FilePlan> = data.meant_file_of(&data.tree.nodes[node].entry);
        let listed = |names: &[String]| words::some_of(names.iter(), 20);
        let row =
            |line: u64, cells: Vec<&str>| format!("line {line} is “{}”", words::shortened(&cells.join(" | "), 100));
        let of_rule = match finding.rule.name {
            "header-order" | "header-mismatch" | "column-name" => {
                let usual: Vec<String> =
                    data.spark.prediction.columns.iter().map(|column| column.name.clone()).collect();
                file.and_then(|file| file.layout.header.as_ref()).map(|own| match finding.rule.name {
                    "column-name" => format!("the columns are {}", listed(own)),
                    _ => format!("the columns are {}, but we expect {}", listed(own), listed(&usual)),
                })
            }
            "wrong-encoding" => file.map(|file| format!("it is saved as {} now", file.layout.encoding.name())),
            "wrong-delimiter" => {
                file.map(|file| format!("it has “{}” between the values now", file.layout.dialect.delimiter))
            }
            "title-rows" => file.and_then(|file| match file.facts.as_ref()?.asides.first() {
                Some(aside) => Some(row(aside.line, aside.cells.iter().flatten().collect())),
                None => (file.layout.first_line > 1)
                    .then(|| format!("the table starts in line {}, not in line 1", file.layout.first_line)),
            }),
            "duplicate-file" => data.meant.copies(&data.items).iter().find_map(|files| {
                let (own, others): (Vec<&&FilePlan>, Vec<_>) =
                    files.iter().partition(|file| data.items[file.item].node == node);
                own.first()
                    .and(others.first())
                    .map(|other| format!("it has the same rows as {}", data.name_of(other.item)))
            }),
            "value-spelling" | "ambiguous-values" => file.and_then(|file| self.oddly_spelled_columns(file)),
            _ => None,
        };
        of_rule.or_else(|| {
            let (_, example) = finding.examples.iter().find(|(item, _)| data.items[*item].node == node)?;
            let side = example.written.as_ref().or(example.spark.as_ref())?;
            Some(row(example.line, side.cells.iter().flatten().map(String::as_str).collect()))
        })
    }

    fn oddly_spelled_columns(&self, file: &FilePlan) -> Option<String> {
        let table = &self.data.meant;
        let placement = &table.alignment.placements[table.file_of(file.item)?];
        let is_odd = |column: usize, profile: &crate::meant::Profile| {
            let spelling = placement.spelling(column);
            profile.has_turned_to_text()
                || profile.ambiguity(Default::default()).is_some()
                || spelling.is_some_and(|spelling| profile.is_spelled_otherwise(spelling))
        };
        let columns = placement.columns.iter().zip(file.facts.as_ref()?.profiles.iter());
        let odd = columns.filter_map(|(column, profile)| column.filter(|&column| is_odd(column, profile)));
        let names: Vec<&str> = odd.map(|column| table.alignment.columns[column].name.as_str()).collect();
        (!names.is_empty()).then(|| format!("see the values of {}", words::some_of(names.iter(), 5)))
    }

    fn points_of_recipe(&self) -> Vec<(NodeId, Point)> {
        let data = &self.data;
        let mut all = Vec::new();
        let mut add = |node: NodeId, request: String, example: String| {
            all.push((node, Point { request, example: Some(example) }))
        };
        for breach in data.fit.breaches.iter().filter(|breach| !data.recipe.accepts(breach.change.rule().name)) {
            let is_stored =
                data.meant.file_of(breach.item).is_some_and(|file| data.meant.files[file].layout.form.is_typed());
            let line = breach
                .change
                .line()
                .map(|line| format!("in {} {line}, ", if is_stored { "row" } else { "line" }))
                .unwrap_or_default();
            add(data.items[breach.item].node, request_for(&breach.change), line + &breach.change.describe(data));
        }
        for misfit in data.misfits() {
            misfit.node.inspect(|&node| add(node, "Correct this value or column.".into(), misfit.sentence.clone()));
        }
        let overlaps = data.fit.overlaps.iter().filter(|_| !data.recipe.accepts("overlapping-rows"));
        for overlap in overlaps.filter(|overlap| !overlap.is_by_nature) {
            let request = "Send each row only once. If this file replaces another, tell us which one.";
            add(data.items[overlap.item].node, request.into(), overlap.describe(data));
        }
        all
    }
}

fn request_for(change: &Change) -> String {
    match change {
        Change::Missing { column } => format!("Add the column {column}."),
        Change::Added { column, .. } => format!("Remove the column {column}, or tell us what it holds."),
        Change::Renamed { column, to } => format!("If {to} is the column {column}, call it {column} again."),
        Change::Moved { .. } => "Put the columns in the same order as before.".into(),
        Change::Kind { column, expected, .. } => format!("Put only {} into the column {column}.", expected.many()),
        Change::Stored { column, expected, .. } => {
            format!("Store the column {column} with the type {expected}, as before.")
        }
        Change::Spelling { column, .. } => format!("Write the values of {column} in the same way as before."),
        Change::Unfilled { column, .. } => format!("Fill the column {column}."),
        Change::Size { column, .. } => format!("Use the same unit as before in the column {column}."),
        Change::Strangers { column, .. } => format!("Use only the agreed values in the column {column}."),
        Change::RepeatedKey { key, .. } => format!("Use each value of {} only once.", key.join(" with ")),
        Change::Sender { name } => format!("Send the file of {name} too."),
        Change::Rows { .. } | Change::Period { .. } => {
            "Check that the file is complete, and that it covers the usual period.".into()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::REQUESTS;

    #[test]
    fn each_request_answers_a_rule() {
        for (name, request) in REQUESTS {
            assert!(crate::rules::ALL.iter().any(|rule| rule.name == name), "{name}");
            assert!(!request.contains("Spark"));
        }
    }
}
