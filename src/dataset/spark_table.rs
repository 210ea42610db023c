//! Spark's prediction, with the rows of every split counted.

use std::sync::Arc;

use foldhash::HashMap;

use super::plan::running_totals;
use super::{Dataset, Item};
use crate::model::{Api, Fault, FaultKind, Limit, MAX_RECORD_BYTES, Problem, SparkError, Stage, Step};
use crate::scan::fastpath::Abridgement;
use crate::scan::{self, Count, CountRows};
use crate::source::{ByRevision, Entry, Shortcut};
use crate::spark::{LongLine, Notice, Prediction, Reach, Reader, Span};
use crate::work::{Job, Memo, QueryKey, Subject, Urgency};

#[derive(Default)]
pub struct SparkTable {
    pub prediction: Prediction,
    /// One for each segment; `None` until it is counted.
    pub counts: Vec<Option<Arc<Count>>>,
    /// The number of each segment's first row, and then the total; it stops at the first that is not counted.
    pub row_starts: Vec<u64>,
    /// The rows of each piece of the plan.
    pub piece_rows: Vec<Option<u64>>,
    /// By the file's revision.
    by_file: ByRevision<FileCount>,
}

#[derive(Default)]
struct FileCount {
    rows: u64,
    has_uncounted_part: bool,
    /// What ended its rows early.
    fault: Option<Box<Fault>>,
}

impl SparkTable {
    pub fn uncounted(prediction: Prediction) -> Self {
        Self {
            piece_rows: vec![None; prediction.plan.pieces.len()],
            prediction,
            row_starts: vec![0],
            ..Self::default()
        }
    }

    pub fn combine(prediction: Prediction, data: &Dataset, memo: &mut Memo) -> Self {
        let Some(reader) = prediction.reader.clone() else { return Self::uncounted(prediction) };
        let mut counts = vec![None; prediction.segments.len()];
        let mut split_files: HashMap<usize, Vec<usize>> = HashMap::default();
        for (index, segment) in prediction.segments.iter().enumerate() {
            match segment.span.is_whole() {
                true => counts[index] = ask_count(data, memo, &reader, &segment.span),
                false => split_files.entry(prediction.plan.pieces[segment.piece].file).or_default().push(index),
            }
        }
        for mut indices in split_files.into_values() {
            indices.sort_by_key(|&index| prediction.plan.pieces[prediction.segments[index].piece].start);
            let spans: Vec<&Span> = indices.iter().map(|&index| &prediction.segments[index].span).collect();
            for (index, count) in
                indices.iter().zip(ask_splits(data, memo, &reader, &spans).iter().flat_map(|counts| counts.iter()))
            {
                counts[*index] = Some(count.clone());
            }
        }
        let row_starts = running_totals(counts.iter().map(|count| count.as_ref().map(|count| count.rows)));
        let by_file = ByRevision::with_capacity_and_hasher(prediction.files.len(), Default::default());
        let piece_rows = vec![Some(0); prediction.plan.pieces.len()];
        let mut table = Self { prediction, counts, row_starts, piece_rows, by_file };
        table.sum_up(data.call.api);
        table
    }

    fn sum_up(&mut self, api: Api) {
        let prediction = &mut self.prediction;
        for (segment, count) in prediction.segments.iter().zip(&self.counts) {
            let input = &segment.span.input;
            let piece = &mut self.piece_rows[segment.piece];
            let file = self.by_file.entry(input.entry.revision).or_default();
            *piece = piece.zip(count.as_ref()).map(|(rows, count)| rows + count.rows);
            let Some(count) = count else {
                file.has_uncounted_part = true;
                continue;
            };
            file.rows += count.rows;
            let LongLine { bytes, line } = count.reach.longest;
            match &count.fault {
                Some(fault) if file.fault.is_none() => {
                    if fault.kind == FaultKind::NotChecked {
                        prediction.not_checked.push(fault.problem_at(Step::Any, input.path()));
                    } else if prediction.tolerance.passes_over(fault) {
                        prediction.notes.push(Notice::RestDropped {
                            path: input.path(),
                            rows: count.rows,
                            cause: fault.problem.clone(),
                        });
                    } else if prediction.error.is_none() {
                        prediction.error = Some(prediction.tolerance.raise(fault, &input.path(), Stage::Scan));
                    }
                    file.fault = Some(fault.clone().into());
                }
                // In JSON that is an array, which was read to its end.
                None if bytes > MAX_RECORD_BYTES as u64 && api != Api::Json => {
                    prediction
                        .not_checked
                        .push(Problem::from(Limit::RecordShownCut { line }).at(Step::Any, input.path()));
                }
                _ => {}
            }
        }
    }

