//! The place where one split ends and the next begins.

use crate::model::{Api, words};
use crate::report::Report;
use crate::source::Input;

const LINE_RULE: &str = "A task skips to its first line break, and finishes its last line.";

pub struct Boundary {
    pub input: Input,
    /// The first byte of the later split.
    pub at: u64,
    /// For a file of lines: the partition that gets the line under way, and where that line ends.
    pub owner: Option<(usize, u64)>,
    /// Which task gets what, in words.
    pub outcome: String,
}

impl Boundary {
    /// How many bytes are shown on each side.
    pub const REACH: u64 = 512;

    pub fn first_shown(&self) -> u64 {
        self.at.saturating_sub(Self::REACH)
    }

    /// The bytes that are shown.
    pub fn shown(&self) -> std::ops::Range<u64> {
        self.first_shown()..self.at + Self::REACH
    }
}

impl Report {
    /// The boundary at the start of a piece of the plan, unless its file starts there.
    pub fn boundary(&self, index: usize) -> Option<Boundary> {
        let prediction = &self.data.spark.prediction;
        let plan = &self.data.spark.prediction.plan;
        let piece = *plan.pieces.get(index).filter(|piece| piece.start > 0)?;
        let input = prediction.files[piece.file].input.clone();
        let own = plan.partition_of(index);
        let is_by_lines =
            input.is_seekable() && prediction.reader.as_ref().is_some_and(|reader| reader.separator_bytes().is_some());
        let counted = prediction
            .segments
            .iter()
            .zip(&self.data.spark.counts)
            .filter_map(|(segment, count)| Some((segment.piece, count.as_ref()?.reach)));
        let earlier = counted
            .filter(|&(other, _)| plan.pieces[other].file == piece.file && plan.pieces[other].start < piece.start);
        let last =
            earlier.max_by_key(|(_, reach)| reach.end).filter(|(_, reach)| is_by_lines && reach.end >= piece.start);
        let outcome = match (last, self.data.call.api) {
            (Some((other, reach)), _) => {
                let owner = plan.partition_of(other);
                let line = words::number(reach.next_line - 1);
                let rest = if reach.end > piece.start + piece.length || reach.end == input.entry.size {
                    "No line starts in this split, so it emits nothing".into()
                } else {
                    format!("P{own} skips those and starts with line {}", words::number(reach.next_line))
                };
                let beyond = words::bytes(reach.end - piece.start);
                format!(
                    "{LINE_RULE} P{owner} gets line {line}, and reads {beyond} past the boundary to finish it. {rest}."
                )
            }
            _ if is_by_lines => LINE_RULE.into(),
            (_, Api::Parquet) => "A row group goes to the split that holds its middle.".into(),
            (_, Api::Orc) => "A stripe goes to the split that holds its first byte.".into(),
            (_, Api::SequenceFile | Api::Avro) => format!("P{own} starts at the first sync marker after the boundary."),
            _ => "A compressed block goes to the split in which its marker begins.".into(),
        };
        Some(Boundary {
            input,
            at: piece.start,
            owner: last.map(|(other, reach)| (plan.partition_of(other), reach.end)),
            outcome,
        })
    }
}
