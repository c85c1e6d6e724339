//! Which thing is at a place on the map, going by its picture.

use super::things::MapThing;
use crate::silhouette::Silhouette;
use crate::state::EditorState;
use glam::Vec2;
use std::rc::Rc;
use wickmoor_quest::tables::{Layer, Look};

/// The index of the thing that a click takes, among those that `counts`: a marker's point, else the frontmost picture
/// that is drawn there, else the nearest feet within reach, else the smallest area round the click.
pub(super) fn thing_at(
    editor: &EditorState,
    things: &[MapThing],
    position: Vec2,
    reach_in_tiles: f32,
    counts: impl Fn(&MapThing) -> bool,
) -> Option<usize> {
    let candidates = || things.iter().enumerate().filter(|(_, thing)| counts(thing));
    let distance = |thing: &MapThing| thing.feet().distance(position);
    let nearest_point = |has_look: bool, reach: f32| {
        let points = candidates().filter(|(_, thing)| !thing.is_area() && thing.look.is_some() == has_look);
        points.filter(|(_, thing)| distance(thing) < reach).min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)))
    };
    let frontmost_picture = || {
        let drawn = candidates().filter(|(_, thing)| is_drawn_at(editor, thing, position));
        drawn.max_by(|a, b| depth(a.1).total_cmp(&depth(b.1)))
    };
    let smallest_area = || {
        let areas = candidates().filter(|(_, thing)| thing.is_area() && thing.covers(position, reach_in_tiles));
        areas.min_by(|a, b| a.1.size.element_product().total_cmp(&b.1.size.element_product()))
    };
    let found = nearest_point(false, reach_in_tiles).or_else(frontmost_picture);
    let found = found.or_else(|| nearest_point(true, reach_in_tiles.max(0.5))).or_else(smallest_area);
    found.map(|(index, _)| index)
}

/// Whether a box between two corners takes in a thing: all of an area, or the feet or the middle of anything else.
pub(super) fn is_in_box(editor: &EditorState, thing: &MapThing, corner: Vec2, other_corner: Vec2) -> bool {
    let holds =
        |point: Vec2| point.cmpge(corner.min(other_corner)).all() && point.cmple(corner.max(other_corner)).all();
    if thing.is_area() {
        return holds(thing.position) && holds(thing.position + thing.size);
    }
    let middle = thing
        .look
        .as_ref()
        .and_then(|look| Some(origin_of(thing, look) + silhouette_of(editor, look)?.bounds()?.middle() * look.scale));
    holds(thing.feet()) || middle.is_some_and(holds)
}

fn silhouette_of(editor: &EditorState, look: &Look) -> Option<Rc<Silhouette>> {
    editor.thumbnails.silhouette(editor.tables()?, look.sprite)
}

/// Where on the map the feet of a thing's picture are.
fn origin_of(thing: &MapThing, look: &Look) -> Vec2 {
    thing.feet() - Vec2::Y * look.lift
}

fn is_drawn_at(editor: &EditorState, thing: &MapThing, position: Vec2) -> bool {
    let Some(look) = &thing.look else { return false };
    let offset = position - origin_of(thing, look);
    if let Some(cells) = look.tiled_over.filter(|cells| cells.max_element() > 1) {
        return offset.x.abs() <= cells.x as f32 / 2.0 && (-cells.y as f32..=0.5).contains(&offset.y);
    }
    silhouette_of(editor, look).is_some_and(|silhouette| silhouette.covers(offset / look.scale))
}

/// How far to the front a thing is drawn.
fn depth(thing: &MapThing) -> f32 {
    const BETWEEN_LAYERS: f32 = 100_000.0;
    match thing.look.as_ref().map(|look| look.layer) {
        Some(Layer::Ground) => thing.feet().y - BETWEEN_LAYERS,
        Some(Layer::Sky) => thing.feet().y + BETWEEN_LAYERS,
        Some(Layer::Standing) | None => thing.feet().y,
    }
}
