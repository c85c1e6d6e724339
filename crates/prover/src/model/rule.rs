//! Rules: a scene's lines, flattened to what sets each off, what it reads and what it writes.
//!
//! They only say what depends on what. What a line does is always found out by running it.

use super::fact::{FactId, RoleId};
use wickmoor_chart::{StateId, TransitionId};
use wickmoor_quest::tables::{AbilityId, Binary, Destination, EventId, Expr, ItemId};

/// The position of a rule among its scene's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct RuleId(pub usize);

/// One thing that may be done, with all that it depends on.
#[derive(Clone)]
pub(crate) struct Rule<'q> {
    /// Whose line it is.
    pub role: RoleId,
    /// The state that it is written in.
    pub state: StateId,
    pub cause: Cause,
    /// The happenings without which it cannot take place.
    pub needs: Vec<FactId>,
    /// The conditions that must all hold.
    pub guards: Vec<Condition>,
    pub effect: Effect<'q>,
    pub reads: Vec<FactId>,
    pub writes: Vec<FactId>,
    /// The counts whose exact numbers it goes by, other than in a comparison.
    pub exact_reads: Vec<FactId>,
    /// How many ways chance can fall in it. It is 0 if there is no chance in it.
    pub chance_ways: u32,
    /// Whether it is one of the outcomes of a `pick`.
    pub is_picked: bool,
}

/// What sets a rule off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cause {
    /// The scene being set up.
    Setup,
    /// Nothing: it holds for as long as its state does.
    Standing,
    /// The player, by the rules of the game and not by any line.
    Player,
    When,
    Timer {
        transition: TransitionId,
        repeats: bool,
    },
    Done,
    Event(EventId),
    /// Another rule, as when it enters a state or opens a dialogue.
    Consequence,
    /// The hero walking into the door that has this position among the scene's.
    Door(usize),
    ItemUse(ItemId),
    /// An ability being cast, or ending.
    Casting(AbilityId),
    /// An ability striking someone.
    Striking(AbilityId),
}

/// As much of what a rule does as helps to tell whether it would change anything.
#[derive(Clone)]
pub(crate) enum Effect<'q> {
    /// It gives a variable a value. `parts` is that value, taken apart as a condition would be.
    Set {
        value: &'q Expr,
        parts: Condition,
        trend: Trend,
    },
    /// It changes the count of an item.
    Count(Trend),
    /// It sets off the rules that need its first write.
    Open,
    Spawn(RoleId),
    /// Its actor goes back to where it began.
    GoHome,
    /// It turns an actor on the spot.
    Turn,
    Leave(Destination),
    End,
    Checkpoint,
    /// It kills a hero who is in full health.
    Slay,
    /// The hero gathers loot from its actor. Chance can fall in this many ways.
    Gather(u32),
    Other,
}

/// The way that a change moves a count.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Trend {
    Up,
    Down,
    /// To a value that does not depend on the old one.
    Afresh,
}

/// A condition, taken apart at its `and`, `or` and `not`.
#[derive(Clone, Debug)]
pub(crate) enum Condition {
    Constant(bool),
    Term(TermId),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

/// The position of a term among its scene's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TermId(pub usize);

/// A part of a condition that has no `and`, `or` or `not` at its top.
pub(crate) struct Term<'q> {
    pub expr: &'q Expr,
    pub role: RoleId,
    pub reading: Reading,
    /// The count that it compares with something, if that is all that it does.
    pub comparison: Option<Comparison>,
}

/// A count being compared with something.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Comparison {
    pub count: FactId,
    /// The least count that is on the upper side of the comparison, unless that is worked out in play.
    pub threshold: Option<f64>,
    /// Whether it holds for one count alone, and not for all that are large or small enough.
    pub is_exact: bool,
}

/// All that an expression depends on.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reading {
    pub facts: Vec<FactId>,
    /// Those of the facts whose numbers it takes.
    pub counts: Vec<FactId>,
    /// The roles whose living actors it counts.
    pub counted_roles: Vec<RoleId>,
    /// How many times it goes by where something is that can be pushed.
    pub crate_mention_count: u32,
    pub senses_hero: bool,
    /// The distance that it compares anyone's with, in tiles, or 0.
    pub range: f32,
    /// Whether it goes by the hero's position anywhere on the map, and not only near something.
    pub senses_far: bool,
    /// Whether it goes by the way that the hero faces.
    pub senses_facing: bool,
    pub senses_walls: bool,
    pub reads_clock: bool,
    /// Whether it goes by a trial's best score, or by how long the game has been played.
    pub reads_records: bool,
    /// Whether it depends on what cannot be known beforehand, such as chance or who has sent an event.
    pub is_uncertain: bool,
    pub chance_ways: u32,
}

