//! `playtest`.

use crate::arguments::Playtest;
use crate::output::{self, Kind};
use crate::{Answer, quests};
use indicatif::ProgressBar;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use wickmoor_game::write_atomically;
use wickmoor_playtest::{Batch, Plan, Skill, Sweep, page};
use wickmoor_quest::Quest;
use wickmoor_quest::tables::Medal;

pub(crate) fn playtest(wanted: Playtest) -> Result<Answer, String> {
    if let Some(file) = &wanted.html {
        output::check(file, Kind::Report, wanted.quest.as_deref())?;
    }
    let quest = quests::load(wanted.quest.as_deref())?;
    let skills = match (&wanted.skill[..], &wanted.html) {
        ([], Some(_)) => &Skill::ALL[..],
        ([], None) => &[Skill::Expert],
        (named, _) => named,
    };
    let (name, values) = wanted.set.clone().unwrap_or_default();
    let variant = |value: &String| {
        let source = quest.source().with_number(&name, value);
        let source = source.ok_or_else(|| format!("the quest has no `number \"{name}\"` for --set to change"))?;
        Quest::new(source).map_err(|report| format!("with {name} set to {value}:\n{report}"))
    };
    let variants = values.iter().map(variant).collect::<Result<Vec<_>, _>>()?;

    let bar = ProgressBar::new(u64::from(wanted.runs) * (skills.len() * (variants.len() + 1)) as u64);
    let play = |quest: &Quest, suffix: String| -> Result<Vec<Batch>, String> {
        skills.iter().map(|&skill| batch(quest, &wanted, skill, &suffix, &bar)).collect()
    };
    let batches = play(&quest, String::new())?;
    let swept = values
        .iter()
        .zip(&variants)
        .zip(1..)
        .map(|((value, quest), n)| Ok((value.clone(), play(quest, format!("-set{n}"))?)));
    let sweep = Sweep { values: swept.collect::<Result<_, String>>()?, name };
    bar.finish_and_clear();

    if let Some(file) = &wanted.html {
        write_atomically(
            file,
            page(&quest, wanted.scene.as_deref(), &batches, wanted.set.as_ref().and(Some(&sweep))).as_bytes(),
        )?;
    }
    Ok(answer(&batches, &sweep, Batch::unreached_states(&batches, &quest, wanted.scene.is_none())))
}

fn batch(quest: &Quest, wanted: &Playtest, skill: Skill, suffix: &str, bar: &ProgressBar) -> Result<Batch, String> {
    let (scene, record) = (wanted.scene.clone(), wanted.record.is_some());
    let mut batch =
        Batch::play(quest, &Plan { scene, skill, seed: wanted.seed, runs: wanted.runs as usize, record }, || {
            bar.inc(1)
        })?;
    // A scene's name comes from the quest, so only its letters and digits reach the file system.
    let scene = wanted.scene.as_deref().unwrap_or("game").replace(|c: char| !c.is_alphanumeric(), "-");
    for run in &mut batch.runs {
        if let Some((recording, folder)) = run.recording.take().zip(wanted.record.as_ref()) {
            let file = folder.join(format!("{scene}-{}-{}{suffix}.replay", skill.name(), run.seed));
            output::check(&file, Kind::Recording, None)?;
            write_atomically(&file, &recording.to_bytes())?;
        }
    }
    Ok(batch)
}

fn summary(batch: &Batch) -> Value {
    let table = |means: Vec<(String, f64)>| means.into_iter().collect::<BTreeMap<_, _>>();
    json!({
        "skill": batch.skill.name(),
        "runs": batch.runs.len(),
        "wins": batch.wins(),
        "losses": batch.losses(),
        "timeouts": batch.timeouts(),
        "median_seconds": (f64::from(batch.median_seconds()) * 100.0).round() / 100.0,
        "medals": BTreeMap::from(Medal::ALL.map(|medal| (medal.name(), batch.medals(medal)))),
        "scores": batch.runs.iter().filter_map(|run| run.score).collect::<Vec<_>>(),
        "damage_taken": table(batch.mean(|run| &run.damage_taken)),
        "damage_dealt": table(batch.mean(|run| &run.damage_dealt)),
        "deaths": table(batch.mean(|run| &run.falls)),
        "choices": table(batch.mean(|run| &run.choices)),
        "variables": table(batch.mean(|run| &run.variables)),
        "stalls": batch.stalls().map(|(seed, place)| json!({ "seed": seed, "where": place })).collect::<Vec<_>>(),
    })
}

fn line(batch: &Batch) -> String {
    let ([low, _, high], [bronze, silver, gold]) =
        (batch.win_rate().map(|rate| rate * 100.0), Medal::ALL.map(|medal| batch.medals(medal)));
    let (skill, wins, runs, losses, timeouts) =
        (batch.skill.name(), batch.wins(), batch.runs.len(), batch.losses(), batch.timeouts());
    let median = batch.median_seconds();
    let mut line = format!(
        "{skill}: won {wins} of {runs} ({low:.0} to {high:.0}%), lost {losses}, timed out {timeouts}; median {median:.0} s"
    );
    if batch.runs.iter().any(|run| !run.medals.is_empty()) {
        line += &format!("; {gold} gold, {silver} silver, {bronze} bronze");
    }
    let falls = batch.mean(|run| &run.falls);
    if let Some((worst, _)) = falls.iter().max_by(|a, b| a.1.total_cmp(&b.1)) {
        line += &format!("; {:.1} deaths a run, most in {worst}", falls.iter().map(|(_, mean)| mean).sum::<f64>());
    }
    line
}

/// The keys at the top are those of the last skill played.
fn answer(batches: &[Batch], sweep: &Sweep, unreached: Vec<String>) -> Answer {
    let mut lines = Vec::new();
    for batch in batches {
        lines.push(line(batch));
        lines.extend(batch.stalls().take(3).map(|(seed, place)| format!("  seed {seed} stalled {place}")));
        lines.extend((batch.timeouts() > 3).then(|| format!("  and {} more", batch.timeouts() - 3)));
    }
    for (value, batches) in &sweep.values {
        lines.extend(batches.iter().map(|batch| format!("{}={value}, {}", sweep.name, line(batch))));
    }
    let faults: BTreeSet<_> = batches.iter().flat_map(|batch| &batch.runs).flat_map(|run| &run.faults).collect();
    lines.extend(faults.iter().map(|fault| format!("A fault in the quest: {fault}")));
    lines.extend((!unreached.is_empty()).then(|| format!("Never entered: {}", unreached.join(", "))));

    let all = |batches: &[Batch]| batches.iter().map(summary).collect::<Vec<_>>();
    let mut json = batches.last().map_or(json!({}), summary);
    (json["unreached_states"], json["faults"], json["skills"]) = (json!(unreached), json!(faults), json!(all(batches)));
    json["sweep"] =
        sweep.values.iter().map(|(value, batches)| json!({ "value": value, "skills": all(batches) })).collect();
    Answer::new(lines.iter().map(|line| line.replace(char::is_control, " ") + "\n").collect(), json)
}
