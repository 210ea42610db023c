//! The command palette: every action, finding, lesson and file by its name.

use std::sync::Arc;

use eframe::egui::{Align2, Frame, Id, Key, Modal, Modifiers, ThemePreference, Ui, vec2};

use super::{TABS, language};
use crate::app::actions::{Action, ColumnUse, Edit, Open};
use crate::app::ui::controls::Field;
use crate::app::ui::{Font, ListRow, Tone, blocks, palette};
use crate::catalogue::Language;
use crate::cli::ViewName;
use crate::learn::sample;
use crate::model::Version;
use crate::report::{Reading, Report};

const MOST: usize = 12;

/// Its label, its keys or its kind, and what it does.
type Command = (String, String, Action);

#[derive(Default)]
pub struct State {
    pub is_open: bool,
    typed: String,
    /// Those that match what is typed.
    matches: Option<Vec<Command>>,
    chosen: usize,
}

impl State {
    pub fn show(&mut self, ui: &mut Ui, report: Option<&Arc<Report>>, recent: &[String], actions: &mut Vec<Action>) {
        self.is_open ^= ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::K));
        if !self.is_open {
            return *self = Self::default();
        }
        let id = Id::unique("commands");
        let colours = palette(ui);
        let frame = Frame::new().fill(colours.page).stroke(colours.border()).corner_radius(10).inner_margin(10);
        let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, 80.0));
        let modal = Modal::new(id).area(area).frame(frame).show(ui, |ui| {
            ui.set_width(560.0);
            let [down, up, enter] = [Key::ArrowDown, Key::ArrowUp, Key::Enter]
                .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
            let hint = say!(palette_hint);
            let field =
                Field { name: say!(palette_field), hint, width: 560.0, font: Font::Body }.show(ui, &mut self.typed);
            field.request_focus();
            if field.changed() {
                self.matches = None;
                self.chosen = 0;
            }
            let matches = self.matches.get_or_insert_with(|| matching(&self.typed, report, recent));
            self.chosen = (self.chosen + down).saturating_sub(up).min(matches.len().saturating_sub(1));
            if matches.is_empty() {
                blocks::label(ui, say!(palette_no_match), Font::Body, Tone::Faint);
            }
            ui.spacing_mut().item_spacing.y = 0.0;
            for (index, (label, note, action)) in matches.iter().enumerate() {
                let is_selected = index == self.chosen;
                let is_name = matches!(action, Action::Select(_) | Action::UseColumn(_, ColumnUse::Show));
                let row = ListRow { label, is_name, note: Some((note, 70.0)), is_selected, ..ListRow::default() };
                if row.show(ui).clicked() || (is_selected && enter > 0) {
                    actions.push(action.clone());
                    self.is_open = false;
                }
            }
        });
        self.is_open &= !modal.should_close();
    }
}

