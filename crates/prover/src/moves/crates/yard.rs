//! A yard: the cells of one room as a graph, with the walks and the pushes that the rules allow among them.

use super::planner::{Layout, MAX_CRATES};
use crate::digest::Digest;
use crate::model::{Effect, cells_of};
use crate::moves::sensing::sensed_places;
use crate::survey::{AreaKind, Mark, Member, Region, Scope, Survey};
use glam::{IVec2, Vec2};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;
use std::collections::hash_map::Entry;
use std::ops::Range;
use std::sync::Arc;
use wickmoor_quest::tables::Rect;
use wickmoor_sim::{ActorId, World, cell_of, middle_of};
use wickmoor_tilemap::{DIRECTIONS, cells_between};

/// Stands for no spot, and for a distance that cannot be pushed.
pub(super) const NONE: u16 = u16::MAX;
const OFF_THE_MAP: Vec2 = Vec2::NEG_ONE;

/// The cells of one room, and each part of the map outside it, as numbered *spots*.
pub(crate) struct Yard {
    /// A digest of all that it was worked out from.
    pub(super) key: u128,
    /// The cell of each spot in the room. The spots outside come after these.
    pub(super) cells: Vec<IVec2>,
    spots: FxHashMap<IVec2, u16>,
    /// For each spot, the steps from it.
    walks: Vec<Vec<Walk>>,
    /// Whether the hero can go out and come back in, with the crates staying as they are.
    keeps_layout: bool,
    pub(super) classes: Vec<Class>,
    pub(super) sensors: Vec<Sensor>,
    /// Whether crates slide on ice or ride on belts in it, which a plan cannot foresee.
    is_slippery: bool,
}

/// A step of the hero's.
#[derive(Clone, Copy)]
struct Walk {
    to: u16,
    /// The spots that it squeezes between, on which no crate that blocks may be.
    corners: [u16; 2],
}

/// Crates that can stand in for one another.
pub(super) struct Class {
    /// Their positions in a layout.
    pub crates: Range<usize>,
    /// For each spot in the room, the ways that one could be moved from there if no other were in the way.
    pub shifts: Vec<Vec<Shift>>,
}

/// A push or a pull.
#[derive(Clone, Copy)]
pub(super) struct Shift {
    pub step: IVec2,
    pub is_pull: bool,
    pub hero_from: u16,
    pub hero_to: u16,
    pub crate_to: u16,
}

/// The spots where a crate of one class is noticed in one way.
pub(super) struct Sensor {
    pub class: usize,
    pub spots: Vec<u16>,
    /// For each of those spots, the fewest pushes to it from every spot.
    pub distances: Vec<Vec<u16>>,
}

impl Yard {
    /// The yard of some crates that share a room, unless they cannot be planned for. Those of a kind are together.
    pub(super) fn of(survey: &Survey, crates: &[Member]) -> Option<Arc<Yard>> {
        let scope = &survey.scope;
        let is_large = |member: &Member| member.actor.blocked_area().is_some_and(|area| cells_of(area).count() > 1);
        let cell_count = scope.world.stage().walls.size().element_product();
        if crates.len() > MAX_CRATES || crates.iter().any(is_large) || cell_count >= i32::from(NONE) {
            return None;
        }
        let mut digest = Digest::default();
        digest.add(&(survey.region.ground.key, crates.iter().map(|member| member.role).collect::<Vec<_>>()));
        for member in scope.others().filter(|member| crates.iter().all(|other| other.role != member.role)) {
            let takes_room = scope.tables[member.actor.kind].body.takes_room() && !member.actor.is_aloft();
            let body = takes_room.then(|| Rect::of_cell(cell_of(member.actor.position())));
            digest.add(&member.actor.blocked_area().or(body).map(|area| [cell_of(area.min), cell_of(area.max)]));
        }
        for area in survey.areas.iter().filter(|area| matches!(area.kind, AreaKind::Door(_))) {
            digest.add(&area.kind);
        }
        let mut sensed = Vec::new();
        for class in crates.chunk_by(|one, next| are_alike(scope, *one, *next)) {
            let places = sensed_places(survey, class[0], crates);
            digest.add(&places.iter().map(|&(place, noticed)| (cell_of(place), noticed)).collect::<Vec<_>>());
            sensed.push((class, places));
        }
        let key = digest.long();
        let yard = scope.context.cache.yards.get(key, || {
            let mut yard = Yard::lay_out(survey, crates, key);
            for (class, places) in &sensed {
                yard.add_class(survey, crates, class);
                yard.add_sensors(places.iter().map(|&(place, noticed)| (cell_of(place), noticed)));
            }
            yard
        });
        (!yard.is_slippery).then_some(yard)
    }

