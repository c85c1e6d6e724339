//! A field that wants a name.

use crate::project::{EditError, Project};
use wickmoor_analysis::{Address, Item, Outlines};
use wickmoor_quest::vocabulary::{Form, Kind, Part, WordId};
use wickmoor_syntax::Value;

/// One field of one line.
#[derive(Clone)]
pub(crate) struct Blank {
    pub line: Address,
    pub slot: Slot,
}

/// Which of a line's fields is meant.
#[derive(Clone)]
pub(crate) enum Slot {
    Part(&'static Part),
    Setting { name: String, is_list: bool },
}

impl Blank {
    /// Puts a name in it. A list gains the name, and a condition comes to need it too. It is for use within a change.
    pub(crate) fn fill(&self, project: &mut Project, name: &str) -> Result<(), EditError> {
        let outlines = project.outlines();
        let line = outlines.at(&self.line).ok_or(EditError::LineGone)?;
        let after = |old: Option<&str>, joint: &str| match old.filter(|old| !old.trim().is_empty() && *old != "true") {
            Some(old) => Value::Text(format!("{old}{joint}{name}")),
            None => Value::Text(name.to_owned()),
        };
        match &self.slot {
            Slot::Part(part) => {
                let mut values = Vec::new();
                if part.form == Form::Rest {
                    values.extend(line.values_of(part.name).map(|written| written.value.clone()));
                }
                values.push(match part.kind {
                    Kind::Condition => {
                        let old = line.text(part.name);
                        let bracketed = old.filter(|old| old.contains(" or ")).map(|old| format!("({old})"));
                        after(bracketed.as_deref().or(old), " and ")
                    }
                    // The one text that holds names is a route.
                    Kind::Text => after(line.text(part.name), " "),
                    _ => after(None, ""),
                });
                project.set_values(&self.line, part.name, &values)
            }
            Slot::Setting { name: setting, is_list } => {
                let old = line.field(setting).and_then(|written| written.value.text()).filter(|_| *is_list);
                project.fill_setting(&self.line, setting, Some(&after(old, " ")))
            }
        }
    }

    /// The scene whose markers it names: the one that its line leads to, or else the one that its line is in.
    pub(super) fn scene_meant<'a>(&self, outlines: &'a Outlines) -> Option<&'a Item> {
        let line = outlines.at(&self.line)?;
        let led_to = match &self.slot {
            Slot::Part(part) => outlines.scene_led_to(line, part),
            Slot::Setting { .. } => outlines.scene_filled_in(line),
        };
        led_to.or_else(|| outlines.scene_round(line))
    }

    /// The line that a new state goes in, for this to name: its own, if it says where that begins, and otherwise the one
    /// round the state that it leads out of.
    pub(super) fn holder_of_state<'a>(&self, outlines: &'a Outlines) -> Option<&'a Item> {
        if matches!(self.slot, Slot::Part(part) if part.name == "initial") {
            return outlines.at(&self.line);
        }
        let from = outlines.at(&self.line.parent()?)?;
        let is_history = outlines.at(&self.line)?.is(WordId::StateHistory);
        if from.is(WordId::StateState) && !is_history { outlines.at(&from.address.parent()?) } else { Some(from) }
    }
}
