//! Sprites: pictures with their animation and lights. Lengths are an SVG's pixels, unless a field says otherwise.

use super::{Asset, Colour, SpriteId};
use crate::span::Span;
use glam::Vec2;

/// A picture under `art/`, with all that its declaration adds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sprite {
    /// The file's name, without its folders and its extension.
    pub name: String,
    /// The picture.
    pub file: Asset,
    /// How it is cut into frames. An SVG has no sheet.
    pub sheet: Option<SpriteSheet>,
    /// The radius of its shadow, in tiles.
    pub shadow: f32,
    /// The groups of an SVG that are animated.
    pub parts: Vec<SpritePart>,
    /// The lights that it carries.
    pub lights: Vec<Light>,
}

/// The way that a PNG or an Aseprite file is cut and drawn. Lengths are the picture's own pixels.
#[derive(Clone, Debug, PartialEq)]
pub struct SpriteSheet {
    /// The width of a frame, in place of the whole picture's.
    pub frame_width: Option<u32>,
    /// The height of a frame, in place of the whole picture's.
    pub frame_height: Option<u32>,
    /// How many of a tile's 48 pixels each of its own covers.
    pub scale: f32,
    /// The height of the feet above a frame's bottom edge.
    pub feet: f32,
    /// The frames of each pose.
    pub runs: Vec<Frames>,
}

/// The frames of a sheet that one pose shows.
#[derive(Clone, Debug, PartialEq)]
pub struct Frames {
    /// The pose's name.
    pub pose: String,
    /// The first frame, counted from 0.
    pub first: usize,
    /// The last frame, counted from 0.
    pub last: usize,
    /// The time for which each is shown.
    pub seconds_each: f32,
}

/// One of an SVG's top-level groups.
#[derive(Clone, Debug, PartialEq)]
pub struct SpritePart {
    /// The group's id.
    pub id: String,
    /// The point that it turns and grows about.
    pub pivot: Vec2,
    /// Whether it stays bright in the dark.
    pub unlit: bool,
    /// The poses that it is drawn in. With none, it is drawn in all.
    pub poses: Vec<String>,
    /// The poses that it is not drawn in.
    pub unless: Vec<String>,
    /// Its motions, which add up.
    pub motions: Vec<PartMotion>,
}

/// A repeating motion of a part.
#[derive(Clone, Debug, PartialEq)]
pub struct PartMotion {
    /// What it does.
    pub sway: Sway,
    /// The time that one round takes.
    pub period: f32,
    /// How far round it starts, from 0 to 1.
    pub phase: f32,
    /// The poses that it applies in. With none, it applies in all.
    pub poses: Vec<String>,
}

/// What a motion does to a part.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sway {
    /// A turn to and fro, by this angle.
    Swing(f32),
    /// A move to and fro, by this much.
    Slide(Vec2),
    /// A growing and shrinking, by this share of its size.
    Pulse(f32),
    /// This many turns in each period.
    Spin(f32),
    /// A fading and return, by this share of its opacity.
    Flicker(f32),
    /// A showing for one slice of the period.
    Frame {
        /// The slice, counted from 0.
        index: u32,
        /// The number of slices.
        of: u32,
    },
    /// A fixed position.
    Hold {
        /// How far it is turned.
        angle: f32,
        /// How far it is moved.
        offset: Vec2,
        /// Its size, as a factor.
        scale: f32,
    },
}

/// A light that a sprite carries.
#[derive(Clone, Debug, PartialEq)]
pub struct Light {
    /// Its colour.
    pub colour: Colour,
    /// How far it reaches, in tiles.
    pub radius: f32,
    /// The radius of its halo, in tiles.
    pub glow: f32,
    /// Where it is, from the feet.
    pub at: Vec2,
    /// The share of its radius by which it wavers.
    pub flicker: f32,
    /// The poses that it shines in. With none, it shines in all.
    pub poses: Vec<String>,
}

/// A pose that the rules give an actor by themselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pose {
    /// Standing.
    Idle,
    /// Walking.
    Move,
    /// Beginning a cast.
    Windup,
    /// Letting a cast go.
    Attack,
    /// Having just been hit.
    Hurt,
    /// Having died.
    Dead,
}

impl Pose {
    /// The names of all these poses.
    pub const NAMES: [&str; 6] = [
        Pose::Idle.name(),
        Pose::Move.name(),
        Pose::Windup.name(),
        Pose::Attack.name(),
        Pose::Hurt.name(),
        Pose::Dead.name(),
    ];

    /// Its name, as a quest writes it.
    pub const fn name(self) -> &'static str {
        match self {
            Pose::Idle => "idle",
            Pose::Move => "move",
            Pose::Windup => "windup",
            Pose::Attack => "attack",
            Pose::Hurt => "hurt",
            Pose::Dead => "dead",
        }
    }
}

/// A `pose` line. Whether the pose exists may only show once a picture is decoded.
#[derive(Clone, Debug, PartialEq)]
pub struct NamedPose {
    /// The pose's name.
    pub name: String,
    /// The sprites of every actor that has the line.
    pub sprites: Vec<SpriteId>,
    /// Where the name is written.
    pub span: Span,
}
