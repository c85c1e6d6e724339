//! Kills, full disks, two copies at once, edited quests and panics.

use crate::saves::{play, welcomed};
use crate::window::*;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, fs};
use wickmoor_game::{Identity, Saves};
use wickmoor_sim::{Progress, Recording, Replay};

/// Set in a copy of this program that is run to be killed or starved.
const HOME: &str = "WICKMOOR_TEST_HOME";

fn progress(n: u64) -> Progress {
    let mut progress = Progress::default();
    (progress.ticks_played, progress.flags) = (n, (0..300).map(|flag| (format!("flag-{flag}"), n as f64)).collect());
    progress
}

#[test]
fn killed_at_any_point_of_a_save_the_old_or_the_new_one_loads() {
    if let Some(home) = env::var_os(HOME) {
        let mut saves = Saves::open(home.as_ref(), &Identity::of_built_in("quest"), &mut Vec::new());
        for n in saves.progress(0).map_or(0, |it| it.ticks_played) + 1..100_000 {
            let mut notices = Vec::new();
            saves.begin_save(0, &progress(n), &mut notices);
            saves.finish(&mut notices);
            assert_eq!(notices, [""; 0]);
            eprintln!("{n}");
        }
        return;
    }
    let home = tempdir().unwrap();
    for round in 0..200 {
        let mut saver = Command::new(env::current_exe().unwrap());
        saver.args(["killed_at_any_point", "--nocapture"]).env(HOME, home.path());
        let mut saver = saver.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let mut saved =
            BufReader::new(saver.stderr.take().unwrap()).lines().filter_map(|line| line.unwrap().parse::<u64>().ok());
        let first = saved.next().unwrap();
        std::thread::sleep(std::time::Duration::from_micros(round * 37));
        saver.kill().and_then(|()| saver.wait()).unwrap();
        let (last, mut notices) = (saved.last().unwrap_or(first), Vec::new());
        let found = Saves::open(home.path(), &Identity::of_built_in("quest"), &mut notices).progress(0).cloned();
        assert!(
            notices.is_empty() && [last, last + 1].map(progress).map(Some).contains(&found),
            "{notices:?} after {last}"
        );
    }
}

/// A limit on the size of files makes each write fail part of the way, as a full disk does.
#[cfg(unix)]
#[test]
fn on_a_full_disk_the_player_is_told_the_old_save_is_whole_and_play_goes_on() {
    if let Some(home) = env::var_os(HOME) {
        let mut window = Window::open(&PathBuf::from(home));
        window.click(&["Continue"]);
        window.frames(10);
        window.tap(&[Key::Escape, Key::Enter]);
        return assert!(window.shows("could not be saved") && window.screen() == Screen::Playing);
    }
    let home = tempdir().unwrap();
    let save = play(home.path()).join("slot-1.json");
    let before = fs::read(&save).unwrap();
    let mut starved = Command::new("sh");
    starved.args(["-c", r#"trap "" XFSZ; ulimit -f 0; exec "$0" on_a_full_disk"#]).arg(env::current_exe().unwrap());
    let output = starved.env(HOME, home.path()).output().unwrap();
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(said.contains("ok. 1 passed") && fs::read(&save).unwrap() == before, "{said}");
}

#[test]
fn two_copies_never_play_one_slot_nor_undo_each_others_saves_or_settings() {
    let home = tempdir().unwrap();
    let [mut first, mut second, mut third] = [(); 3].map(|()| Window::open(home.path()));
    first.click(&["New game", "Slot 1"]);
    second.click(&["New game", "Slot 1"]);
    assert!(second.screen() == Screen::MainMenu && second.shows("being played in another window"));
    first.frames(120);
    first.tap(&[Key::Escape]);
    first.click(&["Options", "Picture", "Flashes"]);
    first.close();
    second.click(&["Slot 1"]);
    assert!(second.screen() == Screen::MainMenu && second.shows("nothing is overwritten"));
    second.click(&["Continue"]);
    assert!(welcomed(&second));
    third.click(&["Options", "Sound", "Music"]);
    let settings = fs::read_to_string(home.path().join("settings.json")).unwrap();
    assert!(settings.contains("\"flashes\": false") && settings.contains("\"music\": 7"), "{settings}");
}

#[test]
fn a_save_that_is_replaced_during_play_is_kept_and_the_player_is_told() {
    let home = tempdir().unwrap();
    let folder = play(home.path());
    let mut window = Window::open(home.path());
    window.click(&["Continue"]);
    fs::write(folder.join("slot-1.json"), r#"{"version": 9}"#).unwrap();
    window.frames(2);
    window.tap(&[Key::Escape]);
    assert!(window.shows("That is kept as slot-1.damaged-1.json"));
    assert_eq!(fs::read_to_string(folder.join("slot-1.damaged-1.json")).unwrap(), r#"{"version": 9}"#);
}

#[test]
fn a_save_outlives_an_edit_that_takes_its_scene_and_its_flag_away() {
    let home = tempdir().unwrap();
    play(home.path());
    let mut source = QUEST.source().clone();
    for path in QUEST.source().paths().filter(|path| path.ends_with(".kdl")) {
        let text = source.text(path).unwrap().replace("welcomed", "greeted");
        let text = ["scene ", "start=", "leave=", "to=", "go "]
            .iter()
            .fold(text, |text, before| text.replace(&format!("{before}\"village\""), &format!("{before}\"town\"")));
        source.insert(path, text.as_bytes());
    }
    let quest = wickmoor_quest::Quest::new(source).unwrap().into();
    let mut window = Window::of(launch(quest, home.path()));
    window.tap(&[Key::Enter]);
    assert!(window.screen() == Screen::Playing && window.shows("no longer has `village`") && welcomed(&window));
}

#[test]
fn a_panic_leaves_a_report_and_a_replay_and_says_where() {
    let home = tempdir().unwrap();
    let mut window = Window::with(home.path(), Some("boss"), None);
    window.tap(&[Key::Num2, Key::A, Key::Num6]);
    window.frames(60);
    let hash = window.world().hash();
    window.0.state_mut().guard(|_| panic!("the wick is wet"));
    window.frames(1);
    let report = home.path().join("crashes/crash-1.txt");
    assert!(window.screen() == Screen::MainMenu && window.shows(&report.to_string_lossy()));
    assert!(fs::read_to_string(&report).unwrap().contains("the wick is wet"));
    let recording = Recording::from_bytes(&fs::read(report.with_extension("replay")).unwrap()).unwrap();
    let mut replay = Replay::new(&recording, &QUEST, false).unwrap();
    while replay.step(&mut Vec::new()).unwrap() {}
    assert_eq!(replay.world().hash(), hash);
}

#[test]
fn after_a_stall_time_is_dropped_and_a_pause_asks_for_no_frames() {
    let home = tempdir().unwrap();
    let mut window = Window::with(home.path(), Some("village"), None);
    let (before, now) = (window.world().ticks(), window.0.ctx.input(|input| input.time));
    window.0.input_mut().time = Some(now + 60.0);
    window.frames(2);
    assert!((15..=17).contains(&(window.world().ticks() - before)));
    window.tap(&[Key::F3, Key::Escape]);
    window.frames(10);
    assert!(window.shows("draw calls") && !window.0.ctx.has_requested_repaint());
}
