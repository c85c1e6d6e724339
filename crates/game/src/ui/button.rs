//! The button that menus, panels and the timeline are made of.

use super::canvas::{Canvas, Pass};
use super::column::Column;
use super::palette::{BRASS, CREAM, FAINT, GOLD, INK, WELL};
use super::plate::PlateSkin;
use super::scroll::CursorButton;
use super::state::ButtonArea;
use super::text_style::TextStyle;
use eframe::egui::{self, Align2, Color32, Rect, Role, Sense, WidgetInfo, accesskit, vec2};

const CORNER_RADIUS: f32 = 10.0;
/// The room to the left of a label and to the right of a detail.
const SIDE_PADDING: f32 = 20.0;
/// The room on each side of a label that stands alone, in the middle.
const LONE_LABEL_PADDING: f32 = 6.0;
/// The room above and below the text, as a share of its size.
const VERTICAL_PADDING: f32 = 0.45;
/// With less room than this between them, the detail goes under the label, and both are centred.
const MIN_DETAIL_GAP: f32 = 16.0;
/// The size of the detail, as a share of the label's.
const DETAIL_SIZE: f32 = 0.86;

/// One choice of a menu or a panel.
#[derive(Clone, Copy, Default)]
pub(super) struct Button<'a> {
    /// Its place among the choices, which a click on it gives.
    pub index: usize,
    pub label: &'a str,
    /// Smaller text on the right. It may be empty.
    pub detail: &'a str,
    pub text_size: f32,
    pub has_cursor: bool,
    /// Whether it looks as if it had the cursor, as the tab of an open page does.
    pub is_lit: bool,
    pub is_disabled: bool,
    /// Whether the detail is a number between two arrows that can be clicked.
    pub is_dial: bool,
}

/// How a button's texts fit into a width.
struct ButtonLayout {
    height: f32,
    label_style: TextStyle,
    label_anchor: Align2,
    detail_style: TextStyle,
    detail_anchor: Align2,
}

