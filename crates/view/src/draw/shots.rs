//! Draws shots: those in flight, those that have stuck where they struck, and the dotted paths that warn of them.
//!
//! None of them is darkened by the scene's light, so that they can be seen in the dark.

use super::canvas::{Canvas, Depth};
use super::part_motion::PoseState;
use super::sprite::{SpriteInstance, draw_sprite};
use crate::animation::ActorAnimations;
use crate::palette::{DANGER, OUTLINE, WHITE};
use crate::quad::Quad;
use crate::units::TICK_SECONDS;
use glam::{Vec2, Vec4, vec2};
use std::f32::consts::TAU;
use wickmoor_quest::tables::{AbilityId, Delivery, Layer};
use wickmoor_sim::{Shot, World};

const SHADOW_RADII: Vec2 = vec2(0.2, 0.09);
const SHADOW_OPACITY: f32 = 0.25;
const SHADOW_SOFTNESS: f32 = 0.5;
/// A shot with no sprite is a disc of at least this radius.
const MIN_DISC_RADIUS: f32 = 0.08;
const DISC_SOFTNESS: f32 = 0.3;
const STUCK_FADE_SECONDS: f32 = 0.6;
/// How far in front of its carrier a stuck shot is sorted.
const STUCK_DEPTH: f32 = 0.01;

/// The distance between the dots of a path.
const DOT_SPACING: f32 = 0.38;
const DOTS_IN_A_STRAIGHT_PATH: u32 = 15;
/// How many points round an ellipse are tried, to space its dots evenly.
const ELLIPSE_SAMPLES: u32 = 1000;
/// The dots of an ellipse weaken over this distance ahead of the shot, which shows the way that it will come.
const DOT_FADE_DISTANCE: f32 = 16.0;
/// The least strength of a dot, while its shot waits and while it flies.
const WAITING_DOT_STRENGTH: f32 = 0.6;
const FLYING_DOT_STRENGTH: f32 = 0.3;
const DOT_WHITENESS: f32 = 0.25;
const DOT_BORDER: f32 = 0.04;
const DOT_BORDER_OPACITY: f32 = 0.6;

/// A shot as it is drawn, whether flying or stuck.
struct Missile {
    ability: AbilityId,
    /// The point of the ground that it is over.
    position: Vec2,
    heading: Vec2,
    age_ticks: f32,
    depth: Depth,
    opacity: f32,
}

pub(super) fn draw_shots(canvas: &mut Canvas, world: &World) {
    let stage = world.stage();
    let ticks_behind = if stage.is_still { 0.0 } else { 1.0 - canvas.blend };
    for shot in &stage.shots {
        draw_path(canvas, shot);
        if shot.delay_ticks > 0 {
            continue;
        }
        let position = shot.position - shot.velocity * ticks_behind;
        if canvas.is_visible(position, Vec2::ONE) {
            let shadow = Quad::disc(position, SHADOW_RADII, Vec4::W * SHADOW_OPACITY, SHADOW_SOFTNESS);
            canvas.frame.ground_shapes.push(shadow);
        }
        let missile = Missile {
            ability: shot.ability,
            position,
            heading: shot.velocity,
            age_ticks: shot.age_ticks as f32 - ticks_behind,
            depth: Depth { layer: Layer::Sky, order: position.y },
            opacity: 1.0,
        };
        draw_missile(canvas, &missile);
    }
}

pub(super) fn draw_stuck_shots(canvas: &mut Canvas, world: &World, animations: &ActorAnimations) {
    let stage = world.stage();
    for remnant in &stage.remnants {
        // One that rides on an actor has its position from that actor's feet, and is not drawn without it.
        let mut origin = Vec2::ZERO;
        if let Some(carrier) = remnant.carrier {
            let Some(animation) = animations.get(carrier) else {
                continue;
            };
            origin = animation.position(canvas.blend);
        }
        let position = origin + remnant.position;
        let seconds_left = remnant.end_frame.saturating_sub(stage.frames) as f32 * TICK_SECONDS;
        let missile = Missile {
            ability: remnant.ability,
            position,
            heading: remnant.heading,
            age_ticks: remnant.age_ticks as f32,
            depth: Depth { layer: Layer::Standing, order: position.y.max(origin.y) + STUCK_DEPTH },
            opacity: (seconds_left / STUCK_FADE_SECONDS).min(1.0),
        };
        draw_missile(canvas, &missile);
    }
}

