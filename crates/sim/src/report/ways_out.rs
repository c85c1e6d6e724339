//! The places from which the hero can leave a scene on foot.

use crate::cells::{cell_of, middle_of};
use crate::systems::doors;
use crate::world::World;
use glam::{IVec2, Vec2};
use wickmoor_quest::tables::{Approach, Door, Edge, MarkerId, SceneId, Tables};

/// A way to leave the scene in play, by a door or over an edge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WayOut {
    /// The scene that it leads to.
    pub to: SceneId,
    /// The door's marker. An edge has none.
    pub door: Option<MarkerId>,
    /// A place where the hero can stand.
    pub stand: Vec2,
    /// The direction to walk in from there. It is zero if standing there is enough.
    pub push: Vec2,
}

impl World {
    /// The ways out, from places that are up to a tile apart. Whether they can be walked to, and whether a
    /// door's `if` holds, is left to the caller.
    pub fn ways_out(&self, tables: &Tables) -> Vec<WayOut> {
        let scene = &tables[self.stage.scene];
        let mut ways = Vec::new();
        for door in &scene.doors {
            self.add_ways_into(tables, &door.value, &mut ways);
        }
        for edge in &scene.edges {
            self.add_ways_over(tables, edge, &mut ways);
        }
        ways
    }

    fn add_ways_into(&self, tables: &Tables, door: &Door, ways: &mut Vec<WayOut>) {
        let Some(doorway) = doors::doorway(&self.stage, tables, door.area) else { return };
        let ground = self.stage.walls.ground();
        let mut approaches: Vec<Approach> = doorway.approaches(&ground, doors::hero_footprint(self, tables)).collect();
        let half_tile = |approach: &Approach| cell_of(approach.stand * 2.0).to_array();
        approaches.sort_by_key(|approach| (half_tile(approach), approach.push.length_squared()));
        approaches.dedup_by_key(|approach| half_tile(approach));
        for Approach { stand, push } in approaches {
            if push == IVec2::ZERO || !doors::is_at_gate(&self.stage, doorway.nearest(stand)) {
                ways.push(WayOut { to: door.to.scene, door: Some(door.area), stand, push: push.as_vec2() });
            }
        }
    }

    fn add_ways_over(&self, tables: &Tables, edge: &Edge, ways: &mut Vec<WayOut>) {
        let ground = self.stage.walls.ground();
        let leads_out = |&stand: &Vec2| {
            edge.distance_ahead(stand).is_some_and(|distance| distance <= 0.5)
                && edge.landing(tables, &tables[self.stage.scene], stand).is_some()
        };
        for cell in edge.cells() {
            let offset = |stand: &Vec2| stand.distance_squared(middle_of(cell));
            let stands = doors::hero_footprint(self, tables).places_in(&ground, cell).filter(leads_out);
            if let Some(stand) = stands.min_by(|a, b| offset(a).total_cmp(&offset(b))) {
                ways.push(WayOut { to: edge.to, door: None, stand, push: edge.outward.as_vec2() });
            }
        }
    }
}
