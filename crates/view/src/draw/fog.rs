//! Draws fog. It covers everything, and what is drawn here into the light map clears it.
//!
//! Walls that fill their cells go into a small map, through which the shader walks from each pixel to the eye. A shape
//! may be too thin to be found in that way, so each eye also gets the distance to the nearest shape in every direction.

use super::canvas::Canvas;
use crate::animation::ActorAnimations;
use crate::frame::Fog;
use crate::quad::Quad;
use glam::{IVec2, Vec2, ivec2, uvec2};
use std::f32::consts::TAU;
use wickmoor_assets::Bitmap;
use wickmoor_quest::tables::{Rect, Solid};
use wickmoor_sim::{Mood, World};
use wickmoor_tilemap::geometry::{Outline, Segment};

/// The cells that filtering may read beyond those in sight.
const MAP_MARGIN_CELLS: i32 = 2;
/// The fog map's size goes in steps of this many cells, so that its texture is seldom made afresh.
const MAP_SIZE_STEP: i32 = 16;
const RAYS_PER_EYE: usize = Fog::MAX_RAYS_SIZE.x as usize;
/// Once the rows are used up, any further eyes see through shapes.
const MAX_ROWS_OF_RAYS: usize = Fog::MAX_RAYS_SIZE.y as usize;

/// An eye that sees some of the picture.
struct Eye {
    position: Vec2,
    radius: f32,
}

/// Draws the scene's fog, if it has any.
pub(super) fn draw_fog(canvas: &mut Canvas, world: &World, mood: &Mood, animations: &ActorAnimations) {
    let Some(all_eyes) = &mood.eyes else {
        return;
    };
    let mut eyes = Vec::new();
    let mut area = canvas.frame.visible_area;
    for eye in all_eyes {
        // An actor with no sprite has no animation, but can still clear fog.
        let position = match animations.get(eye.actor) {
            Some(animation) => Some(animation.position(canvas.blend)),
            None => world.stage().actor(eye.actor).map(|actor| actor.position()),
        };
        if let Some(position) = position
            && canvas.is_visible(position, Vec2::splat(eye.radius))
        {
            area = Rect { min: area.min.min(position), max: area.max.max(position) };
            eyes.push(Eye { position, radius: eye.radius });
        }
    }

    let last_cell = (world.stage().walls.size() - 1).max(IVec2::ZERO);
    let first = (area.min - MAP_MARGIN_CELLS as f32).as_ivec2().clamp(IVec2::ZERO, last_cell);
    let last = (area.max + MAP_MARGIN_CELLS as f32).as_ivec2().clamp(IVec2::ZERO, last_cell);
    let map = fog_map(world, first, last);
    let rays = draw_sights(canvas, &eyes, &wall_shapes_in(canvas, world, area), first.as_vec2());
    canvas.frame.explored.push(Quad::explored(canvas.frame.visible_area, first.as_vec2()));
    canvas.frame.fog = Some(Fog { map, rays });
}

/// A texel for each cell from `first` to `last`. Its red says that it is a wall, and its green that it has been seen.
fn fog_map(world: &World, first: IVec2, last: IVec2) -> Bitmap {
    let stage = world.stage();
    let size = ((last - first) / MAP_SIZE_STEP + 1) * MAP_SIZE_STEP;
    let mut pixels = Vec::new();
    for y in 0..size.y {
        for x in 0..size.x {
            let cell = (first + ivec2(x, y)).min(last);
            let is_wall = stage.walls.grid().get(cell) == Some(Solid::Wall);
            let is_explored = stage.explored.get(cell) == Some(true);
            pixels.extend([u8::from(is_wall) * u8::MAX, u8::from(is_explored) * u8::MAX, 0, 0]);
        }
    }
    Bitmap { size: size.as_uvec2(), pixels }
}

fn wall_shapes_in<'a>(canvas: &Canvas<'a>, world: &World, area: Rect) -> Vec<&'a Outline> {
    let mut outlines = Vec::new();
    for shape in canvas.tables[world.stage().scene].shapes.iter() {
        let bounds = shape.outline.bounds();
        if shape.solid == Solid::Wall && bounds.min.cmple(area.max).all() && bounds.max.cmpge(area.min).all() {
            outlines.push(&shape.outline);
        }
    }
    outlines
}

/// Draws what each eye sees, and gives a row of rays for each eye that has a shape in sight, after one that is clear.
///
/// A ray's red is how far it gets, as a share of its eye's radius.
fn draw_sights(canvas: &mut Canvas, eyes: &[Eye], shapes: &[&Outline], map_corner: Vec2) -> Bitmap {
    let mut rows = vec![[1.0; RAYS_PER_EYE]];
    for eye in eyes {
        let mut reaches = [1.0; RAYS_PER_EYE];
        for shape in shapes {
            if shape.touches_circle(eye.position, eye.radius) && !shape.contains(eye.position) {
                for side in shape.segments() {
                    shorten_rays(&mut reaches, eye, side);
                }
            }
        }
        let mut row = 0;
        if reaches != rows[0] && rows.len() < MAX_ROWS_OF_RAYS {
            row = rows.len();
            rows.push(reaches);
        }
        canvas.frame.sights.push(Quad::sight(eye.position, eye.radius, map_corner, row));
    }
    let pixels = rows.as_flattened().iter().flat_map(|reach| [(reach * f32::from(u8::MAX)) as u8, 0, 0, 0]).collect();
    Bitmap { size: uvec2(RAYS_PER_EYE as u32, rows.len() as u32), pixels }
}

/// Stops at a side of a shape those rays that meet it. The rays run clockwise from due left.
fn shorten_rays(reaches: &mut [f32; RAYS_PER_EYE], eye: &Eye, side: Segment) {
    let mut from = side.start - eye.position;
    let mut to = side.end - eye.position;
    if from.perp_dot(to) < 0.0 {
        std::mem::swap(&mut from, &mut to);
    }
    let twice_the_area = from.perp_dot(to);
    if twice_the_area <= 0.0 {
        return;
    }
    let radians_per_ray = TAU / RAYS_PER_EYE as f32;
    let start = (from.to_angle() + TAU / 2.0) / radians_per_ray;
    let end = start + twice_the_area.atan2(from.dot(to)) / radians_per_ray;
    for ray in start.round() as usize..end.round() as usize {
        let direction = Vec2::from_angle((ray as f32 + 0.5) * radians_per_ray - TAU / 2.0);
        let distance = twice_the_area / direction.perp_dot(to - from);
        let reach = &mut reaches[ray % RAYS_PER_EYE];
        *reach = reach.min(distance.abs() / eye.radius);
    }
}
