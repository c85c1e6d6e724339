//! The markers that a scene's maps bring.
//!
//! An object is a marker under its name as it is written, and also as a quest would write it: `Front Door` and
//! `front-door`. An object with no name goes by its class. Of namesakes, the first has the name, and
//! `namesakes` adds the others.

use super::map_plan::PlannedMap;
use super::map_roles::ObjectRole;
use super::spelling::hyphenated;
use crate::line::Line;
use crate::span::Span;
use crate::tables::Rect;
use crate::words::scene;
use glam::Vec2;
use std::collections::{BTreeMap, BTreeSet};
use wickmoor_tilemap::geometry::Outline;
use wickmoor_tilemap::{MapData, MapObject};

/// The marker that an object makes.
#[derive(Clone)]
pub(super) struct MapMarker {
    /// The object, or the box round it.
    pub bounds: Rect,
    /// Its shape, unless it is a point or an upright rectangle.
    pub outline: Option<Outline>,
    /// Where the map has the marker's very name, if it does.
    pub name_span: Option<Span>,
}

impl MapMarker {
    pub(super) fn has_shape_of(&self, other: &MapMarker) -> bool {
        self.bounds == other.bounds && self.outline == other.outline
    }
}

/// All the markers of one scene's maps.
#[derive(Default)]
pub(super) struct MapMarkers {
    pub by_name: BTreeMap<String, MapMarker>,
    /// The marker of the object that the hero starts at.
    pub start: Option<String>,
    /// The names of the scene's own `marker` lines, which no object can have.
    written: BTreeSet<String>,
}

impl MapMarkers {
    pub(super) fn new(scene: &Line, maps: &[PlannedMap]) -> MapMarkers {
        let written = scene.each::<scene::Marker>().map(|marker| marker.name().text_or_empty().to_owned()).collect();
        let mut markers = MapMarkers { written, ..MapMarkers::default() };
        for planned in maps {
            for (index, object, role) in planned.objects() {
                if !matches!(role, ObjectRole::Actor(_)) {
                    let name_span = Some(planned.map.span(&object.name_span));
                    markers.add(&object.name, || MapMarker { name_span, ..area_of(&planned.map.data, index) });
                }
            }
        }
        for planned in maps {
            markers.add_other_spellings(planned);
        }
        for planned in maps {
            markers.add_actors(planned);
        }
        markers
    }

    fn add_other_spellings(&mut self, planned: &PlannedMap) {
        let map = &planned.map.data;
        for (index, object, role) in planned.objects() {
            if matches!(role, ObjectRole::Actor(_)) {
                continue;
            }
            let name = marker_name(object);
            self.add(name, || area_of(map, index));
            self.add(&hyphenated(name), || area_of(map, index));
            if matches!(role, ObjectRole::Hero | ObjectRole::Start) {
                self.add(&object.class, || area_of(map, index));
                self.add(&hyphenated(&object.class), || area_of(map, index));
                self.start = Some(self.add_arrival(map, index));
            }
        }
    }

    /// Adds the place where each named actor begins, unless something else has its name.
    fn add_actors(&mut self, planned: &PlannedMap) {
        for (index, object, _) in planned.objects().filter(|(_, _, role)| matches!(role, ObjectRole::Actor(_))) {
            self.add(&object.name, || area_of(&planned.map.data, index));
        }
    }

    /// Whether the scene has a marker of this name, from a map or from a line.
    pub(super) fn has(&self, name: &str) -> bool {
        self.written.contains(name) || self.by_name.contains_key(name)
    }

    fn add(&mut self, name: &str, make: impl FnOnce() -> MapMarker) {
        if !name.is_empty() && !self.has(name) {
            self.by_name.insert(name.to_owned(), make());
        }
    }

    /// Adds the point at which the hero arrives at an object, and gives its name. Saves hold that name, so it comes
    /// from the object's id.
    pub(super) fn add_arrival(&mut self, map: &MapData, index: usize) -> String {
        let object = &map.objects[index];
        let name = format!("object-{}", object.id.clone().unwrap_or_else(|| format!("at-{index}")));
        let point = if object.tile.is_some() { object.feet() } else { map.outline_of(index).middle() };
        self.add(&name, || MapMarker { bounds: Rect { min: point, max: point }, outline: None, name_span: None });
        name
    }

    /// Adds the area of an object that a property points to, and gives its name.
    pub(super) fn add_area(&mut self, map: &MapData, index: usize) -> String {
        let name = format!("area-of-{}", map.objects[index].id.as_deref().unwrap_or(""));
        self.add(&name, || area_of(map, index));
        name
    }

    /// Adds a point that a property gives, and gives its name.
    pub(super) fn add_point(&mut self, point: Vec2) -> String {
        let name = format!("point-{}-{}", point.x, point.y);
        self.add(&name, || MapMarker { bounds: Rect { min: point, max: point }, outline: None, name_span: None });
        name
    }

    /// The name of the marker that is a door's area. One is added, unless the door's own name is that already.
    pub(super) fn add_door(&mut self, planned: &PlannedMap, index: usize) -> String {
        let object = &planned.map.data.objects[index];
        let area = area_of(&planned.map.data, index);
        if self.by_name.get(&object.name).is_some_and(|marker| marker.has_shape_of(&area)) {
            return object.name.clone();
        }
        let mut name = format!("map-door-{index}");
        while self.has(&name) {
            name.push('x');
        }
        self.add(&name, || area);
        name
    }
}

/// What an object is called as a marker: its name, or else its class.
pub(super) fn marker_name(object: &MapObject) -> &str {
    if object.name.is_empty() { &object.class } else { &object.name }
}

/// The marker that has an object's shape.
pub(super) fn area_of(map: &MapData, index: usize) -> MapMarker {
    let outline = map.outline_of(index);
    let bounds = Rect::round(&outline);
    let is_its_bounds = outline.is_upright_rectangle() || bounds.size().min_element() == 0.0;
    MapMarker { bounds, outline: (!is_its_bounds).then_some(outline), name_span: None }
}
