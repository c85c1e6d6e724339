//! A situation as a digest: all that matters of a world, and nothing else.

use super::pending::clock_terms;
use super::scope::Scope;
use super::{LONGEST_RACE_TICKS, Mark, Survey};
use crate::digest::Digest;
use crate::model::{Fact, FactId, Matter, RoleId, TermId};
use wickmoor_quest::tables::{Body, Stat};
use wickmoor_sim::{Actor, PanelKind, cell_of};

/// Positions are told apart to this share of a tile.
const POSITION_STEPS: f32 = 4.0;
/// Two times count as the same if they are within about this factor.
const TIME_STEP_FACTOR: f64 = 1.15;
/// With more ticks than this to go, times are told apart more coarsely, and where the hero stands is not.
const AMPLE_TICKS: u64 = 600;
const AMPLE_TIME_STEP_FACTOR: f64 = 1.5;
/// On harmful ground, the hero's health is told apart to this many levels.
const HEALTH_LEVELS: f32 = 6.0;
/// More than this many of a kind that roams count as this many, unless each one's death matters.
const MAX_TOLD_ROAMERS: usize = 2;

/// The digests of a situation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Key {
    pub whole: u128,
    /// The same, without how long anything has left to run or where in its region the hero is.
    pub timeless: u128,
}

impl Survey<'_> {
    /// The key of this situation. `view` has the values of the slots in its scene's view.
    pub(crate) fn key(&self, view: &[u64]) -> Key {
        let scope = &self.scope;
        let stage = scope.world.stage();
        let mut digest = Digest::default();
        digest.add(&(stage.scene, stage.floor, view, digest_of_facts(scope, &self.focus, &[])));
        digest.add(&(self.region.nodes.iter().min(), self.region.own_mark()));
        digest.add(&stage.carried().and_then(|load| scope.member(load.id)).map(|member| member.role));
        digest.add(&scope.world.panel(scope.tables).is_some_and(|panel| matches!(panel.kind, PanelKind::Intro(_))));
        // They were worked out before a supply that has just been spent was made up again.
        for choice in scope.world.panel(scope.tables).iter().flat_map(|panel| &panel.choices) {
            digest.add(&choice.answer().map(|answer| (answer.leads_to, answer.is_barred)));
        }
        for talk in scope.world.conversations() {
            digest.add(&(scope.partner_role(talk.partner), talk.dialogue, talk.beat));
        }
        for run in stage.running_scripts() {
            let talk = Fact::Talk(scope.partner_role(Some(run.actor)), run.script);
            if self.minds(talk) {
                digest.add(&(talk, run.beat));
            }
        }
        for term in clock_terms(scope, &self.focus).map(|term| scope.scene.term(term)) {
            for actor in scope.living(term.role) {
                digest.add(&(scope.evaluate(actor, term.expr) != 0.0));
            }
        }
        for pending in &self.pending {
            digest.add(&pending.source);
        }
        let timeless = digest.long();
        self.add_timing(&mut digest);
        Key { whole: digest.long(), timeless }
    }

    fn add_timing(&self, digest: &mut Digest) {
        for pending in &self.pending {
            let factor = if pending.ticks > AMPLE_TICKS { AMPLE_TIME_STEP_FACTOR } else { TIME_STEP_FACTOR };
            digest.add(&(
                pending.ticks > AMPLE_TICKS,
                (pending.ticks.min(LONGEST_RACE_TICKS + 1) as f64).log(factor) as u32,
            ));
        }
        let hero = self.scope.world.hero();
        let has_ample_time = !self.region.is_rough() && self.pending.iter().all(|pending| pending.ticks > AMPLE_TICKS);
        if self.is_hurried() && !has_ample_time {
            digest.add(&cell_of(hero.position()));
        }
        if self.region.own_mark().has(Mark::HARM) {
            digest.add(&((hero.health / hero.stat(Stat::MaxHealth) * HEALTH_LEVELS) as u32));
        }
    }
}

