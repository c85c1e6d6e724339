//! Drawing the quest's sprites on the page. In pixel art, each of their pixels covers whole pixels of the window.

use super::canvas::Canvas;
use super::textures::Rendering;
use eframe::egui::{Color32, Pos2, Rect, Shape, TextureHandle, Vec2, pos2};
use wickmoor_quest::tables::SpriteId;
use wickmoor_view::PIXELS_PER_TILE;

/// A picture has this many more pixels than it is shown with, so that it stays sharp when it is enlarged.
const PICTURE_OVERSAMPLING: f32 = 1.5;
/// Pictures are made in steps of this many pixels, so that resizing the window seldom makes new ones.
const PICTURE_SIZE_STEP: f32 = 16.0;
/// Pixel art may be this much larger than its box, if that lets its pixels be as large as the world's.
const PIXEL_ART_OVERFLOW: f32 = 1.15;

/// A square on the page in which a picture is centred.
#[derive(Clone, Copy)]
pub(super) struct PictureBox {
    pub centre: Pos2,
    /// The picture's longer side at rest.
    pub side: f32,
    /// A passing change of size, for which no new texture is made.
    pub scale: f32,
}

impl PictureBox {
    /// A box at rest.
    pub(super) fn new(centre: Pos2, side: f32) -> PictureBox {
        PictureBox { centre, side, scale: 1.0 }
    }

    /// The same box, for a moment this many times larger.
    pub(super) fn scaled(self, scale: f32) -> PictureBox {
        PictureBox { scale, ..self }
    }
}

impl Canvas<'_> {
    /// Draws a sprite as a still picture.
    pub(super) fn picture(&mut self, sprite: SpriteId, place: PictureBox, tint: Color32) {
        let rendering = if self.is_pixel_art(sprite) {
            Rendering::OwnSize
        } else {
            let shown_pixels = place.side * self.window_pixels_per_unit();
            let steps = (shown_pixels * PICTURE_OVERSAMPLING / PICTURE_SIZE_STEP).ceil();
            Rendering::Fitted { side_in_pixels: (steps * PICTURE_SIZE_STEP) as u32 }
        };
        if let Some(texture) = self.texture(sprite, rendering) {
            self.fit_texture(sprite, &texture, place, tint);
        }
    }

    /// Draws one of a sprite's textures as large as its box allows.
    pub(super) fn fit_texture(&mut self, sprite: SpriteId, texture: &TextureHandle, place: PictureBox, tint: Color32) {
        let resolution = texture.resolution_vec2();
        let mut pixel_side = place.side / resolution.max_elem();
        if self.is_pixel_art(sprite) {
            let steps = [self.pixel_side(sprite), 1.0 / self.window_pixels_per_unit()];
            let limit = pixel_side * PIXEL_ART_OVERFLOW;
            if let Some(step) = steps.into_iter().find(|&step| step <= limit) {
                pixel_side = step * (pixel_side / step).round().min((limit / step).floor());
            }
        }
        let rect = Rect::from_center_size(place.centre, resolution * pixel_side * place.scale);
        self.paint_texture(sprite, texture, rect, tint);
    }

    /// The room that a sprite takes when it is as large as it would be in the world. A damaged one takes none.
    pub(super) fn own_size(&mut self, sprite: SpriteId) -> Vec2 {
        let Some(texture) = self.texture(sprite, Rendering::OwnSize) else { return Vec2::ZERO };
        texture.resolution_vec2() * self.pixel_side(sprite)
    }

    /// The side of an icon, which is `usual` unless it is pixel art. That is as large as in the world, up to a tile.
    pub(super) fn icon_side(&mut self, sprite: SpriteId, usual: f32) -> f32 {
        if self.is_pixel_art(sprite) {
            self.own_size(sprite).max_elem().min(self.state.layout.tile_side)
        } else {
            usual
        }
    }

    /// Draws a sprite as large as it would be in the world.
    pub(super) fn picture_at_own_size(&mut self, sprite: SpriteId, centre: Pos2) {
        let Some(texture) = self.texture(sprite, Rendering::OwnSize) else { return };
        let rect = Rect::from_center_size(centre, self.own_size(sprite));
        self.paint_texture(sprite, &texture, rect, Color32::WHITE);
    }

    /// A texture of a sprite, unless it cannot be made.
    pub(super) fn texture(&mut self, sprite: SpriteId, rendering: Rendering) -> Option<TextureHandle> {
        self.state.textures.get(self.ui.ctx(), self.tables, sprite, rendering)
    }

    /// Fills a rectangle with one of a sprite's textures.
    pub(super) fn paint_texture(&self, sprite: SpriteId, texture: &TextureHandle, rect: Rect, tint: Color32) {
        let mut rect = self.page_to_window * rect;
        if self.is_pixel_art(sprite) {
            // A picture whose pixels are as large as the world's then lies on the world's grid.
            let pixels_per_point = self.ui.pixels_per_point();
            let step =
                (rect.width() / texture.resolution_vec2().x * pixels_per_point).round().max(1.0) / pixels_per_point;
            let origin = self.state.layout.area_in_window.min;
            rect = Rect::from_min_size(origin + ((rect.min - origin) / step).round() * step, rect.size());
        }
        let whole_texture = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        self.paint_in_window(Shape::image(texture.id(), rect, whole_texture, tint));
    }

    /// The side on the page of one of a sprite's own pixels.
    pub(super) fn pixel_side(&mut self, sprite: SpriteId) -> f32 {
        let scale = self.state.textures.scale(self.tables, sprite);
        let side = scale * self.state.layout.tile_side / PIXELS_PER_TILE;
        if !self.is_pixel_art(sprite) {
            return side;
        }
        (side * self.window_pixels_per_unit()).round().max(1.0) / self.window_pixels_per_unit()
    }

    /// Whether a sprite is a bitmap in a quest of pixel art.
    pub(super) fn is_pixel_art(&self, sprite: SpriteId) -> bool {
        self.tables.style.pixels_per_tile.is_some() && self.tables[sprite].sheet.is_some()
    }
}
