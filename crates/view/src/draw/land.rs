//! The map: ground with soft edges, what is strewn on it, and what stands on tiles.

use super::Painter;
use super::sprite::Stamp;
use crate::frame::Quad;
use crate::noise;
use glam::{IVec2, Vec2, ivec2, vec2};
use wickmoor_quest::tables::*;
use wickmoor_sim::state::SCREEN;
use wickmoor_tilemap::Grid;

/// Tiles beyond the screen whose pictures may reach into it; tall things stand below it.
const OVERHANG: (IVec2, IVec2) = (ivec2(3, 2), ivec2(3, 5));

fn pick(sprites: &[SpriteId], chance: f32) -> Option<SpriteId> {
    sprites.get((chance * sprites.len() as f32) as usize).copied()
}

impl Painter<'_> {
    pub(super) fn land(&mut self) {
        let (stage, q) = (self.world.stage(), self.q);
        let tileset = &q[q[stage.scene].tileset];
        let corner = self.screen.min.floor().as_ivec2() - OVERHANG.0;
        let size = SCREEN.ceil().as_ivec2() + 1 + OVERHANG.0 + OVERHANG.1;
        // Past the map's edge, the edge goes on.
        let tiles = |cell: IVec2| stage.tiles_at(q, cell.min(stage.walls.size() - 1).max(IVec2::ZERO));
        let grounds = Grid::from_fn(size, |at| tiles(corner + at).filter_map(|tile| tile.ground).last().unwrap_or(0));
        let base = tileset.grounds.first().map_or(Colour::ZERO, |ground| ground.colour);
        self.frame.ground.push(Quad::ground(self.screen.middle(), SCREEN / 2.0, 0o777, base, base));
        for (kind, ground) in tileset.grounds.iter().enumerate() {
            for (at, _) in grounds.iter() {
                let same = |n: i32| u32::from(grounds.get(at + ivec2(n % 3 - 1, n / 3 - 1)) == Some(kind)) << n;
                let (cell, mask) = (corner + at, (0..9).map(same).sum::<u32>());
                if kind > 0 && mask != 0 && self.in_view(cell.as_vec2() + 0.5, Vec2::splat(0.5)) {
                    self.frame.ground.push(Quad::ground(
                        cell.as_vec2() + 0.5,
                        Vec2::splat(0.5),
                        mask,
                        ground.colour,
                        ground.edge,
                    ));
                }
                if mask & 0o020 != 0 {
                    self.strew(cell, ground, mask);
                }
            }
        }
        for (at, _) in grounds.iter().filter(|&(at, _)| stage.walls.get(corner + at).is_some()) {
            tiles(corner + at)
                .flat_map(|tile| &tile.stands)
                .zip(0..)
                .for_each(|(stand, n)| self.stand(corner + at, stand, n));
        }
    }

    fn strew(&mut self, cell: IVec2, ground: &Ground, mask: u32) {
        for ((sprites, density), n) in ground.scatter.iter().zip(0..) {
            let chance = |salt: i32| noise([cell.x, cell.y, n * 8 + salt]);
            let Some(sprite) = pick(sprites, chance(0)).filter(|_| chance(1) < *density) else { continue };
            // Near an edge it keeps to the middle of its tile, and what is wide stays away.
            let wide = self.atlas.pieces(self.q, sprite, 1.0).iter().any(|piece| piece.half.x > 0.55 * crate::TILE);
            if mask == 0o777 || !wide && mask.count_ones() >= 6 {
                let stray = (vec2(chance(2), chance(3)) - 0.5) * if mask == 0o777 { 1.0 } else { 0.2 };
                let stamp = Stamp::new(sprite, cell.as_vec2() + 0.5 + stray, Layer::Ground);
                let stretch = vec2((chance(4) - 0.5).signum(), 1.0);
                self.stamp(Stamp { feet: n as f32 - 1e3, stretch, phase: chance(5), ..stamp });
            }
        }
    }

    fn stand(&mut self, cell: IVec2, stand: &Stand, n: i32) {
        let chance = |salt: i32| noise([cell.x, cell.y, -1 - n * 8 - salt]);
        let Some(sprite) = pick(&stand.sprites, chance(0)).filter(|_| chance(5) < stand.density) else { return };
        let at = cell.as_vec2() + 0.5 + (vec2(chance(1), chance(2)) - 0.5) * 2.0 * stand.jitter;
        let stamp = Stamp::new(sprite, at, if stand.flat { Layer::Ground } else { Layer::Standing });
        let stretch = Vec2::splat(1.0 + (chance(3) - 0.5) * stand.jitter.min(1.0));
        self.stamp(Stamp { stretch, phase: chance(4), yields: !stand.flat, ..stamp });
    }
}
