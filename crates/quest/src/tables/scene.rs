//! Scenes: their tiles, and all that stands in them.

use super::{
    Actions, Destination, Drawing, Expr, GlobalId, Guarded, KindId, LayerLook, MapSurfaces, MarkerId, Placement, Rect,
    Region, Repainting, Rooms, SceneId, Solid, SolidShapes, Tables, TextId, ThingId, TilesetId, Trial,
};
use crate::span::Span;
use glam::{IVec2, Vec2};
use std::collections::BTreeMap;
use wickmoor_tilemap::Grid;
use wickmoor_tilemap::geometry::Outline;

/// A place to play.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    /// Its name in the quest.
    pub name: String,
    /// The name on its `scene` line. That differs from `name` if the line stands for every level of a world.
    pub declared_as: String,
    /// What its world calls its map, if the map was named through a world.
    pub level: Option<String>,
    /// Whether it is only for others to extend. A template has nothing here but its name.
    pub is_template: bool,
    /// The name that is shown on arriving.
    pub title: TextId,
    /// What its tile numbers mean.
    pub tileset: TilesetId,
    /// Its tiles.
    pub layout: Layout,
    /// The top left cell that is in play. It is (0, 0) unless an infinite map has a margin that is not painted.
    pub first_cell: IVec2,
    /// How each layer of a [`Layout::Layers`] is drawn.
    pub layers: Vec<LayerLook>,
    /// The cells that its maps make solid, beside the tiles of a declared tileset. It is empty if there are none.
    pub solids: Grid<Solid>,
    /// What is solid on a map and does not fill whole cells.
    pub shapes: SolidShapes,
    /// Whether any of its tileset's tiles, its layers or its objects has rules for the ground.
    pub has_surfaces: bool,
    /// The rules that its maps' layers and objects give to the ground.
    pub surfaces: MapSurfaces,
    /// What `set-tile` can do to it.
    pub repainting: Repainting,
    /// What its maps show with pictures of their own.
    pub drawing: Drawing,
    /// Whether time passes a turn at a time.
    pub turns: bool,
    /// The actor that runs the scene's own states.
    pub director: KindId,
    /// The player's actor.
    pub hero: KindId,
    /// Where the hero starts, unless arriving elsewhere or on a floor's entrance.
    pub hero_at: Option<MarkerId>,
    /// Its named points and areas. For an area that is in `outlines`, this is the box round it.
    pub markers: BTreeMap<MarkerId, Rect>,
    /// The shapes of the markers that are neither points nor upright rectangles.
    pub outlines: BTreeMap<MarkerId, Outline>,
    /// For a marker that a line names and several objects share, the markers of all but the first of those.
    pub namesakes: BTreeMap<MarkerId, Vec<MarkerId>>,
    /// Its rooms, if it has any.
    pub rooms: Rooms,
    /// Whether what the hero sees of it is remembered for the map.
    pub is_mapped: bool,
    /// Where its map meets those of other scenes.
    pub edges: Vec<Edge>,
    /// Its ways to other scenes.
    pub doors: Vec<Guarded<Door>>,
    /// The actors and props that are put at given places.
    pub placed: Vec<Guarded<Placement>>,
    /// For each name that one of those has, its position in `placed`.
    pub things: BTreeMap<ThingId, usize>,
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
    /// The ground that a marker covers, if this scene has it.
    pub fn region(&self, marker: MarkerId) -> Option<Region<'_>> {
        Some(Region { bounds: *self.markers.get(&marker)?, outline: self.outlines.get(&marker) })
    }

    /// Whether a point is in a marker's area, or in that of any of its namesakes.
    pub fn is_inside(&self, marker: MarkerId, point: Vec2) -> bool {
        let mut markers = [&marker].into_iter().chain(self.namesakes.get(&marker).into_iter().flatten());
        markers.any(|&one| self.region(one).is_some_and(|region| region.contains(point)))
    }

    /// How solid a cell is, given the layers of tiles that are in play.
    pub fn solid(&self, tables: &Tables, layers: &[Grid<i32>], cell: IVec2) -> Solid {
        self.solids.get(cell).unwrap_or(Solid::No).max(self.solid_by_rules(tables, layers, cell))
    }

    /// How solid a cell is made by a ledge, and by the tiles of a declared tileset.
    pub(super) fn solid_by_rules(&self, tables: &Tables, layers: &[Grid<i32>], cell: IVec2) -> Solid {
        let is_ledge = self.has_surfaces && self.surface(tables, layers, cell).ledge.is_some();
        let mut solid = if is_ledge { Solid::Low } else { Solid::No };
        // What a map's own tiles block depends on their layers and shapes, and is in `solids` and `shapes` already.
        if tables[self.tileset].is_maps_own {
            return solid;
        }
        for layer in layers {
            if let Some(tile) = layer.get(cell).and_then(|number| tables[self.tileset].tile(number)) {
                solid = solid.max(tile.solid);
            }
        }
        solid
    }
}

/// A stretch of a map's border, beyond which another scene's map lies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    /// The stretch, which lies on the border and has no thickness.
    pub stretch: Rect,
    /// The step of one cell that leaves the map there.
    pub outward: IVec2,
    /// The scene beyond.
    pub to: SceneId,
    /// What is added to a position in this scene to give the same place in that one.
    pub offset: Vec2,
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

/// An area that leads to another scene.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Door {
    /// The marker of the area.
    pub area: MarkerId,
    /// Where it leads.
    pub to: Destination,
    /// Where it is written or drawn.
    pub span: Span,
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
