//! The command palette: every action, finding, lesson and file by its name.

use std::sync::Arc;

use eframe::egui::{Align2, Frame, Id, Key, Modal, Modifiers, ThemePreference, Ui, vec2};

use super::TABS;
use crate::app::actions::{Action, ColumnUse, Edit, Open};
use crate::app::ui::controls::Field;
use crate::app::ui::{Font, ListRow, Tone, blocks, palette};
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
            let hint = "Type a command, a column, a finding, a lesson or a file's name";
            let field = Field { name: "Command", hint, width: 560.0, font: Font::Body }.show(ui, &mut self.typed);
            field.request_focus();
            if field.changed() {
                self.matches = None;
                self.chosen = 0;
            }
            let matches = self.matches.get_or_insert_with(|| matching(&self.typed, report, recent));
            self.chosen = (self.chosen + down).saturating_sub(up).min(matches.len().saturating_sub(1));
            if matches.is_empty() {
                blocks::label(ui, "Nothing has that name", Font::Body, Tone::Faint);
            }
            ui.spacing_mut().item_spacing.y = 0.0;
            for (index, (label, note, action)) in matches.iter().enumerate() {
                let is_selected = index == self.chosen;
                let row = ListRow { label, note: Some((note, 70.0)), is_selected, ..ListRow::default() };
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
            command(&format!("Go to {name}"), &format!("Ctrl+{}", key.name()), Action::Show(view))
        }));
        all.extend([
            command("Edit or paste the read call", "Ctrl+L", Action::OpenCall),
            command("Find in all rows", "Ctrl+F", Action::Find),
            command("Pivot: sum up the rows", "", Action::Pivot),
            command("Export the rows shown", "", Action::Export),
            command("Fix: write a script, a clean copy or a report page", "", Action::OpenFix(None)),
            command("Write a letter to the sender", "", Action::OpenFix(Some(super::fix::Output::Letter))),
            command("Undo the last change", "Ctrl+Z", Action::Undo),
            command("Refresh the folder", "F5", Action::Refresh),
            command("Show or hide the options", "", Action::ToggleOptions),
            command("Overrule a guess about the selected file", "", Action::OpenGuesses),
            command("Copy the call as PySpark", "", Action::Copy(report.data.call.with_settings())),
            command("Copy the dryread command", "", Action::Copy(crate::cli::command_for(report))),
            command("Reset the call and all overruled guesses", "", Action::Reset),
            command("Close the folder", "", Action::Open(Open::Nothing)),
        ]);
        all.extend(Version::ALL.map(|version| {
            command(&format!("Switch to Spark {}", version.number()), "", Edit::Version(version).into())
        }));
        all.extend(
            report
                .findings
                .iter()
                .map(|finding| command(&finding.title, "finding", Action::ShowFinding(finding.rule.name))),
        );
    }
    all.extend([
        command("Open a folder…", "Ctrl+O", Action::Open(Open::Dialog)),
        command("Learn how Spark reads", "", Action::ToggleLessons),
        command("Theme: light", "", Action::Theme(ThemePreference::Light)),
        command("Theme: dark", "", Action::Theme(ThemePreference::Dark)),
        command("Theme: follow the system", "", Action::Theme(ThemePreference::System)),
    ]);
    all.extend(
        sample::ALL.map(|(name, words)| command(&format!("Open {words}"), "", Action::Open(Open::Sample(name)))),
    );
    all.extend(
        recent
            .iter()
            .map(|path| command(&format!("Open {path}"), "recent", Action::Open(Open::Paths(vec![path.clone()])))),
    );
    all.extend(
        crate::learn::lessons()
            .iter()
            .map(|lesson| command(&lesson.title, "lesson", Action::Learn(lesson.name.clone()))),
    );
    all.retain(|(label, ..)| matches(label));
    let names = report
        .into_iter()
        .flat_map(|report| [Reading::Spark, Reading::Meant].into_iter().flat_map(|reading| report.columns(reading)));
    let mut seen = std::collections::HashSet::new();
    let names: Vec<&String> = names.map(|column| &column.name).filter(|name| seen.insert(*name)).collect();
    for (before, after, how) in [
        ("", "", ColumnUse::Show),
        ("Sort by ", ": largest first", ColumnUse::Sort { is_descending: true }),
        ("Sort by ", ": smallest first", ColumnUse::Sort { is_descending: false }),
        ("Group by ", "", ColumnUse::Group),
        ("Only rows where ", " is null", ColumnUse::Nulls),
    ] {
        let uses = names
            .iter()
            .map(|&name| command(&format!("{before}{name}{after}"), "column", Action::UseColumn(name.clone(), how)));
        all.extend(uses.filter(|(label, ..)| matches(label)).take(MOST));
    }
    // What was typed in full comes first.
    all.sort_by_key(|(label, ..)| label.to_lowercase() != typed.trim());
    let files = report.into_iter().flat_map(|report| {
        report.data.tree.nodes.iter().map(|node| (report.data.tree.short(&node.entry.path), &node.entry.path))
    });
    let files =
        files.filter(|(name, _)| matches(name)).map(|(name, path)| command(name, "file", Action::Select(path.clone())));
    all.into_iter().chain(files).take(MOST).collect()
}
