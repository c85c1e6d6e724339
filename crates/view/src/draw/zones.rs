//! Draws zones: the warning before one strikes, the zone while it lasts, and the blast that it leaves.
//!
//! None of them is darkened by the scene's light, so that they can be read in the dark.

use super::canvas::Canvas;
use super::part_motion::PoseState;
use super::sprite::{SpriteInstance, draw_sprite};
use crate::effects::{BLAST_SECONDS, Blast, SWING_SECONDS, Swing};
use crate::palette::{WHITE, zone_colour};
use crate::quad::{Fill, Quad, Shading};
use glam::{Vec2, vec2};
use std::f32::consts::TAU;
use wickmoor_quest::tables::{Delivery, Layer, Shape, SpriteId, TICKS_PER_SECOND};
use wickmoor_sim::{World, Zone};

const ZONE_BASE_OPACITY: f32 = 0.16;
const ZONE_FILLED_OPACITY: f32 = 0.36;
/// In turns, a warning is drawn this much further on, so that one that has just been laid is not empty.
const TURN_HEAD_START_TICKS: f32 = 0.5 * TICKS_PER_SECOND as f32;

const BLAST_WHITENESS: f32 = 0.45;
const BLAST_BASE_OPACITY: f32 = 0.15;
/// A blast's fill has this opacity, and as much again if flashes are on.
const BLAST_FILLED_OPACITY: f32 = 0.3;
const BLAST_INITIAL_PROGRESS: f32 = 0.4;
const BLAST_PROGRESS_PER_SECOND: f32 = 9.0;
const BLAST_LIGHT_STRENGTH: f32 = 0.7;
/// The radii of a blast's light and halo, as multiples of its own. The light reaches a tile further.
const BLAST_LIGHT_SPREAD: f32 = 1.5;
const BLAST_HALO_SPREAD: f32 = 0.6;

/// A turned picture is drawn this far above the ground, where a weapon is held.
const SWING_HEIGHT_TILES: f32 = 0.35;
/// It fades over this last share of its time.
const SWING_FADE_SHARE: f32 = 0.4;

pub(super) fn draw_blasts(canvas: &mut Canvas, blasts: &[Blast]) {
    let flash_strength = canvas.flash_strength;
    for Blast { zone, colour, age_seconds } in blasts {
        let life = 1.0 - age_seconds / BLAST_SECONDS;
        let fill = Fill {
            colour: colour.lerp(WHITE, BLAST_WHITENESS * life * flash_strength).extend(life),
            base_opacity: BLAST_BASE_OPACITY * life,
            filled_opacity: (BLAST_FILLED_OPACITY + BLAST_FILLED_OPACITY * flash_strength) * life,
            progress: (BLAST_INITIAL_PROGRESS + age_seconds * BLAST_PROGRESS_PER_SECOND).min(1.0),
            is_striped: false,
        };
        canvas.frame.ground_shapes.push(outline(zone, 0.0, fill));

        let middle = middle_of(zone);
        let light = *colour * life * BLAST_LIGHT_STRENGTH * flash_strength;
        canvas.add_light(middle, light, zone.radius * BLAST_LIGHT_SPREAD + 1.0, zone.radius * BLAST_HALO_SPREAD);
    }
}

pub(super) fn draw_swings(canvas: &mut Canvas, swings: &[Swing]) {
    for Swing { zone, age_seconds } in swings {
        // The quest may have been edited since it struck.
        let delivery = canvas.tables.abilities.get(zone.ability.index()).map(|ability| &ability.delivery);
        if let Some(Delivery::Area(area)) = delivery
            && let Some(sprite) = area.sprite
        {
            let opacity = ((1.0 - age_seconds / SWING_SECONDS) / SWING_FADE_SHARE).min(1.0);
            draw_turned(canvas, zone, sprite, opacity, *age_seconds);
        }
    }
}

