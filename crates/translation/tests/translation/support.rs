//! Small quests with translations.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use wickmoor_base::files::Disk;
use wickmoor_quest::{Quest, Source};
use wickmoor_translation::po::Entry;
use wickmoor_translation::{Language, Translator, Update, update};

const YARD: &str = r##"
tileset "plain" { ground "stone" "#808080"; tile 1 "floor"; }
scene "yard" { tiles "plain"; map "yard.txt"; marker "start" 1 1; hero "walker" at="start"; }
actor "walker" { health 1; move "steer"; }
flag "keys" 0
flag "doors" 0
"##;

pub(crate) fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

pub(crate) fn parts() -> Source {
    Source::open(&Disk, &in_repository("quests/parts")).unwrap()
}

/// A quest with these lines in `mine.kdl`, and these other files.
#[track_caller]
pub(crate) fn quest(lines: &str, files: &[(&str, &str)]) -> Arc<Quest> {
    let mut source = Source::default();
    source.insert("quest.kdl", br#"quest "Test" start="yard""#);
    source.insert("yard.kdl", YARD.as_bytes());
    source.insert("yard.txt", b"1 1 1\n1 1 1\n1 1 1");
    source.insert("mine.kdl", lines.as_bytes());
    for (path, text) in files {
        source.insert(path, text.as_bytes());
    }
    match Quest::new(source.borrowing_from(&Source::default().offering("parts", &parts()))) {
        Ok(quest) => Arc::new(quest),
        Err(report) => panic!("{report}"),
    }
}

/// The lines of a dialogue that says each of these, one to a line from the second on.
pub(crate) fn saying(texts: &[&str]) -> String {
    let lines: Vec<String> = texts.iter().map(|text| format!("say \"{text}\"\n")).collect();
    format!("dialogue \"chat\" speaker=\"Mab\" {{\n{}}}", lines.concat())
}

/// The text of a file that gives each text a translation.
pub(crate) fn po(pairs: &[(&str, &str)]) -> String {
    pairs.iter().map(|(original, translation)| format!("msgid \"{original}\"\nmsgstr \"{translation}\"\n\n")).collect()
}

pub(crate) fn language(code: &str) -> Language {
    code.parse().unwrap()
}

pub(crate) fn translator(quest: &Arc<Quest>, code: &str) -> Translator {
    Translator::into_language(quest.clone(), &language(code)).unwrap()
}

/// The German file of a quest that has these lines, and had this file.
pub(crate) fn updated(lines: &str, file: &str) -> Update {
    update(&quest(lines, &[("text/de.po", file)]), &language("de")).unwrap()
}

#[track_caller]
pub(crate) fn entry<'a>(update: &'a Update, original: &str) -> &'a Entry {
    let found = update.file.entries.iter().find(|entry| entry.original == original);
    found.unwrap_or_else(|| panic!("there is no entry for `{original}`"))
}
