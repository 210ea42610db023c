//! The lessons, as a learner plays them.

use std::fs;

use dryread::internal::{Request, ViewName, lessons};
use eframe::egui::Role;
use egui_kittest::kittest::Queryable;

use super::{Window, messy};
use crate::support::Scratch;

#[test]
fn every_lesson_plays_to_its_end_and_is_remembered() {
    let scratch = Scratch::with(&[]);
    let launch = || Window::launch(scratch.base(), Request::of_paths(Vec::new()), ViewName::Overview);
    let mut window = launch();
    window.click(Role::Button, "Learn").sees("0 of 19 done");
    for lesson in lessons() {
        window.click(Role::ListItem, &lesson.title);
        for (index, step) in lesson.steps.iter().enumerate() {
            if let Some(choice) = step.choices.first() {
                window.sees("Guess first").click(Role::Button, choice);
            } else if let Some((label, _)) = step.offers.first() {
                window.sees("Watching").misses("That worked").click(Role::Button, label).sees("That worked");
            }
            if index + 1 < lesson.steps.len() {
                window.click(Role::Button, "Next");
            }
        }
        window.sees("Lesson done").click(Role::Button, "All lessons");
    }
    launch().click(Role::Button, "Learn").sees("19 of 19 done");
}

#[test]
fn progress_of_version_1_opens() {
    let scratch = Scratch::with(&[]);
    fs::create_dir(scratch.base().join("settings")).unwrap();
    fs::write(scratch.base().join("settings/lessons.json"), r#"{"version": 1, "done": ["quotes"]}"#).unwrap();
    Window::open(&scratch, ViewName::Overview).click(Role::Button, "Learn").sees("1 of 19 done");
}

#[test]
fn a_finding_leads_to_its_lesson_which_notices_the_learners_own_change() {
    let scratch = messy();
    let mut window = Window::open(&scratch, ViewName::Overview);
    window
        .click(Role::ListItem, "_apr.csv, hidden · 1 row")
        .click(Role::Button, "Learn why")
        .click(Role::Button, "6")
        .sees("The answer: 2")
        .click(Role::Button, "Next");
    window.sees("Watching").0.get_by_role_and_label(Role::Button, "Copy the folder's path").click_accesskit();
    let folder = std::path::PathBuf::from(window.copied()).join("data");
    fs::rename(folder.join("_feb.csv"), folder.join("february.csv")).unwrap();
    window.sees("Now there are 4 rows").click(Role::Button, "Close the lessons").sees("feb.csv, column order");
    assert!(!folder.exists());
}

#[test]
fn back_returns_to_a_step_as_it_began() {
    let scratch = Scratch::with(&[]);
    let mut window = Window::launch(scratch.base(), Request::of_paths(Vec::new()), ViewName::Overview);
    window.command("hidden files").click(Role::Button, "2").click(Role::Button, "Next");
    window
        .click(Role::Button, "Rename it to feb.csv")
        .click(Role::Button, "Next")
        .sees("Step 3 of 3")
        .misses("_feb.csv");
    window.click(Role::Button, "Back").sees("Step 2 of 3").sees("_feb.csv, hidden");
}
