//! Flattening a scene into rules. `reading` finds what expressions depend on, `actions` and `beats` flatten lists of
//! actions, `charts` an actor's states, and `player` all that the hero can do with no line saying so. `spare_blows` then
//! takes out the blows that add nothing.

mod actions;
mod beats;
mod charts;
mod player;
mod reading;
mod spare_blows;

use super::fact::{Fact, FactId, Facts, RoleId};
use super::harm::{GroundHarm, ground_harm};
use super::nature::strikes;
use super::repertoire::Repertoire;
use super::role::{Role, roles_of};
use super::rule::{Cause, Condition, Effect, Rule, Term};
use rustc_hash::FxHashSet;
use wickmoor_chart::StateId;
use wickmoor_quest::tables::{AbilityId, EventId, Expr, Lasting, MarkerId, Place, Scene, SceneId, Tables};

/// A scene as rules.
#[derive(Default)]
pub(crate) struct Rulebook<'q> {
    pub roles: Vec<Role<'q>>,
    pub facts: Facts,
    pub terms: Vec<Term<'q>>,
    pub rules: Vec<Rule<'q>>,
    /// Whether the hero always has an ability that does damage.
    pub has_free_weapon: bool,
    pub ground_harm: GroundHarm,
    /// The markers that its lines name, in this scene or another.
    pub named_markers: FxHashSet<MarkerId>,
    /// The roles that the hero may be teleported or walked to.
    pub landmarks: Vec<RoleId>,
    /// The places whose tiles its lines set.
    pub repainted: Vec<&'q Place>,
}

struct Builder<'q> {
    tables: &'q Tables,
    scene: &'q Scene,
    book: Rulebook<'q>,
    /// The abilities with which the hero, or something with no side, may strike.
    blows: Vec<AbilityId>,
    /// The dialogues and abilities that have been flattened, each for one role.
    flattened: FxHashSet<Fact>,
}

/// All that the rules of one list of actions have in common.
#[derive(Clone)]
struct Site<'q> {
    /// The rule that each of them starts from.
    rule: Rule<'q>,
    /// Whether `other` is the hero.
    is_for_hero: bool,
}

/// Flattens a scene. `is_goal` says whether winning it is what is being proved.
pub(super) fn rulebook(tables: &Tables, id: SceneId, is_goal: bool) -> Rulebook<'_> {
    let scene = &tables[id];
    let roles = roles_of(tables, scene);
    let book = Rulebook { ground_harm: ground_harm(tables, scene, &roles), roles, ..Rulebook::default() };
    let blows = friendly_blows(tables, &book.roles);
    let mut builder = Builder { tables, scene, book, blows, flattened: FxHashSet::default() };
    builder.book.has_free_weapon = builder.has_free_weapon();
    builder.fact(Fact::Way);
    builder.add_setup();
    builder.add_doors();
    for index in 0..builder.book.roles.len() {
        builder.add_chart(RoleId(index));
        builder.add_handling(RoleId(index));
    }
    builder.add_hero();
    if is_goal {
        builder.add_medals(id);
    }
    builder.forget_spare_blows();
    builder.forget_spare_summons();
    builder.book
}

fn friendly_blows(tables: &Tables, roles: &[Role]) -> Vec<AbilityId> {
    let mut repertoire = Repertoire::of_hero(tables);
    for foe in roles.iter().filter(|role| role.is_foe) {
        repertoire.ignore_kind(foe.kind);
    }
    let mut thrown = Vec::new();
    for role in roles {
        repertoire.add_kind(role.kind);
        for word in tables[role.kind].all_lasting() {
            if let Lasting::Liftable(liftable) = word {
                thrown.extend(liftable.strikes_with);
            }
        }
    }
    repertoire.abilities.retain(|&ability| strikes(tables, ability) || thrown.contains(&ability));
    repertoire.abilities
}

impl<'q> Builder<'q> {
    fn fact(&mut self, fact: Fact) -> FactId {
        self.book.facts.id(fact)
    }

    fn role_ids(&self) -> impl Iterator<Item = RoleId> + use<> {
        (0..self.book.roles.len()).map(RoleId)
    }

