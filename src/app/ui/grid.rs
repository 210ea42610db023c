//! A table of any size. Only the cells on screen are asked for and painted.

use std::collections::HashMap;
use std::ops::Range;

use eframe::egui::{
    Align, CornerRadius, CursorIcon, EventFilter, Id, Key, Painter, Rangef, Rect, Response, Role, Sense, Stroke,
    StrokeKind, Ui, WidgetInfo, vec2,
};

use super::cell::{CellView, PADDING};
use super::theme::ROW_HEIGHT;
use super::{Font, Tone, paint, palette, scrollbar};

const WIDTHS: Rangef = Rangef { min: 56.0, max: 360.0 };

#[derive(Clone, Default)]
pub struct Column {
    pub title: String,
    /// Shown faintly after the title.
    pub note: String,
    /// Whether it takes all spare room, and grows without limit.
    pub is_wide: bool,
    /// Whether it stays in place with the first column. Such columns must come before all others.
    pub is_pinned: bool,
    /// Whether its cells stand to the right, on their decimal points.
    pub is_number: bool,
}

impl Column {
    pub fn titled(title: &str) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    pub fn of_numbers(title: &str) -> Self {
        Self { is_number: true, ..Self::titled(title) }
    }
}

#[derive(Default)]
pub struct GridState {
    /// The row at the top, with its fraction, and how far the columns are scrolled.
    top: f64,
    left: f64,
    /// By column title: the widest content seen so far, and whether the user has set the width instead.
    widths: HashMap<String, (f32, bool)>,
    /// By column title: the longest fraction seen so far.
    fractions: HashMap<String, f32>,
    pub cursor: Option<(u64, usize)>,
    /// The other corner of the selected block.
    anchor: Option<(u64, usize)>,
    /// A column that is still to be scrolled to, and for how many more frames, as the widths settle.
    revealed: Option<(usize, u8)>,
    /// Takes the keyboard when it is next drawn.
    pub wants_focus: bool,
    /// Where the menu was last asked for. A row of `None` is the titles.
    pub pointed: (Option<u64>, usize),
}

impl GridState {
    pub fn jump_to(&mut self, row: u64) {
        self.top = row as f64;
        self.anchor = None;
        self.cursor = Some((row, self.cursor.map_or(0, |(_, column)| column)));
    }

    /// Puts the cursor into a column, and scrolls to it.
    pub fn reveal(&mut self, column: usize) {
        let row = self.cursor.map_or(self.top as u64, |(row, _)| row);
        self.cursor = Some((row, column));
        self.anchor = None;
        self.revealed = Some((column, 8));
    }

    /// Lets the columns shrink to what is shown next. Those that the user has set stay.
    pub fn forget_widths(&mut self) {
        self.widths.retain(|_, (_, is_set)| *is_set);
        self.fractions.clear();
    }

    /// Keeps the widths and the place across, for other rows of the same columns.
    pub fn for_other_rows(&mut self) -> Self {
        Self {
            left: self.left,
            widths: std::mem::take(&mut self.widths),
            cursor: self.cursor.map(|(_, column)| (0, column)),
            ..Self::default()
        }
    }

    /// The selected rows and columns.
    pub fn block(&self) -> Option<(Range<u64>, Range<usize>)> {
        let a = self.cursor?;
        let b = self.anchor.or(self.cursor)?;
        Some((a.0.min(b.0)..a.0.max(b.0) + 1, a.1.min(b.1)..a.1.max(b.1) + 1))
    }

    /// For each number: how much shorter its fraction is than the longest of its column.
    fn gaps(&mut self, title: &str, numbers: &[CellView], painter: &Painter) -> Vec<f32> {
        let fractions: Vec<f32> = numbers.iter().map(|number| number.width_of_fraction(painter)).collect();
        let longest = self.fractions.entry(title.into()).or_default();
        *longest = fractions.iter().copied().fold(*longest, f32::max);
        fractions.iter().map(|own| *longest - own).collect()
    }

    fn move_to(&mut self, cell: (u64, usize), extends: bool) {
        self.anchor = self.anchor.or(self.cursor).filter(|_| extends);
        self.cursor = Some(cell);
    }
}

