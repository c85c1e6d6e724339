//! The engine's promises, held against the shipped scenes: replays, packs, reloading, skipping and allocation.

use super::player::ALL_SIX;
use super::setup::{SCENES, SHIPPED, edited_quest};
use crate::harness::*;
use proptest::prelude::{ProptestConfig, Strategy, prop, prop_assert, prop_assert_eq, proptest};
use proptest::test_runner::RngSeed;
use std::sync::Arc;
use wickmoor_sim::ReplayError;

/// Half a minute of the fight with the boss.
fn recorded_fight() -> Play {
    let mut play = Play::scene("boss", 7);
    play.read_until(|play| play.scene_state() == "duel");
    for _ in 0..300 {
        play.fight(ALL_SIX, Vec2::ZERO);
    }
    play
}

#[test]
fn text_and_pack_give_equal_quests_and_equal_hashes_after_a_recorded_fight() {
    let play = recorded_fight();
    let boss = play.the("snuffer");
    assert!(boss.health < boss.stat(Stat::MaxHealth));
    let packed = compile(Source::from_pack(&SHIPPED.source().to_pack()).unwrap());
    assert!(packed == *SHIPPED);
    assert_eq!(replay(&play.recording, &packed, false).unwrap().hash(), play.world.hash());
}

#[test]
fn a_recording_carries_its_rules_and_says_where_other_rules_diverge() {
    let play = recorded_fight();
    let recording = Recording::from_bytes(&play.recording.to_bytes()).unwrap();
    let carried_rules = compile(recording.source().clone());
    assert_eq!(replay(&recording, &carried_rules, true).unwrap().hash(), play.world.hash());

    let slower = edited_quest(&["scenes/boss-snuffer.kdl"], |text| text.replace("speed=2.2", "speed=2.1"));
    let Err(ReplayError::Diverged { tick }) = replay(&recording, &slower, false) else { panic!("it did not diverge") };
    let duel_ticks = u64::from(30 * SECOND);
    assert!(tick > play.world.ticks() - duel_ticks, "he does not walk before the duel, at tick {tick}");
}

/// A press of one button, and then some ticks of walking with a slot held.
#[derive(Clone, Debug)]
struct RandomMove {
    direction: Vec2,
    button: Button,
    slot: u8,
    ticks: u32,
}

fn random_move() -> impl Strategy<Value = RandomMove> {
    let buttons = prop::sample::select(vec![
        Button::Talk,
        Button::Action,
        Button::Click,
        Button::Second,
        Button::Back,
        Button::Retry,
        Button::Next,
        Button::Dodge,
        Button::Slot(5),
    ]);
    let parts = (-1f32..1.0, -1f32..1.0, buttons, 0u8..6, 1u32..30);
    parts.prop_map(|(x, y, button, slot, ticks)| RandomMove { direction: vec2(x, y), button, slot, ticks })
}

fn make_move(play: &mut Play, chosen: &RandomMove) {
    let aim = play.hero().position() + vec2(chosen.direction.y, chosen.direction.x) * 9.0;
    let input = idle().walking(chosen.direction * 2.0).aiming(aim).holding(Button::Slot(chosen.slot));
    play.step(input.pressing(chosen.button));
    play.hold(input, chosen.ticks);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn random_input_keeps_everyone_on_the_map_and_replays_in_heavy_mode(
        seed in 0u64..1000,
        moves in prop::collection::vec(random_move(), 60),
    ) {
        for scene in SCENES {
            let mut play = Play::scene(scene, seed);
            for chosen in &moves {
                make_move(&mut play, chosen);
                let size = play.stage().walls.size().as_vec2();
                for actor in &play.stage().actors {
                    prop_assert_eq!(actor.position(), actor.position().clamp(Vec2::ZERO, size));
                    prop_assert!(actor.health >= 0.0);
                }
            }
            prop_assert_eq!(replay(&play.recording, &SHIPPED, true).unwrap().hash(), play.world.hash());
            play.assert_no_faults();
        }
    }
}

/// Walking in a circle, and now and then talking and casting.
fn mashing(tick: u32) -> Input {
    let input = idle().walking(Vec2::from_angle(tick as f32 / 50.0));
    if tick.is_multiple_of(9) {
        input.pressing(Button::Slot((tick / 9 % 6) as u8)).pressing(Button::Talk)
    } else {
        input
    }
}

