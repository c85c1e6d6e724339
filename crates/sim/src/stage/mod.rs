//! The scene being played, and everything in it, as plain data.
//!
//! Entering a scene builds a new [`Stage`], so nothing of the last scene can outlive it. The types here answer
//! questions about themselves, but the rules that change them from tick to tick are in `systems`.

mod actors;
mod block;
mod book;
mod cast;
mod course;
mod crowd;
mod entry;
mod handling;
mod mail;
mod occupancy;
mod panel;
mod room_visit;
mod round;
mod runaways;
mod scripts;
mod shot;
mod tiles;
mod underfoot;
mod walls;
mod zone;

pub use actors::{Actor, ActorId, Actors, Intent};
pub(crate) use actors::{
    ActorIndex, ActorRecipe, ActorSummary, Cooldown, CurrentCast, DashMotion, Gauge, KNOCKBACK_DECAY, LastingLine,
    Life, Shield, Timer, Wakefulness,
};
pub(crate) use block::Block;
pub use block::area_blocked;
pub(crate) use book::Book;
pub use book::{BookPage, BookTarget, ItemOption};
pub use cast::Caster;
pub(crate) use cast::{Cast, CastId, CastPhase};
pub(crate) use course::{Attempt, Course, Leg, Way};
pub(crate) use crowd::{Crowd, Disc};
pub use entry::{Entry, Spot};
pub(crate) use handling::{Grip, Handling, Load, Slide, Throw};
pub(crate) use mail::{Letter, LetterOwner, Sender, Signal};
pub(crate) use occupancy::{OccupancyMap, Outlook};
pub use panel::{Answer, Outcome, PanelChoice};
pub(crate) use panel::{AnsweredQuestion, Conversation, OpenPanel, PanelContent};
pub(crate) use room_visit::{CameraSlide, RoomVisit};
pub(crate) use round::{BLOW_FRAMES, Round, STEP_FRAMES, TurnPhase};
pub(crate) use runaways::{Culprit, Runaways};
pub(crate) use scripts::{Origin, Pause, ScriptKey, ScriptRun, ScriptedWalk, Scripts};
pub use shot::{Ellipse, EllipseFlight, Remnant, Shot};
pub(crate) use shot::{Flight, HomingFlight, REMEMBERED_VICTIMS};
pub use tiles::TilePlace;
pub(crate) use underfoot::{Tumble, TumbleKind};
pub use walls::{Sightlines, Walls};
pub(crate) use wickmoor_quest::tables::{meets_walls, wall_radius};
pub use zone::Zone;

use crate::navigation::Wayfinding;
use crate::save::progress::TrialRecord;
use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, VecDeque};
use wickmoor_chart::Agenda;
use wickmoor_quest::tables::{MarkerId, Medal, PlacementId, Rect, Region, Role, SceneId, Tables, Tile};
use wickmoor_tilemap::Grid;

/// How long the screen takes to go dark when the hero leaves, and to come back on arriving.
pub(crate) const FADE_TICKS: u64 = 16;

