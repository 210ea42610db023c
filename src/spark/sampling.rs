//! The pass over the files in which CSV and JSON find their schema. It is planned apart from the scan.

use std::any::Any;
use std::sync::Arc;

use super::listing::HiddenNames;
use super::prediction::{Load, Stop};
use super::resolve::is_pattern;
use super::{Piece, Plan, Span};
use crate::model::{Fault, SparkError};
use crate::work::{Facet, Job, Urgency};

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
                (0..files.len()).filter(|&file| hidden.is_data(files[file].input.entry.name())).collect();
            Plan::of_frame(files, &data, &self.conf)?
        } else {
            let whole = |file: usize| Piece { file, start: 0, length: files[file].input.entry.size };
            let pieces: Vec<Piece> = (0..files.len()).map(whole).collect();
            self.glob_again()?;
            Plan { partitions: std::iter::once(0..pieces.len()).collect(), pieces, ..Plan::default() }
        };
        let segments = self.segments(&plan, Some(hidden))?.into_iter();
        let sample = |segment: super::Segment| Sample {
            partition: plan.partition_of(segment.piece),
            length: plan.pieces[segment.piece].length,
            span: segment.span,
        };
        Ok(segments.map(sample).collect())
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
                let message =
                    format!("With multiLine, Spark looks for {} again as a pattern and does not find it", entry.path);
                return Err(SparkError::on_load(message).in_file(&entry.path).into());
            }
        }
        Ok(())
    }

    /// Has `read` gather something from each sample, all at once. Stops for the first fault that Spark would raise.
    pub fn gather<T: Any + Default + Send + Sync>(
        &mut self,
        samples: &[Sample],
        question: Facet,
        read: impl Fn(&Span, &mut T, &Job) -> Result<(), Fault> + Send + Sync + 'static,
    ) -> Result<Vec<Arc<Sampled<T>>>, Stop> {
        let read = Arc::new(read);
        let mut ask = |sample: &Sample| {
            self.memo.ask(sample.span.subject(), sample.span.facet(question), Urgency::Schema, || {
                let (span, read) = (sample.span.clone(), read.clone());
                move |job: &Job| {
                    let mut found = T::default();
                    let fault = read(&span, &mut found, job).err();
                    Ok(Sampled { found, fault })
                }
            })
        };
        let answers: Vec<_> = samples.iter().map(&mut ask).collect();
        let mut gathered = Vec::with_capacity(answers.len());
        for (answer, sample) in answers.into_iter().zip(samples) {
            let failed = |fault| Arc::new(Sampled { found: T::default(), fault: Some(fault) });
            let answer: Arc<Sampled<T>> = answer.ok_or(Stop::Pending)?.unwrap_or_else(failed);
            self.survive(answer.fault.as_ref(), &sample.span.input)?;
            gathered.push(answer);
        }
        Ok(gathered)
    }
}
