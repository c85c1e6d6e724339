//! The part of a dialogue that its preview plays: from the line that is being worked on.

use crate::project::Project;
use wickmoor_analysis::{Address, Item};
use wickmoor_base::text::{Splice, splice};
use wickmoor_quest::vocabulary::WordId;

/// The name of the dialogue that holds an excerpt.
pub(super) const NAME: &str = "preview-dialogue";

/// A dialogue to add to the end of a file, where its names mean what they do in the original.
#[derive(Clone, PartialEq)]
pub(super) struct Excerpt {
    pub file: String,
    pub text: String,
}

impl Excerpt {
    /// The dialogue from a line that speaks, or from the question of an answer, to the end of that branch. For any other
    /// line it is the whole dialogue.
    pub(super) fn of(project: &Project, dialogue: &Item, in_hand: Option<&Address>) -> Excerpt {
        let outlines = project.current_outlines();
        let text = project.text(&dialogue.address.file);
        let in_hand =
            in_hand.filter(|&address| dialogue.address.contains(address)).and_then(|address| outlines.at(address));
        let question = in_hand
            .filter(|line| line.is(WordId::ChoiceChoice))
            .and_then(|answer| outlines.at(&answer.address.parent()?));
        let first = question.or(in_hand).filter(|line| line.is(WordId::ActionSay) || line.is(WordId::ActionAsk));
        let holder = first.and_then(|line| outlines.at(&line.address.parent()?)).unwrap_or(dialogue);
        let start = first.or(holder.children.first()).map_or(0, |line| line.span.start);
        let end = holder.children.last().map_or(0, |line| line.span.end);
        // What is being worked on is shown, whatever it waits for.
        let worked_on = first.into_iter().chain(in_hand.filter(|_| question.is_some()));
        let conditions = worked_on.filter_map(|line| line.value("if"));
        let removals = conditions.map(|written| Splice::remove(written.span.start - start..written.span.end - start));
        let lines = splice(text.get(start..end).unwrap_or(""), removals.collect());
        let fields = dialogue.values.iter().filter(|written| written.field_name.is_some());
        let fields: Vec<&str> = fields.filter_map(|written| text.get(written.span.clone())).collect();
        let text = format!("\ndialogue \"{NAME}\" {} {{\n{lines}\n}}\n", fields.join(" "));
        Excerpt { file: dialogue.address.file.clone(), text }
    }
}
