//! Where the page is in the window, and how large the things on it are.

use super::screen_layout::ScreenLayout;
use eframe::egui::emath::TSTransform;
use eframe::egui::{Pos2, Rect, Vec2, lerp, vec2};

/// On a touch screen a unit of the page takes at least this many points, so that text can be read on a phone.
const MIN_TOUCH_UNIT: f32 = 0.75;
/// The least page that every panel can be laid out on.
const MIN_PAGE_SIZE: Vec2 = vec2(480.0, 360.0);
/// The largest text size, as a factor of the usual one.
const MAX_TEXT_SCALE: f32 = 2.0;

/// The page of one frame.
pub(super) struct PageLayout {
    /// The page, in its own units. Its middle is that of the screen.
    pub page: Rect,
    pub to_window: TSTransform,
    /// What it covers of the window.
    pub area_in_window: Rect,
}

impl PageLayout {
    /// The page that covers the screen.
    pub(super) fn on_screen(screen: &ScreenLayout, text_scale: f32) -> PageLayout {
        PageLayout {
            page: screen.screen / text_scale,
            to_window: screen.to_window * TSTransform::from_scaling(text_scale),
            area_in_window: screen.area_in_window,
        }
    }

    /// The page of a touch screen. It takes the bars beside the screen too, since that is where thumbs are.
    pub(super) fn for_touch(screen: &ScreenLayout, window: Rect, text_scale: f32) -> PageLayout {
        let largest_unit = (window.size() / MIN_PAGE_SIZE).min_elem();
        let usual_unit = screen.to_window.scaling.max(MIN_TOUCH_UNIT).min(largest_unit);
        let growth = (text_scale - 1.0) / (MAX_TEXT_SCALE - 1.0);
        let unit = lerp(usual_unit..=largest_unit.min(usual_unit * MAX_TEXT_SCALE), growth);
        PageLayout {
            page: Rect::from_min_size(Pos2::ZERO, window.size() / unit),
            to_window: TSTransform::new(window.min.to_vec2(), unit),
            area_in_window: window,
        }
    }
}
