//! The room that the screen has for each kind of text, at the usual text size.
//!
//! The figures are those of the panels in `game`, rounded down. Where a panel grows with its text, the number of lines
//! is where it would begin to hide the game or to scroll.

use crate::phrases::Area;
use crate::placeholders::fill;
use crate::places::Place;
use crate::wrapping::wrap;
use wickmoor_assets::Typeface;

/// What a value is taken to be, when a text is measured.
const USUAL_VALUE: &str = "00";

/// A box for text, in the units of a screen that is 1280 by 720.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Room {
    /// What a message calls it.
    pub name: &'static str,
    text_size: f32,
    is_bold: bool,
    width: f32,
    pub lines: usize,
}

const fn plain(name: &'static str, text_size: f32, width: f32, lines: usize) -> Room {
    Room { name, text_size, is_bold: false, width, lines }
}

const fn bold(name: &'static str, text_size: f32, width: f32, lines: usize) -> Room {
    Room { name, text_size, is_bold: true, width, lines }
}

const PANEL: Room = plain("a panel", 20.0, 760.0, 8);

/// How a text overflows its room.
pub(crate) enum Overflow {
    /// It takes this many lines.
    Lines(usize),
    /// This word is wider than a line.
    Word(String),
}

impl Room {
    /// The room of a text that is written at a place in a quest.
    pub(crate) fn at(place: &Place) -> Room {
        let is_wide = || place.line().and_then(|line| line.property("wide")?.switch()) == Some(true);
        match (place.word(), place.field()) {
            (_, Some("speaker")) => bold("a speaker's name", 19.0, 560.0, 1),
            ("say" | "ask", _) => plain("the dialogue box", 22.0, 780.0, 7),
            ("choice", _) => bold("an answer's button", 18.0, 270.0, 4),
            ("objective", _) => bold("the objective's plate", 17.0, 300.0, 5),
            ("counter", _) => plain("a counter", 17.0, 240.0, 1),
            ("bar", _) if is_wide() => bold("a wide bar's label", 17.0, 500.0, 1),
            ("bar", _) => bold("a bar's label", 13.0, 130.0, 1),
            ("banner", _) if place.is_first_value() => bold("a banner's title", 28.0, 760.0, 2),
            ("banner", _) => plain("a banner", 18.0, 760.0, 3),
            ("page" | "slot", _) => bold("a tab of the book", 18.0, 190.0, 1),
            ("title", _) if place.top_word() == "scene" => bold("a scene's title", 40.0, 1200.0, 1),
            ("title", _) => bold("a title in the bag", 26.0, 370.0, 2),
            ("about", _) => plain("the bag's page", 19.0, 370.0, 10),
            ("control", _) if place.is_first_value() => bold("a key cap", 16.0, 260.0, 2),
            (_, Some("hint" | "gives")) => bold("a medal's card", 14.5, 180.0, 5),
            _ => PANEL,
        }
    }

    /// The room of the phrases in one area of the interface.
    pub(crate) fn in_area(area: Area) -> Room {
        match area {
            Area::Menu | Area::Option | Area::Action => bold("a menu's button", 21.0, 260.0, 2),
            Area::Control => bold("a key cap", 16.0, 260.0, 1),
            Area::TouchButton => bold("a touch button", 14.0, 84.0, 1),
            Area::Button => bold("a panel's button", 21.0, 238.0, 1),
            _ => PANEL,
        }
    }

    /// How a text overflows it, if it does. `font_scale` is the quest's factor on the size of all text.
    pub(crate) fn overflow_of(&self, text: &str, typeface: &Typeface, font_scale: f32) -> Option<Overflow> {
        let text = fill(text, |_| Some(USUAL_VALUE.to_owned()));
        let width_of = |letter| typeface.advance(letter, self.is_bold) * self.text_size * font_scale;
        let lines = wrap(&text, self.width, 0.0, width_of);
        if let Some(word) = lines.iter().find(|line| line.chars().map(width_of).sum::<f32>() > self.width) {
            return Some(Overflow::Word((*word).to_owned()));
        }
        (lines.len() > self.lines).then_some(Overflow::Lines(lines.len()))
    }
}
