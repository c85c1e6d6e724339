//! Getting free when the hero is walking on the spot.

use glam::Vec2;
use wickmoor_sim::Random;

/// How long the hero walks on the spot before the bot tries another way.
const SNAGGED_TICKS: u64 = 90;
/// How long it then tries that way for.
const SIDETRACK_TICKS: u64 = 45;
/// A lighter push of the stick than this is no attempt to go anywhere.
const FIRM_PUSH: f32 = 0.7;
/// A hero who has gone further than this is not snagged.
const SPOT_RADIUS_IN_TILES: f32 = 0.4;

/// A watch on whether walking is getting the hero anywhere.
#[derive(Default)]
pub(super) struct SnagWatch {
    /// Where the hero has been since `on_spot_since_tick`.
    spot: Vec2,
    on_spot_since_tick: u64,
    /// The direction that is being tried instead, until `sidetrack_until_tick`.
    sidetrack: Vec2,
    sidetrack_until_tick: u64,
}

impl SnagWatch {
    /// The wished direction or, for a moment, a random one if the wish has been getting the hero nowhere.
    pub(super) fn steer(&mut self, wish: Vec2, position: Vec2, now: u64, random: &mut Random) -> Vec2 {
        if now < self.sidetrack_until_tick {
            return self.sidetrack;
        }
        if wish.length() < FIRM_PUSH || position.distance(self.spot) > SPOT_RADIUS_IN_TILES {
            self.spot = position;
            self.on_spot_since_tick = now;
        } else if now > self.on_spot_since_tick + SNAGGED_TICKS {
            self.sidetrack = random.direction();
            self.sidetrack_until_tick = now + SIDETRACK_TICKS;
            self.spot = position;
            self.on_spot_since_tick = self.sidetrack_until_tick;
        }
        wish
    }
}
