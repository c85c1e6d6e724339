//! Draws what a map's tiles show: images cut from the map's own pictures, and the sprites that stand on tiles.

use super::canvas::{Canvas, Depth};
use super::sprite::{SpriteInstance, draw_sprite};
use super::visible_map::VisibleMap;
use crate::noise::{noise, pick};
use crate::quad::{Parallelogram, Quad, Shading};
use glam::{IVec2, Vec2, Vec4, vec2};
use wickmoor_quest::tables::{Layer, Rect, Scene, Scenery, SpriteId, Stand, TilesetId};
use wickmoor_tilemap::{FLIP_DIAGONAL, FLIP_X, FLIP_Y, TileImage};

/// Neighbouring images overlap by this much, so that no seam shows between them.
const SEAM_OVERLAP: f32 = 0.002;
/// Flat images are sorted from here up, which is under everything else that lies on the ground.
const FIRST_FLAT_LAYER_ORDER: f32 = -1e6;
/// An image that stands free of the grid has its feet this far above its bottom edge.
const SCENERY_FEET_INSET: f32 = 0.25;

/// A tile's image, and how it is to be drawn.
struct TileInstance {
    tileset: TilesetId,
    image: TileImage,
    /// The tile's number in the map, whose high bits say how it is flipped.
    number: i32,
    area: Rect,
    depth: Depth,
    tint: Vec4,
}

/// Draws each layer's images, if the map has pictures of its own.
pub(super) fn draw_tile_images(canvas: &mut Canvas, map: &VisibleMap, tileset: TilesetId) {
    let Some(cell_size_in_pixels) = map.tileset.cell_size_in_pixels else {
        return;
    };
    for (layer_index, layer) in map.layers.iter().enumerate() {
        for cell_in_view in map.cells() {
            let cell = cell_in_view - layer.look.offset.as_ivec2();
            let Some(number) = layer.tiles.get(cell) else {
                continue;
            };
            let Some(image) = map.tileset.tile(number).and_then(|tile| tile.image) else {
                continue;
            };
            let placement = image.placement(number);
            let bottom_left = (cell + IVec2::Y).as_vec2() + layer.look.offset;
            let min = bottom_left + placement.corner / cell_size_in_pixels;
            let area = Rect { min, max: min + placement.size / cell_size_in_pixels };
            let depth = if layer.look.above {
                Depth { layer: Layer::Sky, order: layer_index as f32 }
            } else if placement.size.y > cell_size_in_pixels.y {
                // An image that is taller than its cell stands among the actors.
                Depth { layer: Layer::Standing, order: cell.y as f32 + 0.5 }
            } else {
                Depth { layer: Layer::Ground, order: FIRST_FLAT_LAYER_ORDER + layer_index as f32 }
            };
            draw_tile(canvas, &TileInstance { tileset, image, number, area, depth, tint: layer.look.tint });
        }
    }
}

/// Draws the tiles that a map places free of its grid.
pub(super) fn draw_scenery(canvas: &mut Canvas, scene: &Scene) {
    let tileset = scene.tileset;
    for &Scenery { tile: number, area } in &scene.scenery {
        if let Some(image) = canvas.tables[tileset].tile(number).and_then(|tile| tile.image) {
            let depth = Depth { layer: Layer::Standing, order: area.max.y - SCENERY_FEET_INSET };
            draw_tile(canvas, &TileInstance { tileset, image, number, area, depth, tint: Vec4::ONE });
        }
    }
}

fn draw_tile(canvas: &mut Canvas, tile: &TileInstance) {
    let centre = tile.area.middle();
    let half_size = tile.area.size() / 2.0;
    if !canvas.is_visible(centre, half_size) {
        return;
    }
    let Some(atlas_region) = canvas.atlas.tile_region(canvas.tables, tile.tileset, tile.image) else {
        return;
    };
    let mut right = Vec2::X * (half_size.x + SEAM_OVERLAP);
    let mut down = Vec2::Y * (half_size.y + SEAM_OVERLAP);
    if tile.number & FLIP_X != 0 {
        right = -right;
    }
    if tile.number & FLIP_Y != 0 {
        down = -down;
    }
    if tile.number & FLIP_DIAGONAL != 0 {
        std::mem::swap(&mut right, &mut down);
    }
    let quad = Quad::sprite(Parallelogram { centre, right, down }, atlas_region, tile.tint, Shading::default());
    canvas.sprites.add(tile.depth, quad);
}

/// Draws the sprites that the `stand` lines of the map's tiles ask for.
pub(super) fn draw_standing_sprites(canvas: &mut Canvas, map: &VisibleMap) {
    for cell in map.cells().filter(|&cell| map.is_on_map(cell)) {
        let stands = map.tiles_at(cell).flat_map(|tile| &tile.stands);
        for (line, stand) in stands.enumerate() {
            draw_stand(canvas, stand, &StandDice { cell, line: line as i32 });
        }
    }
}

/// The random choices of one `stand` line in one cell. They are the same in every frame.
struct StandDice {
    cell: IVec2,
    line: i32,
}

impl StandDice {
    const KEYS_PER_LINE: i32 = 8;

    /// The sprite that the cell gets, if it gets one.
    fn sprite(&self, stand: &Stand) -> Option<SpriteId> {
        if self.roll(5) < stand.density { pick(&stand.sprites, self.roll(0)) } else { None }
    }

    /// From -1 to 1 along each axis.
    fn offset(&self) -> Vec2 {
        (vec2(self.roll(1), self.roll(2)) - 0.5) * 2.0
    }

    /// From -0.5 to 0.5.
    fn size_change(&self) -> f32 {
        self.roll(3) - 0.5
    }

    fn phase(&self) -> f32 {
        self.roll(4)
    }

    /// The keys count down from -1, so that they are never those of the ground's scatter.
    fn roll(&self, key: i32) -> f32 {
        noise([self.cell.x, self.cell.y, -1 - self.line * StandDice::KEYS_PER_LINE - key])
    }
}

fn draw_stand(canvas: &mut Canvas, stand: &Stand, dice: &StandDice) {
    let Some(sprite) = dice.sprite(stand) else {
        return;
    };
    let position = dice.cell.as_vec2() + 0.5 + dice.offset() * stand.jitter;
    let layer = if stand.flat { Layer::Ground } else { Layer::Standing };
    let mut instance = SpriteInstance::new(sprite, position, layer);
    instance.scale = Vec2::splat(1.0 + dice.size_change() * stand.jitter.min(1.0));
    instance.phase = dice.phase();
    instance.reveals_hero = !stand.flat;
    draw_sprite(canvas, &instance);
}
