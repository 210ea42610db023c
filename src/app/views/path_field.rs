//! A field for a path, with a button for the system's own dialog.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use eframe::egui::{Key, Ui};

use super::Scene;
use crate::app::ui::Font;
use crate::app::ui::controls::{self, Field, Look};
use crate::engine::{BackgroundTask, Wake};

#[derive(Clone, Copy)]
pub enum Pick {
    Folder,
    File,
    /// It need not exist.
    NewFile,
}

pub enum Picked {
    Path(PathBuf),
    Cancelled,
    NoDialog,
}

#[derive(Default)]
pub struct PathField {
    dialog: Option<BackgroundTask<Picked>>,
    has_no_dialog: bool,
    wants_focus: bool,
}

impl Pick {
    /// Waits for the user. Where the system has no dialog, rfd answers at once as if the user had cancelled.
    pub fn ask(self, title: &str, near: &Path) -> Picked {
        let start = Instant::now();
        let mut dialog = rfd::FileDialog::new().set_title(title);
        if let Some((folder, name)) = near.parent().zip(near.file_name()) {
            dialog = dialog.set_directory(folder).set_file_name(name.to_string_lossy());
        }
        let path = match self {
            Self::Folder => dialog.pick_folder(),
            Self::File => dialog.pick_file(),
            Self::NewFile => dialog.save_file(),
        };
        match path {
            Some(path) => Picked::Path(path),
            None if start.elapsed() < Duration::from_millis(250) => Picked::NoDialog,
            None => Picked::Cancelled,
        }
    }
}

impl PathField {
    /// Fills what is left of a line that is laid out from the right. Answers whether Enter was pressed in it.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        wake: &Wake,
        name: &'static str,
        hint: &str,
        pick: Pick,
        typed: &mut String,
    ) -> bool {
        if let Some(picked) = BackgroundTask::finish(&mut self.dialog) {
            self.has_no_dialog = matches!(picked, Picked::NoDialog);
            if let Picked::Path(path) = picked {
                *typed = path.display().to_string();
            }
        }
        if self.has_no_dialog {
            crate::app::ui::blocks::label(ui, say!(path_no_dialog), Font::Body, crate::app::ui::Tone::Faint)
                .on_hover_text(say!(path_no_dialog_advice));
        } else if controls::button(ui, say!(path_browse), Look::Plain).clicked() && self.dialog.is_none() {
            let near = PathBuf::from(typed.trim());
            self.dialog = Some(BackgroundTask::start(wake.clone(), move |_| pick.ask(name, &near)));
        }
        let field = Field { name, hint, width: ui.available_width(), font: Font::Body }.show(ui, typed);
        controls::claim_focus(&field, &mut self.wants_focus);
        field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
    }
}

/// Where something new is written. It offers a free name beside the open folder.
#[derive(Default)]
pub struct Target {
    typed: Option<String>,
    free: Option<BackgroundTask<PathBuf>>,
    field: PathField,
}

impl Target {
    pub fn take_focus(&mut self) {
        self.field.wants_focus = true;
    }

    pub fn names_workbook(&self) -> bool {
        self.typed.as_ref().is_some_and(|typed| crate::fix::is_workbook(typed.trim().as_ref()))
    }

    pub fn set_ending(&mut self, ending: &str, wake: &Wake) {
        self.typed =
            self.typed.as_ref().map(|typed| Path::new(typed.trim()).with_extension(ending).display().to_string());
        self.renew(wake);
    }

    /// Offers a free name like the one that is there, after that was used or refused.
    pub fn renew(&mut self, wake: &Wake) {
        let path = PathBuf::from(self.typed.as_deref().unwrap_or_default().trim());
        self.free = Some(BackgroundTask::start(wake.clone(), move |_| crate::fix::free_name(&path)));
    }

    /// Answers the path if Enter is pressed, or if the button beside it `is_clicked`.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        scene: &Scene,
        name: &'static str,
        ending: &str,
        is_clicked: bool,
    ) -> Option<PathBuf> {
        if self.typed.is_none() {
            let tree = &scene.report.data.tree;
            let first = tree.nodes.first().map(|node| node.entry.location().path.with_extension(""));
            let source = tree.root_location.clone().or(first).unwrap_or_default();
            let name = source.file_name().unwrap_or_default();
            let beside = if tree.is_remote() { scene.base.join(name) } else { source };
            self.typed = Some(format!("{}{ending}", beside.display()));
            self.renew(scene.wake);
        }
        let typed = self.typed.get_or_insert_default();
        if let Some(free) = BackgroundTask::finish(&mut self.free) {
            *typed = free.display().to_string();
        }
        let is_entered = self.field.show(ui, scene.wake, name, say!(path_new_hint), Pick::NewFile, typed);
        (is_clicked || is_entered).then(|| scene.base.join(typed.trim()))
    }
}
