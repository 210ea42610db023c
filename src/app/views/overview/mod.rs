//! The first screen: the verdict, the row balance, and each finding with its evidence.

mod balance;
mod finding;

use eframe::egui::{Align, Layout, Rect, Role, Sense, StrokeKind, Ui, WidgetInfo, pos2, vec2};

use crate::app::actions::{Action, Edit};
use crate::app::ui::controls::{self, Look};
use crate::app::ui::{Font, GridState, Icon, Tone, blocks, paint, palette};
use crate::app::views::preview::Preview;
use crate::app::views::{self, Scene};
use crate::cli::ViewName;
use crate::compare::Cause;
use crate::model::NodeId;
use crate::report::{Reading, Verdict};
use crate::rules::Finding;
use crate::wording::{self};

const FINDING_HEIGHT: f32 = 46.0;

#[derive(Default)]
pub struct State {
    /// The chosen finding, by its rule, which outlives reports.
    chosen: Option<&'static str>,
    /// The selected node that the choice has already followed.
    followed: Option<NodeId>,
    grids: [GridState; 2],
    shows_why: bool,
    /// Whether the chosen finding's text is still to be scrolled to.
    reveals: bool,
    preview: Preview,
}

impl State {
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let report = scene.report;
        let has_only_sheets = report.data.has_only_sheets();
        let tone = match report.verdict() {
            _ if has_only_sheets => Tone::Info,
            Verdict::Open => Tone::Faint,
            Verdict::Clean => Tone::Good,
            Verdict::Warnings => Tone::Warning,
            Verdict::Wrong | Verdict::Fails => Tone::Bad,
        };
        ui.horizontal_top(|ui| {
            let (area, _) = ui.allocate_exact_size(vec2(Icon::SIZE, 26.0), Sense::hover());
            Icon::of(tone).paint(ui.painter(), area.center(), palette(ui).ink(tone));
            let headline = if has_only_sheets { say!(workbooks_view_headline) } else { report.headline() };
            blocks::paragraph(ui, headline, Font::Title, Tone::Normal);
        });
        ui.add_space(-4.0);
        let of_sheets =
            || say!(overview_rows_in_sheets, rows = report.known_rows(Reading::Meant), sources = report.sources());
        let subtitle = if has_only_sheets { of_sheets() } else { report.count_of_findings() };
        blocks::label(ui, &subtitle, Font::Body, Tone::Faint);
        ui.add_space(4.0);
        views::questions::table_picker(ui, scene);
        views::questions::show(ui, scene);
        if has_only_sheets {
            views::shape::open_suggestions(ui, scene);
        } else {
            blocks::card(ui, |ui| balance::show(ui, report));
        }
        if let Some(options) = report.mending_options.clone().filter(|_| report.is_complete) {
            ui.horizontal_wrapped(|ui| {
                apply_button(ui, scene, say!(overview_apply_options), &options);
                blocks::paragraph(ui, &wording::clean_with(&options), Font::Body, Tone::Normal);
            });
        }
        let shaped_rows = report.data.table().rows().filter(|_| report.data.recipe.has_steps() && !has_only_sheets);
        if let Some(rows) = shaped_rows {
            ui.horizontal_wrapped(|ui| {
                if controls::button(ui, say!(overview_write_table), Look::Plain).clicked() {
                    scene.ask(Action::OpenFix(Some(views::fix::Output::Copy)));
                }
                blocks::paragraph(ui, &say!(overview_with_steps, rows), Font::Body, Tone::Normal);
            });
        }
        ui.add_space(6.0);

