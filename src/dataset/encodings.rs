//! Each text file's encoding beside the charset that Spark decodes it with.

use std::sync::Arc;

use typed_index_collections::TiVec;

use super::{Items, Role};
use crate::meant::encoding::{Basis, Guess};
use crate::model::{Api, ItemId, ReadCall};
use crate::scan::fastpath::Abridgement;
use crate::scan::{CountGarbled, Decodings};
use crate::source::Shortcut;
use crate::spark::{Fate, Prediction, options};
use crate::text::Charset;
use crate::work::{Memo, QueryKey};

pub struct FileEncoding {
    pub item: ItemId,
    /// Most files share it with the one before.
    charsets: Arc<Charsets>,
    /// The lines that Spark decodes wrongly; `None` until every byte is seen.
    pub garbled: Option<u64>,
    /// Whether Spark never decodes it, and so garbles none of it.
    pub is_unread: bool,
}

#[derive(PartialEq)]
struct Charsets {
    guess: Guess,
    decodings: Decodings,
}

/// The files of one encoding.
pub struct EncodingGroup {
    /// Stands for the whole group: the weakest kind of evidence, with the bytes of all files added up.
    pub guess: Guess,
    /// Indices into [`Encodings::files`].
    pub files: Vec<usize>,
    pub garbled: Option<u64>,
}

#[derive(Default)]
pub struct Encodings {
    pub files: Vec<FileEncoding>,
    /// The largest first.
    pub groups: Vec<EncodingGroup>,
    file_of_item: TiVec<ItemId, Option<u32>>,
}

impl FileEncoding {
    pub fn guess(&self) -> Guess {
        self.charsets.guess
    }

    pub fn decodings(&self) -> Decodings {
        self.charsets.decodings
    }

    /// Java's name for the file's encoding. The web's Shift_JIS, Big5 and EUC-KR are Microsoft's wider code pages.
    pub fn java_name(&self) -> &'static str {
        match self.guess().encoding.name() {
            "Shift_JIS" => "windows-31j",
            "Big5" => "x-windows-950",
            "EUC-KR" => "x-windows-949",
            "macintosh" => "x-MacRoman",
            "UTF-16LE" | "UTF-16BE" if self.guess().basis == Basis::ByteOrderMark => "UTF-16",
            "UTF-32LE" | "UTF-32BE" if self.guess().basis == Basis::ByteOrderMark => "UTF-32",
            "x-mac-cyrillic" => "x-MacCyrillic",
            name => name,
        }
    }
}

impl Encodings {
    pub fn combine(items: &Items, call: &ReadCall, prediction: &Prediction, memo: &mut Memo) -> Self {
        let option = |name| options::value(call, name);
        let takes_option = matches!(call.api, Api::Csv | Api::Json);
        let spark = option("encoding").filter(|_| takes_option).and_then(Charset::named);
        let multi_line = options::is_true(call, "multiLine") == Some(true);
        let as_stream = takes_option && (multi_line || option("lineSep").is_some());
        let has_tables = items.iter().any(|item| matches!(item.role, Role::Table(_)));
        let mut encodings = Self {
            files: Vec::with_capacity(items.len()),
            groups: Vec::new(),
            file_of_item: vec![None; items.len()].into(),
        };
        for (index, item) in items.iter_enumerated() {
            let is_data = item.role != Role::Note || !has_tables || !takes_option;
            let Some(text) = item.text().filter(|_| call.api.reads_text() && is_data && !item.input.is_sheet()) else {
                continue;
            };
            let own = text.guess.encoding;
            // Spark's JSON parser finds UTF-16 by itself when it is given a whole file.
            let detected =
                (call.api == Api::Json && multi_line).then(|| Charset::named(own.name()).filter(|set| set.width() > 1));
            let spark = spark.or(detected.flatten()).or(prediction.charset).unwrap_or_else(Charset::utf8);
            let decodings = Decodings { own, spark, as_stream };
            let is_passed_over = match prediction.fates.get(&item.input.entry.revision) {
                Some(fate) => *fate != Fate::Read,
                // A call that fails early has passed over nothing yet.
                None => !prediction.files.is_empty() || (prediction.error.is_none() && !prediction.fates.is_empty()),
            };
            let is_unread = is_passed_over || (item.input.member.is_some() && !prediction.opens_archives);
            let garbled = match decodings.surely_agree(text.guess) {
                _ if matches!(item.abridgement(), Abridgement::Unfinished) => None,
                _ if is_unread => Some(0),
                true => Some(0),
                false => {
                    let key = QueryKey::of(("garbled", decodings));
                    let pass = || CountGarbled { decodings, input: item.input.clone() };
                    let shortcut = match (item.shortcut(&item.input, call.api), item.abridgement()) {
                        // Every line of wide text fares alike, whatever it holds.
                        (_, Abridgement::Abridged { lines, .. }) if own.is_wide() => Shortcut::Abridged(lines.clone()),
                        (shortcut @ (Shortcut::Abridged(_) | Shortcut::Stretches), _) => shortcut,
                        _ => Shortcut::None,
                    };
                    let answer = shortcut.ask(memo, &item.input.question(key), pass);
                    answer.map(|lines| lines.map_or(0, |lines| *lines))
                }
            };
            let own = Charsets { guess: text.guess, decodings };
            let shared = encodings.files.last().map(|last| last.charsets.clone()).filter(|last| **last == own);
            let charsets = shared.unwrap_or_else(|| own.into());
            encodings.add(FileEncoding { item: index, charsets, garbled, is_unread });
        }
        encodings.groups.sort_by_key(|group| std::cmp::Reverse(group.files.len()));
        encodings
    }

    fn add(&mut self, file: FileEncoding) {
        let same = |guess: Guess| (guess.encoding, guess.basis == Basis::Overruled);
        match self.groups.iter_mut().find(|group| same(group.guess) == same(file.guess())) {
            Some(group) => {
                group.guess.basis = match (group.guess.basis, file.guess().basis) {
                    (Basis::Doubted(a), Basis::Doubted(b)) => Basis::Doubted(a + b),
                    (Basis::Guessed(a) | Basis::Doubted(a), Basis::Guessed(b) | Basis::Doubted(b)) => {
                        Basis::Guessed(a + b)
                    }
                    (Basis::MostlyValid(a), Basis::MostlyValid(b)) => Basis::MostlyValid(a + b),
                    (weak @ (Basis::Guessed(_) | Basis::Doubted(_) | Basis::MostlyValid(_)), _)
                    | (_, weak @ (Basis::Guessed(_) | Basis::Doubted(_) | Basis::MostlyValid(_))) => weak,
                    (a, b) if a == b => a,
                    _ => Basis::Valid,
                };
                group.garbled = group.garbled.zip(file.garbled).map(|(a, b)| a + b);
                group.files.push(self.files.len());
            }
            None => self.groups.push(EncodingGroup {
                guess: file.guess(),
                files: vec![self.files.len()],
                garbled: file.garbled,
            }),
        }
        self.file_of_item[file.item] = Some(self.files.len() as u32);
        self.files.push(file);
    }

    pub fn of_item(&self, item: ItemId) -> Option<&FileEncoding> {
        self.file_of_item.get(item)?.map(|index| &self.files[index as usize])
    }
}
