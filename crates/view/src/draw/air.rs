//! What hangs in the air: sparks, ripples, motes, haze and fog.

use super::Painter;
use super::sprite::Stamp;
use crate::effects::{Effects, RIPPLE_SECONDS};
use crate::frame::{Finish, Paint, Quad};
use crate::memory::Memories;
use crate::{TILE, noise};
use glam::{Vec2, vec2};
use std::f32::consts::TAU;
use wickmoor_quest::tables::{Colour, Haze, Layer, Motes, Solid};
use wickmoor_sim::state::{ActorId, Mood, SCREEN};

impl Painter<'_> {
    pub(super) fn air(&mut self, effects: &Effects, mood: &Mood, memories: &Memories) {
        for spark in &effects.sparks {
            if self.in_view(spark.at, Vec2::ONE) {
                let (radius, core) =
                    (spark.radius * spark.life.sqrt(), spark.colour.lerp(Colour::ONE, 0.5 * spark.life));
                self.frame.glows.push(Quad::glow(spark.at, radius * 4.5, spark.colour.extend(0.55), 1.0));
                self.frame.glows.push(Quad::disc(spark.at, Vec2::splat(radius), core.extend(1.0), 0.4));
            }
        }
        for &(at, size, colour, age) in &effects.ripples {
            let spent = age / RIPPLE_SECONDS;
            let paint =
                Paint { colour: colour.extend(1.0 - spent), wash: 0.0, fill: 0.12, progress: 1.0, striped: false };
            self.frame.glows.push(Quad::sector(at, Vec2::X, size * spent.sqrt().max(0.05), TAU, paint));
        }
        mood.motes.into_iter().for_each(|motes| self.motes(motes));
        mood.hazes.iter().zip(0..).for_each(|(&(haze, opacity), n)| self.haze(haze, opacity, n));
        mood.eyes.iter().for_each(|eyes| self.fog(eyes, memories));
    }

    /// Each lives on a sheet a little larger than the screen, which repeats as the camera moves.
    fn motes(&mut self, motes: Motes) {
        let sheet = SCREEN + 2.0;
        for n in 0..motes.count as i32 {
            let chance = |salt| noise([n, salt, 77]);
            let time = self.time * (0.6 + 0.8 * chance(0)) + chance(1) * 100.0;
            let drift = vec2((time * 0.5).sin() * 0.9, (time * 0.37).cos() * 0.6 - time * motes.rise);
            let corner = self.screen.min - 1.0;
            let at = corner + (vec2(chance(2), chance(3)) * sheet + drift - corner).rem_euclid(sheet);
            let bright = 0.55 + 0.45 * (time * 1.7).sin();
            self.frame.glows.push(Quad::glow(at, 0.3, motes.colour.extend(0.5 * bright), 0.25));
            self.frame.glows.push(Quad::glow(at, 0.09, motes.colour.extend(2.5 * bright), 0.25));
        }
    }

    /// As motes, on a sheet that is larger than the screen by a picture's size, so that none pops up in sight.
    fn haze(&mut self, haze: Haze, opacity: f32, salt: i32) {
        let pieces = self.atlas.pieces(self.q, haze.sprite, 0, 1.0);
        let margin =
            pieces.iter().fold(Vec2::ONE, |most, it| most.max((it.middle.abs() + it.half) * haze.scale * 1.25 / TILE));
        let (corner, sheet) = (self.screen.middle() - SCREEN / 2.0 - margin, SCREEN + margin * 2.0);
        for n in (0..haze.count as i32).filter(|_| opacity > 0.0) {
            let chance = |what| noise([n, what, 78 + salt]);
            let time = self.time * (0.6 + 0.8 * chance(0)) + chance(1) * 100.0;
            let (spread, sway) = (vec2((n as f32 + chance(2)) / haze.count as f32, chance(3)), (time * 0.9).sin());
            let at = corner + (spread * sheet + haze.drift * time + Vec2::X * sway * 0.3 - corner).rem_euclid(sheet);
            self.stamp(Stamp {
                feet: f32::MAX,
                stretch: Vec2::splat(haze.scale * (0.75 + 0.5 * chance(4))),
                opacity: opacity * (0.75 + 0.25 * (time * 0.7).sin()),
                finish: Finish { unlit: 0.6, flash: 0.0, beacon: 0.45 },
                phase: chance(5),
                ..Stamp::new(haze.sprite, at, Layer::Sky)
            });
        }
    }

    fn fog(&mut self, eyes: &[(ActorId, f32)], memories: &Memories) {
        let stage = self.world.stage();
        for &(id, radius) in eyes {
            let at = memories.get(id).map(|memory| memory.at(self.blend)).or(stage.actor(id).map(|actor| actor.at));
            self.frame
                .lights
                .extend(at.filter(|&at| self.in_view(at, Vec2::splat(radius))).map(|at| Quad::eye(at, radius)));
        }
        self.frame.lights.push(Quad::remembered(self.screen.middle(), self.screen.size() / 2.0));
        let tile = |(cell, solid)| {
            [solid == Solid::Wall, stage.seen.get(cell) == Some(true), false, false].map(|on| u8::from(on) * 255)
        };
        self.frame.fog = Some((stage.walls.size(), stage.walls.iter().map(tile).collect()));
    }
}
