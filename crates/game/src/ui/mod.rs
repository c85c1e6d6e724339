//! Everything drawn with type. Layout is on a page of 1280 by 720, scaled to fit the window.

mod canvas;
mod hud;
mod menus;
pub mod palette;
mod panels;
mod pointers;
mod timeline;

pub use canvas::fonts;
pub(crate) use canvas::{Canvas, Kit};
pub(crate) use menus::{menu, notices};
pub(crate) use palette::*;
pub(crate) use timeline::{TIMELINE, timeline};

use crate::session::Session;
use eframe::egui::{Rect, Vec2, pos2, vec2};

const PAGE: Rect = Rect { min: pos2(0.0, 0.0), max: pos2(1280.0, 720.0) };
const MIDDLE: f32 = 640.0;

fn rect(left: f32, top: f32, width: f32, height: f32) -> Rect {
    Rect::from_min_size(pos2(left, top), vec2(width, height))
}

/// A box in the middle of the page.
fn centred(size: Vec2) -> Rect {
    Rect::from_center_size(PAGE.center(), size)
}

pub(crate) fn world(canvas: &mut Canvas, session: &mut Session, blend: f32) {
    canvas.world(|width| session.view.frame(&session.world, session.quest.tables(), blend, width));
    if session.world.ticks() > 0 {
        canvas.fill(PAGE, 0.0, SURROUND.gamma_multiply(session.world.stage().fade()));
    }
}

/// The HUD, and any open panel.
pub(crate) fn overlays(canvas: &mut Canvas, session: &Session, blend: f32) {
    let q = session.quest.tables();
    let (hud, panel) = (session.world.hud(q), session.world.panel(q));
    pointers::draw(canvas, session, &hud, blend, panel.is_none());
    hud::draw(canvas, session, &hud, panel.as_ref());
    if let Some(panel) = panel {
        panels::draw(canvas, &panel, session);
    }
}
