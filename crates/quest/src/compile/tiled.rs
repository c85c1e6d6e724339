//! What a Tiled map gives a scene. Its objects become the lines that a maker would have written.

use super::Compiler;
use super::layout::Map;
use crate::diagnostic::no_such;
use crate::line::{Line, Matcher};
use crate::source::LONE_SCENE;
use crate::syntax::{Entry, Node, Value};
use crate::tables::*;
use crate::vocabulary;
use glam::{IVec2, Vec4, ivec2};
use std::ops::Range;
use wickmoor_tilemap::tiled::{Object, Property};
use wickmoor_tilemap::{EMPTY, Grid};

fn property<'a>(all: &'a [Property], name: &str) -> Option<&'a str> {
    all.iter().find(|property| property.name == name).map(|property| property.value.trim())
}

fn solid(word: &str) -> Option<Solid> {
    match word {
        "true" | "wall" => Some(Solid::Wall),
        "low" => Some(Solid::Low),
        "false" | "no" => Some(Solid::No),
        _ => None,
    }
}

fn solid_object(object: &Object) -> Option<Solid> {
    property(&object.properties, "solid").and_then(solid).or(solid(&object.class))
}

fn entry(name: Option<&str>, value: Value, span: &Range<usize>) -> Entry {
    Entry { name: name.map(str::to_owned), value, bytes: span.start as u32..span.end as u32 }
}

fn text(text: &str, span: &Range<usize>) -> Entry {
    entry(None, Value::Text(text.to_owned()), span)
}

fn typed(name: Option<&str>, Property { value, span, .. }: &Property) -> Entry {
    let plain = value.parse().map(Value::Switch).or(value.parse().map(Value::Number));
    entry(name, plain.unwrap_or(Value::Text(value.clone())), span)
}

