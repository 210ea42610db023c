//! The same few lines of one file under several encodings, and their bytes.

use eframe::egui::text::{LayoutJob, TextFormat, TextWrapping};
use eframe::egui::{
    Align, CornerRadius, Popup, Rect, Response, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2,
};

use super::Scene;
use crate::app::actions::Edit;
use crate::app::ui::controls::{self, Look};
use crate::app::ui::{Font, Icon, ListRow, Tone, blocks, paint, palette};
use crate::dataset::FileEncoding;
use crate::engine::BackgroundTask;
use crate::meant::encoding::{Basis, choices};
use crate::model::{Encoding, Fault, ItemId};
use crate::scan::{Decodings, Example};

const HEAD_HEIGHT: f32 = 34.0;
pub const LINE_HEIGHT: f32 = 22.0;
const LEAST_CARD_WIDTH: f32 = 250.0;
/// A line is shown from this many bytes before its first that is not ASCII.
const LEAD_BYTES: usize = 6;

/// A file's path and revision, how it is decoded, and whether lines that differ are sought.
type Subject = (String, u64, Decodings, bool);
type Found = Result<Vec<Example>, Fault>;

#[derive(Default)]
pub struct EncodingPreview {
    search: Option<(Subject, BackgroundTask<Found>)>,
    /// Kept while the next is sought, if it is of the same file.
    found: Option<(Subject, Found)>,
    /// The encoding that the user picked for the last card.
    other: Option<Encoding>,
}

struct Card<'a> {
    name: &'a str,
    chip: (&'a str, Tone),
    is_current: bool,
    is_menu: bool,
}