pub struct Grid<'a> {
    pub name: &'a str,
    /// The first stays in place when the others scroll.
    pub columns: &'a [Column],
    pub title_font: Font,
    pub rows: u64,
    /// It is lower if its rows need less.
    pub max_height: f32,
    pub lit_row: Option<u64>,
    /// Whether the cell under the cursor is framed, and blocks of cells can be selected.
    pub frames_cursor: bool,
    /// Runs of rows that get a frame.
    pub outlines: &'a [Range<u64>],
}

pub struct GridOutput {
    pub visible: Range<u64>,
    pub clicked: Option<u64>,
    pub clicked_title: Option<usize>,
    /// Whether the keyboard moved the cursor.
    pub moved: bool,
    pub has_focus: bool,
    /// Whether a cell was asked to open: by a double click, by Enter, or by a click on its column's title.
    pub opened: bool,
    /// Whether a menu was asked for, at [`GridState::pointed`].
    asks_menu: bool,
    response: Response,
}

impl GridOutput {
    /// The menu of the right mouse button and of Shift+F10.
    pub fn menu(&self, contents: impl FnOnce(&mut Ui)) {
        super::controls::context_menu(&self.response, self.asks_menu, contents);
    }
}

impl<'a> Grid<'a> {
    pub fn new(name: &'a str, columns: &'a [Column], rows: u64, max_height: f32) -> Self {
        Self {
            name,
            columns,
            title_font: Font::Strong,
            rows,
            max_height,
            lit_row: None,
            frames_cursor: false,
            outlines: &[],
        }
    }

