//! The surfaces that a map gives to its tiles, layers and objects.
//!
//! A property or a class that is named for a word such as `pit` becomes that line, and is checked as a written one is.

use super::compiler::Compiler;
use super::map_files::MapFile;
use super::map_nodes::{as_field, property_value, text};
use super::map_plan::PlannedMap;
use super::map_roles::ObjectRole;
use super::solid_words::tile_names;
use super::spelling::{folded, hyphenated, words};
use crate::diagnostic::Code;
use crate::faults::{Fault, Faults};
use crate::line::{Line, TypedLine};
use crate::matcher::Matcher;
use crate::tables::{MapSurfaces, Rect, Region, Scene, Surface};
use crate::vocabulary::{Group, Kind, NameKind, Word, WordId};
use crate::words::tile;
use glam::IVec2;
use wickmoor_syntax::{Entry, Node, clip};
use wickmoor_tilemap::geometry::Outline;
use wickmoor_tilemap::{Grid, LayerContent, Properties, Property, TileDefinition, cell_at, cells_between};

/// The most cells that the boxes round one scene's objects with surfaces may cover, added up.
const MAX_OBJECT_CELLS: i64 = 1 << 24;

/// Whether some properties make a pit, whose `to` then says where it leads and makes no door.
pub(super) fn is_pit(properties: &Properties) -> bool {
    properties.get(WordId::TilePit.word().name).is_some_and(|pit| !is_blank(pit) && !is_off(pit))
}

/// Whether a tile is a pit, by its properties or its classes.
pub(super) fn is_pit_tile(tile: &TileDefinition) -> bool {
    is_pit(&tile.properties) || tile_names(tile).any(|class| folded(class) == WordId::TilePit.word().name)
}

fn surface_words() -> impl Iterator<Item = &'static Word> {
    Group::Tile.words().iter().filter(|word| word.id != WordId::TileStand)
}

fn is_blank(property: &Property) -> bool {
    property.value.trim().is_empty()
}

fn is_off(property: &Property) -> bool {
    property.switch() == Some(false) || property.value.trim().eq_ignore_ascii_case("none")
}

/// The property that a class such as `Pit` or `Ledge_Down` stands for.
fn class_as_property(class: &str) -> Option<Property> {
    let words = words(class);
    let (name, rest) = words.split_first()?;
    let word = surface_words().find(|word| word.name == name)?;
    let value = match word.parts[0].kind {
        Kind::Choice(ways) if rest.len() == 1 && ways.contains(&rest[0].as_str()) => rest[0].as_str(),
        Kind::Choice(_) => return None,
        _ if rest.is_empty() => "true",
        _ => return None,
    };
    Some(Property { name: name.clone(), value: value.to_owned(), ..Property::default() })
}

