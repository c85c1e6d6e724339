//! The HUD's layout, with the objective, the hotbar and banners.

use super::canvas::{Canvas, Type};
use super::{BRASS, CREAM, FAINT, GOLD, INK, rect, widgets};
use crate::input::{Act, Switch};
use crate::session::{BANNER_TICKS, Banner, Session};
use eframe::egui::{Align2, Color32, PointerButton, Rect, pos2, vec2};
use wickmoor_sim::state::{Hud, Panel, PanelKind, Slot};

const MARGIN: f32 = 18.0;
const SLOT: f32 = 58.0;
/// Ticks that a scene's title is shown for.
const TITLE_TICKS: f32 = 170.0;

pub(super) fn draw(canvas: &mut Canvas, session: &Session, hud: &Hud, panel: Option<&Panel>) {
    // Large text leaves no room for it beside a panel.
    let is_covered = |panel: &Panel| {
        canvas.kit.text_size > 1.0 || matches!(panel.kind, PanelKind::Intro(_) | PanelKind::Ending { .. })
    };
    if panel.is_some_and(is_covered) {
        return;
    }
    let (page, taken) = (canvas.page, widgets::corner(canvas, hud, pos2(MARGIN, MARGIN)));
    let side = (page.width() - taken - 2.0 * MARGIN).min(336.0);
    let between = (page.width() - 2.0 * (side + 2.0 * MARGIN)).min(540.0);
    let (mut middle, mut corner) = (pos2(page.center().x, MARGIN), pos2(page.right() - MARGIN, MARGIN));
    for bar in hud.widgets.iter().filter(|it| widgets::is_wide(it)) {
        let (top, anchor, width) = if between > 260.0 {
            (&mut middle, Align2::CENTER_TOP, between)
        } else {
            (&mut corner, Align2::RIGHT_TOP, side)
        };
        let style = Type::bold(17.0, CREAM).within(width - 32.0);
        let plate = anchor.anchor_size(*top, vec2(width, canvas.measure(bar.text("label"), style).y + 38.0));
        canvas.plate(plate);
        canvas.text(bar.text("label"), plate.center_top() + vec2(0.0, 7.0), Align2::CENTER_TOP, style);
        widgets::gauge(canvas, bar, rect(plate.left() + 16.0, plate.bottom() - 27.0, width - 32.0, 15.0));
        top.y = plate.bottom() + 6.0;
    }
    for (line, style) in [(&hud.objective, Type::bold(17.0, CREAM)), (&hud.extra, Type::plain(15.0, FAINT))] {
        let (Some((text, _)), style) = (line, style.within(side - 36.0)) else { continue };
        let plate = Align2::RIGHT_TOP.anchor_size(corner, canvas.measure(text, style) + vec2(36.0, 22.0));
        canvas.plate(plate);
        canvas.text(text, plate.center(), Align2::CENTER_CENTER, style);
        corner.y = plate.bottom() + 6.0;
    }
    if panel.is_some() {
        return;
    }
    for (n, it) in hud.hotbar.iter().enumerate() {
        if canvas.kit.text_size > 1.3 && !session.banners.is_empty() {
            break;
        }
        let left = page.center().x + (n as f32 - hud.hotbar.len() as f32 / 2.0) * (SLOT + 8.0) + 4.0;
        slot(canvas, it, n, rect(left, page.bottom() - MARGIN - SLOT, SLOT, SLOT));
    }
    let (stage, scene) = (session.world.stage(), &canvas.q[session.world.stage().scene]);
    if session.banners.is_empty() && scene.trial.is_none() {
        let opacity = (stage.shown as f32).min(TITLE_TICKS - stage.shown as f32) / 30.0;
        canvas.faded(opacity, |canvas| {
            canvas.inked(&scene.title, page.center_bottom() - vec2(0.0, SLOT + MARGIN + 44.0), Type::bold(40.0, CREAM))
        });
    }
}

