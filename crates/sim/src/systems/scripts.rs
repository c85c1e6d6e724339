//! Running scripts: steps in order, with pauses during which the world goes on.
//!
//! At a line to show, a script lends its beats to a conversation, which hands them back at the next step that takes
//! time. A script that has changed the progress and has more to do is *owed*: no save is made until it is over, and it
//! is hurried to its end before the scene is left.

use super::context::ActionContext;
use super::{branching, charts, dialogue, script_walks};
use crate::eval::Scope;
use crate::stage::{
    Actor, ActorId, ActorIndex, Actors, Conversation, Life, Pause, ScriptKey, ScriptRun, Signal, Stage,
};
use crate::world::World;
use wickmoor_chart::StateId;
use wickmoor_quest::tables::{Action, Beat, Dialogue, DialogueId, DialogueKind, Guarded, ItemAction};

/// Whether a script's walks and timed waits are taken or passed over.
#[derive(Clone, Copy, PartialEq)]
enum Pace {
    Usual,
    Hurried,
}

/// Where a script has stopped, and for what.
struct Stop {
    /// The beat that it goes on with.
    beat: usize,
    pause: Pause,
}

/// Begins a script and takes its first steps, unless its actor is running it already.
pub(super) fn begin(context: &mut ActionContext, script: DialogueId, scope: &Scope) {
    if !context.world.admit_story() {
        return;
    }
    let stage = &mut context.world.stage;
    let origin = scope.origin(stage);
    let key = ScriptKey { actor: origin.actor, script };
    if stage.scripts.runs.contains_key(&key) {
        return;
    }
    let run = ScriptRun {
        origin,
        beat: 0,
        pause: Pause::Tick,
        answered: Vec::new(),
        walkers: Vec::new(),
        is_cinema: context.tables[script].kind == DialogueKind::Script { is_cinema: true },
        has_saved: scope.has_saved,
        is_owed: false,
        outlives_actor: false,
    };
    stage.scripts.runs.insert(key, run);
    take_steps(context, key, *scope, Pace::Usual);
}

/// Lets each script whose pause is over go on, and tells the states of those that have ended that they are `done`.
pub(crate) fn advance(context: &mut ActionContext) {
    let mut last_key = None;
    while let Some(key) = context.world.stage.scripts.key_after(last_key) {
        last_key = Some(key);
        let stage = &mut context.world.stage;
        script_walks::end_finished(stage, key);
        let run = &stage.scripts.runs[&key];
        if !run.outlives_actor && !is_alive(stage, key.actor) {
            cut_short(context, key);
        } else if !must_wait(stage, key, run) {
            let had_beats_left = !is_past_last_beat(context, key);
            resume(context, key, Pace::Usual);
            finish_if_over(context, key, had_beats_left);
        }
    }
}

fn must_wait(stage: &Stage, key: ScriptKey, run: &ScriptRun) -> bool {
    if run.pause != Pause::Conversation && sleeps(&stage.actors, key, run) {
        return true;
    }
    match run.pause {
        Pause::Tick | Pause::Condition => false,
        Pause::Time { due_tick } => stage.time_ticks < due_tick,
        Pause::Walkers => !run.walkers.is_empty(),
        Pause::Conversation => stage.waiting_conversations.iter().any(|waiting| waiting.script_key() == Some(key)),
    }
}

fn sleeps(actors: &Actors, key: ScriptKey, run: &ScriptRun) -> bool {
    !run.never_sleeps() && actors.get(key.actor).is_some_and(Actor::is_asleep)
}

/// Puts off the waits of sleepers, and their giving up on a walk, by the ticks that have just passed.
pub(super) fn delay_sleeping_scripts(stage: &mut Stage, ticks: u64) {
    for (&key, run) in &mut stage.scripts.runs {
        if sleeps(&stage.actors, key, run)
            && let Pause::Time { due_tick } = &mut run.pause
        {
            *due_tick += ticks;
        }
    }
    for (&walker, walk) in &mut stage.scripts.walks {
        let has_sleeping_script =
            stage.scripts.runs.get(&walk.sent_by).is_some_and(|run| sleeps(&stage.actors, walk.sent_by, run));
        if has_sleeping_script && stage.actors.get(walker).is_some_and(Actor::is_asleep) {
            walk.headway_tick += ticks;
            walk.nearest_tick += ticks;
        }
    }
}

fn is_past_last_beat(context: &ActionContext, key: ScriptKey) -> bool {
    context.world.stage.scripts.runs[&key].beat >= context.tables[key.script].beats.len()
}

