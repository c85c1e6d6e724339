//! `playtest`: playing the runs, and writing their recordings and report.

use super::playtest_summary::summarise;
use crate::answer::Answer;
use crate::argument_values::Setting;
use crate::arguments::Playtest;
use crate::error::{CommandError, LookupError};
use crate::output::{self, OutputKind};
use crate::quests;
use indicatif::ProgressBar;
use std::path::Path;
use wickmoor_base::files::{Disk, Files};
use wickmoor_playtest::{Batch, Coverage, Plan, Skill, Sweep, SweepPoint, html_report, unreached_states};
use wickmoor_quest::Quest;

/// The quest with one of the values that `--set` gave.
struct Variant {
    value: String,
    quest: Quest,
}

pub(super) fn playtest(arguments: &Playtest) -> Result<Answer, CommandError> {
    if let Some(file) = &arguments.html {
        output::check(file, OutputKind::Report, arguments.quest.as_deref())?;
    }
    let quest = quests::load(arguments.quest.as_deref())?;
    let variants = match &arguments.set {
        Some(setting) => variants_of(&quest, setting)?,
        None => Vec::new(),
    };
    let batch_count = skills(arguments).len() * (variants.len() + 1);
    let progress = ProgressBar::new(u64::from(arguments.runs) * batch_count as u64);
    let batches = play_each_skill(&quest, arguments, "", &progress)?;
    let mut points = Vec::new();
    for (n, Variant { value, quest }) in variants.into_iter().enumerate() {
        let batches = play_each_skill(&quest, arguments, &format!("-set{}", n + 1), &progress)?;
        points.push(SweepPoint { value, batches });
    }
    progress.finish_and_clear();

    let sweep = arguments.set.as_ref().map(|setting| Sweep { name: setting.name.clone(), points });
    let scene = arguments.scene.as_deref();
    if let Some(file) = &arguments.html {
        Disk.write(file, html_report(&quest, scene, &batches, sweep.as_ref()).as_bytes())?;
    }
    Ok(summarise(scene, &batches, sweep.as_ref(), &unreached_states(&batches, &quest, Coverage::of_scene(scene))))
}

fn skills(arguments: &Playtest) -> &[Skill] {
    if !arguments.skill.is_empty() {
        &arguments.skill
    } else if arguments.html.is_some() {
        &Skill::ALL
    } else {
        &[Skill::Expert]
    }
}

fn variants_of(quest: &Quest, setting: &Setting) -> Result<Vec<Variant>, CommandError> {
    let name = &setting.name;
    let mut variants = Vec::new();
    for value in setting.values.iter().cloned() {
        let source = quest.source().with_number(name, &value).ok_or_else(|| LookupError::Number(name.clone()))?;
        match Quest::new(source) {
            Ok(quest) => variants.push(Variant { value, quest }),
            Err(report) => return Err(CommandError::Sweep { name: name.clone(), value, report }),
        }
    }
    Ok(variants)
}

/// `suffix` ends the name of each recording.
fn play_each_skill(
    quest: &Quest,
    arguments: &Playtest,
    suffix: &str,
    progress: &ProgressBar,
) -> Result<Vec<Batch>, CommandError> {
    let mut batches = Vec::new();
    for &skill in skills(arguments) {
        let plan = Plan {
            scene: arguments.scene.clone(),
            items: arguments.give.clone(),
            skill,
            first_seed: arguments.seed,
            run_count: arguments.runs as usize,
            record: arguments.record.is_some(),
        };
        let mut batch = Batch::play(quest, &plan, || progress.inc(1))?;
        if let Some(folder) = &arguments.record {
            write_recordings(&mut batch, folder, arguments.scene.as_deref().unwrap_or("game"), suffix)?;
        }
        batches.push(batch);
    }
    Ok(batches)
}

/// The recordings are taken out of the batch, since they are most of its memory.
fn write_recordings(batch: &mut Batch, folder: &Path, scene: &str, suffix: &str) -> Result<(), CommandError> {
    // A scene's name comes from the quest, so only its letters and digits reach the file system.
    let scene = scene.replace(|letter: char| !letter.is_alphanumeric(), "-");
    for run in &mut batch.runs {
        let Some(recording) = run.recording.take() else { continue };
        let file = folder.join(format!("{scene}-{}-{}{suffix}.replay", batch.skill.name(), run.seed));
        output::check(&file, OutputKind::Recording, None)?;
        Disk.write(&file, &recording.to_bytes())?;
    }
    Ok(())
}
