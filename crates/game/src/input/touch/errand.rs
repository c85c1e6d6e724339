//! Walking up to someone who was tapped, and talking to them.

use glam::Vec2;
use wickmoor_quest::tables::{TICKS_PER_SECOND, Tables};
use wickmoor_sim::{Actor, ActorId, Button, Input, World};

/// The hero walks straight, so it gives up after this long, in case something is in the way.
const PATIENCE_TICKS: u32 = 3 * TICKS_PER_SECOND;
/// A tap is on an actor if it is this near the middle of its body.
const TAP_REACH_TILES: f32 = 0.9;
/// How far above its feet that middle is taken to be.
const BODY_HEIGHT_TILES: f32 = 0.45;

/// A walk that the hero is taking by itself. It is made of ordinary inputs, so a recording holds it.
pub(crate) struct Errand {
    listener: ActorId,
    ticks_left: u32,
}

impl Errand {
    /// The errand to whoever stands at a position and can be talked to, used or lifted.
    pub(crate) fn to_listener_at(world: &World, tables: &Tables, position: Vec2) -> Option<Errand> {
        let distance = |actor: &Actor| (actor.position() - Vec2::Y * BODY_HEIGHT_TILES).distance(position);
        let near =
            world.possible_listeners(tables).filter(|actor| distance(actor) <= TAP_REACH_TILES.max(actor.radius()));
        let listener = near.min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        // In turns a step has a price, so none is taken unasked.
        let ticks_left = if tables[world.stage().scene].turns { 0 } else { PATIENCE_TICKS };
        Some(Errand { listener: listener.id, ticks_left })
    }

    /// Adds a step or the word to a tick's input. Returns the errand too, unless it is over.
    pub(crate) fn pursue(self, input: Input, world: &World, tables: &Tables) -> (Input, Option<Errand>) {
        if world.hud(tables).listener == Some(self.listener) {
            return (input.pressing(Button::Talk), None);
        }
        let is_free = self.ticks_left > 0 && !world.has_panel() && world.stage().ticks_since_arrival > 0;
        let listener = world.stage().actors.iter().find(|actor| actor.id == self.listener);
        let Some(listener) = listener.filter(|_| is_free) else { return (input, None) };
        let direction = (listener.position() - world.hero().position()).normalize_or_zero();
        (input.walking(direction), Some(Errand { ticks_left: self.ticks_left - 1, ..self }))
    }
}
