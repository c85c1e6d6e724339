//! The map at one pixel to a tile, for when too much of it is in sight for the game's renderer.

use super::camera::Camera;
use super::open_scene::OpenScene;
use super::tile_colours::picture_of_layers;
use crate::{theme, widgets};
use eframe::egui::{Color32, Painter, TextureHandle, TextureOptions};
use glam::{IVec2, Vec2};
use wickmoor_quest::tables::{Tables, Tileset};

const MAX_LANDMARKS: usize = 64;

/// A picture of the whole map, which is kept until the map changes.
#[derive(Default)]
pub(super) struct Overview {
    texture: Option<TextureHandle>,
    /// The cells of entrances and exits, which would be too small to find.
    landmarks: Vec<IVec2>,
}

impl Overview {
    pub(super) fn draw(
        &mut self,
        painter: &Painter,
        camera: &Camera,
        tables: &Tables,
        tileset: &Tileset,
        scene: &mut OpenScene,
    ) {
        if scene.has_new_look || self.texture.is_none() {
            scene.has_new_look = false;
            let image = picture_of_layers(tables, tileset, scene.visible_layers(), scene.maps.size(), 1);
            self.texture = Some(painter.ctx().load_texture("overview", image, TextureOptions::NEAREST));
            self.landmarks = find_landmarks(tileset, scene);
        }
        if let Some(texture) = &self.texture {
            let rect = camera.area_to_window(Vec2::ZERO, scene.maps.size().as_vec2());
            painter.image(texture.id(), rect, widgets::WHOLE_TEXTURE, Color32::WHITE);
        }
        for cell in &self.landmarks {
            painter.circle(camera.map_to_window(cell.as_vec2() + 0.5), 5.0, theme::GOLD, (2.0, theme::INK));
        }
    }
}

fn find_landmarks(tileset: &Tileset, scene: &OpenScene) -> Vec<IVec2> {
    let with_role: Vec<i32> =
        tileset.tiles.iter().filter(|(_, tile)| tile.role.is_some()).map(|(&number, _)| number).collect();
    if with_role.is_empty() {
        return Vec::new();
    }
    let cells = scene.maps.layers.iter().flat_map(|layer| layer.iter());
    cells.filter(|(_, tile)| with_role.contains(tile)).map(|(cell, _)| cell).take(MAX_LANDMARKS).collect()
}
