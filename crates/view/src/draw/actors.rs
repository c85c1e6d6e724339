//! Draws actors, with the hop, squash, lean and flash that every one of them gets, and the marks that they carry.

use super::canvas::{Canvas, Depth};
use super::part_motion::PoseState;
use super::sprite::{SpriteInstance, draw_sprite};
use super::tiling::draw_tiled_sprite;
use crate::animation::{ActorAnimation, ActorAnimations};
use crate::noise::noise;
use crate::palette::{DANGER, FRIENDLY, OUTLINE};
use crate::quad::{Quad, Shading};
use glam::{Vec2, Vec4, vec2};
use std::f32::consts::TAU;
use wickmoor_assets::Poses;
use wickmoor_quest::tables::{ActorKind, Body, Layer, Pose, Stat};
use wickmoor_sim::{Actor, Figure, World};

/// A new actor grows from this share of its size, over this time.
const SIZE_ON_APPEARING: f32 = 0.6;
const SIZE_GAINED_BY_GROWING: f32 = 0.4;
const GROW_SECONDS: f32 = 0.25;
/// A blow widens and flattens an actor by this share, which wears off over this time.
const RECOIL_SQUASH: f32 = 0.14;
const RECOIL_SECONDS: f32 = 0.25;
/// A dying actor widens and sinks by these shares.
const DYING_SPREAD: f32 = 0.2;
const DYING_SINK: f32 = 0.6;
const MIN_DYING_SECONDS: f32 = 0.01;
/// An actor that is turning round is never thinner than this share of its width.
const MIN_FLIP_WIDTH: f32 = 0.3;

/// A walking actor hops twice in each stride.
const STRIDE_SECONDS: f32 = 0.45;
const HOP_HEIGHT: f32 = 0.06;
/// Radians for each tile a second.
const LEAN_PER_SPEED: f32 = 0.014;
const MAX_LEAN_RADIANS: f32 = 0.1;
/// Radians for each tile a second.
const PITCH_PER_SPEED: f32 = 0.09;
const MAX_PITCH_RADIANS: f32 = 0.5;
const POSE_EASING_SECONDS: f32 = 0.15;
const ATTACK_EASING_SECONDS: f32 = 0.05;

/// Whoever can be fought is lit at least this much, so as to be seen in the dark.
const FIGHTER_SELF_LIT: f32 = 0.75;
const FLASH_SECONDS: f32 = 0.09;
const FLASH_WHITENESS: f32 = 0.75;

const SHADOW_FLATTENING: f32 = 0.42;
const SHADOW_OPACITY: f32 = 0.3;
const DISC_SOFTNESS: f32 = 0.3;

/// What is carried rests at this share of the hero's height, and is sorted this far in front of the hero.
const CARRYING_HEIGHT_SHARE: f32 = 0.92;
const CARRIED_DEPTH: f32 = 0.02;

const SHIELD_FADE_SECONDS: f32 = 0.5;
/// How far in front of its actor a shield is sorted.
const SHIELD_DEPTH: f32 = 0.01;
/// Stars and a health bar are this far above the head, and only over an actor that is at least this opaque.
const BADGE_GAP: f32 = 0.05;
const MIN_OPACITY_FOR_BADGES: f32 = 0.5;
const STAR_COUNT: u32 = 3;
const STAR_RADIUS: f32 = 0.07;
const STAR_ORBIT_RADII: Vec2 = vec2(0.35, 0.12);
const STAR_RADIANS_PER_SECOND: f32 = 5.0;
const HEALTH_BAR_HALF_SIZE: Vec2 = vec2(0.4, 0.04);
const HEALTH_BAR_BORDER: f32 = 0.03;
const HEALTH_BAR_BORDER_OPACITY: f32 = 0.9;

/// Draws every actor that has a sprite, and notes how tall each was drawn.
pub(super) fn draw_actors(canvas: &mut Canvas, world: &World, animations: &mut ActorAnimations) {
    let tables = canvas.tables;
    let hero = world.hero();
    let carried = world.stage().carried().map(|thing| thing.id);
    let carrying_height = animations.get(hero.id).map_or(1.0, |hero| hero.drawn_height) * CARRYING_HEIGHT_SHARE;
    for figure in world.figures(tables) {
        let Some(animation) = animations.get_mut(figure.actor.id) else {
            continue;
        };
        if figure.tumble.size <= 0.0 {
            continue;
        }
        let is_hero = figure.actor.id == hero.id;
        let kind = &tables[figure.actor.kind];
        let hoist = animation.hoist(canvas.blend);
        let sink = kind.sink_of(figure.look, &tables[figure.look.sprite]) * (1.0 - hoist).max(0.0);
        let appearance = Appearance {
            figure: &figure,
            animation,
            kind,
            sink,
            feet: feet_of(canvas, animation, is_hero || carried == Some(figure.actor.id)),
            hoist: hoist * carrying_height,
            is_hero,
            is_rigid: tables.style.pixels_per_tile.is_some(),
        };
        let height = draw_body(canvas, &appearance) + figure.look.lift - sink;
        draw_shield(canvas, &appearance);
        draw_badges(canvas, &appearance, height, hero);
        animation.drawn_height = height;
    }
}

