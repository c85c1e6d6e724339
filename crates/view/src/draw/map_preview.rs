//! Draws a scene as its maker sees it in the editor: any part of it, at any size, with no world running.

use super::canvas::Canvas;
use super::map::draw_map;
use super::sprite::SpriteInstance;
use super::tiling::draw_tiled_sprite;
use crate::atlas::Atlas;
use crate::frame::Frame;
use crate::palette::WHITE;
use crate::pixel_grid::PixelGrid;
use glam::{IVec2, Vec2, ivec2};
use wickmoor_quest::tables::{Colour, Lasting, LayerLook, Look, Rect, Scene, Tables};
use wickmoor_tilemap::Grid;

/// How many cells beyond the picture's edges may spawn actors that reach into it.
const SPAWN_MARGIN_LEFT_AND_ABOVE: i32 = 2;
const SPAWN_MARGIN_RIGHT_AND_BELOW: i32 = 4;

/// A request for a picture of a scene that is not being played.
pub struct MapPreview<'a> {
    /// The scene, which gives the tileset, the light, and all that its maps show beside their grids.
    pub scene: &'a Scene,
    /// The layers to draw. They take the place of the scene's own, which may be a brush stroke behind.
    pub layers: &'a [Grid<i32>],
    /// How each of the layers is drawn.
    pub layer_looks: &'a [LayerLook],
    /// The actors and props to draw.
    pub placed: &'a [PlacedLook],
    /// The part of the map to show, in tiles.
    pub visible_area: Rect,
    /// Whether it is shown in the scene's own light, and not in daylight.
    pub is_lit: bool,
}

/// An actor or a prop in a [`MapPreview`].
#[derive(Clone, Debug)]
pub struct PlacedLook {
    /// Its sprite, and how that is drawn.
    pub look: Look,
    /// Where its feet are, in tiles.
    pub position: Vec2,
}

pub(crate) fn draw_map_preview(tables: &Tables, atlas: &mut Atlas, preview: &MapPreview, grid: PixelGrid) -> Frame {
    let ambient = if preview.is_lit { opening_ambient(tables, preview.scene) } else { WHITE };
    // There is no parallax, so that each tile is drawn in the cell that it is painted in.
    let mut canvas = Canvas::new(tables, atlas, grid.snap_area(preview.visible_area), grid, ambient);
    draw_map(&mut canvas, preview.scene, preview.layers, preview.layer_looks);

    let first_cell = preview.visible_area.min.as_ivec2() - SPAWN_MARGIN_LEFT_AND_ABOVE;
    let end_cell = preview.visible_area.max.as_ivec2() + SPAWN_MARGIN_RIGHT_AND_BELOW;
    for y in first_cell.y..end_cell.y {
        for x in first_cell.x..end_cell.x {
            draw_spawns(&mut canvas, preview, ivec2(x, y));
        }
    }
    for placed in preview.placed {
        draw_look(&mut canvas, &placed.look, placed.position);
    }

    if !preview.is_lit {
        canvas.frame.lights.clear();
        canvas.frame.overlay_shapes.clear();
    }
    canvas.finish()
}

/// The ambient light that a scene starts in.
fn opening_ambient(tables: &Tables, scene: &Scene) -> Colour {
    for line in tables[scene.director].initial_lasting() {
        if let Lasting::Ambient { from, .. } = line.value {
            return from;
        }
    }
    WHITE
}

/// Draws the actors that a cell's tiles will spawn.
fn draw_spawns(canvas: &mut Canvas, preview: &MapPreview, cell: IVec2) {
    let tables = canvas.tables;
    let tileset = &tables[preview.scene.tileset];
    for (layer, layer_look) in preview.layers.iter().zip(preview.layer_looks) {
        if layer_look.tint.w > 0.0
            && let Some(tile) = layer.get(cell).and_then(|number| tileset.tile(number))
            && let Some(look) = tile.spawn.and_then(|kind| tables[kind].look())
        {
            draw_look(canvas, look, cell.as_vec2() + 0.5);
        }
    }
}

fn draw_look(canvas: &mut Canvas, look: &Look, feet: Vec2) {
    let mut instance = SpriteInstance::new(look.sprite, feet, look.layer);
    instance.position.y -= look.lift;
    instance.zoom = look.scale;
    instance.scale = Vec2::splat(look.scale);
    draw_tiled_sprite(canvas, &instance, look.tiled_over);
}
