//! Text and arrows that stand in the world: rising numbers, the prompt to talk, and the way to the objective.

use super::hero_area::HeroArea;
use crate::input::Action;
use crate::session::Session;
use crate::ui::badges::{draw_key_cap, key_cap_size};
use crate::ui::canvas::Canvas;
use crate::ui::geometry::to_egui;
use crate::ui::palette::{FAINT, GOLD, INK, to_color32};
use crate::ui::text_style::TextStyle;
use eframe::egui::{Align2, Color32, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use wickmoor_sim::Hud;

/// An objective that is this near needs no arrow.
const ARRIVED_DISTANCE_IN_TILES: f32 = 2.6;
/// Markers keep this far from the edge of the page.
const PAGE_MARGIN: f32 = 30.0;
/// The room between the hero and a prompt that has moved aside.
const PROMPT_GAP: f32 = 6.0;
/// How far a number rises in its life.
const NUMBER_RISE: f32 = 34.0;
/// How far above a goal that is in sight its arrow hangs, on the screen.
const ARROW_HEIGHT: f32 = 122.0;
/// How far an arrow bobs each way.
const ARROW_BOB: f32 = 5.0;

/// Draws the numbers that rise from those who were hurt or healed.
pub(super) fn draw_floating_numbers(canvas: &mut Canvas, session: &Session, blend: f32) {
    for number in session.view().floating_numbers() {
        let sign = if number.amount > 0.0 { "+" } else { "" };
        let text = format!("{sign}{}", number.amount.abs().round().max(1.0));
        let rise = NUMBER_RISE * (1.0 - number.life * number.life);
        let centre = position_on_page(canvas, session, blend, number.position) - vec2(0.0, rise);
        let style = TextStyle::bold(19.0, to_color32(number.colour));
        canvas.with_opacity(number.life * 4.0, |canvas| canvas.outlined_text(&text, centre, style));
    }
}

/// Draws the key for talking over whoever the hero could talk to, or to one side if it would cover the hero there.
pub(super) fn draw_talk_prompt(canvas: &mut Canvas, session: &Session, hud: &Hud, hero: HeroArea, blend: f32) {
    let Some(listener) = hud.listener else { return };
    let Some(head) = session.view().point_above_head(listener, blend) else { return };
    let room = canvas.page.shrink(PAGE_MARGIN);
    let mut centre = room.clamp(position_on_page(canvas, session, blend, head) - vec2(0.0, 16.0));
    let key = canvas.state.prompts.key_cap(Action::Talk);
    let size = key_cap_size(canvas, key);
    if Rect::from_center_size(centre, size).intersects(hero.0) {
        let clearance = size.x / 2.0 + PROMPT_GAP;
        let on_right = hero.0.right() + clearance;
        centre.x = if on_right <= room.right() { on_right } else { hero.0.left() - clearance };
    }
    draw_key_cap(canvas, key, centre + vec2(0.0, 2.0 * bob(session)), Align2::CENTER_CENTER);
}

/// Draws an arrow to each objective that has a place. The main objective's is drawn last, and so on top.
pub(super) fn draw_objective_arrows(canvas: &Canvas, session: &Session, hud: &Hud, blend: f32) {
    let hero_position = session.world().hero().position();
    for (objective, colour) in [(&hud.optional_objective, FAINT), (&hud.objective, GOLD)] {
        if let Some(objective) = objective
            && let Some(goal) = objective.position
            && goal.distance(hero_position) > ARRIVED_DISTANCE_IN_TILES
        {
            draw_arrow_to(canvas, position_on_page(canvas, session, blend, goal), bob(session), colour);
        }
    }
}

/// Draws an arrow over the goal or, if that is out of sight, at the edge of the page.
fn draw_arrow_to(canvas: &Canvas, goal: Pos2, bob: f32, colour: Color32) {
    let page = canvas.page;
    let height = ARROW_HEIGHT / canvas.state.text_scale;
    let has_room_above = page.shrink(PAGE_MARGIN).with_min_y(height + 28.0).contains(goal);
    if has_room_above {
        draw_arrowhead(canvas, goal - vec2(0.0, height + ARROW_BOB * bob), Vec2::DOWN, colour);
        return;
    }
    let clear_of_hud = page.shrink2(vec2(40.0, PAGE_MARGIN)).with_min_y(140.0).with_max_y(page.bottom() - 110.0);
    let direction = (goal - clear_of_hud.center()).normalized();
    let distance_to_edge = (clear_of_hud.size() / 2.0 / direction.abs()).min_elem();
    let centre = clear_of_hud.center() + direction * (distance_to_edge + ARROW_BOB * bob);
    draw_arrowhead(canvas, centre, direction, colour);
}

fn draw_arrowhead(canvas: &Canvas, centre: Pos2, direction: Vec2, colour: Color32) {
    let half_base = direction.rot90() * 13.0;
    let back = direction * 9.0;
    let corners = vec![centre + (-half_base - back), centre + (half_base - back), centre + direction * 14.0];
    canvas.shape(Shape::convex_polygon(corners, colour, Stroke::new(3.0, INK)));
}

/// Where a point of the world is drawn.
pub(super) fn position_on_page(canvas: &Canvas, session: &Session, blend: f32, position_in_tiles: glam::Vec2) -> Pos2 {
    let camera = session.view().camera(session.world(), blend);
    let tile_side = canvas.state.layout.tile_side * session.view().magnification() / canvas.state.text_scale;
    canvas.page.center() + to_egui((position_in_tiles - camera) * tile_side)
}

/// A slow wave from -1 to 1, which makes markers bob together.
fn bob(session: &Session) -> f32 {
    (session.world().ticks() as f32 * 0.09).sin()
}
