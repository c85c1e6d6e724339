//! A small quest to add to, and ways to say what checking it should find.

use std::path::{Path, PathBuf};
use wickmoor_quest::tables::Tables;
use wickmoor_quest::{Diagnostic, Quest, Report, Source};

/// The file that tests put their own lines in.
pub(crate) const MINE: &str = "mine.kdl";

pub(crate) const BASE: &str = r#"quest "Test" start="yard"
tileset "plain" {
    tile 0 "wall" solid="wall"
    tile 1 "floor"
    tile 2 "way in" role="entrance"
    tile 3 "way out" role="exit"
}
actor "me" { move "steer"; }
scene "yard" {
    tiles "plain"
    floor "yard.txt"
    hero "me"
}
"#;

pub(crate) const SVG: &str = "<svg><g id='trunk'/></svg>";

/// The small quest, with these files added or replaced.
pub(crate) fn source(files: &[(&str, &str)]) -> Source {
    let mut source = Source::default();
    for (path, text) in [("base.kdl", BASE), ("yard.txt", "2 1 3")].iter().chain(files) {
        source.insert(path, text.as_bytes());
    }
    source
}

pub(crate) fn report(files: &[(&str, &str)]) -> Report {
    Quest::check(source(files)).report
}

/// The tables of a quest that must have no error.
#[track_caller]
pub(crate) fn tables(source: Source) -> Tables {
    match Quest::new(source) {
        Ok(quest) => quest.tables().clone(),
        Err(report) => panic!("{report}"),
    }
}

#[track_caller]
pub(crate) fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

/// The diagnostics are all in `file`, and are exactly these, each given by its line and a part of its message.
#[track_caller]
pub(crate) fn assert_found(diagnostics: &[Diagnostic], file: &str, expected: &[(usize, &str)]) {
    let shown: String = diagnostics.iter().map(|diagnostic| format!("{diagnostic}\n")).collect();
    assert_eq!(diagnostics.len(), expected.len(), "{shown}");
    for (diagnostic, (line, message)) in diagnostics.iter().zip(expected) {
        assert_eq!(diagnostic.location.file, file, "{shown}");
        assert_eq!(diagnostic.location.line, *line, "{shown}");
        assert_contains(&diagnostic.message, message);
    }
}

/// With `text` added, the small quest has exactly these errors.
#[track_caller]
pub(crate) fn assert_errors(text: &str, expected: &[(usize, &str)]) {
    assert_found(&report(&[(MINE, text)]).errors, MINE, expected);
}

/// A path within the repository.
pub(crate) fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

pub(crate) fn read_text(path: &Path) -> String {
    std::fs::read_to_string(path).unwrap().replace('\r', "")
}

/// The file holds this text. With `WICKMOOR_REWRITE` set, it is made to.
#[track_caller]
pub(crate) fn assert_file_holds(path: &Path, text: &str) {
    if std::env::var_os("WICKMOOR_REWRITE").is_some() {
        std::fs::write(path, text).unwrap();
    }
    assert_eq!(read_text(path), text, "if {} should change, run with WICKMOOR_REWRITE=1", path.display());
}
