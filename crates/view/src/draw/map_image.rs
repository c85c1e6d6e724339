//! Draws one image from a map's own pictures, of any size and at any angle.
//!
//! An upright image is drawn on whole pixels. Neighbours then meet with no seam, and overlap nowhere.

use super::canvas::{Canvas, Depth};
use crate::atlas::MapImage;
use crate::pixel_grid::PixelGrid;
use crate::quad::{Parallelogram, Quad, Shading};
use crate::units::PIXELS_PER_TILE;
use glam::{Affine2, UVec2, Vec2, Vec4, uvec2};
use wickmoor_quest::tables::{Rect, TilesetId};
use wickmoor_tilemap::TileImage;

/// Any image is drawn with hard pixels once each covers this many of the display's, as map editors draw it.
const MIN_SCALE_FOR_ALL_CRISP: f32 = 2.0;
/// An image on a map of pixel art is drawn with hard pixels down to this scale.
const MIN_SCALE_FOR_PIXEL_ART: f32 = 0.5;
const MAX_REDUCTION: f32 = 1024.0;
/// A pixel of the display whose middle lies between two of an image's shows the earlier, as it does in Tiled.
const SAMPLING_BIAS_PIXELS: f32 = 1.0 / 64.0;
/// An upright image's edges are taken to this share of a pixel of the map, so that neighbours agree on them exactly.
const EDGE_PRECISION_PIXELS: f32 = 1.0 / 64.0;
/// An image is upright if a side strays from the axis by less than this share of its length.
const MAX_UPRIGHT_SLOPE: f32 = 1e-5;

/// An image, and how it is to be drawn.
pub(super) struct ImageInstance {
    pub tileset: TilesetId,
    pub image: TileImage,
    /// From the image, which runs from (0, 0) at its top left to (1, 1), to the map.
    pub transform: Affine2,
    /// How far parallax moves it, which is by whole pixels of the display.
    pub shift: Vec2,
    pub tint: Vec4,
    pub depth: Depth,
}

/// Draws those blocks of an image that are in the picture.
pub(super) fn draw_map_image(canvas: &mut Canvas, instance: &ImageInstance) {
    let area = canvas.frame.visible_area;
    let area_on_map = Rect { min: area.min - instance.shift, max: area.max - instance.shift };
    let TileImage { picture, corner, size, .. } = instance.image;
    let is_empty = size.min_element() == 0 || !instance.transform.matrix2.determinant().is_normal();
    if is_empty || !Parallelogram::of_unit_square(instance.transform).overlaps(area_on_map) {
        return;
    }
    let from_pixels = instance.transform * Affine2::from_scale(size.as_vec2().recip());
    let cell_size = canvas.tables[instance.tileset].cell_size_in_pixels.unwrap_or(Vec2::ONE);
    let sampling = Sampling::choose(canvas, from_pixels, cell_size);
    let image = MapImage { tileset: instance.tileset, picture, corner, size, reduction: sampling.reduction };

    let [first, last] = blocks_within(&image, from_pixels, area_on_map);
    for row in first.y..=last.y {
        for column in first.x..=last.x {
            let block = uvec2(column, row);
            let Some(mut region) = canvas.atlas.map_block_region(canvas.tables, &image, block) else {
                continue;
            };
            let block_corner = (block * image.block_side()).as_vec2();
            let onto_block =
                Affine2::from_scale_angle_translation(image.block_size(block).as_vec2(), 0.0, block_corner);
            let mut place = Parallelogram::of_unit_square(from_pixels * onto_block);
            if is_upright(place) {
                let bias = if sampling.is_crisp { SAMPLING_BIAS_PIXELS / canvas.grid.pixels_per_tile } else { 0.0 };
                let snapped = snap_edges(place, canvas.grid, cell_size);
                region = region_under(Parallelogram { centre: snapped.centre - bias, ..snapped }, place, region);
                place = snapped;
            }
            place.centre += instance.shift;
            let shading = Shading { is_crisp: sampling.is_crisp, ..Shading::default() };
            canvas.sprites.add(instance.depth, Quad::sprite(place, region, instance.tint, shading));
        }
    }
}

