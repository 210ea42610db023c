use eframe::egui::{Id, Rect, Role, Sense, Ui, WidgetInfo};

use super::palette;

pub const THICKNESS: f32 = 10.0;
const LEAST_HANDLE: f32 = 28.0;

/// A bar in `track` for a view that shows `shown` of `total`. It counts in f64, which is exact for any row.
pub fn show(ui: &Ui, id: Id, track: Rect, position: &mut f64, shown: f64, total: f64) {
    if total <= shown {
        return;
    }
    let axis = usize::from(track.height() > track.width());
    let length = track.size()[axis];
    let handle = (length * (shown / total) as f32).max(LEAST_HANDLE.min(length));
    let per_point = (total - shown) / f64::from((length - handle).max(1.0));
    let start = |position: f64| track.min[axis] + (position / per_point) as f32;
    let response = ui.interact(track, id, Sense::DRAG);
    response.widget_info(|| {
        WidgetInfo::labeled(Role::ScrollBar, true, [say!(scrollbar_across), say!(scrollbar_down)][axis])
    });
    if let Some(pointer) = response.interact_pointer_pos() {
        let is_on_handle = (start(*position)..=start(*position) + handle).contains(&pointer[axis]);
        let grip = if is_on_handle { pointer[axis] - start(*position) } else { handle / 2.0 };
        let grip = ui.data_mut(|data| *data.get_temp_mut_or(id, grip));
        *position = (f64::from(pointer[axis] - grip - track.min[axis]) * per_point).clamp(0.0, total - shown);
    } else {
        ui.data_mut(|data| data.remove::<f32>(id));
    }
    let mut bar = track;
    bar.min[axis] = start(*position);
    bar.max[axis] = start(*position) + handle;
    let is_lit = response.hovered() || response.dragged();
    ui.painter().rect_filled(
        bar.shrink(if is_lit { 1.5 } else { 2.5 }),
        4,
        palette(ui).faint.gamma_multiply(if is_lit { 0.8 } else { 0.45 }),
    );
}
