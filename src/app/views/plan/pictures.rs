//! The lanes of each picture of a plan.

use super::lanes::{Bar, Lane, Style};
use crate::model::words;
use crate::report::{Extent, Report, Schedule};

pub struct Pictures<'a> {
    pub report: &'a Report,
    pub schedule: &'a Schedule,
    /// The revision of the selected entry.
    pub selected: Option<u64>,
    /// A piece that is selected in place of its whole file.
    pub chosen: Option<usize>,
}

impl Pictures<'_> {
    fn name(&self, piece: usize) -> &str {
        let prediction = &self.report.data.spark.prediction;
        self.report.data.tree.short(&prediction.files[prediction.plan.pieces[piece].file].input.entry.path)
    }

    fn bar(&self, index: usize) -> Bar {
        let prediction = &self.report.data.spark.prediction;
        let piece = prediction.plan.pieces[index];
        let style = if self.report.data.spark.piece_rows[index] == Some(0) { Style::Hatched } else { Style::Solid };
        let is_of_selected = self.selected == Some(prediction.files[piece.file].input.entry.revision);
        let is_selected = self.chosen.map_or(is_of_selected, |chosen| chosen == index);
        Bar { piece: index, bytes: piece.length, colour: piece.file, style, is_selected }
    }

    pub fn file_lane(&self, lane: usize) -> Lane<'_> {
        let prediction = &self.report.data.spark.prediction;
        let pieces = &self.schedule.files[lane];
        let file = &prediction.files[prediction.plan.pieces[pieces[0]].file];
        let remark = match file.input.codec.name() {
            _ if file.splittable || file.input.entry.size <= prediction.plan.split_bytes => None,
            Some(codec) => Some(say!(plan_picture_unsplittable, codec)),
            None => Some(say!(plan_picture_read_whole).into()),
        };
        Lane {
            label: self.name(pieces[0]).into(),
            note: words::bytes(file.input.entry.size),
            bars: pieces.iter().map(|&piece| self.bar(piece)).collect(),
            caption: Box::new(move |bar| {
                let record = self
                    .schedule
                    .long_records
                    .get(&bar.piece)
                    .map(|&bytes| say!(plan_picture_long_record, size = words::bytes(bytes)));
                let remark = record.as_ref().or(remark.as_ref()).map(|remark| format!(" · {remark}"));
                format!("P{}{}", prediction.plan.partition_of(bar.piece), remark.unwrap_or_default())
            }),
        }
    }

    pub fn partition_lane(&self, lane: usize) -> Lane<'_> {
        let spark = &self.report.data.spark;
        let plan = &self.report.data.spark.prediction.plan;
        let mut bars = Vec::new();
        for piece in plan.partitions[lane].clone() {
            bars.push(self.bar(piece));
            bars.extend(self.schedule.overruns.get(&piece).map(|&bytes| Bar {
                bytes,
                style: Style::Outlined,
                ..self.bar(piece)
            }));
        }
        let caption = |bar: &Bar| match plan.pieces[bar.piece] {
            _ if bar.style == Style::Outlined => say!(plan_picture_reads_on).into(),
            piece if piece.start > 0 => {
                say!(split_from, file = self.name(bar.piece), start = words::bytes(piece.start))
            }
            _ => self.name(bar.piece).into(),
        };
        let note = match spark.partition_rows(lane) {
            _ if spark.error().is_some() => String::new(),
            _ if self.report.request.extent == Extent::Plan => words::bytes(self.schedule.partition_bytes[lane]),
            Some(0) => say!(plan_picture_no_rows).into(),
            rows => rows.map_or("…".into(), |rows| say!(count_rows, count = rows)),
        };
        Lane { label: format!("P{lane}"), note, bars, caption: Box::new(caption) }
    }

    pub fn core_lane(&self, lane: usize) -> Lane<'_> {
        let tasks = &self.schedule.cores[lane];
        self.tasks_lane(
            say!(plan_picture_core, number = lane + 1),
            say!(plan_picture_tasks, count = tasks.len()),
            tasks.iter().copied(),
        )
    }

    /// One of the partitions that `coalesce` leaves.
    pub fn coalesced_lane(&self, lane: usize, partitions: std::ops::Range<usize>) -> Lane<'_> {
        let rows: Option<u64> =
            partitions.clone().map(|partition| self.report.data.spark.partition_rows(partition)).sum();
        self.tasks_lane(
            say!(plan_picture_new_partition, lane),
            rows.map_or("…".into(), |rows| say!(count_rows, count = rows)),
            partitions,
        )
    }

    fn tasks_lane(&self, label: String, note: String, partitions: impl Iterator<Item = usize>) -> Lane<'_> {
        let plan = &self.report.data.spark.prediction.plan;
        let task = |partition: usize| Bar {
            bytes: self.schedule.partition_bytes[partition],
            is_selected: false,
            ..self.bar(plan.partitions[partition].start)
        };
        Lane {
            label,
            note,
            bars: partitions.map(task).collect(),
            caption: Box::new(|bar| format!("P{}", plan.partition_of(bar.piece))),
        }
    }

    pub fn describe(&self, index: usize) -> String {
        let spark = &self.report.data.spark;
        let plan = &self.report.data.spark.prediction.plan;
        let piece = plan.pieces[index];
        let (file, partition) = (self.name(index), plan.partition_of(index));
        let (start, end) = (piece.start, piece.start + piece.length);
        match spark.piece_rows[index] {
            Some(rows) => say!(plan_picture_split_with_rows, file, start, end, rows, partition),
            None => say!(plan_picture_split, file, start, end, partition),
        }
    }

    pub fn describe_partition(&self, partition: usize) -> String {
        let splits = self.report.data.spark.prediction.plan.partitions[partition].len();
        say!(plan_picture_partition, partition, size = words::bytes(self.schedule.partition_bytes[partition]), splits)
    }
}
