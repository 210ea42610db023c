//! The pass over the files in which CSV and JSON find their schema. It is planned apart from the scan.

use std::any::Any;
use std::sync::Arc;

use super::listing::HiddenNames;
use super::prediction::{Load, Stop};
use super::resolve::is_pattern;
use super::{LongLine, Piece, Plan, Span};
use crate::model::{CallProblem, Fault, Limit, Mark, Problem, SparkError, Stage};
use crate::source::{Abridged, Pass, Shortcut};
use crate::work::{self, Job, QueryKey, Subject, Urgency};

/// What a span gave before it ended, and the fault that ended it.
pub struct Sampled<T> {
    pub found: T,
    pub fault: Option<Fault>,
}

/// A span of the pass, with the partition that reads it and the length of its split.
pub struct Sample {
    pub partition: usize,
    pub length: u64,
    pub span: Span,
}

impl Load<'_> {
    /// Line by line, the pass is a text scan of all listed files. Otherwise it takes them whole, as listed.
    pub fn samples(&mut self, by_line: bool, hidden: &HiddenNames) -> Result<Vec<Sample>, Stop> {
        let files = &self.out.files;
        let plan = if by_line {
            let data: Vec<usize> =
                (0..files.len()).filter(|&file| hidden.why_no_data(files[file].input.entry.name()).is_none()).collect();
            Plan::of_frame(files, &data, &self.conf)?
        } else {
            let whole = |file: usize| Piece { file, start: 0, length: files[file].input.entry.size };
            let pieces: Vec<Piece> = (0..files.len()).map(whole).collect();
            self.glob_again()?;
            Plan { partitions: std::iter::once(0..pieces.len()).collect(), pieces, ..Plan::default() }
        };
        plan.check_step(&self.out.files, Stage::Load)?;
        let sample =
            |piece, span| Sample { partition: plan.partition_of(piece), length: plan.pieces[piece].length, span };
        self.spans(&plan, Some(hidden), sample)
    }

    /// With `multiLine`, Hadoop gets each listed path as a pattern, and applies its own rule for hidden names.
    fn glob_again(&mut self) -> Result<(), Stop> {
        let is_odd = |path: &str| {
            is_pattern(path) || path.contains(':') || crate::source::paths::name(path).starts_with(['_', '.'])
        };
        let odd: Vec<_> =
            self.out.files.iter().map(|file| file.input.entry.clone()).filter(|entry| is_odd(&entry.path)).collect();
        for entry in odd {
            if !self.glob(&entry.path)?.iter().any(|found| !found.name().starts_with(['_', '.'])) {
                return Err(SparkError::on_load(CallProblem::NotFoundAsPattern { path: entry.path.clone() })
                    .in_file(&entry.path)
                    .into());
            }
        }
        Ok(())
    }

    /// Gathers something from each sample, all at once. Stops for the first fault that Spark would raise.
    /// It is given only the shortcuts that it `takes`.
    pub fn gather<G: Gatherer>(
        &mut self,
        samples: &[Sample],
        question: QueryKey,
        takes: impl Fn(&Shortcut) -> bool,
        gatherer: G,
    ) -> Result<Vec<Arc<Sampled<G::Found>>>, Stop> {
        let gatherer = Arc::new(gatherer);
        let failed = |fault| Arc::new(Sampled { found: G::Found::default(), fault: Some(fault) });
        let mut ask = |Sample { span, .. }: &Sample| {
            let shortcut = Some(span.shortcut((self.shortcuts)(&span.input))).filter(&takes).unwrap_or_default();
            let pass = || Sampling { span: span.clone(), gatherer: gatherer.clone() };
            let answer = shortcut.ask(self.memo, &span.question(question, Urgency::Schema), pass);
            answer.map(|answer| answer.unwrap_or_else(failed))
        };
        let answers: Vec<_> = samples.iter().map(&mut ask).collect();
        let mut gathered = Vec::with_capacity(answers.len());
        for (answer, sample) in answers.into_iter().zip(samples) {
            let answer = answer.ok_or(Stop::Pending)?;
            if let Some(&Problem::Limit(Limit::RecordLength { line, bytes: Some(bytes) })) =
                answer.fault.as_ref().map(|fault| &fault.problem)
            {
                self.out.long_record = Some((LongLine { bytes, line }, sample.span.input.entry.clone()));
            }
            self.survive(answer.fault.as_ref(), &sample.span.input)?;
            gathered.push(answer);
        }
        Ok(gathered)
    }

    /// Gathers once for each partition, from one span after another. It passes over faults: [`Self::gather`] has those.
    pub fn gather_by_partition<G: Gatherer + Clone>(
        &mut self,
        samples: &[Sample],
        question: QueryKey,
        gatherer: &G,
    ) -> Result<Vec<Arc<G::Found>>, Stop> {
        let ask = |partition: &[Sample]| {
            let spans = || partition.iter().map(|sample| &sample.span);
            let key = spans().fold(question, |key, span| span.key_for(key).and(span.input.entry.revision));
            let cost = spans().map(|span| span.subject().cost).sum();
            self.memo.ask(Subject { cost, ..partition[0].span.subject() }, key, Urgency::Schema, || {
                let (spans, gatherer): (Vec<Span>, G) = (spans().cloned().collect(), gatherer.clone());
                move |job: &Job| {
                    let mut found = G::Found::default();
                    spans.iter().for_each(|span| drop(gatherer.read(span, None, &mut found, job)));
                    Ok(found)
                }
            })
        };
        let answers: Vec<_> = samples.chunk_by(|a, b| a.partition == b.partition).map(ask).collect();
        let mut gathered = Vec::new();
        for (answer, partition) in answers.into_iter().zip(samples.chunk_by(|a, b| a.partition == b.partition)) {
            match answer.ok_or(Stop::Pending)? {
                Ok(found) => gathered.push(found),
                Err(fault) => self.survive(Some(&fault), &partition[0].span.input).map(drop)?,
            }
        }
        Ok(gathered)
    }
}

