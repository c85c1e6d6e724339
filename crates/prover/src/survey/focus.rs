//! What can still matter in this visit to a scene.
//!
//! Once a chest has appeared, the plate and the block that made it appear are of no more account. To find that out, all
//! is first taken to stay as it is. The rules that could then take place *stir* what they write, which may let others
//! take place, and so on. Only those rules count towards what matters.

use super::scope::Scope;
use crate::model::{Cause, Effect, Fact, FactId, Matter, RoleId, RuleId, TermId, all_hold, cells_of};
use glam::{IVec2, ivec2};
use wickmoor_quest::tables::{Body, Layout, Surface};
use wickmoor_sim::{Actor, cell_of};

/// The cells round a cell, in order.
const RING: [IVec2; 8] =
    [ivec2(1, 0), ivec2(1, 1), ivec2(0, 1), ivec2(-1, 1), ivec2(-1, 0), ivec2(-1, -1), ivec2(0, -1), ivec2(1, -1)];

struct Outlook<'s, 'a> {
    scope: &'s Scope<'a>,
    /// For each fact, whether it may yet change or happen.
    is_stirred: Vec<bool>,
    /// The dialogues and scripts that are under way, whose conditions may have been passed already.
    running: Vec<FactId>,
}

pub(super) fn focus_of(scope: &Scope) -> Matter {
    let scene = scope.scene;
    // The floors below have actors that are not here yet.
    if matches!(scope.tables[scene.id].layout, Layout::Floors(_)) {
        return scene.matter.clone();
    }
    let mut outlook = Outlook { scope, is_stirred: vec![false; scene.book.facts.len()], running: Vec::new() };
    outlook.stir_what_is_under_way();
    let mut is_live = vec![false; scene.book.rules.len()];
    let mut waiting = scene.matter.rules.clone();
    loop {
        let count_before = waiting.len();
        waiting.retain(|&rule| {
            is_live[rule.0] = outlook.could_take_place(rule);
            if is_live[rule.0] {
                for fact in &scene.rule(rule).writes {
                    outlook.is_stirred[fact.0] = true;
                }
            }
            !is_live[rule.0]
        });
        if waiting.len() == count_before {
            return Matter::of(scene, seeds(scope), |rule| is_live[rule.0]);
        }
    }
}

/// The scene's seeds, but a thing that has been moved is an obstacle only if it is one where it now stands.
fn seeds(scope: &Scope) -> Vec<FactId> {
    let scene = scope.scene;
    let mut seeds = scene.seeds.clone();
    for member in scope.others() {
        let role = scene.role(member.role);
        if (role.is_crate || role.is_liftable)
            && member.actor.position() != member.actor.home()
            && let Some(block) = scene.book.facts.find(Fact::Block(member.role))
        {
            seeds.retain(|&seed| seed != block);
            if scene.matter.has_fact(block) && !stands_free(scope, member.actor) {
                seeds.push(block);
            }
        }
    }
    seeds
}

/// Whether a thing of one cell can be walked round, and is on nothing and beside nothing that could matter.
fn stands_free(scope: &Scope, actor: &Actor) -> bool {
    let stage = scope.world.stage();
    let cell = cell_of(actor.position());
    if actor.is_aloft() || actor.blocked_area().is_some_and(|area| cells_of(area).count() > 1) {
        return actor.is_aloft();
    }
    let is_near = |other: &Actor| (cell_of(other.position()) - cell).abs().max_element() <= 1;
    let is_in_way_of = |other: &Actor| other.id != actor.id && !other.is_held() && is_near(other);
    let is_odd = |cell| stage.walls.has_shape_near(cell) || stage.surface_at(scope.tables, cell) != Surface::default();
    let mut markers = scope.tables[scope.scene.id].markers.values();
    if scope.others().any(|other| is_in_way_of(other.actor) && !is_only_a_sensor(scope, other.role))
        || RING.iter().any(|&step| is_odd(cell + step))
        || markers.any(|area| area.size().max_element() <= 2.0 && area.grown(1.0).contains(actor.position()))
    {
        return false;
    }
    let is_open = RING.map(|step| stage.walls.is_open(cell + step));
    let stretch_count = (0..RING.len()).filter(|&i| is_open[i] && !is_open[(i + 1) % RING.len()]).count();
    stretch_count <= 1
}

