//! Laying things out from the top down, on a plate that is as tall as they are and scrolls when the page is not.

use super::canvas::{Canvas, Pass};
use super::geometry::rect;
use super::palette::{BRASS, WELL};
use super::scroll::{CursorButton, ScrollExtent};
use super::text_style::TextStyle;
use crate::input::CORNER_WIDTH;
use eframe::egui::{Align2, Rect, Vec2, pos2, vec2};

/// The usual room between a plate's edge and its content.
const PADDING: f32 = 24.0;
/// The usual least room between a plate and the edge of the page.
const PAGE_MARGIN: Vec2 = vec2(12.0, 22.0);
/// Content that is scrolled is still drawn this far into the padding above and below.
const SCROLL_OVERHANG: f32 = 14.0;
const SCROLL_BAR_WIDTH: f32 = 6.0;
/// The room between the content and the scroll bar.
const SCROLL_BAR_GAP: f32 = 9.0;
/// The room that an area leaves at its right for a scroll bar.
const SCROLL_BAR_ROOM: f32 = 18.0;
/// A slower frame scrolls no further than one of this length.
const MAX_FRAME_SECONDS: f32 = 0.1;

/// A strip of the page that is filled from the top down.
#[derive(Clone, Copy)]
pub(super) struct Column {
    pub left: f32,
    pub right: f32,
    /// Where the next thing goes.
    pub y: f32,
}

impl Column {
    /// The distance between its edges.
    pub(super) fn width(&self) -> f32 {
        self.right - self.left
    }

    /// Takes a row of this height, and leaves a gap below it.
    pub(super) fn take_row(&mut self, height: f32, gap: f32) -> Rect {
        let row = rect(self.left, self.y, self.width(), height);
        self.y += height + gap;
        row
    }

    /// Draws a centred paragraph, and leaves a gap below it. An empty text takes no room and leaves no gap.
    pub(super) fn paragraph(&mut self, canvas: &mut Canvas, text: &str, style: TextStyle, gap: f32) {
        if text.is_empty() {
            return;
        }
        let top = pos2((self.left + self.right) / 2.0, self.y);
        let drawn = canvas.text(text, top, Align2::CENTER_TOP, style.wrapped(self.width()));
        self.y = drawn.bottom() + gap;
    }
}

/// A plate that holds a [`Column`].
#[derive(Clone, Copy)]
pub(super) struct ColumnPlate {
    /// It is narrower if the page is.
    pub width: f32,
    /// Where on the page it stands.
    pub anchor: Align2,
    /// Room at the bottom that does not scroll, which the caller fills.
    pub footer_height: f32,
    /// The room between its edge and its content. A picture has half as much, inside its rim.
    pub padding: f32,
    /// The least room between it and the edge of the page.
    pub page_margin: Vec2,
    /// Whether it keeps clear of the buttons in the corner of a touch screen.
    pub avoids_corner: bool,
}

impl ColumnPlate {
    /// A plate with no footer.
    pub(super) fn new(width: f32, anchor: Align2) -> ColumnPlate {
        ColumnPlate {
            width,
            anchor,
            footer_height: 0.0,
            padding: PADDING,
            page_margin: PAGE_MARGIN,
            avoids_corner: true,
        }
    }

    /// Draws the plate, and returns where it lies. `content` is run twice: once to measure and once to draw.
    pub(super) fn draw(self, canvas: &mut Canvas, content: impl Fn(&mut Canvas, &mut Column)) -> Rect {
        let mut room = canvas.page.shrink2(self.page_margin);

        if self.avoids_corner && canvas.is_touch() && room.width() > room.height() {
            room = room.shrink2(vec2(canvas.units(CORNER_WIDTH), 0.0));
        }
        let padding = canvas.skin.map_or(self.padding, |skin| skin.rim_width + self.padding / 2.0);
        let content_width = self.width.min(room.width()) - 2.0 * padding;
        let measured = measure(canvas, content_width, &content);

        let size = vec2(content_width, measured.height + self.footer_height) + Vec2::splat(2.0 * padding);
        let plate = self.anchor.align_size_within_rect(size.min(room.size()), room);
        canvas.plate(plate);
        let view = plate.shrink(padding).with_max_y(plate.bottom() - padding - self.footer_height);
        let offset = scroll(canvas, view, &measured.extent(view, padding));

        let rim_width = canvas.skin.map_or(0.0, |skin| skin.rim_width);
        let overhang = SCROLL_OVERHANG.min(padding - rim_width);
        draw_clipped(canvas, view.translate(vec2(0.0, -offset)), view.expand2(vec2(padding, overhang)), content);
        plate
    }
}

