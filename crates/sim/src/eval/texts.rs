//! The values of `text` variables.

use super::evaluator::Evaluator;
use crate::message::Insert;
use crate::world::World;
use wickmoor_quest::tables::{Expr, GlobalId, Tables, TextOperand, Wording};

impl World {
    /// What a `text` variable says.
    pub fn text_variable<'a>(&'a self, tables: &'a Tables, global: GlobalId) -> &'a str {
        match self.progress.texts.get(&tables[global].name) {
            Some(text) => text,
            None => tables.text_variables.get(&global).map_or("", |&start| tables.text(start)),
        }
    }
}

impl Evaluator<'_, '_> {
    /// What the `text` variables in a wording say.
    pub(super) fn inserts(&self, wording: &Wording) -> Vec<Insert> {
        let mut inserts = Vec::new();
        for (gap, value) in wording.values.iter().enumerate() {
            if let Expr::Text(global) = value {
                inserts.push(Insert { gap, text: self.world.text_variable(self.tables, *global).to_owned() });
            }
        }
        inserts
    }

    /// Whether two texts are the same. Letter case does not count, so that no riddle turns on a capital.
    pub(super) fn is_same_text(&self, [left, right]: &[TextOperand; 2]) -> bool {
        let left_letters = self.text_of(left).chars().flat_map(char::to_lowercase);
        left_letters.eq(self.text_of(right).chars().flat_map(char::to_lowercase))
    }

    fn text_of<'a>(&'a self, operand: &'a TextOperand) -> &'a str {
        match operand {
            TextOperand::Variable(global) => self.world.text_variable(self.tables, *global),
            TextOperand::Quoted(words) => words,
        }
    }
}
