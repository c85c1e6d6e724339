//! Draws a map: its ground, its tiles' pictures, and what is strewn and stands on it.

use super::canvas::Canvas;
use super::visible_map::VisibleMap;
use super::{ground, map_layers, stands, surfaces};
use wickmoor_quest::tables::{Colour, LayerLook, Scene};
use wickmoor_tilemap::Grid;

/// Draws these layers with a scene's tileset. A layer beyond the last of `layer_looks` is drawn plainly.
pub(super) fn draw_map(canvas: &mut Canvas, scene: &Scene, layers: &[Grid<i32>], layer_looks: &[LayerLook]) {
    let tables = canvas.tables;
    let map = VisibleMap::new(&tables[scene.tileset], layers, layer_looks, canvas.frame.visible_area);
    let background = scene.drawing.background.map_or(Colour::ZERO, |colour| colour.truncate() * colour.w);
    ground::draw_plain_ground(canvas, &map, background);
    map_layers::draw_map_layers(canvas, scene, layers, layer_looks);
    ground::draw_edges_and_scatter(canvas, &map);
    surfaces::draw_surface_marks(canvas, &map);
    stands::draw_standing_sprites(canvas, &map);
}
