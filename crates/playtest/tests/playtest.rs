use glam::{IVec2, Vec2};
use std::path::Path;
use std::sync::LazyLock;
use wickmoor_playtest::{Batch, End, Plan, Run, Skill, Sweep, page};
use wickmoor_quest::tables::Medal;
use wickmoor_quest::{Quest, Source};
use wickmoor_sim::{Button, Input, Outcome, Replay, Start, World};

static SHIPPED: LazyLock<Quest> = LazyLock::new(|| {
    Quest::new(Source::open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../quests/wickmoor")).unwrap()).unwrap()
});

const TRIALS: [&str; 5] = ["archery", "fortress", "maze", "house", "crypt"];

fn plan(scene: &str, skill: Skill, runs: usize) -> Plan {
    Plan { scene: Some(scene.to_owned()).filter(|scene| !scene.is_empty()), skill, seed: 0, runs, record: true }
}

fn play(quest: &Quest, scene: &str, skill: Skill, runs: usize) -> Batch {
    Batch::play(quest, &plan(scene, skill, runs), || {}).unwrap()
}

fn edited(files: &[&str], edit: impl Fn(&str) -> String) -> Quest {
    let mut source = SHIPPED.source().clone();
    for file in files {
        let text = edit(source.text(file).unwrap());
        assert!(Some(&text[..]) != source.text(file), "{file} did not change");
        source.insert(file, text.as_bytes());
    }
    Quest::new(source).unwrap()
}

fn replay(run: &Run, quest: &Quest, heavy: bool) -> World {
    let mut replay = Replay::new(run.recording.as_ref().unwrap(), quest, heavy).unwrap();
    while replay.step(&mut Vec::new()).unwrap() {}
    replay.world().clone()
}

/// A quest that shares nothing with the shipped one: a field of 60 by 9, with these lines in its scene.
fn field(title: &str, scene: &str, top: &str) -> Quest {
    let text = format!(
        r#"quest "{title}" start="field"
        tileset "plain" {{ tile 1 "floor"; }}
        actor "me" {{ side "us"; health 10; speed 5; move "steer"; }}
        scene "field" {{ tiles "plain"; map "field.txt"; marker "start" 3 4.5; hero "me" at="start"
            {scene}
        }}
        {top}"#
    );
    let mut source = Source::default();
    source.insert("quest.kdl", text.as_bytes());
    for picture in ["gem", "spikes", "sage"] {
        source.insert(&format!("art/{picture}.svg"), b"<svg/>");
    }
    source.insert("field.txt", ("1 ".repeat(60) + "\n").repeat(9).as_bytes());
    Quest::new(source).unwrap()
}

fn inputs(quest: &Quest, skill: Skill) -> Vec<Input> {
    play(quest, "field", skill, 1).runs[0].recording.as_ref().unwrap().inputs().collect()
}

#[test]
fn the_expert_finishes_a_new_game_and_it_replays() {
    let run = &play(&SHIPPED, "", Skill::Expert, 1).runs[0];
    assert!(run.end == End::Won && run.faults.is_empty() && TRIALS.iter().all(|trial| run.medals[*trial].is_some()));
    assert!(replay(run, &SHIPPED, false).progress().finished);
}

#[test]
fn a_run_of_each_scene_replays_in_heavy_mode() {
    for scene in ["village", "moor", "boss"].iter().chain(&TRIALS) {
        let run = &play(&SHIPPED, scene, Skill::Expert, 1).runs[0];
        assert_eq!(replay(run, &SHIPPED, true).ticks() as f32 / 60.0, run.seconds);
    }
}

#[test]
fn the_same_seed_gives_the_same_run_on_any_core() {
    let batch = play(&SHIPPED, "maze", Skill::Novice, 4);
    assert!(
        batch.runs[3] == Run::play(&SHIPPED, &plan("maze", Skill::Novice, 1), 3).unwrap()
            && batch.runs[2].seconds != batch.runs[3].seconds
    );
}

#[test]
fn every_state_of_the_shipped_quest_is_entered_in_some_run() {
    let batches = [("", Skill::Expert, 2), ("house", Skill::Novice, 6), ("title", Skill::Idle, 1)]
        .map(|(scene, skill, runs)| play(&SHIPPED, scene, skill, runs));
    assert_eq!(Batch::unreached_states(&batches, &SHIPPED, true), Vec::<String>::new());
    assert!(
        Batch::unreached_states(&[play(&SHIPPED, "boss", Skill::Idle, 1)], &SHIPPED, false)
            .contains(&"snuffer/phase-2".into())
    );
}

#[test]
fn idling_wins_nothing_and_mashing_earns_no_silver_and_never_beats_the_boss() {
    for scene in TRIALS.iter().chain(&["boss"]) {
        let (idle, masher) = (play(&SHIPPED, scene, Skill::Idle, 3), play(&SHIPPED, scene, Skill::Masher, 3));
        assert_eq!((idle.wins(), masher.medals(Medal::Silver), masher.medals(Medal::Gold)), (0, 0, 0), "{scene}");
        assert!(*scene != "boss" || masher.wins() == 0);
    }
}

#[test]
fn standing_on_any_one_tile_and_holding_attack_never_beats_the_boss() {
    let arena = World::new(&SHIPPED, &Start::scene("boss", 0)).unwrap();
    let (stage, attack) = (arena.stage(), Input::default().holding(Button::Action));
    let tiles: Vec<IVec2> = stage.walls.iter().map(|(cell, _)| cell).filter(|&cell| stage.is_open(cell)).collect();
    assert!(tiles.len() > 300);
    for tile in tiles {
        let mut world = arena.clone();
        while world.outcome() == Outcome::Playing {
            let (at, stage) = (world.stage().hero().at, world.stage());
            let walk = (!stage.is_clear(at, tile.as_vec2() + 0.5, 0.32))
                .then(|| stage.walk(at.as_ivec2(), tile, wickmoor_tilemap::Steps::Diagonal));
            let next = walk.flatten().and_then(|walk| walk.get(1).copied()).unwrap_or(tile);
            world.step(&SHIPPED, attack.walking((next.as_vec2() + 0.5 - at) * 4.0), &mut Vec::new());
            assert!(world.ticks() < 60 * 600, "he cannot reach {tile}");
        }
        assert_eq!(world.outcome(), Outcome::Lost, "on {tile}");
    }
}

#[test]
fn with_all_six_no_ability_does_over_half_the_damage_and_flare_and_spark_are_enough() {
    let dealt = play(&SHIPPED, "boss", Skill::Expert, 2).mean(|run| &run.damage_dealt);
    assert!(dealt.len() == 5 && dealt[0].1 < dealt.iter().map(|it| it.1).sum::<f64>() / 2.0, "{dealt:?}");
    let spark_only = |text: &str| {
        text.lines()
            .filter(|line| !line.contains("set \"has-") || line.contains("spark"))
            .collect::<Vec<_>>()
            .join("\n")
    };
    let batch = play(&edited(&["scenes/moor.kdl"], spark_only), "boss", Skill::Expert, 2);
    assert_eq!((batch.wins(), batch.mean(|run| &run.casts).len()), (2, 2));
}

#[test]
fn the_expert_wins_mirrored_floors_and_a_rearranged_arena() {
    let floors = ["maps/crypt-1.txt", "maps/crypt-2.txt", "maps/crypt-3.txt"];
    let rows = |text: &str| text.lines().skip(1).map(str::to_owned).collect::<Vec<_>>();
    let across = |text: &str| {
        rows(text).iter().map(|row| row.split_whitespace().rev().collect::<Vec<_>>().join(" ") + "\n").collect()
    };
    let down = |text: &str| rows(text).into_iter().rev().map(|row| row + "\n").collect();
    for quest in [edited(&floors, across), edited(&floors, down)] {
        assert_eq!(play(&quest, "crypt", Skill::Expert, 2).wins(), 2);
    }
    let pillars = |text: &str| {
        let pillar = |x: usize, y: usize| x % 6 == 1 && y % 5 == 4 || y == 15 && (9..14).contains(&x);
        let row = |(y, row): (usize, &String)| {
            row.split_whitespace()
                .enumerate()
                .map(|(x, tile)| if pillar(x, y) { "6" } else { tile })
                .collect::<Vec<_>>()
                .join(" ")
                + "\n"
        };
        rows(text).iter().enumerate().map(row).collect()
    };
    assert_eq!(play(&edited(&["maps/boss.txt"], pillars), "boss", Skill::Expert, 2).wins(), 2);
}

const ERRAND: &str = r#"
    place "sage" 50 4.5
    state "asking" { objective "Ask the sage" at="sage"; on "told" goto="fetching"; }
    state "fetching" { enter { spawn "gem" at="point(20, 2)"; }; objective "Fetch it" at="gem"; on "found" { ending "Done" ""; }; }"#;
const SAGE: &str = r#"
    actor "sage" { sprite "sage"; body "fixed"; talk "riddle"; }
    actor "gem" { sprite "gem"; body "floats"; on "touch" { send "found" to="scene"; remove; }; }
    dialogue "riddle" { say "Which?" { choice "Wrong"; choice "Right" { send "told" to="scene"; }; }; }"#;

#[test]
fn it_plays_a_quest_that_it_has_never_met() {
    let without_arrows = ERRAND.replace(" at=\"sage\"", "").replace(" at=\"gem\"", "");
    for scene in [ERRAND, &without_arrows] {
        assert_eq!(play(&field("Errand", scene, SAGE), "", Skill::Novice, 3).wins(), 3);
    }
}

#[test]
fn a_run_that_gets_nowhere_times_out_and_says_where() {
    let quest = field(
        "Stuck",
        r#"marker "far" 40 4.5; objective "Go east" at="far"; place "wall" 20.5 9"#,
        r#"actor "wall" { body "floats"; blocks height=9; }"#,
    );
    let End::Timeout(place) = &play(&quest, "field", Skill::Expert, 1).runs[0].end else { panic!() };
    assert!(
        ["in field at 19, ", "in field at 20, "].iter().any(|spot| place.starts_with(spot))
            && place.ends_with("with the objective \"Go east\""),
        "{place}"
    );
}

#[test]
fn it_reacts_to_a_warning_only_after_its_delay() {
    let blast = r#"ability "blast" { area "circle" radius=2 at="hero" delay="0.9s"; damage 1; }"#;
    let quest = field(
        "Blast",
        r#"objective "Stay" at="point(3, 4.5)"; every "0.05s" if="time > 1s and dice(200) == 1" { cast "blast"; }; after "60s" { ending "End" ""; }"#,
        blast,
    );
    for (skill, delay) in [(Skill::Expert, 9), (Skill::Novice, 21)] {
        let (inputs, mut world) = (inputs(&quest, skill), World::new(&quest, &Start::scene("field", 0)).unwrap());
        let warned = inputs.iter().position(|&input| {
            world.step(&quest, input, &mut Vec::new());
            !world.stage().zones.is_empty()
        });
        let still = Input::default().walking(Vec2::ZERO);
        let moved = inputs[warned.unwrap()..].iter().position(|&input| input != still).unwrap();
        assert!((delay..delay + 50).contains(&moved), "{skill:?} moved {moved} ticks after the warning");
    }
}

#[test]
fn what_is_off_the_screen_or_in_fog_makes_no_difference_to_it() {
    let top = r#"actor "trap" { sprite "spikes"; side "them"; body "floats"; size 1; on "touch" { damage 9 who="hero"; }; }
        actor "gem" { sprite "gem"; body "floats"; on "touch" { remove; }; }
        actor "seer" extends="me" { reveal 3; }"#;
    let walk = r#"objective "East" at="point(55, 4.5)"; every 0 if="x(hero) > 54" { ending "End" ""; };"#;
    for (fog, x, shows_by) in [
        ("", 45, 45.0 - 14.5),
        ("fog; place \"seer\" 3 4.5 { side \"us\"; move \"follow\" to=\"hero\"; body \"floats\"; };", 12, 12.0 - 3.0),
    ] {
        let [bare, trapped, baited] = ["", "trap", "gem"].map(|kind| {
            let placed = if kind.is_empty() {
                String::new()
            } else {
                format!("place \"{kind}\" {x} {}", if kind == "gem" { 6.5 } else { 4.5 })
            };
            inputs(&field("Hidden", &format!("{walk} {fog} {placed}"), top), Skill::Expert)
        });
        for other in [trapped, baited] {
            let same = bare.iter().zip(&other).take_while(|(a, b)| a == b).count();
            assert!(
                3.0 + same as f32 / 12.0 >= shows_by - 2.0 && same < bare.len(),
                "it changed its mind at tick {same}"
            );
        }
    }
}

#[test]
fn the_page_stands_alone_and_keeps_a_quests_text_as_text() {
    let nasty = "<script>alert(1)</script>";
    let top =
        format!("number \"fuse\" 1\nability \"{nasty}\" {{ area \"circle\" radius=99 delay=\"fuse\"; damage 99; }}");
    let quest = field(
        nasty,
        &format!("enter {{ cast \"{nasty}\"; }}; after 3 {{ ending \"End\" \"\"; }}; state \"a\"; state \"{nasty}\""),
        &top,
    );
    let with = |value: &str| Quest::new(quest.source().with_number("fuse", value).unwrap()).unwrap();
    let values: Vec<_> =
        ["1s", "9s"].map(|value| (value.to_owned(), vec![play(&with(value), "field", Skill::Idle, 4)])).into();
    assert_eq!(values.iter().map(|(_, batches)| batches[0].wins()).collect::<Vec<_>>(), [0, 4]);
    let [low, rate, high] = values[0].1[0].win_rate();
    assert!(low == 0.0 && rate == 0.0 && (high - 0.4899).abs() < 1e-3);
    let html = page(
        &quest,
        Some("field"),
        &[play(&quest, "field", Skill::Idle, 4)],
        Some(&Sweep { name: "fuse".into(), values }),
    );
    assert!(!html.contains("<script") && !html.contains("http") && html.matches("&lt;script&gt;").count() >= 4);
    assert!(html.contains("Deaths in field: 4") && html.contains("Win rate against fuse"));
}

#[test]
fn it_walks_round_a_gap_too_narrow_for_it() {
    let scene = r#"place "wall" 12.5 4; place "rock" 11.6 4.7; objective "Go" at="point(14, 3)"; every 0 if="x(hero) > 13" { ending "End" ""; }"#;
    let top = r#"actor "wall" { body "floats"; blocks height=4; }; actor "rock" { sprite "spikes"; body "fixed"; size 0.9; }"#;
    assert_eq!(play(&field("Gap", scene, top), "field", Skill::Expert, 2).wins(), 2);
}

/// The hero is sent east, and wins there.
const EASTWARDS: &str = r#"objective "East" at="point(30, 4.5)"; every 0 if="x(hero) > 29" { ending "End" ""; }"#;

fn end_of(scene: &str, top: &str) -> Run {
    play(&field("Test", scene, top), "field", Skill::Expert, 1).runs.remove(0)
}

#[test]
fn it_thinks_about_a_world_from_which_far_actors_have_been_dropped() {
    let top = r#"actor "stone" { sprite "gem"; body "floats"; }; actor "wolf" { sprite "sage"; side "them"; health 5; }
        actor "wary" extends="me" { defeat "Bitten" if="distance(target) < 6"; objective "Run" if="distance(target) < 6"; }"#;
    let scene = r#"hero "wary" at="start"; place "stone" 55 4; place "wolf" 6 4; after 3 { ending "End" ""; }"#;
    let quest = field("Test", "", &format!("{top}\nscene \"wood\" extends=\"field\" {{ {scene}; }}"));
    assert_eq!(play(&quest, "wood", Skill::Expert, 1).wins(), 1);
}

#[test]
fn leaving_a_trial_is_a_win_only_with_a_medal() {
    for (earned, end) in [("time > 99", End::Lost), ("time > 0", End::Won)] {
        let scene =
            format!(r#"trial "T" leave="out" {{ score "S" 1; medal "bronze" "{earned}"; }}; after 1 {{ go "out"; }}"#);
        let out = r#"scene "out" { tiles "plain"; map "field.txt"; marker "start" 3 4.5; hero "me" at="start"; }"#;
        assert_eq!(end_of(&scene, out).end, end);
    }
}

#[test]
fn variables_that_end_at_zero_or_less_are_reported() {
    let quest = field("Test", r#"var "debt" -2; var "none" 0; after 1 { ending "End" ""; }"#, "");
    let means = play(&quest, "field", Skill::Idle, 2).mean(|run| &run.variables);
    assert_eq!(means, [("none".to_owned(), 0.0), ("debt".to_owned(), -2.0)]);
}

#[test]
fn it_leaves_a_pickup_that_cannot_be_taken_and_a_question_that_cannot_be_answered() {
    let top = r#"flag "never"; actor "gem" { sprite "gem"; body "floats"; on "touch" if="never" { remove; }; }
        dialogue "shop" { say "Well?" { choice "Buy" needs="never"; }; }
        dialogue "loop" { say "Well?" { choice "Pardon?" again=#true; }; }"#;
    for obstacle in [r#"place "gem" 6 6"#, r#"after 1 { dialogue "shop"; }"#, r#"after 1 { dialogue "loop"; }"#] {
        assert_eq!(end_of(&format!("{obstacle}; {EASTWARDS}"), top).end, End::Won, "{obstacle}");
    }
}

#[test]
fn a_flag_that_only_ticks_is_no_headway() {
    for next in ["1 - beat", "beat + 1"] {
        let run = end_of(&format!(r#"every 1 {{ set "beat" "{next}"; }}"#), r#"flag "beat" 0"#);
        assert!(matches!(run.end, End::Timeout(_)));
        assert!(run.seconds < 200.0, "{next}: {}", run.seconds);
    }
}

#[test]
fn it_cannot_see_what_has_no_picture() {
    let walk = |placed: &str, look: &str| {
        let top = format!(r#"actor "gem" {{ {look} body "floats"; on "touch" {{ remove; }}; }}"#);
        inputs(&field("Test", &format!("{placed} {EASTWARDS}"), &top), Skill::Expert)
    };
    let gem = r#"place "gem" 8 7;"#;
    assert_eq!(walk(gem, ""), walk("", ""));
    assert_ne!(walk(gem, r#"sprite "gem";"#), walk("", ""));
}

#[test]
fn it_takes_a_trap_for_the_pickup_that_it_looks_like_but_only_once() {
    let top = r#"actor "mimic" { sprite "gem"; body "floats"; on "touch" { damage 3 who="hero"; remove; }; }"#;
    let run = end_of(&format!(r#"place "mimic" 8 7; place "mimic" 24 7.5; {EASTWARDS}"#), top);
    assert_eq!(run.damage_taken.values().sum::<f64>(), 3.0);
}

#[test]
fn it_does_not_foresee_the_scenes_timers() {
    let blast = r#"ability "blast" { area "circle" radius=1 at="point(3, 4.5)" delay="0.05s"; damage 1; }"#;
    let scene = r#"objective "Stay" at="point(3, 4.5)"; place "guard" 9 1; after 3 { cast "blast"; }; after 4 { ending "End" ""; }"#;
    let guard = r#"actor "guard" { sprite "sage"; side "them"; body "fixed"; on "touch" { damage 1 who="hero"; }; }"#;
    assert_eq!(end_of(scene, &format!("{blast}\n{guard}")).damage_taken.values().sum::<f64>(), 1.0);
}
