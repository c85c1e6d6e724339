//! The walks that scripts send actors on. Each is a `go` that takes the place of the walker's own `move`.

use super::context::ActionContext;
use super::steering::ActiveMove;
use super::{actions, steering};
use crate::eval::{Evaluator, Scope};
use crate::stage::{ActorId, ActorIndex, Course, LastingLine, ScriptKey, ScriptedWalk, Stage, TumbleKind};
use wickmoor_chart::StateId;
use wickmoor_quest::tables::{Beat, Place, Stat, TICKS_PER_SECOND, Tables, Walk, Who};

/// A walker that goes no further than this, in this long, has got as near as it can. A script so never hangs on one.
const HEADWAY_TILES: f32 = 0.2;
const PATIENCE_TICKS: u64 = 4 * TICKS_PER_SECOND as u64;
/// One that comes no nearer than it has been, in this long, is going in circles, as on belts or over a teleporter.
const LONGEST_DETOUR_TICKS: u64 = 60 * TICKS_PER_SECOND as u64;

/// Sends off those whom a `walk` names.
pub(super) fn begin(context: &mut ActionContext, key: ScriptKey, beat: usize, walk: &Walk, scope: &Scope) {
    let is_scenes_own = scope.actor == Some(ActorIndex::DIRECTOR);
    let usual_walker = Who::One(if is_scenes_own { Place::Hero } else { Place::Me });
    actions::apply_to(context, walk.who.as_ref().unwrap_or(&usual_walker), scope, |context, index| {
        if index == ActorIndex::DIRECTOR || !context.actor(index).is_alive() {
            return;
        }
        let Some(course) = course_of(context, index, walk, scope) else { return };
        let stage = &mut context.world.stage;
        let Some(run) = stage.scripts.runs.get_mut(&key) else { return };
        let actor = &mut stage.actors[index];
        actor.course = course;
        actor.is_move_settled = false;
        // Only an actor that strolls about of its own accord keeps to its room.
        let roams = run.is_cinema || scope.has_saved || actor.id != key.actor;
        let scripted = ScriptedWalk {
            sent_by: key,
            beat,
            roams,
            headway_tick: stage.time_ticks,
            headway_position: actor.position(),
            nearest_tick: stage.time_ticks,
            nearest_tiles: actor.position().distance(actor.course.goal),
        };
        let earlier = stage.scripts.walks.insert(actor.id, scripted);
        if earlier.is_none_or(|earlier| earlier.sent_by != key) {
            run.walkers.push(actor.id);
        }
    });
}

/// The course for one walker, unless the place is missing.
fn course_of(context: &mut ActionContext, index: ActorIndex, walk: &Walk, scope: &Scope) -> Option<Course> {
    let place = walk.movement.to.as_ref()?;
    let host = Evaluator::for_rules(context.world, context.tables).actor_index(place, scope);
    let goal = context.position(place, scope)?;
    let speed = match &walk.movement.speed {
        Some(speed) => context.number(speed, scope).max(0.0),
        None => context.actor(index).stat(Stat::Speed),
    };
    let mut course = Course { speed, ..Course::default() };
    steering::set_goal(&context.world.stage, context.tables, index, goal, host, &mut course);
    Some(course)
}

/// The walk that an actor has been sent on, as its move.
#[inline]
pub(super) fn active_move<'a>(stage: &Stage, tables: &'a Tables, index: ActorIndex) -> Option<ActiveMove<'a>> {
    let scripted = stage.scripts.walks.get(&stage.actors[index].id)?;
    let Beat::Walk(walk) = &tables[scripted.sent_by.script].beats[scripted.beat] else { return None };
    // No state has this move, and none hears of its arrival.
    Some(ActiveMove { source: LastingLine { state: StateId::ROOT, line: 0 }, movement: &walk.movement })
}

/// Ends those of a script's walks that have arrived, or can get no further.
pub(super) fn end_finished(stage: &mut Stage, key: ScriptKey) {
    let Some(run) = stage.scripts.runs.get_mut(&key).filter(|run| !run.walkers.is_empty()) else { return };
    let mut walkers = std::mem::take(&mut run.walkers);
    walkers.retain(|&walker| {
        let goes_on = is_under_way(stage, key, walker);
        if !goes_on {
            call_off(stage, key, walker);
        }
        goes_on
    });
    if let Some(run) = stage.scripts.runs.get_mut(&key) {
        run.walkers = walkers;
    }
}

/// Whether a walker is still on its way for this script. It notes any headway that the walker has made.
fn is_under_way(stage: &mut Stage, key: ScriptKey, walker: ActorId) -> bool {
    let Some(actor) = stage.actors.get(walker) else { return false };
    let Some(walk) = stage.scripts.walks.get_mut(&walker).filter(|walk| walk.sent_by == key) else { return false };
    if actor.position().distance(walk.headway_position) > HEADWAY_TILES {
        walk.headway_position = actor.position();
        walk.headway_tick = stage.time_ticks;
    }
    let tiles_left = actor.position().distance(actor.course.goal);
    if tiles_left < walk.nearest_tiles - HEADWAY_TILES {
        walk.nearest_tiles = tiles_left;
        walk.nearest_tick = stage.time_ticks;
    }
    let give_up_tick = (walk.headway_tick + PATIENCE_TICKS).min(walk.nearest_tick + LONGEST_DETOUR_TICKS);
    // A hero who came back from the pit and walked on would only fall in again.
    let has_fallen = stage.underfoot.tumbles.get(&walker).is_some_and(|tumble| tumble.kind == TumbleKind::Fall);
    actor.is_alive() && !actor.course.has_arrived && !has_fallen && stage.time_ticks < give_up_tick
}

/// Gives a walker its own `move` back, unless another script has sent it off since.
pub(super) fn call_off(stage: &mut Stage, key: ScriptKey, walker: ActorId) {
    if stage.scripts.walks.get(&walker).is_some_and(|walk| walk.sent_by == key) {
        stage.scripts.walks.remove(&walker);
    }
}
