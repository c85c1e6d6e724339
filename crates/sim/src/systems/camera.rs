//! The camera. It is part of the rules, since some rules speak of the screen.

use super::rooms;
use crate::eval::{Evaluator, Scope, first_lasting};
use crate::stage::{ActorIndex, CameraSlide};
use crate::world::World;
use glam::{Vec2, vec2};
use wickmoor_quest::tables::{Lasting, Rect, Tables};

/// The share of the way to its goal that the camera covers in a tick.
const EASING_SHARE: f32 = 0.08;
/// It looks ahead by this many seconds of the hero's walk.
const LEAD_SECONDS: f32 = 0.35;
/// Framing something else never takes the hero nearer than this to the screen's edge.
const HERO_MARGIN_TILES: f32 = 3.0;
/// The offset from a figure's feet to its middle.
const FEET_TO_MIDDLE: Vec2 = vec2(0.0, -0.6);

/// Where the camera would like to be.
struct Goal {
    position: Vec2,
    /// The room that it keeps to there.
    room: Option<Rect>,
}

/// What the scene's `camera` looks at.
struct Framing {
    focus: Vec2,
    /// Whether it leaves the hero, and so may look into another room.
    is_free: bool,
}

/// Eases the camera towards its goal. If that is in another room, it begins a slide there.
pub(crate) fn follow(world: &mut World, tables: &Tables) {
    let goal = goal(world, tables);
    let stage = &mut world.stage;
    if goal.room != stage.visit.shown_area {
        let from_area = stage.shown_area(1.0).unwrap_or(stage.whole_map());
        stage.visit.slide = Some(CameraSlide { from_camera: stage.camera, from_area, elapsed_ticks: 0 });
        stage.visit.shown_area = goal.room;
    }
    if stage.visit.slide.is_none() {
        stage.camera = stage.camera.lerp(goal.position, EASING_SHARE);
    }
}

/// Advances a slide to another room. It goes on under a panel, so that no dialogue is held between two rooms.
pub(crate) fn slide(world: &mut World, tables: &Tables) {
    let Some(mut slide) = world.stage.visit.slide else { return };
    slide.elapsed_ticks += 1;
    world.stage.camera = slide.from_camera.lerp(goal(world, tables).position, slide.progress(1.0));
    world.stage.visit.slide = (!slide.is_over()).then_some(slide);
}

/// Puts the camera on its goal at once, in whichever room the hero now is.
pub(crate) fn snap(world: &mut World, tables: &Tables) {
    rooms::settle(world, tables);
    let goal = goal(world, tables);
    let stage = &mut world.stage;
    stage.camera = goal.position;
    stage.previous_camera = goal.position;
    stage.visit.shown_area = goal.room;
    stage.visit.slide = None;
}

fn goal(world: &World, tables: &Tables) -> Goal {
    let hero = world.hero();
    let scene = &tables[world.stage.scene];
    let mut evaluator = Evaluator::for_rules(world, tables);
    let mut focus = hero.position() + hero.velocity * LEAD_SECONDS;
    let mut room = scene.rooms.area(world.stage.room());
    if let Some(framing) = framing(&mut evaluator) {
        focus = framing.focus;
        if framing.is_free {
            room = scene.rooms.area(scene.rooms.room_at(focus));
        }
    }
    focus += FEET_TO_MIDDLE;
    // In fog there is no edge to see, so the hero keeps the middle, clear of the HUD.
    if room.is_none() && evaluator.has_fog() {
        return Goal { position: focus, room };
    }
    // The screen stays in the room or on the map, and one that is smaller than the screen is centred.
    let zoom = Evaluator::for_observer(world, tables).cinema_zoom().unwrap_or(1.0);
    let bounds = room.unwrap_or(Rect { min: scene.first_cell.as_vec2(), ..world.stage.whole_map() });
    let centre = bounds.min.midpoint(bounds.max);
    let leeway = (centre - bounds.min - tables.style.view_size / 2.0 / zoom).max(Vec2::ZERO);
    Goal { position: focus.clamp(centre - leeway, centre + leeway), room }
}

/// The point between the hero and the place that the scene's `camera` frames, if it has one.
fn framing(evaluator: &mut Evaluator) -> Option<Framing> {
    let director = ActorIndex::DIRECTOR;
    let (place, pull) = first_lasting!(evaluator, director, Lasting::Camera { place, pull } => (place, *pull))?;
    let framed = evaluator.position(place, &Scope::of_director(&evaluator.world.stage))?;
    let hero_position = evaluator.world.hero().position();
    let half_view = evaluator.tables.style.view_size / 2.0;
    // A small view has no room for the whole margin.
    let max_offset = if pull < 1.0 { (half_view - HERO_MARGIN_TILES).max(half_view / 2.0) } else { Vec2::MAX };
    let focus = hero_position + ((framed - hero_position) * pull).clamp(-max_offset, max_offset);
    Some(Framing { focus, is_free: pull >= 1.0 })
}