impl EncodingPreview {
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene, file: &FileEncoding) {
        let input = &scene.report.data.items[file.item].input;
        let is_garbled = file.garbled > Some(0);
        let name = scene.report.data.name_of(file.item);
        if file.guess().basis == Basis::Ascii {
            blocks::section(ui, &name);
            let text =
                if file.garbled.is_some() { say!(decoding_only_ascii) } else { say!(decoding_only_ascii_so_far) };
            blocks::paragraph(ui, text, Font::Body, Tone::Faint);
            return;
        }
        let subject: Subject = (input.path(), input.entry.revision, file.decodings(), is_garbled);
        if let Some(found) = self.search.as_ref().and_then(|(_, task)| task.take()) {
            self.found = self.search.take().map(|(subject, _)| (subject, found));
        }
        if self.found.as_ref().is_none_or(|(known, _)| *known != subject)
            && self.search.as_ref().is_none_or(|(sought, _)| *sought != subject)
        {
            let input = input.clone();
            let decodings = file.decodings();
            self.search = Some((
                subject.clone(),
                BackgroundTask::start(scene.wake.clone(), move |job| decodings.examples(&input, is_garbled, job)),
            ));
        }
        let title =
            if is_garbled { say!(decoding_lines_that_differ, name) } else { say!(decoding_lines_beyond_ascii, name) };
        blocks::section(ui, &title);
        let found = self.found.take();
        match found.as_ref().filter(|(known, _)| known.0 == subject.0).map(|(_, found)| found) {
            None => drop(blocks::paragraph(ui, say!(decoding_looking), Font::Body, Tone::Faint)),
            Some(Err(fault)) => blocks::alert(ui, Tone::Bad, &say!(decoding_unreadable, name, fault), &[]),
            Some(Ok(examples)) if examples.is_empty() => {
                drop(blocks::paragraph(ui, say!(decoding_no_lines), Font::Body, Tone::Faint))
            }
            Some(Ok(examples)) => {
                self.cards(ui, scene, file, examples);
                let line = examples[0].line;
                let title = |ui: &mut Ui| {
                    drop(blocks::label(ui, &say!(decoding_bytes_of_line, line), Font::Strong, Tone::Normal))
                };
                ui.add_space(6.0);
                if blocks::ends(ui, title, |ui| controls::button(ui, say!(decoding_go_to_line), Look::Plain).clicked())
                {
                    scene.ask(crate::app::actions::Action::ShowLine { path: input.entry.path.clone(), line });
                }
                blocks::card(ui, |ui| super::byte_picture::show(ui, &examples[0], file.guess().encoding, is_garbled));
            }
        }
        self.found = found;
    }

    fn cards(&mut self, ui: &mut Ui, scene: &mut Scene, file: &FileEncoding, examples: &[Example]) {
        let own = file.guess().encoding;
        let spark = file.decodings().spark;
        let is_garbled = file.garbled > Some(0);
        let mut rivals = choices().filter(|rival| *rival != own && rival.name() != spark.name());
        let rival = rivals.next().unwrap_or(own);
        let other = self.other.or_else(|| rivals.find(|other| other.is_single_byte())).unwrap_or(own);
        let per_row = if ui.available_width() >= 4.0 * LEAST_CARD_WIDTH { 4.0 } else { 2.0 };
        let size = vec2(
            ((ui.available_width() - 12.0 * (per_row - 1.0)) / per_row).floor(),
            HEAD_HEIGHT + 14.0 + examples.len() as f32 * LINE_HEIGHT,
        );
        let shown = |example: &'_ Example, decode: &dyn Fn(&[u8]) -> String| {
            let first_odd = example.bytes.iter().position(|byte| !byte.is_ascii()).filter(|_| !own.is_wide());
            let start = first_odd.unwrap_or(0).saturating_sub(LEAD_BYTES);
            (example.line, format!("{}{}", if start > 0 { "…" } else { "" }, decode(&example.bytes[start..])))
        };
        let lines = |decode: &dyn Fn(&[u8]) -> String| {
            examples.iter().map(|example| shown(example, decode)).collect::<Vec<_>>()
        };
        let by_web = |encoding: Encoding| lines(&|bytes| encoding.decode_start(bytes).trim_end_matches('\r').into());
        let is_overruled = file.guess().basis == Basis::Overruled;
        let mut chosen = None;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(12.0, 12.0);
            let card = |name, chip| Card { name, chip, is_current: false, is_menu: false };
            let gets = card(spark.name(), (say!(decoding_of_spark), if is_garbled { Tone::Bad } else { Tone::Good }));
            if !file.is_unread {
                gets.show(ui, size, &lines(&|bytes| spark.decode(bytes).into()), is_garbled);
            }
            let detected = card(
                own.name(),
                if is_overruled {
                    (say!(encoding_basis_overruled), Tone::Info)
                } else {
                    (say!(decoding_detected), Tone::Good)
                },
            );
            Card { is_current: true, ..detected }.show(ui, size, &by_web(own), false);
            for (encoding, is_menu) in [(rival, false), (other, true)] {
                let (title, chip) = Card { is_menu, ..card(encoding.name(), (say!(decoding_use), Tone::Faint)) }.show(
                    ui,
                    size,
                    &by_web(encoding),
                    false,
                );
                chosen = chosen.or(chip.clicked().then_some(encoding));
                if is_menu {
                    Popup::menu(&title).show(|ui| self.menu(ui));
                }
            }
        });

        let path = |item: ItemId| scene.report.data.items[item].input.path();
        let mut edit = chosen.map(|encoding| (vec![path(file.item)], Some(encoding.name().to_owned())));
        if is_overruled {
            ui.horizontal(|ui| {
                if controls::button(ui, say!(decoding_detect_again), Look::Plain).clicked() {
                    edit = Some((vec![path(file.item)], None));
                }
                let is_guessed =
                    |other: &&FileEncoding| other.guess().is_by_detector() && other.guess().encoding != own;
                let guessed = || scene.report.data.encodings.files.iter().filter(is_guessed);
                let label = say!(decoding_use_for_guessed, files = guessed().count());
                if guessed().next().is_some() && controls::button(ui, &label, Look::Plain).clicked() {
                    edit = Some((guessed().map(|other| path(other.item)).collect(), Some(own.name().into())));
                }
            });
        }
        if let Some((paths, value)) = edit {
            scene.select_item(file.item);
            scene.ask(Edit::Overrule { paths, key: "encoding", value });
        }
    }

    fn menu(&mut self, ui: &mut Ui) {
        ui.set_width(290.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
            for encoding in choices() {
                if (ListRow {
                    label: encoding.name(),
                    note: Some((languages_of(encoding), 170.0)),
                    is_selected: self.other == Some(encoding),
                    ..ListRow::default()
                })
                .show(ui)
                .clicked()
                {
                    self.other = Some(encoding);
                }
            }
        });
    }
}

