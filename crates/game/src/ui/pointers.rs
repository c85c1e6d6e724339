//! Type and arrows that stand in the world: rising figures, the talk prompt and the way to the objective.

use super::canvas::{Canvas, Type};
use super::{FAINT, GOLD, INK, colour};
use crate::input::Act;
use crate::session::Session;
use eframe::egui::{Align2, Color32, Pos2, Shape, Stroke, Vec2, vec2};
use wickmoor_sim::state::Hud;
use wickmoor_view::TILE;

/// The arrow is not needed this near, in tiles.
const ARRIVED: f32 = 2.6;

pub(super) fn draw(canvas: &mut Canvas, session: &Session, hud: &Hud, blend: f32, playing: bool) {
    let camera = session.view.camera(&session.world, blend);
    let (page, tile) = (canvas.page, TILE * session.view.magnified() / canvas.kit.text_size);
    let on_page = |at: glam::Vec2| page.center() + Vec2::from(((at - camera) * tile).to_array());
    let bob = (session.world.ticks() as f32 * 0.09).sin();
    for floater in session.view.floaters() {
        let text = format!("{}{}", if floater.amount > 0.0 { "+" } else { "" }, floater.amount.abs().round().max(1.0));
        let at = on_page(floater.at) - vec2(0.0, 34.0 * (1.0 - floater.life * floater.life));
        canvas.faded((floater.life * 4.0).min(1.0), |canvas| {
            canvas.inked(&text, at, Type::bold(19.0, colour(floater.colour)))
        });
    }
    if let Some(head) = hud.listener.and_then(|id| session.view.above(id, blend)) {
        let at = page.shrink(30.0).clamp(on_page(head) + vec2(0.0, -16.0 + 2.0 * bob));
        canvas.key_cap(canvas.kit.prompts.first(Act::Talk), at, Align2::CENTER_CENTER);
    }
    let hero = session.world.stage().hero().at;
    for (line, colour) in [(&hud.extra, FAINT), (&hud.objective, GOLD)] {
        if let Some(goal) =
            line.as_ref().and_then(|(_, at)| *at).filter(|goal| playing && goal.distance(hero) > ARRIVED)
        {
            arrow(canvas, on_page(goal), bob, colour);
        }
    }
}

/// Over the goal or, if that is out of sight, at the edge of the page.
fn arrow(canvas: &Canvas, goal: Pos2, bob: f32, colour: Color32) {
    let (page, above) = (canvas.page, 122.0 / canvas.kit.text_size);
    let frame = page.shrink2(vec2(40.0, 30.0)).with_min_y(140.0).with_max_y(page.bottom() - 110.0);
    let (middle, way) = if page.shrink(30.0).with_min_y(above + 28.0).contains(goal) {
        (goal - vec2(0.0, above + 5.0 * bob), Vec2::DOWN)
    } else {
        let way = (goal - frame.center()).normalized();
        (frame.center() + way * ((frame.size() / 2.0 / way.abs()).min_elem() + 5.0 * bob), way)
    };
    let corners = [way.rot90() * -13.0 - way * 9.0, way.rot90() * 13.0 - way * 9.0, way * 14.0];
    canvas.shape(Shape::convex_polygon(corners.map(|corner| middle + corner).into(), colour, Stroke::new(3.0, INK)));
}
