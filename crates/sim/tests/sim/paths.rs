//! Finding the way: round cells, shapes and props, alone and in a horde.

use crate::harness::*;
use crate::speed::steady_allocations;
use crate::yard::{WOLF_SPEED, Yard, anywhere};
use wickmoor_sim::Random;
use wickmoor_tilemap::{Grid, Steps};

const YARD_SIZE: IVec2 = ivec2(20, 14);
const YARDS_OF_EACH_SORT: u64 = 12;

fn gap_to_hero(play: &Play, actor: &Actor) -> f32 {
    actor.position().distance(play.hero().position())
}

/// Checks, on yards with so many walls, shapes and props, that chasers of each width arrive by a nearly shortest walk.
fn assert_chasers_arrive(counts: [u32; 3]) {
    let mut chases = 0;
    for seed in 0..YARDS_OF_EACH_SORT {
        let random = &mut Random::new(seed);
        let mut yard = Yard::random(random, YARD_SIZE, counts);
        let hero_at = anywhere(random, YARD_SIZE - 2) + 1.0;
        yard.props.retain(|(centre, size)| centre.distance(hero_at) > size + 0.9);
        let radius = [0.35, 0.2, 0.43, 0.7][seed as usize % 4];
        let distances = yard.true_distances(&yard.play(hero_at, "", ""), radius);
        let Some(&furthest) = distances.last() else { continue };
        for (start, tiles) in [furthest, distances[random.below(distances.len())]] {
            let mut play =
                yard.play(hero_at, &format!("place \"wolf\" {} {} {{ size {radius}; }}", start.x, start.y), "");
            play.wait(((tiles * 1.2 + 1.5) / WOLF_SPEED * 60.0) as u32);
            let wolf = play.first("wolf");
            assert!(gap_to_hero(&play, wolf) < 0.3, "seed {seed}: from {start} it got to {}", wolf.position());
            chases += 1;
        }
    }
    assert!(chases >= YARDS_OF_EACH_SORT);
}

#[test]
fn chasers_take_a_short_way_round_cells() {
    assert_chasers_arrive([16, 0, 0]);
}

#[test]
fn chasers_take_a_short_way_round_shapes() {
    assert_chasers_arrive([0, 16, 0]);
}

#[test]
fn chasers_take_a_short_way_round_props() {
    assert_chasers_arrive([0, 0, 30]);
}

#[test]
fn chasers_take_a_short_way_round_all_three() {
    assert_chasers_arrive([6, 7, 10]);
}

