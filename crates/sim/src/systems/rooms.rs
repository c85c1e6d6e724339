//! Rooms: which one each actor is in, who sleeps, and the event `entered`. `camera` keeps the view to one.
//!
//! A sleeper does not think, move or cast, and its timers stand still. It still answers its mail.

use super::context::ActionContext;
use super::{cast_queue, scripts};
use crate::stage::{Actor, ActorIndex, CastPhase, Stage, Wakefulness, meets_walls, wall_radius};
use crate::world::World;
use glam::Vec2;
use wickmoor_quest::tables::{EventId, Rect, RoomId, Rooms, Tables};

/// The hero is in the next room once this many tiles past the line, so that the camera does not dither there.
const CROSSING_TILES: f32 = 0.25;
/// A thing that blocks stands on the bottom edge of its tiles, and is in the room that is this far above its feet.
const BLOCKER_LIFT_TILES: f32 = 0.01;
/// A doorstep takes up at most this share of a narrow room, so that the hero can always step off it.
const MAX_DOORSTEP_SHARE: f32 = 0.3;

/// Follows the actors from room to room after they have moved, and tells a room when the hero has come in.
pub(crate) fn advance(context: &mut ActionContext) {
    let tables = context.tables;
    if !context.scene().rooms.is_empty() {
        let world = &mut *context.world;
        if !tables[world.stage.scene].turns {
            keep_mobs_in(world, tables);
            delay_sleeping_timers(&mut world.stage, 1);
        }
        follow_hero(world, tables);
        assign_rooms(world, tables);
    }
    if !context.world.stage.visit.is_announced {
        announce(context);
    }
}

/// Finds everyone's room at once, for a hero who has been put down and has not walked there.
pub(crate) fn settle(world: &mut World, tables: &Tables) {
    let rooms = &tables[world.stage.scene].rooms;
    if rooms.is_empty() {
        return;
    }
    let room = rooms.room_at(world.hero().position());
    let visit = &mut world.stage.visit;
    visit.is_announced &= room == visit.room;
    visit.room = room;
    visit.doorstep = None;
    assign_rooms(world, tables);
}

/// Finds everyone's room again after an edit, which may have changed the rooms or taken them away.
pub(crate) fn carry_over(world: &mut World, tables: &Tables, old_rooms: &Rooms) {
    let rooms = &tables[world.stage.scene].rooms;
    if rooms.is_empty() && old_rooms.is_empty() {
        return;
    }
    if rooms != old_rooms {
        world.stage.visit.room = rooms.room_at(world.hero().position());
        world.stage.visit.doorstep = None;
    }
    assign_rooms(world, tables);
}

/// The room that an actor stands in.
pub(super) fn room_under(rooms: &Rooms, tables: &Tables, actor: &Actor) -> RoomId {
    let lift = if tables[actor.kind].can_block { BLOCKER_LIFT_TILES } else { 0.0 };
    rooms.room_at(actor.position() - Vec2::Y * lift)
}

/// Whether an actor may go from where it is to a position. Most must stay in their rooms.
pub(super) fn may_go_to(stage: &Stage, tables: &Tables, index: ActorIndex, position: Vec2) -> bool {
    let rooms = &tables[stage.scene].rooms;
    let actor = &stage.actors[index];
    rooms.is_empty() || actor.wakefulness == Wakefulness::Roaming || rooms.room_at(position) == actor.room
}

/// Puts off the sleepers' timers by the ticks that have just passed.
pub(super) fn delay_sleeping_timers(stage: &mut Stage, ticks: u64) {
    scripts::delay_sleeping_scripts(stage, ticks);
    for actor in stage.actors.iter_mut().filter(|actor| actor.is_asleep()) {
        for timer in &mut actor.timers {
            timer.due_tick += ticks;
        }
    }
}

/// Whether an actor never sleeps and may change rooms, as the hero's summons and whatever is carried do.
fn roams(world: &World, tables: &Tables, actor: &Actor) -> bool {
    tables[actor.kind].is_always_awake
        || actor.is_aloft()
        || actor.is_summon_of(world.player.actor)
        || world.stage.scripts.lets_roam(actor.id)
}

/// Takes back whatever part of this tick's movement has led a mob out of its room.
fn keep_mobs_in(world: &mut World, tables: &Tables) {
    let rooms = &tables[world.stage.scene].rooms;
    for index in world.other_actors() {
        let actor = &world.stage.actors[index];
        let from = actor.previous_position;
        // A push has been judged as a whole, before it began.
        let is_pushed = world.stage.handling.slide_of(actor.id).is_some();
        if actor.position() == from || roams(world, tables, actor) || is_pushed {
            continue;
        }
        let mut position = actor.position();
        if let Some(area) = rooms.area(rooms.room_at(from)) {
            let inside = area.grown(-wall_radius(actor.radius()));
            // One that is already nearer to the edge is not drawn in.
            position = inside.union(Rect { min: from, max: from }).nearest(position);
        }
        if position != actor.position() && meets_walls(&tables[actor.kind]) {
            position = world.stage.walls.slide(from, position - from, actor.radius());
        }
        if rooms.room_at(position) != rooms.room_at(from) {
            position = from;
        }
        world.stage.actors.move_to(index, position);
    }
}

