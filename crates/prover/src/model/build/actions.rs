//! The rules of a list of actions.

use super::charts::POLL_SECONDS;
use super::reading::constant;
use super::{Builder, Site};
use crate::model::fact::{Fact, RoleId};
use crate::model::nature::{passes_over_things, strikes};
use crate::model::rule::{Cause, Effect, Trend};
use wickmoor_quest::tables::{
    AbilityId, Action, Binary, Body, Delivery, Effect as Change, EventId, Expr, Guarded, ItemAction, KindId, Lasting,
    MarkerId, Place, Stat, Who,
};

/// A hero whose health is worked out in play is taken to be killed outright by this much damage.
const SURELY_FATAL_DAMAGE: f64 = 100.0;

impl<'q> Builder<'q> {
    pub(super) fn add_actions(&mut self, site: &Site<'q>, actions: &'q [Guarded<Action>]) {
        for action in actions {
            self.add_action(site.clone(), action);
        }
    }

    pub(super) fn add_action(&mut self, mut site: Site<'q>, action: &'q Guarded<Action>) {
        if !action.value.has_consequences() {
            return;
        }
        self.guard(&mut site, action.only_if.as_ref());
        let role = site.rule.role;
        match &action.value {
            Action::SetGlobal { global, value } => self.add_set(site, Fact::Global(*global), value),
            Action::SetLocal { variable, value } => self.add_set(site, Fact::Variable(role, *variable), value),
            Action::SetText { global, value } => {
                for gap in &value.values {
                    self.read(&mut site, gap);
                }
                self.emit(&site, Effect::Other, [Fact::Global(*global)]);
            }
            Action::Branching(id) | Action::Script(id) | Action::Dialogue(id) => self.add_opening(&site, *id),
            Action::Send { event, to, after, .. } => self.add_send(site, *event, to.as_ref(), after.as_ref()),
            Action::Cast(ability) => self.add_cast(&site, *ability),
            Action::Spawn { kind, at, count } => {
                self.read(&mut site, count);
                self.add_spawn(site, *kind, at);
            }
            Action::Remove(who) => self.add_removal(site, who, false),
            Action::RemoveForever(who) => self.add_removal(site, who, true),
            Action::Teleport { who, to } => self.add_moving(site, who, to),
            Action::SetTile(change) => {
                self.read_place(&mut site, &change.at);
                self.book.repainted.push(&change.at);
                self.emit(&site, Effect::Other, [Fact::Tiles]);
            }
            Action::Face { who, .. } => {
                let roles = self.recipients(&mut site, who);
                self.emit(&site, Effect::Turn, roles.into_iter().map(Fact::Position));
            }
            Action::Item(change) => self.add_item_action(site, change),
            Action::Refresh(_) => {
                self.read_stat(&mut site, Stat::Speed);
                self.emit(&site, Effect::Other, [Fact::Pace]);
            }
            Action::Revive => self.emit(&site, Effect::Other, [Fact::Health(RoleId::HERO)]),
            Action::Go(destination) => self.add_way(&site, Effect::Leave(*destination), destination.at),
            Action::Checkpoint(marker) => self.add_way(&site, Effect::Checkpoint, *marker),
            Action::Ending { .. } => self.emit(&site, Effect::End, [Fact::Way]),
            Action::Effect { effect, amount, who } => self.add_effect(site, *effect, amount, who.as_ref()),
            Action::Finish => self.emit(&site, Effect::Other, [Fact::Way]),
            Action::Pass | Action::Stick(_) => {}
            Action::Sound(_) | Action::Burst { .. } | Action::Shake { .. } | Action::Banner { .. } => {}
        }
    }

    /// A rule that leads the hero to a marker, now or after quitting.
    fn add_way(&mut self, site: &Site<'q>, effect: Effect<'q>, marker: Option<MarkerId>) {
        self.book.named_markers.extend(marker);
        self.emit(site, effect, [Fact::Way]);
    }

    fn add_set(&mut self, mut site: Site<'q>, target: Fact, value: &'q Expr) {
        let exact_count = site.rule.exact_reads.len();
        let parts = self.condition(&mut site, value);
        let trend = self.trend_of(site.rule.role, target, value);
        let target_id = self.fact(target);
        if trend != Trend::Afresh {
            let others: Vec<_> = site.rule.exact_reads.drain(exact_count..).filter(|&fact| fact != target_id).collect();
            site.rule.exact_reads.extend(others);
        } else if let Some(copied) = self.count_of(site.rule.role, value) {
            site.rule.exact_reads.push(copied);
        }
        self.emit(&site, Effect::Set { value, parts, trend }, [target]);
    }

    /// Whether a value is a count with something added or taken away, perhaps kept within a bound.
    fn trend_of(&mut self, role: RoleId, target: Fact, value: &Expr) -> Trend {
        let Expr::Binary { operator, left, right } = value else { return Trend::Afresh };
        let target_id = Some(self.fact(target));
        match operator {
            Binary::Add if self.count_of(role, left) == target_id || self.count_of(role, right) == target_id => {
                let is_negative = constant(left).or(constant(right)).is_some_and(|step| step < 0.0);
                if is_negative { Trend::Down } else { Trend::Up }
            }
            Binary::Subtract if self.count_of(role, left) == target_id => Trend::Down,
            Binary::Min | Binary::Max if constant(right).is_some() => self.trend_of(role, target, left),
            Binary::Min | Binary::Max if constant(left).is_some() => self.trend_of(role, target, right),
            _ => Trend::Afresh,
        }
    }