    /// A site that needs nothing but its cause.
    fn bare_site(role: RoleId, cause: Cause) -> Site<'q> {
        Site { rule: Rule::bare(role, cause), is_for_hero: false }
    }

    /// The site of the lines of one of a role's states.
    fn site(&mut self, role: RoleId, state: StateId, cause: Cause) -> Site<'q> {
        let mut site = Builder::bare_site(role, cause);
        site.rule.state = state;
        let in_state = self.fact(Fact::InState(role, state.index()));
        site.rule.needs.push(in_state);
        if role > RoleId::HERO {
            self.also_read(&mut site, Fact::Presence(role));
        }
        if state != StateId::ROOT {
            self.also_read(&mut site, Fact::Chart(role));
        }
        site
    }

    fn also_read(&mut self, site: &mut Site, fact: Fact) {
        site.rule.reads.push(self.fact(fact));
    }

    fn also_need(&mut self, site: &mut Site, fact: Fact) {
        site.rule.needs.push(self.fact(fact));
        self.also_read(site, fact);
    }

    /// Adds a condition that must hold, if there is one.
    fn guard(&mut self, site: &mut Site<'q>, condition: Option<&'q Expr>) {
        if let Some(condition) = condition {
            let condition = self.condition(site, condition);
            site.rule.guards.push(condition);
        }
    }

    fn guard_against(&mut self, site: &mut Site<'q>, condition: &'q Expr) {
        let condition = self.condition(site, condition);
        site.rule.guards.push(Condition::Not(Box::new(condition)));
    }

    /// Adds a rule that writes some facts.
    fn emit(&mut self, site: &Site<'q>, effect: Effect<'q>, writes: impl IntoIterator<Item = Fact>) {
        let mut rule = Rule { effect, ..site.rule.clone() };
        for fact in writes {
            rule.writes.push(self.fact(fact));
        }
        if matches!(rule.cause, Cause::Event(EventId::HIT | EventId::SHRUGGED)) {
            self.read_blows(&mut rule);
        }
        rule.reads.sort_unstable();
        rule.reads.dedup();
        if !rule.writes.is_empty() {
            self.book.rules.push(rule);
        }
    }

    /// The first values of the variables, and the conditions under which things are placed.
    fn add_setup(&mut self) {
        for variable in &self.scene.vars {
            let mut site = Builder::bare_site(RoleId::DIRECTOR, Cause::Setup);
            self.read(&mut site, &variable.start);
            self.emit(&site, Effect::Other, [Fact::Global(variable.global)]);
        }
        for role in self.role_ids() {
            let kind = &self.tables[self.book.roles[role.0].kind];
            let spot = self.book.roles[role.0].spot.as_ref();
            let cause = if spot.is_some() || role <= RoleId::HERO { Cause::Setup } else { Cause::Standing };
            if let Some(only_if) = spot.map(|spot| spot.only_if) {
                let mut site = Builder::bare_site(RoleId::DIRECTOR, Cause::Setup);
                self.guard(&mut site, only_if);
                self.also_read(&mut site, Fact::Gone(role));
                self.emit(&site, Effect::Other, [Fact::Presence(role), Fact::Stock(role)]);
            }
            for (index, variable) in kind.vars.iter().enumerate() {
                let mut site = Builder::bare_site(role, cause);
                self.read(&mut site, &variable.start);
                self.emit(&site, Effect::Other, [Fact::Variable(role, index)]);
            }
        }
    }

    fn add_doors(&mut self) {
        self.book.named_markers.extend(self.scene.hero_at);
        self.book.named_markers.extend(self.scene.trial.as_ref().and_then(|trial| trial.leave.at));
        for (index, door) in self.scene.doors.iter().enumerate() {
            self.book.named_markers.insert(door.value.area);
            self.book.named_markers.extend(door.value.to.at);
            let mut site = Builder::bare_site(RoleId::DIRECTOR, Cause::Door(index));
            self.guard(&mut site, door.only_if.as_ref());
            self.emit(&site, Effect::Leave(door.value.to), [Fact::Way]);
        }
    }

    fn add_medals(&mut self, scene: SceneId) {
        for rule in self.scene.trial.iter().flat_map(|trial| &trial.medals) {
            let mut site = self.site(RoleId::DIRECTOR, StateId::ROOT, Cause::Standing);
            self.guard(&mut site, Some(&rule.earned));
            self.emit(&site, Effect::End, [Fact::Way, Fact::Medal(scene)]);
        }
    }
}