/// Where an actor's feet are drawn. In pixel art, that is on a whole pixel.
fn feet_of(canvas: &Canvas, animation: &ActorAnimation, is_with_hero: bool) -> Vec2 {
    let feet = animation.position(canvas.blend);
    if !canvas.is_enlarged() {
        return feet;
    }
    // A hero whom the camera follows is moved as the camera was, and so does not tremble on the screen.
    let is_moving = animation.position(0.0).cmpne(animation.position(1.0));
    let shift = if is_with_hero { Vec2::select(is_moving, canvas.camera_shift, Vec2::ZERO) } else { Vec2::ZERO };
    canvas.grid.snap(feet + shift)
}

/// All that decides how one actor looks in this frame.
struct Appearance<'a> {
    figure: &'a Figure<'a>,
    animation: &'a ActorAnimation,
    kind: &'a ActorKind,
    /// Where it stands, between two ticks.
    feet: Vec2,
    /// How far below there its picture stands.
    sink: f32,
    /// How far above there it is carried or thrown.
    hoist: f32,
    is_hero: bool,
    /// Whether it keeps its shape, with no hop, squash or lean, as pixel art must.
    is_rigid: bool,
}

impl<'a> Appearance<'a> {
    /// How far it has faded away, from 0 to 1. The hero's body stays.
    fn dying(&self) -> f32 {
        if self.figure.pose != Pose::Dead || self.is_hero {
            return 0.0;
        }
        (self.animation.seconds_in_pose / self.kind.linger_seconds.max(MIN_DYING_SECONDS)).min(1.0)
    }

    /// How far it has grown into place, from 0 to 1.
    fn growth(&self) -> f32 {
        let time_share = (self.animation.seconds_since_appearing / GROW_SECONDS).min(1.0);
        1.0 - (1.0 - time_share).powi(2)
    }

    fn opacity(&self) -> f32 {
        let dying = self.dying();
        self.animation.opacity * (1.0 - dying * dying) * self.growth()
    }

    /// Its width as a factor, which is below 0 if it faces left.
    fn flip(&self) -> f32 {
        if !self.figure.look.turns {
            return 1.0;
        }
        let min_width = if self.is_rigid { 1.0 } else { MIN_FLIP_WIDTH };
        self.animation.flip.abs().max(min_width).copysign(self.animation.flip)
    }

    fn scale(&self) -> Vec2 {
        if self.is_rigid {
            return Vec2::splat(self.figure.look.scale);
        }
        let dying = self.dying();
        let recoil = (1.0 - self.animation.seconds_since_hurt / RECOIL_SECONDS).max(0.0);
        let width = 1.0 + RECOIL_SQUASH * recoil + DYING_SPREAD * dying;
        let height = 1.0 - RECOIL_SQUASH * recoil - DYING_SINK * dying * dying;
        let grown_size = SIZE_ON_APPEARING + SIZE_GAINED_BY_GROWING * self.growth();
        vec2(width, height) * self.figure.look.scale * grown_size
    }

    fn hop_height(&self, clock_seconds: f32) -> f32 {
        let is_walking = self.figure.look.turns && self.animation.pose == Pose::Move && self.kind.body == Body::Walks;
        if is_walking && !self.is_rigid { (clock_seconds * TAU / STRIDE_SECONDS).sin().abs() * HOP_HEIGHT } else { 0.0 }
    }

    /// It leans the way it goes. What swims or flies freely also points up or down.
    fn angle_radians(&self) -> f32 {
        if !self.figure.look.turns || self.is_rigid {
            return 0.0;
        }
        let velocity = self.figure.actor.velocity;
        let mut angle = (velocity.x * LEAN_PER_SPEED).clamp(-MAX_LEAN_RADIANS, MAX_LEAN_RADIANS);
        if self.kind.body == Body::Loose {
            angle += (velocity.y * PITCH_PER_SPEED).clamp(-MAX_PITCH_RADIANS, MAX_PITCH_RADIANS) * self.flip();
        }
        angle
    }

    fn shading(&self, flash_strength: f32) -> Shading {
        let mut shading = Shading::default();
        if self.figure.actor.side.is_some() {
            shading.self_lit = FIGHTER_SELF_LIT;
        }
        if self.animation.seconds_since_hurt < FLASH_SECONDS {
            // What is large is hit often, and would otherwise be white all the time.
            let diameter = self.kind.radius * 2.0;
            shading.flash = flash_strength * FLASH_WHITENESS / diameter.max(1.0);
        }
        shading
    }

    fn pose_state(&self) -> PoseState<'a> {
        let animation = self.animation;
        let easing_seconds = if animation.pose == Pose::Attack { ATTACK_EASING_SECONDS } else { POSE_EASING_SECONDS };
        let facing = self.figure.look.turns.then_some(animation.facing);
        PoseState {
            poses: Poses { built_in: animation.pose, named: self.figure.named_pose, facing, view: None },
            seconds_in_named_pose: animation.seconds_in_named_pose,
            seconds_in_pose: animation.seconds_in_pose,
            age_seconds: animation.seconds_since_appearing,
            previous_pose: animation.previous_pose,
            previous_weight: (1.0 - animation.seconds_in_pose / easing_seconds).max(0.0),
        }
    }
}

