//! Each part of the library by itself, and the faults that adventures are apt to ship with.

use super::explorer::{DOWN, LEFT, RIGHT, UP};
use super::{in_repository, quest_of, quit_and_continue, source_of};
use crate::harness::{Button, Outcome, PanelKind, Play, Quest, SECOND, Start, cell_of, idle, ivec2, vec2};
use std::collections::BTreeSet;

/// Two rooms of 11 by 9, joined in row 4.
const MAP: &str = "0000000000000000000000\n0111111111001111111110\n0111111111001111111110\n0111111111001111111110\n\
                   0111111111111111111110\n0111111111001111111110\n0111111111001111111110\n0111111122001111111110\n\
                   0000000000000000000000\n";
const ENEMIES: [&str; 6] = ["slime", "bat", "snapdragon", "beetle", "knight", "guard"];

fn quest_text(lines: &str) -> String {
    format!(
        r#"quest "Parts" start="hall"
        use "parts"
        flag "signal"
        scene "hall" {{
            tiles "dungeon"; map "rooms.txt"; rooms width=11 height=9
            marker "start" 3.5 4.5
            hero "hero" at="start"
            {lines}
        }}"#
    )
}

/// A new game in a scene with these lines. The hero is in the cell (3, 4).
fn room_with(lines: &str) -> Play {
    let mut play = Play::new(quest_of(&quest_text(lines), MAP), &Start::default());
    play.wait(SECOND / 2);
    play
}

/// The game that an old save gives once the scene has other lines.
fn continued_with(play: &Play, lines: &str) -> Play {
    quit_and_continue(&Play { quest: quest_of(&quest_text(lines), MAP), ..play.clone() })
}

