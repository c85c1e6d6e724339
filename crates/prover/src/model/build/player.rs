//! The rules for what the hero can do with no line saying so: casting, killing, pushing, lifting and using the bag.

use super::{Builder, Site};
use crate::model::fact::{Fact, RoleId};
use crate::model::harm::GroundHarm;
use crate::model::nature::{answers_to_blow, does_damage, gives_immunity, is_solid, strikes};
use crate::model::rule::{Cause, Effect, Rule, TermId, Trend, all_hold};
use std::f32::consts::PI;
use wickmoor_chart::StateId;
use wickmoor_quest::tables::{AbilityId, Body, EventId, Expr, ItemId, ItemUse, Lasting, RoomId, Stat, Trigger};

impl<'q> Builder<'q> {
    /// The rules by which a role's actor is killed, pushed or in the way, whatever state it is in.
    pub(super) fn add_handling(&mut self, role: RoleId) {
        if role <= RoleId::HERO {
            return;
        }
        let kind = &self.tables[self.book.roles[role.0].kind];
        if self.book.roles[role.0].is_mortal {
            self.add_killing(role);
        }
        if self.scene.turns && kind.body == Body::Movable {
            let site = self.site(role, StateId::ROOT, Cause::Player);
            self.add_pushing(site);
        }
        if is_solid(self.scene, kind, &self.book.roles[role.0]) {
            let mut site = self.site(role, StateId::ROOT, Cause::Standing);
            self.also_read(&mut site, Fact::Position(role));
            self.emit(&site, Effect::Other, [Fact::Block(role)]);
        }
    }

    fn add_killing(&mut self, role: RoleId) {
        let mut site = self.site(role, StateId::ROOT, Cause::Player);
        let reads_before = site.rule.reads.len();
        let is_guarded = self.read_immunity(&mut site, role) || site.rule.reads.len() > reads_before;
        let victim = &self.book.roles[role.0];
        // The hero's other weapons make no difference to a foe that comes within reach of its first.
        if is_guarded || !(victim.is_foe && victim.roams && self.book.has_free_weapon) {
            for blow in self.blows.clone().into_iter().filter(|&blow| does_damage(self.tables, blow)) {
                self.also_read(&mut site, Fact::Blow(blow));
            }
        }
        self.emit(&site, Effect::Other, [Fact::Death(role), Fact::Presence(role), Fact::Health(role)]);
        self.add_staying_gone(&site, role);
    }

    /// Whether the hero always has an ability that does damage.
    pub(super) fn has_free_weapon(&self) -> bool {
        let hero = &self.tables[self.scene.hero];
        let is_weapon = |&id: &AbilityId| {
            self.tables[id].needs.is_none() && strikes(self.tables, id) && does_damage(self.tables, id)
        };
        let hotbar_count = hero.all_lasting().filter(|word| matches!(word, Lasting::Hotbar { .. })).count();
        let mut lines = hero.states[StateId::ROOT.index()].lasting.iter().filter(|line| line.only_if.is_none());
        hotbar_count == 1
            && lines
                .any(|line| matches!(&line.value, Lasting::Hotbar { abilities, .. } if abilities.iter().any(is_weapon)))
    }

    /// Has a site depend on whatever turns blows away from a role, and says whether a condition is among that.
    ///
    /// States that come and go by themselves are left to the player's timing. They count only if an event or a flag has
    /// a say in them.
    pub(super) fn read_immunity(&mut self, site: &mut Site<'q>, role: RoleId) -> bool {
        let kind = &self.tables[self.book.roles[role.0].kind];
        let mut own = Builder::bare_site(role, Cause::Standing);
        let mut is_guarded = false;
        // Getting behind the shield of a foe that goes about is part of beating it.
        let can_be_flanked = self.book.roles[role.0].is_foe && self.book.roles[role.0].roams;
        for state in kind.chart.states() {
            for line in &kind.states[state.index()].lasting {
                let Lasting::Immune { damage: true, arc, .. } = line.value else { continue };
                if can_be_flanked && arc <= PI {
                    continue;
                }
                self.depend_on(&mut own, line.only_if.as_ref());
                is_guarded |= line.only_if.as_ref().is_some_and(|condition| !matches!(condition, Expr::Number(_)));
                if state != StateId::ROOT && self.has_outside_influence(role) {
                    self.also_read(&mut own, Fact::Chart(role));
                }
            }
        }
        site.rule.reads.extend(own.rule.reads);
        site.rule.exact_reads.extend(own.rule.exact_reads);
        is_guarded
    }

