//! The machines of a job, and where one path leads each of them.

use eframe::egui::{Align, Painter, Rect, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, pos2, vec2};

use crate::app::ui::theme::Palette;
use crate::app::ui::{Font, Icon, Tone, paint, palette};
use crate::cluster::{Master, Place, Pointing, Sight, Submit};
use crate::model::secrets::redacted;

const MACHINE_HEIGHT: f32 = 138.0;
const GAP: f32 = 22.0;

pub fn tone_of(place: &Place, sight: Sight) -> Tone {
    match sight {
        Sight::Sees => Tone::Good,
        Sight::Misses => Tone::Bad,
        Sight::IfThere if place.is_astray() => Tone::Warning,
        Sight::IfThere => Tone::Info,
    }
}

pub fn show(ui: &mut Ui, submit: &Submit, place: &Place) {
    let (area, response) = ui.allocate_exact_size(vec2(ui.available_width(), MACHINE_HEIGHT + 76.0), Sense::hover());
    let spoken = || say!(cluster_diagram_spoken, driver = place.driver.name(), executors = place.executors.name());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, spoken()));
    let painter = ui.painter();
    let colours = palette(ui);
    let is_local = submit.master() == Master::Local;
    let executors = if is_local {
        say!(cluster_diagram_executor).into()
    } else {
        say!(cluster_diagram_executors, count = submit.executor_count())
    };
    let driver = (say!(cluster_diagram_driver), place.driver);
    let executors = (executors.as_str(), place.executors);
    let machines = match (is_local, submit.driver_is_on_cluster()) {
        (true, _) => vec![(say!(cluster_diagram_this_machine), vec![driver, executors])],
        (_, false) => {
            vec![(say!(cluster_diagram_submit_host), vec![driver]), (say!(cluster_diagram_machines), vec![executors])]
        }
        (_, true) => vec![
            (say!(cluster_diagram_submit_host), vec![]),
            (say!(cluster_diagram_one_machine), vec![driver]),
            (say!(cluster_diagram_machines), vec![executors]),
        ],
    };
    let storage = area.with_min_y(area.bottom() - 44.0);
    let is_shared = place.pointing == Pointing::SharedStorage;
    let on_storage = if is_shared {
        say!(cluster_diagram_storage, path = redacted(&place.resolved))
    } else {
        say!(cluster_diagram_storage_unused).into()
    };
    tile(painter, colours, storage, &on_storage, if is_shared { Tone::Info } else { Tone::Faint });

    let pitch = (area.width() + GAP) / machines.len() as f32;
    for (index, (title, processes)) in machines.iter().enumerate() {
        let machine =
            Rect::from_min_size(area.min + vec2(index as f32 * pitch, 0.0), vec2(pitch - GAP, MACHINE_HEIGHT));
        painter.rect(machine, 8, colours.panel, colours.border(), StrokeKind::Inside);
        let inside = machine.shrink(12.0);
        paint::text(painter, inside.with_max_y(inside.top() + 12.0), Align::Min, title, Font::Small, colours.faint);
        // The arrows to the shared storage pass the disk on its right.
        let disk =
            inside.with_min_y(inside.bottom() - 30.0).with_max_x(inside.right() - if is_shared { 40.0 } else { 0.0 });
        let (on_disk, tone) = match (index, &place.here) {
            (0, Some(_)) => (say!(cluster_diagram_disk_has_files), Tone::Good),
            _ if place.pointing == Pointing::OwnDisk => (say!(cluster_diagram_disk_lacks_path), Tone::Bad),
            _ => (say!(cluster_diagram_disk), Tone::Faint),
        };
        tile(painter, colours, disk, on_disk, tone);
        let slot = |at: usize| {
            let width = (inside.width() + 12.0) / processes.len().max(1) as f32;
            Rect::from_min_size(inside.min + vec2(at as f32 * width, 22.0), vec2(width - 12.0, 32.0))
        };
        if processes.is_empty() {
            tile(painter, colours, slot(0), "spark-submit", Tone::Faint);
        }
        for (at, &(name, sight)) in processes.iter().enumerate() {
            let own = slot(at);
            let tone = tone_of(place, sight);
            let does = match sight {
                _ if matches!(place.pointing, Pointing::Nowhere(_)) => say!(cluster_diagram_refused),
                Sight::Sees => say!(cluster_diagram_found),
                Sight::Misses => say!(cluster_diagram_not_found),
                Sight::IfThere if place.is_astray() => say!(cluster_diagram_elsewhere),
                Sight::IfThere => say!(cluster_diagram_if_uploaded),
            };
            tile(painter, colours, own, &say!(labelled, label = name, text = does), tone);
            Icon::of(tone).paint(painter, own.left_center() + vec2(14.0, 0.0), colours.ink(tone));
            let (x, end) = if is_shared { (own.right() - 20.0, storage.top()) } else { (own.center().x, disk.top()) };
            if !matches!(place.pointing, Pointing::Nowhere(_)) {
                paint::arrow(painter, pos2(x, own.bottom()), pos2(x, end - 2.0), Stroke::new(1.6, colours.ink(tone)));
            }
        }
    }
}

fn tile(painter: &Painter, colours: &Palette, area: Rect, text: &str, tone: Tone) {
    let (fill, line) =
        if tone == Tone::Faint { (colours.page, colours.line) } else { (colours.tint(tone), colours.ink(tone)) };
    painter.rect(area, 6, fill, Stroke::new(1.0, line), StrokeKind::Inside);
    paint::text(
        painter,
        area.shrink2(vec2(6.0, 0.0)).with_min_x(area.left() + 22.0),
        Align::Center,
        text,
        Font::Body,
        colours.ink(tone),
    );
}
