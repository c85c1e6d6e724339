use crate::harness::*;
use crate::player::cell;

const EAST: IVec2 = IVec2::X;

/// The crypt's rules on a floor of its own.
fn floor(grid: &str) -> Play {
    let (source, scene) = SHIPPED.source().with_lone_floor("mine.txt", grid.replace('|', "\n").as_bytes()).unwrap();
    let mut start = Start::scene(&scene, 0);
    start.skip_intro = true;
    let mut play = Play::new(compile(source), &start);
    play.wait(20);
    play
}

fn at(play: &Play, kind: &str) -> IVec2 {
    cell(play.the(kind).at)
}

#[test]
fn three_floors_of_26_by_26_are_played_in_order_and_the_last_exit_wins() {
    let mut play = Play::scene("crypt", 0);
    let mut floors = vec![0];
    while play.playing() {
        assert_eq!(play.stage().walls.size(), IVec2::splat(26));
        play.delve_a_turn();
        floors.push(play.stage().floor);
        assert!(floors.len() < 1000, "stuck at {} on floor {}", play.hero().at, play.stage().floor + 1);
    }
    play.keep("crypt");
    floors.dedup();
    assert_eq!((floors, play.medal("crypt"), play.var("has-hound")), (vec![0, 1, 2], Some(Medal::Gold), 1.0));
}

#[test]
fn nothing_happens_until_the_hero_takes_a_turn() {
    let mut play = floor("2 1 1 1 9 3");
    play.wait(600);
    assert_eq!((at(&play, "skeleton"), play.stage().time), (ivec2(4, 0), 0));
    play.turn(EAST);
    assert_eq!((at(&play, "delver"), at(&play, "skeleton"), play.stage().time), (ivec2(1, 0), ivec2(3, 0), 60));
}

#[test]
fn the_hero_moves_attacks_or_waits_and_an_enemy_wanders_finds_a_path_moves_and_attacks() {
    let mut play = floor("2 1 1 1 11 3");
    let mut seen = vec![(play.leaves(play.hero()), play.leaves(play.the("golem")))];
    for _ in 0..3 {
        play.step(walk(1.0, 0.0));
        for _ in 0..40 {
            play.wait(1);
            seen.push((play.leaves(play.hero()), play.leaves(play.the("golem"))));
        }
    }
    let (mut hero, mut enemy): (Vec<_>, Vec<_>) = seen.into_iter().unzip();
    hero.dedup();
    enemy.dedup();
    assert_eq!(hero, ["waiting", "moving", "waiting", "moving", "waiting", "attacking", "waiting"]);
    assert_eq!(enemy, ["wandering", "moving", "attacking"]);

    // Pathfinding takes no time, so it shows only in the way taken.
    let mut play = floor("2 12 9 3|1 12 1 0|1 1 1 0");
    let way = [0; 4].map(|_| {
        play.menu(&["Wait"]);
        at(&play, "skeleton")
    });
    assert_eq!(way, [ivec2(2, 1), ivec2(2, 2), ivec2(1, 2), ivec2(0, 2)]);
}

#[test]
fn steps_go_eight_ways_but_cut_no_corner() {
    let mut play = floor("2 1 1 3|1 1 0 1|1 1 1 1");
    play.turn(ivec2(1, 1));
    assert_eq!(at(&play, "delver"), ivec2(1, 1));
    for way in [ivec2(1, 1), ivec2(1, -1), EAST] {
        play.turn(way);
        assert_eq!((at(&play, "delver"), play.stage().time), (ivec2(1, 1), 60));
    }
}

#[test]
fn two_keys_pressed_a_moment_apart_are_one_diagonal_step() {
    let mut play = floor("2 1 1|1 1 1|1 1 3");
    play.hold(walk(1.0, 0.0), 2);
    play.hold(walk(1.0, 1.0), 6);
    play.settle();
    assert_eq!((at(&play, "delver"), play.stage().time), (ivec2(1, 1), 60));
}

#[test]
fn holding_a_direction_walks_briskly_only_when_nothing_is_near() {
    let [alone, watched] = ["1", "9"].map(|far| {
        let mut play =
            floor(&format!("2 {}3|{}|1 1 1 1 {far} {}", "1 ".repeat(18), "12 ".repeat(20), "12 ".repeat(15)));
        play.hold(walk(1.0, 0.0), 90);
        at(&play, "delver").x
    });
    assert!(alone >= 10 && watched <= 4, "{alone} and {watched}");
}

