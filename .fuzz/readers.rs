//! Every reader of files, one to a run: the variable `READER` names it. See `scripts/fuzz`.
#![no_main]

use glam::{IVec2, Vec2};
use std::convert::Infallible;
use std::sync::{Arc, LazyLock};
use wickmoor_base::text::decode_text;
use wickmoor_chart::{Scxml, ScxmlRun};
use wickmoor_quest::{Quest, Report, Source};
use wickmoor_sim::{Button, Input, Recording, Replay, Start, World, save};
use wickmoor_syntax::{parse, print, quote, tokenize};
use wickmoor_tilemap::{Grid, MapData, MapEdit, MapError, MapWorld};
use wickmoor_translation::{Language, Phrase, Translator, check_translations, po, update};

/// The formats of packs, recordings and saves.
const FORMATS: [u32; 2] = [1, 2];
/// A quest in which `@` stands for an expression.
const YARD_TEXT: &str = include_str!("yard.kdl");
const YARD_MAP: &str = "0 0 0 0 0 0 0 0\n0 2 1 1 1 1 1 0\n0 1 1 0 1 1 1 0\n0 1 1 1 1 1 3 0\n0 0 0 0 0 0 0 0\n";
/// A quest in which `@` stands for the path of its one map or world.
const QUEST_ON_A_MAP: &str = r#"
    quest "Field" start="field"
    actor "walker" { health 3; speed 4; }
    actor "bat" { health 1; }
    scene "field" { map "@"; hero "walker"; }"#;
const FIELD_TMX: &str = include_str!("field.tmx");
const MAPS_BESIDE_A_WORLD: [&str; 3] = ["field-0-0.tmx", "field-1-0.tmx", "field-0-1.tmx"];
const THUMBNAIL_PIXELS: f32 = 32.0;
/// Play stops at this many ticks, or things in the scene, and painting at this many tiles, to keep each run quick.
const MAX_TICKS: usize = 40;
const MAX_THINGS: usize = 300;
const MAX_TILES: usize = 1 << 16;

static READER: LazyLock<String> = LazyLock::new(|| std::env::var("READER").expect("READER names a reader"));
static YARD: LazyLock<Quest> = LazyLock::new(|| Quest::new(yard(YARD_TEXT.replace('@', "1").as_bytes())).unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = decode_text(bytes);
    match &READER[..] {
        "syntax" => read_syntax(&text),
        "quest" => check_and_play(yard(bytes)),
        "expression" => check_and_play(yard(YARD_TEXT.replace("\"@\"", &quote(&text)).as_bytes())),
        "grid" => read_and_paint("map.txt", &text),
        "tiled" => read_and_paint("map.tmx", &text),
        "ldtk" => read_world("world.ldtk", &text),
        "world" => read_world("land.world", &text),
        "project" => read_with_project(&text),
        "picture" => read_picture(bytes),
        "scxml" => run_chart(&text),
        "translation" => read_translation(bytes),
        "pack" => read_pack(bytes),
        "save" => read_save(&text),
        "replay" => read_recording(bytes),
        other => panic!("there is no reader `{other}`"),
    }
});

/// No byte is lost, every place is in the text, and what is read without error prints as text that reads the same.
fn read_syntax(text: &str) {
    let rejoined: String = tokenize(text).map(|token| &text[token.span]).collect();
    assert_eq!(rejoined, text);
    let document = parse(text);
    for node in document.descendants() {
        assert!(text.get(node.span.clone()).is_some());
        assert!(text.get(node.head_span()).is_some());
    }
    for error in &document.errors {
        assert!(text.get(error.span.clone()).is_some());
        if let Some(fix) = &error.fix {
            assert!(text.get(fix.span.clone()).is_some());
        }
    }
    if document.errors.is_empty() {
        let printed = print(&document.nodes);
        let again = parse(&printed);
        assert_eq!(again.errors, []);
        assert_eq!(print(&again.nodes), printed);
    }
}

