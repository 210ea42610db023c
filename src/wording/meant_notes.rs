//! What is missing from the table as meant, and what is doubtful in it.

use std::collections::{BTreeMap, HashSet};

use crate::dataset::{DeltaLog, Staleness};
use crate::dataset::{FilePlan, Role, Topic};
use crate::meant::{BROKEN_COLUMN, Ground, Order, PREAMBLE_BYTES, Spelling};
use crate::model::{ItemId, RecipeStep, words};
use crate::report::Report;
use crate::rules;

impl Report {
    pub fn why_no_meant_table(&self) -> Option<String> {
        match self.data.call.api.name() {
            _ if let Some(DeltaLog::Refused(fault)) = &self.data.tree.delta => Some(fault.to_string()),
            _ if !self.data.meant.files.is_empty() || !self.is_complete || self.data.tree.snapshot().is_some() => None,
            _ if !self.data.items.is_empty()
                && self
                    .data
                    .items
                    .iter()
                    .all(|item| matches!(item.role, Role::Empty | Role::Marker | Role::Workbook)) =>
            {
                Some("every file here is empty".into())
            }
            api if self.data.has_meant_table() => Some(format!("no file here holds a table as {api}")),
            api => Some(format!("{api} reads no table; choose csv, json, parquet, orc or avro")),
        }
    }

    /// What stays in the table as meant although it may not belong there, and why columns stay text.
    pub fn meant_notes(&self) -> Vec<String> {
        const MOST_FILES: usize = 10;
        let odd_rows = self.data.table().files.iter().flat_map(|file| {
            let facts = file.facts.as_deref();
            let names = file.layout.header.as_deref().unwrap_or_default();
            let mut asides: Vec<_> = facts.iter().flat_map(|facts| &facts.asides).collect();
            asides.sort_by_key(|aside| aside.kind);
            asides.dedup_by_key(|aside| aside.kind);

            let is_spaced = names.len() > 1 && names[1..].iter().all(|name| name.starts_with(' '));
            let lines = asides
                .into_iter()
                .map(|aside| Some(format!("line {} looks like {}, and stays a row", aside.line, aside.kind.name())));
            let guess = self.data.items[file.item].text().map(|text| text.guess).filter(|guess| guess.is_unsure());

            let others = [
                guess.map(|guess| format!("the encoding {} is an unsure guess", guess.encoding.name())),
                self.data
                    .takes_unsure_header(file)
                    .then(|| "the first line is taken for the header, and can also be a row".into()),
                self.data
                    .keeps_possible_header(file)
                    .then(|| "the first line is taken for a row, and can also be the header".into()),
                is_spaced.then(|| "a space follows some delimiters but not all, so it stays in the cells".into()),
            ];
            lines
                .chain(others)
                .flatten()
                .chain(self.odd_lines(file))
                .map(|note| format!("{}: {note}", self.data.name_of(file.item)))
        });
        let reasons = self.data.table().alignment.columns.iter().zip(&self.data.table().alignment.text_reasons);
        let texts = reasons.filter_map(|(column, reason)| Some(format!("{} stays text: {}", column.name, (*reason)?)));
        let mut notes: Vec<String> = odd_rows.chain(self.sheet_notes()).collect();
        if notes.len() > MOST_FILES {
            let more = notes.drain(MOST_FILES..).count();
            notes.push(format!("and {} more about single files", words::count(more, "note")));
        }
        let scaled = self.data.table().mixed_durations().into_iter().filter(|duration| !duration.is_nested);
        let scaled = scaled.map(|duration| {
            format!("{} is given in {} for all files", duration.path, words::time_unit(duration.finest))
        });
        // The others have notes of their own.
        let of_lines =
            self.data.questions.iter().filter(|question| matches!(question.topic, Topic::Header | Topic::Start { .. }));
        let questions = of_lines
            .map(|question| format!("{} It stays a row; `dryread check` has the answers", self.ask(question).text));
        questions
            .chain(texts)
            .chain(scaled)
            .chain(self.borrowed_spellings())
            .chain(self.unfollowed_options())
            .chain(notes)
            .collect()
    }