impl Compiler<'_> {
    /// The surface of one of a map's own tiles, by its properties or else by its classes.
    pub(super) fn tile_surface(&mut self, tile: &TileDefinition, map: &MapFile) -> Option<Surface> {
        let by_class: Vec<Property> = tile_names(tile).filter_map(class_as_property).collect();
        self.stated_surface(&tile.properties, &by_class, map)
    }

    /// Gives a scene the surfaces of its maps' layers and objects.
    pub(super) fn add_surfaces(&mut self, scene: &mut Scene, maps: &[PlannedMap]) {
        let mut surfaces = MapSurfaces::default();
        let mut cells_left = MAX_OBJECT_CELLS;
        for planned in maps {
            let map = &planned.map;
            let first_layer = surfaces.of_layers.len();
            surfaces.of_layers.resize(first_layer + map.data.layers.len(), None);
            for layer in &map.data.stack {
                if let LayerContent::Tiles(index) = layer.content {
                    surfaces.of_layers[first_layer + index] = self.stated_surface(&layer.properties, &[], map);
                }
            }
            for (index, object, _) in planned.objects().filter(|&(_, _, role)| role == ObjectRole::Other) {
                let Some(surface) = self.stated_surface(&object.properties, &[], map) else { continue };
                self.trail.solid_objects.entry(map.key.clone()).or_default().insert(index);
                cover(&mut surfaces, scene.layout.size(), &map.data.outline_of(index), surface, &mut cells_left);
                if cells_left < 0 {
                    let message = "this map's objects give rules to too much ground; paint it with tiles instead";
                    self.faults.error(map.span(&object.span), Code::TOO_LARGE, message);
                    return;
                }
            }
        }
        let has_tile_surfaces = self.tables[scene.tileset].tiles.values().any(|tile| tile.has_rules());
        scene.has_surfaces = has_tile_surfaces || surfaces.all().any(|&surface| surface != Surface::default());
        scene.surfaces = surfaces;
    }

    /// The surface that some properties describe. One that is only switched off gives plain ground, as for a bridge.
    fn stated_surface(&mut self, properties: &Properties, by_class: &[Property], map: &MapFile) -> Option<Surface> {
        if properties.is_empty() && by_class.is_empty() {
            return None;
        }
        let mut lines = Vec::new();
        let mut is_switched_off = false;
        for word in surface_words() {
            let own = properties.get(word.name).filter(|property| !is_blank(property));
            let Some(property) = own.or(by_class.iter().find(|class| class.name == word.name)) else { continue };
            if is_off(property) {
                is_switched_off = true;
            } else {
                lines.extend(self.surface_line(word, property, properties, map));
            }
        }
        self.surface(&lines).or(is_switched_off.then(Surface::default))
    }

    /// The line that a property stands for. One that the word cannot take is left out, with a warning.
    fn surface_line(&mut self, word: &Word, property: &Property, all: &Properties, map: &MapFile) -> Option<Line> {
        let span = property.span.clone();
        let entries = self.surface_entries(word, property, all);
        let node = Node { name: word.name.to_owned(), name_span: span.clone(), span, entries, ..Node::default() };
        let mut trial = Faults::default();
        let mut lines = Matcher { file: map.file, faults: &mut trial }.lines(&[node], &[Group::Tile]);
        let Some(fault) = trial.into_first_error().or_else(|| self.unknown_landing(lines.first()?)) else {
            return lines.pop();
        };
        if !self.is_lone_scene() && self.trail.ignored_properties.insert((map.file, property.name.clone())) {
            let prefix = format!("the property `{}` is ignored", clip(&property.name));
            self.faults.add_warning(fault.prefixed(&prefix).with_code(Code::UNUSED_OBJECT));
        }
        None
    }

    /// A line's value, which is the property's own, and its fields, which are other properties.
    fn surface_entries(&self, word: &Word, property: &Property, all: &Properties) -> Vec<Entry> {
        let mut entries = Vec::new();
        let is_number = property.value.trim().parse::<f64>().is_ok();
        let takes_number = matches!(word.id, WordId::TileSlides | WordId::TileSlows);
        let is_only_on = property.switch() == Some(true) && !(is_number && takes_number);
        if !is_only_on {
            entries.push(match word.parts[0].kind {
                Kind::Choice(_) => text(&folded(&property.value), &property.span),
                _ => property_value(property),
            });
        }
        let fields: &[&str] = match word.id {
            WordId::TileHurts => &[tile::Hurts::EVERY],
            WordId::TileCarries => &[tile::Carries::SPEED],
            WordId::TilePit => &[tile::Pit::DAMAGE, tile::Pit::TO, tile::Pit::AT],
            _ => &[],
        };
        for &name in fields {
            let Some(field) = all.get(name).filter(|field| !is_blank(field)) else { continue };
            let value = match name {
                tile::Pit::TO => self.respelt(NameKind::Scene, field),
                tile::Pit::AT => self.respelt(NameKind::Marker, field),
                _ => property_value(field),
            };
            entries.push(as_field(name, value));
        }
        entries
    }

    /// A property's value as a name, in the quest's own spelling unless the quest has it as it is.
    fn respelt(&self, kind: NameKind, property: &Property) -> Entry {
        let name = match self.names.find(kind, &property.value) {
            Some(_) => property.value.clone(),
            None => hyphenated(&property.value),
        };
        text(&name, &property.span)
    }

    /// The fault of a `pit` that leads to a scene that the quest lacks.
    fn unknown_landing(&mut self, line: &Line) -> Option<Fault> {
        let to = tile::Pit::of(line)?.to();
        let name = to.text().filter(|name| self.names.find(NameKind::Scene, name).is_none())?;
        Some(self.faults.no_such(to.span(), NameKind::Scene.name(), name, self.names.all(NameKind::Scene)))
    }
}

/// Gives a surface to the cells whose middles a shape covers, and to the cell that its own middle is in.
fn cover(surfaces: &mut MapSurfaces, map_size: IVec2, outline: &Outline, surface: Surface, cells_left: &mut i64) {
    let region = Region { bounds: Rect::round(outline), outline: Some(outline) };
    let first = cell_at(region.bounds.min - 0.5).clamp(IVec2::ZERO, map_size);
    let last = cell_at(region.bounds.max + 0.5).clamp(IVec2::NEG_ONE, map_size - 1);
    *cells_left -= i64::from((last - first + 1).max(IVec2::ZERO).element_product());
    if *cells_left < 0 {
        return;
    }
    if surfaces.of_objects.is_empty() {
        surfaces.object_at = Grid::from_fn(map_size, |_| None);
    }
    let position = Some(surfaces.of_objects.len() as u32);
    surfaces.of_objects.push(surface);
    surfaces.object_at.set(cell_at(region.middle()), position);
    for cell in cells_between(first, last) {
        if region.contains(cell.as_vec2() + 0.5) {
            surfaces.object_at.set(cell, position);
        }
    }
}
