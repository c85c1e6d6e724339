//! What can be told of a quest without playing it: what depends on what, and so what a situation has to hold.
//!
//! | Module | Job |
//! |---|---|
//! | `fact`, `role`, `rule` | The terms in which a scene is described |
//! | `build`, `repertoire`, `nature` | Describing a scene in those terms |
//! | `aim`, `relevance`, `obstacles`, `sites` | Finding what matters |
//! | `counts`, `loot`, `harm` | Holding numbers more coarsely than the rules do |
//! | `scene`, `slots` | The outcome, for one scene and for a save |

mod aim;
mod build;
mod counts;
mod fact;
mod harm;
mod loot;
pub(crate) mod nature;
mod obstacles;
mod relevance;
mod repertoire;
mod role;
mod rule;
mod scene;
mod sites;
mod slots;

pub(crate) use aim::{Aim, Sight};
pub(crate) use counts::{Precision, Supply};
pub(crate) use fact::{Fact, FactId, RoleId};
pub(crate) use harm::GroundHarm;
pub(crate) use obstacles::cells_of;
pub(crate) use relevance::Matter;
pub(crate) use repertoire::Repertoire;
pub(crate) use role::Spot;
pub(crate) use rule::{Cause, Condition, Effect, Rule, RuleId, Term, TermId, Trend, all_hold};
pub(crate) use scene::{Holding, SceneModel};
pub(crate) use slots::Slot;

use build::Rulebook;
use counts::{Usage, spent_by_cast, visit_uses};
use loot::Loot;
use rayon::prelude::{IntoParallelIterator, ParallelIterator};
use rustc_hash::{FxHashMap, FxHashSet};
use wickmoor_quest::Quest;
use wickmoor_quest::tables::{Expr, SceneId, Tables};

/// A quest, as the prover knows it for one aim.
pub(crate) struct Model<'q> {
    pub quest: &'q Quest,
    pub tables: &'q Tables,
    pub aim: Aim<'q>,
    pub precision: Precision,
    /// The scenes that can be played, in order.
    pub scenes: Vec<SceneModel<'q>>,
    pub slots: Vec<Slot>,
    slot_caps: Vec<f64>,
    /// The supplies that matter.
    pub supplies: Vec<Supply>,
    /// How each count that matters is used by the rules that matter.
    usages: FxHashMap<Fact, Usage>,
}

