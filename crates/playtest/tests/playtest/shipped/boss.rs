//! The boss, and the faults that bosses are known for.

use super::setup::{SHIPPED, SUNFALL, WISP};
use crate::harness::*;
use std::collections::BTreeSet;
use wickmoor_playtest::Skill;
use wickmoor_quest::tables::Shape;
use wickmoor_sim::{Assists, Zone};

/// How much of his health he must have lost to be in each of his three phases.
const PHASE_PERCENTS: [u32; 3] = [0, 40, 70];

/// The arena as the duel begins, with more lines for that state.
fn arena(lines: &str) -> Play {
    let duel = r#"    state "duel" {"#;
    let mut play = Play::edited_scene("boss", 0, duel, &format!("{duel}\n{lines}"));
    play.press(Button::Restart);
    play
}

/// A line that takes this share of the boss's health at once, through his defence.
fn opening_blow(percent: u32) -> String {
    format!(r#"after 0 {{ damage "snuffer.max-health * {percent}% * (1 + snuffer.defence / 100)" who="snuffer"; }}"#)
}

/// The arena with a wounded boss, and a hero who is healed every tick.
fn endless_duel(percent_lost: u32) -> Play {
    arena(&format!(r#"{}; every 0 {{ heal 100 who="hero"; }}"#, opening_blow(percent_lost)))
}

#[test]
fn he_makes_an_entrance_and_is_beaten_through_three_phases_by_relighting_the_candles() {
    let run = &bot_plays_scene(&SHIPPED, "boss", Skill::Expert, 1).runs[0];
    let mut states = Vec::new();
    let mut has_summoned = false;
    let mut darkest = 1f32;
    let end = Play::retrace(run.recording.as_ref().unwrap(), |play| {
        let Some(&boss) = play.all("snuffer").first() else { return };
        assert!(play.stage().screen(play.tables()).contains(play.hero().position()) || play.scene_state() != "duel");
        assert!(!play.is_in(boss, "staggered") || play.all("cap").is_empty());
        states.push(play.state_of(boss));
        has_summoned |= !play.all("mob").is_empty();
        darkest = darkest.min(play.mood().ambient.max_element());
    });
    states.dedup();
    let story = states.join(" ");
    for part in ["waiting bowing snuffing", "staggered", "cracking", "chain-1 chain-2 chain-3", "call-toads"] {
        assert!(story.contains(part), "no {part} in {story}");
    }
    assert!(has_summoned);
    assert!(darkest < 0.4);
    assert!(end.medal("boss").is_some());
    assert_eq!(end.variable("dawn"), 1.0);
    end.assert_no_faults();
}

#[test]
fn the_candles_are_capped_in_an_order_that_varies() {
    let mut first_capped = BTreeSet::new();
    for seed in 0..8 {
        let mut play = Play::scene("boss", seed);
        play.press(Button::Restart);
        play.wait_until(5 * SECOND, |play| play.all("great-candle").iter().any(|candle| play.is_in(candle, "out")));
        first_capped.insert(play.all("great-candle").iter().position(|candle| play.is_in(candle, "out")));
    }
    assert!(first_capped.len() > 2);
}

/// The damage that a hero who stands still takes in a minute.
fn damage_in_a_minute(percent_lost: u32) -> f32 {
    let mut play = endless_duel(percent_lost);
    play.wait(60 * SECOND);
    let mut damage = 0.0;
    for event in &play.events {
        if let Event::Health { change, is_hero: true, .. } = event {
            damage -= change.min(0.0);
        }
    }
    damage
}

#[test]
fn each_phase_is_more_dangerous_to_a_hero_who_stands_still() {
    let [first, second, third] = PHASE_PERCENTS.map(damage_in_a_minute);
    assert!(first > 0.0);
    assert!(second > first, "{first} and then {second}");
    assert!(third > second, "{second} and then {third}");
}

/// Checks that a hero in the worst spot, who takes a quarter of a second to react, can get out of an area in time.
fn assert_can_be_escaped(play: &Play, zone: &Zone) {
    let name = &play.tables()[zone.ability].name;
    let warning_seconds = (zone.start_tick - zone.warning_tick) as f32 / SECOND as f32;
    assert!(warning_seconds >= 0.75, "{name}");
    let tiles_walked = (warning_seconds - 0.25) * play.hero().stat(Stat::Speed);
    let worst_spot = if zone.shape == Shape::Circle { zone.position } else { zone.position + zone.heading * 1.5 };
    let mut directions = (0..32).map(|index| Vec2::from_angle(index as f32 * 0.2));
    assert!(directions.any(|direction| !zone.covers(worst_spot + direction * tiles_walked, 0.32)), "{name}");
}

#[test]
fn every_area_is_announced_long_enough_to_walk_out_of() {
    let mut abilities_seen = BTreeSet::new();
    for percent_lost in PHASE_PERCENTS {
        let mut play = endless_duel(percent_lost);
        for _ in 0..40 * SECOND {
            play.wait(1);
            for zone in play.stage().zones.iter().filter(|zone| zone.caster.id == play.the("snuffer").id) {
                assert_can_be_escaped(&play, zone);
                abilities_seen.insert(zone.ability);
            }
        }
    }
    assert!(abilities_seen.len() >= 9, "{abilities_seen:?}");
}

/// Plays seven seconds with one input, aimed at the boss. It gives each of his states, with when it began.
fn states_under(play: &mut Play, input: Input) -> Vec<String> {
    let mut changes = Vec::new();
    let mut last_state = String::new();
    while play.stage().time_ticks < u64::from(7 * SECOND) {
        play.step(input.aiming(play.the("snuffer").position()));
        let state = play.state_of(play.the("snuffer"));
        if state != last_state {
            changes.push(format!("{state} at tick {}", play.stage().time_ticks));
            last_state = state;
        }
    }
    changes
}

#[test]
fn being_hit_or_stunned_does_not_stop_the_timers_that_drive_him() {
    let mut beaten = arena(r#"every 0 { heal 100 who="cap"; }"#);
    let mut left_alone = beaten.clone();
    let barrage = idle().holding(Button::Slot(WISP)).pressing(Button::Slot(SUNFALL));
    assert_eq!(states_under(&mut beaten, barrage), states_under(&mut left_alone, idle()));
    let boss = beaten.the("snuffer");
    assert!(boss.health < boss.stat(Stat::MaxHealth));
}

#[test]
fn one_great_hit_still_runs_every_phases_entry() {
    let mut play = arena(&opening_blow(90));
    play.events.clear();
    play.wait(5 * SECOND);
    assert_eq!(play.events.iter().filter(|event| matches!(event, Event::Banner { .. })).count(), 2);
    assert_eq!(play.variable("snuffer-phase"), 3.0);
}

#[test]
fn he_does_not_attack_while_dying() {
    let mut unharmed = arena("");
    unharmed.wait_until(10 * SECOND, |play| !play.stage().zones.is_empty());
    let tick_in_windup = unharmed.stage().time_ticks + 3;
    let mut play = arena(&format!(r#"after "{tick_in_windup} / 60" {{ damage 99999 who="snuffer"; }}"#));
    play.wait_until(10 * SECOND, |play| play.stage().time_ticks == tick_in_windup - 1);
    assert_eq!(play.stage().zones.len(), 1);
    play.wait(1);
    play.read_until(|play| {
        assert!(play.stage().zones.is_empty());
        assert!(play.stage().shots.is_empty());
        !play.is_playing()
    });
}

#[test]
fn if_both_fall_on_one_tick_the_game_is_won_whoever_fell_first() {
    for [first, second] in [["hero", "snuffer"], ["snuffer", "hero"]] {
        let mut play = arena(&format!(r#"after "1s" {{ damage 99999 who="{first}"; damage 99999 who="{second}"; }}"#));
        play.read_until(|play| !play.is_playing());
        assert_eq!(play.world.outcome(), Outcome::Won);
    }
}

/// The arena just after the hero has fallen, among his summons in the second phase.
fn lost_in_the_second_phase() -> Play {
    let mut play = arena(
        r#"after "1s" if="snuffer-phase == 1" { damage "snuffer.max-health * 40% * 6" who="snuffer"; }
        every 0 if="count(mob) > 0" { damage 999 who="hero"; }"#,
    );
    play.wait_until(15 * SECOND, |play| !play.is_playing());
    assert_eq!(play.variable("snuffer-phase"), 2.0);
    assert!(!play.all("mob").is_empty());
    play
}

#[test]
fn death_restarts_at_the_door_with_none_of_his_summons() {
    let mut play = lost_in_the_second_phase();
    play.press(Button::Retry);
    assert!(play.is_playing());
    assert!(play.all("mob").is_empty());
    assert_eq!(play.hero().position(), play.marker("door"));
    assert_eq!(play.hero().health, play.hero().stat(Stat::MaxHealth));
    assert_eq!(play.the("snuffer").health, play.the("snuffer").stat(Stat::MaxHealth));
    assert_eq!(play.variable("snuffer-phase"), 1.0);
}

#[test]
fn with_the_assist_death_restarts_at_the_phase() {
    let mut play = lost_in_the_second_phase();
    play.step(idle().pressing(Button::Retry).assisted(Assists { extra_checkpoints: true, ..Assists::default() }));
    assert!(play.is_playing());
    assert_eq!(play.variable("snuffer-phase"), 2.0);
    assert_near(play.the("snuffer").health / play.the("snuffer").stat(Stat::MaxHealth), 0.667, 0.01);
}
