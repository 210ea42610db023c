//! An open question in words, with what each answer would give.

use crate::dataset::{Answer, Question, Topic};
use crate::model::words::{self, count};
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
                let [as_guessed, as_rival] = samples.unwrap_or_default().map(|words| format!("it has “{words}”"));
                (
                    "encoding",
                    format!("What is the encoding of {files}?"),
                    [pair(guessed, as_guessed), pair(rival, as_rival)],
                )
            }
            Topic::Header | Topic::PivotHeader { .. } => {
                let with_it = rows + if question.answers[1].is_used { in_each } else { 0 };
                let as_row = format!("{}, in columns with no names", count(with_it, "row"));
                let as_header =
                    format!("{}, in the columns {}", count(with_it.saturating_sub(in_each), "row"), names(first_row));
                let text = format!("Is the first line of {files} a header or a row?");
                ("header", text, [pair("It is a row", as_row), pair("It is the header", as_header)])
            }
            Topic::Start { line } => {
                let rival = text.and_then(|text| text.rival_header.as_ref());
                let (later, above) = rival.map_or((&[][..], 0), |rival| (&rival.names, rival.records_above));
                let as_row = format!("{}, and “{}” is one of them", count(rows, "row"), names(later));
                let left = count(rows.saturating_sub(above * in_each), "row");
                let as_header = format!("{left}, and the {} above it are a title", count(above, "line"));
                let text = format!("Is line {line} of {files} a row or the header?");
                ("start", text, [pair("It is a row", as_row), pair("The table starts there", as_header)])
            }
            Topic::DateOrder { column } => {
                let means = |day: &str| format!("it holds dates, and 01/02/2024 is {day}");
                let said = [
                    pair("The day comes first", means("1 February")),
                    pair("The month comes first", means("2 January")),
                ];
                ("dates", format!("Does the day or the month come first in the column {column}?"), said)
            }
            Topic::DecimalMark { column } => {
                let means = |what: &str| format!("it holds numbers, and {what}");
                let point = pair("A point", means("1,234 is 1234 and 2.500 is 2.5"));
                let comma = pair("A comma", means("1,234 is 1.234 and 2.500 is 2500"));
                ("decimal", format!("Which mark starts a fraction in the column {column}?"), [point, comma])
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
            Some(typed) => Some(format!("no table is called {typed}; the folder has {names}")),
            None => self.data.needs_pick.then(|| format!("the folder holds several tables: {names}")),
        }
    }
}
