//! The same quest, start and input always give the same world.

use crate::harness::*;
use crate::sampler::{SAMPLER, SAMPLER_SCENES, mashing};
use proptest::prelude::{ProptestConfig, Strategy, prop_assert, prop_assert_eq, proptest};
use proptest::test_runner::RngSeed;
use wickmoor_sim::{Replay, ReplayError};

/// The hash of the world at the end of a recording.
fn replay(recording: &Recording, quest: &Quest, is_heavy: bool) -> Result<u64, ReplayError> {
    let mut replay = Replay::new(recording, quest, is_heavy).unwrap();
    while replay.step(&mut Vec::new())? {}
    Ok(replay.world().hash())
}

fn fight() -> Play {
    let mut play = Play::scene(SAMPLER.clone(), "room", 7);
    for tick in 0..900 {
        play.step(mashing(tick).assisted(Assists {
            spared_quarters: 1,
            repeats: true,
            slowed: false,
            extra_checkpoints: tick % 50 < 20,
        }));
    }
    assert!(play.count_events(|event| matches!(event, Event::Harm(_))) > 5);
    play
}

#[test]
fn text_and_pack_give_equal_quests_and_equal_hashes_after_a_recorded_fight() {
    let play = fight();
    let packed = compile(Source::from_pack(&SAMPLER.source().to_pack()).unwrap());
    assert!(packed == *SAMPLER);
    assert_eq!(replay(&play.recording, &packed, false), Ok(play.world.hash()));
}

#[test]
fn a_recording_carries_its_rules_and_its_assists() {
    let play = fight();
    let opened = Recording::from_bytes(&play.recording.to_bytes()).unwrap();
    assert!(opened.inputs().eq(play.recording.inputs()));
    assert_eq!(replay(&opened, &compile(opened.source().clone()), true), Ok(play.world.hash()));
}

#[test]
fn a_replay_says_where_other_rules_diverge() {
    let mut play = Play::room(r#"after "1s" { set "n" 1; }"#, "", "");
    play.wait(100);
    let other_rules = edited(&play.quest, r#"set "n" 1"#, r#"set "n" 2"#);
    assert_eq!(replay(&play.recording, &other_rules, false), Err(ReplayError::Diverged { tick: 60 }));
}

#[test]
fn a_world_hashes_alike_whatever_the_words_of_its_texts() {
    let top = r#"dialogue "talk" speaker="Anne" { say "You have {n}." { choice "Yes" detail="Free"; }; }"#;
    let english = Play::room(r#"enter { dialogue "talk"; ending "The end" "Goodbye"; }"#, "", top);
    let mut quest = english.quest.clone();
    for (old, new) in
        [("You have", "Vous avez"), ("Yes", "Oui"), ("Free", "Gratuit"), ("The end", "Fin"), ("Goodbye", "Adieu")]
    {
        quest = edited(&quest, old, new);
    }
    let french = Play::scene(quest, "room", 0);
    assert_eq!(french.line().as_deref(), Some("Vous avez 0."));
    assert_eq!(french.world.hash(), english.world.hash());
}

#[test]
fn a_recording_holds_only_the_files_that_the_quest_uses() {
    let mut source = room_quest("", "", "").source().clone();
    source.insert("diary.txt", b"Private");
    source.insert("sums/accounts.csv", b"1,2");
    let recording = Recording::new(&compile(source), &Start::default());
    let opened = Recording::from_bytes(&recording.to_bytes()).unwrap();
    assert_eq!(opened.source().paths().collect::<Vec<_>>(), ["art/dot.svg", "room.kdl", "room.txt", "test.kdl"]);
}

#[test]
fn a_recording_that_begins_from_an_impossible_save_is_refused() {
    let mut start = Start::default();
    start.progress.flags.insert("coins".into(), 1e300);
    let bytes = Recording::new(&SAMPLER, &start).to_bytes();
    assert_eq!(Recording::from_bytes(&bytes), Err(wickmoor_sim::RecordingError::BadStart));
}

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

/// One press, and what is then held for some ticks.
#[derive(Clone, Copy, Debug)]
struct Gesture {
    direction: Vec2,
    pressed: Button,
    held_slot: u8,
    ticks: u32,
}

fn any_gesture() -> impl Strategy<Value = Gesture> {
    let parts = (-1f32..1.0, -1f32..1.0, 0..BUTTONS.len(), 0u8..6, 1u32..30);
    parts.prop_map(|(x, y, button, held_slot, ticks)| Gesture {
        direction: vec2(x, y),
        pressed: BUTTONS[button],
        held_slot,
        ticks,
    })
}

fn make_gesture(play: &mut Play, gesture: Gesture) {
    let aim = play.hero().position() + gesture.direction.perp() * 9.0;
    let input = idle().walking(gesture.direction * 2.0).aiming(aim).holding(Button::Slot(gesture.held_slot));
    play.step(input.pressing(gesture.pressed));
    play.hold(input, gesture.ticks);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 6,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn random_input_keeps_everyone_on_the_map_and_replays_in_heavy_mode(
        seed in 0u64..1000,
        gestures in proptest::collection::vec(any_gesture(), 60),
    ) {
        for scene in SAMPLER_SCENES {
            let mut play = Play::scene(SAMPLER.clone(), scene, seed);
            for &gesture in &gestures {
                make_gesture(&mut play, gesture);
                let size = play.stage().walls.size().as_vec2();
                for actor in &play.stage().actors {
                    prop_assert_eq!(actor.position(), actor.position().clamp(Vec2::ZERO, size));
                    prop_assert!(actor.health >= 0.0);
                }
            }
            prop_assert_eq!(replay(&play.recording, &SAMPLER, true), Ok(play.world.hash()));
            prop_assert_eq!(play.faults(), Vec::<String>::new());
        }
    }
}
