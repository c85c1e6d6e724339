//! The boss, and the faults that bosses are known for.

use crate::harness::*;
use crate::player::{ALL_SIX, FLARE_AND_SPARK};

/// The arena, with more lines for its scene.
fn arena(lines: &str) -> Play {
    Play::edited("boss", 0, "scenes/boss.kdl", "    state \"duel\" {", &format!("{lines}\n    state \"duel\" {{"))
}

fn banners(play: &Play) -> usize {
    play.events.iter().filter(|event| matches!(event, Event::Banner { .. })).count()
}

#[test]
fn a_player_beats_him_through_three_phases_and_the_chained_attack() {
    let mut play = Play::scene("boss", 1);
    let (mut states, mut adds, mut darkest) = (vec![String::new()], false, 1f32);
    play.fight_on(&ALL_SIX, |play| {
        let Some(&boss) = play.all("snuffer").first() else { return };
        assert!(
            play.world.hud(play.q()).each("bar").any(|bar| bar.phrase.switch("wide"))
                && play.stage().screen().contains(play.hero().at)
        );
        let phase = ["phase-1", "phase-2", "phase-3"].into_iter().find(|phase| play.is_in(boss, phase)).unwrap();
        states.push(format!("{phase}/{}", play.leaves(boss)));
        states.dedup();
        adds |= !play.all("mob").is_empty();
        darkest = darkest.min(play.world.mood(play.q()).ambient.max_element());
    });
    play.keep("boss");
    assert!(
        matches!(play.world.panel(play.q()).unwrap().kind, PanelKind::Ending { .. }),
        "lost in {:?}",
        states.last()
    );
    let story = states.join(" ");
    for part in ["phase-1/slam", "phase-2/volley", "phase-2/chain-1 phase-2/chain-2 phase-2/chain-3", "phase-3/fury-4"]
    {
        assert!(story.contains(part), "no {part} in {story}");
    }
    assert!(adds && darkest < 0.4 && play.world.progress().finished && play.faults().is_empty());
}

#[test]
fn he_can_be_beaten_with_flare_and_spark_alone_but_more_slowly() {
    let [two, six] = [&FLARE_AND_SPARK[..], &ALL_SIX].map(|slots| {
        let mut play = Play::scene("boss", 2);
        play.fight_on(slots, |_| {});
        assert_eq!(play.world.outcome(), Outcome::Won);
        play.stage().time
    });
    assert!(six < two, "{six} ticks with six, {two} with two");
}

