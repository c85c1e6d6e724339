//! Assists, and moments that are only watched.

use crate::harness::*;
use wickmoor_sim::state::Assists;

const SLOWED: Assists = Assists { spared: 0, repeats: false, slowed: true };

fn trial(progress: &Progress) -> Play {
    let scene =
        r#"trial "T" leave="room" { score "Time" "time"; medal "bronze" "time > 1s"; medal "gold" "time > 2s"; }"#;
    let mut start = Start::game(progress.clone(), 0);
    start.skip_intro = true;
    Play::new(Play::room(scene, "", "").quest, &start)
}

#[test]
fn a_medal_is_marked_until_it_has_been_earned_without_assists() {
    let mut progress = Progress::default();
    for (assists, ticks, marked) in [
        (Assists::default(), 70, false),
        (SLOWED, 80, false),
        (SLOWED, 130, true),
        (Assists::default(), 70, true),
        (Assists::default(), 125, false),
    ] {
        let mut play = trial(&progress);
        play.step(idle().assisted(assists));
        play.wait(ticks);
        progress = play.world.progress().clone();
        assert_eq!(progress.is_assisted("room"), marked, "{assists:?} for {ticks}");
    }
}

#[test]
fn skipping_gives_the_first_medal_and_the_reward_but_no_score() {
    for (scene, trial) in SHIPPED.tables().trials() {
        let mut play = Play::scene(&scene.name, 1);
        play.press(Button::Skip);
        let (progress, flag) = (play.world.progress(), &play.q()[trial.reward.as_ref().unwrap().flag].name);
        assert_eq!((play.world.outcome(), play.medal(&scene.name)), (Outcome::Won, Some(Medal::Bronze)));
        assert!(
            progress.is_assisted(&scene.name) && progress.trials[&scene.name].best.is_none() && play.var(flag) == 1.0
        );
    }
}

#[test]
fn the_hero_alone_is_spared_and_anything_repeats() {
    let (scene, top) = (
        r#"place "post" 11 10; after "0.1s" { damage 40 who="hero"; }"#,
        r#"ability "jab" { repeats #false; cooldown "0.5s"; area "circle" radius=2; damage 10; }"#,
    );
    let outcomes = [Assists::default(), Assists { spared: 3, repeats: true, slowed: false }].map(|assists| {
        let (mut play, held) =
            (Play::room(scene, r#"hotbar "jab""#, top), idle().holding(Button::Action).assisted(assists));
        play.step(held.pressing(Button::Action));
        play.hold(held, 80);
        (play.hero().health, play.the("post").health)
    });
    assert_eq!(outcomes, [(60.0, 90.0), (90.0, 70.0)]);
}

#[test]
fn the_hero_is_not_steered_in_a_cinema() {
    let mut play = Play::room(r#"state "watching" { cinema zoom=2; after "1s" goto="on"; }; state "on""#, "", "");
    play.hold(walk(1.0, 0.0), 55);
    assert_eq!((play.hero().at.x, play.world.cinema(play.q())), (10.0, Some(2.0)));
    play.hold(walk(1.0, 0.0), 20);
    assert!(play.hero().at.x > 10.5 && play.world.cinema(play.q()).is_none());
}

#[test]
fn the_nearest_omen_counts() {
    let top = r##"actor "wolf" { omen "#ff0000" by="1 - distance(hero) / 10"; }"##;
    let play = Play::room(r#"place "wolf" 16 10; place "wolf" 10 13; place "wolf" 25 10"#, "", top);
    let omen = play.world.hud(play.q()).omen.unwrap();
    assert!(omen.from == vec2(10.0, 13.0) && (omen.strength - 0.7).abs() < 0.01);
}
