//! Edits that could cost players their saves.

use crate::window::*;
use wickmoor_editor::Project;
use wickmoor_quest::vocabulary::Value;
use wickmoor_quest::{Quest, Source};
use wickmoor_sim::{Progress, Start, World};

fn compiled(folder: &Path) -> Quest {
    Quest::new(Source::open(folder).unwrap().borrowing_from(&GAME)).unwrap()
}

fn rename(project: &mut Project, word: &str, old: &str, new: &str) {
    let files: Vec<_> = project.paths().map(|path| project.source().outline(path)).collect();
    let mut lines = files.iter().flat_map(|file| file.descendants());
    let line = lines.find(|line| line.name == word && line.title() == old).unwrap();
    project.change("renaming", None, |project| project.rename(&line.address, "name", new, &GAME)).unwrap();
}

#[test]
fn quests_that_are_made_alike_have_saves_of_their_own() {
    let folder = tempdir().unwrap();
    let mut identities = std::collections::BTreeSet::from(
        [GAME.clone(), STARTER.clone()]
            .map(|source| Quest::new(source.as_ref().clone().borrowing_from(&GAME)).unwrap().tables().saves.clone()),
    );
    for (n, source) in [&STARTER, &STARTER, &GAME, &GAME].into_iter().enumerate() {
        let quest = folder.path().join(format!("{n}/Wickmoor"));
        wickmoor_editor::create(&quest, source).unwrap();
        assert!(identities.insert(compiled(&quest).tables().saves.clone()));
    }
}

#[test]
fn a_new_title_does_not_hide_the_saves() {
    let (_folder, quest) = copy_of(&STARTER);
    let before = compiled(&quest).tables().saves.clone();
    let mut project = Project::open(&quest, &GAME).unwrap();
    let line = project.source().outline("quest.kdl").each("quest").next().unwrap().address.clone();
    for title in ["Second", "Third"] {
        let title = [Value::Text(title.into())];
        project.change("typing", None, |project| project.set_values(&line, "title", &title)).unwrap();
        project.save().unwrap();
    }
    let after = compiled(&quest);
    assert_eq!((&after.tables().title[..], &after.tables().saves), ("Third", &before));
}

#[test]
fn converting_a_title_gives_back_the_saves_that_were_made_under_it() {
    let (_folder, quest) = copy_of(&STARTER);
    let (before, after) = STARTER.text("quest.kdl").unwrap().split_once("quest \"My Quest").unwrap();
    fs::write(quest.join("quest.kdl"), [before.as_bytes(), b"quest \"Caf\xe9", after.as_bytes()].concat()).unwrap();
    let mut project = Project::open(&quest, &GAME).unwrap();
    project.convert_to_utf8("quest.kdl").unwrap();
    project.save().unwrap();
    assert_eq!(compiled(&quest).tables().saves, "Café");
}

#[test]
fn a_save_outlives_the_renaming_of_its_flag_scene_and_marker() {
    let (_folder, quest) = copy_of(&STARTER);
    let cave =
        r#"flag "gems" 0; scene "cave" extends="glade" { marker "camp" 9.5 7.5; enter { checkpoint "camp"; }; }"#;
    fs::write(quest.join("cave.kdl"), cave).unwrap();
    let mut save: Progress = World::new(&compiled(&quest), &Start::scene("cave", 0)).unwrap().progress().clone();
    save.flags.insert("gems".into(), 7.0);

    let mut project = Project::open(&quest, &GAME).unwrap();
    rename(&mut project, "flag", "gems", "jewels");
    rename(&mut project, "flag", "jewels", "stones");
    rename(&mut project, "scene", "cave", "grotto");
    rename(&mut project, "marker", "camp", "tent");
    project.save().unwrap();

    let quest = compiled(&quest);
    let world = World::new(&quest, &Start::game(save, 0)).unwrap();
    assert_eq!(world.variable(&quest, "stones"), Some(7.0));
    assert_eq!(world.scene_name(&quest), "grotto");
    assert_eq!(world.stage().hero().at, glam::vec2(9.5, 7.5));
}
