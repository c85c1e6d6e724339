//! When the game is saved.

use crate::harness::prelude::*;
use std::collections::BTreeSet;
use wickmoor_game::Home;

fn new_game(scene: &str, top: &str, home: &Home) -> Window {
    let mut window = Window::on_main_menu(&SmallQuest { scene, top, ..SmallQuest::default() }.compile(), home);
    window.click(&["New game", "Slot 1"]);
    window
}

/// Reads this many lines of a dialogue that takes a price after its first, and gives the goods after its second.
fn buy(lines_read: usize, home: &Home) -> Window {
    let shop = r#"flag "paid"; flag "goods"
        dialogue "shop" { say "Buy."; set "paid"; say "One moment."; set "goods"; }"#;
    let mut window = new_game(r#"after 1 { dialogue "shop"; }"#, shop, home);
    window.run_frames(45);
    window.tap(&vec![Key::E; lines_read]);
    assert!(window.world().progress().flags.contains_key("paid"));
    window.run_frames(60);
    window
}

fn saved_flags(home: &Home) -> Vec<String> {
    home.saved_progress().flags.into_keys().collect()
}

#[test]
fn pausing_or_closing_in_the_middle_of_a_purchase_saves_none_of_it() {
    let home = memory_home();
    let mut window = buy(1, &home);
    window.tap(&[Key::Escape]);
    assert_eq!(saved_flags(&home), Vec::<String>::new());
    window.close();
    assert_eq!(saved_flags(&home), Vec::<String>::new());
}

#[test]
fn pausing_or_closing_after_a_purchase_saves_all_of_it() {
    let home = memory_home();
    let mut window = buy(2, &home);
    window.tap(&[Key::Escape]);
    assert_eq!(saved_flags(&home), ["goods", "paid"]);
    window.close();
    assert_eq!(saved_flags(&home), ["goods", "paid"]);
}

#[test]
fn a_flag_that_changes_each_tick_is_written_at_most_once_a_second() {
    let home = memory_home();
    let mut window = new_game(r#"every 0 { set "beats" "beats + 1"; }"#, r#"flag "beats" 0"#, &home);
    let mut saved_moments = BTreeSet::new();
    for _ in 0..120 {
        window.run_frames(1);
        saved_moments.insert(home.saved_progress().ticks_played);
    }
    // There is the save that a new game begins with, and then one at each whole second from 0 to 4.
    assert!(saved_moments.len() <= 6, "{saved_moments:?}");

    let beats = window.world().progress().flags["beats"];
    window.close();
    assert_eq!(home.saved_progress().flags["beats"], beats);
}
