//! Hints about maps that are being painted. The hero may arrive in a scene elsewhere than at its start, so these
//! are not warnings, and `wickmoor check` does not print them.

use glam::Vec2;
use wickmoor_quest::tables::{Layout, Scene, Tables};
use wickmoor_quest::{Code, Diagnostic, Location, Quest, Severity, Source};
use wickmoor_tilemap::cell_at;

const SOLID_START: Code = Code::new("solid-start");

/// A hint or a warning about one scene's map.
#[derive(Clone, Debug, PartialEq)]
pub struct MapHint {
    /// The scene's name.
    pub scene: String,
    /// What is wrong. It names a cell of the map.
    pub diagnostic: Diagnostic,
}

/// The hints about all of a quest's scenes.
pub(crate) fn map_hints(quest: &Quest) -> Vec<MapHint> {
    let mut hints = Vec::new();
    for scene in &quest.tables().scenes {
        let Some(start) = solid_start(quest.tables(), scene) else { continue };
        let location = locate_scene(quest.source(), &scene.declared_as);
        let message = "the hero starts on a solid tile, and will be put on the nearest open one";
        let mut diagnostic = Diagnostic::new(Severity::Hint, SOLID_START, location, message);
        diagnostic.cell = Some(cell_at(start));
        hints.push(MapHint { scene: scene.name.clone(), diagnostic });
    }
    hints
}

/// The place where the hero starts, if that is in a wall.
fn solid_start(tables: &Tables, scene: &Scene) -> Option<Vec2> {
    let start = scene.region(scene.hero_at?)?.middle();
    let is_solid = matches!(scene.layout, Layout::Layers(_)) && scene.ground(tables).is_solid_at(start);
    is_solid.then_some(start)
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
