//! An omen: ripples that run in from the edge of the page, most on the side that it comes from.
//!
//! Each ripple is a ring of triangles. Across its width it has four vertices: clear, coloured, a pale crest, and clear
//! again. The crest lets it be seen by those who cannot tell its colour.

use crate::ui::canvas::Canvas;
use crate::ui::geometry::to_egui;
use crate::ui::palette::{CREAM, to_color32};
use eframe::egui::{Color32, Mesh, Rect, Vec2};
use std::f32::consts::TAU;
use wickmoor_quest::tables::TICKS_PER_SECOND;
use wickmoor_sim::{Omen, World};

const RIPPLE_COUNT: u32 = 3;
/// How many times a second each ripple runs its course.
const RIPPLE_RATE: f32 = 0.55;
/// The number of straight pieces in a ring.
const SEGMENTS: u32 = 160;
/// The number of vertices across a ring's width.
const VERTICES_ACROSS: u32 = 4;
/// The number of small waves along a ring.
const WAVE_COUNT: f32 = 22.0;

/// What all of an omen's ripples have in common in one frame.
struct Ripples {
    page: Rect,
    colour: Color32,
    /// From the hero to the omen's source.
    toward_source: Vec2,
    time_seconds: f32,
    /// How far in a ripple runs, on the side of the source.
    max_depth: f32,
    max_opacity: f32,
}

/// Draws an omen's ripples.
pub(super) fn draw_omen(canvas: &Canvas, omen: &Omen, world: &World) {
    let ripples = Ripples {
        page: canvas.page,
        colour: to_color32(omen.colour),
        toward_source: to_egui((omen.origin - world.hero().position()).normalize_or_zero()),
        time_seconds: world.ticks() as f32 / TICKS_PER_SECOND as f32,
        max_depth: canvas.page.height() * (0.05 + 0.11 * omen.strength),
        max_opacity: (omen.strength * 1.5).min(1.0),
    };
    let mut mesh = Mesh::default();
    for ripple in 0..RIPPLE_COUNT {
        let first_vertex = mesh.vertices.len() as u32;
        for point in 0..=SEGMENTS {
            ripples.add_vertices(&mut mesh, ripple, point as f32 * TAU / SEGMENTS as f32);
        }
        join_ring(&mut mesh, first_vertex);
    }
    canvas.shape(mesh);
}

impl Ripples {
    /// Adds the vertices across one ripple, at one angle round the page.
    fn add_vertices(&self, mesh: &mut Mesh, ripple: u32, angle: f32) {
        let progress = (self.time_seconds * RIPPLE_RATE + ripple as f32 / RIPPLE_COUNT as f32).fract();
        let outward = Vec2::angled(angle);
        // A superellipse, which is a box with round corners, just outside the page.
        let edge = outward / (outward.x.powi(10) + outward.y.powi(10)).powf(0.1) * self.page.size() * 0.515;
        let nearness = 0.3 + 0.7 * edge.normalized().dot(self.toward_source).max(0.0).powi(2);
        let wave = (angle * WAVE_COUNT + self.time_seconds * 2.0 + ripple as f32).sin() * self.max_depth * 0.05;
        let depth = self.max_depth * nearness * progress + wave;
        let fade_in = (progress * 6.0).min(1.0);
        let fade_out = 1.0 - progress * progress;
        let opacity = self.max_opacity * nearness * fade_in * fade_out;

        let position = |inward: f32| self.page.center() + edge - outward * (depth + inward * self.max_depth);
        mesh.colored_vertex(position(-0.45), Color32::TRANSPARENT);
        mesh.colored_vertex(position(-0.04), self.colour.gamma_multiply(opacity * 0.7));
        mesh.colored_vertex(position(0.0), CREAM.gamma_multiply(opacity * 0.9));
        mesh.colored_vertex(position(0.03), Color32::TRANSPARENT);
    }
}

/// Adds the triangles of the ring whose vertices begin at `first_vertex`.
fn join_ring(mesh: &mut Mesh, first_vertex: u32) {
    for segment in 0..SEGMENTS {
        for band in 0..VERTICES_ACROSS - 1 {
            let start = first_vertex + segment * VERTICES_ACROSS + band;
            let end = start + VERTICES_ACROSS;
            mesh.add_triangle(start, start + 1, end);
            mesh.add_triangle(start + 1, end + 1, end);
        }
    }
}
