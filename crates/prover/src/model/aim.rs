//! What a search is after.

use super::fact::Fact;
use super::nature::text_variables;
use crate::request::Question;
use wickmoor_quest::tables::{DialogueId, Expr, ItemId, SceneId};

/// What a search is after.
#[derive(Clone, Debug)]
pub(crate) enum Aim<'q> {
    /// An ending.
    Ending,
    /// A medal in a trial, or else a way out of a scene.
    Scene(SceneId),
    Answer(Question<'q>),
    /// A look at each of these.
    Sights(Vec<Sight>),
}

/// Something that a maker would want a player to be able to come across.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Sight {
    Scene(SceneId),
    Item(ItemId),
    Dialogue(DialogueId),
}

impl Aim<'_> {
    /// The conditions that it goes by.
    fn conditions(&self) -> Vec<&Expr> {
        let Aim::Answer(question) = self else { return Vec::new() };
        question.goal.condition.into_iter().chain(question.without.and_then(|without| without.condition)).collect()
    }

    /// The facts whose exact values it goes by.
    pub(super) fn exact_facts(&self) -> Vec<Fact> {
        let mut facts = Vec::new();
        for part in self.conditions().into_iter().flat_map(parts_of) {
            match part {
                Expr::Global(global) => facts.push(Fact::Global(*global)),
                Expr::Owned(item) | Expr::RoomFor(item) => facts.push(Fact::Item(*item)),
                Expr::Wears(item) => facts.extend([Fact::Item(*item), Fact::Worn(*item)]),
                Expr::Medal(scene) => facts.push(Fact::Medal(*scene)),
                Expr::SameText(texts) => facts.extend(text_variables(texts).map(Fact::Global)),
                _ => {}
            }
        }
        facts
    }

    /// The sum of the numbers in its conditions.
    pub(super) fn sum_of_numbers(&self) -> f64 {
        let parts = self.conditions().into_iter().flat_map(parts_of);
        parts.map(|part| if let Expr::Number(number) = part { number.abs() } else { 0.0 }).sum()
    }

    /// All the facts that matter for its sake.
    pub(super) fn facts(&self) -> Vec<Fact> {
        let mut facts = self.exact_facts();
        match self {
            Aim::Scene(scene) => facts.push(Fact::Medal(*scene)),
            Aim::Sights(sights) => {
                for sight in sights {
                    match *sight {
                        Sight::Item(item) => facts.push(Fact::Item(item)),
                        Sight::Dialogue(dialogue) => facts.push(Fact::Heard(dialogue)),
                        Sight::Scene(_) => {}
                    }
                }
            }
            Aim::Ending | Aim::Answer(_) => {}
        }
        facts
    }
}

/// An expression, and all the operands inside it.
fn parts_of(expr: &Expr) -> Vec<&Expr> {
    let mut parts = vec![expr];
    let mut next = 0;
    while let Some(&part) = parts.get(next) {
        next += 1;
        match part {
            Expr::Unary { operand, .. } => parts.push(operand),
            Expr::Binary { left, right, .. } => parts.extend([&**left, &**right]),
            Expr::If { condition, then, otherwise } => parts.extend([&**condition, &**then, &**otherwise]),
            _ => {}
        }
    }
    parts
}