/// A digest of the facts in focus that a save does not share, leaving out those of some roles.
///
/// It is a sum, so that crates of one kind can change places with no change to it.
pub(crate) fn digest_of_facts(scope: &Scope, focus: &Matter, ignored: &[RoleId]) -> u128 {
    let mut sum = 0u128;
    let mut digest = Digest::default();
    for &id in &focus.facts {
        let fact = scope.scene.fact(id);
        digest.clear();
        match fact.role() {
            Some(role) if ignored.contains(&role) || scope.scene.loot.roles.contains(&role) || !fact.has_value() => {}
            Some(role) => {
                let is_crowd = scope.scene.role(role).roams && !scope.minds(focus, Fact::Death(role));
                for actor in scope.living(role).take(if is_crowd { MAX_TOLD_ROAMERS } else { usize::MAX }) {
                    digest.clear();
                    add_actors_value(scope, id, role, actor, &mut digest);
                    sum = sum.wrapping_add(digest.long());
                }
            }
            None if fact.is_shared(scope.tables) || !fact.has_value() => {}
            None => {
                add_scenes_value(scope, id, &mut digest);
                sum = sum.wrapping_add(digest.long());
            }
        }
    }
    sum
}

/// A number as a key holds it. A time on the clock is left out, since what it leads to is among the things pending.
fn told_number(scope: &Scope, id: FactId, actor: &Actor) -> Option<u64> {
    let number = scope.number(scope.scene.fact(id), actor).min(scope.scene.caps[id.0]);
    (!scope.scene.is_clock[id.0]).then_some((number + 0.0).to_bits())
}

fn add_scenes_value(scope: &Scope, id: FactId, digest: &mut Digest) {
    let hero = scope.world.hero();
    digest.add(&id);
    match scope.scene.fact(id) {
        Fact::Pace => digest.add(&hero.stat(Stat::Speed).to_bits()),
        Fact::Tiles => {
            for (place, tile) in scope.world.stage().changed_tiles() {
                digest.add(&(place.layer, place.cell(), tile));
            }
        }
        _ => digest.add(&told_number(scope, id, hero)),
    }
}

fn add_actors_value(scope: &Scope, id: FactId, role_id: RoleId, actor: &Actor, digest: &mut Digest) {
    let role = scope.scene.role(role_id);
    let kind = &scope.tables[role.kind];
    let fact = scope.scene.fact(id);
    let is_nameless = role.spot.as_ref().is_none_or(|spot| spot.name.is_none());
    if role.is_crate && is_nameless && matches!(fact, Fact::Position(_) | Fact::Block(_)) && kind.vars.is_empty() {
        digest.add(&(role.kind, matches!(fact, Fact::Block(_))));
    } else {
        digest.add(&id);
    }
    match fact {
        Fact::Variable(..) => digest.add(&told_number(scope, id, actor)),
        Fact::Chart(_) => digest.add(&actor.machine),
        Fact::Health(RoleId::HERO) => digest.add(&(actor.health < actor.stat(Stat::MaxHealth))),
        Fact::Health(_) if !role.is_foe => digest.add(&actor.health.to_bits()),
        Fact::Block(_) => digest.add(&actor.blocked_area().map(|area| [cell_of(area.min), cell_of(area.max)])),
        Fact::Position(_) => {
            let is_jostled = role.roams || (role.is_foe && kind.body != Body::Fixed);
            if role_id > RoleId::HERO && !is_jostled && !actor.is_aloft() {
                digest.add(&(actor.position() * POSITION_STEPS).round().as_ivec2());
            }
            if kind.has_sight && !role.roams {
                digest.add(&(actor.facing * POSITION_STEPS).round().as_ivec2());
            }
        }
        _ => {}
    }
}

/// A digest of all that one of an actor's terms goes by, but for where the hero is and the `ignored` roles.
pub(crate) fn digest_of_inputs(scope: &Scope, id: TermId, actor: &Actor, ignored: &[RoleId]) -> u128 {
    let reading = &scope.scene.term(id).reading;
    let bits_of = |actor: &Actor| [actor.position(), actor.facing].map(|vector| vector.to_array().map(f32::to_bits));
    let mut digest = Digest::default();
    digest.add(&id);
    for &fact in &reading.facts {
        let fact = scope.scene.fact(fact);
        match fact.role() {
            Some(role) if ignored.contains(&role) || role == RoleId::HERO => {}
            Some(role) => {
                for other in scope.living(role) {
                    digest.add(&(bits_of(other), &other.machine, scope.number(fact, other).to_bits()));
                }
            }
            None => digest.add(&scope.number(fact, actor).to_bits()),
        }
        digest.add(&fact);
    }
    if reading.senses_walls {
        digest.add(&scope.world.stage().walls.version());
    }
    if reading.reads_clock {
        digest.add(&scope.world.stage().time_ticks);
    }
    if reading.senses_facing {
        digest.add(&scope.world.hero().facing.to_array().map(f32::to_bits));
    }
    digest.long()
}
