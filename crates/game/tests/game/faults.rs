//! Kills, full disks, two copies at once, edited quests and panics.

use crate::harness::prelude::*;
use std::env;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use tempfile::tempdir;
use wickmoor_game::{Identity, Saves, SlotId};
use wickmoor_sim::Progress;

/// Set, to the home to use, in a copy of this program that a test runs in order to kill it or to starve it.
const CHILD_HOME: &str = "WICKMOOR_TEST_HOME";

/// A large progress in which every number is this one, so that a mixture of two would be seen.
fn numbered_progress(number: u64) -> Progress {
    let flags = (0..300).map(|flag| (format!("flag-{flag}"), number as f64)).collect();
    Progress { ticks_played: number, flags, ..Progress::default() }
}

fn open_saves(folder: &Path) -> Saves {
    Saves::open(&disk_home(folder), &Identity::of_built_in("Small"))
}

/// Saves one number after another, and prints each once it is safe.
fn keep_saving(folder: &Path) {
    let mut saves = open_saves(folder);
    let first_number = saves.progress(SlotId::FIRST).map_or(0, |progress| progress.ticks_played) + 1;
    for number in first_number..100_000 {
        saves.begin_save(SlotId::FIRST, &numbered_progress(number));
        saves.wait_for_write();
        let notices = saves.take_notices();
        assert!(notices.is_empty(), "{notices:?}");
        eprintln!("{number}");
    }
}

/// Runs [`keep_saving`] in a child, and kills that this long after its first save. Returns the last number printed.
fn kill_while_saving(folder: &Path, delay: Duration) -> u64 {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["killed_at_any_point", "--nocapture"]).env(CHILD_HOME, folder);
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(child.stderr.take().unwrap()).lines();
    // The test runner prints lines of its own, which are no numbers.
    let mut numbers = lines.filter_map(|line| line.unwrap().parse::<u64>().ok());
    let first_number = numbers.next().unwrap();
    std::thread::sleep(delay);
    child.kill().unwrap();
    child.wait().unwrap();
    numbers.last().unwrap_or(first_number)
}

#[test]
fn killed_at_any_point_of_a_save_the_old_or_the_new_one_loads() {
    if let Some(folder) = env::var_os(CHILD_HOME) {
        keep_saving(folder.as_ref());
        return;
    }
    let folder = tempdir().unwrap();
    for round in 0..200 {
        let last_safe = kill_while_saving(folder.path(), Duration::from_micros(round * 37));
        let mut saves = open_saves(folder.path());
        let notices = saves.take_notices();
        assert!(notices.is_empty(), "{notices:?} after {last_safe}");
        let found = saves.progress(SlotId::FIRST).unwrap();
        assert!([numbered_progress(last_safe), numbered_progress(last_safe + 1)].contains(found), "after {last_safe}");
    }
}

