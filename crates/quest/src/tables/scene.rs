//! Scenes, their tiles and their trials.

use super::*;
use glam::{IVec2, Vec2};
use std::collections::BTreeMap;
use wickmoor_tilemap::Grid;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub name: String,
    pub template: bool,
    pub title: String,
    pub tileset: TilesetId,
    pub layout: Layout,
    pub turns: bool,
    /// The actor that runs the scene's own states.
    pub director: KindId,
    pub hero: KindId,
    pub hero_at: Option<MarkerId>,
    pub markers: BTreeMap<MarkerId, Rect>,
    pub doors: Vec<Guarded<(MarkerId, Destination)>>,
    pub placed: Vec<Guarded<(KindId, Vec2)>>,
    pub spread: Vec<Spread>,
    pub vars: Vec<(GlobalId, Expr)>,
    pub practice: Actions,
    pub trial: Option<Trial>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Layout {
    Layers(Vec<Grid<i32>>),
    Floors(Vec<Grid<i32>>),
    Maze { cells: IVec2, passage: i32, wall: i32, floor: i32 },
}

impl Layout {
    /// In tiles; of the largest, if there are several floors.
    pub fn size(&self) -> IVec2 {
        match self {
            Layout::Layers(grids) | Layout::Floors(grids) => grids.iter().map(Grid::size).fold(IVec2::ZERO, IVec2::max),
            Layout::Maze { cells, passage, .. } => {
                cells.saturating_mul(IVec2::splat(passage + 1)).saturating_add(IVec2::ONE)
            }
        }
    }
}

impl Default for Layout {
    fn default() -> Self {
        Layout::Layers(Vec::new())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

impl Rect {
    pub fn middle(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spread {
    pub kind: KindId,
    pub count: u32,
    pub clear: f32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trial {
    pub title: String,
    pub leave: Destination,
    pub again: Option<MarkerId>,
    pub intro: String,
    pub controls: Vec<(String, String)>,
    pub score_label: String,
    pub score: Expr,
    pub lower_is_better: bool,
    /// From bronze up.
    pub medals: Vec<MedalRule>,
    pub reward: Option<Reward>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Medal {
    Bronze = 1,
    Silver,
    Gold,
}

impl Medal {
    pub const ALL: [Medal; 3] = [Medal::Bronze, Medal::Silver, Medal::Gold];

    pub fn name(self) -> &'static str {
        ["bronze", "silver", "gold"][self as usize - 1]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct MedalRule {
    pub medal: Medal,
    pub earned: Expr,
    pub hint: String,
    pub gives: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Reward {
    pub flag: GlobalId,
    pub title: String,
    pub text: String,
    pub icon: Option<SpriteId>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tileset {
    pub grounds: Vec<Ground>,
    pub tiles: BTreeMap<i32, Tile>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ground {
    pub colour: Colour,
    pub edge: Colour,
    /// Pictures, and the share of tiles that get one.
    pub scatter: Vec<(Vec<SpriteId>, f32)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tile {
    pub ground: Option<usize>,
    pub solid: Solid,
    pub spawn: Option<KindId>,
    pub role: Option<Role>,
    pub stands: Vec<Stand>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Solid {
    #[default]
    No,
    Low,
    Wall,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Entrance,
    Exit,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stand {
    pub sprites: Vec<SpriteId>,
    pub jitter: f32,
    pub density: f32,
    pub flat: bool,
}