/// A translation is checked, used and brought up to date, and what is then written has no mistakes.
fn read_translation(bytes: &[u8]) {
    let mut source = YARD.source().clone();
    source.insert("text/fr.po", bytes);
    let quest = Arc::new(Quest::new(source).unwrap());
    let french: Language = "fr".parse().unwrap();
    check_translations(&quest, &mut Report::default());
    let translator = Translator::into_language(quest.clone(), &french).unwrap();
    std::hint::black_box(translator.sentence(Phrase::NoRoomForRest.counting(2)));
    if let Ok(update) = update(&quest, &french) {
        assert_eq!(po::read(&update.file.to_string()).1, []);
    }
}

fn yard(text: &[u8]) -> Source {
    let mut source = Source::default();
    source.insert("quest.kdl", text);
    source.insert("yard.txt", YARD_MAP.as_bytes());
    source.insert("art/dot.svg", b"<svg><g id=\"a\"/></svg>");
    source
}

fn check_and_play(source: Source) {
    let checked = Quest::check(source);
    std::hint::black_box(checked.report.to_string());
    if let Some(quest) = checked.quest {
        play(&quest, &Start::default());
    }
}

/// Whatever the checker lets through must play, and put no NaN in the world.
fn play(quest: &Quest, start: &Start) {
    let Ok(mut world) = World::new(quest, start) else { return };
    let buttons = [Button::Action, Button::Talk, Button::Slot(1), Button::Next];
    for button in buttons.into_iter().cycle().take(MAX_TICKS) {
        world.step(quest, Input::default().walking(Vec2::ONE).pressing(button), &mut Vec::new());
        let stage = world.stage();
        if stage.actors.len() + stage.shots.len() + stage.zones.len() > MAX_THINGS {
            break;
        }
    }
    let tables = quest.tables();
    std::hint::black_box((world.hud(tables), world.panel(tables), world.mood(tables)));
    assert!(World::from_bytes(&world.to_bytes()).unwrap() == world, "a NaN is unequal to itself");
}

/// Any file that the map names has the map's own text.
fn read_map(name: &str, text: &str) -> Result<MapData, MapError> {
    MapData::read(name, text, |_| Ok::<_, Infallible>(text.into()))
}

/// What is painted must read back.
fn read_and_paint(name: &str, text: &str) {
    let Ok(map) = read_map(name, text) else { return };
    if map.ambiguity().is_some() || map.tile_count() >= MAX_TILES {
        return;
    }
    if map.tilesets.is_some() {
        play_on(name, &[(name, text.as_bytes())]);
    }
    let mut layers: Vec<Grid<i32>> = map.layers.iter().map(|layer| layer.tiles.clone()).collect();
    if let Some(lowest) = layers.first_mut() {
        lowest.set(IVec2::ZERO, 1);
    }
    let Ok(painted) = map.edit(text, &MapEdit::SetTiles { layers: &layers, object_shift: IVec2::ZERO }) else { return };
    let again = read_map(name, &painted).unwrap_or_else(|error| panic!("{error} in\n{painted}"));
    // An infinite map is cropped to its chunks, which painting can change.
    let is_recropped = again.size != map.size && map.tilesets.is_some();
    assert!(is_recropped || again.layers.iter().map(|layer| &layer.tiles).eq(&layers), "{painted}");
}

/// Plays a quest that has these files, and whose one scene is the map or the world called `name`.
fn play_on(name: &str, files: &[(&str, &[u8])]) {
    let mut source = yard(QUEST_ON_A_MAP.replace('@', name).as_bytes());
    for (path, bytes) in files {
        source.insert(path, bytes);
    }
    check_and_play(source);
}