        let concerns_selection =
            |finding: &&Finding| scene.selected.is_some_and(|node| finding.nodes.binary_search(&node).is_ok());
        let mut chosen = report.findings.iter().find(|finding| Some(finding.rule.name) == self.chosen);
        if std::mem::replace(&mut self.followed, scene.selected) != scene.selected {
            chosen = chosen.filter(concerns_selection).or(report.findings.iter().find(concerns_selection)).or(chosen);
            self.choose(chosen);
        }
        if report.verdict() == Verdict::Clean {
            self.clean_folder(ui, scene);
        }
        let Some(chosen) = chosen.or(report.findings.first()) else { return };
        let width = ui.available_width();
        if width < 760.0 {
            self.list(ui, scene, chosen);
            if std::mem::take(&mut self.reveals) {
                ui.scroll_to_cursor(Some(Align::Min));
            }
            return self.detail(ui, scene, chosen);
        }
        ui.horizontal_top(|ui| {
            let column = Layout::top_down(Align::Min);
            ui.allocate_ui_with_layout(vec2((width * 0.37).floor(), 0.0), column, |ui| self.list(ui, scene, chosen));
            ui.add_space(8.0);
            ui.allocate_ui_with_layout(vec2(ui.available_width(), 0.0), column, |ui| self.detail(ui, scene, chosen));
        });
    }

    fn clean_folder(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let columns = scene.report.columns(Reading::Spark).len();
        blocks::section(ui, &say!(overview_first_rows, columns));
        self.preview.show(ui, scene, say!(window_first_rows), Reading::Spark, 320.0);
        blocks::section(ui, say!(overview_next));
        blocks::paragraph(ui, say!(overview_ready), Font::Body, Tone::Normal);
        ui.horizontal_wrapped(|ui| {
            controls::copy_button(ui, say!(overview_copy_call), || scene.report.data.call.with_settings());
            for (label, view) in [
                (say!(overview_explore), ViewName::Table),
                (say!(overview_compare), ViewName::Compare),
                (say!(overview_upload), ViewName::Cluster),
            ] {
                if controls::button(ui, label, Look::Plain).clicked() {
                    scene.ask(Action::Show(view));
                }
            }
        });
        ui.add_space(10.0);
    }

    pub fn show_finding(&mut self, rule: &'static str) {
        self.chosen = Some(rule);
        self.grids = Default::default();
        self.reveals = true;
    }

    fn choose(&mut self, finding: Option<&Finding>) {
        self.chosen = finding.map(|finding| finding.rule.name);
        self.grids = Default::default();
    }

    fn list(&mut self, ui: &mut Ui, scene: &mut Scene, chosen: &Finding) {
        let report = scene.report;
        let colours = palette(ui);
        let (area, whole) = ui.allocate_exact_size(
            vec2(ui.available_width(), FINDING_HEIGHT * report.findings.len() as f32),
            Sense::hover(),
        );
        for (index, finding) in report.findings.iter().enumerate() {
            let row = Rect::from_min_size(
                area.min + vec2(0.0, index as f32 * FINDING_HEIGHT),
                vec2(area.width(), FINDING_HEIGHT),
            );
            let response = ui.interact(row, whole.id.with(finding.rule.name), Sense::click());
            let is_chosen = std::ptr::eq(finding, chosen);
            response.widget_info(|| WidgetInfo::selected(Role::ListItem, true, is_chosen, &finding.title));
            let painter = ui.painter();
            let is_of_workbooks = finding.cause() == Some(Cause::ForeignFile) && report.data.has_only_sheets();
            let tone = if is_of_workbooks { Tone::Info } else { views::tone_of_severity(finding.severity) };
            if is_chosen || response.hovered() {
                painter.rect_filled(row.shrink(2.0), 6, if is_chosen { colours.selection } else { colours.panel });
            }
            if index > 0 {
                painter.hline(row.x_range(), row.top(), colours.border());
            }
            Icon::of(tone).paint(painter, pos2(row.left() + 19.0, row.center().y), colours.ink(tone));
            let rows = if finding.rows > 0 { say!(count_rows, count = finding.rows) } else { String::new() };
            let right =
                paint::text(painter, row.shrink(12.0), Align::Max, &rows, Font::Body, colours.faint).left() - 8.0;
            let line =
                |top: f32| Rect::from_x_y_ranges(row.left() + 35.0..=right, row.top() + top..=row.top() + top + 17.0);
            let files = Some(finding.files(&report.data))
                .filter(|files| !files.is_empty())
                .unwrap_or(say!(overview_whole_read).into());
            paint::text(painter, line(6.0), Align::Min, &finding.title, Font::Strong, colours.text);
            paint::text(painter, line(23.0), Align::Min, &files, Font::Small, colours.faint);
            paint::focus_ring(ui, &response);
            if response.clicked() {
                self.show_finding(finding.rule.name);
                scene.actions.extend(
                    finding.nodes.first().map(|&node| Action::Select(report.data.tree.nodes[node].entry.path.clone())),
                );
            }
        }
        ui.painter().rect_stroke(area, 8, colours.border(), StrokeKind::Inside);
    }
}

pub fn fix_text(ui: &mut Ui, finding: &Finding) {
    // Its own fix holds the user's text, in which a backtick marks no code.
    match finding.own_fix() {
        Some(fix) => _ = blocks::paragraph(ui, &fix, Font::Body, Tone::Normal),
        None => blocks::prose(ui, finding.rule.remedy.text()),
    }
}

pub fn apply_button(ui: &mut Ui, scene: &mut Scene, label: &str, options: &[(&str, String)]) {
    if controls::button(ui, label, Look::Plain).clicked() {
        for (key, value) in options {
            scene.ask(if key.starts_with("spark.") { Edit::Setting } else { Edit::Option }(
                (*key).into(),
                Some(value.clone()),
            ));
        }
    }
}
