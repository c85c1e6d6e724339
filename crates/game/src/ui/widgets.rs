//! What a quest can put in the corner of the HUD. A new widget needs only its declaration, among the `lasting` words
//! of `vocabulary.kdl`, and a row in `KINDS`.

use super::canvas::{Canvas, Type};
use super::{CREAM, FAINT, WELL, colour, rect};
use eframe::egui::{Align2, Color32, Pos2, Rect, pos2, vec2};
use wickmoor_sim::state::figure;
use wickmoor_sim::state::{Hud, Widget};

/// Inside the plate.
const LEAST_WIDTH: f32 = 224.0;
const PADDING: [f32; 2] = [16.0, 10.0];
const MAX_ICONS: f64 = 20.0;

struct Kind {
    word: &'static str,
    height: f32,
    /// The least that it needs.
    width: fn(&Canvas, &Widget) -> f32,
    draw: fn(&mut Canvas, &Widget, Rect),
}

/// From the top down.
const KINDS: &[Kind] = &[
    Kind { word: "bar", height: 22.0, width: |_, _| 0.0, draw: bar },
    Kind { word: "icons", height: 34.0, width: |_, _| 0.0, draw: icons },
    Kind { word: "counter", height: 30.0, width: counter_width, draw: counter },
];

/// It goes across the top instead.
pub(super) fn is_wide(widget: &Widget) -> bool {
    widget.phrase.word == "bar" && widget.phrase.switch("wide")
}

/// They share one plate. Gives how far to the right it reaches.
pub(super) fn corner(canvas: &mut Canvas, hud: &Hud, at: Pos2) -> f32 {
    debug_assert!(
        hud.widgets.iter().all(|it| KINDS.iter().any(|kind| kind.word == it.phrase.word)),
        "a row is missing"
    );
    let rows = || KINDS.iter().flat_map(|kind| hud.each(kind.word).filter(|it| !is_wide(it)).map(move |it| (kind, it)));
    let height: f32 = rows().map(|(kind, _)| kind.height).sum();
    if height == 0.0 {
        return 0.0;
    }
    let width = rows().map(|(kind, widget)| (kind.width)(canvas, widget)).fold(LEAST_WIDTH, f32::max);
    let plate = rect(at.x, at.y, width + 2.0 * PADDING[0], height + 2.0 * PADDING[1]);
    canvas.plate(plate);
    let mut y = at.y + PADDING[1];
    for (kind, widget) in rows() {
        (kind.draw)(canvas, widget, rect(at.x + PADDING[0], y, width, kind.height));
        y += kind.height;
    }
    if let Some(medal) = hud.medal {
        canvas.medal(medal, plate.left_bottom() + vec2(32.0, 38.0), 60.0, 1.0, true);
    }
    plate.right()
}

fn bar(canvas: &mut Canvas, it: &Widget, row: Rect) {
    let label = canvas.text(it.text("label"), row.left_center(), Align2::LEFT_CENTER, Type::bold(13.0, FAINT));
    gauge(canvas, it, row.shrink2(vec2(0.0, 4.0)).with_min_x(label.right().max(row.left() + 50.0) + 6.0));
}

pub(super) fn gauge(canvas: &mut Canvas, it: &Widget, rect: Rect) {
    let (amount, of) = (it.amount("amount"), it.amount("of"));
    canvas.fill(rect, 8.0, WELL);
    if amount > 0.0 {
        let filled = rect.with_max_x(rect.left() + (rect.width() * (amount / of.max(1e-6)).min(1.0) as f32).max(5.0));
        canvas.fill(filled, 8.0, colour(it.phrase.colour("colour")));
        canvas.fill(filled.shrink2(vec2(3.0, 2.0)).with_max_y(rect.top() + 5.0), 2.0, Color32::from_white_alpha(45));
    }
    if it.phrase.switch("figures") {
        let figures = format!("{} / {}", figure(rounded_up(amount.max(0.0))), figure(rounded_up(of)));
        canvas.inked(&figures, rect.center(), Type::bold(12.0, CREAM));
    }
}

/// A rounding error above a whole number is not one more.
fn rounded_up(amount: f64) -> f64 {
    (amount - amount.abs() * 1e-12).ceil()
}

fn icons(canvas: &mut Canvas, it: &Widget, row: Rect) {
    let Some(full) = it.phrase.id("full") else { return };
    let [filled, of] = ["amount", "of"].map(|part| rounded_up(it.amount(part)).min(MAX_ICONS) as u32);
    let pitch = (row.width() / of as f32).min(34.0);
    for n in 0..of {
        let (sprite, tint) = match it.phrase.id("empty") {
            _ if n < filled => (full, Color32::WHITE),
            Some(empty) => (empty, Color32::WHITE),
            None => (full, Color32::from_white_alpha(45)),
        };
        let middle = pos2(row.left() + (n as f32 + 0.5) * pitch, row.top() + 18.0);
        canvas.picture(sprite, middle, (pitch * 1.3).min(32.0), 1.0, tint);
    }
}

fn counter_parts<'a>(it: &'a Widget) -> [(&'a str, Type, Align2); 2] {
    [
        (it.text("label"), Type::plain(17.0, FAINT), Align2::LEFT_CENTER),
        (it.text("text"), Type::bold(21.0, CREAM), Align2::RIGHT_CENTER),
    ]
}

fn counter_width(canvas: &Canvas, it: &Widget) -> f32 {
    counter_parts(it).into_iter().map(|(text, style, _)| canvas.measure(text, style).x + 8.0).sum()
}

fn counter(canvas: &mut Canvas, it: &Widget, row: Rect) {
    for (text, style, anchor) in counter_parts(it) {
        canvas.text(text, anchor.pos_in_rect(&row), anchor, style);
    }
}
