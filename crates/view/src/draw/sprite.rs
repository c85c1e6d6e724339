//! Draws one sprite: its parts in motion, and the lights that it carries.

use super::canvas::{Canvas, Depth};
use super::hidden_hero::cover_of;
use super::part_motion::{PartPlacement, PoseState, place_part};
use crate::atlas::SpritePiece;
use crate::palette::WHITE;
use crate::pixel_grid::PixelGrid;
use crate::quad::{Parallelogram, Quad, Shading};
use crate::units::PIXELS_PER_TILE;
use glam::{Affine2, Vec2, vec2};
use wickmoor_assets::Mirror;
use wickmoor_quest::tables::{Layer, SpriteId};

/// Nothing is rasterised for a sprite whose feet are further than this outside the picture.
const MAX_TILES_OFF_SCREEN: f32 = 14.0;
/// How far ahead the clock of a sprite with a phase of 1 runs.
const PHASE_SECONDS: f32 = 7.0;
/// A size that is this little above a whole number of pixels is so by a rounding error.
const SIZE_ERROR_PIXELS: f32 = 1.0 / 1024.0;

/// The opacity that a sprite loses when the hero is well behind it.
const SEE_THROUGH_LOSS: f32 = 0.4;
/// The distance over which it does so, as the hero walks in behind it.
const SEE_THROUGH_RAMP: f32 = 0.4;
/// The share of a sprite's width that is taken to be solid, and the half width of the hero who must fit behind that.
const SOLID_WIDTH_SHARE: f32 = 0.8;
const HERO_HALF_WIDTH: f32 = 0.4;
/// The hero is hidden once this far behind a sprite's feet, and until this near its top.
const HIDDEN_FROM_FEET: f32 = 0.6;
const HIDDEN_FROM_TOP: f32 = 1.4;

/// One sprite, and how it is to be drawn.
#[derive(Clone, Copy)]
pub(super) struct SpriteInstance<'a> {
    pub sprite: SpriteId,
    /// Where its feet are drawn.
    pub position: Vec2,
    pub depth: Depth,
    /// Its usual size, as a factor, which decides how finely it is rasterised.
    pub zoom: f32,
    /// Its size along each axis, as a factor that includes `zoom`. Below 0 it is mirrored.
    pub scale: Vec2,
    /// Its width as a further factor, from -1 facing left to 1, if it has no picture of its own for each side.
    pub flip: f32,
    /// Whether `position` is its middle, as for a shot or a decal, if its file does not say where its feet are.
    pub is_centred: bool,
    pub angle_radians: f32,
    pub opacity: f32,
    pub shading: Shading,
    pub pose: PoseState<'a>,
    /// A number from 0 to 1 that keeps neighbours from moving in step.
    pub phase: f32,
    /// Whether it turns see-through when the hero is behind it.
    pub reveals_hero: bool,
}

impl SpriteInstance<'_> {
    /// A sprite at rest and at its own size, sorted by its feet.
    pub(super) fn new(sprite: SpriteId, position: Vec2, layer: Layer) -> Self {
        SpriteInstance {
            sprite,
            position,
            depth: Depth { layer, order: position.y },
            zoom: 1.0,
            scale: Vec2::ONE,
            flip: 1.0,
            is_centred: layer == Layer::Ground,
            angle_radians: 0.0,
            opacity: 1.0,
            shading: Shading::default(),
            pose: PoseState::IDLE,
            phase: 0.0,
            reveals_hero: false,
        }
    }
}

/// Draws a sprite, and gives its height. That is 0 if it is invisible or far out of the picture.
pub(super) fn draw_sprite(canvas: &mut Canvas, instance: &SpriteInstance) -> f32 {
    let reach = Vec2::splat(MAX_TILES_OFF_SCREEN * instance.zoom.max(1.0));
    if instance.opacity <= 0.0 || !canvas.is_visible(instance.position, reach) {
        return 0.0;
    }
    let tables = canvas.tables;
    let clock_seconds = canvas.clock_seconds + instance.phase * PHASE_SECONDS;
    let Some(art) = canvas.atlas.sprite_art(tables, instance.sprite) else {
        return 0.0;
    };
    let (poses, view_mirror) = instance.pose.poses.with_view_of(&tables[instance.sprite]);
    let (frame, mirror) = art.frame_at(poses, instance.pose.times(clock_seconds)).unwrap_or((0, view_mirror));
    let flip = match mirror {
        Mirror::WhenFacingLeft => instance.flip,
        Mirror::Never => 1.0,
        Mirror::Always => -1.0,
    };
    let scale = instance.scale * vec2(flip, 1.0) / PIXELS_PER_TILE;
    let mut to_world = Affine2::from_scale_angle_translation(scale, instance.angle_radians, instance.position);
    if instance.is_centred {
        to_world *= Affine2::from_translation(-art.middle());
    }

    let turned = SpriteInstance { pose: PoseState { poses, ..instance.pose }, ..*instance };
    let height = draw_pieces(canvas, &turned, frame, to_world, clock_seconds);
    draw_lights(canvas, &turned, to_world, clock_seconds);
    height
}

