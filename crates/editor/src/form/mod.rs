//! A form for any line of the quest, made from the vocabulary's own declarations.
//!
//! Each of the line's parts is a `field`, and each line inside it is a card that folds, with fields and cards of its
//! own. More of either come from the `add_menu`, by `adding`. An actor's `settings` have fields too, and a field that
//! names something has a `picker`. A dialogue is laid out as a `conversation`.

mod add_menu;
mod adding;
mod conversation;
mod field;
mod picker;
mod settings;
mod values;

pub(crate) use values::parse_setting;

use crate::state::{EditorState, has_error_within};
use crate::{theme, widgets};
use add_menu::{AddMenu, Addition, Offer};
use eframe::egui::{Button, CollapsingHeader, Frame, Margin, Response, RichText, Sides, Ui, vec2};
use field::{Field, Typing};
use std::collections::HashMap;
use values::plain_text;
use wickmoor_analysis::{Address, Item};
use wickmoor_quest::vocabulary;

/// Where there are more cards than this, they begin folded.
const MAX_UNFOLDED_CARDS: usize = 9;

/// What a form remembers between frames. It changes the project by itself.
#[derive(Default)]
pub(crate) struct Form {
    typing: Typing,
    menu: AddMenu,
    /// Whether each card is open, for those that have been folded or opened.
    is_open: HashMap<Address, bool>,
    /// A card to scroll to.
    scroll_target: Option<Address>,
}

/// Which of a line's parts get a field.
#[derive(Clone, Copy, PartialEq)]
enum Fields {
    All,
    /// Only those that it needs or has.
    InUse,
}

/// A line among its neighbours.
struct Card<'a> {
    line: &'a Item,
    above: Option<&'a Item>,
    below: Option<&'a Item>,
    starts_open: bool,
}

impl Form {
    /// Opens a line's card and those round it, and scrolls to it.
    pub(crate) fn reveal(&mut self, address: &Address) {
        self.scroll_target = Some(address.clone());
        let mut next = Some(address.clone());
        while let Some(address) = next {
            next = address.parent();
            self.is_open.insert(address, true);
        }
    }

    /// Puts the keyboard in a line's first field when that is next shown, so that it can be typed over at once.
    pub(crate) fn focus_first_field_of(&mut self, address: Address) {
        self.typing.line_to_focus = Some(address);
    }

    /// Shows every part of a line, and then its contents.
    pub(crate) fn show(&mut self, ui: &mut Ui, editor: &mut EditorState, line: &Item) {
        let Some(word) = line.word else { return };
        widgets::note(ui, &format!("{}: {}", word.name, plain_text(word.help)));
        self.show_fields(ui, editor, line, Fields::All);
        self.show_contents(ui, editor, line);
    }

    /// Shows only the name of a `place` and its settings.
    pub(crate) fn show_settings(&mut self, ui: &mut Ui, editor: &mut EditorState, line: &Item) {
        if let Some(part) = line.word.and_then(|word| word.part("name")) {
            Field { line, part }.show(ui, editor, &mut self.typing);
        }
        settings::show(ui, editor, line, Fields::All, &mut self.typing);
        field::show_problems(ui, editor, line, None);
    }

    /// Shows only the settings of a `place` that are asked for as it is placed.
    pub(crate) fn show_questions(&mut self, ui: &mut Ui, editor: &mut EditorState, line: &Item) {
        settings::show_asked_for(ui, editor, line, &mut self.typing);
        field::show_problems(ui, editor, line, None);
    }

    /// Shows only the lines inside a line, and a button for adding more.
    pub(crate) fn show_contents(&mut self, ui: &mut Ui, editor: &mut EditorState, line: &Item) {
        self.show_children(ui, editor, line);
        if add_menu::can_hold_lines(line) {
            let name = if line.title().is_empty() { &line.name } else { line.title() };
            let button = self.show_menu(ui, Button::new("+ Add a line"), editor, line, Offer::Lines);
            button.accessible_name(format!("Add to {name}"));
        }
    }

    fn show_fields(&mut self, ui: &mut Ui, editor: &mut EditorState, line: &Item, fields: Fields) {
        if let Some(word) = line.word {
            for part in word.parts {
                let field = Field { line, part };
                let is_in_use = part.needed || part.form != vocabulary::Form::Field || line.value(part.name).is_some();
                if fields == Fields::All || is_in_use || field.is_being_typed_in(&self.typing) {
                    field.show(ui, editor, &mut self.typing);
                }
            }
        }
        settings::show(ui, editor, line, fields, &mut self.typing);
        field::show_problems(ui, editor, line, None);
    }

    /// Shows the lines inside a line, but for states, which the diagram shows.
    fn show_children(&mut self, ui: &mut Ui, editor: &mut EditorState, holder: &Item) {
        let mut lines: Vec<&Item> = holder.children.iter().filter(|line| !is_state(line)).collect();
        // A scene's rules would be lost among many of these, and the Map tab is where they are worked on.
        let on_map: Vec<&Item> = lines.iter().copied().filter(|line| stands_on_map(line)).collect();
        if on_map.len() > MAX_UNFOLDED_CARDS {
            lines.retain(|line| !stands_on_map(line));
            let mut header =
                CollapsingHeader::new(format!("{} things on the map", on_map.len())).id_salt(&holder.address);
            if self.scroll_target.as_ref().is_some_and(|target| on_map.iter().any(|line| line.address.contains(target)))
            {
                header = header.open(Some(true));
            }
            header.show(ui, |ui| self.show_cards(ui, editor, &on_map));
        }
        self.show_cards(ui, editor, &lines);
    }

