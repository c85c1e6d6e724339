//! Tiled's terrain sets: painting a kind of ground, and letting the tiles round it find their edges.

use super::element::Element;
use crate::Grid;
use glam::{IVec2, ivec2};

/// The points of a tile that Tiled colours, clockwise from the top, in half tiles from its middle.
const POINTS: [IVec2; 8] =
    [ivec2(0, -1), ivec2(1, -1), ivec2(1, 0), ivec2(1, 1), ivec2(0, 1), ivec2(-1, 1), ivec2(-1, 0), ivec2(-1, -1)];

#[derive(Clone, Debug)]
pub struct Terrain {
    /// Colour N is the Nth of these, from 1.
    pub names: Vec<String>,
    /// Each with its points' colours, and how likely it is among its equals.
    tiles: Vec<(i32, [u8; 8], f32)>,
}

impl Terrain {
    pub(super) fn of(wangset: &Element, tileset: &Element, first: i32) -> Terrain {
        let tile = |it: &Element| {
            let colours: Vec<u8> =
                it.text_of("wangid").split(',').map(|n| n.trim().parse().ok()).collect::<Option<_>>()?;
            let about = tileset.each("tile").find(|about| about.get("id") == it.get("tileid"));
            let chance = about.and_then(|about| about.number("probability", 1.0).ok()).unwrap_or(1.0);
            Some((first.checked_add_unsigned(it.number("tileid", 0).ok()?)?, colours.try_into().ok()?, chance))
        };
        let names = wangset.each("wangcolor").map(|colour| colour.text_of("name").to_owned()).collect();
        Terrain { names, tiles: wangset.each("wangtile").take(4096).filter_map(tile).collect() }
    }

    /// The tile that is most of this colour.
    pub fn sample(&self, colour: u8) -> Option<i32> {
        let share =
            |it: &&(i32, [u8; 8], f32)| (it.1.iter().filter(|&&point| point == colour).count(), (it.2 * 100.0) as u32);
        self.tiles.iter().max_by_key(share).map(|it| it.0)
    }

    /// Makes a cell all of this colour, and gives its neighbours the tiles that best meet it.
    pub fn paint(&self, layer: &mut Grid<i32>, cell: IVec2, colour: u8) {
        for at in POINTS.into_iter().chain([IVec2::ZERO]).map(|step| cell + step) {
            let had = self.tiles.iter().find(|it| Some(it.0) == layer.get(at)).map_or([0; 8], |it| it.1);
            let painted = POINTS.map(|point| (at * 2 + point - cell * 2).abs().max_element() <= 1);
            let misses = |points: &[u8; 8]| -> u32 {
                let miss = |n: usize| {
                    if painted[n] { 10 * u32::from(points[n] != colour) } else { u32::from(points[n] != had[n]) }
                };
                (0..8).map(miss).sum()
            };
            let Some(fewest) = self.tiles.iter().map(|it| misses(&it.1)).min() else { return };
            if had != [0; 8] && misses(&had) == fewest {
                continue;
            }
            let best = || self.tiles.iter().filter(|it| misses(&it.1) == fewest);
            let draw = (at.x.wrapping_mul(7919) ^ at.y.wrapping_mul(104_729)).rem_euclid(997) as f32 / 997.0;
            let mut left = draw * best().map(|it| it.2).sum::<f32>();
            let mut is_drawn = |it: &&(i32, [u8; 8], f32)| {
                left -= it.2;
                left < 0.0
            };
            best().find(&mut is_drawn).or(best().next()).into_iter().for_each(|it| layer.set(at, it.0));
        }
    }
}
