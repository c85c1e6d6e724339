//! Names, likely values, and the words that can be added to a line.

use crate::support::{line, part, source};
use wickmoor_analysis::{
    Completer, Insertion, Outlines, best_word, check, free_name, missing_fields, place_for, words_to_offer,
};
use wickmoor_quest::Source;
use wickmoor_quest::vocabulary::{Group, WordId, find_word};
use wickmoor_syntax::Value;

/// A quest that has never run, so that all is worked out from its text.
struct Unchecked {
    source: Source,
    outlines: Outlines,
}

impl Unchecked {
    fn new(text: &str) -> Unchecked {
        let source = source(text);
        Unchecked { outlines: Outlines::of(&source), source }
    }

    fn completer(&self) -> Completer<'_> {
        Completer { outlines: &self.outlines, source: &self.source, tables: None }
    }

    fn complete(&self, path: &[usize], part_name: &str, typed_word: &str) -> Vec<String> {
        let item = line(&self.outlines, path);
        let completions = self.completer().complete(item, part(item, part_name), typed_word);
        completions.into_iter().map(|completion| completion.name).collect()
    }

    fn new_line(&self, path: &[usize], id: WordId) -> String {
        self.completer().new_line(line(&self.outlines, path), id.word())
    }
}

#[test]
fn items_and_their_slots_are_offered() {
    let quest = Unchecked::new(r#"item "ring" slot="finger"; item "band" slot=""; actor "a" { enter { give ""; }; }"#);
    assert_eq!(quest.complete(&[1], "slot", "f"), ["finger"]);
    assert_eq!(quest.complete(&[2, 0, 0], "item", "n"), ["ring", "band"]);
}

#[test]
fn the_names_in_a_test_are_offered() {
    let quest = Unchecked::new(r#"item "ring"; flag "rich"; test "t" { can-reach { without; }; wins; }"#);
    assert_eq!(quest.complete(&[2, 0], "item", "r"), ["ring"]);
    assert_eq!(quest.complete(&[2, 0, 0], "condition", "ric"), ["rich"]);
    assert_eq!(quest.complete(&[2, 1], "scene", "y"), ["yard"]);
}

#[test]
fn states_are_those_of_the_actor_and_its_ancestors_even_among_errors() {
    let quest = Unchecked::new(
        r#"actor "a" extends="b" { done goto=""; state "own" { state "inner"; }; helth "half
        }
        actor "b" { state "inherited"; state "own"; }
        actor "c" { state "other"; }"#,
    );
    assert_eq!(quest.complete(&[0, 0], "goto", ""), ["own", "inner", "inherited"]);
}

#[test]
fn a_placed_actor_has_its_own_states_and_not_its_scenes() {
    let quest = Unchecked::new(r#"scene "s" { state "day"; place "a" 1 1 { done; }; }; actor "a" { state "idle"; }"#);
    assert_eq!(quest.complete(&[0, 1, 0], "goto", ""), ["idle"]);
}

#[test]
fn names_that_begin_with_the_typed_word_come_first_and_a_whole_name_needs_none() {
    let quest = Unchecked::new(
        r#"scene "s" { place "" 1 1; }; actor "wombat"; actor "bat"; actor "batch" template=#true; actor "cat""#,
    );
    assert_eq!(quest.complete(&[0, 0], "actor", "ba"), ["bat", "wombat"]);
    assert_eq!(quest.complete(&[0, 0], "actor", "bat"), [""; 0]);
}

#[test]
fn an_expression_is_completed_from_stats_functions_and_the_quests_names() {
    let quest = Unchecked::new(r#"actor "a" { when ""; var "dizzy"; }; flag "dinner"; flag "undid"; number "dice" 6"#);
    assert_eq!(quest.complete(&[0, 0], "condition", "diz"), ["dizzy"]);
    assert_eq!(quest.complete(&[0, 0], "condition", "max-"), ["max-health", "max-light"]);
    let names = quest.complete(&[0, 0], "condition", "di");
    assert!(names.contains(&"distance(".to_owned()), "{names:?}");
    assert_eq!(names[names.len() - 3..], ["dizzy", "dinner", "dice"]);
}

#[test]
fn events_are_the_built_in_ones_and_those_in_use() {
    let quest = Unchecked::new(r#"actor "a" { on "" { send "hiss"; }; on "hide"; }"#);
    assert_eq!(quest.complete(&[0, 0], "event", "hi"), ["hit", "hiss", "hide"]);
}

#[test]
fn pictures_are_known_from_the_last_quest_that_ran() {
    let mut quest = Unchecked::new("actor \"a\" { sprite \"tree\"; }");
    quest.source.insert("art/tree.svg", b"<svg xmlns='http://www.w3.org/2000/svg' width='8' height='8'/>");
    let ran = check(quest.source.clone()).quest.unwrap();
    let completer = Completer { tables: Some(ran.tables()), ..quest.completer() };
    let item = line(&quest.outlines, &[0, 0]);
    let completions = completer.complete(item, item.values[0].part.unwrap(), "tr");
    assert_eq!(completions.len(), 1);
    assert_eq!(completions[0].name, "tree");
    assert_eq!(completions[0].description, "sprite");
}

#[test]
fn a_new_line_has_a_likely_value_for_all_that_it_needs() {
    let quest = Unchecked::new(
        r#"actor "a" { state "new-state"; enter; }; actor "new-actor"; tileset "t" { tile 4 "x"; }; dialogue "hello"
        scene "s""#,
    );
    assert_eq!(quest.new_line(&[], WordId::TopActor), "actor \"new-actor-2\"");
    assert_eq!(quest.new_line(&[0], WordId::StateState), "state \"new-state-2\"");
    assert_eq!(quest.new_line(&[0], WordId::StateWhen), "when \"health <= 50%\" goto=\"new-state\"");
    assert_eq!(quest.new_line(&[0], WordId::StateAfter), "after \"1s\"");
    assert_eq!(quest.new_line(&[0], WordId::LastingTalk), "talk \"hello\"");
    assert_eq!(quest.new_line(&[0, 1], WordId::EffectDamage), "damage 10");
    assert_eq!(quest.new_line(&[2], WordId::TilesetTile), "tile 5 \"Some words\"");
    assert_eq!(quest.new_line(&[4], WordId::SceneFloor), "floor \"yard.txt\"");
}

#[test]
fn a_new_switch_is_the_opposite_of_its_default() {
    let quest = Unchecked::new("actor \"a\"");
    let actor = line(&quest.outlines, &[0]);
    assert_eq!(quest.completer().likely_value(actor, part(actor, "template")), Value::Switch(true));
}

#[test]
fn a_free_name_is_numbered_from_two() {
    assert_eq!(free_name("cave", |_| false), "cave");
    assert_eq!(free_name("cave", |name| ["cave", "cave-2"].contains(&name)), "cave-3");
}

#[test]
fn what_a_line_has_already_is_not_offered() {
    let quest = Unchecked::new("actor \"a\" extends=\"me\" { health 5; }");
    let actor = line(&quest.outlines, &[0]);
    let fields: Vec<&str> = missing_fields(actor).iter().map(|field| field.name).collect();
    assert!(fields.contains(&"template"));
    assert!(!fields.contains(&"extends"));
    let words: Vec<&str> = words_to_offer(actor, "").iter().map(|word| word.name).collect();
    assert!(words.contains(&"size"));
    assert!(!words.contains(&"health"));
    assert!(!words.contains(&"state"));
}

#[test]
fn the_best_word_has_the_search_in_its_name() {
    let quest = Unchecked::new("actor \"a\"");
    let actor = line(&quest.outlines, &[0]);
    assert_eq!(best_word(actor, " Heal ").unwrap().name, "health");
    assert!(best_word(actor, " ").is_none());
    assert!(words_to_offer(actor, "xyzzy").is_empty());
}

#[test]
fn a_new_line_replaces_one_of_its_family_or_goes_before_the_states() {
    let quest = Unchecked::new(r#"ability "x" { damage 1; projectile; }; actor "a" { size 1; state "s"; }"#);
    let area = find_word(&[Group::Ability], "area").unwrap();
    assert_eq!(place_for(line(&quest.outlines, &[0]), area), Insertion { index: 1, replaces: true });
    let health = WordId::StatHealth.word();
    assert_eq!(place_for(line(&quest.outlines, &[1]), health), Insertion { index: 1, replaces: false });
}
