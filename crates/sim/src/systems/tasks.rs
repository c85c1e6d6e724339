//! The journal's tasks, which begin and end as their conditions come to hold.

use super::context::ActionContext;
use crate::eval::Scope;
use crate::event::Event;
use crate::message::Message;
use crate::save::progress::TaskStatus;
use wickmoor_quest::tables::Task;

/// Begins and ends whatever tasks are due, and announces each change.
pub(crate) fn judge(context: &mut ActionContext) {
    let journal = &context.tables.journal;
    // A banner would not outlast the fade, so the news waits for the next scene.
    if journal.tasks.is_empty() || context.world.stage.departure.is_some() {
        return;
    }
    let scope = Scope::of_director(&context.world.stage);
    for task in &journal.tasks {
        let Some(status) = next_status(context, task, &scope) else { continue };
        context.world.progress.tasks.insert(task.name.clone(), status);
        let heading = if status == TaskStatus::Done { journal.done_heading } else { journal.begun_heading };
        let text = context.message(&task.title, &scope);
        context.events.push(Event::Banner { title: Message::plain(heading), text, icon: None });
        context.events.push(Event::Save);
    }
}

/// The status that a task moves on to, if it does. One that is done before it is given ends as soon as it begins.
fn next_status(context: &mut ActionContext, task: &Task, scope: &Scope) -> Option<TaskStatus> {
    let status = context.world.progress.tasks.get(&task.name).copied();
    if status == Some(TaskStatus::Done) || (status.is_none() && !context.allows(&task.from, scope)) {
        return None;
    }
    if context.holds(&task.done, scope) {
        return Some(TaskStatus::Done);
    }
    status.is_none().then_some(TaskStatus::Begun)
}
