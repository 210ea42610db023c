//! The one door to the fast path: a pass over a file is asked for here, and takes whatever shortcut the file has.

use std::any::Any;
use std::sync::Arc;

use super::Abridged;
use crate::model::Fault;
use crate::work::{Answer, Job, Memo, QueryKey, Subject, Urgency};

/// What stands in for reading all of a file.
#[derive(Clone, Debug, Default)]
pub enum Shortcut {
    #[default]
    None,
    /// It is being worked out.
    Pending,
    /// A pass over the file runs into this limit.
    Refused(Fault),
    Abridged(Arc<Abridged>),
    /// Every line has to be read, but stretches of the file can be read side by side.
    Stretches,
    /// Every page of a Parquet, ORC or Avro file is known to decode, so its footer tells the rest.
    Sound,
    /// Another file with the same header and the same kinds of cell, known by this name and held in memory.
    Lookalike(QueryKey, Arc<Abridged>),
}

/// One way of going through a file. Each shortcut answers `None` where it could give another result than `in_full`.
pub trait Pass: Send + 'static {
    type Found: Any + Send + Sync;

    fn in_full(&self, job: &Job) -> Result<Self::Found, Fault>;

    fn on_abridgement(&self, lines: &Arc<Abridged>, job: &Job) -> Option<Self::Found>;

    /// On several cores.
    fn in_stretches(&self, _job: &Job) -> Option<Self::Found> {
        None
    }

    fn on_sound_file(&self, _job: &Job) -> Option<Self::Found> {
        None
    }

    /// What holds for every lookalike of a model.
    fn on_model(&self, _model: &Arc<Abridged>) -> Option<Self::Found> {
        None
    }
}

/// How the memo knows a pass.
pub struct Question {
    /// The pass, whatever file it is made on.
    pub of_any_file: QueryKey,
    pub of_this_file: QueryKey,
    pub subject: Subject,
    pub urgency: Urgency,
}

impl Shortcut {
    /// What a pass finds, once that is known.
    pub fn ask<P: Pass>(self, memo: &mut Memo, question: &Question, pass: impl Fn() -> P) -> Option<Answer<P::Found>> {
        self.ask_adapting(memo, question, pass, |of_model, _| of_model)
    }

    /// The same for a pass whose result on a model has to be adapted to the file.
    pub fn ask_adapting<P: Pass>(
        self,
        memo: &mut Memo,
        question: &Question,
        pass: impl Fn() -> P,
        adapt: impl FnOnce(Arc<P::Found>, &mut Memo) -> Arc<P::Found>,
    ) -> Option<Answer<P::Found>> {
        match &self {
            Self::Pending => return None,
            Self::Refused(fault) => return Some(Err(fault.clone())),
            Self::Lookalike(name, model) => {
                let of_model = memo.now(question.of_any_file.and(name), || pass().on_model(model).map(Arc::new));
                if let Some(found) = &*of_model {
                    return Some(Ok(adapt(found.clone(), memo)));
                }
            }
            Self::None | Self::Abridged(_) | Self::Stretches | Self::Sound => {}
        }
        memo.ask(question.subject, question.of_this_file, question.urgency, || {
            let pass = pass();
            move |job: &Job| self.take(&pass, job).map_or_else(|| pass.in_full(job), Ok)
        })
    }

    fn take<P: Pass>(&self, pass: &P, job: &Job) -> Option<P::Found> {
        match self {
            Self::Abridged(lines) => pass.on_abridgement(lines, job).or_else(|| pass.in_stretches(job)),
            Self::Sound => pass.on_sound_file(job).or_else(|| pass.in_stretches(job)),
            Self::Stretches => pass.in_stretches(job),
            Self::None | Self::Pending | Self::Refused(_) | Self::Lookalike(..) => None,
        }
    }
}
