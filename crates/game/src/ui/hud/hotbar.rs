//! The row of abilities along the bottom of the page.

use super::figures::Figures;
use crate::input::{Action, Control, Device, InputContext};
use crate::ui::canvas::Canvas;
use crate::ui::geometry::rect;
use crate::ui::palette::{BRASS, CREAM, DANGER, FAINT, GOLD, INK};
use crate::ui::pictures::PictureBox;
use crate::ui::plate::{PLATE_RADIUS, PLATE_RIM_WIDTH};
use crate::ui::text_style::TextStyle;
use eframe::egui::{Color32, PointerButton, Rect, Shape, Stroke, Vec2, vec2};
use wickmoor_sim::{HotbarSlot, Hud};

const SLOT_SIDE: f32 = 58.0;
const SLOT_GAP: f32 = 8.0;
/// The further room between the dodge and the rest.
const DODGE_GAP: f32 = 10.0;
const BOTTOM_MARGIN: f32 = 18.0;
/// The room between an icon and the edge of one of the game's own slots.
const ICON_MARGIN: f32 = 7.0;
/// However large its pictures are, a slot takes no more than this share of the page's width.
const MAX_SLOT_SHARE: f32 = 0.14;
/// With text larger than this, a banner above the hotbar would hide the hero.
const CROWDED_TEXT_SCALE: f32 = 1.3;
/// The name of a slot's key is set smaller if it would be wider than this.
const MAX_KEY_NAME_WIDTH: f32 = 40.0;
/// A key's name of more letters than this would run into the icon, and so stands on the frame's top edge.
const MAX_LETTERS_IN_CORNER: usize = 2;
/// A count grows with its frame, up to this many times its usual size.
const MAX_COUNT_SCALE: f32 = 1.3;
/// So do the name of a key and the picture of a mouse, up to this many times.
const MAX_HINT_SCALE: f32 = 1.5;
/// On a picture, a key's name stands on a dark patch that is this much larger than its text.
const KEY_PATCH_PADDING: Vec2 = vec2(3.0, -2.0);
const COST_TEXT_SIZE: f32 = 13.0;
const COST_PADDING: f32 = 4.5;
/// The size of the flame beside a cost.
const FLAME_RADIUS: f32 = 3.2;
const MOUSE_SIZE: Vec2 = vec2(13.0, 17.0);
const MOUSE_BUTTON_SIZE: Vec2 = vec2(6.5, 9.0);

/// Whether a banner takes the hotbar's place, instead of standing above it. A touch screen has no hotbar.
pub(super) fn hotbar_yields_to_banners(canvas: &Canvas) -> bool {
    canvas.is_touch() || canvas.state.text_scale > CROWDED_TEXT_SCALE
}

/// How far up from the bottom of the page the hotbar reaches.
pub(super) fn hotbar_height(canvas: &Canvas) -> f32 {
    slot_side(canvas) + BOTTOM_MARGIN
}

/// The side of a slot. In pixel art it has room for an icon of one tile, and on a picture for the rim as well.
fn slot_side(canvas: &Canvas) -> f32 {
    let is_pixel_art = canvas.tables.style.pixels_per_tile.is_some();
    let icon_side = if is_pixel_art { canvas.state.layout.tile_side } else { SLOT_SIDE - 2.0 * ICON_MARGIN };
    (icon_side + 2.0 * icon_margin(canvas)).min(canvas.page.width() * MAX_SLOT_SHARE).max(SLOT_SIDE)
}

fn icon_margin(canvas: &Canvas) -> f32 {
    canvas.skin.map_or(ICON_MARGIN, |skin| skin.rim_width)
}

