//! When the editor proves a quest, and which answers it shows. A stand-in gives the answers, at the test's pace.

use crate::fixtures::{LENDER, MONSTERS, QuestOnDisk, setup_in};
use crate::harness::Window;
use eframe::egui::Key;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;
use wickmoor_base::jobs::Runner;
use wickmoor_editor::Setup;
use wickmoor_prover::{Monitor, Proof};

const SAFE: &str = "Can be won, with no dead end";
/// This is longer than the pause before a proof.
const ONE_SECOND_OF_FRAMES: usize = 30;

/// A prover that calls every quest safe, and counts what happens to it.
#[derive(Default)]
struct StandIn {
    started: AtomicUsize,
    cancelled: AtomicUsize,
    /// While this is set, a proof ends only by being cancelled.
    is_held: AtomicBool,
    is_crashing: AtomicBool,
}

impl StandIn {
    fn prove(&self, monitor: &Monitor) -> Proof {
        self.started.fetch_add(1, Ordering::SeqCst);
        assert!(!self.is_crashing.load(Ordering::SeqCst), "the stand-in fell over");
        while self.is_held.load(Ordering::SeqCst) {
            if format!("{monitor:?}").contains("is_cancelled: true") {
                self.cancelled.fetch_add(1, Ordering::SeqCst);
                break;
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        Proof { winnable: Some(true), dead_end: Some(false), ..Proof::default() }
    }

    fn started(&self) -> usize {
        self.started.load(Ordering::SeqCst)
    }

    fn cancelled(&self) -> usize {
        self.cancelled.load(Ordering::SeqCst)
    }
}

fn setup_with(stand_in: &Arc<StandIn>, quest: &QuestOnDisk) -> Setup {
    let stand_in = stand_in.clone();
    let mut setup = setup_in(quest.folder.path());
    setup.prover = Some(Arc::new(move |_, request| Ok(stand_in.prove(request.monitor))));
    setup
}

fn open(stand_in: &Arc<StandIn>, quest: &QuestOnDisk) -> Window {
    Window::new(setup_with(stand_in, quest), Some(&quest.root()))
}

/// Opens a quest, and edits it so that a second proof is under way.
fn open_while_proving(stand_in: &Arc<StandIn>, quest: &QuestOnDisk) -> Window {
    let mut window = open(stand_in, quest);
    stand_in.is_held.store(true, Ordering::SeqCst);
    quest.edit(MONSTERS, "health 360", "health 361");
    window.wait_until(|_| stand_in.started() == 2);
    window
}

#[test]
fn an_edit_takes_the_verdict_away_until_it_is_proved_again() {
    let stand_in = Arc::default();
    let quest = QuestOnDisk::starter();
    let mut window = open_while_proving(&stand_in, &quest);
    assert!(window.shows("Proving…"));
    assert!(!window.shows(SAFE));
    stand_in.is_held.store(false, Ordering::SeqCst);
    window.settle();
    assert!(window.shows(SAFE));
}

#[test]
fn an_edit_cancels_the_proof_whose_answer_is_then_never_shown() {
    let stand_in = Arc::default();
    let quest = QuestOnDisk::starter();
    let mut window = open_while_proving(&stand_in, &quest);
    quest.edit(MONSTERS, "health 361", "health 362");
    window.wait_until(|window| {
        assert!(!window.shows(SAFE));
        stand_in.started() == 3
    });
    window.frames(2);
    assert_eq!(stand_in.cancelled(), 1);
    assert!(!window.shows(SAFE));
}

#[test]
fn closing_the_quest_cancels_the_proof() {
    let stand_in = Arc::default();
    let quest = QuestOnDisk::starter();
    let mut window = open_while_proving(&stand_in, &quest);
    window.click_without_waiting(window.rect("Close this quest").center());
    window.wait_until(|_| stand_in.cancelled() == 1);
    assert!(window.harness.state().project().is_none());
}

#[test]
fn the_checker_and_the_game_go_on_during_a_proof() {
    let stand_in = Arc::default();
    let quest = QuestOnDisk::starter();
    let mut window = open_while_proving(&stand_in, &quest);
    window.hold(Key::F5, true);
    window.frames(10);
    assert!(window.world().ticks() > 0);

    quest.edit(MONSTERS, "health 361", "health lots");
    window.wait_until(|window| window.shows("Not proved"));
    window.frames(ONE_SECOND_OF_FRAMES);
    assert!(window.shows("no name `lots`"));
    assert_eq!(stand_in.started(), 2);
}

#[test]
fn an_edit_to_a_picture_keeps_the_verdict() {
    const PICTURE: &str = "art/blot.svg";
    let stand_in = Arc::default();
    let quest = QuestOnDisk::starter();
    quest.write(PICTURE, r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><circle r="3"/></svg>"#);
    let mut window = open(&stand_in, &quest);
    quest.edit(PICTURE, r#"r="3""#, r#"r="4""#);
    window.wait_until(|window| window.text(PICTURE).contains(r#"r="4""#));
    assert!(window.shows(SAFE));
    window.settle();
    assert!(window.shows(SAFE));
    assert_eq!(stand_in.started(), 1);
}

#[test]
fn a_crash_is_a_problem_until_the_next_edit() {
    let stand_in = Arc::new(StandIn { is_crashing: true.into(), ..StandIn::default() });
    let quest = QuestOnDisk::starter();
    let mut window = open(&stand_in, &quest);
    assert!(window.shows("a fault of its own (the stand-in fell over)"));
    stand_in.is_crashing.store(false, Ordering::SeqCst);
    window.paint_some_water();
    assert!(window.shows("No problems"));
    assert!(window.shows(SAFE));
}

#[test]
fn a_proof_that_is_not_decided_says_why_and_is_no_problem() {
    let quest = QuestOnDisk::starter();
    let mut setup = setup_in(quest.folder.path());
    setup.prover = Some(Arc::new(|_, _| Ok(Proof { undecided: vec!["Time ran out.".into()], ..Proof::default() })));
    let mut window = Window::new(setup, Some(&quest.root()));
    window.click_containing("Not decided");
    assert!(window.shows("Time ran out."));
    assert!(window.shows("No problems"));
}

#[test]
fn a_quest_with_no_ending_is_not_proved() {
    let stand_in = Arc::default();
    let quest = QuestOnDisk::starter();
    quest.edit("quest.kdl", r#"ending "The glade is safe" "Now give the ogre a third phase.""#, "shake 0.5");
    let window = open(&stand_in, &quest);
    assert!(window.shows("No ending yet"));
    assert!(window.shows("No problems"));
    assert_eq!(stand_in.started(), 0);
}

#[test]
fn a_lone_map_is_not_proved() {
    let stand_in = Arc::default();
    let folder = QuestOnDisk::lone_map("cave.txt", "0 0 0 0\n0 2 3 0\n0 0 0 0\n");
    let setup = Setup { game: LENDER.clone(), ..setup_with(&stand_in, &folder) };
    let window = Window::new(setup, Some(&folder.path("cave.txt")));
    assert!(!window.shows("No ending yet"));
    assert_eq!(stand_in.started(), 0);
}

#[test]
fn without_threads_a_quest_is_proved_only_when_asked() {
    let stand_in = Arc::default();
    let quest = QuestOnDisk::starter();
    let setup = Setup { runner: Runner::Polling, ..setup_with(&stand_in, &quest) };
    let mut window = Window::new(setup, Some(&quest.root()));
    window.frames(ONE_SECOND_OF_FRAMES);
    assert_eq!(stand_in.started(), 0);
    window.click("Not proved");
    window.click("Prove now");
    assert!(window.shows(SAFE));
}
