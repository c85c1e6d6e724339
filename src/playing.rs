//! The commands that run a world: `play`, `shot` and `replay`.

use crate::arguments::{Play, Shot};
use crate::output::{self, Kind};
use crate::{Answer, editing, quests, read};
use serde_json::json;
use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;
use wickmoor_editor::{Player, Project};
use wickmoor_game::{Game, Launch, Session};
use wickmoor_quest::{Quest, Source, read_file};
use wickmoor_sim::{Event, Input, Recording, Replay, Start, World};

/// A quest, with the files that it is read from unless it is a pack. A lone map is in the built-in quest.
fn open(path: Option<&Path>, game: &Source) -> Result<(Quest, Option<Project>), String> {
    let is_pack = |path: &Path| {
        path.extension().is_some_and(|end| end.eq_ignore_ascii_case("wick"))
            || read_file(path).is_ok_and(|it| it.starts_with(b"WICKPACK"))
    };
    let project =
        path.filter(|path| path.exists() && !is_pack(path)).map(|path| Project::open(path, game)).transpose()?;
    let source = match (&project, path) {
        (Some(project), _) => Ok(project.source().clone().borrowing_from(game)),
        (None, None) => Ok(game.clone()),
        (None, pack) => quests::source(pack),
    };
    Ok((source.and_then(quests::compile).map_err(|report| report.to_string())?, project))
}

pub(crate) fn play(play: Play) -> Result<Answer, String> {
    let setup = editing::setup()?;
    let (quest, project) = open(play.quest.as_deref(), &setup.game)?;
    let floor = project.as_ref().and_then(Project::lone_scene).map(str::to_owned);
    let scene = floor.or(play.scene);
    // Found out before a window opens, or an hour is played.
    scene.iter().try_for_each(|scene| World::new(&quest, &Start::scene(scene, 0)).map(drop))?;
    if let Some(file) = &play.record {
        output::check(file, Kind::Recording, play.quest.as_deref())?;
    }
    let identity = quests::identity(play.quest.as_deref(), &quest)?;
    let seed = play.seed.unwrap_or_else(|| SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_nanos() as u64));
    let launch = Launch {
        quest: Arc::new(quest),
        identity,
        home: wickmoor_game::default_home(),
        seed,
        scene,
        record: play.record,
    };
    wickmoor_game::open(&launch.quest.tables().title.clone(), [1280.0, 720.0], |context, audio| {
        Ok(Player::new(&context.egui_ctx, Game::new(context, launch, audio)?.with_devices(), setup, project))
    })?;
    Ok(Answer::new(String::new(), json!({ "seed": seed })))
}

pub(crate) fn tell_faults(events: &[Event]) {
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
    output::check(&shot.output, Kind::Picture, shot.quest.as_deref())?;
    let (mut quest, project) = open(shot.quest.as_deref(), &editing::setup()?.game)?;
    let floor = project.as_ref().and_then(Project::lone_scene).map(str::to_owned);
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
