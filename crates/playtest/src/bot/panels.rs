//! Answering dialogues, introductions and end screens.

use super::memory::Memory;
use std::collections::BTreeMap;
use wickmoor_quest::tables::{TICKS_PER_SECOND, Tables};
use wickmoor_sim::{Button, Input, Panel, PanelKind};

/// How long the bot reads a panel before it answers.
const READING_TICKS: u64 = TICKS_PER_SECOND as u64;
/// A dialogue that goes on for longer is taken to be going round in a circle, and is left.
const MOST_ANSWERS_IN_A_ROW: u32 = 40;
/// The places of the choices on a trial's end screen.
const RETRY_CHOICE: usize = 0;
const LEAVE_CHOICE: usize = 1;

/// The part of the bot that works the open panel.
#[derive(Default)]
pub(super) struct PanelPlayer {
    /// The answers given since the last moment with no panel.
    answers_in_a_row: u32,
    /// How often each line has been shown, so that every answer to it gets tried in turn.
    times_asked: BTreeMap<String, usize>,
}

impl PanelPlayer {
    /// Notes a moment with no panel open.
    pub(super) fn note_no_panel(&mut self) {
        self.answers_in_a_row = 0;
    }

    /// The input for one tick of a panel. A trial is retried until it gives a medal.
    pub(super) fn answer(&mut self, panel: &Panel, tables: &Tables, memory: &mut Memory) -> Input {
        if panel.age_ticks < READING_TICKS {
            return Input::default();
        }
        let choice = match &panel.kind {
            PanelKind::Talk { text, .. } => {
                let Some(choice) = self.choose_answer(text.word(tables), panel) else {
                    return Input::default().pressing(Button::Back);
                };
                // A talk may have changed what can be picked up.
                memory.reconsider_things();
                choice
            }
            PanelKind::Book(_) => return Input::default().pressing(Button::Back),
            // The text is left as it is.
            PanelKind::Ask(question) => question.board.done_index(),
            PanelKind::TrialEnd(results) if results.medal.is_some() => LEAVE_CHOICE,
            PanelKind::TrialEnd(_) => RETRY_CHOICE,
            _ => 0,
        };
        choose(choice)
    }

    /// The next answer to try for a line of dialogue, or `None` if the dialogue should be left.
    fn choose_answer(&mut self, line: String, panel: &Panel) -> Option<usize> {
        let times_asked = self.times_asked.entry(line).or_default();
        let times_asked_before = *times_asked;
        *times_asked += 1;
        self.answers_in_a_row += 1;
        if self.answers_in_a_row.is_multiple_of(MOST_ANSWERS_IN_A_ROW) {
            return None;
        }
        if panel.choices.is_empty() {
            return Some(0);
        }
        let is_open = |index: &usize| panel.choices[*index].answer().is_some_and(|answer| !answer.is_barred);
        let open_choices: Vec<usize> = (0..panel.choices.len()).filter(is_open).collect();
        if open_choices.is_empty() {
            return None;
        }
        Some(open_choices[times_asked_before % open_choices.len()])
    }
}

/// The input that takes one of a panel's choices, or reads on if it has none.
pub(super) fn choose(choice: usize) -> Input {
    Input::default().choosing(choice as u8).pressing(Button::Talk)
}
