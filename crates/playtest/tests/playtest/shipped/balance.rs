//! The bot on the shipped game: it can be finished, but not without playing it.

use super::setup::{SHIPPED, TRIALS, edited_quest};
use crate::harness::*;
use wickmoor_playtest::{Coverage, Run, RunEnd, Skill, unreached_states};
use wickmoor_tilemap::{Grid, Steps, grid_to_text, read_number_grid};

const CRYPT_FLOORS: [&str; 3] = ["maps/crypt-1.txt", "maps/crypt-2.txt", "maps/crypt-3.txt"];

#[test]
fn the_expert_finishes_a_new_game_and_it_replays() {
    let run = &bot_plays_game(&SHIPPED, Skill::Expert, 1).runs[0];
    assert_eq!(run.end, RunEnd::Won);
    assert!(run.faults.is_empty(), "{:?}", run.faults);
    for trial in TRIALS {
        assert!(run.medals[trial].is_some(), "{trial}");
    }
    assert!(replay(run.recording.as_ref().unwrap(), &SHIPPED, false).unwrap().progress().finished);
}

#[test]
fn a_run_of_each_trial_replays_in_heavy_mode() {
    // Heavy mode is too slow for the long scenes. Random input covers those.
    for scene in TRIALS.into_iter().chain(["arrival", "boss"]) {
        let run = &bot_plays_scene(&SHIPPED, scene, Skill::Expert, 1).runs[0];
        let world = replay(run.recording.as_ref().unwrap(), &SHIPPED, true).unwrap();
        assert_eq!(world.ticks() as f32 / SECOND as f32, run.seconds, "{scene}");
    }
}

#[test]
fn a_random_maze_is_played_alike_on_any_core() {
    let batch = bot_plays_scene(&SHIPPED, "maze", Skill::Novice, 4);
    assert!(batch.runs[3] == Run::play(&SHIPPED, &plan(Some("maze"), Skill::Novice, 1), 3).unwrap());
    assert_ne!(batch.runs[2].seconds, batch.runs[3].seconds);
}

#[test]
fn an_idler_never_sees_the_second_phase_of_the_boss() {
    let batches = [bot_plays_scene(&SHIPPED, "boss", Skill::Idle, 1)];
    assert!(unreached_states(&batches, &SHIPPED, Coverage::ActorsSeen).contains(&"snuffer/phase-2".to_owned()));
}

#[test]
fn idling_wins_nothing() {
    for scene in TRIALS.into_iter().chain(["boss"]) {
        assert_eq!(bot_plays_scene(&SHIPPED, scene, Skill::Idle, 3).wins(), 0, "{scene}");
    }
}

#[test]
fn mashing_earns_no_silver_and_never_beats_the_boss() {
    for trial in TRIALS {
        let batch = bot_plays_scene(&SHIPPED, trial, Skill::Masher, 3);
        assert_eq!(batch.medals(Medal::Silver), 0, "{trial}");
        assert_eq!(batch.medals(Medal::Gold), 0, "{trial}");
    }
    assert_eq!(bot_plays_scene(&SHIPPED, "boss", Skill::Masher, 3).wins(), 0);
}

/// The push of the stick that takes the hero to the middle of a tile, and keeps it there.
fn direction_to_tile(world: &World, tile: IVec2) -> Vec2 {
    let walls = &world.stage().walls;
    let position = world.hero().position();
    let mut next = tile;
    if !walls.is_clear(position, middle_of(tile), 0.32)
        && let Some(path) = walls.path(cell_of(position), tile, Steps::Diagonal)
        && path.len() > 1
    {
        next = path[1];
    }
    (middle_of(next) - position) * 4.0
}

#[test]
fn standing_on_any_one_tile_and_holding_attack_never_beats_the_boss() {
    let mut play = Play::scene("boss", 0);
    play.press(Button::Restart);
    let arena = play.world;
    let walls = &arena.stage().walls;
    let tiles: Vec<IVec2> = walls.grid().iter().map(|(cell, _)| cell).filter(|&cell| walls.is_open(cell)).collect();
    assert!(tiles.len() > 200);
    for tile in tiles {
        let mut world = arena.clone();
        while world.outcome() == Outcome::Playing {
            let input = idle().holding(Button::Action).walking(direction_to_tile(&world, tile));
            world.step(&SHIPPED, input, &mut Vec::new());
            assert!(world.ticks() < u64::from(600 * SECOND), "he cannot reach {tile}");
        }
        assert_eq!(world.outcome(), Outcome::Lost, "on {tile}");
    }
}

#[test]
fn with_all_six_abilities_each_that_deals_damage_has_a_fair_share_of_it() {
    let dealt = bot_plays_scene(&SHIPPED, "boss", Skill::Expert, 2).means(|run| &run.damage_dealt);
    let total: f64 = dealt.iter().map(|mean| mean.amount).sum();
    for ability in ["flare", "wisp", "sunfall", "spark", "bite"] {
        let share = dealt.iter().find(|mean| mean.name == ability).unwrap().amount / total;
        assert!((0.04..0.4).contains(&share), "{dealt:?}");
    }
}

#[test]
fn flare_spark_and_the_dodge_are_enough_for_the_expert_to_beat_the_boss_but_more_slowly() {
    let quest = compile(SHIPPED.source().with_number("every-ability", "0").unwrap());
    let batch = bot_plays_scene(&quest, "boss", Skill::Expert, 2);
    assert_eq!(batch.wins(), 2);
    assert!(
        batch.means(|run| &run.casts).iter().all(|mean| !["wisp", "sunfall", "ward", "hound"].contains(&&*mean.name))
    );
    assert!(batch.median_seconds() > bot_plays_scene(&SHIPPED, "boss", Skill::Expert, 2).median_seconds());
}

/// The text of a map, with each tile replaced by what `tile_at` gives for the old map and the tile's cell.
fn redrawn(text: &str, tile_at: impl Fn(&Grid<i32>, IVec2) -> i32) -> String {
    let old = read_number_grid(text).unwrap();
    grid_to_text(&Grid::from_fn(old.size(), |cell| tile_at(&old, cell)), " ")
}

#[test]
fn the_expert_wins_mirrored_floors() {
    let across = |old: &Grid<i32>, cell: IVec2| old.get(ivec2(old.size().x - 1 - cell.x, cell.y)).unwrap();
    let down = |old: &Grid<i32>, cell: IVec2| old.get(ivec2(cell.x, old.size().y - 1 - cell.y)).unwrap();
    for mirror in [across, down] {
        let quest = edited_quest(&CRYPT_FLOORS, |text| redrawn(text, mirror));
        assert_eq!(bot_plays_scene(&quest, "crypt", Skill::Expert, 2).wins(), 2);
    }
}

#[test]
fn the_expert_wins_a_rearranged_arena() {
    const PILLAR: i32 = 3;
    let is_pillar = |cell: IVec2| cell.x % 6 == 1 && cell.y % 5 == 0 || cell.y == 15 && (9..14).contains(&cell.x);
    let with_pillars = |old: &Grid<i32>, cell| if is_pillar(cell) { PILLAR } else { old.get(cell).unwrap() };
    let quest = edited_quest(&["maps/boss.txt"], |text| redrawn(text, with_pillars));
    assert_eq!(bot_plays_scene(&quest, "boss", Skill::Expert, 2).wins(), 2);
}

#[test]
fn the_games_own_tests_pass() {
    crate::quest_tests::assert_all_pass(&SHIPPED);
}
