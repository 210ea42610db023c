//! A button for each thing that dryread can do about a finding.

use eframe::egui::Ui;

use super::Scene;
use super::fix::Output;
use crate::app::actions::{Action, Edit};
use crate::app::ui::controls::{self, Look};
use crate::cli::ViewName;
use crate::dataset::{Dataset, Item, WhyUnread};
use crate::model::ItemId;
use crate::rules::{Finding, Way};
use crate::source::paths;

/// Each file is left out by its own name. The next ones get their buttons once these are settled.
const MOST_BUTTONS: usize = 6;

pub fn buttons(ui: &mut Ui, scene: &mut Scene, finding: &Finding) {
    let data = &scene.report.data;
    let first = finding.nodes.first().map(|&node| &data.tree.nodes[node].entry);
    let overrule =
        |paths: Vec<String>, key, value: &str| vec![Edit::Overrule { paths, key, value: Some(value.into()) }.into()];
    for way in &finding.ways {
        let mut offer = |label: &str, actions: &dyn Fn() -> Vec<Action>| {
            if controls::button(ui, label, Look::Plain).clicked() {
                scene.actions.extend(actions());
            }
        };
        let own_paths = || finding.nodes.iter().map(|&node| data.tree.nodes[node].entry.path.clone()).collect();
        match (way, first) {
            (Way::Script, _) => offer(say!(remedy_button_script), &|| vec![Action::OpenFix(Some(Output::Script))]),
            (Way::Copy, _) => offer(say!(remedy_button_copy), &|| vec![Action::OpenFix(Some(Output::Copy))]),
            (Way::Letter, _) => offer(say!(remedy_button_letter), &|| vec![Action::OpenFix(Some(Output::Letter))]),
            (Way::Call, _) => offer(say!(remedy_button_call), &|| vec![Action::OpenCall]),
            (Way::Plan, _) => offer(say!(remedy_button_plan), &|| vec![Action::Show(ViewName::Plan)]),
            (Way::Compare, _) => offer(say!(remedy_button_compare), &|| vec![Action::Show(ViewName::Compare)]),
            (Way::Guess, Some(file)) => {
                offer(say!(remedy_button_guess), &|| vec![Action::Select(file.path.clone()), Action::OpenGuesses])
            }
            (Way::TakeForHeader(item), _) => offer(say!(remedy_button_numbers_are_names), &|| {
                overrule(vec![data.items[*item].input.path()], "header", "true")
            }),
            (Way::Reveal, Some(file)) if !file.is_remote() => {
                offer(say!(remedy_button_reveal), &|| vec![Action::Reveal(file.location().path)])
            }
            (Way::LeaveOut, Some(_)) => offer(say!(leave_out_of_table), &|| overrule(own_paths(), "include", "false")),
            (Way::LeaveOutUnread, _) => {
                for unread in data.unread.iter().take(MOST_BUTTONS) {
                    let name = data.name_of(unread.item);
                    let item = &data.items[unread.item];
                    // Next month's workbook has the same sheets.
                    let include = |value| match item.input.is_sheet() {
                        true => vec![
                            Edit::Rules {
                                old: Vec::new(),
                                new: data.rules_for(&like_sheets(data, item), "include", value),
                            }
                            .into(),
                        ],
                        false => overrule(vec![item.input.path()], "include", value),
                    };
                    if matches!(unread.why, WhyUnread::HiddenSheet | WhyUnread::OtherNames) {
                        offer(&say!(remedy_button_take, name), &|| include("true"));
                    }
                    offer(&say!(remedy_button_leave_out, name), &|| include("false"));
                }
            }
            // Each suggestion and each answer has a button of its own.
            (Way::Suggestions | Way::Spelling | Way::Reveal, _) | (Way::Guess | Way::LeaveOut, None) => {}
        }
    }
}

/// The unread sheets that have the name of this one.
fn like_sheets(data: &Dataset, sheet: &Item) -> Vec<ItemId> {
    let name = |item: &Item| item.input.is_sheet().then(|| paths::name(&item.input.path()).to_owned());
    data.unread.iter().map(|unread| unread.item).filter(|&item| name(&data.items[item]) == name(sheet)).collect()
}