#[test]
fn each_phase_is_more_dangerous_to_a_hero_who_stands_still() {
    let harm = [0, 40, 70].map(|percent| {
        let lines = format!(r#"after 0 {{ damage "snuffer.max-health * {percent}%" who="snuffer"; }}; every 0 {{ heal 100 who="hero"; }}"#);
        let mut play = arena(&lines);
        play.wait(3600);
        let blows = play.events.iter().map(|event| if let Event::Health { change, hero: true, .. } = event { change.min(0.0) } else { 0.0 });
        -blows.sum::<f32>()
    });
    assert!(0.0 < harm[0] && harm[0] < harm[1] && harm[1] < harm[2], "{harm:?}");
}

#[test]
fn every_area_is_announced_long_enough_to_walk_out_of() {
    let mut seen = std::collections::BTreeSet::new();
    for percent in [0, 40, 70] {
        let mut play = arena(&format!(
            r#"after 0 {{ damage "snuffer.max-health * {percent}%" who="snuffer"; }}; every 0 {{ heal 100 who="hero"; }}"#
        ));
        for _ in 0..1500 {
            play.wait(1);
            for zone in play.stage().zones.iter().filter(|zone| zone.caster.id == play.the("snuffer").id) {
                let warning = (zone.starts - zone.laid) as f32 / 60.0;
                let reach = (warning - 0.25) * play.hero().stat(Stat::Speed);
                let worst = if zone.shape == wickmoor_quest::tables::Shape::Circle {
                    zone.at
                } else {
                    zone.at + zone.heading * 1.5
                };
                let escapes = (0..32).any(|n| !zone.covers(worst + Vec2::from_angle(n as f32 * 0.2) * reach, 0.32));
                assert!(warning >= 0.75 && escapes, "{}", play.q()[zone.ability].name);
                seen.insert(zone.ability);
            }
        }
    }
    assert_eq!(seen.len(), 6);
}

#[test]
fn being_hit_or_stunned_does_not_stop_the_timers_that_drive_him() {
    let story = |play: &mut Play, input: Input| {
        let mut changes = vec![];
        while play.stage().time < 420 {
            play.step(input.aiming(play.the("snuffer").at));
            changes.push((play.stage().time, play.leaves(play.the("snuffer"))));
            changes.dedup_by(|a, b| a.1 == b.1);
        }
        changes
    };
    let mut beaten = Play::scene("boss", 0);
    let barrage = idle().holding(Button::Slot(1)).pressing(Button::Slot(2));
    assert_eq!(story(&mut beaten, barrage), story(&mut Play::scene("boss", 0), idle()));
    assert!(beaten.the("snuffer").health < beaten.the("snuffer").stat(Stat::MaxHealth) - 100.0);

    let top = r#"ability "jab" { windup "1s"; area "circle" radius=3; damage 1; }
        actor "boxer" extends="post" { after "0.5s" { stun "1s"; }; state "on" ability="jab" { done goto="off"; }; state "off"; }"#;
    let mut play = Play::room(r#"place "boxer" 11 10"#, "", top);
    assert_eq!(play.until(300, |play| play.leaves(play.the("boxer")) == "off"), 30 + 60 + 60);
}

#[test]
fn one_great_hit_still_runs_every_phases_entry() {
    for percent in [90, 500] {
        let mut play = arena(&format!(r#"after 0 {{ damage "snuffer.max-health * {percent}%" who="snuffer"; }}"#));
        play.wait(2);
        assert_eq!(banners(&play), 2, "after a blow of {percent}%");
    }
}

#[test]
fn he_does_not_attack_while_dying() {
    let mut unharmed = arena("");
    unharmed.until(600, |play| !play.stage().zones.is_empty());
    let windup = unharmed.stage().time + 3;
    let mut play = arena(&format!(r#"after "{windup} / 60" {{ damage 9999 who="snuffer"; }}"#));
    play.until(600, |play| play.stage().time == windup - 1);
    assert_eq!(play.stage().zones.len(), 1);
    play.wait(1);
    while play.playing() {
        assert!(play.stage().zones.is_empty() && play.stage().shots.is_empty());
        play.wait(1);
    }
}

#[test]
fn if_both_fall_on_one_tick_the_game_is_won_whoever_fell_first() {
    for [first, second] in [["hero", "snuffer"], ["snuffer", "hero"]] {
        let mut play = arena(&format!(r#"after "1s" {{ damage 9999 who="{first}"; damage 9999 who="{second}"; }}"#));
        play.until(600, |play| !play.playing());
        assert_eq!(play.world.outcome(), Outcome::Won);
    }
}

#[test]
fn death_restarts_at_the_door_with_none_of_his_shots_or_summons() {
    let mut play = arena(
        r#"after "1s" { damage "snuffer.max-health * 40%" who="snuffer"; }; every 0 if="hero.health < 95 and count(mob) > 0 and time > 6.3s" { damage 999 who="hero"; }"#,
    );
    play.until(900, |play| !play.playing());
    assert!(matches!(play.world.panel(play.q()).unwrap().kind, PanelKind::Defeat));
    assert!(!play.stage().shots.is_empty() && !play.all("mob").is_empty());
    play.press(Button::Retry);
    let (stage, boss) = (play.stage(), play.the("snuffer"));
    assert!(stage.shots.is_empty() && stage.zones.is_empty() && play.all("mob").is_empty() && play.playing());
    assert_eq!(
        (play.hero().at, play.hero().health, boss.health),
        (play.marker("door"), 100.0, boss.stat(Stat::MaxHealth))
    );
}
