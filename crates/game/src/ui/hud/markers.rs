//! Text and arrows that stand in the world: rising numbers, the prompt to talk, and the way to the objective.

use super::figures::Figures;
use crate::session::Session;
use crate::ui::badges::{draw_key_cap, key_cap_size};
use crate::ui::canvas::Canvas;
use crate::ui::geometry::to_egui;
use crate::ui::palette::{FAINT, GOLD, INK, to_color32};
use crate::ui::text_style::TextStyle;
use crate::ui::touch::room_between_thumbs;
use eframe::egui::{Align2, Color32, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use wickmoor_sim::Hud;

/// An objective that is this near needs no arrow.
const ARRIVED_DISTANCE_IN_TILES: f32 = 2.6;
/// Markers keep this far from the edge of the page.
const PAGE_MARGIN: f32 = 30.0;
/// The room between the hero and a prompt that has moved aside.
const PROMPT_GAP: f32 = 6.0;
const NUMBER_SIZE: f32 = 20.0;
/// A number that is new, or has just grown, is larger by this share for a moment.
const NUMBER_SWELL: f32 = 0.3;
/// How far a number rises in its life.
const NUMBER_RISE: f32 = 22.0;
const ARROW_DISC_RADIUS: f32 = 20.0;
/// How far above a goal that is in sight its arrow hangs, on the screen.
const ARROW_HEIGHT: f32 = 122.0;
/// How far an arrow bobs each way.
const ARROW_BOB: f32 = 5.0;

/// Draws the numbers that rise from over the heads of those who were hurt or healed. None stays on the hero's face.
pub(super) fn draw_floating_numbers(canvas: &mut Canvas, session: &Session, figures: &Figures, blend: f32) {
    let mut taken = vec![figures.hero];
    for number in session.view().floating_numbers() {
        let sign = if number.amount > 0.0 { "+" } else { "" };
        let text = format!("{sign}{}", number.amount.abs().round().max(1.0));
        let style =
            TextStyle::bold(NUMBER_SIZE * (1.0 + NUMBER_SWELL * number.life.powi(8)), to_color32(number.colour));
        let head = session.view().point_above_head(number.actor, blend).unwrap_or(number.feet - glam::Vec2::Y);
        let rise = NUMBER_RISE * (1.0 - number.life * number.life);
        let bottom = position_on_page(canvas, session, blend, head) - vec2(0.0, rise + 1.0);
        let mut area = Align2::CENTER_BOTTOM.anchor_size(bottom, canvas.measure(&text, style));
        for other in &taken {
            if area.intersects(*other) {
                let is_on_left = area.center().x < other.center().x;
                let shift = if is_on_left { other.left() - area.right() } else { other.right() - area.left() };
                area = area.translate(vec2(shift, 0.0));
            }
        }
        taken.push(area);
        canvas.with_opacity(number.life * 4.0, |canvas| canvas.outlined_text(&text, area.center(), style));
    }
}

/// Draws the key for talking over whoever the hero could talk to, or to one side if it would cover the hero there.
pub(super) fn draw_talk_prompt(canvas: &mut Canvas, session: &Session, hud: &Hud, figures: &Figures, blend: f32) {
    let Some(listener) = hud.listener.filter(|_| !hud.is_prompt_hidden) else { return };
    let Some(head) = session.view().point_above_head(listener, blend) else { return };
    let room = canvas.page.shrink(PAGE_MARGIN);
    let mut centre = room.clamp(position_on_page(canvas, session, blend, head) - vec2(0.0, 16.0));
    let key = canvas.talk_key_cap();
    let size = key_cap_size(canvas, key);
    if Rect::from_center_size(centre, size).intersects(figures.hero) {
        let clearance = size.x / 2.0 + PROMPT_GAP;
        let on_right = figures.hero.right() + clearance;
        centre.x = if on_right <= room.right() { on_right } else { figures.hero.left() - clearance };
    }
    draw_key_cap(canvas, key, centre + vec2(0.0, 2.0 * bob(session)), Align2::CENTER_CENTER);
}

/// Draws an arrow to each objective that has a place. The main objective's is drawn last, and so on top.
pub(super) fn draw_objective_arrows(canvas: &Canvas, session: &Session, hud: &Hud, figures: &Figures, blend: f32) {
    let hero_position = session.world().hero().position();
    for (objective, colour) in [(&hud.optional_objective, FAINT), (&hud.objective, GOLD)] {
        if let Some(objective) = objective
            && let Some(goal) = objective.position
            && goal.distance(hero_position) > ARRIVED_DISTANCE_IN_TILES
        {
            draw_arrow_to(canvas, position_on_page(canvas, session, blend, goal), figures, bob(session), colour);
        }
    }
}

/// Draws an arrow over the goal or, if that is out of sight, at the edge of the page.
fn draw_arrow_to(canvas: &Canvas, goal: Pos2, figures: &Figures, bob: f32, colour: Color32) {
    let page = canvas.page;
    let over_any_head = goal.y - figures.top_at(goal) + ARROW_DISC_RADIUS + 2.0 * ARROW_BOB;
    let height = over_any_head.max(ARROW_HEIGHT / canvas.enlargement());
    let has_room_above = page.shrink(PAGE_MARGIN).with_min_y(height + 28.0).contains(goal);
    if has_room_above {
        draw_arrowhead(canvas, goal - vec2(0.0, height + ARROW_BOB * bob), Vec2::DOWN, colour);
        return;
    }
    let clear_of_hud = page.shrink2(vec2(40.0, PAGE_MARGIN)).with_min_y(140.0).with_max_y(page.bottom() - 110.0);
    let clear_of_hud = clear_of_hud.intersect(room_between_thumbs(canvas));
    let direction = (goal - clear_of_hud.center()).normalized();
    let distance_to_edge = (clear_of_hud.size() / 2.0 / direction.abs()).min_elem();
    let centre = clear_of_hud.center() + direction * (distance_to_edge + ARROW_BOB * bob);
    draw_arrowhead(canvas, centre, direction, colour);
}

/// Draws an arrowhead on a dark disc, which sets it off from lamps and lit windows.
fn draw_arrowhead(canvas: &Canvas, centre: Pos2, direction: Vec2, colour: Color32) {
    canvas.shape(Shape::circle_filled(centre, ARROW_DISC_RADIUS + 2.5, INK));
    canvas.shape(Shape::circle_stroke(centre, ARROW_DISC_RADIUS - 2.0, Stroke::new(2.0, colour)));
    let tip = centre + direction * 13.0;
    let notch = centre - direction * 4.0;
    let wing = direction.rot90() * 10.0;
    let back = centre - direction * 9.0;
    canvas.shape(Shape::convex_polygon(vec![tip, back - wing, notch], colour, Stroke::new(0.5, colour)));
    canvas.shape(Shape::convex_polygon(vec![tip, notch, back + wing], colour, Stroke::new(0.5, colour)));
}

/// Where a point of the world is drawn.
pub(in crate::ui) fn position_on_page(
    canvas: &Canvas,
    session: &Session,
    blend: f32,
    position_in_tiles: glam::Vec2,
) -> Pos2 {
    let camera = session.view().camera(session.world(), blend);
    let tile_side = canvas.state.layout.tile_side * session.view().magnification() / canvas.enlargement();
    canvas.page.center() + to_egui((position_in_tiles - camera) * tile_side)
}

/// A slow wave from -1 to 1, which makes markers bob together.
fn bob(session: &Session) -> f32 {
    (session.world().ticks() as f32 * 0.09).sin()
}
