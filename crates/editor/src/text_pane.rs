//! Any of the quest's files, as text.

use crate::desk::Desk;
use crate::play::Play;
use crate::theme::*;
use eframe::egui::text::{CCursor, CCursorRange, LayoutJob};
use eframe::egui::{
    self, Align2, Color32, Event, FontId, Key, Modifiers, Panel, RichText, ScrollArea, Stroke, TextBuffer, TextEdit,
    TextFormat, Ui,
};
use std::ops::Range;
use wickmoor_game::Pane;

/// Longer files would make typing slow.
const MAX_BYTES: usize = 300_000;

#[derive(Default)]
pub(crate) struct TextPane {
    file: String,
    /// Bytes to select and scroll to.
    wanted: Option<Range<usize>>,
    sought: String,
    /// The byte from which to seek next.
    sought_from: usize,
}

/// Comments, text in quotes and numbers in their colours, and a line under each fault.
fn coloured(text: &str, faults: &[(Range<usize>, Color32)], is_quest: bool) -> LayoutJob {
    let (mut job, mut at) = (LayoutJob::default(), 0);
    job.wrap.max_width = f32::INFINITY;
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let until = |end: &dyn Fn(char) -> bool| {
            rest.char_indices().skip(1).find(|&(_, c)| end(c)).map_or(rest.len(), |(at, _)| at)
        };
        let (length, colour) = match first {
            _ if !is_quest => (until(&|c| c == '\n' || first == '\n'), CREAM),
            '/' if rest.starts_with("//") => (until(&|c| c == '\n'), FAINT),
            '"' => (rest.ceil_char_boundary(until(&|c| c == '"' || c == '\n') + 1), LIVE),
            '0'..='9' | '#' => (until(&|c| !c.is_alphanumeric() && c != '.'), SKY),
            _ if first.is_alphabetic() => {
                let opens = text[..at].trim_end_matches([' ', '\t']).ends_with(['\n', '{', ';']) || at == 0;
                (until(&|c| !c.is_alphanumeric() && c != '-'), if opens { GOLD } else { CREAM })
            }
            _ => (until(&|c| !c.is_whitespace()), CREAM),
        };
        let fault = faults.iter().find(|(bytes, _)| bytes.start < at + length && at < bytes.end.max(bytes.start + 1));
        let underline = fault.map_or(Stroke::NONE, |(_, colour)| Stroke::new(2.0, *colour));
        job.append(
            &rest[..length],
            0.0,
            TextFormat { underline, ..TextFormat::simple(FontId::monospace(13.0), colour) },
        );
        at += length;
    }
    job
}

/// Follows Enter with the spaces that the cursor's line begins with.
fn keep_indent(ui: &Ui, id: egui::Id, text: &str) {
    let Some(cursor) = TextEdit::load_state(ui.ctx(), id).and_then(|state| state.cursor.char_range()) else { return };
    let before: String = text.chars().take(cursor.sorted_cursors()[0].index.into()).collect();
    let line = before.rsplit('\n').next().unwrap_or_default();
    let indent = line[..line.len() - line.trim_start().len()].to_owned();
    ui.input_mut(|input| {
        let is_enter = |event: &Event| matches!(event, Event::Key { key: Key::Enter, pressed: true, .. });
        if let Some(n) = input.events.iter().position(is_enter).filter(|_| !indent.is_empty()) {
            input.events.insert(n + 1, Event::Text(indent));
        }
    });
}