/// Draws `content` in an area that scrolls if it must. `content` is run twice: once to measure and once to draw.
///
/// It follows the button that has the cursor or, if there is none, the keys for up and down.
pub(super) fn scrolled(canvas: &mut Canvas, area: Rect, content: impl Fn(&mut Canvas, &mut Column)) {
    let view = area.with_max_x(area.right() - SCROLL_BAR_ROOM);
    let measured = measure(canvas, view.width(), &content);
    let offset = scroll(canvas, view, &measured.extent(view, 0.0));
    draw_clipped(canvas, view.translate(vec2(0.0, -offset)), area, content);
}

/// How tall some content is, and where its cursor lies.
pub(super) struct Measurement {
    pub height: f32,
    cursor: Option<CursorButton>,
}

impl Measurement {
    fn extent(&self, view: Rect, cursor_margin: f32) -> ScrollExtent {
        ScrollExtent { content_height: self.height, view_height: view.height(), cursor: self.cursor, cursor_margin }
    }
}

/// Runs `content` in a column of some width, without drawing anything.
pub(super) fn measure(canvas: &mut Canvas, width: f32, content: impl Fn(&mut Canvas, &mut Column)) -> Measurement {
    let mut column = Column { left: 0.0, right: width, y: 0.0 };
    canvas.pass = Pass::Measuring { cursor: None };
    content(canvas, &mut column);
    let cursor = match canvas.pass {
        Pass::Measuring { cursor } => cursor,
        Pass::Drawing => None,
    };
    canvas.pass = Pass::Drawing;
    Measurement { height: column.y, cursor }
}

/// Draws `content` from the top of an area down, leaving out whatever is outside `clip`.
fn draw_clipped(canvas: &mut Canvas, area: Rect, clip: Rect, content: impl Fn(&mut Canvas, &mut Column)) {
    let outer_clip = canvas.painter.clip_rect();
    canvas.painter.set_clip_rect(canvas.page_to_window * clip);
    content(canvas, &mut Column { left: area.left(), right: area.right(), y: area.top() });
    canvas.painter.set_clip_rect(outer_clip);
}

/// Moves the scrolling on by a frame, draws a scroll bar if one is needed, and returns how far down the content is.
fn scroll(canvas: &mut Canvas, view: Rect, extent: &ScrollExtent) -> f32 {
    let dragged_points = std::mem::take(&mut canvas.state.scroll.dragged_points);
    let wheel_distance = canvas.units(canvas.ui.input(|input| input.smooth_scroll_delta().y) + dragged_points);
    let elapsed_seconds = canvas.ui.input(|input| input.stable_dt).min(MAX_FRAME_SECONDS);
    let offset = canvas.state.scroll.update(extent, wheel_distance, elapsed_seconds);
    if extent.overflows() {
        let share_in_view = extent.view_height / extent.content_height;
        let track = rect(view.right() + SCROLL_BAR_GAP, view.top(), SCROLL_BAR_WIDTH, view.height());
        let thumb_top = track.top() + offset * share_in_view;
        let thumb = rect(track.left(), thumb_top, SCROLL_BAR_WIDTH, view.height() * share_in_view);
        canvas.fill(track, SCROLL_BAR_WIDTH / 2.0, canvas.recess_colour(WELL));
        canvas.fill(thumb, SCROLL_BAR_WIDTH / 2.0, canvas.skin.map_or(BRASS, |skin| skin.text_colour));
    }
    offset
}
