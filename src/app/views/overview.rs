//! The first screen: the verdict, the row balance, and each finding with its evidence.

use eframe::egui::{Align, Layout, Rect, Role, Sense, StrokeKind, Ui, WidgetInfo, pos2, vec2};

use super::Scene;
use super::preview::Preview;
use crate::app::actions::{Action, Edit};
use crate::cli::ViewName;
use crate::dataset::Grounds;
use crate::model::{NodeId, Tidying, words};
use crate::report::{Reading, Report, Verdict};
use crate::rules::{Finding, spell_options};
use crate::ui::controls::{self, Look};
use crate::ui::{CellView, Column, Font, Grid, GridState, Icon, Tone, blocks, paint, palette};
use crate::wording::{EXCERPT_TITLES, Excerpt};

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
        let tone = match report.verdict() {
            Verdict::Open => Tone::Faint,
            Verdict::Clean => Tone::Good,
            Verdict::Warnings => Tone::Warning,
            Verdict::Wrong | Verdict::Fails => Tone::Bad,
        };
        ui.horizontal_top(|ui| {
            let (area, _) = ui.allocate_exact_size(vec2(Icon::SIZE, 26.0), Sense::hover());
            Icon::of(tone).paint(ui.painter(), area.center(), palette(ui).ink(tone));
            blocks::paragraph(ui, report.headline(), Font::Title, Tone::Normal);
        });
        ui.add_space(-4.0);
        blocks::label(ui, &report.count_of_findings(), Font::Body, Tone::Faint);
        ui.add_space(4.0);
        blocks::card(ui, |ui| balance(ui, report));
        if let Some(options) = report.mending_options.clone().filter(|_| report.is_complete) {
            ui.horizontal_wrapped(|ui| {
                apply_button(ui, scene, "Apply the options", &options);
                blocks::paragraph(
                    ui,
                    &format!("The read was checked again, and is clean with {}", spell_options(&options)),
                    Font::Body,
                    Tone::Normal,
                );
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
        blocks::section(ui, &format!("The first rows, with {}", words::count(columns, "column")));
        self.preview.show(ui, scene, "First rows", Reading::Spark);
        blocks::section(ui, "Next");
        blocks::paragraph(
            ui,
            "You can upload this folder, and read it with the call at the top.",
            Font::Body,
            Tone::Normal,
        );
        ui.horizontal_wrapped(|ui| {
            controls::copy_button(ui, "Copy the read call", || scene.report.data.call.with_settings());
            for (label, view) in [
                ("Explore the table", ViewName::Table),
                ("Compare with earlier files", ViewName::Compare),
                ("Get the upload commands", ViewName::Cluster),
            ] {
                if controls::button(ui, label, Look::Plain).clicked() {
                    scene.ask(Action::Show(view));
                }
            }
        });
        ui.add_space(10.0);
    }

    pub fn show_finding(&mut self, rule: &'static str) {
        (self.chosen, self.grids, self.reveals) = (Some(rule), Default::default(), true);
    }

    fn choose(&mut self, finding: Option<&Finding>) {
        (self.chosen, self.grids) = (finding.map(|finding| finding.rule.name), Default::default());
    }

    fn list(&mut self, ui: &mut Ui, scene: &mut Scene, chosen: &Finding) {
        let (report, colours) = (scene.report, palette(ui));
        let (area, whole) = ui.allocate_exact_size(
            vec2(ui.available_width(), FINDING_HEIGHT * report.findings.len() as f32),
            Sense::hover(),
        );
        for (index, finding) in report.findings.iter().enumerate() {
            let row = Rect::from_min_size(
                area.min + vec2(0.0, index as f32 * FINDING_HEIGHT),
                vec2(area.width(), FINDING_HEIGHT),
            );
            let (response, is_chosen) =
                (ui.interact(row, whole.id.with(finding.rule.name), Sense::click()), std::ptr::eq(finding, chosen));
            response.widget_info(|| WidgetInfo::selected(Role::ListItem, true, is_chosen, &finding.title));
            let (painter, tone) = (ui.painter(), super::tone_of_severity(finding.severity));
            if is_chosen || response.hovered() {
                painter.rect_filled(row.shrink(2.0), 6, if is_chosen { colours.selection } else { colours.panel });
            }
            if index > 0 {
                painter.hline(row.x_range(), row.top(), colours.border());
            }
            Icon::of(tone).paint(painter, pos2(row.left() + 19.0, row.center().y), colours.ink(tone));
            let rows = if finding.rows > 0 { words::count(finding.rows, "row") } else { String::new() };
            let right =
                paint::text(painter, row.shrink(12.0), Align::Max, &rows, Font::Body, colours.faint).left() - 8.0;
            let line =
                |top: f32| Rect::from_x_y_ranges(row.left() + 35.0..=right, row.top() + top..=row.top() + top + 17.0);
            let files =
                Some(finding.files(&report.data)).filter(|files| !files.is_empty()).unwrap_or("the whole read".into());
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

    fn detail(&mut self, ui: &mut Ui, scene: &mut Scene, finding: &Finding) {
        let report = scene.report;
        blocks::paragraph(ui, &finding.title, Font::Strong, Tone::Normal);
        ui.add_space(-5.0);
        blocks::label(ui, finding.rule.name, Font::Small, Tone::Faint);
        blocks::paragraph(ui, &finding.what_happened(&report.data), Font::Body, Tone::Normal);
        ui.horizontal_wrapped(|ui| {
            if !finding.general.is_empty() {
                controls::toggle(ui, "Why", &mut self.shows_why);
            }
            super::lesson_button(ui, scene, finding.rule.name);
        });
        if self.shows_why {
            blocks::paragraph(ui, finding.general, Font::Body, Tone::Normal);
        }
        for ((excerpt, (title, absent)), state) in
            report.excerpts(finding).iter().flatten().zip(EXCERPT_TITLES).zip(&mut self.grids)
        {
            blocks::section(ui, title);
            let columns: Vec<Column> =
                ["line"].into_iter().chain(excerpt.names.iter().map(String::as_str)).map(Column::titled).collect();
            let grid = Grid { title_font: Font::Mono, ..Grid::new(title, &columns, excerpt.rows.len() as u64, 200.0) };
            let clicked = grid.show(ui, state, |row, column| cell(excerpt, row as usize, column, absent)).clicked;
            scene.actions.extend(clicked.and_then(|row| jump(report, excerpt, row as usize)));
        }
        blocks::section(ui, "Fix");
        fix_text(ui, finding);
        ui.horizontal_wrapped(|ui| {
            super::shape::offer(ui, scene, |suggestion| answers(&suggestion.grounds) == Some(finding.rule.name));
            if finding.rule.name == "overlapping-rows" {
                super::compare::leave_out_buttons(ui, scene, report.data.fit.overlaps.first());
            }

            for pattern in finding.choices.iter().take(6) {
                if controls::button(
                    ui,
                    &format!("Open {}", words::shortened(report.data.tree.short(pattern), 30)),
                    Look::Plain,
                )
                .clicked()
                {
                    scene.ask(Edit::Paths(vec![pattern.clone()]));
                }
            }
            if !finding.options.is_empty() {
                apply_button(ui, scene, "Change the read call", &finding.options);
            }
            super::remedies::buttons(ui, scene, finding);
            if let Some(action) = report.excerpts(finding).and_then(|[excerpt, _]| jump(report, &excerpt, 0)) {
                if controls::button(ui, "Show in the table", Look::Plain).clicked() {
                    scene.ask(action.clone());
                }
                if damages_numbers(report, finding) && controls::button(ui, "Compare the totals", Look::Plain).clicked()
                {
                    scene.actions.extend([action, Action::Inspect]);
                }
            }
        });
    }
}

/// The rule at whose finding a suggestion is offered.
fn answers(grounds: &Grounds) -> Option<&'static str> {
    match grounds {
        Grounds::Wrapped { .. } => Some("quote-escape"),
        Grounds::Copies { .. } => Some("duplicate-file"),
        Grounds::Asides { .. } => Some("title-rows"),
        Grounds::Rename { .. } => Some("header-mismatch"),
        Grounds::Tidy { way, .. } => (!matches!(way, Tidying::Trim | Tidying::Nested)).then_some("value-spelling"),
    }
}

pub fn fix_text(ui: &mut Ui, finding: &Finding) {
    // Options hold the user's text, in which a backtick marks no code.
    if finding.options.is_empty() {
        blocks::prose(ui, finding.rule.remedy);
    } else {
        blocks::paragraph(ui, &finding.fix(), Font::Body, Tone::Normal);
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

/// Whether the first damaged cell of the evidence is meant as a number.
fn damages_numbers(report: &Report, finding: &Finding) -> bool {
    let first = finding.examples.first().and_then(|(_, example)| example.wrong_columns.first());
    first.and_then(|&column| report.columns(Reading::Spark).get(column)).is_some_and(|wrong| {
        report.columns(Reading::Meant).iter().any(|meant| meant.name == wrong.name && meant.kind.is_number())
    })
}

fn jump(report: &Report, excerpt: &Excerpt, row: usize) -> Option<Action> {
    let row = excerpt.rows.get(row)?;
    let (reading, number) = report.row_of(row.item, row.evidence)?;
    let column = row.evidence.wrong_columns.first().map_or(0, |column| column + 1);
    Some(Action::ShowRow { path: report.data.items[row.item].input.entry.path.clone(), reading, row: number, column })
}

fn cell<'a>(excerpt: &Excerpt<'a>, row: usize, column: usize, absent: &'a str) -> CellView<'a> {
    let row = &excerpt.rows[row];
    match (column.checked_sub(1), &row.cells) {
        (None, _) => CellView::new(words::number(row.evidence.line), Font::Mono, Tone::Faint),
        (Some(0), None) => CellView::new(absent, Font::Body, Tone::Faint),
        (Some(_), None) => CellView::default(),
        (Some(column), Some(cells)) => match cells[column] {
            (text, true) => {
                CellView { is_marked: true, ..CellView::new(text.unwrap_or("null"), Font::Mono, Tone::Bad) }
            }
            (text, false) => {
                CellView::new(text.unwrap_or("null"), Font::Mono, text.map_or(Tone::Faint, |_| Tone::Normal))
            }
        },
    }
}

fn balance(ui: &mut Ui, report: &Report) {
    if !report.is_complete {
        return drop(blocks::label(ui, "The rows are compared when every file is read.", Font::Body, Tone::Faint));
    }
    if report.is_spark_unknown() {
        return drop(blocks::label(ui, &report.balance_line(), Font::Body, Tone::Faint));
    }
    let (balance, colours) = (report.balance(), palette(ui));
    let width_of = |ui: &Ui, rows: u64, what: &str| {
        paint::width_of(ui.painter(), &words::number(rows), Font::Title).max(paint::width_of(
            ui.painter(),
            what,
            Font::Small,
        ))
    };
    let term = |ui: &mut Ui, rows: u64, what: &str, tone| {
        let (number, width) = (words::number(rows), width_of(ui, rows, what));
        let (area, response) = ui.allocate_exact_size(vec2(width + 2.0, 42.0), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{number} {what}")));
        paint::text(
            ui.painter(),
            area.with_max_y(area.top() + 26.0),
            Align::Min,
            &number,
            Font::Title,
            colours.ink(tone),
        );
        paint::text(ui.painter(), area.with_min_y(area.top() + 26.0), Align::Min, what, Font::Small, colours.faint);
    };
    let shares = [
        (balance.intact(), "intact", Tone::Good),
        (balance.incomplete, "incomplete", Tone::Warning),
        (balance.damaged, "damaged", Tone::Bad),
        (balance.invented, "invented", Tone::Bad),
        (balance.lost, "lost", Tone::Faint),
    ];
    let (line, gap) = (vec2(ui.available_width(), 42.0), (ui.available_width() / 50.0).min(20.0));
    let kept: Vec<_> = shares[..3].iter().filter(|(rows, ..)| *rows > 0).collect();
    let show_kept = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = gap;
        kept.iter().rev().for_each(|&&(rows, what, tone)| term(ui, rows, what, tone));
    };
    let sum = ui.allocate_ui_with_layout(line, Layout::left_to_right(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = gap;
        for (sign, rows, what) in report.balance_terms() {
            if !sign.is_empty() {
                blocks::label(ui, sign, Font::Body, Tone::Faint);
            }
            term(ui, rows, what, if ["−", "+"].contains(&sign) { Tone::Bad } else { Tone::Normal });
        }
        let needed: f32 = kept.iter().map(|(rows, what, _)| width_of(ui, *rows, what) + gap + 2.0).sum();
        (needed <= ui.available_width()).then(|| ui.with_layout(Layout::right_to_left(Align::Center), show_kept))
    });
    if sum.inner.is_none() {
        ui.allocate_ui_with_layout(line, Layout::right_to_left(Align::Center), show_kept);
    }
    let (bar, _) = ui.allocate_exact_size(vec2(ui.available_width(), 8.0), Sense::hover());
    let mut left = bar.left();
    for (rows, _, tone) in shares.into_iter().filter(|(rows, ..)| *rows > 0) {
        let right = (left + (rows as f32 / (balance.in_files + balance.invented) as f32 * bar.width()).max(6.0))
            .min(bar.right());
        let part = Rect::from_x_y_ranges(left.min(right - 6.0)..=right - 2.0, bar.y_range());
        // Lost rows are an empty frame.
        match tone {
            Tone::Faint => ui.painter().rect_stroke(part, 3, (1.0, colours.ink(Tone::Bad)), StrokeKind::Inside),
            _ => ui.painter().rect_filled(part, 3, colours.ink(tone)),
        };
        left = right;
    }
    report.count_remark().iter().for_each(|remark| drop(blocks::paragraph(ui, remark, Font::Body, Tone::Faint)));
}
