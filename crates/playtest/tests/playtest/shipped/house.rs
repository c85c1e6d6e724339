//! The haunted house, where the player clicks on ghosts.

use super::setup::SHIPPED;
use crate::harness::*;

/// The house, with more lines for its scene.
fn house_with(lines: &str) -> Play {
    let first_variable = r#"    var "sent" 0"#;
    Play::edited_scene("house", 0, first_variable, &format!("{lines}\n{first_variable}"))
}

/// A line that places a ghost which does not drift.
fn still_ghost(x: f32, y: f32) -> String {
    format!("place \"ghost\" {x} {y} {{ move \"still\"; }}\n")
}

fn has_ghost(play: &Play) -> bool {
    !play.all("ghost").is_empty()
}

#[test]
fn the_story_and_a_start_button_come_first_and_nothing_stirs_behind_them() {
    let mut play = Play::new(SHIPPED.clone(), &Start::scene("house", 0));
    play.wait(10 * SECOND);
    let PanelKind::Intro(trial) = play.panel().kind else { panic!("the panel is not an introduction") };
    assert_ne!(play.tables().text(trial.intro), "");
    assert!(!has_ghost(&play));
    play.choose("Start");
    play.wait_until(2 * SECOND, has_ghost);
}

#[test]
fn a_ghost_shows_that_it_is_going_then_vanishes_after_five_seconds_and_costs_health() {
    let mut play = Play::scene("house", 0);
    play.wait_until(2 * SECOND, has_ghost);
    let id = play.the("ghost").id;
    let birth_tick = play.stage().time_ticks;
    play.wait_until(290, |play| play.is_in(play.the("ghost"), "fading"));
    play.wait_until(90, |play| play.stage().actor(id).is_none());
    assert_eq!(play.stage().time_ticks - birth_tick, u64::from(5 * SECOND));
    assert_eq!(play.hero().health, 9.0);

    play.wait_until(50 * SECOND, |play| !play.is_playing());
    assert_eq!(play.world.outcome(), Outcome::Lost);
    assert_eq!(play.hero().health, 0.0);
}

