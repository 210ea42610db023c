//! How a listed file is opened: the codec that its name picks, and the bytes behind each of its splits.

use super::listing::{HiddenNames, Leaf};
use super::prediction::{Load, Stop};
use super::resolve::FileSystem;
use super::{InputFile, Plan, Span};
use crate::model::glob::Glob;
use crate::model::{Api, Fault, ReadRefusal, SparkError};
use crate::source::archive::Archive;
use crate::source::{self, Codec, Input};
use crate::work::{QueryKey, Urgency};

/// How a format takes in a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Intake {
    /// Line by line, through a codec. Splittable if the codec is.
    Lines,
    /// As one stream, through a codec.
    Stream,
    /// The stored bytes, in splits.
    Blocks,
    /// The stored bytes, at once.
    Bytes,
}

impl Load<'_> {
    pub fn input_file(&self, leaf: &Leaf, intake: Intake) -> InputFile {
        let name = leaf.entry.name();
        let takes_spark_codecs = !self.call.api.is_rdd() || self.call.api == Api::WholeTextFiles;
        let own_codecs = self.behaviours().has_own_codecs && takes_spark_codecs;
        let file_system = self.file_system(&leaf.entry);
        let local = file_system == FileSystem::Local;
        // The target of an upload is taken for a cluster that has Hadoop's native library.
        let has_native_zstd = FileSystem::at(self.call, "") != FileSystem::Local;
        let suffix = name.rsplit_once('.').map_or("", |(_, suffix)| suffix);
        let suffix =
            if self.behaviours().ignores_case_of_endings { suffix.to_ascii_lowercase() } else { suffix.into() };
        // Hadoop, which decides what can be split, does not know these two.
        let unknown_to_hadoop = matches!(suffix.as_str(), "gzip" | "zstd");
        let codec = match Codec::of_suffix(&suffix) {
            _ if matches!(intake, Intake::Blocks | Intake::Bytes) || (unknown_to_hadoop && !own_codecs) => Codec::None,
            Codec::Bzip2 => Codec::Bzip2Blocks,
            Codec::HadoopSnappy => Codec::SnappyChunks,
            Codec::HadoopLz4 => Codec::Lz4Chunks,
            codec => codec,
        };
        let can_start_anywhere = matches!(codec, Codec::None | Codec::Bzip2Blocks) || unknown_to_hadoop;
        let open_failure = if local && name.contains(':') {
            Some(ReadRefusal::ColonInName)
        } else if name.contains(':') && file_system == FileSystem::Hdfs {
            Some(ReadRefusal::ColonOnHdfs)
        } else if !has_native_zstd && codec == Codec::Zstd && !own_codecs {
            Some(ReadRefusal::NoNativeZstd)
        } else {
            None
        };
        let checksums = leaf.checksums.clone().filter(|_| local);
        InputFile {
            input: Input::new(leaf.entry.clone(), codec).with_checksums(checksums),
            splittable: matches!(intake, Intake::Lines | Intake::Blocks)
                && can_start_anywhere
                && self.archive(name).is_none(),
            folder_values: None,
            open_failure: open_failure.map(Fault::corrupt),
        }
    }

    pub fn archive(&self, name: &str) -> Option<Archive> {
        let reads_them = self.conf.reads_archives && matches!(self.call.api, Api::Csv | Api::Json | Api::Text);
        let known = |archive: &Archive| {
            matches!(archive, Archive::Zip | Archive::SevenZ | Archive::Tar(Codec::None | Codec::Gzip))
        };
        reads_them.then(|| Archive::of_name(name).filter(known)).flatten()
    }

    /// The spans behind all pieces of a plan. `keep` gets each with the index of its piece.
    pub fn spans<T>(
        &mut self,
        plan: &Plan,
        hidden: Option<&HiddenNames>,
        keep: impl Fn(usize, Span) -> T,
    ) -> Result<Vec<T>, Stop> {
        let mut kept = Vec::with_capacity(plan.pieces.len());
        let mut pending = false;
        for (index, piece) in plan.pieces.iter().enumerate() {
            let file = &self.out.files[piece.file];
            let whole = Span { open_failure: file.open_failure.clone(), ..Span::whole(file.input.clone()) };
            let mut add = |span| kept.push(keep(index, span));
            let range = piece.start..piece.start + piece.length;
            if let Some((archive, hidden)) = self.archive(whole.input.entry.name()).zip(hidden) {
                match self.members(whole, archive, hidden)? {
                    Some(spans) => spans.into_iter().for_each(add),
                    None => pending = true,
                }
            } else if piece.length == whole.input.entry.size {
                add(whole);
            } else if whole.input.codec == Codec::None {
                add(Span { start: range.start, end: range.end, ..whole });
            } else if whole.input.codec == Codec::Bzip2Blocks {
                match self.bzip2_span(whole, range) {
                    Some(span) => add(span),
                    None => pending = true,
                }
            } else {
                let cause = ReadRefusal::CannotSeekInCodec;
                add(Span { open_failure: (piece.start > 0).then(|| Fault::corrupt(cause)), ..whole });
            }
        }
        if pending { Err(Stop::Pending) } else { Ok(kept) }
    }

    /// A split of a bzip2 file holds the blocks whose markers begin in it.
    fn bzip2_span(&mut self, whole: Span, range: std::ops::Range<u64>) -> Option<Span> {
        let subject = whole.input.subject(u64::MAX);
        let key = whole.input.key_for(QueryKey::of("bzip2 blocks"));
        let blocks = self.memo.ask(subject, key, Urgency::Schema, || {
            let input = whole.input.clone();
            move |job: &_| Ok(source::blocks(&input, job)?)
        })?;
        Some(match blocks {
            Ok(blocks) => {
                let edge = |byte| {
                    let first = blocks.partition_point(|block: &source::Block| block.marker_byte < byte);
                    blocks.get(first).map_or(u64::MAX, |block| block.decoded_start)
                };
                let start = edge(range.start);
                let mut end = edge(range.end);
                if start == end && self.behaviours().bzip2_repeats_block_at_end {
                    end = edge(range.end + 1);
                }
                Span { start, end, packed_start: Some(range.start), input: whole.input.with_blocks(blocks), ..whole }
            }
            Err(fault) => Span { open_failure: Some(fault), ..whole },
        })
    }

    fn members(&mut self, whole: Span, archive: Archive, hidden: &HiddenNames) -> Result<Option<Vec<Span>>, Stop> {
        let filter = self.option("archivePathFilter").map(Glob::new).transpose().map_err(SparkError::on_load)?;
        let subject = whole.input.subject(u64::MAX);
        let key = whole.input.key_for(QueryKey::of("members"));
        let members = self.memo.ask(subject, key, Urgency::Schema, || {
            let input = whole.input.clone();
            move |job: &_| archive.members(&input, job)
        });
        let is_read = |input: &&Input| {
            let name = input.member.as_ref().map_or("", |member| &member.name);
            name.split('/').all(|part| hidden.hides(part).is_none())
                && filter.as_ref().is_none_or(|glob| glob.matches(name))
        };
        Ok(members.map(|members| match members {
            Ok(members) => members.iter().filter(is_read).cloned().map(Span::whole).collect(),
            Err(fault) => vec![Span { open_failure: Some(fault), ..whole }],
        }))
    }
}
