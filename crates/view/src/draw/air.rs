//! Draws what hangs in the air: sparks, ripples, motes and haze.
//!
//! Motes and haze have no state. Each is placed by its number and the time, on a field a little larger than the
//! screen, which repeats as the camera moves.

use super::canvas::Canvas;
use super::sprite::{SpriteInstance, draw_sprite};
use crate::effects::{RIPPLE_SECONDS, Ripple, Spark};
use crate::noise::noise;
use crate::palette::WHITE;
use crate::quad::{Fill, Quad, Shading};
use crate::units::PIXELS_PER_TILE;
use glam::{Vec2, vec2};
use std::f32::consts::TAU;
use wickmoor_quest::tables::{Haze, Layer, Motes};
use wickmoor_sim::Mood;

/// The radius of a spark's halo, as a multiple of its own.
const SPARK_HALO_SPREAD: f32 = 4.5;
const SPARK_HALO_OPACITY: f32 = 0.55;
const SPARK_WHITENESS: f32 = 0.5;
const SPARK_SOFTNESS: f32 = 0.4;

const RIPPLE_FILLED_OPACITY: f32 = 0.12;
/// The share of its final radius that a ripple starts at.
const RIPPLE_INITIAL_SIZE: f32 = 0.05;

/// How far the field of motes reaches beyond each edge of the screen.
const MOTE_MARGIN: f32 = 1.0;
const MOTE_HALO_RADIUS: f32 = 0.3;
const MOTE_HALO_BRIGHTNESS: f32 = 0.5;
const MOTE_CORE_RADIUS: f32 = 0.09;
const MOTE_CORE_BRIGHTNESS: f32 = 2.5;
const MOTE_THROUGH_FOG: f32 = 0.25;

/// A picture of a haze is between these multiples of the haze's own size.
const HAZE_MIN_SIZE: f32 = 0.75;
const HAZE_MAX_SIZE: f32 = 1.25;
const HAZE_SWAY_TILES: f32 = 0.3;
const HAZE_SHADING: Shading = Shading { self_lit: 0.6, flash: 0.0, through_fog: 0.45, is_crisp: false };

/// The noise keys of the motes, and of the first haze. Each further haze takes the next.
const MOTE_FIELD_KEY: i32 = 77;
const FIRST_HAZE_FIELD_KEY: i32 = 78;

pub(super) fn draw_sparks(canvas: &mut Canvas, sparks: &[Spark]) {
    for spark in sparks {
        if !canvas.is_visible(spark.position, Vec2::ONE) {
            continue;
        }
        let radius = spark.radius * spark.life.sqrt();
        let halo_colour = spark.colour.extend(SPARK_HALO_OPACITY);
        let core_colour = spark.colour.lerp(WHITE, SPARK_WHITENESS * spark.life).extend(1.0);
        canvas.frame.overlay_shapes.push(Quad::glow(spark.position, radius * SPARK_HALO_SPREAD, halo_colour, 1.0));
        canvas.frame.overlay_shapes.push(Quad::disc(spark.position, Vec2::splat(radius), core_colour, SPARK_SOFTNESS));
    }
}

pub(super) fn draw_ripples(canvas: &mut Canvas, ripples: &[Ripple]) {
    for ripple in ripples {
        let time_share = ripple.age_seconds / RIPPLE_SECONDS;
        let radius = ripple.final_radius * time_share.sqrt().max(RIPPLE_INITIAL_SIZE);
        let fill = Fill {
            colour: ripple.colour.extend(1.0 - time_share),
            base_opacity: 0.0,
            filled_opacity: RIPPLE_FILLED_OPACITY,
            progress: 1.0,
            is_striped: false,
        };
        canvas.frame.overlay_shapes.push(Quad::sector(ripple.position, Vec2::X, radius, TAU, fill));
    }
}

/// Draws the scene's motes and hazes.
pub(super) fn draw_weather(canvas: &mut Canvas, mood: &Mood) {
    if let Some(motes) = mood.motes {
        draw_motes(canvas, motes);
    }
    for (index, layer) in mood.hazes.iter().enumerate() {
        draw_haze(canvas, layer.haze, layer.opacity, FIRST_HAZE_FIELD_KEY + index as i32);
    }
}

/// One mote, or one picture of a haze. All that sets it apart from the others is drawn from its two keys.
struct Drifter {
    index: i32,
    field_key: i32,
}

