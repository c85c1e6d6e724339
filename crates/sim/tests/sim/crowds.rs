//! Many actors at once: counting them, finding the nearest, and keeping them apart.

use crate::harness::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// A scene in which flies and wasps drift, breed, are killed and are removed, and the hero notes what it finds.
fn swarming(count: u32, side_in_tiles: u32, range: u32, seed: u64) -> Play {
    let scene = format!(
        r#"marker "air" 0 0 width={side_in_tiles} height={side_in_tiles}
        var "flies" 0; var "to-target" 0; var "to-wasp" 0
        enter {{ spawn "fly" at="anywhere(air)" count={count}; spawn "wasp" at="anywhere(air)" count={count}
            spawn "bee" at="anywhere(air)" count={count}; }}"#
    );
    let hero = format!(
        r#"range {range}
        every 0 {{ set "flies" "count(fly)"; set "to-target" "distance(target)"; set "to-wasp" "distance(wasp)"; }}"#
    );
    let top = r#"actor "fly" { side "night"; body "floats"; health 1; lingers 0.1; move "drift" speed=40
            every 0.1 { damage 1 if="dice(12) == 1"; remove if="dice(12) == 1"; spawn "wasp" if="dice(12) == 1"; }; }
        actor "wasp" extends="fly" { side "dusk"; }
        actor "bee" extends="fly" { side "day"; }"#;
    let map_row = "1 ".repeat(side_in_tiles as usize) + "\n";
    let mut source = room_quest(&scene, &hero, top).source().clone();
    source.insert("room.txt", map_row.repeat(side_in_tiles as usize).as_bytes());
    Play::scene(compile(source), "room", seed)
}

/// The distance from the hero to the nearest of some actors within a range, or a million.
fn least_distance(play: &Play, kinds: &[&str], range: f32) -> f64 {
    let actors = play.stage().actors.iter().filter(|actor| actor.is_alive());
    let of_kinds = actors.filter(|actor| kinds.contains(&play.tables()[actor.kind].name.as_str()));
    let distances = of_kinds.map(|actor| actor.position().distance(play.hero().position()));
    distances.filter(|&distance| distance <= range).fold(1e6, f32::min).into()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn counts_and_nearest_actors_are_those_that_looking_at_everyone_would_find(
        count in 0..40_u32,
        side_in_tiles in 12..150_u32,
        range in prop_oneof![1..12_u32, 12..300_u32],
        seed: u64,
    ) {
        let mut play = swarming(count, side_in_tiles, range, seed);
        for _ in 0..60 {
            let flies = play.stage().actors.iter().skip(2).filter(|actor| actor.is_alive()).count();
            let to_target = least_distance(&play, &["fly", "wasp"], range as f32);
            let to_wasp = least_distance(&play, &["wasp"], f32::MAX);
            play.step(walk(1.0, 0.5));
            prop_assert_eq!(play.variable("flies"), flies as f64);
            prop_assert_eq!(play.variable("to-target"), to_target);
            prop_assert_eq!(play.variable("to-wasp"), to_wasp);
        }
    }
}

/// A heap of bodies of several sizes, in the middle of the room.
fn heap(small_count: u32) -> Play {
    let top = r#"actor "mite" { size 0.15; }; actor "sheep" { size 0.4; }; actor "ox" { size 0.9; }
        actor "whale" { size 3.5; }"#;
    let scene = format!(
        r#"marker "pen" 16 8 width=4 height=4
        enter {{ spawn "mite" at="pen" count={small_count}; spawn "sheep" at="anywhere(pen)" count=60
            spawn "ox" at="anywhere(pen)" count=10; spawn "whale" at="pen"; }}"#
    );
    Play::room(&scene, "", top)
}

#[test]
fn bodies_of_every_size_are_pushed_apart() {
    let mut play = heap(100);
    play.wait(200);
    let bodies = &play.stage().actors.as_slice()[1..];
    for (place, body) in bodies.iter().enumerate() {
        for other in &bodies[..place] {
            let overlap = body.radius() + other.radius() - body.position().distance(other.position());
            assert!(overlap < 0.05, "{:?} and {:?} overlap by {overlap}", body.id, other.id);
        }
    }
}

#[test]
fn a_crowd_plays_on_alike_from_a_snapshot() {
    for mut play in [heap(300), swarming(30, 40, 20, 0)] {
        let mut restored = play.clone();
        for _ in 0..30 {
            restored.world = World::from_bytes(&restored.world.to_bytes()).unwrap();
            restored.step(idle());
            play.step(idle());
        }
        assert_eq!(restored.world.hash(), play.world.hash());
    }
}

#[test]
fn the_kinds_of_a_family_are_told_in_the_order_that_they_appeared() {
    let top = r#"actor "one" { body "floats"; on "go" { set "n" "n * 10 + 1"; }; }
        actor "two" extends="one" { on "go" { set "n" "n * 10 + 2"; }; }"#;
    let scene = r#"enter { spawn "two"; spawn "one"; spawn "two"; }; after 0.1 { send "go" to="one"; }"#;
    let mut play = Play::room(scene, "", top);
    play.wait(10);
    assert_eq!(play.variable("n"), 212.0);
}

#[test]
fn thousands_may_each_count_the_rest_in_every_tick() {
    let top = r#"actor "bee" { body "floats"; state "bold" { when "count(bee) + count(bee) + count(bee) + count(bee) < 9" goto="shy"; }; state "shy"; }"#;
    let mut play = Play::room(r#"enter { spawn "bee" count=2000; spawn "bee" count=2000; }"#, "", top);
    play.wait(2);
    assert_eq!(play.faults().len(), 0);
    assert_eq!(play.states_of(play.living("bee")[3999]), "bold");
}
