//! Loot: what things drop by chance, and the hero picks up to add to a count.
//!
//! Following every drop would multiply the situations for nothing. So the rules that drop loot are left out, and each
//! thing that drops some gets one rule, by which the hero gathers from it.

use super::build::Rulebook;
use super::fact::{Fact, FactId, RoleId};
use super::rule::{Cause, Effect, Rule, RuleId, Trend};

/// A scene's loot.
#[derive(Default)]
pub(crate) struct Loot {
    /// The rules that drop it, and those of whatever is only ever loot.
    pub(super) rules: Vec<RuleId>,
    /// The roles that are only ever loot.
    pub roles: Vec<RoleId>,
    /// The rules by which it is gathered. Each is a source's, and writes the counts that the source may add to.
    pub gatherings: Vec<RuleId>,
}

/// One way in which loot comes from something.
struct Origin {
    source: RoleId,
    /// What the chance of it depends on, outside the things that drop it.
    reads: Vec<FactId>,
    chance_ways: u32,
}

/// Finds a scene's loot, and adds the rules for gathering it.
pub(super) fn find_loot(book: &mut Rulebook) -> Loot {
    let mut loot = Loot::default();
    for role in (0..book.roles.len()).map(RoleId).filter(|role| book.roles[role.0].is_spawned).collect::<Vec<_>>() {
        let Some(counts) = counts_given(book, role) else { continue };
        let mut is_only_loot = true;
        for spawner in spawners_of(book, role) {
            let origins = if book.rules[spawner.0].is_picked { origins_of(book, spawner, &[]) } else { Vec::new() };
            is_only_loot &= !origins.is_empty();
            if !origins.is_empty() {
                loot.rules.push(spawner);
            }
            for origin in origins {
                add_gathering(book, &mut loot, &origin, &counts);
            }
        }
        if is_only_loot {
            loot.roles.push(role);
            loot.rules.extend((0..book.rules.len()).map(RuleId).filter(|rule| book.rules[rule.0].role == role));
        }
    }
    loot
}

/// The counts that a role adds to, if that is all that it does to anything but itself.
fn counts_given(book: &Rulebook, role: RoleId) -> Option<Vec<FactId>> {
    let mut counts = Vec::new();
    if book.roles[role.0].is_foe {
        return None;
    }
    for rule in book.rules.iter().filter(|rule| rule.role == role) {
        match book.facts[rule.writes[0]] {
            Fact::Item(_) | Fact::Global(_) if rule.trend() == Some(Trend::Up) => counts.push(rule.writes[0]),
            Fact::Item(_) | Fact::Global(_) | Fact::Way | Fact::Tiles => return None,
            _ => {}
        }
    }
    (!counts.is_empty()).then_some(counts)
}

fn spawners_of(book: &Rulebook, role: RoleId) -> Vec<RuleId> {
    let spawns_it = |rule: &RuleId| matches!(book.rules[rule.0].effect, Effect::Spawn(spawned) if spawned == role);
    (0..book.rules.len()).map(RuleId).filter(spawns_it).collect()
}

/// The things that a spawning rule comes down from. `chain` has the roles on the way here, so that it ends.
fn origins_of(book: &Rulebook, spawner: RuleId, chain: &[RoleId]) -> Vec<Origin> {
    let rule = &book.rules[spawner.0];
    let owner = &book.roles[rule.role.0];
    let mut origins = Vec::new();
    if owner.is_spawned && !owner.is_foe && !owner.is_mortal && !chain.contains(&rule.role) {
        let chain = [chain, &[rule.role]].concat();
        origins.extend(spawners_of(book, rule.role).into_iter().flat_map(|earlier| origins_of(book, earlier, &chain)));
    } else if rule.role > RoleId::HERO {
        origins.push(Origin { source: rule.role, reads: Vec::new(), chance_ways: 0 });
    }
    let is_outside = |fact: &&FactId| matches!(book.facts[**fact], Fact::Global(_) | Fact::Item(_) | Fact::Medal(_));
    for origin in &mut origins {
        origin.reads.extend(rule.reads.iter().filter(is_outside));
        origin.chance_ways = origin.chance_ways.max(rule.chance_ways);
    }
    origins
}

fn add_gathering(book: &mut Rulebook, loot: &mut Loot, origin: &Origin, counts: &[FactId]) {
    let mut reads = origin.reads.clone();
    if !book.has_free_weapon {
        reads.extend(book.facts.iter().filter(|(_, fact)| matches!(fact, Fact::Blow(_))).map(|(id, _)| id));
    }
    let source = &book.roles[origin.source.0];
    if source.is_spawned || source.spot.as_ref().is_some_and(|spot| spot.only_if.is_some()) {
        reads.push(book.facts.id(Fact::Presence(origin.source)));
    }
    loot.gatherings.push(RuleId(book.rules.len()));
    let rule = Rule::bare(origin.source, Cause::Player);
    book.rules.push(Rule { effect: Effect::Gather(origin.chance_ways), reads, writes: counts.to_vec(), ..rule });
}
