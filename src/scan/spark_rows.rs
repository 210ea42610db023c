//! How many rows Spark gets from a span, and where they start.

use std::sync::Arc;

use crate::model::{Fault, Mark};
use crate::source::{Abridged, Input, Pass, Walk};
use crate::spark::{LongLine, Reach, Reader, Span};
use crate::work::{self, Job};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Count {
    pub rows: u64,
    /// Their rows count from the span's first.
    pub marks: Vec<Mark>,
    /// The number of the span's first line.
    pub first_line: u64,
    pub reach: Reach,
    /// What ended the rows early.
    pub fault: Option<Fault>,
}

impl Count {
    /// With the stretch that follows, whose lines count from 1.
    fn then(mut self, later: Self) -> Self {
        let rows = self.rows;
        let lines = self.reach.next_line - 1;
        self.marks.extend(later.marks.iter().map(|mark| Mark {
            line: lines + mark.line,
            row: rows + mark.row,
            ..*mark
        }));
        let LongLine { bytes, line } = later.reach.longest;
        let longest =
            if bytes > self.reach.longest.bytes { LongLine { bytes, line: lines + line } } else { self.reach.longest };
        let reach =
            Reach { next_line: lines + later.reach.next_line, end: self.reach.end.max(later.reach.end), longest };
        Self { rows: rows + later.rows, reach, ..self }
    }
}

/// The pass that counts the rows of a whole file.
pub struct CountRows {
    pub reader: Arc<Reader>,
    pub span: Span,
}

impl Pass for CountRows {
    type Found = Count;

    fn in_full(&self, job: &Job) -> Result<Count, Fault> {
        Ok(count_with(&self.reader, &self.span, None, &[], job))
    }

    fn in_stretches(&self, job: &Job) -> Option<Count> {
        let stretches = self.reader.goes_by_usual_lines().then(|| self.span.stretches(job))??;
        let count = |(span, from): &(Span, Option<Mark>)| {
            Some(count_with(&self.reader, span, *from, &[], job)).filter(|count| count.fault.is_none()).ok_or(())
        };
        work::on_all_cores(&stretches, count).ok()?.into_iter().reduce(Count::then)
    }

    fn on_sound_file(&self, job: &Job) -> Option<Count> {
        count_sound(&self.reader, &self.span, job)
    }

    fn on_abridgement(&self, lines: &Arc<Abridged>, job: &Job) -> Option<Count> {
        count_abridged(&self.reader, &self.span.input, lines, job)
    }

    fn on_model(&self, model: &Arc<Abridged>) -> Option<Count> {
        let counts = model.sections.iter().all(|section| self.reader.counts(section));
        counts.then(|| self.on_abridgement(model, &Job::default())).flatten()
    }
}

/// From the footer of a file whose pages are known to decode.
pub fn count_sound(reader: &Reader, span: &Span, job: &Job) -> Option<Count> {
    let rows = reader.open(span, None, job).ok()?.remaining()?;
    Some(Count {
        rows: rows.end - rows.start,
        marks: Mark::of_stored_rows(rows),
        first_line: span.first_line,
        ..Count::default()
    })
}

fn count_abridged(reader: &Reader, input: &Input, lines: &Arc<Abridged>, job: &Job) -> Option<Count> {
    let range = lines.range().filter(|range| input.is_intact(range.clone(), job))?;
    let lines = lines.only(input, |section| reader.counts(section))?;
    let input = lines.stand_in(input);
    let mut rows = reader.open(&Span::whole(input.clone()), None, job).ok()?;
    let mut walk = reader.walk(&input);
    let mut count = Count { first_line: 1, ..Count::default() };
    while let Some(place) = rows.next(None).ok()? {
        Mark::note(&mut count.marks, walk.meet(place), count.rows + walk.left_out);
        count.rows += 1;
    }
    walk.finish().ok()?;
    let Reach { next_line, end, longest: LongLine { bytes, line } } = rows.reach();
    let end = if end > 0 { range.end } else { 0 };
    let reach = match lines.list {
        Some(_) => Reach { next_line, end, longest: LongLine { bytes: bytes + range.end - lines.kept_bytes(), line } },
        None => {
            let longest = LongLine { bytes, line: Walk::line_of(&input, line) };
            Reach { next_line: next_line + walk.all_lines_left_out(), end, longest }
        }
    };
    Some(Count { rows: count.rows + walk.all_rows_left_out(), reach, ..count })
}

/// The counts of a file's splits, in the order of their starts. With the marks of a pass over the whole file,
/// only the bytes near each boundary are read again.
pub fn count_splits(reader: &Reader, spans: &[Span], whole: Option<&Count>, job: &Job) -> Vec<Count> {
    let is_one_line = |whole: &&Count| whole.reach.next_line == 2 && whole.fault.is_none() && spans[0].start == 0;
    if let Some(whole) = whole.filter(is_one_line).filter(|_| spans[0].input.checksums().is_none()) {
        let empty = Count { first_line: 2, reach: Reach { next_line: 2, ..Reach::default() }, ..Count::default() };
        return std::iter::once(whole.clone()).chain(vec![empty; spans.len() - 1]).collect();
    }
    let whole = whole.map_or(&[][..], |whole| &whole.marks);
    let mut first_line = 1;
    let count = |span: &Span| {
        let count = count_with(reader, &Span { first_line, ..span.clone() }, None, whole, job);
        first_line = count.reach.next_line.max(first_line);
        count
    };
    spans.iter().map(count).collect()
}

fn count_with(reader: &Reader, span: &Span, from: Option<Mark>, whole: &[Mark], job: &Job) -> Count {
    let limit = span.end.saturating_add(reader.separator_bytes().unwrap_or(0));
    let inside = &whole
        [whole.partition_point(|mark| mark.offset < span.start)..whole.partition_point(|mark| mark.offset < limit)];
    let mut count = Count { first_line: span.first_line, ..Count::default() };
    let mut read = || -> Result<(), Fault> {
        let mut rows = reader.open(span, from, job)?;
        let mut ahead = inside;
        loop {
            let next = rows.next(None);
            count.reach = Reach { longest: count.reach.longest.max(rows.reach().longest), ..rows.reach() };
            let Some(place) = next? else { return Ok(()) };
            while ahead.first().is_some_and(|mark| Some(mark.offset) < place.offset) {
                ahead = &ahead[1..];
            }
            // From one mark to the last, this span has the same rows as the whole file.
            if let [first, .., last] = *ahead
                && place.offset == Some(first.offset)
            {
                count.marks.extend(ahead.iter().map(|mark| Mark { row: count.rows + mark.row - first.row, ..*mark }));
                count.rows += last.row - first.row;
                rows = reader.open(span, Some(last), job)?;
                ahead = &[];
                continue;
            }
            Mark::note(&mut count.marks, place, count.rows);
            count.rows += 1;
        }
    };
    let fault = read().err();
    Count { fault, ..count }
}
