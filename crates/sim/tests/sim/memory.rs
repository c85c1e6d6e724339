//! What placed things remember, across scenes, saves and edits to the quest.

use crate::harness::*;
use std::sync::Arc;

/// A chest opens when the hero is near, and is seen to be open by its state.
const THINGS: &str = r#"
    flag "loot" 0
    actor "chest" {
        body "floats"
        var "prize" 1
        var "open" #false saved=#true
        state "shut" {
            when "open" goto="opened"
            every "0.05s" if="distance(hero) < 1.5" { set "open"; set "loot" "loot + prize"; }
        }
        state "opened"
    }
    actor "coin" { body "floats"; once; every "0.05s" if="distance(hero) < 1.5" { remove; }; }
    scene "hall" extends="bare" { hero "me" at="start"; after "0.1s" { go "room"; }; }
"#;

/// A room in which the hero, at (10, 10), has opened or taken whatever is beside it.
fn plundered(scene: &str) -> Play {
    let mut play = Play::room(scene, "", THINGS);
    play.wait(10);
    play
}

/// The game that goes on from a save, in an edit of its quest. The hero starts far from everything.
fn continued_in(quest: &Quest, play: &Play) -> Play {
    let quest = edited(quest, r#"hero "me" at="start";"#, r#"marker "far" 35 17; hero "me" at="far";"#);
    let progress = play.saved_progress();
    Play::new(quest, &Start::game(progress, 0))
}

/// Where the open chests are.
fn open_chests(play: &Play) -> Vec<[f32; 2]> {
    let open = play.living("chest").into_iter().filter(|chest| play.states_of(chest) == "opened");
    open.map(|chest| chest.position().to_array()).collect()
}

/// Where the open chests are in a saved game, after the lines of its scene have been replaced.
fn open_after_edit(before: &str, after: &str) -> Vec<[f32; 2]> {
    let play = plundered(before);
    open_chests(&continued_in(&edited(&play.quest, before, after), &play))
}

const NONE: [[f32; 2]; 0] = [];

#[test]
fn each_placed_thing_keeps_its_own_variable_in_a_save() {
    let play = plundered(r#"place "chest" 11 10; place "chest" 20 10"#);
    assert_eq!(open_chests(&continued_in(&play.quest, &play)), [[11.0, 10.0]]);
}

#[test]
fn a_chest_gives_once_however_often_the_scene_is_entered() {
    let mut play = plundered(r#"place "chest" 11 10; after "0.5s" { go "hall"; }"#);
    play.wait(400);
    assert!(play.count_events(|event| matches!(event, Event::Arrived)) > 4);
    assert_eq!(play.variable("loot"), 1.0);
}

#[test]
fn a_change_to_a_memory_asks_for_a_save() {
    let saves = |scene| plundered(scene).count_events(|event| matches!(event, Event::Save));
    assert_eq!(saves(r#"place "coin" 11 10"#), saves("") + 1);
}

#[test]
fn a_thing_with_once_stays_gone_when_it_is_removed_or_dies() {
    let play = plundered(
        r#"place "coin" 11 10; place "coin" 20 10
           place "post" 9 10 { once; every "0.05s" if="distance(hero) < 2" { damage 100; }; }"#,
    );
    let play = continued_in(&play.quest, &play);
    assert_eq!(play.living("coin").len(), 1);
    assert_eq!(play.living("post").len(), 0);
}

#[test]
fn once_can_have_a_condition() {
    let play = plundered(r#"place "coin" 11 10 { once "n > 0"; }; place "coin" 9 10 { once "n == 0"; }"#);
    let play = continued_in(&play.quest, &play);
    assert_eq!(play.living("coin").len(), 1);
    assert_eq!(play.first("coin").position().x, 11.0);
}

#[test]
fn anything_that_is_placed_can_be_removed_forever() {
    let play = plundered(
        r#"prop "dot" 3 3; place "post" 5 5; after "0.1s" if="x(hero) < 20" { remove "all" forever=#true; }"#,
    );
    assert_eq!(continued_in(&play.quest, &play).stage().actors.len(), 2);
}

#[test]
fn a_thing_that_a_tile_spawns_remembers_too() {
    let mut source = source_with(&format!(
        r#"quest "Test" start="room"; actor "me" extends="walker"; {THINGS}
           tileset "mint" {{ tile 1 "floor"; tile 3 "coin" spawn="coin"; }}
           scene "room" {{ tiles "mint"; map "mint.txt"; marker "start" 0.5 0.5; hero "me" at="start"; }}"#
    ));
    source.insert("mint.txt", b"1 3 1 1 3\n");
    let mut play = Play::scene(compile(source), "room", 0);
    play.wait(10);
    assert_eq!(play.resumed().living("coin").len(), 1);
}

#[test]
fn what_is_spawned_remembers_nothing() {
    let play = plundered(r#"enter { spawn "chest" at="hero"; spawn "coin" at="hero"; }"#);
    assert_eq!(play.variable("loot"), 1.0);
    assert!(play.world.progress().placements.is_empty());
}

#[test]
fn a_variable_that_replaces_a_saved_one_is_saved_unless_it_says_not() {
    let play = plundered(
        r#"place "chest" 11 10 { var "open" #false; }; place "chest" 9 10 { var "open" #false saved=#false; }"#,
    );
    assert_eq!(open_chests(&continued_in(&play.quest, &play)), [[11.0, 10.0]]);
}

#[test]
fn a_memory_follows_a_thing_that_is_moved() {
    let open =
        open_after_edit(r#"place "chest" 11 10; place "chest" 20 10"#, r#"place "chest" 25 3; place "chest" 20 10"#);
    assert_eq!(open, [[25.0, 3.0]]);
}

#[test]
fn a_memory_stays_with_its_thing_when_others_are_added() {
    let open =
        open_after_edit(r#"place "chest" 11 10"#, r#"place "chest" 10 10; place "chest" 11 10; place "chest" 12 10"#);
    assert_eq!(open, [[11.0, 10.0]]);
}

#[test]
fn a_memory_follows_a_thing_whose_place_another_takes() {
    let open = open_after_edit(
        r#"place "chest" 11 10 { var "prize" 5; }"#,
        r#"place "chest" 11 10 { var "prize" 7; }; place "chest" 3 3 { var "prize" 5; }"#,
    );
    assert_eq!(open, [[3.0, 3.0]]);
}

#[test]
fn two_things_that_are_swapped_take_their_memories_along() {
    let open = open_after_edit(
        r#"place "chest" 11 10 { var "prize" 5; }; place "chest" 20 10 { var "prize" 7; }"#,
        r#"place "chest" 20 10 { var "prize" 5; }; place "chest" 11 10 { var "prize" 7; }"#,
    );
    assert_eq!(open, [[20.0, 10.0]]);
}

#[test]
fn a_row_that_is_moved_along_itself_keeps_its_memories_in_order() {
    let open = open_after_edit(
        r#"place "chest" 11 10; place "chest" 13 10; place "chest" 15 10"#,
        r#"place "chest" 9 10; place "chest" 11 10; place "chest" 13 10"#,
    );
    assert_eq!(open, [[9.0, 10.0]]);
}

#[test]
fn the_memory_of_a_removed_thing_goes_to_no_other() {
    for (before, after) in [
        (r#"place "chest" 11 10; place "chest" 20 10"#, r#"place "chest" 20 10"#),
        (r#"place "chest" 11 10 { var "prize" 5; }"#, r#"place "chest" 12 10 { var "prize" 7; }"#),
        (r#"place "chest" 11 10 name="old""#, r#"place "chest" 12 10 name="new""#),
        (
            r#"place "chest" 11 10 { var "prize" 5; }; place "chest" 20 10 { var "prize" 7; }"#,
            r#"place "chest" 11 10 { var "prize" 7; }"#,
        ),
        (r#"place "coin" 11 10"#, r#"place "chest" 11 10"#),
    ] {
        assert_eq!(open_after_edit(before, after), NONE, "{after}");
    }
}

#[test]
fn a_thing_keeps_its_memory_through_any_one_other_change() {
    for (before, after) in [
        (r#"place "chest" 11 10"#, r#"place "chest" 11 10 name="big""#),
        (r#"place "chest" 11 10 name="big""#, r#"place "chest" 11 10 name="large""#),
        (r#"place "chest" 11 10"#, r#"place "chest" 11 10 facing="up""#),
        (r#"place "chest" 11 10"#, r#"place "chest" 11 10 { var "prize" 9; }"#),
        (r#"place "chest" 9 10 name="big""#, r#"place "chest" 11 10 name="big" { var "prize" 9; }"#),
    ] {
        assert_eq!(open_after_edit(before, after), [[11.0, 10.0]], "{after}");
    }
}

#[test]
fn a_thing_that_is_taken_out_and_put_back_remembers_but_a_later_newcomer_does_not() {
    let play = plundered(r#"place "chest" 11 10"#);
    let without = continued_in(&edited(&play.quest, r#"place "chest" 11 10"#, ""), &play);
    assert_eq!(open_chests(&continued_in(&play.quest, &without)), [[11.0, 10.0]]);
    assert_eq!(open_chests(&continued_in(&edited(&play.quest, "11 10", "5 5"), &without)), NONE);
}

#[test]
fn a_memory_survives_the_renaming_of_its_kind() {
    let play = plundered(r#"place "coin" 11 10"#);
    let play = continued_in(&edited(&play.quest, r#""coin""#, r#""penny""#), &play);
    assert_eq!(play.living("penny").len(), 0);
}

#[test]
fn a_memory_follows_a_scene_that_is_renamed() {
    let play = plundered(r#"place "chest" 11 10"#);
    let renamed = edited(&play.quest, r#""room""#, r#""vault""#);
    let renamed = edited(&renamed, r#"flag "loot" 0"#, r#"flag "loot" 0; renamed "scene" "room" "vault""#);
    assert_eq!(open_chests(&continued_in(&renamed, &play)), [[11.0, 10.0]]);
}

#[test]
fn the_memories_of_a_removed_scene_go_to_no_other() {
    let play = plundered(r#"place "chest" 11 10"#);
    assert_eq!(open_chests(&continued_in(&edited(&play.quest, r#""room""#, r#""vault""#), &play)), NONE);
}

#[test]
fn in_a_running_game_a_memory_follows_a_move_and_what_is_gone_stays_so() {
    let mut play = plundered(r#"place "chest" 11 10; place "coin" 9 10"#);
    play.edit(r#"11 10; place "coin" 9 10"#, r#"21 10; place "coin" 19 10"#);
    assert_eq!(open_chests(&play), [[21.0, 10.0]]);
    assert_eq!(play.living("coin").len(), 0);
}

#[test]
fn in_a_running_game_swapped_things_take_their_memories_along() {
    let before = r#"place "chest" 11 10 { var "prize" 5; }; place "chest" 20 10 { var "prize" 7; }"#;
    let after = r#"place "chest" 20 10 { var "prize" 5; }; place "chest" 11 10 { var "prize" 7; }"#;
    let mut play = plundered(before);
    play.edit(before, after);
    play.wait(10);
    assert_eq!(play.variable("loot"), 12.0);
}

#[test]
fn a_checkpoint_with_no_marker_brings_the_hero_back_where_the_actor_stands() {
    let play = plundered(r#"place "coin" 25.5 5.5 { after "0.1s" { checkpoint; }; }"#);
    assert_eq!(play.resumed().hero().position(), vec2(25.5, 5.5));
}

#[test]
fn a_checkpoint_that_an_edit_has_walled_up_gives_way_to_the_start() {
    let play = plundered(r#"place "coin" 25.5 5.5 { after "0.1s" { checkpoint; }; }"#);
    let mut source = play.quest.source().clone();
    source.insert("room.txt", "1 1 1 1 1 1 1 1 1 1 1 1 1 1\n".repeat(14).as_bytes());
    let play = Play::new(compile(source), &Start::game(play.world.progress().clone(), 0));
    assert_eq!(play.hero().position(), vec2(10.0, 10.0));
}

#[test]
fn things_are_told_apart_by_their_settings() {
    let coffer = r#"actor "coffer" extends="chest" { setting "worth" kind="number"; var "prize" "worth"; }"#;
    let before = r#"place "coffer" 11 10 worth=5; place "coffer" 20 10 worth=7"#;
    let mut play = Play::room(before, "", &[THINGS, coffer].concat());
    play.wait(10);
    let swapped = edited(&play.quest, before, r#"place "coffer" 11 10 worth=7; place "coffer" 20 10 worth=5"#);
    assert_eq!(open_chests(&continued_in(&swapped, &play)), [[20.0, 10.0]]);
}

/// A quest whose room is a Tiled map with a chest for each id and column, in the hero's row.
fn with_objects(chests: &[(u32, u32)]) -> Arc<Quest> {
    let mut source = source_with(&format!(
        r#"quest "Test" start="room"; actor "me" extends="walker"; {THINGS}
           scene "room" {{ tiles "plain"; map "room.tmx"; marker "start" 10 10; hero "me" at="start"; }}"#
    ));
    let object =
        |&(id, column): &(u32, u32)| format!(r#"<object id="{id}" type="chest" x="{}" y="160"/>"#, column * 16);
    let map = format!(
        r#"<map orientation="orthogonal" width="40" height="20" tilewidth="16" tileheight="16">
           <layer name="floor" width="40" height="20"><data encoding="csv">{}</data></layer>
           <objectgroup>{}</objectgroup></map>"#,
        ["0"; 800].join(","),
        chests.iter().map(object).collect::<String>()
    );
    source.insert("room.tmx", map.as_bytes());
    compile(source)
}

#[test]
fn an_object_on_a_map_is_known_by_its_id() {
    let mut play = Play::scene(with_objects(&[(1, 11), (2, 20)]), "room", 0);
    play.wait(10);
    assert_eq!(open_chests(&continued_in(&with_objects(&[(1, 20), (2, 11)]), &play)), [[20.0, 10.0]]);
    assert_eq!(open_chests(&continued_in(&with_objects(&[(3, 12), (2, 20)]), &play)), NONE);
}

#[test]
fn what_tiles_spawn_is_remembered_floor_by_floor() {
    let mut source = source_with(&format!(
        r#"quest "Test" start="room"; actor "me" extends="walker"; {THINGS}
           tileset "mint" {{
               tile 1 "floor"; tile 2 "in" role="entrance"; tile 3 "coin" spawn="coin"; tile 4 "out" role="exit"
           }}
           scene "room" {{ tiles "mint"; floor "top.txt"; floor "below.txt"; hero "me"; }}"#
    ));
    source.insert("top.txt", b"2 3 1 1 4\n");
    source.insert("below.txt", b"2 1 1 3 4\n");
    let mut play = Play::scene(compile(source), "room", 0);
    play.wait(10);
    play.world.place_hero(&play.quest, 1, None);
    assert_eq!(play.living("coin").len(), 1);
    assert_eq!(play.resumed().living("coin").len(), 0);
}

#[test]
fn no_edit_and_no_snapshot_changes_a_world_that_remembers() {
    let mut play =
        plundered(r#"place "chest" 11 10; place "chest" 20 10; place "coin" 9 10; after "0.5s" { go "hall"; }"#);
    for tick in 0..200 {
        play.wait(1);
        assert!(play.world.reloaded(&play.quest, &play.quest) == play.world, "reloaded at {tick}");
        assert!(World::from_bytes(&play.world.to_bytes()).unwrap() == play.world, "restored at {tick}");
    }
}
