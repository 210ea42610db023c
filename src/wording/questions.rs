//! An open question in words, with what each answer would give.

use crate::dataset::{Answer, Question, Topic};
use crate::model::words;
use crate::report::Report;

pub struct Asked<'a> {
    /// Its name in JSON.
    pub kind: &'static str,
    pub text: String,
    pub choices: [Choice<'a>; 2],
}

pub struct Choice<'a> {
    pub label: String,
    pub outcome: String,
    pub answer: &'a Answer,
}

impl Answer {
    pub fn flags(&self) -> String {
        let flags = self.rules.iter().map(|rule| format!("--override {}", words::shell_word(&rule.to_string())));
        flags.collect::<Vec<_>>().join(" ")
    }
}

impl Report {
    pub fn ask<'a>(&self, question: &'a Question) -> Asked<'a> {
        let data = &self.data;
        let files = self.data.name_of_items(&question.items);
        let text = data.items[question.items[0]].text();
        let first_row = text.map(|text| &text.first_row[..]).unwrap_or_default();
        let names = |names: &[String]| words::some_of(names.iter().map(|name| words::shortened(name, 20)), 4);
        let rows = data.table().rows().unwrap_or(0);
        let in_each = question.items.len() as u64;
        let pair = |label: &str, outcome: String| (label.to_owned(), outcome);
        let (kind, text, said) = match &question.topic {
            Topic::Encoding { guessed, rival } => {
                let samples = text.and_then(|text| text.rival_encoding.as_ref()).map(|rival| rival.words.clone());
                let [as_guessed, as_rival] =
                    samples.unwrap_or_default().map(|words| say!(question_encoding_sample, words));
                ("encoding", say!(question_encoding, files), [pair(guessed, as_guessed), pair(rival, as_rival)])
            }
            Topic::Header | Topic::PivotHeader { .. } => {
                let with_it = rows + if question.answers[1].is_used { in_each } else { 0 };
                let as_row = say!(question_header_as_row, rows = with_it);
                let as_header =
                    say!(question_header_as_header, rows = with_it.saturating_sub(in_each), names = names(first_row));
                let text = say!(question_header, files);
                ("header", text, [pair(say!(question_is_row), as_row), pair(say!(question_is_header), as_header)])
            }
            Topic::Start { line } => {
                let rival = text.and_then(|text| text.rival_header.as_ref());
                let (later, above) = rival.map_or((&[][..], 0), |rival| (&rival.names, rival.records_above));
                let as_row = say!(question_start_as_row, rows, names = names(later));
                let as_header = say!(question_start_as_header, rows = rows.saturating_sub(above * in_each), above);
                let text = say!(question_start, line, files);
                ("start", text, [pair(say!(question_is_row), as_row), pair(say!(question_starts_there), as_header)])
            }
            Topic::DateOrder { column, strays_are_day_first } => {
                let outcome = |day_first: bool, as_dates: &'static str| match *strays_are_day_first == Some(!day_first)
                {
                    true => say!(question_stray_dates_outcome).into(),
                    false => as_dates.into(),
                };
                let said = [
                    pair(say!(question_day_first), outcome(true, say!(question_day_first_outcome))),
                    pair(say!(question_month_first), outcome(false, say!(question_month_first_outcome))),
                ];
                ("dates", say!(question_date_order, column), said)
            }
            Topic::DecimalMark { column } => {
                let point = pair(say!(question_point), say!(question_point_outcome).into());
                let comma = pair(say!(question_comma), say!(question_comma_outcome).into());
                ("decimal", say!(question_decimal_mark, column), [point, comma])
            }
        };
        let [first, second] = said;
        let choice = |(label, outcome), at: usize| Choice { label, outcome, answer: &question.answers[at] };
        Asked { kind, text, choices: [choice(first, 0), choice(second, 1)] }
    }

    /// What is said of the table while the folder has several and none is picked, or the picked one is not there.
    pub fn why_no_one_table(&self) -> Option<String> {
        let names: Vec<&String> = self.data.tables.iter().map(|table| &table.name).collect();
        let names = words::some_of(names.into_iter(), 8);
        match &self.data.unknown_table {
            Some(typed) => Some(say!(tables_none_called, typed, names)),
            None => self.data.needs_pick.then(|| say!(tables_none_picked, names)),
        }
    }
}
