//! The dialogue box.

use super::canvas::{Canvas, Type};
use super::pieces::Button;
use super::sheet::Column;
use super::{CREAM, GOLD, INK, rect};
use crate::input::Act;
use eframe::egui::{Align2, pos2, vec2};
use wickmoor_quest::tables::SpriteId;
use wickmoor_sim::state::Panel;

const PORTRAIT: f32 = 132.0;
/// In a narrower box the answers go under the words, and not beside them.
const ROOMY: f32 = 800.0;

pub(super) fn draw(canvas: &mut Canvas, panel: &Panel, speaker: &str, portrait: Option<SpriteId>, text: &str) {
    let list = if panel.answers.iter().any(|answer| !answer.detail.is_empty()) { 440.0 } else { 286.0 };
    let plate =
        canvas.sheet(if portrait.is_some() { 1020.0 } else { 900.0 }, Align2::CENTER_BOTTOM, 0.0, |canvas, column| {
            let (top, is_roomy) = (column.y, column.width() > ROOMY);
            let (side, mut words) = (if is_roomy { PORTRAIT } else { PORTRAIT * 0.6 }, *column);
            if let Some(sprite) = portrait {
                canvas.portrait(sprite, rect(column.left, top, side, side));
                words.left += side + 14.0;
            }
            let key = canvas.kit.prompts.first(Act::Talk);
            words.right -= match panel.answers {
                [] => canvas.cap_size(key).x + 12.0,
                _ if is_roomy => list + 18.0,
                _ => 0.0,
            };
            let style = Type::plain(22.0, CREAM).within(words.width() - 8.0);
            let said = canvas.text(text, pos2(words.left + 8.0, top + 6.0), Align2::LEFT_TOP, style).bottom();
            let bottom = said.max(top + portrait.map_or(if is_roomy { 64.0 } else { 30.0 }, |_| side));
            let mut answers = if is_roomy {
                Column { left: column.right - list, ..*column }
            } else {
                Column { y: bottom + 10.0, ..*column }
            };
            for (n, answer) in panel.answers.iter().enumerate() {
                let (label, detail, barred) = (&answer.text[..], &answer.detail[..], answer.barred);
                let button = Button { n, label, detail, size: 18.0, has_cursor: n == panel.cursor, barred };
                let place = answers.take(button.fit(canvas, answers.width()).0, 6.0);
                button.draw(canvas, place);
            }
            if panel.answers.is_empty() {
                canvas.key_cap(key, pos2(column.right, bottom), Align2::RIGHT_BOTTOM);
            }
            column.y = bottom.max(answers.y - 10.0);
        });
    if !speaker.is_empty() {
        let name = Type::bold(19.0, INK).within(plate.width() - 80.0);
        let tab = Align2::LEFT_BOTTOM
            .anchor_size(plate.left_top() + vec2(24.0, 14.0), canvas.measure(speaker, name) + vec2(32.0, 8.0));
        canvas.fill(tab, 10.0, GOLD);
        canvas.name(tab, eframe::egui::Role::Group, "");
        canvas.text(speaker, tab.center(), Align2::CENTER_CENTER, name);
    }
}
