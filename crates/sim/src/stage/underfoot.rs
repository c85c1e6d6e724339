//! What the ground is doing to actors: who falls or hops, who was lately hurt, and where the hero last stood.

use super::Stage;
use super::actors::ActorId;
use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use wickmoor_quest::tables::{Surface, Tables};

/// How many of the hero's safe cells are remembered.
const REMEMBERED_FOOTINGS: usize = 16;
const FALL_FRAMES: u64 = 36;
const RETURN_FRAMES: u64 = 18;
/// A hop takes the first of these, and the second for each tile that it covers.
const HOP_BASE_FRAMES: u64 = 12;
const HOP_FRAMES_PER_TILE: f32 = 6.0;

/// The state of the rules of the ground. It stays empty in a scene that has none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Underfoot {
    pub tumbles: BTreeMap<ActorId, Tumble>,
    /// For each actor that the ground has lately hurt, the tick from which it may do so again.
    pub next_hurt_ticks: BTreeMap<ActorId, u64>,
    /// The step of each thing that was being pushed a tick ago, which it repeats if it comes to rest on ice.
    pub skids: BTreeMap<ActorId, IVec2>,
    /// The safe cells that the hero has stood in: the first since it was put down, and then the latest few in order.
    pub footings: Vec<IVec2>,
    /// The ticks for which the hero has been walking against a ledge.
    pub ticks_at_ledge: u8,
}

/// A movement that an actor has no say in.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tumble {
    pub kind: TumbleKind,
    pub from: Vec2,
    pub to: Vec2,
    pub start_frame: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum TumbleKind {
    /// Over a ledge.
    Hop,
    /// Into a pit.
    Fall,
    /// It has fallen, and is out of sight for good.
    Gone,
    /// The hero is back from a pit, and waits a moment so as not to walk straight in again.
    Return,
}

impl Tumble {
    pub(crate) fn length_in_frames(&self) -> u64 {
        match self.kind {
            TumbleKind::Hop => HOP_BASE_FRAMES + (self.from.distance(self.to) * HOP_FRAMES_PER_TILE) as u64,
            TumbleKind::Fall | TumbleKind::Gone => FALL_FRAMES,
            TumbleKind::Return => RETURN_FRAMES,
        }
    }

    /// How far along it is on a frame, from 0 to 1.
    pub(crate) fn progress(&self, frame: u64) -> f32 {
        (frame.saturating_sub(self.start_frame) as f32 / self.length_in_frames() as f32).min(1.0)
    }
}

impl Underfoot {
    pub(crate) fn note_footing(&mut self, cell: IVec2) {
        if self.footings.last() == Some(&cell) {
            return;
        }
        if self.footings.len() == REMEMBERED_FOOTINGS {
            self.footings.remove(1);
        }
        self.footings.push(cell);
    }
}

impl Stage {
    /// The rules of the ground in a cell.
    pub fn surface_at(&self, tables: &Tables, cell: IVec2) -> Surface {
        tables[self.scene].surface(tables, self.layers(tables), cell)
    }

    /// Whether an actor is falling into a pit, coming back from one, or hopping over a ledge.
    #[inline]
    pub fn is_tumbling(&self, actor: ActorId) -> bool {
        !self.underfoot.tumbles.is_empty() && self.underfoot.tumbles.contains_key(&actor)
    }

    /// Whether anyone can still be seen to tumble.
    pub fn has_tumbler(&self) -> bool {
        self.underfoot.tumbles.values().any(|tumble| tumble.kind != TumbleKind::Gone)
    }
}