#[test]
fn reloading_with_no_edit_changes_nothing_and_nor_does_tracing() {
    for scene in SCENES {
        let mut play = Play::scene(scene, 1);
        let mut traced = play.world.clone();
        traced.enable_tracing();
        for tick in 0..900 {
            play.step(mashing(tick));
            traced.step(&SHIPPED, mashing(tick), &mut Vec::new());
            if tick.is_multiple_of(31) {
                assert!(play.world.reloaded(&SHIPPED, &SHIPPED) == traced, "{scene} at tick {tick}");
            }
        }
    }
}

/// The shipped quest with one more of everything at the front, so that every id differs.
fn renumbered_quest() -> Arc<Quest> {
    let first = r#"flag "aa"; actor "aa" { side "aa"; on "aa" { send "aa"; }; }; ability "aa"; dialogue "aa"
        scene "aa" extends="boss" { marker "aa" 1 1; var "ab"; }"#;
    let mut source = SHIPPED.source().clone();
    source.insert("a.kdl", first.as_bytes());
    source.insert("art/a.svg", b"<svg/>");
    compile(source)
}

fn assert_everyone_is_in_place(before: &World, after: &World, moment: &str) {
    assert_eq!(after.stage().shots.len(), before.stage().shots.len(), "{moment}");
    assert_eq!(after.stage().actors.len(), before.stage().actors.len(), "{moment}");
    for (old, new) in before.stage().actors.iter().zip(&after.stage().actors) {
        assert_eq!(new.position(), old.position(), "{moment}");
        assert_eq!(new.health, old.health, "{moment}");
        assert_eq!(new.machine, old.machine, "{moment}");
    }
}

#[test]
fn an_edit_that_renumbers_everything_is_survived_with_everyone_in_place() {
    let renumbered = renumbered_quest();
    for scene in SCENES {
        let mut world = Play::scene(scene, 2).world;
        let mut current: &Quest = &SHIPPED;
        let mut other: &Quest = &renumbered;
        for tick in 0..900 {
            world.step(current, mashing(tick), &mut Vec::new());
            if tick.is_multiple_of(23) {
                let reloaded = world.reloaded(current, other);
                assert_everyone_is_in_place(&world, &reloaded, &format!("{scene} at tick {tick}"));
                world = reloaded;
                std::mem::swap(&mut current, &mut other);
            }
        }
    }
}

#[test]
fn skipping_a_trial_gives_the_first_medal_and_the_reward_but_no_score() {
    let tables = SHIPPED.tables();
    for (scene, trial) in tables.trials() {
        let mut play = Play::scene(&scene.name, 1);
        play.press(Button::Skip);
        assert_eq!(play.world.outcome(), Outcome::Won);
        assert_eq!(play.medal(&scene.name), Some(Medal::Bronze));
        assert!(play.world.progress().is_assisted(&scene.name));
        assert_eq!(play.world.progress().trials[&scene.name].best, None);
        assert_eq!(play.variable(&tables[trial.reward.as_ref().unwrap().flag].name), 1.0);
    }
}

/// The allocations over some idle ticks, after as many ticks have let every list grow to its size.
fn steady_allocations(quest: &Quest, mut world: World, ticks: u32) -> u64 {
    // The list of events is the caller's.
    let mut events = Vec::with_capacity(256);
    run_idle(quest, &mut world, &mut events, ticks);
    allocation_counter::measure(|| run_idle(quest, &mut world, &mut events, ticks)).count_total
}

/// Plays idle ticks, without the harness's recording and list of all events.
fn run_idle(quest: &Quest, world: &mut World, events: &mut Vec<Event>, ticks: u32) {
    for _ in 0..ticks {
        events.clear();
        world.step(quest, idle(), events);
        assert_eq!(world.outcome(), Outcome::Playing);
    }
}

#[test]
fn a_scene_at_rest_allocates_nothing() {
    for scene in ["village", "archery", "crypt", "moor"] {
        assert_eq!(steady_allocations(&SHIPPED, Play::scene(scene, 1).world, 10 * SECOND), 0, "{scene}");
    }
}

#[test]
fn a_steady_tick_of_the_swarm_allocates_nothing() {
    let swarm = compile(open_source("../../quests/swarm").borrowing_from(SHIPPED.source()));
    let world = World::new(&swarm, &Start::default()).unwrap();
    assert_eq!(steady_allocations(&swarm, world, 3 * SECOND), 0);
}
