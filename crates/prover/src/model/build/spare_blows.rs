//! The hero's blows that can set off nothing that another would not.
//!
//! If a charm that changes the sword mattered wherever the sword does, so would its price, and every coin in the quest.

use super::Builder;
use crate::model::fact::{Fact, RoleId};
use crate::model::nature::range_of;
use crate::model::rule::Cause;
use wickmoor_quest::tables::{AbilityId, Delivery, EventId, Expr, ItemUse, Tables};

impl Builder<'_> {
    /// Takes the spare blows out of what the rules read, and out of what is knocked about.
    pub(super) fn forget_spare_blows(&mut self) {
        for blow in self.blows.clone().into_iter().filter(|&blow| self.is_spare(blow)).collect::<Vec<_>>() {
            let fact = self.fact(Fact::Blow(blow));
            let facts = &self.book.facts;
            self.book.rules.retain(|rule| {
                rule.cause != Cause::Striking(blow) || !matches!(facts[rule.writes[0]], Fact::Position(_))
            });
            for rule in &mut self.book.rules {
                rule.reads.retain(|&read| read != fact);
            }
        }
    }

    /// Takes away the rules that call up a variant of a summon, unless a line here asks for that one in particular.
    pub(super) fn forget_spare_summons(&mut self) {
        let rules = std::mem::take(&mut self.book.rules);
        for rule in rules {
            let is_summoning = matches!(self.book.facts[rule.writes[0]], Fact::Presence(_));
            let is_spare =
                matches!(rule.cause, Cause::Casting(ability) if is_summoning && self.is_spare_summon(ability));
            if !is_spare {
                self.book.rules.push(rule);
            }
        }
    }

    /// Whether an ability calls up a variant that behaves as the plain summon does, and that no line here counts apart.
    fn is_spare_summon(&self, ability: AbilityId) -> bool {
        let tables = self.tables;
        let Some(plain) = plain_form(tables, ability) else { return false };
        let Delivery::Summon(summon) = &tables[ability].delivery else { return false };
        let Delivery::Summon(plain_summon) = &tables[plain].delivery else { return false };
        let variant = &tables[summon.kind];
        let usual = &tables[plain_summon.kind];
        if variant.transitions != usual.transitions {
            return false;
        }
        for term in &self.book.terms {
            let (Expr::Count(counted) | Expr::InRoom(counted)) = term.expr else { continue };
            if variant.lineage.contains(counted) && !usual.lineage.contains(counted) {
                return false;
            }
        }
        true
    }

    /// Whether a blow is a mere variant or a riposte, and no line here asks for it in particular.
    fn is_spare(&self, blow: AbilityId) -> bool {
        let plain = plain_form(self.tables, blow);
        let tells_it_apart = |asked: &AbilityId| {
            self.tables[blow].lineage.contains(asked)
                && plain.is_none_or(|plain| !self.tables[plain].lineage.contains(asked))
        };
        let is_asked_for =
            self.book.terms.iter().any(|term| matches!(term.expr, Expr::By(asked) if tells_it_apart(asked)));
        !is_asked_for && (plain.is_some() || self.is_riposte(blow))
    }

    /// Whether nobody casts a blow but the hero, and that only in answer to being struck.
    fn is_riposte(&self, blow: AbilityId) -> bool {
        let is_its_cast = |fact: Fact| matches!(fact, Fact::Cast(_, ability) if ability == blow);
        let mut casts = self.book.rules.iter().filter(|rule| is_its_cast(self.book.facts[rule.writes[0]])).peekable();
        casts.peek().is_some()
            && casts.all(|rule| {
                rule.role == RoleId::HERO && matches!(rule.cause, Cause::Event(EventId::HIT | EventId::SHRUGGED))
            })
    }
}

/// The ability that a blow extends and replaces, if it does so only while something is worn, and reaches no further.
fn plain_form(tables: &Tables, blow: AbilityId) -> Option<AbilityId> {
    let mut plain = None;
    for (_, item) in tables.concrete_items() {
        match item.usage {
            Some(ItemUse::Replaces { old, new }) if new == blow && item.slot.is_some() && item.is_listed => {
                plain = Some(old);
            }
            Some(ItemUse::Casts(new) | ItemUse::Replaces { new, .. }) if new == blow => return None,
            _ => {}
        }
    }
    plain.filter(|&plain| tables[blow].lineage.contains(&plain) && reaches_no_further(tables, blow, plain))
}

fn reaches_no_further(tables: &Tables, blow: AbilityId, plain: AbilityId) -> bool {
    let is_delivered_alike = match [blow, plain].map(|ability| &tables[ability].delivery) {
        [Delivery::Area(area), Delivery::Area(plain_area)] => area.at == plain_area.at,
        [Delivery::Projectile(shot), Delivery::Projectile(plain_shot)] => shot.walls || !plain_shot.walls,
        [Delivery::Summon(summon), Delivery::Summon(plain_summon)] => {
            tables[summon.kind].lineage.contains(&plain_summon.kind)
        }
        _ => false,
    };
    is_delivered_alike && range_of(tables, blow) <= range_of(tables, plain)
}
