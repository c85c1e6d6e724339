//! The map: ground with soft edges, what is strewn on it, and what stands on tiles.

use super::Painter;
use super::sprite::Stamp;
use crate::frame::{Finish, Quad};
use crate::noise;
use glam::{IVec2, Vec2, Vec4, ivec2, vec2};
use wickmoor_quest::tables::*;
use wickmoor_tilemap::Grid;
use wickmoor_tilemap::tiled::{FLIP_DIAGONAL, FLIP_X, FLIP_Y};

/// Tiles beyond the screen whose pictures may reach into it; tall things stand below it.
const OVERHANG: (IVec2, IVec2) = (ivec2(3, 2), ivec2(3, 5));

fn pick(sprites: &[SpriteId], chance: f32) -> Option<SpriteId> {
    sprites.get((chance * sprites.len() as f32) as usize).copied()
}

impl<W> Painter<'_, W> {
    pub(super) fn land(&mut self, scene: &Scene, layers: &[Grid<i32>], looks: &[LayerLook]) {
        let (tileset, map) = (&self.q[scene.tileset], layers.first().map_or(IVec2::ZERO, Grid::size));
        let corner = self.screen.min.floor().as_ivec2() - OVERHANG.0;
        let size = self.screen.size().ceil().as_ivec2() + 1 + OVERHANG.0 + OVERHANG.1;
        let look = |n: usize| looks.get(n).copied().unwrap_or(LayerLook::PLAIN);
        let shown: Vec<_> = layers
            .iter()
            .enumerate()
            .map(|(n, layer)| (layer, look(n)))
            .filter(|(_, look)| look.tint.w > 0.0)
            .collect();
        // Past the map's edge, the edge goes on.
        let tiles = |cell: IVec2| {
            shown.iter().filter_map(move |(layer, _)| tileset.tile(layer.get(cell.min(map - 1).max(IVec2::ZERO))?))
        };
        let grounds =
            Grid::from_fn(size, |at| tiles(corner + at).filter_map(|tile| tile.ground).next_back().unwrap_or(0));
        let mask_of = |at: IVec2, kind: usize| -> u32 {
            (0..9).map(|n| u32::from(grounds.get(at + ivec2(n % 3 - 1, n / 3 - 1)) == Some(kind)) << n).sum()
        };
        // Each pixel is given plain ground once: its own where no other is near, and else the first.
        for (at, kind) in grounds.iter() {
            let colour = tileset
                .grounds
                .get(if mask_of(at, kind) == 0o777 { kind } else { 0 })
                .map_or(Colour::ZERO, |it| it.colour);
            let middle = (corner + at).as_vec2() + 0.5;
            if self.in_view(middle, Vec2::splat(0.5)) {
                self.frame.plain.push(Quad::ground(middle, Vec2::splat(0.5), 0o777, colour, colour));
            }
        }
        for ((layer, look), n) in shown.iter().zip(0..).filter(|_| tileset.cell.is_some()) {
            let cells = grounds.iter().map(|(at, _)| corner + at - look.offset.as_ivec2());
            cells.for_each(|cell| {
                layer.get(cell).into_iter().for_each(|tile| self.cut(scene.tileset, tile, cell, *look, n))
            });
        }
        for &(tile, area) in &scene.scenery {
            self.cut_at(scene.tileset, tile, area, (Layer::Standing, area.max.y - 0.25), Vec4::ONE);
        }
        let present = |kind: usize| grounds.rows().any(|row| row.contains(&kind));
        for (kind, ground) in tileset.grounds.iter().enumerate().filter(|&(kind, _)| present(kind)) {
            for (at, _) in grounds.iter() {
                let (cell, mask) = (corner + at, mask_of(at, kind));
                if kind > 0 && mask != 0 && mask != 0o777 && self.in_view(cell.as_vec2() + 0.5, Vec2::splat(0.5)) {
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
        for (at, _) in
            grounds.iter().filter(|&(at, _)| (corner + at).cmpge(IVec2::ZERO).all() && (corner + at).cmplt(map).all())
        {
            tiles(corner + at)
                .flat_map(|tile| &tile.stands)
                .zip(0..)
                .for_each(|(stand, n)| self.stand(corner + at, stand, n));
        }
    }

    /// A tile from one of Tiled's pictures. One that is taller than its cell stands among the actors.
    fn cut(&mut self, tileset: TilesetId, tile: i32, cell: IVec2, look: LayerLook, layer: i32) {
        let set = &self.q[tileset];
        let Some((cut, pixels)) = set.tile(tile).and_then(|tile| tile.cut).zip(set.cell) else { return };
        let (corner, size) = cut.placed(tile);
        let min = (cell + IVec2::Y).as_vec2() + look.offset + corner / pixels;
        let order = match () {
            _ if look.above => (Layer::Sky, layer as f32),
            _ if size.y > pixels.y => (Layer::Standing, cell.y as f32 + 0.5),
            _ => (Layer::Ground, layer as f32 - 1e6),
        };
        self.cut_at(tileset, tile, Rect { min, max: min + size / pixels }, order, look.tint);
    }

    fn cut_at(&mut self, tileset: TilesetId, tile: i32, area: Rect, (layer, feet): (Layer, f32), tint: Vec4) {
        /// Neighbours overlap by a hair, so that no seam shows.
        const HAIR: f32 = 0.002;
        let cut = self.q[tileset]
            .tile(tile)
            .and_then(|tile| tile.cut)
            .filter(|_| self.in_view(area.middle(), area.size() / 2.0));
        let Some(uv) = cut.and_then(|cut| self.atlas.cut(self.q, tileset, cut)) else { return };
        let (half, sign) = (area.size() / 2.0 + HAIR, |bit: i32| if tile & bit == 0 { 1.0 } else { -1.0 });
        let (across, down) = (Vec2::X * half.x * sign(FLIP_X), Vec2::Y * half.y * sign(FLIP_Y));
        let axes = if tile & FLIP_DIAGONAL == 0 { [across, down] } else { [down, across] };
        self.sorted.push((layer, feet, Quad::sprite(area.middle(), axes, uv, tint, Finish::default())));
    }

    fn strew(&mut self, cell: IVec2, ground: &Ground, mask: u32) {
        for ((sprites, density), n) in ground.scatter.iter().zip(0..) {
            let chance = |salt: i32| noise([cell.x, cell.y, n * 8 + salt]);
            let Some(sprite) = pick(sprites, chance(0)).filter(|_| chance(1) < *density) else { continue };
            // Near an edge it keeps to the middle of its tile, and what is wide stays away.
            let wide = self.atlas.pieces(self.q, sprite, 0, 1.0).iter().any(|piece| piece.half.x > 0.55 * crate::TILE);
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
