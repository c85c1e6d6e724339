//! What stands on the map: actors, props, markers, regions, doors, and the objects of a map file.

use super::open_scene::OpenScene;
use super::scene_maps::scene_lines;
use super::tools::Placeable;
use crate::project::{EditError, Project};
use crate::state::EditorState;
use glam::{Affine2, IVec2, Vec2, vec2};
use std::collections::HashMap;
use wickmoor_analysis::{Address, Item, Outlines};
use wickmoor_quest::tables::{ActorKind, Body, KindId, Lasting, Look, Scene, Tables};
use wickmoor_quest::unqualified;
use wickmoor_quest::vocabulary::NameKind;
use wickmoor_syntax::Value;
use wickmoor_tilemap::geometry::Outline;
use wickmoor_tilemap::{MapData, MapObject, Shape};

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
    /// The name by which other lines speak of it, if it has one.
    pub own_name: Option<String>,
    /// The name of the actor that it places, as a line would write that.
    pub actor: Option<String>,
    /// The cells that it blocks above its feet, if any.
    pub block: Option<IVec2>,
    /// The radius that others walk round, if it is never moved.
    pub solid_radius: Option<f32>,
    /// Its feet or, if it is an area, its top left corner.
    pub position: Vec2,
    /// It is zero for a point.
    pub size: Vec2,
    pub look: Option<Look>,
    /// If it is snapped to the cells, how far its feet are from the middle of the cell that its position is in.
    snapped_feet: Option<Vec2>,
    /// Its true shape, if it is an area that does not just fill its box.
    pub outline: Option<Outline>,
    /// Whether it is in a map that is only read.
    pub is_locked: bool,
    /// The scene that it leads to, if it is a door.
    pub leads_to: Option<String>,
    /// Whether its box is its width and height as they are written. That of a tile, a polygon or a turned shape is not.
    has_own_size: bool,
}

impl MapThing {
    /// What the Place tool would put down here.
    pub(super) fn preview(tables: &Tables, placeable: &Placeable, position: Vec2) -> MapThing {
        let kind = if let Placeable::Actor(name) = placeable { actor_kind(tables, name) } else { None };
        MapThing {
            id: ThingId::Preview,
            name: placeable.name().to_owned(),
            own_name: None,
            actor: None,
            block: None,
            solid_radius: None,
            position,
            size: Vec2::ZERO,
            look: kind.and_then(|kind| shown_look(tables, kind)).or_else(|| look_of(tables, placeable)),
            snapped_feet: kind.and_then(snapped_feet),
            outline: None,
            is_locked: false,
            leads_to: None,
            has_own_size: true,
        }
    }

    pub(super) fn is_area(&self) -> bool {
        self.size != Vec2::ZERO
    }

    pub(super) fn can_resize(&self) -> bool {
        self.is_area() && self.has_own_size && !self.is_locked
    }

    /// Moves it, with its outline.
    pub(super) fn shift(&mut self, by_tiles: Vec2) {
        self.position += by_tiles;
        self.outline = self.outline.as_ref().map(|outline| outline.transformed(Affine2::from_translation(by_tiles)));
    }

    /// Where it will stand in play, if it is a point.
    pub(super) fn feet(&self) -> Vec2 {
        self.snapped_feet.map_or(self.position, |offset| self.position.floor() + 0.5 + offset)
    }

    /// Whether a position is in its area or, if it is a line, within reach of that.
    pub(super) fn covers(&self, position: Vec2, reach_in_tiles: f32) -> bool {
        match &self.outline {
            Some(outline) if outline.is_closed() => outline.contains(position),
            Some(line) => line.touches_circle(position, reach_in_tiles),
            None => position.cmpge(self.position).all() && position.cmple(self.position + self.size).all(),
        }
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
    actor_kind(tables, name)?.look().cloned()
}

pub(super) fn actor_kind<'a>(tables: &'a Tables, name: &str) -> Option<&'a ActorKind> {
    Some(&tables[tables.kind_named(name)?])
}

/// How a kind looks on the map, as high or as low as it is drawn in play.
fn shown_look(tables: &Tables, kind: &ActorKind) -> Option<Look> {
    let look = kind.look()?;
    Some(Look { lift: look.lift - kind.sink_of(look, &tables[look.sprite]), ..look.clone() })
}

/// The cells that a kind blocks at first, if any.
pub(super) fn block_of(kind: &ActorKind) -> Option<IVec2> {
    kind.initial_lasting()
        .find_map(|line| if let Lasting::Blocks { size, .. } = line.value { Some(size) } else { None })
}

fn solid_radius_of(kind: &ActorKind) -> Option<f32> {
    (kind.body == Body::Fixed).then_some(kind.radius)
}

fn snapped_feet(kind: &ActorKind) -> Option<Vec2> {
    kind.snap_size.is_some().then(|| kind.feet_from_first_cell())
}

fn prop_look(tables: &Tables, name: &str) -> Option<Look> {
    let sprite = tables.sprite_named(name)?;
    Some(Look::still(sprite))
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
    let roles = ObjectRoles::of(tables, scene.compiled(tables));
    for (file, map) in scene.maps.files.iter().enumerate() {
        for index in 0..map.data.objects.len() {
            things.push(thing_of_object(&roles, &map.data, file, index));
        }
    }
    things
}