/// How a format learns its schema from its records.
pub trait Gatherer: Send + Sync + 'static {
    type Found: Any + Default + Send + Sync;

    /// It must fail on an abridgement that turns out unsound.
    fn read(&self, span: &Span, from: Option<Mark>, found: &mut Self::Found, job: &Job) -> Result<(), Fault>;

    /// Takes in what the next stretch gave.
    fn join(&self, found: &mut Self::Found, later: Self::Found);

    /// Whether it needs every record, and each is a line that ends as usual.
    fn takes_stretches(&self) -> bool;
}

struct Sampling<G> {
    span: Span,
    gatherer: Arc<G>,
}

impl<G: Gatherer> Sampling<G> {
    fn of_parts(&self, parts: &[Option<Span>], job: &Job) -> Sampled<G::Found> {
        let mut found = G::Found::default();
        let fault = parts.iter().flatten().try_for_each(|part| self.gatherer.read(part, None, &mut found, job)).err();
        Sampled { found, fault }
    }
}

impl<G: Gatherer> Pass for Sampling<G> {
    type Found = Sampled<G::Found>;

    fn in_stretches(&self, job: &Job) -> Option<Self::Found> {
        let stretches = self.gatherer.takes_stretches().then(|| self.span.stretches(job))??;
        let read = |(span, from): &(Span, Option<Mark>)| {
            let mut found = G::Found::default();
            self.gatherer.read(span, *from, &mut found, job).map(|()| found)
        };
        let mut all = work::on_all_cores(&stretches, read).ok()?.into_iter();
        let mut found = all.next()?;
        all.for_each(|later| self.gatherer.join(&mut found, later));
        Some(Sampled { found, fault: None })
    }

    fn in_full(&self, job: &Job) -> Result<Self::Found, Fault> {
        Ok(self.of_parts(&[Some(self.span.clone())], job))
    }

    /// The sections inside the span are read abridged, and what lies around them in full.
    fn on_abridgement(&self, lines: &Arc<Abridged>, job: &Job) -> Option<Self::Found> {
        let span = &self.span;
        if lines.list.is_some() {
            // The document is one record, and belongs to the first split.
            lines.range().filter(|range| span.input.is_intact(range.clone(), job))?;
            let whole = (span.start == 0).then(|| Span::whole(lines.stand_in(&span.input)));
            return Some(self.of_parts(&[whole], job)).filter(|sampled| sampled.fault.is_none());
        }
        let inside = Arc::new(lines.between(span.start, span.end));
        let range = inside
            .range()
            .filter(|range| !inside.saves_too_little(&span.input) && span.input.is_intact(range.clone(), job))?;
        let parts = [
            (range.start > 0).then(|| Span { end: range.start - 1, ..span.clone() }),
            Some(Span::whole(inside.stand_in(&span.input))),
            (!span.is_whole() && range.end <= span.end).then(|| Span { start: range.end - 1, ..span.clone() }),
        ];
        Some(self.of_parts(&parts, job)).filter(|sampled| sampled.fault.is_none())
    }

    fn on_model(&self, model: &Arc<Abridged>) -> Option<Self::Found> {
        let whole = Span::whole(model.stand_in(&self.span.input));
        Some(self.of_parts(&[Some(whole)], &Job::default())).filter(|sampled| sampled.fault.is_none())
    }
}