    fn show_cards(&mut self, ui: &mut Ui, editor: &mut EditorState, lines: &[&Item]) {
        for (index, &line) in lines.iter().enumerate() {
            let card = Card {
                line,
                above: lines[..index].last().copied(),
                below: lines.get(index + 1).copied(),
                starts_open: lines.len() <= MAX_UNFOLDED_CARDS,
            };
            self.show_framed_card(ui, editor, &card);
        }
    }

    fn show_framed_card(&mut self, ui: &mut Ui, editor: &mut EditorState, card: &Card) {
        let frame = Frame::NONE.fill(theme::CARD).stroke((1.0, theme::WELL)).corner_radius(6);
        let response =
            frame.inner_margin(Margin::symmetric(6, 3)).show(ui, |ui| self.show_card(ui, editor, card)).response;
        self.scroll_if_revealed(card.line, &response);
    }

    fn scroll_if_revealed(&mut self, line: &Item, response: &Response) {
        if self.scroll_target.take_if(|target| *target == line.address).is_some() {
            response.scroll_to_me(None);
        }
    }

    fn show_card(&mut self, ui: &mut Ui, editor: &mut EditorState, card: &Card) {
        let line = card.line;
        let is_open = self.is_open.get(&line.address).copied().unwrap_or(card.starts_open);
        ui.spacing_mut().item_spacing = vec2(4.0, 3.0);
        let heading = Button::new(card_heading(editor, line, is_open)).frame(false).truncate();
        let help = line.word.map_or_else(|| "This word does not belong here.".to_owned(), |word| plain_text(word.help));
        let (is_heading_clicked, ()) = Sides::new().shrink_left().truncate().show(
            ui,
            |ui| ui.add(heading).on_hover_text(help).clicked(),
            |ui| self.show_card_buttons(ui, editor, card),
        );
        if is_heading_clicked {
            self.is_open.insert(line.address.clone(), !is_open);
        }
        if is_open {
            self.show_fields(ui, editor, line, Fields::InUse);
            self.show_children(ui, editor, line);
        }
    }

    fn show_card_buttons(&mut self, ui: &mut Ui, editor: &mut EditorState, card: &Card) {
        let line = card.line;
        ui.spacing_mut().button_padding.x = 3.0;
        ui.spacing_mut().item_spacing.x = 0.0;
        if widgets::icon_button(ui, "✕", &format!("Remove {}", line.name), true) {
            editor.change(&format!("removing `{}`", line.name), |project| project.remove_line(&line.address));
        }
        let move_label = format!("moving `{}`", line.name);
        if widgets::icon_button(ui, "↓", &format!("Move {} down", line.name), card.below.is_some())
            && let Some(below) = card.below
        {
            editor.change(&move_label, |project| project.move_after(&line.address, &below.address));
        }
        if widgets::icon_button(ui, "↑", &format!("Move {} up", line.name), card.above.is_some())
            && let Some(above) = card.above
        {
            editor.change(&move_label, |project| project.move_before(&line.address, &above.address));
        }
        if add_menu::has_anything_to_add(line) {
            let button = Button::new("+").small().frame_when_inactive(false);
            let button = self.show_menu(ui, button, editor, line, Offer::FieldsAndLines);
            button.on_hover_text("More fields and lines").accessible_name(format!("Add to {}", line.name));
        }
    }

    /// Shows a line's menu, adds whatever is chosen there, and returns the menu's button.
    fn show_menu(
        &mut self,
        ui: &mut Ui,
        button: Button,
        editor: &mut EditorState,
        line: &Item,
        offer: Offer,
    ) -> Response {
        let menu = self.menu.show(ui, button, line, offer);
        let added = match menu.chosen {
            Some(Addition::Field(part)) => {
                adding::add_field(editor, line, part);
                self.is_open.insert(line.address.clone(), true);
                None
            }
            Some(Addition::Line(word)) => adding::add_line(editor, line, word),
            Some(Addition::NestedLine(nested)) => adding::add_nested_line(editor, line, &nested),
            None => None,
        };
        if let Some(added) = added {
            self.reveal(&added);
        }
        menu.button
    }
}

fn is_state(line: &Item) -> bool {
    matches!(line.name.as_str(), "state" | "history")
}

fn stands_on_map(line: &Item) -> bool {
    matches!(line.name.as_str(), "marker" | "place" | "prop")
}

/// A card's word or, while it is folded, its whole line.
fn card_heading(editor: &EditorState, line: &Item, is_open: bool) -> RichText {
    let text =
        if is_open { line.name.clone() } else { line.head(editor.project.text(&line.address.file)).replace('"', "") };
    let colour = if has_error_within(&editor.problems, &line.address) { theme::DANGER } else { theme::GOLD };
    RichText::new(format!("{} {text}", widgets::fold_icon(is_open))).color(colour)
}