fn matching(typed: &str, report: Option<&Arc<Report>>, recent: &[String]) -> Vec<Command> {
    let typed = typed.to_lowercase();
    let matches = |label: &str| {
        let label = label.to_lowercase();
        typed.split_whitespace().all(|word| label.contains(word))
    };
    let command = |label: &str, note: &str, action| (label.to_owned(), note.to_owned(), action);
    let mut all = Vec::new();
    if let Some(report) = report {
        all.extend(TABS.map(|(view, name, key)| {
            command(&say!(palette_go_to, name), &format!("Ctrl+{}", key.name()), Action::Show(view))
        }));
        all.extend([
            command(say!(palette_edit_call), "Ctrl+L", Action::OpenCall),
            command(say!(palette_find), "Ctrl+F", Action::Find),
            command(say!(palette_pivot), "", Action::Pivot),
            command(say!(palette_export), "", Action::Export),
            command(say!(palette_fix), "", Action::OpenFix(None)),
            command(say!(palette_letter), "", Action::OpenFix(Some(super::fix::Output::Letter))),
            command(say!(palette_undo), "Ctrl+Z", Action::Undo),
            command(say!(palette_refresh), "F5", Action::Refresh),
            command(say!(palette_options), "", Action::ToggleOptions),
            command(say!(palette_overrule), "", Action::OpenGuesses),
            command(say!(palette_copy_call), "", Action::Copy(report.data.call.with_settings())),
            command(say!(palette_copy_command), "", Action::Copy(crate::cli::command_for(report))),
            command(say!(palette_reset), "", Action::Reset),
            command(say!(palette_close_folder), "", Action::Open(Open::Nothing)),
        ]);
        all.extend(Version::ALL.map(|version| {
            command(&say!(palette_switch_version, version = version.number()), "", Edit::Version(version).into())
        }));
        all.extend(report.findings.iter().map(|finding| {
            command(&finding.title, say!(palette_kind_finding), Action::ShowFinding(finding.rule.name))
        }));
    }
    all.extend([
        command(say!(window_open_folder), "Ctrl+O", Action::Open(Open::Dialog)),
        command(say!(course_title), "", Action::ToggleLessons),
        command(say!(palette_theme_light), "", Action::Theme(ThemePreference::Light)),
        command(say!(palette_theme_dark), "", Action::Theme(ThemePreference::Dark)),
        command(say!(palette_theme_of_system), "", Action::Theme(ThemePreference::System)),
    ]);
    all.extend(
        sample::ALL
            .map(|(name, sample)| command(&say!(window_open_sample, sample), "", Action::Open(Open::Sample(name)))),
    );
    all.extend(recent.iter().map(|path| {
        command(&say!(window_open_path, path), say!(palette_kind_recent), Action::Open(Open::Paths(vec![path.clone()])))
    }));
    all.extend(
        crate::learn::lessons()
            .iter()
            .map(|lesson| command(&lesson.title, say!(palette_kind_lesson), Action::Learn(lesson.name.clone()))),
    );
    let (mut all, mut related): (Vec<_>, Vec<_>) = all.into_iter().partition(|(label, ..)| matches(label));
    related.retain(|(label, _, action)| matches(&format!("{label} {}", other_words(action))));
    let is_named_in_any_language = |&choice: &Option<Language>| {
        Language::all().any(|spoken| matches(&spoken.speaking(|| language::command(choice))))
    };
    let languages = language::choices().filter(is_named_in_any_language);
    all.extend(languages.map(|choice| command(&language::command(choice), "", Action::Language(choice))));
    let names = report
        .into_iter()
        .flat_map(|report| [Reading::Spark, Reading::Meant].into_iter().flat_map(|reading| report.columns(reading)));
    let mut seen = std::collections::HashSet::new();
    let names: Vec<&String> = names.map(|column| &column.name).filter(|name| seen.insert(*name)).collect();
    for how in [
        ColumnUse::Show,
        ColumnUse::Sort { is_descending: true },
        ColumnUse::Sort { is_descending: false },
        ColumnUse::Group,
        ColumnUse::Nulls,
    ] {
        let uses = names.iter().map(|&name| {
            command(&label_of(how, name), say!(palette_kind_column), Action::UseColumn(name.clone(), how))
        });
        all.extend(uses.filter(|(label, ..)| matches(label)).take(MOST));
    }
    // What was typed in full comes first.
    all.sort_by_key(|(label, ..)| label.to_lowercase() != typed.trim());
    let files = report.into_iter().flat_map(|report| {
        report.data.tree.nodes.iter().map(|node| (report.data.tree.short(&node.entry.path), &node.entry.path))
    });
    let files = files
        .filter(|(name, _)| matches(name))
        .map(|(name, path)| command(name, say!(palette_kind_file), Action::Select(path.clone())));
    all.into_iter().chain(files).chain(related).take(MOST).collect()
}

/// What people type for a command when they do not know its name.
fn other_words(action: &Action) -> &'static str {
    match action {
        Action::Show(ViewName::Overview) => say!(palette_words_overview),
        Action::Show(ViewName::Table) => say!(palette_words_table),
        Action::Show(ViewName::Shape) => say!(palette_words_shape),
        Action::Show(ViewName::Lines) => say!(palette_words_lines),
        Action::Show(ViewName::Compare) => say!(palette_words_compare),
        Action::Show(ViewName::Headers) => say!(palette_words_headers),
        Action::Show(ViewName::Encodings) => say!(palette_words_encodings),
        Action::Show(ViewName::Plan) => say!(palette_words_plan),
        Action::Show(ViewName::Cluster) => say!(palette_words_cluster),
        Action::Find => say!(palette_words_find),
        Action::Pivot => say!(palette_words_pivot),
        Action::Export => say!(palette_words_export),
        Action::OpenFix(None) => say!(palette_words_fix),
        Action::ToggleOptions => say!(palette_words_options),
        Action::OpenGuesses => say!(palette_words_overrule),
        Action::ToggleLessons => say!(palette_words_lessons),
        _ => "",
    }
}

fn label_of(how: ColumnUse, column: &str) -> String {
    match how {
        ColumnUse::Show => column.into(),
        ColumnUse::Sort { is_descending: true } => say!(palette_sort_descending, column),
        ColumnUse::Sort { is_descending: false } => say!(palette_sort_ascending, column),
        ColumnUse::Group => say!(palette_group, column),
        ColumnUse::Nulls => say!(palette_only_nulls, column),
    }
}
