//! Images of the window in both themes. They need a Vulkan driver, so `.ci/run` asks for them by name.
//! `UPDATE_SNAPSHOTS=1` writes them anew.

use dryread::internal::ViewName;
use eframe::egui::Role;
use egui_kittest::SnapshotOptions;

use super::{Window, messy};

#[test]
#[ignore = "needs mesa-vulkan-drivers"]
fn the_views_look_as_they_did() {
    let scratch = messy();
    let mut window = Window::open(&scratch, ViewName::Overview);
    // Software renderers round the edges of glyphs differently from one processor to the next.
    let options = SnapshotOptions::new().threshold(2.0).max_failed_pixels(60);
    for theme in ["light", "dark"] {
        window.command(&format!("theme {theme}"));
        for (view, last_to_arrive) in
            [("Overview", "In your file"), ("Headers", "column lands"), ("Plan", "core 2"), ("Table", "Pune")]
        {
            window.click(Role::Tab, view).sees(last_to_arrive).0.remove_cursor();
            window.0.run_steps(8);
            window.0.snapshot_options(format!("{}_{theme}", view.to_lowercase()), &options);
        }
    }
}
