//! Everything drawn with type. The screen is 1280 by 720, scaled to fit the window.

mod canvas;
mod edges;
mod hud;
mod kit;
mod menus;
pub mod palette;
mod panels;
mod pieces;
mod pointers;
mod sheet;
mod talk;
mod timeline;
mod widgets;

pub(crate) use canvas::Canvas;
pub(crate) use kit::Kit;
pub use kit::fonts;
pub(crate) use menus::{menu, notices};
pub(crate) use palette::*;
pub(crate) use timeline::{TIMELINE, timeline};

use crate::meter::Meter;
use crate::session::Session;
use eframe::egui::{Align2, Rect, pos2, vec2};

const SCREEN: Rect = Rect { min: pos2(0.0, 0.0), max: pos2(1280.0, 720.0) };

fn rect(left: f32, top: f32, width: f32, height: f32) -> Rect {
    Rect::from_min_size(pos2(left, top), vec2(width, height))
}

pub(crate) fn world(canvas: &mut Canvas, session: &mut Session, blend: f32) {
    canvas.world(|width| session.view.frame(&session.world, session.quest.tables(), blend, width));
    if session.world.ticks() > 0 {
        canvas.fill(canvas.page, 0.0, SURROUND.gamma_multiply(session.world.stage().fade()));
    }
    edges::letterbox(canvas, session.view.cinema());
}

pub(crate) fn meter(canvas: &mut Canvas, meter: &Meter, session: &Session) {
    let (stage, Meter { is_shown: true, frame_time, tick_time, .. }) = (session.world.stage(), meter) else { return };
    let (actors, shots, areas, [quads, calls]) =
        (stage.actors.len(), stage.shots.len(), stage.zones.len(), session.view.drawn());
    let text = format!(
        "Frame {frame_time:.1} ms\nTick {tick_time:.3} ms\n{actors} actors, {shots} shots, {areas} areas\n{quads} quads in {calls} draw calls"
    );
    let style = canvas::Type::plain(14.0, CREAM);
    let plate = Align2::LEFT_BOTTOM
        .anchor_size(canvas.page.left_bottom() + vec2(8.0, -8.0), canvas.measure(&text, style) + vec2(24.0, 18.0));
    canvas.plate(plate);
    canvas.text(&text, plate.min + vec2(12.0, 9.0), Align2::LEFT_TOP, style);
}

/// The HUD, and any open panel.
pub(crate) fn overlays(canvas: &mut Canvas, session: &Session, blend: f32) {
    let q = session.quest.tables();
    let (hud, panel, cinema) = (session.world.hud(q), session.world.panel(q), session.view.cinema());
    canvas.faded(1.0 - cinema, |canvas| {
        hud.omen.iter().for_each(|omen| edges::omen(canvas, omen, session));
        pointers::draw(canvas, session, &hud, blend, panel.is_none());
        hud::draw(canvas, session, &hud, panel.as_ref());
    });
    match panel {
        Some(panel) => panels::draw(canvas, &panel, session),
        None => {
            session.banners.front().into_iter().for_each(|banner| hud::banner(canvas, banner));
            canvas.faded(cinema, |canvas| edges::skip_hint(canvas, canvas.kit.prompts.first(crate::input::Act::Talk)));
        }
    }
}
