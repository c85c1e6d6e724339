use crate::harness::*;

/// With a hero whom scythes pass through.
fn untouchable(seed: u64) -> Play {
    Play::edited("fortress", seed, "scenes/fortress.kdl", "extends=\"walker\" {\n    health 1", "{")
}

#[test]
fn music_plays_and_waves_of_one_to_ten_come_every_two_seconds_growing_from_three() {
    let mut sizes = vec![Vec::new(); 29];
    for seed in 0..60 {
        let mut play = untouchable(seed);
        assert_eq!(play.music(), "fortress");
        for tick in 1..3540 {
            play.wait(1);
            let new = play.stage().shots.iter().filter(|shot| shot.wait == 44).count();
            assert_eq!(new > 0, tick % 120 == 0, "at tick {tick}");
            sizes[(tick - 1) / 120 % 29].extend((new > 0).then_some(new));
        }
    }
    assert!(sizes.concat().iter().all(|size| (1..=10).contains(size)));
    let range = |waves: &[Vec<usize>]| (*waves.concat().iter().min().unwrap(), *waves.concat().iter().max().unwrap());
    assert_eq!([range(&sizes[..2]), range(&sizes[..19]), range(&sizes[..21])], [(1, 3), (1, 9), (1, 10)]);
}

#[test]
fn a_scythe_waits_then_flies_its_ellipse_from_above_the_screen_through_the_hero_and_is_removed() {
    let mut play = Play::edited("fortress", 4, "scenes/fortress.kdl", "side \"village\"\n    body", "body");
    play.wait(120);
    let (stood, start) = (play.hero().at, play.stage().shots[0]);
    let (path, _) = start.ellipse().unwrap();
    assert!(start.at.y < play.stage().screen().min.y - 0.7 && path.point(std::f32::consts::PI).distance(stood) < 1e-3);
    assert!(
        play.stage().shots[1..].iter().all(|shot| shot
            .ellipse()
            .unwrap()
            .0
            .point(std::f32::consts::PI)
            .distance(stood)
            > 2.9)
    );

    let mut play = Play::edited("fortress", 4, "scenes/fortress.kdl", "size=0.42", "size=-9");
    play.wait(120);
    let start = play.stage().shots[0];
    assert_eq!(play.until(60, |play| play.stage().shots[0].at != start.at), 45);
    let mut last = play.stage().shots[0];
    while let Some(&shot) =
        play.stage().shots.iter().find(|shot| shot.ellipse().unwrap().0 == start.ellipse().unwrap().0)
    {
        let (path, angle) = shot.ellipse().unwrap();
        assert!(shot.at.distance(last.at) <= 7.0 / 60.0 + 1e-5 && shot.at.distance(path.point(angle)) < 0.02);
        last = shot;
        play.wait(1);
    }
    assert!(last.at.distance(start.at) < 0.2 && last.age > 120);
}

#[test]
fn a_scythe_that_touches_the_king_stops_fades_and_does_not_pile_up() {
    let mut play = untouchable(2);
    let (mut stopped, mut posts) = (0, Vec::new());
    while play.playing() {
        let before = play.stage().remnants.clone();
        play.wait(1);
        for remnant in play.stage().remnants.iter().filter(|remnant| !before.contains(remnant)) {
            assert!(remnant.at.distance(play.the("king").at) < 1.2 && remnant.carrier.is_none());
            stopped += 1;
        }
        assert!(play.stage().remnants.iter().all(|remnant| remnant.until <= play.stage().frames + 60));
        posts.extend(
            ["north-post", "east-post", "west-post"]
                .into_iter()
                .filter(|post| play.marker(post) == play.the("king").at),
        );
    }
    posts.dedup();
    assert!(stopped > 10 && play.stage().remnants.len() < 5 && posts.len() > 4, "{stopped} stopped; {posts:?}");
}

#[test]
fn a_stopped_scythe_is_harmless() {
    let mut play = Play::edited("fortress", 0, "scenes/fortress.kdl", "cast \"stray-scythes\"", "//");
    while play.stage().remnants.is_empty() {
        let shelter = play.the("king").at + vec2(0.0, 1.0) - play.hero().at;
        play.step(if play.playing() { idle().walking(shelter) } else { idle().pressing(Button::Retry) });
    }
    let blade = play.stage().remnants[0].at;
    play.walk_to(blade, 0.3);
    assert!(play.playing() && !play.stage().remnants.is_empty());
}

#[test]
fn a_scythe_that_touches_the_player_is_destroyed_and_ends_the_level() {
    let mut play = Play::scene("fortress", 0);
    play.until(900, |play| !play.playing());
    play.wait(60);
    play.keep("fortress-lost");
    let PanelKind::TrialEnd(results) = play.world.panel(play.q()).unwrap().kind else { panic!() };
    assert_eq!((play.world.outcome(), results.medal, play.var("has-ward")), (Outcome::Lost, None, 0.0));
    assert!(play.stage().shots.iter().all(|shot| shot.at.distance(play.hero().at) > 0.69));
}

#[test]
fn a_barrier_bounds_the_yard() {
    for (x, y) in [(1.0, 0.0), (-1.0, 0.0), (0.3, 1.0), (0.5, -1.0), (-1.0, -1.0)] {
        let mut play = Play::edited("fortress", 0, "scenes/fortress.kdl", "every \"2s\"", "every \"99s\"");
        play.hold(walk(x, y), 600);
        assert!(play.hero().at.cmpgt(vec2(2.0, 3.0)).all() && play.hero().at.cmplt(vec2(25.0, 14.0)).all());
    }
}

#[test]
fn medals_are_saved_the_moment_they_are_earned_and_gold_ends_the_trial() {
    let mut play = untouchable(0);
    for medal in [Medal::Bronze, Medal::Silver, Medal::Gold] {
        play.wait(1199);
        play.events.clear();
        assert!(play.medal("fortress") < Some(medal) && play.playing());
        play.wait(1);
        assert!(play.medal("fortress") == Some(medal) && play.events.contains(&Event::Save));
        assert_eq!(play.world.progress().flags["has-ward"], 1.0);
    }
    assert_eq!(play.world.outcome(), Outcome::Won);
}

#[test]
fn gold_can_be_reached_by_dodging() {
    let mut play = Play::scene("fortress", 0);
    for _ in 0..5 {
        if play.medal("fortress") < Some(Medal::Gold) {
            play.press(Button::Retry);
            play.dodge(61);
        }
    }
    play.keep("fortress");
    assert_eq!(play.medal("fortress"), Some(Medal::Gold));
}
