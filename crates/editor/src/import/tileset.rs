//! A picture as a tileset, with its walls marked by clicking.

use super::cutting::{Cut, CutPicture};
use crate::map::wall_marks::{self, after_click, draw_mark, tile_line};
use crate::widgets;
use eframe::egui::Ui;
use glam::{UVec2, uvec2};
use std::collections::BTreeMap;
use wickmoor_quest::tables::Solid;
use wickmoor_syntax::quote;

/// What has been said of a tileset's tiles.
pub(super) struct TilesetPlan {
    /// The tiles that are not open ground, by their rows and columns.
    solids: BTreeMap<(u32, u32), Solid>,
    /// What the drag that is under way makes of the tiles that it passes over.
    painting: Option<Solid>,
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
                let solid = self.painting.unwrap_or(after_click(self.solid_at(cell)));
                self.solids.insert((cell.y, cell.x), solid);
                self.painting = Some(solid).filter(|_| picture.response.is_pointer_button_down_on());
            }
            None => self.painting = None,
        }
        for (&(y, x), &solid) in &self.solids {
            draw_mark(&picture.painter, picture.cell_rect(uvec2(x, y)).shrink(1.0), solid);
        }
    }
}
