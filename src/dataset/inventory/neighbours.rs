//! What most files have in common settles the doubts about one: its encoding, its delimiter and its header.

use std::sync::Arc;

use super::{Depth, Inventory};
use crate::dataset::names::Names;
use crate::dataset::{Item, Items, Role};
use crate::meant::encoding::Basis;
use crate::meant::{Hints, Text};
use crate::model::{Encoding, Hashed};
use crate::source::Codec;

impl Inventory<'_> {
    /// A few bytes say little about an encoding, so an unsure guess is made again beside that of most other files.
    pub(super) fn follow_usual_encoding(&mut self) {
        let mut weights: Vec<(Encoding, u64)> = Vec::new();
        for guess in self.items.iter().filter_map(|item| Some(item.text()?.guess)) {
            let weight = match guess.basis {
                Basis::Guessed(bytes) => 4 * bytes,
                Basis::Doubted(bytes) if !matches!(guess.encoding, Encoding::Mixed(..)) => bytes,
                _ => continue,
            };
            match weights.iter_mut().find(|(known, _)| *known == guess.encoding) {
                Some((_, sum)) => *sum += weight,
                None => weights.push((guess.encoding, weight)),
            }
        }
        let Some((usual, _)) =
            weights.into_iter().max_by_key(|(_, weight)| *weight).filter(|_| !self.memo.wants_more())
        else {
            return;
        };
        self.hints = Arc::new(Hints { nearby_encoding: Some(usual), ..Hints::clone(&self.hints) });
        self.question = self.question.and(usual);
        let mut items = std::mem::take(&mut self.items);
        for item in items
            .iter_mut()
            .filter(|item| item.text().is_some_and(|text| text.guess.is_unsure() && text.guess.encoding != usual))
        {
            let may_be_note = item.role == Role::Note;
            item.input.codec = Codec::None;
            item.role = self.probe(item, may_be_note);
        }
        self.items = items;
    }

    /// A file that starts otherwise than most is looked at again, for their delimiter and their header.
    pub(super) fn follow_usual_header(&mut self) {
        let Some(usual) = usual_header(&self.items).filter(|_| !self.memo.wants_more()) else { return };
        let names = Names::of(&usual.first_row);
        let shared = |text: &Text| Names::of(&text.first_row).shared_with(&names);
        let is_doubtful = |text: &Text| {
            let is_plain = text.titles == 0 && text.label_lines.is_empty() && text.is_even && text.width > 1;
            text.json.is_none() && text.first_row != usual.first_row && !is_plain && shared(text) * 2 < names.count()
        };
        let (expected_names, nearby_delimiter) = (usual.first_row.clone(), Some(usual.dialect.bare_delimiter().into()));
        self.question = self.question.and((&expected_names, &nearby_delimiter));
        self.hints = Arc::new(Hints { expected_names, nearby_delimiter, ..Hints::clone(&self.hints) });
        let mut items = std::mem::take(&mut self.items);
        for item in items.iter_mut().filter(|item| item.text().is_some_and(|text| is_doubtful(text))) {
            // Only its head is read, unless that shows the header.
            let input = item.input.clone().with_codec(Codec::None);
            let mut tried = self.item(item.node, input, &item.input.path(), item.overruled_as.clone());
            let depth = std::mem::replace(&mut self.depth, Depth::Heads);
            self.probe(&mut tried, false);
            self.depth = depth;
            if tried.text().is_some_and(|text| shared(text) * 2 >= names.count()) {
                item.input.codec = Codec::None;
                item.role = self.probe(item, false);
            }
        }
        self.items = items;
    }
}

/// That of most files whose own rows prove a header.
fn usual_header(items: &Items) -> Option<Hashed<Text>> {
    let texts = || items.iter().filter_map(Item::text).filter(|text| text.has_sure_header());
    let mut counts: foldhash::HashMap<&Hashed<Text>, usize> = Default::default();
    texts().for_each(|text| *counts.entry(text).or_default() += 1);
    let mut by_names: foldhash::HashMap<&[String], usize> = Default::default();
    counts.iter().for_each(|(text, count)| *by_names.entry(&text.first_row).or_default() += count);
    let rank =
        |text: &&Hashed<Text>| (by_names[&text.first_row[..]], text.first_row.clone(), text.dialect.delimiter.clone());
    counts.into_keys().max_by_key(rank).cloned()
}