    /// The columns that could be read in two ways, and that values outside them settled.
    pub fn borrowed_spellings(&self) -> Vec<String> {
        let table = self.data.table();
        let mut first_files = BTreeMap::new();
        for (file, placement) in table.alignment.placements.iter_enumerated() {
            for &column in placement.columns.iter().flatten() {
                let borrowed = self.data.spelling(table, file, column).filter(|own| own.ground == Ground::Neighbours);
                let reading = match borrowed.map(|own| own.chosen) {
                    Some(Spelling::Comma) => "with a decimal comma, so that 1.234 is 1234",
                    Some(Spelling::Point) => "with a decimal point, so that 1,234 is 1234",
                    Some(Spelling::Date(Order::DayFirst)) => "with the day first",
                    Some(_) => "with the month first",
                    None => continue,
                };
                first_files.entry((column, reading)).or_insert(table.files[file].item);
            }
        }
        let sentence = |((column, reading), item): ((usize, &str), ItemId)| {
            format!(
                "{} in {} is read {reading}, as other columns or files are",
                table.alignment.columns[column].name,
                self.data.name_of(item)
            )
        };
        first_files.into_iter().map(sentence).take(10).collect()
    }

    /// What may still be wrong in the table as meant, besides rows that are no data.
    pub fn doubts(&self) -> Vec<String> {
        let findings = self.findings.iter().filter(|finding| finding.rule.doubts_the_table() && !finding.is_accepted);
        let findings = findings.filter(|finding| {
            finding.rule.name != rules::RAGGED_ROWS.name
                || self.data.table().files.iter().any(|file| file.may_stay_ragged())
        });
        let mut doubts: Vec<String> =
            findings.map(|finding| format!("{} ({})", finding.title.to_lowercase(), finding.rule.name)).collect();
        let overlaps =
            self.data.fit.overlaps.iter().filter(|_| {
                !self.data.recipe.accepts(rules::OVERLAPPING_ROWS.name) && !self.data.keeps_overlaps_once()
            });
        doubts.extend(
            overlaps.filter(|overlap| !overlap.is_by_nature).take(3).map(|overlap| overlap.describe(&self.data)),
        );
        let open =
            self.data.open_suggestions().filter(|suggestion| !matches!(suggestion.steps[..], [RecipeStep::Drop(_)]));
        doubts.extend(open.map(|suggestion| format!("a suggestion is not taken: {}", suggestion.title)));
        let of_files = self
            .data
            .table()
            .files
            .iter()
            .flat_map(|file| self.odd_lines(file).map(|note| format!("{}: {note}", self.data.name_of(file.item))));
        doubts.extend(of_files.chain(self.sheet_notes()).take(10));
        doubts.extend(self.open_questions());
        doubts.extend(self.unfollowed_options());
        doubts
    }

    fn open_questions(&self) -> impl Iterator<Item = String> {
        self.data.questions.iter().map(|question| format!("a question is open: {}", self.ask(question).text))
    }

    fn odd_lines(&self, file: &FilePlan) -> impl Iterator<Item = String> {
        let all_asides = self
            .data
            .meant
            .file_of(file.item)
            .and_then(|own| self.data.meant.files[own].facts.as_ref())
            .into_iter()
            .flat_map(|facts| &facts.asides);
        let false_total = all_asides.filter(|aside| aside.is_false_total()).map(|aside| aside.line).next();
        let item = &self.data.items[file.item];
        let may_start_later =
            item.input.entry.size > PREAMBLE_BYTES && item.text().is_some_and(|text| text.may_start_later());
        let notes = file.facts.as_deref().map(|facts| {
            let has_wider_rows = facts.profiles.len() > file.layout.width;
            let is_broken = facts.keys.as_ref().is_some_and(|keys| keys.spellings.contains_key(BROKEN_COLUMN));
            [
                facts
                    .seen
                    .stray_quote
                    .map(|line| format!("the quote at line {line} closes no cell, and stays as text")),
                facts
                    .seen
                    .other_header
                    .map(|line| format!("line {line} looks like a header with other columns, and stays a row")),
                facts.seen.name_as_value.map(|line| format!("line {line} may be the header again, and stays a row")),
                false_total.map(|line| {
                    format!("line {line} is called a total, and the rows above it add up to something else")
                }),
                facts.seen.zero_bytes.map(|line| format!("line {line} has zero bytes, which stay in their cell")),
                facts
                    .seen
                    .late_mark
                    .map(|line| format!("line {line} starts with a byte order mark, which stays in its cell")),
                facts
                    .seen
                    .comment_like_row
                    .map(|line| format!("line {line} is left out as a comment, and looks like a row")),
                facts
                    .seen
                    .database_escape()
                    .map(|line| format!("line {line} may have an escape such as \\n, which stays as it is written")),
                (may_start_later && has_wider_rows).then(|| {
                    let most = words::bytes(PREAMBLE_BYTES);
                    format!("a header is sought only in the first {most}; if it stands further down, say skip=LINES")
                }),
                facts.row_of_words.map(|line| format!("line {line} has only words, and stays a row")),
                facts
                    .seen_in_json
                    .repeated_key
                    .map(|line| format!("line {line} has a key twice, and its last value is kept")),
                is_broken.then(|| format!("lines that are no JSON object stay as text in {BROKEN_COLUMN}")),
            ]
        });
        let outside = item.xml.as_ref().and_then(|xml| xml.values_outside()).map(|what| format!("it {what}"));
        notes.into_iter().flatten().flatten().chain(outside)
    }

