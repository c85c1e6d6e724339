//! The shape of what is drawn in a sprite, by which a thing is picked and a prop is made solid.

use glam::{IVec2, Vec2, ivec2};
use wickmoor_assets::{ArtSizes, PoseTimes, Poses, Raster, SpriteArt};
use wickmoor_quest::tables::{Rect, SpriteId, Tables};
use wickmoor_tilemap::Grid;
use wickmoor_view::PIXELS_PER_TILE;

const SAMPLES_PER_TILE: f32 = 16.0;
const MAX_SAMPLES_EACH_WAY: i32 = 1024;
/// Shadows, glows and mist are fainter than this.
const MIN_SOLID_ALPHA: u8 = 200;
/// What is lower than this, in tiles, is stepped over.
const MIN_SOLID_HEIGHT: f32 = 0.6;
/// What reaches further below its feet than this share of its height above them lies on the ground.
const MAX_SHARE_BELOW_FEET: f32 = 0.55;
/// How far above the feet the base is measured, in tiles.
const BASE_HEIGHT: f32 = 0.45;
/// A base at least this wide, in tiles, fills cells. A narrower one is round.
const MIN_BLOCK_WIDTH: f32 = 1.7;
/// A building is taken to be this deep for its width or, if that is less, for its height.
const DEPTH_PER_SIDE: f32 = 0.6;
/// What is lower than this, in tiles, can be seen and shot over.
const MIN_WALL_HEIGHT: f32 = 1.5;
const MIN_RADIUS: f32 = 0.25;
/// What is lower than this, in tiles, and covers less than this share of its box, is stalks that are brushed aside.
const MAX_PLANT_HEIGHT: f32 = 2.0;
const MAX_PLANT_COVER: f32 = 0.5;
/// An arch has an opening in its middle that is at least this wide and this high, in tiles.
const MIN_OPENING: f32 = 0.9;

/// Where a sprite is opaque while it is idle.
pub(crate) struct Silhouette {
    /// The top left corner of `is_drawn`, in samples from the feet.
    corner: IVec2,
    is_drawn: Grid<bool>,
}

/// How a picture stands in the way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Footing {
    /// It lies on the ground, is too small or too slight to matter, or is an arch, which must not be shut.
    Flat,
    /// It stands on a trunk or a foot of this radius, in tiles.
    Round(f32),
    /// It fills these cells above its feet.
    Cells { size: IVec2, is_low: bool },
}

impl Silhouette {
    /// There is none for a picture that cannot be decoded, which is among the quest's problems already.
    pub(crate) fn of(tables: &Tables, id: SpriteId, sizes: &ArtSizes) -> Option<Silhouette> {
        let sprite = &tables[id];
        let art = SpriteArt::decode(tables, id, sizes).ok()?;
        let frame = art.frame_at(Poses::IDLE, PoseTimes::default()).map_or(0, |(frame, _)| frame);
        let (poses, _) = Poses::IDLE.with_view_of(sprite);
        let mut rasters = art.rasterise(sprite, frame, SAMPLES_PER_TILE / PIXELS_PER_TILE);
        rasters.retain(|raster| raster.part.is_none_or(|part| poses.show(&sprite.parts[part])));
        let to_samples = SAMPLES_PER_TILE / PIXELS_PER_TILE;
        let corner = (rasters.iter().map(|raster| raster.corner).reduce(Vec2::min)? * to_samples).floor().as_ivec2();
        let end = rasters.iter().map(|raster| raster.corner + raster.size).reduce(Vec2::max)? * to_samples;
        let size = (end.ceil().as_ivec2() - corner).clamp(IVec2::ONE, IVec2::splat(MAX_SAMPLES_EACH_WAY));
        let is_drawn = Grid::from_fn(size, |sample| {
            let point = ((corner + sample).as_vec2() + 0.5) / to_samples;
            rasters.iter().any(|raster| alpha_at(raster, point) >= MIN_SOLID_ALPHA)
        });
        Some(Silhouette { corner, is_drawn })
    }

    /// Whether anything is drawn at a point, or next to it. The point is in tiles from the feet.
    pub(crate) fn covers(&self, point: Vec2) -> bool {
        let sample = (point * SAMPLES_PER_TILE).floor().as_ivec2() - self.corner;
        (-1..=1).any(|y| (-1..=1).any(|x| self.is_drawn.get(sample + ivec2(x, y)) == Some(true)))
    }

    /// The box round what is drawn no higher than this above the feet, in tiles from the feet.
    fn bounds_up_to(&self, height: f32) -> Option<Rect> {
        let samples = self.is_drawn.iter().filter(|&(_, is_drawn)| is_drawn);
        let corners = samples.map(|(sample, _)| (self.corner + sample).as_vec2() / SAMPLES_PER_TILE);
        let boxes = corners.filter(|min| min.y >= -height).map(|min| Rect { min, max: min + 1.0 / SAMPLES_PER_TILE });
        boxes.reduce(|all, one| Rect { min: all.min.min(one.min), max: all.max.max(one.max) })
    }

    /// The box round all that is drawn, in tiles from the feet.
    pub(crate) fn bounds(&self) -> Option<Rect> {
        self.bounds_up_to(f32::INFINITY)
    }

    /// How much is drawn, in square tiles.
    fn area(&self) -> f32 {
        self.is_drawn.iter().filter(|&(_, is_drawn)| is_drawn).count() as f32 / SAMPLES_PER_TILE.powi(2)
    }

    /// Whether nothing is drawn where one would walk through its middle.
    fn has_opening(&self) -> bool {
        let side = (MIN_OPENING * SAMPLES_PER_TILE) as i32;
        let is_clear = |x, y| self.is_drawn.get(ivec2(x, y) - self.corner) != Some(true);
        (-side..0).all(|y| (-side / 2..side / 2).all(|x| is_clear(x, y)))
    }

    /// How it stands in the way, going by how tall it is and how wide at the ground.
    pub(crate) fn footing(&self) -> Footing {
        let Some((whole, base)) = self.bounds().zip(self.bounds_up_to(BASE_HEIGHT)) else { return Footing::Flat };
        let height = -whole.min.y;
        if height < MIN_SOLID_HEIGHT || whole.max.y > height * MAX_SHARE_BELOW_FEET {
            return Footing::Flat;
        }
        if height < MAX_PLANT_HEIGHT && self.area() < whole.size().element_product() * MAX_PLANT_COVER {
            return Footing::Flat;
        }
        let width = base.size().x;
        if width < MIN_BLOCK_WIDTH {
            return Footing::Round(((width * 10.0).round() / 20.0).max(MIN_RADIUS));
        }
        if self.has_opening() {
            return Footing::Flat;
        }
        let depth = (width.min(height) * DEPTH_PER_SIDE).round().max(1.0);
        Footing::Cells { size: ivec2(width.round() as i32, depth as i32), is_low: height < MIN_WALL_HEIGHT }
    }
}

/// The opacity of a raster at a point, in sprite pixels from the feet.
fn alpha_at(raster: &Raster, point: Vec2) -> u8 {
    let size = raster.bitmap.size;
    let pixel = ((point - raster.corner) / raster.size * size.as_vec2()).floor();
    if pixel.min_element() < 0.0 || pixel.cmpge(size.as_vec2()).any() {
        return 0;
    }
    raster.bitmap.pixels[(pixel.y as usize * size.x as usize + pixel.x as usize) * 4 + 3]
}
