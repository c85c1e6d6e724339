//! The lines that the Place, Marker and Door tools add.

use super::placing::{Drag, PlacingTarget};
use super::scene_maps::playable_scenes;
use super::things::actor_kind;
use super::tools::{Placeable, Tool};
use crate::project::LAST;
use crate::silhouette::Footing;
use crate::state::EditorState;
use glam::{Vec2, vec2};
use wickmoor_analysis::{Address, Item, free_name};
use wickmoor_syntax::quote;

/// Adds what the tool in hand adds, and returns its line.
pub(super) fn add(target: &mut PlacingTarget, drag: Drag) -> Option<Address> {
    let outlines = target.editor.project.outlines();
    let scene = outlines.named("scene", &target.scene.name)?;
    if target.toolbox.tool != Tool::Place {
        return add_marker(target, scene, drag);
    }
    let Some(placeable) = &target.toolbox.placeable else {
        target.editor.show_message("Choose something on the right first.");
        return None;
    };
    let word = placeable.word();
    let mut line = format!("{word} {} {} {}", quote(placeable.name()), tenths(drag.to.x), tenths(drag.to.y));
    line += &match placeable {
        // The quest goes on running while the maker chooses better values.
        Placeable::Actor(name) => {
            let actor = outlines.named("actor", name);
            actor.map_or_else(String::new, |actor| target.editor.completer().likely_settings(scene, actor))
        }
        Placeable::Prop(name) => solid_words(footing_of(target.editor, name)),
    };
    let index = insertion_index(scene, word);
    target.editor.change(&format!("adding a {word}"), |project| project.insert_lines(&scene.address, index, &line))
}

/// How the picture of this name stands in the way.
pub(super) fn footing_of(editor: &EditorState, sprite: &str) -> Footing {
    let silhouette =
        editor.tables().and_then(|tables| editor.thumbnails.silhouette(tables, tables.sprite_named(sprite)?));
    silhouette.map_or(Footing::Flat, |silhouette| silhouette.footing())
}

/// The end of a `prop` line that makes it as solid as it looks.
fn solid_words(footing: Footing) -> String {
    match footing {
        Footing::Flat => String::new(),
        Footing::Round(radius) => format!(" size={radius}"),
        Footing::Cells { size, is_low } => {
            let low = if is_low { " low=#true" } else { "" };
            format!(" {{ blocks width={} height={}{low}; }}", size.x, size.y)
        }
    }
}

/// Where something that fills cells goes, so that its picture lines up with them. Anything else can go anywhere.
pub(super) fn place_on_cells(editor: &EditorState, placeable: &Placeable, pointer: Vec2) -> Option<Vec2> {
    match placeable {
        Placeable::Actor(name) => actor_kind(editor.tables()?, name)?.snap_size.map(|_| pointer.floor() + 0.5),
        Placeable::Prop(name) => {
            let Footing::Cells { size, .. } = footing_of(editor, name) else { return None };
            let half_width = size.x as f32 / 2.0;
            Some(vec2((pointer.x - half_width).round() + half_width, pointer.y.round()))
        }
    }
}

/// Whether a line has settings that its maker is to be asked for.
pub(super) fn has_questions(editor: &EditorState, line: &Address) -> bool {
    let outlines = editor.project.current_outlines();
    outlines.at(line).is_some_and(|line| outlines.settings_of(line).iter().any(|setting| setting.is_asked_for()))
}

/// Adds a point or a region and, with the Door tool, a door on it that leads to some other scene.
fn add_marker(target: &mut PlacingTarget, scene: &Item, drag: Drag) -> Option<Address> {
    let is_door = target.toolbox.tool == Tool::Door;
    let mut size = (drag.to - drag.from).abs();
    if is_door && size.min_element() == 0.0 {
        size = Vec2::ONE;
    }
    let is_region = size.min_element() > 0.0;
    let stem = match (is_door, is_region) {
        (true, _) => "doorway",
        (false, true) => "region",
        (false, false) => "spot",
    };
    let name = quote(&free_name(stem, |name| target.things.iter().any(|thing| thing.name == name)));
    let corner = drag.from.min(drag.to);
    let mut line = format!("marker {name} {} {}", tenths(corner.x), tenths(corner.y));
    if is_region {
        line += &format!(" width={} height={}", tenths(size.x), tenths(size.y));
    }
    let index = insertion_index(scene, "marker");
    let outlines = target.editor.project.outlines();
    let other_scene = playable_scenes(&outlines).find(|&other| other != scene.title()).unwrap_or(scene.title());
    target.editor.change("adding a marker", |project| {
        let marker = project.insert_lines(&scene.address, index, &line)?;
        if is_door {
            let door = format!("door {name} to={}", quote(other_scene));
            project.insert_lines(&scene.address, index.saturating_add(1), &door)?;
        }
        Ok(marker)
    })
}

/// Where a new line goes in a scene: after the last of its own word, or else after whatever else stands on the map.
pub(super) fn insertion_index(scene: &Item, word: &str) -> usize {
    for neighbours in [&[word][..], &["place", "prop", "marker", "hero"]] {
        if let Some(index) = scene.children.iter().rposition(|line| neighbours.contains(&line.name.as_str())) {
            return index + 1;
        }
    }
    LAST
}

/// A number rounded to one decimal place, as it is written in a line.
pub(super) fn tenths(number: f32) -> f64 {
    (f64::from(number) * 10.0).round() / 10.0
}
