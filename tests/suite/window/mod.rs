//! The window, driven by the labels that a screen reader would speak. The harness has no system fonts and fails on
//! a missing glyph, so these tests also show that the built-in fonts are enough.

mod analysing;
mod answering;
mod chinese;
mod comparing;
mod exploring;
mod learning;
mod mending;
mod pictures;
mod remote;
mod shaping;
mod views;
mod workbooks;

use std::path::Path;
use std::time::{Duration, Instant};

use dryread::internal::{App, Launch, Request, ViewName};
use eframe::egui::{Event, Key, Modifiers, OutputCommand, Role};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};

use crate::support::{PATIENCE, Scratch, gbk, request};

struct Window(Harness<'static, App>);

impl Window {
    fn launch(base: &Path, request: Request, view: ViewName) -> Self {
        let launch = Launch { base: base.into(), request, view, ..Launch::default() };
        let store = base.join("settings");
        Self(
            Harness::builder()
                .with_size([1440.0, 900.0])
                .build_eframe(|start| App::new(&start.egui_ctx, launch, Some(store))),
        )
    }

    fn open(scratch: &Scratch, view: ViewName) -> Self {
        let mut request = request();
        request.call.cores = 2;
        let mut window = Self::launch(scratch.base(), request, view);
        window.sees("Watching");
        window
    }

    fn until(&mut self, what: &str, holds: impl Fn(&Harness<App>) -> bool) -> &mut Self {
        let start = Instant::now();
        self.0.run_steps(2);
        while !holds(&self.0) {
            assert!(start.elapsed() < PATIENCE, "waited in vain for {what} among {:?}", self.labels());
            std::thread::sleep(Duration::from_millis(10));
            self.0.step();
        }
        self
    }

    fn labels(&self) -> Vec<String> {
        let nodes = self.0.query_all_by_label_contains("");
        nodes.filter_map(|node| node.accesskit_node().label().or(node.value())).collect()
    }

    fn sees(&mut self, text: &str) -> &mut Self {
        self.until(text, |harness| harness.query_all_by_label_contains(text).next().is_some())
    }

    fn misses(&mut self, text: &str) -> &mut Self {
        self.until(text, |harness| harness.query_all_by_label_contains(text).next().is_none())
    }

    fn click(&mut self, role: Role, label: &str) -> &mut Self {
        self.until(label, |harness| harness.query_by_role_and_label(role, label).is_some());
        self.0.run_steps(2);
        self.0.get_by_role_and_label(role, label).click();
        self.0.run_steps(2);
        self
    }

    fn right_click(&mut self, role: Role, label: &str) -> &mut Self {
        self.until(label, |harness| harness.query_by_role_and_label(role, label).is_some());
        self.0.run_steps(2);
        self.0.get_by_role_and_label(role, label).click_secondary();
        self.0.run_steps(2);
        self
    }

    fn point_at(&mut self, role: Role, label: &str) -> &mut Self {
        self.0.run_steps(2);
        self.0.get_by_role_and_label(role, label).hover();
        self
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) -> &mut Self {
        self.0.key_press_modifiers(modifiers, key);
        self.0.run_steps(2);
        self
    }

    /// Replaces the text of whatever has the keyboard.
    fn write(&mut self, text: &str) -> &mut Self {
        self.press(Modifiers::COMMAND, Key::A).0.event(Event::Text(text.into()));
        self.0.run_steps(2);
        self
    }

    fn command(&mut self, words: &str) -> &mut Self {
        self.press(Modifiers::COMMAND, Key::K).write(words).press(Modifiers::NONE, Key::Enter)
    }

    /// What the next frames put on the clipboard.
    fn copied(&mut self) -> String {
        let start = Instant::now();
        loop {
            self.0.step();
            for command in &self.0.output().platform_output.commands {
                if let OutputCommand::CopyText(text) = command {
                    return text.clone();
                }
            }
            assert!(start.elapsed() < PATIENCE, "nothing was copied");
        }
    }

    fn enter(&mut self, field: &str, text: &str) -> &mut Self {
        self.click(Role::TextInput, field).0.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.0.get_by_role_and_label(Role::TextInput, field).type_text(text);
        self.0.run_steps(2);
        self.0.key_press(Key::Enter);
        self
    }
}

fn messy() -> Scratch {
    Scratch::with(&[
        ("jan.csv", "id,city,qty\n1,서울,4\n2,しぶや,5\n3,Roma,6\n4,Lima,7\n5,Oslo,8\n6,Bern,9\n".as_bytes()),
        ("feb.csv", b"id,qty,city\n7,9,Pune\n"),
        ("mar.csv", &gbk("id,city,qty\n8,北京市朝阳区,1\n9,上海市浦东新区,2\n")),
        ("_apr.csv", b"id,city,qty\n10,Graz,3\n"),
        ("old/dec.csv", b"id,city,qty\n0,Linz,3\n"),
    ])
}