/// Whether a role takes up no room, and is never touched, used or struck.
fn is_only_a_sensor(scope: &Scope, role: RoleId) -> bool {
    let kind = &scope.tables[scope.scene.role(role).kind];
    let mut rules = scope.scene.rules_of_roles[role.0].iter().map(|&rule| scope.scene.rule(rule));
    !kind.can_block && !kind.body.takes_room() && !rules.any(|rule| rule.is_set_off_by_hand())
}

impl Outlook<'_, '_> {
    fn stir(&mut self, fact: Fact) -> Option<FactId> {
        let id = self.scope.scene.book.facts.find(fact)?;
        self.is_stirred[id.0] = true;
        Some(id)
    }

    fn stir_what_is_under_way(&mut self) {
        let scope = self.scope;
        let stage = scope.world.stage();
        for member in scope.members.iter().filter(|member| member.actor.is_alive()) {
            if scope.scene.rules_of_roles[member.role.0].is_empty() {
                continue;
            }
            for state in member.actor.machine.active() {
                self.stir(Fact::InState(member.role, state.index()));
            }
        }
        for &fact in &scope.scene.matter.facts {
            self.is_stirred[fact.0] |= match scope.scene.fact(fact) {
                Fact::Position(role) => {
                    let role = scope.scene.role(role);
                    role.roams || !matches!(scope.tables[role.kind].body, Body::Fixed | Body::Floats)
                }
                fact => scope.context.model.supply(fact).is_some(),
            };
        }
        for letter in stage.pending_letters() {
            self.stir(Fact::Signal(scope.partner_role(Some(letter.recipient)), letter.event));
        }
        for (caster, ability) in stage.blows_under_way() {
            self.stir(Fact::Cast(scope.partner_role(Some(caster)), ability));
        }
        let talks = scope.world.conversations().map(|talk| (talk.partner, talk.dialogue));
        for (partner, dialogue) in talks.chain(stage.running_scripts().map(|run| (Some(run.actor), run.script))) {
            let talk = self.stir(Fact::Talk(scope.partner_role(partner), dialogue));
            self.running.extend(talk);
        }
    }

    fn could_take_place(&self, id: RuleId) -> bool {
        let rule = self.scope.scene.rule(id);
        if rule.cause == Cause::Setup || !rule.needs.iter().all(|need| self.is_stirred[need.0]) {
            return false;
        }
        if rule.needs.iter().any(|need| self.running.contains(need)) {
            return true;
        }
        let mut judge = |term| self.settled_value(term).map(|value| value != 0.0);
        if all_hold(&rule.guards, &mut judge) == Some(false) {
            return false;
        }
        let Effect::Set { value, parts, .. } = &rule.effect else { return true };
        let is_settled = !self.is_stirred[rule.writes[0].0] && parts.holds(&mut judge).is_some();
        let Some(actor) = self.sole_actor(rule.role).filter(|_| is_settled) else { return true };
        self.scope.evaluate(actor, value) != self.scope.number(self.scope.scene.fact(rule.writes[0]), actor)
    }

    fn sole_actor(&self, role: RoleId) -> Option<&Actor> {
        self.scope.actors(role).next().filter(|_| !self.scope.scene.role(role).is_spawned)
    }

    /// A term's value, if nothing can change it.
    fn settled_value(&self, id: TermId) -> Option<f64> {
        let term = self.scope.scene.term(id);
        let reading = &term.reading;
        let is_restless = reading.is_uncertain || reading.senses_hero || reading.senses_walls || reading.reads_clock;
        if is_restless || reading.facts.iter().any(|fact| self.is_stirred[fact.0]) {
            return None;
        }
        Some(self.scope.evaluate(self.sole_actor(term.role)?, term.expr))
    }
}
