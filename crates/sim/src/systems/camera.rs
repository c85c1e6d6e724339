//! The camera. It is part of the rules, since some rules speak of the screen.

use crate::eval::{Evaluator, Scope, first_lasting};
use crate::stage::ActorIndex;
use crate::world::World;
use glam::{Vec2, vec2};
use wickmoor_quest::tables::{Lasting, Tables};

/// The share of the way to its goal that the camera covers in a tick.
const EASING_SHARE: f32 = 0.08;
/// It looks ahead by this many seconds of the hero's walk.
const LEAD_SECONDS: f32 = 0.35;
/// Framing something else never takes the hero nearer than this to the screen's edge.
const HERO_MARGIN_TILES: f32 = 3.0;
/// The offset from a figure's feet to its middle.
const FEET_TO_MIDDLE: Vec2 = vec2(0.0, -0.6);

/// Eases the camera towards its goal.
pub(crate) fn follow(world: &mut World, tables: &Tables) {
    world.stage.camera = world.stage.camera.lerp(goal(world, tables), EASING_SHARE);
}

/// Puts the camera on its goal at once.
pub(super) fn snap(world: &mut World, tables: &Tables) {
    world.stage.camera = goal(world, tables);
    world.stage.previous_camera = world.stage.camera;
}

fn goal(world: &World, tables: &Tables) -> Vec2 {
    let hero = world.hero();
    let mut evaluator = Evaluator::for_rules(world, tables);
    let focus =
        framing_focus(&mut evaluator).unwrap_or(hero.position() + hero.velocity * LEAD_SECONDS) + FEET_TO_MIDDLE;
    // In fog there is no edge to see, so the hero keeps the middle, clear of the HUD.
    if evaluator.has_fog() {
        return focus;
    }
    // The screen stays on the map, and a map that is smaller than the screen is centred.
    let zoom = Evaluator::for_observer(world, tables).cinema_zoom().unwrap_or(1.0);
    let map_corner = tables[world.stage.scene].first_cell.as_vec2();
    let map_centre = map_corner.midpoint(world.stage.walls.size().as_vec2());
    let room = (map_centre - map_corner - tables.style.view_size / 2.0 / zoom).max(Vec2::ZERO);
    focus.clamp(map_centre - room, map_centre + room)
}

/// The point between the hero and the place that the scene's `camera` frames, if it has one.
fn framing_focus(evaluator: &mut Evaluator) -> Option<Vec2> {
    let director = ActorIndex::DIRECTOR;
    let (place, pull) = first_lasting!(evaluator, director, Lasting::Camera { place, pull } => (place, *pull))?;
    let framed = evaluator.position(place, &Scope::of_director(&evaluator.world.stage))?;
    let hero_position = evaluator.world.hero().position();
    let half_view = evaluator.tables.style.view_size / 2.0;
    // A small view has no room for the whole margin.
    let max_offset = if pull < 1.0 { (half_view - HERO_MARGIN_TILES).max(half_view / 2.0) } else { Vec2::MAX };
    Some(hero_position + ((framed - hero_position) * pull).clamp(-max_offset, max_offset))
}
