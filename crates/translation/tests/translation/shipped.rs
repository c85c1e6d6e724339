//! The French and the Spanish that come with the program.

use crate::support::{in_repository, language, parts, quest};
use std::fs;
use wickmoor_base::files::Disk;
use wickmoor_quest::{Quest, Report, Source};
use wickmoor_translation::po::{Entry, read};
use wickmoor_translation::{Phrase, check_translations, update};

const CODES: [&str; 2] = ["fr", "es"];

fn game() -> Quest {
    let source = Source::open(&Disk, &in_repository("quests/wickmoor")).unwrap();
    Quest::new(source.offering("parts", &parts())).unwrap()
}

fn engines_file(code: &str) -> std::path::PathBuf {
    in_repository(&format!("crates/translation/text/{code}.po"))
}

#[test]
fn every_phrase_of_the_engine_is_translated() {
    for code in CODES {
        let text = fs::read_to_string(engines_file(code)).unwrap();
        let mut update = update(&quest("", &[(&format!("text/{code}.po"), &text)]), &language(code)).unwrap();
        update.file.entries.retain(|entry| entry.context.is_some() && !entry.is_obsolete);
        if std::env::var_os("WICKMOOR_REWRITE").is_some() {
            fs::write(engines_file(code), update.file.to_string()).unwrap();
        }
        assert_eq!(update.translated_count(), Phrase::ALL.len(), "{code}");
    }
}

#[test]
fn every_line_of_the_game_is_translated() {
    let game = game();
    for code in CODES {
        let update = update(&game, &language(code)).unwrap();
        let unfinished = update.file.entries.iter().filter(|entry| !entry.is_obsolete && !entry.is_translated());
        let unfinished: Vec<&str> = unfinished.map(|entry| entry.original.as_str()).collect();
        assert_eq!(unfinished, [""; 0], "run `wickmoor translate quests/wickmoor --language {code}`, and finish these");
    }
}

#[test]
fn the_games_translations_have_no_faults() {
    let mut report = Report::default();
    check_translations(&game(), &mut report);
    assert_eq!(report.to_string(), "");
}

#[test]
fn the_games_menus_read_as_the_engines_do() {
    let phrases_in = |text: &str| -> Vec<Vec<String>> {
        let entries = read(text).0.entries.into_iter().filter(|entry: &Entry| entry.context.is_some());
        entries.map(|entry| entry.translations).collect()
    };
    let game = game();
    for code in CODES {
        let of_game = phrases_in(game.source().text(&format!("text/{code}.po")).unwrap());
        assert_eq!(of_game, phrases_in(&fs::read_to_string(engines_file(code)).unwrap()));
    }
}
