//! Plates: the boxes that most things stand on. They are dark with a brass rim, unless the quest has a picture for them.

use super::canvas::Canvas;
use super::palette::{BRASS, CREAM, INK, to_color32};
use super::textures::Rendering;
use eframe::egui::{Color32, Rect, Role, Vec2, vec2};
use glam::uvec2;
use wickmoor_quest::tables::BoxPicture;

/// The radius of a plate's corners.
pub(super) const PLATE_RADIUS: f32 = 12.0;
/// The width of a plate's rim.
pub(super) const PLATE_RIM_WIDTH: f32 = 2.5;

/// The least room between a picture's rim and what stands on it.
const RIM_CLEARANCE: f32 = 5.0;
/// A box is made of at most this many pixels each way, and then enlarged.
const MAX_BOX_SIDE_IN_PIXELS: f32 = 2048.0;

/// What a box's picture asks of the things that stand on it. Lengths are in page units.
#[derive(Clone, Copy)]
pub(super) struct PlateSkin {
    pub picture: BoxPicture,
    pub own_size: Vec2,
    pub rim_width: f32,
    pub text_colour: Color32,
}

impl PlateSkin {
    /// The colour of text on a patch that has the colour of the usual text.
    pub(super) fn inverse_text_colour(self) -> Color32 {
        if self.text_colour.intensity() > 0.5 { INK } else { Color32::WHITE }
    }
}

impl Canvas<'_> {
    /// The skin that a picture gives, unless the picture is damaged.
    pub(super) fn skin_of(&mut self, picture: BoxPicture) -> Option<PlateSkin> {
        let slices = self.state.textures.nine_slice(self.tables, picture)?;
        let pixel_side = self.pixel_side(picture.sprite);
        let contrasting_colour = if slices.is_light() { INK } else { CREAM };
        Some(PlateSkin {
            picture,
            own_size: vec2(slices.size().x as f32, slices.size().y as f32) * pixel_side,
            rim_width: slices.rim_width() as f32 * pixel_side,
            text_colour: picture.text_colour.map_or(contrasting_colour, to_color32),
        })
    }

    /// Runs `draw` with plates, and the text on them, in another skin.
    pub(super) fn with_skin<T>(&mut self, skin: PlateSkin, draw: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.skin.replace(skin);
        let outcome = draw(self);
        self.skin = before;
        outcome
    }

    /// The room to leave inside a plate's edge: the usual room, or more if the rim needs it.
    pub(super) fn plate_padding(&self, usual: Vec2) -> Vec2 {
        match self.skin {
            Some(skin) => usual.max(Vec2::splat(skin.rim_width + RIM_CLEARANCE)),
            None => usual,
        }
    }

    /// Draws a plate.
    pub(super) fn plate(&mut self, rect: Rect) {
        if let Some(skin) = self.skin {
            self.draw_box(skin.picture, rect);
        } else {
            let shadow = rect.translate(vec2(0.0, 3.0));
            self.outline(shadow, PLATE_RADIUS, 4.0, Color32::from_black_alpha(70));
            self.fill(rect, PLATE_RADIUS, INK.gamma_multiply(0.97));
            self.outline(rect, PLATE_RADIUS, PLATE_RIM_WIDTH, BRASS);
        }
        self.describe(rect, Role::Group, "");
    }

    /// The colour of a recess in a plate, such as a button or an empty gauge, which is `usual` on the game's own.
    pub(super) fn recess_colour(&self, usual: Color32) -> Color32 {
        self.skin.map_or(usual, |skin| skin.text_colour.gamma_multiply(0.14))
    }

    fn draw_box(&mut self, picture: BoxPicture, rect: Rect) {
        let pixel_side = self.pixel_side(picture.sprite).max(rect.size().max_elem() / MAX_BOX_SIDE_IN_PIXELS);
        let size = (rect.size() / pixel_side).round().max(Vec2::splat(1.0));
        let rendering = Rendering::Box { border: picture.border_in_pixels, size: uvec2(size.x as u32, size.y as u32) };
        let Some(texture) = self.texture(picture.sprite, rendering) else { return };
        let whole_pixels = Rect::from_center_size(rect.center(), size * pixel_side);
        self.paint_texture(picture.sprite, &texture, whole_pixels, Color32::WHITE);
    }
}
