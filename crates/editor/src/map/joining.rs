//! Joining one thing to another, as a plate is to its gate: a setting of the first comes to name the second.

use super::open_scene::OpenScene;
use super::things::{MapThing, ThingId, gather_things};
use crate::project::EditError;
use crate::state::EditorState;
use glam::Vec2;
use std::collections::BTreeMap;
use wickmoor_analysis::{Item, Outlines, Setting, free_name};
use wickmoor_quest::unqualified;
use wickmoor_quest::vocabulary::SettingKind;
use wickmoor_syntax::Value;

/// A line from a thing to another that it names, in tiles.
pub(super) struct Wire {
    pub from: Vec2,
    pub to: Vec2,
    /// The setting's name.
    pub label: String,
}

fn thing_settings<'a>(outlines: &'a Outlines, thing: &MapThing) -> Vec<Setting<'a>> {
    let line = match &thing.id {
        ThingId::Line(address) => outlines.at(address),
        _ => thing.actor.as_ref().and_then(|actor| outlines.named("actor", actor)),
    };
    let mut settings = line.map_or_else(Vec::new, |line| outlines.settings_of(line));
    settings.retain(|setting| setting.kind == SettingKind::Thing);
    settings
}

/// The wires between the things of a scene.
pub(super) fn wires(editor: &EditorState, scene: &OpenScene, things: &[MapThing]) -> Vec<Wire> {
    let outlines = editor.project.current_outlines();
    let by_name: BTreeMap<&str, &MapThing> =
        things.iter().filter_map(|thing| Some((thing.own_name.as_deref()?, thing))).collect();
    let mut wires = Vec::new();
    for thing in things {
        for (field, value) in fields_of(outlines, scene, thing) {
            let named = by_name.get(value).into_iter().chain(value.split(' ').filter_map(|name| by_name.get(name)));
            let mut ends: Vec<Vec2> = named.map(|other| other.feet()).collect();
            ends.dedup();
            // Few fields hold a thing's name, so only for those are the settings looked up.
            if !ends.is_empty() && thing_settings(outlines, thing).iter().any(|setting| setting.name() == field) {
                wires.extend(ends.into_iter().map(|to| Wire { from: thing.feet(), to, label: field.to_owned() }));
            }
        }
    }
    wires
}

/// The name and the text of each of a thing's fields or properties.
fn fields_of<'a>(outlines: &'a Outlines, scene: &'a OpenScene, thing: &MapThing) -> Vec<(&'a str, &'a str)> {
    match &thing.id {
        ThingId::Line(address) => {
            let values =
                outlines.at(address).into_iter().flat_map(|line| &line.values).filter(|written| written.part.is_none());
            values.filter_map(|written| written.field_name.as_deref().zip(written.value.text())).collect()
        }
        &ThingId::Object { file, index } => {
            let properties = scene.maps.files[file].data.objects[index].properties.into_iter();
            properties.map(|property| (property.name.as_str(), property.value.as_str())).collect()
        }
        ThingId::Preview => Vec::new(),
    }
}

/// Joins two things, or parts them if they are joined. The drag may go from either to the other.
pub(super) fn join(editor: &mut EditorState, scene: &OpenScene, first: &MapThing, second: &MapThing) {
    let outlines = editor.project.outlines();
    let [worker, worked] = if thing_settings(&outlines, first).is_empty() { [second, first] } else { [first, second] };
    let Some(&setting) = thing_settings(&outlines, worker).first() else {
        return editor.show_error(EditError::NothingToJoin);
    };
    let name = worked.own_name.clone().unwrap_or_else(|| {
        let things = gather_things(editor, scene);
        free_name(unqualified(&worked.name), |name| things.iter().any(|thing| thing.own_name.as_deref() == Some(name)))
    });
    let is_joined = editor.change("joining", |project| {
        let line = line_of(&outlines, scene, worker)?;
        if worked.own_name.is_none() {
            project.set_values(&line_of(&outlines, scene, worked)?.address, "name", &[Value::Text(name.clone())])?;
        }
        let old = line.field(setting.name()).and_then(|written| written.value.text()).unwrap_or("");
        let mut names: Vec<&str> = if setting.is_list() { old.split_whitespace().collect() } else { vec![old] };
        let was_joined = names.contains(&name.as_str());
        names.retain(|other| setting.is_list() && *other != name);
        if !was_joined {
            names.push(&name);
        }
        let value = (!names.is_empty()).then(|| Value::Text(names.join(" ")));
        project.fill_setting(&line.address, setting.name(), value.as_ref())?;
        Ok(!was_joined)
    });
    match is_joined {
        Some(true) => {
            editor.show_message(format!(
                "Joined: {} {} {name}. The same drag parts them.",
                worker.name,
                setting.name()
            ));
        }
        Some(false) => editor.show_message(format!("Parted {} from {name}.", worker.name)),
        None => {}
    }
}

fn line_of<'a>(outlines: &'a Outlines, scene: &OpenScene, thing: &MapThing) -> Result<&'a Item, EditError> {
    match &thing.id {
        ThingId::Line(address) => outlines.at(address).ok_or(EditError::LineGone),
        ThingId::Object { file, .. } => Err(EditError::ObjectOfMap(scene.maps.files[*file].data.format_name())),
        ThingId::Preview => Err(EditError::LineGone),
    }
}
