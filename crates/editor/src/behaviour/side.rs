//! The form of whatever is chosen, with what the running game has to say of it.

use super::BehaviourEditor;
use super::chart::{Chart, TRANSITIONS, is_transition};
use super::edits::{Edit, retrigger};
use crate::desk::{Desk, Go};
use crate::play::Play;
use crate::theme::*;
use eframe::egui::{self, ScrollArea, Ui};
use wickmoor_quest::outline::Item;

impl BehaviourEditor {
    pub(super) fn side(
        &mut self,
        ui: &mut Ui,
        desk: &mut Desk,
        item: &Item,
        chart: Option<&Chart>,
        play: Option<&Play>,
    ) {
        let state = chart.and_then(|chart| Some((chart, chart.at(&item.address).filter(|&state| state > 0)?)));
        let name = if is_transition(item) { "Transition" } else { item.title() };
        let buttons = |ui: &mut Ui| {
            (
                item.name != "quest" && ui.button("Delete").clicked(),
                ui.button("As text").on_hover_text(&item.address.file).clicked(),
            )
        };
        match (heading(ui, &name.chars().take(20).collect::<String>(), buttons), state) {
            ((true, _), Some((chart, state))) => return self.apply(desk, chart, Edit::Delete(state)),
            ((true, _), None) => {
                desk.change(&format!("deleting `{name}`"), |project| project.remove(&item.address));
                self.subject.take_if(|it| it.address == item.address);
                return self.chosen = None;
            }
            ((_, true), _) => desk.go = Some(Go::text_of(item)),
            _ => {}
        }
        ScrollArea::vertical().id_salt(("form", &item.address)).auto_shrink(false).show(ui, |ui| {
            if chart.is_some_and(|chart| !chart.states[0].item.address.holds(&item.address)) {
                ui.colored_label(SKY, "This is inherited. Changing it changes all who extend its owner.");
            }
            if is_transition(item) {
                let word = |ui: &mut Ui| {
                    TRANSITIONS
                        .into_iter()
                        .filter(|&word| ui.selectable_label(word == item.name, word).clicked())
                        .last()
                };
                ui.horizontal(word)
                    .inner
                    .filter(|&word| word != item.name)
                    .into_iter()
                    .for_each(|word| retrigger(desk, item, word));
            }
            if let Some((chart, _)) = state.filter(|_| item.name == "state") {
                let key = (chart.name(0).to_owned(), item.title().to_owned());
                let mut is_set = desk.breaks.contains(&key);
                if ui.checkbox(&mut is_set, "Pause on entering").changed() {
                    desk.breaks.retain(|other| *other != key);
                    desk.breaks.extend(is_set.then_some(key));
                }
            }
            if let Some(play) = play.filter(|_| is_transition(item)) {
                egui::Frame::NONE.fill(DEEP).corner_radius(6).inner_margin(8).show(ui, |ui| {
                    ui.take_available_width();
                    play.why(ui, item);
                });
            }
            self.form.show(ui, desk, item);
            let outlines = desk.project.outlines();
            if let Some(ability) =
                item.text("ability").filter(|_| state.is_some()).and_then(|name| outlines.named("ability", name))
            {
                ui.separator();
                if heading(ui, &format!("✦ {}", ability.title()), |ui| ui.button("Preview").clicked()) {
                    self.reveal(desk, &ability.address);
                }
                self.form.lines(ui, desk, ability);
            }
            for parent in outlines.lineage(item).into_iter().skip(1).take(1) {
                if ui.button(format!("It takes more from {}…", parent.title())).clicked() {
                    self.reveal(desk, &parent.address);
                }
            }
            ui.add_space(40.0);
        });
    }
}