impl Compiler<'_> {
    pub(super) fn add_objects(&mut self, scene: &mut Line) {
        let maps: Vec<Map> = scene.each("map").filter_map(|line| self.map(line)).collect();
        let mut markers: Vec<String> = scene.each("marker").map(|marker| marker.text("name").to_owned()).collect();
        for map in maps {
            let mut nodes = Vec::new();
            for (n, object) in map.parsed.tiled().iter().flat_map(|map| &map.objects).enumerate() {
                // A lone map was made for some other game, whose classes are no slips.
                if !self.object(n, object, &mut markers, &mut nodes) && scene.text("name") != LONE_SCENE {
                    let why = no_such("actor", &object.class, self.names.all("actor"));
                    self.faults.warn(map.span(&object.class_span), format!("nothing is placed for this object: {why}"));
                }
            }
            scene.lines.extend(Matcher { file: map.file, faults: &mut self.faults }.lines(&nodes, &["scene"], 1));
        }
    }

    /// The actor that an object stands for, by its class or else its name; and where that is written.
    fn actor_of<'o>(&self, object: &'o Object) -> Option<(usize, &'o str, &'o Range<usize>)> {
        let (name, span) = if object.class.is_empty() {
            (&object.name, &object.name_span)
        } else {
            (&object.class, &object.class_span)
        };
        Some((self.names.find("actor", name)?, name, span))
    }

    /// Says whether its class means anything here.
    fn object(&self, n: usize, object: &Object, markers: &mut Vec<String>, nodes: &mut Vec<Node>) -> bool {
        let bytes = object.span.start as u32..object.span.end as u32;
        let mut add = |depth, name: &str, entries| {
            nodes.push(Node { depth, name: name.to_owned(), bytes: bytes.clone(), entries })
        };
        let number = |name, number: f32| entry(name, Value::Number(number.into()), &object.span);
        let fields = |names: &[&'static str]| -> Vec<Entry> {
            names.iter().filter_map(|&name| Some(typed(Some(name), object.property(name)?))).collect()
        };
        if let Some((kind, name, span)) = self.actor_of(object) {
            let at = object.feet();
            add(0, "place", [vec![text(name, span), number(None, at.x), number(None, at.y)], fields(&["if"])].concat());
            for it in &object.properties {
                if self.actors[kind].line.each("var").any(|var| var.text("name") == it.name) {
                    add(1, "var", vec![text(&it.name, &object.span), typed(None, it)]);
                } else if vocabulary::words(&["stat", "lasting"]).any(|word| word.name == it.name && word.name != "var")
                {
                    add(1, &it.name, vec![typed(None, it)]);
                }
            }
            return true;
        }
        let (leads, name) = (object.property("to").is_some(), &object.name);
        let usable =
            !name.is_empty() && super::expr::name_length(name) == name.len() && !super::terms::is_reserved(name);
        let own = usable && !markers.contains(name);
        if own || leads {
            let name = if own { name.clone() } else { format!("tiled-door-{n}") };
            let (corner, size) = (object.corner, object.size);
            let place = [
                number(None, corner.x),
                number(None, corner.y),
                number(Some("width"), size.x),
                number(Some("height"), size.y),
            ];
            add(0, "marker", [&[text(&name, &object.name_span)][..], &place].concat());
            if leads {
                add(0, "door", [vec![text(&name, &object.name_span)], fields(&["to", "at", "if"])].concat());
            }
            markers.push(name);
        }
        matches!(&object.class[..], "" | "marker" | "door") || object.tile.is_some() || solid_object(object).is_some()
    }

    pub(super) fn own_tileset(&mut self, map: &Map) -> TilesetId {
        let mut tileset = Tileset::default();
        if let Some(tiled) = map.parsed.tiled() {
            (tileset.pictures, tileset.cell) = (tiled.pictures.clone(), Some(tiled.cell));
            tiled.missing.iter().for_each(|e| self.faults.unfinished(map.span(&e.span), None, e.message.clone()));
            for why in tiled.pictures.iter().filter(|it| !it.bytes.is_empty()).filter_map(|it| it.pixels().err()) {
                self.faults.unfinished(map.span(&(0..0)), None, why);
            }
            for (&number, tile) in &tiled.tiles {
                let said = |name| property(&tile.properties, name);
                let solid =
                    said("solid").and_then(solid).unwrap_or(if tile.collides { Solid::Wall } else { Solid::No });
                let spawn = match said("spawn") {
                    Some(name) => self.lookup("actor", name, map.span(&(0..0))),
                    None => self.names.find("actor", &tile.class),
                };
                // An actor is drawn in its tile's stead.
                let (name, cut) = (tile.name.clone(), tile.cut.filter(|_| spawn.is_none() || said("spawn").is_some()));
                tileset
                    .tiles
                    .insert(number, Tile { name, cut, solid, spawn: spawn.map(KindId::from), ..Tile::default() });
            }
        }
        self.tables.tilesets.push(tileset);
        (self.tables.tilesets.len() - 1).into()
    }

    /// Adds how the map's layers look, and what they and its objects make solid.
    pub(super) fn dress(&mut self, scene: &mut Scene, map: &Map) {
        let Some(tiled) = map.parsed.tiled() else {
            return scene.layers.extend(map.parsed.layers().iter().map(|_| LayerLook::PLAIN));
        };
        let mut harden = |cells: &mut dyn Iterator<Item = IVec2>, solid: Solid| {
            if scene.solids.size() == IVec2::ZERO {
                scene.solids = Grid::from_fn(tiled.size, |_| Solid::No);
            }
            cells.for_each(|at| scene.solids.set(at, scene.solids.get(at).unwrap_or_default().max(solid)));
        };
        for layer in &tiled.layers {
            if let Some(solid) = property(&layer.properties, "solid").and_then(solid) {
                harden(&mut layer.tiles.iter().filter(|&(_, tile)| tile != EMPTY).map(|(at, _)| at), solid);
            }
            let tint = if layer.look.visible { layer.look.tint } else { Vec4::ZERO };
            let above = property(&layer.properties, "above") == Some("true");
            scene.layers.push(LayerLook { tint, offset: layer.look.offset / tiled.cell, above });
        }
        for object in tiled.objects.iter().filter(|object| self.actor_of(object).is_none()) {
            let area = Rect { min: object.corner, max: object.corner + object.size };
            if let Some(solid) = solid_object(object) {
                // The cells whose middles it covers; one that is thinner than a cell still blocks.
                let cell = |at: glam::Vec2| at.as_ivec2().clamp(IVec2::ZERO, tiled.size);
                let (low, high) =
                    (cell(area.min.round().min(area.middle())), cell(area.max.round().max(area.middle() + 1.0)));
                harden(&mut (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| ivec2(x, y))), solid);
            }
            scene.scenery.extend(object.tile.filter(|_| object.visible).map(|tile| (tile, area)));
        }
    }
}
