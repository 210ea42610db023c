//! The guesses that the files do not settle. Each is read in the way that loses least, and is put to the user.

use std::collections::BTreeMap;

use super::{Dataset, FilePlan, Item};
use crate::meant::{Decision, Profile, Spelling, Text};
use crate::model::{Glob, ItemId, Override, glob};
use crate::source::paths;

/// The next ones are asked once these are answered.
const MOST_QUESTIONS: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    /// Every answer changes some characters.
    Encoding {
        guessed: &'static str,
        rival: &'static str,
    },
    /// The first line is like the rows, and stays one.
    Header,
    /// The first line is a word and rising numbers.
    PivotHeader {
        is_taken: bool,
    },
    /// This line may be the header, and all above it a title.
    Start {
        line: u64,
    },
    /// The column stays text.
    DateOrder {
        column: String,
        /// The order of a few dates that contradict what is known. With the other answer, they are no dates.
        strays_are_day_first: Option<bool>,
    },
    DecimalMark {
        column: String,
    },
}

pub struct Question {
    pub topic: Topic,
    /// Ascending.
    pub items: Vec<ItemId>,
    pub answers: [Answer; 2],
}

pub struct Answer {
    /// Whether the table has it for now.
    pub is_used: bool,
    /// They say it of these files, and as far as they can of those that are still to come.
    pub rules: Vec<Override>,
}

impl Question {
    /// Whether no table can be handed on before it is answered.
    pub fn is_urgent(&self) -> bool {
        matches!(self.topic, Topic::Encoding { .. })
    }
}

impl Dataset {
    pub fn find_questions(&mut self) {
        let table = self.table();
        if !table.is_complete {
            return;
        }
        let mut topics: BTreeMap<Topic, Vec<ItemId>> = BTreeMap::new();
        let settled_encodings = self.settled_encodings();
        let has_headers = table.files.iter().any(|file| file.layout.header.is_some());
        for file in &table.files {
            let Some(text) = &file.text else { continue };
            let (encoding, start) = (file.encoding(&settled_encodings), file.start());
            let guessed = encoding.chosen.name();
            let own = [
                encoding
                    .rival
                    .filter(|_| encoding.is_open())
                    .map(|rival| Topic::Encoding { guessed, rival: rival.name() }),
                file.has_header
                    .is_open()
                    .then(|| topic_of_header(file, text, has_headers, table.files.len()))
                    .flatten(),
                start.rival.filter(|_| start.is_open()).map(|line| Topic::Start { line }),
            ];
            own.into_iter().flatten().for_each(|topic| topics.entry(topic).or_default().push(file.item));
        }
        let columns = table.alignment.columns.iter().enumerate();
        for (at, column) in columns.filter(|(at, _)| table.alignment.text_reasons[*at].is_some()) {
            for (index, file) in table.files.iter_enumerated() {
                let column = column.name.clone();
                let topic = match self.spelling(table, index, at).filter(Decision::is_open).and_then(|open| open.rival)
                {
                    Some(Spelling::Date(_)) => {
                        let position = table.alignment.placements[index].position_of(at);
                        let profile = file.facts.as_ref().zip(position).and_then(|(facts, at)| facts.profiles.get(at));
                        let thin = profile.filter(|profile| profile.has_few_order_proofs);
                        Topic::DateOrder { column, strays_are_day_first: thin.and_then(Profile::proves_day_first) }
                    }
                    Some(_) => Topic::DecimalMark { column },
                    None => continue,
                };
                topics.entry(topic).or_default().push(file.item);
            }
        }
        let question =
            |(topic, items): (Topic, Vec<ItemId>)| Question { answers: self.answers(&topic, &items), topic, items };
        self.questions = topics.into_iter().take(MOST_QUESTIONS).map(question).collect();
    }

