//! The places where a run went wrong: where the hero fell, and where the bot timed out.

use super::counts::{place_name, source_name};
use super::sketch::Sketch;
use glam::Vec2;
use std::sync::Arc;
use wickmoor_quest::tables::{Gait, KindId, Tables};
use wickmoor_sim::{ActorId, Event, Harm, World};

/// The most blows that are kept from before the last.
const MOST_EARLIER_BLOWS: usize = 30;

/// A death or a timeout, and where it happened.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mishap {
    pub kind: MishapKind,
    /// The scene's name, with its floor if it has several.
    pub place_name: String,
    /// Where the hero was. For the death of a hero that is a pointer, it is where the last blow came from.
    pub position: Vec2,
    /// Where the hero came into this place.
    pub arrival: Vec2,
    /// For the death of a hero that is a pointer, where the blows before the last came from.
    pub earlier_blows: Vec<Vec2>,
    /// Whether the hero was a pointer.
    pub is_pointer: bool,
    pub sketch: Arc<Sketch>,
}

/// What went wrong.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum MishapKind {
    /// The hero fell. `cause` names the source of the last blow, and is empty if that is not known.
    Death {
        cause: String,
    },
    Timeout,
}

/// The mishaps of a run so far, and what must be remembered to place the next.
#[derive(Default)]
pub(super) struct MishapLog {
    pub mishaps: Vec<Mishap>,
    arrival: Vec2,
    /// The source of the latest blow on the hero in this place.
    last_cause: String,
    is_pointer: bool,
    /// While the hero is a pointer, the living actors as they were a tick ago. One may strike and vanish in a tick.
    bystanders: Vec<Bystander>,
    /// While the hero is a pointer, where the latest blows in this place came from.
    blows: Vec<Vec2>,
}

struct Bystander {
    id: ActorId,
    kind: KindId,
    position: Vec2,
}

impl MishapLog {
    pub(super) fn new(world: &World) -> MishapLog {
        MishapLog { arrival: world.hero().position(), ..MishapLog::default() }
    }

    /// Takes in the tick that has just been played.
    pub(super) fn note_tick(&mut self, world: &World, tables: &Tables, events: &[Event]) {
        for event in events {
            match event {
                Event::Arrived => {
                    self.arrival = world.hero().position();
                    self.last_cause.clear();
                    self.bystanders.clear();
                    self.blows.clear();
                }
                Event::Harm(harm) if harm.on_hero && harm.amount > 0.0 => self.note_blow(harm, world, tables),
                _ => {}
            }
        }
        if world.hero().is_alive() {
            self.is_pointer = world.hero_move(tables).is_some_and(|movement| movement.gait == Gait::Pointer);
        }
        self.bystanders.clear();
        if self.is_pointer {
            let stage = world.stage();
            for actor in stage.actors.iter().filter(|actor| actor.is_alive() && actor.id != stage.director().id) {
                self.bystanders.push(Bystander { id: actor.id, kind: actor.kind, position: actor.position() });
            }
        }
    }

    pub(super) fn note_death(&mut self, world: &World, tables: &Tables) {
        let cause = std::mem::take(&mut self.last_cause);
        let mut earlier_blows = std::mem::take(&mut self.blows);
        let position = earlier_blows.pop().unwrap_or(world.hero().position());
        let death = self.mishap(MishapKind::Death { cause }, position, world, tables);
        self.mishaps.push(Mishap { earlier_blows, ..death });
    }

    pub(super) fn note_timeout(&mut self, world: &World, tables: &Tables) {
        self.mishaps.push(self.mishap(MishapKind::Timeout, world.hero().position(), world, tables));
    }

    fn note_blow(&mut self, harm: &Harm, world: &World, tables: &Tables) {
        source_name(harm, tables).clone_into(&mut self.last_cause);
        if !self.is_pointer {
            self.blows.clear();
            return;
        }
        if self.blows.len() > MOST_EARLIER_BLOWS {
            self.blows.remove(0);
        }
        self.blows.push(self.attackers_position(harm, world).unwrap_or(world.hero().position()));
    }

    /// Where the dealer of a blow was. A blow names only a kind, so this is known if there was just one of that kind,
    /// or if one of them has gone with the blow.
    fn attackers_position(&self, harm: &Harm, world: &World) -> Option<Vec2> {
        let suspects: Vec<&Bystander> = self.bystanders.iter().filter(|one| Some(one.kind) == harm.by).collect();
        if let [only] = suspects[..] {
            return Some(only.position);
        }
        let gone = suspects.iter().find(|one| world.stage().actor(one.id).is_none_or(|actor| !actor.is_alive()))?;
        Some(gone.position)
    }

    fn mishap(&self, kind: MishapKind, position: Vec2, world: &World, tables: &Tables) -> Mishap {
        let sketch = Sketch::around(position, world, tables);
        // A whole game may retry one scene for hours.
        let sketch = match self.mishaps.last() {
            Some(last) if *last.sketch == sketch => Arc::clone(&last.sketch),
            _ => Arc::new(sketch),
        };
        Mishap {
            kind,
            place_name: place_name(world, tables),
            position,
            arrival: self.arrival,
            earlier_blows: Vec::new(),
            is_pointer: self.is_pointer,
            sketch,
        }
    }
}
