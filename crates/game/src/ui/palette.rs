//! The colours of menus and panels.

use eframe::egui::Color32;
use wickmoor_quest::tables::Colour;

/// The near black beside the screen, in a window of another shape.
pub const SURROUND: Color32 = Color32::from_rgb(13, 9, 22);
/// The dark violet of plates, and of text on a light ground.
pub const INK: Color32 = Color32::from_rgb(35, 26, 53);
/// The violet of what is set into a plate, such as a button or an empty gauge.
pub const WELL: Color32 = Color32::from_rgb(58, 47, 84);
/// The rim of a plate.
pub const BRASS: Color32 = Color32::from_rgb(190, 140, 92);
/// The colour of headings, and of the button that has the cursor.
pub const GOLD: Color32 = Color32::from_rgb(255, 200, 87);
/// The colour of ordinary text.
pub const CREAM: Color32 = Color32::from_rgb(255, 244, 220);
/// The colour of text that matters less.
pub const FAINT: Color32 = Color32::from_rgb(183, 171, 205);
/// The colour of defeats and errors.
pub const DANGER: Color32 = Color32::from_rgb(255, 110, 130);

/// A quest's colour as one of egui's.
pub fn to_color32(colour: Colour) -> Color32 {
    let [red, green, blue] = colour.to_array().map(|channel| (channel * 255.0) as u8);
    Color32::from_rgb(red, green, blue)
}
