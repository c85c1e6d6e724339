//! The Text tab: any of the quest's files, as text, with its `colouring`.

mod colouring;

use crate::play::Play;
use crate::state::EditorState;
use crate::theme;
use crate::widgets::{self, consume_key};
use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::text_edit::TextEditOutput;
use eframe::egui::{
    Align2, CentralPanel, Event, FontId, Frame, Id, Key, Margin, Modifiers, Panel, RichText, ScrollArea, TextBuffer,
    TextEdit, Ui, vec2,
};
use std::ops::Range;
use wickmoor_game::Pane;
use wickmoor_quest::{LENT_LIBRARIES, is_lent};

/// A longer file would make typing slow.
const MAX_EDITABLE_BYTES: usize = 300_000;
const LINE_NUMBERS_WIDTH: i8 = 46;

/// The Text tab.
#[derive(Default)]
pub(crate) struct TextEditor {
    /// The path of the file that is shown.
    path: String,
    /// Bytes to select and scroll to.
    to_reveal: Option<Range<usize>>,
    /// What is typed in the Find field.
    sought: String,
    /// The byte from which the next search begins.
    search_start: usize,
}

impl TextEditor {
    /// Opens a file, with some of its bytes selected.
    pub(crate) fn reveal(&mut self, path: String, bytes: Range<usize>) {
        self.path = path;
        self.to_reveal = Some(bytes);
    }

    /// Shows the tab.
    pub(crate) fn show(&mut self, ui: &mut Ui, editor: &mut EditorState, play: Option<&mut Play>, pane: &mut Pane) {
        Panel::left("files").default_size(210.0).show(ui, |ui| self.show_file_list(ui, editor));
        if let Some(play) = play {
            Panel::right("game beside text").default_size(520.0).show(ui, |ui| play.show(ui, editor, pane));
        }
        CentralPanel::default().frame(Frame::NONE.fill(theme::DEEP).inner_margin(6)).show(ui, |ui| {
            if editor.project.text(&self.path).len() > MAX_EDITABLE_BYTES {
                ui.label("This file is too long to type in here. Changes from any other text editor show at once.");
            } else if !self.path.is_empty() {
                self.show_find_field(ui, editor.project.text(&self.path));
                ScrollArea::both().id_salt(&self.path).auto_shrink(false).show(ui, |ui| self.show_text(ui, editor));
            }
        });
    }

