//! The quests that come with the program are sound, and faults that are planted in the templates are found.

use crate::harness::{Case, Proved, open_shipped, prove, request};
use crate::sketch::splice;
use wickmoor_playtest::Experts;
use wickmoor_prover::{Monitor, Request};
use wickmoor_quest::Source;

/// Proves a quest with the bot doing the fighting, as the program does.
#[track_caller]
fn prove_shipped(name: &str) -> Proved {
    Case::new(open_shipped(name)).prove(Request { fighters: Some(&Experts), ..request(&Monitor::default()) })
}

#[test]
fn the_game_is_sound_and_all_of_it_is_reached() {
    let proved = prove_shipped("wickmoor");
    assert_eq!(proved.assert_sound().proof.unreached, []);
    assert!(!proved.proof.assumed.iter().any(|sentence| sentence.contains("did not come across")));
}

#[test]
fn holdout_is_sound() {
    prove_shipped("holdout").assert_sound();
}

#[test]
fn the_arena_template_is_sound() {
    prove_shipped("starter").assert_sound();
}

#[test]
fn the_adventure_template_is_sound_and_all_of_it_is_reached() {
    assert_eq!(prove_shipped("adventure").assert_sound().proof.unreached, []);
}

#[test]
fn the_pixel_template_is_sound_and_all_of_it_is_reached() {
    assert_eq!(prove_shipped("pixel").assert_sound().proof.unreached, []);
}

/// A template with some pieces of one file changed, each from its first text to its second.
#[track_caller]
fn planted(template: &str, path: &str, changes: &[[&str; 2]]) -> Source {
    let mut source = open_shipped(template);
    let mut text = source.text(path).unwrap().to_owned();
    for [old, new] in changes {
        text = splice(&text, old, new);
    }
    source.insert(path, text.as_bytes());
    source
}

/// The adventure with more lines in its dungeon.
#[track_caller]
fn adventure_with(lines: &[&str]) -> Source {
    let hero = r#"hero "hero" at="way-up""#;
    planted("adventure", "dungeon.kdl", &[[hero, &format!("{hero}\n{}", lines.join("\n"))]])
}

#[test]
fn a_second_locked_door_in_the_adventure_wastes_its_key() {
    let quest = adventure_with(&[r#"place "locked-door" 33 14 name="spare-door""#]);
    prove(quest).assert_dead_end().lost_by("spare-door").for_want_of("key");
}

#[test]
fn a_second_great_door_in_the_adventure_wastes_the_great_key() {
    let quest = adventure_with(&[r#"place "boss-door" 33 5 name="spare-door""#]);
    prove(quest).assert_dead_end().lost_by("spare-door").for_want_of("key");
}

#[test]
fn a_lever_in_the_adventure_shuts_the_hall_for_good() {
    let quest =
        adventure_with(&[r#"place "lever" 33 14 name="jammer" shuts="bars""#, r#"place "gate" 28 10 name="bars""#]);
    prove(quest).assert_dead_end().lost_by("jammer");
}

#[test]
fn a_death_in_the_adventure_costs_the_great_key() {
    let quest = adventure_with(&[r#"on "died" from="hero" { take "boss-key"; }"#]);
    prove(quest).assert_dead_end().for_want_of("key");
}

#[test]
fn a_checkpoint_in_the_adventure_is_shut_in_by_a_timed_gate() {
    let timed = "place \"checkpoint\" 41 9\nplace \"timed-switch\" 33 5 seconds=4";
    prove(planted("adventure", "dungeon.kdl", &[[r#"place "lever" 28 2"#, timed]])).assert_dead_end();
}

#[test]
fn a_key_that_a_foe_of_the_adventure_drops_once_can_be_left_behind() {
    let changes = [
        [r#"holds="small-key""#, r#"holds="coin""#],
        [r#"place "beetle" 53 16"#, r#"place "beetle" 53 16 drops="key" returns=#false"#],
    ];
    prove(planted("adventure", "dungeon.kdl", &changes)).assert_dead_end().for_want_of("key");
}

#[test]
fn a_favour_in_the_adventure_takes_the_only_key() {
    let quest = planted("adventure", "village.kdl", &[[r#"wants="honey""#, r#"wants="small-key""#]]);
    prove(quest).assert_dead_end().for_want_of("key");
}

#[test]
fn a_shop_in_the_adventure_takes_the_great_key_for_money() {
    let quest = planted("adventure", "village.kdl", &[[r#"prices="15 5 10""#, r#"prices="1 5 10" money="boss-key""#]]);
    prove(quest).assert_dead_end().for_want_of("key");
}

#[test]
fn the_adventure_cannot_be_won_with_the_great_key_behind_the_great_door() {
    let quest = planted("adventure", "dungeon.kdl", &[[r#"place "chest" 54 1"#, r#"place "chest" 14 2"#]]);
    prove(quest).assert_unwinnable().for_want_of("key");
}

#[test]
fn a_second_locked_door_in_the_pixel_template_wastes_its_key() {
    let door = r#"<object id="99" name="spare-door" type="locked-door" x="400" y="240" width="16" height="16"/>"#;
    let quest = planted("pixel", "maps/cave.tmx", &[["</objectgroup>", &format!("{door}</objectgroup>")]]);
    prove(quest).assert_dead_end().lost_by("spare-door").for_want_of("key");
}

#[test]
fn a_favour_in_the_pixel_template_takes_the_great_key() {
    let quest = planted("pixel", "maps/village.tmx", &[[r#""wants" value="kite""#, r#""wants" value="boss-key""#]]);
    prove(quest).assert_dead_end().for_want_of("key");
}

#[test]
fn an_ending_that_the_pixel_template_sends_late_is_lost_by_quitting() {
    let late = "on \"died\" from=\"slime-king\" { send \"cheer\" after=\"3s\"; }\non \"cheer\"";
    let quest = planted("pixel", "quest.kdl", &[[r#"on "died" from="slime-king""#, late]]);
    prove(quest).assert_dead_end().lost_by("quit");
}