/// Ends a script that has no beats left and whose walkers have arrived, and tells its state.
///
/// One that has only just changed the progress ends a tick later. A `done` may begin it again, and a save must be able
/// to come between.
fn finish_if_over(context: &mut ActionContext, key: ScriptKey, has_just_acted: bool) {
    let run = &context.world.stage.scripts.runs[&key];
    let is_over = is_past_last_beat(context, key) && run.pause == Pause::Walkers && run.walkers.is_empty();
    if !is_over || (has_just_acted && run.has_saved) {
        return;
    }
    let state = run.origin.state;
    let stage = &mut context.world.stage;
    end(stage, key);
    if let Some(state) = state
        && let Some(index) = stage.actors.index_of(key.actor)
        && stage.actors[index].life() == Life::Living
    {
        charts::send_signal(context, index, Signal::Done(state));
    }
}

/// Hurries the scripts that are owed through their walks and timed waits, since the scene is about to be left or to
/// end. It says whether there were any.
pub(super) fn hurry_owed(context: &mut ActionContext) -> bool {
    let mut has_hurried = false;
    let mut last_key = None;
    while let Some(key) = context.world.stage.scripts.key_after(last_key) {
        last_key = Some(key);
        let stage = &context.world.stage;
        let run = &stage.scripts.runs[&key];
        let is_talking = run.pause == Pause::Conversation && must_wait(stage, key, run);
        if run.is_owed && !is_talking {
            resume(context, key, Pace::Hurried);
            has_hurried = true;
        }
    }
    has_hurried
}

fn resume(context: &mut ActionContext, key: ScriptKey, pace: Pace) {
    let stage = &mut context.world.stage;
    let Some(run) = stage.scripts.runs.get_mut(&key) else { return };
    // A conversation that has not handed the beats back has come to their end, or has been left.
    if run.pause == Pause::Conversation {
        run.beat = context.tables[key.script].beats.len();
    }
    let run = &stage.scripts.runs[&key];
    let scope = Scope { has_saved: run.has_saved, ..Scope::of_origin(stage, &run.origin) };
    take_steps(context, key, scope, pace);
}

/// Takes a script's beats until one has to wait.
fn take_steps(context: &mut ActionContext, key: ScriptKey, mut scope: Scope, pace: Pace) {
    let beats = &context.tables[key.script].beats;
    let mut position = context.world.stage.scripts.runs[&key].beat;
    let stop = loop {
        let Some(beat) = beats.get(position) else { break Stop { beat: position, pause: Pause::Walkers } };
        if let Some(next) = branching::take_instant_beat(context, beat, position, &mut scope) {
            position = next;
            // A dialogue that has been opened comes before the next step.
            if opens_dialogue(beat) {
                break Stop { beat: position, pause: Pause::Tick };
            }
        } else if let Some(stop) = stop_at(context, key, position, &scope, pace) {
            break stop;
        } else {
            position += 1;
        }
    };
    note_stop(context, key, stop, scope.has_saved);
}

/// Whether a beat is the action that opens a declared dialogue.
pub(super) fn opens_dialogue(beat: &Beat) -> bool {
    matches!(beat, Beat::Do(Guarded { value: Action::Dialogue(_), .. }))
}

/// Begins a beat that may have to wait, and gives the stop if it does.
fn stop_at(context: &mut ActionContext, key: ScriptKey, position: usize, scope: &Scope, pace: Pace) -> Option<Stop> {
    match &context.tables[key.script].beats[position] {
        Beat::Walk(_) | Beat::Wait(_) if pace == Pace::Hurried => None,
        Beat::Walk(walk) => {
            script_walks::begin(context, key, position, walk, scope);
            walk.waits.then_some(Stop { beat: position + 1, pause: Pause::Walkers })
        }
        Beat::Wait(seconds) => {
            let due_tick = context.world.stage.time_ticks + context.ticks(seconds, scope).max(1);
            Some(Stop { beat: position + 1, pause: Pause::Time { due_tick } })
        }
        Beat::WaitUntil(condition) => {
            (!context.holds(condition, scope)).then_some(Stop { beat: position, pause: Pause::Condition })
        }
        _ => {
            let mut conversation = dialogue::conversation_from(context, key.script, position, scope);
            conversation.answered.clone_from(&context.world.stage.scripts.runs.get(&key)?.answered);
            dialogue::queue(context, conversation);
            Some(Stop { beat: position, pause: Pause::Conversation })
        }
    }
}

