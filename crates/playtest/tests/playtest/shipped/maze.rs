//! The maze, where the hero is a fish who gathers eggs among sharks.

use super::setup::SHIPPED;
use crate::harness::*;
use wickmoor_tilemap::Steps;

const CELLS_A_SIDE: i32 = 13;
/// A cell is two tiles of passage and one of wall.
const TILES_A_CELL: i32 = 3;

fn maze_with_sharks(shark_count: u32, seed: u64) -> Play {
    Play::edited_scene("maze", seed, r#"spread "shark" 3"#, &format!(r#"spread "shark" {shark_count}"#))
}

fn steps_to_shark(play: &Play) -> usize {
    play.path_to(play.the("shark").position(), Steps::Straight).expect("a way to the shark").len() - 1
}

/// The positions of the actors of exactly this kind.
fn positions_in(world: &World, kind_name: &str) -> Vec<Vec2> {
    let actors = world.stage().actors.iter().filter(|actor| SHIPPED.tables()[actor.kind].name == kind_name);
    actors.map(Actor::position).collect()
}

fn assert_fairly_stocked(world: &World, seed: u64) {
    let start = world.hero().position();
    let eggs = positions_in(world, "egg");
    let sharks = positions_in(world, "shark");
    assert_eq!(eggs.len(), 16);
    assert_eq!(sharks.len(), 3);
    for &goal in eggs.iter().chain(&positions_in(world, "nest")) {
        assert!(world.stage().walls.path(cell_of(start), cell_of(goal), Steps::Diagonal).is_some(), "seed {seed}");
    }
    for egg in &eggs {
        assert_eq!(eggs.iter().filter(|other| other.distance(*egg) < 4.0).count(), 1, "seed {seed}");
    }
    for shark in sharks {
        assert!(shark.distance(start) >= 18.0, "seed {seed}");
    }
}

fn assert_no_dead_end(world: &World, seed: u64) {
    let walls = &world.stage().walls;
    assert_eq!(walls.size(), IVec2::splat(CELLS_A_SIDE * TILES_A_CELL + 1));
    for y in 0..CELLS_A_SIDE {
        for x in 0..CELLS_A_SIDE {
            let top_left = ivec2(x, y) * TILES_A_CELL + 1;
            let sides = [ivec2(-1, 0), ivec2(2, 0), ivec2(0, -1), ivec2(0, 2)];
            let open_sides = sides.into_iter().filter(|&side| walls.is_open(top_left + side));
            assert!(open_sides.count() >= 2, "seed {seed}");
        }
    }
}

#[test]
fn for_a_thousand_seeds_all_is_reachable_no_shark_is_near_and_there_is_no_dead_end() {
    let mut last_walls = None;
    for seed in 0..1000 {
        let world = World::new(&SHIPPED, &Start::scene("maze", seed)).unwrap();
        assert_fairly_stocked(&world, seed);
        assert_no_dead_end(&world, seed);
        let walls = Some(world.stage().walls.grid().clone());
        assert!(walls != last_walls, "seed {seed} gives the same maze as the one before");
        last_walls = walls;
    }
}

#[test]
fn it_is_entered_by_talking_to_the_fish_and_you_are_the_fish() {
    let mut play = Play::scene("village", 0);
    play.enter_trial("maze");
    assert_eq!(play.tables()[play.hero().kind].name, "swimmer");
}

#[test]
fn the_fish_has_momentum_and_drag() {
    // Tile 1 is open water, so this maze has no walls.
    let mut play = Play::edited_scene("maze", 0, "maze 13 13 passage=2", "maze 13 13 passage=2 wall=1");
    play.hold(walk(1.0, 0.0), 5);
    let early_speed = play.hero().velocity.x;
    play.hold(walk(1.0, 0.0), 55);
    assert!(early_speed > 0.0);
    assert!(early_speed < play.hero().velocity.x / 3.0);

    let x_when_released = play.hero().position().x;
    play.wait(90);
    assert!(play.hero().position().x > x_when_released + 1.0);
    assert!(play.hero().velocity.x < 0.1);
}

#[test]
fn it_is_dark_but_for_the_sight_of_the_fish_the_eels_and_home() {
    let play = Play::scene("maze", 0);
    let seeing: Vec<_> = play.mood().eyes.unwrap().iter().map(|eye| eye.actor).collect();
    let expected = [vec![play.hero()], play.all("nest"), play.all("eel")].concat();
    assert_eq!(seeing, expected.iter().map(|actor| actor.id).collect::<Vec<_>>());
    assert!(seeing.len() > 2);
}

#[test]
fn home_opens_at_eight_eggs_and_the_score_is_the_eggs_brought_back() {
    for (egg_count, medal) in [(8, Medal::Bronze), (12, Medal::Silver), (16, Medal::Gold)] {
        let mut play = maze_with_sharks(0, 5);
        play.wait(30);
        assert!(play.is_playing(), "home is shut at first");
        play.gather_eggs(egg_count);
        assert_eq!(play.trial_results().score, 16.0 - play.all("egg").len() as f64);
        assert_eq!(play.trial_results().medal, Some(medal));
    }
}

#[test]
fn home_is_still_shut_at_seven_eggs() {
    let mut play = Play::edited_scene("maze", 5, r#"var "eggs" 0"#, r#"var "eggs" 7"#);
    play.wait(30);
    assert!(play.is_playing());
}

#[test]
fn a_shark_chases_within_six_cells_by_a_shortest_way_and_its_touch_ends_the_run() {
    for seed in 0..8 {
        let mut play = maze_with_sharks(1, seed);
        play.wait_until(600 * SECOND, |play| play.is_in(play.the("shark"), "chasing"));
        let steps_at_first = steps_to_shark(&play);
        assert!((12..=18).contains(&steps_at_first), "{steps_at_first}");
        play.wait(200);
        if play.is_playing() {
            assert!(steps_to_shark(&play) + 7 <= steps_at_first, "seed {seed}");
        }
        play.wait_until(3000 * SECOND, |play| !play.is_playing());
        assert_eq!(play.world.outcome(), Outcome::Lost, "seed {seed}");
        assert_eq!(play.medal("maze"), None, "seed {seed}");
        let is_red_ripple =
            |event: &Event| matches!(event, Event::Burst { ripple: true, colour, .. } if colour.y < 0.5);
        assert!(play.events.iter().any(is_red_ripple), "seed {seed}");
    }
}

#[test]
fn a_shark_gives_up_after_four_seconds_out_of_sight() {
    let mut play = Play::edited_scene("maze", 0, "speed=3.9", "speed=0");
    play.wait_until(600 * SECOND, |play| play.all("shark").iter().any(|shark| play.is_in(shark, "out-of-sight")));
    let id = play.all("shark").iter().find(|shark| play.is_in(shark, "chasing")).unwrap().id;
    let ticks = play.wait_until(5 * SECOND, |play| play.is_in(play.stage().actor(id).unwrap(), "giving-up"));
    assert_eq!(ticks, 4 * SECOND);
}

#[test]
fn a_shark_is_a_little_slower_than_the_fish() {
    let mut play = Play::scene("maze", 0);
    let mut top_speed = 0f32;
    while play.is_playing() {
        play.wait(1);
        for shark in play.all("shark") {
            top_speed = top_speed.max(shark.velocity.length());
        }
    }
    assert!((0.7..1.0).contains(&(top_speed / play.hero().stat(Stat::Speed))));
}

/// Plays a second, and checks that every shark moves in it, unless it began beside the hero.
fn assert_every_shark_moves(play: &mut Play, seed: u64) {
    let starts = play.positions("shark");
    let mut has_moved = vec![false; starts.len()];
    for _ in 0..SECOND {
        play.wait(1);
        for (index, position) in play.positions("shark").iter().enumerate() {
            has_moved[index] |= position.distance(starts[index]) > 0.3;
        }
    }
    assert_eq!(starts.len(), 3);
    for (start, has_moved) in starts.into_iter().zip(has_moved) {
        assert!(has_moved || play.distance_from_hero(start) < 1.5, "with seed {seed}, a shark sticks at {start}");
    }
}

#[test]
fn no_shark_sticks_on_a_corner() {
    for seed in 0..20 {
        let bite = r#"on "touch" { damage 1 who="hero"; }"#;
        let mut play = Play::edited_scene("maze", seed, bite, r#"on "touch" goto="giving-up""#);
        for _ in 0..60 {
            assert_every_shark_moves(&mut play, seed);
        }
    }
}

#[test]
fn the_fish_knows_how_many_eggs_are_still_out_there() {
    let mut play = maze_with_sharks(0, 5);
    play.gather_eggs(12);
    let eggs_left = play.all("egg").len();
    let mut progress = play.world.progress().clone();
    progress.flags.insert("lit-maze".into(), 1.0);
    let mut play = Play::game(&progress, 0);
    play.walk_to(play.marker("at-fish"), 0.9);
    play.press(Button::Talk);
    play.read_until(|play| play.line().contains(&format!("still {eggs_left} eggs")));
}

#[test]
fn it_can_be_won_among_the_sharks() {
    let mut play = Play::scene("maze", 1);
    play.win_trial();
    play.keep_recording("maze");
    assert_eq!(play.variable("has-spark"), 1.0);
}
