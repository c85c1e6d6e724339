//! The same quest, start and input always give the same world.

use crate::harness::*;
use crate::player::ALL_SIX;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use wickmoor_quest::{Quest, Source};
use wickmoor_sim::Replay;

fn replay(recording: &Recording, quest: &Quest, heavy: bool) -> Result<u64, String> {
    let mut replay = Replay::new(recording, quest, heavy)?;
    while replay.step(&mut Vec::new())? {}
    Ok(replay.world().hash())
}

fn fight() -> Play {
    let mut play = Play::scene("boss", 7);
    (0..300).for_each(|_| play.fight(&ALL_SIX, Vec2::ZERO));
    play
}

#[test]
fn text_and_pack_give_equal_quests_and_equal_hashes_after_a_recorded_fight() {
    let (play, packed) = (fight(), compile(Source::from_pack(&SHIPPED.source().to_pack()).unwrap()));
    assert!(packed == *SHIPPED && play.the("snuffer").health < play.the("snuffer").stat(Stat::MaxHealth));
    assert_eq!(replay(&play.recording, &packed, false), Ok(play.world.hash()));
}

#[test]
fn a_recording_carries_its_rules_and_says_where_other_rules_diverge() {
    let play = fight();
    let recording = Recording::from_bytes(&play.recording.to_bytes()).unwrap();
    assert_eq!(replay(&recording, &compile(recording.source().clone()), true), Ok(play.world.hash()));
    let slower = Play::edited("boss", 0, "scenes/boss.kdl", "speed=2.2", "speed=2.1").quest;
    let tick: u64 = replay(&recording, &slower, false).unwrap_err().rsplit(' ').next().unwrap().parse().unwrap();
    assert!((120..400).contains(&tick), "he first walks after two seconds, not at tick {tick}");
}

const SCENES: [&str; 8] = ["village", "archery", "fortress", "maze", "house", "crypt", "moor", "boss"];
const BUTTONS: [Button; 8] = [
    Button::Talk,
    Button::Action,
    Button::Click,
    Button::Second,
    Button::Back,
    Button::Retry,
    Button::Next,
    Button::Slot(5),
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 6, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn random_input_keeps_everyone_on_the_map_and_replays_in_heavy_mode(
        seed in 0u64..1000,
        moves in prop::collection::vec((-1f32..1.0, -1f32..1.0, 0usize..8, 0u8..6, 1u32..30), 60),
    ) {
        for scene in SCENES {
            let mut play = Play::scene(scene, seed);
            for &(x, y, button, slot, ticks) in &moves {
                let input = walk(x * 2.0, y * 2.0).aiming(play.hero().at + vec2(y, x) * 9.0).holding(Button::Slot(slot));
                play.step(input.pressing(BUTTONS[button]));
                play.hold(input, ticks);
                let size = play.stage().walls.size().as_vec2();
                prop_assert!(play.stage().actors.iter().all(|a| a.at.cmpge(Vec2::ZERO).all() && a.at.cmple(size).all() && a.health >= 0.0));
            }
            prop_assert_eq!(replay(&play.recording, &SHIPPED, true), Ok(play.world.hash()));
            prop_assert_eq!(play.faults(), Vec::<&str>::new());
        }
    }
}
