//! Walking a dialogue's tree, with a stack of the questions answered on the way.

use super::{Overlay, Showing};
use crate::actor::ActorId;
use crate::eval::Context;
use crate::event::Cue;
use crate::world::Tick;
use serde::{Deserialize, Serialize};
use wickmoor_quest::tables::*;

/// Dialogues that open each other without saying anything are cut off after this many beats.
const MAX_SILENT_BEATS: usize = 10_000;
/// Dialogues that can wait their turn at once.
const MAX_WAITING: usize = 100;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Talk {
    pub dialogue: DialogueId,
    /// Whom the dialogue's actions speak of as `self`.
    with: Option<ActorId>,
    pub beat: usize,
    asked: Vec<Asked>,
    /// An action with consequences has run, so the dialogue is no longer as if it had never been opened.
    has_acted: bool,
    pub speaker: String,
    pub text: String,
    pub choices: Vec<Answer>,
}

/// A question that has been answered.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Asked {
    beat: usize,
    /// The answer has had consequences, so it cannot be taken back.
    is_binding: bool,
}

/// Which lines are shown on the way to the next question.
#[derive(Clone, Copy, PartialEq)]
enum Pace {
    EveryLine,
    QuestionsOnly,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub text: String,
    pub detail: String,
    /// It is shown, and cannot be chosen.
    pub barred: bool,
    leads_to: usize,
}

impl Talk {
    fn can_take_back(&self) -> bool {
        self.asked.last().is_some_and(|asked| !asked.is_binding)
    }
}

fn has_consequences(beat: &Beat) -> bool {
    matches!(beat, Beat::Do(action) if action.it.has_consequences())
}

/// Whether it leads somewhere other than onwards: back, or into another dialogue.
fn turns_away(beat: &Beat) -> bool {
    matches!(beat, Beat::Back | Beat::Do(Guarded { it: Action::Dialogue(_), .. }))
}

/// The open answers that lead away from the question that is showing, and not round to it again.
fn ways_on<'a>(dialogue: &Dialogue, talk: &'a Talk) -> Vec<&'a Answer> {
    let mut ways = Vec::new();
    for choice in talk.choices.iter().filter(|choice| !choice.barred) {
        let beats = dialogue.answer(talk.beat, choice.leads_to);
        if !beats.iter().any(|beat| matches!(beat, Beat::Again(question, _) if *question == talk.beat)) {
            ways.push(choice);
        }
    }
    ways
}

