//! The baker's charms.

use super::setup::{FLARE, HOUND, SHIPPED, SPARK, SUNFALL, WARD, WISP, in_the_village};
use crate::harness::*;
use std::collections::BTreeSet;

fn charm_names() -> Vec<&'static str> {
    let worn = SHIPPED.tables().concrete_items().filter(|(_, item)| item.slot.is_some());
    worn.map(|(_, item)| item.name.as_str()).filter(|name| !name.contains(':')).collect()
}

/// What comes of one set drill among posts, under a steady rain of blows.
fn result_of_drill(charms: &[&str]) -> String {
    let posts =
        ["11.5 10", "8.5 10", "13 10", "15 7"].map(|at| format!(r#"place "post" {at} {{ health 999; }}"#)).join("; ");
    let blows = r#"place "post" 20 17 { power 0.1; every "0.25s" { cast "lash"; }; }"#;
    let mut play = Play::training_room_wearing(charms, &format!("{posts}; {blows}"));
    let until_the_light_is_gone = [SPARK, WISP].repeat(8);
    for slot in [SUNFALL, HOUND, FLARE, FLARE, FLARE, WARD, FLARE].into_iter().chain(until_the_light_is_gone) {
        play.cast(slot, vec2(14.0, 10.0));
        play.wait(40);
    }
    play.step(walk(1.0, 0.0).pressing(Button::Dodge));
    play.wait(2 * SECOND);
    let healths: Vec<f32> = play.all("post").iter().map(|post| post.health).collect();
    format!("{healths:?} {} {}", play.hero().health, play.hero().light)
}

#[test]
fn there_are_ten_or_more_and_each_changes_how_a_fight_goes() {
    let charms = charm_names();
    assert!(charms.len() >= 10, "{charms:?}");
    let mut results = BTreeSet::from([result_of_drill(&[])]);
    for charm in charms {
        assert!(results.insert(result_of_drill(&[charm])), "{charm}");
    }
}

fn buy(play: &mut Play, shelf: &str, charm: &str) {
    play.press(Button::Talk);
    for label in [shelf, charm, "Buy it"] {
        play.choose(label);
    }
    play.choose("Just smelling");
}

#[test]
fn the_baker_sells_them_for_wicks_and_three_are_worn() {
    let mut progress = in_the_village(&["heard-of-charms"]);
    progress.items.insert("wick".to_owned(), 6);
    let mut play = Play::game(&progress, 0);
    play.walk_to(play.marker("at-baker"), 1.0);
    for charm in ["Pepper Pot", "Broken Biscuit", "Burnt Toast"] {
        buy(&mut play, "Yesterday's basket", charm);
    }
    buy(&mut play, "The counter", "Pretzel");
    assert_eq!(play.owned("wick"), 1);
    assert_eq!(play.owned("pretzel"), 1);
    assert_eq!(play.world.progress().worn.len(), 3);
}
