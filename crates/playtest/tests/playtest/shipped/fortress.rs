//! The fortress, where the hero dodges scythes.

use crate::harness::*;
use std::f32::consts::PI;
use std::ops::RangeInclusive;
use wickmoor_sim::Shot;

const TICKS_BETWEEN_WAVES: u32 = 2 * SECOND;
/// How long a scythe has left to wait, at the end of the tick that made it.
const FRESH_DELAY_TICKS: u32 = 44;
const WAVE_COUNT: usize = 29;

/// The fortress, with a hero whom scythes pass through.
fn untouchable(seed: u64) -> Play {
    Play::edited_scene("fortress", seed, "extends=\"walker\" {\n    health 1", "{")
}

/// The number of scythes in each wave of one run. It checks that they come on time, and at no other time.
fn wave_sizes(seed: u64) -> Vec<usize> {
    let mut play = untouchable(seed);
    let mut sizes = Vec::new();
    for tick in 1..59 * SECOND {
        play.wait(1);
        let fresh_count = play.stage().shots.iter().filter(|shot| shot.delay_ticks == FRESH_DELAY_TICKS).count();
        assert_eq!(fresh_count > 0, tick.is_multiple_of(TICKS_BETWEEN_WAVES), "at tick {tick}");
        if fresh_count > 0 {
            sizes.push(fresh_count);
        }
    }
    sizes
}

/// The smallest and largest of the first few waves of all runs.
fn range_of_first_waves(runs: &[Vec<usize>], wave_count: usize) -> RangeInclusive<usize> {
    let sizes = runs.iter().flat_map(|sizes| &sizes[..wave_count]).copied();
    sizes.clone().min().unwrap()..=sizes.max().unwrap()
}

#[test]
fn its_own_music_plays() {
    assert_eq!(Play::scene("fortress", 0).music(), "fortress");
}

#[test]
fn waves_of_one_to_ten_come_every_two_seconds_growing_from_three() {
    let runs: Vec<Vec<usize>> = (0..60).map(wave_sizes).collect();
    assert_eq!(range_of_first_waves(&runs, 2), 1..=3);
    assert_eq!(range_of_first_waves(&runs, 19), 1..=9);
    assert_eq!(range_of_first_waves(&runs, 21), 1..=10);
    assert_eq!(range_of_first_waves(&runs, WAVE_COUNT), 1..=10);
}

/// The far end of a scythe's ellipse.
fn turning_point(scythe: &Shot) -> Vec2 {
    scythe.ellipse().unwrap().path.point(PI)
}

#[test]
fn one_scythe_of_a_wave_comes_from_above_the_screen_through_the_hero_and_the_rest_stray() {
    let mut play = Play::edited_scene("fortress", 4, "side \"village\"\n    body", "body");
    play.wait(TICKS_BETWEEN_WAVES);
    let (aimed, strays) = play.stage().shots.split_first().unwrap();
    assert!(aimed.position.y < play.stage().screen(play.tables()).min.y - 0.7);
    assert!(play.distance_from_hero(turning_point(aimed)) < 1e-3);
    for stray in strays {
        assert!(play.distance_from_hero(turning_point(stray)) > 2.9);
    }
}

#[test]
fn a_scythe_waits_then_flies_round_its_ellipse_and_is_removed() {
    // With a size below zero, it touches nobody.
    let mut play = Play::edited_scene("fortress", 4, "size=0.42", "size=-9");
    play.wait(TICKS_BETWEEN_WAVES);
    let start = play.stage().shots[0];
    let path = start.ellipse().unwrap().path;
    assert_eq!(play.wait_until(SECOND, |play| play.stage().shots[0].position != start.position), 45);
    let mut last = play.stage().shots[0];
    while let Some(&scythe) = play.stage().shots.iter().find(|shot| shot.ellipse().unwrap().path == path) {
        assert!(scythe.position.distance(last.position) <= 7.0 / SECOND as f32 + 1e-5);
        assert!(scythe.position.distance(path.point(scythe.ellipse().unwrap().angle)) < 0.02);
        last = scythe;
        play.wait(1);
    }
    assert!(last.position.distance(start.position) < 0.2);
    assert!(last.age_ticks > 120);
}

