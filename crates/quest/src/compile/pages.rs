//! Slots, and the pages that a quest adds to the book.

use super::compiler::Compiler;
use crate::diagnostic::Code;
use crate::span::Span;
use crate::tables::{MAX_OWN_PAGES, Page, PageContent, PageFigure};
use crate::words::{page, top};

impl Compiler<'_> {
    /// Call it once the items are compiled.
    pub(super) fn slot(&mut self, line: top::Slot) {
        let name = line.name().text_or_empty();
        let known = self.tables.items.iter().filter_map(|item| item.slot.as_deref());
        if !known.clone().any(|slot| slot == name) {
            let fault = self.faults.no_such(line.name().span(), "item has the slot", name, known);
            self.faults.add_error(fault);
        }
        self.tables.slot_sizes.insert(name.to_owned(), line.holds() as usize);
        if line.title().text().is_some() {
            let page = Page { title: self.text(line.title()), content: PageContent::Slot(name.to_owned()) };
            self.add_to_book(page, line.span);
        }
    }

    pub(super) fn page(&mut self, line: top::Page) {
        self.scope.owner = line.span;
        let mut figures = Vec::new();
        for figure in line.each::<page::Figure>() {
            let row = PageFigure {
                label: self.wording(figure.label()),
                text: self.wording(figure.text()),
                note: self.wording(figure.note()),
                icon: self.optional_id(figure.icon()),
            };
            figures.push(self.guarded(figure.r#if(), row));
        }
        let page = Page { title: self.text(line.title()), content: PageContent::Figures(figures) };
        if line.ending() {
            self.tables.ending_pages.push(page);
        } else {
            self.add_to_book(page, line.span);
        }
    }

    fn add_to_book(&mut self, page: Page, span: Span) {
        if self.tables.pages.len() < MAX_OWN_PAGES {
            self.tables.pages.push(page);
        } else {
            let message = format!("the book has room for {MAX_OWN_PAGES} pages of a quest's own; join two of them");
            self.faults.error(span, Code::WRONG_VALUE, message);
        }
    }
}
