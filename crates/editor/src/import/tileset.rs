//! A picture as a tileset, with its walls marked by clicking.

use super::cutting::{Cut, CutPicture};
use crate::map::wall_marks::{self, after_click, draw_mark, tile_line};
use crate::widgets;
use eframe::egui::{ColorImage, Ui};
use glam::{UVec2, uvec2};
use std::collections::BTreeMap;
use wickmoor_quest::tables::Solid;
use wickmoor_syntax::quote;

/// A pixel with no channel this bright is taken for a hole or an outline, and not for ground.
const MIN_GROUND_BRIGHTNESS: u8 = 40;

/// What has been said of a tileset's tiles.
pub(super) struct TilesetPlan {
    /// The tiles that are not open ground, by their rows and columns.
    solids: BTreeMap<(u32, u32), Solid>,
    /// What the drag that is under way makes of the tiles that it passes over, and the last of those.
    painting: Option<(Solid, UVec2)>,
    pub makes_scene: bool,
}

impl TilesetPlan {
    pub(super) fn new() -> TilesetPlan {
        TilesetPlan { solids: BTreeMap::new(), painting: None, makes_scene: true }
    }

    fn solid_at(&self, cell: UVec2) -> Solid {
        self.solids.get(&(cell.y, cell.x)).copied().unwrap_or(Solid::No)
    }

    /// Each tile's number and how solid it is.
    fn tiles(&self, count: UVec2) -> impl Iterator<Item = (i32, Solid)> {
        (0..count.element_product())
            .map(move |number| (number as i32, self.solid_at(uvec2(number % count.x, number / count.x))))
    }

    /// The number of the first tile that is this solid.
    pub(super) fn first(&self, solid: Solid, count: UVec2) -> Option<i32> {
        self.tiles(count).find(|&(_, other)| other == solid).map(|(number, _)| number)
    }

    /// The number of the open tile that is likeliest to be a floor: the most even one that hides what is behind it.
    pub(super) fn plainest_floor(&self, picture: &ColorImage, cut: Cut) -> Option<i32> {
        let open_tiles = self.tiles(cut.count()).filter(|&(_, solid)| solid == Solid::No).map(|(number, _)| number);
        open_tiles.min_by_key(|&number| unevenness(picture, cut, number as u32))
    }

    /// The tileset's declaration. Its picture has the same name.
    pub(super) fn declaration(&self, name: &str, cut: Cut) -> String {
        let count = cut.count();
        let name = quote(name);
        let mut text =
            format!("tileset {name} {{\n    picture {name} {} columns={} rows={}", cut.as_fields(), count.x, count.y);
        for (number, solid) in self.tiles(count).filter(|&(_, solid)| solid != Solid::No) {
            text += &format!("\n    {}", tile_line(number, solid));
        }
        text + "\n}"
    }

    pub(super) fn show_fields(&mut self, ui: &mut Ui) {
        ui.label(wall_marks::HELP);
        widgets::note(ui, "A drag marks many. Mark walls, above the map's palette, changes them later.");
        ui.checkbox(&mut self.makes_scene, "Add a scene to paint with it");
    }

    /// Takes clicks and drags on the picture, and marks the walls there.
    pub(super) fn mark(&mut self, picture: &CutPicture) {
        match picture.response.interact_pointer_pos().map(|pointer| picture.cell_at(pointer)) {
            Some(cell) => {
                let (solid, last) = self.painting.unwrap_or((after_click(self.solid_at(cell)), cell));
                // A quick drag passes several tiles in one frame.
                let step_count = last.chebyshev_distance(cell).max(1);
                for step in 1..=step_count {
                    let passed =
                        last.as_vec2().lerp(cell.as_vec2(), step as f32 / step_count as f32).round().as_uvec2();
                    self.solids.insert((passed.y, passed.x), solid);
                }
                self.painting = Some((solid, cell)).filter(|_| picture.response.is_pointer_button_down_on());
            }
            None => self.painting = None,
        }
        for (&(y, x), &solid) in &self.solids {
            draw_mark(&picture.painter, picture.cell_rect(uvec2(x, y)).shrink(1.0), solid);
        }
    }
}

/// How far a tile's pixels are from its first, all told. One that is clear or black counts as far from anything.
fn unevenness(picture: &ColorImage, cut: Cut, number: u32) -> u64 {
    let columns = cut.count().x;
    let corner = uvec2(number % columns, number / columns) * (cut.cell_size + cut.gap) + cut.margin;
    // A very large picture is shown smaller than it is.
    let shown_size = uvec2(picture.width() as u32, picture.height() as u32);
    let colour_at = |pixel: UVec2| {
        let shown = (pixel * shown_size / cut.picture_size).min(shown_size - 1);
        picture[(shown.x as usize, shown.y as usize)]
    };
    let first = colour_at(corner).to_array();
    let mut total = 0;
    for y in 0..cut.cell_size.y {
        for x in 0..cut.cell_size.x {
            let colour = colour_at(corner + uvec2(x, y));
            let is_ground = colour.is_opaque() && colour.r().max(colour.g()).max(colour.b()) >= MIN_GROUND_BRIGHTNESS;
            for (channel, first_channel) in colour.to_array().into_iter().zip(first) {
                total += u64::from(if is_ground { channel.abs_diff(first_channel) } else { u8::MAX });
            }
        }
    }
    total
}
