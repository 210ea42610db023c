//! The sliders above the pictures. Each moves in doublings, and its field takes any value.

use std::ops::RangeInclusive;

use eframe::egui::Ui;

use crate::app::actions::Edit;
use crate::app::ui::controls::{self, Field};
use crate::app::ui::{Font, Tone, blocks};
use crate::app::views::Scene;
use crate::app::views::cluster::SubmittedJob;
use crate::cluster::Submit;
use crate::model::words;
use crate::spark::{self, MAX_PARTITION_BYTES, OPEN_COST_BYTES};

const WIDTH: f32 = 216.0;

pub fn show(ui: &mut Ui, scene: &mut Scene) {
    let call = &scene.request.call;
    let count = |ui: &mut Ui, name, value: u32| {
        let changed = setting(ui, name, value.into(), 0.0..=10.0, value.to_string(), |text| text.trim().parse().ok());
        changed.and_then(|count| u32::try_from(count).ok()).filter(|&count| count > 0)
    };
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 28.0;
        scene.actions.extend(count(ui, say!(plan_settings_cores), call.cores).map(|cores| Edit::Cores(cores).into()));
        if scene.report.data.call.api.is_rdd() {
            let least = count(ui, "minPartitions", call.min_partitions.unwrap_or(call.cores.min(2)));
            return scene.actions.extend(least.map(|least| Edit::MinPartitions(least).into()));
        }
        for (key, default, steps) in
            [(MAX_PARTITION_BYTES, 128 << 20, 10.0..=32.0), (OPEN_COST_BYTES, 4 << 20, 0.0..=28.0)]
        {
            let size = call.conf.get(key).and_then(spark::parse_bytes).unwrap_or(default);
            let changed =
                setting(ui, key.rsplit('.').next().unwrap_or(key), size, steps, words::bytes(size), parse_size);
            scene.actions.extend(
                changed.map(|size| Edit::Setting(key.into(), (size != default).then(|| size.to_string())).into()),
            );
        }
    });
}

/// A size as it is shown, `1.5 MiB`, or as Spark spells it, `64m`.
fn parse_size(text: &str) -> Option<u64> {
    let text = text.replace([' ', 'i'], "");
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let bytes = number.parse::<f64>().ok()? * spark::parse_bytes(&format!("1{unit}"))? as f64;
    (0.0..1e18).contains(&bytes).then_some(bytes as u64)
}

fn setting(
    ui: &mut Ui,
    name: &str,
    value: u64,
    doublings: RangeInclusive<f32>,
    shown: String,
    parse: fn(&str) -> Option<u64>,
) -> Option<u64> {
    let contents = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing = eframe::egui::vec2(6.0, 2.0);
        blocks::label(ui, name, Font::Small, Tone::Faint);
        let row = ui.horizontal(|ui| {
            let slid = controls::slider(ui, name, (value.max(1) as f32).log2(), doublings).map(|step| 1 << step as u32);
            let typed = Field { name: &say!(plan_settings_value, name), hint: "", width: 76.0, font: Font::Body }
                .edit(ui, &shown);
            slid.or_else(|| parse(&typed?))
        });
        row.inner
    };
    ui.allocate_ui(eframe::egui::vec2(WIDTH, 46.0), |ui| ui.vertical(contents).inner).inner
}

pub fn whose_cores(ui: &mut Ui, scene: &mut Scene, job: &SubmittedJob) {
    let cores = scene.request.call.cores;
    let of_job = Submit::parse(&job.line).ok().and_then(|submit| submit.cores());
    let whose = match cores {
        _ if of_job == Some(cores) => say!(plan_settings_cores_of_job, cores),
        _ if cores as usize == crate::work::cores() => say!(plan_settings_cores_of_computer, cores),
        _ => say!(plan_settings_cores_as_set, cores),
    };
    blocks::paragraph(ui, &whose, Font::Body, Tone::Faint);
    if let Some(other) = of_job.filter(|other| *other != cores)
        && controls::button(ui, &say!(plan_settings_use_cluster_cores, cores = other), controls::Look::Plain).clicked()
    {
        scene.ask(Edit::Cores(other));
    }
}
