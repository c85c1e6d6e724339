//! Small pictures of sprites and tiles, for palettes, and the sprites' silhouettes.

use crate::silhouette::Silhouette;
use crate::{theme, widgets};
use eframe::egui::{self, Align2, Color32, ColorImage, Context, FontId, Painter, Rect, TextureHandle, TextureOptions};
use glam::UVec2;
use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use wickmoor_assets::ArtSizes;
use wickmoor_quest::tables::{SpriteId, Tables, TilesetId};

const SPRITE_SIDE_IN_PIXELS: f32 = 96.0;

/// One of a tileset's pictures.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct TilesetPicture {
    tileset: TilesetId,
    index: usize,
}

/// A cache of textures. A picture that cannot be drawn is remembered as `None`; the problem list says why.
#[derive(Default)]
pub(crate) struct Thumbnails {
    sprites: HashMap<SpriteId, Option<TextureHandle>>,
    tileset_pictures: HashMap<TilesetPicture, Option<TextureHandle>>,
    silhouettes: RefCell<HashMap<SpriteId, Option<Rc<Silhouette>>>>,
    sizes: OnceCell<ArtSizes>,
}

impl Thumbnails {
    /// Forgets every texture if an edit has changed the art.
    pub(crate) fn reload(&mut self, old: &Tables, new: &Tables) {
        if old.sprites != new.sprites || old.tilesets != new.tilesets {
            *self = Thumbnails::default();
        }
        // A picture's size may follow from who wears it.
        self.silhouettes.take();
        self.sizes.take();
    }

    /// The shape of a sprite, at the size that it has in the quest.
    pub(crate) fn silhouette(&self, tables: &Tables, sprite: SpriteId) -> Option<Rc<Silhouette>> {
        let measure = || Silhouette::of(tables, sprite, self.sizes.get_or_init(|| ArtSizes::of(tables))).map(Rc::new);
        self.silhouettes.borrow_mut().entry(sprite).or_insert_with(measure).clone()
    }

    /// Draws a sprite as large as fits in `rect`.
    pub(crate) fn draw_sprite(&mut self, painter: &Painter, tables: &Tables, sprite: SpriteId, rect: Rect) {
        let texture = self.sprites.entry(sprite).or_insert_with(|| load_sprite(painter.ctx(), tables, sprite));
        if let Some(texture) = texture {
            let place = fit_inside(texture.resolution_vec2(), rect);
            painter.image(texture.id(), place, widgets::WHOLE_TEXTURE, Color32::WHITE);
        }
    }

    /// Draws a tile: its ground, its part of a picture, and whatever stands on it.
    pub(crate) fn draw_tile(
        &mut self,
        painter: &Painter,
        tables: &Tables,
        tileset: TilesetId,
        number: i32,
        rect: Rect,
    ) {
        let Some(tile) = tables[tileset].tile(number) else {
            painter.rect_filled(rect, 4.0, placeholder_colour(number));
            painter.text(rect.center(), Align2::CENTER_CENTER, number, FontId::proportional(12.0), theme::CREAM);
            return;
        };
        let ground = tables[tileset].grounds.get(tile.ground.unwrap_or(0));
        painter.rect_filled(rect, 4.0, ground.map_or(theme::DEEP, |ground| theme::to_color32(ground.colour)));
        if let Some(image) = tile.image {
            let picture = TilesetPicture { tileset, index: image.picture };
            let entry = self.tileset_pictures.entry(picture);
            if let Some(texture) = entry.or_insert_with(|| load_tileset_picture(painter.ctx(), tables, picture)) {
                draw_part(painter, texture, image.corner, image.size, rect);
            }
        }
        for stand in &tile.stands {
            if let Some(&sprite) = stand.sprites.first() {
                self.draw_sprite(painter, tables, sprite, rect.shrink(2.0));
            }
        }
        if let Some(look) = tile.spawn.and_then(|kind| tables[kind].look()) {
            self.draw_sprite(painter, tables, look.sprite, rect.shrink(2.0));
        }
    }
}

/// A colour for a tile that has no picture. The same number always gets the same one.
pub(crate) fn placeholder_colour(number: i32) -> Color32 {
    let channel = |phase: f32| (110.0 + 50.0 * (number as f32 * 2.4 + phase).sin()) as u8;
    Color32::from_rgb(channel(0.0), channel(2.1), channel(4.2))
}

fn load_sprite(context: &Context, tables: &Tables, sprite: SpriteId) -> Option<TextureHandle> {
    // A picture that cannot be decoded is among the quest's problems already.
    let image = wickmoor_view::sprite_image(&tables[sprite], SPRITE_SIDE_IN_PIXELS).ok()?;
    Some(context.load_texture("sprite", image, TextureOptions::default()))
}

fn load_tileset_picture(context: &Context, tables: &Tables, picture: TilesetPicture) -> Option<TextureHandle> {
    // A picture that cannot be decoded is among the quest's problems already.
    let pixels = tables[picture.tileset].pictures[picture.index].pixels().ok()?;
    let width = pixels.width() as usize;
    let height = pixels.height() as usize;
    if width.max(height) > context.input(|input| input.max_texture_side) {
        return None;
    }
    let image = ColorImage::from_rgba_unmultiplied([width, height], &pixels);
    Some(context.load_texture("tileset", image, TextureOptions::NEAREST))
}

/// Draws a rectangle of a texture, given in pixels, as large as fits in `rect`.
fn draw_part(painter: &Painter, texture: &TextureHandle, corner: UVec2, size: UVec2, rect: Rect) {
    let to_egui = |pixels: UVec2| egui::vec2(pixels.x as f32, pixels.y as f32);
    let min = to_egui(corner) / texture.resolution_vec2();
    let max = to_egui(corner + size) / texture.resolution_vec2();
    let coordinates = Rect::from_min_max(min.to_pos2(), max.to_pos2());
    painter.image(texture.id(), fit_inside(to_egui(size), rect), coordinates, Color32::WHITE);
}

/// The largest rectangle of this shape in the middle of `bounds`.
pub(crate) fn fit_inside(size: egui::Vec2, bounds: Rect) -> Rect {
    Rect::from_center_size(bounds.center(), size * (bounds.size() / size).min_elem())
}
