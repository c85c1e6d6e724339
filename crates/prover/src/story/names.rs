//! What things are called in a sentence.

use crate::model::{Fact, RoleId, SceneModel};
use glam::Vec2;
use wickmoor_quest::tables::{KindId, SceneId, Tables};
use wickmoor_sim::cell_of;

/// A name as a maker writes it, which is without that of its library.
pub(crate) fn plain_name(name: &str) -> &str {
    name.rsplit_once(':').map_or(name, |(_, own)| own)
}

pub(super) fn quoted(name: &str) -> String {
    format!("`{}`", plain_name(name))
}

pub(super) fn scene_name(tables: &Tables, scene: SceneId) -> String {
    quoted(&tables[scene].name)
}

pub(crate) fn kind_name(tables: &Tables, kind: KindId) -> String {
    // A thing that has lines of its own has a kind of its own, which the maker never named.
    let is_named =
        |&&id: &&KindId| tables[id].name.chars().all(|letter| letter.is_alphanumeric() || "-_:".contains(letter));
    let named = [&kind].into_iter().chain(&tables[kind].lineage).find(is_named);
    quoted(&tables[*named.unwrap_or(&kind)].name)
}

pub(crate) fn count_name(tables: &Tables, count: Fact) -> String {
    match count {
        Fact::Item(item) | Fact::Worn(item) => quoted(&tables[item].name),
        Fact::Global(global) => quoted(&tables[global].name),
        Fact::Medal(scene) => format!("a medal in {}", scene_name(tables, scene)),
        _ => "something".to_owned(),
    }
}

/// A position as the cell that the map's file has it in.
pub(super) fn place_name(tables: &Tables, scene: SceneId, position: Vec2) -> String {
    let cell = cell_of(position) + tables[scene].first_cell;
    format!("({}, {})", cell.x, cell.y)
}

/// A thing, by its own name or else by its kind and as much of its place as tells it from the others of that kind.
pub(super) fn thing_name(tables: &Tables, scene: &SceneModel, id: RoleId) -> String {
    let role = scene.role(id);
    let kind = kind_name(tables, role.kind);
    let Some(spot) = &role.spot else { return kind };
    if let Some(name) = spot.name {
        return if kind == format!("`{name}`") { kind } else { format!("the {kind} called `{name}`") };
    }
    let alike =
        scene.book.roles.iter().filter(|other| other.kind == role.kind || kind_name(tables, other.kind) == kind);
    let others: Vec<Vec2> =
        alike.filter_map(|other| Some(other.spot.as_ref()?.position)).filter(|&other| other != spot.position).collect();
    if others.is_empty() {
        return format!("the {kind}");
    }
    let sides = [("west", Vec2::NEG_X), ("east", Vec2::X), ("north", Vec2::NEG_Y), ("south", Vec2::Y)];
    let lead_along =
        |way: Vec2| others.iter().map(|&other| (spot.position - other).dot(way)).fold(f32::INFINITY, f32::min);
    match sides.into_iter().max_by(|one, other| lead_along(one.1).total_cmp(&lead_along(other.1))) {
        Some((side, way)) if lead_along(way) >= 1.0 && others.len() < 4 => format!("the {side} {kind}"),
        _ => format!("the {kind} at {}", place_name(tables, scene.id, spot.position)),
    }
}
