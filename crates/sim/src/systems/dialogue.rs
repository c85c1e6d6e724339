//! Walking a dialogue's tree, with a stack of the questions that were answered on the way.
//!
//! A conversation is taken out of its panel while it goes on, and is put back when it next has a line to show.

use super::context::ActionContext;
use super::{branching, scripts};
use crate::eval::Scope;
use crate::event::{Cue, Event};
use crate::fault::Fault;
use crate::letter_board::LetterBoard;
use crate::limits::{ACTION_EFFORT, MAX_SILENT_BEATS, MAX_WAITING_DIALOGUES};
use crate::stage::{ActorIndex, Answer, AnsweredQuestion, Conversation, Culprit, OpenPanel, PanelContent, Stage};
use wickmoor_quest::tables::{Action, Beat, Choice, Dialogue, DialogueId, Guarded};

/// Which lines are shown on the way to the next question.
#[derive(Clone, Copy, PartialEq)]
enum Pace {
    EveryLine,
    QuestionsOnly,
}

/// A conversation on its way from one line to the next.
struct Walk {
    conversation: Conversation,
    pace: Pace,
    scope: Scope,
    /// The beat of the answer to put the cursor on, when a question is asked again.
    marked_answer: Option<usize>,
    has_ended_game: bool,
}

/// What follows a beat.
enum Next {
    Beat(usize),
    ShowLine,
    /// The beat takes time, so the script that it is in goes on from there.
    HandBack,
    End,
}

/// Opens a dialogue. It waits its turn if a panel is open, or if others are waiting.
pub(super) fn open(context: &mut ActionContext, dialogue: DialogueId, partner: ActorIndex) {
    let scope = Scope::of_actor(&context.world.stage, partner);
    open_from(context, dialogue, &scope);
}

/// As [`open`], for the `dialogue` action. Its partner is whoever acts.
pub(super) fn open_from(context: &mut ActionContext, dialogue: DialogueId, scope: &Scope) {
    if context.world.stage.runaways.is_switched_off(Culprit::Dialogue(dialogue)) || !context.world.admit_story() {
        return;
    }
    let partner = scope.actor.map(|index| context.actor(index).id);
    let conversation = Conversation { dialogue, partner, has_saved: scope.has_saved, ..Conversation::default() };
    let world = &*context.world;
    if world.panel.is_none() && world.stage.waiting_conversations.is_empty() && !world.scratch.is_conversing {
        begin(context, conversation);
    } else {
        queue(context, conversation);
    }
}

/// A conversation that goes on with some actions, or with a script, from a line that they have come to.
pub(super) fn conversation_from(
    context: &ActionContext,
    dialogue: DialogueId,
    beat: usize,
    scope: &Scope,
) -> Conversation {
    let origin = scope.origin(&context.world.stage);
    Conversation {
        dialogue,
        partner: Some(origin.actor),
        origin: Some(origin),
        beat,
        has_acted: scope.has_saved,
        has_saved: scope.has_saved,
        ..Conversation::default()
    }
}

/// Has a conversation begin as the tick ends, or after those that are open or waiting.
pub(super) fn queue(context: &mut ActionContext, conversation: Conversation) {
    if !context.world.admit_story() {
        return;
    }
    let waiting = &mut context.world.stage.waiting_conversations;
    if waiting.len() < MAX_WAITING_DIALOGUES {
        waiting.push_back(conversation);
    } else {
        context.report(Fault::TooManyDialogues(context.tables[conversation.dialogue].name.clone()));
    }
}

pub(super) fn begin(context: &mut ActionContext, conversation: Conversation) {
    context.world.scratch.effort.spend(ACTION_EFFORT);
    let first_beat = conversation.beat;
    go_on(context, conversation, first_beat, Pace::EveryLine);
}

/// Gives an answer to the question that is showing, or goes on past a plain line.
pub(super) fn answer(context: &mut ActionContext, mut conversation: Conversation, choice: usize) {
    let mut next_beat = beat_after_line(&context.tables[conversation.dialogue], &conversation);
    if let Some(answer) = conversation.answers.get(choice) {
        next_beat = answer.leads_to;
        context.events.push(Event::Chose(answer.text.clone()));
        conversation.answered.push(AnsweredQuestion { beat: conversation.beat, is_binding: false });
    }
    go_on(context, conversation, next_beat, Pace::EveryLine);
}

