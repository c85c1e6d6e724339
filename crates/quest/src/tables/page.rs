//! The pages that a quest adds to the book, or shows at an ending.

use super::{Guarded, Item, SpriteId, Tables, TextId, Wording};

/// The book has room for this many tabs beside those of the bag, the map and the journal.
pub const MAX_OWN_PAGES: usize = 4;

/// A page of the quest's own.
#[derive(Clone, Debug, PartialEq)]
pub struct Page {
    /// The name on its tab.
    pub title: TextId,
    /// What it shows.
    pub content: PageContent,
}

/// What a page shows.
#[derive(Clone, Debug, PartialEq)]
pub enum PageContent {
    /// The items that are worn in the slot of this name.
    Slot(String),
    /// Rows of figures.
    Figures(Vec<Guarded<PageFigure>>),
}

/// One row of a page of figures.
#[derive(Clone, Debug, PartialEq)]
pub struct PageFigure {
    /// What is counted.
    pub label: Wording,
    /// The figure.
    pub text: Wording,
    /// The smaller words under the label.
    pub note: Wording,
    /// The picture beside them.
    pub icon: Option<SpriteId>,
}

impl Tables {
    /// How many items can be worn in a slot at once.
    pub fn slot_size(&self, slot: &str) -> usize {
        self.slot_sizes.get(slot).copied().unwrap_or(1)
    }

    /// The place, among the quest's own pages, of the one that lists an item. Any other item is in the bag.
    pub fn page_of_item(&self, item: &Item) -> Option<usize> {
        let slot = item.slot.as_ref()?;
        self.pages.iter().position(|page| matches!(&page.content, PageContent::Slot(name) if name == slot))
    }
}
