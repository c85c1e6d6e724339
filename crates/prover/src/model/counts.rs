//! How the quest uses each count, and so how coarsely a situation can hold it.
//!
//! A count that only rises is capped just above the largest number that it is compared with. A *supply*, such as
//! ammunition or money that foes drop, is held only as "none" or "enough". It may run out at any moment, and spending
//! leaves enough, so a quest that has no dead end on these terms has none that supplies could cause.

use super::build::Rulebook;
use super::fact::Fact;
use super::rule::{Rule, Trend};
use wickmoor_quest::tables::{Expr, ItemUse, Tables};

/// What stands for "enough" of a count that is compared with something that is worked out in play.
const AMPLE: f64 = 1000.0;

/// What is done with one count.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Usage {
    /// Whether anything goes by its exact number.
    is_read_exactly: bool,
    /// Whether it is compared for equality with anything but 0.
    is_matched: bool,
    pub is_spent: bool,
    /// Whether something that is spawned adds to it.
    pub is_dropped: bool,
    largest_threshold: f64,
    pub sum_of_thresholds: f64,
    has_moving_threshold: bool,
}

impl Usage {
    /// Whether having more can be taken to do whatever having less does.
    pub(super) fn is_ordered(&self) -> bool {
        !self.is_read_exactly && !self.is_matched
    }

    /// The value beyond which more makes no difference, if there is one.
    pub(super) fn cap(&self) -> Option<f64> {
        let is_capped = !self.is_read_exactly && !self.is_spent && !self.has_moving_threshold;
        is_capped.then_some(self.largest_threshold.max(1.0))
    }

    /// The least that passes every comparison.
    pub(super) fn enough(&self) -> f64 {
        if self.has_moving_threshold { AMPLE } else { self.largest_threshold.max(1.0) }
    }
}

/// Calls `note` with each count that a rule uses, and a way to add that use to what is known of the count.
pub(super) fn visit_uses(book: &Rulebook, rule: &Rule, mut note: impl FnMut(Fact, &dyn Fn(&mut Usage))) {
    for &fact in &rule.exact_reads {
        note(book.facts[fact], &|usage| usage.is_read_exactly = true);
    }
    for comparison in rule.terms().into_iter().filter_map(|term| book.terms[term.0].comparison) {
        note(book.facts[comparison.count], &|usage| {
            usage.is_matched |= comparison.is_exact;
            usage.has_moving_threshold |= comparison.threshold.is_none();
            usage.largest_threshold = usage.largest_threshold.max(comparison.threshold.unwrap_or(0.0));
            usage.sum_of_thresholds += comparison.threshold.unwrap_or(0.0).max(0.0);
        });
    }
    let is_spawned = book.roles[rule.role.0].is_spawned;
    match rule.trend() {
        Some(Trend::Down) => note(book.facts[rule.writes[0]], &|usage| usage.is_spent = true),
        Some(Trend::Up) => note(book.facts[rule.writes[0]], &|usage| usage.is_dropped |= is_spawned),
        Some(Trend::Afresh) | None => {}
    }
}

/// How many of a count one cast spends, if it is ammunition.
pub(super) fn spent_by_cast(tables: &Tables, count: Fact) -> Option<f64> {
    let mut most = None;
    for (_, item) in tables.concrete_items().filter(|(_, item)| matches!(item.usage, Some(ItemUse::Casts(_)))) {
        if let Some(spends) = item.spends.as_ref().filter(|spends| Fact::Item(spends.item) == count) {
            let spent = if let Expr::Number(number) = spends.count { number } else { 1.0 };
            most = Some(spent.max(most.unwrap_or(0.0)));
        }
    }
    most
}

/// A count that is held only as none or enough.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Supply {
    pub count: Fact,
    pub enough: f64,
    /// Whether a player can be rid of it by casting at nothing.
    pub is_ammunition: bool,
}

/// Which counts are to be held otherwise than they would be, and which shortcuts are not to be taken.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Precision {
    /// The counts that are not to be supplies.
    pub exact_counts: Vec<Fact>,
    /// The counts that have turned out to grow without end.
    pub boundless_counts: Vec<Fact>,
    /// Whether crates are searched a push at a time.
    pub is_push_by_push: bool,
    /// Whether a trial that is proved alone is searched like any scene, and not taken to be won by skill.
    pub searches_goal_trial: bool,
}