    /// Whether a role changes state on an event of the maker's, on a blow that it turns away, or on a flag.
    fn has_outside_influence(&mut self, role: RoleId) -> bool {
        let kind = &self.tables[self.book.roles[role.0].kind];
        let mut scratch = Builder::bare_site(role, Cause::Standing);
        for id in kind.chart.states().flat_map(|state| kind.chart.transitions(state)) {
            let transition = &kind.transitions[id.index()];
            if kind.chart.targets(*id).is_empty() {
                continue;
            }
            if let Trigger::On { event, .. } = transition.trigger
                && ![EventId::HIT, EventId::DIED, EventId::TURN, EventId::ENTERED].contains(&event)
            {
                return true;
            }
            self.depend_on(&mut scratch, transition.only_if.as_ref());
        }
        let is_outside = |fact: Fact| matches!(fact, Fact::Global(_) | Fact::Item(_) | Fact::Worn(_) | Fact::Medal(_));
        scratch.rule.reads.iter().any(|&fact| is_outside(self.book.facts[fact]))
    }

    /// Has a rule that answers blows read each blow that it may answer.
    pub(super) fn read_blows(&mut self, rule: &mut Rule<'q>) {
        for blow in self.blows.clone() {
            let mut judge = |term: TermId| answers_to_blow(self.tables, self.book.terms[term.0].expr, blow);
            if all_hold(&rule.guards, &mut judge) != Some(false) {
                rule.reads.push(self.fact(Fact::Blow(blow)));
            }
        }
    }

    /// Whether a role stands in a crate's way for longer than the hero can wait. One that roams does not.
    fn could_stop_a_crate(&self, role: RoleId) -> bool {
        let role = &self.book.roles[role.0];
        let kind = &self.tables[role.kind];
        kind.can_block || kind.is_doorway || (kind.body.takes_room() && !role.roams)
    }

    /// Whatever blocks in a crate's room may be in its way.
    pub(super) fn add_pushing(&mut self, mut site: Site<'q>) {
        let role = site.rule.role;
        let own_room = self.room_of(role);
        for other in self.role_ids() {
            let shares_room = own_room.zip(self.room_of(other)).is_none_or(|(own, theirs)| own == theirs);
            if shares_room && self.could_stop_a_crate(other) {
                self.also_read(&mut site, Fact::Block(other));
            }
        }
        self.emit(&site, Effect::Other, [Fact::Position(role), Fact::Signal(role, EventId::MOVED)]);
        if self.tables[self.book.roles[role.0].kind].heard_events.contains(&EventId::FELL) {
            self.add_staying_gone(&site, role);
        }
    }

    fn room_of(&self, role: RoleId) -> Option<RoomId> {
        Some(self.scene.rooms.room_at(self.book.roles[role.0].spot.as_ref()?.position))
    }

    pub(super) fn add_lifting(&mut self, site: Site<'q>, strikes_with: Option<AbilityId>) {
        let role = site.rule.role;
        let signals = [EventId::LIFTED, EventId::LANDED].map(|event| Fact::Signal(role, event));
        self.emit(&site, Effect::Other, [Fact::Position(role), Fact::Carried(role)].into_iter().chain(signals));
        let Some(ability) = strikes_with else { return };
        let mut throwing = site;
        let presence = self.fact(Fact::Presence(role));
        throwing.rule.reads.retain(|&fact| fact != presence);
        self.also_read(&mut throwing, Fact::Stock(role));
        self.emit(&throwing, Effect::Other, [Fact::Blow(ability)]);
        throwing.rule.cause = Cause::Striking(ability);
        self.add_actions(&throwing, &self.tables[ability].on_hit);
    }