impl Drifter {
    /// Its own time, which runs at its own rate and from its own start.
    fn clock_seconds(&self, shared_clock_seconds: f32) -> f32 {
        let rate = 0.6 + 0.8 * self.random(0);
        let head_start_seconds = self.random(1) * 100.0;
        shared_clock_seconds * rate + head_start_seconds
    }

    /// Where it starts, as a share of its field's size.
    fn home(&self) -> Vec2 {
        vec2(self.random(2), self.random(3))
    }

    /// From 0 for the smallest, to 1.
    fn size(&self) -> f32 {
        self.random(4)
    }

    fn phase(&self) -> f32 {
        self.random(5)
    }

    fn random(&self, property_key: i32) -> f32 {
        noise([self.index, property_key, self.field_key])
    }
}

/// The copy of a point that lies in the field with this corner and size, which repeats in every direction.
fn wrap_into_field(point: Vec2, corner: Vec2, size: Vec2) -> Vec2 {
    corner + (point - corner).rem_euclid(size)
}

fn draw_motes(canvas: &mut Canvas, motes: Motes) {
    let field_corner = canvas.frame.visible_area.min - MOTE_MARGIN;
    let field_size = canvas.tables.style.view_size + 2.0 * MOTE_MARGIN;
    for index in 0..motes.count as i32 {
        let mote = Drifter { index, field_key: MOTE_FIELD_KEY };
        let seconds = mote.clock_seconds(canvas.clock_seconds);
        let meander = vec2((seconds * 0.5).sin() * 0.9, (seconds * 0.37).cos() * 0.6);
        let drift = meander - Vec2::Y * seconds * motes.rise;
        let position = wrap_into_field(mote.home() * field_size + drift, field_corner, field_size);
        let twinkle = 0.55 + 0.45 * (seconds * 1.7).sin();

        let halo_colour = motes.colour.extend(MOTE_HALO_BRIGHTNESS * twinkle);
        let core_colour = motes.colour.extend(MOTE_CORE_BRIGHTNESS * twinkle);
        canvas.frame.overlay_shapes.push(Quad::glow(position, MOTE_HALO_RADIUS, halo_colour, MOTE_THROUGH_FOG));
        canvas.frame.overlay_shapes.push(Quad::glow(position, MOTE_CORE_RADIUS, core_colour, MOTE_THROUGH_FOG));
    }
}

fn draw_haze(canvas: &mut Canvas, haze: Haze, opacity: f32, field_key: i32) {
    let margin = haze_margin(canvas, haze);
    let field_corner = canvas.frame.visible_area.middle() - canvas.tables.style.view_size / 2.0 - margin;
    let field_size = canvas.tables.style.view_size + margin * 2.0;
    for index in 0..haze.count as i32 {
        let picture = Drifter { index, field_key };
        let seconds = picture.clock_seconds(canvas.clock_seconds);
        // Each has a column of the field to itself, so that they do not bunch.
        let mut home = picture.home();
        home.x = (index as f32 + home.x) / haze.count as f32;
        let sway = Vec2::X * (seconds * 0.9).sin() * HAZE_SWAY_TILES;
        let position = wrap_into_field(home * field_size + haze.drift * seconds + sway, field_corner, field_size);
        let size = HAZE_MIN_SIZE + (HAZE_MAX_SIZE - HAZE_MIN_SIZE) * picture.size();
        let shimmer = 0.75 + 0.25 * (seconds * 0.7).sin();

        let mut instance = SpriteInstance::new(haze.sprite, position, Layer::Sky);
        instance.depth.order = f32::MAX;
        instance.is_centred = true;
        instance.scale = Vec2::splat(haze.scale * size);
        instance.opacity = opacity * shimmer;
        instance.shading = HAZE_SHADING;
        instance.phase = picture.phase();
        draw_sprite(canvas, &instance);
    }
}

/// How far a haze's field must reach beyond the screen, so that no picture is in sight as it wraps round.
fn haze_margin(canvas: &mut Canvas, haze: Haze) -> Vec2 {
    let mut margin = Vec2::ONE;
    for piece in canvas.atlas.sprite_pieces(canvas.tables, haze.sprite, 0, 1.0) {
        let reach_in_pixels = piece.centre.abs() + piece.half_size;
        margin = margin.max(reach_in_pixels * haze.scale * HAZE_MAX_SIZE / PIXELS_PER_TILE);
    }
    margin
}
