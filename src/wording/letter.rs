//! A letter to whoever sent the files: for each file, what to change and one example. It says nothing about Spark.

use std::collections::BTreeMap;

use crate::catalogue::{Language, Phrase};
use crate::dataset::{Change, FilePlan};
use crate::model::{NodeId, words};
use crate::report::Report;
use crate::rules::{Finding, Severity};

const MOST_FILES: usize = 200;
const MOST_POINTS: usize = 12;

/// What the sender can do about a rule, where that is always the same.
const REQUESTS: [(&str, Phrase); 23] = [
    ("no-rows", phrase!(letter_ask_no_rows)),
    ("several-tables", phrase!(letter_ask_several_tables)),
    ("file-name", phrase!(letter_ask_file_name)),
    ("hidden-data-file", phrase!(letter_ask_hidden_data_file)),
    ("skipped-subfolder", phrase!(letter_ask_skipped_subfolder)),
    ("filtered-file", phrase!(letter_ask_filtered_file)),
    ("foreign-file", phrase!(letter_ask_foreign_file)),
    ("duplicate-file", phrase!(letter_ask_duplicate_file)),
    ("unreadable-file", phrase!(letter_ask_unreadable_file)),
    ("unsupported-compression", phrase!(letter_ask_unsupported_compression)),
    ("header-order", phrase!(letter_ask_header_order)),
    ("header-mismatch", phrase!(letter_ask_header_mismatch)),
    ("title-rows", phrase!(letter_ask_title_rows)),
    ("column-name", phrase!(letter_ask_column_name)),
    ("quote-escape", phrase!(letter_ask_quote_escape)),
    ("multiline-record", phrase!(letter_ask_multiline_record)),
    ("empty-rows", phrase!(letter_ask_empty_rows)),
    ("value-spelling", phrase!(letter_ask_value_spelling)),
    ("ambiguous-values", phrase!(letter_ask_value_spelling)),
    ("xml-shape", phrase!(letter_ask_xml_shape)),
    ("json-shape", phrase!(letter_ask_json_shape)),
    ("schema-drift", phrase!(letter_ask_schema_drift)),
    ("stale-checksum", phrase!(letter_ask_stale_checksum)),
];

struct Point {
    /// `None` for one of the recipe.
    rule: Option<&'static str>,
    request: String,
    example: Option<String>,
}

impl Report {
    /// In the sender's language. Texts that the report already holds are in the program's, and do not belong in it.
    pub fn letter(&self, language: Language) -> String {
        language.speaking(|| match &self.data.outage {
            Some(fault) => say!(letter_not_ready, fault) + "\n",
            None => format!("{}\n\n{}\n\n{}\n", say!(letter_greeting), self.letter_body(), say!(letter_closing)),
        })
    }

    fn letter_body(&self) -> String {
        let by_file = self.points_by_file();
        if by_file.is_empty() {
            let has_rows = self.data.table().rows() > Some(0);
            return if has_rows { say!(letter_nothing_to_change) } else { say!(letter_no_rows) }.into();
        }
        let mut paragraphs = vec![say!(letter_opening).to_owned()];
        let files = by_file.iter().take(MOST_FILES);
        paragraphs.extend(files.map(|(&node, points)| paragraph_about(self.data.name_of_node(node), points)));
        if by_file.len() > MOST_FILES {
            paragraphs.push(say!(letter_more_files, files = by_file.len() - MOST_FILES));
        }
        paragraphs.push(say!(letter_if_planned).into());
        paragraphs.join("\n\n")
    }

    fn points_by_file(&self) -> BTreeMap<NodeId, Vec<Point>> {
        let mut by_file: BTreeMap<NodeId, Vec<Point>> = BTreeMap::new();
        for (node, point) in self.points_of_findings().into_iter().chain(self.points_of_recipe()) {
            let points = by_file.entry(node).or_default();
            let says_the_same = |known: &Point| known.request == point.request && known.example == point.example;
            if points.len() > MOST_POINTS || !points.iter().any(says_the_same) {
                points.push(point);
            }
        }
        self.ask_once_for_copies(&mut by_file);
        by_file
    }

