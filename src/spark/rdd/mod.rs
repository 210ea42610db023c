//! `sc.textFile` and its relatives, which list and split by Hadoop's rules rather than Spark's.

mod sequence;
mod splits;
mod writable;

use std::collections::VecDeque;
use std::sync::Arc;

use super::Reader;
use super::codecs::Intake;
use super::fate::Notice;
use super::listing::{Leaf, leading_mark};
use super::plain::{self, TextLines, WholeFiles};
use super::prediction::{Load, Stop};
use super::reader::{Format, Origin};
use super::resolve::{FileSystem, is_pattern, split_list, unlisted_because};
use crate::model::{Api, CallProblem, MissingPath, SparkError};
use crate::source::{Entry, EntryKind};
use crate::spark::{Fate, Reason};
use crate::text::Charset;

pub(super) fn load(load: &mut Load) -> Result<(), Stop> {
    let api = load.call.api;
    if load.call.schema.is_some() {
        load.out.notes.push(Notice::SchemaOfRdd { api });
    }
    load.out.tolerance.ignores_corrupt = load.conf.ignores_corrupt;
    load.out.tolerance.ignores_missing = load.conf.ignores_missing;
    let separator = load.conf.hadoop_delimiter.clone().map(String::into_bytes).filter(|bytes| !bytes.is_empty());
    let (intake, format): (_, Box<dyn Format>) = match api {
        Api::WholeTextFiles => (Intake::Stream, Box::new(WholeFiles::PathAndText)),
        Api::SequenceFile => (Intake::Blocks, Box::new(sequence::SequenceFiles)),
        _ => (Intake::Lines, Box::new(TextLines { separator, keyed: api == Api::NewApiHadoopFile })),
    };
    load.out.charset = api.reads_text().then(Charset::utf8);
    for leaf in list(load)? {
        let is_read = leaf.entry.size > 0 || api == Api::WholeTextFiles;
        load.decide(&leaf.entry, if is_read { Fate::Read } else { Fate::Empty });
        if is_read {
            let file = load.input_file(&leaf, intake);
            load.out.files.push(file);
        }
    }
    if let Some(error) = load.out.error.take() {
        return Err(error.into());
    }
    load.out.plan = splits::plan(load)?;
    load.out.columns = plain::schema(api);
    load.out.data_columns = load.out.columns.len();
    load.finish(Reader::new(format, (0..load.out.data_columns).map(Origin::File).collect()), None)
}

/// What each path matches, and one level below it.
fn list(load: &mut Load) -> Result<Vec<Leaf>, Stop> {
    let mut leaves = Vec::new();
    let call = load.call;
    for typed in call.paths.iter().flat_map(|list| split_list(list)) {
        let path = load.locate(typed)?;
        let mut roots = load.glob(&path)?;
        let found_any = !roots.is_empty();
        roots.retain(|root| is_visible(load, root));
        if roots.is_empty() {
            let why = match (found_any, is_pattern(&path)) {
                (true, _) => MissingPath::OnlyHiddenFiles,
                (false, true) => MissingPath::MatchesNothing,
                (false, false) => MissingPath::DoesNotExist,
            };
            return Err(SparkError::on_load(CallProblem::PathNotFound { path, why, is_rdd: true }).into());
        }
        for root in roots {
            if root.is_folder() { list_folder(load, root, &mut leaves)? } else { leaves.push(load.named_leaf(&root)) }
        }
    }
    Ok(leaves)
}

fn list_folder(load: &mut Load, root: Arc<Entry>, leaves: &mut Vec<Leaf>) -> Result<(), Stop> {
    let mut waiting = VecDeque::from([root]);
    while let Some(next) = waiting.pop_front() {
        let folder = load.entries(&next)?;
        for entry in load.in_listing_order(&next, &folder) {
            if !is_visible(load, entry) {
                continue;
            } else if !matches!(entry.kind, EntryKind::Folder | EntryKind::LinkLoop) {
                leaves.push(Leaf::in_folder(entry, &folder));
            } else if load.conf.hadoop_recursive && load.call.api == Api::NewApiHadoopFile {
                // The other calls list with several threads, which finish a level before the next.
                list_folder(load, entry.clone(), leaves)?;
            } else if load.conf.hadoop_recursive {
                waiting.push_back(entry.clone());
            } else {
                load.decide(entry, Fate::Skipped(Reason::BelowRddLevel));
                // `wholeTextFiles` asks where a folder's blocks lie, and only HDFS answers with an empty list.
                if load.call.api != Api::WholeTextFiles || load.file_system(entry) == FileSystem::Hdfs {
                    let problem = CallProblem::SubFolderInRdd { api: load.call.api, path: entry.path.clone() };
                    load.out.error.get_or_insert(SparkError::on_load(problem).in_file(&entry.path));
                }
            }
        }
    }
    Ok(())
}

fn is_visible(load: &mut Load, entry: &Entry) -> bool {
    let reason = unlisted_because(entry, true).or_else(|| leading_mark(entry.name()));
    reason.inspect(|&reason| load.decide(entry, Fate::Hidden(reason))).is_none()
}
