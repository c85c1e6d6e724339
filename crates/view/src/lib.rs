//! Turns a world and its events into sprites, lights and sounds. It only reads the world.
//!
//! This crate serves Wickmoor's own game and tools, and promises nothing to other programs.
#![doc(hidden)]

mod assets;
mod atlas;
mod draw;
mod effects;
mod flipbook;
mod frame;
mod gpu;
mod letters;
mod memory;
mod picture;
mod poses;
mod sound;

pub use assets::{check_assets, is_decoding, own_font};
pub use draw::Survey;
pub use effects::Floater;
pub use frame::Frame;
pub use gpu::{install, is_slow, limits};
pub use picture::{icon, picture};
pub use sound::{Audio, Output, SAMPLE_RATE, Volumes, render_music, render_sound};

use atlas::Atlas;
use effects::Effects;
use glam::Vec2;
use memory::Memories;
use wickmoor_quest::tables::{Colour, TICKS, Tables};
use wickmoor_sim::state::ActorId;
use wickmoor_sim::{Event, World};

const DT: f32 = 1.0 / TICKS as f32;
/// SVG pixels in a tile.
pub const TILE: f32 = 48.0;

/// What the player can change to suit their eyes.
#[derive(Clone, Copy)]
pub struct Comfort {
    pub shakes: bool,
    pub flashes: bool,
    /// Light is worked out a tile at a time, which is much less work for a slow adapter.
    pub quick_light: bool,
    /// From -1 to 1.
    pub brightness: f32,
}

/// What has to be remembered from frame to frame to make motion smooth.
pub struct View {
    atlas: Atlas,
    memories: Memories,
    effects: Effects,
    /// Seconds, counted in ticks observed, so that equal runs give equal pictures.
    time: f32,
    ambient: Option<Colour>,
    pub comfort: Comfort,
    /// Above 1, less of the world is shown, and larger.
    pub zoom: f32,
    /// A `cinema` is drawn as plain play is.
    pub ignores_cinema: bool,
    /// How far a cinema has set in, from 0 to 1, and how much closer it has come.
    cinema: f32,
    closeness: f32,
    drawn: [usize; 2],
}

impl View {
    pub fn new(seed: u64) -> View {
        let (atlas, memories) = Default::default();
        let (effects, comfort) =
            (Effects::new(seed), Comfort { shakes: true, flashes: true, quick_light: false, brightness: 0.0 });
        View {
            atlas,
            memories,
            effects,
            time: 0.0,
            ambient: None,
            comfort,
            zoom: 1.0,
            ignores_cinema: false,
            cinema: 0.0,
            closeness: 1.0,
            drawn: [0; 2],
        }
    }

    /// Call when the quest is exchanged for an edit of it.
    pub fn reload(&mut self, old: &Tables, new: &Tables) {
        if old.sprites != new.sprites || old.tilesets != new.tilesets {
            self.atlas = Atlas::default();
        }
    }

    /// Call once for each tick, with that tick's events.
    pub fn observe(&mut self, world: &World, q: &Tables, events: &[Event]) {
        if events.contains(&Event::Arrived) {
            (self.memories, self.ambient, self.time) = Default::default();
            self.effects.clear();
        }
        let cinema = world.cinema(q).filter(|_| !self.ignores_cinema);
        if self.time == 0.0 {
            (self.cinema, self.closeness) = (f32::from(cinema.is_some()), cinema.unwrap_or(1.0));
        }
        self.cinema = (self.cinema + if cinema.is_some() { 2.5 * DT } else { -2.5 * DT }).clamp(0.0, 1.0);
        self.closeness += (cinema.unwrap_or(1.0) - self.closeness) * 0.04;
        self.time += DT;
        let mood = world.mood(q);
        self.ambient = Some(self.ambient.map_or(mood.ambient, |ambient| ambient.lerp(mood.ambient, 0.03)));
        self.memories.observe(world, q, &mood);
        self.effects.observe(world, q, events);
    }

    /// The middle of the screen, in tiles, `blend` of the way from the last tick to this one.
    pub fn camera(&self, world: &World, blend: f32) -> Vec2 {
        let shake = if self.comfort.shakes { self.effects.shake(self.time) } else { Vec2::ZERO };
        world.stage().camera_was.lerp(world.stage().camera, blend) + shake
    }

    /// The quads and the draw calls of the last frame.
    pub fn drawn(&self) -> [usize; 2] {
        self.drawn
    }

    pub fn magnified(&self) -> f32 {
        self.zoom * self.closeness
    }

    /// From 0 in play to 1 in a moment that is only to be watched.
    pub fn cinema(&self) -> f32 {
        self.cinema
    }

    /// The point just above an actor's head.
    pub fn above(&self, actor: ActorId, blend: f32) -> Option<Vec2> {
        self.memories.get(actor).map(|memory| memory.at(blend) - Vec2::Y * memory.height)
    }

    /// Figures that rise from those hurt or healed, for the HUD's type to draw.
    pub fn floaters(&self) -> &[Floater] {
        &self.effects.floaters
    }
}

/// A steady random number from 0 to 1 for the same keys.
fn noise(keys: [i32; 3]) -> f32 {
    let mix = |hash: u32, key: i32| {
        let hash = (hash ^ key as u32).wrapping_mul(0x9e37_79b1);
        (hash ^ hash >> 15).wrapping_mul(0x85eb_ca6b).rotate_left(13)
    };
    (keys.into_iter().fold(0x1234_5678, mix).wrapping_mul(0xc2b2_ae35) >> 8) as f32 / (1 << 24) as f32
}