    /// The rules of the hero casting an ability, or whatever an item has put in its place.
    pub(super) fn add_deed(&mut self, site: Site<'q>, ability: AbilityId, item: Option<ItemId>) {
        let mut plain = site.clone();
        for (id, replacer) in self.tables.concrete_items() {
            let Some(ItemUse::Replaces { old, new }) = replacer.usage else { continue };
            if old == ability && !self.tables.is_unused_item(replacer) {
                let mut replaced = site.clone();
                self.read_holding(&mut replaced, id);
                self.add_learned_cast(replaced, new, Some(id));
                if !self.tables[new].lineage.contains(&old) {
                    self.read_holding(&mut plain, id);
                }
            }
        }
        self.add_learned_cast(plain, ability, item);
    }

    fn add_learned_cast(&mut self, mut site: Site<'q>, id: AbilityId, item: Option<ItemId>) {
        let ability = &self.tables[id];
        self.guard(&mut site, ability.needs.as_ref());
        if let Some(item) = item {
            self.add_spending(&mut site, item);
        }
        self.add_cast(&site, id);
        if gives_immunity(self.tables, id) && self.book.ground_harm == GroundHarm::Severe {
            self.emit(&site, Effect::Other, [Fact::Way]);
        }
    }

    fn read_holding(&mut self, site: &mut Site<'q>, item: ItemId) {
        self.also_read(site, Fact::Item(item));
        self.also_read(site, Fact::Worn(item));
    }

    fn add_spending(&mut self, site: &mut Site<'q>, item: ItemId) {
        let Some(spends) = &self.tables[item].spends else { return };
        self.read(site, &spends.count);
        self.also_read(site, Fact::Item(spends.item));
        self.emit(site, Effect::Count(Trend::Down), [Fact::Item(spends.item)]);
    }

    pub(super) fn add_wearing(&mut self, mut site: Site<'q>, item: ItemId) {
        let slot = &self.tables[item].slot;
        self.also_read(&mut site, Fact::Item(item));
        let rivals = self.tables.concrete_items().filter(|(_, other)| slot.is_some() && other.slot == *slot);
        self.emit(&site, Effect::Other, rivals.map(|(id, _)| Fact::Worn(id)));
    }

    /// The rules of the hero's items, of its pace, and of what it can walk over.
    pub(super) fn add_hero(&mut self) {
        for (id, item) in self.tables.concrete_items().filter(|(_, item)| !self.tables.is_unused_item(item)) {
            let mut getting = Builder::bare_site(RoleId::HERO, Cause::Consequence);
            self.also_need(&mut getting, Fact::Gift(id));
            self.add_actions(&getting, &item.on_get);
            let mut site = Builder::bare_site(RoleId::HERO, Cause::ItemUse(id));
            self.read_holding(&mut site, id);
            if item.slot.is_some() && item.is_listed {
                self.emit(&site, Effect::Other, [Fact::Worn(id)]);
            }
            match &item.usage {
                Some(ItemUse::Casts(ability)) => self.add_deed(site, *ability, Some(id)),
                Some(ItemUse::Runs(on_use)) => {
                    self.guard(&mut site, on_use.only_if.as_ref());
                    self.add_spending(&mut site, id);
                    self.add_actions(&site, &on_use.value);
                }
                Some(ItemUse::Replaces { .. }) | None => {}
            }
        }
        let mut pace = Builder::bare_site(RoleId::HERO, Cause::Setup);
        self.read_stat(&mut pace, Stat::Speed);
        self.emit(&pace, Effect::Other, [Fact::Pace]);
        let mut harm = Builder::bare_site(RoleId::HERO, Cause::Player);
        self.emit(&harm, Effect::Other, [Fact::Health(RoleId::HERO), Fact::Death(RoleId::HERO)]);
        if self.book.ground_harm == GroundHarm::Severe {
            self.read_immunity(&mut harm, RoleId::HERO);
            for stat in [Stat::MaxHealth, Stat::Defence, Stat::Speed] {
                self.read_stat(&mut harm, stat);
            }
            self.emit(&harm, Effect::Other, [Fact::Way]);
        }
    }
}
