//! Undo takes back only what was done in the editor, and saving never removes or reverts another program's work.

use crate::window::*;
use wickmoor_editor::Project;

fn append(project: &mut Project, paths: &[&str]) {
    let edit = |project: &mut Project| {
        paths.iter().try_for_each(|path| project.write(path, &format!("{}// Mine\n", project.text(path))))
    };
    project.change("typing", None, edit).unwrap();
}

#[test]
fn a_picture_that_is_added_or_replaced_from_outside_outlives_undo_and_save() {
    let (_folder, quest) = copy_of(&STARTER);
    fs::create_dir(quest.join("art")).unwrap();
    fs::write(quest.join("art/old.png"), "Old").unwrap();
    let mut project = Project::open(&quest, &GAME).unwrap();
    append(&mut project, &["hero.kdl"]);
    for name in ["art/new.png", "art/old.png"] {
        fs::write(quest.join(name), "Theirs").unwrap();
    }
    project.rescan().unwrap();
    assert_eq!(project.undo(), Some("typing"));
    assert_eq!(project.undo(), None);
    append(&mut project, &["monsters.kdl"]);
    project.save().unwrap();
    for name in ["art/new.png", "art/old.png"] {
        assert_eq!(fs::read_to_string(quest.join(name)).unwrap(), "Theirs");
    }
}

#[test]
fn only_the_steps_that_depend_on_a_file_changed_outside_are_forgotten() {
    let (_folder, quest) = copy_of(&STARTER);
    let mut project = Project::open(&quest, &GAME).unwrap();
    for paths in [&["quest.kdl"][..], &["monsters.kdl"], &["hero.kdl", "monsters.kdl"], &["monsters.kdl"]] {
        append(&mut project, paths);
    }
    project.save().unwrap();
    edit_on_disk(&quest.join("hero.kdl"), "// Mine", "// Theirs");
    project.rescan().unwrap();
    while project.undo().is_some() {}
    let mine = |path| project.text(path).matches("// Mine").count();
    assert_eq!(["quest.kdl", "monsters.kdl", "hero.kdl"].map(mine), [0, 2, 0]);
    assert!(project.text("hero.kdl").ends_with("// Theirs\n"));
}

#[test]
fn undoing_the_choice_of_the_disks_version_asks_again_before_saving() {
    let (_folder, quest) = copy_of(&STARTER);
    let mut project = Project::open(&quest, &GAME).unwrap();
    append(&mut project, &["hero.kdl"]);
    fs::write(quest.join("hero.kdl"), "// Theirs").unwrap();
    project.rescan().unwrap();
    project.resolve(false);
    project.undo();
    project.save().unwrap_err();
    assert_eq!(fs::read_to_string(quest.join("hero.kdl")).unwrap(), "// Theirs");
    project.resolve(true);
    project.save().unwrap();
    assert!(fs::read_to_string(quest.join("hero.kdl")).unwrap().ends_with("// Mine\n"));
}

#[test]
fn saving_looks_at_each_file_even_when_the_folder_cannot_be_listed() {
    let (_folder, quest) = copy_of(&STARTER);
    let mut project = Project::open(&quest, &GAME).unwrap();
    append(&mut project, &["hero.kdl"]);
    fs::File::create(quest.join("huge.kdl")).unwrap().set_len(33 << 20).unwrap();
    fs::write(quest.join("hero.kdl"), "// Theirs").unwrap();
    project.save().unwrap_err();
    assert_eq!(project.conflict(), Some("hero.kdl"));
}
