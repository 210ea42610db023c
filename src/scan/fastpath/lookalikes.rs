//! Small files with one header and the same kinds of cell. One of them is the model for all, so that a folder of
//! many costs little more than reading it.

use std::borrow::Cow;
use std::sync::{Arc, Mutex, Weak};

use foldhash::HashMap;

use super::delimited::{Delimited, Learnt, Seen};
use crate::meant::{
    FEW_ROWS, Head, Hints, Probe, Profile, alike, has_total_word, is_null_word, may_end_with_aside, may_lead_with_total,
};
use crate::model::Hashed;
use crate::scan::odd_cell::OrderProofs;
use crate::scan::{MeantFacts, OddCell, second_look};
use crate::source::{Abridged, Section};
use crate::spark::{CsvTerms, LongLine, Reach};
use crate::text::plain::{Cell, Cutter, Delimiter, LineEnd, Masks};
use crate::work::{QueryKey, lock};

pub struct Model {
    pub name: QueryKey,
    pub probe: Arc<Probe>,
    pub abridged: Arc<Abridged>,
    profiles: Hashed<Vec<Profile>>,
    facts: Mutex<HashMap<Particulars, Arc<MeantFacts>>>,
}

/// All that the facts of two lookalikes differ in.
#[derive(PartialEq, Eq, Hash)]
struct Particulars {
    rows: u64,
    is_padded: bool,
    turning_cell: Option<OddCell>,
}

/// All that sets a file apart from its model.
pub struct Lookalike {
    pub model: Arc<Model>,
    pub facts: Arc<MeantFacts>,
    /// In place of those in the facts, which it shares with others.
    pub ends: [u64; 2],
    // Narrow, as there may be millions of these.
    bytes: u32,
    longest_line: u32,
    longest_bytes: u32,
}

impl Lookalike {
    pub fn reach(&self) -> Reach {
        let longest = LongLine { bytes: self.longest_bytes.into(), line: self.longest_line.into() };
        Reach { next_line: self.facts.rows + 2, end: self.bytes.into(), longest }
    }
}

#[derive(Default)]
pub struct Models(Mutex<HashMap<QueryKey, Weak<Model>>>);

impl Models {
    /// `head` must be all of the file.
    pub fn lookalike_of(&self, head: &Head, hints: &Hints, terms: &CsvTerms) -> Option<Lookalike> {
        let bytes = &head.bytes[..];
        let text = simdutf8::basic::from_utf8(&head.bytes).ok()?;
        let (first_line, rows) = text.split_once('\n')?;
        let delimiter = alike::sole_delimiter(first_line, hints)?;
        let line_end = if first_line.ends_with('\r') { LineEnd::CrLf } else { LineEnd::Lf };
        let cutter = Cutter {
            delimiter: Delimiter::of_byte(delimiter),
            quote: b'"',
            has_escapes: false,
            comment: None,
            line_end,
        };
        let masks = Masks::of(bytes, delimiter, cutter.quote);
        let mut cells = vec![Cell::default(); memchr::memchr_iter(delimiter, first_line.as_bytes()).count() + 1];
        let mut row_at = |start: usize| {
            cutter.cut(bytes, start, &mut masks.marks_from(start), &mut cells).filter(|(_, traits)| *traits == 0)?;
            Some(cells.iter().map(|cell| &text[cell.range()]).collect::<Vec<_>>())
        };
        let names = row_at(if text.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 })?;
        let encoded = names.iter().map(|name| Cow::Borrowed(name.as_bytes())).collect();
        let abridger = Delimited::new(cutter, encoding_rs::UTF_8, names.len(), encoded, Some(terms), terms.null())?;
        let mut learnt = Learnt::default();
        let Seen { section, in_spark: columns, is_plain } = abridger.abridge(bytes, &masks, true, 1, &mut learnt);
        let meant = learnt.columns.meant;
        let turned_to_text = meant.iter().filter(|column| column.profile.has_turned_to_text()).count();
        if !is_plain
            || section.lines.rows == 0
            || terms.charset.width() > 1
            || abridger.terms.is_none()
            || turned_to_text > 1
            || meant.iter().any(|column| second_look::is_needed(&column.profile))
            || !(terms.null().is_empty() || is_null_word(terms.null()))
        {
            return None;
        }
        let first = row_at(first_line.len() + 1)?;
        let last = row_at(section.last_line_offset as usize)?;
        let holds_values = columns.iter().map(|column| !column.is_text);
        let is_of_values: Vec<bool> =
            holds_values.zip(&first).map(|(holds, cell)| holds && !cell.is_empty() && *cell != terms.null()).collect();
        let row_count = u64::from(section.lines.all) - 1;
        let line_starts = memchr::memchr_iter(b'\n', bytes).map(|end| end + 1).filter(|start| *start < bytes.len());
        if !alike::has_telling_rows(text, rows, &names, &is_of_values)
            || may_end_with_aside([&first, &[], &last], row_count)
            || may_lead_with_total(line_starts.clone().map_while(&mut row_at))
            || ((row_count <= FEW_ROWS || turned_to_text > 0) && has_total_word(rows))
        {
            return None;
        }
        let mut is_thinly_proved = |mut proofs: OrderProofs| {
            for (line, cells) in (2..).zip(line_starts.clone().map_while(&mut row_at)) {
                proofs.add(line, cells[proofs.position]);
                if proofs.are_enough(row_count) {
                    break;
                }
            }
            proofs.stray().is_some()
        };
        let profiles = meant.iter().map(|column| &column.profile);
        if second_look::order_proofs(profiles, row_count).into_iter().any(&mut is_thinly_proved) {
            return None;
        }
        let turned = meant.iter().position(|column| column.profile.has_turned_to_text());
        let turning_cell = turned.and_then(|at| {
            let are_slips = OddCell::are_slips(line_starts.clone().map_while(&mut row_at).map(|cells| cells[at]));
            let cells = line_starts.map_while(row_at).map(|cells| cells[at]);
            are_slips.then(|| OddCell::turning(at, (2..).zip(cells)))?
        });

