//! Sprites as egui images, for menus, panels and the window itself.

use eframe::egui::{ColorImage, IconData};
use wickmoor_assets::{PictureError, program_icon, quest_icon, thumbnail};
use wickmoor_quest::tables::{Sprite, Tables};

const ICON_SIDE_PIXELS: u32 = 128;

/// A whole sprite in its idle pose, drawn to fit a square of the given side.
pub fn sprite_image(sprite: &Sprite, max_side_pixels: f32) -> Result<ColorImage, PictureError> {
    let bitmap = thumbnail(sprite, max_side_pixels)?;
    Ok(ColorImage::from_rgba_premultiplied([bitmap.size.x as usize, bitmap.size.y as usize], &bitmap.pixels))
}

/// The icon of a window that plays a quest or, with none, the program's own.
pub fn window_icon(tables: Option<&Tables>) -> IconData {
    let image = match tables {
        Some(tables) => quest_icon(tables, ICON_SIDE_PIXELS),
        None => program_icon(ICON_SIDE_PIXELS),
    };
    IconData { width: image.width(), height: image.height(), rgba: image.into_raw() }
}
