//! The vocabulary: every word compiles, and the reference page is made from it.

use crate::support::{MINE, SVG, assert_file_holds, in_repository, report, source, tables};
use std::collections::BTreeSet;
use wickmoor_quest::tables::{Body, Gait, Lasting};
use wickmoor_quest::vocabulary::{self, Group, Kind, NameKind, Part, Unit, WordId};
use wickmoor_syntax::Node;

/// Lines that use every word but for `quest` and `floor`, which the small quest has, those of libraries, which need a
/// folder, and the expression words.
pub(crate) fn every_word() -> String {
    include_str!("../every-word.kdl").replace('\r', "")
}

fn collect_words(nodes: &[Node], groups: &[Group], found: &mut BTreeSet<WordId>) {
    for node in nodes {
        let word = vocabulary::find_word(groups, &node.name).unwrap();
        found.insert(word.id);
        collect_words(&node.children, word.holds, found);
    }
}

#[test]
fn every_word_that_begins_a_line_compiles() {
    let mut source = source(&[(MINE, &every_word()), ("art/tree.svg", SVG), ("art/strip.png", "")]);
    source.insert("uses.kdl", br#"use "lib" { replace "actor" "me"; }"#);
    source.insert("lib/me.kdl", br#"actor "me""#);
    let mut found = BTreeSet::new();
    for path in ["base.kdl", "uses.kdl", MINE] {
        collect_words(&source.document(path).unwrap().nodes, &[Group::Top], &mut found);
    }
    let line_words = vocabulary::words(&Group::ALL).filter(|word| word.group != Group::Expression);
    let missing: Vec<WordId> = line_words.map(|word| word.id).filter(|id| !found.contains(id)).collect();
    assert_eq!(missing, [], "add these to tests/every-word.kdl");
    tables(source);
}

fn sample_argument(part: &Part) -> &'static str {
    match part.kind {
        Kind::Amount => "1",
        Kind::Condition => "true",
        Kind::Place => "hero",
        Kind::Reference(NameKind::Marker) => "spot",
        Kind::Reference(NameKind::Actor) => "me",
        Kind::Reference(NameKind::Item) => "gem",
        Kind::Reference(NameKind::Ability) => "jab",
        Kind::Reference(NameKind::State) => "calm",
        Kind::Reference(NameKind::Scene) => "yard",
        other => panic!("there is no sample of {other}"),
    }
}

#[test]
fn every_word_of_an_expression_compiles_with_and_without_its_defaults() {
    // A scene has no settings to ask about.
    for word in Group::Expression.words().iter().filter(|word| word.id != WordId::ExpressionFilled) {
        let all: Vec<&str> = word.parts.iter().map(sample_argument).collect();
        let needed: Vec<&str> = word.parts.iter().filter(|part| part.needed).map(sample_argument).collect();
        for arguments in [all, needed] {
            let brackets = if arguments.is_empty() { String::new() } else { format!("({})", arguments.join(", ")) };
            let call = format!("{}{brackets}", word.name);
            let value = if word.help.starts_with("Place:") { format!("x({call})") } else { call };
            let text =
                format!(r#"scene "s" extends="yard" {{ marker "spot" 0 0; state "calm"; defeat "{{{value}}}"; }}"#);
            assert_eq!(report(&[(MINE, &text), ("items.kdl", r#"item "gem"; ability "jab""#)]).errors, [], "{value}");
        }
    }
}

#[test]
fn a_choice_is_the_variant_of_its_name() {
    let tables = tables(source(&[(MINE, r#"actor "a" { body "loose"; move "flee"; }"#)]));
    let kind = tables.kinds.iter().find(|kind| kind.name == "a").unwrap();
    assert_eq!(kind.body, Body::Loose);
    let Lasting::Move(movement) = &kind.states[0].lasting[0].value else { panic!("{kind:?}") };
    assert_eq!(movement.gait, Gait::Flee);
}

#[test]
fn a_part_knows_its_unit_and_whether_players_see_it() {
    let part = |word: WordId, name| word.word().part(name).unwrap();
    assert_eq!(part(WordId::LastingMove, "speed").unit, Some(Unit::TilesASecond));
    assert_eq!(part(WordId::LastingMove, "glide").unit, Some(Unit::Seconds));
    assert!(part(WordId::TopQuest, "title").shown);
    assert!(!part(WordId::TopQuest, "saves").shown);
}

#[test]
fn the_reference_page_is_the_vocabulary() {
    assert_file_holds(&in_repository("docs/language.md"), &wickmoor_quest::reference());
}
