//! Warnings about doors that cannot be entered. A warning is given only where that is sure.

use crate::map_hints::MapHint;
use glam::Vec2;
use wickmoor_quest::tables::{Door, Doorway, Footprint, Layout, Scene, SceneId, Tables, Walkable, meets_walls};
use wickmoor_quest::{Code, Diagnostic, Quest, Severity};
use wickmoor_tilemap::cell_at;

const DOOR_OFF_MAP: Code = Code::new("door-off-map");
const BURIED_DOOR: Code = Code::new("buried-door");
const WALLED_OFF_DOOR: Code = Code::new("walled-off-door");

/// A door that covers more cells than this is taken to have a way in, so that checking it stays quick.
const MAX_EXAMINED_CELLS: f32 = 1024.0;

/// Why a door cannot be entered.
#[derive(Clone, Copy)]
enum Trouble {
    OffMap,
    Buried,
    WalledOff,
}

/// The warnings about all of a quest's doors. Scenes of floors or mazes have no one map to examine.
pub(crate) fn door_warnings(quest: &Quest) -> Vec<MapHint> {
    let tables = quest.tables();
    let mut warnings = Vec::new();
    for (index, scene) in tables.scenes.iter().enumerate() {
        if scene.doors.is_empty() || !matches!(scene.layout, Layout::Layers(_)) {
            continue;
        }
        let body = Footprint::of(&tables[scene.hero], scene.turns);
        let ground = scene.ground(tables);
        let mut starts = arrivals(tables, index.into());
        for edge in &scene.edges {
            starts.extend(edge.cells().flat_map(|cell| body.places_in(&ground, cell)));
        }
        let walkable = Walkable::of_scene(tables, scene, body, &starts).filter(|_| !tables.teleports_anywhere);
        for door in scene.doors.iter().map(|door| &door.value) {
            if let Some(trouble) = examine(tables, scene, door, walkable.as_ref()) {
                warnings.push(MapHint { scene: scene.name.clone(), diagnostic: warning(quest, scene, door, trouble) });
            }
        }
    }
    warnings
}

/// The places in a scene where the hero may be put down.
fn arrivals(tables: &Tables, id: SceneId) -> Vec<Vec2> {
    let scene = &tables[id];
    let named = tables.arrivals.get(&id).into_iter().flatten().copied();
    let retry = scene.trial.as_ref().and_then(|trial| trial.again);
    let regions = named.chain(scene.hero_at).chain(retry).filter_map(|marker| scene.region(marker));
    let mut places: Vec<Vec2> = regions.map(|region| region.middle()).collect();
    if scene.hero_at.is_none() {
        places.push((scene.layout.size() / 2).as_vec2() + 0.5);
    }
    places
}

fn examine(tables: &Tables, scene: &Scene, door: &Door, walkable: Option<&Walkable>) -> Option<Trouble> {
    let Some(doorway) = Doorway::new(scene.region(door.area)?, scene.layout.size()) else {
        return Some(Trouble::OffMap);
    };
    let hero = &tables[scene.hero];
    let body = Footprint::of(hero, scene.turns);
    let passes_walls = !meets_walls(hero) && !scene.turns;
    let may_be_opened = !scene.repainting.tiles.is_empty();
    if passes_walls || may_be_opened || doorway.surroundings(body).size().element_product() > MAX_EXAMINED_CELLS {
        return None;
    }
    let mut trouble = Trouble::Buried;
    for approach in doorway.approaches(&scene.ground(tables), body) {
        if walkable.is_none_or(|walkable| walkable.may_hold(approach.stand)) {
            return None;
        }
        trouble = Trouble::WalledOff;
    }
    Some(trouble)
}

fn warning(quest: &Quest, scene: &Scene, door: &Door, trouble: Trouble) -> Diagnostic {
    let (code, what) = match trouble {
        Trouble::OffMap => (DOOR_OFF_MAP, "is off the map, so it cannot be entered"),
        Trouble::Buried => {
            (BURIED_DOOR, "is buried in walls, so it cannot be entered; bring it to within half a tile of open ground")
        }
        Trouble::WalledOff => (WALLED_OFF_DOOR, "is walled off from every place where the hero arrives"),
    };
    let message = format!("in `{}`, the door to `{}` {what}", scene.name, quest.tables()[door.to.scene].name);
    let mut diagnostic = Diagnostic::new(Severity::Warning, code, quest.source().locate(door.span), message);
    diagnostic.cell = scene.region(door.area).map(|region| cell_at(region.middle()));
    diagnostic
}