/// Draws a picture that points right in the middle of a zone, pointing as the zone does.
fn draw_turned(canvas: &mut Canvas, zone: &Zone, sprite: SpriteId, opacity: f32, age_seconds: f32) {
    let middle = middle_of(zone);
    let instance = SpriteInstance {
        position: middle - Vec2::Y * SWING_HEIGHT_TILES,
        is_centred: true,
        angle_radians: zone.heading.to_angle(),
        opacity,
        pose: PoseState::at_age(age_seconds),
        shading: Shading { self_lit: 1.0, ..Shading::default() },
        ..SpriteInstance::new(sprite, middle, Layer::Standing)
    };
    draw_sprite(canvas, &instance);
}

fn middle_of(zone: &Zone) -> Vec2 {
    let distance = if zone.shape == Shape::Circle { 0.0 } else { zone.radius / 2.0 };
    zone.position + zone.heading * distance
}

pub(super) fn draw_zones(canvas: &mut Canvas, world: &World) {
    for zone in &world.stage().zones {
        if canvas.is_visible(zone.position, Vec2::splat(zone.radius + zone.sweep + 1.0)) {
            draw_zone(canvas, zone, world);
        }
    }
}

fn draw_zone(canvas: &mut Canvas, zone: &Zone, world: &World) {
    let tables = canvas.tables;
    let stage = world.stage();
    let mut fill = Fill {
        colour: zone_colour(zone, world, tables).extend(1.0),
        base_opacity: ZONE_BASE_OPACITY,
        filled_opacity: ZONE_FILLED_OPACITY,
        progress: 1.0,
        is_striped: zone.threatens(world.hero(), tables),
    };

    let is_warning = stage.time_ticks < zone.start_tick;
    if is_warning {
        let head_start_ticks = if tables[stage.scene].turns { TURN_HEAD_START_TICKS } else { 0.0 };
        let ticks_waited = head_start_ticks + (stage.time_ticks - zone.warning_tick) as f32;
        fill.progress = ticks_waited / (zone.start_tick - zone.warning_tick) as f32;
        canvas.frame.ground_shapes.push(outline(zone, zone.sweep, fill));
        return;
    }

    let Delivery::Area(area) = &tables[zone.ability].delivery else { return };
    // A warning is always drawn, since the player could not dodge without it.
    if area.glows && tables.style.area_glow {
        canvas.frame.ground_shapes.push(outline(zone, 0.0, fill));
    }
    let Some(sprite) = area.sprite else { return };
    let age_seconds = ((stage.time_ticks - zone.start_tick) as f32 + canvas.blend) / TICKS_PER_SECOND as f32;
    if area.turns_sprite {
        draw_turned(canvas, zone, sprite, 1.0, age_seconds);
    } else {
        let instance = SpriteInstance::new(sprite, zone.position, Layer::Standing);
        draw_sprite(canvas, &SpriteInstance { is_centred: true, pose: PoseState::at_age(age_seconds), ..instance });
    }
}

/// A zone's true shape, stretched along its heading by the distance that a dash will sweep it.
fn outline(zone: &Zone, sweep: f32, fill: Fill) -> Quad {
    match zone.shape {
        Shape::Line { width } => {
            let length = zone.radius + sweep;
            let centre = zone.position + zone.heading * length / 2.0;
            Quad::lane(centre, zone.heading, vec2(length, width) / 2.0, 0.0, fill)
        }
        Shape::Circle | Shape::Cone { .. } if sweep > 0.0 => {
            let centre = zone.position + zone.heading * sweep / 2.0;
            let half_size = vec2(sweep / 2.0 + zone.radius, zone.radius);
            Quad::lane(centre, zone.heading, half_size, zone.radius, fill)
        }
        Shape::Circle => Quad::sector(zone.position, zone.heading, zone.radius, TAU, fill),
        Shape::Cone { arc } => Quad::sector(zone.position, zone.heading, zone.radius, arc, fill),
    }
}
