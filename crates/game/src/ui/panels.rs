//! The panels that the world opens: introductions and end screens.

use super::canvas::{Canvas, Type};
use super::pieces::Button;
use super::sheet::Column;
use super::{BRASS, CREAM, DANGER, FAINT, GOLD, SURROUND, WELL, rect, talk};
use crate::input::Act;
use crate::session::Session;
use eframe::egui::{Align2, Color32, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};
use wickmoor_quest::tables::{Medal, Reward, Trial};
use wickmoor_sim::state::{Panel, PanelKind, Results, figure};

/// An end screen waits this many ticks, so that the player sees what ended the run.
const END_DELAY: f32 = 24.0;
const BUTTONS: f32 = 66.0;

pub(super) fn draw(canvas: &mut Canvas, panel: &Panel, session: &Session) {
    let age = panel.age as f32 - END_DELAY;
    let (opacity, width) = match panel.kind {
        PanelKind::Talk { speaker, portrait, text } => return talk::draw(canvas, panel, speaker, portrait, text),
        PanelKind::Intro(_) => (1.0, 860.0),
        PanelKind::Defeat => (age / 12.0, 580.0),
        _ => (age / 12.0, 820.0),
    };
    canvas.faded(opacity, |canvas| {
        canvas.fill(canvas.page, 0.0, SURROUND.gamma_multiply(0.4));
        let plate = canvas.sheet(width, Align2::CENTER_CENTER, BUTTONS, |canvas, column| match &panel.kind {
            PanelKind::Intro(trial) => {
                intro(canvas, column, trial, session.world.progress().medal(session.world.scene_name(&session.quest)))
            }
            PanelKind::TrialEnd(results) => trial_end(canvas, column, results, age),
            PanelKind::Ending { title, text } => ending(canvas, column, [title, text], session),
            _ => {
                column.write(canvas, "Game over", Type::bold(34.0, DANGER), 12.0);
                column.write(canvas, &panel.last_words, Type::plain(20.0, CREAM), 0.0);
            }
        });
        for (n, &label) in panel.choices.iter().enumerate() {
            let left = plate.center().x + (n as f32 - panel.choices.len() as f32 / 2.0) * 266.0 + 8.0;
            let place = rect(left, plate.bottom() - 70.0, 250.0, 48.0);
            Button { n, label, size: 21.0, has_cursor: n == panel.cursor, ..Button::default() }.draw(canvas, place);
            let key = canvas.kit.prompts.first(Act::Retry);
            let has_room = canvas.cap_size(key).x + 14.0
                < (place.width() - canvas.measure(label, Type::bold(21.0, CREAM)).x) / 2.0;
            if n == 0 && has_room && matches!(panel.kind, PanelKind::TrialEnd(_) | PanelKind::Defeat) {
                canvas.key_cap(key, place.right_center() - vec2(10.0, 0.0), Align2::RIGHT_CENTER);
            }
        }
    });
}

/// A box with room for an icon, and two lines beside that. Gives the icon's middle.
fn card(canvas: &mut Canvas, column: &mut Column, lines: [(&str, Type); 2], rim: Color32) -> Pos2 {
    let lines = lines.map(|(text, style)| (text, style.within(column.width() - 76.0)));
    let [first, second] = lines.map(|(text, style)| canvas.measure(text, style).y);
    let card = column.take((first + second + 18.0).max(68.0), 8.0);
    canvas.fill(card, 10.0, WELL.gamma_multiply(0.6));
    canvas.outline(card, 10.0, 1.5, rim);
    let top = card.left_center() + vec2(68.0, -(first + second) / 2.0);
    for ((text, style), down) in lines.into_iter().zip([0.0, first]) {
        canvas.text(text, top + vec2(0.0, down), Align2::LEFT_TOP, style);
    }
    card.left_center() + vec2(35.0, 0.0)
}

/// Each medal with what earns it and what it gives, side by side if there is room.
fn medals(canvas: &mut Canvas, column: &mut Column, trial: &Trial, held: Option<Medal>) {
    let (start, across) = (*column, if column.width() > 700.0 { trial.medals.len().max(1) } else { 1 });
    let pitch = (column.width() + 8.0) / across as f32;
    for (n, rule) in trial.medals.iter().enumerate() {
        let (won, left) = (held >= Some(rule.medal), start.left + (n % across) as f32 * pitch);
        let mut own = Column { left, right: left + pitch - 8.0, y: if across > 1 { start.y } else { column.y } };
        let lines = [
            (&rule.hint[..], Type::bold(14.5, CREAM)),
            (&rule.gives[..], Type::plain(14.5, if won { GOLD } else { FAINT })),
        ];
        let middle = card(canvas, &mut own, lines, if won { BRASS } else { Color32::TRANSPARENT });
        canvas.medal(rule.medal, middle, 52.0, 1.0, won || held.is_none());
        column.y = column.y.max(own.y);
    }
}

