//! Small pictures of sprites and tiles, for palettes.

use crate::theme::{CREAM, DEEP, colour};
use eframe::egui::{Align2, Color32, ColorImage, FontId, Painter, Pos2, Rect, TextureHandle, TextureOptions, pos2};
use std::collections::HashMap;
use wickmoor_quest::tables::{SpriteId, Tables, TilesetId};

const SIDE: f32 = 96.0;

#[derive(Default)]
pub(crate) struct Pictures {
    sprites: HashMap<SpriteId, Option<TextureHandle>>,
    sheets: HashMap<(TilesetId, usize), Option<TextureHandle>>,
}

/// A steady colour for a number that has no picture.
pub(crate) fn swatch(number: i32) -> Color32 {
    let channel = |turn: f32| (110.0 + 50.0 * (number as f32 * 2.4 + turn).sin()) as u8;
    Color32::from_rgb(channel(0.0), channel(2.1), channel(4.2))
}

fn fitted(size: eframe::egui::Vec2, within: Rect) -> Rect {
    Rect::from_center_size(within.center(), size * (within.size() / size).min_elem())
}

impl Pictures {
    pub(crate) fn reload(&mut self, old: &Tables, new: &Tables) {
        if old.sprites != new.sprites || old.tilesets != new.tilesets {
            *self = Pictures::default();
        }
    }

    pub(crate) fn sprite(&mut self, painter: &Painter, q: &Tables, sprite: SpriteId, rect: Rect) {
        let load =
            || Some(painter.ctx().load_texture("", wickmoor_view::picture(&q[sprite], SIDE)?, Default::default()));
        if let Some(texture) = self.sprites.entry(sprite).or_insert_with(load) {
            let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
            painter.image(texture.id(), fitted(texture.resolution_vec2(), rect), whole, Color32::WHITE);
        }
    }

    pub(crate) fn tile(&mut self, painter: &Painter, q: &Tables, tileset: TilesetId, number: i32, rect: Rect) {
        let Some(tile) = q[tileset].tile(number) else {
            painter.rect_filled(rect, 4.0, swatch(number));
            painter.text(rect.center(), Align2::CENTER_CENTER, number, FontId::proportional(12.0), CREAM);
            return;
        };
        let ground = q[tileset].grounds.get(tile.ground.unwrap_or(0));
        painter.rect_filled(rect, 4.0, ground.map_or(DEEP, |ground| colour(ground.colour)));
        if let Some(cut) = tile.cut {
            let load = || {
                let pixels = q[tileset].pictures[cut.picture].pixels().ok()?;
                let size = [pixels.width() as usize, pixels.height() as usize];
                let fits = size[0].max(size[1]) <= painter.ctx().input(|input| input.max_texture_side);
                fits.then(|| {
                    painter.ctx().load_texture(
                        "",
                        ColorImage::from_rgba_unmultiplied(size, &pixels),
                        TextureOptions::NEAREST,
                    )
                })
            };
            if let Some(sheet) = self.sheets.entry((tileset, cut.picture)).or_insert_with(load) {
                let share = |at: glam::UVec2| {
                    (eframe::egui::Vec2::from(at.as_vec2().to_array()) / sheet.resolution_vec2()).to_pos2()
                };
                let uv = Rect::from_min_max(share(cut.corner), share(cut.corner + cut.size));
                painter.image(sheet.id(), fitted(cut.size.as_vec2().to_array().into(), rect), uv, Color32::WHITE);
            }
        }
        let standing = tile.stands.iter().filter_map(|stand| stand.sprites.first().copied());
        for sprite in standing.chain(tile.spawn.and_then(|kind| Some(q[kind].look()?.sprite))) {
            self.sprite(painter, q, sprite, rect.shrink(2.0));
        }
    }
}