    /// Lists the quest's own lines first and its pictures last. If the file that was shown is gone, the first is shown.
    fn show_file_list(&mut self, ui: &mut Ui, editor: &EditorState) {
        let mut paths: Vec<&str> =
            editor.project.paths().filter(|path| editor.project.source().is_text(path)).collect();
        paths.sort_by_key(|path| (!path.ends_with(".kdl"), path.ends_with(".svg"), path.contains('/')));
        let lent_files = editor.project.current_outlines().all_files().map(|file| file.address.file.as_str());
        let own_count = paths.len();
        paths.extend(lent_files.filter(|path| is_lent(path)));
        if !paths.contains(&self.path.as_str()) {
            self.path = paths.first().copied().unwrap_or("").to_owned();
        }
        widgets::heading(ui, "Files");
        ui.spacing_mut().item_spacing.y = 1.0;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (index, path) in paths.into_iter().enumerate() {
                if index == own_count {
                    widgets::heading(ui, "Built in, to read");
                }
                let shown = path.strip_prefix(LENT_LIBRARIES).unwrap_or(path);
                let mut errors = editor.problems.iter().filter(|problem| problem.is_error());
                let has_error = errors.any(|error| error.diagnostic.location.file == path);
                let label = if has_error {
                    RichText::new(format!("✖ {shown}")).color(theme::DANGER)
                } else {
                    RichText::new(shown)
                };
                if widgets::list_row(ui, self.path == path, label).clicked() {
                    self.path = path.to_owned();
                }
            }
        });
    }

    fn show_find_field(&mut self, ui: &mut Ui, text: &str) {
        let is_repeated = consume_key(ui, Modifiers::NONE, Key::F3);
        let field = TextEdit::singleline(&mut self.sought).hint_text("Find (Ctrl+F), and again (F3)");
        let field = ui.add(field).accessible_name("Find");
        if consume_key(ui, Modifiers::COMMAND, Key::F) {
            field.request_focus();
        }
        let is_entered = field.lost_focus() && consume_key(ui, Modifiers::NONE, Key::Enter);
        if (is_repeated || is_entered) && !self.sought.is_empty() {
            self.find_next(text);
        }
    }

    /// Selects the next match, in either case, going round to the top if need be.
    fn find_next(&mut self, text: &str) {
        let text = text.to_ascii_lowercase();
        let sought = self.sought.to_ascii_lowercase();
        let starts: Vec<usize> = text.match_indices(&sought).map(|(start, _)| start).collect();
        let found = starts.iter().find(|&&start| start >= self.search_start).or(starts.first());
        self.to_reveal = found.map(|&start| start..start + sought.len());
        self.search_start = found.map_or(0, |start| start + 1);
    }

    fn show_text(&mut self, ui: &mut Ui, editor: &mut EditorState) {
        let id = Id::unique(("text of", &self.path));
        let mut text = editor.project.text(&self.path).to_owned();
        if ui.memory(|memory| memory.has_focus(id)) {
            keep_indent(ui, id, &text);
        }
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _wrap_width| {
            ui.painter().layout_job(colouring::lay_out(text.as_str(), &self.path, &editor.problems))
        };
        let mut fixed_text = editor.project.text(&self.path);
        let buffer: &mut dyn TextBuffer = if is_lent(&self.path) { &mut fixed_text } else { &mut text };
        let output = TextEdit::multiline(buffer)
            .id(id)
            .code_editor()
            .frame(Frame::NONE.inner_margin(Margin { left: LINE_NUMBERS_WIDTH, ..Margin::same(2) }))
            .desired_width(f32::INFINITY)
            .min_size(ui.available_size())
            .layouter(&mut layouter)
            .show(ui);
        let response = output.response.response.clone().accessible_name("Text of the file");
        draw_line_numbers(ui, &output);
        if let Some(bytes) = self.to_reveal.take() {
            select_and_scroll_to(ui, id, output, &text, bytes);
            response.request_focus();
        }
        // A click, or a new line, begins a new step of the history.
        if response.clicked() || response.gained_focus() || ui.input(|input| input.key_pressed(Key::Enter)) {
            editor.project.end_step();
        }
        if response.changed() && !is_lent(&self.path) {
            editor.change_from_widget("typing", id, |project| project.write(&self.path, &text));
        }
    }
}

/// Follows a press of Enter with the spaces that the cursor's line begins with.
fn keep_indent(ui: &Ui, id: Id, text: &str) {
    let is_enter = |event: &Event| matches!(event, Event::Key { key: Key::Enter, pressed: true, .. });
    let Some(enter_index) = ui.input(|input| input.events.iter().position(is_enter)) else { return };
    let Some(selection) = TextEdit::load_state(ui.ctx(), id).and_then(|state| state.cursor.char_range()) else {
        return;
    };
    let [selection_start, _] = selection.sorted_cursors();
    let before_cursor: String = text.chars().take(selection_start.index.into()).collect();
    let line = before_cursor.rsplit('\n').next().unwrap_or("");
    let indent: String = line.chars().take_while(|letter| letter.is_whitespace()).collect();
    if !indent.is_empty() {
        ui.input_mut(|input| input.events.insert(enter_index + 1, Event::Text(indent)));
    }
}

fn draw_line_numbers(ui: &Ui, output: &TextEditOutput) {
    let colour = theme::FAINT.gamma_multiply(0.6);
    for (index, row) in output.galley.rows.iter().enumerate() {
        let position = output.galley_pos + vec2(-10.0, row.rect().center().y);
        if ui.clip_rect().y_range().contains(position.y) {
            ui.painter().text(position, Align2::RIGHT_CENTER, index + 1, FontId::monospace(11.0), colour);
        }
    }
}

fn select_and_scroll_to(ui: &Ui, id: Id, mut output: TextEditOutput, text: &str, bytes: Range<usize>) {
    let cursor_at = |byte: usize| CCursor::new(text[..text.floor_char_boundary(byte)].chars().count());
    let start = cursor_at(bytes.start);
    output.state.cursor.set_char_range(Some(CCursorRange::two(start, cursor_at(bytes.end))));
    output.state.store(ui.ctx(), id);
    let place = output.galley.pos_from_cursor(start).translate(output.galley_pos.to_vec2());
    ui.scroll_to_rect(place.expand2(vec2(200.0, 160.0)), None);
}
