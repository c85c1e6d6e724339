//! The HUD and the panels put the world's texts into words.

use crate::harness::prelude::*;

fn showing(scene: &str, top: &str) -> Window {
    let quest = SmallQuest { scene, top, ..SmallQuest::default() }.compile();
    let mut window = Window::in_scene(&quest, FIELD, &memory_home());
    window.run_frames(10);
    window
}

#[test]
fn widgets_show_their_values_with_bars_above_counters() {
    let window = showing(
        r#"var "coins" 7
        counter "Coins" "{coins} of {coins + 2}"
        icons "coins" of=9 full="disc"
        bar "Purse" "coins - 0.5" of=9 figures=#true
        bar "Dragon" 1 of=2 wide=#true"#,
        "",
    );
    window.assert_shows("7 of 9");
    window.assert_shows("7 / 9");
    let rect_of = |label| window.harness.get_by_label(label).rect();
    let room_for_icons = rect_of("Coins").top() - rect_of("Purse").bottom();
    assert!(room_for_icons > 30.0, "{room_for_icons}");
    assert!((rect_of("Dragon").center().x - 640.0).abs() < 1.0);
}

#[test]
fn objectives_show_their_values_and_name_the_controls() {
    let window = showing(r#"objective "Find {1 + 2} keys with [talk]"; objective "Or rest" optional=#true"#, "");
    window.assert_shows("Find 3 keys with E or Enter");
    window.assert_shows("Or rest");
}

#[test]
fn banners_are_shown_one_after_another_with_the_values_that_they_had() {
    let scene = r#"var "level" 1
        after "0.1s" { banner "Level {level}"; set "level" 2; banner "Level {level}" "At last"; }"#;
    let mut window = showing(scene, "");
    window.assert_shows("Level 1");
    window.assert_does_not_show("Level 2");
    window.run_frames(70);
    window.assert_shows("Level 2");
    window.assert_shows("At last");
    window.run_frames(130);
    window.assert_does_not_show("Level");
}

#[test]
fn a_dialogue_shows_its_speaker_its_line_and_its_answers() {
    let dialogue = r#"dialogue "toll" speaker="Troll" {
        say "That is {2 * 3} coins." { choice "Pay"; choice "Run"; }
    }"#;
    let mut window = showing(r#"after "0.1s" { dialogue "toll"; }"#, dialogue);
    window.assert_shows("Troll");
    window.assert_shows("That is 6 coins.");
    window.click(&["Run"]);
    assert!(window.panel().is_none());
}

#[test]
fn a_gifts_banner_names_the_button_that_it_went_on_the_first_time() {
    let top = r#"item "bomb" most=9 { title "Bomb"; ability "mortar"; }"#;
    let mut window = showing(r#"enter { give "bomb"; give "bomb" count=2; }"#, top);
    window.assert_shows("Press 4 to use it.");
    window.run_frames(70);
    window.assert_shows("Bomb × 2");
    window.assert_does_not_show("to use it");
}

#[test]
fn the_talk_prompt_moves_aside_from_the_hero() {
    let top = r#"actor "figure" extends="walker" { sprite "disc" scale=2; }"#;
    let scene = r#"marker "start" 13 1.4; place "dummy" 13 0.5 { on "use" { remove; }; }"#;
    let quest = SmallQuest { hero: "figure", scene, top, ..SmallQuest::default() }.compile();
    let mut window = Window::in_scene(&quest, FIELD, &memory_home());
    window.run_frames(20);
    window.keep_picture("prompt-aside");
    let prompt = window.harness.get_by_label("E").rect();
    assert!(prompt.left() > 660.0, "{prompt}");
}

#[test]
fn a_long_name_of_a_key_stands_above_its_icon() {
    let top = r#"actor "roller" extends="walker" { dodge "glow"; }"#;
    let quest = SmallQuest { hero: "roller", top, ..SmallQuest::default() }.compile();
    let mut window = Window::in_scene(&quest, FIELD, &memory_home());
    window.run_frames(10);
    let middle_of = |label| window.harness.get_by_label(label).rect().center().y;
    assert!(middle_of("Shift") < middle_of("2") - 10.0);
}

#[test]
fn the_librarys_bow_names_its_button() {
    let scene = r#"marker "start" 13 13.9; place "gate" 4 4 wide=2; place "gate" 9 4 tall=3; enter { give "bow"; }"#;
    let quest = SmallQuest { hero: "hero", scene, top: r#"use "parts""#, ..SmallQuest::default() }.compile();
    let mut window = Window::in_scene(&quest, FIELD, &memory_home());
    window.run_frames(30);
    window.keep_picture("gift-and-gates");
    window.assert_shows("Press 2 to use it.");
}
