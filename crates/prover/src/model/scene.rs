//! All that is worked out about one scene before any search.

use super::build::Rulebook;
use super::counts::{Usage, visit_uses};
use super::fact::{Fact, FactId, RoleId};
use super::loot::Loot;
use super::nature::{has_surface, is_harmful, is_solid};
use super::obstacles::changing_blockers;
use super::relevance::Matter;
use super::role::Role;
use super::rule::{Cause, Condition, Effect, Rule, RuleId, Term, TermId, Trend, all_hold};
use rustc_hash::FxHashMap;
use wickmoor_quest::tables::{Body, EventId, Gait, KindId, Lasting, MarkerId, PlacementId, SceneId, Tables};
use wickmoor_sim::{Actor, World};

/// One scene, as the prover knows it.
pub(crate) struct SceneModel<'q> {
    pub id: SceneId,
    pub book: Rulebook<'q>,
    pub loot: Loot,
    /// For each fact, the rules that write it and are heeded.
    pub writers: Vec<Vec<RuleId>>,
    pub terms_of_rules: Vec<Vec<TermId>>,
    /// Whether its inside is searched. That of a trial is not, unless something more than a medal can come of it.
    pub is_searched: bool,
    /// The facts that matter whatever has happened so far.
    pub seeds: Vec<FactId>,
    /// What matters at some time or other.
    pub matter: Matter,
    /// For each role that blocks, the cluster that it is in.
    pub clusters: Vec<Option<usize>>,
    /// The positions, among the model's slots, of those that this scene reads or writes.
    pub view: Vec<usize>,
    /// For each fact, the value beyond which more makes no difference.
    pub caps: Vec<f64>,
    /// For each fact, whether it holds a time on the scene's clock.
    pub is_clock: Vec<bool>,
    /// For each role, whether it is mere scenery: nothing of it matters, and it is in nobody's way.
    pub is_scenery: Vec<bool>,
    /// For each role, how it is kept out of play.
    pub holdings: Vec<Holding>,
    /// Whether a rule that matters kills the hero outright.
    pub has_deadly_traps: bool,
    /// Whether a rule that matters goes by a best score, or by how long the game has been played.
    pub goes_by_records: bool,
    /// Whether any of its pits leads to another scene.
    pub has_pits_that_lead_on: bool,
    /// The markers that are only the names of things, since no line takes them for places.
    pub mere_names: Vec<MarkerId>,
    /// Whether any of its ground carries a walker, or speeds it up.
    pub has_quick_ground: bool,
    /// The rules that matter, and that go off with no word from the player.
    pub polls: Vec<RuleId>,
    /// The rules that matter, and that the hero could set off by walking.
    pub sentries: Vec<RuleId>,
    /// The rules that matter, and that go by the clock.
    pub clock_rules: Vec<RuleId>,
    /// For each role, its rules that matter.
    pub rules_of_roles: Vec<Vec<RuleId>>,
    /// For each role, the terms that go by something about it, in rules that matter.
    pub terms_about_roles: Vec<Vec<(RuleId, TermId)>>,
    /// The roles that have a `go` or cast in a state, and do not roam.
    pub walkers: Vec<RoleId>,
    /// For each term, the first of its role's that is written alike.
    pub first_alike: Vec<TermId>,
    placed_roles: FxHashMap<PlacementId, RoleId>,
    spawned_roles: FxHashMap<KindId, RoleId>,
}

/// How a search keeps an actor out of play, since the player's skill would.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Holding {
    Free,
    /// It sleeps where it stands, and is still in the way.
    Asleep,
    /// It sleeps, and is out of the way too.
    Lifted,
}

