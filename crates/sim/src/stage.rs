//! The scene being played: what is in it, and how it is set up.

use crate::actor::{Actor, ActorId};
use crate::combat::{Cast, Remnant, Shot, Zone};
use crate::eval::Context;
use crate::flow::{Leaving, Run, Showing, Talk};
use crate::mind::Letter;
use crate::motion::{Block, cell_of, middle_of};
use crate::turns::Round;
use crate::world::Tick;
use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use wickmoor_chart::Agenda;
use wickmoor_quest::tables::*;
use wickmoor_tilemap::{Grid, maze};

pub(crate) const DIRECTOR: usize = 0;
pub(crate) const HERO: usize = 1;
/// Spots tried for each actor that is spread; the loneliest wins.
const SPREAD_TRIES: usize = 24;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stage {
    pub scene: SceneId,
    /// Counted from 0.
    pub floor: usize,
    /// Game time in ticks. In turns, it leaps a second each turn.
    pub time: u64,
    /// Ticks played, which in turns run on while the hero thinks.
    pub frames: u64,
    /// Ticks since arriving, those under a panel included.
    pub shown: u64,
    /// Nothing moved in the last tick.
    pub still: bool,
    /// The director, the hero, then the rest in order of id.
    pub actors: Vec<Actor>,
    pub shots: Vec<Shot>,
    pub zones: Vec<Zone>,
    pub remnants: Vec<Remnant>,
    /// The map's solid tiles, and those that actors block.
    pub walls: Grid<Solid>,
    /// Empty unless the fog remembers.
    pub seen: Grid<bool>,
    pub camera: Vec2,
    pub camera_was: Vec2,
    generated: Vec<Grid<i32>>,
    pub(crate) casts: Vec<Cast>,
    pub(crate) mail: Agenda<Letter>,
    /// For actors and casts alike.
    pub(crate) last_id: u32,
    /// Ticks of hit-stop left, and the frame before which there is no more.
    pub(crate) freeze: u8,
    pub(crate) next_freeze: u64,
    pub(crate) round: Round,
    pub(crate) run: Run,
    pub(crate) leaving: Option<Leaving>,
    /// The tiles that actors block, and whose they are.
    pub(crate) blocks: Vec<(ActorId, Block)>,
    /// Dialogues that wait for the open panel to close, and the introduction or ending that waits for them.
    pub(crate) waiting: VecDeque<Talk>,
    pub(crate) next_panel: Option<Showing>,
    /// The doors that the hero arrived on, and has not yet stepped off.
    pub(crate) doors_underfoot: Vec<MarkerId>,
    pub(crate) faults: Vec<String>,
}

impl Stage {
    pub fn hero(&self) -> &Actor {
        &self.actors[HERO]
    }

    pub fn actor(&self, id: ActorId) -> Option<&Actor> {
        self.index_of(id).map(|n| &self.actors[n])
    }

    /// The tile numbers underfoot, lowest layer first.
    pub fn layers<'a>(&'a self, q: &'a Tables) -> &'a [Grid<i32>] {
        match &q[self.scene].layout {
            Layout::Layers(layers) => layers,
            Layout::Floors(floors) => &floors[self.floor],
            Layout::Maze { .. } => &self.generated,
        }
    }

    pub fn tiles_at<'a>(&'a self, q: &'a Tables, cell: IVec2) -> impl Iterator<Item = &'a Tile> {
        let tileset = &q[q[self.scene].tileset];
        self.layers(q).iter().filter_map(move |layer| tileset.tile(layer.get(cell)?))
    }

    /// The actors that start on tiles.
    pub(crate) fn on_tiles(&self, q: &Tables) -> Vec<(KindId, Vec2)> {
        let spawns = |(cell, _)| self.tiles_at(q, cell).filter_map(move |tile| Some((tile.spawn?, middle_of(cell))));
        self.layers(q).iter().take(1).flat_map(Grid::iter).flat_map(spawns).collect()
    }

    pub(crate) fn index_of(&self, id: ActorId) -> Option<usize> {
        self.actors.binary_search_by_key(&id, |actor| actor.id).ok()
    }

    pub(crate) fn next_id(&mut self) -> u32 {
        self.last_id = self.last_id.wrapping_add(1);
        self.last_id
    }

    pub(crate) fn begin_tick(&mut self) {
        self.shown += 1;
        self.still = true;
        self.camera_was = self.camera;
        self.actors.iter_mut().for_each(|actor| actor.was = actor.at);
    }
}