impl Button<'_> {
    /// Draws it as the next row of a column, as tall as its texts need. Returns where it lies.
    pub(super) fn draw_in_column(&self, canvas: &mut Canvas, column: &mut Column, gap: f32) -> Rect {
        let height = self.layout(canvas, column.width()).height;
        let rect = column.take_row(height, gap);
        self.draw(canvas, rect);
        rect
    }

    /// Draws it, and notes where it can be clicked.
    pub(super) fn draw(&self, canvas: &mut Canvas, rect: Rect) {
        canvas.fill(rect, CORNER_RADIUS, self.background(canvas));
        if self.has_cursor && self.is_disabled {
            match canvas.skin {
                Some(skin) => canvas.outline(rect, CORNER_RADIUS, 3.0, skin.text_colour),
                None => canvas.outline(rect, CORNER_RADIUS, 2.0, BRASS),
            }
        }

        let layout = self.layout(canvas, rect.width());
        let mut inside = rect.shrink2(vec2(SIDE_PADDING, self.text_size * VERTICAL_PADDING));
        if self.is_dial && canvas.is_touch() {
            // The arrow that turns it up needs a finger's room.
            inside.max.x -= SIDE_PADDING;
        }
        let label_position = layout.label_anchor.pos_in_rect(&inside);
        canvas.undescribed_text(self.label, label_position, layout.label_anchor, layout.label_style);
        let detail_position = layout.detail_anchor.pos_in_rect(&inside);
        let detail_rect = canvas.text(self.detail, detail_position, layout.detail_anchor, layout.detail_style);

        self.note_area(canvas, rect, self.is_dial.then_some(detail_rect));
    }

    /// Notes where it can be clicked, for something that the caller draws in its place.
    pub(super) fn add_click_area(&self, canvas: &mut Canvas, rect: Rect) {
        self.note_area(canvas, rect, None);
    }

    /// The colour of its label.
    pub(super) fn ink(&self, canvas: &Canvas) -> Color32 {
        canvas.colour_on_plate(self.text_colour(canvas, CREAM))
    }

    fn looks_chosen(&self) -> bool {
        self.has_cursor || self.is_lit
    }

    fn note_area(&self, canvas: &mut Canvas, rect: Rect, dial: Option<Rect>) {
        if let Pass::Measuring { cursor } = &mut canvas.pass
            && self.has_cursor
        {
            *cursor = Some(CursorButton { index: self.index, rect });
        }
        let Some(rect_in_window) = canvas.visible_part_in_window(rect) else { return };
        let id = self.describe(canvas, rect_in_window);
        let dial_in_window = dial.map(|dial| canvas.page_to_window * dial);
        canvas.state.buttons.push(ButtonArea { index: self.index, id, rect_in_window, dial_in_window });
        canvas.state.labelled_targets.push((self.label.to_owned(), rect_in_window));
    }

    fn background(&self, canvas: &Canvas) -> Color32 {
        if self.is_disabled {
            canvas.recess_colour(WELL).gamma_multiply(0.5)
        } else if self.looks_chosen() {
            canvas.colour_on_plate(GOLD)
        } else {
            canvas.recess_colour(WELL)
        }
    }

    /// The colour of a text that has this one when the button is neither chosen nor disabled.
    fn text_colour(&self, canvas: &Canvas, usual: Color32) -> Color32 {
        if self.is_disabled {
            canvas.colour_on_plate(FAINT).gamma_multiply(0.55)
        } else if self.looks_chosen() {
            canvas.skin.map_or(INK, PlateSkin::inverse_text_colour)
        } else {
            usual
        }
    }

    fn layout(&self, canvas: &Canvas, width: f32) -> ButtonLayout {
        let padding = if self.detail.is_empty() { LONE_LABEL_PADDING } else { SIDE_PADDING };
        let text_width = width - 2.0 * padding;
        let label_style = TextStyle::bold(self.text_size, self.text_colour(canvas, CREAM)).wrapped(text_width);
        let detail_style =
            TextStyle::plain(self.text_size * DETAIL_SIZE, self.text_colour(canvas, FAINT)).wrapped(text_width);
        let label_size = canvas.measure(self.label, label_style);
        let detail_size = canvas.measure(self.detail, detail_style);

        let mut text_height = label_size.y.max(self.text_size);
        let mut label_anchor = Align2::LEFT_CENTER;
        let mut detail_anchor = Align2::RIGHT_CENTER;
        if self.detail.is_empty() {
            label_anchor = Align2::CENTER_CENTER;
            detail_anchor = Align2::CENTER_CENTER;
        } else if detail_size.x > 0.0 && label_size.x + MIN_DETAIL_GAP + detail_size.x > text_width {
            text_height += detail_size.y;
            label_anchor = Align2::CENTER_TOP;
            detail_anchor = Align2::CENTER_BOTTOM;
        }
        let height = canvas.target_side(text_height + self.text_size * (2.0 * VERTICAL_PADDING));
        ButtonLayout { height, label_style, label_anchor, detail_style, detail_anchor }
    }

    /// Tells screen readers of it, and returns the id that they know it by.
    fn describe(&self, canvas: &Canvas, rect_in_window: Rect) -> egui::Id {
        // A screen reader follows the focus, and speaks again when that moves to another id.
        let id = egui::Id::unique((self.index, self.label));
        let sense = if canvas.owns_window { Sense::focusable_noninteractive() } else { Sense::hover() };
        let response = canvas.ui.interact(rect_in_window, id, sense);

        response.widget_info(|| WidgetInfo::labeled(Role::Button, !self.is_disabled, canvas.expand(self.label)));
        canvas.ui.ctx().accesskit_node_builder(id, |node| {
            node.add_action(accesskit::Action::Click);
            node.set_description(self.detail.trim_matches(['◂', '▸', ' ']));
        });
        if canvas.owns_window && self.has_cursor && !response.has_focus() {
            response.request_focus();
        }
        id
    }
}
