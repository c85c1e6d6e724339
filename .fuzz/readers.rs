//! Every reader of files, one to a run: `READER` names it. See `scripts/fuzz`.
#![no_main]

use glam::{IVec2, Vec2};
use std::sync::LazyLock;
use wickmoor_chart::{Scxml, ScxmlRun};
use wickmoor_quest::{Quest, Source};
use wickmoor_sim::{Button, Input, Recording, Replay, Start, World, save};
use wickmoor_tilemap::{MapFile, decode_text};

/// Of packs and recordings.
const FORMATS: [u32; 2] = [1, 2];

static READER: LazyLock<String> = LazyLock::new(|| std::env::var("READER").expect("READER names a reader"));
static YARD: LazyLock<Quest> =
    LazyLock::new(|| Quest::new(yard(include_str!("yard.kdl").replace('@', "1").as_bytes())).unwrap());

fn yard(text: &[u8]) -> Source {
    let mut source = Source::default();
    source.insert("quest.kdl", text);
    source.insert("yard.txt", b"0 0 0 0 0 0 0 0\n0 2 1 1 1 1 1 0\n0 1 1 0 1 1 1 0\n0 1 1 1 1 1 3 0\n0 0 0 0 0 0 0 0\n");
    source.insert("art/dot.svg", b"<svg><g id=\"a\"/></svg>");
    source
}

/// Whatever the checker lets through must play, and put no NaN in the world.
fn play(quest: &Quest, start: &Start) {
    let Ok(mut world) = World::new(quest, start) else { return };
    for tick in 0..40u8 {
        let button = [Button::Action, Button::Talk, Button::Slot(1), Button::Next][usize::from(tick % 4)];
        world.step(quest, Input::default().walking(Vec2::ONE).pressing(button), &mut Vec::new());
        let stage = world.stage();
        if stage.actors.len() + stage.shots.len() + stage.zones.len() > 300 {
            break;
        }
    }
    let _ = (world.hud(quest.tables()), world.panel(quest.tables()), world.mood(quest.tables()));
    assert!(World::from_bytes(&world.to_bytes()).is_some_and(|copy| copy == world), "a NaN is unequal to itself");
}

fn check(source: Source) {
    let (quest, report) = Quest::check(source);
    let _ = report.to_string();
    quest.iter().for_each(|quest| play(quest, &Start::default()));
}

/// With the checksum that it would have had, so that the fuzzer gets past that.
fn sealed(signature: &[u8], version: u32, plain: &[u8]) -> Vec<u8> {
    let body = miniz_oxide::deflate::compress_to_vec(plain, 0);
    let (length, checksum) = (body.len() as u64, xxhash_rust::xxh3::xxh3_64(&body));
    [signature, &version.to_le_bytes(), &length.to_le_bytes(), &checksum.to_le_bytes(), &body].concat()
}

fn replay(file: &[u8]) {
    let Ok(recording) = Recording::from_bytes(file) else { return };
    let Ok(quest) = Quest::new(recording.source().clone()) else { return };
    let Ok(mut replay) = Replay::new(&recording, &quest, true) else { return };
    while replay.step(&mut Vec::new()) == Ok(true) {}
    // Past the first difference too.
    let mut world = replay.world().clone();
    for input in recording.inputs().take(100) {
        world.step(&quest, input, &mut Vec::new());
    }
}

/// What is painted must read back.
fn map(name: &str, text: &str) {
    let parse = |text: &str| MapFile::parse(name, text, &mut |_| Ok(text.into()));
    let Some(map) = parse(text).ok().filter(|map| map.doubt().is_none() && map.tile_count() < 1 << 16) else { return };
    let mut layers: Vec<_> = map.layers().into_iter().map(|layer| layer.tiles).collect();
    layers.iter_mut().take(1).for_each(|layer| layer.set(IVec2::ZERO, 1));
    if let Ok(painted) = map.with_tiles(text, &layers, IVec2::ZERO) {
        let again = parse(&painted).unwrap_or_else(|why| panic!("{why} in\n{painted}"));
        assert!(
            again.size() != map.size() && map.tiled().is_some()
                || again.layers().iter().map(|it| &it.tiles).eq(&layers),
            "{painted}"
        );
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = decode_text(bytes);
    match &READER[..] {
        "quest" => {
            // The full parser is slow, so it is given only the first lines.
            assert!(wickmoor_quest::readers_agree(&text[..text.floor_char_boundary(300)]));
            check(yard(bytes));
        }
        "expression" => {
            let quoted = wickmoor_quest::outline::quoted(&text);
            check(yard(include_str!("yard.kdl").replace("\"@\"", &quoted).as_bytes()));
        }
        "grid" => map("map.txt", &text),
        "tiled" => map("map.tmx", &text),
        "scxml" => {
            let Ok(chart) = Scxml::parse(&text) else { return };
            let Ok(mut run) = ScxmlRun::start(&chart) else { return };
            let _ = ["a", "b", "+20ms", "next", "a.b", "t"].into_iter().try_for_each(|step| run.step(step));
        }
        "pack" => {
            for version in FORMATS {
                if let Ok(source) = Source::from_pack(&sealed(b"WICKPACK", version, bytes)) {
                    check(source);
                }
            }
        }
        "save" => {
            let resealed = serde_json::from_str(&text).map(|progress| save::sealed(&progress));
            for progress in [text.clone()].into_iter().chain(resealed).filter_map(|text| save::decode(&text).ok()) {
                assert_eq!(save::decode(&save::encode(&progress)).as_ref(), Ok(&progress));
                play(&YARD, &Start::game(progress, 0));
            }
        }
        "replay" => {
            for version in FORMATS {
                replay(&sealed(b"WICKPLAY", version, bytes));
            }
        }
        other => panic!("there is no reader `{other}`"),
    }
});