#[test]
fn cracked_walls_break_crates_push_and_doors_take_a_key() {
    let mut play = floor("2 4 1 5 1 0|0 0 1 0 0 0|7 1 1 6 1 3");
    (0..3).for_each(|_| play.turn(EAST));
    assert!(play.all("cracked-wall").is_empty() && at(&play, "delver") == ivec2(1, 0));
    (0..2).for_each(|_| play.turn(EAST));
    assert_eq!((at(&play, "delver"), at(&play, "crate")), (ivec2(3, 0), ivec2(4, 0)));
    (0..2).for_each(|_| play.turn(EAST));
    assert!(play.all("crate").is_empty(), "a crate that cannot move is broken instead");
    [-EAST, IVec2::Y, IVec2::Y, EAST].into_iter().for_each(|way| play.turn(way));
    assert_eq!(at(&play, "delver"), ivec2(2, 2));
    [-2, 6].into_iter().for_each(|steps: i32| (0..steps.abs()).for_each(|_| play.turn(EAST * steps.signum())));
    assert_eq!((play.world.outcome(), play.var("keys")), (Outcome::Won, 0.0));
}

#[test]
fn the_nested_menu_attacks_and_uses_items_and_backing_out_takes_no_turn() {
    let mut play = floor("2 13 8 9 1 1 1 11 3");
    play.menu(&["Items", "Potions", "Back", "Back", "Attack", "Back", "Close"]);
    assert_eq!(play.stage().time, 0);
    play.turn(EAST);
    play.menu(&["Attack", "Strike"]);
    assert_eq!((play.the("skeleton").health, play.hero().health), (3.0, 28.0));
    play.menu(&["Items", "Potions", "Drink"]);
    assert_eq!((play.var("potions"), play.hero().health), (0.0, 28.0));
    play.menu(&["Items", "Bombs", "Throw"]);
    assert_eq!((play.all("skeleton").len(), play.var("bombs"), play.stage().time), (1, 0.0, 240));
}

#[test]
fn an_archer_and_a_golem_warn_a_turn_ahead_and_can_be_sidestepped() {
    for (grid, dodge) in [("1 2 1 1 1 10|1 1 1 1 1 3", IVec2::Y), ("1 2 11 0|1 1 1 3", -EAST)] {
        let mut play = floor(grid);
        play.menu(&["Wait"]);
        assert_eq!((play.stage().zones.len(), play.hero().health), (1, 30.0));
        let mut stubborn = play.clone();
        stubborn.menu(&["Wait"]);
        play.turn(dodge);
        assert!(stubborn.hero().health < 30.0 && play.hero().health == 30.0);
    }
}

#[test]
fn the_dead_take_no_turn() {
    let mut play = floor("2 10 1 3");
    play.menu(&["Wait"]);
    assert_eq!(play.stage().zones.len(), 1);
    play.turn(EAST);
    let corpse = play.stage().actors.last().unwrap().clone();
    play.turn(EAST);
    assert!(!corpse.is_alive() && cell(corpse.at) == ivec2(1, 0));
    assert_eq!((play.hero().health, at(&play, "delver")), (30.0, ivec2(1, 0)));
}

#[test]
fn two_characters_never_share_a_cell() {
    let mut play = floor("9 9 9 9 9 9 1|9 1 5 1 1 10 1|11 1 2 5 1 9 1|9 5 1 1 1 9 1|9 9 11 9 9 9 3");
    let mut turns = 0;
    for n in 0..400u32 {
        let roll = (n.wrapping_mul(2_654_435_761) >> 16) as i32 % 9;
        match roll {
            _ if !play.playing() => play.press(Button::Retry),
            4 => play.menu(&["Attack", "Flare"]),
            _ => play.turn(ivec2(roll % 3 - 1, roll / 3 - 1)),
        }
        let mut cells: Vec<_> = [play.all("skeleton"), play.all("crate"), play.all("delver")]
            .concat()
            .iter()
            .map(|a| cell(a.at).to_array())
            .collect();
        cells.sort();
        assert!(cells.windows(2).all(|pair| pair[0] != pair[1]));
        turns = turns.max(play.stage().time / 60);
    }
    assert!(turns > 3);
}

#[test]
fn rooms_are_hidden_until_seen() {
    let mut play = floor("2 0 1 1|1 0 1 1|1 1 1 3");
    assert_eq!(play.stage().seen.get(ivec2(3, 0)), Some(false));
    [IVec2::Y, IVec2::Y, EAST, EAST].into_iter().for_each(|way| play.turn(way));
    assert!([ivec2(3, 0), ivec2(0, 0)].iter().all(|&cell| play.stage().seen.get(cell) == Some(true)));
}

#[test]
fn medals_go_by_turns_taken() {
    for (turns, medal) in [(150, Medal::Gold), (300, Medal::Silver), (400, Medal::Bronze)] {
        let mut play = floor("2 3");
        (0..turns).for_each(|_| play.menu(&["Wait"]));
        play.turn(EAST);
        assert_eq!(play.medal("crypt"), Some(medal));
    }
}
