//! Hints about maps that are being painted. The hero may arrive in a scene elsewhere than at its start, so these
//! are not warnings, and `wickmoor check` does not print them.

use glam::IVec2;
use wickmoor_quest::tables::{Layout, Rect, Scene, Solid, Tables};
use wickmoor_quest::{Code, Diagnostic, Location, Quest, Severity, Source};
use wickmoor_tilemap::{Grid, reachable};

const SOLID_START: Code = Code::new("solid-start");
const WALLED_OFF_DOOR: Code = Code::new("walled-off-door");

/// A hint about one scene's map.
#[derive(Clone, Debug, PartialEq)]
pub struct MapHint {
    /// The scene's name.
    pub scene: String,
    /// The hint. It names a cell of the map, and its place in the text is the scene's declaration.
    pub diagnostic: Diagnostic,
}

/// Something that looks wrong at a cell of a map.
struct Finding {
    code: Code,
    cell: IVec2,
    message: String,
}

/// The hints about all of a quest's scenes.
pub(crate) fn map_hints(quest: &Quest) -> Vec<MapHint> {
    let mut hints = Vec::new();
    for scene in &quest.tables().scenes {
        let findings = examine(quest.tables(), scene);
        if findings.is_empty() {
            continue;
        }
        let location = locate_scene(quest.source(), &scene.name);
        for Finding { code, cell, message } in findings {
            let mut diagnostic = Diagnostic::new(Severity::Hint, code, location.clone(), message);
            diagnostic.cell = Some(cell);
            hints.push(MapHint { scene: scene.name.clone(), diagnostic });
        }
    }
    hints
}

/// Finds whether the hero starts in a wall, or else which doors cannot be walked to from the start.
fn examine(tables: &Tables, scene: &Scene) -> Vec<Finding> {
    let Layout::Layers(layers) = &scene.layout else {
        return Vec::new();
    };
    let Some(start_area) = scene.hero_at.and_then(|marker| scene.markers.get(&marker)) else {
        return Vec::new();
    };
    let start = start_area.middle().as_ivec2();
    let is_open = |cell| scene.solid(tables, layers, cell) == Solid::No;
    if !is_open(start) {
        let message = "the hero starts on a solid tile, and will be put on the nearest open one".to_owned();
        return vec![Finding { code: SOLID_START, cell: start, message }];
    }
    if scene.doors.is_empty() {
        return Vec::new();
    }
    let reached = reachable(&Grid::from_fn(scene.layout.size(), is_open), start);
    let mut findings = Vec::new();
    for door in &scene.doors {
        if let Some(area) = scene.markers.get(&door.value.area)
            && !has_reached_cell(&reached, area)
        {
            let destination = &tables[door.value.to.scene].name;
            let message = format!("the door to `{destination}` is walled off from where the hero starts");
            findings.push(Finding { code: WALLED_OFF_DOOR, cell: area.middle().as_ivec2(), message });
        }
    }
    findings
}

fn has_reached_cell(reached: &Grid<bool>, area: &Rect) -> bool {
    let first = area.min.as_ivec2().max(IVec2::ZERO);
    let end = area.max.ceil().as_ivec2().min(reached.size());
    (first.y..end.y).any(|y| (first.x..end.x).any(|x| reached.get(IVec2::new(x, y)) == Some(true)))
}

/// Where the scene with this name is declared.
fn locate_scene(source: &Source, name: &str) -> Location {
    for path in source.paths() {
        let Some(document) = source.document(path) else { continue };
        if let Some(node) = document.nodes.iter().find(|node| node.name == "scene" && node.first_text() == Some(name)) {
            return source.locate_bytes(path, node.head_span());
        }
    }
    Location::whole_file(name)
}
