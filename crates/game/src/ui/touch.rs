//! What a touch screen has in place of keys: the stick, the round buttons, and a mark where a drag aims.

use super::canvas::Canvas;
use super::hud::{draw_count, position_on_page};
use super::palette::{BRASS, CREAM, DANGER, GOLD, INK, WELL};
use super::pictures::PictureBox;
use super::text_style::TextStyle;
use crate::input::{
    Action, CLUSTER_SIDE, STICK_RADIUS, TouchAim, TouchButton, TouchCommand, TouchStyle, touch_buttons,
};
use crate::session::Session;
use eframe::egui::{Color32, Pos2, Rect, Role, Shape, Stroke, Vec2, vec2};
use wickmoor_sim::{HotbarSlot, UsableButtons};
use wickmoor_translation::Phrase;

// These lengths are in the window's points, since a thumb does not grow with the text.
/// Where the stick waits for a thumb, from the lower left corner.
const STICK_AT_REST: Vec2 = vec2(84.0, -76.0);
const KNOB_RADIUS: f32 = 20.0;
const RIM_WIDTH: f32 = 2.0;
const CAPTION_SIZE: f32 = 11.0;
const AIM_MARK_RADIUS: f32 = 12.0;

/// The side of a button's icon, as a share of its radius.
const ICON_SHARE: f32 = 1.35;
const BUTTON_OPACITY: f32 = 0.7;
const RESTING_STICK_OPACITY: f32 = 0.45;

/// A sign, as lines through points that are given in shares of its button's radius.
type Symbol = &'static [&'static [[f32; 2]]];

const DOUBLE_CHEVRON: Symbol =
    &[&[[-0.4, -0.35], [-0.05, 0.0], [-0.4, 0.35]], &[[0.05, -0.35], [0.4, 0.0], [0.05, 0.35]]];
const TWO_BARS: Symbol = &[&[[-0.18, -0.38], [-0.18, 0.34]], &[[0.18, -0.38], [0.18, 0.34]]];
const BACK_CHEVRON: Symbol = &[&[[0.15, -0.38], [-0.25, 0.0], [0.15, 0.38]]];
const OPEN_BOOK: Symbol = &[
    &[[0.0, -0.25], [-0.45, -0.38], [-0.45, 0.22], [0.0, 0.35], [0.0, -0.25]],
    &[[0.0, -0.25], [0.45, -0.38], [0.45, 0.22], [0.0, 0.35]],
];
const SPEECH_BUBBLE: Symbol = &[&[
    [0.0, -0.4],
    [0.45, -0.4],
    [0.45, 0.18],
    [0.0, 0.18],
    [-0.25, 0.42],
    [-0.25, 0.18],
    [-0.45, 0.18],
    [-0.45, -0.4],
    [0.0, -0.4],
]];

/// The part of the page that no thumb's controls lie over. Without a touch screen, it is all of it.
pub(super) fn room_between_thumbs(canvas: &Canvas) -> Rect {
    let page = canvas.page;
    if !canvas.is_touch() {
        return page;
    }
    if page.width() < page.height() {
        return page.with_max_y(page.bottom() - canvas.units(CLUSTER_SIDE));
    }
    let left = page.left() + canvas.units(STICK_AT_REST.x + STICK_RADIUS);
    page.with_min_x(left).with_max_x(page.right() - canvas.units(CLUSTER_SIDE))
}

/// Draws the controls, and notes where the buttons are.
pub(crate) fn draw_touch_controls(canvas: &mut Canvas, session: &Session, blend: f32) {
    let usable = session.world().usable_buttons(canvas.tables);
    let window = canvas.page_to_window * canvas.page;
    let buttons = touch_buttons(session, &usable, window);
    if !session.world().has_panel() && !session.is_showing_cinema() {
        draw_aim(canvas, session, blend);
        if canvas.state.prompts.touch_style == TouchStyle::Stick {
            draw_stick(canvas, window);
        }
    }
    for &button in &buttons {
        draw_button(canvas, button, &usable);
    }
    canvas.state.touch_buttons = buttons;
}

fn draw_stick(canvas: &mut Canvas, window: Rect) {
    let at_rest = window.left_bottom() + STICK_AT_REST;
    let held = canvas.state.touch_hold.stick;
    let (middle, thumb) = held.unwrap_or((at_rest, at_rest));
    canvas.with_opacity(if held.is_some() { 1.0 } else { RESTING_STICK_OPACITY }, |canvas| {
        canvas.paint_in_window(Shape::circle_filled(middle, STICK_RADIUS, INK.gamma_multiply(0.45)));
        canvas.paint_in_window(Shape::circle_stroke(middle, STICK_RADIUS, Stroke::new(RIM_WIDTH, CREAM)));
        canvas.paint_in_window(Shape::circle_filled(thumb, KNOB_RADIUS, CREAM.gamma_multiply(0.8)));
    });
}

