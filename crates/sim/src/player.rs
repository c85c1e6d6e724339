//! The player: which actor is theirs, what their controls remember, and what they take from scene to scene.

use crate::input::Assists;
use crate::stage::{Actor, ActorId, BookPage, Gauge, Stage};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use wickmoor_quest::tables::KindId;

/// The ticks for which a press that comes too early still counts.
const PRESS_BUFFER_TICKS: u8 = 6;

/// The person who plays. A stage is thrown away with its scene, so whatever must outlive a scene belongs here.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Player {
    /// The hero, which is the actor that they control in the scene in play.
    pub actor: ActorId,
    pub(crate) controls: Controls,
    /// What the hero is taking along. It is packed on leaving a scene, and unpacked on arriving in the next.
    pub(crate) luggage: Option<Luggage>,
}

/// What the controls remember from one tick to the next.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Controls {
    pub assists: Assists,
    /// Where the hero last aimed, for telling whether the pointer has moved.
    pub last_aim: Option<Vec2>,
    /// Whether the pointer has moved or clicked since the actors last moved.
    pub has_pointed: bool,
    pub buffered_press: Option<BufferedPress>,
    /// The ticks for which a press of the dodge button still counts.
    pub dodge_ticks_left: u8,
    /// The hotbar slot that the second button casts.
    pub second_slot: Option<u8>,
    /// The page of the book that was asked for while it was not the hero's turn.
    pub wanted_page: Option<BookPage>,
    /// A bit for each button that has been held since a panel was open. These do not spill into play.
    pub muted_buttons: u32,
}

/// A press of a hotbar slot that has not been cast yet.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct BufferedPress {
    pub slot: u8,
    ticks_left: u8,
}

impl Controls {
    pub(crate) fn buffer_press(&mut self, slot: u8) {
        self.buffered_press = Some(BufferedPress { slot, ticks_left: PRESS_BUFFER_TICKS });
    }

    /// Counts a tick in which the buffered press could not be cast, and drops the press once its time is up.
    pub(crate) fn age_buffered_press(&mut self) {
        match &mut self.buffered_press {
            Some(press) if press.ticks_left > 0 => press.ticks_left -= 1,
            _ => self.buffered_press = None,
        }
    }
}

/// All that a hero takes from one scene or floor to the next. It is only given to a hero of the same kind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Luggage {
    pub hero_kind: KindId,
    /// There are none for a hero who left dead, and who arrives with everything full.
    pub vitals: Option<Vitals>,
    pub summons: Vec<TravellingSummon>,
}

/// A hero's health and light.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Vitals {
    pub health: Gauge,
    pub light: Gauge,
}

/// A summon that follows its owner to the next scene.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TravellingSummon {
    pub kind: KindId,
    /// How much longer it lasts, unless it lasts for good.
    pub ticks_left: Option<u64>,
}

impl Luggage {
    /// What a hero takes on leaving a stage.
    pub(crate) fn pack(stage: &Stage, hero: &Actor) -> Luggage {
        let mut summons = Vec::new();
        for actor in &stage.actors {
            if actor.is_alive() && !actor.is_aloft() && actor.is_summon_of(hero.id) {
                let ticks_left = actor.expiry_tick.map(|tick| tick.saturating_sub(stage.time_ticks));
                summons.push(TravellingSummon { kind: actor.kind, ticks_left });
            }
        }
        let vitals = Vitals { health: hero.health_gauge(), light: hero.light_gauge() };
        Luggage { hero_kind: hero.kind, vitals: hero.is_alive().then_some(vitals), summons }
    }
}
