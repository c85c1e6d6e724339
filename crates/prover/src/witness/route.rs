//! Choosing the next move from a real world, by where the search says that each would lead.

use crate::context::Context;
use crate::digest::Digest;
use crate::expansion::{Purpose, Successor, Target, expand};
use crate::search::{Distances, EntryId, Graph, StateId, cost_of, place_saved_at};
use crate::situation::{Situation, set_count, tidy};
use crate::survey::Survey;
use rustc_hash::FxHashSet;
use std::borrow::Cow;
use std::collections::VecDeque;
use wickmoor_quest::tables::SceneId;
use wickmoor_sim::{Entry, Spot, World};

/// The most situations that are looked through for a way back to those that the search knows.
const MAX_DETOUR_SITUATIONS: usize = 60;
/// How many more are looked through once a way has been found, in case there is a better.
const SITUATIONS_AFTER_A_FIND: usize = 4;
/// The most saves that may stand for one.
const MAX_STAND_INS: usize = 64;

/// The way to some states of a graph, or to its goal.
#[derive(Clone, Copy)]
pub(crate) struct Route<'a> {
    pub context: Context<'a>,
    pub graph: &'a Graph,
    pub distances: &'a Distances,
    pub leads_to_goal: bool,
}

/// A real world, as a search would see it.
pub(crate) struct Bearings {
    pub situation: Situation,
    /// The bits of all slots. A supply that is short counts as none.
    save: Vec<u64>,
    place: Entry,
}

/// A move that leads on.
pub(crate) struct Lead {
    pub successor: Successor,
    /// The state that it leads to, if the search knows that.
    pub state: Option<StateId>,
    /// The distance that is left after it.
    pub distance: u32,
}

impl Lead {
    pub(crate) fn total_cost(&self) -> u32 {
        self.distance + u32::from(cost_of(&self.successor))
    }
}

impl Bearings {
    pub(crate) fn new(context: Context, real: &World) -> Bearings {
        let model = context.model;
        let mut world = real.clone();
        tidy(context, &mut world, |supply, count| count >= supply.enough || (supply.is_ammunition && count > 0.0));
        let is_in_trial = model.tables[real.stage().scene].trial.is_some();
        let place =
            if is_in_trial { place_saved_at(model, real.stage().entry()) } else { real.saved_entry(model.tables) };
        let save = (0..model.slots.len()).map(|slot| model.read_slot(slot, world.progress())).collect();
        Bearings { save, place, situation: Situation { world, pushed_in_vain_at: None } }
    }

    pub(crate) fn scene(&self) -> SceneId {
        self.situation.world.stage().scene
    }

    /// A digest of the save, in which a supply that is short counts as none.
    pub(crate) fn digest_of_save(&self) -> u64 {
        Digest::of(&self.save)
    }

    /// The save with new values for the scene's view, and then those that may stand for it. A search gathers whatever
    /// it can, so they have enough of more and more of the supplies that the hero is short of.
    fn saves_with(&self, context: Context, view: &[u64]) -> Vec<Vec<u64>> {
        let model = context.model;
        let mut save = self.save.clone();
        for (&slot, &bits) in model.scene(self.scene()).view.iter().zip(view) {
            save[slot] = bits;
        }
        let mut saves = vec![save];
        for slot in 0..model.slots.len() {
            if let Some(supply) = model.supply_in(slot)
                && saves[0][slot] == 0
                && saves.len() < MAX_STAND_INS
            {
                for mut richer in saves.clone() {
                    richer[slot] = supply.enough.to_bits();
                    saves.push(richer);
                }
            }
        }
        saves
    }

    /// Whether these are the bearings that a move from some others was to lead to, as far as a save tells.
    pub(crate) fn follow_from(&self, context: Context, before: &Bearings, successor: &Successor) -> bool {
        let scene = match successor.target {
            Target::Scene(entry) => entry.scene,
            Target::Save => successor.checkpoint.unwrap_or(before.place).scene,
            Target::Situation(_) | Target::Goal => before.scene(),
        };
        let model = context.model;
        let mut view = model.scene(before.scene()).view.iter().zip(&successor.view);
        scene == self.scene() && view.all(|(&slot, &bits)| model.supply_in(slot).is_some() || self.save[slot] == bits)
    }
}

