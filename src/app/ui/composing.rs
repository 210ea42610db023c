//! Keeps the keys for the input method while it composes text.

use eframe::egui::{Context, Event, FullOutput, ImeEvent, Plugin, RawInput};

/// Some systems also pass on the Enter, Escape or arrow with which the user picks among the candidates. They are taken
/// out before egui or any view sees them.
#[derive(Default)]
pub struct Composing {
    is_under_way: bool,
}

impl Plugin for Composing {
    fn debug_name(&self) -> &'static str {
        "composing"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        // The key that ends a composition may come before or after the text that it commits.
        let mut takes_keys = self.is_under_way;
        for event in &input.events {
            match event {
                Event::Ime(ImeEvent::Preedit { text, .. }) => self.is_under_way = !text.is_empty(),
                Event::Ime(ImeEvent::Commit(_)) | Event::WindowFocused(false) => self.is_under_way = false,
                _ => {}
            }
            takes_keys |= self.is_under_way;
        }
        if takes_keys {
            input.events.retain(|event| !matches!(event, Event::Key { pressed: true, .. }));
        }
    }

    /// No event tells of a composition that ends because its field is left.
    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        self.is_under_way &= output.platform_output.ime.as_ref().is_some_and(|ime| !ime.should_interrupt_composition);
    }
}
