//! The boss, and the faults that bosses are known for.

use super::player::{ALL_SIX, FLARE_AND_SPARK};
use super::setup::{SUNFALL, WISP};
use crate::harness::*;
use std::collections::BTreeSet;
use wickmoor_quest::tables::Shape;
use wickmoor_sim::Zone;

/// How much of his health he must have lost to be in each of his three phases.
const PHASE_PERCENTS: [u32; 3] = [0, 40, 70];

/// The arena, with more lines for its scene.
fn arena(lines: &str) -> Play {
    let first_state = r#"    state "duel" {"#;
    Play::edited_scene("boss", 0, first_state, &format!("{lines}\n{first_state}"))
}

/// A line that takes this share of the boss's health at once.
fn opening_blow(percent: u32) -> String {
    format!(r#"after 0 {{ damage "snuffer.max-health * {percent}%" who="snuffer"; }}"#)
}

/// The arena with a wounded boss, and a hero who is healed every tick.
fn endless_duel(percent_lost: u32) -> Play {
    arena(&format!(r#"{}; every 0 {{ heal 100 who="hero"; }}"#, opening_blow(percent_lost)))
}

#[test]
fn a_player_beats_him_through_three_phases_and_the_chained_attack() {
    let mut play = Play::scene("boss", 1);
    let mut states = Vec::new();
    let mut has_summoned = false;
    let mut darkest = 1f32;
    play.fight_through_scene(ALL_SIX, |play| {
        let Some(&boss) = play.all("snuffer").first() else { return };
        assert!(play.hud().bars().any(|bar| bar.is_wide));
        assert!(play.stage().screen(play.tables()).contains(play.hero().position()));
        let phase = ["phase-1", "phase-2", "phase-3"].into_iter().find(|phase| play.is_in(boss, phase)).unwrap();
        states.push(format!("{phase}/{}", play.state_of(boss)));
        has_summoned |= !play.all("mob").is_empty();
        darkest = darkest.min(play.mood().ambient.max_element());
    });
    play.keep_recording("boss");
    assert!(matches!(play.panel().kind, PanelKind::Ending { .. }), "lost in {:?}", states.last());
    states.dedup();
    let story = states.join(" ");
    let chain = "phase-2/chain-1 phase-2/chain-2 phase-2/chain-3";
    for part in ["phase-1/slam", "phase-2/volley", chain, "phase-3/fury-4"] {
        assert!(story.contains(part), "no {part} in {story}");
    }
    assert!(has_summoned);
    assert!(darkest < 0.4);
    assert!(play.world.progress().finished);
    play.assert_no_faults();
}

fn ticks_to_win(slots: &[u8]) -> u64 {
    let mut play = Play::scene("boss", 2);
    play.fight_through_scene(slots, |_| {});
    assert_eq!(play.world.outcome(), Outcome::Won);
    play.stage().time_ticks
}

#[test]
fn he_can_be_beaten_with_flare_and_spark_alone_but_more_slowly() {
    let with_two = ticks_to_win(FLARE_AND_SPARK);
    let with_six = ticks_to_win(ALL_SIX);
    assert!(with_six < with_two, "{with_six} ticks with six, {with_two} with two");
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
        for _ in 0..25 * SECOND {
            play.wait(1);
            for zone in play.stage().zones.iter().filter(|zone| zone.caster.id == play.the("snuffer").id) {
                assert_can_be_escaped(&play, zone);
                abilities_seen.insert(zone.ability);
            }
        }
    }
    assert_eq!(abilities_seen.len(), 6);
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
    let mut beaten = Play::scene("boss", 0);
    let mut left_alone = beaten.clone();
    let barrage = idle().holding(Button::Slot(WISP)).pressing(Button::Slot(SUNFALL));
    assert_eq!(states_under(&mut beaten, barrage), states_under(&mut left_alone, idle()));
    let boss = beaten.the("snuffer");
    assert!(boss.health < boss.stat(Stat::MaxHealth) - 100.0);
}

#[test]
fn one_great_hit_still_runs_every_phases_entry() {
    for percent in [90, 500] {
        let mut play = arena(&opening_blow(percent));
        play.wait(2);
        let banners = play.events.iter().filter(|event| matches!(event, Event::Banner { .. }));
        assert_eq!(banners.count(), 2, "after a blow of {percent}%");
    }
}

#[test]
fn he_does_not_attack_while_dying() {
    let mut unharmed = arena("");
    unharmed.wait_until(10 * SECOND, |play| !play.stage().zones.is_empty());
    let tick_in_windup = unharmed.stage().time_ticks + 3;
    let mut play = arena(&format!(r#"after "{tick_in_windup} / 60" {{ damage 9999 who="snuffer"; }}"#));
    play.wait_until(10 * SECOND, |play| play.stage().time_ticks == tick_in_windup - 1);
    assert_eq!(play.stage().zones.len(), 1);
    play.wait(1);
    while play.is_playing() {
        assert!(play.stage().zones.is_empty());
        assert!(play.stage().shots.is_empty());
        play.wait(1);
    }
}

#[test]
fn if_both_fall_on_one_tick_the_game_is_won_whoever_fell_first() {
    for [first, second] in [["hero", "snuffer"], ["snuffer", "hero"]] {
        let mut play = arena(&format!(r#"after "1s" {{ damage 9999 who="{first}"; damage 9999 who="{second}"; }}"#));
        play.wait_until(10 * SECOND, |play| !play.is_playing());
        assert_eq!(play.world.outcome(), Outcome::Won);
    }
}

#[test]
fn death_restarts_at_the_door_with_none_of_his_shots_or_summons() {
    let mut play = arena(
        r#"after "1s" { damage "snuffer.max-health * 40%" who="snuffer"; }
        every 0 if="hero.health < 95 and count(mob) > 0 and time > 6.3s" { damage 999 who="hero"; }"#,
    );
    play.wait_until(15 * SECOND, |play| !play.is_playing());
    assert!(matches!(play.panel().kind, PanelKind::Defeat { .. }));
    assert!(!play.stage().shots.is_empty());
    assert!(!play.all("mob").is_empty());

    play.press(Button::Retry);
    assert!(play.is_playing());
    assert!(play.stage().shots.is_empty());
    assert!(play.stage().zones.is_empty());
    assert!(play.all("mob").is_empty());
    assert_eq!(play.hero().position(), play.marker("door"));
    assert_eq!(play.hero().health, 100.0);
    assert_eq!(play.the("snuffer").health, play.the("snuffer").stat(Stat::MaxHealth));
}
