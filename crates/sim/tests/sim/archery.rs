use crate::harness::*;

fn started() -> Play {
    let mut play = Play::scene("archery", 0);
    play.start_archery();
    play
}

#[test]
fn the_range_opens_on_the_target_and_turns_to_the_hero_after_a_moment_or_a_step() {
    for (input, ticks) in [(idle(), 110), (walk(1.0, 0.0), 40)] {
        let mut play = Play::scene("archery", 0);
        assert!(play.stage().screen().contains(play.the("roundel").at));
        play.hold(input, ticks);
        assert!(play.stage().screen().contains(play.hero().at));
    }
}

#[test]
fn the_player_explores_freely_and_nevermind_changes_nothing() {
    let mut play = Play::scene("archery", 0);
    let (start, target) = (play.hero().at, play.the("roundel").at);
    play.hold(walk(-1.0, -1.0).holding(Button::Action), 20);
    assert!(play.hero().at.cmplt(start).all() && play.stage().shots.is_empty());
    play.hold(walk(0.0, -1.0), 200);
    assert!(play.hero().at.y > play.the("barrier").at.y);
    play.walk_to(play.the("villager").at, 1.2);
    play.press(Button::Talk);
    assert_eq!(play.choices(), ["Start", "Nevermind"]);
    play.choose("Nevermind");
    play.hold(idle().holding(Button::Action), 60);
    assert_eq!((play.the("roundel").at, play.all("villager").len(), play.var("arrows")), (target, 1, 0.0));
}

#[test]
fn start_removes_the_barrier_and_the_villager_moves_the_target_and_enables_shooting() {
    let before = Play::scene("archery", 0);
    let mut play = started();
    play.press(Button::Action);
    assert!(play.all("barrier").is_empty() && play.all("villager").is_empty());
    assert!(
        play.stage().is_open(before.the("barrier").at.as_ivec2())
            && !before.stage().is_open(before.the("barrier").at.as_ivec2())
    );
    assert!(play.the("roundel").at != before.the("roundel").at && play.stage().shots.len() == 1);
}

#[test]
fn the_hero_moves_only_left_and_right_behind_the_line() {
    let mut play = started();
    let start = play.hero().at;
    play.hold(walk(-1.0, -1.0), 30);
    assert!(play.hero().at.x < start.x - 2.0);
    play.hold(walk(1.0, 1.0), 60);
    assert!(play.hero().at.x > start.x + 2.0 && play.hero().at.y == start.y);
}

#[test]
fn an_arrow_flies_straight_up_every_half_second_and_is_destroyed_off_screen() {
    let mut play = started();
    play.hold(walk(-1.0, 0.0), 200);
    play.step(idle().pressing(Button::Action).aiming(vec2(20.0, 20.0)));
    let mut last = play.hero().at;
    while let Some(&arrow) = play.stage().shots.first() {
        assert!(arrow.at.x == last.x && arrow.at.y < last.y);
        last = arrow.at;
        play.wait(1);
    }
    assert_near(last.y, play.stage().screen().min.y, 0.5);
    play.hold(idle().holding(Button::Action), 300);
    assert_eq!(play.var("arrows"), 11.0);
}

#[test]
fn a_hit_scores_one_lowers_the_hits_to_go_and_rides_with_the_target() {
    let mut play = started();
    while play.var("hits") == 0.0 {
        play.step(idle().holding(Button::Action));
    }
    let hud = play.world.hud(play.q());
    let counters: Vec<_> = hud.each("counter").map(|it| (it.text("label"), it.text("text"))).collect();
    assert_eq!(counters[..2], [("Hits", "1"), ("Hits to go", "29")]);
    let (stuck, target) = (play.stage().remnants[0], play.the("roundel").at);
    play.wait(20);
    assert_eq!((stuck.carrier, play.stage().remnants[0].at), (Some(play.the("roundel").id), stuck.at));
    assert!(stuck.at.length() < 0.9 && play.the("roundel").at != target);
}

#[test]
fn the_target_goes_back_and_forth_at_a_new_speed_each_turn_and_faster_as_hits_mount() {
    let legs = |hits: u32| {
        let mut play =
            Play::edited("archery", 0, "scenes/archery.kdl", "var \"hits\" 0", &format!("var \"hits\" {hits}"));
        play.start_archery();
        let leg = |_| {
            let state = play.leaves(play.the("roundel"));
            play.until(900, |play| play.leaves(play.the("roundel")) != state);
            play.wait(5);
            play.the("roundel").velocity.x
        };
        (0..4).map(leg).collect::<Vec<_>>()
    };
    let (early, late) = (legs(0), legs(29));
    assert!(early.windows(2).all(|pair| pair[0] * pair[1] < 0.0 && pair[0] != -pair[1]), "{early:?}");
    assert!(early.iter().zip(&late).all(|(early, late)| late.abs() > early.abs()));
}

#[test]
fn thirty_hits_stop_the_game_with_a_medal_for_the_arrows_used() {
    for (wasted, medal) in [(6, Medal::Gold), (7, Medal::Silver), (15, Medal::Silver), (16, Medal::Bronze)] {
        let mut play = Play::scene("archery", 1);
        play.shoot(wasted);
        play.keep("archery");
        let target = play.the("roundel").at;
        play.hold(idle().pressing(Button::Action), 30);
        let PanelKind::TrialEnd(results) = play.world.panel(play.q()).unwrap().kind else { panic!() };
        assert_eq!((play.var("hits"), results.score, results.medal), (30.0, 30.0 + wasted as f64, Some(medal)));
        assert_eq!((play.the("roundel").at, play.choices()), (target, vec!["Retry", "Leave"]));
    }
}

#[test]
fn retry_takes_one_key_and_under_a_second() {
    let mut play = started();
    play.shoot(0);
    play.press(Button::Retry);
    play.hold(idle().holding(Button::Action), 20);
    assert_eq!((play.var("hits"), play.var("arrows"), play.all("barrier").len()), (0.0, 1.0, 0));
}
