//! Finding and reading a map's project, for its classes and enums.

use super::classes::{Classes, Enumeration};
use super::element::Element;
use super::error::{Cause, Fault, NotShown};
use super::parse::{parse_json, parse_xml};
use super::{json, resources::Resources};
use crate::file_paths::resolve_path;
use crate::formats::importer::{NamedFiles, PROJECT_EXTENSION, UnreadableFile};
use serde::Deserialize;
use serde_json::value::RawValue;
use wickmoor_base::text::decode_text;

/// What is wanted of a `.tiled-project` file.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Project<'a> {
    #[serde(borrow, default)]
    property_types: Vec<CustomType<'a>>,
    /// Before Tiled 1.9, the classes of objects were in a file of their own.
    #[serde(default)]
    object_types_file: String,
}

/// A class, which has members, or an enum.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct CustomType<'a> {
    name: String,
    #[serde(borrow, alias = "properties")]
    members: Option<&'a RawValue>,
    #[serde(default)]
    values: Vec<String>,
    #[serde(default)]
    values_as_flags: bool,
}

/// Adds the classes of the map's project. One that cannot be read is a warning at the start of the map.
pub(super) fn read_project(resources: &mut Resources, map_path: &str) {
    let Some(path) = resources.files.nearest(map_path, PROJECT_EXTENSION) else { return };
    if let Err(cause) = add_project(resources, &path) {
        resources.warnings.unread.push(Fault { span: 0..0, cause });
    }
}

fn add_project(resources: &mut Resources, path: &str) -> Result<(), Cause> {
    let Some(text) = read_text(resources.files, path).map_err(Cause::UnreadableFile)? else { return Ok(()) };
    let project: Project = parse_json(&text).map_err(|fault| fault.within(path, &text))?;
    add_types(&mut resources.classes, &text, project.property_types).map_err(|fault| fault.within(path, &text))?;
    if project.object_types_file.is_empty() {
        return Ok(());
    }
    let path = resolve_path(path, &project.object_types_file);
    match read_text(resources.files, &path) {
        Ok(Some(text)) => {
            add_object_types(&mut resources.classes, &text).map_err(|fault| fault.within(&path, &text))?;
        }
        Ok(None) => {}
        // Tiled offered to keep this file among its own settings, so many projects come without it.
        Err(error) => resources.warnings.add_not_shown(0..0, NotShown::ObjectTypes(error)),
    }
    Ok(())
}

/// A file's text. There is none if the file is empty, as it is when a map is read alone.
fn read_text(files: &mut NamedFiles, path: &str) -> Result<Option<String>, UnreadableFile> {
    let bytes = files.read(path)?;
    Ok((!bytes.is_empty()).then(|| decode_text(&bytes)))
}

fn add_types(classes: &mut Classes, text: &str, types: Vec<CustomType>) -> Result<(), Fault> {
    for custom in types {
        match custom.members {
            Some(members) => classes.add_class(custom.name, json::properties_of(text, members)?),
            None => {
                classes.add_enum(custom.name, Enumeration { names: custom.values, are_flags: custom.values_as_flags });
            }
        }
    }
    Ok(())
}

fn add_object_types(classes: &mut Classes, text: &str) -> Result<(), Fault> {
    if text.trim_start().starts_with('[') {
        return add_types(classes, text, parse_json(text)?);
    }
    for object_type in parse_xml(text)?.children_named("objecttype") {
        let mut members: Vec<Element> = Vec::new();
        for member in object_type.children_named("property") {
            members.push(member.clone().with_attribute("value", member.get_or_empty("default")));
        }
        classes.add_class(object_type.get_or_empty("name").to_owned(), members);
    }
    Ok(())
}
