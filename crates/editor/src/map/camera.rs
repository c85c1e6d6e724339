//! Panning and zooming over the map.

use crate::widgets;
use eframe::egui::{self, Key, Modifiers, PointerButton, Pos2, Rect, Response, Ui};
use glam::Vec2;
use wickmoor_quest::tables;
use wickmoor_view::PIXELS_PER_TILE;

const MIN_POINTS_PER_TILE: f32 = 0.25;
const MAX_POINTS_PER_TILE: f32 = 160.0;
/// Going to a place zooms in at least this far.
const CLOSE_POINTS_PER_TILE: f32 = 24.0;
const KEY_ZOOM_FACTOR: f32 = 1.5;
const FIT_MARGIN_IN_TILES: f32 = 1.5;

/// Which part of the map is shown, and where in the window.
#[derive(Clone, Copy)]
pub(super) struct Camera {
    /// `None` until it has been fitted to the map.
    centre_in_tiles: Option<Vec2>,
    pub points_per_tile: f32,
    /// Where the map was last drawn.
    viewport: Option<Rect>,
}

impl Default for Camera {
    fn default() -> Camera {
        Camera { centre_in_tiles: None, points_per_tile: 32.0, viewport: None }
    }
}

fn to_glam(vector: egui::Vec2) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}

/// Whether the key is held with which a drag pans, so that the tools must leave the drag alone.
pub(super) fn is_pan_key_held(ui: &Ui) -> bool {
    ui.input(|input| input.key_down(Key::Space))
}

impl Camera {
    /// Has the next frame bring the whole map into sight.
    pub(super) fn fit(&mut self) {
        self.centre_in_tiles = None;
    }

    pub(super) fn look_at(&mut self, position_in_tiles: Vec2) {
        self.centre_in_tiles = Some(position_in_tiles);
        self.points_per_tile = self.points_per_tile.max(CLOSE_POINTS_PER_TILE);
    }

    pub(super) fn zoom_percent(&self) -> f32 {
        self.points_per_tile / PIXELS_PER_TILE * 100.0
    }

    fn viewport(&self) -> Rect {
        self.viewport.unwrap_or(Rect::ZERO)
    }

    pub(super) fn map_to_window(&self, position_in_tiles: Vec2) -> Pos2 {
        let offset = (position_in_tiles - self.centre_in_tiles.unwrap_or(Vec2::ZERO)) * self.points_per_tile;
        self.viewport().center() + egui::vec2(offset.x, offset.y)
    }

    pub(super) fn window_to_map(&self, point: Pos2) -> Vec2 {
        self.centre_in_tiles.unwrap_or(Vec2::ZERO) + to_glam(point - self.viewport().center()) / self.points_per_tile
    }

    /// Where an area of the map is in the window.
    pub(super) fn area_to_window(&self, corner_in_tiles: Vec2, size_in_tiles: Vec2) -> Rect {
        Rect::from_two_pos(self.map_to_window(corner_in_tiles), self.map_to_window(corner_in_tiles + size_in_tiles))
    }

    /// The area that is in sight, in tiles.
    pub(super) fn visible_area(&self) -> tables::Rect {
        tables::Rect { min: self.window_to_map(self.viewport().min), max: self.window_to_map(self.viewport().max) }
    }

    /// Follows this frame's canvas, keys, wheel and drags.
    pub(super) fn update(&mut self, ui: &Ui, canvas: &Response, map_size_in_tiles: Vec2) {
        self.move_viewport(canvas.rect);
        if self.centre_in_tiles.is_none() && map_size_in_tiles != Vec2::ZERO {
            let room_per_tile = to_glam(canvas.rect.size()) / (map_size_in_tiles + FIT_MARGIN_IN_TILES);
            self.points_per_tile = room_per_tile.min_element().clamp(MIN_POINTS_PER_TILE, PIXELS_PER_TILE);
            self.centre_in_tiles = Some(map_size_in_tiles / 2.0);
        }
        let mut zoom_factor = self.zoom_by_keys(ui);
        let mut pan = egui::Vec2::ZERO;
        if canvas.contains_pointer() {
            zoom_factor *= ui.input(|input| input.zoom_delta());
            pan = ui.input(|input| input.smooth_scroll_delta());
        }
        if canvas.dragged_by(PointerButton::Middle) || (is_pan_key_held(ui) && canvas.dragged()) {
            pan += canvas.drag_delta();
        }
        // The place under the pointer stays under it.
        let pivot = canvas.hover_pos().unwrap_or(canvas.rect.center());
        let under_pivot = self.window_to_map(pivot);
        self.points_per_tile = (self.points_per_tile * zoom_factor).clamp(MIN_POINTS_PER_TILE, MAX_POINTS_PER_TILE);
        let shift = under_pivot - self.window_to_map(pivot) - to_glam(pan) / self.points_per_tile;
        if let Some(centre) = &mut self.centre_in_tiles {
            *centre = (*centre + shift).clamp(Vec2::ZERO, map_size_in_tiles);
        }
    }

    /// When a panel comes or goes, the map stays where it is on the screen.
    fn move_viewport(&mut self, viewport: Rect) {
        if let Some(old) = self.viewport
            && let Some(centre) = &mut self.centre_in_tiles
        {
            *centre += to_glam(viewport.center() - old.center()) / self.points_per_tile;
        }
        self.viewport = Some(viewport);
    }

    fn zoom_by_keys(&self, ui: &Ui) -> f32 {
        let is_pressed = |key| widgets::shortcut_pressed(ui, Modifiers::COMMAND, key);
        if is_pressed(Key::Plus) || is_pressed(Key::Equals) {
            KEY_ZOOM_FACTOR
        } else if is_pressed(Key::Minus) {
            1.0 / KEY_ZOOM_FACTOR
        } else if is_pressed(Key::Num0) {
            PIXELS_PER_TILE / self.points_per_tile
        } else {
            1.0
        }
    }
}
