//! The map on the screen: panning, zooming, and drawing it with the game's own renderer.

use super::MapEditor;
use super::things::things;
use crate::desk::{Desk, Go};
use crate::pictures::swatch;
use crate::theme::*;
use eframe::egui::{self, Color32, ColorImage, Key, Modifiers, PointerButton, Pos2, Rect, Response, Sense, Ui, pos2};
use glam::Vec2;
use wickmoor_quest::tables::{self, LayerLook, Scene, Solid, Tables};
use wickmoor_tilemap::EMPTY;
use wickmoor_view::{Survey, TILE, View};

/// With more tiles than this in view, each is drawn as one plain colour.
const MOST_TILES: f32 = 7000.0;
const MOST_LANDMARKS: usize = 64;
/// Points a tile.
const ZOOMS: (f32, f32) = (0.25, 160.0);

#[derive(Clone, Copy)]
pub(super) struct Camera {
    /// In tiles; `None` until it has been fitted to the map.
    middle: Option<Vec2>,
    pub zoom: f32,
    rect: Rect,
}

impl Default for Camera {
    fn default() -> Self {
        Camera { middle: None, zoom: 32.0, rect: Rect::ZERO }
    }
}

impl Camera {
    pub(super) fn fit(&mut self) {
        self.middle = None;
    }

    pub(super) fn look_at(&mut self, at: Vec2) {
        (self.middle, self.zoom) = (Some(at), self.zoom.max(24.0));
    }

    pub(super) fn percent(&self) -> f32 {
        self.zoom / TILE * 100.0
    }

    pub(super) fn in_window(&self, at: Vec2) -> Pos2 {
        self.rect.center() + ((at - self.middle.unwrap_or_default()) * self.zoom).to_array().into()
    }

    pub(super) fn area(&self, corner: Vec2, size: Vec2) -> Rect {
        Rect::from_two_pos(self.in_window(corner), self.in_window(corner + size))
    }

    pub(super) fn on_map(&self, at: Pos2) -> Vec2 {
        self.middle.unwrap_or_default() + Vec2::from_array((at - self.rect.center()).into()) / self.zoom
    }

    pub(super) fn seen(&self) -> tables::Rect {
        tables::Rect { min: self.on_map(self.rect.min), max: self.on_map(self.rect.max) }
    }

    /// Says whether the pointer is taken up with panning.
    fn steer(&mut self, ui: &Ui, response: &Response, map: Vec2) -> bool {
        // When a panel comes or goes, the map stays where it is on the screen.
        let shift = response.rect.center() - std::mem::replace(&mut self.rect, response.rect).center();
        if shift != response.rect.center().to_vec2() {
            self.middle = self.middle.map(|middle| middle + Vec2::from_array(shift.into()) / self.zoom);
        }
        if self.middle.is_none() && map != Vec2::ZERO {
            let room = Vec2::from_array(self.rect.size().into());
            (self.middle, self.zoom) = (Some(map / 2.0), (room / (map + 1.5)).min_element().clamp(ZOOMS.0, TILE));
        }
        let keyed = |keys: [Key; 2]| keys.into_iter().any(|key| pressed(ui, Modifiers::COMMAND, key));
        let mut factor = match () {
            _ if keyed([Key::Plus, Key::Equals]) => 1.5,
            _ if keyed([Key::Minus; 2]) => 1.0 / 1.5,
            _ if keyed([Key::Num0; 2]) => TILE / self.zoom,
            _ => 1.0,
        };
        let (mut pan, space) = (egui::Vec2::ZERO, ui.input(|input| input.key_down(Key::Space)));
        if response.contains_pointer() {
            (factor, pan) = ui.input(|input| (factor * input.zoom_delta(), input.smooth_scroll_delta()));
        }
        if response.dragged_by(PointerButton::Middle) || space && response.dragged() {
            pan += response.drag_delta();
        }
        let pivot = response.hover_pos().unwrap_or(self.rect.center());
        let before = self.on_map(pivot);
        self.zoom = (self.zoom * factor).clamp(ZOOMS.0, ZOOMS.1);
        let moved = before - self.on_map(pivot) - Vec2::from_array(pan.into()) / self.zoom;
        self.middle = self.middle.map(|middle| (middle + moved).clamp(Vec2::ZERO, map));
        space
    }
}

fn plain_colour(q: &Tables, scene: &Scene, number: i32) -> Color32 {
    let tileset = &q[scene.tileset];
    let Some((tile, ground)) =
        tileset.tile(number).and_then(|tile| Some((tile, tileset.grounds.get(tile.ground.unwrap_or(0))?)))
    else {
        return swatch(number);
    };
    match tile.solid {
        _ if tile.spawn.is_some_and(|kind| !q[kind].transitions.is_empty()) => DANGER,
        _ if tile.spawn.is_some() => BRASS,
        _ if tile.role.is_some() => GOLD,
        Solid::Wall => colour(ground.colour * 0.4),
        _ => colour(ground.colour * if tile.stands.is_empty() { 1.0 } else { 0.75 }),
    }
}

