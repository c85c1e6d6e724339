//! The `text` variables, and the question that fills one.

use super::compiler::Compiler;
use super::names::Variable;
use crate::diagnostic::Code;
use crate::line::Argument;
use crate::tables::{Action, Ask, Global, GlobalId, Wording};
use crate::words::kinds::Plain;
use crate::words::{action, top};
use wickmoor_syntax::clip;

const USUAL_LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-'.";
/// An input names the key under the pointer in one byte.
const MAX_LETTERS: usize = 200;

impl Compiler<'_> {
    /// Declares each `text` as a flag, so that it is named, renamed and saved as one.
    pub(super) fn declare_text_variables(&mut self, lines: &[top::Text]) {
        for line in lines {
            self.check_usable(line.name());
            self.mention_declaration(line);
            let name = line.name().text_or_empty().to_owned();
            let id = GlobalId::from(self.tables.globals.len());
            let variable = Variable { name: name.clone(), span: line.name().span(), is_truth: false };
            self.add_global(Global { name, start: 0.0, saved: true }, variable);
            let start = self.text(line.start());
            self.tables.text_variables.insert(id, start);
            self.tables.stored_texts.entry(id).or_default().insert(start);
        }
    }

    /// A `set` of a `text` variable.
    pub(super) fn set_text(&mut self, line: action::Set, global: GlobalId) -> Option<Action> {
        if line.to().is_given() && line.to().text().is_none() {
            let name = clip(line.name().text_or_empty());
            let message = format!("`{name}` is a text, so give it words in quotes, as in `set \"{name}\" \"Wren\"`");
            self.faults.error(line.to().span(), Code::WRONG_VALUE, message);
            return None;
        }
        let value = self.wording(line.to().read_as());
        self.tables.stored_texts.entry(global).or_default().insert(value.text);
        Some(Action::SetText { global, value })
    }

    pub(super) fn ask(&mut self, line: action::Ask, speaker: Wording) -> Option<Ask> {
        let text = self.wording(line.text());
        let letters: Vec<char> = line.letters().text().unwrap_or(USUAL_LETTERS).chars().collect();
        if letters.is_empty() || letters.len() > MAX_LETTERS {
            let message = format!("there can be from 1 to {MAX_LETTERS} letters to pick from");
            self.faults.error(line.letters().span(), Code::WRONG_VALUE, message);
        }
        let into = self.text_variable(action::Ask::into(line))?;
        Some(Ask { speaker, text, into, most: line.most() as usize, letters })
    }

    fn text_variable(&mut self, argument: Argument<Plain>) -> Option<GlobalId> {
        let id: GlobalId = self.id_or_template(argument.read_as())?;
        if !self.tables.text_variables.contains_key(&id) {
            let name = clip(argument.text_or_empty());
            let message = format!("`{name}` holds a number or a truth; name a `text` here, or declare it as one");
            self.faults.error(argument.span(), Code::WRONG_TYPE, message);
        }
        Some(id)
    }
}