impl TextPane {
    pub(crate) fn reveal(&mut self, file: String, bytes: Range<usize>) {
        (self.file, self.wanted) = (file, Some(bytes));
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, desk: &mut Desk, play: Option<&mut Play>, pane: &mut Pane) {
        let mut paths: Vec<&str> = desk.project.paths().filter(|path| desk.project.source().is_text(path)).collect();
        paths.sort_by_key(|path| (!path.ends_with(".kdl"), path.ends_with(".svg"), path.contains('/')));
        if !paths.contains(&&self.file[..]) {
            self.file = paths.first().copied().unwrap_or_default().to_owned();
        }
        Panel::left("files").default_size(210.0).show(ui, |ui| {
            heading(ui, "Files", |_| ());
            ui.spacing_mut().item_spacing.y = 1.0;
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                for path in paths {
                    let broken = desk.problems.iter().any(|it| it.is_error && it.file == path);
                    let text =
                        if broken { RichText::new(format!("✖ {path}")).color(DANGER) } else { RichText::new(path) };
                    if row(ui, self.file == path, text).clicked() {
                        self.file = path.to_owned();
                    }
                }
            });
        });
        if let Some(play) = play {
            Panel::right("game beside text").default_size(520.0).show(ui, |ui| play.show(ui, desk, pane));
        }
        egui::CentralPanel::default().frame(egui::Frame::NONE.fill(DEEP).inner_margin(6)).show(ui, |ui| {
            if desk.project.text(&self.file).len() > MAX_BYTES {
                ui.label("This file is too long to type in here. Changes from any other text editor show at once.");
            } else if !self.file.is_empty() {
                self.find(ui, desk.project.text(&self.file));
                ScrollArea::both().id_salt(&self.file).auto_shrink(false).show(ui, |ui| self.text(ui, desk));
            }
        });
    }

    fn find(&mut self, ui: &mut Ui, text: &str) {
        let again = ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::F3));
        let field = TextEdit::singleline(&mut self.sought).hint_text("Find (Ctrl+F), and again (F3)");
        let field = ui.add(field).accessible_name("Find");
        if ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::F)) {
            field.request_focus();
        }
        let entered = field.lost_focus() && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
        let (text, sought) = (text.to_ascii_lowercase(), self.sought.to_ascii_lowercase());
        if (again || entered) && !sought.is_empty() {
            let places = || text.match_indices(&sought).map(|(at, _)| at);
            let found = places().find(|&at| at >= self.sought_from).or(places().next());
            (self.wanted, self.sought_from) = (found.map(|at| at..at + sought.len()), found.map_or(0, |at| at + 1));
        }
    }

    fn text(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let (mut text, id) = (desk.project.text(&self.file).to_owned(), egui::Id::unique(("text of", &self.file)));
        if ui.memory(|memory| memory.has_focus(id)) {
            keep_indent(ui, id, &text);
        }
        let own = desk.problems.iter().filter(|it| it.file == self.file);
        let faults: Vec<_> = own.map(|it| (it.bytes.clone(), if it.is_error { DANGER } else { GOLD })).collect();
        let is_quest = self.file.ends_with(".kdl");
        let mut layouter =
            |ui: &Ui, text: &dyn TextBuffer, _| ui.painter().layout_job(coloured(text.as_str(), &faults, is_quest));
        let frame = egui::Frame::NONE.inner_margin(egui::Margin { left: 46, ..egui::Margin::same(2) });
        let edit = TextEdit::multiline(&mut text).id(id).code_editor().frame(frame).desired_width(f32::INFINITY);
        let mut output = edit.min_size(ui.available_size()).layouter(&mut layouter).show(ui);
        let response = output.response.response.clone().accessible_name("Text of the file");
        for (n, line) in output.galley.rows.iter().enumerate() {
            let at = output.galley_pos + egui::vec2(-10.0, line.rect().center().y);
            if ui.clip_rect().y_range().contains(at.y) {
                ui.painter().text(at, Align2::RIGHT_CENTER, n + 1, FontId::monospace(11.0), FAINT.gamma_multiply(0.6));
            }
        }
        if let Some(bytes) = self.wanted.take() {
            let [from, to] =
                [bytes.start, bytes.end].map(|at| CCursor::new(text[..text.floor_char_boundary(at)].chars().count()));
            output.state.cursor.set_char_range(Some(CCursorRange::two(from, to)));
            output.state.store(ui.ctx(), id);
            response.request_focus();
            let place = output.galley.pos_from_cursor(from).translate(output.galley_pos.to_vec2());
            ui.scroll_to_rect(place.expand2(egui::vec2(200.0, 160.0)), None);
        }
        // A click, or a new line, begins a new step.
        if response.clicked() || response.gained_focus() || ui.input(|input| input.key_pressed(Key::Enter)) {
            desk.project.seal();
        }
        if response.changed() {
            let typed = desk.project.change("typing", Some(id.value()), |project| project.write(&self.file, &text));
            desk.attempt(typed);
        }
    }
}
