//! When the game is saved.

use crate::window::*;
use std::collections::BTreeSet;
use std::path::Path;
use wickmoor_game::{Identity, Saves};
use wickmoor_sim::Progress;

fn begin(scene: &str, top: &str, home: &Path) -> Window {
    let mut window = Window::of(launch(small_quest(scene, top), home));
    window.frames(14);
    window.click(&["New game", "Slot 1"]);
    window
}

fn saved(home: &Path) -> Progress {
    Saves::open(home, &Identity::of_built_in("Small"), &mut Vec::new()).progress(0).unwrap().clone()
}

#[test]
fn pausing_or_closing_in_a_dialogue_saves_none_of_a_purchase_and_after_it_all() {
    let shop =
        r#"flag "paid"; flag "goods"; dialogue "shop" { say "Buy."; set "paid"; say "One moment."; set "goods"; }"#;
    for (lines_read, flags) in [(1, 0), (2, 2)] {
        let home = tempdir().unwrap();
        let mut window = begin(r#"after 1 { dialogue "shop"; }"#, shop, home.path());
        window.frames(45);
        window.tap(&vec![Key::E; lines_read]);
        assert!(window.world().progress().flags.contains_key("paid"));
        window.frames(60);
        window.tap(&[Key::Escape]);
        assert_eq!(saved(home.path()).flags.len(), flags);
        window.close();
        assert_eq!(saved(home.path()).flags.len(), flags);
    }
}

#[test]
fn a_flag_that_changes_each_tick_is_written_at_most_once_a_second() {
    let home = tempdir().unwrap();
    let mut window = begin(r#"every 0 { set "beats" "beats + 1"; }"#, r#"flag "beats" 0"#, home.path());
    let mut versions = BTreeSet::new();
    for _ in 0..120 {
        window.frames(1);
        versions.insert(saved(home.path()).ticks_played);
    }
    assert!(versions.len() <= 6, "{versions:?}");
    let last = window.world().progress().flags["beats"];
    window.close();
    assert_eq!(saved(home.path()).flags["beats"], last);
}
