//! Edits that could cost players their saves.

use crate::fixtures::{GAME, LENDER, QuestOnDisk, STARTER, starter_text};
use std::collections::BTreeSet;
use std::path::Path;
use tempfile::TempDir;
use wickmoor_analysis::{Address, Item};
use wickmoor_base::files::Disk;
use wickmoor_editor::Project;
use wickmoor_quest::{Quest, Source};
use wickmoor_sim::{Start, World};
use wickmoor_syntax::Value;

fn compile(source: Source) -> Quest {
    Quest::new(source.borrowing_from(&GAME)).unwrap()
}

fn compile_folder(folder: &Path) -> Quest {
    compile(Source::open(&Disk, folder).unwrap())
}

/// The address of the line with this word and this first value.
fn find_line(project: &Project, word: &str, title: &str) -> Address {
    let files: Vec<_> = project.paths().map(|path| Item::of_file(project.source(), path)).collect();
    let mut lines = files.iter().flat_map(|file| file.descendants());
    lines.find(|line| line.name == word && line.title() == title).unwrap().address.clone()
}

fn rename(project: &mut Project, word: &str, old_name: &str, new_name: &str) {
    let line = find_line(project, word, old_name);
    project.change("renaming", |project| project.rename(&line, "name", new_name, &GAME)).unwrap();
}

#[test]
fn quests_that_are_made_alike_have_saves_of_their_own() {
    let folder = TempDir::new().unwrap();
    let mut identities = BTreeSet::new();
    for (index, original) in [&*STARTER, &*LENDER].into_iter().enumerate() {
        let compiled = compile(original.as_ref().clone());
        identities.insert(compiled.tables().saves.clone());
        for copy in 0..2 {
            // The folder's name, and so the copy's title, is the one that the original's saves go by.
            let path = folder.path().join(format!("{index}-{copy}")).join(&compiled.tables().saves);
            wickmoor_editor::create(&Disk, &path, original).unwrap();
            identities.insert(compile_folder(&path).tables().saves.clone());
        }
    }
    assert_eq!(identities.len(), 6);
}

#[test]
fn a_new_title_does_not_hide_the_saves() {
    let quest = QuestOnDisk::starter();
    let identity = compile_folder(&quest.root()).tables().saves.clone();
    let mut project = quest.project();
    let line = find_line(&project, "quest", "My Quest");
    for title in ["Second", "Third"] {
        project.change("typing", |project| project.set_values(&line, "title", &[Value::Text(title.into())])).unwrap();
        project.save().unwrap();
    }
    let retitled = compile_folder(&quest.root());
    assert_eq!(retitled.tables().text(retitled.tables().title), "Third");
    assert_eq!(retitled.tables().saves, identity);
}

#[test]
fn converting_a_title_gives_back_the_saves_that_were_made_under_it() {
    let quest = QuestOnDisk::starter();
    let (before, after) = starter_text("quest.kdl").split_once("quest \"My Quest").unwrap();
    quest.write("quest.kdl", [before.as_bytes(), b"quest \"Caf\xe9", after.as_bytes()].concat());
    let mut project = quest.project();
    project.convert_to_utf8("quest.kdl").unwrap();
    project.save().unwrap();
    assert_eq!(compile_folder(&quest.root()).tables().saves, "Café");
}

#[test]
fn a_save_outlives_the_renaming_of_its_flag_scene_and_marker() {
    let quest = QuestOnDisk::starter();
    quest.write(
        "cave.kdl",
        r#"flag "gems" 0; scene "cave" extends="glade" { marker "camp" 9.5 7.5; enter { checkpoint "camp"; }; }"#,
    );
    let mut save = World::new(&compile_folder(&quest.root()), &Start::scene("cave", 0)).unwrap().progress().clone();
    save.flags.insert("gems".into(), 7.0);

    let mut project = quest.project();
    rename(&mut project, "flag", "gems", "jewels");
    rename(&mut project, "flag", "jewels", "stones");
    rename(&mut project, "scene", "cave", "grotto");
    rename(&mut project, "marker", "camp", "tent");
    project.save().unwrap();

    let renamed = compile_folder(&quest.root());
    let world = World::new(&renamed, &Start::game(save, 0)).unwrap();
    assert_eq!(world.variable(&renamed, "stones"), Some(7.0));
    assert_eq!(world.scene_name(&renamed), "grotto");
    assert_eq!(world.hero().position(), glam::vec2(9.5, 7.5));
}