/// Draws a line from the hero to where a drag from a button is aiming.
fn draw_aim(canvas: &Canvas, session: &Session, blend: f32) {
    let Some(TouchAim::FromHero(offset)) = canvas.state.touch_hold.aim else { return };
    let Some(aim) = session.world().aim_along(canvas.tables, offset) else { return };
    let in_window = |position| canvas.page_to_window * position_on_page(canvas, session, blend, position);
    let ends = [in_window(session.world().hero().position()), in_window(aim)];
    canvas.paint_in_window(Shape::Vec(Shape::dotted_line(&ends, CREAM, AIM_MARK_RADIUS, RIM_WIDTH)));
    canvas.paint_in_window(Shape::circle_stroke(ends[1], AIM_MARK_RADIUS, Stroke::new(2.5 * RIM_WIDTH, INK)));
    canvas.paint_in_window(Shape::circle_stroke(ends[1], AIM_MARK_RADIUS, Stroke::new(RIM_WIDTH, GOLD)));
}

fn draw_button(canvas: &mut Canvas, button: TouchButton, usable: &UsableButtons) {
    let action = button.command.action();
    let slot = match action {
        Action::Cast(number) => usable.slots.iter().find(|slot| slot.number == number),
        Action::Dodge => usable.dodge.as_ref(),
        _ => None,
    };
    let in_window = Rect::from_center_size(button.centre, Vec2::splat(2.0 * button.radius));
    let frame = canvas.page_to_window.inverse() * in_window;
    let is_held = canvas.state.touch_hold.actions.contains(&action);
    let ground = if is_held { WELL } else { INK.gamma_multiply(BUTTON_OPACITY) };
    canvas.paint_in_window(Shape::circle_filled(button.centre, button.radius, ground));
    match slot {
        Some(slot) => draw_slot(canvas, slot, frame),
        None => draw_symbol(canvas, button),
    }
    let is_ready = slot.is_none_or(|slot| slot.is_affordable && slot.cooldown_left == 0.0);
    let rim = Stroke::new(RIM_WIDTH, if is_ready { GOLD } else { BRASS.gamma_multiply(0.5) });
    canvas.paint_in_window(Shape::circle_stroke(button.centre, button.radius - RIM_WIDTH / 2.0, rim));

    let caption =
        if button.command == TouchCommand::Skip { canvas.phrase(Phrase::SkipButton) } else { canvas.key_cap(action) };
    let mut style = TextStyle::bold(canvas.units(CAPTION_SIZE), CREAM);
    style.size *= (1.15 * frame.width() / canvas.measure(caption, style).x).min(1.0);
    canvas.undescribed_outlined_text(caption, frame.center_bottom() - vec2(0.0, canvas.units(RIM_WIDTH)), style);
    canvas.describe(frame, Role::Button, caption);
    canvas.state.labelled_targets.push((caption.to_owned(), in_window));
}

/// Draws an ability's icon or else its title, shaded as far as it is still cooling down.
fn draw_slot(canvas: &mut Canvas, slot: &HotbarSlot, frame: Rect) {
    let radius = frame.width() / 2.0;
    if let Some(icon) = slot.icon() {
        let tint = if slot.is_affordable { Color32::WHITE } else { Color32::from_gray(120) };
        canvas.picture(icon, PictureBox::new(frame.center(), radius * ICON_SHARE), tint);
    } else {
        let title = canvas.translator.text(slot.title());
        let mut style = TextStyle::bold(radius / 2.5, CREAM);
        style.size *= (1.7 * radius / canvas.measure(title, style).x).min(1.0);
        canvas.undescribed_outlined_text(title, frame.center(), style);
    }
    let outer_clip = canvas.painter.clip_rect();
    let shade = frame.with_min_y(frame.bottom() - frame.height() * slot.cooldown_left);
    canvas.painter.shrink_clip_rect(canvas.page_to_window * shade);
    canvas.shape(Shape::circle_filled(frame.center(), radius, INK.gamma_multiply(0.65)));
    canvas.painter.set_clip_rect(outer_clip);
    if let Some(count) = slot.ammunition {
        draw_count(canvas, count, if count == 0 { DANGER } else { CREAM }, frame.translate(vec2(0.0, -1.3 * radius)));
    }
}

/// Draws the sign of a button that casts nothing.
fn draw_symbol(canvas: &Canvas, button: TouchButton) {
    let lines = match button.command {
        TouchCommand::Skip => DOUBLE_CHEVRON,
        TouchCommand::Press(Action::Pause) => TWO_BARS,
        TouchCommand::Press(Action::Back) => BACK_CHEVRON,
        TouchCommand::Press(Action::Bag) => OPEN_BOOK,
        _ => SPEECH_BUBBLE,
    };
    for line in lines {
        let points: Vec<Pos2> = line.iter().map(|&point| button.centre + Vec2::from(point) * button.radius).collect();
        canvas.paint_in_window(Shape::line(points, Stroke::new(1.25 * RIM_WIDTH, CREAM)));
    }
}
