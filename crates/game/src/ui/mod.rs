//! Everything drawn with type. Layout is on a page of 1280 by 720, scaled to fit the window.

mod canvas;
mod hud;
mod menus;
mod panels;
mod pointers;
mod timeline;

pub(crate) use canvas::{Canvas, Kit};
pub(crate) use menus::{menu, notices};
pub(crate) use timeline::{TIMELINE, timeline};

use crate::session::Session;
use eframe::egui::{Color32, Rect, Vec2, pos2, vec2};

const PAGE: Rect = Rect { min: pos2(0.0, 0.0), max: pos2(1280.0, 720.0) };
const MIDDLE: f32 = 640.0;

/// Beside the page, in a window of another shape.
pub(crate) const SURROUND: Color32 = Color32::from_rgb(13, 9, 22);
const INK: Color32 = Color32::from_rgb(35, 26, 53);
const WELL: Color32 = Color32::from_rgb(58, 47, 84);
const BRASS: Color32 = Color32::from_rgb(190, 140, 92);
const GOLD: Color32 = Color32::from_rgb(255, 200, 87);
const CREAM: Color32 = Color32::from_rgb(255, 244, 220);
const FAINT: Color32 = Color32::from_rgb(183, 171, 205);
const DANGER: Color32 = Color32::from_rgb(255, 110, 130);

fn colour(rgb: wickmoor_quest::tables::Colour) -> Color32 {
    let [r, g, b] = rgb.to_array().map(|channel| (channel * 255.0) as u8);
    Color32::from_rgb(r, g, b)
}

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