impl MapEditor {
    pub(super) fn canvas(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let quest = desk.quest.clone();
        let found = quest.as_ref().and_then(|quest| Some((quest.tables(), quest.tables().scene_named(&self.scene)?)));
        let Some((q, scene)) = found.filter(|_| self.plan.fault.is_none()).map(|(q, scene)| (q, &q[scene])) else {
            return self.excuse(ui, desk);
        };
        let (response, painter) =
            ui.allocate_painter(ui.available_size().max(egui::Vec2::splat(8.0)), Sense::click_and_drag());
        let response = named(response, "The map");
        let panning = self.camera.steer(ui, &response, self.plan.size().as_vec2());
        self.pointer = response.hover_pos().or(response.interact_pointer_pos()).map(|at| self.camera.on_map(at));
        let mut things = things(desk, &self.plan, &self.scene);
        if self.tool.is_for_tiles() {
            self.paint(ui, &response, desk, panning);
        } else {
            self.handle(ui, &response, desk, &mut things, panning);
        }
        let seen = self.camera.seen();
        let is_far = seen.size().element_product() > MOST_TILES;
        let ghost = if is_far { Vec::new() } else { self.ghost() };
        if is_far {
            self.overview(&painter, q, scene);
        } else {
            let look = |n: usize| {
                let look = scene.layers.get(n).copied().unwrap_or(LayerLook::PLAIN);
                // A layer that is hidden in Tiled shows faintly while it is painted on.
                let opacity = if self.hidden.contains(&n) {
                    0.0
                } else {
                    look.tint.w.max(if n == self.layer { 0.5 } else { 0.0 })
                };
                LayerLook { tint: if look.tint.w > 0.0 { look.tint } else { glam::Vec4::ONE }.with_w(opacity), ..look }
            };
            let looks: Vec<LayerLook> = (0..self.plan.layers.len()).map(look).collect();
            let standing: Vec<_> = things.iter().filter_map(|thing| Some((thing.look.clone()?, thing.at))).collect();
            let survey = Survey {
                scene,
                layers: &self.plan.layers,
                looks: &looks,
                things: &standing,
                screen: seen,
                lit: self.overlays.light,
            };
            let view = self.view.get_or_insert_with(|| View::new(0));
            painter
                .add(view.survey(q, &survey, response.rect.width() * ui.pixels_per_point()).into_shape(response.rect));
        }
        self.overlay(&painter, q, scene, &things);
        for (at, tile) in ghost.into_iter().rev() {
            self.plan.layers[self.layer].set(at, tile);
        }
    }

    fn overview(&mut self, painter: &egui::Painter, q: &Tables, scene: &Scene) {
        let (size, options) = (self.plan.size(), egui::TextureOptions::NEAREST);
        if std::mem::take(&mut self.overview.1) || self.overview.0.is_none() {
            let (mut pixels, mut last) = (vec![DEEP; size.element_product().max(1) as usize], (EMPTY, DEEP));
            for (_, layer) in self.plan.layers.iter().enumerate().filter(|(n, _)| !self.hidden.contains(n)) {
                for (pixel, &tile) in pixels.iter_mut().zip(layer.rows().flatten()).filter(|(_, tile)| **tile != EMPTY)
                {
                    last = if tile == last.0 { last } else { (tile, plain_colour(q, scene, tile)) };
                    *pixel = last.1;
                }
            }
            let roles: Vec<i32> =
                q[scene.tileset].tiles.iter().filter(|it| it.1.role.is_some()).map(|it| *it.0).collect();
            let image = ColorImage::new([size.x.max(1) as usize, size.y.max(1) as usize], pixels);
            let has_role = |&(_, tile): &(_, i32)| roles.contains(&tile);
            let cells = self.plan.layers.iter().filter(|_| !roles.is_empty()).flat_map(|layer| layer.iter());
            self.landmarks = cells.filter(has_role).map(|(at, _)| at).take(MOST_LANDMARKS).collect();
            self.overview.0 = Some(painter.ctx().load_texture("overview", image, options));
        }
        if let Some(texture) = &self.overview.0 {
            let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
            painter.image(texture.id(), self.camera.area(Vec2::ZERO, size.as_vec2()), whole, Color32::WHITE);
        }
        for at in self.landmarks.iter().map(|cell| self.camera.in_window(cell.as_vec2() + 0.5)) {
            painter.circle(at, 5.0, GOLD, (2.0, INK));
        }
    }

    fn excuse(&self, ui: &mut Ui, desk: &mut Desk) {
        let error = desk.problems.iter().find(|problem| problem.is_error && problem.cell.is_none());
        ui.add_space(60.0);
        ui.vertical_centered(|ui| {
            ui.label(
                self.plan
                    .fault
                    .as_deref()
                    .or(error.map(|_| "The map can be drawn once the errors are mended."))
                    .unwrap_or("…"),
            );
            if let Some(error) = error.filter(|_| ui.button("Show the fault").clicked()) {
                desk.go = Some(Go::Text(error.file.clone(), error.bytes.clone()));
            }
        });
    }
}
