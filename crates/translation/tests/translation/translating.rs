//! The words that a player reads.

use crate::support::{language, po, quest, saying, translator};
use wickmoor_quest::Quest;
use wickmoor_sim::{Insert, Message, NOT_A_PROMPT, Recording, Start};
use wickmoor_translation::{Language, Phrase, Translator};

fn say(translator: &Translator, written: &str, values: &[f64]) -> String {
    let text = translator.tables().text_written(written).unwrap();
    translator.message(&Message { text, values: values.to_vec(), inserts: Vec::new() })
}

#[test]
fn each_line_falls_back_by_itself_through_the_wider_language_to_the_original() {
    let lines = saying(&["One", "Two", "Three", "Four"]);
    let french = po(&[("One", "Un"), ("Two", "Deux"), ("Three", "")]) + "#, fuzzy\nmsgid \"Four\"\nmsgstr \"Five\"";
    let quest = quest(&lines, &[("text/fr.po", &french), ("text/fr_CA.po", &po(&[("One", "Un, là")]))]);
    let canadian = translator(&quest, "fr-CA");
    assert_eq!(
        ["One", "Two", "Three", "Four"].map(|line| say(&canadian, line, &[])),
        ["Un, là", "Deux", "Three", "Four"]
    );
    assert_eq!(canadian.phrase(Phrase::NewGame), "Nouvelle partie");
}

#[test]
fn values_can_change_places_and_are_written_as_the_language_writes_numbers() {
    let file = po(&[("{keys} for {doors}", "{ doors } pour {keys}")]);
    let quest = quest(&saying(&["{keys} for {doors}"]), &[("text/fr.po", &file)]);
    assert_eq!(say(&translator(&quest, "fr"), "{keys} for {doors}", &[1.5, 2.0]), "2 pour 1,5");
}

#[test]
fn a_count_chooses_the_form_in_the_original_and_in_a_translation() {
    let written = "{doors} doors, {keys} {key,keys}";
    let file = r#"msgid "{doors} doors, {keys} key"
        msgid_plural "{doors} doors, {keys} keys"
        msgstr[0] "{doors}: {keys} ключ"
        msgstr[1] "{doors}: {keys} ключа"
        msgstr[2] "{doors}: {keys} ключей""#;
    let quest = quest(&saying(&[written]), &[("text/ru.po", file)]);
    let for_keys = |code| [1.0, 3.0, 11.0, 21.0].map(|keys| say(&translator(&quest, code), written, &[7.0, keys]));
    assert_eq!(for_keys("en"), ["7 doors, 1 key", "7 doors, 3 keys", "7 doors, 11 keys", "7 doors, 21 keys"]);
    assert_eq!(for_keys("ru"), ["7: 1 ключ", "7: 3 ключа", "7: 11 ключей", "7: 21 ключ"]);
}

#[test]
fn a_line_that_would_be_shown_wrongly_is_left_untranslated() {
    let file = po(&[("Have {keys}", "Habe {Schlüssel}"), ("Press [talk]", "Drücke"), ("Room 123", "חדר 123")]);
    let quest = quest(&saying(&["Have {keys}", "Press [talk]", "Room 123"]), &[("text/de.po", &file)]);
    let german = translator(&quest, "de");
    assert_eq!(say(&german, "Have {keys}", &[2.0]), "Have 2");
    assert_eq!(say(&german, "Press [talk]", &[]), "Press [talk]");
    assert_eq!(say(&german, "Room 123", &[]), "Room 123");
}

#[test]
fn a_text_variable_is_translated_only_while_it_says_what_the_quest_gave_it() {
    let lines = format!("text \"name\" \"Wren\"; text \"answer\" \"Yes\"\n{}", saying(&["Hi {name}", "Yes"]));
    let file = po(&[("Hi {name}", "Hallo {name}"), ("Wren", "Zaunkönig"), ("Yes", "Ja")]);
    let german = translator(&quest(&lines, &[("text/de.po", &file)]), "de");
    let greet = |name: &str| {
        let text = german.tables().text_written("Hi {name}").unwrap();
        let inserts = vec![Insert { gap: 0, text: name.to_owned() }];
        german.message(&Message { text, values: vec![0.0], inserts })
    };
    assert_eq!(greet("Wren"), format!("Hallo {NOT_A_PROMPT}Zaunkönig"));
    assert_eq!(greet("Yes"), format!("Hallo {NOT_A_PROMPT}Yes"));
    assert_eq!(greet("{name}[talk]"), format!("Hallo {NOT_A_PROMPT}{{name}}[{NOT_A_PROMPT}talk]"));
}

#[test]
fn the_first_wanted_language_that_is_on_offer_is_used() {
    let quest =
        quest("", &[("text/zh_Hant.po", ""), ("text/zh_CN.po", ""), ("text/pt_BR.po", ""), ("text/fr_CA.po", "")]);
    let chosen_for = |codes: &[&str]| {
        let wanted: Vec<Language> = codes.iter().map(|code| language(code)).collect();
        Translator::preferring(quest.clone(), &wanted).language().to_string()
    };
    assert_eq!(chosen_for(&["it-IT", "es-419", "fr"]), "es");
    assert_eq!(chosen_for(&["zh-TW"]), "zh_Hant");
    assert_eq!(chosen_for(&["zh-Hans-CN"]), "zh_CN");
    assert_eq!(chosen_for(&["pt-PT"]), "pt_BR");
    assert_eq!(chosen_for(&["fr-FR"]), "fr_CA");
    assert_eq!(chosen_for(&["it"]), "en");
}

#[test]
fn a_quest_that_is_written_in_french_has_french_menus_and_can_be_put_into_english() {
    let head = r#"quest "Essai" start="yard" language="fr""#;
    let quest = quest("", &[("quest.kdl", head), ("text/en.po", &po(&[("Essai", "Attempt")]))]);
    assert_eq!(Translator::as_written(quest.clone()).phrase(Phrase::NewGame), "Nouvelle partie");
    assert_eq!(translator(&quest, "en").phrase(Phrase::NewGame), "New game");
    assert_eq!(translator(&quest, "en").text(quest.tables().title), "Attempt");
}

#[test]
fn a_recording_is_the_same_whatever_translations_the_quest_has() {
    let recording_of = |quest: &Quest| Recording::new(quest, &Start::default()).to_bytes();
    let translated = quest("", &[("text/de.po", &po(&[("Test", "Prüfung")]))]);
    assert_eq!(recording_of(&translated), recording_of(&quest("", &[])));
}

#[test]
fn a_code_cannot_be_a_path() {
    for text in ["", "f", "../fr", "fr/", "fr.po", "fr--ca", "é"] {
        assert!(text.parse::<Language>().is_err(), "{text}");
    }
}

#[test]
fn with_only_the_menus_in_the_first_language_the_quest_is_in_the_next_that_it_has() {
    let head = r#"quest "Próba" start="yard" language="pl""#;
    let files =
        [("quest.kdl", head), ("text/de.po", &po(&[("Próba", "Probe")])), ("text/pl.po", &po(&[("Próba", "Próba!")]))];
    let quest = quest("", &files);
    let translator = Translator::preferring(quest.clone(), &[language("fr"), language("de")]);
    assert_eq!(translator.phrase(Phrase::NewGame), "Nouvelle partie");
    assert_eq!(translator.text(quest.tables().title), "Probe");
    assert_eq!(Translator::preferring(quest.clone(), &[language("en")]).text(quest.tables().title), "Próba!");
}
