//! Checks that no actor is drawn with a whole sheet of figures.

use super::cache::check_once;
use crate::picture::sprite_frames;
use glam::{UVec2, uvec2};
use image::RgbaImage;
use std::collections::BTreeSet;
use wickmoor_quest::tables::{Lasting, Sprite, SpriteId, SpriteSheet, Tables};
use wickmoor_quest::{Code, Diagnostic, Location, Quest, Report, Severity};

const UNCUT_SHEET: Code = Code::new("uncut-sheet");
/// A picture of fewer cells, such as two by two, may well be one figure with a narrow waist.
const MIN_CELLS: u32 = 6;
/// Figures may touch. A line between them cuts at most this share of what a line through their middles does.
const MAX_SHARE_CUT: f32 = 0.6;

/// Warns of each actor's picture that nothing cuts, and that has a figure in each of its tiles.
pub(super) fn check_sheets(quest: &Quest, report: &mut Report) {
    let tables = quest.tables();
    let stated = tables.style.pixels_per_tile.map(UVec2::splat);
    let Some(tile) = stated.or(tables.map_cell_size_in_pixels().map(|size| size.as_uvec2())) else { return };
    for id in looks(tables) {
        let sprite = &tables[id];
        if !sprite.is_used || sprite.scale.is_some() || sprite.sheet != Some(SpriteSheet::default()) {
            continue;
        }
        let check = || cells_of_figures(sprite, tile).map_or(Ok(()), Err);
        let Err(cells) = check_once(&sprite.file, &tile, check) else { continue };
        let message = format!(
            "this looks like a sheet of {} by {} frames, but an actor is drawn with all of it; cut it with \
             `sprite \"{}\" {{ sheet width={} height={}; }}`, or keep it whole with `sheet scale=`",
            cells.x, cells.y, sprite.name, tile.x, tile.y
        );
        let declaration = tables.sprite_declarations.get(&sprite.name).map(|&span| quest.source().locate(span));
        let location = declaration.unwrap_or_else(|| Location::whole_file(&sprite.file.path));
        report.add(Diagnostic::new(Severity::Warning, UNCUT_SHEET, location, message));
    }
}

/// The sprites that actors are drawn with.
fn looks(tables: &Tables) -> BTreeSet<SpriteId> {
    let mut sprites = BTreeSet::new();
    for line in tables.kinds.iter().flat_map(|kind| &kind.states).flat_map(|state| &state.lasting) {
        if let Lasting::Look(look) = &line.value {
            sprites.insert(look.sprite);
        }
    }
    sprites
}

/// The columns and rows of a still picture that falls apart into tiles, both ways.
fn cells_of_figures(sprite: &Sprite, tile: UVec2) -> Option<UVec2> {
    // A file that cannot be decoded is reported by itself.
    let frames = sprite_frames(sprite).ok()?;
    let [picture] = &frames[..] else { return None };
    let size = UVec2::from(picture.dimensions());
    if tile.min_element() < 2 || size % tile != UVec2::ZERO {
        return None;
    }
    let cells = size / tile;
    let is_sheet = cells.min_element() > 1
        && cells.element_product() >= MIN_CELLS
        && falls_apart(cells.x, tile.x, |x| count_joins(picture, (0..size.y).map(|y| uvec2(x, y)), UVec2::X))
        && falls_apart(cells.y, tile.y, |y| count_joins(picture, (0..size.x).map(|x| uvec2(x, y)), UVec2::Y));
    is_sheet.then_some(cells)
}

/// Whether each line between two lanes of cells cuts much less than the lines through the middles of both do.
fn falls_apart(lane_count: u32, lane_breadth: u32, cut_at: impl Fn(u32) -> usize) -> bool {
    (1..lane_count).map(|lane| lane * lane_breadth).all(|boundary| {
        let through_middles = cut_at(boundary - lane_breadth / 2).min(cut_at(boundary + lane_breadth / 2));
        (cut_at(boundary) as f32) < through_middles as f32 * MAX_SHARE_CUT
    })
}

/// How many of these pixels are drawn, and have a drawn neighbour one `step` before them.
fn count_joins(picture: &RgbaImage, pixels: impl Iterator<Item = UVec2>, step: UVec2) -> usize {
    let is_drawn = |pixel: UVec2| picture.get_pixel(pixel.x, pixel.y)[3] > 0;
    pixels.filter(|&pixel| is_drawn(pixel) && is_drawn(pixel - step)).count()
}
