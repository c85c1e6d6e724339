//! The ways that the hero could take, for a bot to choose among.

use crate::navigation::{Demand, Errand, Ground, Post, Posts, nearest_place, next_waypoint};
use crate::world::World;
use glam::Vec2;
use wickmoor_tilemap::Steps;

/// The walks that are open to the hero in real time, as any other walker of its width would find them.
pub struct HeroWalks<'a> {
    world: &'a World,
    posts: Posts,
}

impl World {
    /// The walks that go round the walls, and round fixed bodies with these positions and radii.
    pub fn hero_walks(&self, fixed_bodies: impl Iterator<Item = (Vec2, f32)>) -> HeroWalks<'_> {
        let mut posts = Posts::default();
        posts.replace(fixed_bodies.map(|(centre, radius)| Post::new(centre, radius)));
        HeroWalks { world: self, posts }
    }
}

impl HeroWalks<'_> {
    /// The point to head straight for, on the way to a goal or to the nearest place to it.
    pub fn waypoint(&self, goal: Vec2) -> Vec2 {
        let errand = Errand { from: self.world.hero().position(), goal, grain: 0 };
        if self.ground().is_clear(errand.from, goal) {
            return goal;
        }
        next_waypoint(&self.ground(), &mut Demand::default(), errand, None).waypoint.unwrap_or(goal)
    }

    /// The place that `suits` and is the shortest walk away, unless that is more than `most_tiles`.
    ///
    /// The places that are tried are no more than a tile apart.
    pub fn nearest(&self, most_tiles: u32, suits: impl FnMut(Vec2) -> bool) -> Option<Vec2> {
        nearest_place(&self.ground(), self.world.hero().position(), most_tiles, suits)
    }

    fn ground(&self) -> Ground<'_> {
        let hero = self.world.hero();
        Ground::in_real_time(
            self.world.stage.walls.wary_from(hero.position()),
            Some(&self.posts),
            hero.radius(),
            Steps::Diagonal,
        )
    }
}
