//! What keeps the rules quick. Times are for `scripts/bench`.

use crate::harness::*;
use std::path::Path;
use wickmoor_quest::Source;

/// Over `ticks`, after as many have let every list grow to its size.
fn allocations(mut play: Play, ticks: u32, input: impl Fn(u32) -> Input) -> u64 {
    // The list of events is the caller's.
    play.events.reserve(256);
    let mut run = |range: std::ops::Range<u32>| {
        for tick in range {
            play.events.clear();
            play.world.step(&play.quest, input(tick), &mut play.events);
            assert!(play.playing());
        }
    };
    run(0..ticks);
    allocation_counter::measure(|| run(ticks..2 * ticks)).count_total
}

fn swarm() -> Play {
    let source = Source::open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../quests/swarm")).unwrap();
    Play::new(compile(source.borrowing_from(SHIPPED.source())), &Start::default())
}

#[test]
fn a_steady_tick_of_the_swarm_allocates_nothing() {
    assert_eq!(allocations(swarm(), 180, |_| idle()), 0);
}

#[test]
fn nor_does_one_with_paths_round_walls_areas_homing_shots_and_mail() {
    let top = r#"actor "wolf" { side "night"; health 1e6; speed 0.2; range 40
            on "hit" { send "ouch" to="scene" after="0.2s"; }
            state "hunt" { move "chase" to="hero"; when "steps(hero) < 0" goto="bite"; after "0.5s" goto="bite"; }
            state "bite" ability="bite" { done goto="hunt"; } }
        ability "bite" { windup "0.2s"; area "circle" radius=3; heal 1; }
        ability "dart" { cooldown "0.3s"; projectile speed=9; motion "homing"; damage 1; }"#;
    let play =
        Play::room(r#"place "wolf" 36 3; place "wolf" 12 10; on "ouch" { set "n" "n + 1"; }"#, r#"hotbar "dart""#, top);
    assert_eq!(
        allocations(play, 600, |tick| walk(if tick % 60 < 30 { 0.3 } else { -0.3 }, 0.0).holding(Button::Action)),
        0
    );
}

#[test]
fn nor_do_the_shipped_scenes_at_rest() {
    for scene in ["village", "archery", "crypt", "moor"] {
        assert_eq!(allocations(Play::scene(scene, 1), 600, |_| idle()), 0, "{scene}");
    }
}

/// Shots that are out of everyone's reach take a short cut. One giant in a far corner forbids it.
#[test]
fn the_short_cut_for_many_shots_changes_nothing() {
    let outcome = |size: f32| {
        let top = format!(
            r#"actor "far" {{ body "floats"; size {size}; }}
            actor "gun" {{ side "a"; health 1000; size 0.3; speed 3; move "wander"; every "0.2s" {{ cast "ring"; }}; }}
            actor "foe" extends="gun" {{ side "b"; size 0.7; on "hit" {{ spawn "chip" if="dice(40) == 1"; }}; }}
            actor "chip" {{ health 2; size 0.5; on "died" {{ remove "gun" if="dice(60) == 1"; }}; }}
            ability "ring" {{ pattern count=9 fan=360; projectile speed="random(2, 70)" size=0.15 pierce=1; damage 1; }}"#
        );
        let mut play = Play::room(r#"place "far" 38 1; spread "gun" 5; spread "foe" 5"#, "health 1e6", &top);
        play.wait(900);
        (play.stage().shots.clone(), play.stage().actors.clone(), play.events.len())
    };
    let (short, long) = (outcome(0.0), outcome(4.0));
    assert!(short.2 > 1000, "{}", short.2);
    assert!(short == long);
}

#[test]
fn dividing_by_zero_or_overflowing_gives_a_defined_value_and_one_warning() {
    for (sum, value) in [("7 / (time - time)", 0.0), ("remainder(7, 0)", 0.0), ("-900000 * 900000 * 900000", -1e9)] {
        let mut play = Play::room(&format!(r#"every "0.1s" {{ set "n" "{sum}"; }}"#), "", "");
        play.wait(60);
        assert!(
            play.var("n") == value && matches!(&play.faults()[..], [only] if only.contains("`room` divided by zero")),
            "{sum}"
        );
    }
}
