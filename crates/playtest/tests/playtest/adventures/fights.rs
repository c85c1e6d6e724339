//! The expert bot as the prover's fighter, with the library's hero.

use super::{compile_cleanly, in_repository, quest_of};
use crate::harness::{Play, SECOND, Start, open_source};
use wickmoor_playtest::Experts;
use wickmoor_prover::{Feat, Fighters};

const ENEMIES: [&str; 6] = ["slime", "bat", "snapdragon", "beetle", "knight", "guard"];
const LONGEST_FIGHT_TICKS: u32 = 90 * SECOND;

/// A hall of 50 by 9 tiles, which is wider than the screen. A pit three tiles wide may cross it.
fn hall_map(moat_column: Option<usize>) -> String {
    let mut row = format!("0{}0\n", "1".repeat(48));
    if let Some(column) = moat_column {
        row.replace_range(column..column + 3, "222");
    }
    let wall = "0".repeat(50) + "\n";
    format!("{wall}{}{wall}", row.repeat(7))
}

fn hall_with(scene_lines: &str, top_lines: &str, map: &str) -> Play {
    let text = format!(
        r#"quest "Fights" start="hall"
        use "parts"
        scene "hall" {{
            tiles "dungeon"; map "rooms.txt"; marker "start" 3.5 4.5; hero "hero" at="start"
            {scene_lines}
        }}
        {top_lines}"#
    );
    let mut play = Play::new(quest_of(&text, map), &Start::default());
    play.wait(SECOND / 2);
    play
}

/// Has an expert beat the one actor of a kind, and gives the health that this cost.
#[track_caller]
fn beat(play: &mut Play, kind: &str, seed: u64) -> f32 {
    let foe = play.the(kind).id;
    let health_before = play.hero().health;
    let mut fighter = Experts.fighter(&play.quest, &play.world, seed);
    let mut events = Vec::new();
    for _ in 0..LONGEST_FIGHT_TICKS {
        let input = fighter.input(&play.quest, &play.world, &events, Feat::Beat(foe));
        events.clear();
        play.world.step(&play.quest, input, &mut events);
        assert!(play.hero().is_alive(), "the {kind} won");
        assert!(!play.world.has_panel(), "a panel opened");
        if play.stage().actor(foe).is_none_or(|foe| !foe.is_alive()) {
            return health_before - play.hero().health;
        }
    }
    panic!("the {kind} lives, and the hero is at {}", play.hero().position());
}

#[test]
fn the_expert_beats_each_enemy_for_a_heart_at_most() {
    for enemy in ENEMIES {
        for seed in 0..2 {
            let mut play = hall_with(&format!(r#"place "{enemy}" 9 3"#), "", &hall_map(None));
            assert!(beat(&mut play, &format!("parts:{enemy}"), seed) <= 2.0, "{enemy}");
        }
    }
}

#[test]
fn the_expert_beats_each_enemy_in_turns() {
    for enemy in ENEMIES {
        let mut play = hall_with(&format!(r#"turns; place "{enemy}" 9 3"#), "", &hall_map(None));
        beat(&mut play, &format!("parts:{enemy}"), 0);
    }
}

#[test]
fn the_expert_beats_the_boss_of_each_template() {
    for (template, file, boss) in [("adventure", "dungeon.kdl", "golem"), ("pixel", "quest.kdl", "slime-king")] {
        let mut source = open_source(&format!("../../quests/{template}"));
        let text = std::fs::read_to_string(in_repository(&format!("quests/{template}/{file}"))).unwrap();
        let in_the_lair = text.replace(r#"hero "hero" at="way-up""#, r#"marker "ring" 15 5.5; hero "hero" at="ring""#);
        source.insert(file, in_the_lair.as_bytes());
        let scene = if template == "pixel" { "cave" } else { "dungeon" };
        let mut play = Play::in_scene(compile_cleanly(source), scene, 0);
        play.wait(SECOND / 2);
        assert!(beat(&mut play, boss, 0) <= 2.0, "{boss}");
    }
}

#[test]
fn the_expert_goes_for_a_far_and_harmless_foe_and_for_nothing_else() {
    let scene = r#"place "dummy" 45 4; place "slime" 20 4; place "key" 6 7; place "villager" 44 2 says="Hello."
        objective "Go back" at="start""#;
    let dummy = r#"actor "dummy" { sprite "slime"; side "enemy"; health 3; }"#;
    for mode in ["", "turns"] {
        let mut play = hall_with(&format!("{mode}\n{scene}"), dummy, &hall_map(None));
        beat(&mut play, "dummy", 0);
        assert_eq!(play.owned("parts:small-key"), 0);
    }
}

#[test]
fn the_expert_spends_arrows_only_on_what_the_sword_cannot_reach() {
    let scene = r#"place "snapdragon" 10 3; on "entered" { give "bow" announce=#false; }"#;
    for (moat_column, arrows_left) in [(None, 10), (Some(7), 9)] {
        let mut play = hall_with(scene, "", &hall_map(moat_column));
        beat(&mut play, "parts:snapdragon", 0);
        assert_eq!(play.owned("parts:arrow"), arrows_left);
    }
}
