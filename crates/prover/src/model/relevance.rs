//! What matters: the facts and the rules on which reaching the aim can depend.

use super::fact::{Fact, FactId, RoleId};
use super::nature::MAX_RANGE;
use super::obstacles::{Obstacles, cells_of};
use super::rule::{Cause, Effect, Rule, RuleId};
use super::scene::SceneModel;
use super::sites::{Reach, Sites};
use rustc_hash::FxHashSet;
use wickmoor_quest::tables::{ActorKind, EventId, Lasting, Layout, MarkerId, Role, Scene, Tables};
use wickmoor_sim::cell_of;

/// The facts and the rules that matter.
#[derive(Clone, Default)]
pub(crate) struct Matter {
    has_fact: Vec<bool>,
    has_rule: Vec<bool>,
    /// In order.
    pub facts: Vec<FactId>,
    /// In order.
    pub rules: Vec<RuleId>,
}

impl Matter {
    /// All that some facts depend on, by way of the rules that are `allowed`.
    pub(crate) fn of(
        scene: &SceneModel,
        seeds: impl IntoIterator<Item = FactId>,
        allowed: impl Fn(RuleId) -> bool,
    ) -> Matter {
        let mut matter = Matter {
            has_fact: vec![false; scene.book.facts.len()],
            has_rule: vec![false; scene.book.rules.len()],
            ..Matter::default()
        };
        for seed in seeds {
            matter.add_fact(seed);
        }
        let mut next = 0;
        while let Some(&fact) = matter.facts.get(next) {
            next += 1;
            for &rule in &scene.writers[fact.0] {
                if !matter.has_rule[rule.0] && allowed(rule) {
                    matter.has_rule[rule.0] = true;
                    matter.rules.push(rule);
                    for &read in &scene.book.rules[rule.0].reads {
                        matter.add_fact(read);
                    }
                }
            }
        }
        matter.facts.sort_unstable();
        matter.rules.sort_unstable();
        matter
    }

    fn add_fact(&mut self, fact: FactId) {
        if !self.has_fact[fact.0] {
            self.has_fact[fact.0] = true;
            self.facts.push(fact);
        }
    }

    pub(crate) fn has_fact(&self, fact: FactId) -> bool {
        self.has_fact.get(fact.0) == Some(&true)
    }

    pub(crate) fn has_rule(&self, rule: RuleId) -> bool {
        self.has_rule.get(rule.0) == Some(&true)
    }
}

/// Works out what matters in every scene, given what matters for the aim's sake, and gives the shared facts that do.
pub(super) fn settle_matters(tables: &Tables, scenes: &mut [SceneModel], wanted: &[Fact]) -> FxHashSet<Fact> {
    let mut shared: FxHashSet<Fact> = wanted.iter().copied().collect();
    let obstacles: Vec<Obstacles> =
        scenes.iter().map(|scene| Obstacles::new(tables, &tables[scene.id], &scene.book)).collect();
    for (scene, obstacles) in scenes.iter_mut().zip(&obstacles) {
        scene.note_clusters(obstacles);
    }
    note_mere_names(tables, scenes);
    loop {
        let count_before = shared.len();
        for (scene, obstacles) in scenes.iter_mut().zip(&obstacles) {
            scene.find_matter(tables, obstacles, &shared);
            let facts = scene.matter.facts.iter().map(|&fact| scene.book.facts[fact]);
            shared.extend(facts.filter(|fact| fact.is_shared(tables)));
        }
        if shared.len() == count_before {
            return shared;
        }
    }
}

