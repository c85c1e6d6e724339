//! The quest's `style`.

use super::compiler::Compiler;
use crate::tables::{BoxPicture, DialogueBoxStyle, Style};
use crate::words::{style, top};
use glam::{Vec2, vec2};

/// The pixels along a tile's side that the usual view has in the usual window.
const USUAL_WINDOW_PIXELS_PER_TILE: f32 = 48.0;

impl Compiler<'_> {
    /// Compiles the view and the switches. Sprites and maps depend on them, so this comes before those.
    pub(super) fn style_settings(&mut self, line: top::Style) {
        let pixels_per_tile = line.find::<style::Pixels>().map(|pixels| pixels.size());
        let view_size = match line.find::<style::View>() {
            Some(view) => vec2(view.width(), view.height()),
            None => pixels_per_tile.map_or(Style::USUAL_VIEW_SIZE, view_size_for_pixel_art),
        };
        let show = line.find_or_default::<style::Show>();
        let font = line.find_or_default::<style::Font>();
        self.tables.style = Style {
            view_size,
            pixels_per_tile,
            damage_numbers: show.damage(),
            health_bars: show.health_bars(),
            area_glow: show.glow(),
            corner_plate: show.corner_plate().unwrap_or(pixels_per_tile.is_none()),
            plate: None,
            dialogue_box: None,
            font_scale: font.scale(),
            font_pixels: font.pixels(),
        };
    }

    /// Compiles the lines that name sprites.
    pub(super) fn style_pictures(&mut self, line: top::Style) {
        if let Some(plate) = line.find::<style::Plate>() {
            let sprite = self.id(plate.picture());
            self.tables.style.plate =
                Some(BoxPicture { sprite, border_in_pixels: plate.border(), text_colour: plate.text() });
        }
        if let Some(dialogue_box) = line.find::<style::DialogueBox>() {
            let background = BoxPicture {
                sprite: self.id(dialogue_box.picture()),
                border_in_pixels: dialogue_box.border(),
                text_colour: dialogue_box.text(),
            };
            let portrait_frame = self.optional_id(dialogue_box.frame());
            let arrow = self.optional_id(dialogue_box.arrow());
            self.tables.style.dialogue_box = Some(DialogueBoxStyle { background, portrait_frame, arrow });
        }
    }
}

/// The view that is nearest to the usual one, of those that fill the usual window with whole pixels.
fn view_size_for_pixel_art(pixels_per_tile: u32) -> Vec2 {
    let pixels_per_tile = pixels_per_tile.max(1) as f32;
    let magnification = (USUAL_WINDOW_PIXELS_PER_TILE / pixels_per_tile).round().max(1.0);
    Style::USUAL_VIEW_SIZE * (USUAL_WINDOW_PIXELS_PER_TILE / (pixels_per_tile * magnification))
}
