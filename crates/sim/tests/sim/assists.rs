//! Assists, and moments that are only watched.

use crate::harness::*;

const NONE: Assists = Assists { spared_quarters: 0, repeats: false, slowed: false, extra_checkpoints: false };
const SLOWED: Assists = Assists { slowed: true, ..NONE };

#[test]
fn a_medal_is_marked_until_it_has_been_earned_without_assists() {
    let scene =
        r#"trial "T" leave="room" { score "Time" "time"; medal "bronze" "time > 1s"; medal "gold" "time > 2s"; }"#;
    let mut play = Play::room(scene, "", "");
    for (assists, ticks, is_marked) in
        [(NONE, 70, false), (SLOWED, 80, false), (SLOWED, 130, true), (NONE, 70, true), (NONE, 125, false)]
    {
        play = play.resumed();
        play.step(idle().assisted(assists));
        play.wait(ticks);
        assert_eq!(play.world.progress().is_assisted("room"), is_marked, "{assists:?} for {ticks}");
        assert!(play.world.progress().flags.is_empty());
    }
}

#[test]
fn the_hero_alone_is_spared_and_anything_repeats() {
    let scene = r#"place "post" 11 10; after "0.1s" { damage 40 who="hero"; }"#;
    let top = r#"ability "jab" { repeats #false; cooldown "0.5s"; area "circle" radius=2; damage 10; }"#;
    let helped = Assists { spared_quarters: 3, repeats: true, ..NONE };
    for (assists, hero_health, post_health) in [(NONE, 60.0, 90.0), (helped, 90.0, 70.0)] {
        let mut play = Play::room(scene, r#"hotbar "jab""#, top);
        let held = idle().holding(Button::Action).assisted(assists);
        play.step(held.pressing(Button::Action));
        play.hold(held, 80);
        assert_eq!(play.hero().health, hero_health);
        assert_eq!(play.first("post").health, post_health);
    }
}

#[test]
fn the_hero_is_not_steered_in_a_cinema() {
    let mut play = Play::room(r#"state "watching" { cinema zoom=2; after "1s" goto="on"; }; state "on""#, "", "");
    play.hold(walk(1.0, 0.0), 55);
    assert_eq!(play.hero().position().x, 10.0);
    assert_eq!(play.world.cinema_zoom(play.tables()), Some(2.0));
    play.hold(walk(1.0, 0.0), 20);
    assert!(play.hero().position().x > 10.5);
    assert_eq!(play.world.cinema_zoom(play.tables()), None);
}

#[test]
fn the_hero_is_not_harmed_in_a_cinema() {
    let scene = r#"state "watch" { cinema; after 1 goto="play"; }; state "play"; every 0.4 { damage 10 who="hero"; }"#;
    let mut play = Play::room(scene, "", "");
    play.wait(59);
    assert_eq!(play.hero().health, 100.0);
    play.wait(20);
    assert_eq!(play.hero().health, 90.0);
}

#[test]
fn a_quest_can_ask_for_the_assist_of_extra_checkpoints_and_a_recording_keeps_it() {
    let mut play = Play::room(r#"every 0 { set "n" "n + 1" if="extra-checkpoints"; }"#, "", "");
    let assisted = idle().assisted(Assists { extra_checkpoints: true, ..Assists::default() });
    for input in [idle(), assisted, idle(), assisted] {
        play.hold(input, 5);
    }
    assert_eq!(play.variable("n"), 10.0);
    let recording = wickmoor_sim::Recording::from_bytes(&play.recording.to_bytes()).unwrap();
    assert!(recording.inputs().eq(play.recording.inputs()));
}