impl Card<'_> {
    /// Answers for its title and its chip. In a card that `is_wrong`, all that is not ASCII is marked.
    fn show(
        &self,
        ui: &mut Ui,
        size: eframe::egui::Vec2,
        lines: &[(u64, String)],
        is_wrong: bool,
    ) -> (Response, Response) {
        let (area, whole) = ui.allocate_exact_size(size, Sense::hover());
        let painter = ui.painter();
        let colours = palette(ui);
        let head = area.with_max_y(area.top() + HEAD_HEIGHT);
        painter.rect_filled(head, CornerRadius { nw: 8, ne: 8, sw: 0, se: 0 }, colours.panel);
        painter.rect_stroke(
            area,
            8,
            if self.is_current { Stroke::new(1.0, colours.accent) } else { colours.border() },
            StrokeKind::Inside,
        );
        let room = head.shrink2(vec2(12.0, 0.0));
        let (label, tone) = self.chip;
        let can_choose = tone == Tone::Faint;
        let chip_area = room.with_min_x(room.right() - paint::chip_width(painter, label)).shrink2(vec2(0.0, 6.0));
        let chip =
            ui.interact(chip_area, whole.id.with("chip"), if can_choose { Sense::click() } else { Sense::hover() });
        let role = if can_choose { Role::Button } else { Role::Label };
        chip.widget_info(|| WidgetInfo::labeled(role, true, say!(labelled, label = self.name, text = label)));
        paint::chip(
            painter,
            colours,
            chip_area,
            Align::Max,
            label,
            if can_choose && chip.hovered() { Tone::Info } else { tone },
        );
        paint::focus_ring(ui, &chip);
        let name = paint::text(
            painter,
            room.with_max_x(chip_area.left() - 18.0),
            Align::Min,
            self.name,
            Font::Strong,
            colours.text,
        );
        let title = ui.interact(
            head.with_max_x(name.right() + 20.0),
            whole.id.with("title"),
            if self.is_menu { Sense::click() } else { Sense::hover() },
        );
        if self.is_menu {
            title.widget_info(|| WidgetInfo::labeled(Role::Button, true, say!(decoding_try_another)));
            Icon::Open.paint(painter, name.right_center() + vec2(10.0, 0.0), colours.faint);
        }

        let digits = lines.last().map_or(1, |(number, _)| number.to_string().len());
        for (index, (number, text)) in lines.iter().enumerate() {
            let row = Rect::from_min_size(
                head.left_bottom() + vec2(12.0, 7.0 + index as f32 * LINE_HEIGHT),
                vec2(room.width(), LINE_HEIGHT),
            );
            let mut job = LayoutJob { wrap: TextWrapping::truncate_at_width(row.width()), ..LayoutJob::default() };
            job.append(&format!("{number:>digits$}  "), 0.0, TextFormat::simple(Font::Mono.id(), colours.faint));
            for c in paint::legible(ui, text, Font::Mono).chars() {
                let is_marked = c == char::REPLACEMENT_CHARACTER || (is_wrong && !c.is_ascii() && c != '…');
                let marked = TextFormat {
                    background: colours.tint(Tone::Bad),
                    ..TextFormat::simple(Font::Mono.id(), colours.ink(Tone::Bad))
                };
                job.append(
                    c.encode_utf8(&mut [0; 4]),
                    0.0,
                    if is_marked { marked } else { TextFormat::simple(Font::Mono.id(), colours.text) },
                );
            }
            paint::place(painter, row, Align::Min, painter.layout_job(job));
            ui.interact(row, whole.id.with(index), Sense::hover())
                .widget_info(|| WidgetInfo::labeled(Role::Label, true, say!(labelled, label = self.name, text)));
        }
        (title, chip)
    }
}

fn languages_of(encoding: Encoding) -> &'static str {
    match encoding.name().to_ascii_lowercase().as_str() {
        "gbk" => say!(decoding_for_simplified_chinese),
        "big5" => say!(decoding_for_traditional_chinese),
        "shift_jis" | "euc-jp" | "iso-2022-jp" => say!(decoding_for_japanese),
        "euc-kr" => say!(decoding_for_korean),
        "windows-1250" | "iso-8859-2" => say!(decoding_for_central_european),
        "windows-1251" | "koi8-r" => say!(decoding_for_cyrillic),
        "windows-1252" | "iso-8859-15" => say!(decoding_for_western_european),
        "windows-1253" => say!(decoding_for_greek),
        "windows-1254" => say!(decoding_for_turkish),
        "windows-1255" => say!(decoding_for_hebrew),
        "windows-1256" => say!(decoding_for_arabic),
        "windows-874" => say!(decoding_for_thai),
        "macintosh" => say!(decoding_for_western_mac),
        name if name.ends_with("852") => say!(decoding_for_central_dos),
        name if name.ends_with("866") => say!(decoding_for_cyrillic_dos),
        name if name.starts_with("utf") => say!(decoding_for_all_languages),
        _ => say!(decoding_for_western_dos),
    }
}
