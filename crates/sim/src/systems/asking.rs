//! Changing `text` variables: by `set`, and by the letters that the player types or picks for an `ask`.

use super::context::ActionContext;
use super::dialogue;
use crate::eval::Scope;
use crate::event::{Cue, Event};
use crate::input::{Button, Input};
use crate::letter_board::{BoardKey, LetterBoard};
use crate::limits::MAX_TEXT_LETTERS;
use crate::message::NOT_A_PROMPT;
use crate::stage::{Conversation, OpenPanel, PanelContent};
use glam::IVec2;
use wickmoor_quest::tables::{Ask, Beat, GlobalId, Wording};

/// For this many ticks an empty answer is not taken, since the player may still be hammering through the lines before.
const EMPTY_ANSWER_GUARD_TICKS: u64 = 30;

/// Carries out a `set` of a `text` variable.
pub(super) fn set_text(context: &mut ActionContext, global: GlobalId, wording: &Wording, scope: &Scope) {
    let words = context.message(wording, scope).word(context.tables);
    store(context, global, words.chars().take(MAX_TEXT_LETTERS).collect());
}

fn store(context: &mut ActionContext, global: GlobalId, text: String) {
    if context.world.text_variable(context.tables, global) != text {
        context.world.progress.texts.insert(context.tables[global].name.clone(), text);
        context.events.push(Event::Save);
    }
}

/// Works the open panel for one tick, when it is an `ask`.
pub(super) fn work_panel(context: &mut ActionContext, input: Input) {
    let Some(OpenPanel { content: PanelContent::Talk(mut conversation), cursor, age_ticks }) =
        context.world.panel.take()
    else {
        return;
    };
    let Beat::Ask(ask) = &context.tables[conversation.dialogue].beats[conversation.beat] else { return };
    let board = LetterBoard::new(&ask.letters);
    let new_cursor = cursor_after(board, cursor, input);
    if new_cursor != cursor && input.typed.is_none() {
        context.cue(Cue::MenuMove);
    }
    let typed = conversation.typed.get_or_insert_default();
    match pressed_key(board, new_cursor, input) {
        Some(BoardKey::Done) if !typed.is_empty() || age_ticks >= EMPTY_ANSWER_GUARD_TICKS => {
            return give_answer(context, ask, conversation);
        }
        Some(BoardKey::Letter(letter)) => context.cue(add_letter(typed, letter, ask.most)),
        Some(BoardKey::Space) => context.cue(add_letter(typed, ' ', ask.most)),
        Some(BoardKey::Erase) => context.cue(if typed.pop().is_some() { Cue::MenuBack } else { Cue::Denied }),
        Some(BoardKey::Done) | None => {}
    }
    let content = PanelContent::Talk(conversation);
    context.world.panel = Some(OpenPanel { content, cursor: new_cursor, age_ticks: age_ticks + 1 });
}

/// Typing puts the cursor on the last key, so that the key that confirms then gives the answer.
fn cursor_after(board: LetterBoard, cursor: usize, input: Input) -> usize {
    if input.typed.is_some() {
        return board.done_index();
    }
    if let Some(choice) = input.choice.map(usize::from)
        && board.key(choice).is_some()
    {
        return choice;
    }
    let axis = if input.is_pressed(Button::Sideways) { IVec2::X } else { IVec2::Y };
    // An edit of the quest may have taken letters away.
    board.neighbour(cursor.min(board.done_index()), axis * input.cursor_step())
}

fn pressed_key(board: LetterBoard, cursor: usize, input: Input) -> Option<BoardKey> {
    let is_clicked = input.is_pressed(Button::Click) && input.choice.is_some();
    if let Some(letter) = input.typed {
        Some(BoardKey::Letter(letter))
    } else if input.is_pressed(Button::Back) {
        Some(BoardKey::Erase)
    } else if is_clicked || input.confirms() {
        board.key(cursor)
    } else {
        None
    }
}

/// Adds a letter if it can be shown and there is room, and gives the sound to play. No answer begins with a space.
fn add_letter(typed: &mut String, letter: char, most: usize) -> Cue {
    let is_unfit = letter.is_control() || letter == NOT_A_PROMPT || (letter.is_whitespace() && typed.is_empty());
    if is_unfit || typed.chars().count() >= most {
        return Cue::Denied;
    }
    typed.push(if letter.is_whitespace() { ' ' } else { letter });
    Cue::MenuMove
}

fn give_answer(context: &mut ActionContext, ask: &Ask, mut conversation: Conversation) {
    context.cue(Cue::MenuPick);
    if let Some(typed) = conversation.typed.take().filter(|typed| !typed.is_empty()) {
        store(context, ask.into, typed.trim_end().to_owned());
        conversation.has_saved = true;
    }
    dialogue::note_consequences(&mut conversation);
    dialogue::answer(context, conversation, 0);
}
