//! What tools are told of names and of `extends`.

use crate::support::{MINE, source};
use wickmoor_quest::vocabulary::NameKind;
use wickmoor_quest::{Mention, extends, inspect};

fn mentions_of(name: &str, text: &str) -> Vec<Mention> {
    let mut mentions = inspect(&source(&[(MINE, text)])).mentions;
    mentions.retain(|mention| mention.name == name);
    mentions.sort_by_key(|mention| mention.span);
    mentions
}

#[test]
fn a_mention_has_the_kind_that_the_compiler_resolved_even_among_errors() {
    let text = r#"flag "x1"; actor "a" { var "x1"; health "2 * x1"; helth; }; actor "b" { health "x1"; }"#;
    let mentions = mentions_of("x1", text);
    let kinds: Vec<NameKind> = mentions.iter().map(|mention| mention.kind).collect();
    assert_eq!(kinds, [NameKind::Variable, NameKind::LocalVariable, NameKind::LocalVariable, NameKind::Variable]);
    let declarations: Vec<bool> = mentions.iter().map(|mention| mention.is_declaration).collect();
    assert_eq!(declarations, [true, true, false, false]);
    assert_eq!(mentions[2].offset, "2 * ".len());
}

#[test]
fn states_are_their_actors_own() {
    let mentions = mentions_of("s", r#"actor "a" { state "s" { done goto="s"; }; }; actor "b" { state "s"; }"#);
    assert!(mentions[0].in_same_scope(&mentions[1]));
    assert!(!mentions[0].in_same_scope(&mentions[2]));
}

#[test]
fn a_doors_marker_is_of_the_scene_that_it_leads_to_even_in_a_template() {
    let text = r#"scene "s" extends="yard" { marker "m" 1 1; }
        scene "t" template=#true { marker "m" 1 1; door "m" to="s" at="m"; }"#;
    let mentions = mentions_of("m", text);
    let is_of_first_scene: Vec<bool> = mentions.iter().map(|mention| mention.in_same_scope(&mentions[0])).collect();
    assert_eq!(is_of_first_scene, [true, false, false, true]);
}

#[test]
fn a_lineage_stops_at_a_circle() {
    assert_eq!(extends::lineage(0, |index| Some((index + 1) % 3)), [0, 1, 2]);
}

#[test]
fn own_lines_that_add_come_first_and_those_that_replace_keep_the_parents_order() {
    let slot_of = |line: &&'static str| line.split_once('=').map(|(slot, _)| slot);
    let merged = extends::merge_lines(vec!["c=own", "b=own", "own"], ["a=parent", "b=parent", "parent"], slot_of);
    assert_eq!(merged, ["own", "a=parent", "b=own", "parent", "c=own"]);
}