#[test]
fn chasers_with_momentum_or_great_speed_do_not_orbit() {
    for seed in 0..YARDS_OF_EACH_SORT {
        let yard = Yard::random(&mut Random::new(seed), YARD_SIZE, [10, 4, 0]);
        let hero_at = YARD_SIZE.as_vec2() / 2.0;
        let Some(&(start, tiles)) = yard.true_distances(&yard.play(hero_at, "", ""), 0.35).last() else { continue };
        for manner in [r#"glide="0.6s""#, r#"glide="0.3s" diagonals=#false"#, "speed=40"] {
            let scene = format!(r#"place "dog" {} {}"#, start.x, start.y);
            let mut play =
                yard.play(hero_at, &scene, &format!(r#"actor "dog" {{ speed 5; move "chase" to="hero" {manner}; }}"#));
            let most_ticks = (tiles * 2.5 + 5.0) / WOLF_SPEED * 60.0;
            play.until(most_ticks as u32, |play| gap_to_hero(play, play.first("dog")) < 0.7);
        }
    }
}

#[test]
fn the_hero_is_led_into_a_doorway_between_shapes_but_only_slides_along_a_slope() {
    for thickness in [0.0, 1.0] {
        let mut play = parted_yard(6.5, 0.875, thickness).play(vec2(8.0, 6.25), "", "");
        play.hold(walk(1.0, 0.0), 80);
        assert!(play.hero().position().x > 12.0, "{thickness} thick");
    }
    let mut play = Yard::bare(YARD_SIZE).line(vec2(4.0, 1.0), vec2(16.0, 13.0)).play(vec2(3.0, 3.0), "", "");
    for _ in 0..90 {
        play.step(walk(1.0, 0.0));
        assert!(play.hero().position().x > play.hero().previous_position.x);
    }
}

/// A yard that is parted by a wall of some thickness, with one doorway in it.
fn parted_yard(doorway_top: f32, doorway_width: f32, thickness: f32) -> Yard {
    let mut yard = Yard::bare(YARD_SIZE);
    for [top, bottom] in [[0.0, doorway_top], [doorway_top + doorway_width, 14.0]] {
        yard = if thickness == 0.0 {
            yard.line(vec2(10.3, top), vec2(10.3, bottom))
        } else {
            yard.shape(vec2(9.9, top), vec2(thickness, bottom - top), 0.0, "")
        };
    }
    yard
}

#[test]
fn a_doorway_is_found_wherever_it_falls_on_the_grid_by_those_who_fit_it() {
    let counter = r#"place "wolf" 15 2 { every "0.1s" { set "n" "steps(hero)"; }; }"#;
    for thickness in [0.0, 0.1, 3.0] {
        for pixel in 0..8 {
            for (width_in_pixels, fits) in [(14.0, true), (12.0, true), (11.0, false)] {
                let yard = parted_yard(9.4 + pixel as f32 / 16.0, width_in_pixels / 16.0, thickness);
                let mut play = yard.play(vec2(5.0, 2.0), counter, "");
                play.wait(10);
                let case = format!("{width_in_pixels} wide, {thickness} thick, at pixel {pixel}");
                assert_eq!((20.0..30.0).contains(&play.variable("n")), fits, "{case}");
                play.wait(270);
                assert_eq!(gap_to_hero(&play, play.first("wolf")) < 0.1, fits, "{case}");
            }
        }
    }
}

#[test]
fn a_narrow_passage_is_followed_at_any_slope() {
    for degrees in (0..90).step_by(8) {
        let along = Vec2::from_angle((degrees as f32).to_radians());
        let [left, right] = [-0.42, 0.42].map(|aside| vec2(6.0, 4.0) + along.perp() * aside);
        let yard = Yard::bare(YARD_SIZE).line(left, left + along * 7.0).line(right, right + along * 7.0);
        let mut play = yard.line(left, right).play(vec2(6.0, 4.0) + along, r#"place "wolf" 2 2"#, "");
        play.until(330, |play| gap_to_hero(play, play.first("wolf")) < 0.1);
    }
}

#[test]
fn a_gap_between_props_is_taken_by_the_narrow_and_gone_round_by_the_wide() {
    let mut yard = Yard::bare(YARD_SIZE);
    yard.props = [3.0, 4.0, 5.0, 6.0, 7.9, 8.9, 9.9, 10.9].map(|y| (vec2(10.0, y), 0.5)).to_vec();
    for (size, takes_gap) in [(0.35, true), (0.6, false)] {
        let mut play = yard.play(vec2(5.0, 5.0), &format!(r#"place "wolf" 15 5 {{ size {size}; }}"#), "");
        play.until(200, |play| play.first("wolf").position().x < 10.0);
        assert_eq!(play.first("wolf").position().y > 6.0, takes_gap);
        play.until(200, |play| gap_to_hero(play, play.first("wolf")) < 0.1);
    }
}

#[test]
fn a_way_that_a_fixed_actor_bars_is_taken_once_it_has_gone() {
    let scene = r#"place "wolf" 35 15.5; place "post" 30.5 15.5 { after "5s" { remove; }; }"#;
    let mut play = Play::room(scene, "", r#"actor "wolf" { speed 9; move "chase" to="hero" keep=1; }"#);
    play.wait(299);
    assert!(play.first("wolf").position().x > 30.0);
    play.until(330, |play| gap_to_hero(play, play.first("wolf")) <= 1.0);
}

/// An actor that goes to a place, and counts in `n` when it is done.
fn page(to: &str) -> String {
    format!(r#"actor "page" {{ speed 5; state "going" {{ move "go" to="{to}"; done {{ set "n" "n + 1"; }}; }}; }}"#)
}

#[test]
fn go_is_done_on_reaching_what_it_was_sent_to() {
    for (host, gap) in [(r#"body "fixed"; size 0.5"#, 0.85), (r#"body "fixed"; size 3"#, 3.35), ("size 0.35", 0.7)] {
        for to in ["well", "point(20, 10)"] {
            let top = format!("{}; actor \"well\" {{ {host}; }}", page(to));
            let mut play = Play::room(r#"place "page" 35 5; place "well" 20 10"#, "", &top);
            play.until(330, |play| play.variable("n") == 1.0);
            let is_pushed_aside = to != "well" && !host.contains("fixed");
            if !is_pushed_aside {
                assert_near(play.first("page").position().distance(vec2(20.0, 10.0)), gap, 0.1);
            }
        }
    }
}

#[test]
fn all_who_are_sent_to_one_spot_are_done() {
    let mut play = Play::room(r#"spread "page" 12"#, "", &page("point(20, 10)"));
    play.until(600, |play| play.variable("n") == 12.0);
}

#[test]
fn a_go_that_cannot_arrive_gets_as_near_as_it_can_and_is_done() {
    let yard = Yard::bare(YARD_SIZE).wall(ivec2(10, 0), IVec2::Y, 14).wall(ivec2(6, 0), IVec2::Y, 10);
    let mut play = yard.play(vec2(1.0, 13.0), r#"place "page" 2 2"#, &page("point(15, 3.5)"));
    play.until(360, |play| play.variable("n") == 1.0);
    assert!(play.first("page").position().distance(vec2(9.65, 3.5)) < 1.5);
}

#[test]
fn the_nearest_place_to_a_goal_across_a_wall_is_one_that_can_be_walked_to() {
    let parted = Yard::bare(YARD_SIZE).wall(ivec2(10, 0), IVec2::Y, 14);
    let fenced = parted.clone().line(vec2(7.0, 0.0), vec2(7.0, 14.0));
    for (yard, nearest_x) in [(parted, 9.65), (fenced, 6.65)] {
        let yard = yard.wall(ivec2(4, 0), IVec2::Y, 10);
        let mut play = yard.play(vec2(1.0, 13.0), r#"place "page" 2 2; place "post" 18 12"#, &page("point(15, 3.5)"));
        play.until(420, |play| play.variable("n") == 1.0);
        let position = play.first("page").position();
        assert!(position.distance(vec2(15.0, 3.5)) < 15.0 - nearest_x + 1.5, "it got to {position}");
    }
}

#[test]
fn a_far_chaser_follows_a_hero_who_moves_among_close_walls_by_a_short_way() {
    let mut yard = Yard::bare(ivec2(130, 8));
    for x in (4..128).step_by(4) {
        yard = yard.wall(ivec2(x, x % 8 / 2), IVec2::Y, 6);
    }
    let mut play = yard.play(vec2(122.0, 4.5), r#"place "wolf" 1.5 4.5"#, "");
    let cells = play.stage().walls.path(ivec2(1, 4), ivec2(122, 4), Steps::Straight).unwrap();
    for tick in 0..(cells.len() as f32 / WOLF_SPEED * 60.0) as u32 {
        play.step(idle().walking(Vec2::from_angle(tick as f32 * 0.1)));
    }
    assert!(gap_to_hero(&play, play.first("wolf")) < 2.0);
}

/// A field of scattered walls with a pen in its middle, which may have a gap in one side.
fn field_with_pen(size: IVec2, gap: i32) -> Yard {
    let mut yard = Yard::random(&mut Random::new(1), size, [size.element_product() as u32 / 90, 0, 0]);
    let corner = size / 2 - 3;
    yard.is_wall =
        Grid::from_fn(size, |cell| yard.is_wall.get(cell) == Some(true) && (cell - size / 2).abs().max_element() > 5);
    let yard = yard.wall(corner, IVec2::X, 7).wall(corner, IVec2::Y, 7).wall(corner + 6, IVec2::NEG_X, 7);
    yard.wall(corner + 6, IVec2::NEG_Y, 6 - gap)
}

#[test]
fn those_who_cannot_arrive_gather_all_round_and_mostly_stand() {
    let mut play = field_with_pen(ivec2(40, 40), 0).play(vec2(20.5, 20.5), r#"spread "wolf" 40 clear=8"#, "");
    play.wait(600);
    let wolves = play.living("wolf");
    assert!(wolves.iter().all(|wolf| gap_to_hero(&play, wolf) < 7.0));
    for side in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        assert!(wolves.iter().any(|wolf| (wolf.position() - play.hero().position()).dot(side) > 3.0));
    }
    assert!(wolves.iter().filter(|wolf| wolf.velocity == Vec2::ZERO).count() > 25);
}

#[test]
fn every_one_of_a_horde_gets_through_one_gap_to_a_hero_who_moves() {
    let top = r#"actor "bat" extends="wolf" { every 0 if="distance(hero) < 1" { remove; }; }"#;
    let mut play = field_with_pen(ivec2(70, 70), 1).play(vec2(35.5, 35.5), r#"spread "bat" 60 clear=8"#, top);
    for _ in 0..20 {
        play.hold(walk(1.0, 0.0), 25);
        play.hold(walk(-1.0, 0.0), 25);
    }
    assert_eq!(play.living("bat").len(), 0);
}

#[test]
fn steps_counts_the_cells_of_the_shortest_walk_whatever_it_is_compared_with() {
    let top = r#"actor "gauge" { body "floats"; every 0 {
        set "near" "steps(hero) < 9"; set "level" "12 == steps(hero)"; set "far" "steps(hero) >= 1000000"
        set "n" "steps(hero)" if="time > 1s"; }; }
        flag "near"; flag "level"; flag "far""#;
    for seed in 0..YARDS_OF_EACH_SORT {
        let random = &mut Random::new(seed);
        let yard = Yard::random(random, YARD_SIZE, [20, 0, 0]);
        let gauge_at = anywhere(random, YARD_SIZE);
        let scene = format!("place \"gauge\" {} {}", gauge_at.x, gauge_at.y);
        let mut play = yard.play(anywhere(random, YARD_SIZE), &scene, top);
        for leg in 0..12 {
            play.hold(idle().walking(random.direction()), 20);
            play.wait(1);
            let path = play.stage().walls.path(cell_of(gauge_at), cell_of(play.hero().position()), Steps::Straight);
            let steps = path.map_or(1e6, |cells| cells.len() as f64 - 1.0);
            let truths = ["near", "level", "far"].map(|name| play.variable(name) == 1.0);
            assert_eq!(truths, [steps < 9.0, steps == 12.0, steps == 1e6], "seed {seed}");
            assert_eq!(play.variable("n"), if leg < 2 { 0.0 } else { steps }, "seed {seed}");
        }
    }
}

/// Chasers of the hero, of one another and of a post, some of which cannot arrive, and walkers with goals of their own.
fn busy_field(scene_lines: &str) -> Play {
    let top = r#"actor "dog" { speed 3; size 0.25; move "chase" to="wolf"; every 0 { set "n" "n + steps(hero)"; }; }
        actor "pot" { body "fixed"; size 0.8; after "1s" { remove; }; }
        actor "gate" { body "floats"; state "shut" { blocks width=5; after "1s" goto="open"; }
            state "open" { after "1s" goto="shut"; } }
        actor "dam" { body "floats"; state "shut" { blocks height=40; after "random(0.5, 2)" goto="open"; }
            state "open" { after "random(0.2, 1)" goto="shut"; } }
        actor "moth" { speed 2; move "chase" to="post" diagonals=#false; }
        actor "page" { speed 5; state "going" { move "go" to="anywhere(field)"; done goto="going"; }; }"#;
    let scene = format!(
        r#"{scene_lines}
        marker "field" 0 0 width=60 height=40; place "post" 30.5 20.5; prop "dot" 12 12 size=1.5
        spread "wolf" 12; spread "dog" 4; spread "moth" 6; spread "page" 6"#
    );
    field_with_pen(ivec2(60, 40), 0).line(vec2(5.0, 5.0), vec2(20.0, 9.0)).play(vec2(4.0, 30.0), &scene, top)
}

fn circling(tick: u32) -> Input {
    idle().walking(Vec2::from_angle(tick as f32 * 0.03))
}

/// A new thread has nothing kept from earlier searches.
#[test]
fn what_is_kept_from_earlier_searches_changes_nothing() {
    let changing = r#"place "gate" 10 27; place "gate" 16 31; every "0.2s" { spawn "pot" at="near(hero, 4)"; }"#;
    let parting = format!(r#"{changing}; place "dam" 22.5 39.9; place "dam" 45.5 39.9; place "gate" 22 27"#);
    for scene_lines in ["", "turns", changing, &parting] {
        let mut play = busy_field(scene_lines);
        for stretch in 0..12 {
            let mut fresh = World::from_bytes(&play.world.to_bytes()).unwrap();
            let quest = play.quest.clone();
            let ticks = stretch * 30..(stretch + 1) * 30;
            for tick in ticks.clone() {
                play.step(circling(tick));
            }
            let on_new_thread = std::thread::spawn(move || {
                for tick in ticks {
                    fresh.step(&quest, circling(tick), &mut Vec::new());
                }
                fresh.hash()
            });
            assert_eq!(on_new_thread.join().unwrap(), play.world.hash());
        }
    }
}

#[test]
fn a_steady_tick_of_seekers_allocates_nothing() {
    for turns in ["", "turns"] {
        assert_eq!(steady_allocations(busy_field(turns), 400, circling), 0, "{turns}");
    }
}

/// Lets some turns pass, in which the hero steps back and forth.
fn pass_turns(play: &mut Play, count: u64) {
    let end = play.stage().time_ticks + count * 60;
    for tick in 0..count * 40 {
        if play.stage().time_ticks < end {
            play.step(if tick % 4 > 0 { idle() } else { walk(0.0, if tick % 24 < 12 { 1.0 } else { -1.0 }) });
        }
    }
    assert_eq!(play.stage().time_ticks, end);
}

#[test]
fn in_turns_a_chaser_goes_round_thin_walls_fixed_actors_and_those_who_stand_about() {
    let row_of = |kind: &str| (3..10).map(|y| format!("place \"{kind}\" 12.5 {y}.5\n")).collect::<String>();
    let bare = Yard::bare(YARD_SIZE);
    let fenced = bare.clone().line(vec2(12.0, 2.0), vec2(12.0, 11.0));
    for (yard, row) in [(&fenced, String::new()), (&bare, row_of("post")), (&bare, row_of("idler"))] {
        let mut play = yard.play(vec2(2.5, 6.5), &format!("turns; {row} place \"wolf\" 17.5 6.5"), r#"actor "idler""#);
        pass_turns(&mut play, 20);
        assert!(gap_to_hero(&play, play.first("wolf")) < 2.5, "{row}");
    }
}

#[test]
fn in_turns_go_is_done_beside_what_it_was_sent_to() {
    let scene = r#"turns; place "page" 17.5 6.5; place "post" 12.5 6.5"#;
    let mut play = Yard::bare(YARD_SIZE).play(vec2(2.5, 6.5), scene, &page("post"));
    pass_turns(&mut play, 4);
    assert_eq!(play.variable("n"), 1.0);
    assert_eq!(cell_of(play.first("page").position()), ivec2(13, 6));
}
