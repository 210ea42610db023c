//! The plan as three pictures, with the settings that shape it.

mod lanes;
mod schedule;
mod settings;

use eframe::egui::Ui;

use self::lanes::{Bar, Lane, Lanes, Style};
use self::schedule::Schedule;
use super::{Derived, Scene};
use crate::app::actions::Action;
use crate::model::words;
use crate::report::Report;
use crate::spark::Formula;
use crate::ui::{Font, blocks};

#[derive(Default)]
pub struct State {
    schedule: Derived<(), Schedule>,
}

impl State {
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let report = scene.report;
        let (prediction, plan) = (&report.spark.prediction, &report.spark.prediction.plan);
        let schedule = self.schedule.get(report, (), || Schedule::of(report));
        let why_none = if plan.formula == Formula::None {
            "Spark does not get as far as a plan."
        } else {
            "Spark has no bytes to read."
        };
        blocks::title(
            ui,
            &schedule.headline(),
            &if plan.pieces.is_empty() { why_none.into() } else { plan.explain() },
            Font::Mono,
        );
        settings::show(ui, scene);
        if plan.pieces.is_empty() {
            return;
        }
        let selected = scene.selected.map(|node| report.tree.nodes[node].entry.revision);
        let pictures = Pictures { report, schedule, selected };
        let lanes = |name, count, longest| Lanes { name, count, longest };

        blocks::section(ui, "Files, cut into splits");
        let in_files = lanes("files", schedule.files.len(), schedule.largest_file).show(
            ui,
            |lane| pictures.file_lane(lane),
            |piece| pictures.describe(piece),
        );
        blocks::section(ui, "Splits, packed into partitions");
        let in_partitions = lanes("partitions", plan.partitions.len(), schedule.largest_partition).show(
            ui,
            |lane| pictures.partition_lane(lane),
            |piece| pictures.describe(piece),
        );
        blocks::section(ui, &format!("Tasks on {}, by bytes read", words::count(report.call.cores, "core")));
        let on_cores = lanes("cores", schedule.cores.len(), schedule.busiest_core).show(
            ui,
            |lane| pictures.core_lane(lane),
            |piece| pictures.describe_partition(plan.partition_of(piece)),
        );
        if let Some(piece) = in_files.or(in_partitions).or(on_cores) {
            scene.ask(Action::Select(prediction.files[plan.pieces[piece].file].input.entry.path.clone()));
        }
    }
}

struct Pictures<'a> {
    report: &'a Report,
    schedule: &'a Schedule,
    /// The revision of the selected entry.
    selected: Option<u64>,
}

impl Pictures<'_> {
    fn name(&self, piece: usize) -> &str {
        let prediction = &self.report.spark.prediction;
        self.report.tree.short(&prediction.files[prediction.plan.pieces[piece].file].input.entry.path)
    }

    fn bar(&self, index: usize) -> Bar {
        let prediction = &self.report.spark.prediction;
        let piece = prediction.plan.pieces[index];
        let style = if self.report.spark.piece_rows[index] == Some(0) { Style::Hatched } else { Style::Solid };
        let is_selected = self.selected == Some(prediction.files[piece.file].input.entry.revision);
        Bar { piece: index, bytes: piece.length, colour: piece.file, style, is_selected }
    }

    fn file_lane(&self, lane: usize) -> Lane<'_> {
        let (prediction, pieces) = (&self.report.spark.prediction, &self.schedule.files[lane]);
        let file = &prediction.files[prediction.plan.pieces[pieces[0]].file];
        let remark = match file.input.codec.name() {
            _ if file.splittable || file.input.entry.size <= prediction.plan.split_bytes => String::new(),
            Some(codec) => format!(" · {codec} cannot be split"),
            None => " · read whole".into(),
        };
        Lane {
            label: self.name(pieces[0]).into(),
            note: words::bytes(file.input.entry.size),
            bars: pieces.iter().map(|&piece| self.bar(piece)).collect(),
            caption: Box::new(move |bar| format!("P{}{remark}", prediction.plan.partition_of(bar.piece))),
        }
    }

    fn partition_lane(&self, lane: usize) -> Lane<'_> {
        let (spark, plan) = (&self.report.spark, &self.report.spark.prediction.plan);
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
            _ if bar.style == Style::Outlined => "reads on to finish its record →".into(),
            piece if piece.start > 0 => format!("{} from {}", self.name(bar.piece), words::bytes(piece.start)),
            _ => self.name(bar.piece).into(),
        };
        let note = match spark.partition_rows(lane) {
            _ if spark.error().is_some() => String::new(),
            Some(0) => "emits nothing".into(),
            rows => rows.map_or("…".into(), |rows| words::count(rows, "row")),
        };
        Lane { label: format!("P{lane}"), note, bars, caption: Box::new(caption) }
    }

    fn core_lane(&self, lane: usize) -> Lane<'_> {
        let (plan, tasks) = (&self.report.spark.prediction.plan, &self.schedule.cores[lane]);
        let task = |&partition: &usize| Bar {
            bytes: self.schedule.partition_bytes[partition],
            is_selected: false,
            colour: partition,
            ..self.bar(plan.partitions[partition].start)
        };
        Lane {
            label: format!("core {}", lane + 1),
            note: words::count(tasks.len(), "task"),
            bars: tasks.iter().map(task).collect(),
            caption: Box::new(|bar| format!("P{}", plan.partition_of(bar.piece))),
        }
    }

    fn describe(&self, index: usize) -> String {
        let (spark, plan) = (&self.report.spark, &self.report.spark.prediction.plan);
        let piece = plan.pieces[index];
        let range = format!("bytes {} to {}", words::number(piece.start), words::number(piece.start + piece.length));
        let rows = spark.piece_rows[index].map(|rows| format!(", {}", words::count(rows, "row"))).unwrap_or_default();
        format!("{}, {range}: partition {}{rows}", self.name(index), plan.partition_of(index))
    }

    fn describe_partition(&self, partition: usize) -> String {
        let splits = words::count(self.report.spark.prediction.plan.partitions[partition].len(), "split");
        format!("Partition {partition}: {} in {splits}", words::bytes(self.schedule.partition_bytes[partition]))
    }
}
