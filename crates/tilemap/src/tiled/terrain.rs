//! Tiled's terrain sets: painting a kind of ground, and letting the tiles round it find their edges.

use super::element::Element;
use crate::Grid;
use glam::{IVec2, ivec2};
use std::collections::{HashMap, HashSet};

/// The points of a tile that Tiled colours, clockwise from the top, in half tiles from its middle.
const POINTS: [IVec2; 8] =
    [ivec2(0, -1), ivec2(1, -1), ivec2(1, 0), ivec2(1, 1), ivec2(0, 1), ivec2(-1, 1), ivec2(-1, 0), ivec2(-1, -1)];

/// A tile, its points' colours, and how likely it is among its equals.
type Wang = (i32, [u8; 8], f32);

#[derive(Clone, Debug)]
pub struct Terrain {
    /// Colour N is the Nth of these, from 1.
    pub names: Vec<String>,
    tiles: Vec<Wang>,
    /// The pairs of colours that some tile has both of.
    meetings: HashSet<(u8, u8)>,
}

impl Terrain {
    pub const REACH: i32 = 3;

    pub(super) fn of(wangset: &Element, tileset: &Element, first: i32) -> Terrain {
        let tile = |it: &Element| {
            let colours: Vec<u8> =
                it.text_of("wangid").split(',').map(|n| n.trim().parse().ok()).collect::<Option<_>>()?;
            let about = tileset.each("tile").find(|about| about.get("id") == it.get("tileid"));
            let chance = about.and_then(|about| about.number("probability", 1.0).ok()).unwrap_or(1.0);
            Some((first.checked_add_unsigned(it.number("tileid", 0).ok()?)?, colours.try_into().ok()?, chance))
        };
        let names = wangset.each("wangcolor").map(|colour| colour.text_of("name").to_owned()).collect();
        let tiles: Vec<Wang> = wangset.each("wangtile").take(4096).filter_map(tile).collect();
        let meetings = tiles.iter().flat_map(|it| it.1.iter().flat_map(|&a| it.1.map(|b| (a, b)))).collect();
        Terrain { names, tiles, meetings }
    }

    /// The tile that is most of this colour.
    pub fn sample(&self, colour: u8) -> Option<i32> {
        let share = |it: &&Wang| (it.1.iter().filter(|&&point| point == colour).count(), (it.2 * 100.0) as u32);
        self.tiles.iter().max_by_key(share).map(|it| it.0)
    }

    /// Makes a cell all of this colour, and gives the cells round it, up to `REACH` away, the tiles that best meet
    /// it. Two colours that share no tile are parted by one that meets both.
    pub fn paint(&self, layer: &mut Grid<i32>, cell: IVec2, colour: u8) {
        let mut settled: HashMap<IVec2, u8> = POINTS.iter().map(|&point| (cell * 2 + point, colour)).collect();
        let (mut queue, mut next): (Vec<IVec2>, _) = (cell_and_neighbours(cell).collect(), 0);
        while let Some(&at) = queue.get(next) {
            next += 1;
            let Some(old) = layer.get(at) else { continue };
            let had = self.tiles.iter().find(|it| it.0 == old).map_or([0; 8], |it| it.1);
            let wanted = POINTS.map(|point| settled.get(&(at * 2 + point)).copied());
            let Some(&(tile, points, _)) = self.best(at, had, wanted) else { return };
            let is_kept = had != [0; 8] && had == points;
            layer.set(at, if is_kept { old } else { tile });
            for (n, point) in POINTS.into_iter().enumerate().filter(|&(n, _)| wanted[n].is_none() && had[n] != 0) {
                settled.insert(at * 2 + point, points[n]);
                let sharing = [point, point.with_x(0), point.with_y(0)].map(|step| at + step);
                for other in sharing.into_iter().filter(|_| points[n] != had[n]) {
                    if (other - cell).abs().max_element() <= Terrain::REACH && !queue.contains(&other) {
                        queue.push(other);
                    }
                }
            }
        }
    }

    /// Of the tiles with the wanted colours, one of those that keep closest to what the cell had.
    fn best(&self, at: IVec2, had: [u8; 8], wanted: [Option<u8>; 8]) -> Option<&Wang> {
        let misses = |tile: &Wang| -> u32 {
            let miss = |n: usize| match wanted[n] {
                Some(colour) => 30 * u32::from(tile.1[n] != colour),
                None if tile.1[n] == had[n] => 0,
                None if self.meetings.contains(&(tile.1[n], had[n])) => 1,
                None => 3,
            };
            (0..8).map(miss).sum()
        };
        let fewest = self.tiles.iter().map(misses).min()?;
        let best = || self.tiles.iter().filter(|it| misses(it) == fewest);
        let draw = (at.x.wrapping_mul(7919) ^ at.y.wrapping_mul(104_729)).rem_euclid(997) as f32 / 997.0;
        let mut left = draw * best().map(|it| it.2).sum::<f32>();
        let is_drawn = |it: &&Wang| {
            left -= it.2;
            left < 0.0
        };
        best().find(is_drawn).or(best().next())
    }
}

/// Sides before corners, so that each is settled from what is nearer.
fn cell_and_neighbours(cell: IVec2) -> impl Iterator<Item = IVec2> {
    [cell].into_iter().chain([0, 2, 4, 6, 1, 3, 5, 7].map(|n| cell + POINTS[n]))
}
