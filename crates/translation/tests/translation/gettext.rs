//! Our files, held against GNU gettext's own programs.

use crate::support::{entry, in_repository, language, po, quest, saying, updated};
use std::path::Path;
use std::process::Command;
use wickmoor_translation::update;

#[track_caller]
fn assert_msgfmt_accepts(file: &Path) {
    let folder = tempfile::tempdir().unwrap();
    let output = Command::new("msgfmt").arg("--check").arg("-o").arg(folder.path().join("out")).arg(file).output();
    let output = output.expect("gettext is installed");
    assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{}", file.display());
    assert!(output.status.success());
}

#[test]
fn msgfmt_accepts_the_files_that_are_shipped() {
    for folder in ["quests/wickmoor/text", "crates/translation/text"] {
        for name in ["fr.po", "es.po"] {
            assert_msgfmt_accepts(&in_repository(folder).join(name));
        }
    }
}

#[test]
fn msgfmt_accepts_a_new_file_in_any_language_and_one_with_changes() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("file.po");
    let lines = saying(&[r#"A \"quote\", a \\ and\na break"#, "{keys} {key,keys}", "100% é"]);
    for code in ["ar", "be", "cs", "de", "fr", "ja", "lt", "lv", "pl", "ro", "sl", "zh_Hant", "tlh"] {
        let quest = quest("", &[("with a space.kdl", &lines)]);
        std::fs::write(&file, update(&quest, &language(code)).unwrap().file.to_string()).unwrap();
        assert_msgfmt_accepts(&file);
    }
    let before = updated(&saying(&["A long line", "Gone"]), &po(&[("A long line", "Lang"), ("Gone", "Weg")]));
    std::fs::write(&file, updated(&saying(&["A longer line"]), &before.file.to_string()).file.to_string()).unwrap();
    assert_msgfmt_accepts(&file);
}

#[test]
fn what_msgmerge_writes_is_read() {
    let folder = tempfile::tempdir().unwrap();
    let long =
        "This line goes on for so long that gettext will have to fold it, and then fold it once more. ".repeat(2);
    let translated = po(&[(&long, &long.to_uppercase()), ("The bridge is out.", "Die Brücke"), ("Zzz", "Weg")]);
    let old = updated(&saying(&[&long, "The bridge is out.", "Zzz"]), &translated);
    let lines = saying(&[&long, "The old bridge is out."]);
    std::fs::write(folder.path().join("old.po"), old.file.to_string()).unwrap();
    std::fs::write(folder.path().join("new.pot"), updated(&lines, "").file.to_string()).unwrap();
    let mut msgmerge = Command::new("msgmerge");
    let merged = msgmerge.args(["--previous", "old.po", "new.pot"]).current_dir(folder.path()).output().unwrap();
    assert!(merged.status.success());

    let again = updated(&lines, &String::from_utf8(merged.stdout).unwrap());
    assert_eq!(entry(&again, &long).translations, [long.to_uppercase()]);
    assert!(entry(&again, "The old bridge is out.").is_fuzzy());
    assert!(entry(&again, "Zzz").is_obsolete);
}
