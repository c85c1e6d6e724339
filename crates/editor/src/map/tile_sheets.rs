//! The tiles that are cut from pictures, laid out as they are in their pictures, so that things of several tiles stay whole.

use super::cells::CellRect;
use super::wall_marks::draw_mark;
use crate::thumbnails::Thumbnails;
use crate::{theme, widgets};
use eframe::egui::{Pos2, Rect, ScrollArea, Sense, StrokeKind, Ui, Vec2, vec2};
use glam::{IVec2, ivec2};
use std::collections::BTreeMap;
use wickmoor_quest::tables::{Tables, Tileset, TilesetId};
use wickmoor_tilemap::{EMPTY, Grid};

const MIN_POINTS_PER_TILE: f32 = 20.0;
const MAX_POINTS_PER_TILE: f32 = 48.0;
/// Of a larger stamp, only the first tiles are lit up.
const MAX_HIGHLIGHTED_TILES: usize = 256;

/// A tile, and the top of its row in its picture.
struct TileInPicture {
    number: i32,
    top_in_pixels: u32,
}

/// The tiles of each picture that has several, in its rows and columns.
pub(super) fn tile_sheets(tileset: &Tileset) -> Vec<Grid<i32>> {
    let mut by_picture: BTreeMap<usize, Vec<TileInPicture>> = BTreeMap::new();
    for (&number, tile) in &tileset.tiles {
        if let Some(image) = tile.image {
            by_picture.entry(image.picture).or_default().push(TileInPicture { number, top_in_pixels: image.corner.y });
        }
    }
    by_picture.values().filter(|tiles| tiles.len() > 1).map(|tiles| arrange_in_rows(tiles)).collect()
}

fn arrange_in_rows(tiles: &[TileInPicture]) -> Grid<i32> {
    let rows: Vec<&[TileInPicture]> = tiles.chunk_by(|a, b| a.top_in_pixels == b.top_in_pixels).collect();
    let columns = rows.iter().map(|row| row.len()).max().unwrap_or(0);
    Grid::from_fn(ivec2(columns as i32, rows.len() as i32), |cell| {
        rows[cell.y as usize].get(cell.x as usize).map_or(EMPTY, |tile| tile.number)
    })
}

/// Shows sheets to pick stamps from.
pub(super) struct SheetPicker<'a> {
    pub tables: &'a Tables,
    pub tileset: TilesetId,
    pub thumbnails: &'a mut Thumbnails,
    /// The stamp in hand, whose tiles are lit up.
    pub stamp: Option<&'a Grid<i32>>,
    /// Whether walls are being marked, so that they are shown, and only clicks count.
    pub is_marking: bool,
}

impl SheetPicker<'_> {
    /// Returns the tile that is clicked, or the block that is dragged over.
    pub(super) fn show(&mut self, ui: &mut Ui, sheets: &[Grid<i32>]) -> Option<Grid<i32>> {
        let width = ui.available_width() - 12.0;
        let mut picked = None;
        ScrollArea::both().id_salt("sheets").auto_shrink(false).show(ui, |ui| {
            for (index, sheet) in sheets.iter().enumerate() {
                if let Some(block) = self.show_sheet(ui, sheet, &format!("Tileset {}", index + 1), width) {
                    picked = Some(block.copy_from(sheet));
                }
            }
        });
        picked
    }

    fn show_sheet(&mut self, ui: &mut Ui, sheet: &Grid<i32>, name: &str, width: f32) -> Option<CellRect> {
        let side = (width / sheet.size().x as f32).clamp(MIN_POINTS_PER_TILE, MAX_POINTS_PER_TILE).floor();
        let in_points = |cells: IVec2| vec2(cells.x as f32, cells.y as f32) * side;
        let (rect, response) = ui.allocate_exact_size(in_points(sheet.size()), Sense::click_and_drag());
        widgets::name_area(&response, name);
        let cell_at = |point: Pos2| nearest_cell(sheet, (point - rect.min) / side);
        for cell in CellRect::between(cell_at(ui.clip_rect().min), cell_at(ui.clip_rect().max)).cells() {
            let place = Rect::from_min_size(rect.min + in_points(cell), Vec2::splat(side)).shrink(0.5);
            self.draw_tile(ui, sheet.get(cell).unwrap_or(EMPTY), place);
        }
        let pointer = response.interact_pointer_pos()?;
        match ui.input(|input| input.pointer.press_origin()) {
            Some(_) if self.is_marking => None,
            Some(origin) => Some(CellRect::between(cell_at(origin), cell_at(pointer))),
            None if response.clicked() => Some(CellRect::between(cell_at(pointer), cell_at(pointer))),
            None => None,
        }
    }

    fn draw_tile(&mut self, ui: &Ui, tile: i32, place: Rect) {
        if tile == EMPTY {
            return;
        }
        self.thumbnails.draw_tile(ui.painter(), self.tables, self.tileset, tile, place);
        if let Some(marked) = self.tables[self.tileset].tile(tile).filter(|_| self.is_marking) {
            draw_mark(ui.painter(), place, marked.solid);
        }
        if self.stamp.is_some_and(|stamp| stamp.rows().flatten().take(MAX_HIGHLIGHTED_TILES).any(|&own| own == tile)) {
            ui.painter().rect(place, 0.0, theme::GOLD.gamma_multiply(0.2), (2.0, theme::GOLD), StrokeKind::Inside);
        }
    }
}

fn nearest_cell(sheet: &Grid<i32>, position_in_tiles: Vec2) -> IVec2 {
    ivec2(position_in_tiles.x as i32, position_in_tiles.y as i32).clamp(IVec2::ZERO, sheet.size() - 1)
}
