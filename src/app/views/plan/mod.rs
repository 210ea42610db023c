//! The plan as three pictures, with the settings that shape it and what else could be done.

mod advice;
mod boundary;
mod lanes;
mod pictures;
mod settings;

use eframe::egui::Ui;
use lanes::{Lanes, Zoom};
use pictures::Pictures;

use super::{Derived, Fetched, Scene};
use crate::app::actions::Action;
use crate::app::ui::controls::{self, Field, Look};
use crate::app::ui::{Font, Icon, Tone, blocks};
use crate::model::{Api, Fault, ReadCall};
use crate::report::{Extent, Report, Request, Schedule};
use crate::source::Location;
use crate::spark::{self, Formula};
use crate::table::stored_bytes;
use crate::wording::Boundary;
use crate::work::Job;

#[derive(Default)]
pub struct State {
    zooms: [Zoom; 5],
    split: Split,
    compares: bool,
    other: Fetched<(), (Report, Schedule)>,
    coalesced: String,
}

/// A file's path and an offset in it, which outlive reports.
type Start = (String, u64);

/// The split that was clicked.
#[derive(Default)]
struct Split {
    chosen: Option<Start>,
    /// Whether its card stands under the partitions, rather than under the files.
    is_among_partitions: bool,
    found: Derived<Option<Start>, Option<(usize, Option<Boundary>)>>,
    bytes: Fetched<Start, Result<Vec<u8>, Fault>>,
}

impl State {
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene, job: &super::cluster::SubmittedJob) {
        let report = scene.report;
        let prediction = &report.data.spark.prediction;
        let plan = &report.data.spark.prediction.plan;
        let schedule = &report.schedule;
        let why_none = if plan.formula == Formula::None { say!(plan_view_no_plan) } else { say!(plan_view_no_bytes) };
        blocks::title(
            ui,
            &schedule.headline(),
            &if plan.pieces.is_empty() { why_none.into() } else { plan.explain() },
            Font::Mono,
        );
        if let Some(term) = plan.winning_term().filter(|_| !plan.pieces.is_empty()) {
            ui.add_space(-10.0);
            blocks::paragraph(ui, term, Font::Body, Tone::Faint);
            ui.add_space(4.0);
        }
        settings::show(ui, scene);
        settings::whose_cores(ui, scene, job);
        if plan.pieces.is_empty() {
            return;
        }
        if let Some((text, button)) = advice::advice(report, schedule) {
            blocks::alert(ui, Tone::Info, &text, &[]);
            scene.actions.extend(
                button
                    .filter(|(label, _)| controls::button(ui, label, Look::Plain).clicked())
                    .map(|(_, action)| action),
            );
        }

        let selected = scene.selected.map(|node| &report.data.tree.nodes[node].entry);
        self.split.chosen.take_if(|(path, _)| selected.is_none_or(|entry| entry.path != *path));
        let pictures = Pictures {
            report,
            schedule,
            selected: selected.map(|entry| entry.revision),
            chosen: self.split.piece(scene),
        };
        let [for_files, for_partitions, for_cores, for_coalesced, for_other] = &mut self.zooms;
        let whole_task = |piece| pictures.describe_partition(plan.partition_of(piece));

        let files = Lanes {
            id: "files",
            title: say!(plan_view_files),
            count: schedule.files.len(),
            longest: schedule.largest_file,
            zoom: for_files,
        };
        let in_files = files.show(ui, |lane| pictures.file_lane(lane), |piece| pictures.describe(piece));
        let stepped = (!self.split.is_among_partitions).then(|| self.split.show(ui, scene, &pictures)).flatten();
        let in_partitions = partitions(ui, "partitions", say!(plan_view_partitions), &pictures, for_partitions);
        let legend = say!(plan_view_legend);
        blocks::paragraph(ui, legend, Font::Small, Tone::Faint);
        let stepped =
            stepped.or(self.split.is_among_partitions.then(|| self.split.show(ui, scene, &pictures)).flatten());
        let title = say!(plan_view_tasks, cores = report.data.call.cores);
        let cores = Lanes {
            id: "cores",
            title: &title,
            count: schedule.cores.len(),
            longest: schedule.busiest_core,
            zoom: for_cores,
        };
        let on_cores = cores.show(ui, |lane| pictures.core_lane(lane), whole_task);
        if let Some(piece) = stepped.or(in_files).or(in_partitions).or(on_cores) {
            let path = &prediction.files[plan.pieces[piece].file].input.entry.path;
            self.split.chosen = Some((path.clone(), plan.pieces[piece].start));
            self.split.is_among_partitions =
                if stepped.is_some() { self.split.is_among_partitions } else { in_files.is_none() };
            scene.ask(Action::Select(path.clone()));
        }

        blocks::section(ui, say!(plan_view_what_if));
        let (other_api, other_name) =
            if report.data.call.api.is_rdd() { (Api::Text, "spark.read.text") } else { (Api::TextFile, "sc.textFile") };
        ui.horizontal(|ui| {
            if report.data.call.api.reads_text() {
                controls::toggle(ui, &say!(plan_view_compare, api = other_name), &mut self.compares);
            }
            Field { name: say!(plan_view_coalesce_to), hint: "coalesce(n)", width: 110.0, font: Font::Mono }
                .show(ui, &mut self.coalesced);
        });
        if let Some(wanted) = self.coalesced.trim().parse::<usize>().ok().filter(|&wanted| wanted > 0) {
            let groups: Vec<_> = spark::slices(plan.partitions.len(), wanted.min(plan.partitions.len())).collect();
            let longest =
                groups.iter().map(|group| schedule.partition_bytes[group.clone()].iter().sum()).max().unwrap_or(0);
            let title = say!(plan_view_coalesced, wanted, partitions = groups.len());
            let lanes = Lanes { id: "coalesced", title: &title, count: groups.len(), longest, zoom: for_coalesced };
            lanes.show(ui, |lane| pictures.coalesced_lane(lane, groups[lane].clone()), whole_task);
            let rule = say!(plan_view_coalesce_rule);
            blocks::paragraph(ui, rule, Font::Body, Tone::Faint);
        }
        if self.compares && report.data.call.api.reads_text() {
            match self.other.get(scene, (), || plan_with(other_api, scene)) {
                None => drop(blocks::paragraph(ui, say!(plan_view_listing), Font::Body, Tone::Faint)),
                Some((report, _)) if report.data.spark.error().is_some() => report
                    .data
                    .spark
                    .error()
                    .iter()
                    .for_each(|error| blocks::remark(ui, Tone::Bad, &error.problem.to_string())),
                Some((report, schedule)) => {
                    let pictures = Pictures { report, schedule, selected: None, chosen: None };
                    let title = say!(plan_view_with_other, api = other_name, headline = schedule.headline());
                    partitions(ui, "other", &title, &pictures, for_other);
                    blocks::paragraph(ui, &report.data.spark.prediction.plan.explain(), Font::Mono, Tone::Faint);
                }
            }
        }
    }
}

