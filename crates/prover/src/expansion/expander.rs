//! Trying one task in as many ways as could end differently.

use super::{Expansion, Purpose, Successor, Target};
use crate::context::Context;
use crate::driver::{Driver, Outcome};
use crate::moves::{Act, Move, Task};
use crate::notes::Note;
use crate::survey::{Key, Pending, PendingKind, Scope, Survey, digest_of_facts};
use wickmoor_sim::{Luck, World};

/// Tries the moves from one situation.
pub(super) struct Expander<'a> {
    pub context: Context<'a>,
    pub purpose: Purpose<'a>,
    pub origin: Option<Origin<'a>>,
}

/// The situation that is being expanded.
pub(super) struct Origin<'a> {
    pub survey: &'a Survey<'a>,
    pub view: Vec<u64>,
    pub key: Key,
    pub pushed_in_vain_at: Option<u64>,
    pub way_count: u32,
}

/// What a later look at a move's result needs to know of it.
#[derive(Default)]
pub(super) struct Aftermath {
    pub has_used_luck: bool,
    /// Whether its subject has nothing more to give.
    pub has_used_up_subject: bool,
    pub has_started_clock: bool,
    /// The parts of the old region that the hero is now cut off from.
    pub parts_cut_off: Vec<Vec<u32>>,
}

impl Expander<'_> {
    /// Whether a time limit is running, and nothing else will be once it has been waited out.
    pub(super) fn is_calm_after_waiting(&self, tasks: &[Task]) -> bool {
        let Some(origin) = &self.origin else { return false };
        let Some(task) = tasks.iter().find(|task| matches!(task.attempts[0].act, Act::Wait)) else { return false };
        let survey = origin.survey;
        let is_timer = |pending: &Pending| pending.kind == PendingKind::Timer;
        if !survey.is_hurried() || survey.region.ground.is_in_turns || !survey.pending.iter().all(is_timer) {
            return false;
        }
        let mut waiting = Expansion::default();
        self.try_move(task, &task.attempts[0], &mut waiting);
        let is_calm =
            |successor: &Successor| matches!(&successor.target, Target::Situation(found) if !found.is_hurried);
        !waiting.successors.is_empty() && waiting.successors.iter().all(is_calm)
    }

    pub(super) fn try_bundle(&self, tasks: &[&Task]) -> Expansion {
        let mut expansion = Expansion::default();
        let mut used_up = None;
        for task in tasks {
            let subject = task.attempts[0].subject;
            if used_up.is_some_and(|used_up| Some(used_up) != subject) {
                let scene = self.origin.as_ref().map(|origin| origin.survey.scope.scene);
                let is_placed = |kind| {
                    scene.is_some_and(|scene| scene.book.roles.iter().any(|role| role.kind == kind && !role.is_spawned))
                };
                expansion.notes.extend(
                    scene
                        .zip(task.twins.filter(|&kind| is_placed(kind)))
                        .map(|(scene, kind)| Note::OneOrder(scene.id, kind)),
                );
                break;
            }
            if self.try_task(task, &mut expansion) {
                used_up = subject;
            }
        }
        expansion
    }

    /// Plays the first of a task's attempts that works, and any others that may end otherwise. It says whether that has
    /// used up the task's subject.
    fn try_task(&self, task: &Task, expansion: &mut Expansion) -> bool {
        let mut attempts = task.attempts.iter();
        let Some(aftermath) = attempts.by_ref().find_map(|attempt| self.try_move(task, attempt, expansion)) else {
            return false;
        };
        // Where the hero stands matters if a race begins, or if a way shuts.
        if aftermath.has_started_clock {
            for attempt in attempts.clone() {
                self.try_move(task, attempt, expansion);
            }
        }
        for part in &aftermath.parts_cut_off {
            if task.attempts[0].stand.is_none() && !matches!(task.attempts[0].act, Act::Reply(_) | Act::Arrange(_)) {
                // A little way in, the hero does not hold the way open.
                let stand = part.get(part.len().min(4) - 1).copied();
                self.try_move(task, &Move { stand, ..task.attempts[0].clone() }, expansion);
            } else if !aftermath.has_started_clock {
                let mut from_there =
                    attempts.clone().filter(|attempt| attempt.stand.is_some_and(|stand| part.contains(&stand)));
                from_there.find_map(|attempt| self.try_move(task, attempt, expansion));
            }
        }
        aftermath.has_used_up_subject
    }

    /// Plays a move with chance falling each way, unless it cannot be made.
    fn try_move(&self, task: &Task, attempt: &Move, expansion: &mut Expansion) -> Option<Aftermath> {
        let way_count = self.origin.as_ref()?.way_count.max(1);
        let aftermath = self.play(task, attempt, Luck { way: 0, way_count }, expansion)?;
        if aftermath.has_used_luck && way_count > 1 {
            expansion.notes.push(Note::Chance(self.origin.as_ref()?.survey.scope.scene.id));
            for way in 1..way_count {
                self.play(task, attempt, Luck { way, way_count }, expansion);
            }
        }
        Some(aftermath)
    }

    fn play(&self, task: &Task, attempt: &Move, luck: Luck, expansion: &mut Expansion) -> Option<Aftermath> {
        let survey = self.origin.as_ref()?.survey;
        let mut world = survey.scope.world.clone();
        world.set_luck(luck);
        let mut driver = Driver::searching(self.context, world);
        let result = driver.perform(survey, attempt);
        if let Act::Beat(_) = attempt.act
            && let Some(foe) = attempt.subject.and_then(|id| survey.scope.member(id))
        {
            let note = if result.is_ok() { Note::Beaten } else { Note::Unbeatable };
            expansion.notes.push(note(survey.scope.scene.id, foe.actor.kind));
        } else {
            expansion.is_rough |= driver.log.is_thwarted;
        }
        let outcome = result.ok()?;
        let has_used_luck = driver.world.has_used_luck();
        if task.is_tentative && outcome == Outcome::Rest && self.has_only_lost_subject(&driver.world, attempt) {
            return Some(Aftermath { has_used_luck, ..Aftermath::default() });
        }
        Some(Aftermath { has_used_luck, ..self.conclude(driver, outcome, Some(attempt), expansion) })
    }

    fn has_only_lost_subject(&self, world: &World, attempt: &Move) -> bool {
        let Some(Origin { survey, view, .. }) = &self.origin else { return false };
        let Some(subject) = attempt.subject.and_then(|id| survey.scope.member(id)) else { return false };
        let all_else = |scope: &Scope| digest_of_facts(scope, &survey.focus, &[subject.role]);
        world.stage().actor(subject.actor.id).is_none_or(|actor| !actor.is_alive())
            && !world.has_panel()
            && *view == self.context.model.read_view(survey.scope.scene.id, world.progress())
            && all_else(&Scope::new(self.context, world)) == all_else(&survey.scope)
            && world.stage().pending_letters().next().is_none()
    }
}