impl Condition {
    /// Whether it holds, if that follows from the terms that `judge` knows.
    pub(crate) fn holds(&self, judge: &mut impl FnMut(TermId) -> Option<bool>) -> Option<bool> {
        match self {
            Condition::Constant(holds) => Some(*holds),
            Condition::Term(term) => judge(*term),
            Condition::Not(inner) => inner.holds(judge).map(|holds| !holds),
            Condition::All(parts) => combine(parts, false, judge),
            Condition::Any(parts) => combine(parts, true, judge),
        }
    }

    /// Adds to `found` the terms that `judge` does not know, and that could tip it either way.
    pub(crate) fn add_open_terms(&self, judge: &mut impl FnMut(TermId) -> Option<bool>, found: &mut Vec<TermId>) {
        if self.holds(judge).is_some() {
            return;
        }
        match self {
            Condition::Constant(_) => {}
            Condition::Term(term) => found.push(*term),
            Condition::Not(inner) => inner.add_open_terms(judge, found),
            Condition::All(parts) | Condition::Any(parts) => {
                for part in parts {
                    part.add_open_terms(judge, found);
                }
            }
        }
    }

    /// All its terms.
    pub(crate) fn terms(&self) -> Vec<TermId> {
        let mut found = Vec::new();
        self.add_open_terms(&mut |_| None, &mut found);
        found
    }
}

/// Whether all of some conditions hold, if that follows from the terms that `judge` knows.
pub(crate) fn all_hold(conditions: &[Condition], judge: &mut impl FnMut(TermId) -> Option<bool>) -> Option<bool> {
    combine(conditions, false, judge)
}

/// The value of an `and`, whose `decisive` value is false, or of an `or`.
fn combine(parts: &[Condition], decisive: bool, judge: &mut impl FnMut(TermId) -> Option<bool>) -> Option<bool> {
    let mut result = Some(!decisive);
    for part in parts {
        match part.holds(judge) {
            Some(value) if value == decisive => return Some(decisive),
            Some(_) => {}
            None => result = None,
        }
    }
    result
}

impl Term<'_> {
    /// Whether its value is a truth, and not a number.
    pub(crate) fn is_test(&self) -> bool {
        match self.expr {
            Expr::Binary { operator, .. } => matches!(
                operator,
                Binary::Less | Binary::AtMost | Binary::Equal | Binary::Unequal | Binary::AtLeast | Binary::Greater
            ),
            expr => matches!(expr, Expr::Inside(..) | Expr::Sees(_) | Expr::Is(..) | Expr::In(_) | Expr::Carrying(_)),
        }
    }
}

impl Rule<'_> {
    /// A rule that has only a role and a cause.
    pub(crate) fn bare(role: RoleId, cause: Cause) -> Self {
        Rule {
            role,
            state: StateId::ROOT,
            cause,
            needs: Vec::new(),
            guards: Vec::new(),
            effect: Effect::Other,
            reads: Vec::new(),
            writes: Vec::new(),
            exact_reads: Vec::new(),
            chance_ways: 0,
            is_picked: false,
        }
    }

    /// The terms of its guards, and of the value that it sets.
    pub(crate) fn terms(&self) -> Vec<TermId> {
        let mut terms: Vec<TermId> = self.guards.iter().flat_map(Condition::terms).collect();
        if let Effect::Set { parts, .. } = &self.effect {
            terms.extend(parts.terms());
        }
        terms
    }

    /// Whether it answers a touch, a use, a word or a blow of the hero's.
    pub(crate) fn is_set_off_by_hand(&self) -> bool {
        let is_talk = self.cause == Cause::Player && matches!(self.effect, Effect::Open);
        is_talk || matches!(self.cause, Cause::Event(EventId::TOUCH | EventId::USE | EventId::HIT | EventId::SHRUGGED))
    }

    /// Whether it answers a death, and goes by the blow that has dealt it.
    pub(crate) fn minds_killing_blow(&self, terms: &[Term]) -> bool {
        let is_about_blow = |term: &TermId| matches!(terms[term.0].expr, Expr::By(_));
        self.cause == Cause::Event(EventId::DIED) && self.terms().iter().any(is_about_blow)
    }

    /// The way that it moves the count that it writes, if it is a change to a count.
    pub(crate) fn trend(&self) -> Option<Trend> {
        match self.effect {
            Effect::Set { trend, .. } | Effect::Count(trend) => Some(trend),
            _ => None,
        }
    }
}