fn partitions(ui: &mut Ui, id: &'static str, title: &str, pictures: &Pictures, zoom: &mut Zoom) -> Option<usize> {
    let lanes = Lanes {
        id,
        title,
        count: pictures.schedule.partition_bytes.len(),
        longest: pictures.schedule.largest_partition,
        zoom,
    };
    lanes.show(ui, |lane| pictures.partition_lane(lane), |piece| pictures.describe(piece))
}

/// The work of planning the same paths for another call.
fn plan_with(api: Api, scene: &Scene) -> impl FnOnce(&Report, &Job) -> (Report, Schedule) + use<> {
    let base = scene.base.to_owned();
    move |report, job| {
        let call = ReadCall { api, options: Default::default(), schema: None, ..report.data.call.clone() };
        let other = Report::work_out(
            &Request { call, extent: Extent::Plan, access: report.request.access, ..Request::default() },
            Location::local(&base),
            job,
        );
        let schedule = Schedule::of(&other);
        (other, schedule)
    }
}

impl Split {
    fn piece(&mut self, scene: &Scene) -> Option<usize> {
        let prediction = &scene.report.data.spark.prediction;
        let find = || {
            let (path, start) = self.chosen.as_ref()?;
            let is_it =
                |piece: &spark::Piece| piece.start == *start && prediction.files[piece.file].input.entry.path == *path;
            prediction.plan.pieces.iter().position(is_it).map(|piece| (piece, scene.report.boundary(piece)))
        };
        self.found.get(scene.report, self.chosen.clone(), find).as_ref().map(|(piece, _)| *piece)
    }

    /// Answers the neighbour that the user stepped to.
    fn show(&mut self, ui: &mut Ui, scene: &mut Scene, pictures: &Pictures) -> Option<usize> {
        let (index, edge) = self.found.get(scene.report, self.chosen.clone(), || None).as_ref()?;
        let plan = &scene.report.data.spark.prediction.plan;
        let piece = plan.pieces[*index];
        let partition = plan.partition_of(*index);
        let mut stepped = None;
        let in_file = pictures.schedule.files.iter().find(|pieces| plan.pieces[pieces[0]].file == piece.file)?;
        let at = in_file.iter().position(|other| other == index)?;
        blocks::card(ui, |ui| {
            let title = |ui: &mut Ui| drop(blocks::label(ui, &pictures.describe(*index), Font::Strong, Tone::Normal));
            self.chosen.take_if(|_| {
                blocks::ends(ui, title, |ui| {
                    controls::icon_button(ui, Icon::Cross, say!(plan_view_close_split)).clicked()
                })
            });
            if let Some(edge) = edge {
                let input = edge.input.clone();
                let shown = edge.shown();
                match self.bytes.get(scene, (input.path(), edge.at), || {
                    move |_: &Report, job: &Job| stored_bytes(&input, shown, job)
                }) {
                    Some(Err(fault)) => blocks::remark(ui, Tone::Warning, &fault.capitalised()),
                    bytes => boundary::show(
                        ui,
                        edge,
                        bytes.and_then(|bytes| bytes.as_deref().ok()).unwrap_or_default(),
                        partition,
                    ),
                }
            }
            blocks::paragraph(
                ui,
                edge.as_ref().map_or(say!(plan_view_starts_with_file), |edge| &edge.outcome),
                Font::Body,
                Tone::Normal,
            );
            ui.horizontal_wrapped(|ui| {
                for (label, other) in [
                    (say!(plan_view_previous_boundary), at.checked_sub(1)),
                    (say!(plan_view_next_boundary), Some(at + 1)),
                ] {
                    let other = other
                        .and_then(|other| in_file.get(other))
                        .filter(|_| controls::button(ui, label, Look::Plain).clicked());
                    stepped = stepped.or(other.copied());
                }
                if controls::button(ui, &say!(plan_view_show_rows, partition), Look::Plain).clicked() {
                    scene.ask(Action::ShowPartition(partition));
                }
            });
        });
        stepped
    }
}