    fn lay_out(survey: &Survey, crates: &[Member], key: u128) -> Yard {
        let scope = &survey.scope;
        let empty = without(scope, crates, None);
        let bare = Region::bare(&Scope::new(scope.context, &empty));
        let rooms = &scope.tables[scope.scene.id].rooms;
        let is_inside = |cell: IVec2| rooms.room_at(middle_of(cell)) == crates[0].actor.room;
        let size = scope.world.stage().walls.size();
        let all_cells = || cells_between(IVec2::ZERO, size - 1).filter(|&cell| is_floor(survey, &bare, cell));
        let goes_home =
            |member: &Member| survey.rules_of(member.role).any(|(_, rule)| matches!(rule.effect, Effect::GoHome));
        let cells: Vec<IVec2> = all_cells().filter(|&cell| is_inside(cell)).collect();
        let mut spots: FxHashMap<IVec2, u16> = cells.iter().zip(0..).map(|(&cell, spot)| (cell, spot)).collect();
        let mut spot_count = cells.len();
        for first in all_cells() {
            if spots.contains_key(&first) {
                continue;
            }
            let mut pending = vec![first];
            spots.insert(first, spot_count as u16);
            while let Some(cell) = pending.pop() {
                for (next, _) in steps_from(survey, &bare, cell) {
                    if let Entry::Vacant(spot) = spots.entry(next) {
                        spot.insert(spot_count as u16);
                        pending.push(next);
                    }
                }
            }
            spot_count += 1;
        }
        let mut walks = vec![Vec::new(); spot_count];
        let crates_block = crates.iter().any(|member| member.actor.blocked_area().is_some());
        for cell in all_cells() {
            for (next, step) in steps_from(survey, &bare, cell).filter(|(next, _)| spots[next] != spots[&cell]) {
                let spot_at =
                    |corner: IVec2| spots.get(&corner).copied().filter(|_| crates_block && step.length_squared() == 2);
                let corners = [step.with_x(0), step.with_y(0)].map(|side| spot_at(cell + side).unwrap_or(NONE));
                walks[usize::from(spots[&cell])].push(Walk { to: spots[&next], corners });
            }
        }
        let keeps_layout = !crates.iter().any(goes_home);
        Yard { key, cells, spots, walks, keeps_layout, classes: Vec::new(), sensors: Vec::new(), is_slippery: false }
    }

    fn add_class(&mut self, survey: &Survey, crates: &[Member], class: &[Member]) {
        let scope = &survey.scope;
        let probe = class[0].actor;
        let mut world = without(scope, crates, Some(probe.id));
        let offset = probe.position() - middle_of(cell_of(probe.position()));
        let can_be_pulled = scope.world.pushable(scope.tables, probe.id).is_some_and(|pushable| pushable.can_be_pulled);
        let mut shifts = Vec::new();
        for (&cell, spot) in self.cells.iter().zip(0..) {
            self.is_slippery |= scope.world.stage().surface_at(scope.tables, cell).is_slippery();
            world.put_thing(scope.tables, probe.id, middle_of(cell) + offset);
            // A change to the walls brings the hero back on to the map.
            world.suppose_at(scope.tables, scope.world.hero().id, OFF_THE_MAP);
            let mut from_here = Vec::new();
            for step in DIRECTIONS.into_iter().filter(|&step| world.has_room_to_push(scope.tables, probe.id, step)) {
                let Some(crate_to) =
                    self.spots.get(&(cell + step)).copied().filter(|&to| usize::from(to) < self.cells.len())
                else {
                    continue;
                };
                if let Some(&hero_from) = self.spots.get(&(cell - step)).filter(|&&from| self.are_linked(from, spot)) {
                    from_here.push(Shift { step, is_pull: false, hero_from, hero_to: spot, crate_to });
                }
                let backed_into = self.spots.get(&(cell + step * 2)).filter(|&&to| self.are_linked(crate_to, to));
                if let Some(&hero_to) = backed_into.filter(|_| can_be_pulled) {
                    from_here.push(Shift { step, is_pull: true, hero_from: crate_to, hero_to, crate_to });
                }
            }
            shifts.push(from_here);
        }
        let first = self.classes.last().map_or(0, |last| last.crates.end);
        self.classes.push(Class { crates: first..first + class.len(), shifts });
    }

