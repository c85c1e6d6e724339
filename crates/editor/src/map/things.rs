//! What stands on the map: actors, props, markers, regions, doors, and the objects of a map file.

use super::open_scene::OpenScene;
use super::scene_maps::scene_lines;
use super::tools::Placeable;
use crate::project::{EditError, Project};
use crate::state::EditorState;
use glam::{Vec2, vec2};
use wickmoor_analysis::{Address, Item, Outlines};
use wickmoor_quest::tables::{Expr, Layer, Look, Tables};
use wickmoor_syntax::Value;
use wickmoor_tilemap::MapObject;

/// Where a thing is written.
#[derive(Clone, PartialEq)]
pub(super) enum ThingId {
    /// A `marker`, `prop` or `place` line.
    Line(Address),
    /// An object of one of the scene's map files.
    Object { file: usize, index: usize },
    /// Nowhere yet: it follows the pointer, to show what the Place tool would put down.
    Preview,
}

/// Something that stands on the map. Its position and its size are in tiles.
pub(super) struct MapThing {
    pub id: ThingId,
    pub name: String,
    /// Its feet or, if it is an area, its top left corner.
    pub position: Vec2,
    /// It is zero for a point.
    pub size: Vec2,
    pub look: Option<Look>,
    /// The scene that it leads to, if it is a door.
    pub leads_to: Option<String>,
    /// Whether it is an object that shows a tile, whose size is its picture's.
    is_tile_object: bool,
}

impl MapThing {
    /// What the Place tool would put down here.
    pub(super) fn preview(tables: &Tables, placeable: &Placeable, position: Vec2) -> MapThing {
        MapThing {
            id: ThingId::Preview,
            name: placeable.name().to_owned(),
            position,
            size: Vec2::ZERO,
            look: look_of(tables, placeable),
            leads_to: None,
            is_tile_object: false,
        }
    }

    pub(super) fn is_area(&self) -> bool {
        self.size != Vec2::ZERO
    }

    pub(super) fn can_resize(&self) -> bool {
        self.is_area() && !self.is_tile_object
    }
}

/// How an actor or a prop looks, unless it is unknown or cannot be seen.
pub(super) fn look_of(tables: &Tables, placeable: &Placeable) -> Option<Look> {
    match placeable {
        Placeable::Actor(name) => actor_look(tables, name),
        Placeable::Prop(name) => prop_look(tables, name),
    }
}

fn actor_look(tables: &Tables, name: &str) -> Option<Look> {
    tables.kinds.iter().find(|kind| kind.scene.is_none() && kind.name == name)?.look().cloned()
}

fn prop_look(tables: &Tables, name: &str) -> Option<Look> {
    let sprite = tables.sprite_named(name)?;
    Some(Look { sprite, scale: 1.0, lift: 0.0, opacity: Expr::Number(1.0), layer: Layer::Standing, turns: false })
}

/// Everything that stands on the open scene's map.
pub(super) fn gather_things(editor: &EditorState, scene: &OpenScene) -> Vec<MapThing> {
    let Some(tables) = editor.tables() else { return Vec::new() };
    let outlines = editor.project.outlines();
    let mut things = Vec::new();
    // A lone map's scene is the built-in game's, whose lines cannot be changed.
    if editor.project.lone_scene().is_none() {
        for word in ["marker", "prop", "place"] {
            for line in scene_lines(&outlines, &scene.name, word) {
                things.push(thing_of_line(tables, &outlines, scene, line));
            }
        }
    }
    for (file, map) in scene.maps.files.iter().enumerate() {
        for (index, object) in map.data.objects.iter().enumerate() {
            things.push(thing_of_object(tables, ThingId::Object { file, index }, object));
        }
    }
    things
}

fn thing_of_line(tables: &Tables, outlines: &Outlines, scene: &OpenScene, line: &Item) -> MapThing {
    let number = |part: &str| line.number(part).unwrap_or(0.0);
    let name = line.title();
    let position = vec2(number("x"), number("y"));
    let look = match line.name.as_str() {
        "place" => placed_look(tables, scene, name, position).or_else(|| actor_look(tables, name)),
        "prop" => placed_look(tables, scene, name, position).or_else(|| prop_look(tables, name)),
        _ => None,
    };
    let doors = doors_on(outlines, &scene.name, line);
    MapThing {
        id: ThingId::Line(line.address.clone()),
        name: name.to_owned(),
        position,
        size: vec2(number("width"), number("height")),
        look,
        leads_to: doors.first().map(|door| door.text("to").unwrap_or("").to_owned()),
        is_tile_object: false,
    }
}

/// The look of what the compiled scene has here. Lines inside a placing make a kind of its own, which may differ.
fn placed_look(tables: &Tables, scene: &OpenScene, name: &str, position: Vec2) -> Option<Look> {
    let mut placements = scene.compiled(tables)?.placed.iter().map(|placed| &placed.value);
    let placement =
        placements.find(|placement| placement.position == position && tables[placement.kind].name == name)?;
    tables[placement.kind].look().cloned()
}

fn thing_of_object(tables: &Tables, id: ThingId, object: &MapObject) -> MapThing {
    let look = actor_look(tables, if object.class.is_empty() { &object.name } else { &object.class });
    let name = if object.name.is_empty() { &object.class } else { &object.name };
    MapThing {
        id,
        name: name.clone(),
        position: if look.is_some() { object.feet() } else { object.corner_in_tiles },
        size: if look.is_some() { Vec2::ZERO } else { object.size_in_tiles },
        look,
        leads_to: object.properties.get("to").map(|property| property.value.clone()),
        is_tile_object: object.tile.is_some(),
    }
}

/// The scene's `door` lines whose area is this line, if it is a marker.
pub(super) fn doors_on<'a>(outlines: &'a Outlines, scene: &str, line: &Item) -> Vec<&'a Item> {
    if line.name != "marker" {
        return Vec::new();
    }
    scene_lines(outlines, scene, "door").into_iter().filter(|door| door.title() == line.title()).collect()
}

/// Writes a line's `x` and `y`.
pub(super) fn set_position(project: &mut Project, line: &Address, position: Vec2) -> Result<(), EditError> {
    set_number(project, line, "x", position.x)?;
    set_number(project, line, "y", position.y)
}

/// Writes a line's `width` and `height`.
pub(super) fn set_size(project: &mut Project, line: &Address, size: Vec2) -> Result<(), EditError> {
    set_number(project, line, "width", size.x)?;
    set_number(project, line, "height", size.y)
}

fn set_number(project: &mut Project, line: &Address, part: &str, number: f32) -> Result<(), EditError> {
    let to_hundredths = (f64::from(number) * 100.0).round() / 100.0;
    project.set_values(line, part, &[Value::Number(to_hundredths)])
}
