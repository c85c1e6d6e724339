//! Sprites: pictures with their animation and lights. Lengths are sprite pixels, of which a tile has 48.

use super::{Asset, Colour, PoseName, SpriteSheet, Tables};
use glam::Vec2;

/// A picture, with all that its declaration adds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sprite {
    /// The name that it is declared with, or else the shortest that tells its file from the others under `art/`.
    pub name: String,
    /// The picture.
    pub file: Asset,
    /// Whether any line names it.
    pub is_used: bool,
    /// Whether it is the look of an actor that moves about.
    pub is_figure: bool,
    /// How it is cut into frames. An SVG has no sheet.
    pub sheet: Option<SpriteSheet>,
    /// How many sprite pixels each of the picture's own covers, if the quest says.
    pub scale: Option<f32>,
    /// The height of the feet above a frame's bottom edge, in the picture's own pixels, if the quest says.
    pub feet: Option<f32>,
    /// The radius of its shadow, in tiles.
    pub shadow: f32,
    /// The groups of an SVG that are animated.
    pub parts: Vec<SpritePart>,
    /// The poses of an SVG's parts that show the figure from different sides. One is chosen at a time.
    pub views: Vec<PoseName>,
    /// The lights that it carries.
    pub lights: Vec<Light>,
    /// The names that `pose` lines ask it for.
    pub asked_poses: Vec<String>,
}

impl Sprite {
    /// Whether it may be only a sketch, or a piece of a pack, that was left under `art/`. A fault in it is no error.
    ///
    /// An SVG directly in that folder is taken to be the maker's own work.
    pub fn may_be_spare(&self) -> bool {
        !self.is_used && (self.sheet.is_some() || self.file.path.matches('/').count() > 1)
    }
}

impl Tables {
    /// The size of a cell, in pixels, of the first scene's map or else of any. Grids of numbers have none.
    pub fn map_cell_size_in_pixels(&self) -> Option<Vec2> {
        let first_tileset =
            self.scenes.get(self.start.index()).and_then(|scene| self.tilesets.get(scene.tileset.index()));
        first_tileset.into_iter().chain(&self.tilesets).find_map(|tileset| tileset.cell_size_in_pixels)
    }
}

/// One of an SVG's top-level groups.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SpritePart {
    /// The group's id.
    pub id: String,
    /// The point that it turns and grows about.
    pub pivot: Vec2,
    /// Whether it stays bright in the dark.
    pub unlit: bool,
    /// The poses that it is drawn in. With none, it is drawn in all.
    pub poses: Vec<PoseName>,
    /// Whether it is one of the sprite's `views`, and so is drawn only when that one is chosen.
    pub is_view: bool,
    /// The poses that it is not drawn in.
    pub unless: Vec<PoseName>,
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
    pub poses: Vec<PoseName>,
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
    /// A move that is made once.
    Ease(Ease),
}

/// A move between where a part is drawn and another position, which takes one period.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ease {
    /// How far it is turned there.
    pub angle: f32,
    /// How far it is moved there.
    pub offset: Vec2,
    /// Its size there, as a factor.
    pub scale: f32,
    /// Its opacity there.
    pub opacity: f32,
    /// The time before it sets off.
    pub delay_seconds: f32,
    /// Whether it starts there, and ends where it is drawn.
    pub is_reversed: bool,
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
    pub poses: Vec<PoseName>,
}
