//! Surfaces: what the ground in a cell does to whoever stands on it.

use super::{Destination, Scene, Tables};
use glam::{IVec2, ivec2};
use wickmoor_tilemap::{EMPTY, FLIP_DIAGONAL, FLIP_X, FLIP_Y, Grid};

/// The most cells of ledge that one hop clears.
const MAX_LEDGE_DEPTH: i32 = 8;

/// The rules of the ground in one cell. The default has none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Surface {
    /// The damage that it deals.
    pub hurts: Option<GroundDamage>,
    /// The share of its speed that a walker keeps.
    pub speed_share: Option<f32>,
    /// How long a walker takes to gain or lose speed.
    pub slide_seconds: Option<f32>,
    /// The way that it carries whoever is on it.
    pub belt: Option<Belt>,
    /// What falling into it does.
    pub pit: Option<Pit>,
    /// The step by which it is hopped over. Every other step meets a wall.
    pub ledge: Option<IVec2>,
}

/// Damage that is dealt on contact, and then again and again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GroundDamage {
    /// The points of each blow.
    pub points: f32,
    /// The time between two blows.
    pub interval_seconds: f32,
}

/// Ground that moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Belt {
    /// The step to the cell that it leads to.
    pub step: IVec2,
    /// Its speed, in tiles a second.
    pub speed: f32,
}

/// What a fall does to the hero.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pit {
    /// The points of damage.
    pub damage: f32,
    /// Where the hero lands, in place of the last safe footing.
    pub to: Option<Destination>,
}

impl Surface {
    /// Whether walkers go round it.
    pub fn is_hazard(&self) -> bool {
        self.pit.is_some() || self.hurts.is_some()
    }

    /// Whether someone on it may move without meaning to.
    pub fn is_slippery(&self) -> bool {
        self.belt.is_some() || self.slide_seconds.is_some()
    }

    /// This surface on a tile whose number has flips, which turn its directions as they turn its picture.
    fn flipped_as(mut self, number: i32) -> Surface {
        let flip = |step: IVec2| {
            let step = if number & FLIP_DIAGONAL != 0 { ivec2(step.y, step.x) } else { step };
            let sign = |bit: i32| if number & bit != 0 { -1 } else { 1 };
            step * ivec2(sign(FLIP_X), sign(FLIP_Y))
        };
        if number >= 0 {
            self.ledge = self.ledge.map(flip);
            self.belt = self.belt.map(|belt| Belt { step: flip(belt.step), ..belt });
        }
        self
    }
}

/// The surfaces that a scene's maps give to whole layers and to objects.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MapSurfaces {
    /// For each layer of tiles, the surface of those that have none of their own.
    pub of_layers: Vec<Option<Surface>>,
    /// The surfaces of the objects.
    pub of_objects: Vec<Surface>,
    /// For each cell, the position in `of_objects` of the topmost that covers it. It is empty if there are none.
    pub object_at: Grid<Option<u32>>,
}

impl MapSurfaces {
    /// Every surface that a layer or an object has.
    pub fn all(&self) -> impl Iterator<Item = &Surface> {
        self.of_layers.iter().flatten().chain(&self.of_objects)
    }
}

impl Scene {
    /// The surface of a cell, given the layers of tiles that are in play. It is that of the topmost thing that has one.
    pub fn surface(&self, tables: &Tables, layers: &[Grid<i32>], cell: IVec2) -> Surface {
        if !self.has_surfaces {
            return Surface::default();
        }
        if let Some(object) = self.surfaces.object_at.get(cell).flatten() {
            return self.surfaces.of_objects[object as usize];
        }
        for (index, layer) in layers.iter().enumerate().rev() {
            let Some(number) = layer.get(cell).filter(|&number| number != EMPTY) else { continue };
            if let Some(surface) = tables[self.tileset].tile(number).and_then(|tile| tile.surface) {
                return surface.flipped_as(number);
            }
            if let Some(&Some(surface)) = self.surfaces.of_layers.get(index) {
                return surface;
            }
        }
        Surface::default()
    }

    /// The cell beyond the ledge that a step from a cell leads over, if it leads over one. That cell may be solid.
    pub fn beyond_ledge(&self, tables: &Tables, layers: &[Grid<i32>], from: IVec2, step: IVec2) -> Option<IVec2> {
        let is_ledge = |cells_on: i32| self.surface(tables, layers, from + step * cells_on).ledge == Some(step);
        let first_clear = (1..=MAX_LEDGE_DEPTH + 1).find(|&cells_on| !is_ledge(cells_on))?;
        (first_clear > 1).then(|| from + step * first_clear)
    }
}