/// Takes back the last answer if nothing has come of it. Otherwise it leaves a question, or hurries past plain lines
/// while their actions run. A question that no answer leads away from counts as a plain line.
pub(super) fn step_back(context: &mut ActionContext, mut conversation: Conversation) {
    let dialogue = &context.tables[conversation.dialogue];
    if let Some(question) = conversation.answered.pop_if(|question| !question.is_binding) {
        go_on(context, conversation, question.beat, Pace::EveryLine);
    } else if answers_leading_on(dialogue, &conversation).is_empty() {
        let next_beat = beat_after_line(dialogue, &conversation);
        go_on(context, conversation, next_beat, Pace::QuestionsOnly);
    }
}

/// Runs the actions up to the next question, and closes the dialogue there.
pub(super) fn run_out(context: &mut ActionContext, conversation: Conversation) {
    if conversation.answers.is_empty() {
        let next_beat = beat_after_line(&context.tables[conversation.dialogue], &conversation);
        go_on(context, conversation, next_beat, Pace::QuestionsOnly);
        context.world.panel = None;
    }
}

/// Whether leaving the question that is showing would skip an action that the player is owed, or is bound to meet.
///
/// Such an action follows the question, or completes what has been done so far, and no open answer avoids it.
pub(super) fn must_be_answered(dialogue: &Dialogue, conversation: &Conversation) -> bool {
    let can_take_back = conversation.answered.last().is_some_and(|question| !question.is_binding);
    let answers = answers_leading_on(dialogue, conversation);
    if can_take_back || answers.is_empty() {
        return false;
    }
    let is_owed = conversation.has_acted || leads_to_consequences(dialogue, beat_after_line(dialogue, conversation));
    is_owed && answers.iter().all(|answer| commits_player(dialogue, conversation.beat, answer))
}

/// Whether an answer goes onwards, and not back or into another dialogue, to an action with consequences.
fn commits_player(dialogue: &Dialogue, question: usize, answer: &Answer) -> bool {
    let turns_away = |beat: &Beat| *beat == Beat::Back || (scripts::opens_dialogue(beat) && !dialogue.is_script());
    !dialogue.answer(question, answer.leads_to).iter().any(turns_away)
        && leads_to_consequences(dialogue, answer.leads_to)
}

fn leads_to_consequences(dialogue: &Dialogue, beat: usize) -> bool {
    dialogue.beats_from(beat).iter().any(|beat| beat.has_consequences() || beat.takes_time())
}

/// The open answers that lead away from the question that is showing, and not round to it again.
fn answers_leading_on<'a>(dialogue: &Dialogue, conversation: &'a Conversation) -> Vec<&'a Answer> {
    let asks_again = |beat: &Beat| matches!(beat, Beat::Again { question, .. } if *question == conversation.beat);
    let mut answers = Vec::new();
    for answer in &conversation.answers {
        if !answer.is_barred && !dialogue.answer(conversation.beat, answer.leads_to).iter().any(asks_again) {
            answers.push(answer);
        }
    }
    answers
}

/// The beat that comes after the line that is showing, and after all its answers.
fn beat_after_line(dialogue: &Dialogue, conversation: &Conversation) -> usize {
    match dialogue.beats[conversation.beat] {
        Beat::Say { then, .. } => then,
        _ => conversation.beat + 1,
    }
}

/// Takes beats from `first_beat` on, until there is a line to show or the dialogue ends.
fn go_on(context: &mut ActionContext, conversation: Conversation, first_beat: usize, pace: Pace) {
    context.world.scratch.is_conversing = true;
    take_beats(context, conversation, first_beat, pace);
    context.world.scratch.is_conversing = false;
}

fn scope_of(stage: &Stage, conversation: &Conversation) -> Scope {
    let partner = conversation.partner.and_then(|id| stage.actors.index_of(id));
    let scope = match &conversation.origin {
        Some(origin) => Scope::of_origin(stage, origin),
        None => Scope::of_actor(stage, partner.unwrap_or(ActorIndex::DIRECTOR)),
    };
    Scope { has_saved: conversation.has_saved, ..scope }
}

fn take_beats(context: &mut ActionContext, conversation: Conversation, first_beat: usize, pace: Pace) {
    let scope = scope_of(&context.world.stage, &conversation);
    let mut walk = Walk { conversation, pace, scope, marked_answer: None, has_ended_game: false };
    let mut beat = first_beat;
    for _ in 0..MAX_SILENT_BEATS {
        match take_beat(context, &mut walk, beat) {
            Next::Beat(next_beat) => beat = next_beat,
            Next::ShowLine => return show_line(context, walk, beat),
            Next::HandBack => return scripts::take_back(context, Conversation { beat, ..walk.conversation }),
            Next::End => return,
        }
    }
    let dialogue = walk.conversation.dialogue;
    // One that has not said a word waits for no player, and so could be opened again in every tick.
    if first_beat == 0 {
        context.world.stage.runaways.switch_off(Culprit::Dialogue(dialogue));
    }
    context.report(Fault::EndlessDialogue(context.tables[dialogue].name.clone()));
}

