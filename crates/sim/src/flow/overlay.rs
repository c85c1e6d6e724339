//! A panel that stops the world until the player chooses, and the order in which panels take their turns.

use super::dialogue::Talk;
use crate::event::Cue;
use crate::world::Tick;
use crate::{Button, Event, Input, Outcome};
use serde::{Deserialize, Serialize};
use wickmoor_quest::tables::Destination;

/// For this many ticks an end screen ignores the action key, which the player may still be hammering.
const END_GUARD: u64 = 40;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Overlay {
    pub showing: Showing,
    pub cursor: usize,
    /// Ticks.
    pub age: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Showing {
    Intro,
    Talk(Talk),
    TrialEnd { won: bool },
    Defeat,
    Ending { title: String, text: String, last: bool },
}

impl Overlay {
    pub(crate) fn outcome(&self) -> Outcome {
        match self.showing {
            Showing::Intro | Showing::Talk(_) => Outcome::Playing,
            Showing::TrialEnd { won: true } | Showing::Ending { .. } => Outcome::Won,
            Showing::TrialEnd { won: false } | Showing::Defeat => Outcome::Lost,
        }
    }

    pub(crate) fn choices(&self) -> Vec<&str> {
        match &self.showing {
            Showing::Intro => vec!["Start", "Leave"],
            Showing::Talk(talk) => talk.choices.iter().map(|choice| &choice.text[..]).collect(),
            Showing::TrialEnd { .. } => vec!["Retry", "Leave"],
            Showing::Defeat => vec!["Try again", "Main menu"],
            Showing::Ending { last: true, .. } => vec!["Main menu"],
            Showing::Ending { .. } => vec!["Keep playing", "Main menu"],
        }
    }
}

impl Tick<'_> {
    pub(super) fn show(&mut self, showing: Showing) {
        // A win is most often followed by leaving, and a loss by trying again.
        let cursor = usize::from(showing == Showing::TrialEnd { won: true });
        self.w.overlay = Some(Overlay { showing, cursor, age: 0 });
    }

    pub(crate) fn work_overlay(&mut self, input: Input) {
        let Some(mut overlay) = self.w.overlay.take() else { return };
        overlay.age += 1;
        let (count, before) = (overlay.choices().len().max(1), overlay.cursor);
        let moved =
            before + count + usize::from(input.pressed(Button::Next)) - usize::from(input.pressed(Button::Previous));
        overlay.cursor = input.choice.map(usize::from).filter(|&choice| choice < count).unwrap_or(moved % count);
        if overlay.cursor != before {
            self.cue(Cue::MenuMove);
        }
        let ended = overlay.outcome() != Outcome::Playing;
        let clicked = input.pressed(Button::Click) && (input.choice.is_some() || overlay.choices().is_empty());
        let yes = clicked || input.pressed(Button::Talk) || input.pressed(Button::Action);
        if input.pressed(Button::Retry) && matches!(overlay.showing, Showing::TrialEnd { .. } | Showing::Defeat) {
            self.choose(overlay.showing, 0);
        } else if yes
            && matches!(&overlay.showing, Showing::Talk(talk) if talk.choices.get(overlay.cursor).is_some_and(|it| it.barred))
        {
            self.cue(Cue::Denied);
            self.w.overlay = Some(overlay);
        } else if yes && (!ended || overlay.age > END_GUARD) {
            self.choose(overlay.showing, overlay.cursor);
        } else if let (Showing::Talk(talk), true) = (&overlay.showing, input.pressed(Button::Back)) {
            if self.must_be_answered(talk) {
                self.cue(Cue::Denied);
                self.w.overlay = Some(overlay);
            } else {
                self.cue(Cue::MenuBack);
                self.step_back(talk.clone());
            }
        } else {
            self.w.overlay = Some(overlay);
        }
    }

    fn choose(&mut self, showing: Showing, choice: usize) {
        self.cue(Cue::MenuPick);
        match (showing, choice) {
            (Showing::Talk(talk), _) => self.answer(talk, choice),
            (Showing::Intro, 0) => {}
            (Showing::TrialEnd { .. }, 0) => self.retry(),
            (Showing::Intro | Showing::TrialEnd { .. }, _) => {
                self.scene().trial.iter().for_each(|trial| self.leave_for(trial.leave))
            }
            (Showing::Defeat | Showing::Ending { last: false, .. }, 0) => {
                self.enter_scene(self.kept_place(), true, None)
            }
            (showing, _) => {
                self.show(showing);
                self.out.push(Event::Quit);
            }
        }
    }

    /// The ending is shown as the tick ends or, if there are dialogues, after them.
    pub(crate) fn end_game(&mut self, title: &str, text: String, last: bool) {
        let is_first = !matches!(self.w.stage.next_panel, Some(Showing::Ending { .. }));
        if is_first && self.w.outcome() == Outcome::Playing {
            self.w.stage.next_panel = Some(Showing::Ending { title: title.to_owned(), text, last });
        }
    }

    /// If no panel is open, opens whatever has waited longest. Dialogues come before an introduction or an ending.
    pub(crate) fn open_next_panel(&mut self) {
        while self.w.overlay.is_none() {
            let Some(talk) = self.w.stage.waiting.pop_front() else { break };
            self.begin_talk(talk);
        }
        if self.w.overlay.is_some() {
            return;
        }
        let Some(showing) = self.w.stage.next_panel.take() else { return };
        if matches!(showing, Showing::Ending { .. }) {
            // The game goes on from its first scene afterwards.
            self.w.progress.finished = true;
            self.keep_place(Destination { scene: self.q.start, at: None });
            self.out.push(Event::Save);
            self.cue(Cue::Victory);
        }
        self.show(showing);
    }

    /// After a tick spent in a panel: shows what a dialogue has spawned or removed, and any end that waited for it.
    pub(crate) fn follow_up_panel(&mut self) {
        self.open_next_panel();
        if self.w.outcome() != Outcome::Playing {
            return;
        }
        if self.w.overlay.is_some() {
            self.start_newcomers();
            self.clear_away();
        } else if self.is_over() && self.w.stage.leaving.is_none() {
            self.deliver_mail();
            self.judge();
        }
    }

    /// Closes every panel, for a player who leaves or skips a trial. Dialogues first do what they were bound to do.
    pub(crate) fn cut_panels_short(&mut self) {
        self.w.stage.next_panel.take_if(|showing| *showing == Showing::Intro);
        if let Some(Overlay { showing: Showing::Talk(talk), .. }) = self.w.overlay.take() {
            self.run_out(talk);
        }
        while let Some(talk) = self.w.stage.waiting.pop_front() {
            self.begin_talk(talk);
            if let Some(Overlay { showing: Showing::Talk(talk), .. }) = self.w.overlay.take() {
                self.run_out(talk);
            }
        }
    }
}