impl Tick<'_> {
    /// Starts a scene afresh. Nothing of the last one, shots and timers included, can survive this.
    /// `traveller` is the hero who has walked here from another scene, if one has.
    pub(crate) fn set_stage(&mut self, to: Destination, traveller: Option<&Actor>) {
        let scene = &self.q[to.scene];
        self.w.stage = Stage { scene: to.scene, still: true, ..Stage::default() };
        self.w.scratch.crowd.clear();
        if let Layout::Maze { cells, passage, wall, floor } = scene.layout {
            let open = maze(cells, passage, |n| self.w.chance.below(n));
            self.w.stage.generated =
                vec![Grid::from_fn(open.size(), |at| if open.get(at) == Some(true) { floor } else { wall })];
        }
        self.rebuild_walls();
        for (value, _) in self.w.globals.iter_mut().zip(&self.q.globals).filter(|(_, global)| !global.saved) {
            *value = 0.0;
        }
        for (id, start) in &scene.vars {
            self.w.globals[id.0 as usize] = self.exact(start, &Context::default());
        }
        let marker = [to.at, scene.hero_at].into_iter().flatten().find_map(|at| scene.markers.get(&at));
        let at = marker.map_or_else(|| self.entrance(), |area| area.middle());
        self.spawn(scene.director, at, None);
        self.spawn(scene.hero, at, None);
        if let Some(traveller) = traveller {
            self.carry_over(traveller);
        }
        self.populate();
    }

    /// The hero, the director and the scene's variables go on to the next floor; the rest is left.
    pub(crate) fn descend(&mut self) {
        (HERO + 1..self.w.stage.actors.len()).for_each(|n| self.remove(n));
        self.clear_away();
        let stage = &mut self.w.stage;
        (stage.floor, stage.shown, stage.seen) = (stage.floor + 1, 0, Grid::default());
        (stage.shots, stage.zones, stage.remnants) = Default::default();
        self.rebuild_walls();
        let at = self.entrance();
        self.w.stage.actors[HERO].put_at(at);
        self.populate();
    }

    fn entrance(&self) -> Vec2 {
        let stage = &self.w.stage;
        let is_entrance = |&cell: &IVec2| stage.tiles_at(self.q, cell).any(|tile| tile.role == Some(Role::Entrance));
        middle_of(stage.walls.iter().map(|(cell, _)| cell).find(is_entrance).unwrap_or_default())
    }

    fn populate(&mut self) {
        let (scene, mut wanted) = (self.scene(), self.w.stage.on_tiles(self.q));
        let context = self.context(DIRECTOR);
        wanted.extend(
            scene.placed.iter().filter(|placed| self.allows(&placed.only_if, &context)).map(|placed| placed.it),
        );
        for (kind, at) in wanted {
            self.spawn(kind, at, None);
        }
        scene.spread.iter().for_each(|spread| self.spread(spread));
        self.gather_crowd();
        self.deliver_mail();
        self.update_blocks();
        self.note_doors_underfoot();
        self.update_fog();
        self.snap_camera();
    }

    fn spread(&mut self, spread: &Spread) {
        let (stage, hero) = (&self.w.stage, self.w.stage.hero().at);
        let (pitch, inset) = match self.scene().layout {
            Layout::Maze { passage, .. } => (passage + 1, passage as f32 / 2.0),
            _ => (1, 0.5),
        };
        let corners = stage.walls.iter().map(|(cell, _)| cell).filter(|&cell| (cell - 1) % pitch == IVec2::ZERO);
        let fit = |at: &Vec2| stage.is_open(cell_of(*at)) && at.distance(hero) >= spread.clear;
        let mut spots: Vec<Vec2> = corners.map(|cell| cell.as_vec2() + inset).filter(fit).collect();
        if spots.len() < spread.count as usize {
            let (room, name) = (spots.len(), &self.q[spread.kind].name);
            self.fault(format!("a `spread` has room for only {room} of its {} `{name}`", spread.count));
        }
        let mut taken = vec![hero];
        for _ in 0..(spread.count as usize).min(spots.len()) {
            let room = |&n: &usize| taken.iter().map(|at| at.distance_squared(spots[n]) as u32).min();
            let tries = (0..SPREAD_TRIES).map(|_| self.w.chance.below(spots.len()));
            let at = spots.swap_remove(tries.max_by_key(room).unwrap_or_default());
            taken.push(at);
            self.spawn(spread.kind, at, None);
        }
    }
}
