//! A plate that is as tall as what is on it, and scrolls when the page is not.

use super::canvas::{Canvas, Type};
use super::{BRASS, WELL, rect};
use eframe::egui::{Align2, Rect, pos2, vec2};

const PADDING: f32 = 24.0;
/// Page units a second, while up or down is held.
const SCROLL_SPEED: f32 = 320.0;

/// Things are put in it from the top down.
#[derive(Clone, Copy)]
pub(super) struct Column {
    pub left: f32,
    pub right: f32,
    pub y: f32,
}

impl Column {
    pub(super) fn width(&self) -> f32 {
        self.right - self.left
    }

    pub(super) fn take(&mut self, height: f32, gap: f32) -> Rect {
        let taken = rect(self.left, self.y, self.width(), height);
        self.y += height + gap;
        taken
    }

    /// Centred.
    pub(super) fn write(&mut self, canvas: &mut Canvas, text: &str, style: Type, gap: f32) {
        if !text.is_empty() {
            let top = pos2((self.left + self.right) / 2.0, self.y);
            self.y = canvas.text(text, top, Align2::CENTER_TOP, style.within(self.width())).bottom() + gap;
        }
    }
}

impl Canvas<'_> {
    /// `body` is run once to measure and once to draw. `foot` is room at the bottom that does not scroll.
    pub(super) fn sheet(
        &mut self,
        width: f32,
        anchor: Align2,
        foot: f32,
        body: impl Fn(&mut Self, &mut Column),
    ) -> Rect {
        let room = self.page.shrink2(vec2(12.0, 22.0));
        let inner = width.min(room.width()) - 2.0 * PADDING;
        let mut column = Column { left: 0.0, right: inner, y: 0.0 };
        self.trial_run = Some(None);
        body(self, &mut column);
        let (height, chosen) = (column.y, self.trial_run.take().flatten());
        let size = vec2(inner, height + foot) + vec2(2.0, 2.0) * PADDING;
        let plate = anchor.align_size_within_rect(size.min(room.size()), room);
        self.plate(plate);
        let view = plate.shrink(PADDING).with_max_y(plate.bottom() - PADDING - foot);
        let offset = self.scrolled(view, height, chosen);
        let whole = self.painter.clip_rect();
        self.painter.set_clip_rect(self.to_window * view.expand2(vec2(PADDING, 14.0)));
        body(self, &mut Column { left: view.left(), right: view.right(), y: view.top() - offset });
        self.painter.set_clip_rect(whole);
        plate
    }

    /// How far down, following the cursor, the wheel and the keys.
    fn scrolled(&mut self, view: Rect, height: f32, chosen: Option<(usize, Rect)>) -> f32 {
        let (scroll, most) = (&mut self.kit.scroll, height - view.height());
        let before = std::mem::replace(&mut scroll.of, (height, chosen.map(|(n, _)| n)));
        if before.0 != height || most < 1.0 {
            scroll.offset = 0.0;
        }
        if most < 1.0 {
            return 0.0;
        }
        scroll.is_by_keys = chosen.is_none();
        let (wheel, seconds) = self.ui.input(|input| (input.smooth_scroll_delta().y, input.stable_dt.min(0.1)));
        scroll.offset +=
            f32::from(scroll.is_by_keys) * scroll.push * SCROLL_SPEED * seconds - wheel / self.to_window.scaling;
        if let Some((n, button)) = chosen.filter(|_| before != scroll.of) {
            // What stands above the first button comes with it.
            let top = if n == 0 { 0.0 } else { button.top() - PADDING };
            scroll.offset = scroll.offset.min(top).max(button.bottom() + PADDING - view.height());
        }
        scroll.offset = scroll.offset.clamp(0.0, most);
        let (offset, rail) = (scroll.offset, rect(view.right() + 9.0, view.top(), 6.0, view.height()));
        self.fill(rail, 3.0, WELL);
        let share = view.height() / height;
        self.fill(rect(rail.left(), rail.top() + offset * share, 6.0, view.height() * share), 3.0, BRASS);
        offset
    }
}