fn take_beat(context: &mut ActionContext, walk: &mut Walk, beat: usize) -> Next {
    let conversation = &mut walk.conversation;
    let dialogue = &context.tables[conversation.dialogue];
    let Some(current) = dialogue.beats.get(beat) else { return Next::End };
    if dialogue.is_script() && (current.takes_time() || scripts::opens_dialogue(current)) {
        note_consequences(conversation);
        return Next::HandBack;
    }
    match current {
        Beat::Jump(_) | Beat::Unless { .. } | Beat::Pick { .. } => {
            branching::take_instant_beat(context, current, beat, &mut walk.scope).map_or(Next::End, Next::Beat)
        }
        // Only a script has these.
        Beat::Walk(_) | Beat::Wait(_) | Beat::WaitUntil(_) => Next::End,
        Beat::Again { question, answer } => {
            let depth = conversation.answered.iter().rposition(|answered| answered.beat == *question);
            conversation.answered.truncate(depth.unwrap_or(0));
            walk.marked_answer = Some(*answer);
            Next::Beat(*question)
        }
        Beat::Back => {
            // The top of the stack is the question that this `back` answers.
            conversation.answered.pop();
            conversation.answered.pop().map_or(Next::End, |question| Next::Beat(question.beat))
        }
        Beat::Do(action) if !context.allows(&action.only_if, &walk.scope) => Next::Beat(beat + 1),
        Beat::Do(Guarded { value: Action::Dialogue(next_dialogue), .. }) => {
            conversation.dialogue = *next_dialogue;
            conversation.answered.clear();
            Next::Beat(0)
        }
        Beat::Do(action) => {
            take_action(context, walk, &action.value);
            Next::Beat(beat + 1)
        }
        Beat::Say { .. } | Beat::Ask(_) if walk.has_ended_game => Next::End,
        Beat::Say { speaker, text, choices, then, .. } => {
            conversation.speaker = context.message(speaker, &walk.scope);
            conversation.line = context.message(text, &walk.scope);
            conversation.answers = offered_answers(context, choices, &walk.scope);
            let is_passed_over = walk.pace == Pace::QuestionsOnly && conversation.answers.is_empty();
            if is_passed_over { Next::Beat(*then) } else { Next::ShowLine }
        }
        Beat::Ask(ask) => {
            conversation.speaker = context.message(&ask.speaker, &walk.scope);
            conversation.line = context.message(&ask.text, &walk.scope);
            conversation.answers.clear();
            Next::ShowLine
        }
    }
}

fn take_action(context: &mut ActionContext, walk: &mut Walk, action: &Action) {
    if action.has_consequences() {
        note_consequences(&mut walk.conversation);
    }
    walk.has_ended_game |= matches!(action, Action::Ending { .. });
    branching::carry_out(context, action, &mut walk.scope);
    walk.conversation.has_saved = walk.scope.has_saved;
}

/// Notes that something has come of a conversation, so that its last answer cannot be taken back.
pub(super) fn note_consequences(conversation: &mut Conversation) {
    conversation.has_acted = true;
    if let Some(question) = conversation.answered.last_mut() {
        question.is_binding = true;
    }
}

fn offered_answers(context: &mut ActionContext, choices: &[Guarded<Choice>], scope: &Scope) -> Vec<Answer> {
    let mut answers = Vec::new();
    for Guarded { only_if, value: choice } in choices {
        if context.allows(only_if, scope) {
            answers.push(Answer {
                text: context.message(&choice.text, scope),
                detail: context.message(&choice.detail, scope),
                is_barred: !context.allows(&choice.needs, scope),
                leads_to: choice.leads_to,
            });
        }
    }
    answers
}

fn show_line(context: &mut ActionContext, walk: Walk, beat: usize) {
    let mut conversation = Conversation { beat, typed: None, ..walk.conversation };
    // If the marked answer is not on offer any more, the cursor goes to the one after it.
    let marked_beat = walk.marked_answer.unwrap_or(0);
    let mut cursor = conversation.answers.iter().position(|answer| answer.leads_to >= marked_beat).unwrap_or(0);
    if let Beat::Ask(ask) = &context.tables[conversation.dialogue].beats[beat] {
        conversation.typed = Some(String::new());
        cursor = LetterBoard::new(&ask.letters).done_index();
    }
    context.cue(Cue::Talk);
    context.world.panel = Some(OpenPanel { content: PanelContent::Talk(conversation), cursor, age_ticks: 0 });
}
