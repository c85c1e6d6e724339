//! How an actor looks while it hops or falls.

use crate::stage::{ActorId, Stage, TumbleKind};

/// The height of the top of a hop, in tiles.
const HOP_HEIGHT: f32 = 0.7;
/// How far the feet of someone who falls sink below the ground, in tiles.
const FALL_DEPTH: f32 = 0.2;
/// The height from which the hero drops back onto safe ground, in tiles.
const RETURN_HEIGHT: f32 = 0.5;

/// The changes that a hop or a fall makes to an actor's picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TumbleLook {
    /// How far above the ground it is, in tiles.
    pub height: f32,
    /// Its size, as a factor. It is 0 once it has fallen out of sight.
    pub size: f32,
}

impl TumbleLook {
    const STANDING: TumbleLook = TumbleLook { height: 0.0, size: 1.0 };

    pub(super) fn of(stage: &Stage, actor: ActorId) -> TumbleLook {
        let Some(tumble) = stage.underfoot.tumbles.get(&actor) else { return TumbleLook::STANDING };
        let done = tumble.progress(stage.frames);
        let left = 1.0 - done;
        match tumble.kind {
            TumbleKind::Hop => TumbleLook { height: HOP_HEIGHT * 4.0 * done * left, size: 1.0 },
            TumbleKind::Fall | TumbleKind::Gone => TumbleLook { height: -FALL_DEPTH * done, size: 1.0 - done * done },
            TumbleKind::Return => TumbleLook { height: RETURN_HEIGHT * left * left, size: 1.0 },
        }
    }
}
