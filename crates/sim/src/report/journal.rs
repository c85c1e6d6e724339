//! The tasks that the journal lists.

use crate::eval::{Evaluator, Scope};
use crate::message::Message;
use crate::save::progress::TaskStatus;
use crate::world::World;
use wickmoor_quest::tables::Tables;

/// A task that has begun, as the journal shows it.
#[derive(Clone, Debug, PartialEq)]
pub struct JournalEntry {
    /// What there is to do.
    pub title: Message,
    /// The notes whose conditions hold. A task that is done has none.
    pub notes: Vec<Message>,
    /// Whether it is done.
    pub is_done: bool,
}

impl World {
    /// The tasks that have begun, in the order written, with those that are done last.
    pub fn journal(&self, tables: &Tables) -> Vec<JournalEntry> {
        let mut evaluator = Evaluator::for_observer(self, tables);
        let scope = Scope::of_director(&self.stage);
        let mut entries = Vec::new();
        for task in &tables.journal.tasks {
            let Some(&status) = self.progress.tasks.get(&task.name) else { continue };
            let is_done = status == TaskStatus::Done;
            let mut notes = Vec::new();
            for note in &task.notes {
                if !is_done && evaluator.allows(&note.only_if, &scope) {
                    notes.push(evaluator.message(&note.value, &scope));
                }
            }
            entries.push(JournalEntry { title: evaluator.message(&task.title, &scope), notes, is_done });
        }
        entries.sort_by_key(|entry| entry.is_done);
        entries
    }
}
