//! Choosing a language, and what does not depend on it.

use crate::harness::prelude::*;
use std::sync::Arc;
use wickmoor_game::{Home, LanguageWishes};
use wickmoor_quest::Quest;

const GERMAN: &str = r#"
    msgid "Find the well with [talk]"
    msgstr "Finde mit [talk] den Brunnen"
    msgctxt "menu"
    msgid "Resume"
    msgstr "Weiter""#;

fn translated_quest() -> Arc<Quest> {
    let scene = r#"objective "Find the well with [talk]"; counter "Buckets" "3"; after "1s" { set "seen"; }"#;
    let mut source = SmallQuest { scene, top: r#"flag "seen""#, ..SmallQuest::default() }.source();
    source.insert("text/de.po", GERMAN.as_bytes());
    Arc::new(Quest::new(source).unwrap())
}

fn on_system(codes: &[&str], home: &Home) -> Window {
    let of_system = codes.iter().map(|code| code.parse().unwrap()).collect();
    let languages = LanguageWishes { asked_for: None, of_system };
    Window::new(Launch { languages, scene: Some(FIELD.to_owned()), ..launch(&translated_quest(), home) })
}

#[test]
fn the_systems_language_is_followed_line_by_line() {
    let mut window = on_system(&["it-IT", "de-AT"], &memory_home());
    window.assert_shows("Finde mit E or Enter den Brunnen");
    window.assert_shows("Buckets");
    window.tap(&[Key::Escape]);
    window.assert_shows("Weiter");
    window.assert_shows("Options");
}

#[test]
fn a_language_that_is_chosen_takes_effect_at_once_and_is_kept() {
    let home = memory_home();
    let mut window = on_system(&["de"], &home);
    window.tap(&[Key::Escape]);
    window.click(&["Options", "Language", "Français"]);
    window.assert_shows("Langue");
    assert_eq!(home.settings()["language"], "fr");

    let mut window = on_system(&["de"], &home);
    window.assert_shows("Finde mit E ou Entrée den Brunnen");
    window.tap(&[Key::Escape]);
    window.click(&["Options", "Langue"]);
    window.tap(&[Key::ArrowUp, Key::ArrowUp, Key::ArrowUp, Key::ArrowUp, Key::Enter]);
    assert_eq!(window.game().translator().language().tag(), "de");
    assert!(home.settings()["language"].is_null());
}

#[test]
fn a_chosen_language_that_this_quest_lacks_gives_way_to_the_systems() {
    let window = on_system(&["de"], &memory_home_with_settings(r#"{"language": "ja"}"#));
    window.assert_shows("Brunnen");
}

#[test]
fn play_is_the_same_in_every_language() {
    let hashes = ["en", "de", "fr"].map(|code| {
        let mut window = on_system(&[code], &memory_home());
        window.tap(&[Key::D, Key::Space]);
        window.run_frames(40);
        window.world().hash()
    });
    assert_eq!(hashes, [hashes[0]; 3]);
}

#[test]
fn a_notice_is_in_the_players_language() {
    let home = memory_home_with_settings(r#"{"language": "es"}"#);
    home.write(home.save_path("slot-1.json"), "damaged");
    let window = Window::on_main_menu(&empty_quest(), &home);
    window.assert_shows("slot-1.damaged-1.json");
    window.assert_does_not_show("was damaged");
}
