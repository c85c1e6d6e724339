//! The bot following the prover's route, where a quest does not say where to go.

use super::{compile_cleanly, quest_of};
use crate::harness::{Quest, bot_plays_game, open_source, plan, replay};
use std::sync::Arc;
use wickmoor_base::jobs::{Job, Runner};
use wickmoor_playtest::{Batch, PlaytestJob, Run, RunEnd, Skill};

/// A hall with a closet to its south and a vault to its east. The vault's door is in the cell (12, 3).
const MAP: &str = "00000000000000000000\n01111111111101111110\n01111111111101111110\n01111111111111111110\n\
                   01111111111101111110\n01111111111101111110\n00010000000000000000\n01111103111300000000\n\
                   00000000000000000000\n";
/// A gate that stays open only while a block is on a plate, which takes pushes in two directions.
const BLOCK_PUZZLE: &str = r#"place "block" 5 2; place "plate" 8 4 heavy=#true opens="vault-gate"
    place "gate" 12 3 name="vault-gate""#;
/// One key for two doors, of which the nearer leads nowhere.
const WRONG_DOOR: &str = r#"place "key" 3 4; place "locked-door" 3 6; place "locked-door" 12 3"#;

/// A quest that ends in the vault.
fn vault_quest(scene_lines: &str) -> Arc<Quest> {
    let text = format!(
        r#"quest "Vault" start="hall"
        use "parts"
        scene "hall" {{
            tiles "dungeon"; map "rooms.txt"; marker "start" 2.5 2.5; hero "hero" at="start"
            marker "vault" 15 1 width=4 height=5
            {scene_lines}
            state "seeking" {{ when "inside(vault)" goto="found"; }}
            state "found" {{ enter {{ ending "Rich" ""; }}; }}
        }}"#
    );
    quest_of(&text, MAP)
}

fn run_of(quest: &Quest, skill: Skill) -> Run {
    Run::play(quest, &plan(None, skill, 1), 0).unwrap()
}

#[test]
fn it_solves_a_puzzle_in_real_time_and_in_turns() {
    for mode in ["", "turns"] {
        let quest = vault_quest(&format!("{mode}\n{BLOCK_PUZZLE}"));
        let run = run_of(&quest, Skill::Expert);
        assert_eq!(run.end, RunEnd::Won, "{mode}");
        assert!(replay(&run.recording.unwrap(), &quest, false).unwrap().progress().finished);
    }
}

#[test]
fn it_keeps_its_key_for_the_right_door() {
    assert_eq!(run_of(&vault_quest(WRONG_DOOR), Skill::Novice).end, RunEnd::Won);
}

#[test]
fn the_novice_is_slower_and_the_idler_and_the_masher_do_not_follow() {
    let quest = vault_quest(BLOCK_PUZZLE);
    let novice = run_of(&quest, Skill::Novice);
    assert_eq!(novice.end, RunEnd::Won);
    assert!(novice.seconds > run_of(&quest, Skill::Expert).seconds + 0.5);
    assert_ne!(run_of(&quest, Skill::Idle).end, RunEnd::Won);
    assert_ne!(run_of(&quest, Skill::Masher).end, RunEnd::Won);
}

#[test]
fn it_gives_up_on_an_arrow_that_points_beyond_a_gate() {
    let quest = vault_quest(&format!("objective \"Get rich\" at=\"vault\"\n{BLOCK_PUZZLE}"));
    let run = run_of(&quest, Skill::Expert);
    assert_eq!(run.end, RunEnd::Won);
    assert!(run.seconds > 30.0, "it tries the arrow first");
}

#[test]
fn it_gives_up_on_an_enemy_that_it_cannot_reach() {
    let quest = vault_quest(&format!("place \"slime\" 9 7\n{WRONG_DOOR}"));
    assert_eq!(run_of(&quest, Skill::Expert).end, RunEnd::Won);
}

#[test]
fn it_breaks_off_a_step_to_fight() {
    let ambush =
        r#"every "0.1s" if="x(hero) > 7 and not sprung" { set "sprung"; spawn "knight" at="point(11, 3.5)"; }"#;
    let run = run_of(&vault_quest(&format!("var \"sprung\" #false\n{ambush}\n{WRONG_DOOR}")), Skill::Expert);
    assert_eq!(run.end, RunEnd::Won);
    assert_eq!(run.damage_dealt.values().sum::<f64>(), 4.0);
}

#[test]
fn it_still_stalls_in_a_quest_that_cannot_be_won() {
    let run = run_of(&vault_quest(r#"place "locked-door" 12 3"#), Skill::Expert);
    assert!(matches!(run.end, RunEnd::Timeout { .. }), "{:?}", run.end);
    assert!(run.seconds < 150.0, "{}", run.seconds);
}

#[test]
fn a_shared_guide_gives_the_same_runs_however_they_are_played() {
    let quest = vault_quest(&format!("place \"slime\" 10 2\n{WRONG_DOOR}"));
    let plans = vec![plan(None, Skill::Novice, 3), plan(Some("hall"), Skill::Expert, 1)];
    let expected: Vec<Batch> = plans.iter().map(|plan| Batch::play(&quest, plan, || {}).unwrap()).collect();
    assert_eq!(expected[1].wins(), 1);
    assert!(expected[0].runs[2] == Run::play(&quest, &plans[0], 2).unwrap());
    for runner in [Runner::Polling, Runner::Thread] {
        let mut job = PlaytestJob::new(quest.clone(), plans.clone(), runner);
        let batches = std::iter::repeat_with(|| job.run_slice()).flatten().next().unwrap();
        assert!(batches.unwrap() == expected, "{runner:?}");
    }
}

#[test]
fn the_expert_finishes_each_template() {
    for template in ["adventure", "pixel"] {
        let quest = compile_cleanly(open_source(&format!("../../quests/{template}")));
        let batch = bot_plays_game(&quest, Skill::Expert, 1);
        assert_eq!(batch.runs[0].end, RunEnd::Won, "{template}");
    }
}