/// A limit on the size of files makes each write fail part of the way, as a full disk does.
#[cfg(unix)]
#[test]
fn on_a_full_disk_the_player_is_told_the_old_save_is_whole_and_play_goes_on() {
    if let Some(folder) = env::var_os(CHILD_HOME) {
        let mut window = Window::on_main_menu(&welcoming_quest(), &disk_home(folder.as_ref()));
        window.click(&["Continue"]);
        window.run_frames(10);
        window.tap(&[Key::Escape, Key::Enter]);
        window.assert_shows("The game could not be saved.");
        assert_eq!(window.screen(), Screen::Playing);
        return;
    }
    let folder = tempdir().unwrap();
    let home = disk_home(folder.path());
    play_until_welcomed(&home);
    let save_before = home.read(home.save_path("slot-1.json"));

    let mut starved = Command::new("sh");
    starved.args(["-c", r#"trap "" XFSZ; ulimit -f 0; exec "$0" on_a_full_disk"#]).arg(env::current_exe().unwrap());
    let output = starved.env(CHILD_HOME, folder.path()).output().unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(printed.contains("ok. 1 passed"), "{printed}");
    assert_eq!(home.read(home.save_path("slot-1.json")), save_before);
}

/// This uses the disk, whose locks are the ones that keep two programs apart.
#[test]
fn two_copies_never_play_one_slot_nor_overwrite_each_others_saves() {
    let folder = tempdir().unwrap();
    let home = disk_home(folder.path());
    let mut first = Window::on_main_menu(&welcoming_quest(), &home);
    let mut second = Window::on_main_menu(&welcoming_quest(), &home);
    first.click(&["New game", "Slot 1"]);
    second.click(&["New game", "Slot 1"]);
    assert_eq!(second.screen(), Screen::MainMenu);
    second.assert_shows("Slot 1 is being played in another window.");

    first.run_frames(45);
    first.close();
    second.click(&["Slot 1"]);
    assert_eq!(second.screen(), Screen::MainMenu);
    second.assert_shows("Another copy of the game has just saved in slot 1, so nothing is overwritten.");
    second.click(&["Continue"]);
    assert_eq!(second.screen(), Screen::Playing);
    assert!(is_welcomed(&second));
}

#[test]
fn two_copies_do_not_undo_each_others_settings() {
    let home = memory_home();
    let mut first = Window::on_main_menu(&empty_quest(), &home);
    let mut second = Window::on_main_menu(&empty_quest(), &home);
    first.click(&["Options", "Picture", "Flashes"]);
    second.click(&["Options", "Sound", "Music"]);
    assert_eq!(home.settings()["flashes"], false);
    assert_eq!(home.settings()["music"], 7);
}

#[test]
fn a_save_that_is_replaced_during_play_is_kept_and_the_player_is_told() {
    const STRANGER: &str = r#"{"version": 9}"#;
    let home = memory_home();
    play_until_welcomed(&home);
    let mut window = Window::on_main_menu(&welcoming_quest(), &home);
    window.click(&["Continue"]);
    // Pausing waits for any write that is under way, which would otherwise race with the stranger's.
    window.tap(&[Key::Escape]);
    home.write(home.save_path("slot-1.json"), STRANGER);
    window.tap(&[Key::Enter, Key::Escape]);
    window.assert_shows("Something else changed the save in slot 1. That is kept as slot-1.damaged-1.json.");
    assert_eq!(home.read(home.save_path("slot-1.damaged-1.json")), STRANGER);
}

#[test]
fn a_save_outlives_an_edit_that_takes_its_scene_and_its_flag_away() {
    let home = memory_home();
    play_until_welcomed(&home);
    let edited = SmallQuest { scene_name: "meadow", ..SmallQuest::default() }.compile();
    let mut window = Window::on_main_menu(&edited, &home);
    window.click(&["Continue"]);
    assert_eq!(window.screen(), Screen::Playing);
    window.assert_shows("The quest has changed, and no longer has `field`. Play goes on from its first scene");
    assert!(is_welcomed(&window));
}

#[test]
fn a_failed_reload_is_shown_until_a_good_one_and_play_goes_on() {
    let with_objective = |scene| SmallQuest { scene, ..SmallQuest::default() }.compile();
    let mut window = Window::in_scene(&with_objective(r#"objective "Before""#), FIELD, &memory_home());
    window.game().show_reload_failure("quest.kdl:1: a slip".to_owned());
    window.run_frames(400);
    window.assert_shows("quest.kdl:1: a slip");
    window.assert_shows("Before");

    window.game().reload(with_objective(r#"objective "After""#));
    window.run_frames(1);
    window.assert_does_not_show("a slip");
    window.assert_shows("After");
}

#[test]
fn a_panic_leaves_a_report_and_a_replay_and_says_where() {
    let home = memory_home();
    let quest = empty_quest();
    let mut window = Window::in_scene(&quest, FIELD, &home);
    window.tap(&[Key::Num2, Key::A, Key::Num3]);
    window.run_frames(60);
    let hash = window.world().hash();
    window.game().guard(|_| panic!("the wick is wet"));
    window.run_frames(1);

    assert_eq!(window.screen(), Screen::MainMenu);
    window.assert_shows(&home.folder.join("crashes/crash-1.txt").to_string_lossy());
    assert!(home.read("crashes/crash-1.txt").contains("the wick is wet"));
    assert_eq!(final_hash(&home.read_bytes("crashes/crash-1.replay"), &quest, false), hash);
}

#[test]
fn after_a_stall_time_is_dropped() {
    let mut window = Window::in_scene(&empty_quest(), FIELD, &memory_home());
    let ticks_before = window.world().ticks();
    let now_seconds = window.harness.ctx.input(|input| input.time);
    window.harness.input_mut().time = Some(now_seconds + 60.0);
    window.run_frames(2);
    let ticks_played = window.world().ticks() - ticks_before;
    assert!((15..=17).contains(&ticks_played), "{ticks_played}");
}