fn draw_missile(canvas: &mut Canvas, missile: &Missile) {
    let tables = canvas.tables;
    let Delivery::Projectile(projectile) = &tables[missile.ability].delivery else {
        return;
    };
    let position = missile.position - Vec2::Y * projectile.height;
    let Some(sprite) = projectile.sprite else {
        if canvas.is_visible(position, Vec2::ONE) {
            let radii = Vec2::splat(projectile.size.max(MIN_DISC_RADIUS));
            let colour = projectile.trail.unwrap_or(DANGER).extend(1.0);
            canvas.frame.overlay_shapes.push(Quad::disc(position, radii, colour, DISC_SOFTNESS));
        }
        return;
    };

    let mut instance = SpriteInstance::new(sprite, position, missile.depth.layer);
    instance.depth = missile.depth;
    instance.is_centred = true;
    instance.pose = PoseState::at_age(missile.age_ticks * TICK_SECONDS);
    instance.opacity = missile.opacity;
    instance.shading.self_lit = 1.0;
    if projectile.spin == 0.0 {
        instance.angle_radians = missile.heading.to_angle();
        if missile.heading.x < 0.0 {
            // Turned to point left, it would be upside down.
            instance.scale.y = -1.0;
        }
    } else {
        instance.angle_radians = projectile.spin * missile.age_ticks * TICK_SECONDS * TAU;
    }
    draw_sprite(canvas, &instance);
}

/// Draws dots along what is still to be flown: of an ellipse always, and of any other shot while it waits.
fn draw_path(canvas: &mut Canvas, shot: &Shot) {
    let is_waiting = shot.delay_ticks > 0;
    let Some(flight) = shot.ellipse() else {
        if is_waiting {
            draw_straight_path(canvas, shot);
        }
        return;
    };

    let min_strength = if is_waiting { WAITING_DOT_STRENGTH } else { FLYING_DOT_STRENGTH };
    let mut last_dot = flight.path.point(0.0);
    let mut distance_ahead = 0.0;
    for sample in 0..ELLIPSE_SAMPLES {
        let angle = sample as f32 * TAU / ELLIPSE_SAMPLES as f32;
        let position = flight.path.point(angle);
        if position.distance(last_dot) < DOT_SPACING {
            continue;
        }
        // Dots are spaced from the ellipse's start, so that they stay where they are as the shot passes.
        last_dot = position;
        if angle > flight.angle {
            distance_ahead += DOT_SPACING;
            draw_dot(canvas, position, (1.0 - distance_ahead / DOT_FADE_DISTANCE).max(min_strength));
        }
    }
}

fn draw_straight_path(canvas: &mut Canvas, shot: &Shot) {
    let step = shot.velocity.normalize_or_zero() * DOT_SPACING;
    for dot in 1..=DOTS_IN_A_STRAIGHT_PATH {
        draw_dot(canvas, shot.position + step * dot as f32, WAITING_DOT_STRENGTH);
    }
}

/// A dot is pale on dark, so that it shows on any ground and to any eye. A stronger one is larger and more opaque.
fn draw_dot(canvas: &mut Canvas, position: Vec2, strength: f32) {
    if !canvas.is_visible(position, Vec2::ONE) {
        return;
    }
    let radii = Vec2::splat(0.055 + 0.05 * strength);
    let opacity = 0.45 + 0.55 * strength;
    let border_colour = OUTLINE.extend(opacity * DOT_BORDER_OPACITY);
    let colour = DANGER.lerp(WHITE, DOT_WHITENESS).extend(opacity);
    canvas.frame.ground_shapes.push(Quad::disc(position, radii + DOT_BORDER, border_colour, DISC_SOFTNESS));
    canvas.frame.ground_shapes.push(Quad::disc(position, radii, colour, DISC_SOFTNESS));
}
