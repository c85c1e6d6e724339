//! Scenes: their tiles, and all that stands in them.

use super::{
    Actions, Destination, Expr, GlobalId, Guarded, KindId, MarkerId, Placement, Rect, Solid, Tables, TextId, TilesetId,
    Trial,
};
use glam::{IVec2, Vec2, Vec4};
use std::collections::BTreeMap;
use wickmoor_tilemap::Grid;

/// A place to play.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    /// Its name in the quest.
    pub name: String,
    /// Whether it is only for others to extend. A template has nothing here but its name.
    pub is_template: bool,
    /// The name that is shown on arriving.
    pub title: TextId,
    /// What its tile numbers mean.
    pub tileset: TilesetId,
    /// Its tiles.
    pub layout: Layout,
    /// How each layer of a [`Layout::Layers`] is drawn.
    pub layers: Vec<LayerLook>,
    /// The cells that a map's layers and objects make solid, whatever their tiles are. It is empty if there are none.
    pub solids: Grid<Solid>,
    /// The tiles that stand free of the grid.
    pub scenery: Vec<Scenery>,
    /// Whether time passes a turn at a time.
    pub turns: bool,
    /// The actor that runs the scene's own states.
    pub director: KindId,
    /// The player's actor.
    pub hero: KindId,
    /// Where the hero starts, unless arriving elsewhere or on a floor's entrance.
    pub hero_at: Option<MarkerId>,
    /// Its named points and areas.
    pub markers: BTreeMap<MarkerId, Rect>,
    /// Its ways to other scenes.
    pub doors: Vec<Guarded<Door>>,
    /// The actors and props that are put at given places.
    pub placed: Vec<Guarded<Placement>>,
    /// The actors that are put at random places.
    pub spread: Vec<Spread>,
    /// The variables that everything in it shares.
    pub vars: Vec<SceneVariable>,
    /// The actions that set flags when it is started alone.
    pub practice: Actions,
    /// Its rules as a trial, if it is one.
    pub trial: Option<Trial>,
}

impl Scene {
    /// How solid a cell is, given the layers of tiles that are in play.
    pub fn solid(&self, tables: &Tables, layers: &[Grid<i32>], cell: IVec2) -> Solid {
        let mut solid = self.solids.get(cell).unwrap_or(Solid::No);
        for layer in layers {
            if let Some(tile) = layer.get(cell).and_then(|number| tables[self.tileset].tile(number)) {
                solid = solid.max(tile.solid);
            }
        }
        solid
    }
}

/// The way that a layer of tiles is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LayerLook {
    /// Red, green, blue and opacity. The opacity of a hidden layer is 0.
    pub tint: Vec4,
    /// How far it is shifted.
    pub offset: Vec2,
    /// Whether it is drawn over the actors.
    pub above: bool,
}

impl LayerLook {
    /// The look of a layer that is drawn as it is, under the actors.
    pub const PLAIN: LayerLook = LayerLook { tint: Vec4::ONE, offset: Vec2::ZERO, above: false };
}

/// The tiles of a scene, or the recipe for them.
#[derive(Clone, Debug, PartialEq)]
pub enum Layout {
    /// One map, as its layers from the lowest up.
    Layers(Vec<Grid<i32>>),
    /// Several maps that are played in order, each as its layers.
    Floors(Vec<Vec<Grid<i32>>>),
    /// A new maze for each run.
    Maze {
        /// The number of cells each way.
        cells: IVec2,
        /// A cell's width, in tiles.
        passage: i32,
        /// The number of the tile for walls.
        wall: i32,
        /// The number of the tile for passages.
        floor: i32,
    },
}

impl Default for Layout {
    fn default() -> Self {
        Layout::Layers(Vec::new())
    }
}

impl Layout {
    /// Every layer of every floor. A maze has none.
    pub fn grids(&self) -> impl Iterator<Item = &Grid<i32>> {
        let floors = match self {
            Layout::Layers(layers) => std::slice::from_ref(layers),
            Layout::Floors(floors) => floors,
            Layout::Maze { .. } => &[],
        };
        floors.iter().flatten()
    }

    /// The size in tiles. With several floors, it is the size that holds any of them.
    pub fn size(&self) -> IVec2 {
        match self {
            Layout::Layers(_) | Layout::Floors(_) => self.grids().map(Grid::size).fold(IVec2::ZERO, IVec2::max),
            Layout::Maze { cells, passage, .. } => {
                cells.saturating_mul(IVec2::splat(passage + 1)).saturating_add(IVec2::ONE)
            }
        }
    }
}

/// A tile that stands free of the grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scenery {
    /// The tile's number.
    pub tile: i32,
    /// The area that it is drawn over.
    pub area: Rect,
}

/// An area that leads to another scene.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Door {
    /// The marker of the area.
    pub area: MarkerId,
    /// Where it leads.
    pub to: Destination,
}

/// Actors that are put on open ground at random.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spread {
    /// Their kind.
    pub kind: KindId,
    /// How many there are.
    pub count: u32,
    /// The distance from the hero within which none starts.
    pub clear: f32,
}

/// A variable that starts afresh with its scene.
#[derive(Clone, Debug, PartialEq)]
pub struct SceneVariable {
    /// The variable.
    pub global: GlobalId,
    /// Its first value.
    pub start: Expr,
}
