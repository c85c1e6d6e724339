//! Actors, with the bob, squash, lean and flash that every one of them gets.

use super::Painter;
use super::sprite::Stamp;
use crate::effects::{DANGER, WARM};
use crate::frame::{Finish, Quad};
use crate::memory::{Memories, Memory};
use crate::noise;
use glam::{Vec2, Vec4, vec2};
use std::f32::consts::TAU;
use wickmoor_quest::tables::*;
use wickmoor_sim::state::{Figure, Pose};

/// Whoever can be fought is lit at least this much, so as to read in the dark.
const FIGHTER_LIGHT: f32 = 0.75;

impl Painter<'_> {
    pub(super) fn figures(&mut self, memories: &mut Memories) {
        for figure in self.world.figures(self.q) {
            if let Some(memory) = memories.get_mut(figure.actor.id) {
                memory.height = self.figure(&figure, memory) + figure.look.lift;
                self.badges(&figure, memory);
            }
        }
    }

    fn figure(&mut self, figure: &Figure, memory: &Memory) -> f32 {
        let (actor, look, kind) = (figure.actor, figure.look, &self.q[figure.actor.kind]);
        let (feet, lively) = (memory.at(self.blend), look.turns);
        let is_hero = actor.id == self.world.stage().hero().id;
        let dying =
            if figure.pose == Pose::Dead && !is_hero { (memory.posed / kind.lingers.max(0.01)).min(1.0) } else { 0.0 };
        let grown = 1.0 - (1.0 - (memory.age / 0.25).min(1.0)).powi(2);
        let recoil = (1.0 - memory.hurt / 0.25).max(0.0);
        let walking = lively && memory.pose == Pose::Move && kind.body == Body::Walks;
        let hop = if walking { (self.time * TAU / 0.45).sin().abs() * 0.06 } else { 0.0 };
        let squash = vec2(1.0 + 0.14 * recoil + 0.2 * dying, 1.0 - 0.14 * recoil - 0.6 * dying * dying);
        let side = if lively { memory.side.abs().max(0.3).copysign(memory.side) } else { 1.0 };
        let lean = if lively { (actor.velocity.x * 0.014).clamp(-0.1, 0.1) } else { 0.0 };
        // What swims or flies freely also points up and down the way it goes.
        let pitch =
            if lively && kind.body == Body::Loose { (actor.velocity.y * 0.09).clamp(-0.5, 0.5) * side } else { 0.0 };
        let opacity = memory.opacity * (1.0 - dying * dying) * grown;
        let shadow = self.q[look.sprite].shadow * look.scale;
        if shadow > 0.0 && self.in_view(feet, Vec2::splat(shadow)) {
            self.frame.marks.push(Quad::disc(feet, vec2(shadow, shadow * 0.42), Vec4::W * 0.3 * opacity, 0.3));
        }
        self.stamp(Stamp {
            feet: feet.y,
            zoom: look.scale,
            stretch: squash * vec2(side, 1.0) * look.scale * (0.6 + 0.4 * grown),
            angle: lean + pitch,
            opacity,
            finish: Finish {
                unlit: actor.side.map_or(0.0, |_| FIGHTER_LIGHT),
                // What is large is hit often, and would be a white sheet.
                flash: f32::from(memory.hurt < 0.09) * self.flashes * 0.75 / (kind.size * 2.0).max(1.0),
                beacon: 0.0,
            },
            poses: [memory.pose.name(), figure.named_pose.unwrap_or_default()],
            posed: memory.posed,
            leaving: (
                memory.last_pose.name(),
                (1.0 - memory.posed / if memory.pose == Pose::Attack { 0.05 } else { 0.15 }).max(0.0),
            ),
            phase: noise([actor.id.0 as i32, 0, 0]),
            yields: !is_hero && look.layer == Layer::Standing,
            ..Stamp::new(look.sprite, feet - Vec2::Y * (look.lift + hop), look.layer)
        })
    }

    /// A shield, stars for a stun, and a small bar over a wounded enemy.
    fn badges(&mut self, figure: &Figure, memory: &Memory) {
        let (actor, feet) = (figure.actor, memory.at(self.blend));
        let top = feet - Vec2::Y * (memory.height + 0.05);
        if let Some((sprite, left)) = figure.shield {
            self.stamp(Stamp {
                feet: feet.y + 0.01,
                opacity: (left / 0.5).min(1.0),
                ..Stamp::new(sprite, feet, Layer::Standing)
            });
        }
        if !actor.is_alive() || memory.opacity < 0.5 || !self.in_view(top, Vec2::ONE) {
            return;
        }
        for n in (0..3).filter(|_| figure.stunned) {
            let orbit = Vec2::from_angle(self.time * 5.0 + n as f32 * TAU / 3.0) * vec2(0.35, 0.12);
            self.frame.glows.push(Quad::disc(top + orbit, Vec2::splat(0.07), WARM.extend(1.0), 0.3));
        }
        let share = actor.health / actor.stat(Stat::MaxHealth);
        if share < 1.0 && actor.side != self.world.stage().hero().side && !figure.has_bar {
            let half = vec2(0.4, 0.04);
            self.frame.glows.push(Quad::bar(top, half + 0.03, Vec4::new(0.14, 0.1, 0.21, 0.9)));
            self.frame.glows.push(Quad::bar(
                top - Vec2::X * half.x * (1.0 - share),
                half * vec2(share, 1.0),
                DANGER.extend(1.0),
            ));
        }
    }
}
