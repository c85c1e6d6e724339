//! Where the screen is in the window.

use super::geometry::to_egui;
use eframe::egui::emath::TSTransform;
use eframe::egui::{Pos2, Rect, vec2};
use wickmoor_quest::tables::Style;
use wickmoor_view::{PIXELS_PER_TILE, Viewport};

/// Whatever the shape of the view, the screen is at least this large, so that menus fit on it.
const MIN_SCREEN_SIZE: glam::Vec2 = glam::vec2(960.0, 720.0);
/// A window smaller than this share of the screen has nothing drawn in it.
const MIN_SCREEN_SCALE: f32 = 0.02;

/// The screen of one quest in one window.
#[derive(Clone, Copy)]
pub(super) struct ScreenLayout {
    /// The screen, in its own units. It has the shape of the quest's view.
    pub screen: Rect,
    /// The side of a tile, in the screen's units.
    pub tile_side: f32,
    pub to_window: TSTransform,
    /// What the screen covers of the window, to whole pixels.
    pub area_in_window: Rect,
}

impl ScreenLayout {
    /// The layout before any window has been seen.
    pub(super) const UNKNOWN: ScreenLayout = ScreenLayout {
        screen: Rect::ZERO,
        tile_side: PIXELS_PER_TILE,
        to_window: TSTransform::IDENTITY,
        area_in_window: Rect::ZERO,
    };

    /// Fits a quest's screen into a part of the window, if that has room for it.
    pub(super) fn fit(style: &Style, area: Rect, pixels_per_point: f32) -> Option<ScreenLayout> {
        let tile_side = (MIN_SCREEN_SIZE / style.view_size).max_element();
        let screen = Rect::from_min_size(Pos2::ZERO, to_egui(style.view_size * tile_side).round());
        let room = (area.size() / screen.size()).min_elem();
        if room.is_nan() || room < MIN_SCREEN_SCALE {
            return None;
        }
        let viewport = Viewport::fit(style, glam::vec2(area.width(), area.height()) * pixels_per_point);
        let area_corner_in_pixels = (vec2(area.left(), area.top()) * pixels_per_point).round();
        let corner = (area_corner_in_pixels + to_egui(viewport.corner_in_pixels)) / pixels_per_point;
        Some(ScreenLayout {
            screen,
            tile_side,
            to_window: TSTransform::new(corner, viewport.pixels_per_tile / pixels_per_point / tile_side),
            area_in_window: Rect::from_min_size(corner.to_pos2(), to_egui(viewport.size_in_pixels) / pixels_per_point),
        })
    }
}
