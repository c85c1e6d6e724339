//! What is solid in a scene, and the questions that the rules ask of it.
//!
//! Most walls are whole cells, and the rest are shapes. `sight` says what can be seen and shot, and `footing` where a
//! body can stand, walk and slide. Both look first at a cell's `surroundings`, so open ground and plain cells cost
//! nothing for the shapes elsewhere.

mod footing;
mod hazards;
mod sight;
mod surroundings;

pub use sight::Sightlines;

use super::actors::{ActorId, Actors};
use super::block::Block;
use crate::cells::{cells_around, middle_of};
use glam::IVec2;
use serde::{Deserialize, Serialize};
use surroundings::Surroundings;
use wickmoor_quest::tables::{Solid, SolidShapes};
use wickmoor_tilemap::{Grid, Steps, shortest_walk};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// What is solid in a scene: the map's cells and shapes, and the cells that actors block. Everything outside the map is
/// a wall.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Walls {
    grid: Grid<Solid>,
    surroundings: Grid<Surroundings>,
    shapes: SolidShapes,
    blocks: Vec<OwnedBlock>,
    version: u64,
    /// There are none in a scene whose ground has no rules.
    hazards: Option<Box<hazards::Hazards>>,
}

/// A block, and the actor that makes it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct OwnedBlock {
    pub owner: ActorId,
    pub block: Block,
}

impl Walls {
    /// The walls of a map, before any actor blocks.
    pub(super) fn new(size: IVec2, solid_at: impl Fn(IVec2) -> Solid, shapes: &SolidShapes) -> Walls {
        let mut walls = Walls {
            grid: Grid::from_fn(size, |_| Solid::No),
            surroundings: Grid::from_fn(size, |cell| Surroundings::on_bare_map(cell, size, shapes)),
            shapes: shapes.clone(),
            blocks: Vec::new(),
            hazards: None,
            version: xxh3_64(&postcard::to_stdvec(&(size, shapes)).expect("plain data always serialises")),
        };
        for cell in cells_of_map(size) {
            walls.set(cell, solid_at(cell));
        }
        walls
    }

    /// The walls of a map on which nothing is solid.
    pub(crate) fn open(size: IVec2) -> Walls {
        Walls::new(size, |_| Solid::No, &SolidShapes::default())
    }

    /// How solid each whole cell is. The shapes are not in it.
    #[inline]
    pub fn grid(&self) -> &Grid<Solid> {
        &self.grid
    }

    /// The solid shapes.
    #[inline]
    pub fn shapes(&self) -> &SolidShapes {
        &self.shapes
    }

    /// The size of the map, in tiles.
    #[inline]
    pub fn size(&self) -> IVec2 {
        self.grid.size()
    }

    /// A hash of the cells and the shapes. It is equal for equal walls, however they came about.
    #[inline]
    pub fn version(&self) -> u64 {
        self.version
    }

    /// Whether a cell is not solid as a whole. A shape may still lie in it.
    #[inline]
    pub fn is_open(&self, cell: IVec2) -> bool {
        self.grid.get(cell) == Some(Solid::No)
    }

    /// Whether the map has any solid shapes.
    #[inline]
    pub fn has_shapes(&self) -> bool {
        !self.shapes.is_empty()
    }

    /// Whether a shape is in a cell or within half a tile of it, and so may touch a body whose centre is there.
    #[inline]
    pub fn has_shape_near(&self, cell: IVec2) -> bool {
        self.surroundings.get(cell).is_some_and(Surroundings::has_shape)
    }

    /// The cells of a shortest walk between two cells, both included, if there is one.
    pub fn path(&self, from: IVec2, to: IVec2, steps: Steps) -> Option<Vec<IVec2>> {
        shortest_walk(from, to, steps, |cell| self.can_stand_in(cell))
    }

    pub(crate) fn blocks(&self) -> &[OwnedBlock] {
        &self.blocks
    }

    pub(super) fn blocker_at(&self, cell: IVec2) -> Option<ActorId> {
        let found = self.blocks.iter().find(|owned| owned.block.area().contains(middle_of(cell)))?;
        Some(found.owner)
    }

    /// Brings the cells up to date with the actors that block. `solid_at` says how solid the map itself is.
    pub(super) fn follow_blocks(&mut self, actors: &Actors, solid_at: impl Fn(IVec2) -> Solid) {
        for place in 0..self.blocks.len() {
            let OwnedBlock { owner, block } = self.blocks[place];
            if actors.get(owner).and_then(|actor| actor.block) != Some(block) {
                for cell in block.cells() {
                    self.set(cell, solid_at(cell));
                }
            }
        }
        self.blocks.clear();
        for actor in actors {
            let Some(block) = actor.block else { continue };
            self.blocks.push(OwnedBlock { owner: actor.id, block });
            for cell in block.cells() {
                if self.grid.get(cell).is_some_and(|solid| solid < block.solid) {
                    self.set(cell, block.solid);
                }
            }
        }
    }

    /// Opens every cell that is not known. The shapes stay.
    pub(crate) fn open_unknown_cells(&mut self, is_known: impl Fn(IVec2) -> bool) {
        for cell in cells_of_map(self.size()) {
            if !self.is_open(cell) && !is_known(cell) {
                self.set(cell, Solid::No);
            }
        }
    }

    /// Changes a cell, and with it the version and the surroundings of its neighbours.
    fn set(&mut self, cell: IVec2, solid: Solid) {
        let Some(old) = self.grid.get(cell).filter(|&old| old != solid) else { return };
        self.grid.set(cell, solid);
        if let Some(hazards) = &mut self.hazards {
            hazards.follow(cell, solid);
        }
        self.version ^= cell_hash(cell, old) ^ cell_hash(cell, solid);
        for neighbour in cells_around(cell, 1) {
            let Some(mut surroundings) = self.surroundings.get(neighbour) else { continue };
            surroundings.count_change(old, solid);
            if neighbour == cell {
                surroundings.set_own(solid);
            }
            self.surroundings.set(neighbour, surroundings);
        }
    }
}

fn cells_of_map(size: IVec2) -> impl Iterator<Item = IVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| IVec2::new(x, y)))
}

fn cell_hash(cell: IVec2, solid: Solid) -> u64 {
    let place = u64::from(cell.x as u32) << 32 | u64::from(cell.y as u32);
    xxh3_64_with_seed(&place.to_le_bytes(), solid as u64)
}