/// How an image's pixels become the display's.
struct Sampling {
    /// Whether each pixel of the display shows just one of the image's.
    is_crisp: bool,
    /// How many of the image's pixels are merged, along a side, before it is drawn.
    reduction: u32,
}

impl Sampling {
    fn choose(canvas: &Canvas, from_pixels: Affine2, cell_size_in_pixels: Vec2) -> Sampling {
        let pixels_per_tile = canvas.grid.pixels_per_tile;
        let longest_pixel_side = from_pixels.x_axis.length().max(from_pixels.y_axis.length());
        let scale = longest_pixel_side * pixels_per_tile * canvas.atlas.quality();
        let has_small_tiles = cell_size_in_pixels.y <= PIXELS_PER_TILE.min(pixels_per_tile.round());
        let is_pixel_art = has_small_tiles || canvas.is_enlarged();
        let min_crisp_scale = if is_pixel_art { MIN_SCALE_FOR_PIXEL_ART } else { MIN_SCALE_FOR_ALL_CRISP };
        if scale >= min_crisp_scale {
            return Sampling { is_crisp: true, reduction: 1 };
        }
        // It goes by powers of two, so that zooming seldom packs anything afresh.
        let reduction = 1 << (scale.recip().clamp(1.0, MAX_REDUCTION) as u32).ilog2();
        Sampling { is_crisp: false, reduction }
    }
}

/// The first and the last of an image's blocks that can lie in an area.
fn blocks_within(image: &MapImage, from_pixels: Affine2, area: Rect) -> [UVec2; 2] {
    let last_block = (image.size - 1) / image.block_side();
    if last_block == UVec2::ZERO {
        return [UVec2::ZERO; 2];
    }
    let onto_area = Affine2::from_scale_angle_translation(area.size(), 0.0, area.min);
    let in_pixels = Parallelogram::of_unit_square(from_pixels.inverse() * onto_area).bounds();
    [in_pixels.min, in_pixels.max].map(|point| (point.as_uvec2() / image.block_side()).min(last_block))
}

fn is_upright(place: Parallelogram) -> bool {
    let is_on_axis = |side: Vec2| side.abs().min_element() <= side.abs().max_element() * MAX_UPRIGHT_SLOPE;
    is_on_axis(place.right) && is_on_axis(place.down)
}

/// An upright place with each edge moved to the nearest edge of a pixel.
fn snap_edges(place: Parallelogram, grid: PixelGrid, cell_size_in_pixels: Vec2) -> Parallelogram {
    let steps_per_tile = cell_size_in_pixels / EDGE_PRECISION_PIXELS;
    let snap = |corner: Vec2| grid.snap((corner * steps_per_tile).round() / steps_per_tile);
    let bounds = place.bounds();
    let snapped = Rect { min: snap(bounds.min), max: snap(bounds.max) };
    let half_size = snapped.size() / 2.0;
    Parallelogram {
        centre: snapped.middle(),
        right: place.right.normalize().round() * half_size,
        down: place.down.normalize().round() * half_size,
    }
}

/// The region of the atlas that lies under `place`, given that `region` lies under `original`.
fn region_under(place: Parallelogram, original: Parallelogram, region: Rect) -> Rect {
    let along_sides = |step: Vec2| {
        let across = step.dot(original.right) / original.right.length_squared();
        let down = step.dot(original.down) / original.down.length_squared();
        Vec2::new(across, down) * region.size() / 2.0
    };
    let middle = region.middle() + along_sides(place.centre - original.centre);
    let half_size = along_sides(place.right + place.down);
    Rect { min: middle - half_size, max: middle + half_size }
}