    fn answers(&self, topic: &Topic, items: &[ItemId]) -> [Answer; 2] {
        let first_line = self.items[items[0]].text().map_or(1, |text| text.first_line);
        let texts = |values: [&str; 2]| values.map(String::from);
        let (key, values, used) = match *topic {
            Topic::Encoding { guessed, rival } => ("encoding", texts([guessed, rival]), Some(0)),
            Topic::Header | Topic::PivotHeader { is_taken: false } => ("header", texts(["false", "true"]), Some(0)),
            Topic::PivotHeader { is_taken: true } => ("header", texts(["false", "true"]), Some(1)),
            Topic::Start { line } => ("skip", [first_line, line].map(|line| (line - 1).to_string()), Some(0)),
            Topic::DateOrder { .. } => ("dates", texts(["dmy", "mdy"]), None),
            Topic::DecimalMark { .. } => ("decimal", texts(["point", "comma"]), None),
        };
        [0, 1].map(|at| Answer { is_used: used == Some(at), rules: self.rules_for(items, key, &values[at]) })
    }

    /// Overrides for these files and no others, in the most general form: by their header, by their names less the
    /// numbers, or else one by one.
    pub fn rules_for(&self, items: &[ItemId], key: &str, value: &str) -> Vec<Override> {
        let is_no_header = (key, value) == ("header", "false");
        let by_header = |item: &Item| {
            let has_header = |text: &&Text| !text.first_row.is_empty() && (!text.starts_with_data() || key == "header");
            let text = item.text().map(|text| &**text).filter(has_header).filter(|_| !is_no_header)?;
            Some(Override::for_header(&text.first_row))
        };
        let by_name = |item: &Item| Some(glob_for_series(paths::name(&item.input.path()), item.input.is_sheet()));
        let is_chosen = |index: &ItemId| items.binary_search(index).is_ok();
        let others = || self.items.iter_enumerated().filter(|(index, _)| !is_chosen(index)).map(|(_, item)| item);
        let of_all = |selector: &dyn Fn(&Item) -> Option<String>| -> Option<Vec<String>> {
            let all: Option<std::collections::BTreeSet<String>> =
                items.iter().map(|&item| selector(&self.items[item])).collect();
            all.filter(|all| all.len() <= MOST_QUESTIONS).map(Vec::from_iter)
        };
        let spares_others_by_header = |headers: &Vec<String>| {
            let is_unicode = |item: &Item| item.text().is_some_and(|text| !text.guess.is_by_detector());
            let mut exposed = others().filter(|item| !(key == "encoding" && is_unicode(item)));
            exposed.all(|item| by_header(item).is_none_or(|own| !headers.contains(&own)))
        };
        let spares_others_by_name = |globs: &Vec<String>| {
            let globs: Vec<Glob> = globs.iter().filter_map(|glob| Glob::new(glob).ok()).collect();
            others().all(|item| globs.iter().all(|glob| !glob.matches(paths::name(&item.input.path()))))
        };
        // Next month's file may well be UTF-8, and only a rule by header spares that.
        let selectors = of_all(&by_header)
            .filter(spares_others_by_header)
            .or_else(|| of_all(&by_name).filter(|_| key != "encoding").filter(spares_others_by_name))
            .unwrap_or_else(|| items.iter().map(|&item| Override::glob_for(&self.items[item].input.path())).collect());
        selectors.into_iter().map(|files| Override { files, key: key.into(), value: value.into() }).collect()
    }
}

/// `files` is how many the table has. One with a header shows what the first line of the others is.
fn topic_of_header(file: &FilePlan, text: &Text, has_headers: bool, files: usize) -> Option<Topic> {
    let is_taken = file.has_header.chosen;
    match is_taken || text.starts_with_data() {
        true => (files == 1).then_some(Topic::PivotHeader { is_taken }),
        false => (!has_headers).then_some(Topic::Header),
    }
}

/// `sales_*-*.csv` for `sales_2024-01.csv`. A sheet keeps its name from one workbook to the next.
fn glob_for_series(name: &str, is_sheet: bool) -> String {
    let runs = name.as_bytes().chunk_by(|a, b| {
        (a.is_ascii_digit(), a.is_ascii_alphabetic()) == (b.is_ascii_digit(), b.is_ascii_alphabetic())
    });
    let part = |run: &[u8]| {
        let run = String::from_utf8_lossy(run);
        let varies = run.starts_with(|c: char| c.is_ascii_digit()) || run.parse::<chrono::Month>().is_ok();
        if varies && !is_sheet { "*".into() } else { glob::escape(&run) }
    };
    runs.map(part).collect()
}
