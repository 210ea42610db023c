//! The lessons in the window: their list, the one that is being played, and the progress.

mod playing;
mod slices;

use std::collections::BTreeSet;
use std::path::PathBuf;

use eframe::egui::{Frame, Margin, Panel, ScrollArea, Ui};
use playing::Playing;
use serde::{Deserialize, Serialize};

use super::actions::Action;
use super::session::Session;
use super::stored::{Stored, StoredFile};
use crate::app::ui::{Font, Icon, ListRow, Tone, blocks, controls, palette};
use crate::engine::Wake;
use crate::learn;
use crate::model::words;

#[derive(Default, Serialize, Deserialize)]
struct Progress {
    /// The names of the lessons that were played to their end.
    done: BTreeSet<String>,
}

impl Stored for Progress {
    const NAME: &str = "lessons";
    const VERSION: u32 = 1;
}

pub struct Course {
    is_open: bool,
    progress: StoredFile<Progress>,
    playing: Option<Playing>,
    /// Why the last lesson did not start.
    problem: Option<String>,
    wake: Wake,
}

impl Course {
    pub fn new(store: Option<PathBuf>, wake: Wake) -> Self {
        Self { is_open: false, progress: StoredFile::load(store), playing: None, problem: None, wake }
    }

    pub fn toggle(&mut self) {
        self.is_open = self.playing.take().is_some() || !self.is_open;
    }

    pub fn leave(&mut self) {
        self.is_open &= self.playing.take().is_none();
    }

    pub fn start(&mut self, name: &str) {
        let lesson = learn::lessons().iter().position(|lesson| lesson.name == name);
        let started = lesson.map(|lesson| Playing::start(lesson, &self.wake)).transpose();
        self.problem =
            started.as_ref().err().map(|error| say!(course_folder_unwritable, error = words::system_error(error)));
        self.playing = started.ok().flatten();
        self.is_open = true;
    }

    /// The lesson's own, which is shown in place of the user's while it lasts.
    pub fn session(&mut self) -> Option<&mut Session> {
        self.playing.as_mut().map(|playing| &mut playing.session)
    }

    pub fn is_guessing(&self) -> bool {
        self.playing.as_ref().is_some_and(Playing::is_guessing)
    }

    pub fn show(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        if !self.is_open {
            return;
        }
        let frame = Frame::new().fill(palette(ui).panel).inner_margin(Margin::symmetric(14, 10));
        let width = (ui.available_width() * 0.3).clamp(280.0, 350.0);
        Panel::right("learn").exact_size(width).resizable(false).frame(frame).show(ui, |ui| {
            let title = |ui: &mut Ui| drop(blocks::label(ui, say!(course_title), Font::Strong, Tone::Normal));
            if blocks::ends(ui, title, |ui| controls::icon_button(ui, Icon::Cross, say!(course_close)).clicked()) {
                self.is_open = false;
                self.playing = None;
            }
            ScrollArea::vertical().id_salt(self.playing.as_ref().map(|playing| playing.step)).auto_shrink(false).show(
                ui,
                |ui| {
                    let Some(playing) = &mut self.playing else { return self.list(ui, actions) };
                    playing.show(ui, &self.wake, actions);
                    if playing.is_finished() && !self.progress.get().done.contains(&playing.lesson().name) {
                        self.progress.update(|progress| _ = progress.done.insert(playing.lesson().name.clone()));
                    }
                },
            );
        });
    }

    fn list(&self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let is_done = |lesson: &&learn::Lesson| self.progress.get().done.contains(&lesson.name);
        let intro = say!(course_intro);
        blocks::paragraph(ui, intro, Font::Body, Tone::Faint);
        let done = learn::lessons().iter().filter(is_done).count();
        blocks::label(ui, &say!(course_progress, done, lessons = learn::lessons().len()), Font::Small, Tone::Faint);
        self.problem.iter().for_each(|problem| blocks::alert(ui, Tone::Bad, problem, &[]));
        ui.spacing_mut().item_spacing.y = 2.0;
        for lesson in learn::lessons() {
            let icon = Some(if is_done(&lesson) { (Icon::Check, Tone::Good) } else { (Icon::Ring, Tone::Faint) });
            if (ListRow { label: &lesson.title, icon, ..ListRow::default() }).show(ui).clicked() {
                actions.push(Action::Learn(lesson.name.clone()));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_progress_of_earlier_releases_opens_whole() {
        crate::app::stored::tests::assert_opens_whole::<super::Progress>();
    }
}
