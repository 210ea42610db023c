//! All that is known of one entry, and why Spark treats it as it does.

use eframe::egui::Ui;

use super::tone_of;
use crate::app::ui::{Font, Tone, blocks};
use crate::model::{NodeId, words};
use crate::report::{Report, Status};

pub fn show(ui: &mut Ui, report: &Report, node: NodeId) {
    let file = &report.data.tree.nodes[node].entry;
    let entry = &report.entries[node];
    ui.spacing_mut().item_spacing.y = 4.0;
    blocks::paragraph(ui, report.data.tree.short(&file.path), Font::Strong, Tone::Normal);
    let text = entry.item.and_then(|item| report.data.items[item].text());
    let facts = [
        Some(words::bytes(entry.bytes)),
        file.is_folder().then(|| say!(count_files, count = entry.files)),
        text.map(|text| text.guess.encoding.name().into()),
        entry.meant_rows.map(|rows| say!(file_details_rows_in_file, rows)),
        entry
            .spark_rows
            .filter(|_| report.data.spark.error().is_none())
            .map(|rows| say!(file_details_rows_in_spark, rows)),
    ];
    blocks::paragraph(ui, &facts.into_iter().flatten().collect::<Vec<_>>().join(" · "), Font::Small, Tone::Faint);
    if entry.tags.is_empty() && entry.status == Status::Read {
        blocks::paragraph(ui, say!(file_details_is_read), Font::Body, Tone::Normal);
    }
    for tag in &entry.tags {
        blocks::remark(ui, tone_of(tag.level), &tag.detail());
    }
}