#[test]
fn ghosts_drift_and_rebound_and_never_stick_to_an_edge() {
    let mut play = Play::edited_scene("house", 0, r#"number "ghost-life" "5s""#, r#"number "ghost-life" "999s""#);
    play.wait(1000);
    let room = play.marker_area("room");
    let mut ticks_on_edge_by_ghost = [0; 12];
    let mut rebound_count = 0;
    for _ in 0..100 * SECOND {
        play.wait(1);
        for (ghost, ticks_on_edge) in play.all("ghost").iter().zip(&mut ticks_on_edge_by_ghost) {
            let position = ghost.position();
            let is_on_edge = position.cmpeq(room.min).any() || position.cmpeq(room.max).any();
            *ticks_on_edge = if is_on_edge { *ticks_on_edge + 1 } else { 0 };
            rebound_count += *ticks_on_edge;
            assert!(room.contains(position));
            assert!(*ticks_on_edge <= 2);
            assert!(ghost.velocity.length() > 1.0);
        }
    }
    assert!(rebound_count > 50);
}

#[test]
fn one_click_takes_one_ghost_the_top_one_and_holding_takes_no_more() {
    let mut play = house_with(&[5.0, 5.4, 5.2].map(|y| still_ghost(5.0, y)).concat());
    play.click(vec2(9.0, 5.2));
    assert_eq!(play.all("ghost").len(), 3);
    play.click(vec2(5.0, 5.2));
    play.hold(idle().aiming(vec2(5.0, 5.2)).holding(Button::Click), 30);
    assert_eq!(play.positions("ghost"), [vec2(5.0, 5.0), vec2(5.0, 5.2)]);
}

#[test]
fn keys_move_the_cursor_too() {
    let mut play = house_with(&still_ghost(20.0, 7.5));
    play.hold(walk(1.0, 0.0), 30);
    play.press(Button::Action);
    assert_eq!(play.variable("banished"), 1.0);
}

/// How many things of the room are still in ruins.
fn ruins_left(play: &Play) -> usize {
    play.all("ruined-thing").into_iter().filter(|thing| play.is_in(thing, "ruined")).count()
}

#[test]
fn something_mends_with_every_few_ghosts() {
    let mut play = Play::scene("house", 0);
    let mut ruins_by_ghosts_banished = vec![ruins_left(&play)];
    while play.all("old-tenant").is_empty() {
        let is_banished = click_a_ghost(&mut play).is_some();
        play.wait(30);
        if is_banished {
            ruins_by_ghosts_banished.push(ruins_left(&play));
        }
    }
    assert_eq!(ruins_by_ghosts_banished.len(), 29);
    for counts in ruins_by_ghosts_banished.windows(3) {
        assert!(counts[2] < counts[0], "{ruins_by_ghosts_banished:?}");
    }
}

#[test]
fn the_mended_house_can_be_walked_into() {
    let mut play = Play::scene("house", 0);
    play.win_trial();
    let mut progress = play.world.progress().clone();
    progress.flags.insert("lit-house".into(), 1.0);
    let mut play = Play::game(&progress, 0);
    play.walk_to(play.marker("at-house"), 0.9);
    play.press(Button::Talk);
    play.wait_until(SECOND, |play| play.scene_name() == "home");
}

/// Clicks the first ghost, if there is one, and gives the name of its kind.
fn click_a_ghost(play: &mut Play) -> Option<String> {
    let ghost = *[play.all("ghost"), play.all("old-tenant")].concat().first()?;
    let name = play.tables()[ghost.kind].name.clone();
    if ghost.velocity != Vec2::ZERO {
        assert!(ruins_left(play) > 0);
        assert_eq!(ghost.velocity.length() < 3.0, name == "ghost", "only the plain ghosts are slow");
    }
    play.click(ghost.position());
    Some(name)
}

#[test]
fn slow_ghosts_then_fast_then_a_boss_and_the_ruin_brightens_into_a_home() {
    let mut play = Play::scene("house", 0);
    let mut kinds_clicked = Vec::new();
    let mut brightness = Vec::new();
    while play.is_playing() {
        play.wait(30);
        brightness.push(play.mood().ambient.element_sum());
        if let Some(kind_name) = click_a_ghost(&mut play) {
            kinds_clicked.push(kind_name);
        }
    }
    play.keep_recording("house");
    assert!(kinds_clicked.iter().filter(|name| *name == "old-tenant").count() > 5);
    kinds_clicked.dedup();
    assert_eq!(kinds_clicked, ["ghost", "fast-ghost", "old-tenant"]);
    assert!(brightness.is_sorted(), "{brightness:?}");
    assert!(brightness[0] < 1.8);
    assert_eq!(ruins_left(&play), 0);

    play.leave_trial();
    let resumed = Play::game(play.world.progress(), 0);
    for village in [play, resumed] {
        assert!(village.figure("house-home").is_some());
        assert!(village.figure("house-ruined").is_none());
    }
}

#[test]
fn fast_ghosts_have_shorter_lives() {
    let mut play = house_with(r#"place "fast-ghost" 20 7.5"#);
    let life_ticks = play.wait_until(5 * SECOND, |play| play.hero().health < 10.0);
    assert!(life_ticks < 4 * SECOND);
}

#[test]
fn medals_go_by_the_health_left() {
    for (ghosts_missed, medal) in [(0, Medal::Gold), (3, Medal::Silver), (4, Medal::Bronze)] {
        let mut play = Play::scene("house", 1);
        play.banish_ghosts(ghosts_missed);
        assert_eq!(play.hero().health, 10.0 - ghosts_missed as f32);
        assert_eq!(play.medal("house"), Some(medal));
    }
}