    /// What a spreadsheet shows otherwise than the table has it.
    pub fn sheet_notes(&self) -> impl Iterator<Item = String> {
        let items = self.data.table().files.iter().map(|file| file.item);
        let sheets = items.filter_map(|item| Some((item, self.data.items[item].input.sheet()?)));
        let fills_merges =
            self.data.recipe.steps.iter().any(|step| step.kind == crate::dataset::steps::merged_cells::STEP.name);
        sheets.flat_map(move |(item, sheet)| {
            let deleted = (sheet.deleted_rows > 0)
                .then(|| format!("the table leaves out {}", words::count(sheet.deleted_rows, "deleted record")));
            // Merged cells in a title or a header hold no value of the table.
            let header = self.data.items[item].text().map(|text| text.tidiest());
            let last_of_header =
                header.map_or(0, |text| text.header_rows.last().map_or(text.first_line, |row| row.line));
            let mut merges = sheet.merges.iter().filter(|merge| merge.lines.end > last_of_header + 1 && !fills_merges);
            let merged = merges.next().map(|first| {
                let (ranges, first) = (words::count(merges.count() + 1, "range"), sheet.address_of(first));
                format!("{ranges} of merged cells, the first at {first}; only the first cell of each has the value")
            });
            let hidden = [(sheet.hidden_rows, "hidden row"), (sheet.hidden_columns, "hidden column")];
            let hidden = hidden.into_iter().filter(|(count, _)| *count > 0);
            let hidden = hidden.map(|(count, noun)| format!("the table takes {}", words::count(count, noun)));
            merged
                .into_iter()
                .chain(hidden)
                .chain(deleted)
                .map(move |note| format!("{}: {note}", self.data.name_of(item)))
        })
    }

    /// Why the table as meant is less than all that the files hold.
    pub fn meant_gaps(&self) -> Vec<String> {
        let unread: HashSet<ItemId> = self.data.unread.iter().map(|unread| unread.item).collect();
        let others = self.data.items.iter_enumerated().filter(|(index, _)| !unread.contains(index));
        let left_out = others.filter_map(|(index, item)| {
            let why = match &item.role {
                Role::Foreign(what) if item.survey.is_some() => format!("it is {what}"),
                Role::OtherSheet if item.is_hidden_sheet() => "this sheet is hidden".into(),
                Role::OtherSheet => "this sheet has other columns".into(),
                Role::Stale(Staleness::NotInDeltaLog) => return None,
                Role::Stale(_) => "the log of Databricks does not count it".into(),
                _ => return None,
            };
            Some(format!("{} is left out: {why}", self.data.name_of(index)))
        });
        let unread = self.data.unread.iter().map(|unread| unread.describe(&self.data));
        let faults = self
            .data
            .faults_as_meant()
            .map(|(node, fault)| format!("{} cannot be read in full: {fault}", self.data.name_of_node(node)));
        let stale = self.data.tree.unread_logs().iter().map(|(format, folder)| match self.data.tree.delta_fault() {
            Some(fault) => {
                format!("{folder} is a table of {}, and dryread cannot follow its log: {fault}", format.name())
            }
            None => format!("{folder} is a table of {}, so some of these rows may be stale", format.name()),
        });
        let several = self.why_no_one_table().map(|why| format!("{why}. This is the largest; --table NAME picks one"));
        several.into_iter().chain(stale).chain(unread).chain(left_out).chain(faults).collect()
    }
}
