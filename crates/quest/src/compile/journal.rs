//! The tasks of the journal, and the credits.

use super::compiler::Compiler;
use crate::span::Span;
use crate::tables::{Credit, Journal, Task, Text, TextId};
use crate::words::{credits, task, top};

const BEGUN_HEADING: &str = "New task";
const DONE_HEADING: &str = "Task done";

impl Compiler<'_> {
    pub(super) fn journal(&mut self, lines: &[top::Task]) -> Journal {
        let Some(first) = lines.first() else { return Journal::default() };
        Journal {
            tasks: lines.iter().map(|&line| self.task(line)).collect(),
            begun_heading: self.heading(BEGUN_HEADING, first.span),
            done_heading: self.heading(DONE_HEADING, first.span),
        }
    }

    /// A banner's texts are the quest's, so these join its table.
    fn heading(&mut self, words: &str, span: Span) -> TextId {
        self.texts.add(Text::plain(words), span)
    }

    fn task(&mut self, line: top::Task) -> Task {
        self.scope.owner = line.span;
        let mut notes = Vec::new();
        for note in line.each::<task::Note>() {
            let text = self.wording(note.text());
            notes.push(self.guarded(note.r#if(), text));
        }
        Task {
            name: line.name().text_or_empty().to_owned(),
            title: self.wording(line.title()),
            from: self.condition(line.from()),
            done: self.condition(line.done()).unwrap_or_default(),
            notes,
        }
    }

    pub(super) fn credits(&mut self, line: top::Credits) -> Vec<Credit> {
        self.scope.owner = line.span;
        line.each().map(|credit| self.credit(credit)).collect()
    }

    fn credit(&mut self, line: credits::Credit) -> Credit {
        Credit {
            heading: self.wording(line.heading()),
            names: line.names().all().map(|name| self.wording(name)).collect(),
        }
    }
}
