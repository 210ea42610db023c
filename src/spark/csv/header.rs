//! The columns of a CSV read with no schema: one line of one file fixes their number and names.

use std::collections::HashMap;
use std::slice;
use std::sync::Arc;

use super::infer::infer_types;
use super::options::{self, Layout};
use super::records::{Blank, Records};
use crate::model::{Cells, DataType, Fault, Field, Mark, SparkError, Step};
use crate::source::Shortcut;
use crate::spark::Span;
use crate::spark::listing::HiddenNames;
use crate::spark::prediction::{Load, Stop};
use crate::spark::sampling::Gatherer;
use crate::work::{Job, QueryKey};

/// A span's first record. In line mode the driver tokenises it, so a fault there is not the file reader's.
struct FirstLine {
    text: String,
    tokens: Result<Cells, Fault>,
}

pub fn infer(load: &mut Load, hidden: &HiddenNames) -> Result<Vec<Field>, Stop> {
    let (layout, spelling) = options::parse(load)?;
    let infers_types = load.flag("inferSchema", false)?;
    load.flag("enforceSchema", true)?;
    let layout = Arc::new(layout);
    let samples = load.samples(!layout.multi_line, hidden)?;
    for (index, sample) in samples.iter().enumerate() {
        let gathered = load.gather(
            slice::from_ref(sample),
            QueryKey::of(("first line", &layout)),
            |shortcut| matches!(shortcut, Shortcut::Lookalike(..)),
            FindFirstLine(layout.clone()),
        )?;
        let Some(first) = &gathered[0].found else { continue };

        let entry = &sample.span.input.entry;
        let rival = samples[index + 1..].iter().find(|other| other.span.input.entry.revision != entry.revision);
        load.out.schema_file_ties = rival.is_some_and(|rival| layout.multi_line || rival.length == sample.length);
        load.out.schema_file = Some(entry.clone());
        let tokens = first.tokens.as_ref().map_err(|fault| {
            let error = SparkError::on_load(fault.problem_at(Step::ReadingFirstLine, &entry.path));
            error.named(fault.condition.and_then(|name| load.version().new_error_name(name))).in_file(&entry.path)
        })?;
        let names = column_names(load, tokens, layout.header, &spelling.null);
        let kinds = match infers_types {
            true => infer_types(load, &samples, &layout, spelling, &first.text, tokens)?,
            false => vec![DataType::String; names.len()],
        };
        return Ok(names.into_iter().zip(kinds).map(|(name, kind)| Field::new(name, kind)).collect());
    }
    Ok(Vec::new())
}

struct FindFirstLine(Arc<Layout>);

impl Gatherer for FindFirstLine {
    type Found = Option<FirstLine>;

    fn read(&self, span: &Span, _: Option<Mark>, first: &mut Self::Found, job: &Job) -> Result<(), Fault> {
        read_first_line(&self.0, span, first, job)
    }

    fn join(&self, first: &mut Self::Found, later: Self::Found) {
        *first = first.take().or(later);
    }

    fn takes_stretches(&self) -> bool {
        false
    }
}

fn read_first_line(layout: &Layout, span: &Span, first: &mut Option<FirstLine>, job: &Job) -> Result<(), Fault> {
    let mut records = Records::open(layout, span, None, Blank::OnlySpaces, job)?;
    // With `multiLine` the first record is tokenised as the file is opened, so its fault is the file reader's.
    if records.advance().map_err(|fault| fault.named(None))?.is_some() {
        let found = FirstLine { text: records.text().into(), tokens: records.tokens().cloned() };
        if layout.multi_line {
            // Spark reads one record ahead.
            records.advance()?;
        }
        *first = Some(found);
    }
    Ok(())
}

fn column_names(load: &Load, tokens: &Cells, is_header: bool, null: &str) -> Vec<String> {
    let mut uses: HashMap<String, usize> = HashMap::new();
    for name in tokens.iter().flatten() {
        *uses.entry(load.name_key(name)).or_default() += 1;
    }
    let name = |(index, token): (usize, Option<&str>)| match token
        .filter(|name| is_header && !name.is_empty() && *name != null)
    {
        None => format!("_c{index}"),
        Some(name) if uses[&load.name_key(name)] > 1 => format!("{name}{index}"),
        Some(name) => name.into(),
    };
    tokens.iter().enumerate().map(name).collect()
}
