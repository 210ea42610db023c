//! What is missing from the table as meant, and what is doubtful in it.

use std::collections::{BTreeMap, HashSet};

use crate::dataset::{DeltaLog, Staleness};
use crate::dataset::{FilePlan, Role, Topic};
use crate::meant::{BROKEN_COLUMN, Ground, Order, PREAMBLE_BYTES, Spelling};
use crate::model::{ItemId, RecipeStep, words};
use crate::report::Report;
use crate::rules;

/// How a column is read that could be read in two ways.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Settled {
    Comma,
    Point,
    DayFirst,
    MonthFirst,
}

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
                Some(say!(meant_all_files_empty).into())
            }
            api if self.data.has_meant_table() => Some(say!(meant_no_table_for_api, api)),
            api => Some(say!(meant_api_reads_no_table, api)),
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
                .map(|aside| Some(say!(meant_aside_stays, line = aside.line, kind = aside.kind.name())));
            let guess = self.data.items[file.item].text().map(|text| text.guess).filter(|guess| guess.is_unsure());

            let others = [
                guess.map(|guess| say!(meant_unsure_encoding, encoding = guess.encoding.name())),
                self.data.takes_unsure_header(file).then(|| say!(meant_unsure_header).into()),
                self.data.keeps_possible_header(file).then(|| say!(meant_possible_header).into()),
                is_spaced.then(|| say!(meant_some_spaces).into()),
            ];
            lines.chain(others).flatten().chain(self.odd_lines(file)).map(|note| self.about_file(file.item, &note))
        });
        let reasons = self.data.table().alignment.columns.iter().zip(&self.data.table().alignment.text_reasons);
        let texts = reasons
            .filter_map(|(column, reason)| Some(say!(meant_stays_text, column = column.name, reason = (*reason)?)));
        let mut notes: Vec<String> = odd_rows.chain(self.sheet_notes()).collect();
        if notes.len() > MOST_FILES {
            let more = notes.drain(MOST_FILES..).count();
            notes.push(say!(meant_more_notes, notes = more));
        }
        let scaled = self.data.table().mixed_durations().into_iter().filter(|duration| !duration.is_nested);
        let scaled = scaled
            .map(|duration| say!(meant_common_unit, column = duration.path, unit = words::time_unit(duration.finest)));
        // The others have notes of their own.
        let of_lines =
            self.data.questions.iter().filter(|question| matches!(question.topic, Topic::Header | Topic::Start { .. }));
        let questions = of_lines.map(|question| say!(meant_line_in_question, question = self.ask(question).text));
        questions
            .chain(texts)
            .chain(scaled)
            .chain(self.borrowed_spellings())
            .chain(self.overturned_orders())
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
                    Some(Spelling::Comma) => Settled::Comma,
                    Some(Spelling::Point) => Settled::Point,
                    Some(Spelling::Date(Order::DayFirst)) => Settled::DayFirst,
                    Some(_) => Settled::MonthFirst,
                    None => continue,
                };
                first_files.entry((column, reading)).or_insert(table.files[file].item);
            }
        }
        let sentence = |((column, reading), item): ((usize, Settled), ItemId)| {
            let (column, file) = (&table.alignment.columns[column].name, self.data.name_of(item));
            match reading {
                Settled::Comma => say!(meant_borrowed_comma, column, file),
                Settled::Point => say!(meant_borrowed_point, column, file),
                Settled::DayFirst => say!(meant_borrowed_day_first, column, file),
                Settled::MonthFirst => say!(meant_borrowed_month_first, column, file),
            }
        };
        first_files.into_iter().map(sentence).take(10).collect()
    }

    /// The columns whose dates prove the other order of day and month than the user has stated.
    fn overturned_orders(&self) -> Vec<String> {
        let table = self.data.table();
        let mut first_files = BTreeMap::new();
        for (file, placement) in table.files.iter().zip(&table.alignment.placements) {
            let Some(day_first) = self.data.items[file.item].overrule.day_first else { continue };
            let other = Spelling::Date(if day_first { Order::MonthFirst } else { Order::DayFirst });
            let profiles = file.facts.iter().flat_map(|facts| facts.profiles.iter());
            for (column, profile) in placement.columns.iter().zip(profiles) {
                let is_overturned = |column: &usize| {
                    placement.spelling(*column) == Some(other) && profile.proves_day_first() == Some(!day_first)
                };
                if let Some(column) = column.filter(is_overturned) {
                    first_files.entry(column).or_insert((file.item, day_first));
                }
            }
        }
        let sentence = |(column, (item, day_first)): (usize, (ItemId, bool))| {
            let (column, file) = (&table.alignment.columns[column].name, self.data.name_of(item));
            match day_first {
                true => say!(meant_overturned_day_first, column, file),
                false => say!(meant_overturned_month_first, column, file),
            }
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
            findings.map(|finding| say!(with_remark, text = finding.title, remark = finding.rule.name)).collect();
        let overlaps =
            self.data.fit.overlaps.iter().filter(|_| {
                !self.data.recipe.accepts(rules::OVERLAPPING_ROWS.name) && !self.data.keeps_overlaps_once()
            });
        doubts.extend(
            overlaps.filter(|overlap| !overlap.is_by_nature).take(3).map(|overlap| overlap.describe(&self.data)),
        );
        let open =
            self.data.open_suggestions().filter(|suggestion| !matches!(suggestion.steps[..], [RecipeStep::Drop(_)]));
        doubts.extend(open.map(|suggestion| say!(meant_open_suggestion, title = suggestion.title)));
        let of_files = self
            .data
            .table()
            .files
            .iter()
            .flat_map(|file| self.odd_lines(file).map(|note| self.about_file(file.item, &note)));
        doubts.extend(of_files.chain(self.sheet_notes()).take(10));
        doubts.extend(self.open_questions());
        doubts.extend(self.unfollowed_options());
        doubts.extend(self.overturned_orders());
        doubts
    }

    fn about_file(&self, item: ItemId, note: &str) -> String {
        say!(labelled, label = self.data.name_of(item), text = note)
    }

    fn open_questions(&self) -> impl Iterator<Item = String> {
        self.data.questions.iter().map(|question| say!(meant_open_question, question = self.ask(question).text))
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
                facts.seen.stray_quote.map(|line| say!(meant_stray_quote, line)),
                facts.seen.other_header.map(|line| say!(meant_other_header, line)),
                facts.seen.name_as_value.map(|line| say!(meant_header_again, line)),
                false_total.map(|line| say!(meant_false_total, line)),
                facts.seen.zero_bytes.map(|line| say!(meant_zero_bytes, line)),
                facts.seen.late_mark.map(|line| say!(meant_late_mark, line)),
                facts.seen.comment_like_row.map(|line| say!(meant_comment_like_row, line)),
                facts.seen.database_escape().map(|line| say!(meant_database_escape, line)),
                (may_start_later && has_wider_rows).then(|| {
                    let most = words::bytes(PREAMBLE_BYTES);
                    say!(meant_late_header, most)
                }),
                facts.row_of_words.map(|line| say!(meant_row_of_words, line)),
                facts.seen_in_json.repeated_key.map(|line| say!(meant_repeated_key, line)),
                is_broken.then(|| say!(meant_broken_json, column = BROKEN_COLUMN)),
            ]
        });
        let outside = item.xml.as_ref().and_then(|xml| xml.values_outside(None));
        notes.into_iter().flatten().flatten().chain(outside)
    }

    /// What a spreadsheet shows otherwise than the table has it.
    pub fn sheet_notes(&self) -> impl Iterator<Item = String> {
        let items = self.data.table().files.iter().map(|file| file.item);
        let sheets = items.filter_map(|item| Some((item, self.data.items[item].input.sheet()?)));
        let fills_merges =
            self.data.recipe.steps.iter().any(|step| step.kind == crate::dataset::steps::merged_cells::STEP.name);
        sheets.flat_map(move |(item, sheet)| {
            let deleted = (sheet.deleted_rows > 0).then(|| say!(meant_deleted_records, records = sheet.deleted_rows));
            // Merged cells in a title or a header hold no value of the table.
            let header = self.data.items[item].text().map(|text| text.tidiest());
            let last_of_header =
                header.map_or(0, |text| text.header_rows.last().map_or(text.first_line, |row| row.line));
            let mut merges = sheet.merges.iter().filter(|merge| merge.lines.end > last_of_header + 1 && !fills_merges);
            let merged = merges.next().map(|first| {
                let ranges = merges.count() + 1;
                say!(meant_merged_cells, ranges, first = sheet.address_of(first))
            });
            let rows = (sheet.hidden_rows > 0).then(|| say!(meant_hidden_rows, rows = sheet.hidden_rows));
            let columns =
                (sheet.hidden_columns > 0).then(|| say!(meant_hidden_columns, columns = sheet.hidden_columns));
            [merged, rows, columns, deleted].into_iter().flatten().map(move |note| self.about_file(item, &note))
        })
    }

    /// Why the table as meant is less than all that the files hold.
    pub fn meant_gaps(&self) -> Vec<String> {
        let unread: HashSet<ItemId> = self.data.unread.iter().map(|unread| unread.item).collect();
        let others = self.data.items.iter_enumerated().filter(|(index, _)| !unread.contains(index));
        let left_out = others.filter_map(|(index, item)| {
            let why = match &item.role {
                Role::Foreign(what) if item.survey.is_some() => say!(meant_foreign_file, kind = what),
                Role::OtherSheet if item.is_hidden_sheet() => say!(meant_hidden_sheet).into(),
                Role::OtherSheet => say!(meant_other_sheet).into(),
                Role::Stale(Staleness::NotInDeltaLog) => return None,
                Role::Stale(_) => say!(meant_stale_file).into(),
                _ => return None,
            };
            Some(say!(meant_left_out, file = self.data.name_of(index), why))
        });
        let unread = self.data.unread.iter().map(|unread| unread.describe(&self.data));
        let faults = self
            .data
            .faults_as_meant()
            .map(|(node, fault)| say!(meant_not_read_in_full, file = self.data.name_of_node(node), fault));
        let stale = self.data.tree.unread_logs().iter().map(|(format, folder)| match self.data.tree.delta_fault() {
            Some(fault) => {
                say!(meant_log_not_followed, folder, format = format.name(), fault)
            }
            None => say!(meant_stale_rows, folder, format = format.name()),
        });
        let several = self.why_no_one_table().map(|why| say!(meant_largest_table, why));
        several.into_iter().chain(stale).chain(unread).chain(left_out).chain(faults).collect()
    }
}
