//! A world carried over to an edit of its quest.

use crate::harness::*;

const SCENES: [&str; 8] = ["village", "archery", "fortress", "maze", "house", "crypt", "moor", "boss"];

fn mashing(tick: u32) -> Input {
    let input = idle().walking(Vec2::from_angle(tick as f32 / 50.0));
    if tick.is_multiple_of(9) {
        input.pressing(Button::Slot((tick / 9 % 6) as u8)).pressing(Button::Talk)
    } else {
        input
    }
}

fn edit(play: &mut Play, old: &str, new: &str) {
    let mut source = play.quest.source().clone();
    let text = source.text("test.kdl").unwrap().to_owned();
    assert!(text.contains(old));
    source.insert("test.kdl", text.replace(old, new).as_bytes());
    let quest = compile(source);
    (play.world, play.quest) = (play.world.carried(&play.quest, &quest), quest);
}

fn states<'a>(play: &'a Play, kind: &str) -> Vec<&'a str> {
    let q = play.quest.tables();
    let actor = play.world.stage().actors.iter().find(|actor| q[actor.kind].name == kind).unwrap();
    actor.machine.leaves(&q[actor.kind].chart).collect()
}

#[test]
fn no_edit_changes_nothing_and_nor_does_tracing() {
    for scene in SCENES {
        let mut play = Play::scene(scene, 1);
        let mut traced = play.world.clone();
        traced.trace();
        for tick in 0..900 {
            play.step(mashing(tick));
            traced.step(&SHIPPED, mashing(tick), &mut Vec::new());
            assert!(tick % 31 != 0 || play.world.carried(&SHIPPED, &SHIPPED) == traced, "{scene} at {tick}");
        }
    }
}

#[test]
fn an_edit_that_renumbers_everything_is_survived_with_everyone_in_place() {
    let mut source = SHIPPED.source().clone();
    let first = r#"flag "aa"; actor "aa" { side "aa"; on "aa" { send "aa"; }; }; ability "aa"; dialogue "aa"
        scene "aa" extends="boss" { marker "aa" 1 1; var "ab"; }"#;
    source.insert("a.kdl", first.as_bytes());
    source.insert("art/a.svg", b"<svg/>");
    let other = compile(source);
    let seen = |world: &World| {
        world.stage().actors.iter().map(|it| (it.at, it.health, it.machine.clone())).collect::<Vec<_>>()
    };
    for scene in SCENES {
        let (mut world, mut quests) = (Play::scene(scene, 2).world, [&*SHIPPED, &other]);
        for tick in 0..900 {
            world.step(quests[0], mashing(tick), &mut Vec::new());
            if tick % 23 == 0 {
                let carried = world.carried(quests[0], quests[1]);
                assert!(
                    seen(&carried) == seen(&world) && carried.stage().shots.len() == world.stage().shots.len(),
                    "{scene} at {tick}"
                );
                (world, quests) = (carried, [quests[1], quests[0]]);
            }
        }
    }
}

#[test]
fn states_timers_and_health_go_by_name() {
    let imp = r#"actor "imp" { health 50; enter { damage 5; }
        state "a" { after "1s" goto="b"; }; state "b" { after "9s" goto="c"; }; state "c" { enter { set "n" 7; }; }; }"#;
    let mut play = Play::room("place \"imp\" 5 5", "", imp);
    play.wait(120);
    edit(&mut play, "health 50;", "health 80; state \"new\";");
    assert_eq!((states(&play, "imp"), play.world.stage().actors[2].health), (vec!["b"], 45.0));
    edit(&mut play, "9s", "2s");
    play.wait(59);
    assert_eq!(states(&play, "imp"), ["b"], "one second of the two had passed");
    play.wait(1);
    assert_eq!(states(&play, "imp"), ["c"]);
    edit(&mut play, "\"c\"", "\"d\"");
    assert_eq!(states(&play, "imp"), ["new"], "with its state gone, it begins again");
    edit(&mut play, "place \"imp\" 5 5", "place \"post\" 6 6");
    assert_eq!(play.world.stage().actors[2..].iter().map(|it| it.at).collect::<Vec<_>>(), [vec2(6.0, 6.0)]);
}
