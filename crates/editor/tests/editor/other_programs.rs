//! Undo takes back only what was done in the editor, and saving never removes or reverts another program's work.

use crate::fixtures::{MONSTERS, QuestOnDisk};
use std::fs::File;
use wickmoor_editor::{ConflictChoice, EditError, Project, SaveError};

/// Adds a line to the end of each file, as one step.
pub(crate) fn append(project: &mut Project, paths: &[&str], line: &str) {
    let appended = project.change("typing", |project| -> Result<(), EditError> {
        for path in paths {
            project.write(path, &format!("{}{line}\n", project.text(path)))?;
        }
        Ok(())
    });
    appended.unwrap();
}

#[test]
fn a_picture_that_is_added_or_replaced_from_outside_outlives_undo_and_save() {
    let quest = QuestOnDisk::starter();
    quest.write("art/old.png", "Old");
    let mut project = quest.project();
    append(&mut project, &["hero.kdl"], "// Mine");
    quest.write("art/new.png", "Theirs");
    quest.write("art/old.png", "Theirs");
    project.rescan().unwrap();
    assert_eq!(project.undo(), Some("typing"));
    assert_eq!(project.undo(), None);

    append(&mut project, &[MONSTERS], "// Mine");
    project.save().unwrap();
    assert_eq!(quest.read("art/new.png"), "Theirs");
    assert_eq!(quest.read("art/old.png"), "Theirs");
}

#[test]
fn only_the_steps_that_depend_on_a_file_changed_outside_are_forgotten() {
    let quest = QuestOnDisk::starter();
    let mut project = quest.project();
    append(&mut project, &["quest.kdl"], "// Mine");
    append(&mut project, &[MONSTERS], "// Mine");
    append(&mut project, &["hero.kdl", MONSTERS], "// Mine");
    append(&mut project, &[MONSTERS], "// Mine");
    project.save().unwrap();
    quest.edit("hero.kdl", "// Mine", "// Theirs");
    project.rescan().unwrap();
    while project.undo().is_some() {}

    let count_mine = |path| project.text(path).matches("// Mine").count();
    assert_eq!(count_mine("quest.kdl"), 0);
    assert_eq!(count_mine(MONSTERS), 2);
    assert_eq!(count_mine("hero.kdl"), 0);
    assert!(project.text("hero.kdl").ends_with("// Theirs\n"));
}

#[test]
fn undoing_the_choice_of_the_disks_version_asks_again_before_saving() {
    let quest = QuestOnDisk::starter();
    let mut project = quest.project();
    append(&mut project, &["hero.kdl"], "// Mine");
    quest.write("hero.kdl", "// Theirs");
    project.rescan().unwrap();
    project.resolve_conflict(ConflictChoice::TakeTheirs);
    project.undo();
    assert!(matches!(project.save(), Err(SaveError::Conflict(_))));
    assert_eq!(quest.read("hero.kdl"), "// Theirs");

    project.resolve_conflict(ConflictChoice::KeepMine);
    project.save().unwrap();
    assert!(quest.read("hero.kdl").ends_with("// Mine\n"));
}

#[test]
fn saving_looks_at_each_file_even_when_the_folder_cannot_be_listed() {
    let quest = QuestOnDisk::starter();
    let mut project = quest.project();
    append(&mut project, &["hero.kdl"], "// Mine");
    File::create(quest.path("huge.kdl")).unwrap().set_len(33 << 20).unwrap();
    quest.write("hero.kdl", "// Theirs");
    project.rescan().unwrap_err();
    project.save().unwrap_err();
    assert_eq!(project.conflict(), Some("hero.kdl"));
}
