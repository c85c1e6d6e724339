//! Walkers who are held up: by each other in turns, and by pots and gates in real time.

use crate::harness::*;
use crate::yard::Yard;
use wickmoor_sim::Random;

const SIZE: IVec2 = ivec2(28, 13);
const HERO_AT: Vec2 = vec2(2.5, 6.5);
const GOAL: Vec2 = vec2(6.5, 6.5);

/// A scene in turns, whose hero always passes. A `page` goes to the goal, and each step of an `orc` or a `page` adds one to `n`.
fn in_turns(yard: &Yard, places: &str, diagonals: bool) -> Play {
    let counting = r#"on "moved" { set "n" "n + 1"; }"#;
    let top = format!(
        r#"actor "sheep"
        actor "archer" {{ move "chase" to="hero" keep=10; }}
        actor "orc" {{ {counting}; move "chase" to="hero" diagonals=#{diagonals}; }}
        actor "page" {{ {counting}
            state "going" {{ move "go" to="goal" diagonals=#{diagonals}; done goto="there"; }}; state "there"; }}"#
    );
    let scene = format!(r#"turns; marker "goal" {} {}; {places}"#, GOAL.x, GOAL.y);
    let passing = r#"enter { pass; }; on "turn" { pass; }"#;
    Play::scene(edited(&yard.play(HERO_AT, &scene, &top).quest, r#"body "loose""#, passing), "yard", 0)
}

/// The lines that place an actor on each cell of a rectangle.
fn block_of(kind: &str, corner: IVec2, size: IVec2) -> String {
    let cells = (0..size.element_product()).map(|place| corner + ivec2(place % size.x, place / size.x));
    cells.map(|cell| format!("place \"{kind}\" {}.5 {}.5\n", cell.x, cell.y)).collect()
}

fn pass_turns(play: &mut Play, count: u32) {
    let end_tick = play.stage().time_ticks + u64::from(count) * 60;
    play.until(count * 20, |play| play.stage().time_ticks >= end_tick);
}

fn furthest(play: &Play, kind: &str, from: Vec2) -> f32 {
    play.living(kind).iter().map(|actor| actor.position().distance(from)).fold(0.0, f32::max)
}

/// A yard with a wall across it, which has one doorway.
fn divided_yard() -> Yard {
    Yard::bare(SIZE).wall(ivec2(16, 0), IVec2::Y, 6).wall(ivec2(16, 7), IVec2::Y, 6)
}

#[test]
fn a_chaser_goes_round_others_who_have_stopped_at_their_distance() {
    let places = block_of("archer", ivec2(15, 5), ivec2(2, 3)) + r#"place "orc" 22.5 6.5"#;
    for diagonals in [true, false] {
        let mut play = in_turns(&Yard::bare(SIZE), &places, diagonals);
        pass_turns(&mut play, 28);
        assert!(furthest(&play, "orc", HERO_AT) < 1.5, "{diagonals}");
    }
}

#[test]
fn a_chaser_finds_its_way_out_of_a_cup_of_actors() {
    let mut places = block_of("sheep", ivec2(15, 4), ivec2(1, 5));
    places += &block_of("sheep", ivec2(16, 4), ivec2(3, 1));
    places += &block_of("sheep", ivec2(16, 8), ivec2(3, 1));
    places += r#"place "orc" 22.5 6.5"#;
    for diagonals in [true, false] {
        let mut play = in_turns(&Yard::bare(SIZE), &places, diagonals);
        pass_turns(&mut play, 36);
        assert!(furthest(&play, "orc", HERO_AT) < 1.5, "{diagonals}");
    }
}

#[test]
fn a_party_that_goes_to_one_place_is_done_only_when_it_stands_round_it() {
    for yard in [Yard::bare(SIZE), divided_yard()] {
        for (size, most_tiles) in [(ivec2(3, 3), 3.0), (ivec2(6, 5), 5.0)] {
            for diagonals in [true, false] {
                let mut play = in_turns(&yard, &block_of("page", ivec2(20, 4), size), diagonals);
                pass_turns(&mut play, 90);
                let tiles = furthest(&play, "page", GOAL);
                assert!(tiles <= most_tiles, "{size} {diagonals}: {tiles}");
                assert!(play.living("page").iter().all(|page| play.states_of(page) == "there"), "{size} {diagonals}");
            }
        }
    }
}

#[test]
fn a_go_is_done_at_a_doorway_that_someone_never_leaves() {
    let mut play = in_turns(&divided_yard(), r#"place "sheep" 16.5 6.5; place "page" 20.5 6.5"#, true);
    pass_turns(&mut play, 6);
    assert_eq!(cell_of(play.first("page").position()), ivec2(17, 6));
    assert_eq!(play.states_of(play.first("page")), "there");
}

#[test]
fn walkers_come_to_rest_among_any_walls_and_bystanders() {
    for seed in 0..24 {
        let random = &mut Random::new(seed);
        let yard = Yard::random(random, SIZE, [8, 0, 0]);
        let mut places = String::new();
        for y in 0..SIZE.y {
            for x in 4..SIZE.x {
                let kind = ["sheep", "sheep", "post", "orc", "page"].get(random.below(28));
                if let Some(kind) = kind.filter(|_| yard.is_wall.get(ivec2(x, y)) == Some(false)) {
                    places += &block_of(kind, ivec2(x, y), IVec2::ONE);
                }
            }
        }
        let mut play = in_turns(&yard, &places, seed % 2 == 0);
        pass_turns(&mut play, 100);
        let steps = play.variable("n");
        pass_turns(&mut play, 10);
        assert_eq!(play.variable("n"), steps, "seed {seed}");
        assert!(play.living("page").iter().all(|page| play.states_of(page) == "there"), "seed {seed}");
    }
}

#[test]
fn a_chaser_sets_off_as_soon_as_a_doorway_is_cleared() {
    for seconds in [3.0, 3.4, 3.8, 4.2] {
        for stopper in [
            format!(r#"size 0.35; after {seconds} {{ remove; }}"#),
            format!(r#"size 0.35; health 1; after {seconds} {{ damage 9; }}"#),
            format!(r#"state "shut" {{ blocks; after {seconds} {{ remove; }}; }}"#),
        ] {
            let top = format!(r#"actor "pot" {{ body "fixed"; {stopper}; }}"#);
            let mut play = divided_yard().play(vec2(2.5, 2.5), r#"place "pot" 16.5 6.5; place "wolf" 22.5 2.5"#, &top);
            play.until(300, |play| play.living("pot").is_empty());
            let waiting_place = play.first("wolf").position();
            play.wait(12);
            assert!(play.first("wolf").position().distance(waiting_place) > 0.2, "{stopper}");
        }
    }
}

#[test]
fn a_horde_notices_an_open_gate_over_several_ticks() {
    let top = r#"actor "gate" { state "shut" { blocks; after 3 { remove; }; }; }
        actor "ghost" extends="wolf" { body "loose"; }"#;
    let places = block_of("ghost", ivec2(20, 1), ivec2(8, 1)) + r#"place "gate" 16.5 6.9"#;
    let mut play = divided_yard().play(vec2(2.5, 1.5), &places, top);
    play.until(200, |play| play.living("gate").is_empty());
    let moving = |play: &Play| play.living("ghost").iter().filter(|ghost| ghost.velocity.y > 1.0).count();
    play.wait(2);
    assert!(moving(&play) <= 4);
    play.wait(8);
    assert_eq!(moving(&play), 8);
}