/// The scene being played.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stage {
    /// Which of the quest's scenes it is.
    pub scene: SceneId,
    /// Which of the scene's floors it is, counted from 0.
    pub floor: usize,
    /// The game time, which timers and cooldowns go by. In turns, it leaps by a second each turn.
    pub time_ticks: u64,
    /// The ticks played, which animations go by. In turns, they run on while the player thinks.
    pub frames: u64,
    /// The ticks since the hero arrived, including those spent under a panel.
    pub ticks_since_arrival: u64,
    /// Whether the last tick left everything where it was, as it does under a panel or in a hit-stop.
    pub is_still: bool,
    /// The actors, the scene's director and the hero among them.
    pub actors: Actors,
    /// The shots in flight.
    pub shots: Vec<Shot>,
    /// The areas that are warning or striking.
    pub zones: Vec<Zone>,
    /// The shots that have stuck where they struck.
    pub remnants: Vec<Remnant>,
    /// What stops feet, shots and sight.
    pub walls: Walls,
    /// The cells that have been seen. It is empty unless the scene's fog remembers.
    pub explored: Grid<bool>,
    /// The position at the middle of the screen.
    pub camera: Vec2,
    /// Where the camera was a tick ago.
    pub previous_camera: Vec2,
    /// The room that the hero is in, and the camera's way there.
    pub(crate) visit: RoomVisit,
    /// The tiles, if they are not the quest's: those of a maze, or a copy in which some have been changed.
    pub(crate) own_layers: Vec<Grid<i32>>,
    pub(crate) tile_changes: tiles::TileChanges,
    pub(crate) underfoot: underfoot::Underfoot,
    /// The keys under which the progress has the memories of the things that are placed here.
    pub(crate) roster_keys: BTreeMap<PlacementId, String>,
    pub(crate) casts: Vec<Cast>,
    pub(crate) mail: Agenda<Letter>,
    /// The last id that was given to an actor or a cast.
    pub(crate) last_id: u32,
    pub(crate) hit_stop: HitStop,
    pub(crate) handling: Handling,
    pub(crate) round: Round,
    pub(crate) wayfinding: Wayfinding,
    pub(crate) attempt: TrialAttempt,
    pub(crate) departure: Option<Departure>,
    pub(crate) scripts: Scripts,
    /// The dialogues that wait for the open panel to close.
    pub(crate) waiting_conversations: VecDeque<Conversation>,
    /// The introduction or the ending that waits for those dialogues.
    pub(crate) waiting_panel: Option<PanelContent>,
    /// Where the hero came in.
    pub(crate) arrival_spot: Spot,
    /// The doors that the hero arrived on or against, and has not yet left.
    pub(crate) doors_underfoot: Vec<MarkerId>,
    /// The first frame on which the hero may cross an edge.
    pub(crate) next_edge_frame: u64,
    /// In turns, the hero's step that the walls have refused in this tick. It may lead into a door, or over an edge.
    pub(crate) refused_step: Option<IVec2>,
    pub(crate) runaways: Runaways,
}

/// The short pause that gives weight to a blow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct HitStop {
    pub ticks_left: u8,
    /// The first frame on which another may begin.
    pub next_allowed_frame: u64,
}

/// One attempt at the scene's trial.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct TrialAttempt {
    pub score: f64,
    pub medal: Option<Medal>,
    /// The trial's record as it stood when this attempt began.
    pub record_before: TrialRecord,
    /// Whether the trial's reward was given in this attempt.
    pub is_rewarded: bool,
    /// Whether a `finish` action has run.
    pub is_finished: bool,
    pub is_assisted: bool,
    pub is_skipped: bool,
}

/// The fade during which the hero leaves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Departure {
    pub route: Route,
    pub elapsed_ticks: u64,
}

/// Where the hero is leaving for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Route {
    ToScene(Entry),
    ToNextFloor,
}

impl Stage {
    /// The actor that runs the scene's own states.
    pub fn director(&self) -> &Actor {
        &self.actors[ActorIndex::DIRECTOR]
    }

    /// The actor with an id, if it is still in the scene.
    pub fn actor(&self, id: ActorId) -> Option<&Actor> {
        self.actors.get(id)
    }

    /// What the hero is carrying.
    pub fn carried(&self) -> Option<&Actor> {
        self.actor(self.handling.load()?.thing)
    }

    /// Whether an actor is being carried, is flying, or is sliding from one cell to the next.
    pub fn is_off_ground(&self, actor: &Actor) -> bool {
        actor.is_aloft() || self.handling.slide_of(actor.id).is_some()
    }

    /// The tiles in a cell, lowest layer first.
    pub fn tiles_at<'a>(&'a self, tables: &'a Tables, cell: IVec2) -> impl Iterator<Item = &'a Tile> {
        let tileset = &tables[tables[self.scene].tileset];
        self.layers(tables).iter().filter_map(move |layer| tileset.tile(layer.get(cell)?))
    }

    /// The part of the map that is on the screen.
    pub fn screen(&self, tables: &Tables) -> Rect {
        let half_size = tables.style.view_size / 2.0;
        Rect { min: self.camera - half_size, max: self.camera + half_size }
    }

