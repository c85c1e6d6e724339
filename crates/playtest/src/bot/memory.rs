//! What the bot remembers of the place it is in: only what has been shown to it.

use super::roles::Natures;
use glam::{IVec2, Vec2, ivec2};
use std::collections::BTreeMap;
use wickmoor_quest::tables::*;
use wickmoor_sim::state::ActorId;
pub(super) use wickmoor_sim::state::{cell_of as cell, middle_of as middle};
use wickmoor_sim::{Event, World};
use wickmoor_tilemap::Grid;

/// Ticks that a danger is believed to stay about where it was last noticed.
const WARY: u64 = 90;
/// Ticks of standing at a pickup, or of making for one, before it is left; and for how long it then is.
const TOUCHING: u64 = 45;
const PURSUING: u64 = 20 * TICKS as u64;
const LEFT_ALONE: u64 = 20 * TICKS as u64;

#[derive(Clone, Copy, Debug)]
pub(super) struct Thing {
    pub at: Vec2,
    pub kind: KindId,
    pub breakable: bool,
    /// It was walked into, to no effect, and nothing has been picked up since.
    pub tried: bool,
    /// How often it has been given up on, and the tick until which it is left alone.
    pub failures: u32,
    pub left_until: u64,
    /// The tick at which it will be given up on, if it is still there.
    deadline: Option<u64>,
}

impl Thing {
    /// Notes that the hero is making for it.
    pub(super) fn pursue(&mut self, now: u64) {
        self.try_until(now + PURSUING);
    }

    fn try_until(&mut self, deadline: u64) {
        self.deadline = Some(self.deadline.map_or(deadline, |other| other.min(deadline)));
    }

    fn give_up_if_due(&mut self, now: u64) {
        if self.deadline.take_if(|deadline| now >= *deadline).is_some() {
            self.failures += 1;
            self.left_until = now + LEFT_ALONE;
        }
    }
}

#[derive(Default)]
pub(super) struct Memory {
    /// Each tile as it last was; `None` if never seen.
    pub tiles: Grid<Option<Solid>>,
    pub tiles_seen: u32,
    /// Pickups and obstacles that have been seen to go.
    pub things_gone: usize,
    pub exit: Option<IVec2>,
    /// Pickups, and what stands in the way.
    pub things: BTreeMap<ActorId, Thing>,
    /// Dangers that cannot be fought, where and when they were last noticed.
    pub dangers: BTreeMap<ActorId, (Vec2, u64)>,
    /// Where each was last seen, and how often it has been talked to.
    pub talkers: BTreeMap<ActorId, (Vec2, u32)>,
    pub entrance: Vec2,
}

impl Memory {
    pub(super) fn new(world: &World) -> Memory {
        let stage = world.stage();
        Memory { tiles: Grid::from_fn(stage.walls.size(), |_| None), entrance: stage.hero().at, ..Memory::default() }
    }

    pub(super) fn knows(&self, cell: IVec2) -> bool {
        self.tiles.get(cell).flatten().is_some()
    }

    pub(super) fn is_open(&self, cell: IVec2) -> bool {
        self.tiles.get(cell) == Some(Some(Solid::No))
    }

    /// Open ground beside the unknown.
    pub(super) fn is_frontier(&self, cell: IVec2) -> bool {
        [IVec2::X, IVec2::Y, -IVec2::X, -IVec2::Y].iter().any(|&way| self.tiles.get(cell + way) == Some(None))
    }

    pub(super) fn look_at_tiles(&mut self, world: &World, q: &Tables) {
        let (stage, sight) = (world.stage(), world.sight(q));
        let (low, high) = (cell(stage.screen().min), cell(stage.screen().max));
        for at in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| ivec2(x, y))) {
            let (Some(solid), Some(before)) = (stage.walls.get(at), self.tiles.get(at)) else { continue };
            if before != Some(solid) && (stage.seen.get(at) == Some(true) || sight.shows(middle(at))) {
                self.tiles_seen += u32::from(before.is_none());
                self.tiles.set(at, Some(solid));
                if stage.tiles_at(q, at).any(|tile| tile.role == Some(Role::Exit)) {
                    self.exit = Some(at);
                }
            }
        }
    }

    /// `seen` is an imagined world, so holds only what showed.
    pub(super) fn look_at_actors(&mut self, seen: &World, q: &Tables, natures: &Natures) {
        let (stage, sight, now) = (seen.stage(), seen.sight(q), seen.ticks());
        let before = self.things.len();
        self.things.retain(|&id, thing| stage.actor(id).is_some_and(|it| it.is_alive()) || !sight.shows(thing.at));
        self.things_gone += before - self.things.len();
        if self.things.len() < before {
            self.things.values_mut().for_each(|thing| thing.tried = false);
        }
        self.talkers.retain(|&id, &mut (at, _)| stage.actor(id).is_some() || !sight.shows(at));
        self.dangers.retain(|_, &mut (_, when)| now < when + WARY);
        for actor in stage.actors.iter().filter(|actor| actor.id > stage.hero().id && actor.is_alive()) {
            let nature = natures[actor.kind];
            if nature.talks {
                self.talkers.entry(actor.id).or_default().0 = actor.at;
            }
            if nature.prowls && actor.side.is_none() {
                self.dangers.insert(actor.id, (actor.at, now));
            } else if nature.is_pickup || matches!(q[actor.kind].body, Body::Fixed | Body::Movable) {
                let thing = self.things.entry(actor.id).or_insert(Thing {
                    at: actor.at,
                    kind: actor.kind,
                    breakable: actor.health > 0.0,
                    tried: false,
                    failures: 0,
                    left_until: 0,
                    deadline: None,
                });
                thing.at = actor.at;
                let is_touched =
                    actor.at.distance(stage.hero().at) < q[actor.kind].size + q[stage.hero().kind].size + 0.1;
                if is_touched && now >= thing.left_until {
                    thing.try_until(now + TOUCHING);
                }
            }
        }
        for thing in self.things.values_mut() {
            thing.give_up_if_due(now);
        }
    }

    /// In turns, whatever is still in the hero's cell was touched to no effect.
    pub(super) fn leave_underfoot(&mut self, hero: IVec2, now: u64) {
        for thing in self.things.values_mut().filter(|thing| cell(thing.at) == hero) {
            thing.try_until(now);
            thing.give_up_if_due(now);
        }
    }

    /// After a talk, what could not be taken before is worth another try.
    pub(super) fn hope_again(&mut self) {
        for thing in self.things.values_mut() {
            thing.left_until = 0;
        }
    }

    /// A ripple shows through fog, and gives away what made it.
    pub(super) fn ripples(world: &World, q: &Tables, events: &[Event], natures: &Natures) -> Vec<(ActorId, Vec2)> {
        let ripple = |event: &Event| {
            let Event::Burst { at, ripple: true, .. } = *event else { return None };
            let mut actors = world.stage().actors.iter().filter(|it| it.side.is_none() && it.at.distance(at) < 0.3);
            let maker = actors.find(|it| natures[it.kind].prowls)?;
            world.sight(q).on_screen(at).then_some((maker.id, at))
        };
        events.iter().filter_map(ripple).collect()
    }
}