/// Draws each piece of a frame where its part's motions put it, and gives the sprite's height.
fn draw_pieces(
    canvas: &mut Canvas,
    instance: &SpriteInstance,
    frame: usize,
    to_world: Affine2,
    clock_seconds: f32,
) -> f32 {
    let tables = canvas.tables;
    let pieces = canvas.atlas.sprite_pieces(tables, instance.sprite, frame, instance.zoom);
    let extent = extent_of(pieces) / PIXELS_PER_TILE * instance.zoom;
    let mut opacity = instance.opacity;
    let hero_behind = canvas.hero_position.filter(|feet| instance.reveals_hero && feet.y < instance.position.y);
    if let Some(hero_feet) = hero_behind {
        opacity *= see_through_opacity(hero_feet - instance.position, extent);
    }

    for piece in pieces {
        let mut placement = PartPlacement::AT_REST;
        let mut shading = instance.shading;
        if let Some(index) = piece.part {
            let part = &tables[instance.sprite].parts[index];
            placement = place_part(part, &instance.pose, clock_seconds);
            if part.unlit {
                shading.self_lit = 1.0;
            }
        }
        let mut place = place_piece(piece, to_world * placement.transform);
        if canvas.frame.enlargement.is_some() {
            let corner = place.bounds().min;
            place.centre += canvas.grid.snap(corner) - corner;
            shading.is_crisp = true;
        } else if tables[instance.sprite].sheet.is_some() && instance.angle_radians == 0.0 {
            place = on_whole_pixels(place, canvas.grid, canvas.frame.visible_area.min);
        }
        if placement.opacity > 0.0 && place.overlaps(canvas.frame.visible_area) {
            if let Some(hero_feet) = hero_behind {
                let cover = cover_of(piece, place, hero_feet) * instance.opacity * placement.opacity;
                canvas.hero_cover = canvas.hero_cover.max(cover);
            }
            let tint = WHITE.extend(opacity * placement.opacity);
            canvas.sprites.add(instance.depth, Quad::sprite(place, piece.atlas_region, tint, shading));
        }
    }
    extent.y
}

fn place_piece(piece: &SpritePiece, to_world: Affine2) -> Parallelogram {
    Parallelogram {
        centre: to_world.transform_point2(piece.centre),
        right: to_world.x_axis * piece.half_size.x,
        down: to_world.y_axis * piece.half_size.y,
    }
}

/// Fits an upright place to the display's pixels, which start at `display_corner`, so that no line of it is half lost.
///
/// Its size is rounded up, so that it is the same wherever it goes and leaves no gap beside a neighbour.
fn on_whole_pixels(place: Parallelogram, grid: PixelGrid, display_corner: Vec2) -> Parallelogram {
    let bounds = place.bounds();
    let bottom_left = display_corner + grid.snap(vec2(bounds.min.x, bounds.max.y) - display_corner);
    let size_in_pixels = vec2(place.right.x, place.down.y).abs() * 2.0 * grid.pixels_per_tile;
    let half_size = (size_in_pixels - SIZE_ERROR_PIXELS).ceil() / grid.pixels_per_tile / 2.0;
    Parallelogram {
        centre: bottom_left + vec2(half_size.x, -half_size.y),
        right: Vec2::X * half_size.x.copysign(place.right.x),
        down: Vec2::Y * half_size.y.copysign(place.down.y),
    }
}

fn draw_lights(canvas: &mut Canvas, instance: &SpriteInstance, to_world: Affine2, clock_seconds: f32) {
    let tables = canvas.tables;
    for light in &tables[instance.sprite].lights {
        if !instance.pose.poses.satisfy(&light.poses) {
            continue;
        }
        let size = 1.0 + light.flicker * canvas.flash_strength * flicker_wave(clock_seconds);
        let position = to_world.transform_point2(light.at);
        canvas.add_light(position, light.colour * instance.opacity, light.radius * size, light.glow * size);
    }
}

/// A number from -1 to 1. It is the sum of two waves of unrelated rates, so that it does not seem to repeat.
fn flicker_wave(clock_seconds: f32) -> f32 {
    (clock_seconds * 9.0).sin() * 0.6 + (clock_seconds * 5.3).sin() * 0.4
}

/// How far a sprite reaches from its feet, sideways and upwards, in sprite pixels.
fn extent_of(pieces: &[SpritePiece]) -> Vec2 {
    let mut extent = Vec2::ZERO;
    for piece in pieces {
        extent = extent.max(vec2(piece.centre.x.abs(), -piece.centre.y) + piece.half_size);
    }
    extent
}

/// The opacity of a sprite that reaches `extent` from its feet, when the hero is at `hero_offset` from them.
fn see_through_opacity(hero_offset: Vec2, extent: Vec2) -> f32 {
    let inside_sides = extent.x * SOLID_WIDTH_SHARE - HERO_HALF_WIDTH - hero_offset.x.abs();
    let behind_feet = -hero_offset.y - HIDDEN_FROM_FEET;
    let below_top = extent.y - HIDDEN_FROM_TOP + hero_offset.y;
    let distance_inside = inside_sides.min(behind_feet).min(below_top);
    1.0 - SEE_THROUGH_LOSS * (distance_inside / SEE_THROUGH_RAMP).clamp(0.0, 1.0)
}