fn thing_of_line(tables: &Tables, outlines: &Outlines, scene: &OpenScene, line: &Item) -> MapThing {
    let number = |part: &str| line.number(part).unwrap_or(0.0);
    let name = line.title();
    let position = vec2(number("x"), number("y"));
    let kind = match line.name.as_str() {
        "place" => placed_kind(tables, scene, name, position).or_else(|| actor_kind(tables, name)),
        "prop" => placed_kind(tables, scene, name, position),
        _ => None,
    };
    let mut look = kind.and_then(|kind| shown_look(tables, kind));
    if look.is_none() && line.name == "prop" {
        look = prop_look(tables, name);
    }
    let doors = doors_on(outlines, &scene.name, line);
    MapThing {
        id: ThingId::Line(line.address.clone()),
        name: name.to_owned(),
        own_name: line.text("name").map(str::to_owned),
        actor: (line.name == "place").then(|| name.to_owned()),
        block: kind.and_then(block_of),
        solid_radius: kind.and_then(solid_radius_of),
        position,
        size: vec2(number("width"), number("height")),
        look,
        snapped_feet: kind.and_then(snapped_feet),
        outline: None,
        is_locked: false,
        leads_to: doors.first().map(|door| door.text("to").unwrap_or("").to_owned()),
        has_own_size: true,
    }
}

/// The kind of what the compiled scene has here. Lines inside a placing make a kind of its own, which may differ.
fn placed_kind<'a>(tables: &'a Tables, scene: &OpenScene, name: &str, position: Vec2) -> Option<&'a ActorKind> {
    let mut placements = scene.compiled(tables)?.placed.iter().map(|placed| &placed.value);
    let names = [name.into(), tables.full_name(NameKind::Actor, name)];
    let is_named = |kind: KindId| names.iter().any(|name| *name == tables[kind].name);
    let placement = placements.find(|placement| placement.position == position && is_named(placement.kind))?;
    Some(&tables[placement.kind])
}

/// What the compiler has made of a map's objects, each of which is known by its place.
struct ObjectRoles<'a> {
    tables: &'a Tables,
    /// The kinds of the actors, by their feet.
    actors: HashMap<[u32; 2], KindId>,
    /// The names of the scenes that doors lead to, by the top left corners of their boxes.
    doors: HashMap<[u32; 2], &'a str>,
}

fn place_key(position: Vec2) -> [u32; 2] {
    position.to_array().map(f32::to_bits)
}

impl<'a> ObjectRoles<'a> {
    fn of(tables: &'a Tables, scene: Option<&Scene>) -> ObjectRoles<'a> {
        let mut roles = ObjectRoles { tables, actors: HashMap::new(), doors: HashMap::new() };
        let Some(scene) = scene else { return roles };
        for placed in &scene.placed {
            roles.actors.insert(place_key(placed.value.position), placed.value.kind);
        }
        for door in &scene.doors {
            if let Some(area) = scene.markers.get(&door.value.area) {
                roles.doors.insert(place_key(area.min), &tables[door.value.to.scene].name);
            }
        }
        roles
    }

    /// The kind of actor that an object stands for. Until a moved one is compiled, its exact name must tell.
    fn kind_of(&self, object: &MapObject) -> Option<&'a ActorKind> {
        let kind_name = if object.class.is_empty() { &object.name } else { &object.class };
        let letters = |name: &str| name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
        match self.actors.get(&place_key(object.feet())).map(|&kind| &self.tables[kind]) {
            Some(kind) if letters(unqualified(&kind.name)) == letters(unqualified(kind_name)) => Some(kind),
            _ => actor_kind(self.tables, kind_name),
        }
    }
}

fn thing_of_object(roles: &ObjectRoles, map: &MapData, file: usize, index: usize) -> MapThing {
    let object = &map.objects[index];
    let kind = roles.kind_of(object);
    let is_boxed = matches!(object.shape, Shape::Rectangle | Shape::Ellipse | Shape::Capsule);
    let mut thing = MapThing {
        id: ThingId::Object { file, index },
        name: if object.name.is_empty() { object.class.clone() } else { object.name.clone() },
        own_name: Some(object.name.clone())
            .filter(|name| !name.is_empty() && (kind.is_none() || !object.class.is_empty())),
        actor: kind.map(|kind| roles.tables.libraries.short_name(NameKind::Actor, &kind.name).to_owned()),
        block: kind.and_then(block_of),
        solid_radius: kind.and_then(solid_radius_of),
        position: object.feet(),
        size: Vec2::ZERO,
        look: kind.and_then(|kind| shown_look(roles.tables, kind)),
        // A wider object is shown where it is drawn.
        snapped_feet: kind.and_then(snapped_feet).filter(|_| object.size_in_tiles.max_element() <= 1.0),
        outline: None,
        is_locked: !map.capabilities.edit_objects,
        leads_to: None,
        has_own_size: is_boxed && object.tile.is_none() && object.rotation_degrees == 0.0,
    };
    if thing.look.is_none() {
        thing.snapped_feet = None;
        let outline = map.outline_of(index);
        let bounds = outline.bounds();
        thing.position = bounds.min;
        thing.size = if thing.has_own_size { object.size_in_tiles } else { bounds.max - bounds.min };
        thing.leads_to = roles.doors.get(&place_key(bounds.min)).map(|&scene| scene.to_owned());
        thing.outline = Some(outline).filter(|outline| thing.is_area() && !outline.is_upright_rectangle());
    }
    thing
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
