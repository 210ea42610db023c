//! The guesses in a plan, each with its rival and its ground. The questions are those that are open.

use std::collections::{BTreeMap, HashSet};

use super::{Dataset, FilePlan, TablePlan};
use crate::meant::encoding::Basis;
use crate::meant::{Decision, Ground, Order, Spelling, TextReason};
use crate::model::{Encoding, FileId};

/// So many bytes outside ASCII in all files with one encoding settle it for each.
const BYTES_THAT_SETTLE: u64 = 64;

impl FilePlan {
    /// The line on which its table starts.
    pub fn start(&self) -> Decision<u64> {
        let rival = self.text.as_ref().and_then(|text| Some(text.rival_header.as_ref()?.line));
        Decision {
            chosen: self.layout.first_line,
            rival,
            ground: if rival.is_some() { Ground::Open } else { Ground::Itself },
        }
    }

    /// `settled` are the encodings that the files prove together.
    pub fn encoding(&self, settled: &HashSet<&str>) -> Decision<Encoding> {
        let chosen = self.layout.encoding;
        match self.text.as_ref().and_then(|text| text.rival_encoding.as_ref()).map(|rival| rival.encoding) {
            None => Decision::by_itself(chosen),
            rival if settled.contains(chosen.name()) => Decision { chosen, rival, ground: Ground::Neighbours },
            rival => Decision { chosen, rival, ground: Ground::Open },
        }
    }
}

impl Dataset {
    pub(super) fn settled_encodings(&self) -> HashSet<&'static str> {
        let mut bytes: BTreeMap<&str, u64> = BTreeMap::new();
        let texts = || self.items.iter().filter_map(|item| item.text());
        let unicode = texts().filter(|text| !text.guess.is_by_detector()).flat_map(|text| &text.first_row);
        let sure_names: HashSet<&String> = unicode.filter(|name| !name.is_ascii()).collect();
        for text in texts() {
            let guess = text.guess;
            let weight = match guess.basis {
                // No wrong encoding gives a name that another file has in Unicode.
                Basis::Doubted(_) if text.first_row.iter().any(|name| sure_names.contains(name)) => BYTES_THAT_SETTLE,
                Basis::Doubted(bytes) => bytes.min(BYTES_THAT_SETTLE / 2),
                Basis::Guessed(_) | Basis::Declared | Basis::Overruled => BYTES_THAT_SETTLE,
                _ => continue,
            };
            *bytes.entry(guess.encoding.name()).or_default() += weight;
        }
        bytes.into_iter().filter(|(_, bytes)| *bytes >= BYTES_THAT_SETTLE).map(|(name, _)| name).collect()
    }

    /// How one file writes the values of a column. `None` if it lacks the column.
    pub fn spelling(&self, table: &TablePlan, file: FileId, column: usize) -> Option<Decision<Spelling>> {
        let (own, placement) = (&table.files[file], &table.alignment.placements[file]);
        let chosen = placement.spelling(column)?;
        let overrule = &self.items[own.item].overrule;
        let profile = own.facts.as_ref().and_then(|facts| facts.profiles.get(placement.position_of(column)?));
        let has_strays = profile.is_some_and(|profile| profile.has_few_order_proofs);
        let (rival, stated) = match (chosen, table.alignment.text_reasons[column]) {
            (_, Some(TextReason::DayOrMonthFirst)) => (Spelling::Date(Order::DayFirst), None),
            (Spelling::Text, Some(TextReason::StrayDates)) if has_strays && overrule.day_first.is_none() => {
                (Spelling::Date(Order::DayFirst), None)
            }
            (_, Some(TextReason::PointOrComma)) => (Spelling::Point, None),
            _ if !profile.is_some_and(|profile| profile.leaves_open(chosen)) => {
                return Some(Decision::by_itself(chosen));
            }
            (Spelling::Comma, _) => (Spelling::Point, overrule.decimal_comma),
            (Spelling::Point, _) => (Spelling::Comma, overrule.decimal_comma),
            (Spelling::Date(Order::DayFirst), _) => (Spelling::Date(Order::MonthFirst), overrule.day_first),
            (Spelling::Date(Order::MonthFirst), _) => (Spelling::Date(Order::DayFirst), overrule.day_first),
            _ => return Some(Decision::by_itself(chosen)),
        };
        let ground = match stated {
            _ if chosen.is_text() => Ground::Open,
            Some(_) => Ground::User,
            None => Ground::Neighbours,
        };
        Some(Decision { chosen, rival: Some(rival), ground })
    }
}