/// Takes a script's beats back from a conversation, which has come to one that takes time.
pub(super) fn take_back(context: &mut ActionContext, conversation: Conversation) {
    let Some(key) = conversation.script_key() else { return };
    let Some(run) = context.world.stage.scripts.runs.get_mut(&key) else { return };
    run.answered = conversation.answered;
    note_stop(context, key, Stop { beat: conversation.beat, pause: Pause::Tick }, conversation.has_saved);
}

fn note_stop(context: &mut ActionContext, key: ScriptKey, stop: Stop, has_saved: bool) {
    let stage = &mut context.world.stage;
    let outlives_actor = !is_alive(stage, key.actor);
    let Some(run) = stage.scripts.runs.get_mut(&key) else { return };
    // What follows a condition that does not hold has not been earned, and may never be.
    let may_be_owed = has_saved && stop.pause != Pause::Condition;
    run.is_owed =
        may_be_owed && context.tables[key.script].beats_from(stop.beat).into_iter().any(Beat::has_consequences);
    run.beat = stop.beat;
    run.pause = stop.pause;
    run.has_saved = has_saved;
    run.outlives_actor = outlives_actor;
}

/// Ends the scripts that one of an actor's states began, as that state is left.
#[inline]
pub(super) fn end_scripts_of_state(context: &mut ActionContext, index: ActorIndex, state: StateId) {
    let runs = context.world.stage.scripts.runs.range(ScriptKey::all_of(context.actor(index).id));
    let keys: Vec<ScriptKey> = runs.filter(|(_, run)| run.origin.state == Some(state)).map(|(&key, _)| key).collect();
    for key in keys {
        cut_short(context, key);
    }
}

/// Ends a script before its time. One that is between taking an item and giving one first carries out its actions, up
/// to any question or any condition that does not hold.
fn cut_short(context: &mut ActionContext, key: ScriptKey) {
    let stage = &context.world.stage;
    let script = &context.tables[key.script];
    if let Some(run) = stage.scripts.runs.get(&key)
        && run.is_owed
        && is_in_mid_trade(script, run.beat)
    {
        let mut position = run.beat;
        let mut scope = Scope::of_origin(stage, &run.origin);
        scope.state = scope.state.and(Some(StateId::ROOT));
        while let Some(next) = pass_over(context, script, position, &mut scope) {
            position = next;
        }
    }
    end(&mut context.world.stage, key);
}

fn is_in_mid_trade(script: &Dialogue, position: usize) -> bool {
    let takes = |beat: &Beat| matches!(beat, Beat::Do(Guarded { value: Action::Item(ItemAction::Take { .. }), .. }));
    let gives = |beat: &Beat| matches!(beat, Beat::Do(Guarded { value: Action::Item(ItemAction::Give { .. }), .. }));
    script.beats[..position].iter().any(takes) && script.beats_from(position).into_iter().any(gives)
}

/// Takes a beat with no pause and nothing shown, if that can be done, and gives the position of the next.
fn pass_over(context: &mut ActionContext, script: &Dialogue, position: usize, scope: &mut Scope) -> Option<usize> {
    match script.beats.get(position)? {
        Beat::Walk(_) | Beat::Wait(_) => Some(position + 1),
        Beat::WaitUntil(condition) => context.holds(condition, scope).then_some(position + 1),
        Beat::Say { choices, then, .. } => choices.is_empty().then_some(*then),
        other => branching::take_instant_beat(context, other, position, scope),
    }
}

/// Ends a script, with its walks and any line of it that has yet to be shown.
fn end(stage: &mut Stage, key: ScriptKey) {
    let Some(run) = stage.scripts.runs.remove(&key) else { return };
    for walker in run.walkers {
        script_walks::call_off(stage, key, walker);
    }
    stage.waiting_conversations.retain(|waiting| waiting.script_key() != Some(key));
}

/// Whether a script or a conversation still speaks of an actor as `self`. One that has been removed is then kept,
/// unseen, for the sake of its variables.
pub(super) fn is_referred_to(world: &World, actor: ActorId) -> bool {
    let mut conversations = world.stage.waiting_conversations.iter().chain(world.conversation());
    world.stage.scripts.has_run_outliving(actor)
        || conversations.any(|conversation| conversation.origin.is_some_and(|origin| origin.actor == actor))
}

fn is_alive(stage: &Stage, actor: ActorId) -> bool {
    stage.actor(actor).is_some_and(Actor::is_alive)
}
