//! What keeps the rules quick. Times are for `scripts/bench`.

use crate::harness::*;
use crate::sampler::SAMPLER;

/// The allocations over some ticks, after as many ticks have let every list grow to its size.
pub(crate) fn steady_allocations(mut play: Play, ticks: u32, input_at: impl Fn(u32) -> Input) -> u64 {
    // The list of events is the caller's.
    play.events.reserve(256);
    run_unrecorded(&mut play, 0..ticks, &input_at);
    allocation_counter::measure(|| run_unrecorded(&mut play, ticks..2 * ticks, &input_at)).count_total
}

fn run_unrecorded(play: &mut Play, ticks: std::ops::Range<u32>, input_at: impl Fn(u32) -> Input) {
    for tick in ticks {
        play.events.clear();
        play.world.step(&play.quest, input_at(tick), &mut play.events);
        assert!(play.is_playing());
    }
}

#[test]
fn a_steady_tick_with_paths_round_walls_areas_homing_shots_and_mail_allocates_nothing() {
    let top = r#"actor "wolf" { side "night"; health 1e6; speed 0.2; range 40
            on "hit" { send "ouch" to="scene" after="0.2s"; }
            state "hunt" { move "chase" to="hero"; when "steps(hero) < 0" goto="bite"; after "0.5s" goto="bite"; }
            state "bite" ability="bite" { done goto="hunt"; } }
        ability "bite" { windup "0.2s"; area "circle" radius=3; heal 1; }
        ability "dart" { cooldown "0.3s"; projectile speed=9; motion "homing"; damage 1; }"#;
    let scene = r#"place "wolf" 36 3; place "wolf" 12 10; on "ouch" { set "n" "n + 1"; }"#;
    let play = Play::room(scene, r#"hotbar "dart""#, top);
    let pacing = |tick| walk(if tick % 60 < 30 { 0.3 } else { -0.3 }, 0.0).holding(Button::Action);
    assert_eq!(steady_allocations(play, 600, pacing), 0);
}

#[test]
fn waiting_for_the_heros_turn_allocates_nothing() {
    assert_eq!(steady_allocations(Play::scene(SAMPLER.clone(), "vault", 1), 100, |_| idle()), 0);
}

/// A battle of many shots that fly by some `motion`, with an onlooker of some size in a far corner.
fn battle(motion: &str, onlooker_size: f32) -> Play {
    let top = format!(
        r#"actor "far" {{ body "floats"; size {onlooker_size}; }}
        actor "gun" {{ side "a"; health 1000; size 0.3; speed 3; move "wander"; every "0.2s" {{ cast "ring"; }}; }}
        actor "foe" extends="gun" {{ side "b"; size 0.7; on "hit" {{ spawn "chip" if="dice(40) == 1"; }}; }}
        actor "chip" {{ health 2; size 0.5; on "died" {{ remove "gun" if="dice(60) == 1"; }}; }}
        ability "ring" {{ pattern count=9 fan=360; projectile speed="random(2, 70)" size=0.15 pierce=1; damage 1
            motion {motion}; }}"#
    );
    let mut play = Play::room(r#"place "far" 38 1; spread "gun" 5; spread "foe" 5"#, "health 1e6", &top);
    play.wait(900);
    play
}

/// Straight shots that are out of everyone's reach take a short cut. Homing ones that find nobody fly alike without it.
#[test]
fn the_short_cut_for_many_shots_changes_nothing() {
    let without = battle(r#""homing" range=0 turn=0"#, 0.0);
    assert!(without.events.len() > 1000);
    for onlooker_size in [0.0, 13.0] {
        let with_short_cut = battle(r#""straight""#, onlooker_size);
        let positions = |play: &Play| play.stage().shots.iter().map(|shot| shot.position).collect::<Vec<_>>();
        assert_eq!(with_short_cut.events, without.events);
        assert_eq!(positions(&with_short_cut), positions(&without));
        assert_eq!(with_short_cut.living("gun"), without.living("gun"));
        assert_eq!(with_short_cut.living("chip"), without.living("chip"));
        assert_eq!(with_short_cut.hero(), without.hero());
    }
}