/// Notes when the hero has walked into another room.
fn follow_hero(world: &mut World, tables: &Tables) {
    let rooms = &tables[world.stage.scene].rooms;
    let feet = world.hero().position();
    let depth = Rooms::BORDER_TILES + wall_radius(world.hero().radius());
    let visit = &mut world.stage.visit;
    let around = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
    if around.into_iter().any(|way| rooms.room_at(feet + way * CROSSING_TILES) == visit.room) {
        return;
    }
    visit.room = rooms.room_at(feet);
    visit.is_announced = false;
    visit.doorstep = rooms.area(visit.room).map(|area| doorstep(area, feet, depth));
}

/// The strip along the side of a room that is nearest to a point.
fn doorstep(area: Rect, point: Vec2, depth: f32) -> Rect {
    let inner = area.grown(-depth.min(area.size().min_element() * MAX_DOORSTEP_SHARE));
    let to_min = point - area.min;
    let to_max = area.max - point;
    let axis = to_min.min(to_max).min_position();
    let mut strip = area.grown(Rooms::BORDER_TILES + CROSSING_TILES);
    if to_min[axis] < to_max[axis] {
        strip.max[axis] = inner.min[axis];
    } else {
        strip.min[axis] = inner.max[axis];
    }
    strip
}

/// Finds the rooms of those who have been spawned, put down or teleported since the actors moved.
pub(crate) fn catch_up(world: &mut World, tables: &Tables) {
    if !tables[world.stage.scene].rooms.is_empty() {
        assign_rooms(world, tables);
    }
}

/// Gives each actor its room, and wakes it or puts it to sleep.
fn assign_rooms(world: &mut World, tables: &Tables) {
    let rooms = &tables[world.stage.scene].rooms;
    let heros_room = world.stage.visit.room;
    for index in [ActorIndex::DIRECTOR, world.hero_index()] {
        world.stage.actors[index].room = heros_room;
        world.stage.actors[index].wakefulness = Wakefulness::Roaming;
    }
    for index in world.other_actors() {
        let actor = &world.stage.actors[index];
        let room = room_under(rooms, tables, actor);
        let is_on_border = room != heros_room && actor.side.is_none() && borders(rooms, heros_room, actor.position());
        let wakefulness = if actor.is_held() {
            Wakefulness::Held
        } else if roams(world, tables, actor) {
            Wakefulness::Roaming
        } else if room == heros_room || is_on_border {
            Wakefulness::Awake
        } else {
            Wakefulness::Asleep
        };
        if wakefulness == Wakefulness::Asleep && !actor.is_asleep() {
            fall_asleep(&mut world.stage, index);
        }
        let actor = &mut world.stage.actors[index];
        actor.room = room;
        actor.wakefulness = wakefulness;
        actor.is_on_border = is_on_border;
    }
}

/// Whether a position in some other room is within a wall's thickness of this one.
fn borders(rooms: &Rooms, room: RoomId, position: Vec2) -> bool {
    if let Some(area) = rooms.area(room).filter(|area| !area.contains(position)) {
        return area.grown(Rooms::BORDER_TILES).contains(position);
    }
    // The position's own room lies over this one, or in the outside, so the wall between them is its own.
    rooms.area(rooms.room_at(position)).is_some_and(|area| {
        let inner = area.grown(-Rooms::BORDER_TILES);
        position.cmple(inner.min).any() || position.cmpge(inner.max).any()
    })
}

/// Stops an actor where it stands. A wind-up begins again when it wakes, and a volley is cut short.
fn fall_asleep(stage: &mut Stage, index: ActorIndex) {
    let actor = &mut stage.actors[index];
    actor.halt();
    if actor.current_cast.is_none() {
        return;
    }
    let id = actor.id;
    cast_queue::interrupt_casts(stage, index);
    for cast in stage.casts.iter_mut().filter(|cast| cast.occupies(id) && cast.phase == CastPhase::Released) {
        cast.delivery_count = cast.deliveries_made;
    }
}

/// Sends `entered` to the scene and to everyone in the hero's room, once the hero is off its doorstep.
fn announce(context: &mut ActionContext) {
    let hero = context.world.hero_index();
    let feet = context.actor(hero).position();
    let visit = &mut context.world.stage.visit;
    if visit.doorstep.is_some_and(|strip| strip.contains(feet)) {
        return;
    }
    visit.is_announced = true;
    visit.doorstep = None;
    let room = visit.room;
    for index in context.world.stage.actors.indices() {
        if context.actor(index).room == room {
            context.tell(index, EventId::ENTERED, Some(hero));
        }
    }
}
