//! Edits reach a running game, and its past can be gone back to.

use crate::window::*;
use std::sync::Arc;
use wickmoor_editor::{Player, Project, Timeline, Worker};
use wickmoor_game::{Game, Identity, Launch};
use wickmoor_quest::Quest;
use wickmoor_sim::{Button, Input, Start, World};

#[test]
fn a_text_editor_changes_the_game_in_the_editor_and_a_broken_file_does_not() {
    let (folder, quest) = copy_of(&STARTER);
    let mut window = Window::open(folder.path(), Some(&quest));
    window.tap(Key::F5);
    window.frames(85);
    window.tap(Key::F6);
    let (at, tick, file) = (window.actor("ogre").unwrap().at, window.world().ticks(), quest.join("monsters.kdl"));
    edit_on_disk(&file, "health 360", "health 900; state \"new\"");
    window.until(|window| window.actor("ogre").unwrap().health == 900.0);
    assert_eq!((window.actor("ogre").unwrap().at, window.states("ogre")), (at, vec!["phase-1", "stomp"]));
    edit_on_disk(&file, "health 900", "health lots");
    window.until(|window| window.shows("no name `lots`"));
    window.tap(Key::F6);
    window.frames(5);
    assert!(window.world().ticks() > tick && window.actor("ogre").unwrap().health == 900.0);
}

fn player(folder: &Path, quest: &Path, scene: Option<&str>) -> Window<Player> {
    let project = Project::open(quest, &GAME).unwrap();
    let quest = Arc::new(Quest::new(project.source().clone().borrowing_from(&GAME)).unwrap());
    let identity = Identity::of_built_in("test");
    let launch =
        Launch { quest, identity, home: folder.join("home"), seed: 0, scene: scene.map(str::to_owned), record: None };
    Window::of(|context| {
        Player::new(
            &context.egui_ctx,
            Game::new(context, launch, Default::default()).unwrap(),
            setup(folder),
            Some(project),
        )
    })
}

#[test]
fn play_on_a_folder_reloads() {
    let (folder, quest) = copy_of(&STARTER);
    let mut window = player(folder.path(), &quest, Some("glade"));
    edit_on_disk(&quest.join("monsters.kdl"), "bar \"Ogre\"", "bar \"Ogre\" 1 2");
    window.until(|window| window.shows("The last good version is still running"));
    edit_on_disk(&quest.join("monsters.kdl"), "bar \"Ogre\" 1 2", "bar \"Troll\"");
    window.until(|window| window.shows("Troll") && !window.shows("The last good version"));
}

#[test]
fn a_folder_that_is_replaced_is_watched_again() {
    let (folder, quest) = copy_of(&STARTER);
    let mut window = player(folder.path(), &quest, Some("glade"));
    for (n, name) in ["Troll", "Giant"].into_iter().enumerate() {
        fs::rename(&quest, folder.path().join(format!("old-{n}"))).unwrap();
        wickmoor_editor::unpack(&quest, &STARTER).unwrap();
        window.until(|window| window.shows("Ogre"));
        // Past any news of the replacing itself.
        for _ in 0..50 {
            std::thread::sleep(std::time::Duration::from_millis(10));
            window.frames(1);
        }
        edit_on_disk(&quest.join("monsters.kdl"), "bar \"Ogre\"", &format!("bar \"{name}\""));
        window.until(|window| window.shows(name));
    }
}

#[test]
fn a_worker_whose_job_panics_says_so_and_does_the_next() {
    let mut worker = Worker::new(&Default::default(), |n: u32| 6_u32.checked_div(n).expect("no zero"));
    worker.send(0);
    worker.wait();
    assert!(worker.poll().unwrap().unwrap_err().to_string().contains("no zero"));
    worker.send(2);
    worker.wait();
    assert_eq!(worker.poll().unwrap().unwrap(), 3);
}

#[test]
fn the_main_menu_leads_to_the_editor() {
    let (folder, quest) = copy_of(&STARTER);
    let mut window = player(folder.path(), &quest, None);
    for key in [Key::ArrowUp, Key::ArrowUp, Key::Enter] {
        window.hold(key, true);
        window.hold(key, false);
    }
    window.frames(2);
    assert!(window.shows("Copy the game and change it"));
}

#[test]
fn five_minutes_of_a_huge_map_fit_the_budget_and_every_moment_comes_back_exactly() {
    let mut source = STARTER.as_ref().clone().borrowing_from(&GAME);
    source.insert("maps/glade.txt", ("1 ".repeat(1024) + "\n").repeat(1024).as_bytes());
    let mut quest = Arc::new(Quest::new(source.clone()).unwrap());
    let mut world = World::new(&quest, &Start::scene("glade", 0)).unwrap();
    let (mut timeline, mut kept) = (Timeline::new(&world, &quest), Vec::new());
    for tick in 0..5 * 60 * 60 {
        if tick == 9001 {
            source.insert("hero.kdl", source.text("hero.kdl").unwrap().replace("speed 5.2", "speed 7").as_bytes());
            let edited = Arc::new(Quest::new(source.clone()).unwrap());
            (world, quest) = (world.carried(&quest, &edited), edited);
        }
        kept.extend((tick % 2999 == 7).then(|| (tick, world.clone(), quest.clone())));
        let input = Input::default().walking(glam::Vec2::from_angle(tick as f32 / 9000.0)).holding(Button::Action);
        timeline.record(&world, &quest, Some(input));
        world.step(&quest, input, &mut Vec::new());
    }
    assert!(timeline.span() == (0, 18_000) && timeline.bytes() < 200 << 20);
    for (tick, world, rules) in kept {
        assert!(timeline.at(tick, &rules).unwrap() == world, "{tick}");
    }
}
