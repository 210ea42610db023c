//! What the user says of a line or a file, and the question which files it holds for.

use eframe::egui::Ui;

use super::role_in_words;
use crate::app::actions::Edit;
use crate::app::ui::controls::{self, Look};
use crate::app::ui::theme::CONTROL_HEIGHT;
use crate::app::ui::{Font, Tone, blocks};
use crate::app::views::Scene;
use crate::app::views::guesses::given_for;
use crate::model::{AsideKind, ItemId, MarkedLine, Override, Overrule, RecipeStep};
use crate::table::{LineRole, OwnLine, OwnLines};

const MARKS: [&str; 2] = ["data", "no-data"];
/// All that can be said in this view.
const KEYS: [&str; 7] = ["skip", "header", "header-lines", "data", "no-data", "widths", "include"];

#[derive(Default)]
pub struct Wish {
    pub words: String,
    /// Overrides by their keys. `None` leaves one to the guess again.
    pub guesses: Vec<(&'static str, Option<String>)>,
    /// A line, and whether it is data.
    pub mark: Option<(MarkedLine, bool)>,
    /// The files that are like this one.
    pub alike: Vec<ItemId>,
    /// How many other lines of this file have the words of the marked one.
    pub other_lines: usize,
}

impl Wish {
    pub fn of(scene: &Scene, item: ItemId, words: String, guesses: Vec<(&'static str, Option<String>)>) -> Self {
        Self { words, guesses, alike: scene.report.data.files_like(item), ..Self::default() }
    }

    pub fn to_include(scene: &Scene, item: ItemId, is_taken: bool) -> Self {
        let words = if is_taken { say!(mending_take) } else { say!(leave_out_of_table) };
        let wish = Self::of(scene, item, words.into(), vec![("include", Some(is_taken.to_string()))]);
        Self { alike: scene.report.data.namesakes_of(item), ..wish }
    }

    /// Answers whether it was granted or given up.
    pub fn ask(&self, ui: &mut Ui, scene: &mut Scene, item: ItemId) -> bool {
        let data = &scene.report.data;
        let is_sheet = data.items[item].input.is_sheet();
        let for_all = match self.alike.len() {
            1 => say!(mending_here_and_later, is_sheet),
            _ => say!(mending_all_alike, files = data.count_of_items(self.alike.iter().copied())),
        };
        let has_words = self.mark.as_ref().is_none_or(|(line, _)| !line.words.is_empty());
        let answers =
            [(say!(mending_only_here, is_sheet), Some(false)), (for_all, Some(true)), (say!(cancel).into(), None)];
        let mut is_done = false;
        ui.horizontal_wrapped(|ui| {
            ui.set_row_height(CONTROL_HEIGHT);
            blocks::paragraph(ui, &say!(mending_where, wish = self.words), Font::Strong, Tone::Normal);
            for (label, is_for_all) in answers.iter().filter(|(_, is_for_all)| has_words || *is_for_all != Some(true)) {
                if controls::button(ui, label, Look::Plain).clicked() {
                    is_for_all.inspect(|is_for_all| self.grant(scene, item, *is_for_all));
                    is_done = true;
                }
            }
        });
        if let Some((line, _)) = self.mark.as_ref().filter(|_| has_words && self.other_lines > 0) {
            let warning = say!(mending_other_lines, lines = self.other_lines, words = line.words, is_sheet);
            blocks::remark(ui, Tone::Warning, &warning);
        }
        is_done
    }

    fn grant(&self, scene: &mut Scene, item: ItemId, is_for_all: bool) {
        let data = &scene.report.data;
        let items = if is_for_all { &self.alike[..] } else { &[item] };
        let rules = |key: &str, value: &str| match is_for_all {
            true => data.rules_for(items, key, value),
            false => {
                let files = Override::glob_for(&data.items[item].input.path());
                vec![Override { files, key: key.into(), value: value.into() }]
            }
        };
        let (mut old, mut new) = (Vec::new(), Vec::new());
        for (key, value) in &self.guesses {
            // A rule for all files stays when one of them gets another.
            old.extend(
                given_for(scene, items, key).into_iter().filter(|rule| is_for_all || is_for_one(scene, item, rule)),
            );
            new.extend(value.iter().flat_map(|value| rules(key, value)));
        }
        if let Some((line, is_data)) = &self.mark {
            let line = MarkedLine { line: line.line.filter(|_| !is_for_all), ..line.clone() }.to_string();
            for key in MARKS {
                let is_said = (key == "data") == *is_data;
                for rule in rules(key, "") {
                    let before =
                        scene.request.overrides.iter().find(|own| (&own.files, own.key.as_str()) == (&rule.files, key));
                    let others = before.into_iter().flat_map(|own| own.value.split(MarkedLine::SEPARATOR));
                    let lines: Vec<&str> = others.filter(|own| *own != line).chain(is_said.then_some(&*line)).collect();
                    old.extend(before.cloned());
                    new.extend(
                        (!lines.is_empty()).then(|| Override { value: lines.join(MarkedLine::SEPARATOR), ..rule }),
                    );
                }
            }
        }
        let mut recipe = scene.recipe().clone();
        if self.mark.as_ref().is_some_and(|(_, is_data)| !is_data) {
            recipe.set(&RecipeStep::Drop(AsideKind::Marked), true);
        }
        let of_recipe = (recipe != *scene.recipe()).then(|| Edit::Recipe(recipe.into()));
        scene.ask(Edit::Together(of_recipe.into_iter().chain([Edit::Rules { old, new }]).collect()));
    }
}

fn is_for_one(scene: &Scene, item: ItemId, rule: &Override) -> bool {
    rule.files == Override::glob_for(&scene.report.data.items[item].input.path())
}

pub fn forget_button(ui: &mut Ui, scene: &mut Scene, item: ItemId) {
    let old: Vec<Override> = KEYS.iter().flat_map(|key| given_for(scene, &[item], key)).collect();
    if old.is_empty() {
        return;
    }
    let said = old.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n");
    if controls::button(ui, say!(mending_forget), Look::Plain).on_hover_text(said).clicked() {
        scene.ask(Edit::Rules { old, new: Vec::new() });
    }
}

/// The other roles that the chosen line can have. Answers the one that was clicked.
pub fn role_buttons(
    ui: &mut Ui,
    scene: &Scene,
    item: ItemId,
    lines: &OwnLines,
    chosen: Option<&OwnLine>,
) -> Option<Wish> {
    let contents = |ui: &mut Ui| {
        ui.set_row_height(CONTROL_HEIGHT);
        let Some(line) = chosen.filter(|line| !matches!(line.role, LineRole::Empty | LineRole::More)) else {
            blocks::paragraph(ui, say!(mending_hint), Font::Body, Tone::Faint);
            return None;
        };
        let now = say!(mending_should_be, line = line.number, role = role_in_words(line.role).0);
        blocks::paragraph(ui, &now, Font::Body, Tone::Normal);
        let wishes = wishes_for(lines, line).into_iter();
        wishes.filter(|(label, _)| controls::button(ui, label, Look::Plain).clicked()).map(|(_, wish)| wish).last()
    };
    // These two look at all files and all lines, so they wait for the click.
    let wish = ui.horizontal_wrapped(contents).inner?;
    let other_lines = wish.mark.as_ref().map_or(0, |(marked, _)| {
        lines.all.iter().filter(|own| own.role != LineRole::Empty && words_of(own) == marked.words).count() - 1
    });
    Some(Wish { alike: scene.report.data.files_like(item), other_lines, ..wish })
}

fn words_of(line: &OwnLine) -> String {
    MarkedLine::words_of(line.cells.iter().flatten())
}

fn wishes_for(lines: &OwnLines, line: &OwnLine) -> Vec<(&'static str, Wish)> {
    let number = line.number;
    let filled = || lines.all.iter().filter(|own| own.role != LineRole::Empty);
    let count_from = |first: u64, last: u64| filled().filter(|own| (first..=last).contains(&own.number)).count();
    let header = || lines.all.iter().filter(|own| own.role == LineRole::Header).map(|own| own.number);
    let (top, bottom) = (header().min(), header().max());
    let wish = |words, guesses| Wish { words, guesses, ..Wish::default() };
    let as_data = || say!(mending_line_is_data, line = number);
    let start = |first: u64, header_lines: Option<usize>, has_header: Option<bool>| {
        vec![
            ("skip", Some((first - 1).to_string())),
            ("header-lines", header_lines.map(|lines| lines.to_string())),
            ("header", has_header.map(|own| own.to_string())),
        ]
    };
    let marked = |words, is_data: bool| Wish {
        mark: Some((MarkedLine { words: words_of(line), line: Some(number) }, is_data)),
        ..wish(words, Vec::new())
    };

    let mut all = Vec::new();
    if line.role != LineRole::Title {
        all.push((
            say!(mending_end_of_title),
            wish(say!(mending_line_ends_title, line = number), start(number + 1, None, None)),
        ));
    }
    if (top, bottom) != (Some(number), Some(number)) {
        all.push((
            say!(mending_header),
            wish(say!(mending_line_is_header, line = number), start(number, Some(1), None)),
        ));
    }
    if let Some((top, bottom)) = top.zip(bottom).filter(|_| line.role != LineRole::Header) {
        let (first, lines) = (top.min(number), count_from(top.min(number), bottom.max(number)));
        let of_header = wish(say!(mending_line_in_header, line = number), start(first, Some(lines), None));
        all.extend((lines <= Overrule::MOST_HEADER_LINES).then_some((say!(mending_part_of_header), of_header)));
    }
    match (line.role, top) {
        (LineRole::Header, Some(top)) if top < number => {
            all.push((say!(mending_data), wish(as_data(), start(top, Some(count_from(top, number - 1)), None))));
        }
        (LineRole::Title | LineRole::Header, _) => {
            all.push((say!(mending_data), wish(as_data(), start(number, None, Some(false)))))
        }
        (LineRole::Aside { .. }, _) => all.push((say!(mending_data), marked(as_data(), true))),
        _ => {}
    }
    if matches!(line.role, LineRole::Data | LineRole::Aside { is_dropped: false, .. }) {
        all.push((say!(mending_no_row), marked(say!(mending_line_is_no_row, line = number), false)));
    }
    all
}
