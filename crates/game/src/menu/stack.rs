//! The pages that are open, and the cursor on each.

use super::page::{Page, PageContent};

/// A page that is open.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OpenPage {
    pub page: Page,
    /// The index of the item that has the cursor.
    pub cursor: usize,
}

/// A move of the cursor to a neighbouring item.
#[derive(Clone, Copy, Debug)]
pub(crate) enum CursorStep {
    Up,
    Down,
}

/// The pages that lead to the one in view. It is empty while no menu is open.
#[derive(Debug, Default)]
pub(crate) struct MenuStack {
    pages: Vec<OpenPage>,
}

impl MenuStack {
    /// The page in view.
    pub(crate) fn top(&self) -> Option<OpenPage> {
        self.pages.last().copied()
    }

    /// Opens a page over the one in view.
    pub(crate) fn push(&mut self, page: OpenPage) {
        self.pages.push(page);
    }

    /// Closes the page in view.
    pub(crate) fn pop(&mut self) {
        self.pages.pop();
    }

    /// Closes every page.
    pub(crate) fn clear(&mut self) {
        self.pages.clear();
    }

    /// Puts the cursor on an item, unless that is greyed out. Returns whether the cursor moved.
    pub(crate) fn move_cursor_to(&mut self, index: usize, content: &PageContent) -> bool {
        let Some(top) = self.pages.last_mut() else { return false };
        if top.cursor == index || content.command_at(index).is_none() {
            return false;
        }
        top.cursor = index;
        true
    }

    /// Moves the cursor round the ends, and past what is greyed out. Returns whether it moved.
    pub(crate) fn step_cursor(&mut self, step: CursorStep, content: &PageContent) -> bool {
        let Some(top) = self.top() else { return false };
        let count = content.items.len();
        for distance in 1..count {
            let index = match step {
                CursorStep::Up => (top.cursor + count - distance) % count,
                CursorStep::Down => (top.cursor + distance) % count,
            };
            if self.move_cursor_to(index, content) {
                return true;
            }
        }
        false
    }
}