/// Every named thing is a marker too, but that gives the hero no reason to go there.
fn note_mere_names(tables: &Tables, scenes: &mut [SceneModel]) {
    // The markers that pits lead to are in no line.
    if scenes.iter().any(|scene| scene.has_pits_that_lead_on) {
        return;
    }
    let named: FxHashSet<MarkerId> = scenes.iter().flat_map(|scene| &scene.book.named_markers).copied().collect();
    for scene in scenes {
        let things: FxHashSet<&str> = scene.book.roles.iter().filter_map(|role| role.spot.as_ref()?.name).collect();
        let is_mere_name = |id: &MarkerId| !named.contains(id) && things.contains(tables.markers[id.index()].as_str());
        scene.mere_names = tables[scene.id].markers.keys().copied().filter(is_mere_name).collect();
    }
}

impl SceneModel<'_> {
    fn note_clusters(&mut self, obstacles: &Obstacles) {
        for (index, cluster) in obstacles.clusters.iter().enumerate() {
            for member in &cluster.members {
                self.clusters[member.0] = Some(index);
            }
        }
    }

    fn find_matter(&mut self, tables: &Tables, obstacles: &Obstacles, shared: &FxHashSet<Fact>) {
        let shared_seeds = self.book.facts.iter().filter(|(_, fact)| shared.contains(fact)).map(|(id, _)| id);
        let mut seeds: Vec<FactId> = shared_seeds.collect();
        self.is_searched = self.is_searched || self.has_doings_inside(tables, &seeds);
        if !self.is_searched {
            return;
        }
        let blocks = |roles: &[RoleId]| -> Vec<FactId> {
            roles.iter().filter_map(|&role| self.book.facts.find(Fact::Block(role))).collect()
        };
        seeds.extend([Fact::Way, Fact::Tiles].into_iter().filter_map(|fact| self.book.facts.find(fact)));
        seeds.extend(blocks(&obstacles.unknowable));
        let mut idle_clusters: Vec<_> = obstacles.clusters.iter().collect();
        let matter = loop {
            let matter = Matter::of(self, seeds.iter().copied(), |_| true);
            let sites = self.sites(tables, &matter);
            let seed_count = seeds.len();
            idle_clusters.retain(|cluster| {
                let bars_way = obstacles.may_bar_way(cluster, sites.as_ref());
                if bars_way {
                    seeds.extend(blocks(&cluster.members));
                }
                !bars_way
            });
            if seeds.len() == seed_count {
                break matter;
            }
        };
        seeds.extend(matter.facts.iter().filter(|&&fact| self.is_remembered(tables, fact)));
        self.seeds = seeds;
        self.matter = matter;
    }

    /// Whether anything but its medal and its reward can come of playing a trial.
    fn has_doings_inside(&self, tables: &Tables, shared_seeds: &[FactId]) -> bool {
        let Some(trial) = &tables[self.id].trial else { return true };
        self.book.rules.iter().any(|rule| match rule.effect {
            Effect::Leave(destination) => destination.scene != trial.leave.scene,
            Effect::End => true,
            _ => {
                let is_the_bags =
                    matches!(rule.cause, Cause::ItemUse(_) | Cause::Consequence) && rule.role == RoleId::HERO;
                !is_the_bags && rule.writes.iter().any(|fact| shared_seeds.contains(fact))
            }
        })
    }

    /// The cells that the hero may have to get to, or `None` if any may be one.
    fn sites(&self, tables: &Tables, matter: &Matter) -> Option<Sites> {
        let mut sites = ways_in_and_out(tables, &tables[self.id], &self.mere_names);
        let cell_of_role = |role: RoleId| Some(cell_of(self.book.roles[role.0].spot.as_ref()?.position));
        for rule in matter.rules.iter().map(|rule| &self.book.rules[rule.0]) {
            let role = &self.book.roles[rule.role.0];
            let terms = rule.terms().into_iter().map(|term| &self.book.terms[term.0].reading);
            let is_dealt_with = rule.writes.iter().any(|&fact| !self.is_own(rule.role, fact));
            if terms.clone().any(|reading| reading.senses_far && !role.roams) {
                return None;
            }
            let is_blow =
                matches!(self.book.facts[rule.writes[0]], Fact::Blow(_)) || matches!(rule.cause, Cause::Striking(_));
            let is_throw = is_blow && role.is_liftable;
            let sensing_range =
                terms.filter(|reading| reading.senses_hero).map(|reading| reading.range).reduce(f32::max);
            if (is_dealt_with || sensing_range.is_some()) && !is_throw && !matches!(rule.effect, Effect::Gather(_)) {
                sites.add(cell_of_role(rule.role), reach_of(&tables[role.kind], role.is_mortal, rule, sensing_range));
            }
        }
        for &fact in &matter.facts {
            if let Fact::Death(role) | Fact::Carried(role) = self.book.facts[fact] {
                sites.add(cell_of_role(role), Reach::TARGET);
            }
        }
        sites.add(self.book.landmarks.iter().copied().filter_map(cell_of_role), Reach::BY_HAND);
        sites.add(self.counted_roles(matter).filter_map(cell_of_role), Reach::TARGET);
        Some(sites)
    }

    /// The roles whose living actors are counted, by rules that matter.
    pub(crate) fn counted_roles(&self, matter: &Matter) -> impl Iterator<Item = RoleId> {
        let terms = matter.rules.iter().flat_map(|rule| &self.terms_of_rules[rule.0]);
        terms.flat_map(|term| self.book.terms[term.0].reading.counted_roles.iter().copied())
    }
}