impl Tick<'_> {
    /// It waits its turn if another panel is open.
    pub(crate) fn open_dialogue(&mut self, dialogue: DialogueId, with: Option<usize>) {
        let talk = Talk { dialogue, with: with.map(|n| self.w.stage.actors[n].id), ..Talk::default() };
        if self.w.overlay.is_none() && self.w.stage.waiting.is_empty() {
            self.begin_talk(talk);
        } else if self.w.stage.waiting.len() < MAX_WAITING {
            self.w.stage.waiting.push_back(talk);
        } else {
            let name = &self.q.dialogue_names[dialogue.0 as usize];
            self.fault(format!("at most {MAX_WAITING} dialogues can wait their turn, so `{name}` was left out"));
        }
    }

    pub(super) fn begin_talk(&mut self, talk: Talk) {
        self.go_on(talk, 0, Pace::EveryLine);
    }

    /// The beat after the line that is showing, and after all its answers.
    fn after(&self, talk: &Talk) -> usize {
        match self.q[talk.dialogue].0[talk.beat] {
            Beat::Say { then, .. } => then,
            _ => talk.beat + 1,
        }
    }

    pub(super) fn answer(&mut self, mut talk: Talk, choice: usize) {
        let mut next = self.after(&talk);
        if let Some(chosen) = talk.choices.get(choice) {
            next = chosen.leads_to;
            self.out.push(crate::Event::Chose(chosen.text.clone()));
            talk.asked.push(Asked { beat: talk.beat, is_binding: false });
        }
        self.go_on(talk, next, Pace::EveryLine);
    }

    /// Whether leaving this question would skip an action that the player is owed, or is bound to meet: one that
    /// follows the question, or completes what has been done so far, and that no open answer avoids.
    pub(super) fn must_be_answered(&self, talk: &Talk) -> bool {
        let dialogue = &self.q[talk.dialogue];
        let ways = ways_on(dialogue, talk);
        if talk.can_take_back() || ways.is_empty() {
            return false;
        }
        let after = self.after(talk);
        let is_owed = talk.has_acted || dialogue.beats_from(after).into_iter().any(has_consequences);
        let is_unavoidable = |choice: &Answer| {
            !dialogue.answer(talk.beat, choice.leads_to).iter().any(turns_away)
                && dialogue.beats_from(choice.leads_to).into_iter().any(has_consequences)
        };
        is_owed && ways.into_iter().all(is_unavoidable)
    }

    /// Takes back the last answer if nothing has come of it. Otherwise it leaves a question, or hurries past plain
    /// lines while their actions run. A question that no answer leads away from counts as a plain line.
    pub(super) fn step_back(&mut self, mut talk: Talk) {
        if let Some(asked) = talk.asked.pop_if(|asked| !asked.is_binding) {
            self.go_on(talk, asked.beat, Pace::EveryLine);
        } else if ways_on(&self.q[talk.dialogue], &talk).is_empty() {
            let next = self.after(&talk);
            self.go_on(talk, next, Pace::QuestionsOnly);
        }
    }

    /// Runs the actions up to the next question, and closes the dialogue there.
    pub(super) fn run_out(&mut self, talk: Talk) {
        if talk.choices.is_empty() {
            let next = self.after(&talk);
            self.go_on(talk, next, Pace::QuestionsOnly);
            self.w.overlay = None;
        }
    }

    fn go_on(&mut self, mut talk: Talk, mut at: usize, pace: Pace) {
        let context = talk.with.and_then(|id| self.w.stage.index_of(id)).map_or(self.director(), |n| self.context(n));
        let mut marked = None;
        let mut has_ended_game = false;
        for _ in 0..MAX_SILENT_BEATS {
            let beats = &self.q[talk.dialogue].0;
            let Some(beat) = beats.get(at) else { return };
            at = match beat {
                Beat::Jump(to) => *to,
                Beat::Unless(test, to) if self.exact(test, &context) == 0.0 => *to,
                Beat::Unless(..) => at + 1,
                Beat::Again(question, answer) => {
                    talk.asked.truncate(talk.asked.iter().rposition(|asked| asked.beat == *question).unwrap_or(0));
                    marked = Some(*answer);
                    *question
                }
                Beat::Back => talk.asked.pop().and_then(|_| talk.asked.pop()).map_or(beats.len(), |asked| asked.beat),
                Beat::Do(action) if !self.allows(&action.only_if, &context) => at + 1,
                Beat::Do(Guarded { it: Action::Dialogue(next), .. }) => {
                    talk.dialogue = *next;
                    talk.asked.clear();
                    0
                }
                Beat::Do(Guarded { it: action, .. }) => {
                    if let Some(asked) = talk.asked.last_mut() {
                        asked.is_binding |= action.has_consequences();
                    }
                    talk.has_acted |= action.has_consequences();
                    has_ended_game |= matches!(action, Action::Ending { .. });
                    if self.w.scratch.effort.spend(crate::effort::DEED) {
                        self.carry_out(action, &context);
                    }
                    at + 1
                }
                Beat::Say { .. } if has_ended_game => return,
                Beat::Say { speaker, text, choices, then, .. } => {
                    talk.text = self.words(text, &context);
                    talk.choices = self.offer(choices, &context);
                    if pace == Pace::QuestionsOnly && talk.choices.is_empty() {
                        *then
                    } else {
                        talk.beat = at;
                        talk.speaker = speaker.clone();
                        let cursor = talk.choices.iter().position(|it| Some(it.leads_to) >= marked).unwrap_or(0);
                        self.cue(Cue::Talk);
                        self.w.overlay = Some(Overlay { showing: Showing::Talk(talk), cursor, age: 0 });
                        return;
                    }
                }
            };
        }
        let name = &self.q.dialogue_names[talk.dialogue.0 as usize];
        self.fault(format!("the dialogue `{name}` took {MAX_SILENT_BEATS} steps without a word, and was cut off"));
    }

    fn offer(&mut self, choices: &[Guarded<Choice>], context: &Context) -> Vec<Answer> {
        let mut answers = Vec::new();
        for Guarded { only_if, it: choice } in choices {
            if self.allows(only_if, context) {
                answers.push(Answer {
                    text: self.words(&choice.text, context),
                    detail: self.words(&choice.detail, context),
                    barred: !self.allows(&choice.needs, context),
                    leads_to: choice.leads_to,
                });
            }
        }
        answers
    }
}
