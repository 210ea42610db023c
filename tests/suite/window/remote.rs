use dryread::internal::{Request, ViewName};
use eframe::egui::Role;

use super::Window;
use crate::support::Scratch;

#[test]
fn a_remote_path_waits_for_a_click_and_shows_no_login() {
    let scratch = Scratch::with(&[]);
    // The login gets it refused before any client exists, whatever keys this machine has.
    let request = Request::of_paths(vec!["s3a://KEY:hunter2@sales/orders".into()]);
    let mut window = Window::launch(scratch.base(), request, ViewName::Overview);
    window.sees("Connect to s3a://REDACTED@sales?").misses("holds a login");
    window.click(Role::Button, "Connect").sees("The store cannot be read").sees("holds a login").misses("hunter2");
}
