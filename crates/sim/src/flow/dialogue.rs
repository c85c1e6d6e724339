//! Walking a dialogue's tree, with a stack of the questions answered on the way.

use super::Showing;
use crate::actor::ActorId;
use crate::event::Cue;
use crate::world::Tick;
use serde::{Deserialize, Serialize};
use wickmoor_quest::tables::*;

/// Dialogues that open each other without saying anything are cut off after this many beats.
const MAX_SILENT_BEATS: usize = 10_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Talk {
    pub dialogue: DialogueId,
    /// Whom the dialogue's actions speak of as `self`.
    with: Option<ActorId>,
    pub beat: usize,
    asked: Vec<usize>,
    pub speaker: String,
    pub text: String,
    pub choices: Vec<Answer>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub text: String,
    pub detail: String,
    /// It is shown, and cannot be chosen.
    pub barred: bool,
    leads_to: usize,
}

impl Tick<'_> {
    /// Passed over while another panel is open.
    pub(crate) fn open_dialogue(&mut self, dialogue: DialogueId, with: Option<usize>) {
        if self.w.overlay.is_none() {
            self.go_on(Talk { dialogue, with: with.map(|n| self.w.stage.actors[n].id), ..Talk::default() }, 0);
        }
    }

    pub(super) fn answer(&mut self, mut talk: Talk, choice: usize) {
        let Beat::Say { then, .. } = self.q[talk.dialogue].0[talk.beat] else { return };
        let chosen = talk.choices.get(choice).map(|choice| choice.leads_to);
        self.out.extend(talk.choices.get(choice).map(|choice| crate::Event::Chose(choice.text.clone())));
        talk.asked.extend(chosen.map(|_| talk.beat));
        self.go_on(talk, chosen.unwrap_or(then));
    }

    /// To the last question answered; from the first, out of the dialogue.
    pub(super) fn step_back(&mut self, mut talk: Talk) {
        if let Some(beat) = talk.asked.pop() {
            self.go_on(talk, beat);
        }
    }

    fn go_on(&mut self, mut talk: Talk, mut at: usize) {
        let context = talk.with.and_then(|id| self.w.stage.index_of(id)).map_or(self.director(), |n| self.context(n));
        let mut marked = None;
        for _ in 0..MAX_SILENT_BEATS {
            let beats = &self.q[talk.dialogue].0;
            let Some(beat) = beats.get(at).filter(|_| self.w.outcome() == crate::Outcome::Playing) else { break };
            at = match beat {
                Beat::Jump(to) => *to,
                Beat::Unless(test, to) if self.number(test, &context) == 0.0 => *to,
                Beat::Unless(..) => at + 1,
                Beat::Again(question, answer) => {
                    talk.asked.truncate(talk.asked.iter().rposition(|beat| beat == question).unwrap_or(0));
                    marked = Some(*answer);
                    *question
                }
                Beat::Back => talk.asked.pop().and_then(|_| talk.asked.pop()).unwrap_or(beats.len()),
                Beat::Do(Guarded { only_if, it: Action::Dialogue(next) }) => {
                    if self.allows(only_if, &context) {
                        (talk.dialogue, talk.asked) = (*next, Vec::new());
                        0
                    } else {
                        at + 1
                    }
                }
                Beat::Do(action) => {
                    self.act(std::slice::from_ref(action), &context);
                    at + 1
                }
                Beat::Say { speaker, text, choices, .. } => {
                    (talk.beat, talk.speaker, talk.text) = (at, speaker.clone(), self.words(text, &context));
                    let mut offer = |Guarded { only_if, it }: &Guarded<Choice>| {
                        self.allows(only_if, &context).then(|| Answer {
                            text: self.words(&it.text, &context),
                            detail: self.words(&it.detail, &context),
                            barred: !self.allows(&it.needs, &context),
                            leads_to: it.leads_to,
                        })
                    };
                    talk.choices = choices.iter().filter_map(&mut offer).collect();
                    let cursor = talk.choices.iter().position(|choice| Some(choice.leads_to) >= marked).unwrap_or(0);
                    self.cue(Cue::Talk);
                    return self.w.overlay = Some(super::Overlay { showing: Showing::Talk(talk), cursor, age: 0 });
                }
            };
        }
    }
}
