//! Carrying over the panels that hold texts.

use super::id_map::IdMap;
use crate::message::Message;
use crate::stage::Conversation;
use wickmoor_quest::tables::{Action, Beat, Guarded, TextId};

/// Points a conversation at its dialogue in the new quest. It gives `None` if that is gone or has been edited.
pub(super) fn carry_conversation(mut conversation: Conversation, ids: &IdMap) -> Option<Conversation> {
    let dialogue = ids.dialogue(conversation.dialogue)?;
    let mut beats = ids.old[conversation.dialogue].beats.clone();
    for beat in &mut beats {
        for text in texts_of(beat) {
            *text = ids.text(*text)?;
        }
    }
    if beats != ids.new[dialogue].beats {
        return None;
    }
    conversation.dialogue = dialogue;
    conversation.line = carry_message(conversation.line, ids);
    for answer in &mut conversation.answers {
        answer.text.text = ids.text(answer.text.text)?;
        answer.detail.text = ids.text(answer.detail.text)?;
    }
    Some(conversation)
}

/// Every text that a beat holds.
fn texts_of(beat: &mut Beat) -> Vec<&mut TextId> {
    match beat {
        Beat::Say { speaker, text, choices, .. } => {
            let mut texts = vec![speaker, &mut text.text];
            for Guarded { value: choice, .. } in choices {
                texts.push(&mut choice.text.text);
                texts.push(&mut choice.detail.text);
            }
            texts
        }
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
