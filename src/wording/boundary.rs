//! The place where one split ends and the next begins.

use crate::model::{Api, words};
use crate::report::Report;
use crate::source::Input;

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
                let beyond = words::bytes(reach.end - piece.start);
                let finished = say!(boundary_line_finished, partition = owner, line = reach.next_line - 1, beyond);
                let rest = if reach.end > piece.start + piece.length || reach.end == input.entry.size {
                    say!(boundary_no_line_starts).into()
                } else {
                    say!(boundary_next_line, partition = own, line = reach.next_line)
                };
                words::paragraph([say!(boundary_rule_for_lines), &finished, &rest])
            }
            _ if is_by_lines => say!(boundary_rule_for_lines).into(),
            (_, Api::Parquet) => say!(boundary_rule_for_parquet).into(),
            (_, Api::Orc) => say!(boundary_rule_for_orc).into(),
            (_, Api::SequenceFile | Api::Avro) => say!(boundary_rule_for_sync_markers, partition = own),
            _ => say!(boundary_rule_for_blocks).into(),
        };
        Some(Boundary {
            input,
            at: piece.start,
            owner: last.map(|(other, reach)| (plan.partition_of(other), reach.end)),
            outcome,
        })
    }
}
