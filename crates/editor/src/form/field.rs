//! One value of a line, with its unit, its help, its completions and its errors.

use super::{Form, help, names};
use crate::desk::Desk;
use crate::theme::*;
use eframe::egui::{
    self, Align, Color32, CompletionPopup, Id, Key, Layout, RectAlign, RichText, Suggestion, TextEdit, Ui, vec2,
};
use wickmoor_quest::outline::Item;
use wickmoor_quest::vocabulary::{Form as Shape, Part, Repeat, Value};

const LABEL: f32 = 66.0;
const MAX_SUGGESTIONS: usize = 250;

pub(super) fn id(item: &Item, part: &Part) -> Id {
    Id::unique((&item.address, &part.name))
}

fn shown(value: &Value) -> String {
    match value {
        Value::Text(text) => text.clone(),
        Value::Number(number) => number.to_string(),
        Value::Switch(on) => on.to_string(),
        Value::Null | Value::Broken => String::new(),
    }
}

/// What was typed, as values of this part's kind. Anything else is kept as text, for the checker to explain.
fn values(part: &Part, typed: &str) -> Vec<Value> {
    let (kind, text) = (&part.kind[..], typed.trim());
    let number = text
        .parse()
        .ok()
        .filter(|n: &f64| n.abs() < 1e15 && matches!(kind, "number" | "whole" | "amount" | "any" | "literal" | "time"));
    let switch = text.trim_start_matches('#').parse().ok().filter(|_| matches!(kind, "any" | "literal" | "condition"));
    match () {
        _ if part.form == Shape::Rest => {
            text.split([' ', ',']).filter(|it| !it.is_empty()).map(|it| Value::Text(it.into())).collect()
        }
        _ if text.is_empty() && part.form == Shape::Field => Vec::new(),
        _ if matches!(kind, "text" | "wording") => vec![Value::Text(typed.into())],
        _ => vec![number.map(Value::Number).or(switch.map(Value::Switch)).unwrap_or(Value::Text(text.into()))],
    }
}

/// Whether this is where a name is declared, so that changing it changes every use.
fn declares(item: &Item, part: &Part) -> bool {
    part.name == "name" && part.kind == "name" && item.word.is_some_and(|word| word.repeat == Repeat::Named)
}

impl Form {
    pub(super) fn field(&mut self, ui: &mut Ui, desk: &mut Desk, item: &Item, part: &'static Part) {
        let (name, value) = (
            format!("{} {}", item.name, part.name),
            item.get(&part.name).map(|it| &it.value).or(part.default.as_ref()),
        );
        let set = |desk: &mut Desk, value: Value| {
            let is_default =
                part.form == Shape::Field && part.default.as_ref() == Some(&value) && item.address.path.len() < 2;
            let values = if is_default { Vec::new() } else { vec![value] };
            desk.change(&format!("changing `{name}`"), |project| {
                project.set_values(&item.address, &part.name, &values)
            });
        };
        ui.horizontal(|ui| {
            let label = |ui: &mut Ui| {
                ui.add_sized([LABEL, 18.0], egui::Label::new(RichText::new(&part.name).weak()).truncate())
            };
            ui.allocate_ui_with_layout(
                vec2(LABEL, 18.0),
                Layout::right_to_left(Align::Center).with_main_justify(false),
                label,
            )
            .inner
            .on_hover_text(help(&part.help));
            if part.kind == "switch" {
                let mut on = value == Some(&Value::Switch(true));
                if ui.checkbox(&mut on, "").on_hover_text(help(&part.help)).accessible_name(&name).changed() {
                    set(desk, Value::Switch(on));
                }
            } else if part.kind.contains('|') {
                let now = value.map(shown).unwrap_or_default();
                let choices = |ui: &mut Ui| {
                    part.kind.split('|').filter(|&choice| ui.selectable_label(choice == now, choice).clicked()).last()
                };
                let list = egui::ComboBox::from_id_salt(id(item, part)).selected_text(&now).show_ui(ui, choices);
                list.response.on_hover_text(help(&part.help)).accessible_name(&name);
                list.inner.flatten().into_iter().for_each(|choice| set(desk, Value::Text(choice.into())));
            } else {
                let rgb =
                    value.and_then(Value::text).and_then(|text| Color32::from_hex(text).ok()).unwrap_or(Color32::WHITE);
                let mut rgb = [rgb.r(), rgb.g(), rgb.b()];
                if part.kind == "colour" && ui.color_edit_button_srgb(&mut rgb).changed() {
                    let value = [Value::Text(format!("#{:02x}{:02x}{:02x}", rgb[0], rgb[1], rgb[2]))];
                    let _ = desk.project.change("changing a colour", Some(id(item, part).value()), |it| {
                        it.set_values(&item.address, &part.name, &value)
                    });
                }
                self.typed(ui, desk, item, part, &name);
            }
        });
        if self.typing.as_ref().is_some_and(|(typed_in, _)| *typed_in == id(item, part)) {
            note(ui, &(help(&part.help) + if declares(item, part) { " Enter renames it everywhere." } else { "" }));
        }
        for problem in
            desk.problems.iter().filter(|it| it.address.as_ref() == Some(&item.address) && it.part == Some(&part.name))
        {
            ui.colored_label(if problem.is_error { DANGER } else { GOLD }, help(&problem.message));
        }
    }

