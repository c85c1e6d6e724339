//! Leaving a scene, by a door or over an edge, when there is nothing else to do in it.

use super::route::{direction_towards, known_walks, nearest_unseen};
use crate::bot::mind::Mind;
use glam::Vec2;
use std::collections::BTreeMap;
use wickmoor_quest::tables::{MarkerId, SceneId};
use wickmoor_sim::{HeroWalks, WayOut, World, cell_of};

/// The hero is at a way out when it is this near to the place to stand, or to the line that leads out from there.
const AT_WAY_OUT_TILES: f32 = 0.25;
/// A way out that has led nowhere after this long is taken to be shut.
const TRYING_TICKS: u64 = 120;

/// A door, or all the edges that lead to one scene.
type Exit = (SceneId, Option<MarkerId>);

/// The part of the bot that finds its way out.
#[derive(Default)]
pub(super) struct Leaver {
    /// When the hero first stood at each exit that it has tried.
    tried_since_ticks: BTreeMap<Exit, u64>,
}

impl Leaver {
    /// The push of the stick that leads out, unless no way is known or the bot would rather look round first.
    pub(super) fn direction(&mut self, mind: &Mind, seen: &World) -> Option<Vec2> {
        let way = self.choose(mind, seen)?;
        let offset = seen.hero().position() - way.stand;
        let beyond = way.push * offset.dot(way.push).max(0.0);
        if offset.distance(beyond) < AT_WAY_OUT_TILES {
            self.tried_since_ticks.entry((way.to, way.door)).or_insert(seen.ticks());
            if way.push != Vec2::ZERO {
                return Some(way.push);
            }
        }
        Some(direction_towards(mind, seen, Some(way.stand)))
    }

    /// The nearest way to the scene that was visited longest ago, or never. One that seems shut comes last.
    fn choose(&self, mind: &Mind, seen: &World) -> Option<WayOut> {
        let ways = mind.known_ways_out(seen);
        let mut exits: Vec<Exit> = ways.iter().rev().map(|way| (way.to, way.door)).collect();
        exits.dedup();
        let shut_since =
            |exit: &Exit| self.tried_since_ticks.get(exit).filter(|&since| seen.ticks() > since + TRYING_TICKS);
        exits.sort_by_key(|exit| (shut_since(exit), mind.memory.last_visit(exit.0)));

        let walks = known_walks(mind, seen);
        let way = exits.iter().find_map(|&exit| nearest_way(seen, &walks, &ways, exit))?;
        let is_promising = mind.memory.last_visit(way.to).is_none() && shut_since(&(way.to, way.door)).is_none();
        (is_promising || nearest_unseen(mind, &walks).is_none()).then_some(way)
    }
}

/// Of the ways through one exit, the one that is the shortest walk away.
fn nearest_way(seen: &World, walks: &HeroWalks, ways: &[WayOut], exit: Exit) -> Option<WayOut> {
    let mut ways_by_cell: BTreeMap<[i32; 2], Vec<WayOut>> = BTreeMap::new();
    for way in ways.iter().filter(|way| (way.to, way.door) == exit) {
        ways_by_cell.entry(cell_of(way.stand).to_array()).or_default().push(*way);
    }
    let way_at = |place: Vec2| {
        let in_cell = ways_by_cell.get(&cell_of(place).to_array())?;
        in_cell.iter().copied().find(|way| seen.stage().walls.is_line_open(place, way.stand))
    };
    walks.nearest(u32::MAX, |place| way_at(place).is_some()).and_then(way_at)
}