        let length = |run: &crate::source::Run| {
            text[run.offset as usize..][..run.length as usize].trim_end_matches(['\r', '\n']).len() as u64
        };
        let longest = section
            .runs
            .iter()
            .rev()
            .map(|run| LongLine { bytes: length(run), line: u64::from(run.before.all) + 1 })
            .max_by_key(|line| line.bytes)?;

        let facts = columns.iter().zip(&meant).map(|(column, meant)| (&column.passage, column.kinds, meant.profile));
        let name = facts.fold(QueryKey::of((first_line, text.is_ascii(), head.codec)), QueryKey::and);
        let model = self.get_or_make(name, || {
            let probe = Probe::of_head(head, hints).ok()?;
            probe.text().filter(|text| text.is_plainly_headed(delimiter) && text.width == columns.len())?;
            let sections = vec![Arc::new(Section { text: Some(section.kept_of(bytes).into()), ..section })];
            let profiles = meant.iter().map(|column| column.profile).collect::<Vec<_>>().into();
            Some(Model {
                name,
                probe: probe.into(),
                abridged: Abridged::of_lines(sections).into(),
                profiles,
                facts: Mutex::default(),
            })
        })?;
        let own = MeantFacts::of_ends(&first, &last, row_count);
        let ends = own.ends;
        let turning_cells = turning_cell.iter().cloned().collect();
        let key = Particulars { rows: row_count, is_padded: own.is_padded, turning_cell };
        let shared = || Arc::new(MeantFacts { profiles: model.profiles.clone(), ends: [0; 2], turning_cells, ..own });
        let facts = lock(&model.facts).entry(key).or_insert_with(shared).clone();
        Some(Lookalike {
            model,
            facts,
            ends,
            bytes: bytes.len() as u32,
            longest_line: longest.line as u32,
            longest_bytes: longest.bytes as u32,
        })
    }

    fn get_or_make(&self, name: QueryKey, make: impl FnOnce() -> Option<Model>) -> Option<Arc<Model>> {
        let models = || lock(&self.0);
        let known = models().get(&name).and_then(Weak::upgrade);
        known.or_else(|| {
            let made = Arc::new(make()?);
            let mut models = models();
            let slot = models.entry(name).or_default();
            // Another thread may have been first, and a name must stand for one model.
            slot.upgrade().or_else(|| {
                *slot = Arc::downgrade(&made);
                Some(made)
            })
        })
    }
}