impl<'q> Model<'q> {
    pub(crate) fn new(quest: &'q Quest, aim: Aim<'q>, precision: Precision) -> Model<'q> {
        let tables = quest.tables();
        let ids: Vec<SceneId> =
            (0..tables.scenes.len()).map(SceneId::from).filter(|&id| !tables[id].is_template).collect();
        let is_goal = |id: SceneId| precision.searches_goal_trial && matches!(aim, Aim::Scene(goal) if goal == id);
        let flatten = |id: SceneId| {
            let mut book = build::rulebook(tables, id, is_goal(id));
            let loot = loot::find_loot(&mut book);
            (id, book, loot)
        };
        let books: Vec<(SceneId, Rulebook, Loot)> = ids.into_par_iter().map(flatten).collect();
        let supplies = choose_supplies(tables, &books, &aim, &precision);
        let mut scenes: Vec<SceneModel> =
            books.into_iter().map(|(id, book, loot)| SceneModel::new(tables, id, book, loot, &supplies)).collect();
        for scene in &mut scenes {
            scene.is_searched = is_goal(scene.id);
        }
        let shared = relevance::settle_matters(tables, &mut scenes, &aim.facts());
        let mut model = Model {
            quest,
            tables,
            aim,
            precision,
            scenes,
            slots: Vec::new(),
            slot_caps: Vec::new(),
            supplies: Vec::new(),
            usages: FxHashMap::default(),
        };
        model.note_counts(&supplies);
        model.lay_out_slots(&shared);
        model
    }

    pub(crate) fn scene(&self, id: SceneId) -> &SceneModel<'q> {
        let position = self.scenes.binary_search_by_key(&id, |scene| scene.id);
        &self.scenes[position.expect("no template is ever in play")]
    }

    /// The value of a slot beyond which more makes no difference.
    pub(crate) fn cap_of_slot(&self, position: usize) -> f64 {
        self.slot_caps[position]
    }

    pub(crate) fn supply(&self, count: Fact) -> Option<&Supply> {
        self.supplies.iter().find(|supply| supply.count == count)
    }

    /// The supply that a slot holds, if it holds one.
    pub(crate) fn supply_in(&self, slot: usize) -> Option<&Supply> {
        self.supply(self.slots[slot].fact()?)
    }

    /// Whether a count could be held as a supply, though it is not.
    pub(crate) fn could_be_supply(&self, count: Fact) -> bool {
        let is_ruled_out =
            self.precision.exact_counts.contains(&count) || self.precision.boundless_counts.contains(&count);
        !is_ruled_out && self.usages.get(&count).is_some_and(|usage| usage.is_ordered() && usage.is_spent)
    }

    /// The count at which the hero stops gathering something that is counted exactly.
    pub(crate) fn gathering_limit(&self, count: Fact) -> f64 {
        let wanted = self.usages.get(&count).map_or(0.0, |usage| usage.sum_of_thresholds) + self.aim.sum_of_numbers();
        wanted.max(spent_by_cast(self.tables, count).map_or(1.0, |spent| spent * CASTS_GATHERED_FOR))
    }

    fn note_counts(&mut self, supplies: &[Fact]) {
        for scene in &self.scenes {
            for &rule in &scene.matter.rules {
                visit_uses(&scene.book, scene.rule(rule), |count, add_use| {
                    add_use(self.usages.entry(count).or_default());
                });
            }
        }
        for &count in supplies {
            let matters = |scene: &SceneModel| scene.book.facts.find(count).is_some_and(|id| scene.matter.has_fact(id));
            if !self.scenes.iter().any(matters) {
                continue;
            }
            let spent = spent_by_cast(self.tables, count);
            let mut enough = self.usages.get(&count).map_or(1.0, Usage::enough).max(spent.unwrap_or(1.0));
            if let Fact::Item(item) = count
                && let Expr::Number(most) = self.tables[item].most
            {
                enough = enough.min(most);
            }
            self.supplies.push(Supply { count, enough, is_ammunition: spent.is_some() });
        }
    }

    fn lay_out_slots(&mut self, shared: &FxHashSet<Fact>) {
        let tables = self.tables;
        let exact = self.aim.exact_facts();
        let mut caps = FxHashMap::default();
        for &fact in shared {
            let usage = self.usages.get(&fact).copied().unwrap_or_default();
            let is_whole = exact.contains(&fact) || self.supply(fact).is_some();
            caps.extend(usage.cap().filter(|_| !is_whole).map(|cap| (fact, cap)));
            self.slots.extend(match fact {
                Fact::Global(id) if tables.text_variables.contains_key(&id) => Some(Slot::Text(id)),
                Fact::Global(id) => Some(Slot::Flag(id)),
                Fact::Item(id) => Some(Slot::Item(id)),
                Fact::Worn(id) => tables[id].slot.is_some().then_some(Slot::Worn(id)),
                Fact::Medal(id) => Some(Slot::Medal(id)),
                _ => None,
            });
        }
        for scene in &mut self.scenes {
            scene.finish(tables, &caps);
            if scene.seeds.iter().any(|&fact| scene.is_remembered(tables, fact)) {
                self.slots.push(Slot::Memory(scene.id));
            }
        }
        self.slots.sort_unstable();
        let cap_of = |slot: &Slot| slot.fact().and_then(|fact| caps.get(&fact).copied()).unwrap_or(f64::INFINITY);
        self.slot_caps = self.slots.iter().map(cap_of).collect();
        let views: Vec<Vec<usize>> = self.scenes.iter().map(|scene| self.view_of(scene, &exact)).collect();
        for (scene, view) in self.scenes.iter_mut().zip(views) {
            scene.view = view;
        }
    }

    /// The slots that a scene reads or writes. Whether an edge can be crossed depends on the scene beyond it too.
    fn view_of(&self, scene: &SceneModel, goal_facts: &[Fact]) -> Vec<usize> {
        let mut facts: FxHashSet<Fact> = goal_facts.iter().copied().collect();
        let mut seen_scenes = vec![scene];
        for beyond in self.tables[scene.id].edges.iter().map(|edge| self.scene(edge.to)) {
            if beyond.has_gates() {
                seen_scenes.push(beyond);
            }
        }
        for seen in &seen_scenes {
            for rule in seen.matter.rules.iter().map(|&rule| seen.rule(rule)) {
                facts.extend(rule.reads.iter().chain(&rule.writes).map(|&fact| seen.fact(fact)));
            }
        }
        if let Some(trial) = &self.tables[scene.id].trial {
            facts.insert(Fact::Medal(scene.id));
            facts.extend(trial.reward.as_ref().map(|reward| Fact::Global(reward.flag)));
        }
        let is_in_view = |position: &usize| match self.slots[*position] {
            Slot::Memory(id) => seen_scenes.iter().any(|seen| seen.id == id),
            slot => slot.fact().is_some_and(|fact| facts.contains(&fact)),
        };
        (0..self.slots.len()).filter(is_in_view).collect()
    }
}

/// The casts for which ammunition is gathered, when it is counted exactly.
const CASTS_GATHERED_FOR: f64 = 5.0;

/// The counts that are to be supplies, whether or not they matter.
fn choose_supplies(
    tables: &Tables,
    books: &[(SceneId, Rulebook, Loot)],
    aim: &Aim,
    precision: &Precision,
) -> Vec<Fact> {
    let mut usages: FxHashMap<Fact, Usage> = FxHashMap::default();
    let mut gathered = FxHashSet::default();
    for (_, book, loot) in books {
        for rule in &book.rules {
            visit_uses(book, rule, |count, add_use| add_use(usages.entry(count).or_default()));
        }
        gathered
            .extend(loot.gatherings.iter().flat_map(|rule| &book.rules[rule.0].writes).map(|&fact| book.facts[fact]));
    }
    let exact = aim.exact_facts();
    let mut supplies = Vec::new();
    for (count, usage) in usages {
        let comes_and_goes = gathered.contains(&count)
            || (usage.is_dropped && usage.is_spent)
            || spent_by_cast(tables, count).is_some()
            || precision.boundless_counts.contains(&count);
        let must_be_exact = exact.contains(&count) || precision.exact_counts.contains(&count);
        if comes_and_goes && usage.is_ordered() && !must_be_exact && matches!(count, Fact::Global(_) | Fact::Item(_)) {
            supplies.push(count);
        }
    }
    supplies.sort_unstable();
    supplies
}