    /// Adds the sensors of the latest class.
    fn add_sensors(&mut self, places: impl Iterator<Item = (IVec2, u64)>) {
        let class = self.classes.len() - 1;
        let in_room = places.filter_map(|(cell, noticed)| Some((noticed, *self.spots.get(&cell)?)));
        let mut spots: Vec<(u64, u16)> = in_room.filter(|&(_, spot)| usize::from(spot) < self.cells.len()).collect();
        spots.sort_unstable();
        let mut sources = vec![Vec::new(); self.cells.len()];
        for (from, shifts) in self.classes[class].shifts.iter().enumerate() {
            for shift in shifts {
                sources[usize::from(shift.crate_to)].push(from);
            }
        }
        for alike in spots.chunk_by(|one, next| one.0 == next.0) {
            let spots: Vec<u16> = alike.iter().map(|&(_, spot)| spot).collect();
            // A wide area is taken as one place.
            let distances = if spots.len() > MAX_CRATES {
                vec![distances_to(&sources, &spots)]
            } else {
                spots.iter().map(|&spot| distances_to(&sources, &[spot])).collect()
            };
            self.sensors.push(Sensor { class, spots, distances });
        }
    }

    fn are_linked(&self, from: u16, to: u16) -> bool {
        self.walks[usize::from(from)].iter().any(|walk| walk.to == to)
    }

    /// Where the hero and the crates are, if all are on its spots.
    pub(super) fn layout(&self, survey: &Survey, crates: &[Member]) -> Option<Layout> {
        let spot_of = |&node: &u32| {
            let cell = cell_of(survey.region.position(node));
            self.spots.get(&cell).copied().filter(|_| survey.region.node_of_cell(cell).is_some())
        };
        let mut layout = Layout { hero: survey.region.nodes.iter().find_map(spot_of)?, crates: [NONE; MAX_CRATES] };
        for (place, member) in crates.iter().enumerate() {
            let spot = *self.spots.get(&cell_of(member.actor.position()))?;
            layout.crates[place] = Some(spot).filter(|&spot| usize::from(spot) < self.cells.len())?;
        }
        for class in &self.classes {
            layout.crates[class.crates.clone()].sort_unstable();
        }
        Some(layout)
    }

    pub(super) fn spot_count(&self) -> usize {
        self.walks.len()
    }

    pub(super) fn spots_of(&self, cells: &[IVec2]) -> Vec<u16> {
        let mut spots: Vec<u16> = cells.iter().filter_map(|cell| self.spots.get(cell).copied()).collect();
        spots.sort_unstable();
        spots.dedup();
        spots
    }

    /// The spots outside the room that it leads to.
    pub(super) fn outside_spots(&self) -> impl Iterator<Item = u16> {
        (self.cells.len()..self.walks.len()).filter(|&spot| !self.walks[spot].is_empty()).map(|spot| spot as u16)
    }

    /// How many crates each sensor has on it.
    pub(super) fn covering(&self, layout: Layout) -> Vec<u8> {
        self.sensors.iter().map(|sensor| self.count_on(sensor, &layout)).collect()
    }

    pub(super) fn count_on(&self, sensor: &Sensor, layout: &Layout) -> u8 {
        let crates = &layout.crates[self.classes[sensor.class].crates.clone()];
        crates.iter().filter(|spot| sensor.spots.binary_search(spot).is_ok()).count() as u8
    }

    /// How many crates could be got on to a sensor, each with the yard to itself.
    pub(super) fn crates_that_reach(&self, layout: Layout, sensor: &Sensor) -> usize {
        let crates = &layout.crates[self.classes[sensor.class].crates.clone()];
        crates
            .iter()
            .filter(|&&spot| sensor.distances.iter().any(|distances| distances[usize::from(spot)] != NONE))
            .count()
    }

