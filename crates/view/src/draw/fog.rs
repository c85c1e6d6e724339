//! Draws fog. It covers everything, and what is drawn here into the light map clears it.

use super::canvas::Canvas;
use crate::animation::ActorAnimations;
use crate::frame::FogMap;
use crate::quad::Quad;
use glam::Vec2;
use wickmoor_quest::tables::Solid;
use wickmoor_sim::{Mood, World};

/// Draws the scene's fog, if it has any.
pub(super) fn draw_fog(canvas: &mut Canvas, world: &World, mood: &Mood, animations: &ActorAnimations) {
    let Some(eyes) = &mood.eyes else {
        return;
    };
    for eye in eyes {
        // An actor with no sprite has no animation, but can still clear fog.
        let position = match animations.get(eye.actor) {
            Some(animation) => Some(animation.position(canvas.blend)),
            None => world.stage().actor(eye.actor).map(|actor| actor.position()),
        };
        if let Some(position) = position
            && canvas.is_visible(position, Vec2::splat(eye.radius))
        {
            canvas.frame.lights.push(Quad::sight(position, eye.radius));
        }
    }
    canvas.frame.lights.push(Quad::explored(canvas.frame.visible_area));
    canvas.frame.fog_map = Some(fog_map(world));
}

fn fog_map(world: &World) -> FogMap {
    let stage = world.stage();
    let size = stage.walls.size().as_uvec2();
    let mut texels = Vec::with_capacity(size.element_product() as usize);
    for (cell, solid) in stage.walls.grid().iter() {
        let is_explored = stage.explored.get(cell) == Some(true);
        texels.push(FogMap::texel(solid == Solid::Wall, is_explored));
    }
    FogMap { size, texels }
}
