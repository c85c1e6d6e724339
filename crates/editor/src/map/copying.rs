//! Copying things as the lines of a scene, and pasting such lines.

use super::new_things::{insertion_index, tenths};
use super::open_scene::OpenScene;
use super::things::{MapThing, ThingId, doors_on, gather_things};
use crate::form::parse_setting;
use crate::state::EditorState;
use glam::{Vec2, vec2};
use std::collections::{BTreeMap, BTreeSet};
use wickmoor_analysis::{Item, ItemValue, Outlines, free_name};
use wickmoor_base::text::{Splice, splice};
use wickmoor_quest::Source;
use wickmoor_quest::vocabulary::{NameKind, WordId};
use wickmoor_syntax::quote;
use wickmoor_tilemap::MapObject;

const PASTED_FILE: &str = "pasted.kdl";
const PASTED_WORDS: [WordId; 4] = [WordId::SceneMarker, WordId::ScenePlace, WordId::SceneProp, WordId::SceneDoor];

/// The lines that put some things in a scene, with the doors on any of them.
pub(super) fn as_lines(editor: &EditorState, scene: &OpenScene, things: &[&MapThing]) -> String {
    let outlines = editor.project.current_outlines();
    let copy_of = |line: &Item| line.copied(editor.project.text(&line.address.file));
    let mut lines = Vec::new();
    for thing in things {
        match &thing.id {
            ThingId::Line(address) => {
                let Some(line) = outlines.at(address) else { continue };
                lines.push(copy_of(line));
                lines.extend(doors_on(outlines, &scene.name, line).into_iter().map(copy_of));
            }
            &ThingId::Object { file, index } => {
                lines.push(line_for_object(outlines, thing, &scene.maps.files[file].data.objects[index]));
            }
            ThingId::Preview => {}
        }
    }
    lines.join("\n")
}

/// A line that does what an object of a map does: it places its actor with the same settings, or marks its place.
fn line_for_object(outlines: &Outlines, thing: &MapThing, object: &MapObject) -> String {
    let place = format!("{} {}", tenths(thing.position.x), tenths(thing.position.y));
    let Some(actor_name) = &thing.actor else {
        let name = quote(if thing.name.is_empty() { "spot" } else { &thing.name });
        let marker = format!("marker {name} {place} width={} height={}", tenths(thing.size.x), tenths(thing.size.y));
        return marker
            + &thing.leads_to.as_ref().map_or_else(String::new, |to| format!("\ndoor {name} to={}", quote(to)));
    };
    let mut line = format!("place {} {place}", quote(actor_name));
    if let Some(name) = &thing.own_name {
        line += &format!(" name={}", quote(name));
    }
    for setting in outlines.named("actor", actor_name).map_or_else(Vec::new, |actor| outlines.settings_of(actor)) {
        if let Some(value) =
            object.properties.get(setting.name()).and_then(|given| parse_setting(setting.kind, &given.value))
        {
            line += &format!(" {}={value}", setting.name());
        }
    }
    line
}

/// Adds the things in some lines to the scene, round `middle` or else a cell aside, and returns them.
pub(super) fn paste(editor: &mut EditorState, scene: &OpenScene, lines: &str, middle: Option<Vec2>) -> Vec<ThingId> {
    let mut source = Source::default();
    source.insert(PASTED_FILE, format!("scene \"\" {{\n{lines}\n}}").as_bytes());
    let file = Item::of_file(&source, PASTED_FILE);
    let pasted = file.children.first().map_or(&[][..], |scene| &scene.children);
    let is_all_things = pasted.iter().all(|line| PASTED_WORDS.iter().any(|&word| line.is(word)));
    let outlines = editor.project.outlines();
    let Some(holder) = outlines.named("scene", &scene.name) else { return Vec::new() };
    if pasted.is_empty() || !is_all_things || file.syntax_error_count() > 0 || file.children.len() > 1 {
        editor.show_message("There are no things to paste. Select some, and copy them with Ctrl+C.");
        return Vec::new();
    }
    let new_names = new_names(pasted, &gather_things(editor, scene));
    let shift = shift_to(pasted, middle, scene.maps.size().as_vec2());
    let splices = pasted.iter().flat_map(|line| changes_to(&outlines, line, shift, &new_names)).collect();
    let text = splice(source.text(PASTED_FILE).unwrap_or(""), splices);
    let body = text.split_once('\n').and_then(|(_, rest)| rest.strip_suffix("\n}")).unwrap_or("");
    let index = insertion_index(holder, "place").min(holder.children.len());
    if editor.change("pasting", |project| project.insert_lines(&holder.address, index, body.trim())).is_none() {
        return Vec::new();
    }
    let offsets = (0..pasted.len()).filter(|&offset| !pasted[offset].is(WordId::SceneDoor));
    offsets.map(|offset| ThingId::Line(holder.address.child(index + offset))).collect()
}

