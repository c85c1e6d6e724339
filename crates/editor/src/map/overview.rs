//! The map at one pixel to a tile, for when too much of it is in sight for the game's renderer.

use super::camera::Camera;
use super::open_scene::OpenScene;
use crate::thumbnails::placeholder_colour;
use crate::{theme, widgets};
use eframe::egui::{Color32, ColorImage, Painter, TextureHandle, TextureOptions};
use glam::{IVec2, Vec2};
use wickmoor_quest::tables::{Solid, Tables, Tileset};
use wickmoor_tilemap::EMPTY;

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
            let image = render(tables, tileset, scene);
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

fn render(tables: &Tables, tileset: &Tileset, scene: &OpenScene) -> ColorImage {
    let size = scene.maps.size().max(IVec2::ONE);
    let mut pixels = vec![theme::DEEP; size.element_product() as usize];
    // Most tiles are the same as the one before.
    let mut last_tile = EMPTY;
    let mut last_colour = theme::DEEP;
    for layer in scene.visible_layers() {
        for (pixel, &tile) in pixels.iter_mut().zip(layer.rows().flatten()) {
            if tile == EMPTY {
                continue;
            }
            if tile != last_tile {
                last_tile = tile;
                last_colour = tile_colour(tables, tileset, tile);
            }
            *pixel = last_colour;
        }
    }
    ColorImage::new([size.x as usize, size.y as usize], pixels)
}

fn tile_colour(tables: &Tables, tileset: &Tileset, number: i32) -> Color32 {
    let Some(tile) = tileset.tile(number) else { return placeholder_colour(number) };
    let Some(ground) = tileset.grounds.get(tile.ground.unwrap_or(0)) else { return placeholder_colour(number) };
    if let Some(kind) = tile.spawn {
        if tables[kind].transitions.is_empty() { theme::BRASS } else { theme::DANGER }
    } else if tile.role.is_some() {
        theme::GOLD
    } else if tile.solid == Solid::Wall {
        theme::to_color32(ground.colour * 0.4)
    } else if tile.stands.is_empty() {
        theme::to_color32(ground.colour)
    } else {
        theme::to_color32(ground.colour * 0.75)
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
