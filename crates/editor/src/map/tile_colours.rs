//! One colour for each tile, for pictures of a map that are too small for the tiles' own.

use crate::theme;
use crate::thumbnails::placeholder_colour;
use eframe::egui::{Color32, ColorImage};
use glam::{IVec2, UVec4, uvec4};
use std::collections::HashMap;
use wickmoor_quest::tables::{Solid, Tables, Tile, Tileset};
use wickmoor_tilemap::{EMPTY, Grid, TileImage};

/// A tile whose picture is less opaque than this, on the whole, leaves the colour of the one under it.
const MIN_MEAN_ALPHA: u32 = 64;

/// A picture of some layers with a pixel for every `step` tiles each way.
pub(crate) fn picture_of_layers<'a>(
    tables: &Tables,
    tileset: &Tileset,
    layers: impl Iterator<Item = &'a Grid<i32>>,
    map_size: IVec2,
    step: usize,
) -> ColorImage {
    let size = map_size.max(IVec2::ONE).to_array().map(|side| (side as usize).div_ceil(step));
    let mut pixels = vec![theme::DEEP; size[0] * size[1]];
    let mut colours = colours_of_pictures(tileset);
    // Most tiles are the same as the one before.
    let mut last = (EMPTY, None);
    for layer in layers {
        for (pixels, row) in pixels.chunks_mut(size[0]).zip(layer.rows().step_by(step)) {
            for (pixel, &tile) in pixels.iter_mut().zip(row.iter().step_by(step)) {
                if tile != last.0 {
                    let colour = colours
                        .entry(wickmoor_tilemap::unflipped(tile))
                        .or_insert_with(|| plain_colour(tables, tileset, tile));
                    last = (tile, colour.filter(|_| tile != EMPTY));
                }
                *pixel = last.1.unwrap_or(*pixel);
            }
        }
    }
    ColorImage::new(size, pixels)
}

/// The mean colour of each tile that is cut from a picture. One that cannot be decoded is among the quest's problems.
fn colours_of_pictures(tileset: &Tileset) -> HashMap<i32, Option<Color32>> {
    let mut colours = HashMap::new();
    for (index, picture) in tileset.pictures.iter().enumerate() {
        let Ok(pixels) = picture.pixels() else { continue };
        let pixel_at = |x, y| pixels.get_pixel_checked(x, y).map_or([0; 4], |pixel| pixel.0);
        for (&number, tile) in &tileset.tiles {
            if let Some(image) = tile.image.filter(|image| image.picture == index) {
                colours.insert(number, mean_colour(image, pixel_at));
            }
        }
    }
    colours
}

fn mean_colour(image: TileImage, pixel_at: impl Fn(u32, u32) -> [u8; 4]) -> Option<Color32> {
    const SAMPLES: u32 = 4;
    let mut sum = UVec4::ZERO;
    for sample in 0..SAMPLES * SAMPLES {
        let share = glam::uvec2(sample % SAMPLES, sample / SAMPLES) * 2 + 1;
        let point = image.corner + image.size * share / (2 * SAMPLES);
        let [red, green, blue, alpha] = pixel_at(point.x, point.y).map(u32::from);
        sum += uvec4(red * alpha, green * alpha, blue * alpha, alpha);
    }
    let mean = sum / sum.w.max(1);
    (sum.w / (SAMPLES * SAMPLES) >= MIN_MEAN_ALPHA).then(|| Color32::from_rgb(mean.x as u8, mean.y as u8, mean.z as u8))
}

fn plain_colour(tables: &Tables, tileset: &Tileset, number: i32) -> Option<Color32> {
    let colour = tileset.tile(number).and_then(|tile| declared_colour(tables, tileset, tile));
    Some(colour.unwrap_or_else(|| placeholder_colour(number)))
}

fn declared_colour(tables: &Tables, tileset: &Tileset, tile: &Tile) -> Option<Color32> {
    let ground = tileset.grounds.get(tile.ground.unwrap_or(0))?;
    Some(if let Some(kind) = tile.spawn {
        if tables[kind].transitions.is_empty() { theme::BRASS } else { theme::DANGER }
    } else if tile.role.is_some() {
        theme::GOLD
    } else if tile.solid == Solid::Wall {
        theme::to_color32(ground.colour * 0.4)
    } else if tile.stands.is_empty() {
        theme::to_color32(ground.colour)
    } else {
        theme::to_color32(ground.colour * 0.75)
    })
}
