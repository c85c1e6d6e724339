//! Winning and losing. Medals, best scores and rewards are banked the tick they are earned, so that nothing
//! the player does afterwards can lose them.

use super::Showing;
use crate::event::Cue;
use crate::world::Tick;
use crate::{Event, Outcome, Record};
use serde::{Deserialize, Serialize};
use wickmoor_quest::tables::*;

/// One attempt at a trial.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Run {
    pub score: f64,
    pub medal: Option<Medal>,
    /// The record as this run began.
    pub before: Record,
    pub rewarded: bool,
    pub over: bool,
    pub assisted: bool,
    pub skipped: bool,
}

impl crate::stage::Stage {
    /// The trial's score so far.
    pub fn score(&self) -> f64 {
        self.run.score
    }
}

impl Tick<'_> {
    /// Runs after all mail, so a scene has had its chance to `revive` the hero or to end the game.
    pub(crate) fn judge(&mut self) {
        self.open_next_panel();
        if self.w.outcome() != Outcome::Playing || matches!(self.w.stage.next_panel, Some(Showing::Ending { .. })) {
            return;
        }
        if let Some(trial) = &self.scene().trial {
            self.bank(trial);
        }
        // An end screen waits for any dialogue.
        if self.w.overlay.is_some() || !self.is_over() {
            return;
        }
        if self.scene().trial.is_some() {
            self.end_trial();
        } else {
            self.cue(Cue::Defeat);
            self.w.stage.leaving = None;
            self.show(Showing::Defeat);
        }
    }

    /// Whether the hero has fallen, or a trial has been finished.
    pub(super) fn is_over(&self) -> bool {
        !self.w.stage.hero().is_alive() || self.w.stage.run.over && self.scene().trial.is_some()
    }

    fn bank(&mut self, trial: &Trial) {
        let context = self.director();
        let score = self.exact(&trial.score, &context);
        let earned =
            trial.medals.iter().rfind(|rule| self.number(&rule.earned, &context) != 0.0).map(|rule| rule.medal);
        self.w.stage.run.score = score;
        self.award(trial, earned);
    }

    pub(crate) fn skip_trial(&mut self, trial: &Trial) {
        let run = &mut self.w.stage.run;
        if run.medal.is_none() {
            (run.assisted, run.skipped) = (true, true);
            self.award(trial, trial.medals.first().map(|rule| rule.medal));
        }
        self.end_trial();
    }

    fn award(&mut self, trial: &Trial, earned: Option<Medal>) {
        let (name, run, progress) = (&self.scene().name, &mut self.w.stage.run, &mut self.w.progress);
        let (promoted, held) = (earned > run.medal, progress.medal(name));
        run.medal = run.medal.max(earned);
        if promoted && (run.medal > held || run.medal == held && !run.assisted) {
            progress.mark_assisted(name, run.assisted);
        }
        match progress.trials.get_mut(name) {
            // A skipped trial has no score.
            Some(record) if run.skipped && run.medal > held => *record = Record { medal: run.medal, best: None },
            Some(record) if !run.skipped => _ = record.offer(run.medal, run.score, trial.lower_is_better),
            _ => {}
        }
        if !promoted {
            return;
        }
        if let Some(reward) = trial.reward.as_ref().filter(|reward| self.w.globals[reward.flag.0 as usize] == 0.0) {
            self.w.stage.run.rewarded = true;
            self.set_global(reward.flag, 1.0);
        }
        self.cue(Cue::Medal);
        self.out.push(Event::Save);
    }

    fn end_trial(&mut self) {
        let run = &self.w.stage.run;
        let won = run.medal.is_some();
        let fanfare = if run.rewarded { Cue::Reward } else { Cue::Victory };
        self.cue(if won { fanfare } else { Cue::Defeat });
        self.out.push(Event::Save);
        self.w.stage.leaving = None;
        self.show(Showing::TrialEnd { won });
    }

    pub(super) fn retry(&mut self) {
        let at = self.scene().trial.as_ref().and_then(|trial| trial.again);
        self.enter_scene(Destination { scene: self.w.stage.scene, at }, false, None);
        self.tell(crate::stage::DIRECTOR, EventId::RETRY, None);
        self.deliver_mail();
    }
}
