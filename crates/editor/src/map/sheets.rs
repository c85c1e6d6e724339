//! A Tiled map's tilesets, laid out as they are in their pictures, so that things of several tiles stay whole.

use crate::pictures::Pictures;
use crate::theme::*;
use eframe::egui::{self, Rect, ScrollArea, Sense, StrokeKind, Ui};
use glam::{IVec2, ivec2};
use std::collections::BTreeMap;
use wickmoor_quest::tables::{Tables, Tileset, TilesetId};
use wickmoor_tilemap::{EMPTY, Grid};

/// Points a tile.
const SIDES: (f32, f32) = (20.0, 48.0);

/// The tiles of each picture that has several, in its rows and columns.
pub(super) fn sheets(tileset: &Tileset) -> Vec<Grid<i32>> {
    let mut pictures: BTreeMap<usize, Vec<(i32, u32)>> = BTreeMap::new();
    for (&number, cut) in tileset.tiles.iter().filter_map(|(number, tile)| Some((number, tile.cut?))) {
        pictures.entry(cut.picture).or_default().push((number, cut.corner.y));
    }
    let sheet = |tiles: Vec<(i32, u32)>| {
        let rows: Vec<&[(i32, u32)]> = tiles.chunk_by(|a, b| a.1 == b.1).collect();
        let size = ivec2(rows.iter().map(|row| row.len()).max().unwrap_or(0) as i32, rows.len() as i32);
        Grid::from_fn(size, |at| rows[at.y as usize].get(at.x as usize).map_or(EMPTY, |it| it.0))
    };
    pictures.into_values().filter(|tiles| tiles.len() > 1).map(sheet).collect()
}

/// Gives the tile that is clicked, or the block that is dragged over.
pub(super) fn show(
    ui: &mut Ui,
    (q, tileset): (&Tables, TilesetId),
    sheets: &[Grid<i32>],
    pictures: &mut Pictures,
    stamp: Option<&Grid<i32>>,
) -> Option<Grid<i32>> {
    let (room, mut taken) = (ui.available_width() - 12.0, None);
    ScrollArea::both().id_salt("sheets").auto_shrink(false).show(ui, |ui| {
        for (n, sheet) in sheets.iter().enumerate() {
            let side = (room / sheet.size().x as f32).clamp(SIDES.0, SIDES.1).floor();
            let points = |cells: IVec2| egui::vec2(cells.x as f32, cells.y as f32) * side;
            let (rect, response) = ui.allocate_exact_size(points(sheet.size()), Sense::click_and_drag());
            let cell = |at: egui::Pos2| {
                (glam::vec2(at.x - rect.min.x, at.y - rect.min.y) / side)
                    .as_ivec2()
                    .clamp(IVec2::ZERO, sheet.size() - 1)
            };
            let (low, high) = (cell(ui.clip_rect().min), cell(ui.clip_rect().max));
            let in_view = (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| ivec2(x, y)));
            for (at, tile) in in_view.filter_map(|at| Some((at, sheet.get(at).filter(|&tile| tile != EMPTY)?))) {
                let place = Rect::from_min_size(rect.min + points(at), points(IVec2::ONE)).shrink(0.5);
                pictures.tile(ui.painter(), q, tileset, tile, place);
                if stamp.is_some_and(|stamp| stamp.rows().flatten().take(256).any(|&it| it == tile)) {
                    ui.painter().rect(place, 0.0, GOLD.gamma_multiply(0.2), (2.0, GOLD), StrokeKind::Inside);
                }
            }
            let response = named(response, &format!("Tileset {}", n + 1));
            let from = ui.input(|input| input.pointer.press_origin());
            if let Some(to) = response.interact_pointer_pos().filter(|_| from.is_some() || response.clicked()) {
                let (from, to) = (cell(from.unwrap_or(to)), cell(to));
                taken = Some(Grid::from_fn((to - from).abs() + 1, |at| sheet.get(from.min(to) + at).unwrap_or(EMPTY)));
            }
        }
    });
    taken
}
