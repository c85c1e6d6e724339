//! A page of figures, with its values worked out.

use crate::eval::Evaluator;
use crate::message::Message;
use crate::world::World;
use wickmoor_quest::tables::{Page, PageContent, SpriteId, Tables};

/// One row of a page of figures.
#[derive(Clone, Debug, PartialEq)]
pub struct FigureRow {
    /// What is counted.
    pub label: Message,
    /// The figure.
    pub text: Message,
    /// The smaller words under the label.
    pub note: Message,
    /// The picture beside them.
    pub icon: Option<SpriteId>,
}

impl World {
    /// The rows of a page whose conditions hold. A page of items has none.
    pub fn figure_rows(&self, tables: &Tables, page: &Page) -> Vec<FigureRow> {
        let PageContent::Figures(figures) = &page.content else { return Vec::new() };
        let mut evaluator = Evaluator::for_observer(self, tables);
        let scope = evaluator.item_scope();
        let mut rows = Vec::new();
        for figure in figures {
            if evaluator.allows(&figure.only_if, &scope) {
                rows.push(FigureRow {
                    label: evaluator.message(&figure.value.label, &scope),
                    text: evaluator.message(&figure.value.text, &scope),
                    note: evaluator.message(&figure.value.note, &scope),
                    icon: figure.value.icon,
                });
            }
        }
        rows
    }
}
