//! What has run away in this visit to a scene, and what has been done about it.

use crate::fault::Fault;
use serde::{Deserialize, Serialize};
use wickmoor_chart::TransitionId;
use wickmoor_quest::tables::{AbilityId, DialogueId, KindId};

/// The ticks that it takes to make up for one burst of too many events.
const BURST_REST_TICKS: u64 = 20;
/// A scene stops when it has more than this many ticks to make up.
const MAX_OWED_TICKS: u64 = 180;

/// A part of a quest that has gone round without end.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Culprit {
    Transition(KindId, TransitionId),
    /// An ability, as hooks cast it.
    Hook(AbilityId),
    Dialogue(DialogueId),
}

/// The faults of one visit to a scene.
///
/// No runaway may go on slowing the game. One that has a culprit is ended by switching that off for the visit. One that
/// fills the scene stops it, as does a second tick of endless work. Bursts of events stop it only if they keep coming.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Runaways {
    reported: Vec<Fault>,
    switched_off: Vec<Culprit>,
    bursts: Bursts,
    /// The first tick that was cut short because its work had no end.
    first_endless_tick: Option<u64>,
    /// The fault that stops the scene as this tick ends.
    stopping_fault: Option<Fault>,
}

/// The ticks that have had too many events. Each is made up for by a rest, so rare ones do not add up.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Bursts {
    latest_tick: Option<u64>,
    /// The tick by which all of them will have been made up for.
    rested_tick: u64,
}

impl Bursts {
    /// Notes such a tick, and says whether too much rest is now owed.
    fn note(&mut self, now_tick: u64) -> bool {
        if self.latest_tick != Some(now_tick) {
            self.latest_tick = Some(now_tick);
            self.rested_tick = self.rested_tick.max(now_tick) + BURST_REST_TICKS;
        }
        self.rested_tick > now_tick + MAX_OWED_TICKS
    }
}

impl Runaways {
    /// Notes a fault, and says whether it is new.
    pub(crate) fn note(&mut self, fault: &Fault, now_tick: u64) -> bool {
        let must_stop = match fault {
            Fault::TooManyActors(_) | Fault::TooManyDeliveries(_) => true,
            Fault::TooManyEvents(_) | Fault::EndlessEvents(_) => self.bursts.note(now_tick),
            Fault::TooManyActions => self.note_endless_tick(now_tick),
            Fault::EndlessChart { .. } | Fault::EndlessCasts(_) | Fault::EndlessDialogue(_) => false,
            Fault::SpawnTooLarge(_)
            | Fault::NoRoomToSpread { .. }
            | Fault::PatternTooLarge(_)
            | Fault::EndlessGifts(_)
            | Fault::TooManyDialogues(_)
            | Fault::Arithmetic(_) => false,
        };
        if must_stop {
            self.stop_scene(fault);
        }
        let is_new = !self.reported.contains(fault);
        if is_new {
            self.reported.push(fault.clone());
        }
        is_new
    }

    /// Notes that a tick's work had no end, and says whether an earlier one's had none either.
    pub(crate) fn note_endless_tick(&mut self, now_tick: u64) -> bool {
        *self.first_endless_tick.get_or_insert(now_tick) != now_tick
    }

    /// Has the scene stop as this tick ends.
    pub(crate) fn stop_scene(&mut self, fault: &Fault) {
        self.stopping_fault.get_or_insert_with(|| fault.clone());
    }

    pub(crate) fn take_stopping_fault(&mut self) -> Option<Fault> {
        self.stopping_fault.take()
    }

    pub(crate) fn switch_off(&mut self, culprit: Culprit) {
        if !self.is_switched_off(culprit) {
            self.switched_off.push(culprit);
        }
    }

    #[inline]
    pub(crate) fn is_switched_off(&self, culprit: Culprit) -> bool {
        self.switched_off.contains(&culprit)
    }
}
