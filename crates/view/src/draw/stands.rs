//! Draws the sprites that stand on a map's tiles.

use super::canvas::Canvas;
use super::sprite::{SpriteInstance, draw_sprite};
use super::visible_map::VisibleMap;
use crate::noise::{noise, pick};
use glam::{IVec2, Vec2, vec2};
use wickmoor_quest::tables::{Layer, SpriteId, Stand};

/// Draws the sprites that the `stand` lines of the map's tiles ask for.
pub(super) fn draw_standing_sprites(canvas: &mut Canvas, map: &VisibleMap) {
    for cell in map.cells().filter(|&cell| map.is_on_map(cell)) {
        let stands = map.tiles_at(cell).flat_map(|tile| &tile.stands);
        for (line, stand) in stands.enumerate() {
            draw_stand(canvas, stand, &StandDice { cell, line: line as i32 });
        }
    }
}

/// The random choices of one `stand` line in one cell. They are the same in every frame.
struct StandDice {
    cell: IVec2,
    line: i32,
}

impl StandDice {
    const KEYS_PER_LINE: i32 = 8;

    /// The sprite that the cell gets, if it gets one.
    fn sprite(&self, stand: &Stand) -> Option<SpriteId> {
        if self.roll(5) < stand.density { pick(&stand.sprites, self.roll(0)) } else { None }
    }

    /// From -1 to 1 along each axis.
    fn offset(&self) -> Vec2 {
        (vec2(self.roll(1), self.roll(2)) - 0.5) * 2.0
    }

    /// From -0.5 to 0.5.
    fn size_change(&self) -> f32 {
        self.roll(3) - 0.5
    }

    fn phase(&self) -> f32 {
        self.roll(4)
    }

    /// The keys count down from -1, so that they are never those of the ground's scatter.
    fn roll(&self, key: i32) -> f32 {
        noise([self.cell.x, self.cell.y, -1 - self.line * StandDice::KEYS_PER_LINE - key])
    }
}

fn draw_stand(canvas: &mut Canvas, stand: &Stand, dice: &StandDice) {
    let Some(sprite) = dice.sprite(stand) else {
        return;
    };
    let position = dice.cell.as_vec2() + 0.5 + dice.offset() * stand.jitter;
    let layer = if stand.flat { Layer::Ground } else { Layer::Standing };
    let mut instance = SpriteInstance::new(sprite, position, layer);
    instance.scale = Vec2::splat(1.0 + dice.size_change() * stand.jitter.min(1.0));
    // A cell of a tileset lines up with the map's cells, so it stands on its cell's bottom edge.
    let picture = &canvas.tables[sprite];
    if !stand.flat && picture.feet.is_none() && picture.sheet.as_ref().is_some_and(|sheet| sheet.cell.is_some()) {
        instance.position.y += 0.5;
    }
    instance.phase = dice.phase();
    instance.reveals_hero = !stand.flat;
    draw_sprite(canvas, &instance);
}