    /// Only the first of equal files is to be mended. The others are not to be sent again.
    fn ask_once_for_copies(&self, by_file: &mut BTreeMap<NodeId, Vec<Point>>) {
        let is_about_copy = |point: &Point| point.rule == Some("duplicate-file");
        for files in self.data.meant.sure_copies(&self.data.items) {
            let items = files.iter().map(|file| &self.data.items[file.item]);
            let mut nodes: Vec<NodeId> =
                items.filter(|item| item.input.member.is_none()).map(|item| item.node).collect();
            nodes.retain(|node| by_file.get(node).is_some_and(|points| points.iter().any(is_about_copy)));
            if nodes.len() < 2 {
                continue;
            }
            for (index, node) in nodes.into_iter().enumerate() {
                let is_copy = index > 0;
                by_file.entry(node).or_default().retain(|point| is_about_copy(point) == is_copy);
            }
        }
        by_file.retain(|_, points| !points.is_empty());
    }

    /// `None` for a rule that is for the receiver to mend.
    fn request_of_rule(&self, rule: &str) -> Option<String> {
        let delimiter = || match self.data.option("sep").unwrap_or(",") {
            "," => say!(letter_comma).into(),
            "\t" | "\\t" => say!(letter_tab).into(),
            delimiter => say!(letter_other_delimiter, delimiter),
        };
        let encoding = self.data.option("encoding").unwrap_or("UTF-8");
        match rule {
            "wrong-encoding" => Some(say!(letter_ask_wrong_encoding, encoding)),
            "wrong-delimiter" => Some(say!(letter_ask_wrong_delimiter, delimiter = delimiter())),
            "ragged-rows" => Some(say!(letter_ask_ragged_rows, delimiter = delimiter())),
            _ => REQUESTS.iter().find(|(name, _)| *name == rule).map(|(_, request)| request.to_string()),
        }
    }