impl Route<'_> {
    /// The state that some bearings are, if the search knows it.
    pub(crate) fn locate(&self, bearings: &Bearings) -> Option<StateId> {
        let world = &bearings.situation.world;
        let view = self.context.model.read_view(bearings.scene(), world.progress());
        self.find_situation(world, &bearings.saves_with(self.context, &view), bearings.place)
    }

    fn find_situation(&self, world: &World, saves: &[Vec<u64>], place: Entry) -> Option<StateId> {
        let graph = self.graph;
        let model = self.context.model;
        let slots = &model.scene(world.stage().scene).view;
        for bits in saves {
            let Some(save) = graph.saves.find_save(bits) else { continue };
            let mut world = Cow::Borrowed(world);
            for &slot in slots {
                if let Some(supply) = model.supply_in(slot)
                    && model.read_slot(slot, world.progress()) != bits[slot]
                {
                    set_count(self.context, world.to_mut(), supply.count, f64::from_bits(bits[slot]));
                }
            }
            let view: Vec<u64> = slots.iter().map(|&slot| bits[slot]).collect();
            let key = Survey::new(self.context, &world).key(&view).whole;
            if let Some(state) = self.places_like(place).find_map(|place| graph.find_situation(key, save, place)) {
                return Some(state);
            }
        }
        None
    }

    fn find_arrival(&self, saves: &[Vec<u64>], entry: Entry) -> Option<StateId> {
        let graph = self.graph;
        let mut saves = saves.iter().filter_map(|bits| graph.saves.find_save(bits));
        saves.find_map(|save| {
            self.places_like(entry).find_map(|entry| graph.find_arrival(self.context.model, entry, save))
        })
    }

    /// The places that may stand for one, nearest first. A real hero crosses an edge wherever it happens to.
    fn places_like(&self, entry: Entry) -> impl Iterator<Item = EntryId> {
        let gap_to = |other: Entry| match (entry.spot, other.spot) {
            (Spot::AtEdge(one), Spot::AtEdge(another)) | (Spot::Checkpoint(one), Spot::Checkpoint(another)) => {
                Some(one.distance(another))
            }
            (one, another) => (one == another).then_some(0.0),
        };
        let known = self.graph.saves.entries_of(entry.scene);
        let mut places: Vec<_> = known.filter_map(|(id, other)| Some((gap_to(other)?, id))).collect();
        places.sort_by(|one, other| one.0.total_cmp(&other.0));
        places.into_iter().map(|(_, id)| id)
    }

    /// The moves that lead on from some bearings, best first.
    pub(crate) fn leads(&self, bearings: &Bearings) -> Vec<Lead> {
        let mut leads = Vec::new();
        let mut strays = VecDeque::new();
        for successor in self.successors(&bearings.situation) {
            match self.rate(bearings, &successor) {
                Rating::Distance(state, distance) => leads.push(Lead { successor, state, distance }),
                Rating::Unknown => strays.push_back(Stray::after(&successor)),
                Rating::Hopeless => {}
            }
        }
        let is_restart = |lead: &&Lead| matches!(lead.successor.target, Target::Save);
        let restart_cost = leads.iter().filter(is_restart).map(Lead::total_cost).min().unwrap_or(u32::MAX);
        let is_at_a_loss = leads.iter().all(|lead| lead.total_cost() >= restart_cost);
        if is_at_a_loss && self.leads_to_goal {
            // The search may have passed these over, knowing that they could be quit.
            strays.extend(leads.iter().map(|lead| Stray::after(&lead.successor)));
        }
        let own_distance = self.locate(bearings).and_then(|state| self.distances.of(state));
        let is_on_course = own_distance.is_some_and(|own| leads.iter().any(|lead| lead.total_cost() <= own));
        if is_at_a_loss || !is_on_course {
            leads.extend(self.detour(bearings, strays, restart_cost));
        }
        leads.sort_by_key(Lead::total_cost);
        leads
    }

    fn successors(&self, situation: &Situation) -> impl Iterator<Item = Successor> + use<> {
        let successors = expand(self.context, situation, Purpose::Play).successors;
        successors.into_iter().filter(|successor| successor.supposed_loss().is_none())
    }

    fn rate(&self, bearings: &Bearings, successor: &Successor) -> Rating {
        let saves = bearings.saves_with(self.context, &successor.view);
        let place = successor.checkpoint.unwrap_or(bearings.place);
        let state = match &successor.target {
            Target::Goal if self.leads_to_goal => return Rating::Distance(None, 0),
            Target::Goal => return Rating::Hopeless,
            Target::Situation(found) => {
                found.situation.as_ref().and_then(|situation| self.find_situation(&situation.world, &saves, place))
            }
            Target::Scene(entry) => self.find_arrival(&saves, *entry),
            Target::Save => self.find_arrival(&saves, place),
        };
        match state {
            Some(state) => {
                self.distances.of(state).map_or(Rating::Hopeless, |distance| Rating::Distance(Some(state), distance))
            }
            None => Rating::Unknown,
        }
    }

    /// Looks, breadth first, through situations that the search never met, for the best way back to those that it knows.
    /// A way that costs as much as restarting is no better than none.
    fn detour(&self, bearings: &Bearings, mut strays: VecDeque<Stray>, restart_cost: u32) -> Option<Lead> {
        let mut seen = FxHashSet::default();
        let mut leads = Vec::new();
        let mut limit = MAX_DETOUR_SITUATIONS;
        while let Some(Stray { first, latest, cost }) = strays.pop_front() {
            let Target::Situation(found) = latest.target else { continue };
            let Some(situation) = found.situation else { continue };
            if !seen.insert(found.key) {
                continue;
            }
            if seen.len() > limit || self.context.deadline.has_passed() {
                break;
            }
            for next in self.successors(&situation) {
                let cost = cost + u32::from(cost_of(&next));
                match self.rate(bearings, &next) {
                    Rating::Distance(_, distance) if cost + distance < restart_cost => {
                        leads.push(Lead { successor: first.clone(), state: None, distance: cost + distance });
                        limit = limit.min(seen.len() + SITUATIONS_AFTER_A_FIND);
                    }
                    Rating::Distance(..) | Rating::Unknown => {
                        strays.push_back(Stray { first: first.clone(), latest: next, cost });
                    }
                    Rating::Hopeless => {}
                }
            }
        }
        leads.into_iter().min_by_key(Lead::total_cost)
    }
}

/// A line of play that has left the states which the search knows.
struct Stray {
    first: Successor,
    latest: Successor,
    /// The cost of all its moves but the first.
    cost: u32,
}

impl Stray {
    fn after(first: &Successor) -> Stray {
        Stray { first: first.clone(), latest: first.clone(), cost: 0 }
    }
}

/// What the search knows of where a move leads.
enum Rating {
    Distance(Option<StateId>, u32),
    /// The search never met the state.
    Unknown,
    Hopeless,
}
