//! Waiting for the world to come to rest, and answering the panels that leave no choice that matters.

use super::{Driver, Halt, Outcome};
use crate::model::{Aim, Fact, RoleId};
use crate::survey::{PendingKind, Scope, find_pending};
use wickmoor_quest::tables::{Beat, TICKS_PER_SECOND};
use wickmoor_sim::{BookTarget, Button, Event, Input, Panel, PanelChoice, PanelKind};

const SECOND: u64 = TICKS_PER_SECOND as u64;
/// What is due within this many ticks is waited for, since no player could do much meanwhile.
const MOMENT_TICKS: u64 = 21;
/// The most ticks that are spent waiting for such things, and for things that are on their way.
const PATIENCE_WITH_TIMERS: u64 = 2 * SECOND;
const PATIENCE_WITH_MOTION: u64 = 20 * SECOND;
/// A world that has not let the player act after this many ticks never will.
const LONGEST_WAIT_TICKS: u64 = 240 * SECOND;
/// A witness leaves each line up for this many ticks, so that it can be seen.
const READING_TICKS: u64 = 24;

/// The ticks that may still be spent waiting.
struct Patience {
    with_timers: u64,
    with_motion: u64,
}

impl Driver<'_> {
    /// Plays on until the player has a choice to make, or the move has ended otherwise.
    pub(crate) fn settle(&mut self) -> Outcome {
        let mut patience = Patience { with_timers: PATIENCE_WITH_TIMERS, with_motion: PATIENCE_WITH_MOTION };
        let last_tick = self.world.ticks() + LONGEST_WAIT_TICKS;
        // A condition is noticed only in the tick after it comes true.
        let mut has_played = false;
        while self.world.ticks() < last_tick {
            if let Some(outcome) = self.outcome() {
                return outcome;
            }
            if self.world.has_panel() {
                if !self.pass_panel() {
                    return Outcome::Rest;
                }
                has_played = false;
            } else if self.is_owed_introduction() {
                self.tick(Input::default().pressing(Button::Explain));
            } else if !has_played || self.world.is_hero_busy(self.tables()) {
                self.idle();
                has_played = !self.world.stage().is_still;
            } else if !self.wait_a_moment(&mut patience) {
                return Outcome::Rest;
            }
        }
        Outcome::Endless
    }

    /// Whether to ask for a trial's introduction, which is where a search chooses how the trial is to go.
    fn is_owed_introduction(&self) -> bool {
        let stage = self.world.stage();
        let is_withheld = self.tables()[stage.scene].trial.as_ref().is_some_and(|trial| !trial.is_intro_shown);
        let is_searched = self.context.model.scene(stage.scene).is_searched;
        is_withheld && !stage.is_fading_out() && (stage.ticks_since_arrival == 0 || !is_searched)
    }

    /// Waits for whatever is about to happen, and says whether there was any such thing.
    fn wait_a_moment(&mut self, patience: &mut Patience) -> bool {
        let scope = Scope::new(self.context, &self.world);
        let is_in_turns = self.is_in_turns();
        let is_imminent = |kind: PendingKind, ticks: u64| match kind {
            PendingKind::Condition => patience.with_timers > 0,
            PendingKind::Timer => !is_in_turns && ticks <= MOMENT_TICKS && patience.with_timers > 0,
            PendingKind::Motion => !is_in_turns && patience.with_motion > 0,
        };
        let pending = find_pending(&scope, &scope.scene.matter, true);
        let soonest = pending.iter().filter(|due| is_imminent(due.kind, due.ticks)).min_by_key(|due| due.ticks);
        let Some(&due) = soonest else { return false };
        let left = if due.kind == PendingKind::Motion { &mut patience.with_motion } else { &mut patience.with_timers };
        *left = left.saturating_sub(due.ticks);
        self.wait(due.ticks);
        true
    }

    /// Lets some ticks pass, unless something stops the world first.
    pub(super) fn wait(&mut self, ticks: u64) {
        for _ in 0..ticks {
            if self.world.has_panel() || self.verdict.is_some() || self.world.stage().is_fading_out() {
                break;
            }
            self.idle();
        }
    }

    /// How the move has ended, if it has.
    pub(super) fn outcome(&mut self) -> Option<Outcome> {
        if self.verdict.is_some() {
            return self.verdict;
        }
        let aim = &self.context.model.aim;
        let Some(panel) = self.world.panel(self.tables()) else {
            let entry = self.world.stage().destination().filter(|_| self.live.is_none())?;
            let leaves_goal = matches!(aim, Aim::Scene(scene) if *scene != entry.scene);
            return Some(if leaves_goal { self.outcome_of_leaving() } else { Outcome::Left(entry) });
        };
        match panel.kind {
            PanelKind::Ending { .. } if matches!(aim, Aim::Ending | Aim::Scene(_)) => Some(Outcome::Goal),
            PanelKind::Ending { .. } if panel.choices.contains(&PanelChoice::KeepPlaying) => Some(Outcome::Ended),
            PanelKind::Ending { .. } => Some(Outcome::Barred),
            PanelKind::TrialEnd(results) if results.medal.is_some() && matches!(aim, Aim::Scene(_)) => {
                Some(Outcome::Goal)
            }
            PanelKind::Defeat { .. } => Some(Outcome::Fell),
            PanelKind::Stopped(_) => Some(Outcome::Stopped),
            _ => None,
        }
    }

    /// Waits out any cinema and any panel of no account.
    pub(super) fn regain_control(&mut self) -> Result<(), Halt> {
        for _ in 0..LONGEST_WAIT_TICKS {
            if self.verdict.is_some() || self.world.stage().is_fading_out() {
                break;
            }
            if self.world.has_panel() {
                if self.outcome().is_some() || !self.pass_panel() {
                    break;
                }
            } else if self.world.is_in_cinema(self.tables()) {
                self.idle();
            } else {
                return Ok(());
            }
        }
        Err(Halt::Over)
    }

    /// Waits until the hero can do something new.
    pub(super) fn wait_until_free(&mut self) -> Result<(), Halt> {
        for _ in 0..PATIENCE_WITH_MOTION {
            self.regain_control()?;
            if !self.world.is_hero_busy(self.tables()) {
                return Ok(());
            }
            self.idle();
        }
        Err(Halt::Failed)
    }

    /// Works the open panel for a tick, unless it offers a choice that matters. It says whether it did.
    fn pass_panel(&mut self) -> bool {
        let Some(panel) = self.world.panel(self.tables()) else { return false };
        let input = match panel.kind {
            PanelKind::Intro(_) => return false,
            _ if self.live.is_some() && panel.age_ticks < READING_TICKS => Input::default(),
            PanelKind::Talk { .. } if panel.choices.is_empty() => confirming(0),
            PanelKind::Talk { .. } | PanelKind::Ask(_) if self.does_answer_matter() => return false,
            PanelKind::Talk { .. } => {
                self.idle_answer_count += 1;
                idle_answer(&panel, self.idle_answer_count)
            }
            PanelKind::Ask(question) => confirming(question.board.done_index()),
            PanelKind::Book(_) => clicking(BookTarget::Close),
            _ => confirming(panel.choices.iter().position(|choice| *choice == PanelChoice::Leave).unwrap_or(0)),
        };
        self.tick(input);
        true
    }

    fn does_answer_matter(&self) -> bool {
        let scene = self.scene();
        let Some(talk) = self.world.conversations().next() else { return false };
        let partner = talk.partner.and_then(|id| scene.role_of(&self.world, self.world.stage().actor(id)?));
        let fact = match self.tables()[talk.dialogue].beats.get(talk.beat) {
            Some(Beat::Ask(ask)) => Fact::Global(ask.into),
            _ => Fact::Talk(partner.unwrap_or(RoleId::DIRECTOR), talk.dialogue),
        };
        scene.book.facts.find(fact).is_some_and(|id| scene.matter.has_fact(id))
    }

    /// Takes the first choice of an end screen, so that play goes on from the save.
    pub(super) fn go_on_from_end_screen(&mut self) -> Outcome {
        for _ in 0..LONGEST_WAIT_TICKS {
            self.tick(confirming(0));
            if self.events.contains(&Event::Arrived) {
                break;
            }
        }
        self.settle()
    }
}

/// Backs out of a question, or else tries its answers from the last, which is most often the way out.
fn idle_answer(panel: &Panel, attempt: usize) -> Input {
    if attempt % 2 == 1 {
        return Input::default().pressing(Button::Back);
    }
    confirming(panel.choices.len() - 1 - (attempt / 2 - 1) % panel.choices.len())
}

/// The input that takes one of a panel's choices, or reads on if it has none.
pub(super) fn confirming(choice: usize) -> Input {
    Input::default().choosing(choice as u8).pressing(Button::Talk)
}

pub(super) fn clicking(target: BookTarget) -> Input {
    target.choice().map_or_else(Input::default, |choice| Input::default().choosing(choice).pressing(Button::Click))
}
