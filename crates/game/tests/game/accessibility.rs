//! Screen readers and fonts.

use crate::harness::prelude::*;
use eframe::egui::accesskit::Action;
use eframe::egui::{FontFamily, FontId};
use std::sync::Arc;
use wickmoor_quest::Quest;

const OBJECTIVE: &str = "Talk to the archer";
/// The size at which the HUD sets an objective.
const OBJECTIVE_SIZE: f32 = 17.0;
/// The width of every letter of DejaVu Sans Mono, as a share of its size.
const MONOSPACE_ADVANCE: f32 = 0.602;

#[test]
fn a_screen_reader_hears_the_cursor_and_can_press_a_button() {
    let mut window = Window::on_main_menu(&empty_quest(), &memory_home());
    assert!(window.has_cursor_on("New game"));
    let options = window.harness.get_by_label("Options");
    assert!(options.accesskit_node().data().supports_action(Action::Click));
    options.click_accesskit();
    window.run_frames(2);
    window.click(&["Sound"]);
    assert_eq!(window.harness.get_by_label("Music").accesskit_node().description().as_deref(), Some("6"));
}

/// How wide an objective is drawn in a quest that has this font, or none.
fn objective_width(font: Option<&[u8]>) -> f32 {
    let scene = format!(r#"objective "{OBJECTIVE}""#);
    let fields = if font.is_some() { r#"font="own.ttf""# } else { "" };
    let mut source = SmallQuest { fields, scene: &scene, ..SmallQuest::default() }.source();
    if let Some(font) = font {
        source.insert("own.ttf", font);
    }
    let mut window = Window::in_scene(&Arc::new(Quest::new(source).unwrap()), FIELD, &memory_home());
    window.run_frames(3);
    window.harness.get_by_label(OBJECTIVE).rect().width()
}

#[test]
fn a_quest_brings_its_own_font() {
    let monospace_width = OBJECTIVE.len() as f32 * OBJECTIVE_SIZE * MONOSPACE_ADVANCE;
    assert!((objective_width(Some(dejavu::sans_mono::regular())) - monospace_width).abs() < 3.0);
    assert!((objective_width(None) - monospace_width).abs() > 3.0);
}

#[test]
fn a_damaged_font_is_done_without() {
    let font = dejavu::sans_mono::regular();
    assert_eq!(objective_width(Some(&font[..font.len() / 2])), objective_width(None));
}

#[test]
fn the_games_fonts_cover_accented_latin_letters() {
    let window = Window::on_main_menu(&empty_quest(), &memory_home());
    let letters: String = ('À'..='ſ').chain(['Ș', 'ț', 'ễ']).collect();
    for family in ["plain", "bold"] {
        let font = FontId::new(20.0, FontFamily::Name(family.into()));
        assert!(window.harness.ctx.fonts_mut(|fonts| fonts.has_glyphs(&font, &letters)), "{family}");
    }
}