    pub fn show<'c>(self, ui: &mut Ui, state: &mut GridState, cell: impl Fn(u64, usize) -> CellView<'c>) -> GridOutput {
        let edges = self.edges(state, ui.available_width());
        let colours = palette(ui);
        let total_width = edges[edges.len() - 1];
        let bar = if total_width > ui.available_width() + 0.5 { scrollbar::THICKNESS } else { 0.0 };
        let height = ((self.rows as f32 + 1.0) * ROW_HEIGHT + bar).min(self.max_height.max(3.0 * ROW_HEIGHT));
        let (frame, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Table, true, self.name));
        let body = frame.with_min_y(frame.top() + ROW_HEIGHT).with_max_y(frame.bottom() - bar);
        let rows_shown = f64::from(body.height() / ROW_HEIGHT);
        let fixed = self.fixed_columns(&edges, frame.width());
        super::controls::claim_focus(&response, &mut state.wants_focus);
        let moved = self.follow_keys(ui, &response, state, rows_shown);
        if let Some((column, frames)) = state.revealed.take().filter(|(column, _)| *column < self.columns.len()) {
            if column >= fixed {
                state.left = state
                    .left
                    .max((edges[column + 1] - body.width() + scrollbar::THICKNESS).into())
                    .min((edges[column] - edges[fixed]).into());
            }
            state.revealed = frames.checked_sub(1).map(|frames| (column, frames));
            ui.request_repaint();
        }
        let mut asks_menu =
            response.has_focus() && ui.input_mut(|input| input.consume_key(eframe::egui::Modifiers::SHIFT, Key::F10));
        if let Some((row, column)) = state.cursor.filter(|_| asks_menu) {
            state.pointed = (Some(row), column);
        }
        scroll(ui, frame, state, self.rows as f64 - rows_shown, f64::from(total_width - frame.width()));

        let visible = state.top as u64..self.rows.min((state.top + rows_shown).ceil() as u64);
        let top = state.top;
        let left = state.left as f32;
        let row_top = |row: u64| body.top() + (row as f64 - top) as f32 * ROW_HEIGHT;
        let row_area = |row: u64| Rangef::new(row_top(row), row_top(row) + ROW_HEIGHT);
        let head = frame.with_max_y(body.top());
        ui.painter().rect_filled(head, CornerRadius { nw: 8, ne: 8, sw: 0, se: 0 }, colours.panel);
        let inside = ui.painter_at(body.shrink2(vec2(1.0, 0.0)));
        let pointer = ui.pointer_hover_pos().filter(|_| ui.rect_contains_pointer(body));
        for row in visible.clone() {
            let is_hovered = pointer.is_some_and(|pointer| row_area(row).contains(pointer.y));
            let is_lit = self.lit_row == Some(row) && state.anchor.is_none();
            if is_lit || is_hovered {
                let fill = if is_lit { colours.selection } else { colours.panel };
                inside.rect_filled(Rect::from_x_y_ranges(body.x_range(), row_area(row)), 0, fill);
            }
        }

        let (mut clicked, mut clicked_title) = (None, None);
        let mut opened = response.has_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let block = state.block().filter(|_| self.frames_cursor && state.anchor.is_some());
        let is_shifted = self.frames_cursor && ui.input(|input| input.modifiers.shift);
        let dragged = response.id.with("dragged");
        let is_dragging =
            ui.input(|input| input.pointer.primary_down()) && ui.data(|data| data.get_temp(dragged) == Some(true));
        ui.data_mut(|data| data.insert_temp(dragged, is_dragging));
        let first = edges.partition_point(|&edge| edge <= left + edges[fixed]).max(fixed + 1) - 1;
        let scrolled = (first..self.columns.len()).take_while(|&column| edges[column] - left < frame.width());
        for column in (0..fixed).chain(scrolled) {
            let (shift, clip_left) = if column < fixed {
                (frame.left(), frame.left())
            } else {
                (frame.left() - left, frame.left() + edges[fixed])
            };
            let span = Rangef::new(edges[column] + shift, edges[column + 1] + shift);
            let id = response.id.with(column);
            let clip = body.with_min_x(clip_left).shrink2(vec2(1.0, 0.0));
            let painter = ui.painter_at(clip);
            let title = Rect::from_x_y_ranges(span, head.y_range());
            let (mut needed, title_touch) = self.paint_title(ui, column, id, title, head.with_min_x(clip_left));
            if title_touch.secondary_clicked() {
                state.pointed = (None, column);
                asks_menu = true;
            }
            clicked_title = clicked_title.or(title_touch.clicked().then_some(column));
            if title_touch.clicked() && self.frames_cursor {
                response.request_focus();
                state.move_to((state.cursor.map_or(visible.start, |(row, _)| row), column), false);
                opened = true;
            }
            let views: Vec<CellView> = visible.clone().map(|row| cell(row, column)).collect();
            let gaps =
                self.columns[column].is_number.then(|| state.gaps(&self.columns[column].title, &views, &painter));
            for (at, (row, view)) in visible.clone().zip(&views).enumerate() {
                let area = Rect::from_x_y_ranges(span, row_area(row));
                if block.as_ref().is_some_and(|(rows, columns)| rows.contains(&row) && columns.contains(&column)) {
                    painter.rect_filled(area, 0, colours.selection);
                }
                let gap = gaps.as_ref().map(|gaps| gaps[at]);
                match gap {
                    Some(gap) => view.paint_number(&painter, colours, area, gap),
                    None if view.spills => view.paint(&painter, colours, area.with_max_x(body.right())),
                    None => view.paint(&painter, colours, area),
                }
                let width = if view.spills { 0.0 } else { view.width(&painter) };
                needed = needed.max(width + gap.unwrap_or(0.0));
                let sense = if self.frames_cursor { Sense::CLICK | Sense::DRAG } else { Sense::CLICK };
                let mut touch = ui.interact(area.intersect(clip), id.with(row), sense);
                touch.widget_info(|| WidgetInfo::labeled(Role::Cell, true, view.name()));
                if width + 2.0 * PADDING > span.span() + 1.0 {
                    touch =
                        touch.on_hover_ui(|ui| drop(super::blocks::paragraph(ui, &view.text, view.font, Tone::Normal)));
                }
                if touch.secondary_clicked() {
                    state.move_to((row, column), false);
                    state.pointed = (Some(row), column);
                    asks_menu = true;
                } else if touch.clicked() || touch.drag_started() {
                    state.move_to((row, column), is_shifted);
                    clicked = Some(row);
                    opened = touch.double_clicked();
                    ui.data_mut(|data| data.insert_temp(dragged, touch.drag_started()));
                    response.request_focus();
                } else if is_dragging && pointer.is_some_and(|pointer| area.intersect(clip).contains(pointer)) {
                    state.move_to((row, column), true);
                }
                if self.frames_cursor && state.cursor == Some((row, column)) {
                    painter.rect_stroke(area.shrink(0.5), 2, Stroke::new(1.5, colours.accent), StrokeKind::Inside);
                }
            }
            self.fit(ui, state, column, needed, title, id);
        }

        for row in visible.clone().skip(1) {
            inside.hline(body.x_range(), row_top(row), colours.border());
        }
        for rows in self.outlines {
            let area = Rect::from_x_y_ranges(body.shrink(1.0).x_range(), row_top(rows.start)..=row_top(rows.end));
            inside.rect_stroke(area, 3, Stroke::new(1.5, colours.faint), StrokeKind::Inside);
        }
        ui.painter().hline(frame.x_range(), body.top(), colours.border());
        if left > 0.0 {
            ui.painter().vline(frame.left() + edges[fixed], frame.y_range(), colours.border());
        }
        ui.painter().rect_stroke(frame, 8, colours.border(), StrokeKind::Inside);
        let down = body.with_min_x(body.right() - scrollbar::THICKNESS);
        let across = frame.with_min_y(frame.bottom() - scrollbar::THICKNESS);
        scrollbar::show(ui, response.id.with("down"), down, &mut state.top, rows_shown + 1e-3, self.rows as f64);
        scrollbar::show(
            ui,
            response.id.with("across"),
            across,
            &mut state.left,
            f64::from(frame.width() + 0.5),
            total_width.into(),
        );
        if !self.frames_cursor || state.cursor.is_none() {
            paint::focus_ring(ui, &response);
        }
        GridOutput {
            visible,
            clicked,
            clicked_title,
            moved,
            has_focus: response.has_focus(),
            opened,
            asks_menu,
            response,
        }
    }

    /// How many columns stay in place. They must leave room for the others.
    fn fixed_columns(&self, edges: &[f32], room: f32) -> usize {
        let is_fixed = |&(at, column): &(usize, &Column)| at == 0 || (column.is_pinned && edges[at + 1] < room * 0.8);
        self.columns.iter().enumerate().take_while(is_fixed).count()
    }

    /// Where each column starts, and then where the last ends. Spare room is shared out.
    fn edges(&self, state: &GridState, room: f32) -> Vec<f32> {
        let has_wide = self.columns.iter().any(|column| column.is_wide);
        let fixed_share = if self.columns.iter().any(|column| column.is_pinned) { 0.25 } else { 0.4 };
        let widths = self.columns.iter().enumerate().map(|(at, column)| {
            let (width, is_set) = state.widths.get(&column.title).copied().unwrap_or((WIDTHS.min, false));
            // A column that never scrolls away must leave room for the others.
            let is_fixed = (at == 0 || column.is_pinned) && self.columns.len() > 1;
            let width = if is_fixed && !is_set { width.min(room * fixed_share) } else { width };
            (width, is_set || (has_wide && !column.is_wide))
        });
        let (total, free) = widths
            .clone()
            .fold((0.0, 0.0), |(total, free), (width, is_set)| (total + width, free + f32::from(!is_set)));
        let spare = (room - total).max(0.0) / f32::max(free, 1.0);
        let ends = widths.scan(0.0, |edge, (width, is_set)| {
            *edge += width + if is_set { 0.0 } else { spare };
            Some(*edge)
        });
        std::iter::once(0.0).chain(ends).collect()
    }

    /// Answers the width that the title needs, and its response.
    fn paint_title(&self, ui: &Ui, column: usize, id: Id, area: Rect, clip: Rect) -> (f32, Response) {
        let Column { title, note, is_number, .. } = &self.columns[column];
        let painter = ui.painter_at(clip);
        let colours = palette(ui);
        let gap = if note.is_empty() { 0.0 } else { 7.0 };
        let needed =
            paint::width_of(&painter, title, self.title_font) + gap + paint::width_of(&painter, note, Font::Small);
        let mut room = area.shrink2(vec2(PADDING - 1.0, 0.0));
        if *is_number {
            room.min.x = room.left().max(room.right() - needed);
        }
        let taken = paint::text(&painter, room, Align::Min, title, self.title_font, colours.text);
        paint::text(&painter, room.with_min_x(taken.right() + gap), Align::Min, note, Font::Small, colours.faint);
        let name = || format!("{title} {note}").trim_end().to_owned();
        let response = ui.interact(area.intersect(clip), id.with("title"), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::ColumnHeader, true, name()));
        (needed, response)
    }

    /// A column grows with what scrolls into it, until the user drags its edge.
    fn fit(&self, ui: &Ui, state: &mut GridState, column: usize, needed: f32, title: Rect, id: Id) {
        let (width, is_set) = state.widths.entry(self.columns[column].title.clone()).or_insert((WIDTHS.min, false));
        let edge = ui
            .interact(title.with_min_x(title.right() - 6.0), id.with("edge"), Sense::DRAG)
            .on_hover_and_drag_cursor(CursorIcon::ResizeColumn);
        edge.widget_info(|| WidgetInfo::labeled(Role::Splitter, true, say!(grid_resize_column)));
        let wanted =
            if self.columns[column].is_wide { needed + 2.0 * PADDING } else { WIDTHS.clamp(needed + 2.0 * PADDING) };
        if let Some(pointer) = edge.interact_pointer_pos() {
            *width = (pointer.x - title.left() + 3.0).max(WIDTHS.min);
            *is_set = true;
        } else if !*is_set && wanted > *width {
            *width = wanted;
            ui.request_repaint();
        }
    }

    fn follow_keys(&self, ui: &Ui, response: &Response, state: &mut GridState, rows_shown: f64) -> bool {
        if !response.has_focus() || self.rows == 0 || self.columns.is_empty() {
            return false;
        }
        let filter = EventFilter { horizontal_arrows: true, vertical_arrows: true, ..EventFilter::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
        let presses =
            |forward, back| ui.input(|input| input.num_presses(forward) as i64 - input.num_presses(back) as i64);
        if self.frames_cursor && ui.input_mut(|input| input.consume_key(eframe::egui::Modifiers::COMMAND, Key::A)) {
            state.anchor = Some((self.rows - 1, self.columns.len() - 1));
            state.cursor = Some((0, 0));
        }
        let down = presses(Key::ArrowDown, Key::ArrowUp)
            + rows_shown as i64 * presses(Key::PageDown, Key::PageUp)
            + self.rows as i64 * presses(Key::End, Key::Home);
        let across = presses(Key::ArrowRight, Key::ArrowLeft);
        if (down, across) == (0, 0) {
            return false;
        }
        let (row, column) = state.cursor.unwrap_or((state.top as u64, 0));
        let row = row.saturating_add_signed(down).min(self.rows - 1);
        let column = column.saturating_add_signed(across as isize).min(self.columns.len() - 1);
        state.move_to((row, column), self.frames_cursor && ui.input(|input| input.modifiers.shift));
        state.top = state.top.max(row as f64 + 1.0 - rows_shown).min(row as f64);
        state.revealed = Some((column, 1));
        true
    }
}

/// Takes the wheel where the grid can move, and leaves it to the page where it cannot.
fn scroll(ui: &Ui, frame: Rect, state: &mut GridState, last_top: f64, last_left: f64) {
    let is_hovered = ui.rect_contains_pointer(frame);
    for (axis, position, last, unit) in
        [(1, &mut state.top, last_top, ROW_HEIGHT), (0, &mut state.left, last_left, 1.0)]
    {
        if is_hovered && last > 0.01 {
            *position -= f64::from(ui.input_mut(|input| std::mem::take(&mut input.smooth_scroll_delta[axis])) / unit);
        }
        *position = position.min(last).max(0.0);
    }
}