    fn add_send(&mut self, mut site: Site<'q>, event: EventId, to: Option<&Who>, delay: Option<&Expr>) {
        if let Some(delay) = delay {
            self.read(&mut site, delay);
            if constant(delay).is_none_or(|seconds| seconds > POLL_SECONDS) {
                self.also_read(&mut site, Fact::Pace);
            }
        }
        for role in self.recipients(&mut site, to.unwrap_or(&Who::One(Place::Me))) {
            if self.tables[self.book.roles[role.0].kind].heard_events.contains(&event) {
                self.emit(&site, Effect::Other, [Fact::Signal(role, event)]);
            }
        }
    }

    /// The rule that casts an ability, and those of the ability's own lines.
    pub(super) fn add_cast(&mut self, site: &Site<'q>, id: AbilityId) {
        let role = site.rule.role;
        let cast = Fact::Cast(role, id);
        self.emit(site, Effect::Other, [cast]);
        if !self.flattened.insert(cast) {
            return;
        }
        let ability = &self.tables[id];
        let mut casting = Builder::bare_site(role, Cause::Casting(id));
        self.also_need(&mut casting, cast);
        for hook in [&ability.on_windup, &ability.on_cast, &ability.on_expiry] {
            self.add_actions(&casting, hook);
        }
        self.emit(&casting, Effect::Other, [Fact::Signal(role, EventId::CAST)]);
        if strikes(self.tables, id) && !self.book.roles[role.0].is_foe && self.may_strike_things(role, id) {
            self.emit(&casting, Effect::Other, [Fact::Blow(id)]);
        }
        if let Delivery::Summon(summon) = &ability.delivery {
            self.add_spawn(casting.clone(), summon.kind, &summon.at);
        }
        // What a foe's blows do to the hero is left to the player's skill.
        if matches!(ability.delivery, Delivery::Caster) {
            self.add_actions(&casting, &ability.on_hit);
        } else if !self.book.roles[role.0].is_foe {
            casting.rule.cause = Cause::Striking(id);
            self.add_actions(&casting, &ability.on_hit);
        }
    }

    /// Whether a role's blow could land on anything but the hero and its foes. That of a lone trap cannot.
    fn may_strike_things(&self, caster: RoleId, id: AbilityId) -> bool {
        let Delivery::Area(area) = &self.tables[id].delivery else { return true };
        let extent = self.book.roles[caster.0].extent.filter(|_| matches!(area.at, Place::Here | Place::Me));
        let Some((extent, radius)) = extent.zip(constant(&area.radius)) else { return true };
        self.role_ids().filter(|&id| id > RoleId::HERO && id != caster).any(|id| {
            let role = &self.book.roles[id.0];
            let kind = &self.tables[role.kind];
            let reach = extent.grown(radius as f32 + kind.radius);
            let is_near = role.is_crate || role.spot.as_ref().is_some_and(|spot| reach.contains(spot.position));
            is_near && !role.is_foe && (kind.minds_blows || role.is_mortal)
        })
    }

    fn add_spawn(&mut self, mut site: Site<'q>, kind: KindId, at: &Place) {
        let is_spawned = |role: &RoleId| self.book.roles[role.0].is_spawned && self.book.roles[role.0].kind == kind;
        let Some(role) = self.role_ids().find(is_spawned) else { return };
        if !self.book.roles[role.0].roams && !matches!(at, Place::Me | Place::Here) {
            self.read_place(&mut site, at);
        }
        let mut writes = vec![Fact::Presence(role), Fact::Position(role), Fact::Stock(role)];
        for state in self.tables[kind].chart.states() {
            writes.extend([Fact::InState(role, state.index()), Fact::Entering(role, state.index())]);
        }
        self.emit(&site, Effect::Spawn(role), writes);
    }

    fn add_removal(&mut self, mut site: Site<'q>, who: &Who, is_for_good: bool) {
        for role in self.recipients(&mut site, who).into_iter().filter(|&role| role > RoleId::HERO) {
            self.emit(&site, Effect::Other, [Fact::Presence(role)]);
            if is_for_good {
                self.emit(&site, Effect::Other, [Fact::Gone(role)]);
            } else {
                self.add_staying_gone(&site, role);
            }
        }
    }

    /// The rule by which a role's `once` keeps it away, after whatever the site does.
    pub(super) fn add_staying_gone(&mut self, site: &Site<'q>, role: RoleId) {
        let Some(once) = &self.tables[self.book.roles[role.0].kind].once else { return };
        if constant(once) == Some(0.0) {
            return;
        }
        let mut own = Builder::bare_site(role, Cause::Consequence);
        let condition = self.condition(&mut own, once);
        if condition.holds(&mut |_| None) == Some(false) {
            return;
        }
        let mut site = site.clone();
        site.rule.reads.extend(own.rule.reads);
        site.rule.exact_reads.extend(own.rule.exact_reads);
        self.emit(&site, Effect::Other, [Fact::Gone(role)]);
    }

