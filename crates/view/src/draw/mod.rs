//! Turns a world into a frame.
//!
//! Each module draws one kind of thing onto a [`Canvas`], and [`draw_world`] calls them in order. Sprites are sorted
//! when the canvas is finished, so that order matters only among shapes, and among sprites whose feet are level.

mod actors;
mod air;
mod canvas;
mod fog;
mod ground;
mod hidden_hero;
mod map;
mod map_image;
mod map_layers;
mod map_preview;
mod part_motion;
mod room;
mod shots;
mod sight;
mod sprite;
mod stands;
mod surfaces;
mod tiling;
mod visible_map;
mod zones;

pub(crate) use canvas::Canvas;
pub(crate) use map_preview::draw_map_preview;
pub use map_preview::{MapPreview, PlacedLook};

use crate::animation::ActorAnimations;
use crate::effects::Effects;
use wickmoor_sim::{Mood, World};

/// Draws all that can be seen of a world. It notes in `animations` how tall each actor was drawn.
pub(crate) fn draw_world(
    canvas: &mut Canvas,
    world: &World,
    mood: &Mood,
    animations: &mut ActorAnimations,
    effects: &Effects,
) {
    let tables = canvas.tables;
    let scene = &tables[world.stage().scene];
    map::draw_map(canvas, scene, world.stage().layers(tables), &scene.layers);
    actors::draw_actors(canvas, world, animations);
    hidden_hero::outline_hidden_hero(canvas);
    sight::draw_cones(canvas, world, animations);
    // Warnings go over blasts, so that the hero's own blow never hides one.
    zones::draw_blasts(canvas, &effects.blasts);
    zones::draw_zones(canvas, world);
    zones::draw_swings(canvas, &effects.swings);
    shots::draw_shots(canvas, world);
    shots::draw_stuck_shots(canvas, world, animations);
    air::draw_sparks(canvas, &effects.sparks);
    air::draw_ripples(canvas, &effects.ripples);
    air::draw_weather(canvas, mood);
    fog::draw_fog(canvas, world, mood, animations);
    room::hide_other_rooms(canvas, world.stage());
}