/// Draws an actor's shadow and sprite, and gives the sprite's height.
fn draw_body(canvas: &mut Canvas, appearance: &Appearance) -> f32 {
    let look = appearance.figure.look;
    let feet = appearance.feet;
    let opacity = appearance.opacity();
    let tumble = appearance.figure.tumble;

    let shadow_radius = canvas.tables[look.sprite].shadow * look.scale * tumble.size;
    if shadow_radius > 0.0 && canvas.is_visible(feet, Vec2::splat(shadow_radius)) {
        let radii = vec2(shadow_radius, shadow_radius * SHADOW_FLATTENING);
        let colour = Vec4::W * SHADOW_OPACITY * opacity;
        canvas.frame.ground_shapes.push(Quad::disc(feet + Vec2::Y * appearance.sink, radii, colour, DISC_SOFTNESS));
    }

    let lift = look.lift + appearance.hop_height(canvas.clock_seconds);
    let raised = Vec2::Y * (appearance.hoist - appearance.sink + tumble.height);
    let raised = if canvas.is_enlarged() { canvas.grid.snap(raised) } else { raised };
    let mut instance = SpriteInstance {
        position: feet - Vec2::Y * lift - raised,
        zoom: look.scale,
        scale: appearance.scale() * tumble.size,
        flip: appearance.flip(),
        angle_radians: appearance.angle_radians(),
        opacity,
        shading: appearance.shading(canvas.flash_strength),
        pose: appearance.pose_state(),
        phase: noise([appearance.figure.actor.id.0 as i32, 0, 0]),
        reveals_hero: !appearance.is_hero && look.layer == Layer::Standing,
        ..SpriteInstance::new(look.sprite, feet, look.layer)
    };
    if appearance.hoist > 0.0 {
        instance.depth = Depth { layer: look.layer.max(Layer::Standing), order: feet.y + CARRIED_DEPTH };
        instance.reveals_hero = false;
    }
    let first_quad = canvas.sprites.len();
    let height = draw_tiled_sprite(canvas, &instance, look.tiled_over);
    if appearance.is_hero {
        canvas.hero_quads = first_quad..canvas.sprites.len();
    }
    height
}

fn draw_shield(canvas: &mut Canvas, appearance: &Appearance) {
    let Some(shield) = &appearance.figure.shield else {
        return;
    };
    let mut instance = SpriteInstance::new(shield.sprite, appearance.feet, Layer::Standing);
    instance.depth.order += SHIELD_DEPTH;
    instance.pose = PoseState::at_age(shield.age_seconds);
    instance.opacity = (shield.seconds_left / SHIELD_FADE_SECONDS).min(1.0);
    draw_sprite(canvas, &instance);
}

/// Draws stars over an actor that is stunned, and a small bar over one that is wounded and not on the hero's side.
fn draw_badges(canvas: &mut Canvas, appearance: &Appearance, height: f32, hero: &Actor) {
    let actor = appearance.figure.actor;
    let above_head = appearance.feet - Vec2::Y * (height + BADGE_GAP);
    let is_faint = appearance.animation.opacity < MIN_OPACITY_FOR_BADGES;
    if !actor.is_alive() || is_faint || !canvas.is_visible(above_head, Vec2::ONE) {
        return;
    }
    if appearance.figure.is_stunned {
        draw_stars(canvas, above_head);
    }
    let health_share = actor.health / actor.stat(Stat::MaxHealth);
    let is_wounded_foe = health_share < 1.0 && actor.side != hero.side;
    if is_wounded_foe && canvas.tables.style.health_bars && !appearance.figure.has_bar {
        draw_health_bar(canvas, above_head, health_share);
    }
}

fn draw_stars(canvas: &mut Canvas, centre: Vec2) {
    for star in 0..STAR_COUNT {
        let angle = canvas.clock_seconds * STAR_RADIANS_PER_SECOND + star as f32 * TAU / STAR_COUNT as f32;
        let position = centre + Vec2::from_angle(angle) * STAR_ORBIT_RADII;
        let star = Quad::disc(position, Vec2::splat(STAR_RADIUS), FRIENDLY.extend(1.0), DISC_SOFTNESS);
        canvas.frame.overlay_shapes.push(star);
    }
}

fn draw_health_bar(canvas: &mut Canvas, centre: Vec2, health_share: f32) {
    let border = Quad::bar(centre, HEALTH_BAR_HALF_SIZE + HEALTH_BAR_BORDER, OUTLINE.extend(HEALTH_BAR_BORDER_OPACITY));
    canvas.frame.overlay_shapes.push(border);
    let filled_centre = centre - Vec2::X * HEALTH_BAR_HALF_SIZE.x * (1.0 - health_share);
    let filled = Quad::bar(filled_centre, HEALTH_BAR_HALF_SIZE * vec2(health_share, 1.0), DANGER.extend(1.0));
    canvas.frame.overlay_shapes.push(filled);
}
