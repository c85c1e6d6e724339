//! What is drawn round the edge of the screen: an omen's ripples, and a cinema's bars.

use super::canvas::{Canvas, Type};
use super::{CREAM, FAINT, SURROUND, colour};
use crate::session::Session;
use eframe::egui::{Align2, Color32, Mesh, Vec2, vec2};
use std::f32::consts::TAU;
use wickmoor_sim::state::Omen;

/// Points round each ripple.
const POINTS: u32 = 160;
/// A bar's share of the screen's height.
const BAR: f32 = 0.085;

pub(super) fn letterbox(canvas: &Canvas, closed: f32) {
    let (page, height) = (canvas.page, canvas.page.height() * BAR * closed * (2.0 - closed));
    for bar in [page.with_max_y(height), page.with_min_y(page.bottom() - height)].into_iter().filter(|_| closed > 0.0) {
        canvas.fill(bar, 0.0, SURROUND);
    }
}

pub(super) fn skip_hint(canvas: &mut Canvas, keys: &str) {
    let right = canvas.page.right_bottom() - vec2(24.0, canvas.page.height() * BAR / 2.0);
    let word = canvas.text("Skip", right, Align2::RIGHT_CENTER, Type::plain(16.0, FAINT));
    canvas.key_cap(keys, word.left_center() - vec2(10.0, 0.0), Align2::RIGHT_CENTER);
}

/// Waves that run in from the edge. They have a pale crest, so that they show without colour too.
pub(super) fn omen(canvas: &Canvas, omen: &Omen, session: &Session) {
    let (page, stage) = (canvas.page, session.world.stage());
    let toward = Vec2::from((omen.from - stage.hero().at).normalize_or_zero().to_array());
    let (time, deepest) = (session.world.ticks() as f32 / 60.0, page.height() * (0.05 + 0.11 * omen.strength));
    let mut mesh = Mesh::default();
    for ripple in 0..3 {
        let (spent, first) = ((time * 0.55 + ripple as f32 / 3.0).fract(), mesh.vertices.len() as u32);
        for n in 0..=POINTS {
            let (angle, way) = (n as f32 * TAU / POINTS as f32, Vec2::angled(n as f32 * TAU / POINTS as f32));
            // A box with round corners.
            let edge = way / (way.x.powi(10) + way.y.powi(10)).powf(0.1) * page.size() * 0.515;
            let near = 0.3 + 0.7 * edge.normalized().dot(toward).max(0.0).powi(2);
            let depth = deepest * near * spent + (angle * 22.0 + time * 2.0 + ripple as f32).sin() * deepest * 0.05;
            let opacity = (omen.strength * 1.5).min(1.0) * near * (spent * 6.0).min(1.0) * (1.0 - spent * spent);
            let tint = |colour: Color32, share: f32| colour.gamma_multiply(opacity * share);
            let bands = [
                (-0.45, Color32::TRANSPARENT),
                (-0.04, tint(colour(omen.colour), 0.7)),
                (0.0, tint(CREAM, 0.9)),
                (0.03, Color32::TRANSPARENT),
            ];
            for (inward, colour) in bands {
                mesh.colored_vertex(page.center() + edge - way * (depth + inward * deepest), colour);
            }
            for corner in (0..3).filter(|_| n > 0).map(|band| first + n * 4 + band) {
                mesh.add_triangle(corner - 4, corner - 3, corner);
                mesh.add_triangle(corner - 3, corner + 1, corner);
            }
        }
    }
    canvas.shape(mesh);
}
