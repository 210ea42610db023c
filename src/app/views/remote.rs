//! What the window asks before it connects to S3 or HDFS, and before it fetches much.

use eframe::egui::Ui;

use super::Scene;
use crate::app::actions::{Action, Open};
use crate::app::ui::controls::{self, Look};
use crate::app::ui::{Tone, blocks};
use crate::cli::ViewName;
use crate::model::{Access, RemoteProblem, words};
use crate::source::paths;

pub fn ask_to_connect(ui: &mut Ui, roots: &[String], access: Access, can_go_back: bool, actions: &mut Vec<Action>) {
    let hint = say!(connect_hint);
    blocks::empty_state(ui, &say!(connect_question, stores = words::all_of(roots)), hint, |ui| {
        if controls::button(ui, say!(connect_button), Look::Primary).clicked() {
            actions.push(Action::Connect);
        }
        if has_s3(roots)
            && !access.is_anonymous
            && controls::button(ui, say!(connect_without_keys), Look::Plain).clicked()
        {
            actions.extend([Action::Access(Access { is_anonymous: true, ..access }), Action::Connect]);
        }
        if controls::button(ui, say!(cancel), Look::Plain).clicked() {
            actions.push(if can_go_back { Action::Undo } else { Action::Open(Open::Nothing) });
        }
    });
}

/// Says what keeps the store from being read. Answers whether the view has anything to show all the same.
pub fn show(ui: &mut Ui, scene: &mut Scene, view: ViewName) -> bool {
    let report = scene.report;
    let access = scene.request.access;
    if let Some(problem) = report.data.tree.problems.iter().find(|problem| problem.remote().is_some()) {
        blocks::empty_state(ui, say!(connect_failed), &problem.to_string(), |ui| {
            if controls::button(ui, say!(connect_again), Look::Primary).clicked() {
                scene.ask(Action::Refresh);
            }
            let label =
                if access.is_anonymous { say!(connect_again_with_keys) } else { say!(connect_again_without_keys) };
            if has_s3(&scene.request.remote_roots()) && controls::button(ui, label, Look::Plain).clicked() {
                scene.ask(Action::Access(Access { is_anonymous: !access.is_anonymous, ..access }));
            }
        });
        return false;
    }

    let (bytes, title) = match report.data.outage.as_ref().and_then(|fault| fault.problem.remote()) {
        Some(&RemoteProblem::NeedsConsent { bytes }) => (bytes, say!(connect_only_heads).to_owned()),
        Some(&RemoteProblem::OverLimit { most }) => {
            let earlier = report.data.fit.earlier.as_ref().map_or(0, |earlier| earlier.tree.remote_bytes());
            (report.data.tree.remote_bytes() + earlier, say!(connect_over_limit, size = words::bytes(most)))
        }
        _ => return true,
    };
    let hint = say!(connect_cost, size = words::bytes(bytes));
    let mut offer = |ui: &mut Ui| {
        if controls::button(ui, &say!(connect_read_all, size = words::bytes(bytes)), Look::Primary).clicked() {
            // The limit counts what was fetched before, and a very large folder is fetched once for each pass.
            let max_bytes = Some(access.most_bytes().saturating_add(2 * bytes));
            scene.ask(Action::Access(Access { max_bytes, ..access }));
        }
    };
    if report.has_heads_only && !matches!(view, ViewName::Headers | ViewName::Encodings | ViewName::Plan) {
        blocks::empty_state(ui, &title, &words::paragraph([&hint, say!(connect_views_without)]), offer);
        return false;
    }
    blocks::alert(ui, Tone::Warning, &title, &[hint]);
    offer(ui);
    ui.add_space(6.0);
    true
}

fn has_s3(roots: &[String]) -> bool {
    roots.iter().any(|root| paths::is_on_s3(root))
}
