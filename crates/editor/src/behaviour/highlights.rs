//! What the outline and the diagram show beyond the chart itself.

use crate::play::Play;
use crate::state::has_error_within;
use crate::theme;
use eframe::egui::Color32;
use wickmoor_analysis::{Item, Problem};

/// Which lines are selected, at fault, active in the running game, or set to pause it.
pub(super) struct Highlights<'a> {
    pub selected: Option<&'a Item>,
    pub play: Option<&'a Play>,
    pub problems: &'a [Problem],
    /// The names of the states that pause play.
    pub breakpoints: Vec<&'a str>,
}

impl Highlights<'_> {
    pub(super) fn is_selected(&self, line: &Item) -> bool {
        self.selected.is_some_and(|selected| selected.address == line.address)
    }

    /// Whether the selected line is this one, or is inside it.
    pub(super) fn holds_selection(&self, line: &Item) -> bool {
        self.selected.is_some_and(|selected| line.address.contains(&selected.address))
    }

    pub(super) fn has_error(&self, line: &Item) -> bool {
        has_error_within(self.problems, &line.address)
    }

    /// Whether the watched actor is in the state of this name.
    pub(super) fn is_active(&self, state_name: &str) -> bool {
        self.play.is_some_and(|play| play.is_watched_actor_in(state_name))
    }

    /// The colour to draw a line in, which is `plain` unless it is selected or at fault.
    pub(super) fn colour(&self, line: &Item, plain: Color32) -> Color32 {
        if self.is_selected(line) {
            theme::GOLD
        } else if self.has_error(line) {
            theme::DANGER
        } else {
            plain
        }
    }
}