    fn typed(&mut self, ui: &mut Ui, desk: &mut Desk, item: &Item, part: &'static Part, name: &str) {
        let (id, written) =
            (id(item, part), item.all(&part.name).map(|it| shown(&it.value)).collect::<Vec<_>>().join(" "));
        let mut text = self.typing.take_if(|(typed_in, _)| *typed_in == id).map_or(written.clone(), |(_, text)| text);
        if declares(item, part) && self.naming.take_if(|line| *line == item.address).is_some() {
            let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
            let ends = [0, text.chars().count()].map(egui::text::CCursor::new);
            state.cursor.set_char_range(Some(egui::text::CCursorRange::two(ends[0], ends[1])));
            state.store(ui.ctx(), id);
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let is_prose = matches!(&part.kind[..], "text" | "wording") && part.name != "label";
        let edit = if is_prose {
            TextEdit::multiline(&mut text).desired_rows(1).return_key(None)
        } else {
            TextEdit::singleline(&mut text)
        };
        let hint = part.default.as_ref().map(shown).unwrap_or_else(|| "none".to_owned());
        let mut edit = edit.hint_text(RichText::new(hint).italics()).desired_width(f32::INFINITY);
        if let Some(unit) =
            part.unit().filter(|&unit| unit != "s" || written.is_empty() || written.parse::<f32>().is_ok())
        {
            edit = edit.suffix(RichText::new(unit).small().weak());
        }
        let has_focus = ui.memory(|memory| memory.has_focus(id));
        let popup = CompletionPopup::new(id)
            .align(RectAlign::BOTTOM_START)
            .word_boundary(|c| !c.is_alphanumeric() && c != '-' && c != '_');
        let output = popup.show(ui, edit, |query| {
            let in_braces = part.kind != "wording" || query.text.matches('{').count() > query.text.matches('}').count();
            let wanted =
                has_focus && in_braces && !declares(item, part) && (!query.word.is_empty() || query.text.is_empty());
            let known = if wanted { names::known(desk, item, part) } else { Vec::new() };
            // A whole name needs no completing, and Enter should then leave the field.
            let is_whole = known.iter().any(|(name, _)| name == query.word);
            let mut fitting: Vec<_> =
                known.into_iter().filter(|(name, _)| !is_whole && name.contains(query.word)).collect();
            fitting.retain(|(name, _)| name.starts_with(query.word) || !part.is_expression());
            fitting.sort_by_key(|(name, _)| !name.starts_with(query.word));
            fitting
                .into_iter()
                .take(MAX_SUGGESTIONS)
                .map(|(name, about)| Suggestion::new(name).description(about))
                .collect()
        });
        let response = output.text_edit.response.response.accessible_name(name);
        if response.gained_focus() {
            desk.project.seal();
        }
        if declares(item, part) {
            if response.lost_focus() && text.trim() != written && !ui.input(|input| input.key_pressed(Key::Escape)) {
                let game = desk.game.clone();
                desk.change(&format!("renaming `{written}`"), |project| {
                    project.rename(&item.address, &part.name, text.trim(), &game)
                });
            }
        } else if response.changed() || output.accepted.is_some() {
            let set =
                |project: &mut crate::Project| project.set_values(&item.address, &part.name, &values(part, &text));
            let typed = desk.project.change(&format!("changing `{name}`"), Some(id.value()), set);
            desk.attempt(typed);
        }
        if ui.memory(|memory| memory.has_focus(id)) {
            self.typing = Some((id, text));
        }
    }
}