    /// Fills `reached` with the spots that can be walked to from one, and marks them in `is_reached`.
    pub(super) fn flood(&self, start: u16, has_crate: &[bool], is_reached: &mut [bool], reached: &mut Vec<u16>) {
        let is_taken = |spot: u16| has_crate.get(usize::from(spot)) == Some(&true);
        let mut next = reached.len();
        is_reached[usize::from(start)] = true;
        reached.push(start);
        while let Some(&spot) = reached.get(next) {
            next += 1;
            if usize::from(spot) >= self.cells.len() && spot != start && !self.keeps_layout {
                continue;
            }
            for walk in &self.walks[usize::from(spot)] {
                if !is_reached[usize::from(walk.to)] && !is_taken(walk.to) && !walk.corners.into_iter().any(is_taken) {
                    is_reached[usize::from(walk.to)] = true;
                    reached.push(walk.to);
                }
            }
        }
    }

    /// Of some goals, one for each part of the yard that only the crates keep the hero from.
    pub(super) fn keep_one_for_each_part(&self, layout: Layout, goals: Vec<Vec<u16>>) -> Vec<Vec<u16>> {
        let mut has_crate = vec![false; self.spot_count()];
        let mut is_joined = vec![false; self.spot_count()];
        self.flood(layout.hero, &has_crate, &mut is_joined, &mut Vec::new());
        for spot in layout.placed_crates() {
            has_crate[usize::from(spot)] = true;
        }
        let mut is_catered_for = vec![false; self.spot_count()];
        self.flood(layout.hero, &has_crate, &mut is_catered_for, &mut Vec::new());
        let mut kept = Vec::new();
        for mut spots in goals {
            spots.retain(|&spot| is_joined[usize::from(spot)]);
            if spots.is_empty() || spots.iter().any(|&spot| is_catered_for[usize::from(spot)]) {
                continue;
            }
            if let [only] = spots[..]
                && !has_crate[usize::from(only)]
            {
                self.flood(only, &has_crate, &mut is_catered_for, &mut Vec::new());
            }
            if !kept.contains(&spots) {
                kept.push(spots);
            }
        }
        kept
    }
}

/// Whether two crates can stand in for each other.
fn are_alike(scope: &Scope, one: Member, other: Member) -> bool {
    let is_named = |member: Member| scope.scene.role(member.role).spot.as_ref().is_some_and(|spot| spot.name.is_some());
    one.actor.kind == other.actor.kind && !is_named(one) && !is_named(other)
}

/// A copy of the world with no crates but the one that is `kept`, and with the hero out of the way.
fn without(scope: &Scope, crates: &[Member], kept: Option<ActorId>) -> World {
    let ids: Vec<ActorId> = crates.iter().map(|member| member.actor.id).filter(|&id| Some(id) != kept).collect();
    let mut world = scope.world.clone();
    world.take_away(scope.tables, &ids);
    world.suppose_at(scope.tables, scope.world.hero().id, OFF_THE_MAP);
    world
}

/// Whether the hero can safely stand in the middle of a cell, with the crates gone.
fn is_floor(survey: &Survey, bare: &Region, cell: IVec2) -> bool {
    let is_unsafe = |node| survey.region.mark(node).has(Mark::PIT | Mark::DOOR);
    bare.ground.node_of_cell(cell).is_some_and(|node| !bare.mark(node).has(Mark::CLOSED) && !is_unsafe(node))
}

/// The cells that the hero can walk to from one, each with the step to it.
fn steps_from<'s>(survey: &'s Survey, bare: &'s Region, cell: IVec2) -> impl Iterator<Item = (IVec2, IVec2)> + 's {
    let direction_count = if bare.ground.is_in_turns { 8 } else { 4 };
    let leads_on = move |&direction: &usize| {
        let first = bare.ground.node_of_cell(cell).and_then(|node| bare.step(node, direction));
        let last = if bare.ground.is_in_turns { first } else { first.and_then(|node| bare.step(node, direction)) };
        last.is_some() && is_floor(survey, bare, cell + DIRECTIONS[direction])
    };
    (0..direction_count).filter(leads_on).map(move |direction| (cell + DIRECTIONS[direction], DIRECTIONS[direction]))
}

/// The fewest pushes from each spot to any of some others, given the spots that a crate can come to each from.
fn distances_to(sources: &[Vec<usize>], goals: &[u16]) -> Vec<u16> {
    let mut distances = vec![NONE; sources.len()];
    let mut pending: VecDeque<usize> = goals.iter().map(|&goal| usize::from(goal)).collect();
    for &goal in &pending {
        distances[goal] = 0;
    }
    while let Some(spot) = pending.pop_front() {
        for &source in &sources[spot] {
            if distances[source] == NONE {
                distances[source] = distances[spot] + 1;
                pending.push_back(source);
            }
        }
    }
    distances
}
