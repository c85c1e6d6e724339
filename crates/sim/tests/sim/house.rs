use crate::harness::*;

fn edited(from: &str, to: &str) -> Play {
    Play::edited("house", 0, "scenes/house.kdl", from, to)
}

#[test]
fn the_story_and_a_start_button_come_first_and_nothing_stirs_behind_them() {
    let mut play = Play::new(SHIPPED.clone(), &Start::scene("house", 0));
    play.wait(600);
    assert!(matches!(play.world.panel(play.q()).unwrap().kind, PanelKind::Intro(trial) if !trial.intro.is_empty()));
    assert!(play.all("ghost").is_empty());
    play.choose("Start");
    play.until(120, |play| !play.all("ghost").is_empty());
}

#[test]
fn a_ghost_shows_that_it_is_going_then_vanishes_after_five_seconds_and_costs_health() {
    let mut play = Play::scene("house", 0);
    play.until(120, |play| !play.all("ghost").is_empty());
    let (id, born) = (play.the("ghost").id, play.stage().time);
    play.until(290, |play| play.is_in(play.the("ghost"), "fading"));
    play.until(90, |play| play.stage().actor(id).is_none());
    assert_eq!((play.stage().time - born, play.hero().health), (300, 9.0));
    play.until(3000, |play| !play.playing());
    assert_eq!((play.world.outcome(), play.hero().health), (Outcome::Lost, 0.0));
}

#[test]
fn ghosts_drift_and_rebound_and_never_stick_to_an_edge() {
    let mut play = edited("number \"ghost-life\" \"5s\"", "number \"ghost-life\" \"999s\"");
    play.wait(1000);
    let room = play.q()[play.stage().scene].markers[&play.q().marker_named("room").unwrap()];
    let (mut on_edge, mut rebounds) = ([0; 12], 0);
    for _ in 0..6000 {
        play.wait(1);
        for (ghost, ticks) in play.all("ghost").iter().zip(&mut on_edge) {
            *ticks = if ghost.at.cmpeq(room.min).any() || ghost.at.cmpeq(room.max).any() { *ticks + 1 } else { 0 };
            rebounds += *ticks;
            assert!(room.contains(ghost.at) && *ticks <= 2 && ghost.velocity.length() > 1.0);
        }
    }
    assert!(rebounds > 50);
}

#[test]
fn one_click_takes_one_ghost_the_top_one_and_holding_takes_no_more() {
    let still = |y| format!("place \"ghost\" 5 {y} {{ move \"still\"; }};");
    let mut play = edited("    var \"sent\" 0", &format!("{}{}{} var \"sent\" 0", still(5.0), still(5.4), still(5.2)));
    play.click(vec2(9.0, 5.2));
    assert_eq!(play.all("ghost").len(), 3);
    play.click(vec2(5.0, 5.2));
    play.hold(idle().aiming(vec2(5.0, 5.2)).holding(Button::Click), 30);
    assert_eq!(play.all("ghost").iter().map(|ghost| ghost.at.y).collect::<Vec<_>>(), [5.0, 5.2]);
}

#[test]
fn keys_move_the_cursor_too() {
    let mut play = edited("    var \"sent\" 0", "place \"ghost\" 20 7.5 { move \"still\"; }; var \"sent\" 0");
    play.hold(walk(1.0, 0.0), 30);
    play.press(Button::Action);
    assert_eq!(play.var("banished"), 1.0);
}

#[test]
fn slow_ghosts_then_fast_then_a_boss_and_the_ruin_brightens_into_a_home() {
    let mut play = Play::scene("house", 0);
    let (mut order, mut boss_hits, mut light) = (Vec::new(), 0, Vec::new());
    let home = |play: &Play| {
        play.world.figures(play.q()).find(|it| play.q()[it.look.sprite].name == "room-home").unwrap().opacity
    };
    while play.playing() {
        play.wait(30);
        light.push(play.world.mood(play.q()).ambient.element_sum());
        let Some(ghost) = [play.all("ghost"), play.all("old-tenant")].concat().first().map(|&ghost| ghost.clone())
        else {
            continue;
        };
        let name = play.q()[ghost.kind].name.clone();
        assert!(
            home(&play) == 0.0 && (name == "ghost") == (ghost.velocity.length() < 3.0) || ghost.velocity == Vec2::ZERO
        );
        boss_hits += u32::from(name == "old-tenant");
        order.push(name);
        play.click(ghost.at);
    }
    play.keep("house");
    order.dedup();
    assert_eq!(order, ["ghost", "fast-ghost", "old-tenant"]);
    assert!(boss_hits > 5 && light.is_sorted() && light[0] < 1.8, "{boss_hits} {light:?}");
    assert_eq!(home(&play), 1.0);

    play.leave();
    for village in [&play, &Play::game(play.world.progress(), 0)] {
        let shown: Vec<_> =
            village.world.figures(village.q()).map(|it| &village.q()[it.look.sprite].name[..]).collect();
        assert!(shown.contains(&"house-home") && !shown.contains(&"house-ruined"));
    }
}

#[test]
fn fast_ghosts_have_shorter_lives() {
    let mut play = edited("    var \"sent\" 0", "place \"fast-ghost\" 20 7.5; var \"sent\" 0");
    assert!(play.until(300, |play| play.hero().health < 10.0) < 240);
}

#[test]
fn medals_go_by_the_health_left() {
    for (missed, medal) in [(0, Medal::Gold), (3, Medal::Silver), (4, Medal::Bronze)] {
        let mut play = Play::scene("house", 1);
        play.banish(missed);
        assert_eq!((play.hero().health, play.medal("house")), (10.0 - missed as f32, Some(medal)));
    }
}
