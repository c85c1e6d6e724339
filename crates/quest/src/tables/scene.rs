//! Scenes, their tiles and their trials.

use super::*;
use glam::{IVec2, Vec2, Vec4};
use std::collections::BTreeMap;
use wickmoor_tilemap::Grid;
use wickmoor_tilemap::tiled::{Cut, Picture, unflipped};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub name: String,
    pub template: bool,
    pub title: String,
    pub tileset: TilesetId,
    pub layout: Layout,
    /// Beside the layers, where a Tiled map says more of them than their tiles.
    pub layers: Vec<LayerLook>,
    /// What a Tiled map makes solid, whatever its tiles are; and its tiles that stand free of the grid.
    pub solids: Grid<Solid>,
    pub scenery: Vec<(i32, Rect)>,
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

impl Scene {
    pub fn solid(&self, q: &Tables, layers: &[Grid<i32>], cell: IVec2) -> Solid {
        let tiles = layers.iter().filter_map(|layer| q[self.tileset].tile(layer.get(cell)?));
        tiles.map(|tile| tile.solid).chain(self.solids.get(cell)).max().unwrap_or_default()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LayerLook {
    /// With its opacity, which is 0 if it is hidden.
    pub tint: Vec4,
    /// Tiles.
    pub offset: Vec2,
    /// It is drawn over the actors.
    pub above: bool,
}

impl LayerLook {
    pub const PLAIN: LayerLook = LayerLook { tint: Vec4::ONE, offset: Vec2::ZERO, above: false };
}

#[derive(Clone, Debug, PartialEq)]
pub enum Layout {
    Layers(Vec<Grid<i32>>),
    /// Each with its layers.
    Floors(Vec<Vec<Grid<i32>>>),
    Maze {
        cells: IVec2,
        passage: i32,
        wall: i32,
        floor: i32,
    },
}

impl Layout {
    /// Every layer of every floor; none for a maze.
    pub fn grids(&self) -> impl Iterator<Item = &Grid<i32>> {
        let floors = match self {
            Layout::Layers(layers) => std::slice::from_ref(layers),
            Layout::Floors(floors) => floors,
            Layout::Maze { .. } => &[],
        };
        floors.iter().flatten()
    }

    /// In tiles; of the largest, if there are several floors.
    pub fn size(&self) -> IVec2 {
        match self {
            Layout::Layers(_) | Layout::Floors(_) => self.grids().map(Grid::size).fold(IVec2::ZERO, IVec2::max),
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

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn around(middle: Vec2, size: Vec2) -> Rect {
        Rect { min: middle - size / 2.0, max: middle + size / 2.0 }
    }

    /// The point of it that is nearest to `point`.
    pub fn nearest(self, point: Vec2) -> Vec2 {
        point.max(self.min).min(self.max)
    }

    /// Whether any of the straight line between two points lies in it.
    pub fn is_crossed(self, from: Vec2, to: Vec2) -> bool {
        let mut enters = 0.0f32;
        let mut leaves = 1.0f32;
        for axis in 0..2 {
            let step = to[axis] - from[axis];
            if step == 0.0 {
                if from[axis] < self.min[axis] || from[axis] > self.max[axis] {
                    return false;
                }
                continue;
            }
            let [a, b] = [self.min[axis], self.max[axis]].map(|edge| (edge - from[axis]) / step);
            enters = enters.max(a.min(b));
            leaves = leaves.min(a.max(b));
        }
        enters <= leaves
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
    pub portrait: Option<SpriteId>,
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
    /// Only in a Tiled map's own: what its tiles are cut from, and the pixels in a cell.
    pub pictures: Vec<Picture>,
    pub cell: Option<Vec2>,
}

impl Tileset {
    /// A flipped tile is the same tile.
    pub fn tile(&self, number: i32) -> Option<&Tile> {
        self.tiles.get(&number).or_else(|| self.tiles.get(&unflipped(number)).filter(|_| number >= 0))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ground {
    pub colour: Colour,
    pub edge: Colour,
    /// Pictures, and the share of tiles that get one.
    pub scatter: Vec<(Vec<SpriteId>, f32)>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tile {
    pub name: String,
    pub cut: Option<Cut>,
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