fn intro(canvas: &mut Canvas, column: &mut Column, trial: &Trial, held: Option<Medal>) {
    column.write(canvas, &trial.title, Type::bold(34.0, GOLD), 14.0);
    match trial.portrait.filter(|_| column.width() > 700.0) {
        Some(sprite) => {
            let style = Type::plain(20.0, CREAM).within(column.width() - 156.0);
            let place = column.take(canvas.measure(&trial.intro, style).y.max(132.0), 20.0);
            canvas.portrait(sprite, Align2::LEFT_CENTER.align_size_within_rect(Vec2::splat(132.0), place));
            canvas.text(&trial.intro, place.left_center() + vec2(156.0, 0.0), Align2::LEFT_CENTER, style);
        }
        None => column.write(canvas, &trial.intro, Type::plain(20.0, CREAM), 20.0),
    }
    for (keys, does) in &trial.controls {
        let style = Type::plain(18.0, FAINT).within(column.width() / 2.0);
        let middle = column.take(canvas.cap_size(keys).y.max(canvas.measure(does, style).y), 9.0).center();
        canvas.key_cap(keys, middle - vec2(16.0, 0.0), Align2::RIGHT_CENTER);
        canvas.text(does, middle, Align2::LEFT_CENTER, style);
    }
    column.y += 10.0;
    medals(canvas, column, trial, held);
}

fn trial_end(canvas: &mut Canvas, column: &mut Column, results: &Results, age: f32) {
    let (trial, name) = (results.trial, results.medal.map_or("No", Medal::name));
    let title = format!("{}{} medal", name[..1].to_uppercase(), &name[1..]);
    column.write(canvas, &title, Type::bold(34.0, results.medal.map_or(DANGER, |_| GOLD)), 6.0);
    let score = if results.skipped {
        "Skipped".to_owned()
    } else {
        format!("{}: {}", trial.score_label, figure(results.score))
    };
    let is_best = results.is_best && !results.skipped;
    let best =
        format!("Best: {}{}", results.best.map_or("none yet".into(), figure), if is_best { " (new!)" } else { "" });
    let style = Type::bold(26.0, CREAM).within(column.width() - 170.0);
    let (size, row) = (canvas.measure(&score, style), column.take(136.0, 10.0));
    let middle = pos2(row.center().x - (size.x.max(220.0) + 160.0) / 2.0 + 68.0, row.center().y);
    for n in (0..12).filter(|_| results.medal.is_some()) {
        let ray = Vec2::angled(n as f32 * std::f32::consts::TAU / 12.0 + age * 0.01) * 68.0 * (age / 20.0).min(1.0);
        let corners = vec![middle, middle + ray + ray.rot90() * 0.12, middle + ray - ray.rot90() * 0.12];
        canvas.shape(Shape::convex_polygon(corners, GOLD.gamma_multiply(0.2), Stroke::NONE));
    }
    let swell = 1.0 + results.medal.map_or(0.0, |_| (1.0 - age / 22.0).max(0.0).powi(2));
    canvas.medal(results.medal.unwrap_or(Medal::Bronze), middle, 112.0, swell, results.medal.is_some());
    (results.assisted && results.medal.is_some()).then(|| canvas.mark_assisted(middle, 112.0));
    let at = middle + vec2(92.0, (size.y - 30.0) / 2.0);
    canvas.text(&score, at, Align2::LEFT_BOTTOM, style);
    canvas.text(&best, at + vec2(0.0, 4.0), Align2::LEFT_TOP, Type::plain(20.0, if is_best { GOLD } else { FAINT }));
    medals(canvas, column, trial, results.held);
    trial.reward.iter().for_each(|it| reward(canvas, column, it, results));
}

fn reward(canvas: &mut Canvas, column: &mut Column, reward: &Reward, results: &Results) {
    let (heading, colour) = match (results.rewarded, results.held) {
        (true, _) => (format!("Reward: {}", reward.title), GOLD),
        (false, Some(_)) => (format!("Already yours: {}", reward.title), FAINT),
        (false, None) => (format!("Any medal earns {}", reward.title), FAINT),
    };
    let lines = [(&heading[..], Type::bold(20.0, colour)), (&reward.text[..], Type::plain(16.0, CREAM))];
    let middle = card(canvas, column, lines, if results.rewarded { GOLD } else { Color32::TRANSPARENT });
    reward.icon.into_iter().for_each(|icon| canvas.picture(icon, middle, 52.0, 1.0, Color32::WHITE));
}

fn ending(canvas: &mut Canvas, column: &mut Column, [title, text]: [&str; 2], session: &Session) {
    column.write(canvas, title, Type::bold(34.0, GOLD), 14.0);
    column.write(canvas, text, Type::plain(20.0, CREAM), 20.0);
    let (progress, half) = (session.world.progress(), column.width() / 2.0);
    for (scene, trial) in canvas.q.trials() {
        let record = progress.trials.get(&scene.name).copied().unwrap_or_default();
        let best = match (record.best, record.medal) {
            (Some(best), _) => format!("{}: {}", trial.score_label, figure(best)),
            (_, Some(_)) => "Skipped".into(),
            _ => "Still waiting for you".into(),
        };
        let (name, figure) =
            (Type::bold(19.0, CREAM).within(half - 70.0), Type::plain(17.0, FAINT).within(half - 20.0));
        let row: Rect =
            column.take(canvas.measure(&trial.title, name).y.max(canvas.measure(&best, figure).y) + 20.0, 5.0);
        let middle = row.left_center() + vec2(30.0, 0.0);
        canvas.fill(row, 10.0, WELL.gamma_multiply(0.6));
        canvas.medal(record.medal.unwrap_or(Medal::Bronze), middle, 40.0, 1.0, record.medal.is_some());
        progress.is_assisted(&scene.name).then(|| canvas.mark_assisted(middle, 40.0));
        canvas.text(&trial.title, row.left_center() + vec2(62.0, 0.0), Align2::LEFT_CENTER, name);
        canvas.text(&best, row.right_center() - vec2(18.0, 0.0), Align2::RIGHT_CENTER, figure);
    }
}