    fn points_of_findings(&self) -> Vec<(NodeId, Point)> {
        let mut all = Vec::new();
        for finding in self.findings.iter().filter(|finding| finding.severity > Severity::Note) {
            let Some(request) = self.request_of_rule(finding.rule.name) else { continue };
            for (index, &node) in finding.nodes.iter().filter(|_| !self.is_told_by_recipe(finding)).enumerate() {
                let example = (index < MOST_FILES).then(|| self.example_for(finding, node)).flatten();
                all.push((node, Point { rule: Some(finding.rule.name), request: request.clone(), example }));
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
            |line: u64, cells: Vec<&str>| say!(letter_line_is, line, cells = words::shortened(&cells.join(" | "), 100));
        let of_rule = match finding.rule.name {
            "header-order" | "header-mismatch" | "column-name" => {
                let in_spark = || data.spark.prediction.columns.iter().map(|column| column.name.clone()).collect();
                let hidden = data.header_giver().filter(|giver| data.hides_its_header(giver));
                let usual: Vec<String> = hidden.and_then(|giver| giver.layout.header.clone()).unwrap_or_else(in_spark);
                file.and_then(|file| file.layout.header.as_ref()).map(|own| match finding.rule.name {
                    "column-name" => say!(letter_columns_are, columns = listed(own)),
                    _ => say!(letter_columns_differ, columns = listed(own), expected = listed(&usual)),
                })
            }
            "wrong-encoding" => file.map(|file| say!(letter_encoding_is, encoding = file.layout.encoding.name())),
            "wrong-delimiter" => file.map(|file| say!(letter_delimiter_is, delimiter = file.layout.dialect.delimiter)),
            "title-rows" => file.and_then(|file| match file.facts.as_ref()?.asides.first() {
                Some(aside) => Some(row(aside.line, aside.cells.iter().flatten().collect())),
                None => {
                    (file.layout.first_line > 1).then(|| say!(letter_table_starts_late, line = file.layout.first_line))
                }
            }),
            "duplicate-file" => data.meant.copies(&data.items).iter().find_map(|files| {
                let (own, others): (Vec<&&FilePlan>, Vec<_>) =
                    files.iter().partition(|file| data.items[file.item].node == node);
                own.first().and(others.first()).map(|other| say!(letter_same_rows, file = data.name_of(other.item)))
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
        (!names.is_empty()).then(|| say!(letter_see_values, columns = words::some_of(names.iter(), 5)))
    }

    fn points_of_recipe(&self) -> Vec<(NodeId, Point)> {
        let data = &self.data;
        let mut all = Vec::new();
        let mut add = |node: NodeId, request: String, example: String| {
            all.push((node, Point { rule: None, request, example: Some(example) }))
        };
        for breach in data.fit.breaches.iter().filter(|breach| !data.recipe.accepts(breach.change.rule().name)) {
            let is_stored =
                data.meant.file_of(breach.item).is_some_and(|file| data.meant.files[file].layout.form.is_typed());
            let change = breach.change.describe(data);
            let example = match breach.change.line() {
                Some(row) if is_stored => say!(letter_in_row, row, change),
                Some(line) => say!(letter_in_line, line, change),
                None => change,
            };
            add(data.items[breach.item].node, request_for(&breach.change), example);
        }
        for misfit in data.misfits() {
            misfit.node.inspect(|&node| add(node, say!(letter_ask_correction).into(), misfit.sentence.clone()));
        }
        let overlaps = data.fit.overlaps.iter().filter(|_| !data.recipe.accepts("overlapping-rows"));
        for overlap in overlaps.filter(|overlap| !overlap.is_by_nature) {
            add(data.items[overlap.item].node, say!(letter_ask_rows_once).into(), overlap.describe(data));
        }
        all
    }
}

fn paragraph_about(file: &str, points: &[Point]) -> String {
    let mut lines = vec![file.to_owned()];
    for Point { request, example, .. } in points.iter().take(MOST_POINTS) {
        lines.push(format!("  - {request}"));
        lines.extend(example.iter().map(|example| format!("    {}", say!(letter_example, example))));
    }
    if points.len() > MOST_POINTS {
        lines.push(format!("  - {}", say!(letter_more_points, points = points.len() - MOST_POINTS)));
    }
    lines.iter().map(|line| words::visible(line)).collect::<Vec<_>>().join("\n")
}

fn request_for(change: &Change) -> String {
    match change {
        Change::Missing { column } => say!(letter_ask_add_column, column),
        Change::Added { column, .. } => say!(letter_ask_remove_column, column),
        Change::Renamed { column, to } => say!(letter_ask_old_name, column, to),
        Change::Moved { .. } => say!(letter_ask_old_order).into(),
        Change::Kind { column, expected, .. } => say!(letter_ask_kind, column, kind = expected.many()),
        Change::Stored { column, expected, .. } => say!(letter_ask_old_type, column, expected),
        Change::Spelling { column, .. } => say!(letter_ask_old_spelling, column),
        Change::Unfilled { column, .. } => say!(letter_ask_fill, column),
        Change::Size { column, .. } => say!(letter_ask_old_unit, column),
        Change::Strangers { column, .. } => say!(letter_ask_agreed_values, column),
        Change::RepeatedKey { key, .. } => {
            let key = key.iter().cloned().reduce(|first, second| say!(letter_key_with, first, second));
            say!(letter_ask_unique_key, key = key.unwrap_or_default())
        }
        Change::Sender { name } => say!(letter_ask_missing_file, name),
        Change::Rows { .. } | Change::Period { .. } => say!(letter_ask_complete).into(),
    }
}

#[cfg(test)]
mod tests {
    use super::{Language, REQUESTS};
    use crate::testing::{WITH_HEADER, report};

    #[test]
    fn the_letter_has_a_language_of_its_own() {
        let report = report(WITH_HEADER, &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n"), ("d/b.csv", b"name,id\nCy,3\n")]);
        let letter = report.letter(Language::of_tag("zh").unwrap());
        let latin: Vec<_> = letter.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty()).collect();
        assert_eq!(latin, ["b", "csv", "name", "id", "id", "name"], "{letter}");
        assert!(report.letter(Language::ENGLISH).starts_with("Hello,"));
    }

    #[test]
    fn a_copy_is_not_asked_for_again() {
        let swapped: &[u8] = b"name,id\nCy,3\nDi,4\n";
        let files: [(&str, &[u8]); 3] =
            [("d/a.csv", b"id,name\n1,Ann\n2,Bo\n5,Eve\n"), ("d/b.csv", swapped), ("d/b (1).csv", swapped)];
        let letter = report(WITH_HEADER, &files).letter(Language::ENGLISH);
        let asked_of = |file: &str| {
            let paragraph = letter.split("\n\n").find(|paragraph| paragraph.starts_with(file)).unwrap();
            paragraph.lines().filter_map(|line| line.strip_prefix("  - ")).collect::<Vec<_>>()
        };
        assert_eq!(asked_of("b.csv"), ["Keep the columns in the same order in every file."]);
        assert_eq!(asked_of("b (1).csv"), ["Send each file only once."]);
    }

    #[test]
    fn each_request_answers_a_rule() {
        for (name, request) in REQUESTS {
            assert!(crate::rules::ALL.iter().any(|rule| rule.name == name), "{name}");
            assert!(!request.text().contains("Spark"));
        }
    }
}