#[test]
fn a_chest_gives_once_even_after_quitting() {
    let mut play = room_with(r#"place "chest" 3 3 holds="coin" count=7"#);
    play.use_thing(UP);
    play.use_thing(UP);
    let mut play = quit_and_continue(&play);
    assert!(play.is_posed("parts:chest", "open"));
    play.use_thing(UP);
    assert_eq!(play.owned("parts:coin"), 7);
}

#[test]
fn a_chest_keeps_what_does_not_fit() {
    let mut play = room_with(r#"place "chest" 3 3 holds="bomb" count=12"#);
    play.use_thing(UP);
    play.use_thing(UP);
    assert_eq!(play.owned("parts:bomb"), 10);
    assert!(!play.is_posed("parts:chest", "open"));
    let mut play = quit_and_continue(&play);
    play.act(DOWN, Button::Slot(1));
    play.act(DOWN, Button::Slot(1));
    play.use_thing(UP);
    assert_eq!(play.owned("parts:bomb"), 10);
    assert!(play.is_posed("parts:chest", "open"));
}

#[test]
fn dying_neither_loses_nor_doubles_a_find() {
    let mut play = room_with(r#"place "key" 4 4; place "spikes" 6 4 harm=9"#);
    play.try_walking_to(6, 4);
    assert_eq!(play.world.outcome(), Outcome::Lost);
    play.choose("");
    play.wait(2 * SECOND);
    play.walk_through(&[(4, 4)]);
    assert_eq!(play.owned("parts:small-key"), 1);
}

#[test]
fn an_old_save_knows_a_chest_that_was_moved() {
    let mut play = room_with(r#"place "chest" 3 3 holds="coin" count=7"#);
    play.use_thing(UP);
    let mut play = continued_with(&play, r#"place "chest" 3 3 holds="bow"; place "chest" 4 4 holds="coin" count=7"#);
    play.use_thing(RIGHT);
    play.use_thing(UP);
    assert_eq!(play.owned("parts:coin"), 7);
    assert_eq!(play.owned("parts:bow"), 1);
}

#[test]
fn an_old_save_keeps_what_came_from_a_chest_that_was_removed() {
    let mut play = room_with(r#"place "chest" 3 3 holds="bow""#);
    play.use_thing(UP);
    assert_eq!(continued_with(&play, "").owned("parts:bow"), 1);
}

#[test]
fn one_key_opens_one_of_two_doors_that_are_used_in_one_tick() {
    let mut play = room_with(
        r#"place "key" 4 4; place "locked-door" 5 3; place "locked-door" 5 5
        state "waiting" { when "has(small-key)" goto="trying" { send "use" to="locked-door"; }; }
        state "trying""#,
    );
    play.try_walking_to(4, 4);
    play.read_on();
    play.walk_through(&[(5, 4)]);
    assert_eq!(play.owned("parts:small-key"), 0);
    assert_ne!(play.clone().try_walking_to(5, 3), play.try_walking_to(5, 5));
}

#[test]
fn a_locked_door_names_its_key_and_stays_open() {
    let mut play = room_with(r#"place "locked-door" 4 4; place "key" 3 2"#);
    play.act(RIGHT, Button::Talk);
    assert_eq!(play.line(), "It is locked. You need: Small key.");
    play.read_on();
    play.walk_through(&[(3, 2), (3, 4)]);
    play.use_thing(RIGHT);
    quit_and_continue(&play).walk_through(&[(4, 4)]);
}

#[test]
fn a_lever_holds_its_gate_open_after_quitting() {
    let mut play = room_with(
        r#"place "lever" 3 3 opens="far" shuts="near"; place "gate" 10 4 name="far"; place "gate" 3 5 name="near""#,
    );
    assert!(play.clone().try_walking_to(3, 5));
    play.act(UP, Button::Action);
    let mut play = quit_and_continue(&play);
    assert!(!play.clone().try_walking_to(3, 5));
    play.walk_through(&[(13, 4)]);
}

#[test]
fn a_switch_that_was_left_running_clears_its_flag_on_the_next_visit() {
    let mut play = room_with(r#"place "timed-switch" 3 3 sets="signal""#);
    play.use_thing(UP);
    assert_eq!(play.variable("signal"), 1.0);
    assert_eq!(quit_and_continue(&play).variable("signal"), 0.0);
}

#[test]
fn a_plate_is_pressed_by_the_hero_unless_it_is_heavy() {
    let mut play = room_with(r#"place "plate" 4 4; place "plate" 6 4 heavy=#true"#);
    play.walk_through(&[(4, 4)]);
    play.wait(SECOND / 4);
    assert!(play.is_posed("parts:plate", "on"));
    play.walk_through(&[(6, 4)]);
    play.wait(SECOND / 4);
    assert!(!play.is_posed("parts:plate", "on"));
}

#[test]
fn a_block_stops_short_of_a_door_and_goes_back_when_the_room_is_left() {
    let mut play = room_with(r#"place "block" 4 4; place "locked-door" 7 4"#);
    play.hold(idle().walking(RIGHT), 4 * SECOND);
    assert_eq!(play.positions("parts:block"), [vec2(6.5, 4.5)]);
    play.walk_through(&[(5, 3), (9, 3), (9, 4), (14, 4), (8, 4)]);
    assert_eq!(play.positions("parts:block"), [vec2(4.5, 4.5)]);
}

#[test]
fn a_block_is_not_pushed_on_to_stairs_or_into_an_open_gate() {
    for way in [r#""stairs" 6 4 to="hall""#, r#""gate" 6 4 needs=0"#, r#""gate" 6 3 tall=3 needs=0"#] {
        let mut play = room_with(&format!(r#"place "block" 4 4; place {way}"#));
        play.hold(idle().walking(RIGHT), 3 * SECOND);
        assert_eq!(play.positions("parts:block"), [vec2(5.5, 4.5)], "{way}");
    }
}

#[test]
fn an_enemy_gives_what_it_holds_only_once() {
    let mut play = room_with(r#"place "snapdragon" 6 4 holds="small-key""#);
    play.clear_room((0, 0), (10, 8));
    let mut play = quit_and_continue(&play);
    assert_eq!(play.all("parts:snapdragon").len(), 1);
    play.clear_room((0, 0), (10, 8));
    assert_eq!(play.owned("parts:small-key"), 1);
}

#[test]
fn the_sword_cuts_only_the_bush_that_is_faced() {
    let mut play = room_with(r#"place "bush" 2 3; place "bush" 3 3; place "bush" 4 3; place "bush" 4 4"#);
    play.act(UP, Button::Action);
    assert_eq!(play.positions("parts:bush"), [vec2(2.5, 3.5), vec2(4.5, 3.5), vec2(4.5, 4.5)]);
}

#[test]
fn a_thrown_pot_breaks_and_hurts() {
    let mut play = room_with(r#"place "pot" 2 4 holds="boss-key"; place "snapdragon" 6.5 4.5 harm=0"#);
    play.act(LEFT, Button::Talk);
    play.act(RIGHT, Button::Talk);
    assert!(play.all("parts:pot").is_empty());
    assert!(play.all("parts:snapdragon").is_empty());
    assert_eq!(play.owned("parts:boss-key"), 1);
}

#[test]
fn a_cracked_wall_yields_only_to_a_bomb_which_hurts_the_hero_too() {
    let mut play = room_with(r#"place "cracked-wall" 4 4; place "bomb" 3 4"#);
    play.act(RIGHT, Button::Action);
    assert!(!play.clone().try_walking_to(4, 4));
    play.act(RIGHT, Button::Slot(1));
    play.wait(2 * SECOND);
    assert_eq!(play.hero().health, 5.0);
    quit_and_continue(&play).walk_through(&[(4, 4)]);
}

#[test]
fn a_bomb_is_set_down_ahead_wherever_the_enemies_are() {
    let mut play = room_with(r#"place "bomb" 3 4; place "snapdragon" 8.5 4.5 harm=0"#);
    play.act(UP, Button::Slot(1));
    assert_eq!(cell_of(play.the("parts:lit-bomb").position()), ivec2(3, 3));
}

#[test]
fn a_heart_waits_for_a_hero_who_is_hurt() {
    let mut play = room_with(r#"place "heart" 3.5 4.5; after "1s" { damage 3 who="hero"; }"#);
    assert_eq!(play.all("parts:heart").len(), 1);
    play.wait(SECOND);
    assert_eq!(play.hero().health, 5.0);
}

#[test]
fn spikes_hurt_until_a_switch_sinks_them() {
    let mut play = room_with(r#"place "spikes" 5 4 name="trap" harm=2; place "lever" 3 3 opens="trap""#);
    let mut careless = play.clone();
    careless.hold(idle().walking(RIGHT), SECOND / 2);
    assert_eq!(careless.hero().health, 4.0);
    play.use_thing(UP);
    play.walk_through(&[(7, 4)]);
    assert_eq!(play.hero().health, 6.0);
}

#[test]
fn a_checkpoint_is_where_the_game_goes_on() {
    let mut play = room_with(r#"place "checkpoint" 7 2"#);
    play.walk_through(&[(7, 2), (3, 4)]);
    assert!(quit_and_continue(&play).distance_from_hero(vec2(7.5, 2.5)) < 1.0);
}

#[test]
fn a_sign_says_each_of_its_lines() {
    let mut play = room_with(r#"place "sign" 3 3 says="One.|Two.""#);
    play.act(UP, Button::Talk);
    assert_eq!(play.line(), "One.");
    play.press(Button::Talk);
    assert_eq!(play.line(), "Two.");
}

#[test]
fn a_villager_speaks_with_or_without_a_portrait() {
    for (field, has_portrait) in [("", false), (r#"portrait="guard""#, true)] {
        let mut play = room_with(&format!(r#"place "villager" 3 3 {field}"#));
        play.act(UP, Button::Talk);
        let PanelKind::Talk { portrait, .. } = play.panel().kind else { panic!("the panel is not a dialogue") };
        assert_eq!(portrait.is_some(), has_portrait);
    }
}

#[test]
fn a_fight_shuts_the_hero_in_until_it_is_won() {
    let mut play =
        room_with(r#"place "fight" 15 4 traps="way"; place "gate" 11 4 name="way"; place "snapdragon" 19 2 harm=0"#);
    play.walk_through(&[(14, 4)]);
    assert!(!play.clone().try_walking_to(9, 4));
    play.clear_room((11, 0), (21, 8));
    play.walk_through(&[(14, 4), (9, 4)]);
}

#[test]
fn a_fight_lets_a_hero_who_has_got_out_come_back_in() {
    let mut play = room_with(
        r#"place "fight" 15 4 traps="way"; place "gate" 11 4 name="way"; place "snapdragon" 19 2 harm=0
        marker "chute" 14 6 width=1 height=1
        every "0.1s" if="inside(chute, hero)" { teleport "start"; }"#,
    );
    play.walk_through(&[(14, 4)]);
    play.hold(idle().walking(DOWN), SECOND);
    assert!(play.hero().position().x < 10.0);
    play.walk_through(&[(3, 4), (14, 4)]);
    assert!(!play.try_walking_to(9, 4));
}

#[test]
fn a_checkpoint_inside_a_fight_brings_the_hero_back_to_one_that_can_be_won() {
    let mut play = room_with(
        r#"place "fight" 15 4 traps="way"; place "gate" 11 4 name="way"; place "snapdragon" 19 2 harm=0
        place "checkpoint" 14 4"#,
    );
    play.walk_through(&[(14, 4)]);
    let mut play = quit_and_continue(&play);
    assert!(!play.clone().try_walking_to(9, 4));
    play.clear_room((11, 0), (21, 8));
    play.walk_through(&[(14, 4), (9, 4)]);
}

#[test]
fn each_enemy_hurts_a_hero_who_stands_still() {
    for enemy in ENEMIES {
        let mut play = room_with(&format!(r#"place "{enemy}" 6 4.5 facing="left""#));
        play.wait(15 * SECOND);
        assert!(play.hero().health < 6.0, "{enemy}");
        play.assert_no_faults();
    }
}

#[test]
fn each_enemy_can_be_beaten_with_the_sword() {
    for enemy in ENEMIES {
        let mut play = room_with(&format!(r#"place "{enemy}" 6 3"#));
        play.clear_room((0, 0), (10, 8));
        assert!(play.all("parts:enemy").is_empty(), "{enemy}");
    }
}

#[test]
fn an_enemy_with_its_own_answer_to_death_still_gives_and_sets() {
    let lines = r#"var "beaten" #false; var "mourned" #false
                   place "slime" 6 3 holds="heart-case" sets="beaten" { on "died" { set "mourned"; }; }"#;
    let mut play = room_with(lines);
    play.clear_room((0, 0), (10, 8));
    assert_eq!(play.owned("parts:heart-case"), 1);
    assert_eq!(play.variable("beaten"), 1.0);
    assert_eq!(play.variable("mourned"), 1.0);
}

#[test]
fn no_enemy_strikes_from_the_next_room() {
    for enemy in ENEMIES {
        let mut play = room_with(&format!(r#"place "{enemy}" 12.5 4.5 facing="left""#));
        play.walk_through(&[(9, 4)]);
        play.wait(10 * SECOND);
        assert_eq!(play.hero().health, 6.0, "{enemy}");
    }
}

#[test]
fn ice_cannot_be_set_in_turns() {
    let error_count = |turns: &str| {
        let text = format!(
            r#"quest "Ice" start="hall"; use "parts"; actor "me" {{ move "steer"; }}
            scene "hall" {{
                tiles "dungeon"; map "rooms.txt"; marker "start" 3.5 4.5; hero "me" at="start"
                enter {{ set-tile "ice" at="start"; }}
                {turns}
            }}"#
        );
        Quest::check(source_of(&text, MAP)).report.errors.len()
    };
    assert_eq!(error_count(""), 0);
    assert_eq!(error_count("turns"), 1);
}

/// The names in the first quotes of the library's lines that begin with a word, templates aside.
fn declared_names(word: &str) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for (_, bytes) in crate::harness::open_source("../../quests/parts").files() {
        for line in String::from_utf8_lossy(bytes).lines() {
            if let Some(rest) = line.trim_start().strip_prefix(&format!("{word} \""))
                && !rest.contains("template=")
            {
                names.insert(rest.split('"').next().unwrap().to_owned());
            }
        }
    }
    names
}

#[test]
fn the_manual_names_every_part_item_and_setting() {
    let page = std::fs::read_to_string(in_repository("docs/parts.md")).unwrap();
    for word in ["actor", "item", "setting"] {
        for name in declared_names(word) {
            let is_named = page.contains(&format!("`{name}`")) || page.contains(&format!("`{name}=`"));
            assert!(is_named, "docs/parts.md lacks the {word} `{name}`");
        }
    }
}
