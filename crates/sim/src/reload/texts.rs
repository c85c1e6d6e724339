//! Carrying over the panels that hold texts.

use super::id_map::IdMap;
use super::scripts;
use crate::message::Message;
use crate::stage::Conversation;
use wickmoor_quest::tables::{Action, Beat, DialogueId, DialogueKind, Guarded, TextId};

/// Points a conversation at its dialogue in the new quest. It gives `None` if that is gone or has been edited.
pub(super) fn carry_conversation(mut conversation: Conversation, ids: &IdMap) -> Option<Conversation> {
    let old = &ids.old[conversation.dialogue];
    conversation.dialogue = if old.kind == DialogueKind::Declared {
        unedited_dialogue(conversation.dialogue, ids)?
    } else {
        let id = scripts::inline_dialogue(conversation.dialogue, conversation.origin?.actor, ids);
        id.filter(|&id| old.has_shape_of(&ids.new[id]))?
    };
    conversation.origin = conversation.origin.map(|origin| scripts::carry_origin(origin, ids));
    conversation.line = carry_message(conversation.line, ids);
    conversation.speaker = carry_message(conversation.speaker, ids);
    for answer in &mut conversation.answers {
        answer.text = carry_message(std::mem::take(&mut answer.text), ids);
        answer.detail = carry_message(std::mem::take(&mut answer.detail), ids);
    }
    Some(conversation)
}

/// A declared dialogue's new id, if its beats are as they were.
fn unedited_dialogue(old_id: DialogueId, ids: &IdMap) -> Option<DialogueId> {
    let id = ids.dialogue(old_id)?;
    let mut beats = ids.old[old_id].beats.clone();
    for beat in &mut beats {
        for text in texts_of(beat) {
            *text = ids.text(*text)?;
        }
    }
    (beats == ids.new[id].beats).then_some(id)
}

/// Every text that a beat holds.
fn texts_of(beat: &mut Beat) -> Vec<&mut TextId> {
    match beat {
        Beat::Say { speaker, text, choices, .. } => {
            let mut texts = vec![&mut speaker.text, &mut text.text];
            for Guarded { value: choice, .. } in choices {
                texts.push(&mut choice.text.text);
                texts.push(&mut choice.detail.text);
            }
            texts
        }
        Beat::Ask(ask) => vec![&mut ask.speaker.text, &mut ask.text.text],
        Beat::Do(Guarded { value: Action::SetText { value, .. }, .. }) => vec![&mut value.text],
        Beat::Do(Guarded { value: Action::Ending { title, text, .. }, .. }) => vec![title, &mut text.text],
        Beat::Do(Guarded { value: Action::Banner { title, text, .. }, .. }) => vec![&mut title.text, &mut text.text],
        _ => Vec::new(),
    }
}

/// A message in the new quest's ids. One whose text has been reworded gets the new words, or else none.
pub(super) fn carry_message(message: Message, ids: &IdMap) -> Message {
    if let Some(text) = ids.text(message.text) {
        return Message { text, ..message };
    }
    // Texts are numbered in order, so one that was only reworded keeps its id.
    let was_only_reworded = ids.old.texts.len() == ids.new.texts.len()
        && ids.old[message.text].pieces.len() == ids.new[message.text].pieces.len();
    if was_only_reworded { message } else { Message::default() }
}
