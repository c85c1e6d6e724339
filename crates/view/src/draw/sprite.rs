//! One sprite: its parts in motion, and the lights it carries.

use super::Painter;
use crate::TILE;
use crate::frame::{Finish, Quad};
use glam::{Affine2, Vec2};
use std::f32::consts::TAU;
use wickmoor_quest::tables::*;

/// The pose that the rules chose, and the one that the quest named.
pub(crate) type Poses<'a> = [&'a str; 2];

/// How one sprite is to be drawn.
#[derive(Clone, Copy)]
pub(super) struct Stamp<'a> {
    pub sprite: SpriteId,
    pub at: Vec2,
    pub layer: Layer,
    /// Sorted by this y.
    pub feet: f32,
    /// Its size for choosing a raster; `stretch` includes it.
    pub zoom: f32,
    pub stretch: Vec2,
    pub angle: f32,
    pub opacity: f32,
    pub finish: Finish,
    pub poses: Poses<'a>,
    /// Seconds since the rules' pose began.
    pub posed: f32,
    /// The pose it is easing out of, and how much of that is left.
    pub leaving: (&'a str, f32),
    /// Keeps neighbours from moving in step.
    pub phase: f32,
    /// Turns see-through when the hero is behind it.
    pub yields: bool,
}

impl Stamp<'_> {
    pub(super) fn new(sprite: SpriteId, at: Vec2, layer: Layer) -> Self {
        Stamp {
            sprite,
            at,
            layer,
            feet: at.y,
            zoom: 1.0,
            stretch: Vec2::ONE,
            angle: 0.0,
            opacity: 1.0,
            finish: Finish::default(),
            poses: ["idle", ""],
            posed: 0.0,
            leaving: ("idle", 0.0),
            phase: 0.0,
            yields: false,
        }
    }
}

fn any_of(listed: &[String], poses: Poses) -> bool {
    listed.iter().any(|pose| poses.contains(&&pose[..]))
}

fn applies(listed: &[String], poses: Poses) -> bool {
    listed.is_empty() || any_of(listed, poses)
}

pub(crate) fn is_shown(part: &Part, poses: Poses) -> bool {
    applies(&part.poses, poses) && !any_of(&part.unless, poses)
}

/// A part's transform and opacity.
fn animate(part: &Part, stamp: &Stamp, time: f32) -> (Affine2, f32) {
    let (mut angle, mut offset, mut scale, mut opacity) =
        (0.0, Vec2::ZERO, 1.0, f32::from(is_shown(part, stamp.poses)));
    let (last, left) = stamp.leaving;
    for motion in &part.motions {
        let now = applies(&motion.poses, stamp.poses);
        let weight = f32::from(now) * (1.0 - left) + f32::from(applies(&motion.poses, [last, stamp.poses[1]])) * left;
        let round = time / motion.period + motion.phase;
        let wave = (round * TAU).sin() * weight;
        match motion.sway {
            Sway::Swing(by) => angle += by * wave,
            Sway::Slide(by) => offset += by * wave,
            Sway::Pulse(by) => scale *= 1.0 + by * wave,
            Sway::Spin(turns) if now => angle += turns * round * TAU,
            Sway::Flicker(by) => opacity *= 1.0 - by * (weight + wave) / 2.0,
            Sway::Frame { index, of } if now => {
                opacity *= f32::from((round.rem_euclid(1.0) * of as f32) as u32 == index)
            }
            Sway::Hold { angle: turn, offset: shift, scale: size } => {
                (angle, offset) = (angle + turn * weight, offset + shift * weight);
                scale *= 1.0 + (size - 1.0) * weight;
            }
            Sway::Spin(_) | Sway::Frame { .. } => {}
        }
    }
    let about_pivot = Affine2::from_scale_angle_translation(Vec2::splat(scale), angle, part.pivot + offset);
    (about_pivot * Affine2::from_translation(-part.pivot), opacity)
}

impl<W> Painter<'_, W> {
    /// Returns how tall it is, in tiles.
    pub(super) fn stamp(&mut self, stamp: Stamp) -> f32 {
        /// Nothing is rasterised for what stands further than this outside the screen.
        const FAR_OFF: f32 = 14.0;
        if stamp.opacity <= 0.0 || !self.in_view(stamp.at, Vec2::splat(FAR_OFF * stamp.zoom.max(1.0))) {
            return 0.0;
        }
        let (sprite, time) = (&self.q[stamp.sprite], self.time + stamp.phase * 7.0);
        let place = Affine2::from_scale_angle_translation(stamp.stretch / TILE, stamp.angle, stamp.at);
        let book = self.atlas.book(self.q, stamp.sprite);
        let frame = book.map_or(0, |book| book.frame_at(stamp.poses, time, stamp.posed));
        let pieces = self.atlas.pieces(self.q, stamp.sprite, frame, stamp.zoom);
        let extent =
            pieces.iter().fold(Vec2::ZERO, |most, p| most.max(Vec2::new(p.middle.x.abs(), -p.middle.y) + p.half));
        let extent = extent / TILE * stamp.zoom;
        let opacity =
            stamp.opacity * self.hero.filter(|_| stamp.yields).map_or(1.0, |hero| veil(hero - stamp.at, extent));
        for piece in pieces {
            let part = piece.part.map(|n| &sprite.parts[n]);
            let (motion, shown) = part.map_or((Affine2::IDENTITY, 1.0), |part| animate(part, &stamp, time));
            let whole = place * motion;
            let axes = [whole.x_axis * piece.half.x, whole.y_axis * piece.half.y];
            let (middle, reach) = (whole.transform_point2(piece.middle), axes[0].abs() + axes[1].abs());
            if shown > 0.0 && (Rect { min: self.screen.min - reach, max: self.screen.max + reach }).contains(middle) {
                let finish = if part.is_some_and(|part| part.unlit) {
                    Finish { unlit: 1.0, ..stamp.finish }
                } else {
                    stamp.finish
                };
                self.sorted.push((
                    stamp.layer,
                    stamp.feet,
                    Quad::sprite(middle, axes, piece.uv, Colour::ONE.extend(opacity * shown), finish),
                ));
            }
        }
        for light in sprite.lights.iter().filter(|light| applies(&light.poses, stamp.poses)) {
            let waver = 1.0 + light.flicker * self.flashes * ((time * 9.0).sin() * 0.6 + (time * 5.3).sin() * 0.4);
            self.shine(
                place.transform_point2(light.at),
                light.colour * stamp.opacity,
                light.radius * waver,
                light.glow * waver,
            );
        }
        extent.y
    }

    pub(super) fn shine(&mut self, at: Vec2, colour: Colour, radius: f32, glow: f32) {
        if radius > 0.0 && self.in_view(at, Vec2::splat(radius)) {
            self.frame.lights.push(Quad::light(at, radius, colour * 0.85));
        }
        if glow > 0.0 && self.in_view(at, Vec2::splat(glow * 1.5)) {
            self.frame.glows.push(Quad::glow(at, glow * 1.5, colour.extend(0.55), 0.0));
        }
    }
}

/// The opacity of something of this half width and height, with the hero at `offset` from its feet.
fn veil(offset: Vec2, extent: Vec2) -> f32 {
    let depth = (extent.x * 0.8 - 0.4 - offset.x.abs()).min(-offset.y - 0.6).min(extent.y - 1.4 + offset.y);
    1.0 - 0.4 * (depth / 0.4).clamp(0.0, 1.0)
}
