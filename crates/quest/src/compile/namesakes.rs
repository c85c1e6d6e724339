//! Objects that share a name. As a place the name means the first, but a `door` and `inside` mean them all.

use super::compiler::Compiler;
use super::map_markers::{MapMarker, area_of, marker_name};
use super::map_plan::ScenePlan;
use super::map_roles::ObjectRole;
use super::spelling::hyphenated;
use crate::paths::is_kdl;
use crate::tables::{Door, Guarded, MarkerId};
use crate::vocabulary::NameKind;
use std::collections::{BTreeMap, BTreeSet};

impl Compiler<'_> {
    /// Gives a marker to each further object of a name that some line uses, and a door if the line is a `door`.
    pub(super) fn add_namesakes(&mut self) {
        for index in 0..self.tables.scenes.len() {
            if self.tables.scenes[index].is_template {
                continue;
            }
            for (name, areas) in further_areas(&self.plans.scenes[index], &self.trail.markers_named) {
                self.add_further_markers(index, &name, areas);
            }
            self.add_further_doors(index);
        }
    }

    fn add_further_markers(&mut self, index: usize, name: &str, areas: Vec<MapMarker>) {
        let first = MarkerId::from(self.names.intern(NameKind::Marker, name));
        let scene = &mut self.tables.scenes[index];
        for (ordinal, area) in (2..).zip(areas) {
            let mut own_name = format!("{name} #{ordinal}");
            while self.plans.scenes[index].markers.has(&own_name) {
                own_name.push('x');
            }
            let marker = MarkerId::from(self.names.intern(NameKind::Marker, &own_name));
            scene.markers.insert(marker, area.bounds);
            scene.outlines.extend(area.outline.map(|outline| (marker, outline)));
            scene.namesakes.entry(first).or_default().push(marker);
        }
    }

    fn add_further_doors(&mut self, index: usize) {
        let scene = &mut self.tables.scenes[index];
        for door in std::mem::take(&mut scene.doors) {
            // A door that is drawn on a map is only that one object.
            let is_written = self.source.path_of(door.value.span).is_some_and(is_kdl);
            let others = scene.namesakes.get(&door.value.area).filter(|_| is_written).map_or(&[][..], Vec::as_slice);
            scene.doors.push(door.clone());
            if self.faults.spend_work(door.value.span, others.len()) {
                let door_at = |&area| Guarded { only_if: door.only_if.clone(), value: Door { area, ..door.value } };
                scene.doors.extend(others.iter().map(door_at));
            }
        }
    }
}

/// For each of the names that are wanted, the areas of the objects that have it and are not its marker.
fn further_areas(plan: &ScenePlan, wanted: &BTreeSet<String>) -> BTreeMap<String, Vec<MapMarker>> {
    let mut areas: BTreeMap<String, Vec<MapMarker>> = BTreeMap::new();
    for planned in &plan.maps {
        for (index, object, _) in planned.objects().filter(|(_, _, role)| !matches!(role, ObjectRole::Actor(_))) {
            let name = marker_name(object);
            for spelling in BTreeSet::from([name.to_owned(), hyphenated(name)]) {
                let Some(first) = plan.markers.by_name.get(&spelling).filter(|_| wanted.contains(&spelling)) else {
                    continue;
                };
                let area = area_of(&planned.map.data, index);
                if !area.has_shape_of(first) {
                    areas.entry(spelling).or_default().push(area);
                }
            }
        }
    }
    areas
}
