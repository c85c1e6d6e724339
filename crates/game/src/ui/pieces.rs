//! Buttons, key caps, medals and portraits.

use super::canvas::{Canvas, Type};
use super::kit::Choice;
use super::{BRASS, CREAM, FAINT, GOLD, INK, WELL};
use eframe::egui::{self, Align2, Color32, Pos2, Rect, Role, Shape, Vec2, accesskit, vec2};
use std::f32::consts::TAU;
use wickmoor_quest::tables::{Medal, SpriteId};

/// Choice `n` of a menu or a panel.
#[derive(Clone, Copy, Default)]
pub(super) struct Button<'a> {
    pub n: usize,
    pub label: &'a str,
    pub detail: &'a str,
    pub size: f32,
    pub has_cursor: bool,
    pub barred: bool,
}

impl Button<'_> {
    fn types(&self, width: f32) -> [Type; 2] {
        let (ink, aside) = match (self.barred, self.has_cursor) {
            (true, _) => (FAINT.gamma_multiply(0.55), FAINT.gamma_multiply(0.55)),
            (_, true) => (INK, INK),
            _ => (CREAM, FAINT),
        };
        let room = width - if self.detail.is_empty() { 12.0 } else { 40.0 };
        [Type::bold(self.size, ink).within(room), Type::plain(self.size * 0.86, aside).within(room)]
    }

    /// Its height, and whether the detail must go under the label.
    pub(super) fn fit(&self, canvas: &Canvas, width: f32) -> (f32, bool) {
        let [label, detail] = self.types(width);
        let (label, detail) = (canvas.measure(self.label, label), canvas.measure(self.detail, detail));
        let stacked = detail.x > 0.0 && label.x + detail.x + 56.0 > width;
        (label.y.max(self.size) + if stacked { detail.y } else { 0.0 } + self.size * 0.9, stacked)
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, rect: Rect) {
        if let Some(chosen) = canvas.trial_run.as_mut().filter(|_| self.has_cursor) {
            *chosen = Some((self.n, rect));
        }
        canvas.fill(
            rect,
            10.0,
            if self.barred {
                WELL.gamma_multiply(0.5)
            } else if self.has_cursor {
                GOLD
            } else {
                WELL
            },
        );
        canvas.outline(rect, 10.0, 2.0, if self.barred && self.has_cursor { BRASS } else { Color32::TRANSPARENT });
        let ([label, detail], inside) = (self.types(rect.width()), rect.shrink2(vec2(20.0, self.size * 0.45)));
        let anchors = match self.fit(canvas, rect.width()) {
            _ if self.detail.is_empty() => [Align2::CENTER_CENTER; 2],
            (_, true) => [Align2::LEFT_TOP, Align2::RIGHT_BOTTOM],
            _ => [Align2::LEFT_CENTER, Align2::RIGHT_CENTER],
        };
        canvas.letter(self.label, anchors[0].pos_in_rect(&inside), anchors[0], label);
        let value = canvas.text(self.detail, anchors[1].pos_in_rect(&inside), anchors[1], detail);
        let Some(rect) = canvas.in_sight(rect) else { return };
        // A screen reader follows the focus, and speaks again when it moves to another id.
        let id = egui::Id::unique((self.n, self.label));
        let response = canvas.ui.interact(
            rect,
            id,
            if canvas.is_alone { egui::Sense::focusable_noninteractive() } else { egui::Sense::hover() },
        );
        response.widget_info(|| {
            egui::WidgetInfo::labeled(Role::Button, !self.barred, canvas.kit.prompts.spelled(self.label))
        });
        canvas.ui.ctx().accesskit_node_builder(id, |node| {
            node.add_action(accesskit::Action::Click);
            node.set_description(self.detail.trim_matches(['◂', '▸', ' ']));
        });
        if canvas.is_alone && self.has_cursor && !response.has_focus() {
            response.request_focus();
        }
        let dial = self.detail.starts_with('◂').then(|| canvas.to_window * value);
        canvas.kit.choices.push(Choice { n: self.n, id, rect, dial });
    }
}

impl Canvas<'_> {
    /// The quest's `medal-gold` and so on, or else a plain disc.
    pub(super) fn medal(&mut self, medal: Medal, middle: Pos2, side: f32, swell: f32, won: bool) {
        let tint = if won { Color32::WHITE } else { Color32::from_rgba_unmultiplied(120, 110, 150, 130) };
        let metal = [Color32::from_rgb(200, 125, 70), Color32::from_rgb(205, 212, 225), GOLD][medal as usize - 1];
        match self.q.sprite_named(&format!("medal-{}", medal.name())) {
            Some(sprite) => self.picture(sprite, middle, side, swell, tint),
            None => self.shape(Shape::circle_filled(middle, side * swell * 0.4, if won { metal } else { WELL })),
        }
    }

    /// The small spark on a medal that was won with assists.
    pub(super) fn mark_assisted(&mut self, middle: Pos2, side: f32) {
        let (at, radius) = (middle + Vec2::splat(side * 0.32), 5.0 + side * 0.1);
        self.shape(Shape::circle_filled(at, radius + 2.0, INK));
        for way in (0..4).map(|n| Vec2::angled(n as f32 * TAU / 4.0) * radius) {
            let corners = vec![at + way, at + way.rot90() * 0.38, at - way.rot90() * 0.38];
            self.shape(Shape::convex_polygon(corners, Color32::from_rgb(170, 225, 255), egui::Stroke::NONE));
        }
        self.name(Rect::from_center_size(at, Vec2::splat(radius * 2.0)), Role::Image, "With assists");
    }

    pub(super) fn portrait(&mut self, sprite: SpriteId, rect: Rect) {
        self.fill(rect, 12.0, WELL);
        self.picture(sprite, rect.center(), rect.width() - 6.0, 1.0, Color32::WHITE);
        self.outline(rect, 12.0, 3.0, BRASS);
    }

    pub(super) fn cap_size(&self, keys: &str) -> Vec2 {
        (self.measure(keys, Type::bold(16.0, INK).within(260.0)) + vec2(18.0, 6.0)).max(vec2(28.0, 27.0))
    }

    pub(super) fn key_cap(&mut self, keys: &str, at: Pos2, anchor: Align2) -> Rect {
        let cap = anchor.anchor_size(at, self.cap_size(keys));
        self.fill(cap.expand(1.5).translate(vec2(0.0, 1.0)), 8.0, INK);
        self.fill(cap, 7.0, CREAM);
        self.text(keys, cap.center(), Align2::CENTER_CENTER, Type::bold(16.0, INK).within(260.0));
        cap
    }
}
