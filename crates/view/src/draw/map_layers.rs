//! Draws the layers of a map that has pictures of its own, in the order in which its editor draws them.

use super::canvas::{Canvas, Depth};
use super::map_image::{ImageInstance, draw_map_image};
use crate::quad::Parallelogram;
use glam::{Affine2, IVec2, Vec2, Vec4, ivec2};
use std::ops::Range;
use wickmoor_quest::tables::{
    DrawnCells, DrawnLayer, DrawnPicture, FreeTile, Layer, LayerLook, MapDepth, Rect, Scene, Tile,
};
use wickmoor_tilemap::{EMPTY, Grid, TileImage};

/// What lies flat is sorted here, which is under everything else that lies on the ground.
const FLAT_ORDER: f32 = -1e6;
/// What is over the actors is sorted here, which is under shots and whatever else flies.
const ABOVE_ORDER: f32 = -1e6;
/// A picture is repeated at most this many times along each side of the view.
const MAX_REPEATS: i32 = 512;

/// Draws a scene's layers. `grids` and `grid_looks` take the place of its own tiles on the grid.
pub(super) fn draw_map_layers(canvas: &mut Canvas, scene: &Scene, grids: &[Grid<i32>], grid_looks: &[LayerLook]) {
    let draw_grid = |canvas: &mut Canvas, cells: &DrawnCells| {
        if let Some(grid) = grids.get(cells.layer) {
            let look = grid_looks.get(cells.layer).unwrap_or(&LayerLook::PLAIN);
            draw_cells(canvas, scene, cells, grid, look);
        }
    };
    let mut listed_grid_count = 0;
    for layer in &scene.drawing.layers {
        match layer {
            DrawnLayer::Cells(cells) => {
                listed_grid_count = listed_grid_count.max(cells.layer + 1);
                draw_grid(canvas, cells);
            }
            DrawnLayer::Tiles { look, tiles } => draw_free_tiles(canvas, scene, tiles, look),
            DrawnLayer::Picture(picture) => draw_picture(canvas, scene, picture),
        }
    }
    // The editor may have just added these.
    for layer in listed_grid_count..grids.len() {
        draw_grid(
            canvas,
            &DrawnCells { layer, depth: MapDepth::FLAT, depths: Grid::from_fn(IVec2::ZERO, |_| MapDepth::FLAT) },
        );
    }
}

fn draw_cells(canvas: &mut Canvas, scene: &Scene, cells: &DrawnCells, grid: &Grid<i32>, look: &LayerLook) {
    let tileset = &canvas.tables[scene.tileset];
    let Some(cell_size_in_pixels) = tileset.cell_size_in_pixels.filter(|_| look.tint.w > 0.0) else {
        return;
    };
    let shift = parallax_shift(canvas, scene, look);
    let reach = canvas.atlas.tile_reach(canvas.tables, scene.tileset);
    let area = canvas.frame.visible_area;
    let first = (area.min - shift - look.offset - reach.max).ceil().as_ivec2().max(IVec2::ZERO);
    let last = (area.max - shift - look.offset - reach.min).floor().as_ivec2().min(grid.size() - 1);
    for y in first.y..=last.y {
        for x in first.x..=last.x {
            let cell = IVec2::select(scene.drawing.is_reversed, last - (ivec2(x, y) - first), ivec2(x, y));
            let Some(number) = grid.get(cell).filter(|&number| number != EMPTY) else {
                continue;
            };
            let Some(image) = tileset.tile(number).and_then(|tile| image_at(tile, canvas.tile_seconds)) else {
                continue;
            };
            let mut transform = image.transform_in_cell(number, cell_size_in_pixels);
            transform.translation += cell.as_vec2() + look.offset;
            let depth = depth_of(cells.depth_at(cell));
            let instance = ImageInstance { tileset: scene.tileset, image, transform, shift, tint: look.tint, depth };
            draw_map_image(canvas, &instance);
        }
    }
}

fn draw_free_tiles(canvas: &mut Canvas, scene: &Scene, tiles: &[FreeTile], look: &LayerLook) {
    let tileset = &canvas.tables[scene.tileset];
    let shift = parallax_shift(canvas, scene, look);
    let area_on_map = Rect { min: canvas.frame.visible_area.min - shift, max: canvas.frame.visible_area.max - shift };
    for &FreeTile { tile, transform, opacity, depth } in tiles {
        let tint = look.tint * Vec4::ONE.with_w(opacity);
        if tint.w > 0.0
            && Parallelogram::of_unit_square(transform).overlaps(area_on_map)
            && let Some(image) = tileset.tile(tile).and_then(|tile| image_at(tile, canvas.tile_seconds))
        {
            let depth = depth_of(depth);
            draw_map_image(canvas, &ImageInstance { tileset: scene.tileset, image, transform, shift, tint, depth });
        }
    }
}

fn draw_picture(canvas: &mut Canvas, scene: &Scene, picture: &DrawnPicture) {
    let &DrawnPicture { look, tileset, image, size, repeats, depth } = picture;
    if look.tint.w <= 0.0 {
        return;
    }
    let shift = parallax_shift(canvas, scene, &look);
    let area = canvas.frame.visible_area;
    let first = ((area.min - shift - look.offset) / size).floor().as_ivec2();
    let last = ((area.max - shift - look.offset) / size).floor().as_ivec2();
    for row in copies(repeats.y, first.y, last.y) {
        for column in copies(repeats.x, first.x, last.x) {
            let corner = look.offset + ivec2(column, row).as_vec2() * size;
            let transform = Affine2::from_scale_angle_translation(size, 0.0, corner);
            let depth = depth_of(depth);
            draw_map_image(canvas, &ImageInstance { tileset, image, transform, shift, tint: look.tint, depth });
        }
    }
}

/// The copies of a picture to draw along one axis, given the first and the last that would be in sight.
fn copies(is_repeated: bool, first: i32, last: i32) -> Range<i32> {
    if is_repeated { first..last.min(first.saturating_add(MAX_REPEATS)).saturating_add(1) } else { 0..1 }
}

/// How far a layer lags behind the ground, for where the view is.
fn parallax_shift(canvas: &Canvas, scene: &Scene, look: &LayerLook) -> Vec2 {
    if !canvas.has_parallax {
        return Vec2::ZERO;
    }
    let from_origin = canvas.frame.visible_area.middle() - scene.drawing.parallax_origin;
    canvas.grid.snap(from_origin * (1.0 - look.parallax))
}

/// What a tile shows at a time.
fn image_at(tile: &Tile, seconds: f32) -> Option<TileImage> {
    let period_seconds: f32 = tile.frames.iter().map(|frame| frame.seconds).sum();
    if period_seconds > 0.0 {
        let mut seconds_left = seconds % period_seconds;
        for frame in &tile.frames {
            seconds_left -= frame.seconds;
            if seconds_left < 0.0 {
                return Some(frame.image);
            }
        }
    }
    tile.image
}

fn depth_of(depth: MapDepth) -> Depth {
    let layer = depth.layer();
    let order = match layer {
        Layer::Ground => FLAT_ORDER,
        Layer::Standing => depth.0,
        Layer::Sky => ABOVE_ORDER,
    };
    Depth { layer, order }
}
