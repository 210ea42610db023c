use std::sync::Arc;

use super::{Batches, Error};
use crate::fix::Refusal;
use crate::table::Typing;
use crate::{report, rules};

/// What Spark makes of a read, beside what the files hold.
#[derive(Clone)]
pub struct Report(pub(super) Arc<report::Report>);

/// A report in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Every byte was checked, and both readings agree.
    Clean,
    /// Harm is likely, or something could not be checked.
    Warnings,
    /// Spark raises no error, and its result is wrong.
    Wrong,
    /// Spark raises an error.
    Fails,
}

/// How much a finding matters, the least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// Worth knowing.
    Note,
    /// Likely harm.
    Warning,
    /// Wrong data, or Spark fails.
    Error,
}

/// One of the two tables that the same bytes give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reading {
    /// As Spark reads it, bug for bug.
    Spark,
    /// As the files' author meant it.
    Meant,
}

/// All that one rule has to say about a read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The rule's name, such as `header-order`.
    pub rule: &'static str,
    /// How much it matters.
    pub severity: Severity,
    /// What is wrong, in a few words.
    pub title: String,
    /// The same in full.
    pub message: String,
    /// What to do about it.
    pub fix: String,
    /// The paths that it concerns.
    pub files: Vec<String>,
    /// How many rows it affects.
    pub rows: u64,
}

/// A step that would make the table right, and takes judgement.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suggestion {
    /// Such as `totals` or `merge`.
    pub kind: &'static str,
    /// What to do, in a few words.
    pub title: String,
    /// What speaks for it.
    pub evidence: String,
    /// What it changes.
    pub effect: String,
    /// Whether the reading as meant has it.
    pub taken: bool,
}

/// The sum that accounts for every row: `in_files - lost + invented == in_spark`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RowBalance {
    /// The rows as meant.
    pub in_files: u64,
    /// Those that never reach Spark; all, if it fails.
    pub lost: u64,
    /// Rows of Spark's that are none in the files.
    pub invented: u64,
    /// The rows that `collect()` returns.
    pub in_spark: u64,
    /// Those that arrive with a wrong value.
    pub damaged: u64,
}

/// A guess that the files do not settle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Question {
    /// `encoding`, `header`, `start`, `dates` or `decimal`.
    pub kind: &'static str,
    /// The question in words.
    pub text: String,
    /// The paths that it concerns.
    pub files: Vec<String>,
    /// What can be said to it.
    pub answers: Vec<Answer>,
}

/// One way to answer a [`Question`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The answer in a few words.
    pub label: String,
    /// What it would give.
    pub outcome: String,
    /// Give each to [`Read::overrule`](super::Read::overrule).
    pub overrides: Vec<String>,
    /// Whether the reading as meant has it for now.
    pub used: bool,
}

fn refusal_in_words(refusal: Refusal) -> String {
    match refusal {
        Refusal::Unanswered { why, .. } => why,
        other => other.without_flags(),
    }
}

impl Report {
    /// The open questions.
    pub fn questions(&self) -> Vec<Question> {
        let question = |own: &crate::dataset::Question| {
            let asked = self.0.ask(own);
            let answers = asked.choices.into_iter().map(|choice| Answer {
                label: choice.label,
                outcome: choice.outcome,
                overrides: choice.answer.rules.iter().map(ToString::to_string).collect(),
                used: choice.answer.is_used,
            });
            let files = own.items.iter().map(|&item| self.0.data.items[item].input.path()).collect();
            Question { kind: asked.kind, text: asked.text, files, answers: answers.collect() }
        };
        self.0.data.questions.iter().map(question).collect()
    }

    /// The names of the folder's tables, the largest first. [`Read::table`](super::Read::table) picks one.
    pub fn tables(&self) -> Vec<String> {
        self.0.data.tables.iter().map(|table| table.name.clone()).collect()
    }

    /// The call that was checked, as PySpark, with all that was assumed.
    pub fn call(&self) -> String {
        self.0.data.call.to_string()
    }

    /// The verdict.
    pub fn verdict(&self) -> Verdict {
        match self.0.verdict() {
            report::Verdict::Clean => Verdict::Clean,
            report::Verdict::Open | report::Verdict::Warnings => Verdict::Warnings,
            report::Verdict::Wrong => Verdict::Wrong,
            report::Verdict::Fails => Verdict::Fails,
        }
    }

    /// The row balance.
    pub fn rows(&self) -> RowBalance {
        let own = self.0.balance();
        RowBalance {
            in_files: own.in_files,
            lost: own.lost,
            invented: own.invented,
            in_spark: own.in_spark,
            damaged: own.damaged,
        }
    }

    /// The findings, the worst first.
    pub fn findings(&self) -> Vec<Finding> {
        let finding = |own: &rules::Finding| Finding {
            rule: own.rule.name,
            severity: match own.severity {
                rules::Severity::Note => Severity::Note,
                rules::Severity::Warning => Severity::Warning,
                rules::Severity::Error => Severity::Error,
            },
            title: own.title.clone(),
            message: own.message(),
            fix: own.fix(),
            files: own.nodes.iter().map(|&node| self.0.data.tree.nodes[node].entry.path.clone()).collect(),
            rows: own.rows,
        };
        self.0.findings.iter().map(finding).collect()
    }

    /// The suggestions, whether they are taken or not.
    pub fn suggestions(&self) -> Vec<Suggestion> {
        self.described(&self.0.data.suggestions)
    }

    /// The steps that only some users want. [`Read::take`](crate::Read::take) takes them.
    pub fn offers(&self) -> Vec<Suggestion> {
        self.described(&self.0.data.offers)
    }

    fn described(&self, all: &[crate::dataset::Suggestion]) -> Vec<Suggestion> {
        let suggestion = |own: &crate::dataset::Suggestion| Suggestion {
            kind: own.kind,
            title: own.title.clone(),
            evidence: own.evidence.clone(),
            effect: own.effect.clone(),
            taken: own.is_in(&self.0.data.recipe),
        };
        all.iter().map(suggestion).collect()
    }

    /// The rows of a reading, read from the files again as they are asked for.
    ///
    /// Structs, lists, maps and times of day have Arrow's own types.
    ///
    /// It fails if Spark does, if what Spark gets is not known, or if a file cannot be read in full as meant.
    pub fn batches(&self, reading: Reading) -> Result<Batches, Error> {
        let report = &self.0;
        let prediction = &self.0.data.spark.prediction;
        report.why_store_is_unread().map_or(Ok(()), |why| Err(Error(why)))?;
        let (reading, why_not) = match reading {
            Reading::Spark => {
                let unknown = prediction
                    .not_checked
                    .first()
                    .map(|what| say!(labelled, label = say!(marker_not_checked), text = what));
                (report::Reading::Spark, prediction.error.as_ref().map(|error| error.problem.to_string()).or(unknown))
            }
            Reading::Meant => (report::Reading::Meant, crate::fix::check_rows(report).err().map(refusal_in_words)),
        };
        why_not.map_or_else(
            || Batches::start(report.clone(), reading, Typing::of(report.columns(reading), reading)),
            |why| Err(Error(why)),
        )
    }
}
