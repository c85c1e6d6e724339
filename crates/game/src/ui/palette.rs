//! The colours of menus and panels.

use eframe::egui::Color32;

/// Beside the page, in a window of another shape.
pub const SURROUND: Color32 = Color32::from_rgb(13, 9, 22);
pub const INK: Color32 = Color32::from_rgb(35, 26, 53);
pub const WELL: Color32 = Color32::from_rgb(58, 47, 84);
pub const BRASS: Color32 = Color32::from_rgb(190, 140, 92);
pub const GOLD: Color32 = Color32::from_rgb(255, 200, 87);
pub const CREAM: Color32 = Color32::from_rgb(255, 244, 220);
pub const FAINT: Color32 = Color32::from_rgb(183, 171, 205);
pub const DANGER: Color32 = Color32::from_rgb(255, 110, 130);

pub fn colour(rgb: wickmoor_quest::tables::Colour) -> Color32 {
    let [r, g, b] = rgb.to_array().map(|channel| (channel * 255.0) as u8);
    Color32::from_rgb(r, g, b)
}
