//! Sprites as egui images, for menus, panels and the window itself.

use eframe::egui::{ColorImage, IconData};
use wickmoor_assets::{PictureError, thumbnail};
use wickmoor_quest::tables::{Asset, Sprite};

const ICON_SIDE_PIXELS: f32 = 128.0;

/// A whole sprite in its idle pose, drawn to fit a square of the given side.
pub fn sprite_image(sprite: &Sprite, max_side_pixels: f32) -> Result<ColorImage, PictureError> {
    let bitmap = thumbnail(sprite, max_side_pixels)?;
    Ok(ColorImage::from_rgba_premultiplied([bitmap.size.x as usize, bitmap.size.y as usize], &bitmap.pixels))
}

/// The program's own icon, for its windows.
pub fn window_icon() -> IconData {
    let file = Asset { path: "icon.svg".into(), bytes: include_bytes!("icon.svg")[..].into() };
    let sprite = Sprite { file, ..Sprite::default() };
    let image = sprite_image(&sprite, ICON_SIDE_PIXELS).expect("the built-in icon is a valid SVG");
    let rgba = image.pixels().iter().flat_map(|pixel| pixel.to_srgba_unmultiplied()).collect();
    IconData { rgba, width: image.width() as u32, height: image.height() as u32 }
}