/// From how far an actor is dealt with for the sake of one of its rules, which may go by how near the hero is.
fn reach_of(kind: &ActorKind, is_mortal: bool, rule: &Rule, sensing_range: Option<f32>) -> Reach {
    let mut reach = if is_mortal || kind.minds_blows { Reach::TARGET } else { Reach::BY_HAND };
    let mut tiles = kind.radius;
    let mut talks_from = None;
    for word in kind.all_lasting() {
        match *word {
            Lasting::Talk { reach, .. } => talks_from = Some(reach.min(talks_from.unwrap_or(reach))),
            Lasting::Blocks { size, .. } => tiles += size.max_element() as f32,
            _ => {}
        }
    }
    if let Some(range) = sensing_range {
        reach.sure_tiles = 0.0;
        tiles = tiles.max(range);
    } else if rule.cause == Cause::Event(EventId::TOUCH) {
        reach.sure_tiles = 0.0;
    } else if let Some(talks_from) = talks_from.filter(|_| matches!(rule.cause, Cause::Player | Cause::Consequence)) {
        reach.sure_tiles = talks_from;
    }
    reach.stretched(tiles + longest_talk(kind))
}

fn longest_talk(kind: &ActorKind) -> f32 {
    let reach_of = |word: &Lasting| if let Lasting::Talk { reach, .. } = *word { reach } else { 0.0 };
    kind.all_lasting().map(reach_of).fold(0.0, f32::max)
}

/// The places where the hero may come into a scene, or leave it.
fn ways_in_and_out(tables: &Tables, scene: &Scene, mere_names: &[MarkerId]) -> Sites {
    let mut sites = Sites::default();
    let places = scene.markers.iter().filter(|(id, _)| !mere_names.contains(id));
    sites.add(places.flat_map(|(_, &area)| cells_of(area)), Reach::ON_FOOT);
    sites.add(scene.edges.iter().flat_map(|edge| edge.cells()), Reach::ON_FOOT);
    if scene.hero_at.is_some() {
        return sites;
    }
    sites.add([scene.layout.size() / 2], Reach::ON_FOOT.stretched(MAX_RANGE));
    if let Layout::Layers(layers) = &scene.layout {
        let is_entrance = |tile| tables[scene.tileset].tile(tile).is_some_and(|tile| tile.role == Some(Role::Entrance));
        let tiles = layers.iter().flat_map(|layer| layer.iter());
        sites.add(tiles.filter(|&(_, tile)| is_entrance(tile)).map(|(cell, _)| cell), Reach::ON_FOOT);
    }
    sites
}