fn slot(canvas: &mut Canvas, slot: &Slot, n: usize, rect: Rect) {
    canvas.plate(rect);
    if !slot.learned {
        let lock = canvas.q.sprite_named("icon-lock");
        return lock
            .into_iter()
            .for_each(|lock| canvas.picture(lock, rect.center(), 34.0, 1.0, Color32::from_white_alpha(130)));
    }
    let ready = slot.affordable && slot.cooling == 0.0;
    match slot.ability.icon {
        Some(icon) => canvas.picture(
            icon,
            rect.center(),
            44.0,
            1.0,
            if slot.affordable { Color32::WHITE } else { Color32::from_gray(120) },
        ),
        None => canvas.inked(&slot.ability.title, rect.center(), Type::bold(11.0, CREAM).within(SLOT)),
    }
    let inside = rect.shrink(2.5);
    if slot.cooling > 0.0 {
        canvas.fill(inside.with_min_y(inside.bottom() - inside.height() * slot.cooling), 9.0, INK.gamma_multiply(0.65));
    }
    canvas.outline(rect, 12.0, 2.5, if ready { GOLD } else { BRASS.gamma_multiply(0.5) });
    let (prompts, style) = (canvas.kit.prompts, Type::bold(14.0, CREAM));
    let key = prompts.first(Act::Cast(n as u8));
    let style = Type { size: style.size * (40.0 / canvas.measure(key, style).x).min(1.0), ..style };
    canvas.inked(key, rect.left_top() + vec2(5.0 + canvas.measure(key, style).x / 2.0, 11.0), style);
    // A small mouse, with the button that casts it lit.
    let (act, button) =
        if n == 0 { (Act::Action, PointerButton::Primary) } else { (Act::Again, PointerButton::Secondary) };
    if (n == 0 || slot.second)
        && !prompts.on_pad
        && prompts.bindings.acts(Switch::Mouse(button), false).any(|it| it == act)
    {
        let mouse = Rect::from_center_size(rect.right_top() + vec2(-7.0, 7.0), vec2(13.0, 17.0));
        canvas.fill(mouse.expand(1.5), 7.0, INK);
        canvas.fill(mouse, 6.0, FAINT.gamma_multiply(0.6));
        canvas.fill(super::rect(mouse.left() + if n == 0 { 0.0 } else { 6.5 }, mouse.top(), 6.5, 9.0), 3.0, GOLD);
    }
}

pub(super) fn banner(canvas: &mut Canvas, banner: &Banner) {
    let opacity = (banner.age.min(BANNER_TICKS - banner.age) as f32 / 18.0).min(1.0);
    let width = (canvas.page.width() - 150.0).min(760.0);
    let (title, text) = (Type::bold(28.0, GOLD).within(width), Type::plain(18.0, CREAM).within(width));
    let heading = canvas.measure(&banner.title, title);
    let body = canvas.measure(&banner.text, text);
    let icon = banner.icon.map_or(0.0, |_| 70.0);
    let size = vec2(heading.x.max(body.x) + icon + 56.0, (heading.y + body.y).max(icon * 0.8) + 26.0);
    // With large text it would hide the hero, and the hotbar is less missed.
    let above = if canvas.kit.text_size > 1.3 { 0.0 } else { SLOT + MARGIN };
    let plate =
        Align2::CENTER_BOTTOM.anchor_size(canvas.page.center_bottom() - vec2(0.0, above + 10.0 * opacity), size);
    canvas.faded(opacity, |canvas| {
        canvas.plate(plate);
        banner
            .icon
            .into_iter()
            .for_each(|it| canvas.picture(it, plate.left_center() + vec2(52.0, 0.0), 56.0, 1.0, Color32::WHITE));
        let top = plate.center() + vec2(icon / 2.0, -(heading.y + body.y) / 2.0);
        canvas.text(&banner.title, top, Align2::CENTER_TOP, title);
        canvas.text(&banner.text, top + vec2(0.0, heading.y), Align2::CENTER_TOP, text);
    });
}
