//! Roles: the actors that a scene may have. Each placed thing is one, and so are all the spawned actors of one kind.

use super::repertoire::Repertoire;
use glam::Vec2;
use wickmoor_chart::StateId;
use wickmoor_quest::tables::{
    ActorKind, Body, Expr, Gait, Guarded, KindId, Lasting, Layout, Placement, PlacementId, Rect, Scene, Stat, Tables,
    Trigger,
};
use wickmoor_sim::middle_of;
use wickmoor_tilemap::Grid;

/// One placed actor, or all the spawned ones of a kind.
pub(crate) struct Role<'q> {
    pub kind: KindId,
    pub spot: Option<Spot<'q>>,
    pub is_spawned: bool,
    /// Whether it is on a side other than the hero's.
    pub is_foe: bool,
    /// Whether it goes about by itself, so that where it is means little.
    pub roams: bool,
    /// Whether the hero can push it.
    pub is_crate: bool,
    pub is_liftable: bool,
    /// Whether it has health to lose.
    pub is_mortal: bool,
    /// The part of the map that it never leaves, if there is one.
    pub extent: Option<Rect>,
}

/// Where a role's actor is placed.
pub(crate) struct Spot<'q> {
    pub id: PlacementId,
    /// The key of its memory in a save.
    pub key: String,
    pub position: Vec2,
    /// The one floor that it is on, if it is not on all.
    pub floor: Option<usize>,
    pub name: Option<&'q str>,
    pub only_if: Option<&'q Expr>,
}

impl<'q> Role<'q> {
    fn new(tables: &'q Tables, scene: &Scene, id: KindId, spot: Option<Spot<'q>>) -> Role<'q> {
        let kind = &tables[id];
        let is_liftable = kind.all_lasting().any(|word| matches!(word, Lasting::Liftable(_)));
        let is_crate = kind.is_pushable || (scene.turns && kind.body == Body::Movable);
        let walks = gaits(kind).any(|gait| gait != Gait::Still);
        let is_shoved = !matches!(kind.body, Body::Fixed | Body::Floats);
        let extent = spot.as_ref().filter(|_| !is_liftable).and_then(|spot| {
            if !(walks || is_crate || is_shoved) {
                return Some(Rect { min: spot.position, max: spot.position });
            }
            scene.rooms.area(scene.rooms.room_at(spot.position)).filter(|_| !kind.is_always_awake)
        });
        Role {
            kind: id,
            spot,
            is_spawned: false,
            is_foe: kind.side.is_some() && kind.side != tables[scene.hero].side,
            roams: !kind.can_block && roams(kind),
            is_crate,
            is_liftable,
            is_mortal: kind.stats[Stat::MaxHealth] != Expr::Number(0.0),
            extent,
        }
    }
}

fn gaits(kind: &ActorKind) -> impl Iterator<Item = Gait> {
    kind.all_lasting().filter_map(|word| if let Lasting::Move(movement) = word { Some(movement.gait) } else { None })
}

fn roams(kind: &ActorKind) -> bool {
    let goes_about = |word: &Lasting| match word {
        Lasting::Move(movement) => !matches!(movement.gait, Gait::Go | Gait::Still | Gait::Steer | Gait::Pointer),
        _ => false,
    };
    kind.all_lasting().any(goes_about) || kind.chart.states().any(|state| walks_in_circles(kind, state))
}

/// Whether a state has a `go`, and is come back to with no event.
fn walks_in_circles(kind: &ActorKind, start: StateId) -> bool {
    let mut lasting = kind.states[start.index()].lasting.iter();
    if !lasting.any(|word| matches!(&word.value, Lasting::Move(movement) if movement.gait == Gait::Go)) {
        return false;
    }
    let mut seen = Vec::new();
    let mut pending = vec![start];
    while let Some(state) = pending.pop() {
        for &transition in kind.chart.transitions(state) {
            if !matches!(kind.transitions[transition.index()].trigger, Trigger::Done | Trigger::Timer { .. }) {
                continue;
            }
            for &target in kind.chart.targets(transition).iter().filter(|target| !seen.contains(*target)) {
                pending.push(target);
            }
            seen.extend(kind.chart.targets(transition));
        }
    }
    seen.contains(&start)
}

/// The roles of a scene: the director, the hero, whatever is placed, and then whatever may be spawned.
pub(super) fn roles_of<'q>(tables: &'q Tables, scene: &'q Scene) -> Vec<Role<'q>> {
    let mut roles = vec![Role::new(tables, scene, scene.director, None), Role::new(tables, scene, scene.hero, None)];
    add_tile_roles(tables, scene, &mut roles);
    for Guarded { only_if, value: placement } in &scene.placed {
        let spot = Spot {
            id: placement.id,
            key: placement.key.clone(),
            position: tables[placement.kind].snapped(placement.position),
            floor: None,
            name: placement.name.as_deref(),
            only_if: only_if.as_ref(),
        };
        roles.push(Role::new(tables, scene, placement.kind, Some(spot)));
    }
    let mut repertoire = Repertoire::of_hero(tables);
    for role in &roles {
        repertoire.add_kind(role.kind);
    }
    for spread in &scene.spread {
        repertoire.add_spawned(spread.kind);
    }
    for tile in maze_tiles(tables, scene) {
        repertoire.add_spawned(tile);
    }
    for &kind in &repertoire.spawned {
        roles.push(Role { is_spawned: true, ..Role::new(tables, scene, kind, None) });
    }
    // Whatever is sent somewhere by a line may be anywhere.
    if repertoire.moves_others {
        for role in roles.iter_mut().filter(|role| !role.is_crate) {
            role.extent = None;
        }
    }
    roles
}

fn maze_tiles(tables: &Tables, scene: &Scene) -> Vec<KindId> {
    let Layout::Maze { wall, floor, .. } = scene.layout else { return Vec::new() };
    [wall, floor].into_iter().filter_map(|tile| tables[scene.tileset].tile(tile)?.spawn).collect()
}

fn add_tile_roles<'q>(tables: &'q Tables, scene: &Scene, roles: &mut Vec<Role<'q>>) {
    for (floor, layers) in floors_of(scene).iter().enumerate() {
        for (layer, tiles) in layers.iter().enumerate() {
            for (cell, tile) in tiles.iter() {
                let Some(kind) = tables[scene.tileset].tile(tile).and_then(|tile| tile.spawn) else { continue };
                let key = Placement::tile_key(&scene.name, &tables[kind].name, floor, layer, cell);
                let position = tables[kind].snapped(middle_of(cell));
                let id = PlacementId::from_key(&key);
                let spot = Spot { id, key, position, floor: Some(floor), name: None, only_if: None };
                roles.push(Role::new(tables, scene, kind, Some(spot)));
            }
        }
    }
}

/// The layers of each of a scene's floors. A maze has none.
pub(super) fn floors_of(scene: &Scene) -> &[Vec<Grid<i32>>] {
    match &scene.layout {
        Layout::Layers(layers) => std::slice::from_ref(layers),
        Layout::Floors(floors) => floors,
        Layout::Maze { .. } => &[],
    }
}