    pub fn error(&self) -> Option<&SparkError> {
        self.prediction.error.as_ref()
    }

    /// All rows, once they are counted.
    pub fn rows(&self) -> Option<u64> {
        self.row_starts
            .last()
            .copied()
            .filter(|_| self.prediction.reader.is_some() && self.piece_rows.iter().all(Option::is_some))
    }

    pub fn partition_rows(&self, partition: usize) -> Option<u64> {
        self.piece_rows[self.prediction.plan.partitions[partition].clone()].iter().copied().sum()
    }

    pub fn file_rows(&self, entry: &Entry) -> Option<u64> {
        self.by_file.get(&entry.revision).filter(|file| !file.has_uncounted_part).map(|file| file.rows)
    }

    pub fn file_fault(&self, entry: &Entry) -> Option<&Fault> {
        self.by_file.get(&entry.revision)?.fault.as_deref()
    }
}

fn failed(fault: Fault) -> Arc<Count> {
    Arc::new(Count { fault: Some(fault), ..Count::default() })
}

/// The count of a span that is a whole file.
fn ask_count(data: &Dataset, memo: &mut Memo, reader: &Arc<Reader>, span: &Span) -> Option<Arc<Count>> {
    let item = data.item_at(&span.input);
    let shortcut = span.shortcut(item.map(|item| item.shortcut(&span.input, data.call.api)).unwrap_or_default());
    let adapt = |model: Arc<Count>, memo: &mut Memo| {
        let Some(Abridgement::Lookalike(lookalike)) = item.map(Item::abridgement) else { return model };
        let own = lookalike.reach();
        let reach = Reach { end: if model.reach.end > 0 { own.end } else { 0 }, ..own };
        let count =
            || Count { rows: model.rows + reach.next_line - model.reach.next_line, reach, ..Count::clone(&model) };
        // Tiny files come in few sizes, so most can share their count too.
        memo.now(reader.count_key.and((lookalike.model.name, own.next_line, own.end, own.longest)), count)
    };
    let pass = || CountRows { reader: reader.clone(), span: span.clone() };
    let answer = shortcut.ask_adapting(memo, &span.question(reader.count_key, Urgency::Scan), pass, adapt);
    answer.map(|count| count.unwrap_or_else(failed))
}

/// A plain file of lines is counted once as a whole, so that another split size reads only around the boundaries.
fn ask_splits(data: &Dataset, memo: &mut Memo, reader: &Arc<Reader>, spans: &[&Span]) -> Option<Arc<Vec<Arc<Count>>>> {
    let whole = Span { start: 0, end: u64::MAX, ..spans[0].clone() };
    let is_indexed = reader.separator_bytes().is_some() && whole.input.can_jump();
    let of_item = data.item_at(&whole.input).filter(|_| data.call.api.stores_schema());
    let is_sound =
        match whole.shortcut(of_item.map(|item| item.shortcut(&whole.input, data.call.api)).unwrap_or_default()) {
            Shortcut::Pending => return None,
            other => matches!(other, Shortcut::Sound),
        };
    let index = if is_indexed { Some(ask_count(data, memo, reader, &whole)?) } else { None };
    let edges: Vec<(u64, u64)> = spans.iter().map(|span| (span.start, span.end)).collect();
    let near_boundaries = spans.len() as u64 * (512 << 10);
    let subject = Subject {
        cost: whole.subject().cost.min(if is_indexed { near_boundaries } else { u64::MAX }),
        ..whole.subject()
    };
    let answer = memo.ask(subject, whole.key_for(QueryKey::of((reader.count_key, edges))), Urgency::Scan, || {
        let reader = reader.clone();
        let spans = spans.iter().copied().cloned().collect::<Vec<_>>();
        move |job: &Job| {
            let by_footer =
                is_sound.then(|| spans.iter().map(|span| scan::count_sound(&reader, span, job)).collect()).flatten();
            let mut counts = by_footer.unwrap_or_else(|| scan::count_splits(&reader, &spans, index.as_deref(), job));
            // The longest line may lie in a stretch that was jumped over.
            if let Some(longest) = index.as_ref().map(|index| index.reach.longest)
                && let Some(owner) = counts.iter_mut().find(|count| count.reach.next_line > longest.line)
            {
                owner.reach.longest = longest;
            }
            Ok(counts.into_iter().map(Arc::new).collect::<Vec<_>>())
        }
    });
    answer.map(|counts| counts.unwrap_or_else(|fault| Arc::new(vec![failed(fault); spans.len()])))
}
