//! The menu of what can be added to a line.

use super::{Form, help, is_state, names, new_line};
use crate::desk::Desk;
use crate::theme::*;
use eframe::egui::containers::menu::{MenuButton, MenuConfig};
use eframe::egui::{Button, Key, PopupCloseBehavior, Response, RichText, ScrollArea, TextEdit, Ui};
use wickmoor_quest::outline::Item;
use wickmoor_quest::vocabulary::{self, Form as Shape, GROUPS, Repeat, Word};

fn first_sentence(text: &str) -> String {
    help(text.split_inclusive(". ").next().unwrap_or_default().trim_end())
}

impl Form {
    pub(super) fn menu(&mut self, ui: &mut Ui, button: Button, desk: &mut Desk, item: &Item, fields: bool) -> Response {
        let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let (response, _) =
            MenuButton::from_button(button).config(config).ui(ui, |ui| self.offer(ui, desk, item, fields));
        if response.clicked() {
            self.search.clear();
        }
        response
    }

    /// The fields that the line lacks, and the words that can go inside it. Enter takes the best match.
    fn offer(&mut self, ui: &mut Ui, desk: &mut Desk, item: &Item, fields: bool) {
        let Some(word) = item.word else { return };
        ui.set_width(420.0);
        ui.horizontal_wrapped(|ui| {
            let lacking =
                word.parts.iter().filter(|part| fields && part.form == Shape::Field && item.get(&part.name).is_none());
            for part in lacking {
                if ui.button(format!("{}=", part.name)).on_hover_text(help(&part.help)).clicked() {
                    let value = names::guess(desk, item, part);
                    desk.change(&format!("adding `{}`", part.name), |project| {
                        project.set_values(&item.address, &part.name, &[value])
                    });
                    self.open.insert(item.address.clone(), true);
                    ui.close();
                }
            }
        });
        if word.holds.is_empty() {
            return;
        }
        let search = TextEdit::singleline(&mut self.search).hint_text("Search").desired_width(f32::INFINITY);
        ui.add(search).accessible_name("Search for a word").request_focus();
        let (wanted, is_list) = (self.search.trim().to_lowercase(), word.holds.iter().any(|it| it == "action"));
        let fits = |new: &&Word| {
            let is_taken = new.repeat == Repeat::Once && !is_list && item.each(&new.name).next().is_some();
            !is_taken
                && new.name != "state"
                && (new.name.contains(&wanted) || new.help.to_lowercase().contains(&wanted))
        };
        let best =
            vocabulary::words(&word.holds).filter(fits).min_by_key(|new| (!new.name.contains(&wanted), new.name.len()));
        let mut chosen = best.filter(|_| !wanted.is_empty() && ui.input(|input| input.key_pressed(Key::Enter)));
        ScrollArea::vertical().min_scrolled_height(380.0).max_height(380.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for group in word.holds.iter().filter_map(|name| GROUPS.iter().find(|group| group.name == *name)) {
                for (n, new) in vocabulary::words(std::slice::from_ref(&group.name)).filter(fits).enumerate() {
                    if n == 0 {
                        ui.label(title(&first_sentence(&group.help), 11.0));
                    }
                    let label = (&new.name[..], RichText::new(first_sentence(&new.help)).small().weak());
                    let button = ui.add(Button::new(label).frame_when_inactive(false).truncate());
                    chosen = chosen.or(button
                        .on_hover_text(help(&new.help))
                        .accessible_name(&new.name)
                        .clicked()
                        .then_some(new));
                }
            }
        });
        if let Some(new) = chosen {
            self.add(desk, item, new);
            ui.close();
        }
    }

    /// In place of another of its family, or else before any states.
    fn add(&mut self, desk: &mut Desk, item: &Item, word: &'static Word) {
        let rival = item.inside.iter().position(|it| {
            word.repeat == Repeat::Once && it.word.is_some_and(|it| it.family == word.family && it.name != word.name)
        });
        let n = rival.unwrap_or(item.inside.iter().rposition(|line| !is_state(line)).map_or(0, |n| n + 1));
        let line = new_line(desk, item, word);
        let added = desk.change(&format!("adding `{}`", word.name), |project| {
            rival.iter().try_for_each(|&n| project.remove(&item.address.child(n)))?;
            project.insert(&item.address, n, &line)
        });
        added.iter().for_each(|line| self.reveal(line));
    }
}
