//! Forms for any line of the quest, made from the vocabulary's own declarations.

mod field;
mod names;
mod offer;

pub(crate) use names::new_line;

use crate::desk::Desk;
use crate::theme::*;
use eframe::egui::{self, Id, RichText, Ui};
use std::collections::HashMap;
use wickmoor_quest::outline::{Address, Item};
use wickmoor_quest::vocabulary::Form as Shape;

/// With more lines than this, they begin folded.
const FEW: usize = 9;

#[derive(Default)]
pub(crate) struct Form {
    /// The field that is being typed in, and its text, which may not be a value yet.
    typing: Option<(Id, String)>,
    /// Lines that have been folded or opened by hand.
    open: HashMap<Address, bool>,
    /// A line to scroll to.
    wanted: Option<Address>,
    /// A name to put the cursor in.
    pub naming: Option<Address>,
    /// What is typed in the menu of words.
    search: String,
}

fn is_state(line: &Item) -> bool {
    matches!(&line.name[..], "state" | "history")
}

/// Help as plain text.
pub(crate) fn help(text: &str) -> String {
    text.replace('`', "")
}

impl Form {
    pub(crate) fn reveal(&mut self, line: &Address) {
        let lineage = std::iter::successors(Some(line.clone()), |line| line.parent().map(|(parent, _)| parent));
        self.open.extend(lineage.map(|line| (line, true)));
        self.wanted = Some(line.clone());
    }

    /// Every part of the line, then the lines inside it, but for states, which the diagram shows.
    pub(crate) fn show(&mut self, ui: &mut Ui, desk: &mut Desk, item: &Item) {
        let Some(word) = item.word else { return };
        note(ui, &format!("{}: {}", word.name, help(&word.help)));
        self.fields(ui, desk, item, true);
        self.lines(ui, desk, item);
    }

    /// Only the lines inside it.
    pub(crate) fn lines(&mut self, ui: &mut Ui, desk: &mut Desk, item: &Item) {
        self.inside(ui, desk, item);
        if item.word.is_some_and(|word| !word.holds.is_empty()) {
            let name = format!("Add to {}", if item.title().is_empty() { &item.name } else { item.title() });
            self.menu(ui, egui::Button::new("+ Add a line"), desk, item, false).accessible_name(name);
        }
    }

    fn fields(&mut self, ui: &mut Ui, desk: &mut Desk, item: &Item, all: bool) {
        for part in item.word.iter().flat_map(|word| &word.parts) {
            let is_typed_in = self.typing.as_ref().is_some_and(|(id, _)| *id == field::id(item, part));
            if all || part.needed || part.form != Shape::Field || item.get(&part.name).is_some() || is_typed_in {
                self.field(ui, desk, item, part);
            }
        }
        for problem in desk.problems.iter().filter(|it| it.address.as_ref() == Some(&item.address) && it.part.is_none())
        {
            ui.colored_label(if problem.is_error { DANGER } else { GOLD }, help(&problem.message));
        }
    }

    fn inside(&mut self, ui: &mut Ui, desk: &mut Desk, item: &Item) {
        let mut lines: Vec<&Item> = item.inside.iter().filter(|line| !is_state(line)).collect();
        // A scene's rules would be lost among them, and the map editor is where they are worked on.
        let is_placed = |line: &Item| matches!(&line.name[..], "marker" | "place" | "prop");
        if lines.iter().filter(|line| is_placed(line)).count() > FEW {
            let placed: Vec<&Item> = lines.extract_if(.., |line| is_placed(line)).collect();
            let is_wanted = self.wanted.as_ref().is_some_and(|it| placed.iter().any(|line| line.address.holds(it)));
            let fold =
                egui::CollapsingHeader::new(format!("{} things on the map", placed.len())).id_salt(&item.address);
            fold.open(is_wanted.then_some(true)).show(ui, |ui| self.cards(ui, desk, &placed));
        }
        self.cards(ui, desk, &lines);
    }

    fn cards(&mut self, ui: &mut Ui, desk: &mut Desk, lines: &[&Item]) {
        for (n, line) in lines.iter().enumerate() {
            let neighbours = [n.checked_sub(1).map(|n| lines[n]), lines.get(n + 1).copied()];
            let card = egui::Frame::NONE
                .fill(CARD)
                .stroke((1.0, WELL))
                .corner_radius(6)
                .inner_margin(egui::Margin::symmetric(6, 3));
            let response = card.show(ui, |ui| self.card(ui, desk, line, neighbours, lines.len() <= FEW)).response;
            if self.wanted.take_if(|wanted| *wanted == line.address).is_some() {
                response.scroll_to_me(None);
            }
        }
    }

    fn card(&mut self, ui: &mut Ui, desk: &mut Desk, line: &Item, [above, below]: [Option<&Item>; 2], few: bool) {
        let Some((parent, _)) = line.address.parent() else { return };
        let is_faulty =
            desk.problems.iter().any(|it| it.is_error && it.address.as_ref().is_some_and(|at| line.address.holds(at)));
        let is_open = self.open.get(&line.address).copied().unwrap_or(few);
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 3.0);
        let head =
            if is_open { line.name.clone() } else { line.head(desk.project.text(&line.address.file)).replace('"', "") };
        let name = |ui: &mut Ui| {
            let text = RichText::new(format!("{} {head}", if is_open { "▾" } else { "▸" })).color(if is_faulty {
                DANGER
            } else {
                GOLD
            });
            let button = ui.add(egui::Button::new(text).frame(false).truncate());
            button
                .on_hover_text(line.word.map_or("This word does not belong here.".into(), |word| help(&word.help)))
                .clicked()
        };
        let buttons = |ui: &mut Ui| {
            ui.spacing_mut().button_padding.x = 3.0;
            ui.spacing_mut().item_spacing.x = 0.0;
            if sign(ui, "✕", &format!("Remove {}", line.name), true) {
                desk.change(&format!("removing `{}`", line.name), |project| project.remove(&line.address));
            }
            for (mark, way, other, past) in [("↓", "down", below, 1), ("↑", "up", above, 0)] {
                if let (true, Some((_, n))) = (
                    sign(ui, mark, &format!("Move {} {way}", line.name), other.is_some()),
                    other.and_then(|it| it.address.parent()),
                ) {
                    desk.change(&format!("moving `{}`", line.name), |project| {
                        project.shift(&line.address, &parent, n + past)
                    });
                }
            }
            if line.word.is_some_and(|word| {
                !word.holds.is_empty()
                    || word.parts.iter().any(|it| it.form == Shape::Field && line.get(&it.name).is_none())
            }) {
                let button = egui::Button::new("+").small().frame_when_inactive(false);
                let response = self.menu(ui, button, desk, line, true);
                response.on_hover_text("More fields and lines").accessible_name(format!("Add to {}", line.name));
            }
        };
        if egui::Sides::new().shrink_left().truncate().show(ui, name, buttons).0 {
            self.open.insert(line.address.clone(), !is_open);
        }
        if is_open {
            self.fields(ui, desk, line, false);
            self.inside(ui, desk, line);
        }
    }
}