/// Draws the slots side by side, in the middle, and the dodge a little apart on their left.
pub(super) fn draw_hotbar(canvas: &mut Canvas, hud: &Hud, figures: &Figures) {
    let page = canvas.page;
    let count = hud.hotbar.len() + usize::from(hud.dodge.is_some());
    let extra_gap = if hud.dodge.is_some() && !hud.hotbar.is_empty() { DODGE_GAP } else { 0.0 };
    let pitch = (slot_side(canvas) + SLOT_GAP).min((page.width() - extra_gap) / count.max(1) as f32);
    let side = pitch - SLOT_GAP;
    let width = count as f32 * pitch - SLOT_GAP + extra_gap;
    let area = rect(page.center().x - width / 2.0, page.bottom() - BOTTOM_MARGIN - side, width, side);
    canvas.with_opacity(figures.opacity_of(area), |canvas| {
        let mut frame = Rect::from_min_size(area.min, Vec2::splat(side));
        if let Some(dodge) = &hud.dodge {
            draw_slot(canvas, dodge, Action::Dodge, frame);
            frame = frame.translate(vec2(pitch + extra_gap, 0.0));
        }
        for slot in &hud.hotbar {
            draw_slot(canvas, slot, Action::Cast(slot.number), frame);
            frame = frame.translate(vec2(pitch, 0.0));
        }
    });
}

/// Draws one slot, with the control of the action that casts it.
fn draw_slot(canvas: &mut Canvas, slot: &HotbarSlot, action: Action, frame: Rect) {
    canvas.plate(frame);
    if slot.is_learned {
        draw_ability(canvas, slot, frame);
        draw_key_name(canvas, action, frame);
        if action != Action::Dodge {
            draw_mouse_hint(canvas, slot, frame);
        }
        if slot.cost > 0.0 {
            draw_cost(canvas, slot, frame);
        }
        if let Some(count) = slot.ammunition {
            draw_count(canvas, count, if count == 0 { DANGER } else { CREAM }, frame);
        }
    } else if let Some(lock) = canvas.tables.sprite_named("icon-lock") {
        canvas.picture(lock, PictureBox::new(frame.center(), 34.0), Color32::from_white_alpha(130));
    }
}

/// Draws an ability's icon or else its title, shaded as far as it is still cooling down.
fn draw_ability(canvas: &mut Canvas, slot: &HotbarSlot, frame: Rect) {
    if let Some(icon) = slot.icon() {
        let tint = if slot.is_affordable { Color32::WHITE } else { Color32::from_gray(120) };
        let side = (frame.width() - 2.0 * icon_margin(canvas)).max(frame.width() / 2.0);
        canvas.picture(icon, PictureBox::new(frame.center(), side), tint);
    } else {
        let title = canvas.translator.text(slot.title());
        canvas.outlined_text(title, frame.center(), TextStyle::bold(11.0, CREAM).wrapped(frame.width()));
    }
    if slot.cooldown_left > 0.0 {
        let inside = frame.shrink(PLATE_RIM_WIDTH);
        let shade = inside.with_min_y(inside.bottom() - inside.height() * slot.cooldown_left);
        canvas.fill(shade, 9.0, INK.gamma_multiply(0.65));
    }
    if canvas.skin.is_none() {
        let is_ready = slot.is_affordable && slot.cooldown_left == 0.0;
        let rim = if is_ready { GOLD } else { BRASS.gamma_multiply(0.5) };
        canvas.outline(frame, PLATE_RADIUS, PLATE_RIM_WIDTH, rim);
    }
}

/// Draws the light that a slot's ability spends, on a tag on the frame's bottom edge.
fn draw_cost(canvas: &mut Canvas, slot: &HotbarSlot, frame: Rect) {
    let text = canvas.translator.number(slot.cost.into());
    let colour = if slot.is_affordable { GOLD } else { FAINT };
    let style = TextStyle::bold(COST_TEXT_SIZE, colour);
    let text_size = canvas.measure(&text, style);
    let size = vec2(text_size.x + 2.0 * FLAME_RADIUS + 3.0 * COST_PADDING, text_size.y);
    let tag = Rect::from_center_size(frame.center_bottom(), size);
    canvas.fill(tag, size.y / 2.0, INK);
    let flame = tag.left_center() + vec2(COST_PADDING + FLAME_RADIUS, FLAME_RADIUS / 2.0);
    let tip = [vec2(0.0, -2.4), vec2(0.9, -0.4), vec2(-0.9, -0.4)].map(|corner| flame + corner * FLAME_RADIUS);
    canvas.shape(Shape::circle_filled(flame, FLAME_RADIUS, colour));
    canvas.shape(Shape::convex_polygon(tip.into(), colour, Stroke::NONE));
    let centre = tag.right_center() - vec2(COST_PADDING + text_size.x / 2.0, 0.0);
    canvas.outlined_text(&text, centre, style);
}

