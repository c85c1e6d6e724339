//! What `check` says of translations.

use crate::support::{po, quest, saying};
use wickmoor_quest::{Diagnostic, Report};
use wickmoor_translation::check_translations;

fn problems(lines: &str, file: &str) -> Vec<Diagnostic> {
    let mut report = Report::default();
    check_translations(&quest(lines, &[("text/de.po", file)]), &mut report);
    [report.errors, report.warnings].concat()
}

#[track_caller]
fn assert_reported(lines: &str, file: &str, code: &str, words: &str) {
    let problems = problems(lines, file);
    let [problem] = &problems[..] else { panic!("{problems:?}") };
    assert_eq!(problem.code.as_str(), code);
    assert!(problem.message.contains(words), "{}", problem.message);
    assert_eq!(problem.location.file, "text/de.po");
}

#[test]
fn values_and_prompts_must_be_those_of_the_original() {
    let lines = saying(&["[talk] for {keys}", "Plain"]);
    for (original, translation, words) in [
        ("[talk] for {keys}", "[talk] für {Schlüssel}", "lacks the original's `{keys}`"),
        ("[talk] for {keys}", "[sprich] für {keys}", "lacks the original's `[talk]`"),
        ("[talk] for {keys}", "[talk] [bag] {keys}", "has no `[bag]`"),
        ("Plain", "Nur {keys}", "has no `{keys}`"),
    ] {
        assert_reported(&lines, &po(&[(original, translation)]), "different-placeholders", words);
    }
    assert_eq!(problems(&lines, &po(&[("[talk] for {keys}", "{keys} [seufzt] [talk]")])), []);
}

#[test]
fn one_plural_form_may_spell_its_count_out() {
    let file = |forms: &str| format!("msgid \"{{keys}} left\"\nmsgid_plural \"{{keys}} left\"\n{forms}");
    let lines = saying(&["{keys} left"]);
    assert_eq!(problems(&lines, &file("msgstr[0] \"einer\"\nmsgstr[1] \"{keys}\"")), []);
    assert_reported(&lines, &file("msgstr[0] \"einer\"\nmsgstr[1] \"viele\""), "different-placeholders", "{keys}");
    assert_reported(&lines, &file("msgstr[0] \"{keys}\""), "invalid-translation", "each of the 2");
}

#[test]
fn a_letter_that_the_font_lacks_is_reported_on_its_line() {
    let file = po(&[("Mab", "Mäb"), ("Hello", "Hallo 日")]);
    assert_reported(&saying(&["Hello"]), &file, "missing-letter", "`日` (U+65E5)");
    assert_eq!(problems(&saying(&["Hello"]), &file)[0].location.line, 5);
}

#[test]
fn a_line_must_fit_where_it_is_shown() {
    let sentence = "Dies ist ein sehr langer Satz. ";
    let lines = saying(&["Hello"]) + r#"; actor "a" { bar "Life" 1 of=1; }"#;
    assert_eq!(problems(&lines, &po(&[("Hello", &sentence.repeat(8))])), []);
    assert_reported(&lines, &po(&[("Hello", &sentence.repeat(30))]), "does-not-fit", "the dialogue box has room for 7");
    assert_reported(&lines, &po(&[("Life", sentence)]), "does-not-fit", "a bar's label");
    assert_reported(&lines, &po(&[("Hello", &"Donau".repeat(20))]), "does-not-fit", "will not fit across");
    let button = "msgctxt \"button\"\nmsgid \"Retry\"\nmsgstr \"Versuchen Sie es bitte noch einmal\"";
    assert_reported("", button, "does-not-fit", "a panel's button");
}

#[test]
fn right_to_left_text_is_reported_once_for_each_file() {
    let file = po(&[("One", "חדר 123"), ("Two", "غرفة")]);
    assert_reported(&saying(&["One", "Two"]), &file, "right-to-left", "not supported");
    let own = problems(&saying(&["חדר 123", "غرفة"]), "");
    let [problem] = &own[..] else { panic!("{own:?}") };
    assert_eq!(problem.code.as_str(), "right-to-left");
    assert_eq!(problem.location.file, "mine.kdl");
}

#[test]
fn a_file_that_cannot_be_read_whole_is_an_error() {
    assert_reported("", "msgid \"Test\"\nmsgstr Prüfung", "invalid-translation", "straight quote");
    assert_reported("", "msgid \"\"\nmsgstr \"Plural-Forms: two\\n\"", "invalid-translation", "nplurals");
}

#[test]
fn a_file_that_is_not_named_by_a_code_is_warned_of() {
    let mut report = Report::default();
    let files = ["text/German.po", "text/it.UTF-8.po", "text/sr@latin.po"].map(|path| (path, ""));
    check_translations(&quest("", &files), &mut report);
    let paths: Vec<&str> = report.warnings.iter().map(|warning| warning.location.file.as_str()).collect();
    assert_eq!(paths, ["text/German.po", "text/it.UTF-8.po"]);
}