/// Every level must have its faults' places in its own file, and whatever the checker lets through must play.
fn read_world(name: &str, text: &str) {
    let Ok(world) = MapWorld::read(name, text, &MAPS_BESIDE_A_WORLD) else { return };
    std::hint::black_box(world.borders());
    let mut tile_count = 0;
    for index in 0..world.maps.len() {
        // A level's own file has the project's text, which can be a level's too.
        let read = |path: &str| Ok::<_, Infallible>(if path.ends_with(".tmx") { FIELD_TMX } else { text }.into());
        match world.read_map(index, read) {
            Ok(map) => tile_count += map.tile_count().max(map.size.element_product() as usize),
            Err(fault) => assert!(fault.file.ends_with(".tmx") || text.get(fault.error.span).is_some()),
        }
        if tile_count >= MAX_TILES {
            return;
        }
    }
    let mut files = MAPS_BESIDE_A_WORLD.map(|path| (path, FIELD_TMX.as_bytes())).to_vec();
    files.push((name, text.as_bytes()));
    files.push(("tiles.png", &[]));
    play_on(name, &files);
}

/// The text is a Tiled project or, if it is XML, the file of object types that a project names.
fn read_with_project(text: &str) {
    let is_xml = text.starts_with('<');
    let project = if is_xml { r#"{"objectTypesFile": "types.xml"}"# } else { text };
    let types = if is_xml { text } else { "<objecttypes/>" };
    let files = [("field.tmx", FIELD_TMX), ("game.tiled-project", project), ("types.xml", types)];
    play_on("field.tmx", &files.map(|(path, text)| (path, text.as_bytes())));
}

/// The bytes are a sprite in each format of bitmap that can hold an animation.
fn read_picture(bytes: &[u8]) {
    for path in ["art/figure.aseprite", "art/figure.gif"] {
        let mut source = yard(QUEST_ON_A_MAP.replace('@', "field.tmx").as_bytes());
        source.insert("field.tmx", FIELD_TMX.as_bytes());
        source.insert(path, bytes);
        let Ok(quest) = Quest::new(source) else { continue };
        for sprite in &quest.tables().sprites {
            std::hint::black_box(wickmoor_assets::thumbnail(sprite, THUMBNAIL_PIXELS).is_ok());
        }
    }
}

fn run_chart(text: &str) {
    let Ok(chart) = Scxml::parse(text) else { return };
    let Ok(mut run) = ScxmlRun::start(&chart) else { return };
    for step in ["a", "b", "+20ms", "next", "a.b", "t"] {
        if run.step(step).is_err() {
            return;
        }
    }
}

/// A file with the checksum that it would have had, so that the fuzzer gets past that.
fn sealed(signature: &[u8], version: u32, plain: &[u8]) -> Vec<u8> {
    let body = miniz_oxide::deflate::compress_to_vec(plain, 0);
    let length = body.len() as u64;
    let checksum = xxhash_rust::xxh3::xxh3_64(&body);
    [signature, &version.to_le_bytes(), &length.to_le_bytes(), &checksum.to_le_bytes(), &body].concat()
}

fn read_pack(plain: &[u8]) {
    for format in FORMATS {
        if let Ok(source) = Source::from_pack(&sealed(b"WICKPACK", format, plain)) {
            check_and_play(source);
        }
    }
}

/// The text is tried as a save, and as the progress inside a save of each format.
fn read_save(text: &str) {
    let mut saves = vec![text.to_owned()];
    if let Ok(progress) = serde_json::from_str(text) {
        saves.extend(FORMATS.map(|format| save::seal(format.into(), &progress)));
    }
    for text in saves {
        let Ok(progress) = save::decode(&text) else { continue };
        assert_eq!(save::decode(&save::encode(&progress)).as_ref(), Ok(&progress));
        play(&YARD, &Start::game(progress, 0));
    }
}

fn read_recording(plain: &[u8]) {
    for format in FORMATS {
        if let Ok(recording) = Recording::from_bytes(&sealed(b"WICKPLAY", format, plain)) {
            replay(&recording);
        }
    }
}

fn replay(recording: &Recording) {
    let Ok(quest) = Quest::new(recording.source().clone()) else { return };
    let Ok(mut replay) = Replay::new(recording, &quest, true) else { return };
    while matches!(replay.step(&mut Vec::new()), Ok(true)) {}
    // Play goes on past the first difference too.
    let mut world = replay.world().clone();
    for input in recording.inputs().take(MAX_TICKS) {
        world.step(&quest, input, &mut Vec::new());
    }
}