/// A free name for each pasted thing whose own is taken in the scene.
fn new_names(pasted: &[Item], things: &[MapThing]) -> BTreeMap<String, String> {
    let in_scene: BTreeSet<&str> = things.iter().filter_map(|thing| thing.own_name.as_deref()).collect();
    let own_names: Vec<&str> = pasted.iter().filter_map(|line| line.text("name")).collect();
    let mut new_names: BTreeMap<String, String> = BTreeMap::new();
    for &name in own_names.iter().filter(|name| in_scene.contains(*name)) {
        let is_taken = |other: &str| {
            in_scene.contains(other) || own_names.contains(&other) || new_names.values().any(|given| given == other)
        };
        let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit()).strip_suffix('-').unwrap_or(name);
        new_names.insert(name.to_owned(), free_name(stem, is_taken));
    }
    new_names
}

/// The whole tiles by which pasted things move, so that those which fill cells still do. They stay on the map.
fn shift_to(pasted: &[Item], middle: Option<Vec2>, map_size: Vec2) -> Vec2 {
    let positions = pasted.iter().filter_map(|line| Some(vec2(line.number("x")?, line.number("y")?)));
    let min = positions.clone().fold(Vec2::INFINITY, Vec2::min);
    let max = positions.fold(Vec2::NEG_INFINITY, Vec2::max);
    let wanted = middle.map_or(Vec2::ONE, |middle| middle.floor() - min.midpoint(max).floor());
    wanted.min((map_size - max).ceil() - 1.0).max((-min).ceil())
}

/// The changes to a pasted line: its place, and the names of the things that are pasted with it.
fn changes_to(outlines: &Outlines, line: &Item, shift: Vec2, new_names: &BTreeMap<String, String>) -> Vec<Splice> {
    let mut splices = Vec::new();
    for (part, by) in [("x", shift.x), ("y", shift.y)] {
        if let Some((written, number)) = line.value(part).zip(line.number(part)) {
            splices.push(Splice::replace(written.span.clone(), tenths(number + by).to_string()));
        }
    }
    for written in line.values.iter().filter(|written| names_things(outlines, line, written)) {
        let Some(old) = written.value.text() else { continue };
        let listed = old.split(' ').map(|name| new_names.get(name).map_or(name, String::as_str));
        let new = new_names.get(old).cloned().unwrap_or_else(|| listed.collect::<Vec<_>>().join(" "));
        let field = written.field_name.as_ref().map_or_else(String::new, |name| format!("{name}="));
        splices.push(Splice::replace(written.span.clone(), field + &quote(&new)));
    }
    splices
}

/// Whether a value is the name of a marker or a thing in the line's own scene, or of several.
fn names_things(outlines: &Outlines, line: &Item, written: &ItemValue) -> bool {
    if let Some(part) = written.part {
        return matches!(part.name, "name" | "area");
    }
    let settings = outlines.settings_of(line);
    let is_elsewhere = settings.iter().any(|setting| setting.names() == Some(NameKind::Scene));
    let setting = settings.iter().find(|setting| Some(setting.name()) == written.field_name.as_deref());
    match setting.and_then(|setting| setting.names()) {
        Some(NameKind::Thing) => true,
        Some(NameKind::Marker) => !is_elsewhere,
        _ => false,
    }
}
