//! Checking the quest after every edit, and saying where each problem is.

use crate::project::Outlines;
use glam::IVec2;
use std::ops::Range;
use std::sync::Arc;
use wickmoor_base::jobs::Crash;
use wickmoor_quest::outline::Address;
use wickmoor_quest::tables::{Layout, Scene, Solid, Tables};
use wickmoor_quest::{Quest, Source};
use wickmoor_tilemap::{Grid, reachable};

#[derive(Clone, Default)]
pub(crate) struct Problem {
    pub is_error: bool,
    pub message: String,
    pub file: String,
    pub line: usize,
    pub bytes: Range<usize>,
    /// The line of the quest that it is in, and the value.
    pub address: Option<Address>,
    pub part: Option<&'static str>,
    /// The place on a map, and the scene if `file` does not tell.
    pub cell: Option<IVec2>,
    pub scene: Option<String>,
}

pub(crate) struct Checked {
    /// None if it cannot run.
    pub quest: Option<Arc<Quest>>,
    pub problems: Vec<Problem>,
}

impl Checked {
    /// The answer of a check that never finished.
    pub(crate) fn crashed(crash: &Crash) -> Checked {
        let message = format!("{crash} The quest is checked again after the next edit.");
        let problem = Problem { is_error: true, message, file: "the checker".into(), line: 1, ..Problem::default() };
        Checked { quest: None, problems: vec![problem] }
    }
}

pub(crate) fn check(source: Source, outlines: &Outlines) -> Checked {
    let (quest, mut report) = Quest::draft(source);
    quest.iter().for_each(|quest| wickmoor_view::check_assets(quest, &mut report));
    let all = report.errors.into_iter().map(|it| (true, it)).chain(report.warnings.into_iter().map(|it| (false, it)));
    let problem = |(is_error, it): (bool, wickmoor_quest::Diagnostic)| {
        let item = outlines.file(&it.file).map(|file| file.around(it.bytes.start)).filter(|item| item.word.is_some());
        let value = item.and_then(|item| item.values.iter().find(|value| value.span.contains(&it.bytes.start)));
        let (address, part) =
            (item.map(|item| item.address.clone()), value.and_then(|it| it.part).map(|part| &part.name[..]));
        Problem {
            is_error,
            message: it.message,
            file: it.file,
            line: it.line,
            bytes: it.bytes,
            address,
            part,
            cell: it.cell,
            scene: None,
        }
    };
    let mut problems: Vec<Problem> = all.map(problem).collect();
    for q in quest.iter().map(Quest::tables) {
        problems.extend(q.scenes.iter().flat_map(|scene| walled_off(q, scene)));
    }
    Checked { quest: quest.map(Arc::new), problems }
}

/// The hero may arrive elsewhere too, so this is only a hint while painting, and `check` does not give it.
fn walled_off(q: &Tables, scene: &Scene) -> Vec<Problem> {
    let (Layout::Layers(layers), Some(start)) = (&scene.layout, scene.hero_at.and_then(|at| scene.markers.get(&at)))
    else {
        return Vec::new();
    };
    let (start, is_open) = (start.middle().as_ivec2(), |cell| scene.solid(q, layers, cell) == Solid::No);
    let hint =
        |cell, message| Problem { message, cell: Some(cell), scene: Some(scene.name.clone()), ..Problem::default() };
    if !is_open(start) {
        return vec![hint(start, "the hero starts on a solid tile, and will be put on the nearest open one".into())];
    } else if scene.doors.is_empty() {
        return Vec::new();
    }
    let reached = reachable(&Grid::from_fn(scene.layout.size(), is_open), start);
    let doors = scene.doors.iter().filter_map(|door| Some((scene.markers.get(&door.it.0)?, &q[door.it.1.scene].name)));
    let shut = doors.filter(|(area, _)| {
        let (low, high) = (area.min.as_ivec2().max(IVec2::ZERO), area.max.ceil().as_ivec2().min(reached.size()));
        !(low.y..high.y).any(|y| (low.x..high.x).any(|x| reached.get(IVec2::new(x, y)) == Some(true)))
    });
    shut.map(|(area, to)| {
        hint(area.middle().as_ivec2(), format!("the door to `{to}` is walled off from where the hero starts"))
    })
    .collect()
}
