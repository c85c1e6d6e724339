use crate::harness::*;
use crate::player::cell;
use wickmoor_tilemap::Steps;

fn edited(seed: u64, from: &str, to: &str) -> Play {
    Play::edited("maze", seed, "scenes/maze.kdl", from, to)
}

fn steps(play: &Play, to: Vec2) -> usize {
    play.stage().walk(cell(play.hero().at), cell(to), Steps::Straight).expect("a way there").len() - 1
}

#[test]
fn for_a_thousand_seeds_all_is_reachable_no_shark_is_near_and_there_is_no_dead_end() {
    let mut last = None;
    for seed in 0..1000 {
        let world = World::new(&SHIPPED, &Start::scene("maze", seed)).unwrap();
        let (stage, q) = (world.stage(), SHIPPED.tables());
        let all = |name: &str| {
            stage.actors.iter().filter(|actor| q[actor.kind].name == name).map(|actor| actor.at).collect::<Vec<_>>()
        };
        let steps = |to| stage.walk(cell(stage.hero().at), cell(to), Steps::Diagonal).expect("a way there").len();
        let (eggs, sharks) = (all("egg"), all("shark"));
        assert_eq!((eggs.len(), sharks.len(), stage.walls.size()), (16, 3, IVec2::splat(13 * 3 + 1)));
        assert!(eggs.iter().chain(&all("nest")).all(|&at| steps(at) > 0));
        assert!(
            eggs.iter().all(|egg| eggs.iter().filter(|other| other.distance(*egg) < 4.0).count() == 1),
            "seed {seed}"
        );
        assert!(sharks.iter().all(|&shark| shark.distance(stage.hero().at) >= 18.0), "seed {seed}");
        for corner in (0..169).map(|n| ivec2(n % 13, n / 13) * 3 + 1) {
            let ways = [ivec2(-1, 0), ivec2(2, 0), ivec2(0, -1), ivec2(0, 2)]
                .into_iter()
                .filter(|&way| stage.is_open(corner + way));
            assert!(ways.count() >= 2, "seed {seed}");
        }
        assert!(last.replace(stage.walls.clone()).as_ref() != Some(&stage.walls));
    }
}

#[test]
fn it_is_entered_by_talking_to_the_fish_and_you_are_the_fish() {
    let mut play = Play::scene("village", 0);
    play.enter("maze");
    assert_eq!(play.q()[play.hero().kind].name, "swimmer");
}

#[test]
fn the_fish_has_momentum_and_drag() {
    let mut play = edited(0, "maze 13 13 passage=2", "maze 13 13 passage=2 wall=1");
    play.hold(walk(1.0, 0.0), 5);
    let slow = play.hero().velocity.x;
    play.hold(walk(1.0, 0.0), 55);
    let (fast, at) = (play.hero().velocity.x, play.hero().at);
    play.wait(90);
    assert!(0.0 < slow && slow < fast / 3.0 && play.hero().at.x > at.x + 1.0 && play.hero().velocity.x < 0.1);
}

#[test]
fn it_is_dark_but_for_the_sight_of_the_fish_the_eels_and_home() {
    let play = Play::scene("maze", 0);
    let eyes: Vec<_> = play.world.mood(play.q()).eyes.unwrap().into_iter().map(|(id, _)| id).collect();
    let lit = [vec![play.hero()], play.all("nest"), play.all("eel")].concat();
    assert_eq!(eyes, lit.iter().map(|actor| actor.id).collect::<Vec<_>>());
    assert!(lit.len() > 2);
}

#[test]
fn home_opens_at_eight_eggs_and_the_score_is_the_eggs_brought_back() {
    for (eggs, medal) in [(8, Medal::Bronze), (12, Medal::Silver), (16, Medal::Gold)] {
        let mut play = edited(5, "spread \"shark\" 3", "spread \"shark\" 0");
        play.wait(30);
        assert!(play.playing(), "home is shut at first");
        play.swim(eggs);
        let PanelKind::TrialEnd(results) = play.world.panel(play.q()).unwrap().kind else { panic!() };
        assert_eq!((results.score, results.medal), (16.0 - play.all("egg").len() as f64, Some(medal)));
    }
    let mut play = edited(5, "var \"eggs\" 0", "var \"eggs\" 7");
    play.wait(30);
    assert!(play.playing());
}

#[test]
fn a_shark_chases_within_six_cells_by_a_shortest_way_and_its_touch_ends_the_run() {
    for seed in 0..8 {
        let mut play = edited(seed, "spread \"shark\" 3", "spread \"shark\" 1");
        play.until(60 * 600, |play| play.is_in(play.the("shark"), "chasing"));
        let away = steps(&play, play.the("shark").at);
        assert!((12..=18).contains(&away), "{away}");
        play.wait(200);
        assert!(!play.playing() || steps(&play, play.the("shark").at) + 7 <= away, "seed {seed}");
        play.until(60 * 3000, |play| !play.playing());
        assert!(play.world.outcome() == Outcome::Lost && play.medal("maze").is_none(), "seed {seed}");
        assert!(
            play.events
                .iter()
                .any(|event| matches!(event, Event::Burst { ripple: true, colour, .. } if colour.y < 0.5))
        );
    }
}

#[test]
fn a_shark_is_slower_than_the_fish_and_gives_up_after_four_seconds_out_of_sight() {
    let chase = Play::scene("maze", 0);
    let mut play = edited(0, "speed=3.9", "speed=0");
    play.until(60 * 600, |play| play.all("shark").iter().any(|shark| play.is_in(shark, "out-of-sight")));
    let id = play.all("shark").iter().find(|shark| play.is_in(shark, "chasing")).unwrap().id;
    assert_eq!(play.until(300, |play| play.is_in(play.stage().actor(id).unwrap(), "giving-up")), 240);

    let (mut play, mut fastest) = (chase, 0f32);
    while play.playing() {
        play.wait(1);
        fastest = play.all("shark").iter().map(|shark| shark.velocity.length()).fold(fastest, f32::max);
    }
    assert!((0.7..1.0).contains(&(fastest / play.hero().stat(Stat::Speed))));
}

#[test]
fn no_shark_sticks_on_a_corner() {
    for seed in 0..20 {
        let mut play = edited(seed, "on \"touch\" { damage 1 who=\"hero\"; }", "on \"touch\" goto=\"giving-up\"");
        for _ in 0..60 {
            let before: Vec<(Vec2, String)> =
                play.all("shark").iter().map(|shark| (shark.at, play.leaves(shark))).collect();
            let mut furthest = [0f32; 3];
            for _ in 0..60 {
                play.wait(1);
                (0..3).for_each(|n| furthest[n] = furthest[n].max(play.all("shark")[n].at.distance(before[n].0)));
            }
            assert!(
                (0..3).all(|n| furthest[n] > 0.3 || before[n].0.distance(play.hero().at) < 1.5),
                "seed {seed}: {before:?} {furthest:?}"
            );
        }
    }
}

#[test]
fn it_can_be_won_among_the_sharks() {
    let mut play = Play::scene("maze", 1);
    play.win();
    play.keep("maze");
    assert_eq!(play.var("has-spark"), 1.0);
}
