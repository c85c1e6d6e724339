//! The quest uses every word of the vocabulary, and every choice of each.

use super::{EVERY_WORD, FOLDER};
use crate::harness::*;
use std::collections::BTreeSet;
use wickmoor_quest::vocabulary::{Group, Kind, Part, Word, find_word};
use wickmoor_syntax::Node;

fn describe_word(word: &Word) -> String {
    format!("the {} word `{}`", word.group.name(), word.name)
}

fn describe_choice(word: &Word, part: &Part, choice: &str) -> String {
    format!("the choice `{choice}` of `{}` in {}", part.name, describe_word(word))
}

/// A description of each word of the vocabulary, and of each choice.
fn everything_in_vocabulary() -> BTreeSet<String> {
    let mut descriptions = BTreeSet::new();
    for word in Group::ALL.iter().flat_map(|group| group.words()) {
        descriptions.insert(describe_word(word));
        for part in word.parts {
            let Kind::Choice(choices) = part.kind else { continue };
            descriptions.extend(choices.iter().map(|choice| describe_choice(word, part, choice)));
        }
    }
    descriptions
}

/// Adds the words and choices that are written in a line, and in the lines inside it. Its word is of one of `groups`.
fn note_uses(line: &Node, groups: &[Group], used: &mut BTreeSet<String>) {
    let word = find_word(groups, &line.name).unwrap();
    used.insert(describe_word(word));
    for (entry, part) in line.entries.iter().zip(word.match_entries(&line.entries)) {
        // A field that is none of the word's own fills a setting.
        let Some(part) = part else { continue };
        let Some(text) = entry.value.text() else { continue };
        if matches!(part.kind, Kind::Choice(_)) {
            used.insert(describe_choice(word, part, text));
        } else if part.is_expression() && part.kind != Kind::Wording {
            note_uses_in_expression(text, used);
        }
    }
    for inner in &line.children {
        note_uses(inner, word.holds, used);
    }
}

fn note_uses_in_expression(expression: &str, used: &mut BTreeSet<String>) {
    for name in expression.split(|character: char| !character.is_alphanumeric() && character != '-') {
        if let Some(word) = find_word(&[Group::Expression], name) {
            used.insert(describe_word(word));
        }
    }
}

/// The words and choices that a quest does not use.
fn unused_by(source: &Source) -> Vec<String> {
    let mut used = BTreeSet::new();
    for document in source.paths().filter_map(|path| source.document(path)) {
        for line in &document.nodes {
            note_uses(line, &[Group::Top], &mut used);
        }
    }
    everything_in_vocabulary().difference(&used).cloned().collect()
}

#[test]
fn the_quest_uses_every_word_and_every_choice() {
    let unused = unused_by(EVERY_WORD.source());
    assert!(unused.is_empty(), "add these to crates/playtest/{FOLDER}, each with a check:\n{}", unused.join("\n"));
}

#[test]
fn a_word_or_a_choice_that_the_quest_lacks_is_named() {
    for (file, old, new, lacking) in [
        ("actions.kdl", "shake 0.25", "", "the action word `shake`"),
        ("expressions.kdl", "dice(1)", "1", "the expression word `dice`"),
        ("moves.kdl", r#"move "flee""#, r#"move "chase""#, "the choice `flee` of `how` in the lasting word `move`"),
    ] {
        let mut source = EVERY_WORD.source().clone();
        let edited = source.text(file).unwrap().replace(old, new);
        source.insert(file, edited.as_bytes());
        assert_eq!(unused_by(&source), [lacking]);
    }
}

#[test]
fn the_quest_checks_with_no_warning() {
    let report = Quest::check(EVERY_WORD.source().clone()).report;
    assert!(report.warnings.is_empty(), "{report}");
}
