//! How far a panel that is too tall for the page has been scrolled.

use eframe::egui::Rect;

/// In page units a second, while up or down is held.
const KEY_SCROLL_SPEED: f32 = 320.0;

/// The button that has the cursor.
#[derive(Clone, Copy)]
pub(super) struct CursorButton {
    pub index: usize,
    /// From the top of the panel's content.
    pub rect: Rect,
}

/// A panel's content, and the room that there is to show it in.
pub(super) struct ScrollExtent {
    pub content_height: f32,
    pub view_height: f32,
    pub cursor: Option<CursorButton>,
    /// The room that is kept round the cursor's button when it is brought into view.
    pub cursor_margin: f32,
}

impl ScrollExtent {
    /// Whether there is more content than room.
    pub(super) fn overflows(&self) -> bool {
        self.max_offset() >= 1.0
    }

    fn max_offset(&self) -> f32 {
        self.content_height - self.view_height
    }
}

/// The scrolling of the open panel.
#[derive(Default)]
pub(super) struct ScrollState {
    /// Whether up and down scroll it, as they do when it overflows and has no cursor to follow.
    pub follows_keys: bool,
    /// Below 0 while up is held, and above 0 while down is.
    pub key_direction: f32,
    /// How far down a finger has dragged the content since the last frame, in the window's points.
    pub dragged_points: f32,
    offset: f32,
    /// As it was in the last frame. Another height is taken to mean another panel.
    content_height: f32,
    cursor_index: Option<usize>,
}

impl ScrollState {
    /// Follows the cursor, the wheel and the keys for one frame. Returns how far down the content is scrolled.
    pub(super) fn update(&mut self, extent: &ScrollExtent, wheel_distance: f32, elapsed_seconds: f32) -> f32 {
        let cursor_index = extent.cursor.map(|cursor| cursor.index);
        let is_new_content = self.content_height != extent.content_height;
        let has_cursor_moved = self.cursor_index != cursor_index;
        self.content_height = extent.content_height;
        self.cursor_index = cursor_index;
        if is_new_content || !extent.overflows() {
            self.offset = 0.0;
        }
        if !extent.overflows() {
            return 0.0;
        }

        self.follows_keys = extent.cursor.is_none();
        if self.follows_keys {
            self.offset += self.key_direction * KEY_SCROLL_SPEED * elapsed_seconds;
        }
        // What was dragged before this content came was meant for something else.
        if !is_new_content {
            self.offset -= wheel_distance;
        }
        if let Some(cursor) = extent.cursor
            && (is_new_content || has_cursor_moved)
        {
            self.bring_into_view(cursor, extent);
        }
        self.offset = self.offset.clamp(0.0, extent.max_offset());
        self.offset
    }

    fn bring_into_view(&mut self, cursor: CursorButton, extent: &ScrollExtent) {
        // What stands above the first button comes into view with it.
        let top = if cursor.index == 0 { 0.0 } else { cursor.rect.top() - extent.cursor_margin };
        let bottom = cursor.rect.bottom() + extent.cursor_margin;
        self.offset = self.offset.min(top).max(bottom - extent.view_height);
    }
}
