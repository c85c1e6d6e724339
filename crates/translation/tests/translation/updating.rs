//! Writing a language's file, and keeping it up to date.

use crate::support::{entry, language, po, quest, saying, updated};
use wickmoor_translation::{Phrase, Update, update};

fn own_texts(update: &Update) -> Vec<&str> {
    let own = update.file.entries.iter().filter(|entry| entry.context.is_none() && !entry.is_obsolete);
    own.map(|entry| entry.original.as_str()).collect()
}

#[test]
fn a_new_file_has_each_text_with_its_place_and_its_context_and_then_the_menus() {
    let update = updated(&saying(&["Hello.", "{keys}", "Hello."]), "");
    assert_eq!(own_texts(&update), ["Mab", "Hello.", "Test"]);
    assert_eq!(entry(&update, "Hello.").places, ["mine.kdl:2", "mine.kdl:4"]);
    assert_eq!(entry(&update, "Hello.").notes, ["say in dialogue \"chat\", spoken by Mab"]);
    assert_eq!(entry(&update, "New game").context.as_deref(), Some("menu"));
    assert_eq!(update.message_count(), 3 + Phrase::ALL.len());
    assert_eq!(update.translated_count(), 0);
}

#[test]
fn a_text_with_a_count_has_plural_forms() {
    let lines = saying(&["{doors} of {keys} {key,keys}", "{keys} left", "{keys}/{doors}"]);
    let update = update(&quest(&lines, &[]), &language("ru")).unwrap();
    assert_eq!(entry(&update, "{doors} of {keys} key").plural.as_deref(), Some("{doors} of {keys} keys"));
    assert_eq!(entry(&update, "{keys} left").translations, ["", "", ""]);
    assert_eq!(entry(&update, "{keys}/{doors}").plural, None);
}

#[test]
fn only_the_parts_of_a_library_that_are_used_are_listed() {
    let lines = r#"use "parts"
        actor "my-door" extends="locked-door" key="small-key"
        scene "hall" extends="yard" { place "my-door" 2 2; }"#;
    let update = updated(lines, "");
    assert_eq!(entry(&update, "It is locked. You need: Small key.").places.len(), 1);
    assert!(entry(&update, "Small key").places[0].starts_with("parts/items.kdl:"));
    assert!(!own_texts(&update).contains(&"Shopkeepers are fond of these."));
}

#[test]
fn a_name_is_listed_only_where_it_is_shown_as_a_title() {
    let lines = r#"item "rope"; ability "bite"; ability "kick"; actor "mule" { hotbar "kick"; }"#;
    assert_eq!(own_texts(&updated(lines, "")), ["rope", "kick", "Test"]);
}

#[test]
fn the_menus_come_translated_where_the_program_has_them() {
    let update = update(&quest("", &[]), &language("fr_CA")).unwrap();
    assert_eq!(update.path, "text/fr_CA.po");
    assert_eq!(update.translated_count(), Phrase::ALL.len());
}

#[test]
fn running_it_again_changes_nothing() {
    let lines = saying(&["Hello.", "{keys} left"]);
    let first = updated(&lines, &format!("# Mine\n{}", po(&[("Hello.", "Hallo."), ("Gone", "Weg")]))).file.to_string();
    assert!(first.contains("# Mine\n"));
    assert_eq!(updated(&lines, &first).file.to_string(), first);
}

#[test]
fn a_reworded_text_keeps_its_translation_marked_with_what_it_was() {
    let translated = po(&[("The bridge is out tonight.", "Die Brücke"), ("Hi", "Hallo"), ("Stay.", "Bleib.")]);
    let before = updated(&saying(&["Hi", "Stay.", "The bridge is out tonight."]), &translated).file.to_string();
    let after = updated(&saying(&["Good day", "Stay.", "Another thing", "The old bridge is out tonight."]), &before);
    let bridge = entry(&after, "The old bridge is out tonight.");
    assert_eq!(bridge.translations, ["Die Brücke"]);
    assert_eq!(bridge.previous, ["msgid \"The bridge is out tonight.\""]);
    assert!(bridge.is_fuzzy());
    assert!(entry(&after, "Good day").is_fuzzy());
    assert!(entry(&after, "Stay.").is_translated());
    assert!(!entry(&after, "Another thing").has_work());
    assert_eq!(after.fuzzy_count(), 2);
}

#[test]
fn the_translation_of_a_text_that_goes_is_kept_until_it_comes_back() {
    let without = updated("", &po(&[("Hello.", "Hallo.")]));
    assert!(entry(&without, "Hello.").is_obsolete);
    let with = updated(&saying(&["Hello."]), &without.file.to_string());
    assert!(entry(&with, "Hello.").is_translated());
}

#[test]
fn a_file_with_a_mistake_is_not_rewritten() {
    let quest = quest("", &[("text/de.po", "msgid \"Test\"\nmsgstr \"Prüfung\n")]);
    let report = update(&quest, &language("de")).err().unwrap();
    assert_eq!(report.errors[0].location.file, "text/de.po");
    assert_eq!(report.errors[0].location.line, 2);
}

#[test]
fn a_code_that_is_spelt_another_way_finds_the_same_file() {
    assert_eq!(update(&quest("", &[("text/pt_BR.po", "")]), &language("pt-br")).unwrap().path, "text/pt_BR.po");
}

#[test]
fn a_line_that_moves_up_does_not_inherit_the_translation_of_one_that_was_deleted() {
    let before = updated(&saying(&["First", "Second"]), &po(&[("First", "Erste")])).file.to_string();
    let after = updated(&saying(&["Second"]), &before);
    assert!(!entry(&after, "Second").has_work());
    assert!(entry(&after, "First").is_obsolete);
}

#[test]
fn a_rewording_that_is_undone_needs_no_second_look() {
    let first = updated(&saying(&["The bridge is out."]), &po(&[("The bridge is out.", "Die Brücke")]));
    let second = updated(&saying(&["The bridge is gone."]), &first.file.to_string());
    let third = updated(&saying(&["The bridge is out."]), &second.file.to_string());
    assert!(entry(&third, "The bridge is out.").is_translated());
}

#[test]
fn two_entries_for_one_text_lose_nothing_and_nor_do_comments_at_the_end() {
    let file =
        "# Look again\nmsgid \"Test\"\nmsgstr \"\"\n\n#~ msgid \"Test\"\n#~ msgstr \"Probe\"\n\n# To do: the rest\n";
    let update = updated("", file);
    assert_eq!(entry(&update, "Test").translations, ["Probe"]);
    assert_eq!(entry(&update, "Test").comments, ["Look again"]);
    assert!(update.file.to_string().ends_with("\n\n# To do: the rest\n"));
}

#[test]
fn a_variant_leaves_the_menus_to_the_quests_wider_language() {
    let update = update(&quest("", &[("text/fr.po", "")]), &language("fr_CA")).unwrap();
    assert_eq!(update.translated_count(), 0);
}