#[test]
fn a_scythe_that_touches_the_king_stops_fades_and_does_not_pile_up() {
    let mut play = untouchable(2);
    let mut stopped_count = 0;
    for _ in 0..60 * SECOND {
        let earlier = play.stage().remnants.clone();
        play.wait(1);
        for remnant in &play.stage().remnants {
            assert!(remnant.end_frame <= play.stage().frames + u64::from(SECOND));
            if !earlier.contains(remnant) {
                assert!(remnant.position.distance(play.the("king").position()) < 1.2);
                assert_eq!(remnant.carrier, None);
                stopped_count += 1;
            }
        }
    }
    assert!(stopped_count > 10, "{stopped_count}");
    assert!(play.stage().remnants.len() < 5);
}

#[test]
fn the_king_walks_from_post_to_post() {
    let mut play = untouchable(2);
    let mut posts_visited = Vec::new();
    for _ in 0..60 * SECOND {
        play.wait(1);
        for post in ["north-post", "east-post", "west-post"] {
            if play.marker(post) == play.the("king").position() {
                posts_visited.push(post);
            }
        }
    }
    posts_visited.dedup();
    assert!(posts_visited.len() > 4, "{posts_visited:?}");
}

#[test]
fn a_stopped_scythe_is_harmless() {
    let mut play = Play::edited_scene("fortress", 0, "cast \"stray-scythes\"", "//");
    while play.stage().remnants.is_empty() {
        if play.is_playing() {
            let shelter = play.the("king").position() + vec2(0.0, 1.0);
            play.step(idle().walking(shelter - play.hero().position()));
        } else {
            play.press(Button::Retry);
        }
    }
    play.walk_to(play.stage().remnants[0].position, 0.3);
    assert!(play.is_playing());
    assert!(!play.stage().remnants.is_empty());
}

#[test]
fn a_scythe_that_touches_the_player_is_destroyed_and_ends_the_level() {
    let mut play = Play::scene("fortress", 0);
    play.wait_until(15 * SECOND, |play| !play.is_playing());
    play.wait(SECOND);
    play.keep_recording("fortress-lost");
    assert_eq!(play.world.outcome(), Outcome::Lost);
    assert_eq!(play.trial_results().medal, None);
    assert_eq!(play.variable("has-ward"), 0.0);
    for scythe in &play.stage().shots {
        assert!(play.distance_from_hero(scythe.position) > 0.69);
    }
}

#[test]
fn a_barrier_bounds_the_yard() {
    for input in [walk(1.0, 0.0), walk(-1.0, 0.0), walk(0.3, 1.0), walk(0.5, -1.0), walk(-1.0, -1.0)] {
        let mut play = Play::edited_scene("fortress", 0, "every \"2s\"", "every \"99s\"");
        play.hold(input, 10 * SECOND);
        assert!(play.hero().position().cmpgt(vec2(2.0, 3.0)).all());
        assert!(play.hero().position().cmplt(vec2(25.0, 14.0)).all());
    }
}

#[test]
fn medals_are_saved_the_moment_they_are_earned_and_it_goes_on_after_gold() {
    let mut play = untouchable(0);
    for medal in [Medal::Bronze, Medal::Silver, Medal::Gold] {
        play.wait(20 * SECOND - 1);
        assert!(play.medal("fortress") < Some(medal));
        assert!(play.is_playing());
        play.events.clear();
        play.wait(1);
        assert_eq!(play.medal("fortress"), Some(medal));
        assert!(play.events.contains(&Event::Save));
        assert_eq!(play.world.progress().flags["has-ward"], 1.0);
    }
    play.wait(60 * SECOND);
    assert!(play.is_playing());
}

#[test]
fn gold_can_be_reached_by_dodging() {
    let mut play = Play::scene("fortress", 0);
    for _ in 0..5 {
        if play.medal("fortress") < Some(Medal::Gold) {
            play.press(Button::Retry);
            play.dodge_scythes(61);
        }
    }
    play.keep_recording("fortress");
    play.wait_until(60 * SECOND, |play| !play.is_playing());
    assert_eq!(play.trial_results().medal, Some(Medal::Gold));
    assert!(play.trial_results().score > 61.0);
}
