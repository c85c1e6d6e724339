use crate::window::*;
use glam::Vec2;
use wickmoor_quest::tables::Medal;
use wickmoor_sim::{Recording, Replay};
use wickmoor_tilemap::Steps;

/// Walks to where the objective points, and talks.
fn follow_the_arrow(window: &mut Window) {
    let goal = window.world().hud(QUEST.tables()).objective.unwrap().1.unwrap();
    for _ in 0..1000 {
        let at = window.stage().hero().at;
        if at.distance(goal) < 1.5 {
            window.steer(Vec2::ZERO);
            return window.tap(&[Key::E]);
        }
        let walk = window.stage().walk(at.as_ivec2(), goal.as_ivec2(), Steps::Diagonal).unwrap();
        window.steer(walk[1].as_vec2() + 0.5 - at);
    }
    panic!("stuck at {}", window.stage().hero().at);
}

fn read_on_to(window: &mut Window, choice: &str) {
    for _ in 0..5 {
        if !window.shows(choice) {
            window.tap(&[Key::E]);
        }
    }
    window.click(&[choice]);
    window.frames(20);
}

#[test]
fn a_player_wins_archery_loses_the_fortress_quits_and_finds_the_medal_still_there() {
    let home = tempdir().unwrap();
    let recording = home.path().join("story.replay");
    let mut window = Window::with(home.path(), None, Some(recording.clone()));
    window.tap(&[Key::Enter, Key::Enter]);
    assert!(window.screen() == Screen::Playing && window.shows("Talk to the archer"));

    follow_the_arrow(&mut window);
    read_on_to(&mut window, "To the range");
    assert!(window.shows("along the line"));
    window.tap(&[Key::Space]);
    follow_the_arrow(&mut window);
    assert!(window.shows("Nevermind"));
    window.click(&["Start"]);
    for _ in 0..3000 {
        let target = window.actor("roundel").unwrap();
        let miss = target.at.x + target.velocity.x * 0.47 - window.stage().hero().at.x;
        window.set_key(Key::Space, miss.abs() < 0.5);
        window.steer(Vec2::X * miss);
        if window.screen() == Screen::Win {
            break;
        }
    }
    window.set_key(Key::Space, false);
    window.steer(Vec2::ZERO);
    window.frames(30);
    assert!(window.screen() == Screen::Win && window.shows("Reward: Wisp") && window.shows("Arrows used: "));
    let medal = window.world().progress().medal("archery");
    window.click(&["Leave"]);

    window.frames(160);
    while !window.shows("Find the king's herald") {
        assert!(window.shows("Hold out") && window.stage().time < 2400);
        window.frames(30);
    }
    follow_the_arrow(&mut window);
    read_on_to(&mut window, "Enter the fortress");
    window.click(&["Start"]);
    window.frames(300);
    assert!(window.screen() == Screen::GameOver && window.shows("No medal"));
    let hash = window.world().hash();
    window.tap(&[Key::Escape]);
    window.click(&["Main menu"]);
    assert_eq!(window.screen(), Screen::MainMenu);
    window.close();

    let mut window = Window::open(home.path());
    window.click(&["Trials"]);
    assert!(
        window.shows("Archery")
            && window.shows("Arrows used")
            && window.shows("Fortress")
            && !window.shows("The Crypt")
    );
    window.click(&["Back", "Continue"]);
    let progress = window.world().progress();
    assert!(medal >= Some(Medal::Bronze) && progress.medal("archery") == medal && progress.medal("fortress").is_none());
    assert_eq!(window.world().variable(&QUEST, "has-wisp"), Some(1.0));

    let recording = Recording::from_bytes(&std::fs::read(recording).unwrap()).unwrap();
    for heavy in [false, true] {
        let mut replay = Replay::new(&recording, &QUEST, heavy).unwrap();
        while replay.step(&mut Vec::new()).unwrap() {}
        assert_eq!(replay.world().hash(), hash);
    }
}
