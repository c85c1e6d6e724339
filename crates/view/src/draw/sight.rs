//! Draws the cones within which actors see, as far as walls allow.

use super::canvas::Canvas;
use crate::animation::ActorAnimations;
use crate::quad::Quad;
use glam::Vec2;
use std::f32::consts::TAU;
use wickmoor_sim::{Sightlines, Watcher, World};

/// The distance between two rays, at the cone's far edge.
const RAY_SPACING_TILES: f32 = 0.08;
const MAX_WEDGES: f32 = 256.0;
const FILL_OPACITY: f32 = 0.22;
const RIM_OPACITY: f32 = 0.6;
const RIM_WIDTH_TILES: f32 = 0.0625;

pub(super) fn draw_cones(canvas: &mut Canvas, world: &World, animations: &ActorAnimations) {
    for watcher in world.watchers(canvas.tables) {
        let animation = animations.get(watcher.actor.id);
        let eye = animation.map_or(watcher.actor.position(), |animation| animation.position(canvas.blend));
        // A watcher that fog hides takes its cone with it.
        let opacity = animation.map_or(1.0, |animation| animation.opacity);
        if opacity > 0.0 && canvas.is_visible(eye, Vec2::splat(watcher.cone.radius)) {
            draw_cone(canvas, &watcher, eye, opacity, world.stage().walls.seen_by(watcher.actor));
        }
    }
}

fn draw_cone(canvas: &mut Canvas, watcher: &Watcher, eye: Vec2, opacity: f32, sightlines: Sightlines) {
    let cone = watcher.cone;
    let wedge_count = (cone.arc * cone.radius / RAY_SPACING_TILES).ceil().clamp(1.0, MAX_WEDGES);
    let end_of_ray = |ray: u32| {
        let turn = Vec2::from_angle(cone.arc * (ray as f32 / wedge_count - 0.5));
        sightlines.end_of_sight(eye, eye + turn.rotate(watcher.actor.facing) * cone.radius)
    };
    let mut rim: Vec<Vec2> = (0..=wedge_count as u32).map(end_of_ray).collect();
    let shapes = &mut canvas.frame.ground_shapes;
    for ends in rim.windows(2) {
        shapes.push(Quad::wedge(eye, ends[0], ends[1], cone.colour.extend(FILL_OPACITY * opacity)));
    }
    if cone.arc < TAU {
        rim.insert(0, eye);
        rim.push(eye);
    }
    for ends in rim.windows(2) {
        shapes.push(Quad::line(ends[0], ends[1], RIM_WIDTH_TILES, cone.colour.extend(RIM_OPACITY * opacity)));
    }
}
