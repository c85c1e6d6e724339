//! The commands that run a world: `play`, `shot` and `replay`.

use crate::arguments::{Play, Shot};
use crate::{Answer, quests, read};
use serde_json::json;
use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;
use wickmoor_game::{Launch, Session};
use wickmoor_quest::{Quest, Source, read_file};
use wickmoor_sim::{Event, Input, Recording, Replay, Start, World};

/// A quest or, for a lone grid, the built-in one with the scene that plays it.
fn quest_or_floor(path: Option<&Path>) -> Result<(Quest, Option<String>), String> {
    let is_pack = |path: &Path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("wick"));
    let Some(file) = path.filter(|path| path.is_file() && !is_pack(path)) else {
        return Ok((quests::load(path)?, None));
    };
    let bytes = read(file)?;
    if let Ok(source) = Source::from_pack(&bytes) {
        return Ok((Quest::new(source).map_err(|report| report.to_string())?, None));
    }
    let built_in = quests::source(None).map_err(|report| report.to_string())?;
    let (source, scene) = built_in
        .with_lone_map(&file.to_string_lossy(), &bytes, &mut |path| read_file(Path::new(path)))
        .ok_or("no scene can play a lone floor")?;
    Ok((Quest::new(source).map_err(|report| report.to_string())?, Some(scene)))
}

pub(crate) fn play(play: Play) -> Result<Answer, String> {
    let (quest, floor) = quest_or_floor(play.quest.as_deref())?;
    let scene = floor.or(play.scene);
    // Found out before a window opens, or an hour is played.
    scene.iter().try_for_each(|scene| World::new(&quest, &Start::scene(scene, 0)).map(drop))?;
    if let Some(folder) = play.record.as_deref().filter(|path| path.is_dir()) {
        return Err(format!("{}: this is a folder; name a file for the recording", folder.display()));
    }
    let seed = play.seed.unwrap_or_else(|| SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_nanos() as u64));
    let launch =
        Launch { quest: Arc::new(quest), home: wickmoor_game::default_home(), seed, scene, record: play.record };
    wickmoor_game::open("", [1280.0, 720.0], |context, audio| wickmoor_game::Game::new(context, launch, audio))?;
    Ok(Answer::new(String::new(), json!({ "seed": seed })))
}

fn tell_faults(events: &[Event]) {
    for event in events {
        if let Event::Fault(why) = event {
            eprintln!("A fault in the quest: {}", why.replace(char::is_control, " "));
        }
    }
}

fn recording(file: &Path) -> Result<Recording, String> {
    Recording::from_bytes(&read(file)?).map_err(|why| format!("{}: {why}", file.display()))
}

/// The recording's own rules, in the art of `quest` wherever that still fits.
fn dressed(recording: &Recording, quest: &Quest) -> Result<Quest, String> {
    let dressed = Quest::new(recording.source().with_art_of(quest.source()));
    dressed.or_else(|_| Quest::new(recording.source().clone())).map_err(|report| report.to_string())
}

pub(crate) fn shot(shot: Shot) -> Result<Answer, String> {
    let (mut quest, floor) = quest_or_floor(shot.quest.as_deref())?;
    let mut start = Start::scene(&floor.or(shot.scene).unwrap_or_default(), shot.seed);
    start.skip_intro = true;
    let mut inputs = Vec::new();
    if let Some(file) = &shot.replay {
        let recording = recording(file)?;
        quest = dressed(&recording, &quest)?;
        (start, inputs) = (recording.start().clone(), recording.inputs().collect());
    }
    let mut session = Session::new(Arc::new(quest), &start)?;
    let ticks = shot.tick.map_or(inputs.len(), |tick| tick as usize);
    inputs.into_iter().chain(std::iter::repeat(Input::default())).take(ticks).for_each(|input| {
        session.step(input);
        tell_faults(session.events());
    });
    Answer::wrote(&shot.output, &wickmoor_game::screenshot(&mut session)?)
}

pub(crate) fn replay(file: &Path, quest: Option<&Path>, heavy: bool, watch: bool) -> Result<Answer, String> {
    let recording = recording(file)?;
    let named = |why: String| format!("{}: {why}", file.display());
    let own_rules = quest.is_none();
    let quest = match quest {
        Some(_) => quests::load(quest)?,
        None => Quest::new(recording.source().clone())
            .map_err(|report| named(format!("its quest has errors:\n{report}")))?,
    };
    let mut replay = Replay::new(&recording, &quest, heavy).map_err(named)?;
    let complaint = loop {
        let mut events = Vec::new();
        let step = replay.step(&mut events);
        tell_faults(&events);
        match step {
            Ok(true) => {}
            end => break end.err().map(named),
        }
    };
    let world = replay.world();
    let (ticks, hash, outcome) = (world.ticks(), format!("{:016x}", world.hash()), world.outcome().name());
    let text = format!("{ticks} ticks, {outcome}, hash {hash}");
    if watch {
        let shown = if own_rules { dressed(&recording, &quests::load(None)?)? } else { quest.clone() };
        wickmoor_game::watch(Arc::new(shown), &recording)?;
    }
    Ok(Answer { text, json: json!({ "ticks": ticks, "hash": hash, "outcome": outcome }), complaint })
}
