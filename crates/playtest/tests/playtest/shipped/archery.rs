//! The archery range.

use super::setup::in_the_village;
use crate::harness::*;

/// The range, once the villager has been told to start.
fn started() -> Play {
    let mut play = Play::scene("archery", 0);
    play.start_archery();
    play
}

/// The same, with some hits already made.
fn started_with(hits: u32) -> Play {
    let mut play = Play::edited_scene("archery", 0, r#"var "hits" 0"#, &format!(r#"var "hits" "{hits}""#));
    play.start_archery();
    play
}

fn target_position(play: &Play) -> Vec2 {
    play.the("roundel").position()
}

#[test]
fn the_range_opens_on_the_target_and_turns_to_the_hero_after_a_moment_or_a_step() {
    for (input, ticks) in [(idle(), 110), (walk(1.0, 0.0), 40)] {
        let mut play = Play::scene("archery", 0);
        assert!(play.stage().screen(play.tables()).contains(target_position(&play)));
        play.hold(input, ticks);
        assert!(play.stage().screen(play.tables()).contains(play.hero().position()));
    }
}

#[test]
fn the_player_explores_freely_and_nevermind_changes_nothing() {
    let mut play = Play::scene("archery", 0);
    let hero_start = play.hero().position();
    let target_start = target_position(&play);
    play.hold(walk(-1.0, -1.0).holding(Button::Action), 20);
    assert!(play.hero().position().cmplt(hero_start).all());
    assert!(play.stage().shots.is_empty());
    play.hold(walk(0.0, -1.0), 200);
    assert!(play.hero().position().y > play.the("barrier").position().y);

    play.walk_to(play.the("villager").position(), 1.2);
    play.press(Button::Talk);
    assert_eq!(play.choices(), ["Start", "Nevermind"]);
    play.choose("Nevermind");
    play.hold(idle().holding(Button::Action), SECOND);
    assert_eq!(target_position(&play), target_start);
    assert_eq!(play.all("villager").len(), 1);
    assert_eq!(play.variable("arrows"), 0.0);
}

#[test]
fn start_removes_the_barrier_and_the_villager_moves_the_target_and_enables_shooting() {
    let before = Play::scene("archery", 0);
    let barrier_cell = cell_of(before.the("barrier").position());
    assert!(!before.stage().walls.is_open(barrier_cell));
    let mut play = started();
    play.press(Button::Action);
    assert!(play.all("barrier").is_empty());
    assert!(play.all("villager").is_empty());
    assert!(play.stage().walls.is_open(barrier_cell));
    assert_ne!(target_position(&play), target_position(&before));
    assert_eq!(play.stage().shots.len(), 1);
}

#[test]
fn the_hero_moves_only_left_and_right_behind_the_line() {
    let mut play = started();
    let start = play.hero().position();
    play.hold(walk(-1.0, -1.0), 30);
    assert!(play.hero().position().x < start.x - 2.0);
    play.hold(walk(1.0, 1.0), 60);
    assert!(play.hero().position().x > start.x + 2.0);
    assert_eq!(play.hero().position().y, start.y);
}

#[test]
fn an_arrow_flies_straight_up_every_half_second_and_is_destroyed_off_screen() {
    let mut play = started();
    play.hold(walk(-1.0, 0.0), 200);
    play.step(idle().pressing(Button::Action).aiming(vec2(20.0, 20.0)));
    let mut last_position = play.hero().position();
    while let Some(arrow) = play.stage().shots.first() {
        assert_eq!(arrow.position.x, last_position.x);
        assert!(arrow.position.y < last_position.y);
        last_position = arrow.position;
        play.wait(1);
    }
    assert_near(last_position.y, play.stage().screen(play.tables()).min.y, 0.5);
    play.hold(idle().holding(Button::Action), 5 * SECOND);
    assert_eq!(play.variable("arrows"), 11.0);
}

#[test]
fn a_hit_scores_one_lowers_the_hits_to_go_and_rides_with_the_target() {
    let mut play = started();
    while play.variable("hits") == 0.0 {
        play.step(idle().holding(Button::Action));
    }
    assert_eq!(play.counters()[..2], ["Hits: 1", "Hits to go: 29"]);

    let stuck_arrow = play.stage().remnants[0];
    let target_when_hit = target_position(&play);
    play.wait(20);
    assert_ne!(target_position(&play), target_when_hit);
    assert_eq!(stuck_arrow.carrier, Some(play.the("roundel").id));
    // The position of what rides is measured from its carrier.
    assert_eq!(play.stage().remnants[0].position, stuck_arrow.position);
    assert!(stuck_arrow.position.length() < 0.9);
}

/// The target's velocity on each of its next four legs, when there have been this many hits.
fn target_velocities(hits: u32) -> Vec<f32> {
    let mut play = started_with(hits);
    let mut velocities = Vec::new();
    for _ in 0..4 {
        let leg = play.state_of(play.the("roundel"));
        play.wait_until(15 * SECOND, |play| play.state_of(play.the("roundel")) != leg);
        play.wait(5);
        velocities.push(play.the("roundel").velocity.x);
    }
    velocities
}

#[test]
fn the_target_goes_back_and_forth_at_a_new_speed_each_turn_and_faster_as_hits_mount() {
    let early = target_velocities(0);
    for legs in early.windows(2) {
        assert!(legs[0] * legs[1] < 0.0, "{early:?}");
        assert_ne!(legs[0].abs(), legs[1].abs());
    }
    let total_speed = |velocities: &[f32]| velocities.iter().map(|velocity| velocity.abs()).sum::<f32>();
    assert!(total_speed(&target_velocities(19)) > total_speed(&early) + 2.0);
}

/// The states that the target is seen in during half a minute, when there have been this many hits.
fn target_states(hits: u32) -> String {
    let mut play = started_with(hits);
    let mut states = String::new();
    for _ in 0..120 {
        play.wait(15);
        states += &play.state_of(play.the("roundel"));
    }
    states
}

#[test]
fn the_target_learns_to_feint_at_ten_hits_and_to_hide_at_twenty() {
    assert!(!target_states(9).contains("feinting"));
    assert!(target_states(10).contains("feinting"));
    assert!(!target_states(19).contains("hiding"));
    assert!(target_states(20).contains("hiding"));
}

#[test]
fn starting_takes_one_yes() {
    let mut play = Play::game(&in_the_village(&[]), 0);
    play.enter_trial("archery");
    play.wait(SECOND);
    assert_eq!(play.scene_name(), "archery");
    assert!(!play.world.has_panel());
    play.start_archery();
}

#[test]
fn thirty_hits_stop_the_game_with_a_medal_for_the_arrows_used() {
    for (wasted_arrows, medal) in [(6, Medal::Gold), (7, Medal::Silver), (15, Medal::Silver), (16, Medal::Bronze)] {
        let mut play = Play::scene("archery", 1);
        play.shoot_targets(wasted_arrows);
        play.keep_recording("archery");
        let target_at_end = target_position(&play);
        play.hold(idle().pressing(Button::Action), 30);
        assert_eq!(play.variable("hits"), 30.0);
        assert_eq!(play.trial_results().score, f64::from(30 + wasted_arrows));
        assert_eq!(play.trial_results().medal, Some(medal));
        assert_eq!(target_position(&play), target_at_end);
        assert_eq!(play.choices(), ["Retry", "Leave"]);
    }
}

#[test]
fn retry_takes_one_key_and_under_a_second() {
    let mut play = started();
    play.shoot_targets(0);
    play.press(Button::Retry);
    play.hold(idle().holding(Button::Action), 20);
    assert_eq!(play.variable("hits"), 0.0);
    assert_eq!(play.variable("arrows"), 1.0);
    assert!(play.all("barrier").is_empty());
}
