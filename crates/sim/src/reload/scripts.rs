//! Carrying over scripts, and actions that have stopped at a line. Neither has a name to be found by.

use super::id_map::IdMap;
use crate::stage::{ActorId, Origin, Pause, ScriptKey, ScriptRun, ScriptedWalk, Stage};
use wickmoor_chart::StateId;
use wickmoor_quest::tables::{Action, DialogueId, DialogueKind, KindId, Tables};

/// Points each running script at its beats in the new quest.
///
/// One whose steps are in the same places goes on, with their new words and numbers. One that has gained or lost steps
/// begins again, unless it has changed the progress. That one is over, so that nothing is given twice.
pub(super) fn carry_scripts(stage: &mut Stage, ids: &IdMap) {
    let old = std::mem::take(&mut stage.scripts);
    for (old_key, mut run) in old.runs {
        let Some(script) = inline_dialogue(old_key.script, old_key.actor, ids) else { continue };
        let has_lost_state = run.origin.state.is_some_and(|state| ids.active_state(old_key.actor, state).is_none());
        let DialogueKind::Script { is_cinema } = ids.new[script].kind else { continue };
        if has_lost_state {
            continue;
        }
        run.origin = carry_origin(run.origin, ids);
        run.is_cinema = is_cinema;
        if !ids.old[old_key.script].has_shape_of(&ids.new[script]) {
            let beat = if run.has_saved { ids.new[script].beats.len() } else { 0 };
            run = ScriptRun { beat, pause: Pause::Tick, answered: Vec::new(), walkers: Vec::new(), ..run };
        }
        let key = ScriptKey { script, ..old_key };
        if stage.scripts.runs.contains_key(&key) {
            continue;
        }
        for walker in &run.walkers {
            if let Some(walk) = old.walks.get(walker).filter(|walk| walk.sent_by == old_key) {
                stage.scripts.walks.insert(*walker, ScriptedWalk { sent_by: key, ..*walk });
            }
        }
        stage.scripts.runs.insert(key, run);
    }
}

/// If the state that ran the actions has been left, they belong to the whole actor.
pub(super) fn carry_origin(origin: Origin, ids: &IdMap) -> Origin {
    Origin {
        caster: ids.caster(origin.caster),
        ability: origin.ability.and_then(|ability| ids.ability(ability)),
        answered_blow: origin.answered_blow.and_then(|ability| ids.ability(ability)),
        state: origin.state.map(|state| ids.active_state(origin.actor, state).unwrap_or(StateId::ROOT)),
        ..origin
    }
}

/// What has become of a script, or of some branching actions, that an actor is running.
///
/// Those in the actor's own lines are sought among the same actor's, since they speak of its variables.
pub(super) fn inline_dialogue(id: DialogueId, actor: ActorId, ids: &IdMap) -> Option<DialogueId> {
    if let Some(carried) = ids.carried_chart(actor) {
        let old_ids = written_in(ids.old, carried.old_kind);
        if old_ids.contains(&id) {
            return counterpart(id, &old_ids, &written_in(ids.new, carried.new_kind), ids);
        }
    }
    counterpart(id, &unscoped(ids.old), &unscoped(ids.new), ids)
}

/// Which of the new dialogues an old one has become: one that is written alike. If there are as many as before, the one
/// in the same position is tried first, and will do even if it has been edited.
fn counterpart(id: DialogueId, old_ids: &[DialogueId], new_ids: &[DialogueId], ids: &IdMap) -> Option<DialogueId> {
    let position = old_ids.iter().position(|&other| other == id)?;
    let in_same_position = new_ids.get(position).copied().filter(|_| old_ids.len() == new_ids.len());
    let is_alike = |other: &DialogueId| ids.new[*other].lines_hash == ids.old[id].lines_hash;
    in_same_position.into_iter().chain(new_ids.iter().copied()).find(is_alike).or(in_same_position)
}

fn written_in(tables: &Tables, kind: KindId) -> Vec<DialogueId> {
    tables.actions_within(tables[kind].actions()).into_iter().filter_map(Action::inline_dialogue).collect()
}

/// The scripts and branching actions that speak of no actor's own variables or states.
fn unscoped(tables: &Tables) -> Vec<DialogueId> {
    let all = (0..tables.dialogues.len()).map(DialogueId::from);
    all.filter(|&id| tables[id].kind != DialogueKind::Declared && !tables[id].is_scoped).collect()
}