    /// How far the screen has faded, from 0 in plain sight to 1 in the dark between scenes.
    pub fn darkness(&self) -> f32 {
        let dark_ticks = match self.departure {
            Some(departure) => departure.elapsed_ticks,
            None => FADE_TICKS.saturating_sub(self.ticks_since_arrival),
        };
        dark_ticks as f32 / FADE_TICKS as f32
    }

    /// The score so far in the scene's trial.
    pub fn score(&self) -> f64 {
        self.attempt.score
    }

    /// Whether a scene that is played in turns is waiting for the player.
    pub fn awaits_hero(&self) -> bool {
        self.round.phase == TurnPhase::Choosing
    }

    pub(crate) fn has_role_at(&self, tables: &Tables, cell: IVec2, role: Role) -> bool {
        self.tiles_at(tables, cell).any(|tile| tile.role == Some(role))
    }

    /// The area of a marker, if this scene has it.
    pub(crate) fn marker_area<'a>(&self, tables: &'a Tables, marker: MarkerId) -> Option<Region<'a>> {
        tables[self.scene].region(marker)
    }

    /// The living actor that takes up a cell, in a scene that is played in turns.
    pub(crate) fn occupant(&self, tables: &Tables, cell: IVec2) -> Option<ActorIndex> {
        let takes_room = |actor: &Actor| actor.is_alive() && !actor.is_aloft() && tables[actor.kind].body.takes_room();
        self.actors.in_cell(cell).filter(|&index| takes_room(&self.actors[index])).min()
    }

    /// The living actor that `blocks` a cell.
    pub(crate) fn blocker_at(&self, cell: IVec2) -> Option<ActorIndex> {
        let index = self.actors.index_of(self.walls.blocker_at(cell)?)?;
        self.actors[index].is_alive().then_some(index)
    }

    /// The walls that stand in the way of an actor's sight and blows. It need not still be there.
    #[inline]
    pub(crate) fn sightlines_of(&self, id: ActorId) -> Sightlines<'_> {
        if self.walls.blocks().is_empty() {
            return self.walls.sightlines();
        }
        self.actor(id).map_or(self.walls.sightlines(), |actor| self.walls.seen_by(actor))
    }

    /// A caster's nearest enemy that is within `range` of a position, with no wall between.
    pub(crate) fn nearest_enemy_in_sight(&self, from: Vec2, range: f32, caster: Caster) -> Option<&Actor> {
        let sightlines = self.sightlines_of(caster.id);
        let index = self.actors.nearest_enemy(from, range, caster.side, |enemy| sightlines.reaches(from, enemy))?;
        Some(&self.actors[index])
    }

    /// A new id, for an actor or a cast.
    pub(crate) fn next_id(&mut self) -> u32 {
        self.last_id = self.last_id.wrapping_add(1);
        self.last_id
    }

    /// Begins the fade, unless the hero is already leaving.
    pub(crate) fn depart(&mut self, route: Route) {
        if self.departure.is_none() {
            self.departure = Some(Departure { route, elapsed_ticks: 0 });
        }
    }

    pub(crate) fn has_ending_waiting(&self) -> bool {
        matches!(self.waiting_panel, Some(PanelContent::Ending { .. }))
    }

    /// Ends the hero's turn, with the pause that shows a blow.
    pub(crate) fn end_hero_turn(&mut self) {
        self.round.begin_phase(TurnPhase::HeroActs, self.frames + BLOW_FRAMES);
    }

    /// Whether a step between cells squeezes past no corner.
    pub(crate) fn has_room_to_step(&self, from: IVec2, step: IVec2) -> bool {
        self.walls.has_room_to_step(from, step)
    }

    /// Whether a step between cells leads to a free cell, and squeezes past no corner.
    pub(crate) fn can_step(&self, tables: &Tables, from: IVec2, step: IVec2) -> bool {
        self.walls.can_step(from, step) && self.occupant(tables, from + step).is_none()
    }
}
