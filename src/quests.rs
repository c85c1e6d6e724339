//! Loading quests, and the commands that only read one.

use crate::Answer;
use crate::output::{self, Kind};
use serde_json::json;
use std::path::Path;
use wickmoor_game::Identity;
use wickmoor_quest::{Diagnostic, Quest, Report, Source};
use wickmoor_view::{SAMPLE_RATE, check_assets, render_music, render_sound};

const BUILT_IN: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/wickmoor.wick"));

pub(crate) fn source(path: Option<&Path>) -> Result<Source, Report> {
    let built_in = || Source::from_pack(BUILT_IN).map_err(|why| Report::about("the built-in quest", why));
    let Some(own) = path.map(Source::open).transpose()? else { return built_in() };
    Ok(if own.borrows() { own.borrowing_from(&built_in()?) } else { own })
}

/// Of the warnings, only those of text that was misread are told. The rest are left to `check`.
pub(crate) fn compile(source: Source) -> Result<Quest, Report> {
    let quest = Quest::new(source)?;
    eprint!("{}", quest.source().stray_bytes());
    Ok(quest)
}

pub(crate) fn load(path: Option<&Path>) -> Result<Quest, String> {
    source(path).and_then(compile).map_err(|report| report.to_string())
}

/// Whose saves a quest uses, given where it was read from.
pub(crate) fn identity(path: Option<&Path>, quest: &Quest) -> Result<Identity, String> {
    let name = &quest.tables().saves;
    if path.is_none() {
        return Ok(Identity::of_built_in(name));
    }
    Ok(Identity::of_other(name, &Identity::of_built_in(&load(None)?.tables().saves)))
}

/// Its pictures, sounds and font are decoded too. A quest with errors comes with no quest.
fn checked(path: Option<&Path>) -> (Option<Quest>, Report) {
    let (quest, mut report) = source(path).map_or_else(|report| (None, report), Quest::draft);
    quest.iter().for_each(|quest| check_assets(quest, &mut report));
    (quest.filter(|_| report.errors.is_empty()), report)
}

/// A quest that passes `check`.
pub(crate) fn fit_to_share(path: Option<&Path>) -> Result<Quest, String> {
    let (quest, report) = checked(path);
    let quest = quest.ok_or_else(|| report.to_string())?;
    eprint!("{}", quest.source().stray_bytes());
    Ok(quest)
}

pub(crate) fn check(path: Option<&Path>) -> Answer {
    let (_, report) = checked(path);
    let list = |all: &[Diagnostic]| -> Vec<_> {
        all.iter()
            .map(|d| json!({ "file": d.file, "line": d.line, "column": d.column, "message": d.message }))
            .collect()
    };
    let count = |n: usize, what: &str| format!("{n} {what}{}", if n == 1 { "" } else { "s" });
    let text = format!("{report}{}, {}", count(report.errors.len(), "error"), count(report.warnings.len(), "warning"));
    let json = json!({ "errors": list(&report.errors), "warnings": list(&report.warnings) });
    if report.errors.is_empty() {
        Answer::new(text, json)
    } else {
        Answer { text: String::new(), json, complaint: Some(text) }
    }
}

pub(crate) fn pack(quest: &Path, output: &Path) -> Result<Answer, String> {
    output::check(output, Kind::Pack, Some(quest))?;
    Answer::wrote(output, &fit_to_share(Some(quest))?.source().only_what_is_used().to_pack())
}

pub(crate) fn sound(quest: Option<&Path>, name: &str, music: bool, output: &Path) -> Result<Answer, String> {
    output::check(output, Kind::Sound, quest)?;
    let quest = load(quest)?;
    let q = quest.tables();
    let effect = q.sound_named(name).filter(|_| !music).map(|id| render_sound(&q[id]));
    let samples = effect.or_else(|| q.music.iter().find(|tune| tune.name == name).map(render_music));
    Answer::wrote(output, &wav(&samples.ok_or_else(|| format!("the quest has no sound or tune `{name}`"))?))
}

/// Mono, 16 bits.
fn wav(samples: &[f32]) -> Vec<u8> {
    let data: Vec<u8> = samples.iter().flat_map(|sample| ((sample * 32767.0) as i16).to_le_bytes()).collect();
    let words = |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<u8>>();
    let (length, format) = (data.len() as u32, words(&[16, 1 | 1 << 16, SAMPLE_RATE, SAMPLE_RATE * 2, 2 | 16 << 16]));
    [&b"RIFF"[..], &words(&[length + 36]), b"WAVEfmt ", &format, b"data", &words(&[length]), &data].concat()
}