    pub(super) fn add_moving(&mut self, mut site: Site<'q>, who: &Who, to: &Place) {
        let reading = self.read_place(&mut site, to);
        for role in self.recipients(&mut site, who) {
            if role <= RoleId::HERO {
                self.book.landmarks.extend(reading.facts.iter().filter_map(|&fact| self.book.facts[fact].role()));
            }
            let goes_home = role == site.rule.role && role > RoleId::HERO && *to == Place::Home;
            let effect = if goes_home { Effect::GoHome } else { Effect::Other };
            self.emit(&site, effect, [if role <= RoleId::HERO { Fact::Way } else { Fact::Position(role) }]);
        }
    }

    fn add_item_action(&mut self, mut site: Site<'q>, action: &'q ItemAction) {
        match action {
            ItemAction::Give { item, count, .. } => {
                self.read(&mut site, count);
                self.read(&mut site, &Expr::RoomFor(*item));
                self.emit(&site, Effect::Count(Trend::Up), [Fact::Item(*item), Fact::Worn(*item), Fact::Gift(*item)]);
            }
            ItemAction::Take { item, count } => {
                self.read(&mut site, count);
                let own_count = self.fact(Fact::Item(*item));
                site.rule.exact_reads.retain(|&fact| fact != own_count);
                self.emit(&site, Effect::Count(Trend::Down), [Fact::Item(*item), Fact::Worn(*item)]);
            }
            ItemAction::Wear(item) => self.add_wearing(site, *item),
        }
    }

    fn add_effect(&mut self, mut site: Site<'q>, change: Change, amount: &Expr, who: Option<&Who>) {
        let is_blow = matches!(site.rule.cause, Cause::Striking(_));
        let hits_things = matches!(site.rule.cause, Cause::Striking(blow) if !passes_over_things(self.tables, blow));
        let subject = Who::One(if is_blow { Place::Other } else { Place::Me });
        for role in self.recipients(&mut site, who.unwrap_or(&subject)) {
            let kind = &self.tables[self.book.roles[role.0].kind];
            let steadies = |line: &Guarded<Lasting>| {
                line.only_if.is_none() && matches!(line.value, Lasting::Immune { control: true, .. })
            };
            let victim = &self.book.roles[role.0];
            let can_be_struck = kind.side.is_some() || (hits_things && (victim.is_mortal || kind.minds_blows));
            let is_loose = can_be_struck && kind.body != Body::Fixed && !kind.states[0].lasting.iter().any(steadies);
            match change {
                Change::Knockback if is_blow && is_loose && role > RoleId::HERO && !victim.is_foe && !victim.roams => {
                    self.emit(&site, Effect::Other, [Fact::Position(role)]);
                }
                // What blows do to health is among the player's rules.
                Change::Damage | Change::Heal if is_blow && who.is_none() => {}
                Change::Damage if role == RoleId::HERO => self.add_harm_to_hero(&site, amount),
                // The hero can do as much to a foe that hurts itself.
                Change::Damage if role == site.rule.role && self.is_easy_prey(role) => {}
                Change::Damage if victim.is_mortal => {
                    let mut site = site.clone();
                    self.read(&mut site, amount);
                    self.also_read(&mut site, Fact::Health(role));
                    self.emit(&site, Effect::Other, [Fact::Health(role), Fact::Death(role), Fact::Presence(role)]);
                }
                // A heart that something has dropped is not worth a search of its own.
                Change::Heal if role == RoleId::HERO && !self.book.roles[site.rule.role.0].is_spawned => {
                    self.emit(&site, Effect::Other, [Fact::Health(role)]);
                }
                _ => {}
            }
        }
    }

    /// Whether a role is a foe that goes about, and that the hero's first weapon hurts whatever state it is in.
    fn is_easy_prey(&self, id: RoleId) -> bool {
        let role = &self.book.roles[id.0];
        let mut words = self.tables[role.kind].all_lasting();
        let has_immunity = words.any(|word| matches!(word, Lasting::Immune { damage: true, .. }));
        role.is_foe && role.roams && self.book.has_free_weapon && !has_immunity
    }

    /// A trap that kills at a stroke bars the way as a wall does. Any lesser harm is taken to be survived.
    fn add_harm_to_hero(&mut self, site: &Site<'q>, amount: &Expr) {
        let health = constant(&self.tables[self.scene.hero].stats[Stat::MaxHealth]).unwrap_or(SURELY_FATAL_DAMAGE);
        let owner = &self.book.roles[site.rule.role.0];
        let is_trap = !owner.is_foe && !owner.roams;
        if is_trap && health > 0.0 && constant(amount).is_some_and(|damage| damage >= health) {
            let mut site = site.clone();
            self.read_immunity(&mut site, RoleId::HERO);
            self.emit(&site, Effect::Slay, [Fact::Way]);
        }
    }
}
