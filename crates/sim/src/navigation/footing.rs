//! The whole of the hero's lattice at once, for a tool that plans many walks.

use super::ground::Ground;
use super::lattice::Lattice;
use super::posts::{Post, Posts};
use super::survey::Survey;
use crate::stage::Walls;
use crate::world::World;
use glam::{IVec2, Vec2};
use wickmoor_quest::tables::{Tables, meets_walls};
use wickmoor_tilemap::{Grid, Steps};

/// A place where the hero can stand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Foothold {
    /// Where its feet are.
    pub position: Vec2,
    /// A bit for each of `DIRECTIONS` in which it can walk to the next foothold.
    pub links: u8,
}

impl World {
    /// The hero's footholds: one in each cell in turns, and otherwise one every half tile from the map's corner. The
    /// tiles that actors block count as open, and `fixed_bodies`, each a position and a radius, are gone round.
    pub fn footholds(&self, tables: &Tables, fixed_bodies: &[(Vec2, f32)]) -> Grid<Option<Foothold>> {
        let is_in_turns = tables[self.stage.scene].turns;
        let mut posts = Posts::default();
        let walls = if is_in_turns || meets_walls(&tables[self.hero().kind]) {
            posts.replace(fixed_bodies.iter().map(|&(centre, radius)| Post::new(centre, radius)));
            self.stage.walls_of_map(tables)
        } else {
            Walls::open(self.stage.walls.size())
        };
        let ground = if is_in_turns {
            Ground::in_turns(&walls, None, Steps::Diagonal)
        } else {
            Ground {
                is_fine: true,
                ..Ground::in_real_time(&walls, Some(&posts), self.hero().radius(), Steps::Diagonal)
            }
        };
        let mut survey = Survey::default();
        survey.reset(&ground);
        let mut lattice = Lattice { ground: &ground, survey: &mut survey };
        Grid::from_fn(lattice.size(), |node: IVec2| {
            lattice.is_open(node).then(|| Foothold { position: lattice.position(node), links: lattice.links(node) })
        })
    }
}
