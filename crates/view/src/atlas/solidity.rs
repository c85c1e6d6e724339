//! A coarse record of where a picture is solid, which is kept once its pixels have gone to the graphics adapter.

use glam::{UVec2, Vec2, uvec2};
use wickmoor_assets::Bitmap;

/// The samples that are kept along each side.
const SIDE: usize = 16;
const BYTES_PER_PIXEL: usize = 4;

/// The opacity of a picture at a grid of points, which runs from edge to edge.
#[derive(Clone, Debug)]
pub(crate) struct Solidity {
    rows: Box<[[u8; SIDE]; SIDE]>,
}

impl Solidity {
    pub(crate) fn of(bitmap: &Bitmap) -> Solidity {
        let mut rows = Box::new([[0; SIDE]; SIDE]);
        let last_pixel = bitmap.size.saturating_sub(UVec2::ONE);
        for (row, samples) in rows.iter_mut().enumerate() {
            for (column, sample) in samples.iter_mut().enumerate() {
                let pixel = uvec2(column as u32, row as u32) * last_pixel / (SIDE as u32 - 1);
                let start = (pixel.y * bitmap.size.x + pixel.x) as usize * BYTES_PER_PIXEL;
                *sample = bitmap.pixels.get(start + BYTES_PER_PIXEL - 1).copied().unwrap_or(0);
            }
        }
        Solidity { rows }
    }

    /// The opacity, from 0 to 1, at a point. The picture runs from (0, 0) to (1, 1), and all beyond it is clear.
    pub(crate) fn at(&self, point: Vec2) -> f32 {
        if !(point.cmpge(Vec2::ZERO).all() && point.cmple(Vec2::ONE).all()) {
            return 0.0;
        }
        let on_grid = point * (SIDE - 1) as f32;
        let cell = on_grid.floor().min(Vec2::splat((SIDE - 2) as f32));
        let share = on_grid - cell;
        let along = |row: &[u8; SIDE]| {
            let left = f32::from(row[cell.x as usize]);
            let right = f32::from(row[cell.x as usize + 1]);
            left + (right - left) * share.x
        };
        let above = along(&self.rows[cell.y as usize]);
        let below = along(&self.rows[cell.y as usize + 1]);
        (above + (below - above) * share.y) / 255.0
    }
}