/// Draws how many there are of an item, in the bottom right corner of its frame.
pub(in crate::ui) fn draw_count(canvas: &mut Canvas, count: u32, colour: Color32, frame: Rect) {
    let text = count.to_string();
    let scale = (frame.width() / SLOT_SIDE).min(MAX_COUNT_SCALE);
    let mut style = TextStyle::bold(15.0 * scale, colour);
    style.size *= ((frame.width() - 10.0) / canvas.measure(&text, style).x).min(1.0);
    let centre = frame.right_bottom() - vec2(6.0 * scale + canvas.measure(&text, style).x / 2.0, 12.0 * scale);
    canvas.outlined_text(&text, centre, style);
}

/// Draws the name of an action's control, in the top left corner of a frame.
pub(in crate::ui) fn draw_key_name(canvas: &mut Canvas, action: Action, frame: Rect) {
    let name = canvas.key_cap(action);
    let scale = hint_scale(frame);
    let mut style = TextStyle::bold(14.0 * scale, CREAM);
    style.size *= (MAX_KEY_NAME_WIDTH * scale.max(1.0) / canvas.measure(name, style).x).min(1.0);
    let size = canvas.measure(name, style);
    let drop = if name.chars().count() > MAX_LETTERS_IN_CORNER { -2.0 } else { 11.0 };
    let centre = frame.left_top() + vec2(5.0 * scale + size.x / 2.0, drop * scale.min(1.0));
    if canvas.skin.is_some() && !name.is_empty() {
        canvas.fill(Rect::from_center_size(centre, size).expand2(KEY_PATCH_PADDING), 4.0, INK);
    }
    canvas.outlined_text(name, centre, style);
}

/// How many times their usual size the hints of a frame's controls are.
fn hint_scale(frame: Rect) -> f32 {
    (frame.width() / SLOT_SIDE).min(MAX_HINT_SCALE)
}

/// Draws a small mouse with one button lit, if that button casts the slot's ability.
fn draw_mouse_hint(canvas: &Canvas, slot: &HotbarSlot, frame: Rect) {
    let scale = hint_scale(frame).max(1.0);
    let mouse = Rect::from_center_size(frame.right_top() + vec2(-7.0, 7.0) * scale, MOUSE_SIZE * scale);
    let lit_corner = if slot.number == 0 && mouse_button_does(canvas, PointerButton::Primary, Action::Main) {
        mouse.left_top()
    } else if slot.number > 0
        && slot.is_second
        && mouse_button_does(canvas, PointerButton::Secondary, Action::LastAbility)
    {
        mouse.center_top()
    } else {
        return;
    };
    // It has round corners in pixel art too, since a square would not pass for a mouse.
    canvas.shape(Shape::rect_filled(mouse.expand(1.5 * scale), 7.0 * scale, INK));
    canvas.shape(Shape::rect_filled(mouse, 6.0 * scale, FAINT.gamma_multiply(0.6)));
    canvas.shape(Shape::rect_filled(Rect::from_min_size(lit_corner, MOUSE_BUTTON_SIZE * scale), 3.0 * scale, GOLD));
}

/// Whether the player is using the mouse, and has this button bound to this action.
fn mouse_button_does(canvas: &Canvas, button: PointerButton, action: Action) -> bool {
    let prompts = &canvas.state.prompts;
    prompts.device == Device::Keyboard
        && prompts.bindings.actions(Control::Mouse(button), InputContext::Play).contains(&action)
}
