//! Going from a declaration to a scene that shows it in play, and from an actor in play back to its line.

use super::bookmark::Bookmark;
use super::chart::has_chart;
use glam::{Vec2, vec2};
use wickmoor_analysis::{Item, Outlines};
use wickmoor_quest::Libraries;
use wickmoor_quest::tables::{ActorKind, KindId, Scene, Tables};
use wickmoor_quest::vocabulary::NameKind;

/// The name of a scene in which a declaration can be seen at work. The scene on the map is tried first.
pub(super) fn scene_showing(tables: &Tables, declaration: &Bookmark, scene_on_map: &str) -> Option<String> {
    let title = name_in_tables(&tables.libraries, declaration);
    let declaration = &Bookmark { title, ..declaration.clone() };
    if declaration.word == "scene" {
        return tables.scene_named(&declaration.title).map(|scene| tables[scene].name.clone());
    }
    let mut candidates: Vec<&Scene> = tables.scenes.iter().filter(|scene| !scene.is_template).collect();
    if let Some(scene) = tables.scene_named(scene_on_map) {
        candidates.insert(0, &tables[scene]);
    }
    for scene in candidates {
        if kinds_in(tables, scene).into_iter().any(|kind| uses_declaration(tables, &tables[kind], declaration)) {
            return Some(scene.name.clone());
        }
    }
    None
}

/// The full name of what a line declares, or of the actor that it places.
pub(super) fn name_in_tables(libraries: &Libraries, line: &Bookmark) -> String {
    match line.word.as_str() {
        "place" => libraries.full_name(NameKind::Actor, &line.title, &line.address.file).into_owned(),
        "prop" => line.title.clone(),
        _ => format!("{}{}", libraries.prefix_of(&line.address.file), line.title),
    }
}

/// The kinds of actor that a scene can begin with.
fn kinds_in(tables: &Tables, scene: &Scene) -> Vec<KindId> {
    let mut kinds = vec![scene.hero];
    kinds.extend(scene.placed.iter().map(|placed| placed.value.kind));
    kinds.extend(scene.spread.iter().map(|spread| spread.kind));
    kinds.extend(tables[scene.tileset].tiles.values().filter_map(|tile| tile.spawn));
    kinds
}

/// Whether a kind of actor casts the declared ability, or is or extends the declared actor.
fn uses_declaration(tables: &Tables, kind: &ActorKind, declaration: &Bookmark) -> bool {
    if declaration.word == "ability" {
        let mut abilities = kind.states.iter().filter_map(|state| state.ability);
        abilities.any(|ability| tables[ability].name == declaration.title)
    } else {
        kind.lineage.iter().any(|&ancestor| tables[ancestor].name == declaration.title)
    }
}

/// The line with the chart of an actor that stands at `position`.
///
/// An actor that was placed with lines of its own is a kind apart, and the nearest such placing is taken to be its.
pub(super) fn line_of_actor<'a>(outlines: &'a Outlines, kind: &ActorKind, position: Vec2) -> Option<&'a Item> {
    let mut placings = Vec::new();
    if kind.scene.is_some() {
        for line in outlines.declarations("scene").flat_map(|scene| &scene.children) {
            let makes_own_kind = line.name == "prop" || !line.children.is_empty();
            let full_name = outlines.libraries().full_name(NameKind::Actor, line.title(), &line.address.file);
            if makes_own_kind && has_chart(line) && (full_name == kind.name || line.title() == kind.name) {
                placings.push(line);
            }
        }
    }
    let distance =
        |line: &Item| vec2(line.number("x").unwrap_or(0.0), line.number("y").unwrap_or(0.0)).distance(position);
    let nearest = placings.into_iter().min_by(|first, second| distance(first).total_cmp(&distance(second)));
    nearest.or_else(|| outlines.named("actor", &kind.name))
}
