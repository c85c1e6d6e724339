//! Walking over a map's border, into the scene that lies beyond it.

use super::{blocking, doors, setup};
use crate::stage::{Entry, Spot};
use crate::time::SECONDS_PER_TICK;
use crate::world::World;
use glam::Vec2;
use wickmoor_quest::tables::{Scene, Tables};

/// The least share of a push that must go outwards. A stick that is held almost along the border does not cross it.
const MIN_OUTWARD_SHARE: f32 = 0.25;
/// The most that a coming stride counts for, in tiles. The hero is then still in a cell at the border.
const MAX_STRIDE: f32 = 0.4;
/// The tiles that cover the rounding of a position against the border.
const BORDER_SLACK: f32 = 0.01;
/// A hero who has crossed an edge stands within this many tiles of it.
const MAX_LANDING_DISTANCE: f32 = 1.5;
/// The frames before an edge is tried again, after a gate has been found shut beyond it.
const GATE_RETRY_FRAMES: u64 = 10;

/// Where the hero arrives, if it pushes against an edge that is open on the far side.
pub(super) fn edge_crossed(world: &mut World, tables: &Tables, push: Vec2) -> Option<Entry> {
    if world.stage.frames < world.stage.next_edge_frame {
        return None;
    }
    let entry = entry_ahead(world, tables, push)?;
    if is_gated(world, tables, entry) {
        world.stage.next_edge_frame = world.stage.frames + GATE_RETRY_FRAMES;
        return None;
    }
    Some(entry)
}

/// Whether an actor would block the place where the hero lands. That can depend on anything, so the scene is tried on a
/// copy of the world.
fn is_gated(world: &World, tables: &Tables, entry: Entry) -> bool {
    if !tables[entry.scene].placed.iter().any(|placed| tables[placed.value.kind].can_block) {
        return false;
    }
    let mut copy = world.clone();
    copy.between_ticks(tables, |context| setup::set_stage(context, entry));
    blocking::is_hero_in_gateway(&copy, tables)
}

/// Where the maps alone let the hero arrive. It crosses a stride before the border, and so keeps its speed.
fn entry_ahead(world: &World, tables: &Tables, push: Vec2) -> Option<Entry> {
    let scene = &tables[world.stage.scene];
    for edge in &scene.edges {
        let hero = world.hero();
        let outward = edge.outward.as_vec2();
        let body = doors::hero_footprint(world, tables);
        let stride = (hero.velocity.dot(outward) * SECONDS_PER_TICK).clamp(0.0, MAX_STRIDE);
        let reach = if body.is_stepping { 0.5 } else { body.radius + stride };
        if push.dot(outward) > push.length() * MIN_OUTWARD_SHARE
            && edge.distance_ahead(hero.position()).is_some_and(|distance| distance <= reach + BORDER_SLACK)
            && let Some(landing) = edge.landing(tables, scene, hero.position())
        {
            return Some(Entry { scene: edge.to, spot: Spot::AtEdge(landing) });
        }
    }
    None
}

/// Whether a position is one that a hero could have walked in at. A saved one may not be, once the map has been edited.
pub(super) fn is_at_edge(scene: &Scene, position: Vec2) -> bool {
    scene.edges.iter().any(|edge| edge.stretch.distance(position) <= MAX_LANDING_DISTANCE)
}
