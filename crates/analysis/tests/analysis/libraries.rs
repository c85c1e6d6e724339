//! Outlines, completion and renaming, in a quest that uses libraries.

use crate::support::{line, part, source};
use wickmoor_analysis::{Completer, Outlines, RenameError, Renaming, rename};
use wickmoor_quest::Source;

const TRAPS: &str = "traps/traps.kdl";
const TRAP_LINES: &str = r#"flag "sprung"; actor "dart"; actor "trap" { enter { spawn "dart"; set "sprung"; }; }"#;

/// The small quest with a library of its own, and the program's if it uses that.
fn with_libraries(text: &str) -> Source {
    let mut source = source(text);
    source.insert(TRAPS, TRAP_LINES.as_bytes());
    let mut parts = Source::default();
    parts.insert("parts.kdl", br#"actor "pot" { health 1; enter { spawn "shard"; }; }; actor "shard""#);
    source.borrowing_from(&Source::default().offering("parts", &parts))
}

/// Renames what the first `declaration` in a file declares.
fn rename_in(source: &Source, path: &str, declaration: &str, new_name: &str) -> Result<Renaming, RenameError> {
    let byte = source.text(path).unwrap().find(declaration).unwrap() + declaration.find('"').unwrap();
    rename(source, path, byte, new_name)
}

#[test]
fn an_outline_inherits_from_a_library() {
    let outlines = Outlines::of(&with_libraries(r#"use "parts"; actor "pot" extends="parts:pot""#));
    assert_eq!(outlines.named("actor", "pot").unwrap().address.file, "mine.kdl");
    assert_eq!(outlines.merged_children(line(&outlines, &[1])).len(), 2);
}

#[test]
fn a_librarys_names_are_offered_in_their_shortest_form() {
    let source = with_libraries(r#"use "parts"; actor "pot" extends="me""#);
    let outlines = Outlines::of(&source);
    let item = line(&outlines, &[1]);
    let completer = Completer { outlines: &outlines, source: &source, tables: None };
    let names: Vec<String> = completer.names_for(item, part(item, "extends")).into_iter().map(|one| one.name).collect();
    assert_eq!(names, ["me", "pot", "dart", "trap", "parts:pot", "shard"]);
}

#[test]
fn renaming_the_quests_thing_leaves_a_librarys_namesake() {
    let text = r#"use "traps"; actor "dart" extends="traps:dart" { power "count(dart) + count(traps:dart)"; }"#;
    let renaming = rename_in(&with_libraries(text), "mine.kdl", r#"actor "dart""#, "bolt").unwrap();
    let texts: Vec<&str> = renaming.files.iter().map(|file| file.text.as_str()).collect();
    assert_eq!(
        texts,
        [r#"use "traps"; actor "bolt" extends="traps:dart" { power "count(bolt) + count(traps:dart)"; }"#]
    );
}

#[test]
fn renaming_in_a_library_follows_short_names_and_full_ones() {
    let text = r#"use "traps"; actor "a" { power "sprung + traps:sprung"; }"#;
    let renaming = rename_in(&with_libraries(text), TRAPS, r#"flag "sprung""#, "fired").unwrap();
    assert_eq!(renaming.files[0].text, text.replace("sprung", "fired"));
    assert_eq!(renaming.files[1].text, TRAP_LINES.replace("sprung", "fired"));
    assert_eq!(renaming.new_name, "traps:fired");
}

#[test]
fn a_replacement_is_renamed_without_touching_the_library() {
    let text = r#"use "parts" { replace "actor" "shard" with="splinter"; }; actor "splinter""#;
    let renaming = rename_in(&with_libraries(text), "mine.kdl", r#"actor "splinter""#, "chip").unwrap();
    assert_eq!(renaming.files[0].text, text.replace("splinter", "chip"));
}

#[test]
fn a_new_name_cannot_take_over_a_librarys_that_is_in_use() {
    let source = with_libraries(r#"use "parts"; actor "jar"; actor "a" { enter { spawn "pot"; }; }"#);
    let refusal = rename_in(&source, "mine.kdl", r#"actor "jar""#, "pot");
    assert_eq!(refusal, Err(RenameError::ChangesMeaning("pot".to_owned())));
}