impl<'q> SceneModel<'q> {
    /// A scene whose matter is still to be found. Rules that only spend one of the `supplies` are not heeded.
    pub(super) fn new(
        tables: &Tables,
        id: SceneId,
        book: Rulebook<'q>,
        loot: Loot,
        supplies: &[Fact],
    ) -> SceneModel<'q> {
        let mut writers = vec![Vec::new(); book.facts.len()];
        let has_ways_that_shut = has_ways_that_shut(&book);
        for (index, rule) in book.rules.iter().enumerate() {
            let is_scenes_own = |&fact: &FactId| matches!(book.facts[fact], Fact::Global(id) if !tables[id].saved);
            if book.facts[rule.writes[0]] == Fact::Pace && !has_ways_that_shut && rule.reads.iter().any(is_scenes_own) {
                continue;
            }
            let spends_supply = rule.trend() == Some(Trend::Down) && supplies.contains(&book.facts[rule.writes[0]]);
            let is_never = all_hold(&rule.guards, &mut |_| None) == Some(false);
            if !spends_supply && !is_never && !loot.rules.contains(&RuleId(index)) {
                for fact in &rule.writes {
                    writers[fact.0].push(RuleId(index));
                }
            }
        }
        let roles = || book.roles.iter().enumerate().map(|(index, role)| (role, RoleId(index)));
        SceneModel {
            id,
            loot,
            writers,
            terms_of_rules: book.rules.iter().map(Rule::terms).collect(),
            is_searched: false,
            seeds: Vec::new(),
            matter: Matter::default(),
            clusters: vec![None; book.roles.len()],
            view: Vec::new(),
            caps: vec![f64::INFINITY; book.facts.len()],
            is_clock: vec![false; book.facts.len()],
            is_scenery: Vec::new(),
            holdings: Vec::new(),
            has_deadly_traps: false,
            goes_by_records: false,
            has_pits_that_lead_on: has_surface(tables, &tables[id], |surface| {
                surface.pit.is_some_and(|pit| pit.to.is_some())
            }),
            mere_names: Vec::new(),
            has_quick_ground: has_surface(tables, &tables[id], |surface| {
                surface.is_slippery() || surface.speed_share > Some(1.0)
            }),
            polls: Vec::new(),
            sentries: Vec::new(),
            clock_rules: Vec::new(),
            rules_of_roles: vec![Vec::new(); book.roles.len()],
            terms_about_roles: vec![Vec::new(); book.roles.len()],
            walkers: Vec::new(),
            first_alike: first_alike(&book),
            placed_roles: roles().filter_map(|(role, id)| Some((role.spot.as_ref()?.id, id))).collect(),
            spawned_roles: roles().filter(|(role, _)| role.is_spawned).map(|(role, id)| (role.kind, id)).collect(),
            book,
        }
    }

    /// Works out all that follows from what matters. `shared_caps` are those of the counts that saves hold.
    pub(super) fn finish(&mut self, tables: &Tables, shared_caps: &FxHashMap<Fact, f64>) {
        let mut usages: FxHashMap<Fact, Usage> = FxHashMap::default();
        for rule in self.matter.rules.iter().map(|rule| &self.book.rules[rule.0]) {
            visit_uses(&self.book, rule, |count, add_use| add_use(usages.entry(count).or_default()));
        }
        for (id, fact) in self.book.facts.iter() {
            let own_cap = || usages.get(&fact).and_then(Usage::cap);
            let cap = if fact.is_shared(tables) { shared_caps.get(&fact).copied() } else { own_cap() };
            self.caps[id.0] = cap.unwrap_or(f64::INFINITY);
        }
        for &id in &self.matter.rules {
            let rule = &self.book.rules[id.0];
            if let Effect::Set { parts: Condition::Term(term), .. } = rule.effect
                && self.book.terms[term.0].reading.reads_clock
                && !self.book.terms[term.0].is_test()
            {
                self.is_clock[rule.writes[0].0] = true;
            }
        }
        self.holdings = (0..self.book.roles.len()).map(|role| self.holding_of(tables, RoleId(role))).collect();
        self.sort_rules();
        self.note_scenery(tables);
        let walks = |role: &Role| {
            let kind = &tables[role.kind];
            let goes = |word: &Lasting| matches!(word, Lasting::Move(movement) if movement.gait == Gait::Go);
            !role.roams && (kind.all_lasting().any(goes) || kind.states.iter().any(|state| state.ability.is_some()))
        };
        let others = (RoleId::HERO.0 + 1..self.book.roles.len()).map(RoleId);
        self.walkers = others.filter(|&role| walks(self.role(role))).collect();
    }

    fn note_scenery(&mut self, tables: &Tables) {
        let scene = &tables[self.id];
        let is_inert = |role: &Role| {
            let kind = &tables[role.kind];
            let stops_blows = role.is_mortal || kind.minds_blows || kind.side.is_some();
            let is_in_the_way = kind.can_block || kind.is_doorway || is_solid(scene, kind, role);
            role.spot.is_some() && !stops_blows && !is_in_the_way && !is_harmful(tables, role.kind)
        };
        self.is_scenery = self.book.roles.iter().map(is_inert).collect();
        for &id in &self.matter.rules {
            let rule = &self.book.rules[id.0];
            self.is_scenery[rule.role.0] = false;
            for term in &self.terms_of_rules[id.0] {
                for role in
                    self.book.terms[term.0].reading.facts.iter().filter_map(|&fact| self.book.facts[fact].role())
                {
                    self.is_scenery[role.0] = false;
                }
            }
        }
        for &fact in &self.matter.facts {
            if let Some(role) = self.book.facts[fact].role()
                && !matches!(self.book.facts[fact], Fact::Block(_))
            {
                self.is_scenery[role.0] = false;
            }
        }
        for role in self.book.landmarks.iter().chain(&self.loot.roles) {
            self.is_scenery[role.0] = false;
        }
    }

    /// Lists the rules that matter by what they go by, so that no survey has to look at them all.
    fn sort_rules(&mut self) {
        for &id in &self.matter.rules {
            let rule = &self.book.rules[id.0];
            let terms = &self.terms_of_rules[id.0];
            let is_poll = matches!(rule.cause, Cause::When | Cause::Timer { .. });
            let awaits_hero = matches!(rule.cause, Cause::Door(_) | Cause::Event(EventId::TOUCH | EventId::ENTERED));
            self.has_deadly_traps |= matches!(rule.effect, Effect::Slay);
            self.goes_by_records |= terms.iter().any(|term| self.book.terms[term.0].reading.reads_records);
            self.rules_of_roles[rule.role.0].push(id);
            for &term in terms {
                for role in
                    self.book.terms[term.0].reading.facts.iter().filter_map(|&fact| self.book.facts[fact].role())
                {
                    if self.terms_about_roles[role.0].last() != Some(&(id, term)) {
                        self.terms_about_roles[role.0].push((id, term));
                    }
                }
            }
            if is_poll && self.holdings[rule.role.0] == Holding::Free {
                self.polls.push(id);
            }
            if is_poll || awaits_hero || terms.iter().any(|&term| self.term(term).reading.senses_hero) {
                self.sentries.push(id);
            }
            if terms.iter().any(|&term| self.is_about_time(term)) {
                self.clock_rules.push(id);
            }
        }
    }

    /// Whether a term is a test of the clock, or of a variable that holds a time.
    pub(crate) fn is_about_time(&self, id: TermId) -> bool {
        let term = self.term(id);
        let reads_time = term.reading.reads_clock || term.reading.facts.iter().any(|fact| self.is_clock[fact.0]);
        reads_time && term.is_test() && !term.reading.is_uncertain
    }

    fn holding_of(&self, tables: &Tables, id: RoleId) -> Holding {
        let role = self.role(id);
        let kind = &tables[role.kind];
        if id <= RoleId::HERO {
            return Holding::Free;
        }
        if role.roams || self.loot.roles.contains(&id) {
            return Holding::Lifted;
        }
        let mut rules = self.matter.rules.iter().filter(|rule| self.rule(**rule).role == id);
        let keeps_watch = rules.any(|&rule| {
            let senses_hero = |term: &TermId| self.term(*term).reading.senses_hero;
            self.rule(rule).cause == Cause::Event(EventId::TOUCH) || self.terms_of_rules[rule.0].iter().any(senses_hero)
        });
        if !role.is_foe || !role.is_mortal || keeps_watch {
            Holding::Free
        } else if kind.can_block || kind.body == Body::Fixed || tables[self.id].turns {
            Holding::Asleep
        } else {
            Holding::Lifted
        }
    }

    pub(crate) fn role(&self, id: RoleId) -> &Role<'q> {
        &self.book.roles[id.0]
    }

    pub(crate) fn rule(&self, id: RuleId) -> &Rule<'q> {
        &self.book.rules[id.0]
    }

    /// The fact that a rule is chiefly about.
    pub(crate) fn first_write(&self, id: RuleId) -> Fact {
        self.fact(self.rule(id).writes[0])
    }

    pub(crate) fn term(&self, id: TermId) -> &Term<'q> {
        &self.book.terms[id.0]
    }

    pub(crate) fn fact(&self, id: FactId) -> Fact {
        self.book.facts[id]
    }

    /// The role of an actor in a world where this scene is in play.
    pub(crate) fn role_of(&self, world: &World, actor: &Actor) -> Option<RoleId> {
        match actor.placement {
            Some(placement) => self.placed_roles.get(&placement).copied(),
            None if actor.id == world.player().actor => Some(RoleId::HERO),
            None if actor.id == world.stage().director().id => Some(RoleId::DIRECTOR),
            None => self.spawned_roles.get(&actor.kind).copied(),
        }
    }

    /// Whether a fact is about one role alone.
    pub(crate) fn is_own(&self, role: RoleId, fact: FactId) -> bool {
        self.fact(fact).role() == Some(role)
    }

    /// Whether a save holds a fact, as part of this scene's memory.
    pub(crate) fn is_remembered(&self, tables: &Tables, fact: FactId) -> bool {
        match self.fact(fact) {
            Fact::Variable(role, index) => {
                self.role(role).spot.is_some() && tables[self.role(role).kind].vars[index].is_saved
            }
            Fact::Gone(_) => !self.writers[fact.0].is_empty(),
            Fact::Tiles => true,
            _ => false,
        }
    }

    /// Whether anything that blocks in it may come and go, and matters.
    pub(crate) fn has_gates(&self) -> bool {
        self.seeds.iter().any(|&fact| matches!(self.fact(fact), Fact::Block(_)))
    }

    /// Whether a save holds a fact in any way.
    pub(crate) fn is_saved(&self, tables: &Tables, fact: FactId) -> bool {
        self.fact(fact).is_shared(tables) || self.is_remembered(tables, fact)
    }
}

/// Whether a scene has anything to race for. If not, a pace that is gained in it and is not kept makes no difference.
fn has_ways_that_shut(book: &Rulebook) -> bool {
    let is_way = |rule: &Rule| matches!(rule.cause, Cause::Door(_)) || book.facts[rule.writes[0]] == Fact::Tiles;
    book.rules.iter().any(is_way) || !changing_blockers(book).is_empty()
}

fn first_alike(book: &Rulebook) -> Vec<TermId> {
    let mut senses_of_roles: FxHashMap<RoleId, Vec<TermId>> = FxHashMap::default();
    let mut firsts = Vec::new();
    for (index, term) in book.terms.iter().enumerate() {
        let mut first = TermId(index);
        // Only these are ever compared.
        if term.reading.senses_hero {
            let earlier = senses_of_roles.entry(term.role).or_default();
            first = earlier.iter().copied().find(|other| book.terms[other.0].expr == term.expr).unwrap_or(first);
            earlier.push(first);
        }
        firsts.push(first);
    }
    firsts
}
